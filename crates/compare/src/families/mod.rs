//! The families that can be compared.

mod cover;
mod graphs;
mod hex;
mod qbf;
mod sudoku;

pub use cover::Cover;
pub use graphs::{Color, Geography, Kayles};
pub use hex::Hex;
use ludograph_base::{OutOfBudget, Result};
use ludograph_formats::input::{Reader, Source};
pub use qbf::Qbf;
pub use sudoku::Sudoku;

use super::family::Unfinished;

/// Reads a source, with the user's input options.
pub(crate) type Open<'a, T> = &'a (dyn Fn(Source) -> Result<Box<dyn Reader<T>>> + Sync);

/// An algorithm that refuses a record as too large has given up on it.
fn ended<T>(outcome: Result<Result<T, OutOfBudget>>) -> Result<T, Unfinished> {
    outcome.map_err(|_| Unfinished::GaveUp)?.map_err(|_| Unfinished::Timeout)
}

fn describe_count(solutions: u64, limit: u64) -> String {
    let bound = if solutions == limit { "at least " } else { "" };
    format!("{bound}{solutions} solution{}", if solutions == 1 { "" } else { "s" })
}
