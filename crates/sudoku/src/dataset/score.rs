//! Judging answers by the rules.

use crate::solve::Goal;
use crate::solvers::End;
use crate::{Grid, Puzzle, Solver};

/// A wrong answer is compared with the nearest solution, if the puzzle has fewer than this.
pub const MAX_SOLUTIONS: u64 = 10_000;

/// How good one answer is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub keeps_givens: bool,
    /// The share of the blanks that are filled as in the nearest solution, if that is known.
    pub blank_accuracy: Option<f64>,
    /// Why the answer is wrong.
    pub flaw: Option<String>,
    pub timed_out: bool,
}

impl Puzzle {
    /// Why `answer`, which has this puzzle's shape, does not solve it.
    pub fn flaw_in(&self, answer: &Grid) -> Option<String> {
        let side = self.shape().side();
        let name = |cell: usize| format!("r{}c{}", cell / side + 1, cell % side + 1);
        if let Some(cell) = self.changed_cell(answer) {
            Some(format!("changes the given at {}", name(cell)))
        } else if let Some(cell) = answer.cells().iter().position(|&digit| digit == 0) {
            Some(format!("leaves {} blank", name(cell)))
        } else {
            answer.clash().map(|clash| format!("has {clash}"))
        }
    }

    /// The first cell where `answer` drops a given, or has a digit that is ruled out.
    fn changed_cell(&self, answer: &Grid) -> Option<usize> {
        let mut cells = answer.cells().iter();
        match self {
            Self::Givens(grid) => {
                cells.zip(grid.cells()).position(|(digit, given)| *given != 0 && digit != given)
            }
            Self::Variant(variant) => variant.refuse(),
            Self::Pencilmarks(candidates) => {
                candidates.masks().iter().position(|&mask| match cells.next() {
                    Some(&digit @ 1..) => mask >> (digit - 1) & 1 == 0,
                    _ => mask.count_ones() == 1,
                })
            }
        }
    }
}

/// Scores each answer, which must have its puzzle's shape.
pub fn mark_answers(solver: &mut Solver, pairs: &[(&Puzzle, &Grid)]) -> Vec<Marks> {
    let mark = |&(puzzle, answer): &(&Puzzle, &Grid)| {
        let flaw = puzzle.flaw_in(answer);
        let keeps_givens = flaw.is_none() || puzzle.changed_cell(answer).is_none();
        Marks { keeps_givens, blank_accuracy: flaw.is_none().then_some(1.), flaw, timed_out: false }
    };
    let mut marks: Vec<Marks> = pairs.iter().map(mark).collect();
    let wrong: Vec<usize> = (0..pairs.len()).filter(|&index| marks[index].flaw.is_some()).collect();
    let puzzles: Vec<Puzzle> = wrong.iter().map(|&index| pairs[index].0.clone()).collect();
    let findings = solver.search(&puzzles, Goal::Unique).to_vec();
    for (index, finding) in wrong.into_iter().zip(findings) {
        let (puzzle, answer) = pairs[index];
        let candidates = puzzle.candidates();
        let blanks: Vec<usize> = (0..answer.cells().len())
            .filter(|&cell| candidates.masks()[cell].count_ones() > 1)
            .collect();
        let mut best = None;
        let mut compare = |solution: &Grid| {
            let right =
                blanks.iter().filter(|&&cell| solution.cells()[cell] == answer.cells()[cell]);
            best = best.max(Some(right.count()));
        };
        let end = match finding.end {
            End::Limit => solver.search_one(puzzle, MAX_SOLUTIONS, Some(&mut compare)).end,
            End::Exhausted if finding.solutions == 1 => {
                compare(&finding.solution);
                End::Exhausted
            }
            end => end,
        };
        let best = best.filter(|_| end == End::Exhausted && !blanks.is_empty());
        marks[index].blank_accuracy = best.map(|right| right as f64 / blanks.len() as f64);
        marks[index].timed_out = end == End::OutOfBudget;
    }
    marks
}
