//! Geography: the players push a token along a graph, and who cannot move loses.

mod matching;
mod regions;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeSet;

use ludograph_base::{Budget, Error, Meter, OutOfBudget, Result, bail, named};
use ludograph_graph::{AdjacencyLists, Graph, Multigraph};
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
    Refused(Error),
}

impl From<OutOfBudget> for Unsolved {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

/// An outcome in the form that callers get: a refusal outside, and a time-out inside.
fn report<T>(outcome: Result<T, Unsolved>) -> Result<Result<T, OutOfBudget>> {
    match outcome {
        Ok(answer) => Ok(Ok(answer)),
        Err(Unsolved::OutOfBudget) => Ok(Err(OutOfBudget)),
        Err(Unsolved::Refused(error)) => Err(error),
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
        self.nodes = 0;
        check_start(graph.vertices(), start)?;
        let (vertices, two_way) = (graph.vertices(), !graph.directed);
        report(self.solve_edges(vertices, graph.edges(), two_way, start, budget))
    }

    /// Like [`solve`](Self::solve), for a simple undirected graph, whose edges it may not need to
    /// list.
    pub fn solve_simple(
        &mut self,
        graph: &Graph,
        start: usize,
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        self.nodes = 0;
        check_start(graph.vertices(), start)?;
        if (self.options.rule, self.options.algorithm) == (Rule::Vertex, Algorithm::Auto) {
            return Ok(
                matching::winning_moves(graph, start, budget).map(|wins| self.solution(wins))
            );
        }
        report(self.solve_edges(graph.vertices(), graph.edges(), true, start, budget))
    }

    fn solve_edges(
        &mut self,
        vertices: usize,
        edges: impl Iterator<Item = Edge>,
        two_way: bool,
        start: usize,
        budget: &Budget,
    ) -> Result<Solution, Unsolved> {
        let mut game = Game { vertices, edges: Meter::new(budget).collect(edges)?, two_way };
        if self.options.rule == Rule::Vertex {
            let lists = game.simple_arcs(budget)?;
            if self.options.algorithm == Algorithm::Auto && lists.is_symmetric(budget)? {
                let wins = matching::winning_moves(&Graph::from_lists(lists), start, budget)?;
                return Ok(self.solution(wins));
            }
            game = Game::on_vertices(&lists, start, budget)?;
        }
        let wins = self.winning(&game, game.moves(start, budget)?, budget)?;
        Ok(self.solution(wins.into_iter().map(|(_, to)| to).collect()))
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
    ) -> Result<Vec<Edge>, Unsolved> {
        self.nodes = 0;
        let mut wins = Vec::new();
        for (from, to) in moves {
            if !self.mover_wins(game.after(self.options.rule, (from, to), budget)?, to, budget)? {
                wins.push((from, to));
                if !self.options.all_moves {
                    break;
                }
            }
        }
        Ok(wins)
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
            game.cancel_round_trips(budget)?;
        }
        regions::mover_wins(&game, start, budget, &mut |region, entries| {
            self.search(region, entries, budget)
        })
    }
}

/// Moves the token from `start` to each of `moves`, and fails at the first that is not legal.
pub fn replay(graph: &Multigraph, rule: Rule, start: usize, moves: &[usize]) -> Result<Progress> {
    check_start(graph.vertices(), start)?;
    let (budget, mut token, mut gone) = (&Budget::unlimited(), start, Vec::new());
    let (vertices, two_way) = (graph.vertices(), !graph.directed);
    let mut game = Game { vertices, edges: graph.edges().collect(), two_way };
    if rule == Rule::Vertex {
        let lists = game.simple_arcs(budget).map_err(Error::new)?;
        game = Game::on_vertices(&lists, start, budget).map_err(Error::new)?;
    }
    for (number, &to) in (1..).zip(moves) {
        if !game.arcs().any(|arc| arc == (token, to)) {
            bail!("move {number} is not legal");
        }
        game = game.after(rule, (token, to), budget).map_err(Error::new)?;
        gone.extend((rule == Rule::Vertex).then_some(token));
        token = to;
    }
    let legal = game.moves(token, budget).map_err(Error::new)?;
    let legal = legal.into_iter().map(|(_, to)| to).collect();
    let mut progress = Progress { token: Some(token), ..Progress::new(graph, legal, gone) };
    if rule == Rule::Edge {
        // The edges that are left keep their order, so one pass finds those that are missing.
        let mut left = game.edges.into_iter().peekable();
        let spent = graph.edges().enumerate().filter(|(_, edge)| left.next_if_eq(edge).is_none());
        progress.spent = spent.map(|(index, _)| index).collect();
    }
    Ok(progress)
}

