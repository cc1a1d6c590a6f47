//! The size of a grid and the houses that follow from it.

use std::fmt;

use ludograph_base::{Result, bail};

/// The dimensions of a box, which fix those of the grid.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// let shape = ludograph::sudoku::Shape::new(2, 3)?;
/// assert_eq!((shape.side(), shape.cells()), (6, 36));
/// # Ok::<(), ludograph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// A row, column or box, counted from 0. Boxes run left to right, then down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    Row(usize),
    Column(usize),
    Box(usize),
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };
    #[doc(hidden)]
    pub const MAX_SIDE: usize = 25;

    /// Boxes of at least 2 rows and 2 columns, and at most 25 cells.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self> {
        if box_rows < 2 || box_columns < 2 || box_rows.saturating_mul(box_columns) > Self::MAX_SIDE
        {
            bail!("boxes of {box_rows}x{box_columns} cells: grids run from 4x4 to 25x25");
        }
        Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The usual shape for a side: boxes as square as possible, and no taller than wide.
    pub fn with_side(side: usize) -> Result<Self> {
        match (2..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&rows| side.is_multiple_of(rows)) {
            Some(rows) if side <= Self::MAX_SIDE => Self::new(rows, side / rows),
            _ => bail!("no {side}x{side} grid: the side is from 4 to 25, and not prime"),
        }
    }

    /// The rows in a box.
    #[inline]
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The columns in a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    pub fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// One bit for each digit; digit 1 is the lowest.
    #[inline]
    pub(crate) fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    #[doc(hidden)]
    #[inline]
    pub fn box_of(self, cell: usize) -> usize {
        let (row, column) = (cell / self.side(), cell % self.side());
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }

    /// All rows, then all columns, then all boxes.
    #[doc(hidden)]
    pub fn houses(self) -> impl Iterator<Item = House> {
        [House::Row, House::Column, House::Box]
            .into_iter()
            .flat_map(move |house| (0..self.side()).map(house))
    }

    #[doc(hidden)]
    #[inline]
    pub fn cells_of(self, house: House) -> impl Iterator<Item = usize> {
        let (side, rows, columns) = (self.side(), self.box_rows(), self.box_columns());
        (0..side).map(move |i| match house {
            House::Row(row) => row * side + i,
            House::Column(column) => i * side + column,
            House::Box(b) => {
                (b / rows * rows + i / columns) * side + b % rows * columns + i % columns
            }
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            House::Row(i) => write!(f, "row {}", i + 1),
            House::Column(i) => write!(f, "column {}", i + 1),
            House::Box(i) => write!(f, "box {}", i + 1),
        }
    }
}
