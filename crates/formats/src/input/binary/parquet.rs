//! Parquet files as tables of text.
//!
//! Plain columns are read as they are stored, as the library's reader of rows is slow, rounds
//! nanoseconds and panics on intervals. That reader assembles only lists, structures and maps.

use std::sync::Arc;

use ludograph_base::{Error, Result, bail};
use parquet::basic::{self, ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::column::page::Page;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::TreeBuilder;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::{NextField, guarded, write, write_bytes, write_members, write_text};
use crate::input::{Holds, Source, Table, TimeUnit, Typed};

const KIND: &str = "Parquet";
/// How many values of a column are decoded at a time.
const BATCH: usize = 1024;

impl Source {
    pub(crate) fn is_parquet(&self) -> bool {
        self.start().starts_with(b"PAR1")
    }
}

impl Table {
    pub(crate) fn parquet(mut source: Source) -> Result<Self> {
        let (file, gauge) = (source.take_file()?, source.gauge);
        let reader = guarded(KIND, || SerializedFileReader::new(file))?;
        let (groups, about) = (reader.metadata().row_groups(), reader.metadata().file_metadata());
        let unpacked =
            groups.iter().flat_map(|group| group.columns()).map(|chunk| chunk.uncompressed_size());
        let sum = |sum: u64, size: i64| sum.saturating_add(size as u64);
        gauge.check_expansion(unpacked.fold(0, sum))?;
        let promised = about.num_rows() as u64;
        let held = groups.iter().map(|group| group.num_rows()).fold(0, sum);
        if promised != held {
            bail!("a damaged Parquet file: it promises {promised} rows, and holds {held}");
        }
        gauge.expect(promised);
        let columns = guarded(KIND, || {
            let column = |field: &Arc<Type>| (field.name().to_owned(), holds(field));
            Ok::<Vec<_>, Error>(about.schema().get_fields().iter().map(column).collect())
        })?;

        let (mut numbers, progress) = (0..reader.num_row_groups(), gauge.clone());
        super::table(KIND, columns, gauge, move || {
            let Some(number) = numbers.next() else { return Ok(None) };
            let group = reader.get_row_group(number).map_err(Error::new)?;
            let mut fields = fields(&*group).map_err(Error::new)?;
            let progress = progress.clone();
            let mut first = fields.remove(0);
            let counted = move |out: &mut Vec<u8>| first(out).map(|()| progress.add_used(1));
            fields.insert(0, Box::new(counted));
            Ok(Some((group.metadata().num_rows() as u64, fields)))
        })
    }
}

fn holds(field: &Type) -> Holds {
    let info = field.get_basic_info();
    if field.is_group() || info.repetition() == Repetition::REPEATED {
        return Holds::Json;
    }
    let unit = |unit: &basic::TimeUnit| match unit {
        basic::TimeUnit::MILLIS => TimeUnit::Milli,
        basic::TimeUnit::MICROS => TimeUnit::Micro,
        basic::TimeUnit::NANOS => TimeUnit::Nano,
    };
    let integer = |bits, signed| Typed::Integer { bits, signed };
    // The older annotation is read for whatever it can express, as DuckDB writes no other for integers.
    Holds::Typed(match (info.logical_type_ref(), info.converted_type()) {
        (Some(LogicalType::Time(time)), _) => {
            Typed::Time { unit: unit(&time.unit), utc: time.is_adjusted_to_u_t_c }
        }
        (Some(LogicalType::Timestamp(time)), _) => {
            Typed::Timestamp { unit: unit(&time.unit), utc: time.is_adjusted_to_u_t_c }
        }
        (Some(LogicalType::Uuid), _) => Typed::Uuid,
        (Some(LogicalType::Float16), _) => return Holds::Real,
        (_, ConvertedType::INT_8) => integer(8, true),
        (_, ConvertedType::INT_16) => integer(16, true),
        (_, ConvertedType::UINT_8) => integer(8, false),
        (_, ConvertedType::UINT_16) => integer(16, false),
        (_, ConvertedType::UINT_32) => integer(32, false),
        (_, ConvertedType::UINT_64) => integer(64, false),
        (_, ConvertedType::DECIMAL) => Typed::Decimal {
            precision: field.get_precision().try_into().expect("a decimal has few digits"),
            scale: field.get_scale().try_into().expect("a decimal has few digits"),
        },
        (_, ConvertedType::DATE) => Typed::Date,
        (_, ConvertedType::TIME_MILLIS) => Typed::Time { unit: TimeUnit::Milli, utc: true },
        (_, ConvertedType::TIME_MICROS) => Typed::Time { unit: TimeUnit::Micro, utc: true },
        (_, ConvertedType::TIMESTAMP_MILLIS) => {
            Typed::Timestamp { unit: TimeUnit::Milli, utc: true }
        }
        (_, ConvertedType::TIMESTAMP_MICROS) => {
            Typed::Timestamp { unit: TimeUnit::Micro, utc: true }
        }
        (_, ConvertedType::INTERVAL) => Typed::Interval,
        _ => match field.get_physical_type() {
            Physical::BOOLEAN => return Holds::Flag,
            Physical::INT32 => integer(32, true),
            Physical::INT64 => return Holds::Integer,
            Physical::INT96 => Typed::Timestamp { unit: TimeUnit::Nano, utc: false },
            Physical::FLOAT => Typed::Float32,
            Physical::DOUBLE => return Holds::Real,
            Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => return Holds::Text,
        },
    })
}

/// The library fills memory for as many entries as a dictionary states, before it reads any.
fn check_dictionaries(group: &dyn RowGroupReader) -> parquet::errors::Result<()> {
    for leaf in 0..group.num_columns() {
        let mut pages = group.get_column_page_reader(leaf)?;
        if pages.peek_next_page()?.is_some_and(|page| page.is_dict)
            && let Some(Page::DictionaryPage { buf, num_values, .. }) = pages.get_next_page()?
            && num_values as usize > buf.len().max(2)
        {
            return Err(ParquetError::General("a dictionary has more entries than bytes".into()));
        }
    }
    Ok(())
}

fn fields(group: &dyn RowGroupReader) -> parquet::errors::Result<Vec<NextField>> {
    check_dictionaries(group)?;
    let schema = group.metadata().schema_descr();
    let mut leaves = 0..schema.num_columns();
    let field = |(place, field): (usize, &Arc<Type>)| {
        let is_half = field.get_basic_info().logical_type_ref() == Some(&LogicalType::Float16);
        if holds(field) != Holds::Json && !is_half {
            let leaf = leaves.find(|&leaf| schema.get_column_root_idx(leaf) == place);
            return Ok(plain(group.get_column_reader(leaf.expect("a column is a leaf"))?, field));
        }
        let alone = Type::group_type_builder("schema").with_fields(vec![field.clone()]).build()?;
        let alone = Arc::new(SchemaDescriptor::new(Arc::new(alone)));
        let mut rows = TreeBuilder::new().as_iter(alone, group)?;
        Ok(Box::new(move |out: &mut Vec<u8>| {
            let row = rows.next().ok_or_else(ends_early)?.map_err(Error::new)?;
            let values = row.get_column_iter().filter(|(_, value)| **value != Field::Null);
            values.for_each(|(_, value)| write_nested(value, out));
            Ok(())
        }) as NextField)
    };
    schema.root_schema().get_fields().iter().enumerate().map(field).collect()
}

fn ends_early() -> Error {
    Error::new("a column ends early")
}

fn plain(reader: ColumnReader, field: &Type) -> NextField {
    let typed = if let Holds::Typed(typed) = holds(field) { Some(typed) } else { None };
    let number = move |number: i64, out: &mut Vec<u8>| match typed {
        None | Some(Typed::Integer { signed: true, .. }) => {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        Some(typed) => write_text(&typed.text_of_number(number), false, out),
    };
    let is_string = field.get_basic_info().converted_type() == ConvertedType::UTF8;
    let bytes = move |bytes: &[u8], out: &mut Vec<u8>| {
        let misfit = || Error::new("a value does not suit its column's type");
        match typed {
            Some(typed) => write(typed.text_of_bytes(bytes).ok_or_else(misfit)?, out),
            None if is_string && str::from_utf8(bytes).is_err() => return Err(misfit()),
            None if is_string => out.extend_from_slice(bytes),
            None => write_bytes(bytes, false, out),
        }
        Ok(())
    };
    match reader {
        ColumnReader::BoolColumnReader(reader) => values(reader, |flag, out| write(flag, out)),
        ColumnReader::Int32ColumnReader(reader) => {
            values(reader, move |&value, out| number(value.into(), out))
        }
        ColumnReader::Int64ColumnReader(reader) => {
            values(reader, move |&value, out| number(value, out))
        }
        ColumnReader::Int96ColumnReader(reader) => values(reader, move |value, out| {
            // Nanoseconds in 64 bits reach only 292 years from 1970.
            if value.to_micros().checked_mul(1000).is_some() {
                return number(value.to_nanos(), out);
            }
            let micros = Typed::Timestamp { unit: TimeUnit::Micro, utc: false };
            write(micros.text_of_number(value.to_micros()), out);
        }),
        ColumnReader::FloatColumnReader(reader) => {
            values(reader, |real, out| write(format_args!("{real:?}"), out))
        }
        ColumnReader::DoubleColumnReader(reader) => {
            values(reader, |real, out| write(format_args!("{real:?}"), out))
        }
        ColumnReader::ByteArrayColumnReader(reader) => {
            checked_values(reader, move |value, out| bytes(value.data(), out))
        }
        ColumnReader::FixedLenByteArrayColumnReader(reader) => {
            checked_values(reader, move |value, out| bytes(value.data(), out))
        }
    }
}

fn values<T: DataType>(
    reader: ColumnReaderImpl<T>,
    write_value: impl Fn(&T::T, &mut Vec<u8>) + Send + 'static,
) -> NextField {
    checked_values(reader, move |value, out| {
        write_value(value, out);
        Ok(())
    })
}

/// A column's values one by one. A row has a level of 1 if it has a value, and 0 for a null. A
/// column that allows no null has no levels.
fn checked_values<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    write_value: impl Fn(&T::T, &mut Vec<u8>) -> Result<()> + Send + 'static,
) -> NextField {
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    let (mut rows, mut row, mut value) = (0, 0, 0);
    Box::new(move |out| {
        if row == rows {
            levels.clear();
            values.clear();
            let read = reader.read_records(BATCH, Some(&mut levels), None, &mut values);
            (rows, row, value) = (read.map_err(Error::new)?.0, 0, 0);
        }
        if levels.get(row) != Some(&0) {
            write_value(values.get(value).ok_or_else(ends_early)?, out)?;
            value += 1;
        }
        row += 1;
        Ok(())
    })
}

/// Writes a list, a structure, a map or anything inside one as JSON.
fn write_nested(field: &Field, out: &mut Vec<u8>) {
    match field {
        Field::ListInternal(list) => {
            write_members(
                b"[]",
                list.elements().iter().map(|item| (None, item)),
                out,
                write_nested,
            );
        }
        Field::Group(row) => {
            let members = row.get_column_iter().map(|(name, value)| (Some(name.clone()), value));
            write_members(b"{}", members, out, write_nested);
        }
        Field::MapInternal(map) => {
            let key = |key: &Field| match key {
                Field::Str(text) => text.clone(),
                key => key.to_string(),
            };
            let members = map.entries().iter().map(|entry| (Some(key(&entry.0)), &entry.1));
            write_members(b"{}", members, out, write_nested);
        }
        Field::Str(text) => write_text(text, true, out),
        Field::Bytes(bytes) => write_bytes(bytes.data(), true, out),
        Field::Float(real) => write(format_args!("{real:?}"), out),
        Field::Double(real) => write(format_args!("{real:?}"), out),
        Field::Decimal(_) => write(field.to_string().trim_end_matches('.'), out),
        Field::Date(_)
        | Field::TimeMillis(_)
        | Field::TimeMicros(_)
        | Field::TimestampMillis(_)
        | Field::TimestampMicros(_) => write_text(&field.to_string(), true, out),
        _ => write(field, out),
    }
}
