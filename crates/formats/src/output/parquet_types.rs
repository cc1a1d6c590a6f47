//! Kept columns of dates, decimals and the like, with the Parquet type that they came with.

use std::sync::Arc;

use parquet::basic::{self, ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;

use crate::input::{TimeUnit, Typed};

pub(super) fn column_type(name: &str, typed: Typed) -> Result<Arc<Type>> {
    let unit = |unit| match unit {
        TimeUnit::Milli => basic::TimeUnit::MILLIS,
        TimeUnit::Micro => basic::TimeUnit::MICROS,
        TimeUnit::Nano => basic::TimeUnit::NANOS,
    };
    let physical = match typed {
        Typed::Float32 => Physical::FLOAT,
        Typed::Integer { bits: ..=32, .. }
        | Typed::Date
        | Typed::Time { unit: TimeUnit::Milli, .. } => Physical::INT32,
        Typed::Integer { .. } | Typed::Time { .. } | Typed::Timestamp { .. } => Physical::INT64,
        Typed::Decimal { .. } | Typed::Interval | Typed::Uuid => Physical::FIXED_LEN_BYTE_ARRAY,
    };
    let column = Type::primitive_type_builder(name, physical)
        .with_repetition(Repetition::OPTIONAL)
        .with_length(typed.byte_length().map_or(-1, |length| length as i32));
    let logical = match typed {
        Typed::Float32 => return Ok(column.build()?.into()),
        // Intervals have only the older kind of annotation.
        Typed::Interval => {
            return Ok(column.with_converted_type(ConvertedType::INTERVAL).build()?.into());
        }
        Typed::Decimal { precision, scale } => {
            let (precision, scale) = (precision.into(), scale.into());
            let column = column.with_logical_type(Some(LogicalType::decimal(scale, precision)));
            return Ok(column.with_precision(precision).with_scale(scale).build()?.into());
        }
        Typed::Integer { bits, signed } => LogicalType::integer(bits as i8, signed),
        Typed::Date => LogicalType::Date,
        Typed::Time { unit: own, utc } => LogicalType::time(utc, unit(own)),
        Typed::Timestamp { unit: own, utc } => LogicalType::timestamp(utc, unit(own)),
        Typed::Uuid => LogicalType::Uuid,
    };
    Ok(column.with_logical_type(Some(logical)).build()?.into())
}

pub(super) fn write_batch(
    writer: &mut ColumnWriter,
    name: &str,
    typed: Typed,
    batch: &[Option<&[u8]>],
) -> Result<usize> {
    fn values<T>(batch: &[Option<&[u8]>], parse: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
        batch.iter().flatten().map(|field| parse(str::from_utf8(field).ok()?)).collect()
    }

    let present: Vec<i16> = batch.iter().map(|field| field.is_some().into()).collect();
    let present = Some(&present[..]);
    let written = match writer {
        // An unsigned number is stored as the signed one with the same bits.
        ColumnWriter::Int32ColumnWriter(to) => {
            values(batch, |text| Some(typed.number_of(text)? as i32))
                .map(|values| to.write_batch(&values, present, None))
        }
        ColumnWriter::Int64ColumnWriter(to) => values(batch, |text| typed.number_of(text))
            .map(|values| to.write_batch(&values, present, None)),
        ColumnWriter::FloatColumnWriter(to) => values(batch, |text| text.parse().ok())
            .map(|values| to.write_batch(&values, present, None)),
        ColumnWriter::FixedLenByteArrayColumnWriter(to) => {
            values(batch, |text| Some(typed.bytes_of(text)?.into()))
                .map(|values| to.write_batch(&values, present, None))
        }
        _ => unreachable!("the schema has no other type"),
    };
    written.unwrap_or_else(|| {
        let cause = format!(
            "column {name:?} holds a value that its type cannot; write CSV or JSON Lines instead"
        );
        Err(ParquetError::from(std::io::Error::other(cause)))
    })
}
