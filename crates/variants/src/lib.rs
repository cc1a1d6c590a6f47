//! Variant Sudoku from 4x4 to 16x16: killer, jigsaw, thermometers, arrows and the rest.
//!
//! A [`Variant`] is a grid and a list of [`Rule`]s. Each rule is defined by a plain check of a full
//! grid, in `check`, and is compiled to a few general propagators, in `engine`.

mod check;
mod draw;
mod engine;
mod generate;
mod geometry;
mod record;
mod rule;
mod score;
#[cfg(test)]
mod tests;
mod text;
mod variant;

pub use engine::{Outcome, Search};
pub use generate::{Generated, Generator, Style};
pub use geometry::{Cell, Geometry};
pub use rule::{Kind, Mark, Rule};
pub use text::{is_variant, needs_site};
pub use variant::{Solution, Variant};
