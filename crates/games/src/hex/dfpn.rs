//! Depth-first proof-number search (Nagai), with proof carriers.
//!
//! A position's `win` number estimates the work left to prove that the mover wins: the least over
//! its moves. Its `loss` number is the sum of the work to refute each. Unexplored moves start from
//! the network's estimates. The search stays in the move with the least `win` until a limit shows
//! that another is better by a margin (the 1+ε rule of Pawlewicz and Lew).
//!
//! Threads share the table. Each marks the path it is on, so that the others prefer another, and
//! goes back to the root often enough to see what they have proved.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use ludograph_base::Budget;
use ludograph_base::bits::BitSet;

use super::analysis::{Analyzer, Child, Open, Proof, Verdict};
use super::bitboard::{Key, Stones};
use super::entry::{Entry, HexTable, LISTED, Numbers, ProofState};
use super::network::Weights;
use super::ordering::{Estimate, MoveRanker};
use super::patterns::Patterns;
use crate::connection::lanes::exp2;

/// Far from overflow. Only a [`Proof`] decides a position, so a capped number is merely large.
const LARGEST: f32 = 1e30;

/// The value of `pause_at` that makes a search unwind without analysing another position.
const AT_ONCE: u64 = 0;

/// The search leaves a move once it costs this many times as much as the second best.
const ONE_PLUS_EPSILON: f32 = 1.25;
/// More moves are listed when fewer than this are left.
const MIN_LISTED: usize = 3;
/// The network's estimate still counts after a move is explored: the move's cost is multiplied by
/// its ratio to the best estimate, raised to this power.
const PRIOR_WEIGHT: f32 = 0.4;
/// The work to refute an unlisted move, relative to the last that is listed.
const UNLISTED: f32 = 0.5;
/// How much another thread in a move adds to its cost. Where the mover seems lost, every move must
/// be searched, so threads should spread out. Where a win is near, they should stay in its line.
const VIRTUAL_LOSS_IF_LOST: f32 = 4.0;
const VIRTUAL_LOSS_IF_WON: f32 = 0.3;

/// How many threads are below each position, by a hash. A collision only misleads the choice.
pub(super) struct ThreadCounts(Box<[AtomicU8]>);

impl Default for ThreadCounts {
    fn default() -> Self {
        Self((0..1 << 14).map(|_| AtomicU8::new(0)).collect())
    }
}

impl ThreadCounts {
    fn at<const W: usize>(&self, stones: &Stones<W>) -> &AtomicU8 {
        let hash = stones.of[0].mix() ^ stones.of[1].mix().rotate_left(32);
        &self.0[hash as usize % self.0.len()]
    }
}

/// What all threads of one search share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, const W: usize> {
    pub(super) table: &'a HexTable<W>,
    /// The table of the single-threaded start, which is read when `table` lacks a position.
    pub(super) earlier: Option<&'a HexTable<W>>,
    /// Present if there are several threads.
    pub(super) busy: Option<&'a ThreadCounts>,
    pub(super) weights: &'a Weights,
    pub(super) budget: &'a Budget<'a>,
}

impl<const W: usize> Context<'_, W> {
    pub(super) fn look_up(&self, stones: &Stones<W>) -> Option<Entry<W>> {
        let key = stones.key();
        self.table.get(&key).or_else(|| self.earlier?.get(&key))
    }
}

/// One thread's part in a search, with buffers that it reuses.
#[derive(Default)]
pub(super) struct Dfpn<const W: usize> {
    pub(super) analyzer: Analyzer<W>,
    pub(super) ranker: MoveRanker,
    pub(super) patterns: Patterns<W>,
    /// Positions analysed.
    pub(super) nodes: u64,
    /// The search unwinds when `nodes` reaches this.
    pause_at: u64,
    /// The first position analysed, and its moves from the most promising. They are kept because
    /// one analysis of a crowded 19x19 board may take 0.2 s, which must not follow a time-out.
    first: Option<Key<W>>,
    first_moves: Vec<Child<W>>,
}

/// A move of the position being searched.
#[derive(Clone, Copy)]
struct Branch<const W: usize> {
    estimate: Estimate,
    child: Child<W>,
    /// For the player who makes the move. Kept here too, as the table may drop them.
    numbers: Numbers,
    /// Multiplies the `win` number that the child reports.
    bias: f32,
}

/// The branch to search next, and the position's numbers.
struct Selection {
    index: usize,
    numbers: Numbers,
    /// The least `win` among the other branches.
    second: f32,
}

