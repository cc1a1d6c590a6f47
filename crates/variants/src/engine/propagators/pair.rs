//! Any relation between the digits of two cells.

use super::lanes::Lanes;
use crate::engine::board::{Board, Deduction};
use crate::engine::digits::{each, select};

#[derive(Clone)]
pub(in crate::engine) struct Pair {
    cells: [usize; 2],
    /// For each digit of the first cell, the digits that the second may then hold.
    partners: Lanes,
}

impl Pair {
    /// The pairs of `digits` that pass a test. [`between`](Self::between) gives it cells.
    pub(in crate::engine) fn new(digits: u16, test: impl Fn(i32, i32) -> bool) -> Self {
        let mut partners = Lanes::EMPTY;
        each(digits).for_each(|a| partners.0[a as usize - 1] = select(digits, |b| test(a, b)));
        Self { cells: [0, 0], partners }
    }

    /// The same relation between these cells, less its equal digits if the cells must differ.
    pub(in crate::engine) fn between(&self, cells: [usize; 2], differ: bool) -> Self {
        Self { cells, partners: if differ { self.partners & !DIGITS } else { self.partners } }
    }

    /// The digits that may stand in both cells at once.
    pub(in crate::engine) fn doubles(&self) -> u16 {
        (self.partners & DIGITS).union()
    }

    #[inline(always)]
    pub(super) fn propagate<const W: usize>(&self, board: &mut Board<W>) -> Deduction {
        let [a, b] = self.cells;
        let possible = !(DIGITS & Lanes::splat(board.mask(a))).if_empty();
        let partners = self.partners & Lanes::splat(board.mask(b)) & possible;
        board.restrict(a, (DIGITS & !partners.if_empty()).union())?;
        board.restrict(b, partners.union())
    }
}

/// Each lane holds the digit that it stands for.
const DIGITS: Lanes = {
    let (mut lanes, mut index) = (Lanes::EMPTY, 0);
    while index < 16 {
        lanes.0[index] = 1 << index;
        index += 1;
    }
    lanes
};
