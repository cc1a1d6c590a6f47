//! JSON and JSON Lines, value by value.
//!
//! The reading thread only cuts the text into records. Workers part each record into its members,
//! which stay as they are written, so that an 81-digit number keeps its digits.

mod value;

use std::borrow::Cow;
use std::collections::HashMap;

use ludograph_base::{Result, bail};
pub(crate) use value::{Child, children, standardized, text_of, value_length};

use super::lines::{Place, is_content};
use super::records::Holds;
use super::table::{Split, Table};
use super::text::Text;
use super::{SAMPLE_RECORDS, to_text};

/// Where a text has its records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// One a line, so that a damaged record harms no other.
    Lines,
    /// One after another.
    Values,
    /// Inside an array.
    Items,
}

/// What a record's columns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Columns<'a> {
    /// The record is the one column, which has this name.
    Whole(&'a str),
    /// Its members or items.
    Children,
    /// Likewise, but an object inside gives its own members, as `outer.inner`.
    Flattened,
}

struct Values {
    text: Text,
    framing: Framing,
    in_array: bool,
}

impl Values {
    /// Appends the next record, and gives the line on which it starts.
    fn next(&mut self, bytes: &mut Vec<u8>) -> Result<Option<u64>> {
        if self.framing == Framing::Lines {
            return self.text.append_row(None, &is_content, bytes);
        }
        loop {
            let (head, line) = (self.text.head(), self.text.line_number());
            let (length, is_record) = match head {
                [b'[', ..] if self.framing == Framing::Items && !self.in_array => {
                    self.in_array = true;
                    (Some(1), false)
                }
                [b']', ..] if self.in_array => {
                    self.in_array = false;
                    (Some(1), false)
                }
                [b'\r', b'\n', ..] => (Some(2), false),
                [] | [b'\r' | b'/' | b'`'] => (None, false),
                [b',' | b';' | ..=b' ', ..] => (Some(1), false),
                [b'/', b'/', ..] | [b'`', b'`', ..] | [b'#', ..] => {
                    (memchr::memchr2(b'\n', b'\r', head), false)
                }
                _ => (
                    value_length(head).map_err(|error| error.at(format_args!("line {line}")))?,
                    true,
                ),
            };
            let length = match length {
                Some(length) => length,
                None if self.text.read_more("end of the JSON value")? => continue,
                None if !self.text.head().is_empty() => self.text.head().len(),
                None if self.in_array => {
                    bail!("line {line}: the JSON array ends early; the file is cut off")
                }
                None => return Ok(None),
            };
            let taken = self.text.take(length);
            if is_record {
                bytes.extend_from_slice(taken);
                return Ok(Some(line));
            }
        }
    }
}

/// The first records of a text, which is left unread.
pub(crate) fn sample(text: &Text, framing: Framing) -> Vec<Vec<u8>> {
    let mut values = Values { text: text.preview(), framing, in_array: false };
    let next = || {
        let mut value = Vec::new();
        values.next(&mut value).ok()?.map(|_| standardized(value.trim_ascii()).into())
    };
    std::iter::from_fn(next).take(SAMPLE_RECORDS).collect()
}

/// Every value of a text, none of which may pass `limit` bytes.
pub(crate) fn each_value(
    mut text: Text,
    limit: usize,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    text.set_limit(limit);
    let (mut values, mut value) =
        (Values { text, framing: Framing::Values, in_array: false }, Vec::new());
    while let Some(line) = values.next(&mut value)? {
        take(&standardized(&value)).map_err(|error| error.at(format_args!("line {line}")))?;
        value.clear();
    }
    Ok(())
}

/// A record's values by column. An item's key is its place, and a whole record's is empty.
pub(crate) fn fields<'a>(record: &'a [u8], columns: Columns) -> Result<Vec<Child<'a>>> {
    if let Columns::Whole(_) = columns {
        return Ok(vec![Child { key: "".into(), value: record.trim_ascii() }]);
    }
    let mut fields = children(record)?;
    if record.trim_ascii_start().starts_with(b"[") {
        for (place, field) in fields.iter_mut().enumerate() {
            field.key = format!("column_{}", place + 1).into();
        }
    }
    if columns == Columns::Flattened {
        for outer in std::mem::take(&mut fields) {
            if !outer.value.starts_with(b"{") {
                fields.push(outer);
                continue;
            }
            for Child { key, value } in self::fields(outer.value, columns)? {
                fields.push(Child { key: format!("{}.{key}", outer.key).into(), value });
            }
        }
    }
    Ok(fields)
}

