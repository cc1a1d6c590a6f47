//! Node Kayles: a move deletes a vertex and its neighbours, and who cannot move loses.

mod board;
mod driver;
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
            winner_only: false,
            all_moves: false,
            memory_mb: 1024,
            parallel: true,
        }
    }
}

/// The outcome of perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the player to move wins.
    pub first_wins: bool,
    /// The Grundy value; `None` only for a win under [`Options::winner_only`].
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

/// Answers questions about a graph (`None`) and about what each move leaves of it.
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
        let Options { winner_only, all_moves, .. } = self.options;
        self.evaluate(graph, budget, |game| {
            let grundy = match winner_only {
                true => game.is_lost(None)?.then_some(0),
                false => Some(game.value(None)?.into()),
            };
            let mut solution =
                Solution { first_wins: grundy != Some(0), grundy, winning_moves: Vec::new() };
            for rank in 0..if solution.first_wins { graph.vertices() } else { 0 } {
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

    /// The Grundy value that playing each vertex leaves; the winning moves leave 0.
    pub fn move_values(
        &mut self,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Result<Vec<u32>, OutOfBudget>> {
        self.evaluate(graph, budget, |game| {
            (0..graph.vertices()).map(|vertex| game.value(Some(vertex)).map(u32::from)).collect()
        })
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn evaluate<T>(
        &mut self,
        graph: &Graph,
        budget: &Budget,
        question: impl Fn(&mut dyn Evaluator) -> Result<T, OutOfBudget>,
    ) -> Result<Result<T, OutOfBudget>> {
        let (mut answer, mut nodes) = (Err(OutOfBudget), 0);
        let outcome = self
            .dispatch(graph, budget, &mut |game| (answer, nodes) = (question(game), game.nodes()));
        self.nodes = nodes;
        outcome.map(|()| answer)
    }

    fn dispatch(&mut self, graph: &Graph, budget: &Budget, query: Query) -> Result<()> {
        let auto = self.options.algorithm == Algorithm::Auto;
        match graph.vertices() {
            ..=small::MOST_VERTICES if auto => {
                query(&mut small::SubsetSearch::new(graph, &mut self.small_memo))
            }
            _ if auto && let Some(mut chains) = paths::Chains::new(graph) => query(&mut chains),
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
