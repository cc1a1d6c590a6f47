//! Where a worker puts the rows of one chunk.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use ludograph_formats::input::{Fault, Kept};
use ludograph_formats::output::{
    Answer, Csv, Encoder, ErrorRow, Fields, Format, Json, Line, Packed, Row, Schema, Status, Value,
    append_short,
};

use crate::options::Options;
use crate::output::frame_part;
use crate::summary::ChunkStats;
use crate::turns::Turns;

/// The source that a chunk is from.
#[derive(Default)]
pub(crate) struct Origin {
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
pub(crate) struct ChunkStart {
    pub(crate) origin: Arc<Origin>,
    /// How many chunks of the run, records of the source and records of the run come before it.
    pub(crate) chunk: u64,
    pub(crate) record: u64,
    pub(crate) ordinal: u64,
    /// For a shard, the round in which it was dealt these records.
    pub(crate) round: Option<usize>,
}

/// Encodes rows as they are pushed, and puts the `error` rows of unreadable records between
/// them. An `index` counts the chunk's readable records, as the verb sees them.
pub struct Rows<'a> {
    pub(crate) options: &'a Options,
    pub(crate) schema: &'a Schema,
    pub(crate) start: &'a ChunkStart,
    pub(crate) faults: &'a [(usize, Fault)],
    pub(crate) kept: &'a Kept,
    pub(crate) turns: &'a Turns,
    pub(crate) faults_written: usize,
    pub(crate) bytes: Vec<u8>,
    pub(crate) stats: ChunkStats,
}

impl Origin {
    pub(crate) fn new(name: &str, format: Format, kept: Vec<Option<usize>>) -> Self {
        let mut field = Vec::new();
        let line = Line { out: &mut field, status: Status::SOLVED, timings: false };
        match format {
            Format::Jsonl => Json(line).field("source", name),
            Format::Parquet | Format::Table => Packed(line).field("source", name),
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
        match self.schema.format {
            Format::Lines => self.push_all_as(Format::Lines, rows),
            Format::Csv => self.push_all_as(Format::Csv, rows),
            Format::Table => self.push_all_as(Format::Table, rows),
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
            self.stats.count(row.status(), time);
            self.write_as(format, index + self.faults_written, &row, time, &[]);
        }
    }

    /// Like `push`, for verbs that write the input's records again. `edits` replace some of the
    /// source's columns.
    pub fn push_copy(&mut self, index: usize, row: &impl Row, edits: &[Edit]) {
        self.write_faults_before(index);
        self.write(index + self.faults_written, row, None, edits);
    }

    /// Like `push`, for a row that belongs to a part, such as `train`. The summary counts it under
    /// that name, and it goes to that one of `Options::parts`, if there are any.
    pub fn push_to_part(&mut self, index: usize, row: &impl Row, part: usize, name: &str) {
        self.write_faults_before(index);
        self.stats.count_word(name.to_owned().into(), false);
        let start = self.bytes.len();
        self.write_as(self.schema.format, index + self.faults_written, row, None, &[]);
        if !self.options.parts.is_empty() {
            frame_part(&mut self.bytes, start, part);
        }
    }

    /// A record's row as bytes, which a verb may hold back for [`Closing`](crate::Closing).
    pub fn encoded(&mut self, index: usize, row: &impl Row) -> Box<[u8]> {
        let start = self.bytes.len();
        self.write_as(self.schema.format, self.place(index), row, None, &[]);
        self.bytes.drain(start..).collect()
    }

    /// Counts a record that gets no row. If the status is a failure, `cause` is printed.
    pub fn leave_out(&mut self, index: usize, status: Status, cause: &dyn Display) {
        self.write_faults_before(index);
        self.stats.count(status, None);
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
        self.options
            .context
            .tell(format_args!("ludograph: {source}: record {record} is left out: {cause}"));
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
    /// verbs that look across records. Call it at most once a chunk.
    pub fn in_order<R>(&self, step: impl FnOnce() -> R) -> R {
        self.turns.wait_for(self.start.chunk);
        let result = step();
        self.turns.pass(self.start.chunk);
        result
    }

    /// A record's place among all of the chunk's, the unreadable too.
    fn place(&self, index: usize) -> usize {
        let before = |(earlier, (place, _)): &(usize, &(usize, Fault))| place - earlier <= index;
        index + self.faults.iter().enumerate().take_while(before).count()
    }

    #[inline(never)]
    pub(crate) fn write_faults_before(&mut self, index: usize) {
        while let Some((place, fault)) = self.faults.get(self.faults_written)
            && place - self.faults_written <= index
        {
            self.faults_written += 1;
            if !self.options.error_rows {
                self.stats.count(Status::ERROR, None);
                self.tell_left_out(*place, &fault.cause);
                continue;
            }
            if self.stats.first_error.is_none() {
                self.stats.first_error = Some(fault.cause.clone().at(self.source()));
            }
            self.write(*place, &ErrorRow(self.schema, fault), None, &[]);
        }
    }

    #[inline(always)]
    fn write(&mut self, place: usize, row: &impl Row, time: Option<Duration>, edits: &[Edit]) {
        self.stats.count(row.status(), time);
        self.write_as(self.schema.format, place, row, time, edits);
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
        match format {
            Format::Csv => self.encode::<Csv>(place, row, time, edits),
            Format::Jsonl => self.encode::<Json>(place, row, time, edits),
            Format::Parquet | Format::Table => self.encode::<Packed>(place, row, time, edits),
            Format::Lines => {
                let start = self.bytes.len();
                row.fields(&mut Answer(&mut self.bytes));
                if self.bytes.len() == start {
                    if !self.options.error_rows && row.status().failed {
                        return;
                    }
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
        let Self { schema, start, kept, bytes, .. } = self;
        let mut out = E::begin(Line { out: bytes, status: row.status(), timings: schema.timings });
        if schema.sourced {
            append_short(out.out(), &start.origin.field);
            out.field("record", &(start.record + place as u64 + 1));
        }
        row.fields(&mut out);
        out.effort("seconds", &time.map(|time| time.as_nanos() as f64 / 1e9));
        for ((name, holds), &column) in schema.kept.iter().zip(&start.origin.kept) {
            let edit = edits.iter().find(|edit| Some(edit.0) == column).map(|edit| &*edit.1);
            let (holds, text) = holds.typed(edit.or_else(|| kept.get(place, column?)));
            out.kept(name, holds, text);
        }
        out.end();
    }
}
