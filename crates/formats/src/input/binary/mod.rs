//! Binary tables as tables of text: Parquet and Arrow, which store columns.
//!
//! Each format gives a [`NextField`] for each column of a batch of rows. The reading thread packs
//! the fields of a row together, each as its length in four bytes and then its text.

mod arrow;
mod parquet;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use ludograph_base::{Error, Result};

use super::delimited::to_strings;
use super::lines::Place;
use super::records::Holds;
use super::source::Gauge;
use super::table::{Split, Table, TableRow};
use super::{SAMPLE_RECORDS, to_text};

/// Appends the text of a column's next value; nothing for a null.
type NextField = Box<dyn FnMut(&mut Vec<u8>) -> Result<()> + Send>;

/// A number of rows, and their columns.
type Batch = (u64, Vec<NextField>);

/// The table of the batches that `next_batch` gives. `kind` names the format in errors.
fn table(
    kind: &'static str,
    mut columns: Vec<(String, Holds)>,
    gauge: Arc<Gauge>,
    mut next_batch: impl FnMut() -> Result<Option<Batch>> + Send + 'static,
) -> Result<Table> {
    // An empty data frame is saved without columns, and is a table without rows like any other.
    let has_columns = !columns.is_empty();
    columns.extend((!has_columns).then(|| (String::new(), Holds::Text)));
    let (mut rows_left, mut fields) = (0, Vec::new());
    let mut total = 0;
    let mut read = move |bytes: &mut Vec<u8>| {
        let before = bytes.len();
        let has_row = guarded(kind, || {
            while rows_left == 0 {
                let Some(batch) = next_batch()? else { return Ok(false) };
                (rows_left, fields) = batch;
            }
            rows_left -= 1;
            for field in &mut fields {
                bytes.extend([0; 4]);
                let start = bytes.len();
                field(bytes)?;
                let length = (bytes.len() - start) as u32;
                bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
            }
            Ok::<_, Error>(true)
        })?;
        // A run of equal values takes no room in the file, so the text is held to the limit too.
        total += (bytes.len() - before) as u64;
        gauge.check_expansion(total).map(|()| has_row)
    };

    let (mut ahead, mut sample, mut bytes) = (VecDeque::new(), Vec::new(), Vec::new());
    while has_columns && ahead.len() < SAMPLE_RECORDS && read(&mut bytes)? {
        let mut row = TableRow::default();
        unpack(&bytes, &mut row);
        sample.push(to_strings(&row.fields));
        ahead.push_back(std::mem::take(&mut bytes));
    }
    let (mut number, goes_on) = (0, ahead.len() == SAMPLE_RECORDS);
    let next = Box::new(move |bytes: &mut Vec<u8>| {
        number += 1;
        let has_row = match ahead.pop_front() {
            Some(row) => bytes.write_all(&row).is_ok(),
            None => {
                goes_on && read(bytes).map_err(|error| error.at(format_args!("row {number}")))?
            }
        };
        Ok(has_row.then_some(number))
    });
    let split: Split = Box::new(|bytes, row, _| {
        unpack(bytes, row);
        Ok(())
    });
    Table::stored((Place::Row, next, split), columns, sample)
}

fn unpack<'a>(mut packed: &'a [u8], row: &mut TableRow<'a>) {
    while let Some((length, rest)) = packed.split_first_chunk() {
        let (field, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        row.fields.push(field.into());
        packed = rest;
    }
}

/// Runs a call of a library, which panics on some damaged files, and makes either failure an error.
pub(super) fn guarded<T, E: Display>(kind: &str, read: impl FnOnce() -> Result<T, E>) -> Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its parts disagree, or it has a type that cannot be read".into(),
    };
    let cause = Error::new(cause.chars().take(200).collect::<String>());
    Err(cause.at(format_args!("a damaged or cut-off {kind} file")))
}

fn write(value: impl Display, out: &mut Vec<u8>) {
    write!(out, "{value}").expect("a vector takes any text");
}

/// Writes text as it is, or as a string if it is `nested` in JSON.
fn write_text(text: &str, nested: bool, out: &mut Vec<u8>) {
    match nested {
        true => serde_json::to_writer(out, text).expect("a vector takes any text"),
        false => out.extend_from_slice(text.as_bytes()),
    }
}

/// Bytes without a type are text if they are printable, and otherwise a list of numbers.
fn write_bytes(bytes: &[u8], nested: bool, out: &mut Vec<u8>) {
    let is_printable = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    if nested || str::from_utf8(bytes).is_ok() && bytes.iter().all(is_printable) {
        write_text(&to_text(bytes), nested, out);
    } else {
        write(format_args!("{bytes:?}"), out);
    }
}

/// Writes a JSON array, or an object if the members have keys.
fn write_members<V>(
    brackets: &[u8; 2],
    members: impl Iterator<Item = (Option<String>, V)>,
    out: &mut Vec<u8>,
    write_value: impl Fn(V, &mut Vec<u8>),
) {
    out.push(brackets[0]);
    for (place, (key, value)) in members.enumerate() {
        out.extend((place > 0).then_some(b','));
        if let Some(key) = key {
            write_text(&key, true, out);
            out.push(b':');
        }
        write_value(value, out);
    }
    out.push(brackets[1]);
}
