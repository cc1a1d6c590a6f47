//! From a position to an answer: picks the width, runs an algorithm, and names the cells.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, OutOfBudget};

use super::Algorithm;
use super::analysis::{Analyzer, Open, Proof};
use super::bitboard::{Player, Stones};
use super::dfpn::{Context, Dfpn};
use super::dfs::DepthFirst;
use super::entry::{Entry, HexTable, ProofState};
use super::network::Weights;
use super::plain::{Minimax, finishing_move};
use super::position::{Cell, Color, Position, WIDEST};
use super::resources::{Resources, SharedTable};
use super::review::{Judgement, Turn, judge};

/// Proof-number search runs alone, in a table of its own, for this many nodes. Most positions end
/// there; for the rest it fixes the order in which moves are tried.
const SOLO_NODES: u64 = 10_000;
/// When threads share a search, each goes back to the root after this many nodes.
const RESTART_NODES: u64 = 100;

/// How much to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The winner, and any winning move: which one may depend on the threads.
    Winner,
    /// The winner, and a winning move that is the same from run to run.
    Move,
    /// That, and every other winning move.
    AllMoves,
}

/// What is known of a position when the search ends, which may be for lack of time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Whether the goal was reached.
    pub complete: bool,
    pub winner: Option<Color>,
    /// A winning move, if the player to move wins and the game is not over.
    pub best: Option<Cell>,
    /// The empty cells that the winner needs.
    pub carrier: Vec<Cell>,
    /// The moves proved to win, in the order of the board.
    pub winning: Vec<Cell>,
    /// With no winner yet: moves of which one wins if any does, the most promising first.
    /// Otherwise the moves that `AllMoves` had no time for.
    pub candidates: Vec<Cell>,
    pub nodes: u64,
}

/// Solves positions of any size. Keep one for each thread, as it reuses its buffers.
pub struct Prover {
    settings: Settings,
    narrow: Option<Box<Workspace<1>>>,
    medium: Option<Box<Workspace<2>>>,
    wide: Option<Box<Workspace<3>>>,
    widest: Option<Box<Workspace<WIDEST>>>,
}

struct Settings {
    algorithm: Algorithm,
    resources: Resources,
    solo_nodes: u64,
}

struct Workspace<const W: usize> {
    searcher: Dfpn<W>,
    private: HexTable<W>,
}

impl Prover {
    pub fn new(algorithm: Algorithm, resources: Resources) -> Self {
        let settings = Settings { algorithm, resources, solo_nodes: SOLO_NODES };
        Self { settings, narrow: None, medium: None, wide: None, widest: None }
    }

    pub(super) fn set_threads(&mut self, threads: usize) {
        self.settings.resources.threads = threads;
    }

    /// Lets small positions take the path of hard ones.
    #[cfg(test)]
    pub(super) fn with_solo_nodes(mut self, nodes: u64) -> Self {
        self.settings.solo_nodes = nodes;
        self
    }

    pub fn solve(&mut self, position: &Position, goal: Goal, budget: &Budget) -> Report {
        let settings = &self.settings;
        match position.size().area().div_ceil(64) {
            1 => Run::new(settings, &mut self.narrow, budget).report(position, goal),
            2 => Run::new(settings, &mut self.medium, budget).report(position, goal),
            3 => Run::new(settings, &mut self.wide, budget).report(position, goal),
            _ => Run::new(settings, &mut self.widest, budget).report(position, goal),
        }
    }

    /// Judges each move of a game, from the last back to the first or until the budget runs out.
    /// The tables are kept from one position to the next.
    pub fn review(&mut self, turns: &[Turn], budget: &Budget) -> Vec<Judgement> {
        let settings = &self.settings;
        match turns.first().map_or(1, |turn| turn.before.size().area().div_ceil(64)) {
            1 => Run::new(settings, &mut self.narrow, budget).review(turns),
            2 => Run::new(settings, &mut self.medium, budget).review(turns),
            3 => Run::new(settings, &mut self.wide, budget).review(turns),
            _ => Run::new(settings, &mut self.widest, budget).review(turns),
        }
    }

    /// A winning move if one is found in time, else the most promising, or in a lost position the
    /// one that carries the most current. There is none once the game is over.
    pub fn choose_move(&mut self, position: &Position, budget: &Budget) -> Option<Cell> {
        let report = self.solve(position, Goal::Winner, budget);
        let promising = report.best.or(report.candidates.first().copied());
        promising.or_else(|| super::insight::busiest_cell(position))
    }
}

