//! The inputs of a run, one after another, as numbered chunks.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use ludograph_base::{Error, Result};
use ludograph_formats::input::{Chunk, Gauge, Reader, Source};

use super::evidence::Tap;
use super::journal::Journal;
use super::layout::Layout;
use super::options::Options;
use super::rows::{Origin, Start};
use super::shard::Block;

/// How many records are skipped at a time: few enough to stay in cache.
const SKIPPED: usize = 256;

/// A read from a pipe may wait for long, and with it the rows that its worker still owes. The
/// first records are spared that, so that a slow pipe soon shows rows.
const PROMPT_RECORDS: u64 = 8192;

/// Tells a source's format and gives the reader for it.
pub(super) type Open<'a, T> = &'a (dyn Fn(Source) -> Result<Box<dyn Reader<T>>> + Sync);

/// A chunk, and where it starts.
pub(super) type Piece<T> = (Start, Box<dyn Chunk<T>>);

pub(super) struct Feed<'a, T> {
    options: &'a Options,
    open: Option<Open<'a, T>>,
    /// The inputs not yet opened.
    paths: &'a [PathBuf],
    reader: Option<Box<dyn Reader<T>>>,
    name: String,
    next: Start,
    extent: Extent,
    /// How many records an earlier run has answered.
    resume_at: u64,
    /// From this record on, a worker may take a chunk before it has answered its last.
    overlap_from: u64,
    tap: Option<Tap>,
}

/// What is known of the run's length.
enum Extent {
    Records(u64),
    /// Stored bytes: of all inputs, of those before the current one, and of the current one.
    Bytes {
        total: u64,
        before: u64,
        current: u64,
        gauge: Arc<Gauge>,
    },
}

fn stored_bytes(path: &PathBuf) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

impl<'a, T> Feed<'a, T> {
    /// Opens the first input, whose other columns become the layout's.
    pub(super) fn files(
        options: &'a Options,
        open: Open<'a, T>,
        layout: &mut Layout,
        journal: &Journal,
    ) -> Result<Self> {
        let total = options.inputs.iter().map(stored_bytes).sum();
        let overlap_from = match &options.inputs[..] {
            paths if paths.iter().all(|path| path != "-" && path.is_file()) => 0,
            [_] => PROMPT_RECORDS,
            _ => u64::MAX,
        };
        let mut feed = Self {
            options,
            overlap_from,
            open: Some(open),
            paths: &options.inputs,
            reader: None,
            name: String::new(),
            next: Start::default(),
            extent: Extent::Bytes { total, before: 0, current: 0, gauge: Arc::default() },
            resume_at: journal.position(),
            tap: journal.tap(),
        };
        feed.open_next()?;
        if let Some(reader) = feed.reader.as_ref().filter(|_| options.keep_columns) {
            layout.keep(reader.columns(), reader.holds());
        }
        feed.enter_source(layout)?;
        Ok(feed)
    }

    /// Records that the command makes itself.
    pub(super) fn made(
        options: &'a Options,
        name: &str,
        reader: Box<dyn Reader<T>>,
        count: u64,
        layout: &Layout,
        journal: &Journal,
    ) -> Result<Self> {
        let mut feed = Self {
            options,
            overlap_from: 0,
            open: None,
            paths: &[],
            reader: Some(reader),
            name: name.into(),
            next: Start::default(),
            extent: Extent::Records(count),
            resume_at: journal.position(),
            tap: journal.tap(),
        };
        feed.enter_source(layout)?;
        Ok(feed)
    }

    /// The next chunk, of about `size` records, for a worker that still holds `unanswered` ones.
    /// After an error there are no more.
    pub(super) fn next(
        &mut self,
        size: usize,
        unanswered: u64,
        layout: &Layout,
    ) -> Result<Option<Piece<T>>> {
        if unanswered > 0 && self.next.ordinal < self.overlap_from {
            return Ok(None);
        }
        // Near the end, leave the other workers their share.
        let share = match (self.options.threads as u64, self.records_left()) {
            (threads @ 2.., Some(left)) if unanswered * (threads - 1) > left => return Ok(None),
            (threads @ 2.., Some(left)) => (left / (2 * threads)) as usize,
            _ => size,
        };
        // A power of two fills whole vectors.
        let size: usize = 1 << size.min(share).max(1).ilog2();
        let (least, most) = self.options.chunk.clone().into_inner();
        self.read(size.clamp(least, most), layout).inspect_err(|_| self.reader = None)
    }

