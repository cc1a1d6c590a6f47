//! The algorithms that solve one puzzle at a time, at any size.

mod bitcover;
mod coloring;
mod encoding;
mod hall;
mod houses;
mod marks;
mod matching;
mod pencil;
mod plain;
mod sat;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use ludograph_base::{Budget, named};
use ludograph_graph::color::Rule;
use ludograph_graph::cover::{Backtracker, Links, Scan, Stop, Task};

use self::bitcover::Bitcover;
use self::coloring::{Coloring, Variant};
use self::encoding::Encoding;
use self::houses::HouseTable;
use self::matching::Matching;
use self::pencil::Pencil;
use self::tally::{Flow, Tally};
use super::{Grid, Puzzle, Shape};

/// A way to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Hundreds of 9x9 puzzles at once, one in each bit of a vector. Other sizes get the
    /// algorithm that is fastest for them.
    Sliced,
    /// Exact cover, with each digit's possible places held in a few words.
    Bitcover,
    /// `Bitcover`, then `Sat` for a puzzle that resists it, and matchings if that stalls too.
    Hybrid,
    /// Clause learning with restarts.
    Sat,
    /// Exact cover by dancing links.
    Dlx,
    /// Exact DSatur on the Sudoku graph; ties go to the first cell.
    Dsatur,
    /// DSatur; ties go to the cell with the most uncoloured neighbours (Brélaz).
    DsaturDegree,
    /// DSatur; ties go to the cell that shares most candidates with its neighbours (Sewell).
    DsaturSewell,
    /// As `DsaturSewell`, counting only neighbours that are tied too (San Segundo's PASS).
    DsaturPass,
    /// `DsaturDegree` that also knows that each house holds every colour.
    DsaturCliques,
    /// Removes every candidate that no matching of a house's cells to its digits uses.
    Matching,
    /// Fills cells that have one candidate, and otherwise guesses in the first blank.
    Pencil,
    /// Backtracks on the cell with the fewest candidates.
    FewestFirst,
    /// Backtracks on the cells in order.
    Backtrack,
    /// DSatur without backtracking. It often gives up, and never proves a puzzle unsolvable.
    Greedy,
}

named!(pub Algorithm {
    Sliced => "sliced",
    Bitcover => "bitcover",
    Hybrid => "hybrid",
    Sat => "sat",
    Dlx => "dlx",
    Dsatur => "dsatur",
    DsaturDegree => "dsatur-degree",
    DsaturSewell => "dsatur-sewell",
    DsaturPass => "dsatur-pass",
    DsaturCliques => "dsatur-cliques",
    Matching => "matching",
    Pencil => "pencil",
    FewestFirst => "fewest-first",
    Backtrack => "backtrack",
    Greedy => "greedy",
});

impl Algorithm {
    /// The fastest way to solve one puzzle. Above 9x9 some puzzles defeat plain search.
    #[doc(hidden)]
    pub fn fastest(shape: Shape) -> Self {
        if shape.side() <= 9 { Self::Bitcover } else { Self::Hybrid }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every solution was counted.
    Exhausted,
    /// As many solutions were found as were asked for.
    Limit,
    OutOfBudget,
    /// An incomplete algorithm can go no further, or an observer said stop. There may be
    /// solutions besides those counted.
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub end: End,
    pub solutions: u64,
    /// Nodes of the search tree. What one costs depends on the algorithm.
    pub nodes: u64,
    /// Choices made while another was left to try.
    pub guesses: u64,
}

/// Receives each solution. Without it a search only counts, and saves writing the grids.
pub type Found<'a> = Option<&'a mut dyn FnMut(&Grid)>;

/// Watches a search step by step.
pub trait Observer {
    /// Whether the steps are wanted. If not, the colouring search does not report them.
    fn watches(&self) -> bool {
        true
    }

    /// `Break` ends the search with [`End::GaveUp`].
    fn place(&mut self, cell: usize, digit: u8) -> ControlFlow<()>;
    fn undo(&mut self, cell: usize);
}

impl Observer for () {
    fn watches(&self) -> bool {
        false
    }

    #[inline(always)]
    fn place(&mut self, _: usize, _: u8) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn undo(&mut self, _: usize) {}
}

/// Solves one puzzle at a time, and holds the working memory of every algorithm. Keep one for each
/// thread; making one allocates nothing.
#[derive(Default)]
pub struct SingleSolver {
    /// For the shape last solved.
    table: Option<HouseTable>,
    bitcover: Bitcover,
    encoding: Encoding,
    links: Links,
    coloring: Coloring,
}

/// `Hybrid` turns to clause learning after this many nodes for each cell, which take about as
/// long as writing the clauses and a short search.
const NODES_A_CELL_BEFORE_SAT: u64 = 8;

impl SingleSolver {
    /// Looks for up to `limit` solutions.
    pub fn solve(
        &mut self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
        limit: u64,
        budget: Budget,
        found: Found,
    ) -> Outcome {
        self.run(algorithm, puzzle, limit, budget, found, &mut ())
    }

