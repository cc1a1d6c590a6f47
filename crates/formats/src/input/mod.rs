//! Bytes to lines, tables and chunks of records. Knows no puzzle.

mod archive;
mod block;
mod delimited;
mod encoding;
pub(crate) mod json;
mod lines;
mod npy;
mod parquet;
mod records;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use delimited::{Sample, SampleRow};
pub(crate) use encoding::to_text;
pub(crate) use lines::{by_item, by_line, by_line_with_shortcut, is_content};
pub(crate) use npy::{Array, Element};
pub use records::{Chunk, Fault, Holds, Kept, Reader, Records, by_record};
pub use source::{Gauge, Source};
pub use table::{Table, TableRow};
pub(crate) use text::Line;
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
