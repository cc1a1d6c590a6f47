//! Named columns of text, whether they come from CSV, JSON, Parquet or Arrow.

use std::borrow::Cow;

use ludograph_base::{Error, Result, bail};
use memchr::memchr;

use super::block::{Block, count_line_ends};
use super::dataset::{Partition, partitions};
use super::delimited::{Sample, header_names, to_strings};
use super::dialect::{DELIMITERS, Dialect};
use super::lines::{Place, by_block, by_rows, is_content, is_fence};
use super::listed;
use super::records::{Fault, HeaderOnly, Holds, Reader, Records};
use super::text::Text;

const MAX_COLUMNS: usize = 2048;

/// A table whose first rows have been seen but not read.
pub struct Table {
    rows: Rows,
    names: Vec<String>,
    holds: Vec<Holds>,
    has_header: bool,
    sample: Vec<Vec<String>>,
    /// Further columns, which are only kept.
    partitions: Vec<Partition>,
}

/// Appends the bytes of the next row, and gives its number.
pub(super) type Next = Box<dyn FnMut(&mut Vec<u8>) -> Result<Option<u64>> + Send>;

/// Splits a row's bytes into its fields. The flag says whether every field is wanted.
pub(super) type Split =
    Box<dyn for<'a> Fn(&'a [u8], &mut TableRow<'a>, bool) -> Result<()> + Send + Sync>;

enum Rows {
    Delimited(Text, Dialect),
    Stored(Place, Next, Split),
}

/// The fields of one row, unquoted.
#[derive(Default)]
pub struct TableRow<'a> {
    pub(super) fields: Vec<Cow<'a, [u8]>>,
}

impl Table {
    /// The delimiter that is commonest in a line, outside quotes.
    pub(crate) fn delimiter_of(line: &[u8]) -> Option<u8> {
        let unquoted = || line.split(|&byte| byte == b'"').step_by(2).flatten();
        let count = |delimiter: &u8| unquoted().filter(|&byte| byte == delimiter).count();
        DELIMITERS.into_iter().rev().max_by_key(count).filter(|delimiter| count(delimiter) > 0)
    }

    /// Finds the first row and the delimiter. Columns are `column_1` and so on until
    /// [`take_header`](Self::take_header) names them.
    pub fn new(text: Text) -> Result<Self> {
        let mut lines = text.head().split(|byte| b"\r\n".contains(byte));
        let line = lines.find(|line| is_content(line)).unwrap_or_default();
        let sample = Sample::new(&text, Self::delimiter_of(line).unwrap_or(b','));
        // Excel's `sep=;` is not a row.
        let rows = (0..sample.rows.len()).filter(|&row| !sample.rows[row].is_comment);
        let first = rows.skip(usize::from(line.starts_with(b"sep="))).min();
        Self::starting_at(text, &sample, first.unwrap_or(sample.rows.len()))
    }

    /// The table that starts with a row of the sample; what is above that is skipped.
    pub(crate) fn starting_at(mut text: Text, sample: &Sample, first: usize) -> Result<Self> {
        text.skip_to(sample.rows.get(first).map_or(0, |row| row.line))?;
        let rows = sample.rows.iter().enumerate().skip(first);
        let rows =
            rows.filter(|(place, row)| *place == first || !row.is_comment || row.fields.len() > 1);
        let fields: Vec<Vec<String>> = rows.map(|(_, row)| row.fields.clone()).collect();
        let names = vec![String::new(); fields.first().map_or(1, Vec::len)];
        let rows = Rows::Delimited(text, sample.dialect);
        Ok(Self { has_header: false, ..Self::with_rows(rows, names, Vec::new(), fields)? })
    }

    pub(super) fn stored(
        (place, next, split): (Place, Next, Split),
        columns: Vec<(String, Holds)>,
        sample: Vec<Vec<String>>,
    ) -> Result<Self> {
        let (names, holds) = columns.into_iter().unzip();
        Self::with_rows(Rows::Stored(place, next, split), names, holds, sample)
    }

