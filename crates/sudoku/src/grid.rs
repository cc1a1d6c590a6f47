//! A grid of digits and blanks.

use std::fmt;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail};

use super::shape::{House, Shape};

/// The cells of a 9x9 grid, row by row: 0 for a blank, else the digit.
pub type Cells = [u8; 81];

/// Where the runs of 16 cells start that cover a 9x9 grid; the last two overlap. A loop over these
/// is vectorised whole, while one over 81 cells would end in 17 single steps.
pub const VECTORS: [usize; 6] = [0, 16, 32, 48, 64, 65];

/// A grid, partly or wholly filled. Its digits may clash.
///
/// As text it is one symbol a cell, row by row: `.` for a blank, then `1`-`9` and `A`-`P`.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// let grid: ludograph::sudoku::Grid = ".2.4.4.221434321".parse()?;
/// assert_eq!((grid.shape().side(), grid.clues()), (4, 12));
/// # Ok::<(), ludograph::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid(Storage);

/// 9x9 grids come by the million, so they need no allocation.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Storage {
    Classic(Cells),
    Other(Shape, Box<[u8]>),
}

/// A digit given twice in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub(crate) digit: u8,
    pub(crate) house: House,
}

impl Grid {
    /// A grid from its cells, row by row: 0 for a blank, else the digit.
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self> {
        if cells.len() != shape.cells() {
            bail!("{} cells, {} expected", cells.len(), shape.cells());
        }
        if let Some(cell) = cells.iter().position(|&digit| usize::from(digit) > shape.side()) {
            bail!("cell {} holds {}, but digits end at {}", cell + 1, cells[cell], shape.side());
        }
        let mut grid = Self::empty(shape);
        grid.cells_mut().copy_from_slice(cells);
        Ok(grid)
    }

    /// A grid of blanks.
    #[inline]
    pub fn empty(shape: Shape) -> Self {
        if shape == Shape::CLASSIC {
            Self::classic([0; 81])
        } else {
            Self(Storage::Other(shape, vec![0; shape.cells()].into()))
        }
    }

    /// The caller vouches that no cell is above 9.
    #[doc(hidden)]
    #[inline]
    pub fn classic(cells: Cells) -> Self {
        debug_assert!(cells.iter().all(|&digit| digit <= 9));
        Self(Storage::Classic(cells))
    }

    #[doc(hidden)]
    #[inline]
    pub fn as_classic(&self) -> Option<&Cells> {
        match &self.0 {
            Storage::Classic(cells) => Some(cells),
            Storage::Other(..) => None,
        }
    }

    /// The cells of a 9x9 grid, which the caller is to overwrite with digits up to 9.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reuse_as_classic(&mut self) -> &mut Cells {
        if self.as_classic().is_none() {
            *self = Self::empty(Shape::CLASSIC);
        }
        self.cells_mut().first_chunk_mut().expect("a 9x9 grid has 81 cells")
    }

    /// The grid's dimensions.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Storage::Classic(_) => Shape::CLASSIC,
            Storage::Other(shape, _) => shape,
        }
    }

    /// The cells, row by row: 0 for a blank, else the digit.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(cells) => cells,
            Storage::Other(_, cells) => cells,
        }
    }

    /// The caller keeps every cell within the side.
    #[doc(hidden)]
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Classic(cells) => cells,
            Storage::Other(_, cells) => cells,
        }
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        self.cells().iter().filter(|&&digit| digit != 0).count()
    }

    /// The first repeated digit, looking at rows, then columns, then boxes.
    #[doc(hidden)]
    pub fn clash(&self) -> Option<Clash> {
        self.shape().houses().find_map(|house| {
            let mut seen = 0u32;
            self.shape().cells_of(house).find_map(|cell| {
                let digit = self.cells()[cell];
                let repeated = digit != 0 && seen & 1 << digit != 0;
                seen |= 1 << digit;
                repeated.then_some(Clash { digit, house })
            })
        })
    }
}

/// The symbol written for a cell.
#[inline]
pub fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => digit.wrapping_add(b'A' - 10),
    }
}

/// The digit that [`symbol`] writes this way.
#[inline]
pub fn digit_of(symbol: u8) -> u8 {
    if symbol >= b'A' { symbol - (b'A' - 10) } else { symbol.saturating_sub(b'0') }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads the form that `Display` writes; `0` is a blank too. The length gives the shape.
    fn from_str(text: &str) -> Result<Self> {
        let digit = |(place, symbol): (usize, char)| match (symbol, symbol.to_digit(26)) {
            ('.', _) => Ok(0),
            (_, Some(digit)) => Ok(digit as u8),
            _ => bail!("column {}: {symbol:?} is neither digit nor blank", place + 1),
        };
        let cells = text.chars().enumerate().map(digit).collect::<Result<Vec<u8>>>()?;
        match Shape::with_side(cells.len().isqrt()) {
            Ok(shape) if shape.cells() == cells.len() => Self::new(shape, &cells),
            _ => bail!("{} cells make no grid; 9x9 has 81", cells.len()),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cells().iter().map(|&digit| char::from(symbol(digit))).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "digit {} twice in {}", char::from(symbol(self.digit)), self.house)
    }
}
