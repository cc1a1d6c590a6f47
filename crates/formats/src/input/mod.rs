//! Bytes to lines, tables and chunks of records. Knows no puzzle.
//!
//! A [`Source`] gives bytes, a [`Text`] numbers their lines, and a [`Table`] names their columns.
//! A family's reader takes one of the three and returns a [`Reader`] of its records.
//!
//! - A new kind of table is a file here that ends in `Table::stored`, as `json` does, or one in
//!   `binary` if it stores columns.
//! - A new compression is an arm of `Source::decompress`.
//! - A new way of writing a puzzle, graph or game belongs in that family's module.
//!
//! Whatever needs a file system or C code is behind the feature `files`.

#[cfg(feature = "files")]
mod binary;
mod block;
mod column_type;
mod dataset;
mod delimited;
mod dialect;
mod encoding;
pub(crate) mod json;
mod lines;
#[cfg(feature = "files")]
pub(crate) mod npy;
mod records;
mod rows;
mod segments;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod typed;
#[cfg(feature = "files")]
mod workbook;

pub(crate) use block::{Line, count_line_ends};
pub use column_type::{TimeUnit, Typed};
pub use dataset::dataset_metadata;
pub(crate) use delimited::{Sample, SampleRow};
pub(crate) use encoding::to_text;
#[cfg(feature = "files")]
pub(crate) use lines::by_item;
pub(crate) use lines::{by_line, by_line_with_shortcut, content_lines, is_content, is_fence};
pub use records::{
    Chunk, Fault, Holds, Kept, ReadAhead, Reader, Records, by_record, checked_at_end,
};
pub use source::{Gauge, Source};
pub use table::{Table, TableRow};
pub use text::Text;

/// How many records are looked at to tell a table's columns and notation.
pub(crate) const SAMPLE_RECORDS: usize = 100;

/// Names for a message: `a, b and c`, cut short if they are many.
pub fn listed(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let short = |name: String| name.chars().filter(|c| !c.is_control()).take(100).collect();
    let mut names: Vec<String> = names.into_iter().map(|name| short(name.to_string())).collect();
    if names.len() > 12 {
        let more = names.drain(10..).count();
        names.push(format!("{more} more"));
    }
    match names.pop() {
        None => "nothing".into(),
        Some(only) if names.is_empty() => only,
        Some(last) => format!("{} and {last}", names.join(", ")),
    }
}
