//! Ranges of clues and of ratings, as flags give them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Level, Rating};

pub(super) fn levels() -> String {
    let describe = |level: &Level| {
        let (lowest, highest) = level.ratings().into_inner();
        format!("{level} ({lowest}-{highest})")
    };
    Level::ALL.iter().map(describe).collect::<Vec<_>>().join(", ")
}

pub(super) fn rating(text: &str) -> Result<RangeInclusive<Rating>> {
    if let Ok(level) = text.to_ascii_lowercase().parse::<Level>() {
        return Ok(level.ratings());
    }
    if text.starts_with(char::is_alphabetic) {
        let names: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
        bail!("write a range such as 4-9, or one of {}", names.join(", "));
    }
    range(text)
}

/// `A-B` or `A..B`, or `A` for `A-A`.
pub(super) fn range<T: FromStr<Err: Display> + PartialOrd>(
    text: &str,
) -> Result<RangeInclusive<T>> {
    let (low, high) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let end = |text: &str| text.parse().map_err(|error| Error::new(error).at("expected A-B or A"));
    let range = end(low)?..=end(high)?;
    if range.is_empty() {
        bail!("write the lower end first");
    }
    Ok(range)
}
