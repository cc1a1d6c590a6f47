//! Geography: the players push a token along a graph, and who cannot move loses.

mod matching;
mod regions;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use ludograph_base::{Budget, OutOfBudget, Result, bail, named};
use ludograph_graph::Multigraph;
pub use words::Words;

use crate::Progress;

/// This many nodes cost about as much as preparing the reductions.
const PLAIN_NODES: u64 = 64;

/// What a move uses up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The edge it follows. Vertices may be revisited; loops and parallel edges count.
    #[default]
    Edge,
    /// The vertex it reaches. The start counts as used.
    Vertex,
}

named!(pub Rule { Edge => "edge", Vertex => "vertex" });

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Reductions, strong components and a pruned search; matching where that applies.
    #[default]
    Auto,
    /// Search with a memo: the reference.
    Plain,
}

named!(pub Algorithm { Auto => "auto", Plain => "plain" });

/// What to find, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What a move uses up.
    pub rule: Rule,
    /// How to search.
    pub algorithm: Algorithm,
    /// List every winning move, not just the first.
    pub all_moves: bool,
    /// The most memory for the table, in megabytes. It is taken only as needed.
    pub memory_mb: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { rule: Rule::Edge, algorithm: Algorithm::Auto, all_moves: false, memory_mb: 1024 }
    }
}

/// The outcome of perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the player to move wins.
    pub first_wins: bool,
    /// The lowest-numbered vertex to which a move wins, or all of them in order.
    pub winning_moves: Vec<usize>,
}

/// Solves games one after another, reusing its table's memory.
pub struct Solver {
    options: Options,
    table: Box<dyn std::any::Any + Send + Sync>,
    /// `Auto` first tries a small game by plain search, for this many nodes.
    plain_nodes: u64,
    nodes: u64,
}

type Edge = (usize, usize);

/// A game before its first move. Under the vertex rule, no edge leads to the start.
#[derive(Clone)]
struct Game {
    vertices: usize,
    edges: Vec<Edge>,
    /// An edge may be followed either way, once. Never so under the vertex rule, where it can
    /// be two arcs.
    two_way: bool,
}

/// Why there is no answer.
enum Unsolved {
    OutOfBudget,
    Refused(ludograph_base::Error),
}

impl From<OutOfBudget> for Unsolved {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self { options, table: Box::new(()), plain_nodes: PLAIN_NODES, nodes: 0 }
    }

    /// Solves the game with the token on `start`, unless the budget runs out.
    ///
    /// Refuses a graph that leaves more than 1,024 arcs (or vertices, under that rule) to search
    /// at once. Acyclic graphs, and undirected ones under the vertex rule, need no search.
    pub fn solve(
        &mut self,
        graph: &Multigraph,
        start: usize,
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        let mut game = Game::new(graph, self.options.rule, start)?;
        if self.options.rule == Rule::Vertex {
            let has_reverse = |&(from, to): &Edge| game.edges.binary_search(&(to, from)).is_ok();
            if self.options.algorithm == Algorithm::Auto && game.edges.iter().all(has_reverse) {
                self.nodes = 0;
                let arcs = game.edges.into_iter().collect();
                return Ok(matching::winning_moves(game.vertices, &arcs, start, budget)
                    .map(|wins| self.solution(wins)));
            }
            game.play(Rule::Vertex, (start, start));
        }
        let wins = self.winning(&game, game.moves(start), budget)?;
        Ok(wins.map(|wins| self.solution(wins.into_iter().map(|(_, to)| to).collect())))
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn solution(&self, mut winning_moves: Vec<usize>) -> Solution {
        winning_moves.truncate(if self.options.all_moves { usize::MAX } else { 1 });
        Solution { first_wins: !winning_moves.is_empty(), winning_moves }
    }

    /// The first of `moves` that wins, or all. Each is solved as a game of its own, since the
    /// reductions keep the winner but not every winning move.
    fn winning(
        &mut self,
        game: &Game,
        moves: Vec<Edge>,
        budget: &Budget,
    ) -> Result<Result<Vec<Edge>, OutOfBudget>> {
        self.nodes = 0;
        let mut wins = Vec::new();
        for (from, to) in moves {
            let mut after = game.clone();
            after.play(self.options.rule, (from, to));
            match self.mover_wins(after, to, budget) {
                Ok(true) => continue,
                Ok(false) => wins.push((from, to)),
                Err(Unsolved::OutOfBudget) => return Ok(Err(OutOfBudget)),
                Err(Unsolved::Refused(error)) => return Err(error),
            }
            if !self.options.all_moves {
                break;
            }
        }
        Ok(Ok(wins))
    }

    fn mover_wins(
        &mut self,
        mut game: Game,
        start: usize,
        budget: &Budget,
    ) -> Result<bool, Unsolved> {
        budget.check()?;
        if self.options.algorithm == Algorithm::Plain {
            return Ok(self.search(&game, &[start], budget)?[0]);
        }
        if let Some(wins) = self.try_plain_search(&game, start, budget) {
            return Ok(wins);
        }
        if self.options.rule == Rule::Edge {
            game.cancel_round_trips();
        }
        regions::mover_wins(&game, start, &mut |region, entries| {
            self.search(region, entries, budget)
        })
    }
}

