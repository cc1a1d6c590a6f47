//! Arrow's files and streams as tables of text. Feather is another name for the file, and
//! Hugging Face's `datasets` saves the stream.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::Float16Type;
use arrow_array::{Array, ArrayRef, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader, read_footer_length};
use arrow_schema::{DataType, Field, IntervalUnit};
use ludograph_base::{Error, Result, bail};

use super::{NextField, guarded, write, write_bytes, write_members, write_text};
use crate::input::column_type::interval_text;
use crate::input::{Holds, Source, Table, TimeUnit, Typed};

const KIND: &str = "Arrow";
const FILE_START: &[u8] = b"ARROW1\0\0";

/// Appends the text of an array's value at an index.
type WriteValue = Box<dyn Fn(usize, &mut Vec<u8>) + Send>;

impl Source {
    /// A stream begins with 32 set bits and the length of its schema, which is a multiple of 8.
    pub(crate) fn is_arrow(&self) -> bool {
        self.start().starts_with(FILE_START)
            || matches!(*self.start(), [0xff, 0xff, 0xff, 0xff, low, _, _, 0, ..] if low % 8 == 0)
    }
}

impl Table {
    pub(crate) fn arrow(mut source: Source) -> Result<Self> {
        let gauge = source.gauge.clone();
        let mut batches: Box<dyn RecordBatchReader + Send> = if source
            .start()
            .starts_with(FILE_START)
        {
            let file = source.take_file()?;
            guarded(KIND, || check_lengths(&file))?;
            let reader = guarded(KIND, || FileReader::try_new_buffered(file, None))?;
            gauge.expect(reader.num_batches() as u64);
            Box::new(reader)
        } else if source.is_arrow() {
            Box::new(guarded(KIND, || StreamReader::try_new(BufReader::new(source.bytes), None))?)
        } else {
            bail!("not an Arrow file or stream");
        };
        let schema = batches.schema();
        let columns = schema.fields().iter().map(|field| (field.name().clone(), holds(field)));
        let progress = gauge.clone();
        super::table(KIND, columns.collect(), gauge, move || {
            let Some(batch) = batches.next().transpose().map_err(Error::new)? else {
                return Ok(None);
            };
            progress.add_used(1);
            let field = |(array, field): (&ArrayRef, &arrow_schema::FieldRef)| {
                let (write_value, mut rows) = (writer(array, field, false)?, 0..);
                Ok(Box::new(move |out: &mut Vec<u8>| {
                    write_value(rows.next().unwrap_or_default(), out);
                    Ok(())
                }) as NextField)
            };
            let fields = batch.columns().iter().zip(schema.fields()).map(field);
            Ok(Some((batch.num_rows() as u64, fields.collect::<Result<_>>()?)))
        })
    }
}

/// The library reserves as much memory as the footer states for itself and for each batch, which in
/// a damaged file may be gigabytes.
fn check_lengths(mut file: &File) -> Result<()> {
    let mut end = [0; 10];
    let size = file.seek(SeekFrom::End(-10))?;
    file.read_exact(&mut end)?;
    let length = read_footer_length(end).map_err(Error::new)?;
    let Some(start) = size.checked_sub(length as u64) else {
        bail!("its footer is said to be longer than the file");
    };
    let mut footer = vec![0; length];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut footer)?;
    let footer = arrow_ipc::root_as_footer(&footer).map_err(Error::new)?;
    let mut batches = footer.recordBatches().into_iter().chain(footer.dictionaries()).flatten();
    if batches.any(|one| one.bodyLength().max(one.metaDataLength().into()) > size as i64) {
        bail!("a batch is said to be longer than the file");
    }
    Ok(())
}

/// The nearest unit that Parquet has, and how many of it make one of Arrow's.
fn time_unit(unit: arrow_schema::TimeUnit) -> (TimeUnit, i64) {
    match unit {
        arrow_schema::TimeUnit::Second => (TimeUnit::Milli, 1000),
        arrow_schema::TimeUnit::Millisecond => (TimeUnit::Milli, 1),
        arrow_schema::TimeUnit::Microsecond => (TimeUnit::Micro, 1),
        arrow_schema::TimeUnit::Nanosecond => (TimeUnit::Nano, 1),
    }
}