    fn with_rows(
        rows: Rows,
        names: Vec<String>,
        holds: Vec<Holds>,
        sample: Vec<Vec<String>>,
    ) -> Result<Self> {
        if names.len() > MAX_COLUMNS {
            bail!("{} columns; the limit is {MAX_COLUMNS}", names.len());
        }
        Ok(Self { rows, names, holds, has_header: true, sample, partitions: Vec::new() })
    }

    /// Adds the columns that folders named `key=value` in the file's path state, unless it has them.
    pub(crate) fn with_partitions(mut self, path: &str) -> Self {
        let is_new = |partition: &Partition| self.find(&partition.name).is_none();
        self.partitions = partitions(path).into_iter().filter(is_new).collect();
        self
    }

    pub(crate) fn partition(&self, name: &str) -> Option<&str> {
        let is_named = |partition: &&Partition| partition.name.eq_ignore_ascii_case(name);
        self.partitions.iter().find(is_named).map(|partition| &*partition.value)
    }

    /// Whether the table names its columns, and is known to have no rows.
    pub(crate) fn is_header_only(&self) -> bool {
        let is_whole = !matches!(&self.rows, Rows::Delimited(text, _) if !text.is_all_in_head());
        self.has_header && !self.names.is_empty() && self.sample.is_empty() && is_whole
    }

    pub fn first_row(&self) -> &[String] {
        self.sample.first().map_or(&[], |row| row)
    }

    /// The first rows that are not the header.
    pub(crate) fn sample(&self) -> &[Vec<String>] {
        &self.sample
    }

    /// Whether the last row of the sample may have been cut off with the file.
    pub(crate) fn may_be_cut(&self) -> bool {
        matches!(&self.rows, Rows::Delimited(text, _) if text.ends_in_mid_line())
    }

    /// The columns' names as the file gives them, so perhaps empty.
    pub(crate) fn given_names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn name(&self, column: usize) -> String {
        match &self.names[column] {
            name if name.is_empty() => format!("column_{}", column + 1),
            name => name.clone(),
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        (0..self.names.len()).map(|column| self.name(column))
    }

    /// Takes the first row for the columns' names.
    pub fn take_header(&mut self) -> Result<()> {
        let Rows::Delimited(text, dialect) = &mut self.rows else { return Ok(()) };
        if self.sample.is_empty() {
            return Ok(());
        }
        let header = text.row(Some(&mut dialect.splitter()))?;
        let is_comment = header.is_some_and(|row| !is_content(row.bytes));
        self.names = header_names(&self.sample.remove(0), is_comment);
        self.has_header = true;
        // R leaves out the name of the first column, which holds the rows' names.
        let has_one_more = |row: &Vec<String>| {
            let unique = |name| self.sample.iter().filter(|row| row.first() == name).count() == 1;
            row.len() == self.names.len() + 1
                && row.last().is_some_and(|last| !last.is_empty())
                && row[0].parse::<u64>().is_ok()
                && unique(row.first())
        };
        let quoted = text.head().starts_with(b"\"");
        if quoted && !self.sample.is_empty() && self.sample.iter().all(has_one_more) {
            self.names.insert(0, String::new());
        }
        Ok(())
    }

    /// The column with this name, in any case.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let exact = self.names().position(|known| known == name);
        exact.or_else(|| self.names().position(|known| known.eq_ignore_ascii_case(name)))
    }

    /// The column that a user chose, by name or by number from 1.
    pub(crate) fn chosen(&self, column: &str) -> Result<usize> {
        let numbered = column.parse().ok().filter(|n| (1..=self.names.len()).contains(n));
        match self.find(column).or(numbered.map(|number| number - 1)) {
            Some(column) => Ok(column),
            None => bail!("no column {column:?}; there are: {}", listed(self.names())),
        }
    }

    /// A reader that gives each row to `parse`, and keeps the columns that are not `used`.
    pub fn reader<T: Send + 'static>(
        self,
        used: &[usize],
        parse: impl Fn(&TableRow) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Box<dyn Reader<T>> {
        self.reader_with_shortcut(used, |_, _| false, parse)
    }

