//! Judges an answer to a variant.

use ludograph_base::Budget;
use ludograph_sudoku::Count;
use ludograph_sudoku::dataset::{MAX_SOLUTIONS, Marks};

use crate::engine::Search;
use crate::variant::{Solution, Variant};

impl Variant {
    /// Scores an answer, which has a digit of the grid or 0 for each cell.
    pub fn mark(&self, answer: &[u8], budget: Budget) -> Marks {
        let (flaw, keeps_givens) = (self.flaw_in(answer), self.changed_cell(answer).is_none());
        let mut marks = Marks { keeps_givens, blank_accuracy: Some(1.), flaw, timed_out: false };
        if marks.flaw.is_some() {
            let (givens, mut best) = (self.givens(), None);
            let blanks = || (0..givens.len()).filter(|&cell| givens[cell] == 0);
            let mut compare = |grid: Solution| {
                best =
                    best.max(Some(blanks().filter(|&cell| grid.0[cell] == answer[cell]).count()));
            };
            let count = Search::new(MAX_SOLUTIONS, budget).visit(self, Some(&mut compare)).count;
            let best = best.filter(|_| matches!(count, Count::Exact(_)) && blanks().count() > 0);
            marks.blank_accuracy = best.map(|right| right as f64 / blanks().count() as f64);
            marks.timed_out = matches!(count, Count::OutOfBudget(_));
        }
        marks
    }

    /// Why an answer is wrong.
    fn flaw_in(&self, answer: &[u8]) -> Option<String> {
        let geometry = self.geometry();
        let name =
            |cell: usize| format!("r{}c{}", cell / geometry.side() + 1, cell % geometry.side() + 1);
        if let Some(cell) = self.changed_cell(answer) {
            return Some(format!("changes the given at {}", name(cell)));
        } else if let Some(cell) = answer.iter().position(|&digit| digit == 0) {
            return Some(format!("leaves {} blank", name(cell)));
        } else if let Some((house, number)) = self.house_with_repeat(answer) {
            return Some(format!("repeats a digit in {house} {number}"));
        }
        let rule = self.rules().iter().find(|rule| !self.obeys(rule, answer))?;
        Some(match rule.cells.first().filter(|_| !matches!(rule.kind, crate::Kind::Unmarked(_))) {
            Some(&cell) => format!("breaks the {} at {}", rule.kind.name(), name(cell.into())),
            None => format!("breaks the {} rule", rule.kind.name()),
        })
    }

    /// The first cell where an answer drops a given, or has a digit that is ruled out.
    fn changed_cell(&self, answer: &[u8]) -> Option<usize> {
        answer.iter().zip(self.candidates()).position(|(&digit, &mask)| match digit {
            0 => mask.is_power_of_two(),
            _ => mask >> (digit - 1) & 1 == 0,
        })
    }
}
