//! Grids and puzzles as fields of a row.

use ludograph_sudoku::grid::{Cells, VECTORS, symbol};
use ludograph_sudoku::{Grid, Puzzle};

use super::row::{Kind, Shown, Value};

impl Value for Cells {
    const KIND: Kind = Kind::Grid;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        out.reserve(81);
        let text: &mut [_; 81] = out.spare_capacity_mut().first_chunk_mut().expect("just reserved");
        for first in VECTORS {
            let mut symbols: [u8; 16] = *self[first..].first_chunk().expect("in range");
            for symbol in &mut symbols {
                *symbol = if *symbol == 0 { b'.' } else { b'0' | *symbol };
            }
            text[first..first + 16].write_copy_of_slice(&symbols);
        }
        // SAFETY: the runs of `VECTORS` cover the 81 bytes after the length, which were reserved.
        unsafe { out.set_len(out.len() + 81) };
    }
}

impl Value for Grid {
    const KIND: Kind = Kind::Grid;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        match self.as_classic() {
            Some(cells) => cells.write(out),
            None => out.extend(self.cells().iter().map(|&digit| symbol(digit))),
        }
    }
}

impl Value for Puzzle {
    const KIND: Kind = Kind::Grid;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Puzzle::Givens(grid) => grid.write(out),
            other => Shown(other).write(out),
        }
    }
}

use ludograph_sudoku::Rating;

impl Value for Rating {
    const KIND: Kind = Kind::Real;

    fn write(&self, out: &mut Vec<u8>) {
        Shown(self).write(out);
    }
}
