//! The families that can be compared.

mod color;
mod cover;
mod geography;
mod graphs;
mod hex;
mod kayles;
mod qbf;
mod shannon;
mod sudoku;

pub(crate) use color::Color;
pub(crate) use cover::Cover;
pub(crate) use geography::Geography;
pub(crate) use hex::Hex;
pub(crate) use kayles::Kayles;
use ludograph_base::{OutOfBudget, Result};
use ludograph_formats::input::{Reader, Source};
pub(crate) use qbf::Qbf;
pub(crate) use shannon::Shannon;
pub(crate) use sudoku::Sudoku;

use super::family::{Attempt, End};

/// Reads a source, with the user's input options.
pub(crate) type Open<'a, T> = &'a (dyn Fn(Source) -> Result<Box<dyn Reader<T>>> + Sync);

/// The attempt of a game solver. One that refuses a record as too large has given up on it.
fn game_attempt<T, A: Into<u64>>(
    outcome: Result<Result<T, OutOfBudget>>,
    nodes: u64,
    answer: impl Fn(T) -> A,
) -> Attempt<()> {
    let end = match outcome {
        Ok(Ok(solution)) => End::answer(answer(solution)),
        Ok(Err(_)) => End::Timeout,
        Err(_) => End::GaveUp,
    };
    Attempt::new(end, Some(nodes))
}

fn describe_count(solutions: u64, limit: u64) -> String {
    let bound = if solutions == limit { "at least " } else { "" };
    format!("{bound}{solutions} solution{}", if solutions == 1 { "" } else { "s" })
}
