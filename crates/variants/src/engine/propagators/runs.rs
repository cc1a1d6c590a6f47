//! A line that can be cut into runs of one total.
//!
//! This is an automaton whose state is the total of the current run. All its states fit one word,
//! in which a digit is a shift. For runs of 10, with the state 0 on the right:
//!
//! ```text
//!   before the cell    . . . 7 . . . . 2 . .
//!   after a 3         10 . . . . 5 . . . . .
//!   10 starts anew     . . . . . 5 . . . . 0
//! ```

use super::Propagate;
use crate::engine::board::{Board, Deduction};
use crate::engine::digits::{bit, each};
use crate::geometry::Cell;

pub(in crate::engine) struct Runs {
    cells: Vec<Cell>,
    total: i32,
    /// A closed line may begin in the middle of a run, and must then end at the same point.
    closed: bool,
    /// Room for the states before each cell, and for the digits that each is found to allow.
    states: Vec<u64>,
    supported: Vec<u16>,
}

impl Runs {
    pub(in crate::engine) fn new(cells: &[Cell], total: i32, closed: bool) -> Self {
        let (states, supported) = (vec![0; cells.len()], vec![0; cells.len()]);
        Self { cells: cells.to_vec(), total, closed, states, supported }
    }
}

impl<const W: usize> Propagate<W> for Runs {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let Self { ref cells, total, closed, ref mut states, ref mut supported } = *self;
        supported.fill(0);
        for start in 0..if closed { total } else { 1 } {
            let mut reached = 1u64 << start;
            for (&cell, before) in cells.iter().zip(states.iter_mut()) {
                *before = reached;
                let sums = each(board.mask(cell.into())).fold(0, |sums, d| sums | reached << d);
                reached = sums & ((1 << total) - 1) | sums >> total & 1;
            }
            let mut useful = reached & 1 << start;
            if useful == 0 {
                continue;
            }
            for (index, &cell) in cells.iter().enumerate().rev() {
                let after = useful & !1 | (useful & 1) << total;
                useful = 0;
                for digit in each(board.mask(cell.into())) {
                    let before = after >> digit & states[index];
                    useful |= before;
                    supported[index] |= if before == 0 { 0 } else { bit(digit) };
                }
            }
        }
        let mut cells = cells.iter().zip(supported.iter());
        cells.try_for_each(|(&cell, &digits)| board.restrict(cell.into(), digits))
    }
}
