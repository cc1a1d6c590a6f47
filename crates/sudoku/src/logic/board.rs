//! The pencil marks, seen from each cell and from each house.
//!
//! Here digits count from 0, and houses are numbered rows first, then columns, then boxes.

use std::sync::OnceLock;

use ludograph_base::bits::ones;

use super::step::{Candidate, Step};
use crate::shape::House;
use crate::{Candidates, Grid, Puzzle, Shape};

/// Whether exactly one bit is set.
#[inline]
pub(super) fn is_single(mask: u32) -> bool {
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

/// Whether exactly two bits are set.
#[inline]
pub(super) fn is_pair(mask: u32) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// The digits of a mask as people count them.
pub(super) fn digits_of(mask: u32) -> Vec<u8> {
    ones(mask).map(|digit| digit as u8 + 1).collect()
}

#[inline]
pub(super) fn candidate(cell: usize, digit: usize) -> Candidate {
    Candidate { cell, digit: digit as u8 + 1 }
}

/// Some positions in a house.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) house: usize,
    pub(super) positions: u32,
}

/// The houses of one shape of grid. It is a constant table, built on first use.
pub(super) struct BoardGeometry {
    pub(super) shape: Shape,
    pub(super) side: usize,
    pub(super) houses: Vec<House>,
    cells: Vec<usize>,
    /// For each cell, its place in its row, column and box.
    pub(super) homes: Vec<[Part; 3]>,
    /// For each cell, its three houses as bits.
    pub(super) house_bits: Vec<u128>,
    /// The cells where a box meets a line, as part of the box and as part of the line.
    pub(super) crossings: Vec<[Part; 2]>,
}

impl BoardGeometry {
    fn of(shape: Shape) -> &'static Self {
        const LIMIT: usize = Shape::MAX_SIDE / 2 + 1;
        static TABLES: [[OnceLock<Box<BoardGeometry>>; LIMIT]; LIMIT] =
            [const { [const { OnceLock::new() }; LIMIT] }; LIMIT];
        TABLES[shape.box_rows()][shape.box_columns()].get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let side = shape.side();
        let houses: Vec<House> = shape.houses().collect();
        let cells: Vec<usize> = houses.iter().flat_map(|&house| shape.cells_of(house)).collect();
        let mut homes = vec![[Part { house: 0, positions: 0 }; 3]; shape.cells()];
        for (index, &cell) in cells.iter().enumerate() {
            let house = index / side;
            homes[cell][house / side] = Part { house, positions: 1 << (index % side) };
        }
        let mut crossings: Vec<[Part; 2]> = Vec::new();
        for &[row, column, block] in &homes {
            for line in [row, column] {
                let same =
                    |[b, l]: &&mut [Part; 2]| (b.house, l.house) == (block.house, line.house);
                match crossings.iter_mut().find(same) {
                    Some([b, l]) => {
                        b.positions |= block.positions;
                        l.positions |= line.positions;
                    }
                    None => crossings.push([block, line]),
                }
            }
        }
        let bits = |parts: &[Part; 3]| parts.iter().map(|part| 1 << part.house).sum::<u128>();
        let house_bits = homes.iter().map(bits).collect();
        Self { shape, side, houses, cells, homes, house_bits, crossings }
    }

    #[inline]
    pub(super) fn cell(&self, house: usize, position: usize) -> usize {
        self.cells[house * self.side + position]
    }

    #[inline]
    pub(super) fn cells(&self, house: usize, positions: u32) -> impl Iterator<Item = usize> {
        ones(positions).map(move |position| self.cell(house, position))
    }

    /// Whether two different cells share a house.
    #[inline]
    pub(super) fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.house_bits[a] & self.house_bits[b] != 0
    }
}

/// A puzzle part-way through its solution.
#[derive(Clone)]
pub struct Board {
    pub(super) geometry: &'static BoardGeometry,
    grid: Grid,
    /// The candidates of each cell; none once it is filled.
    pub(super) marks: Vec<u32>,
    /// For each house and digit, the positions where it is a candidate.
    pub(super) places: Vec<u32>,
    /// For each house, its blank positions.
    pub(super) blanks: Vec<u32>,
}

