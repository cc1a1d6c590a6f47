//! Parquet files as tables of text.

use std::collections::VecDeque;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

use ludograph_base::{Error, Result, bail};
use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use parquet::schema::types::Type;

use super::delimited::to_strings;
use super::lines::Place;
use super::records::Holds;
use super::source::Source;
use super::table::{Split, Table, TableRow};
use super::{SAMPLE_RECORDS, to_text};

impl Source {
    pub(crate) fn is_parquet(&self) -> bool {
        self.start().starts_with(b"PAR1")
    }
}

impl Table {
    pub(crate) fn parquet(mut source: Source) -> Result<Self> {
        let (file, gauge) = (source.take_file()?, source.gauge);
        let reader = guarded(|| SerializedFileReader::new(file))?;
        let (groups, about) = (reader.metadata().row_groups(), reader.metadata().file_metadata());
        let unpacked =
            groups.iter().flat_map(|group| group.columns()).map(|chunk| chunk.uncompressed_size());
        gauge
            .check_expansion(unpacked.fold(0, |sum: u64, size| sum.saturating_add(size as u64)))?;
        let promised = about.num_rows() as u64;
        gauge.expect(promised);
        let columns = guarded(|| {
            let column = |field: &Type| (field.name().to_owned(), holds(field));
            Ok(about.schema().get_fields().iter().map(|field| column(field)).collect::<Vec<_>>())
        })?;
        if columns.is_empty() {
            bail!("a Parquet file without columns");
        }

        let mut rows = RowIter::from_file_into(Box::new(reader));
        let mut read = move |bytes: &mut Vec<u8>| {
            guarded(|| Ok(rows.next().transpose()?.map(|row| pack(&row, bytes)).is_some()))
        };
        let (mut ahead, mut sample) = (VecDeque::new(), Vec::new());
        let mut bytes = Vec::new();
        while ahead.len() < SAMPLE_RECORDS && read(&mut bytes)? {
            let mut row = TableRow::default();
            unpack(&bytes, &mut row);
            sample.push(to_strings(&row.fields));
            ahead.push_back(std::mem::take(&mut bytes));
        }

        let (mut number, mut total) = (0, 0);
        let next = Box::new(move |bytes: &mut Vec<u8>| {
            let before = bytes.len();
            if let Some(row) = ahead.pop_front() {
                bytes.extend(row);
            } else if !read(bytes).map_err(|error| error.at(format_args!("row {}", number + 1)))? {
                if number != promised {
                    bail!(
                        "a damaged Parquet file: it promises {promised} rows, and holds {number}"
                    );
                }
                return Ok(None);
            }
            // A run of equal values takes no room in the file, so the text is held to the limit too.
            total += (bytes.len() - before) as u64;
            gauge.check_expansion(total)?;
            gauge.add_used(1);
            number += 1;
            Ok(Some(number))
        });
        let split: Split = Box::new(|bytes, row, _| {
            unpack(bytes, row);
            Ok(())
        });
        Self::stored((Place::Row, next, split), columns, sample)
    }
}

/// Runs a call of the library, which panics on some damaged files, and makes either failure an error.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its parts disagree, or it has a type that cannot be read".into(),
    };
    Err(Error::new(cause.chars().take(200).collect::<String>())
        .at("a damaged or cut-off Parquet file"))
}

fn holds(field: &Type) -> Holds {
    let info = field.get_basic_info();
    if field.is_group() || info.repetition() == Repetition::REPEATED {
        return Holds::Json;
    }
    let plain = info.converted_type() == ConvertedType::NONE;
    match (field.get_physical_type(), info.logical_type_ref()) {
        (Physical::BOOLEAN, _) => Holds::Flag,
        (Physical::FLOAT | Physical::DOUBLE, _) | (_, Some(LogicalType::Float16)) => Holds::Real,
        (_, Some(LogicalType::Integer(_))) => Holds::Integer,
        (Physical::INT32 | Physical::INT64, _) if plain => Holds::Integer,
        _ => Holds::Text,
    }
}

/// Each field becomes its length in four bytes, then its text.
fn pack(row: &Row, out: &mut Vec<u8>) {
    for (_, field) in row.get_column_iter() {
        out.extend([0; 4]);
        let start = out.len();
        match field {
            Field::Null => {}
            Field::Str(text) => out.extend_from_slice(text.as_bytes()),
            Field::Bytes(bytes) if str::from_utf8(bytes.data()).is_ok_and(is_printable) => {
                out.extend_from_slice(bytes.data());
            }
            _ => write_value(field, false, out),
        }
        let length = (out.len() - start) as u32;
        out[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }
}

fn is_printable(text: &str) -> bool {
    text.bytes().all(|byte| byte >= b' ' || byte.is_ascii_whitespace())
}

fn unpack<'a>(mut packed: &'a [u8], row: &mut TableRow<'a>) {
    while let Some((length, rest)) = packed.split_first_chunk() {
        let (field, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        row.fields.push(field.into());
        packed = rest;
    }
}

/// Lists, structures and maps are written as JSON, and so is whatever is `nested` in them.
fn write_value(field: &Field, nested: bool, out: &mut Vec<u8>) {
    let string =
        |text: &str, out: &mut Vec<u8>| serde_json::to_writer(out, text).map_err(Into::into);
    let mut members = |members: &mut dyn Iterator<Item = (Option<String>, &Field)>,
                       brackets: &[u8; 2]| {
        out.push(brackets[0]);
        for (place, (key, value)) in members.enumerate() {
            out.extend((place > 0).then_some(b','));
            if let Some(key) = key {
                string(&key, out)?;
                out.push(b':');
            }
            write_value(value, true, out);
        }
        out.write_all(&brackets[1..])
    };
    let written = match field {
        Field::ListInternal(list) => {
            members(&mut list.elements().iter().map(|item| (None, item)), b"[]")
        }
        Field::Group(row) => members(
            &mut row.get_column_iter().map(|(name, value)| (Some(name.clone()), value)),
            b"{}",
        ),
        Field::MapInternal(map) => {
            let key = |key: &Field| match key {
                Field::Str(text) => text.clone(),
                key => key.to_string(),
            };
            members(&mut map.entries().iter().map(|entry| (Some(key(&entry.0)), &entry.1)), b"{}")
        }
        Field::Str(text) => string(text, out),
        Field::Bytes(bytes) if nested => string(&to_text(bytes.data()), out),
        Field::Float(number) => write!(out, "{number:?}"),
        Field::Double(number) => write!(out, "{number:?}"),
        Field::Date(_)
        | Field::TimeMillis(_)
        | Field::TimeMicros(_)
        | Field::TimestampMillis(_)
        | Field::TimestampMicros(_)
            if nested =>
        {
            string(&field.to_string(), out)
        }
        _ => write!(out, "{field}"),
    };
    written.expect("a vector takes any text");
}
