//! JSON and JSON Lines, value by value.
//!
//! Values are only delimited here, not decoded. So an 81-digit number keeps its digits, and what
//! Python and JavaScript print (`NaN`, `None`, a comma after the last item) is read as well.

use std::borrow::Cow;
use std::collections::HashMap;

use ludograph_base::{Error, Result, bail};
use memchr::memchr3;

use super::lines::{Place, is_content};
use super::records::Holds;
use super::table::{Table, TableRow};
use super::text::Text;
use super::{SAMPLE_RECORDS, to_text};

const MAX_DEPTH: usize = 64;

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

/// A member of an object, or with an empty key an item of an array.
pub(crate) struct Child<'a> {
    pub(crate) key: Cow<'a, str>,
    pub(crate) value: &'a [u8],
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
        values.next(&mut value).ok()?.map(|_| value.trim_ascii().into())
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
        take(&value).map_err(|error| error.at(format_args!("line {line}")))?;
        value.clear();
    }
    Ok(())
}

/// The length of the value that `text` starts with, unless it may go on past the end.
pub(crate) fn value_length(text: &[u8]) -> Result<Option<usize>> {
    // One bit for each open bracket, set for a brace.
    let (mut at, mut depth, mut braces) = (0, 0, 0u64);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'"' | b'\'' => match string_length(&text[at..], byte) {
                // Past a lost quote, strings and the text between them have changed places.
                Some(length) if text.get(at + length).is_some_and(u8::is_ascii_alphanumeric) => {
                    return Err(unexpected(&text[at + length..]));
                }
                Some(length) => at += length,
                None => break,
            },
            b'[' | b'{' if depth == MAX_DEPTH => bail!("JSON nested more than {MAX_DEPTH} deep"),
            b'[' | b'{' => (depth, braces) = (depth + 1, braces << 1 | u64::from(byte == b'{')),
            b']' | b'}' if depth > 0 && (braces & 1 == 1) != (byte == b'}') => {
                return Err(unexpected(&text[at - 1..]));
            }
            b']' | b'}' => (depth, braces) = (depth.saturating_sub(1), braces >> 1),
            _ if depth > 0 => continue,
            _ => {
                let ends = |byte: &u8| b",:]}[{\"".contains(byte) || byte.is_ascii_whitespace();
                return Ok(text[at..].iter().position(ends).map(|length| at + length));
            }
        }
        if depth == 0 {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// Up to and with the closing quote. A line end stops a damaged string from swallowing the rest.
fn string_length(text: &[u8], quote: u8) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + memchr3(quote, b'\\', b'\n', text.get(from..)?)?;
        if text[at] != b'\\' {
            return Some(at + usize::from(text[at] == quote));
        }
        from = at + 2;
    }
}

/// The members of an object or the items of an array.
pub(crate) fn children(value: &[u8]) -> Result<Vec<Child<'_>>> {
    let (mut rest, close) = match value.trim_ascii() {
        [b'{', rest @ ..] => (rest, b'}'),
        [b'[', rest @ ..] => (rest, b']'),
        _ => bail!("not a JSON object or array"),
    };
    let mut children = Vec::new();
    loop {
        rest = rest.trim_ascii_start();
        match rest {
            [end] | [end, b','] if *end == close => return Ok(children),
            [b']' | b'}' | b',' | b':', ..] => return Err(unexpected(rest)),
            _ => {}
        }
        let mut key = Cow::from("");
        if close == b'}' {
            key = match text_of(take_value(&mut rest)?)? {
                Cow::Borrowed(key) => to_text(key),
                Cow::Owned(key) => to_text(&key).into_owned().into(),
            };
            rest = rest.strip_prefix(b":").ok_or_else(|| unexpected(rest))?.trim_ascii_start();
        }
        children.push(Child { key, value: take_value(&mut rest)? });
        if rest.first() != Some(&close) {
            rest = rest.strip_prefix(b",").ok_or_else(|| unexpected(rest))?;
        }
    }
}

fn take_value<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (value, after) = rest.split_at(value_length(rest)?.ok_or_else(|| unexpected(b""))?);
    *rest = after.trim_ascii_start();
    Ok(value)
}

fn unexpected(rest: &[u8]) -> Error {
    match &rest[..rest.len().min(20)] {
        [] => Error::new("JSON ends early"),
        text => Error::new(format_args!("not JSON at {:?}", to_text(text))),
    }
}

/// A string's content, nothing for null, or else the value as written, on one line.
pub(crate) fn text_of(value: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(match value {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] if !inner.contains(&b'\\') => {
            inner.into()
        }
        [b'"', ..] => {
            let text = serde_json::from_str::<String>(&to_text(value));
            text.map_err(|error| Error::new(error).at("a JSON string"))?.into_bytes().into()
        }
        b"null" | b"None" => Cow::default(),
        [b'[' | b'{', ..] if value_length(value)? != Some(value.len()) => {
            return Err(unexpected(b""));
        }
        _ if memchr::memchr2(b'\n', b'\r', value).is_none() => value.into(),
        _ => {
            let lines = value.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
            lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(&b' ').into()
        }
    })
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
        b"null" | b"None" => None,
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
            // For the cause, if the first record is what is wrong.
            values.next(&mut Vec::new())?;
        }
        let next = Box::new(move |bytes: &mut Vec<u8>| values.next(bytes));
        let split = Box::new(splitter(move |record, row, all_wanted| {
            row.fields.resize(places.len(), Cow::default());
            for Child { key, value } in fields(record, columns)? {
                match places.get(&*key) {
                    Some(&place) if !row.fields[place].is_empty() => {
                        bail!("the key {key:?} occurs twice")
                    }
                    Some(&place) => row.fields[place] = text_of(value)?,
                    None if all_wanted => bail!(
                        "the key {key:?} cannot be kept, as none of the first {SAMPLE_RECORDS} \
                         records has it; give it to the first, as null"
                    ),
                    None => {}
                }
            }
            Ok(())
        }));
        let found = found.into_iter().map(|(name, holds)| (name, holds.unwrap_or(Holds::Text)));
        let place = if numbered { Place::Line } else { Place::Row };
        Self::stored((place, next, split), found.collect(), rows)
    }
}

/// Ties the lifetimes of a closure's arguments, which inference does not.
pub(super) fn splitter<F: for<'a> Fn(&'a [u8], &mut TableRow<'a>, bool) -> Result<()>>(
    split: F,
) -> F {
    split
}
