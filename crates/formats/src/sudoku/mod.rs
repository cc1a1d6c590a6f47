//! The forms in which people hold puzzles.
//!
//! A format is told from the first 128 KiB. Each reader finds the text of a record, `marks` turns
//! that into one mark a cell, and the file's `notation` turns marks into digits.
//!
//! To add a form, write a module with an `open` like that of `xml`, give it a [`Format`], and call
//! it from `open_text` on a sign that no other form shows. Put a sample in `tests/inputs/three`.

mod blocks;
mod columns;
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

use ludograph_base::{Error, Result, bail, named};
use ludograph_sudoku::{Grid, Puzzle, Shape};
pub use notation::FirstDigit;
pub(crate) use notation::Notation;

use crate::input::{
    Chunk, Holds, Kept, ReadAhead, Reader, Source, Table, Text, is_content, to_text,
};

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

/// What a command wants of a file besides the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Puzzles,
    /// The stated solutions, if there are any.
    Solutions,
    /// The answers to judge.
    Answers,
    /// Every column, that of the puzzles too.
    Copies,
    /// Every column, and the stated solutions.
    CopiesWithSolutions,
}

/// A puzzle with what its file says beside it.
pub struct Entry {
    pub puzzle: Puzzle,
    pub stated: Stated,
    /// The field in [`Hints::group_column`], if the file has that column.
    pub group: Option<Box<str>>,
    pub plan: Arc<Plan>,
}

/// The solution or answer that a record gives.
#[derive(Clone, Debug)]
pub enum Stated {
    /// The file has no place for one.
    Absent,
    Missing,
    Unreadable(Error),
    Grid(Grid),
    /// The grid beside a variant, with 0 for a blank.
    Digits(ludograph_variants::Solution),
}

/// How a file is read, and where a copy of a record has its grids.
pub struct Plan {
    /// The file's notation. It is `None` if the reader made the columns, in the usual notation.
    pub written: Option<Notation>,
    pub puzzle: Vec<usize>,
    pub solution: Option<Vec<usize>>,
}

/// What a reader makes. Bare puzzles have a reader of their own, which spends nothing on the rest.
trait Record: Sized + Send + 'static {
    fn new(puzzle: Puzzle, stated: impl FnOnce(&Puzzle) -> Stated, plan: &Arc<Plan>) -> Self;

    fn set_group(&mut self, _field: &[u8]) {}

    /// Pushes the record of a 9x9 puzzle in digits and dots, if that is all that it needs.
    #[inline(always)]
    fn push_plain(_symbols: &[u8; 81], _records: &mut Vec<Self>) -> bool {
        false
    }
}

impl Record for Puzzle {
    #[inline(always)]
    fn new(puzzle: Puzzle, _: impl FnOnce(&Puzzle) -> Stated, _: &Arc<Plan>) -> Self {
        puzzle
    }

    /// The cells are written straight into the vector. Building the puzzle first and moving it
    /// would stall the processor, which cannot forward stores to loads of another width.
    #[inline(always)]
    fn push_plain(symbols: &[u8; 81], puzzles: &mut Vec<Self>) -> bool {
        let Self::Givens(grid) = puzzles.push_mut(Grid::classic([0; 81]).into()) else {
            return false;
        };
        let is_plain = notation::read_plain(symbols, grid.reuse_as_classic());
        if !is_plain {
            puzzles.pop();
        }
        is_plain
    }
}

impl Record for Entry {
    fn new(puzzle: Puzzle, stated: impl FnOnce(&Puzzle) -> Stated, plan: &Arc<Plan>) -> Self {
        Self { stated: stated(&puzzle), puzzle, group: None, plan: plan.clone() }
    }

