//! What a search had already explored when it restarted.

use super::Propagate;
use crate::engine::board::{Board, Deduction};

/// A guess that a cell holds one of some digits.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Decision {
    pub(in crate::engine) cell: usize,
    pub(in crate::engine) digits: u16,
    /// Whether everything below the guess has been explored, so that its opposite now holds.
    pub(in crate::engine) closed: bool,
}

/// The path from the root to where the search stopped. Wherever the open guesses before a closed
/// one all hold, that one is ruled out. No node is then explored, and no solution counted, twice.
pub(in crate::engine) struct Nogoods(pub(in crate::engine) Vec<Decision>);

impl<const W: usize> Propagate<W> for Nogoods {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let mut undecided: Option<Decision> = None;
        for &decision in &self.0 {
            let Decision { cell, digits, closed } = decision;
            let holds = board.mask(cell) & !digits == 0;
            match (closed, undecided) {
                (true, None) => board.restrict(cell, !digits)?,
                (true, Some(first)) if holds => return board.restrict(first.cell, !first.digits),
                (false, None) if !holds && board.mask(cell) & digits != 0 => {
                    undecided = Some(decision)
                }
                (false, _) if !holds => break,
                _ => {}
            }
        }
        Ok(())
    }
}
