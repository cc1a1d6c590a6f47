//! A puzzle as an exact-cover problem: an option for each candidate, and an item for each blank
//! and for each digit missing from a house.

use ludograph_graph::cover::Problem;

use super::houses::{Blank, HouseTable, digit_of, each_bit};
use crate::Puzzle;

#[derive(Default)]
pub(super) struct Encoding {
    pub(super) problem: Problem,
    /// Each option's cell and digit.
    pub(super) meanings: Vec<(u16, u8)>,
    givens: Vec<u8>,
    blanks: Vec<Blank>,
    /// The item for each house and digit, 32 to a house.
    items: Vec<u32>,
}

impl Encoding {
    /// Returns false if givens clash.
    pub(super) fn load(&mut self, table: &HouseTable, puzzle: &Puzzle) -> bool {
        let Some(used) = table.split(puzzle, &mut self.givens, &mut self.blanks) else {
            return false;
        };
        let side = table.shape.side();
        let mut items = self.blanks.len() as u32;
        self.items.resize(3 * side * 32, 0);
        for (house, slots) in self.items.chunks_exact_mut(32).enumerate() {
            for (digit, slot) in slots[..side].iter_mut().enumerate() {
                *slot = items;
                items += !used.in_house(house) >> digit & 1;
            }
        }
        self.problem.reset(items as usize, items as usize);
        self.meanings.clear();
        for (index, blank) in self.blanks.iter().enumerate() {
            for digit in each_bit(blank.allowed).map(digit_of) {
                let item = |house| self.items[usize::from(house) * 32 + usize::from(digit) - 1];
                let [row, column, box_] = blank.houses.map(item);
                self.problem.push([index as u32, row, column, box_]);
                self.meanings.push((blank.cell, digit));
            }
        }
        true
    }

    pub(super) fn decode(&self, options: impl Iterator<Item = u32>, cells: &mut [u8]) {
        cells.copy_from_slice(&self.givens);
        for (cell, digit) in options.map(|option| self.meanings[option as usize]) {
            cells[usize::from(cell)] = digit;
        }
    }
}
