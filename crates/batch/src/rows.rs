//! Where a worker puts the rows of one chunk.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use ludograph_formats::input::{Fault, Kept};

use super::encode::{Answer, Csv, Encoder, Format, Json, Line, Packed};
use super::layout::{ErrorRow, Layout};
use super::order::Turnstile;
use super::output::frame_part;
use super::row::{Fields, Row, Status, Value};
use super::summary::Tally;

/// The source that a chunk is from.
#[derive(Default)]
pub(super) struct Origin {
    name: String,
    /// The `source` field, encoded once.
    field: Vec<u8>,
    /// For each kept column, which of this source's other columns it is.
    kept: Vec<Option<usize>>,
}

/// A column of the source, by its place, and the text that it gets instead.
pub(crate) type Edit = (usize, String);

/// Where a chunk starts.
#[derive(Clone, Default)]
pub(super) struct Start {
    pub(super) origin: Arc<Origin>,
    /// How many chunks of the run, records of the source and records of the run come before it.
    pub(super) chunk: u64,
    pub(super) record: u64,
    pub(super) ordinal: u64,
    /// For a shard, the round in which it was dealt these records.
    pub(super) round: Option<usize>,
}

/// Encodes rows as they are pushed, and puts the `error` rows of unreadable records between
/// them. An `index` counts the chunk's readable records, as the command sees them.
pub struct Rows<'a> {
    pub(super) layout: &'a Layout,
    pub(super) start: &'a Start,
    pub(super) faults: &'a [(usize, Fault)],
    pub(super) kept: &'a Kept,
    pub(super) turnstile: &'a Turnstile,
    pub(super) faults_written: usize,
    pub(super) bytes: Vec<u8>,
    pub(super) tally: Tally,
}

impl Origin {
    pub(super) fn new(name: &str, format: Format, kept: Vec<Option<usize>>) -> Self {
        let mut field = Vec::new();
        let line = Line { out: &mut field, status: Status::SOLVED, timings: false };
        match format {
            Format::Jsonl => Json(line).field("source", name),
            Format::Parquet => Packed(line).field("source", name),
            _ => Csv(line).field("source", name),
        }
        Self { name: name.into(), field, kept }
    }
}