fn holds(value: &[u8]) -> Option<Holds> {
    match value {
        b"null" => None,
        br#""NaN""# | br#""Infinity""# | br#""-Infinity""# => Some(Holds::Real),
        b"true" | b"false" => Some(Holds::Flag),
        [b'[' | b'{', ..] => Some(Holds::Json),
        _ if to_text(value).parse::<i64>().is_ok() => Some(Holds::Integer),
        // Longer whole numbers would lose digits as reals.
        _ if value.iter().all(u8::is_ascii_digit) => Some(Holds::Text),
        _ if to_text(value).parse::<f64>().is_ok() => Some(Holds::Real),
        _ => Some(Holds::Text),
    }
}

impl Table {
    /// The columns are the keys of the first records. Errors name lines if `numbered`.
    pub(crate) fn json(
        text: Text,
        framing: Framing,
        columns: Columns<'static>,
        numbered: bool,
    ) -> Result<Self> {
        let mut places = HashMap::<String, usize>::new();
        let (mut found, mut rows) = (Vec::<(String, Option<Holds>)>::new(), Vec::new());
        for record in sample(&text, framing) {
            let mut row = Vec::new();
            for Child { key, value } in fields(&record, columns).unwrap_or_default() {
                let place = *places.entry(key.to_string()).or_insert(found.len());
                if place == found.len() {
                    let name = if let Columns::Whole(name) = columns { name } else { &key };
                    found.push((name.into(), None));
                }
                found[place].1 = match (found[place].1, holds(value)) {
                    (None, only) | (only, None) => only,
                    (Some(old), Some(new)) if old == new => Some(old),
                    (Some(Holds::Integer | Holds::Real), Some(Holds::Integer | Holds::Real)) => {
                        Some(Holds::Real)
                    }
                    _ => Some(Holds::Text),
                };
                row.resize(row.len().max(place + 1), String::new());
                row[place] = to_text(&text_of(value).unwrap_or_default()).into();
            }
            rows.push(row);
        }

        let mut values = Values { text, framing, in_array: false };
        if rows.is_empty() {
            // If the first record is unreadable, this gives the cause.
            values.next(&mut Vec::new())?;
        }
        let next = Box::new(move |bytes: &mut Vec<u8>| values.next(bytes));
        let split: Split = Box::new(move |record, row, all_wanted| {
            row.fields = in_columns(record, columns, &places, all_wanted).or_else(|error| {
                let Cow::Owned(record) = standardized(record) else { return Err(error) };
                let fields = in_columns(&record, columns, &places, all_wanted)?;
                Ok(fields.into_iter().map(|field| field.into_owned().into()).collect())
            })?;
            Ok(())
        });
        let found = found.into_iter().map(|(name, holds)| (name, holds.unwrap_or(Holds::Text)));
        let place = if numbered { Place::Line } else { Place::Row };
        Self::stored((place, next, split), found.collect(), rows)
    }
}

/// The text of a record's values, each at the place of its key.
fn in_columns<'a>(
    record: &'a [u8],
    columns: Columns,
    places: &HashMap<String, usize>,
    all_wanted: bool,
) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut row = vec![Cow::<[u8]>::default(); places.len()];
    for Child { key, value } in fields(record, columns)? {
        match places.get(&*key) {
            Some(&place) if !row[place].is_empty() => bail!("the key {key:?} occurs twice"),
            Some(&place) => row[place] = text_of(value)?,
            None if all_wanted => bail!(
                "the key {key:?} cannot be kept, as none of the first {SAMPLE_RECORDS} records \
                 has it; give it to the first, as null"
            ),
            None => {}
        }
    }
    Ok(row)
}
