//! Making puzzles: to a recipe, from other puzzles, with very few clues, and very hard.

mod carve;
mod carve_sliced;
mod generator;
mod grids;
mod hunt;
#[cfg(test)]
mod hunting_tests;
mod lanes;
mod minimals;
mod neighbors;
mod pattern;
mod recipe;
mod symmetry;
#[cfg(test)]
mod tests;
mod unavoidable;
mod workspace;

pub use generator::Generator;
pub(crate) use grids::full_grid;
pub use hunt::{Hardness, Hunt};
pub use neighbors::Neighborhood;
pub use recipe::{Generated, Recipe, check_enough_clues, check_hunted_ratings};
pub use symmetry::ClueSymmetry;
pub use unavoidable::unavoidable_sets;
pub use workspace::{Minimized, Workspace};
