//! Tells the JSON of f-puzzles from that of SudokuPad.

use std::collections::BTreeMap;

use ludograph_base::{Error, Result, bail};
use serde_json::Value;
use serde_json::value::RawValue;

use super::lz::MAX_UNPACKED;
use super::{fpuzzles, sudokupad};
use crate::variant::Variant;

/// Whether an object has a `size`, and a `grid` whose rows are lists of objects.
pub(super) fn is_likely(text: &str) -> bool {
    let opens_cells = |(at, key): (usize, &str)| {
        let after = text[at + key.len()..].chars().filter(|symbol| !symbol.is_whitespace());
        after.take(4).eq(":[[{".chars())
    };
    // A record that has a puzzle in one of its fields is not the puzzle. Damaged JSON may be.
    let has_own_grid = |keys: BTreeMap<String, &RawValue>| keys.contains_key("grid");
    text.match_indices("\"grid\"").any(opens_cells)
        && text.contains("\"size\"")
        && serde_json::from_str(text).map_or(true, has_own_grid)
}

pub(super) fn read(text: &str) -> Result<Variant> {
    if text.chars().count() > MAX_UNPACKED {
        bail!("the JSON has more than {MAX_UNPACKED} characters");
    }
    if text.starts_with('{') && text[1..].starts_with(char::is_alphabetic) {
        bail!("{}", sudokupad::ONLY_DRAWINGS);
    }
    let value = serde_json::from_str(text).map_err(|cause| Error::new(cause).at("not JSON"))?;
    match value {
        Value::Object(puzzle) if puzzle.contains_key("grid") => fpuzzles::read(&puzzle),
        Value::Object(puzzle) if puzzle.contains_key("cells") => sudokupad::read(&puzzle),
        _ => bail!("the JSON has no grid"),
    }
}