fn holds(field: &Field) -> Holds {
    Holds::Typed(match *field.data_type() {
        DataType::Boolean => return Holds::Flag,
        DataType::Int64 => return Holds::Integer,
        DataType::Float16 | DataType::Float64 => return Holds::Real,
        DataType::Float32 => Typed::Float32,
        ref kind if kind.is_integer() => Typed::Integer {
            bits: 8 * kind.primitive_width().unwrap_or_default() as u8,
            signed: kind.is_signed_integer(),
        },
        DataType::Decimal32(precision, scale @ 0..)
        | DataType::Decimal64(precision, scale @ 0..)
        | DataType::Decimal128(precision, scale @ 0..)
        | DataType::Decimal256(precision, scale @ 0..) => {
            Typed::Decimal { precision, scale: scale as u8 }
        }
        DataType::Date32 | DataType::Date64 => Typed::Date,
        DataType::Time32(unit) | DataType::Time64(unit) => {
            Typed::Time { unit: time_unit(unit).0, utc: false }
        }
        DataType::Timestamp(unit, ref zone) => {
            Typed::Timestamp { unit: time_unit(unit).0, utc: zone.is_some() }
        }
        DataType::FixedSizeBinary(16) if field.extension_type_name() == Some("arrow.uuid") => {
            Typed::Uuid
        }
        DataType::Dictionary(_, ref values) => {
            return holds(&Field::new("", (**values).clone(), true));
        }
        ref kind if kind.is_nested() => return Holds::Json,
        _ => return Holds::Text,
    })
}

/// Lists, structures and maps are written as JSON, and so is whatever is `nested` in them.
fn writer(array: &ArrayRef, field: &Field, nested: bool) -> Result<WriteValue> {
    let (nulls, write_value) = (array.nulls().cloned(), value_writer(array, field, nested)?);
    let is_all_null = *array.data_type() == DataType::Null;
    Ok(Box::new(move |at, out| {
        if !is_all_null && nulls.as_ref().is_none_or(|nulls| nulls.is_valid(at)) {
            write_value(at, out);
        } else if nested {
            out.extend_from_slice(b"null");
        }
    }))
}

fn value_writer(array: &ArrayRef, field: &Field, nested: bool) -> Result<WriteValue> {
    macro_rules! each {
        ($array:expr, $write:expr) => {{
            let array = $array.clone();
            Box::new(move |at, out| $write(array.value(at), nested, out))
        }};
    }
    macro_rules! list {
        ($array:expr, $item:expr) => {{
            let (array, write_item) = ($array.clone(), writer($array.values(), $item, true)?);
            Box::new(move |at, out| {
                let ends = array.value_offsets();
                write_list(ends[at] as usize..ends[at + 1] as usize, &write_item, out);
            })
        }};
    }
    Ok(match array.data_type() {
        DataType::Null => Box::new(|_, _| {}),
        DataType::Boolean => each!(array.as_boolean(), |flag, _, out| write(flag, out)),
        DataType::Float16 => {
            let array = array.as_primitive::<Float16Type>().clone();
            Box::new(move |at, out| write(format_args!("{:?}", array.value(at).to_f32()), out))
        }
        DataType::Utf8 => each!(array.as_string::<i32>(), write_text),
        DataType::LargeUtf8 => each!(array.as_string::<i64>(), write_text),
        DataType::Utf8View => each!(array.as_string_view(), write_text),
        DataType::Binary => each!(array.as_binary::<i32>(), write_bytes),
        DataType::LargeBinary => each!(array.as_binary::<i64>(), write_bytes),
        DataType::BinaryView => each!(array.as_binary_view(), write_bytes),
        DataType::FixedSizeBinary(_) if holds(field) == Holds::Typed(Typed::Uuid) => {
            each!(array.as_fixed_size_binary(), |bytes, nested, out| {
                write_text(&Typed::Uuid.text_of_bytes(bytes).unwrap_or_default(), nested, out);
            })
        }
        DataType::FixedSizeBinary(_) => each!(array.as_fixed_size_binary(), write_bytes),
        DataType::List(item) => list!(array.as_list::<i32>(), item),
        DataType::LargeList(item) => list!(array.as_list::<i64>(), item),
        DataType::FixedSizeList(item, length) => {
            let write_item = writer(array.as_fixed_size_list().values(), item, true)?;
            let length = *length as usize;
            Box::new(move |at, out| write_list(at * length..(at + 1) * length, &write_item, out))
        }
        DataType::Struct(fields) => {
            let members = fields.iter().zip(array.as_struct().columns());
            let members = members
                .map(|(field, array)| Ok((field.name().clone(), writer(array, field, true)?)))
                .collect::<Result<Vec<_>>>()?;
            Box::new(move |at, out| {
                let members = members.iter().map(|(name, write)| (Some(name.clone()), write));
                write_members(b"{}", members, out, |write_member, out| write_member(at, out));
            })
        }
        DataType::Map(..) => {
            let map = array.as_map().clone();
            let (key, value) = map.entries_fields();
            let write_key = writer(map.keys(), key, false)?;
            let write_value = writer(map.values(), value, true)?;
            Box::new(move |at, out| {
                let member = |entry: usize| {
                    let mut key = Vec::new();
                    write_key(entry, &mut key);
                    (Some(String::from_utf8_lossy(&key).into()), entry)
                };
                let ends = map.value_offsets();
                let members = (ends[at] as usize..ends[at + 1] as usize).map(member);
                write_members(b"{}", members, out, &write_value);
            })
        }
        DataType::Dictionary(_, kind) => {
            let dictionary = array.as_any_dictionary();
            // A column of nulls alone has an empty dictionary, which the library does not index.
            let keys = if dictionary.values().is_empty() {
                Vec::new()
            } else {
                dictionary.normalized_keys()
            };
            let field = Field::new("", (**kind).clone(), true);
            let write_value = writer(dictionary.values(), &field, nested)?;
            Box::new(move |at, out| write_value(keys[at], out))
        }
        kind => match (kind.primitive_width(), holds(field)) {
            (Some(width), holds) if holds != Holds::Text || kind.is_temporal() => {
                let (data, kind) = (array.to_data(), kind.clone());
                Box::new(move |at, out| {
                    let bytes = &data.buffers()[0][(data.offset() + at) * width..][..width];
                    write_fixed(bytes, &kind, holds, nested, out);
                })
            }
            _ => bail!("column {:?} has the type {kind}, which cannot be read", field.name()),
        },
    })
}

