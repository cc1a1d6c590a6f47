//! Sudoku from 4x4 to 25x25: grids, solvers, logic, generation and canonical form.

pub mod canonical;
pub mod dataset;
pub mod draw;
#[cfg(test)]
mod effort;
pub mod figure;
mod finding;
pub mod generate;
pub mod grid;
pub mod logic;
pub mod puzzle;
#[cfg(test)]
mod reference;
pub mod shape;
pub mod sheet;
mod sliced;
pub mod solve;
pub mod solvers;
pub mod stream;
mod swaps;
pub mod symmetry;

pub use canonical::CanonicalForm;
pub use generate::{ClueSymmetry, Generated, Generator, Recipe};
pub use grid::Grid;
pub use logic::{Difficulty, Level, Rating, Technique, rate};
pub use puzzle::{Candidates, Puzzle};
pub use shape::Shape;
pub use solve::{Answer, Count, Solver};
pub use solvers::Algorithm;
