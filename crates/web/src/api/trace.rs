//! The steps of a colouring search, for the page to replay.

use std::ops::ControlFlow;
use std::time::Duration;

use ludograph_base::Result;
use ludograph_sudoku::Algorithm;
use ludograph_sudoku::solvers::{End, Observer, SingleSolver};
use serde_json::{Value, json};

use super::Call;
use super::sudoku::puzzle_of;

const ALGORITHMS: [Algorithm; 3] =
    [Algorithm::Backtrack, Algorithm::FewestFirst, Algorithm::Dsatur];
/// Past this many steps the search goes on unrecorded, to count its nodes.
const MOST_STEPS: usize = 50_000;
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
        self.overflowed = self.steps.len() == MOST_STEPS;
        if !self.overflowed {
            self.steps.push([cell as u16, digit.into()]);
        }
        ControlFlow::Continue(())
    }

    fn undo(&mut self, cell: usize) {
        let _ = self.place(cell, 0);
    }
}

/// Each algorithm's search for a first solution.
pub(super) fn trace(call: &Call) -> Result<Value> {
    let (puzzle, mut solver) = (puzzle_of(call)?.into(), SingleSolver::default());
    let run = |algorithm: Algorithm| {
        let (budget, mut recorder) = (call.budget_within(TIME_EACH), Recorder::default());
        let outcome = solver.solve_observed(algorithm, &puzzle, 1, budget, None, &mut recorder);
        let end = match outcome.end {
            End::Limit => "solved",
            End::Exhausted => "unsolvable",
            End::OutOfBudget | End::GaveUp => "timeout",
        };
        json!({
            "algorithm": algorithm.name(),
            "steps": recorder.steps,
            "whole": !recorder.overflowed && end != "timeout",
            "nodes": recorder.nodes,
            "end": end,
        })
    };
    Ok(ALGORITHMS.map(run).into_iter().collect())
}
