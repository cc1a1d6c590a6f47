//! JSON values as setters' tools write them: numbers may be strings, and anything may be missing.

use ludograph_base::{Result, bail, excerpt};
use serde_json::{Map, Value};

pub(super) type Object = Map<String, Value>;

/// The items of a list, of which there are none if it is missing.
pub(super) fn list(value: &Value) -> Result<&[Value]> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => bail!("{} is not a list", quote(value)),
    }
}

/// A whole number, or `None` if it is missing or blank.
pub(super) fn number(value: &Value) -> Result<Option<i32>> {
    let number = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().and_then(|number| number.try_into().ok()),
    };
    match number {
        None => bail!("{} is not a whole number", quote(value)),
        number => Ok(number),
    }
}

pub(super) fn numbers(value: &Value) -> Result<Vec<i32>> {
    list(value)?.iter().filter_map(|item| number(item).transpose()).collect()
}

pub(super) fn flag(value: &Value) -> Result<bool> {
    match value {
        Value::Null => Ok(false),
        &Value::Bool(flag) => Ok(flag),
        _ => bail!("{} is neither true nor false", quote(value)),
    }
}

/// Whether a value says nothing, whatever its key means.
pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// The cells of a square grid, row by row, and its side.
pub(super) fn grid(value: &Value) -> Result<(Vec<&Value>, usize)> {
    let (rows, mut cells) = (list(value)?, Vec::new());
    for row in rows {
        if list(row)?.len() != rows.len() {
            bail!("the grid has {} rows, but a row has {} cells", rows.len(), list(row)?.len());
        }
        cells.extend(list(row)?);
    }
    Ok((cells, rows.len()))
}

pub(super) fn quote(value: &Value) -> String {
    value.as_str().map_or_else(|| excerpt(&value.to_string()), excerpt)
}
