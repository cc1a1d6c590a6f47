//! Making puzzles: to a recipe, from other puzzles, and with as few clues as there can be.

mod carve;
mod carve_sliced;
mod generator;
mod grids;
mod hunt;
mod lanes;
mod pattern;
mod recipe;
mod symmetry;
#[cfg(test)]
mod tests;
mod workspace;

pub use generator::Generator;
pub(crate) use grids::full_grid;
pub use hunt::Hunt;
pub use recipe::{Generated, Recipe, check_enough_clues};
pub use symmetry::ClueSymmetry;
pub use workspace::{Minimized, Workspace};
