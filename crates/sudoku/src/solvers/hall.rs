//! A search that stands by while clause learning runs.
//!
//! If k digits fit only k-1 cells of a house, Hall's theorem says that there is no solution. That is
//! the pigeonhole principle, of which every proof by clause learning is exponentially long, whether
//! the givens cause the shortage or a guess does. A matching shows it at once. The same holds for a
//! digit whose k rows leave it only k-1 columns.

use ludograph_base::Budget;

use super::End;
use super::houses::HouseTable;
use super::marks::{self, Rules};
use super::matching::{Matching, filter};
use super::tally::{Flow, MAX_SOLUTIONS_HANDED_OVER, Tally};
use crate::{Grid, Puzzle};

/// Matches the cells of each house to its digits, and the rows of each digit to its columns.
struct BothMatchings<'a>(Matching<'a>);

impl Rules for BothMatchings<'_> {
    fn choose(&self, marks: &[u32], guessed: Option<usize>) -> Option<usize> {
        self.0.choose(marks, guessed)
    }

    fn deduce(&mut self, marks: &mut [u32], mut guessed: Option<usize>) -> bool {
        let side = self.0.table.shape.side();
        while self.0.deduce(marks, guessed.take()) {
            let mut is_settled = true;
            for digit in 0..side {
                let mut columns = [0; 32];
                for (columns, row) in columns.iter_mut().zip(marks.chunks_exact(side)) {
                    *columns = row.iter().rfold(0, |all, mark| all << 1 | mark >> digit & 1);
                }
                let before = columns;
                if !filter(&mut columns, side) {
                    return false;
                }
                for row in 0..side {
                    for column in ludograph_base::bits::ones(before[row] & !columns[row]) {
                        marks[row * side + column] &= !(1 << digit);
                        is_settled = false;
                    }
                }
            }
            if is_settled {
                return true;
            }
        }
        false
    }
}

fn search(table: &HouseTable, puzzle: &Puzzle, tally: &mut Tally) -> Flow {
    marks::solve(BothMatchings(Matching { table }), table, puzzle, tally)
}

/// Whether `nodes` nodes are enough to finish the search, or to show that solutions come easily.
pub(super) fn succeeds_within(
    table: &HouseTable,
    puzzle: &Puzzle,
    limit: u64,
    nodes: u64,
    budget: Budget,
) -> bool {
    let outcome = Tally::run(
        table.shape,
        limit.min(MAX_SOLUTIONS_HANDED_OVER as u64),
        budget,
        None,
        |tally| {
            tally.quota = nodes;
            search(table, puzzle, tally)
        },
    );
    matches!(outcome.end, End::Exhausted | End::Limit)
}

/// Finds the solutions other than those that `tally` has counted already, which are `known`.
pub(super) fn finish(
    table: &HouseTable,
    puzzle: &Puzzle,
    mut known: Vec<Grid>,
    tally: &mut Tally,
) -> Flow {
    known.sort_unstable();
    let (limit, budget) = (tally.limit, tally.budget);
    let mut flow = Ok(());
    let mut count = |grid: &Grid| {
        if flow.is_ok() && known.binary_search(grid).is_err() {
            flow = tally.solution(|cells| cells.copy_from_slice(grid.cells()));
        }
    };
    let outcome =
        Tally::run(table.shape, limit, budget, Some(&mut count), |all| search(table, puzzle, all));
    tally.nodes += outcome.nodes;
    tally.guesses += outcome.guesses;
    flow.and(if outcome.end == End::Exhausted { Ok(()) } else { Err(outcome.end) })
}
