//! Grids and puzzles as fields of a row.

use ludograph_sudoku::grid::{Cells, VECTORS, symbol};
use ludograph_sudoku::{Grid, Puzzle};
use ludograph_variants::Solution;

use super::encode::escape_csv;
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

    /// A variant is shown as it was written, which may be with commas and quotes.
    #[inline(always)]
    fn write_in_csv(&self, out: &mut Vec<u8>) {
        let start = out.len();
        self.write(out);
        if let Puzzle::Variant(_) = self {
            escape_csv(out, start);
        }
    }
}

impl Value for Solution {
    const KIND: Kind = Kind::Grid;

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.0.iter().map(|&digit| symbol(digit)));
    }
}

use ludograph_sudoku::Rating;

impl Value for Rating {
    const KIND: Kind = Kind::Real;

    fn write(&self, out: &mut Vec<u8>) {
        Shown(self).write(out);
    }
}
