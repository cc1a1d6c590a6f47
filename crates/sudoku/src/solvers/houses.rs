//! Which cells share a house, tabulated for one shape.

use std::sync::OnceLock;

use ludograph_base::bits::{BitSet, Processor};

use crate::{Puzzle, Shape};

/// The digits used in each house. The length is a power of two so that no index needs a check.
#[derive(Clone)]
pub(super) struct Used([u32; 128]);

/// A cell's row, column and box, numbered as in `Shape::houses`.
pub(super) type Houses = [u8; 3];

impl Used {
    #[inline]
    pub(super) fn around(&self, houses: Houses) -> u32 {
        houses.iter().fold(0, |used, &house| used | self.0[usize::from(house & 127)])
    }

    #[inline]
    pub(super) fn toggle(&mut self, houses: Houses, digit_bit: u32) {
        for house in houses {
            self.0[usize::from(house & 127)] ^= digit_bit;
        }
    }

    #[inline]
    pub(super) fn in_house(&self, house: usize) -> u32 {
        self.0[house & 127]
    }
}

/// A cell that is not given.
#[derive(Clone, Copy)]
pub(super) struct Blank {
    pub(super) cell: u16,
    pub(super) houses: Houses,
    /// Its candidates, less the givens that it sees.
    pub(super) allowed: u32,
}

pub(super) struct HouseTable {
    pub(super) shape: Shape,
    pub(super) houses_of: Vec<Houses>,
    members: Vec<u16>,
    peers: OnceLock<Vec<u16>>,
    processor: Processor,
}

impl HouseTable {
    /// The table in `slot`, which is rebuilt first if it is for another shape.
    #[inline]
    pub(super) fn cached(slot: &mut Option<Self>, shape: Shape) -> &Self {
        slot.take_if(|table| table.shape != shape);
        slot.get_or_insert_with(|| Self::new(shape))
    }

    pub(super) fn new(shape: Shape) -> Self {
        let side = shape.side();
        let houses = |cell| [cell / side, side + cell % side, 2 * side + shape.box_of(cell)];
        let members = shape.houses().flat_map(|house| shape.cells_of(house));
        Self {
            shape,
            houses_of: (0..shape.cells()).map(|cell| houses(cell).map(|i| i as u8)).collect(),
            members: members.map(|cell| cell as u16).collect(),
            peers: OnceLock::new(),
            processor: Processor::default(),
        }
    }

    #[inline]
    pub(super) fn members(&self, house: usize) -> &[u16] {
        &self.members[house * self.shape.side()..][..self.shape.side()]
    }

    /// The number of candidates in a mask.
    #[inline]
    pub(super) fn count(&self, mask: u32) -> u32 {
        self.processor.count(BitSet([mask.into()])) as u32
    }

    pub(super) fn share_a_house(&self, a: usize, b: usize) -> bool {
        a != b && (0..3).any(|kind| self.houses_of[a][kind] == self.houses_of[b][kind])
    }

    /// The other cells in a cell's houses.
    #[inline]
    pub(super) fn peers(&self, cell: usize) -> &[u16] {
        let shape = self.shape;
        let degree = 3 * shape.side() - shape.box_rows() - shape.box_columns() - 1;
        let all = self.peers.get_or_init(|| {
            let of = |a| (0..shape.cells()).filter(move |&b| self.share_a_house(a, b));
            (0..shape.cells()).flat_map(of).map(|peer| peer as u16).collect()
        });
        &all[cell * degree..][..degree]
    }

    /// Sorts the cells into `givens`, with 0 for the others, and `blanks`. A cell with one
    /// candidate counts as given. Returns `None` if givens clash.
    pub(super) fn split(
        &self,
        puzzle: &Puzzle,
        givens: &mut Vec<u8>,
        blanks: &mut Vec<Blank>,
    ) -> Option<Used> {
        let mut used = Used([0; 128]);
        givens.clear();
        givens.resize(self.shape.cells(), 0);
        blanks.clear();
        blanks.reserve(self.shape.cells());
        let candidates = puzzle.candidates();
        for (cell, (&allowed, &houses)) in
            candidates.masks().iter().zip(&self.houses_of).enumerate()
        {
            if !allowed.is_power_of_two() {
                blanks.push(Blank { cell: cell as u16, houses, allowed });
            } else if used.around(houses) & allowed == 0 {
                used.toggle(houses, allowed);
                givens[cell] = digit_of(allowed);
            } else {
                return None;
            }
        }
        blanks.iter_mut().for_each(|blank| blank.allowed &= !used.around(blank.houses));
        Some(used)
    }
}

/// The lowest digit in a mask.
#[inline]
pub(super) fn digit_of(mask: u32) -> u8 {
    mask.trailing_zeros() as u8 + 1
}

/// Each set bit, as a mask, lowest first.
#[inline]
pub(super) fn each_bit(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
