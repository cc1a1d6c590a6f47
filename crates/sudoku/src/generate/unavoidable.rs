//! The minimal unavoidable sets of a full grid: the least sets of cells whose digits can be
//! rearranged into another full grid. Every puzzle of the grid has a clue in each.
//!
//! Giving a cell a new digit displaces that digit from one cell in each of its three houses, and
//! those must change in turn. The search follows this until no cell is waiting, or too many are.

use ludograph_base::bits::{BitSet, ones};
use ludograph_base::{Budget, OutOfBudget};

use crate::Grid;

type CellSet = BitSet<10>;

struct UnavoidableSearch<'a> {
    digits: Vec<usize>,
    side: usize,
    houses_of: Vec<[usize; 3]>,
    /// For each house and digit, the cell that holds it in the grid.
    holders: Vec<usize>,
    /// For each house, the new digits that its cells have taken.
    taken: Vec<u32>,
    /// The cells that change, in the order met. The first is the lowest.
    changing: Vec<usize>,
    is_changing: Vec<bool>,
    max_size: usize,
    sets: Vec<CellSet>,
    nodes: u64,
    budget: &'a Budget<'a>,
}

/// The sets of at most `max_size` cells of a valid full grid, by size and then by their cells.
pub fn unavoidable_sets(
    grid: &Grid,
    max_size: usize,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, OutOfBudget> {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let digits: Vec<usize> = grid.cells().iter().map(|&digit| usize::from(digit) - 1).collect();
    let houses = |cell| [cell / side, side + cell % side, 2 * side + shape.box_of(cell)];
    let mut holders = vec![0; 3 * side * side];
    for (cell, digit) in digits.iter().enumerate() {
        houses(cell).into_iter().for_each(|house| holders[house * side + digit] = cell);
    }
    let mut search = UnavoidableSearch {
        digits,
        side,
        houses_of: (0..shape.cells()).map(houses).collect(),
        holders,
        taken: vec![0; 3 * side],
        changing: Vec::new(),
        is_changing: vec![false; shape.cells()],
        max_size,
        sets: Vec::new(),
        nodes: 0,
        budget,
    };
    let mut minimal: Vec<CellSet> = Vec::new();
    // A set's subsets begin at its own first cell or later, so those are searched first.
    for first in (0..shape.cells()).rev() {
        search.changing = vec![first];
        search.is_changing[first] = true;
        search.change(0)?;
        search.is_changing[first] = false;
        search.sets.sort_by_key(|set| set.len());
        for set in search.sets.drain(..) {
            budget.check()?;
            if !minimal.iter().any(|smaller| smaller.is_subset(set)) {
                minimal.push(set);
            }
        }
    }
    let mut lists: Vec<Vec<usize>> = minimal.iter().map(|set| set.iter().collect()).collect();
    lists.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    Ok(lists)
}

impl UnavoidableSearch<'_> {
    /// Gives the changing cells from `next` on their new digits, in every way.
    fn change(&mut self, next: usize) -> Result<(), OutOfBudget> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(4096) {
            self.budget.check()?;
        }
        let Some(&cell) = self.changing.get(next) else {
            self.sets.push(self.changing.iter().copied().collect());
            return Ok(());
        };
        let (houses, before) = (self.houses_of[cell], self.changing.len());
        let barred = houses.iter().fold(1 << self.digits[cell], |all, &h| all | self.taken[h]);
        for digit in ones(!barred & ((1 << self.side) - 1)) {
            let displaced = houses.map(|house| self.holders[house * self.side + digit]);
            if displaced.iter().any(|&other| other < self.changing[0]) {
                continue;
            }
            for other in displaced {
                if !std::mem::replace(&mut self.is_changing[other], true) {
                    self.changing.push(other);
                }
            }
            if self.changing.len() <= self.max_size {
                houses.iter().for_each(|&house| self.taken[house] ^= 1 << digit);
                self.change(next + 1)?;
                houses.iter().for_each(|&house| self.taken[house] ^= 1 << digit);
            }
            self.changing.drain(before..).for_each(|other| self.is_changing[other] = false);
        }
        Ok(())
    }
}