impl Board {
    /// A cell with one pencil mark counts as given. Givens must not clash.
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = BoardGeometry::of(puzzle.shape());
        let side = geometry.side;
        let mut board = Self {
            geometry,
            grid: Grid::empty(geometry.shape),
            marks: puzzle.candidates().masks().to_vec(),
            places: vec![0; 3 * side * side],
            blanks: vec![0; 3 * side],
        };
        let mut used = [0; 3 * Shape::MAX_SIDE];
        for (cell, mask) in board.marks.iter_mut().enumerate().filter(|(_, m)| is_single(**m)) {
            board.grid.cells_mut()[cell] = mask.trailing_zeros() as u8 + 1;
            geometry.homes[cell].iter().for_each(|home| used[home.house] |= *mask);
            *mask = 0;
        }
        for (mask, homes) in board.marks.iter_mut().zip(&geometry.homes).filter(|(m, _)| **m != 0) {
            homes.iter().for_each(|home| *mask &= !used[home.house]);
            homes.iter().for_each(|home| board.blanks[home.house] |= home.positions);
            for digit in ones(*mask) {
                for home in homes {
                    board.places[home.house * side + digit] |= home.positions;
                }
            }
        }
        board
    }

    /// The digits given or placed so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The pencil marks. A filled cell has none.
    pub fn candidates(&self) -> Candidates {
        Candidates::new(self.geometry.shape, &self.marks).expect("marks only lose digits")
    }

    pub fn is_full(&self) -> bool {
        self.blanks.iter().all(|&blanks| blanks == 0)
    }

    /// Removes one pencil mark.
    pub fn strike(&mut self, gone: Candidate) {
        self.remove(gone.cell, usize::from(gone.digit) - 1);
    }

    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&gone| self.strike(gone));
        if let Some(placed) = step.placement {
            self.place(placed.cell, usize::from(placed.digit) - 1);
        }
    }

    #[inline]
    pub(super) fn has(&self, candidate: Candidate) -> bool {
        self.marks[candidate.cell] & 1 << (candidate.digit - 1) != 0
    }

    /// Whether a candidate's cell, or its digit in one of its houses, has just one other.
    pub(super) fn has_one_rival(&self, Candidate { cell, digit }: Candidate) -> bool {
        let places = |home: &Part| self.places_in(home.house)[usize::from(digit) - 1];
        is_pair(self.marks[cell]) || self.geometry.homes[cell].iter().map(places).any(is_pair)
    }

    /// The positions in a house where each digit is a candidate.
    #[inline]
    pub(super) fn places_in(&self, house: usize) -> &[u32] {
        &self.places[house * self.geometry.side..][..self.geometry.side]
    }

    #[inline]
    fn remove(&mut self, cell: usize, digit: usize) {
        self.marks[cell] &= !(1 << digit);
        for home in &self.geometry.homes[cell] {
            self.places[home.house * self.geometry.side + digit] &= !home.positions;
        }
    }

    pub(super) fn place(&mut self, cell: usize, digit: usize) {
        let geometry = self.geometry;
        self.grid.cells_mut()[cell] = digit as u8 + 1;
        ones(self.marks[cell]).for_each(|other| self.remove(cell, other));
        for home in &geometry.homes[cell] {
            self.blanks[home.house] &= !home.positions;
            for peer in geometry.cells(home.house, self.places_in(home.house)[digit]) {
                self.remove(peer, digit);
            }
        }
    }

    /// Places naked and hidden singles until there are none. The board must have a solution.
    pub fn place_singles(&mut self) {
        let side = self.geometry.side;
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for cell in 0..self.marks.len() {
                if is_single(self.marks[cell]) {
                    self.place(cell, self.marks[cell].trailing_zeros() as usize);
                    is_changing = true;
                }
            }
            for at in 0..self.places.len() {
                if is_single(self.places[at]) {
                    let position = self.places[at].trailing_zeros() as usize;
                    self.place(self.geometry.cell(at / side, position), at % side);
                    is_changing = true;
                }
            }
        }
    }

    /// The candidates among `digits` in `cells`.
    pub(super) fn among(&self, cells: impl Iterator<Item = usize>, digits: u32) -> Vec<Candidate> {
        let of_cell = |cell| ones(self.marks[cell] & digits).map(move |d| candidate(cell, d));
        cells.flat_map(of_cell).collect()
    }

    /// The candidates for `digit` that see all of `cells`.
    pub(super) fn seeing_all(&self, cells: &[usize], digit: usize) -> Vec<Candidate> {
        let geometry = self.geometry;
        let mut found: Vec<Candidate> = geometry.homes[cells[0]]
            .iter()
            .flat_map(|home| geometry.cells(home.house, self.places_in(home.house)[digit]))
            .filter(|&peer| cells.iter().all(|&cell| geometry.sees(cell, peer)))
            .map(|peer| candidate(peer, digit))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