    /// `Bitcover`, giving up after `nodes` nodes. Unlike a time limit, this is reproducible.
    pub(crate) fn solve_within(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        nodes: u64,
        budget: Budget,
        found: Found,
    ) -> Outcome {
        let table = HouseTable::cached(&mut self.table, puzzle.shape());
        Tally::run(table.shape, limit, budget, found, |tally| {
            tally.quota = nodes;
            self.bitcover.solve(table, puzzle, tally)
        })
    }

    /// Like `solve`. `Backtrack`, `FewestFirst`, `Greedy` and the `Dsatur` family report their steps.
    pub fn solve_observed(
        &mut self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
        limit: u64,
        budget: Budget,
        found: Found,
        observer: &mut dyn Observer,
    ) -> Outcome {
        self.run(algorithm, puzzle, limit, budget, found, observer)
    }

    fn run(
        &mut self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
        limit: u64,
        budget: Budget,
        found: Found,
        observer: &mut (impl Observer + ?Sized),
    ) -> Outcome {
        let shape = puzzle.shape();
        let table = HouseTable::cached(&mut self.table, shape);
        let (encoding, bitcover) = (&mut self.encoding, &mut self.bitcover);
        let coloring = &mut self.coloring;
        Tally::run(shape, limit, budget, found, |tally| match algorithm {
            Algorithm::Bitcover => bitcover.solve(table, puzzle, tally),
            Algorithm::Hybrid | Algorithm::Sliced => {
                tally.plan_handover(NODES_A_CELL_BEFORE_SAT * shape.cells() as u64);
                match bitcover.solve(table, puzzle, tally) {
                    Err(End::GaveUp) => sat::solve(encoding, table, puzzle, true, tally),
                    flow => flow,
                }
            }
            Algorithm::Sat => sat::solve(encoding, table, puzzle, false, tally),
            Algorithm::Dlx => dance(&mut self.links, encoding, table, puzzle, tally),
            Algorithm::Dsatur
            | Algorithm::DsaturDegree
            | Algorithm::DsaturSewell
            | Algorithm::DsaturPass
            | Algorithm::DsaturCliques => {
                let rule = match algorithm {
                    Algorithm::Dsatur => Rule::Plain,
                    Algorithm::DsaturSewell => Rule::Sewell,
                    Algorithm::DsaturPass => Rule::Pass,
                    _ => Rule::Degree,
                };
                let variant = Variant { rule, cliques: algorithm == Algorithm::DsaturCliques };
                coloring.exact(variant, table, puzzle, tally, observer)
            }
            Algorithm::Greedy => coloring.greedy(table, puzzle, tally, observer),
            Algorithm::Matching => marks::solve(Matching { table }, table, puzzle, tally),
            Algorithm::Pencil => {
                marks::solve(Pencil { table, singles: Vec::new() }, table, puzzle, tally)
            }
            Algorithm::FewestFirst => plain::solve::<true>(table, puzzle, tally, observer),
            Algorithm::Backtrack => plain::solve::<false>(table, puzzle, tally, observer),
        })
    }
}

fn dance(
    links: &mut Links,
    encoding: &mut Encoding,
    table: &HouseTable,
    puzzle: &Puzzle,
    tally: &mut Tally,
) -> Flow {
    if !encoding.load(table, puzzle) {
        return Ok(());
    }
    links.load(&encoding.problem, Scan::UntilForced);
    let search = Backtracker { limit: tally.limit, quota: u64::MAX, budget: tally.budget };
    let wanted = tally.wants_grids();
    let mut show = |taken: &[u32]| {
        tally.emit(|cells| encoding.decode(taken.iter().copied(), cells));
        ControlFlow::Continue(())
    };
    let progress = search.run(links, &Task::default(), wanted.then_some(&mut show));
    (tally.solutions, tally.nodes) = (progress.solutions, progress.nodes);
    tally.guesses = progress.guesses;
    match progress.stop {
        Stop::Finished => Ok(()),
        Stop::Enough => Err(End::Limit),
        Stop::OutOfBudget | Stop::Paused(_) => Err(End::OutOfBudget),
    }
}
