//! Grids and puzzles as fields of a row.

use ludograph_sudoku::grid::{Cells, VECTORS, symbol};
use ludograph_sudoku::{Grid, Puzzle};

use super::row::{Kind, Shown, Value};

impl Value for Cells {
    const KIND: Kind = Kind::Grid;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&[0; 81]);
        let text: &mut [u8; 81] = out[start..].first_chunk_mut().expect("just added");
        for first in VECTORS {
            let mut symbols: [u8; 16] = *self[first..].first_chunk().expect("in range");
            for symbol in &mut symbols {
                *symbol = if *symbol == 0 { b'.' } else { b'0' | *symbol };
            }
            text[first..first + 16].copy_from_slice(&symbols);
        }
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
