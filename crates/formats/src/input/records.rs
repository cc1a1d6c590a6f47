//! What every format delivers: chunks that are cheap to cut, and are parsed later by a worker.

use std::sync::Arc;

use ludograph_base::{Error, Result};

use super::column_type::Typed;
use super::to_text;

/// One source, cut into chunks. Only one thread reads at a time, so do little here.
pub trait Reader<T>: Send {
    /// The names of the columns that `--keep-columns` carries along.
    fn columns(&self) -> &[String];

    /// What each of those columns holds, in formats that have types. Otherwise it is text.
    fn holds(&self) -> &[Holds] {
        &[]
    }

    /// Whether the source is a table that is known to have no rows. That is no fault, as an
    /// empty file is.
    fn is_header_only(&self) -> bool {
        false
    }

    /// The next chunk, of at least 1 and at most `limit` records. An error refuses the source.
    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>>;

    /// The part of reading that any number of threads can do at once, if there is one.
    fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        None
    }
}

/// A worker calls `begin` before it waits for its turn to read a chunk, and `end` after that turn.
/// Doing so only saves time.
pub trait ReadAhead: Send + Sync {
    fn begin(&self);
    /// Whether the next chunk can be had without waiting for another worker's `begin`.
    fn is_ready(&self) -> bool;
    fn end(&self);
}

/// The type of a column in the input. Its fields are text all the same; an empty one is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Text,
    Integer,
    Real,
    Flag,
    /// Lists or objects.
    Json,
    /// Text in a format without types, whose first fields all spell values of this type.
    TextLike(&'static Holds),
    Typed(Typed),
}

impl Holds {
    /// The nearest of the first five types, for outputs that have no others.
    pub fn plain(self) -> Self {
        match self {
            Self::Typed(Typed::Integer { .. }) => Self::Integer,
            Self::Typed(Typed::Float32) => Self::Real,
            Self::Typed(_) => Self::Text,
            Self::TextLike(&plain) | plain => plain,
        }
    }

    /// A type for a column that has one type in one input, and another in the next.
    pub fn union(self, other: Self) -> Self {
        let wider = match (self.plain(), other.plain()) {
            _ if self == other => return self,
            (Self::Flag, Self::Flag) => &Self::Flag,
            (Self::Integer, Self::Integer) => &Self::Integer,
            (Self::Integer | Self::Real, Self::Integer | Self::Real) => &Self::Real,
            _ => return Self::Text,
        };
        match (self, other) {
            (Self::TextLike(_), _) | (_, Self::TextLike(_)) => Self::TextLike(wider),
            _ => *wider,
        }
    }
}

/// Records that have been counted but perhaps not parsed.
pub trait Chunk<T>: Send {
    fn count(&self) -> usize;

    /// Pushes exactly `count` records.
    fn parse(self: Box<Self>, into: &mut Records<T>);
}

/// Why one record is unreadable. It gets an `error` row and the run goes on.
#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Error,
    /// The record's id or text, shown in the row's first own column.
    pub label: Option<String>,
}

/// A parsed chunk.
pub struct Records<T> {
    pub good: Vec<T>,
    /// Each with its place among all the chunk's records.
    pub faults: Vec<(usize, Fault)>,
    pub kept: Kept,
}

/// The other columns of each record in a chunk.
#[derive(Default)]
pub struct Kept {
    wanted: bool,
    text: String,
    field_ends: Vec<usize>,
    record_ends: Vec<usize>,
}

impl Fault {
    pub(crate) fn labelled(cause: Error, label: &[u8]) -> Self {
        Self { cause, label: Some(to_text(label).into()) }
    }

    /// Puts a place before the cause.
    #[cold]
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self { cause: self.cause.at(place), ..self }
    }
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self { cause, label: None }
    }
}

impl<T> Records<T> {
    pub fn new(keep_columns: bool) -> Self {
        let kept = Kept { wanted: keep_columns, ..Kept::default() };
        Self { good: Vec::new(), faults: Vec::new(), kept }
    }

