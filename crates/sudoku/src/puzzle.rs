//! What a solver is asked: givens, or the candidates left in each cell.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use ludograph_base::{Result, bail};

use super::grid::{Clash, Grid, symbol};
use super::shape::Shape;

/// A puzzle to solve.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Some cells are given; the others may hold any digit.
    Givens(Grid),
    /// Each cell has its own set of candidates.
    Pencilmarks(Candidates),
    /// A puzzle with other rules, which this crate only carries. The readers make one just for the
    /// verbs that ask for it, and those hand it to the crate of variants.
    #[doc(hidden)]
    Variant(Written),
}

/// A variant's rules, whose type only the crate of variants knows.
pub trait OtherRules: Any + fmt::Debug + Send + Sync + RefUnwindSafe {
    /// The text that they were read from.
    fn text(&self) -> &str;
}

/// A variant, which is compared by its text.
#[derive(Clone, Debug)]
pub struct Written(pub Arc<dyn OtherRules>);

impl Written {
    /// Stops code for plain puzzles from answering as if a variant had no other rules.
    #[cold]
    pub fn refuse(&self) -> ! {
        panic!("a variant reached code for plain puzzles: {}", self.0.text())
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        self.0.text() == other.0.text()
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.text().hash(state);
    }
}

/// The digits that each cell may still hold.
///
/// As text each cell takes one place for each digit, with `.` where the digit is ruled out: 729
/// characters for 9x9.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates {
    shape: Shape,
    masks: Box<[u32]>,
}

impl Candidates {
    /// Candidates from one mask a cell, row by row; the lowest bit is digit 1.
    pub fn new(shape: Shape, masks: &[u32]) -> Result<Self> {
        if masks.len() != shape.cells() {
            bail!("{} cells, {} expected", masks.len(), shape.cells());
        }
        if let Some(cell) = masks.iter().position(|&mask| mask > shape.all_digits()) {
            bail!("cell {} has a candidate above {}", cell + 1, shape.side());
        }
        Ok(Self { shape, masks: masks.into() })
    }

    /// The grid's dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// One mask a cell, row by row; the lowest bit is digit 1.
    pub fn masks(&self) -> &[u32] {
        &self.masks
    }
}

impl Puzzle {
    /// The grid's dimensions.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self {
            Self::Givens(grid) => grid.shape(),
            Self::Pencilmarks(candidates) => candidates.shape,
            Self::Variant(variant) => variant.refuse(),
        }
    }

    /// The grid, unless the puzzle is pencil marks.
    #[doc(hidden)]
    #[inline]
    pub fn givens(&self) -> Option<&Grid> {
        match self {
            Self::Givens(grid) => Some(grid),
            _ => None,
        }
    }

    /// A digit that is given twice in one house, which is the plainest reason to have no solution.
    #[doc(hidden)]
    #[cold]
    pub fn clash(&self) -> Option<Clash> {
        self.givens()?.clash()
    }

    /// What each cell may hold, before any deduction.
    pub fn candidates(&self) -> Candidates {
        match self {
            Self::Givens(grid) => {
                let all = grid.shape().all_digits();
                let mask = |&digit: &u8| if digit == 0 { all } else { 1 << (digit - 1) };
                Candidates { shape: grid.shape(), masks: grid.cells().iter().map(mask).collect() }
            }
            Self::Pencilmarks(candidates) => candidates.clone(),
            Self::Variant(variant) => variant.refuse(),
        }
    }

    /// Whether `answer` is full, obeys the rules and agrees with this puzzle.
    ///
    /// ```
    /// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
    /// use ludograph::sudoku::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from(".2.4.4.221434321".parse::<Grid>()?);
    /// assert!(puzzle.is_solved_by(&"1234341221434321".parse()?));
    /// assert!(!puzzle.is_solved_by(&"1234143221434321".parse()?));
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn is_solved_by(&self, answer: &Grid) -> bool {
        let allowed = |(&digit, &mask): (&u8, &u32)| digit != 0 && mask & 1 << (digit - 1) != 0;
        answer.shape() == self.shape()
            && answer.cells().iter().zip(self.candidates().masks()).all(allowed)
            && answer.clash().is_none()
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::Givens(grid)
    }
}

impl From<Candidates> for Puzzle {
    fn from(candidates: Candidates) -> Self {
        Self::Pencilmarks(candidates)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = 1..=self.shape.side() as u8;
        let marks = |&mask: &u32| {
            let mark = move |digit: u8| if mask & 1 << (digit - 1) == 0 { 0 } else { digit };
            digits.clone().map(mark).map(symbol).map(char::from)
        };
        f.pad(&self.masks.iter().flat_map(marks).collect::<String>())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Givens(grid) => grid.fmt(f),
            Self::Pencilmarks(candidates) => candidates.fmt(f),
            Self::Variant(variant) => f.pad(variant.0.text()),
        }
    }
}