fn check_start(vertices: usize, start: usize) -> Result<()> {
    if start >= vertices {
        bail!("there is no vertex {start} to start from");
    }
    Ok(())
}

impl Game {
    /// The arcs that matter under the vertex rule: sorted, without loops or repeats.
    fn simple_arcs(&self, budget: &Budget) -> Result<AdjacencyLists, OutOfBudget> {
        AdjacencyLists::new(self.vertices, || self.arcs(), budget)?.simplified(budget)
    }

    /// The game under the vertex rule, in which `start` is used up.
    fn on_vertices(
        lists: &AdjacencyLists,
        start: usize,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let arcs_from = |from| lists.of(from).iter().map(move |&to| (from, to as usize));
        let arcs = (0..lists.vertices()).flat_map(arcs_from).filter(|&(_, to)| to != start);
        Ok(Self {
            vertices: lists.vertices(),
            edges: Meter::new(budget).collect(arcs)?,
            two_way: false,
        })
    }

    /// The different moves that are open to a token on `vertex`, in order.
    fn moves(&self, vertex: usize, budget: &Budget) -> Result<Vec<Edge>, OutOfBudget> {
        let (mut moves, mut meter) = (BTreeSet::new(), Meter::new(budget));
        for arc in self.arcs() {
            meter.spend(1)?;
            moves.extend((arc.0 == vertex).then_some(arc));
        }
        Ok(moves.into_iter().collect())
    }

    /// The game without what a legal move uses up.
    fn after(&self, rule: Rule, (from, to): Edge, budget: &Budget) -> Result<Self, OutOfBudget> {
        let mut used = false;
        let remains = |&edge: &Edge| match rule {
            Rule::Vertex => edge.1 != to,
            Rule::Edge => {
                let is_move = edge == (from, to) || self.two_way && edge == (to, from);
                !is_move || std::mem::replace(&mut used, true)
            }
        };
        let edges = Meter::new(budget).collect(self.edges.iter().copied().filter(remains))?;
        Ok(Self { edges, ..*self })
    }

    fn arcs(&self) -> impl Iterator<Item = Edge> + '_ {
        let both_ways = |&(a, b): &Edge| [Some((a, b)), self.two_way.then_some((b, a))];
        self.edges.iter().flat_map(both_ways).flatten()
    }

    /// Removes pairs of edges that lead out and back, two loops included. Whoever wins without
    /// such a pair answers one of them with the other.
    fn cancel_round_trips(&mut self, budget: &Budget) -> Result<(), OutOfBudget> {
        let two_way = self.two_way;
        let sorted = |&(a, b): &Edge| if two_way { (a.min(b), a.max(b)) } else { (a, b) };
        let lists = AdjacencyLists::new(self.vertices, || self.edges.iter().map(sorted), budget)?;
        let (lists, mut meter) = (lists.sorted(budget)?, Meter::new(budget));
        self.edges.clear();
        for from in 0..self.vertices {
            meter.spend(lists.of(from).len())?;
            for parallel in lists.of(from).chunk_by(|a, b| a == b) {
                let to = parallel[0] as usize;
                let below =
                    |end: usize| lists.of(to).partition_point(|&head| (head as usize) < end);
                let unpaired = match two_way || from == to {
                    true => parallel.len() % 2,
                    false => parallel.len().saturating_sub(below(from + 1) - below(from)),
                };
                self.edges.extend(std::iter::repeat_n((from, to), unpaired));
            }
        }
        Ok(())
    }
}
