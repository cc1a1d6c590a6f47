//! Node Kayles: a move deletes a vertex and its neighbours, and who cannot move loses.
//!
//! Arc Kayles, where a move deletes both ends of an edge, is Node Kayles on the line graph.

mod arc;
mod board;
mod driver;
mod forms;
mod misere;
mod paths;
mod plain;
mod search;
mod shape;
mod small;
#[cfg(test)]
mod tests;

use std::any::Any;

use ludograph_base::{Budget, OutOfBudget, Result, bail, named};
use ludograph_graph::{Graph, Multigraph};

use crate::Progress;
use crate::table::Table;

/// The most vertices, except in graphs made of paths and cycles.
pub const MAX_VERTICES: usize = 512;

/// What a move deletes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A vertex and its neighbours.
    #[default]
    Node,
    /// Both ends of an edge. A move is numbered by its place among the graph's edges, and the limit
    /// on vertices applies to the edges.
    Arc,
}

named!(pub Rule { Node => "node", Arc => "arc" });

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `Heap` and `Isomorphism` together, with short cuts for tiny graphs, paths and cycles.
    #[default]
    Auto,
    /// Search beside a Nim heap, with cut-offs.
    Heap,
    /// Every position's value, shared between isomorphic positions; twins and pairings.
    Isomorphism,
    /// Components and a memo: the reference.
    Plain,
}

named!(pub Algorithm {
    Auto => "auto",
    Heap => "heap",
    Isomorphism => "isomorphism",
    Plain => "plain",
});

/// What to find, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub algorithm: Algorithm,
    /// What a move deletes.
    pub rule: Rule,
    /// Whoever makes the last move loses. There is then no Grundy value, and the algorithm must be
    /// `Auto` or `Plain`.
    pub misere: bool,
    /// Leave out the Grundy value of a won position, which is often most of the work.
    pub winner_only: bool,
    /// List every winning move, not just one.
    pub all_moves: bool,
    /// The most memory for tables, in megabytes. It is taken only as needed.
    pub memory_mb: usize,
    /// Let idle threads of the current rayon pool help with a hard graph.
    pub parallel: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            rule: Rule::Node,
            misere: false,
            winner_only: false,
            all_moves: false,
            memory_mb: 1024,
            parallel: true,
        }
    }
}

impl Options {
    /// Fails if the algorithm cannot play by these rules.
    #[doc(hidden)]
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.misere && !matches!(self.algorithm, Algorithm::Auto | Algorithm::Plain) {
            bail!(
                "{} adds Grundy values, which misère play lacks; use auto or plain",
                self.algorithm
            );
        }
        Ok(())
    }
}

/// The outcome of perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the player to move wins.
    pub first_wins: bool,
    /// The Grundy value; `None` in misère play, and for a win under [`Options::winner_only`].
    pub grundy: Option<u32>,
    /// One winning move, or all in order. The choice does not depend on threads or memory.
    pub winning_moves: Vec<usize>,
}

/// Plays `moves` on a graph of at most [`MAX_VERTICES`], and fails at the first that is not legal.
pub fn replay(graph: &Multigraph, moves: &[usize]) -> Result<Progress> {
    let board = board::Board::<{ MAX_VERTICES / 64 }>::new(&graph.simple());
    let mut left = board.start(None);
    for (number, &vertex) in (1..).zip(moves) {
        if vertex >= graph.vertices() || !left.contains(vertex) {
            bail!("move {number} is not legal");
        }
        left = board.play(left, vertex);
    }
    Ok(Progress::new(graph, left.iter().collect(), (board.start(None) - left).iter().collect()))
}

/// Solves graphs one after another, reusing its tables' memory.
pub struct Solver {
    options: Options,
    small_memo: Vec<u16>,
    /// The [`Tables`] of the width last used.
    tables: Box<dyn Any + Send + Sync>,
    nodes: u64,
}

struct Tables<const W: usize> {
    values: Table<[u64; W], u16>,
    shapes: Table<u64, [u64; W]>,
}

/// Answers questions about a graph (`None`) and about what each move leaves of it. In misère play
/// a value says only whether the position is lost, by being 0.
trait Evaluator {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget>;

    fn is_lost(&mut self, after: Option<usize>) -> Result<bool, OutOfBudget> {
        Ok(self.value(after)? == 0)
    }

    /// The order in which to look for a winning move.
    fn move_to_try(&self, rank: usize) -> usize {
        rank
    }

    fn nodes(&self) -> u64;
}

