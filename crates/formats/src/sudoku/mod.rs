//! The forms in which people hold puzzles.
//!
//! A format is told from the first 128 KiB. Each reader finds the text of a record, `marks` turns
//! that into one mark a cell, and the file's `notation` turns marks into digits.
//!
//! To add a form, write a module with an `open` like that of `xml`, give it a [`Format`], and call
//! it from `detect` on a sign that no other form shows. Put a sample in `tests/inputs/three`.

mod blocks;
mod columns;
mod detect;
mod forum;
mod frame;
mod json;
mod latex;
mod line;
mod marks;
mod names;
mod notation;
#[cfg(feature = "files")]
mod npy;
mod prompt;
mod record;
mod response;
mod rewrite;
mod rows;
mod sheet;
mod table;
mod tatham;
#[cfg(all(test, feature = "files"))]
mod tests;
mod variant;
#[cfg(feature = "files")]
mod workbook;
mod xml;

use std::fmt::Display;
use std::sync::Arc;

use ludograph_base::{Result, bail, named};
use ludograph_sudoku::{Puzzle, Shape};
pub use notation::FirstDigit;
pub use record::{Entry, Plan, Stated, Want};
use record::{MadeColumns, Record};

use crate::input::{Reader, Source, Text, checked_at_end, is_content};

const LINE_LIMIT: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Lines,
    Blocks,
    Csv,
    Json,
    OpenSudoku,
    Sdx,
    Parquet,
    Npy,
    Arrow,
    Workbook,
    Latex,
}

named!(Format {
    Lines => "lines",
    Blocks => "blocks",
    Csv => "csv",
    Json => "json",
    OpenSudoku => "opensudoku",
    Sdx => "sdx",
    Parquet => "parquet",
    Npy => "npy",
    Arrow => "arrow",
    Workbook => "workbook",
    Latex => "latex",
});

/// Something to say about a source that belongs to no one record.
#[derive(Clone, Debug)]
pub struct Remark {
    pub text: String,
    /// Whether data was lost, as against a choice that was made in reading it.
    pub is_damage: bool,
}

pub type Listener = Arc<dyn Fn(Remark) + Send + Sync>;

/// What the user said about the input, in place of detection.
#[derive(Clone, Default)]
pub struct Hints {
    pub format: Option<Format>,
    pub column: Option<String>,
    /// The column of solutions or answers, for [`open_entries`].
    pub second_column: Option<String>,
    /// The column that puts each [`Entry`] in a group.
    pub group_column: Option<GroupColumn>,
    /// In an archive, a workbook or a JSON document.
    pub member: Option<String>,
    pub encoding: Option<String>,
    pub shape: Option<Shape>,
    pub first_digit: Option<FirstDigit>,
    pub pad_zeros: bool,
    /// Whether the verb handles variants. Otherwise each is a fault.
    pub variants: bool,
    pub listener: Option<Listener>,
}

#[derive(Clone, Debug)]
pub struct GroupColumn {
    /// Its name, or its number from 1.
    pub name: String,
    /// Whether a table without it is refused.
    pub is_required: bool,
}

pub fn open(source: Source, hints: &Hints) -> Result<Box<dyn Reader<Puzzle>>> {
    open_as(source, hints, Want::Puzzles)
}

pub fn open_entries(source: Source, hints: &Hints, want: Want) -> Result<Box<dyn Reader<Entry>>> {
    open_as(source, hints, want)
}

fn open_as<T: Record>(source: Source, hints: &Hints, want: Want) -> Result<Box<dyn Reader<T>>> {
    #[cfg(feature = "files")]
    let reader = open_file(source, hints.clone(), want)?;
    #[cfg(not(feature = "files"))]
    let reader = detect::open_text(source, hints, want)?;
    if reader.is_header_only() {
        return Ok(reader);
    }
    Ok(checked_at_end(reader, |records| match records {
        0 => bail!("no puzzles in the file"),
        _ => Ok(()),
    }))
}

#[cfg(feature = "files")]
fn open_file<T: Record>(
    source: Source,
    mut hints: Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let member = hints.member.take_if(|_| source.is_archive());
    let source = source.unpack(member.as_deref(), "choose one with --member")?;
    let signs = [
        (source.is_parquet(), Format::Parquet),
        (source.is_npy(), Format::Npy),
        (source.is_arrow(), Format::Arrow),
        (source.is_workbook(), Format::Workbook),
    ];
    let found = signs.into_iter().find_map(|(is_shown, format)| is_shown.then_some(format));
    let path = source.name.clone();
    let table = match hints.format.or(found) {
        Some(Format::Parquet) => crate::input::Table::parquet(source)?,
        Some(Format::Arrow) => crate::input::Table::arrow(source)?,
        Some(Format::Npy) => return npy::open(source, &hints, want),
        format if format == Some(Format::Workbook) || found == Some(Format::Workbook) => {
            hints.format.take_if(|format| *format == Format::Workbook);
            hints.encoding = None;
            return detect::open_text(workbook::sheet(source, &hints)?, &hints, want);
        }
        _ => return detect::open_text(source, &hints, want),
    };
    table::open(table.with_partitions(&path), &hints, want)
}

impl Hints {
    fn note(&self, text: impl Display) {
        self.remark(text, false);
    }

    fn remark(&self, text: impl Display, is_damage: bool) {
        if let Some(listener) = &self.listener {
            listener(Remark { text: text.to_string(), is_damage });
        }
    }
}

/// The first lines of a text that are not blank or comments, with their numbers.
fn first_lines(text: &Text, most: usize) -> Vec<(u64, Vec<u8>)> {
    let (mut text, mut lines) = (text.preview(), Vec::new());
    while lines.len() < most
        && let Ok(Some(line)) = text.line()
    {
        if is_content(line.bytes) {
            lines.push((line.number, line.bytes.to_vec()));
        }
    }
    lines
}
