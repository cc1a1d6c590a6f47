//! A constraint that is a list of cases, which are tried sixteen at a time.
//!
//! A case gives each cell a set of digits, and may require digits to appear. These are two of the
//! cases of a sandwich of 7 in a row of six cells:
//!
//! ```text
//!   cell    1    2    3    4    5    6     required
//!   case    1    25   25   6    34   34    123456
//!   case    25   6    34   34   1    25    123456
//! ```

use std::convert::identity;

use ludograph_base::bits::{BitSet, prevent_loop_vectorization};

use super::lanes::Lanes;
use crate::engine::board::{Board, Deduction, require};
use crate::engine::digits::each;
use crate::geometry::Cell;

pub(in crate::engine) struct Cases {
    cells: Vec<Cell>,
    /// Whether the cells all differ. There are then no more than sixteen.
    distinct: bool,
    /// For each sixteen cases, their required digits and then each cell's digits. A lane past the
    /// last case allows no digit.
    table: Vec<Lanes>,
    count: usize,
    /// Room for the digits of each cell that some case supports.
    supported: Vec<Lanes>,
}

impl Cases {
    pub(in crate::engine) fn new(cells: &[Cell], distinct: bool) -> Self {
        let supported = vec![Lanes::EMPTY; cells.len()];
        Self { cells: cells.to_vec(), distinct, table: Vec::new(), count: 0, supported }
    }

    pub(in crate::engine) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Adds a case, given the digits that it allows at each position. Only distinct cells can
    /// have `required` digits.
    pub(in crate::engine) fn add(&mut self, required: u16, allowed: impl Fn(usize) -> u16) {
        debug_assert!(self.distinct || required == 0);
        let (lane, width) = (self.count % 16, 1 + self.cells.len());
        let start = self.count / 16 * width;
        self.table.resize(start + width, Lanes::EMPTY);
        self.table[start].0[lane] = required;
        for (position, lanes) in self.table[start + 1..].iter_mut().enumerate() {
            lanes.0[lane] = allowed(position);
        }
        self.count += 1;
    }

    #[inline(always)]
    pub(super) fn propagate<const W: usize>(&mut self, board: &mut Board<W>) -> Deduction {
        self.supported.fill(Lanes::EMPTY);
        let mut optional = Lanes::EMPTY;
        for chunk in self.table.chunks_exact(1 + self.cells.len()) {
            let (required, allowed) = (chunk[0], &chunk[1..]);
            let digits =
                |index: usize| allowed[index] & Lanes::splat(board.mask(self.cells[index].into()));
            if self.distinct {
                let alive = support_distinct(digits, required, &mut self.supported);
                optional = optional | (alive & !required);
            } else {
                support(digits, &mut self.supported);
                optional = Lanes::FULL;
            }
        }
        narrow(board, &self.cells, &self.supported, !optional.union())
    }
}

/// Adds to `supported` the digits of the cases in which every cell has some.
#[inline(always)]
fn support(digits: impl Fn(usize) -> Lanes, supported: &mut [Lanes]) {
    let mut dead = Lanes::EMPTY;
    for index in 0..supported.len() {
        dead = dead | digits(index).if_empty();
        prevent_loop_vectorization();
    }
    for (index, supported) in supported.iter_mut().enumerate() {
        *supported = *supported | (digits(index) & !dead);
        prevent_loop_vectorization();
    }
}

/// Like [`support`], for cells that differ: within each case, it first looks for naked singles and
/// for hidden singles among the required digits. Returns which of the cases are still `alive`.
#[inline(always)]
pub(super) fn support_distinct(
    digits: impl Fn(usize) -> Lanes,
    required: Lanes,
    supported: &mut [Lanes],
) -> Lanes {
    let [mut once, mut twice, mut naked, mut faults] = [Lanes::EMPTY; 4];
    for index in 0..supported.len() {
        let set = digits(index);
        let single = set & set.without_lowest().if_empty();
        faults = faults | set.if_empty() | (naked & single);
        (naked, twice, once) = (naked | single, twice | (once & set), once | set);
        prevent_loop_vectorization();
    }
    let mut alive = (faults | (required & !once)).if_empty();
    if alive.union() == 0 {
        return alive;
    }
    let (taken, hidden) = (naked, required & !twice);
    let narrowed = identity(
        #[inline(always)]
        |index: usize| {
            let set = digits(index);
            let (set, own) = (set & (!taken | set.without_lowest().if_empty()), set & hidden);
            (own | (set & own.if_empty())) & own.without_lowest().if_empty()
        },
    );
    [once, naked, faults] = [Lanes::EMPTY; 3];
    for index in 0..supported.len() {
        let set = narrowed(index);
        let single = set & set.without_lowest().if_empty();
        faults = faults | set.if_empty() | (naked & single);
        (naked, once) = (naked | single, once | set);
        prevent_loop_vectorization();
    }
    alive = alive & (faults | (required & !once)).if_empty();
    for (index, supported) in supported.iter_mut().enumerate() {
        *supported = *supported | (narrowed(index) & alive);
        prevent_loop_vectorization();
    }
    alive
}

/// Leaves each cell its supported digits, and confines to the cells those that every case needs.
#[inline(always)]
pub(super) fn narrow<const W: usize>(
    board: &mut Board<W>,
    cells: &[Cell],
    supported: &[Lanes],
    needed: u16,
) -> Deduction {
    let (mut set, mut unplaced) = (BitSet::EMPTY, 0);
    for (&cell, supported) in cells.iter().zip(supported) {
        let digits = supported.union();
        require(digits != 0)?;
        board.restrict(cell.into(), digits)?;
        set.insert(cell.into());
        unplaced |= if digits & (digits - 1) == 0 { 0 } else { digits };
    }
    for digit in each(needed & unplaced) {
        board.confine(digit, set)?;
    }
    Ok(())
}
