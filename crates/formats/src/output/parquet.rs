//! Rows as a Parquet file.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::encode::unpack_field;
use super::nested::{nested_type, write_nested};
use super::parquet_pages::RowGroup;
use super::parquet_types;
use super::row::Kind;
use super::schema::Column;

/// A row group ends with the first row past this many bytes, however the rows arrived.
const GROUP_BYTES: usize = 16 << 20;
/// How many values are converted at a time.
const BATCH: usize = 1024;

type Sink = Box<dyn Write + Send>;

/// Takes whole rows in the packed encoding.
pub struct ParquetWriter {
    columns: Vec<Column>,
    /// The sink becomes a file with the first row group, whose values settle the types.
    sink: Option<Sink>,
    file: Option<SerializedFileWriter<Sink>>,
    /// The packed fields of the next row group, column by column.
    group: Vec<Vec<u8>>,
    group_bytes: usize,
}

impl ParquetWriter {
    pub fn new(sink: Sink, columns: Vec<Column>) -> Self {
        let group = vec![Vec::new(); columns.len()];
        Self { columns, sink: Some(sink), file: None, group, group_bytes: 0 }
    }

    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        while !rows.is_empty() {
            for column in &mut self.group {
                let field = rows;
                unpack_field(&mut rows);
                column.extend_from_slice(&field[..field.len() - rows.len()]);
                self.group_bytes += field.len() - rows.len();
            }
            if self.group_bytes >= GROUP_BYTES {
                self.write_group().map_err(to_io)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_group().map_err(to_io)?;
        self.file.map_or(Ok(()), |file| file.into_inner().map_err(to_io)?.flush())
    }

    fn write_group(&mut self) -> Result<()> {
        if let Some(sink) = self.sink.take() {
            let types = self.columns.iter().zip(&self.group).map(column_type);
            let schema =
                Type::group_type_builder("schema").with_fields(types.collect::<Result<_>>()?);
            let properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
            let (schema, properties) = (schema.build()?.into(), properties.build().into());
            self.file = Some(SerializedFileWriter::new(sink, schema, properties)?);
        }
        let Some(file) = self.file.as_mut().filter(|_| self.group_bytes > 0) else { return Ok(()) };
        let mut group = RowGroup::new(file)?;
        for (column, packed) in self.columns.iter().zip(&mut self.group) {
            let packed = Bytes::from(std::mem::take(packed));
            if let Kind::Nested(nested) = column.kind {
                write_nested(&mut group, nested, &packed, fields(&packed))?;
                continue;
            }
            group.write_column(|writer| write_column(writer, column, &packed))?;
        }
        self.group_bytes = 0;
        group.close()
    }
}

fn fields(mut packed: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    std::iter::from_fn(move || (!packed.is_empty()).then(|| unpack_field(&mut packed)))
}

fn parsed<T: std::str::FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}

/// The column's own type if all these values fit it, else text.
fn column_type((column, packed): (&Column, &Vec<u8>)) -> Result<Arc<Type>> {
    if let Some(typed) = column.typed {
        return parquet_types::column_type(&column.name, typed);
    }
    let all = |fits: fn(&[u8]) -> bool| fields(packed).flatten().all(fits);
    let physical = match column.kind {
        Kind::Nested(nested) => return nested_type(&column.name, nested),
        Kind::Integer if all(|field| parsed::<i64>(field).is_some()) => Physical::INT64,
        Kind::Real if all(|field| parsed::<f64>(field).is_some()) => Physical::DOUBLE,
        Kind::Flag if all(|field| parsed::<bool>(field).is_some()) => Physical::BOOLEAN,
        _ => Physical::BYTE_ARRAY,
    };
    let column = Type::primitive_type_builder(&column.name, physical)
        .with_repetition(Repetition::OPTIONAL)
        .with_logical_type((physical == Physical::BYTE_ARRAY).then_some(LogicalType::String));
    Ok(column.build()?.into())
}

fn write_column(writer: &mut ColumnWriter, column: &Column, packed: &Bytes) -> Result<()> {
    fn values<T: std::str::FromStr>(name: &str, batch: &[Option<&[u8]>]) -> Result<Vec<T>> {
        let misfit = |field| {
            let cause = format!(
                "column {name:?} holds {:?}, which does not fit the type of its earlier values; \
                 write CSV or JSON Lines instead",
                String::from_utf8_lossy(field)
            );
            ParquetError::from(io::Error::other(cause))
        };
        batch.iter().flatten().map(|field| parsed(field).ok_or_else(|| misfit(field))).collect()
    }

    let (name, mut fields) = (&column.name, fields(packed).peekable());
    while fields.peek().is_some() {
        let batch: Vec<_> = fields.by_ref().take(BATCH).collect();
        if let Some(typed) = column.typed {
            parquet_types::write_batch(writer, name, typed, &batch)?;
            continue;
        }
        let present: Vec<i16> = batch.iter().map(|field| field.is_some().into()).collect();
        let present = Some(&present[..]);
        match writer {
            ColumnWriter::Int64ColumnWriter(to) => {
                to.write_batch(&values(name, &batch)?, present, None)
            }
            ColumnWriter::DoubleColumnWriter(to) => {
                to.write_batch(&values(name, &batch)?, present, None)
            }
            ColumnWriter::BoolColumnWriter(to) => {
                to.write_batch(&values(name, &batch)?, present, None)
            }
            ColumnWriter::ByteArrayColumnWriter(to) => {
                let text = |field: &&[u8]| ByteArray::from(packed.slice_ref(field));
                to.write_batch(&batch.iter().flatten().map(text).collect::<Vec<_>>(), present, None)
            }
            _ => unreachable!("the schema has no other type"),
        }?;
    }
    Ok(())
}

/// Gives back the I/O error inside, so that a closed pipe is still known as one.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |io| *io),
        error => io::Error::other(error),
    }
}