/// The search of one position, or of the positions of one game.
struct Run<'a, const W: usize> {
    settings: &'a Settings,
    budget: &'a Budget<'a>,
    searcher: &'a mut Dfpn<W>,
    private: &'a HexTable<W>,
    shared: Option<Arc<SharedTable<W>>>,
    pool_nodes: AtomicU64,
    /// The searcher works alone until its count of nodes reaches this.
    solo_until: u64,
    /// The root's moves that are not yet refuted, if it was searched move by move.
    unrefuted: Option<BitSet<W>>,
}

impl<'a, const W: usize> Run<'a, W> {
    fn new(
        settings: &'a Settings,
        slot: &'a mut Option<Box<Workspace<W>>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let Workspace { searcher, private } = &mut **slot.get_or_insert_with(|| {
            let private = settings.resources.private();
            Box::new(Workspace { searcher: Dfpn::default(), private })
        });
        private.clear();
        searcher.patterns.clear();
        searcher.nodes = 0;
        let pool_nodes = AtomicU64::new(0);
        Self {
            settings,
            budget,
            searcher,
            private,
            shared: None,
            pool_nodes,
            solo_until: settings.solo_nodes,
            unrefuted: None,
        }
    }

    fn report(mut self, position: &Position, goal: Goal) -> Report {
        let stones = Stones::<W>::new(position);
        let cell = |index| Stones::<W>::cell_of(position, index);
        let sorted = |cells| Stones::cells_of(position, cells);
        let colors = [position.to_move(), position.to_move().opponent()];
        if let Some(player) = Player::BOTH.into_iter().find(|&player| stones.has_won(player)) {
            let winner = Some(colors[player as usize]);
            return Report { complete: true, winner, ..Report::default() };
        }
        let mut report = Report::default();
        match self.prove(stones, goal != Goal::Winner) {
            Err(OutOfBudget) => {
                report.candidates = self.candidates(stones).into_iter().map(cell).collect();
            }
            Ok(proof) => {
                let best = winning_move(&stones, &proof);
                let (mut winning, mut undecided) = (best.into_iter().collect(), BitSet::EMPTY);
                if goal == Goal::AllMoves && best.is_some() {
                    undecided = stones.empty() - winning;
                    self.sort_moves(&stones, &mut winning, &mut undecided);
                }
                report = Report {
                    complete: undecided.is_empty(),
                    winner: Some(colors[proof.winner as usize]),
                    best: best.map(cell),
                    carrier: sorted(proof.carrier | best.into_iter().collect()),
                    winning: sorted(winning),
                    candidates: sorted(undecided),
                    nodes: 0,
                };
            }
        }
        Report { nodes: self.searcher.nodes + self.pool_nodes.into_inner(), ..report }
    }

    /// Each position starts alone, in the private table, which other threads never write to, and
    /// with no pattern from a shared search. So the winning moves do not depend on the threads.
    fn review(mut self, turns: &[Turn]) -> Vec<Judgement> {
        judge(turns, &mut |position, nodes| {
            self.budget.check()?;
            let (stones, start) = (Stones::<W>::new(position), self.searcher.nodes);
            if self.shared.is_some() {
                self.searcher.patterns.clear();
            }
            self.solo_until = start + self.settings.solo_nodes;
            let proof = self.prove(stones, true);
            *nodes += self.searcher.nodes - start + self.pool_nodes.swap(0, Relaxed);
            Ok(winning_move(&stones, &proof?).map(|index| Stones::<W>::cell_of(position, index)))
        })
    }

    /// Decides every move. Those that the search may ignore can still win, so all are tried.
    fn sort_moves(
        &mut self,
        stones: &Stones<W>,
        winning: &mut BitSet<W>,
        undecided: &mut BitSet<W>,
    ) {
        while let Some(cell) = undecided.first() {
            let child = stones.play(cell);
            let Ok(proof) = self.budget.check().and_then(|()| self.prove(child, false)) else {
                return;
            };
            undecided.remove(cell);
            match proof.winner {
                Player::Opponent => winning.insert(cell),
                Player::Mover => *undecided &= child.geometry.transpose(proof.carrier),
            }
        }
    }

    fn prove(&mut self, mut stones: Stones<W>, repeatably: bool) -> Result<Proof<W>, OutOfBudget> {
        let (algorithm, budget, all) = (self.settings.algorithm, self.budget, stones.geometry.all);
        let captured = match algorithm {
            Algorithm::Plain => [BitSet::EMPTY; 2],
            _ => self.searcher.analyzer.fill(&mut stones, all),
        };
        let proof = match algorithm {
            Algorithm::Dfpn => self.proof_number_search(&stones, repeatably)?,
            Algorithm::Dfs => {
                let table = &self.shared().table;
                DepthFirst { table, budget, searcher: self.searcher }.prove(&stones)?
            }
            Algorithm::Plain => {
                let table = &self.shared().table;
                Minimax { table, budget, nodes: &mut self.searcher.nodes }.prove(&stones)?
            }
        };
        Ok(Proof { carrier: proof.carrier | captured[proof.winner as usize], ..proof })
    }

    fn shared(&mut self) -> Arc<SharedTable<W>> {
        self.shared.get_or_insert_with(|| self.settings.resources.shared()).clone()
    }

    fn alone(&self) -> Context<'a, W> {
        let (table, budget) = (self.private, self.budget);
        Context { table, earlier: None, busy: None, weights: Weights::trained(), budget }
    }

    /// Threads that race to the first proof would each time find another move. So to be
    /// repeatable they take the root's moves one at a time, in an order fixed while there was one
    /// thread, and the answer is the first in that order that wins.
    fn proof_number_search(
        &mut self,
        root: &Stones<W>,
        repeatably: bool,
    ) -> Result<Proof<W>, OutOfBudget> {
        let solo_nodes = self.solo_until.saturating_sub(self.searcher.nodes);
        if solo_nodes == 0 {
            return self.search_together(root);
        }
        let mut open = match self.searcher.advance(&self.alone(), root, solo_nodes).progress {
            ProofState::Solved(proof) => return Ok(proof),
            ProofState::Open { open, .. } => open,
        };
        self.budget.check()?;
        if !repeatably {
            return self.search_together(root);
        }
        let passed = Analyzer::passed(root, &open);
        for cell in self.most_searched(root, open.moves, false) {
            if open.moves.contains(cell) {
                self.unrefuted = Some(open.moves);
                let child = self.searcher.analyzer.child(&passed, cell);
                if let Some(proof) = open.absorb(&child, &self.search_together(&child.stones)?) {
                    return Ok(proof);
                }
            }
        }
        unreachable!("refuting the last move decides the position")
    }

    /// Offers the search to the pool. Only threads with nothing else to do take it up.
    fn search_together(&mut self, root: &Stones<W>) -> Result<Proof<W>, OutOfBudget> {
        let (shared, threads) = (self.shared(), self.settings.resources.threads);
        let busy = (threads > 1).then_some(&shared.busy);
        let (table, earlier) = (&shared.table, Some(self.private));
        let context = Context { table, earlier, busy, ..self.alone() };
        let restart = if threads > 1 { RESTART_NODES } else { u64::MAX };
        let found = OnceLock::new();
        let work = |searcher: &mut Dfpn<W>| {
            while found.get().is_none() && context.budget.check().is_ok() {
                if let Some(proof) = searcher.advance(&context, root, restart).proof() {
                    found.get_or_init(|| proof);
                }
            }
        };
        let help = || {
            let mut searcher = Dfpn::default();
            work(&mut searcher);
            self.pool_nodes.fetch_add(searcher.nodes, Relaxed);
        };
        if threads == 1 {
            work(self.searcher);
        } else {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| help()));
                work(self.searcher);
            });
        }
        found.into_inner().ok_or(OutOfBudget)
    }

    fn look_up(&self, stones: &Stones<W>) -> Option<Entry<W>> {
        let key = stones.key();
        let found = self.shared.as_ref().and_then(|shared| shared.table.get(&key));
        found.or_else(|| self.private.get(&key))
    }

    /// The open moves among `moves`, ordered by the nodes spent on each, the most first. Nodes
    /// spent while threads shared the search count only if `shared`.
    fn most_searched(&mut self, root: &Stones<W>, moves: BitSet<W>, shared: bool) -> Vec<usize> {
        let mut children = match self.searcher.ranked_moves(root, Weights::trained()) {
            Ok(children) => children,
            Err(proof) => return proof.best.into_iter().collect(),
        };
        children.retain(|child| moves.contains(child.cell));
        children.sort_by_cached_key(|child| {
            let entry = if shared {
                self.look_up(&child.stones)
            } else {
                self.private.get(&child.stones.key())
            };
            Reverse(entry.map(|entry| entry.work))
        });
        children.iter().map(|child| child.cell).collect()
    }

    fn candidates(&mut self, mut root: Stones<W>) -> Vec<usize> {
        let all = root.geometry.all;
        self.searcher.analyzer.fill(&mut root, all);
        let moves = match self.look_up(&root).map(|entry| entry.progress) {
            Some(ProofState::Open { open: Open { moves, .. }, .. }) => moves,
            _ => root.empty(),
        };
        self.most_searched(&root, self.unrefuted.unwrap_or(moves), true)
    }
}

/// A move for the mover, if the proof is of a win. The game must not be over.
fn winning_move<const W: usize>(stones: &Stones<W>, proof: &Proof<W>) -> Option<usize> {
    // Without a move the proof holds whoever starts, and an extra stone never hurts.
    let any = proof.carrier.first().or(stones.empty().first());
    finishing_move(stones).or(proof.best).or(any).filter(|_| proof.winner == Player::Mover)
}