    /// An estimate of the number of records that this run, or this shard, has in all.
    pub(super) fn expected_records(&self) -> Option<u64> {
        Some(self.input_records()? / self.shards())
    }

    fn records_left(&self) -> Option<u64> {
        Some(self.input_records()?.saturating_sub(self.next.ordinal) / self.shards())
    }

    fn shards(&self) -> u64 {
        self.options.shard.map_or(1, |shard| shard.count)
    }

    fn input_records(&self) -> Option<u64> {
        match &self.extent {
            Extent::Records(count) => Some(*count),
            Extent::Bytes { total, before, current, gauge } => {
                let used = *before as f64 + *current as f64 * gauge.fraction()?;
                (used > 0.).then(|| (self.next.ordinal as f64 * *total as f64 / used) as u64)
            }
        }
    }

    /// Whether the next record is to be answered here, and how many in a row are like it in that.
    fn stretch(&mut self) -> (bool, u64) {
        let ordinal = self.next.ordinal;
        if ordinal < self.resume_at {
            return (false, self.resume_at - ordinal);
        }
        let Some(shard) = self.options.shard else { return (true, u64::MAX) };
        let block = Block::around(ordinal, shard.count);
        self.next.round = Some(block.round);
        (block.shard == shard.number, block.end - ordinal)
    }

    fn read(&mut self, limit: usize, layout: &Layout) -> Result<Option<Piece<T>>> {
        while let ((is_ours, length), Some(reader)) = (self.stretch(), &mut self.reader) {
            // The records of others are counted and dropped, unparsed.
            let limit = if is_ours { limit } else { SKIPPED.min(*self.options.chunk.end()) };
            let chunk = reader.read(length.min(limit as u64) as usize);
            let Some(chunk) = chunk.map_err(|error| error.at(&self.name))? else {
                self.tap.as_ref().map_or(Ok(()), Tap::detach)?;
                self.open_next()?;
                self.enter_source(layout)?;
                self.check_input()?;
                continue;
            };
            let start = is_ours.then(|| self.next.clone());
            self.next.record += chunk.count() as u64;
            self.next.ordinal += chunk.count() as u64;
            self.check_input()?;
            if let Some(start) = start {
                self.next.chunk += 1;
                return Ok(Some((start, chunk)));
            }
        }
        Ok(None)
    }

    fn check_input(&self) -> Result<()> {
        let is_last = self.reader.is_none();
        self.tap.as_ref().map_or(Ok(()), |tap| tap.check(self.next.ordinal, is_last))
    }

    fn open_next(&mut self) -> Result<()> {
        self.reader = None;
        let (Some(open), Some(path)) = (self.open, self.paths.split_off_first()) else {
            return Ok(());
        };
        let at_path = |error: Error| error.at(path.display());
        let mut source = Source::open(path).map_err(at_path)?;
        self.tap.iter().for_each(|tap| tap.attach(path, &mut source));
        if let Extent::Bytes { before, current, gauge, .. } = &mut self.extent {
            *before += std::mem::replace(current, stored_bytes(path));
            *gauge = source.gauge.clone();
        }
        self.name = source.name.clone();
        self.reader = Some(open(source).map_err(at_path)?);
        Ok(())
    }

    fn enter_source(&mut self, layout: &Layout) -> Result<()> {
        let Some(reader) = &self.reader else { return Ok(()) };
        let columns = if self.options.keep_columns { reader.columns() } else { &[] };
        let kept = layout.match_kept(columns).map_err(|error| error.at(&self.name))?;
        self.next.origin = Arc::new(Origin::new(&self.name, layout.format, kept));
        self.next.record = 0;
        Ok(())
    }
}