/// Moves the token from `start` to each of `moves`, and fails at the first that is not legal.
pub fn replay(graph: &Multigraph, rule: Rule, start: usize, moves: &[usize]) -> Result<Progress> {
    let (mut game, mut token, mut gone) = (Game::new(graph, rule, start)?, start, Vec::new());
    if rule == Rule::Vertex {
        game.play(rule, (start, start));
    }
    for (number, &to) in (1..).zip(moves) {
        if !game.moves(token).contains(&(token, to)) {
            bail!("move {number} is not legal");
        }
        game.play(rule, (token, to));
        gone.extend((rule == Rule::Vertex).then_some(token));
        token = to;
    }
    let legal = game.moves(token).into_iter().map(|(_, to)| to).collect();
    let mut progress = Progress { token: Some(token), ..Progress::new(graph, legal, gone) };
    if rule == Rule::Edge {
        // The edges that are left keep their order, so one pass finds those that are missing.
        let mut left = game.edges.into_iter().peekable();
        let spent = graph.edges().enumerate().filter(|(_, edge)| left.next_if_eq(edge).is_none());
        progress.spent = spent.map(|(index, _)| index).collect();
    }
    Ok(progress)
}

impl Game {
    /// Under the vertex rule the arcs are sorted, without loops or repeats, and the caller has yet
    /// to use up `start`.
    fn new(graph: &Multigraph, rule: Rule, start: usize) -> Result<Self> {
        if start >= graph.vertices() {
            bail!("there is no vertex {start} to start from");
        }
        let (vertices, two_way) = (graph.vertices(), !graph.directed);
        let mut game = Self { vertices, edges: graph.edges().collect(), two_way };
        if rule == Rule::Vertex {
            (game.edges, game.two_way) = (game.arcs().filter(|(a, b)| a != b).collect(), false);
            game.edges.sort_unstable();
            game.edges.dedup();
        }
        Ok(game)
    }

    /// The different moves that are open to a token on `vertex`, in order.
    fn moves(&self, vertex: usize) -> Vec<Edge> {
        BTreeSet::from_iter(self.arcs().filter(|&(from, _)| from == vertex)).into_iter().collect()
    }

    /// Removes what a legal move uses up.
    fn play(&mut self, rule: Rule, (from, to): Edge) {
        match rule {
            Rule::Vertex => self.edges.retain(|&(_, head)| head != to),
            Rule::Edge => {
                let is_used =
                    |&edge: &Edge| edge == (from, to) || self.two_way && edge == (to, from);
                self.edges.remove(self.edges.iter().position(is_used).expect("a move is an edge"));
            }
        }
    }

    fn arcs(&self) -> impl Iterator<Item = Edge> + '_ {
        let both_ways = |&(a, b): &Edge| [Some((a, b)), self.two_way.then_some((b, a))];
        self.edges.iter().flat_map(both_ways).flatten()
    }

    /// Removes pairs of edges that lead out and back, two loops included. Whoever wins without
    /// such a pair answers one of them with the other.
    fn cancel_round_trips(&mut self) {
        let mut unpaired = BTreeMap::<Edge, usize>::new();
        for (a, b) in self.edges.drain(..) {
            let sorted = (a.min(b), a.max(b));
            let (edge, back) = if self.two_way { (sorted, sorted) } else { ((a, b), (b, a)) };
            match unpaired.get_mut(&back) {
                Some(count @ 1..) => *count -= 1,
                _ => *unpaired.entry(edge).or_default() += 1,
            }
        }
        self.edges.extend(
            unpaired.into_iter().flat_map(|(edge, count)| std::iter::repeat_n(edge, count)),
        );
    }
}
