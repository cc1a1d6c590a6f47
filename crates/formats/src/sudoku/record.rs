//! What a reader makes of a record: the bare puzzle, or the puzzle with what its file says beside it.

use std::sync::Arc;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Grid, Puzzle};

use super::notation::{self, Notation};
use crate::input::{Kept, to_text};

/// What a command wants of a file besides the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Puzzles,
    /// The stated solutions, if there are any.
    Solutions,
    /// The answers to judge.
    Answers,
    /// Every column, that of the puzzles too.
    Copies,
    /// Every column, and the stated solutions.
    CopiesWithSolutions,
}

/// A puzzle with what its file says beside it.
pub struct Entry {
    pub puzzle: Puzzle,
    pub stated: Stated,
    /// The field in [`Hints::group_column`](super::Hints::group_column), if the file has that column.
    pub group: Option<Box<str>>,
    pub plan: Arc<Plan>,
}

/// The solution or answer that a record gives.
#[derive(Clone, Debug)]
pub enum Stated {
    /// The file has no place for one.
    Absent,
    Missing,
    Unreadable(Error),
    Grid(Grid),
    /// The grid beside a variant, with 0 for a blank.
    Digits(ludograph_variants::Solution),
}

/// How a file is read, and where a copy of a record has its grids.
pub struct Plan {
    /// The file's notation. It is `None` if the reader made the columns, in the usual notation.
    pub written: Option<Notation>,
    pub puzzle: Vec<usize>,
    pub solution: Option<Vec<usize>>,
}

/// What a reader makes. Bare puzzles have a reader of their own, which spends nothing on the rest.
pub(super) trait Record: Sized + Send + 'static {
    fn new(puzzle: Puzzle, stated: impl FnOnce(&Puzzle) -> Stated, plan: &Arc<Plan>) -> Self;

    fn set_group(&mut self, _field: &[u8]) {}

    /// Pushes the record of a 9x9 puzzle in digits and dots, if that is all that it needs.
    #[inline(always)]
    fn push_plain(_symbols: &[u8; 81], _records: &mut Vec<Self>) -> bool {
        false
    }
}

impl Record for Puzzle {
    #[inline(always)]
    fn new(puzzle: Puzzle, _: impl FnOnce(&Puzzle) -> Stated, _: &Arc<Plan>) -> Self {
        puzzle
    }

    /// The cells are written straight into the vector. Building the puzzle first and moving it
    /// would stall the processor, which cannot forward stores to loads of another width.
    #[inline(always)]
    fn push_plain(symbols: &[u8; 81], puzzles: &mut Vec<Self>) -> bool {
        let Self::Givens(grid) = puzzles.push_mut(Grid::classic([0; 81]).into()) else {
            return false;
        };
        let is_plain = notation::read_plain(symbols, grid.reuse_as_classic());
        if !is_plain {
            puzzles.pop();
        }
        is_plain
    }
}

impl Record for Entry {
    fn new(puzzle: Puzzle, stated: impl FnOnce(&Puzzle) -> Stated, plan: &Arc<Plan>) -> Self {
        Self { stated: stated(&puzzle), puzzle, group: None, plan: plan.clone() }
    }

    fn set_group(&mut self, field: &[u8]) {
        self.group = Some(to_text(field).trim().into());
    }
}

impl Want {
    pub(super) fn copies(self) -> bool {
        matches!(self, Self::Copies | Self::CopiesWithSolutions)
    }

    pub(super) fn solutions(self) -> bool {
        !matches!(self, Self::Puzzles | Self::Copies)
    }
}

impl Stated {
    pub(super) fn of(read: Result<Puzzle>) -> Self {
        match read {
            Ok(Puzzle::Givens(grid)) => Self::Grid(grid),
            Ok(_) => Self::Unreadable(Error::new("pencilmarks, not a grid")),
            Err(cause) => Self::Unreadable(cause),
        }
    }
}

/// The columns of a format that has none of its own: `puzzle` in a copy, then `solution` if the
/// file states any, then one for the format's other text.
pub(super) struct MadeColumns {
    pub(super) names: Vec<String>,
    pub(super) plan: Arc<Plan>,
    copies: bool,
}

impl MadeColumns {
    pub(super) fn new(want: Want, has_solutions: bool, last: Option<&str>) -> Result<Self> {
        if want == Want::Answers && !has_solutions {
            bail!(
                "no answers beside the puzzles; give a table, and name their column with --answer-column"
            );
        }
        let names = [want.copies().then_some("puzzle"), has_solutions.then_some("solution"), last];
        Ok(Self {
            names: names.into_iter().flatten().map(String::from).collect(),
            plan: Arc::new(Plan {
                written: None,
                puzzle: vec![0],
                solution: has_solutions.then(|| vec![1]),
            }),
            copies: want.copies(),
        })
    }

    /// The fields of a record before its last.
    pub(super) fn fields(&self, puzzle: Option<&Puzzle>, stated: &Stated) -> Vec<String> {
        let puzzle = self.copies.then(|| puzzle.map(Puzzle::to_string).unwrap_or_default());
        let solution = self.plan.solution.as_ref().map(|_| match stated {
            Stated::Grid(grid) => grid.to_string(),
            _ => String::new(),
        });
        puzzle.into_iter().chain(solution).collect()
    }

    pub(super) fn keep(&self, puzzle: Option<&Puzzle>, stated: &Stated, kept: &mut Kept) {
        self.fields(puzzle, stated).iter().for_each(|field| kept.push(field.as_bytes()));
    }
}
