//! A table as an Arrow C stream, which pandas, Polars and DuckDB take.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    Array, ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, RecordBatch,
    RecordBatchIterator,
};
use arrow_schema::ArrowError;
use ludograph_batch::Kind;
use ludograph_formats::output::TableColumn;

pub(crate) fn stream(columns: &[Cow<TableColumn>]) -> Result<FFI_ArrowArrayStream, ArrowError> {
    let columns = columns.iter().map(|column| (&column.name, array(column), true));
    let batch = RecordBatch::try_from_iter_with_nullable(columns)?;
    let schema = batch.schema();
    Ok(FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new([Ok(batch)], schema))))
}

/// Integers past 64 bits stay text, so that no digit is lost.
fn array(column: &TableColumn) -> ArrayRef {
    let typed = match column.kind {
        Kind::Integer => parse_all::<i64, Int64Array>(column),
        Kind::Real => parse_all::<f64, Float64Array>(column),
        Kind::Flag => parse_all::<bool, BooleanArray>(column),
        _ => None,
    };
    typed.unwrap_or_else(|| Arc::new(column.fields().collect::<LargeStringArray>()))
}

fn parse_all<T: FromStr, A: Array + From<Vec<Option<T>>> + 'static>(
    column: &TableColumn,
) -> Option<ArrayRef> {
    let values = column.fields().map(|field| field.map(str::parse).transpose().ok());
    Some(Arc::new(A::from(values.collect::<Option<_>>()?)))
}
