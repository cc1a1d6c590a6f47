//! The steps of a colouring search, for the page to replay.

use std::ops::ControlFlow;
use std::time::Duration;

use ludograph_base::{Budget, Result};
use ludograph_sudoku::Algorithm;
use ludograph_sudoku::solvers::{End, Observer, SingleSolver};
use serde::Serialize;

use super::position::Request;

const ALGORITHMS: [Algorithm; 3] =
    [Algorithm::Backtrack, Algorithm::FewestFirst, Algorithm::Dsatur];
/// Past this many steps the search goes on unrecorded, to count its nodes.
const MAX_STEPS: usize = 50_000;
const TIME_EACH: Duration = Duration::from_secs(1);

/// A step is a cell and its new digit, or 0.
#[derive(Default)]
struct Recorder {
    steps: Vec<[u16; 2]>,
    overflowed: bool,
    /// Placements. The solvers' own counts differ on whether the root is a node.
    nodes: u64,
}

impl Observer for Recorder {
    fn place(&mut self, cell: usize, digit: u8) -> ControlFlow<()> {
        self.nodes += u64::from(digit != 0);
        self.overflowed = self.steps.len() == MAX_STEPS;
        if !self.overflowed {
            self.steps.push([cell as u16, digit.into()]);
        }
        ControlFlow::Continue(())
    }

    fn undo(&mut self, cell: usize) {
        let _ = self.place(cell, 0);
    }
}

#[derive(Serialize)]
pub(crate) struct Trace {
    algorithm: &'static str,
    steps: Vec<[u16; 2]>,
    /// Whether these are all the steps that the search needed.
    whole: bool,
    nodes: u64,
    end: &'static str,
}

/// Each algorithm's search for a first solution.
pub(crate) fn trace(request: Request, budget: &Budget) -> Result<[Trace; 3]> {
    let (puzzle, mut solver) = (request.puzzle()?.into(), SingleSolver::default());
    let run = |algorithm: Algorithm| {
        let (budget, mut recorder) = (budget.at_most(TIME_EACH), Recorder::default());
        let outcome = solver.solve_observed(algorithm, &puzzle, 1, budget, None, &mut recorder);
        let end = match outcome.end {
            End::Limit => "solved",
            End::Exhausted => "unsolvable",
            End::OutOfBudget | End::GaveUp => "timeout",
        };
        let Recorder { steps, overflowed, nodes } = recorder;
        let whole = !overflowed && end != "timeout";
        Trace { algorithm: algorithm.name(), steps, whole, nodes, end }
    };
    Ok(ALGORITHMS.map(run))
}