impl<const W: usize> Dfpn<W> {
    /// Searches a filled position for about `nodes` more nodes, or until the budget runs out.
    pub(super) fn advance(
        &mut self,
        context: &Context<W>,
        root: &Stones<W>,
        nodes: u64,
    ) -> Entry<W> {
        self.pause_at = self.nodes.saturating_add(nodes);
        self.search(context, root, Numbers { win: f32::INFINITY, loss: f32::INFINITY })
    }

    /// Searches until the position is solved or one of its numbers reaches its limit. It always
    /// analyses or solves something, so no rounding and no other thread can make it spin.
    fn search(&mut self, context: &Context<W>, stones: &Stones<W>, limits: Numbers) -> Entry<W> {
        let started = self.nodes;
        let known = context.look_up(stones);
        let earlier_work = known.map_or(0, |entry| entry.work);
        if let Some(entry @ Entry { progress: ProofState::Solved(_), .. }) = known {
            return entry;
        }
        let progress = match self.patterns.decide(stones, self.analyzer.processor) {
            Some(proof) => ProofState::Solved(proof),
            None => {
                let progress = self.resume(context, stones, known, limits);
                if let ProofState::Solved(proof) = &progress {
                    self.patterns.add(stones, proof);
                }
                progress
            }
        };
        let entry = Entry { progress, work: earlier_work + (self.nodes - started) };
        context.table.update(&stones.key(), entry.work, |old| {
            old.and_then(Entry::proof).is_none().then_some(entry)
        });
        entry
    }

    /// Searches on from what the table knows of a position that no pattern decides.
    fn resume(
        &mut self,
        context: &Context<W>,
        stones: &Stones<W>,
        known: Option<Entry<W>>,
        limits: Numbers,
    ) -> ProofState<W> {
        let mut branches = Vec::with_capacity(LISTED);
        let open = match known.map(|entry| entry.progress) {
            Some(ProofState::Open { mut open, listed, .. }) => {
                if let Some(proof) = self.patterns.narrow(&mut open) {
                    return ProofState::Solved(proof);
                }
                let passed = Analyzer::passed(stones, &open);
                let listed = listed.into_iter().flatten();
                for estimate in listed.filter(|estimate| open.moves.contains(estimate.cell)) {
                    let child = self.analyzer.child(&passed, estimate.cell);
                    branches.push(Branch::new(estimate, child));
                }
                open
            }
            _ => match self.expand(context, stones, None, &mut branches) {
                Verdict::Solved(proof) => return ProofState::Solved(proof),
                Verdict::Open(open) => open,
            },
        };
        self.explore(context, stones, open, branches, limits, known.is_some())
    }

    /// Analyses a position and lists its best moves, or the best that are left of `so_far`.
    fn expand(
        &mut self,
        context: &Context<W>,
        stones: &Stones<W>,
        so_far: Option<Open<W>>,
        branches: &mut Vec<Branch<W>>,
    ) -> Verdict<W> {
        self.nodes += 1;
        let mut verdict = self.analyzer.analyse(stones);
        // The network was trained on what the analysis alone leaves open, so it sees that.
        let mut left = so_far;
        if let (Verdict::Open(open), None) = (verdict, so_far)
            && let Some(proof) = self.patterns.narrow(left.insert(open))
        {
            verdict = Verdict::Solved(proof);
        }
        if let Verdict::Open(open) = &mut verdict {
            // A forced move needs no ranking. Its small numbers make the search go straight on.
            let forced = left.map(|left| left.moves).filter(|moves| moves.len() == 1);
            let forced =
                forced.and_then(BitSet::first).map(|cell| [Estimate { cell, win: 0.0, loss: 0.0 }]);
            let estimates = match &forced {
                Some(forced) => &forced[..],
                None => self.ranker.estimate(&self.analyzer, stones, open, context.weights),
            };
            let child = |estimate: &Estimate| self.analyzer.child_at(estimate.cell);
            if self.nodes == 1 {
                self.first = Some(stones.key());
                self.first_moves.clear();
                self.first_moves.extend(estimates.iter().map(child));
            }
            *open = left.unwrap_or(*open);
            let live = estimates.iter().filter(|estimate| open.moves.contains(estimate.cell));
            branches.clear();
            branches.extend(live.take(LISTED).map(|one| Branch::new(*one, child(one))));
        }
        // Asked after the analysis, so that no other begins once the time is up.
        if context.budget.check().is_err() {
            self.pause_at = AT_ONCE;
        }
        verdict
    }

    /// The open moves of a filled position, from the most promising; or its proof, if it is solved
    /// without search.
    pub(super) fn ranked_moves(
        &mut self,
        stones: &Stones<W>,
        weights: &Weights,
    ) -> Result<Vec<Child<W>>, Proof<W>> {
        if self.first == Some(stones.key()) {
            return Ok(self.first_moves.clone());
        }
        match self.analyzer.analyse(stones) {
            Verdict::Solved(proof) => Err(proof),
            Verdict::Open(open) => {
                let estimates = self.ranker.estimate(&self.analyzer, stones, &open, weights);
                Ok(estimates.iter().map(|estimate| self.analyzer.child_at(estimate.cell)).collect())
            }
        }
    }