    fn set_group(&mut self, field: &[u8]) {
        self.group = Some(to_text(field).trim().into());
    }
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
    let reader = open_text(source, hints, want)?;
    if reader.is_header_only() {
        return Ok(reader);
    }
    Ok(Counted::wrap(reader, |records| match records {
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
        Some(Format::Parquet) => Table::parquet(source)?,
        Some(Format::Arrow) => Table::arrow(source)?,
        Some(Format::Npy) => return npy::open(source, &hints, want),
        format if format == Some(Format::Workbook) || found == Some(Format::Workbook) => {
            hints.format.take_if(|format| *format == Format::Workbook);
            hints.encoding = None;
            return open_text(workbook::sheet(source, &hints)?, &hints, want);
        }
        _ => return open_text(source, &hints, want),
    };
    table::open(table.with_partitions(&path), &hints, want)
}

fn open_text<T: Record>(
    mut source: Source,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let name = source.name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let is_sdx = name.contains(".sdx");
    let is_csv =
        name.contains(".csv") || name.contains(".tsv") || hints.format == Some(Format::Csv);
    if let Some(encoding) = &hints.encoding {
        source = source.decode_from(encoding)?;
    }
    // These are the names that Spark, PyArrow and DuckDB give to the parts of a table.
    let is_part = name.starts_with("part") || name.starts_with("data_");
    let path = if is_part { source.name.clone() } else { String::new() };
    let open_table = |table: Table| table::open(table.with_partitions(&path), hints, want);

    let text = Text::new(source, LINE_LIMIT)?;
    if str::from_utf8(text.head()).is_err_and(|error| error.error_len().is_some()) {
        hints.note("not UTF-8, so taken to be Windows-1252; --encoding says otherwise");
    }
    if text.ends_in_mid_line() && text.head().ends_with("\u{fffd}".as_bytes()) {
        hints.note("the text ends in a broken character, so a byte may be lost or added");
    }
    let text = without_markup(text, hints, is_csv)?;
    let start = first_content(&text);
    let format = hints.format.filter(|&format| format != Format::Latex);
    let format = format.or(start.starts_with(b"<").then_some(Format::OpenSudoku));
    if format.is_none_or(|format| format == Format::Json)
        && let Some(layout) = json::detect(&text, start)
    {
        return open_table(layout.table(text, hints)?);
    }
    let names_column = hints.column.is_some() || hints.second_column.is_some();
    let sheet = || sheet::CsvLayout::find(&text, hints, is_csv);
    let rows = || rows::RowLayout::learn(&text, hints.shape);
    match format {
        Some(Format::OpenSudoku) => xml::open(text, hints, want),
        Some(Format::Json) => bail!("no puzzles in JSON were found"),
        Some(Format::Csv) => open_table(sheet().into_table(text, hints)?),
        Some(Format::Blocks) => blocks::open(rows(), text, hints, want, is_sdx),
        Some(Format::Sdx) => blocks::open(rows(), text, hints, want, true),
        Some(_) => line::open(text, hints, want),
        None => {
            let sheet = sheet();
            let has_low_rows = || rows::may_be_rows_of_16(&text) && rows().has_low_rows;
            let has_rows = (!sheet.is_full_of_puzzles() || has_low_rows()) && rows().is_likely();
            let has_pairs = || !sheet.is_table_of_puzzles() && line::has_labelled_solutions(&text);
            if !names_column && (has_rows || has_pairs()) || line::alternates(&text) {
                blocks::open(rows(), text, hints, want, is_sdx)
            } else if names_column || sheet.is_regular() {
                open_table(sheet.into_table(text, hints)?)
            } else {
                line::open(text, hints, want)
            }
        }
    }
}

fn first_content(text: &Text) -> &[u8] {
    let mut lines = text.head().split(|byte| b"\r\n".contains(byte));
    lines.find(|line| is_content(line)).unwrap_or_default().trim_ascii_start()
}

/// A LaTeX document or a forum post as plain text. Markup in the fields of a table stays.
fn without_markup(text: Text, hints: &Hints, is_csv: bool) -> Result<Text> {
    let start = first_content(&text);
    let is_in_fields = || {
        matches!(start, [b'{' | b'[' | b'<', ..])
            || sheet::CsvLayout::find(&text, hints, is_csv).is_table_of_puzzles()
    };
    match hints.format {
        Some(Format::Latex) => latex::plain(text),
        Some(Format::Json | Format::OpenSudoku) => Ok(text),
        None if latex::is_latex(&text) && (start.starts_with(b"\\") || !is_in_fields()) => {
            latex::plain(text)
        }
        _ if forum::is_post(&text) && (forum::begins_marked(start) || !is_in_fields()) => {
            forum::unmarked(text)
        }
        _ => Ok(text),
    }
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

impl Want {
    fn copies(self) -> bool {
        matches!(self, Self::Copies | Self::CopiesWithSolutions)
    }

    fn solutions(self) -> bool {
        !matches!(self, Self::Puzzles | Self::Copies)
    }
}

impl Stated {
    fn of(read: Result<Puzzle>) -> Self {
        match read {
            Ok(Puzzle::Givens(grid)) => Self::Grid(grid),
            Ok(_) => Self::Unreadable(Error::new("pencilmarks, not a grid")),
            Err(cause) => Self::Unreadable(cause),
        }
    }
}

/// The columns of a format that has none of its own: `puzzle` in a copy, then `solution` if the
/// file states any, then one for the format's other text.
struct MadeColumns {
    names: Vec<String>,
    plan: Arc<Plan>,
    copies: bool,
}

impl MadeColumns {
    fn new(want: Want, has_solutions: bool, last: Option<&str>) -> Result<Self> {
        if want == Want::Answers && !has_solutions {
            bail!(
                "no answers beside the puzzles; give a table, and name their column with --answer-column"
            );
        }
        let names = [want.copies().then_some("puzzle"), has_solutions.then_some("solution"), last];
        Ok(Self {
            names: names.into_iter().flatten().map(String::from).collect(),
            plan: Arc::new(Plan {
                written: None,
                puzzle: vec![0],
                solution: has_solutions.then(|| vec![1]),
            }),
            copies: want.copies(),
        })
    }

    /// The fields of a record before its last.
    fn fields(&self, puzzle: Option<&Puzzle>, stated: &Stated) -> Vec<String> {
        let puzzle = self.copies.then(|| puzzle.map(Puzzle::to_string).unwrap_or_default());
        let solution = self.plan.solution.as_ref().map(|_| match stated {
            Stated::Grid(grid) => grid.to_string(),
            _ => String::new(),
        });
        puzzle.into_iter().chain(solution).collect()
    }

    fn keep(&self, puzzle: Option<&Puzzle>, stated: &Stated, kept: &mut Kept) {
        self.fields(puzzle, stated).iter().for_each(|field| kept.push(field.as_bytes()));
    }
}

/// A reader whose number of records is checked at its end.
struct Counted<T> {
    reader: Box<dyn Reader<T>>,
    records: u64,
    check: Option<Box<dyn FnOnce(u64) -> Result<()> + Send>>,
}

impl<T: 'static> Counted<T> {
    fn wrap(
        reader: Box<dyn Reader<T>>,
        check: impl FnOnce(u64) -> Result<()> + Send + 'static,
    ) -> Box<dyn Reader<T>> {
        Box::new(Self { reader, records: 0, check: Some(Box::new(check)) })
    }
}

impl<T> Reader<T> for Counted<T> {
    fn columns(&self) -> &[String] {
        self.reader.columns()
    }

    fn holds(&self) -> &[Holds] {
        self.reader.holds()
    }

    fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        self.reader.read_ahead()
    }

    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        let chunk = self.reader.read(limit)?;
        match &chunk {
            Some(chunk) => self.records += chunk.count() as u64,
            None => self.check.take().map_or(Ok(()), |check| check(self.records))?,
        }
        Ok(chunk)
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