fn write_list(items: Range<usize>, write_item: &WriteValue, out: &mut Vec<u8>) {
    write_members(b"[]", items.map(|item| (None, item)), out, write_item);
}

/// Writes a value of a fixed width from its little-endian bytes. One function for all such types
/// builds much faster than the library's generic arrays.
fn write_fixed(bytes: &[u8], kind: &DataType, holds: Holds, nested: bool, out: &mut Vec<u8>) {
    let signed = |bytes: &[u8]| {
        let unused = 64 - 8 * bytes.len();
        (unsigned(bytes) as i64) << unused >> unused
    };
    let text = match (kind, holds) {
        _ if kind.is_unsigned_integer() => return write(unsigned(bytes), out),
        _ if kind.is_signed_integer() => return write(signed(bytes), out),
        (DataType::Float32, _) => {
            return write(format_args!("{:?}", f32::from_bits(unsigned(bytes) as u32)), out);
        }
        (DataType::Float64, _) => {
            return write(format_args!("{:?}", f64::from_bits(unsigned(bytes))), out);
        }
        (_, Holds::Typed(decimal @ Typed::Decimal { .. })) => {
            let big_endian: Vec<u8> = bytes.iter().rev().copied().collect();
            return write(decimal.text_of_bytes(&big_endian).unwrap_or_default(), out);
        }
        (DataType::Date64, _) => Typed::Date.text_of_number(signed(bytes).div_euclid(86_400_000)),
        (
            DataType::Time32(unit) | DataType::Time64(unit) | DataType::Timestamp(unit, _),
            Holds::Typed(typed),
        ) => typed.text_of_number(signed(bytes).saturating_mul(time_unit(*unit).1)),
        (DataType::Duration(unit), _) => {
            let (unit, factor) = time_unit(*unit);
            interval_text(0, 0, signed(bytes).saturating_mul(factor), unit)
        }
        (DataType::Interval(parts), _) => {
            let (first, rest) = (signed(&bytes[..4]) as i32, &bytes[4..]);
            match parts {
                IntervalUnit::YearMonth => interval_text(first, 0, 0, TimeUnit::Milli),
                IntervalUnit::DayTime => interval_text(0, first, signed(rest), TimeUnit::Milli),
                IntervalUnit::MonthDayNano => {
                    let (days, nanos) = rest.split_at(4);
                    interval_text(first, signed(days) as i32, signed(nanos), TimeUnit::Nano)
                }
            }
        }
        _ => Typed::Date.text_of_number(signed(bytes)),
    };
    write_text(&text, nested, out);
}

fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