    /// `shortcut` is as for [`by_line_with_shortcut`](super::by_line_with_shortcut).
    pub(crate) fn reader_with_shortcut<T: Send + 'static>(
        self,
        used: &[usize],
        shortcut: impl Fn(&TableRow, &mut Vec<T>) -> bool + Send + Sync + 'static,
        parse: impl Fn(&TableRow) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Box<dyn Reader<T>> {
        let width = self.names.len();
        let others: Vec<usize> = (0..width).filter(|column| !used.contains(column)).collect();
        let guess =
            |column| Holds::guess(self.sample.iter().filter_map(move |row| row.get(column)));
        let own = |&column: &usize| {
            (self.name(column), self.holds.get(column).copied().unwrap_or_else(|| guess(column)))
        };
        let stated = |partition: &Partition| (partition.name.clone(), partition.holds);
        let (columns, holds) =
            others.iter().map(own).chain(self.partitions.iter().map(stated)).unzip();
        if self.is_header_only() {
            return Box::new(HeaderOnly { columns, holds });
        }
        let Self { rows, names, has_header, partitions, .. } = self;
        let finish = move |row: &TableRow, split: Result<()>, into: &mut Records<T>| {
            if into.kept.wanted() {
                others.iter().for_each(|&column| into.kept.push(row.get(column)));
                partitions.iter().for_each(|partition| into.kept.push(partition.value.as_bytes()));
            }
            split.and_then(|()| row.fits(width))?;
            if into.kept.wanted() || !shortcut(row, &mut into.good) {
                into.push(Ok(parse(row)?));
            }
            Ok::<(), Fault>(())
        };
        match rows {
            Rows::Delimited(text, dialect) => {
                // Below a header, a leading `#` may well be data.
                let is_record = move |row: &[u8]| {
                    !dialect.is_empty_row(row)
                        && (is_content(row)
                            || has_header
                                && !is_fence(row)
                                && memchr(dialect.delimiter, row).is_some())
                };
                by_rows(
                    text,
                    Some(dialect.splitter()),
                    is_record,
                    columns,
                    holds,
                    move |block, into| {
                        let (mut row, mut splitter) = (TableRow::default(), dialect.splitter());
                        for line in block.iter() {
                            let split = splitter.split(line.bytes, &mut row.fields);
                            if let Err(fault) = finish(&row, split, into) {
                                let fault =
                                    if row.repeats(&names) { repeated_header() } else { fault };
                                into.push(Err(match count_line_ends(line.bytes) {
                                    0 => Place::Line.before(fault, line.number),
                                    more => fault.at(format_args!(
                                        "lines {} to {}",
                                        line.number,
                                        line.number + more
                                    )),
                                }));
                            }
                        }
                    },
                )
            }
            Rows::Stored(place, mut next, split) => {
                let next = move |block: &mut Block| block.add(&mut next);
                by_block(columns, holds, next, move |block, into| {
                    let mut row = TableRow::default();
                    for item in block.iter() {
                        row.fields.clear();
                        let split = split(item.bytes, &mut row, into.kept.wanted());
                        if let Err(fault) = finish(&row, split, into) {
                            into.push(Err(place.before(fault, item.number)));
                        }
                    }
                })
            }
        }
    }
}

#[cold]
fn repeated_header() -> Fault {
    Error::new("the header again; the file was joined from several").into()
}

impl TableRow<'_> {
    /// A field; empty if the row is too short.
    #[inline]
    pub fn get(&self, column: usize) -> &[u8] {
        self.fields.get(column).map_or(&[], |field| field)
    }

    /// How many fields the row has.
    pub(crate) fn width(&self) -> usize {
        self.fields.len()
    }

    /// Refuses extra fields, which mean that the values have slipped out of their columns.
    #[inline]
    fn fits(&self, width: usize) -> Result<()> {
        if self.fields.iter().skip(width).any(|field| !field.trim_ascii().is_empty()) {
            bail!("{} fields, but the first row has {width}", self.fields.len());
        }
        Ok(())
    }

    fn repeats(&self, header: &[String]) -> bool {
        header.iter().any(|name| !name.is_empty())
            && header_names(&to_strings(&self.fields), false) == header
    }
}
