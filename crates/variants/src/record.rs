//! A variant as a record of a batch, among plain puzzles.

use std::any::Any;
use std::sync::Arc;

use ludograph_base::Result;
use ludograph_sudoku::Puzzle;
use ludograph_sudoku::puzzle::{OtherRules, Written};

use crate::variant::Variant;

#[derive(Debug)]
struct Record {
    text: Box<str>,
    variant: Variant,
}

impl OtherRules for Record {
    fn text(&self) -> &str {
        &self.text
    }
}

impl Variant {
    /// Reads a text as a puzzle, which is shown as that text again.
    pub fn read_puzzle(text: &str) -> Result<Puzzle> {
        let record = Record { variant: text.parse()?, text: text.trim().into() };
        Ok(Puzzle::Variant(Written(Arc::new(record))))
    }

    /// The variant in a puzzle, unless that is plain.
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Option<&Self> {
        let Puzzle::Variant(Written(rules)) = puzzle else { return None };
        (&**rules as &dyn Any).downcast_ref::<Record>().map(|record| &record.variant)
    }
}