/// Receives the evaluator that suits the graph, unless the budget runs out while it is prepared.
type Query<'a> = &'a mut dyn FnMut(&mut dyn Evaluator);

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self { options, small_memo: Vec::new(), tables: Box::new(()), nodes: 0 }
    }

    /// Solves `graph` unless the budget runs out. Refuses a graph past [`MAX_VERTICES`].
    pub fn solve(
        &mut self,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        let Options { winner_only, all_moves, misere, .. } = self.options;
        self.evaluate(graph, budget, |game, moves| {
            let value = match winner_only {
                true => game.is_lost(None)?.then_some(0),
                false => Some(game.value(None)?.into()),
            };
            let (first_wins, grundy) = (value != Some(0), value.filter(|_| !misere));
            let mut solution = Solution { first_wins, grundy, winning_moves: Vec::new() };
            for rank in 0..if first_wins { moves } else { 0 } {
                let vertex = game.move_to_try(rank);
                if game.is_lost(Some(vertex))? {
                    solution.winning_moves.push(vertex);
                    if !all_moves {
                        break;
                    }
                }
            }
            solution.winning_moves.sort_unstable();
            Ok(solution)
        })
    }

    /// The Grundy value that each move leaves; the winning moves leave 0. Refuses misère play.
    pub fn move_values(
        &mut self,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Result<Vec<u32>, OutOfBudget>> {
        if self.options.misere {
            bail!("misère play has no Grundy values");
        }
        self.evaluate(graph, budget, |game, moves| {
            (0..moves).map(|vertex| game.value(Some(vertex)).map(u32::from)).collect()
        })
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// `question` gets the evaluator and the number of moves.
    fn evaluate<T>(
        &mut self,
        graph: &Graph,
        budget: &Budget,
        question: impl Fn(&mut dyn Evaluator, usize) -> Result<T, OutOfBudget>,
    ) -> Result<Result<T, OutOfBudget>> {
        self.options.check()?;
        let Options { rule, algorithm, misere, .. } = self.options;
        let moves = if rule == Rule::Arc { graph.edge_count() } else { graph.vertices() };
        let (mut answer, mut nodes) = (Err(OutOfBudget), 0);
        let query = &mut |game: &mut dyn Evaluator| {
            (answer, nodes) = (question(game, moves), game.nodes());
        };
        let outcome = match rule {
            Rule::Node => self.dispatch(graph, budget, query),
            Rule::Arc
                if algorithm == Algorithm::Auto && graph.vertices() <= arc::MAX_SUBSET_VERTICES =>
            {
                query(&mut arc::ArcSubsetSearch::new(graph, misere, &mut self.small_memo));
                Ok(())
            }
            Rule::Arc => arc::line_graph(graph, moves, algorithm == Algorithm::Auto && !misere)
                .and_then(|line_graph| self.dispatch(&line_graph, budget, query)),
        };
        self.nodes = nodes;
        outcome.map(|()| answer)
    }

    fn dispatch(&mut self, graph: &Graph, budget: &Budget, query: Query) -> Result<()> {
        let (auto, misere) = (self.options.algorithm == Algorithm::Auto, self.options.misere);
        match graph.vertices() {
            ..=small::MAX_SUBSET_VERTICES if auto => {
                query(&mut small::SubsetSearch::new(graph, misere, &mut self.small_memo))
            }
            _ if auto
                && !misere
                && let Some(mut chains) = paths::Chains::new(graph) =>
            {
                query(&mut chains)
            }
            ..=64 => self.search::<1>(graph, budget, query),
            65..=128 => self.search::<2>(graph, budget, query),
            129..=256 => self.search::<4>(graph, budget, query),
            257..=MAX_VERTICES => self.search::<8>(graph, budget, query),
            vertices => bail!("{vertices} vertices; the limit for Kayles is {MAX_VERTICES}"),
        }
        Ok(())
    }

    fn search<const W: usize>(&mut self, graph: &Graph, budget: &Budget, query: Query) {
        let Options { algorithm, memory_mb, parallel, .. } = self.options;
        if self.options.misere {
            let (board, bytes) =
                (&board::Board::<W>::new(graph), memory_mb.saturating_mul(1 << 20));
            return match algorithm {
                Algorithm::Plain => query(&mut misere::PlainMisere::new(board, bytes, budget)),
                _ => query(&mut misere::SumSearch::new(board, bytes, budget)),
            };
        }
        let recognizes = matches!(algorithm, Algorithm::Auto | Algorithm::Isomorphism);
        if !self.tables.is::<Tables<W>>() {
            let bytes = memory_mb.saturating_mul(1 << 20);
            let for_shapes = if recognizes { bytes / 4 } else { 0 };
            let (values, shapes) =
                (Table::with_bytes(bytes - for_shapes), Table::with_bytes(for_shapes));
            self.tables = Box::new(Tables::<W> { values, shapes });
        }
        let Tables::<W> { values, shapes } = self.tables.downcast_mut().expect("made above");
        values.clear();
        shapes.clear();
        let board = &board::Board::new(graph);
        if algorithm == Algorithm::Plain {
            return query(&mut plain::MexSearch { board, memo: values, budget, nodes: 0 });
        }
        let (shapes, cutoffs) =
            (recognizes.then_some(&*shapes), algorithm != Algorithm::Isomorphism);
        let context = search::SearchContext { board, values, shapes, cutoffs, budget };
        if let Ok(mut driver) = driver::Driver::new(&context, parallel) {
            query(&mut driver);
        }
    }
}
