//! Hard puzzles for the tests.

use ludograph_base::Budget;

use super::{Solutions, solutions};
use crate::{Grid, Puzzle};

/// A minimal puzzle of depth 3 by Philip Newman (mith), and what singles make of it.
pub(crate) const Q: &str =
    ".2......9....89132......56..3..9.47..87.24.9....3.......8.7.....92.43....4...8..3";
pub(crate) const X: &str =
    ".2......9....89132......56.23.89.47..87.2439....3.7...3.8.7.....92.43....4...8..3";
/// By jpf, of the Enjoy Sudoku forum.
pub(crate) const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
/// Finds of the hunt.
pub(crate) const DEPTH_2: [&str; 4] = [
    "........5..64....7....614..37.....289....2......81......42..3..6...59.....7...5..",
    ".7.8..4..9....6.8...1.......2.......3....5..9.1.2..7......5..6......3..5..41..2..",
    ".6.7..4..5....6.8...1........2.8....3.......9.1.4..7.......3.6..9......5..41..2..",
    ".7.4..1..9...6......8.....2.2.8....73....5.....7...8.1....9..6......3.....41..2..",
];

pub(crate) fn solved(text: &str) -> (Puzzle, Grid) {
    let puzzle = text.parse::<Grid>().unwrap().into();
    match solutions(&mut Default::default(), &puzzle, &Budget::unlimited()).unwrap() {
        Solutions::One(solution) => (puzzle, solution),
        _ => panic!("{text} does not have one solution"),
    }
}
