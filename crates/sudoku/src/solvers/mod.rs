//! The algorithms that solve one puzzle at a time, at any size.

mod bitcover;
mod coloring;
mod encoding;
mod layout;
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
use self::layout::Layout;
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
    /// `Bitcover`, then `Sat` for a puzzle that resists it.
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

/// Receives each solution. A search without one does not spell its solutions out.
pub(crate) type Found<'a> = Option<&'a mut dyn FnMut(&Grid)>;

/// Watches a search step by step.
pub trait Observer {
    /// False spares the colouring search its calls.
    const WATCHES: bool = true;

    /// `Break` ends the search with [`End::GaveUp`].
    fn place(&mut self, cell: usize, digit: u8) -> ControlFlow<()>;
    fn undo(&mut self, cell: usize);
}

impl Observer for () {
    const WATCHES: bool = false;

    #[inline(always)]
    fn place(&mut self, _: usize, _: u8) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn undo(&mut self, _: usize) {}
}

/// Working memory for every algorithm. Keep one for each thread; making one allocates nothing.
#[derive(Default)]
pub struct Solver {
    /// For the shape last solved.
    layout: Option<Layout>,
    bitcover: Bitcover,
    encoding: Encoding,
    links: Links,
    coloring: Coloring,
}

/// `Hybrid` turns to clause learning after this many nodes for each cell, which take about as
/// long as writing the clauses and a short search.
const PATIENCE: u64 = 8;

impl Solver {
    /// Looks for up to `limit` solutions.
    pub fn solve(
        &mut self,
        algorithm: Algorithm,
        puzzle: &Puzzle,
        limit: u64,
        budget: Budget,
        found: Found,
    ) -> Outcome {
        self.solve_observed(algorithm, puzzle, limit, budget, found, &mut ())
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
        let layout = Layout::cached(&mut self.layout, puzzle.shape());
        Tally::run(layout.shape, limit, budget, found, |tally| {
            tally.quota = nodes;
            self.bitcover.solve(layout, puzzle, tally)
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
        observer: &mut impl Observer,
    ) -> Outcome {
        let shape = puzzle.shape();
        let layout = Layout::cached(&mut self.layout, shape);
        let (encoding, bitcover) = (&mut self.encoding, &mut self.bitcover);
        let coloring = &mut self.coloring;
        Tally::run(shape, limit, budget, found, |tally| match algorithm {
            Algorithm::Bitcover => bitcover.solve(layout, puzzle, tally),
            Algorithm::Hybrid | Algorithm::Sliced => {
                tally.plan_handover(PATIENCE * shape.cells() as u64);
                match bitcover.solve(layout, puzzle, tally) {
                    Err(End::GaveUp) => sat::solve(encoding, layout, puzzle, tally),
                    flow => flow,
                }
            }
            Algorithm::Sat => sat::solve(encoding, layout, puzzle, tally),
            Algorithm::Dlx => dance(&mut self.links, encoding, layout, puzzle, tally),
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
                coloring.exact(variant, layout, puzzle, tally, observer)
            }
            Algorithm::Greedy => coloring.greedy(layout, puzzle, tally, observer),
            Algorithm::Matching => marks::solve(Matching { layout }, layout, puzzle, tally),
            Algorithm::Pencil => {
                marks::solve(Pencil { layout, singles: Vec::new() }, layout, puzzle, tally)
            }
            Algorithm::FewestFirst => plain::solve::<true>(layout, puzzle, tally, observer),
            Algorithm::Backtrack => plain::solve::<false>(layout, puzzle, tally, observer),
        })
    }
}

fn dance(
    links: &mut Links,
    encoding: &mut Encoding,
    layout: &Layout,
    puzzle: &Puzzle,
    tally: &mut Tally,
) -> Flow {
    if !encoding.load(layout, puzzle) {
        return Ok(());
    }
    links.load(&encoding.problem, Scan::UntilForced);
    let search = Backtracker { limit: tally.limit, quota: u64::MAX, budget: tally.budget };
    let wanted = tally.wants_grids();
    let mut show = |taken: &[u32]| {
        tally.show(|cells| encoding.decode(taken.iter().copied(), cells));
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
