//! Carving many 9x9 puzzles at once, with each one's next test in a lane of the sliced solver.
//!
//! More than half of all clues need no test, because the clues left make them a single.
//! Of those that stay, many are shown to be needed by a swap in the solution.

use super::carve::Carving;
use super::lanes::LaneSolver;
use crate::grid::Cells;
use crate::sliced::{Ending, Jobs, TriadNode, Wanted};
use crate::swaps::Swaps;

/// Gives the same results as [`Carving::finish`] on each.
pub(super) fn finish_all(lanes: &mut LaneSolver, carvings: &mut [Carving], orbits: &[Vec<usize>]) {
    let waiting = carvings.iter_mut();
    let (active, ready) = (Vec::new(), Vec::new());
    lanes.run_on_triads(&mut Carver { waiting, orbits, active, ready, alternative: None });
}

/// Where the clues are, as nine-bit masks.
#[derive(Default)]
struct Clues {
    /// For each row, column and box: its digits, and its blank positions.
    digits: [u16; 27],
    blanks: [u16; 27],
    /// For each digit, the rows, columns and boxes that have it: 27 bits.
    houses: [u32; 9],
}

/// A cell's row, column and box among the 27 houses, and its position in each.
const HOMES: [[(usize, usize); 3]; 81] = {
    let mut homes = [[(0, 0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let block = (18 + row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        homes[cell] = [(row, column), (9 + column, row), block];
        cell += 1;
    }
    homes
};

/// Each of three bits, three times over: `cba` to `cccbbbaaa`.
const TRIPLED: [u32; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];

impl Clues {
    fn new(cells: &Cells) -> Self {
        let mut clues = Self { digits: [0x1ff; 27], blanks: [0; 27], houses: [(1 << 27) - 1; 9] };
        if cells.contains(&0) {
            clues = Self { blanks: [0x1ff; 27], ..Self::default() };
            let given = cells.iter().enumerate().filter(|(_, digit)| **digit != 0);
            given.for_each(|(cell, &digit)| clues.toggle(cell, digit));
        }
        clues
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: u8) {
        for (house, position) in HOMES[cell] {
            self.digits[house] ^= 1 << (digit - 1);
            self.blanks[house] ^= 1 << position;
            self.houses[usize::from(digit) - 1] ^= 1 << house;
        }
    }

    /// Whether the other clues would make this one a naked or hidden single.
    #[inline]
    fn is_single(&self, cell: usize, digit: u8) -> bool {
        let [(row, _), (column, _), (block, _)] = HOMES[cell];
        let (band, stack) = (row / 3, (column - 9) / 3);
        let others = self.houses[usize::from(digit) - 1] ^ (1 << row | 1 << column | 1 << block);
        let (rows, columns, boxes) = (others, others >> 9, others >> 18);
        let three = |bits: u32| TRIPLED[bits as usize % 8];
        let boxes_down = boxes >> stack & 0o111;
        // The positions in each of the cell's houses that the digit's other clues rule out.
        let closed = [
            (row, columns | three(boxes >> (3 * band))),
            (column, rows | (boxes_down * 7)),
            (block, three(rows >> (3 * band)) | ((columns >> (3 * stack) & 7) * 0o111)),
        ];
        let is_hidden = closed.map(|(house, closed)| u32::from(self.blanks[house]) & !closed == 0);
        let is_naked = self.digits[row] | self.digits[column] | self.digits[block] == 0x1ff;
        is_naked | is_hidden[0] | is_hidden[1] | is_hidden[2]
    }
}

/// A carving in progress.
struct ActiveCarving<'a> {
    carving: &'a mut Carving,
    clues: Clues,
    node: TriadNode,
    /// Known if the carving began with a full grid.
    swaps: Option<Swaps>,
    /// The orbit under test, and how many more solutions would show that it is needed.
    orbit: &'a [usize],
    lacking: u8,
}

impl<'a> ActiveCarving<'a> {
    fn new(carving: &'a mut Carving) -> Self {
        let cells = carving.puzzle.as_classic().expect("only 9x9 grids are sliced");
        let node = TriadNode::of_clues(cells, (0..81).filter(|&cell| cells[cell] != 0));
        let (clues, swaps) = (Clues::new(cells), (carving.clues == 81).then(|| Swaps::new(cells)));
        Self { carving, clues, node, swaps, orbit: &[], lacking: 0 }
    }

    #[inline(always)]
    fn remove(&mut self, orbit: &[usize]) {
        for &cell in orbit {
            let digit = self.carving.puzzle.cells()[cell];
            self.clues.toggle(cell, digit);
            self.node.toggle_clue(cell, digit);
            self.swaps.iter_mut().for_each(|swaps| swaps.remove(cell, digit));
        }
        self.carving.remove(orbit);
    }

    #[inline(always)]
    fn a_swap_needs(&self, cell: usize) -> bool {
        self.swaps
            .as_ref()
            .is_some_and(|swaps| swaps.needs(cell, self.carving.puzzle.cells()[cell]))
    }

    /// Whether the cells could be filled in again by singles, last first.
    fn are_singles(&mut self, orbit: &[usize]) -> bool {
        let Some((&cell, rest)) = orbit.split_first() else { return true };
        let digit = self.carving.puzzle.cells()[cell];
        if !self.clues.is_single(cell, digit) {
            return false;
        }
        self.clues.toggle(cell, digit);
        let all = self.are_singles(rest);
        self.clues.toggle(cell, digit);
        all
    }

    /// Goes on to the next orbit that needs a test, and writes that test, in one node or two.
    #[inline]
    fn advance(
        &mut self,
        orbits: &'a [Vec<usize>],
        test: &mut TriadNode,
        alternative: &mut Option<TriadNode>,
    ) -> bool {
        while let Some(orbit) = self.carving.next(orbits) {
            if let &[cell] = orbit {
                let digit = self.carving.puzzle.cells()[cell];
                if self.clues.is_single(cell, digit) {
                    // Passing a slice of known length lets the compiler remove the loop.
                    self.remove(&[cell]);
                } else if !self.a_swap_needs(cell) {
                    // Any second solution has another digit here.
                    let [first, second] = self.node.moving_clue(cell, digit);
                    (*test, *alternative, self.orbit, self.lacking) =
                        (first, Some(second), orbit, 1);
                    return true;
                }
            } else if self.are_singles(orbit) {
                self.remove(orbit);
            } else if !orbit.iter().any(|&cell| self.a_swap_needs(cell)) {
                (*test, *alternative, self.orbit, self.lacking) = (self.node, None, orbit, 2);
                orbit
                    .iter()
                    .for_each(|&cell| test.toggle_clue(cell, self.carving.puzzle.cells()[cell]));
                return true;
            }
        }
        false
    }
}

struct Carver<'a> {
    waiting: std::slice::IterMut<'a, Carving>,
    orbits: &'a [Vec<usize>],
    /// The second node of the last test.
    alternative: Option<TriadNode>,
    /// The carvings in progress, at most one for each lane. A job's tag is its index here.
    active: Vec<ActiveCarving<'a>>,
    /// The indices of the active carvings that have no test running.
    ready: Vec<usize>,
}

impl Jobs<TriadNode> for Carver<'_> {
    #[inline]
    fn next(&mut self, test: &mut TriadNode) -> Option<usize> {
        loop {
            if self.ready.is_empty() {
                self.active.push(ActiveCarving::new(self.waiting.next()?));
                self.ready.push(self.active.len() - 1);
            }
            let tag = self.ready.pop()?;
            if self.active[tag].advance(self.orbits, test, &mut self.alternative) {
                return Some(tag);
            }
            if let Some(carving) = self.waiting.next() {
                self.active[tag] = ActiveCarving::new(carving);
                self.ready.push(tag);
            }
        }
    }

    #[inline]
    fn alternative(&self) -> Option<&TriadNode> {
        self.alternative.as_ref()
    }

    #[inline]
    fn solution(&mut self, tag: usize, _: &TriadNode) -> Wanted {
        self.active[tag].lacking -= 1;
        if self.active[tag].lacking == 0 { Wanted::None } else { Wanted::All }
    }

    #[inline]
    fn finish(&mut self, tag: usize, _: Ending) {
        let active = &mut self.active[tag];
        if active.lacking > 0 {
            active.remove(active.orbit);
        }
        self.ready.push(tag);
    }
}
