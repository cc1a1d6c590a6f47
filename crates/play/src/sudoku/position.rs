//! A puzzle with the player's digits, and the graph whose vertices are its cells.

use ludograph_base::Result;
use ludograph_sudoku::shape::House;
use ludograph_sudoku::{Candidates, Grid, Shape};
use serde::Deserialize;

use super::symbols::First;

/// A puzzle and what the player has entered. A mask has one bit for each digit.
#[derive(Deserialize)]
pub(crate) struct Request {
    r#box: [usize; 2],
    /// The mask of the digits that the puzzle allows in each cell.
    allowed: Vec<u32>,
    pub(super) first: Option<First>,
    #[serde(default)]
    digits: Vec<u8>,
    #[serde(default)]
    pub(super) notes: Vec<u32>,
}

/// A puzzle and the digits on its board, the givens among them.
pub(super) struct Position {
    pub(super) puzzle: Candidates,
    pub(super) digits: Grid,
}

impl Request {
    pub(super) fn puzzle(&self) -> Result<Candidates> {
        Candidates::new(Shape::new(self.r#box[0], self.r#box[1])?, &self.allowed)
    }

    pub(super) fn position(&self) -> Result<Position> {
        let puzzle = self.puzzle()?;
        let mut digits = Grid::new(puzzle.shape(), &self.digits)?;
        for (digit, &mask) in digits.cells_mut().iter_mut().zip(puzzle.masks()) {
            if mask.is_power_of_two() {
                *digit = given(mask);
            }
        }
        Ok(Position { puzzle, digits })
    }
}

/// A digit's bit in a mask. A blank has none.
pub(super) fn bit(digit: u8) -> u32 {
    1 << digit >> 1
}

/// The digit of a mask that allows just one, or else 0.
pub(super) fn given(mask: u32) -> u8 {
    if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 }
}

/// The house that makes two cells neighbours in the graph: their box, if they share one.
pub(super) fn joining(shape: Shape, a: usize, b: usize) -> Option<House> {
    let side = shape.side();
    match () {
        _ if a == b => None,
        _ if shape.box_of(a) == shape.box_of(b) => Some(House::Box(shape.box_of(a))),
        _ if a / side == b / side => Some(House::Row(a / side)),
        _ => (a % side == b % side).then_some(House::Column(a % side)),
    }
}

pub(super) fn neighbors(shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
    (0..shape.cells()).filter(move |&other| joining(shape, cell, other).is_some())
}

pub(super) fn edges(shape: Shape) -> impl Iterator<Item = [usize; 2]> {
    let later = move |a| neighbors(shape, a).filter(move |&b| a < b).map(move |b| [a, b]);
    (0..shape.cells()).flat_map(later)
}