    /// Adds a record, with the fields that were pushed to `kept` since the last one.
    #[inline(always)]
    pub fn push(&mut self, record: Result<T, Fault>) {
        match record {
            Ok(record) => self.good.push(record),
            Err(fault) => self.faults.push((self.good.len() + self.faults.len(), fault)),
        }
        if self.kept.wanted {
            self.kept.record_ends.push(self.kept.field_ends.len());
        }
    }

    pub fn clear(&mut self) {
        self.good.clear();
        self.faults.clear();
        self.kept.text.clear();
        self.kept.field_ends.clear();
        self.kept.record_ends.clear();
    }
}

impl Kept {
    #[inline]
    pub(crate) fn wanted(&self) -> bool {
        self.wanted
    }

    /// Adds the next field of the record being parsed, if columns are kept.
    #[inline]
    pub(crate) fn push(&mut self, field: &[u8]) {
        if self.wanted {
            self.text.push_str(&to_text(field));
            self.field_ends.push(self.text.len());
        }
    }

    /// A field of the record at `place` among all the chunk's records, if it has that many.
    pub fn get(&self, place: usize, column: usize) -> Option<&str> {
        let start = |ends: &[usize], index: usize| index.checked_sub(1).map_or(0, |i| ends[i]);
        let end = *self.record_ends.get(place)?;
        let field = start(&self.record_ends, place) + column;
        (field < end).then(|| &self.text[start(&self.field_ends, field)..self.field_ends[field]])
    }
}

/// The same reader, but at its end `check` is given the number of records, and may refuse it.
pub fn checked_at_end<T: 'static>(
    reader: Box<dyn Reader<T>>,
    check: impl FnOnce(u64) -> Result<()> + Send + 'static,
) -> Box<dyn Reader<T>> {
    Box::new(CheckedAtEnd { reader, records: 0, check: Some(Box::new(check)) })
}

struct CheckedAtEnd<T> {
    reader: Box<dyn Reader<T>>,
    records: u64,
    check: Option<Box<dyn FnOnce(u64) -> Result<()> + Send>>,
}

impl<T> Reader<T> for CheckedAtEnd<T> {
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

/// A table without rows.
pub(super) struct HeaderOnly {
    pub(super) columns: Vec<String>,
    pub(super) holds: Vec<Holds>,
}

impl<T> Reader<T> for HeaderOnly {
    fn columns(&self) -> &[String] {
        &self.columns
    }

    fn holds(&self) -> &[Holds] {
        &self.holds
    }

    fn is_header_only(&self) -> bool {
        true
    }

    fn read(&mut self, _: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        Ok(None)
    }
}

/// A record with its other columns.
type Parsed<T> = (Result<T, Fault>, Vec<String>);

/// A reader for formats that must be parsed in sequence. `next` gives a record with its other
/// columns, `None` at the end, or an error that refuses the rest of the source.
pub fn by_record<T: Send + 'static>(
    columns: Vec<String>,
    next: impl FnMut() -> Result<Option<Parsed<T>>> + Send + 'static,
) -> Box<dyn Reader<T>> {
    Box::new(Sequential { columns, next: Box::new(next), end: None })
}

struct Sequential<T> {
    columns: Vec<String>,
    next: Box<dyn FnMut() -> Result<Option<Parsed<T>>> + Send>,
    /// How the source ended, held back until the records before that are out.
    end: Option<Result<()>>,
}

impl<T: Send + 'static> Reader<T> for Sequential<T> {
    fn columns(&self) -> &[String] {
        &self.columns
    }

    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        let mut chunk = Vec::new();
        while chunk.len() < limit && self.end.is_none() {
            match (self.next)() {
                Ok(Some(record)) => chunk.push(record),
                end => self.end = Some(end.map(|_| ())),
            }
        }
        match &self.end {
            Some(end) if chunk.is_empty() => end.clone().map(|()| None),
            _ => Ok(Some(Box::new(chunk))),
        }
    }
}

impl<T: Send> Chunk<T> for Vec<Parsed<T>> {
    fn count(&self) -> usize {
        self.len()
    }

    fn parse(self: Box<Self>, into: &mut Records<T>) {
        for (record, fields) in *self {
            fields.iter().for_each(|field| into.kept.push(field.as_bytes()));
            into.push(record);
        }
    }
}