    fn explore(
        &mut self,
        context: &Context<W>,
        stones: &Stones<W>,
        mut open: Open<W>,
        mut branches: Vec<Branch<W>>,
        limits: Numbers,
        mut must_descend: bool,
    ) -> ProofState<W> {
        loop {
            if let Some(proof) = refresh(context, &mut open, &mut branches) {
                return ProofState::Solved(proof);
            }
            let fewest = if self.pause_at == AT_ONCE { 1 } else { MIN_LISTED };
            if branches.len() < open.moves.len().min(fewest) {
                self.expand(context, stones, Some(open), &mut branches);
                continue;
            }
            let Selection { index, numbers, second } = choose(context, &branches, open.moves.len());
            let over = numbers.win >= limits.win || numbers.loss >= limits.loss;
            if self.nodes >= self.pause_at || over && !must_descend {
                let listed = std::array::from_fn(|index| Some(branches.get(index)?.estimate));
                return ProofState::Open { open, numbers, listed };
            }
            must_descend = false;
            let branch = &mut branches[index];
            let child = branch.child;
            let child_limits = Numbers {
                win: limits.loss - numbers.loss + branch.numbers.loss,
                loss: limits.win.min(second * ONE_PLUS_EPSILON) / branch.bias,
            };
            let mark = context.busy.map(|counts| counts.at(&child.stones));
            mark.map(|threads| threads.fetch_add(1, Relaxed));
            let entry = self.search(context, &child.stones, child_limits);
            mark.map(|threads| threads.fetch_sub(1, Relaxed));
            if let Some(proof) = branch.update(&entry, &mut open) {
                return ProofState::Solved(proof);
            }
        }
    }
}

/// Reads what the table knows of each branch, and drops those that are refuted.
fn refresh<const W: usize>(
    context: &Context<W>,
    open: &mut Open<W>,
    branches: &mut Vec<Branch<W>>,
) -> Option<Proof<W>> {
    branches.iter().for_each(|branch| context.table.prefetch(&branch.child.stones.key()));
    let best = branches.first().map_or(0.0, |branch| branch.estimate.win);
    for branch in branches.iter_mut() {
        branch.bias = exp2((branch.estimate.win - best) * PRIOR_WEIGHT);
        if open.moves.contains(branch.child.cell)
            && let Some(entry) = context.look_up(&branch.child.stones)
            && let Some(proof) = branch.update(&entry, open)
        {
            return Some(proof);
        }
    }
    branches.retain(|branch| open.moves.contains(branch.child.cell));
    None
}

impl<const W: usize> Branch<W> {
    fn new(estimate: Estimate, child: Child<W>) -> Self {
        let numbers = Numbers { win: exp2(estimate.win), loss: exp2(estimate.loss) };
        Self { estimate, child, numbers, bias: 1.0 }
    }

    fn update(&mut self, entry: &Entry<W>, open: &mut Open<W>) -> Option<Proof<W>> {
        match entry.progress {
            ProofState::Solved(proof) => return open.absorb(&self.child, &proof),
            ProofState::Open { numbers, .. } => {
                self.numbers = Numbers { win: numbers.loss * self.bias, loss: numbers.win };
            }
        }
        None
    }
}

/// Picks the branch to search next. `moves` is the number of open moves, listed or not.
fn choose<const W: usize>(context: &Context<W>, branches: &[Branch<W>], moves: usize) -> Selection {
    let win = branches.iter().map(|branch| branch.numbers.win).fold(LARGEST, f32::min);
    let loss: f32 = branches.iter().map(|branch| branch.numbers.loss).sum();
    let weakest = exp2(branches[branches.len() - 1].estimate.loss);
    let unlisted = (moves - branches.len()) as f32 * weakest * UNLISTED;
    let numbers = Numbers { win, loss: (loss + unlisted).min(LARGEST) };
    let virtual_loss =
        if numbers.win > numbers.loss { VIRTUAL_LOSS_IF_LOST } else { VIRTUAL_LOSS_IF_WON };
    let (mut index, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for (other, branch) in branches.iter().enumerate() {
        let threads = context.busy.map_or(0, |all| all.at(&branch.child.stones).load(Relaxed));
        let cost = branch.numbers.win * (1.0 + virtual_loss * f32::from(threads));
        if cost < least {
            (index, least, second) = (other, cost, least);
        } else {
            second = second.min(cost);
        }
    }
    Selection { index, numbers, second }
}
