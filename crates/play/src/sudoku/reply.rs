//! The replies that plain puzzles and variants share.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::position::bit;
use super::symbols::First;

/// All that the page needs to draw a puzzle.
#[derive(Default, Serialize)]
pub(crate) struct Description {
    pub(super) text: String,
    pub(super) r#box: [usize; 2],
    pub(super) symbols: String,
    pub(super) first: Option<First>,
    pub(super) givens: Vec<u8>,
    pub(super) allowed: Vec<u32>,
    pub(super) pencilmarks: bool,
    pub(super) houses: Vec<HouseCells>,
    /// The edges of the graph, by the kind of house that joins their ends.
    pub(super) edges: BTreeMap<&'static str, Vec<[usize; 2]>>,
    pub(super) solutions: &'static str,
    pub(super) rating: Option<String>,
    /// What the reader assumed or left out.
    pub(super) remark: String,
    pub(super) variant: Option<Clues>,
}

#[derive(Serialize)]
pub(super) struct HouseCells {
    pub(super) kind: &'static str,
    pub(super) cells: Vec<usize>,
}

/// How a position stands with the rules.
#[derive(Serialize)]
pub(crate) struct Check {
    pub(super) conflicts: Vec<[usize; 2]>,
    /// The cells in conflict with another, or with the puzzle's own pencilmarks.
    pub(super) faulty: Vec<usize>,
    /// The name of a variant's rule that does not hold.
    pub(super) broken: Option<&'static str>,
    /// What each blank could still hold.
    pub(super) candidates: Vec<u32>,
    pub(super) solved: bool,
}

/// What a variant adds to the description of a puzzle.
#[derive(Serialize)]
pub(super) struct Clues {
    pub(super) rules: Vec<&'static str>,
    /// The grid's lines and the clues, as SVG elements whose unit is a cell.
    pub(super) shapes: Vec<Value>,
    /// The room that the shapes need around the grid.
    pub(super) margin: f32,
}

/// What is on the board: a digit or 0, and a mask of notes, for each cell.
#[derive(Serialize)]
pub(super) struct Entries {
    pub(super) digits: Vec<u8>,
    pub(super) notes: Vec<u32>,
}

impl Entries {
    /// Places a digit, which leaves the notes of the cells that see it.
    pub(super) fn placing(
        mut self,
        cell: usize,
        digit: u8,
        seen: impl Iterator<Item = usize>,
    ) -> Self {
        (self.digits[cell], self.notes[cell]) = (digit, 0);
        seen.for_each(|other| self.notes[other] &= !bit(digit));
        self
    }
}
