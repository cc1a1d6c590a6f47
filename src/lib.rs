//! A high-throughput batch engine for puzzles and games on graphs.

mod batch;
mod bits;
mod budget;
mod cli;
mod compare;
pub mod cover;
mod error;
pub mod games;
pub mod graph;
mod input;
mod markup;
mod named;
mod random;
pub mod sudoku;
mod web;

pub use budget::{Budget, OutOfBudget};
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