impl Rows<'_> {
    /// Adds a row for a record. Indices must not fall; a record may get several rows, or none.
    #[inline(always)]
    pub fn push(&mut self, index: usize, row: &impl Row) {
        self.push_timed(index, row, None);
    }

    #[inline(always)]
    pub fn push_timed(&mut self, index: usize, row: &impl Row, time: Option<Duration>) {
        if self.faults_written < self.faults.len() {
            self.write_faults_before(index);
        }
        self.write(index + self.faults_written, row, time, &[]);
    }

    /// Adds a row for each record, in the least time.
    #[inline(always)]
    pub fn push_all<R: Row>(&mut self, rows: impl Iterator<Item = (R, Option<Duration>)>) {
        match self.layout.format {
            Format::Lines => self.push_all_as(Format::Lines, rows),
            Format::Csv => self.push_all_as(Format::Csv, rows),
            _ => rows.enumerate().for_each(|(index, row)| self.push_timed(index, &row.0, row.1)),
        }
    }

    /// Inlined with a constant format, this is a loop for that format alone.
    #[inline(always)]
    fn push_all_as<R: Row>(
        &mut self,
        format: Format,
        rows: impl Iterator<Item = (R, Option<Duration>)>,
    ) {
        for (index, (row, time)) in rows.enumerate() {
            if self.faults_written < self.faults.len() {
                self.write_faults_before(index);
            }
            self.write_as(format, index + self.faults_written, &row, time, &[]);
        }
    }

    /// Like `push`, for commands that write the input's records again: the row goes to one of
    /// `Options::parts`, if there are any, and `edits` replace some of the source's columns.
    pub fn push_copy(&mut self, index: usize, row: &impl Row, part: usize, edits: &[Edit]) {
        self.write_faults_before(index);
        let start = self.bytes.len();
        self.write(index + self.faults_written, row, None, edits);
        if self.layout.parted {
            frame_part(&mut self.bytes, start, part);
        }
    }

    /// Counts a record that gets no row. If the status is a failure, `cause` is printed.
    pub fn leave_out(&mut self, index: usize, status: Status, cause: &dyn Display) {
        self.write_faults_before(index);
        self.tally.count(status, None);
        if status.failed {
            self.tell_left_out(index + self.faults_written, cause);
        }
    }

    /// One of the source's columns, if columns are kept.
    pub fn kept(&self, index: usize, column: usize) -> Option<&str> {
        self.kept.get(self.place(index), column)
    }

    fn tell_left_out(&self, place: usize, cause: &dyn Display) {
        let (source, record) = (self.source(), self.start.record + place as u64 + 1);
        super::tell(format_args!("ludograph: {source}: record {record} is left out: {cause}"));
    }

    /// The source's name, as the `source` column gives it.
    pub fn source(&self) -> &str {
        &self.start.origin.name
    }

    /// A record's number in its source, as the `record` column gives it.
    pub fn record(&self, index: usize) -> u64 {
        self.start.record + self.place(index) as u64 + 1
    }

    /// How many records of the whole run come before this one. Seed its random choices by this.
    pub fn ordinal(&self, index: usize) -> u64 {
        self.start.ordinal + self.place(index) as u64
    }

    /// Runs `step` after those of all earlier chunks and before those of later ones, for
    /// commands that look across records. Call it at most once a chunk.
    pub fn in_order<R>(&self, step: impl FnOnce() -> R) -> R {
        self.turnstile.wait_for(self.start.chunk);
        let result = step();
        self.turnstile.pass(self.start.chunk);
        result
    }

    /// A record's place among all of the chunk's, the unreadable too.
    fn place(&self, index: usize) -> usize {
        let before = |(earlier, (place, _)): &(usize, &(usize, Fault))| place - earlier <= index;
        index + self.faults.iter().enumerate().take_while(before).count()
    }

    #[inline(never)]
    pub(super) fn write_faults_before(&mut self, index: usize) {
        while let Some((place, fault)) = self.faults.get(self.faults_written)
            && place - self.faults_written <= index
        {
            self.faults_written += 1;
            if !self.layout.error_rows {
                self.tally.count(Status::ERROR, None);
                self.tell_left_out(*place, &fault.cause);
                continue;
            }
            if self.tally.first_error.is_none() {
                self.tally.first_error = Some(fault.cause.clone().at(self.source()));
            }
            self.write(*place, &ErrorRow(self.layout, fault), None, &[]);
        }
    }

    #[inline(always)]
    fn write(&mut self, place: usize, row: &impl Row, time: Option<Duration>, edits: &[Edit]) {
        self.write_as(self.layout.format, place, row, time, edits);
    }

    #[inline(always)]
    fn write_as(
        &mut self,
        format: Format,
        place: usize,
        row: &impl Row,
        time: Option<Duration>,
        edits: &[Edit],
    ) {
        self.tally.count(row.status(), time);
        match format {
            Format::Csv => self.encode::<Csv>(place, row, time, edits),
            Format::Jsonl => self.encode::<Json>(place, row, time, edits),
            Format::Parquet => self.encode::<Packed>(place, row, time, edits),
            Format::Lines => {
                let start = self.bytes.len();
                row.fields(&mut Answer(&mut self.bytes));
                if self.bytes.len() == start {
                    row.status().write(&mut self.bytes);
                }
                self.bytes.push(b'\n');
            }
        }
    }

    #[inline(always)]
    fn encode<'e, E: Encoder<'e>>(
        &'e mut self,
        place: usize,
        row: &impl Row,
        time: Option<Duration>,
        edits: &[Edit],
    ) {
        let Self { layout, start, kept, bytes, .. } = self;
        let mut out = E::begin(Line { out: bytes, status: row.status(), timings: layout.timings });
        if layout.sourced {
            out.out().extend_from_slice(&start.origin.field);
            out.field("record", &(start.record + place as u64 + 1));
        }
        row.fields(&mut out);
        out.effort("seconds", &time.map(|time| time.as_nanos() as f64 / 1e9));
        for ((name, holds), &column) in layout.kept.iter().zip(&start.origin.kept) {
            let edit = edits.iter().find(|edit| Some(edit.0) == column).map(|edit| &*edit.1);
            out.kept(name, *holds, edit.or_else(|| kept.get(place, column?)));
        }
        out.end();
    }
}
