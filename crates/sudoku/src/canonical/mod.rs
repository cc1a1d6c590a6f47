//! One form for all the puzzles that symmetries turn into each other.

mod dimensions;
mod refine;
mod search;
#[cfg(test)]
mod tests;

use ludograph_base::{Result, bail};

use self::dimensions::Classic;
pub(crate) use self::refine::representative;
use self::search::MinlexSearch;
use super::grid::{Cells, Grid};
use super::puzzle::Puzzle;
use super::shape::Shape;

/// The search on a grid other than 9x9 gives up after this many branches, under a second of work.
/// A 9x9 grid has too few symmetries to need a limit.
const MAX_BRANCHES: u64 = 10_000_000;

/// The least of all grids equivalent to one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CanonicalForm {
    /// The equivalent grid that comes first when cells are compared row by row, blanks lowest.
    pub grid: Grid,
    /// How many cell symmetries give the same grid again, up to relabelling: 1 for most puzzles,
    /// and all 3,359,232 for the empty 9x9 grid.
    pub automorphisms: u128,
}

impl Grid {
    /// The minimal lexicographic form under all symmetries: reordering bands, stacks and the lines
    /// within them, transposing if boxes are square, and relabelling digits.
    ///
    /// Only the givens count, so a grid may have many solutions, or none. A 9x9 grid always has an
    /// answer; a larger one is refused if so many of its symmetries tie that the search gives up.
    ///
    /// ```
    /// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
    /// use ludograph::sudoku::Grid;
    ///
    /// let form = "4..............3".parse::<Grid>()?.canonical_form()?;
    /// assert_eq!(form.grid.to_string(), ".......1.....2..");
    /// assert_eq!(form.automorphisms, 4);
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn canonical_form(&self) -> Result<CanonicalForm> {
        Canonicalizer::default().form(self)
    }
}

/// Finds canonical forms, keeping its buffers from one grid to the next.
#[derive(Default)]
pub struct Canonicalizer {
    classic: MinlexSearch<9>,
    other: Option<Box<MinlexSearch<{ Shape::MAX_SIDE }>>>,
}

impl Canonicalizer {
    pub(crate) fn classic(&mut self, cells: &Cells) -> Cells {
        let mut least = [0; 81];
        self.classic.run(Classic, cells, &mut least, u64::MAX);
        least
    }

    pub fn of_puzzle(&mut self, puzzle: &Puzzle) -> Result<CanonicalForm> {
        match puzzle {
            Puzzle::Givens(grid) => self.form(grid),
            Puzzle::Variant(variant) => variant.refuse(),
            Puzzle::Pencilmarks(_) => bail!("pencilmarks have no canonical form; only givens do"),
        }
    }

    pub(crate) fn form(&mut self, grid: &Grid) -> Result<CanonicalForm> {
        let (shape, cells) = (grid.shape(), grid.cells());
        let mut least = Grid::empty(shape);
        let found = if shape == Shape::CLASSIC {
            self.classic.run(Classic, cells, least.cells_mut(), u64::MAX)
        } else {
            self.other.get_or_insert_default().run(shape, cells, least.cells_mut(), MAX_BRANCHES)
        };
        match found {
            Some(automorphisms) => Ok(CanonicalForm { grid: least, automorphisms }),
            None => bail!("too many symmetries of this grid tie to find its canonical form"),
        }
    }
}
