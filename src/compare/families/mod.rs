//! The families that can be compared.

mod cover;
mod graphs;
mod hex;
mod qbf;
mod sudoku;

pub(crate) use cover::Cover;
pub(crate) use graphs::{Color, Geography, Kayles};
pub(crate) use hex::Hex;
pub(crate) use qbf::Qbf;
pub(crate) use sudoku::Sudoku;

use super::family::Unfinished;
use crate::OutOfBudget;
use crate::error::Result;
use crate::input::{Reader, Source};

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
