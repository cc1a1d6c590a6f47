//! The inputs of a run, one after another, as numbered chunks.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use ludograph_base::{Error, Result};
use ludograph_formats::input::{Chunk, Gauge, ReadAhead, Reader, Source, by_record};
use ludograph_formats::output::Schema;

use crate::checkpoint::{Checkpointer, ReadChecksum};
use crate::options::Options;
use crate::rows::{ChunkStart, Origin};
use crate::shard::Block;
use crate::system::widen_pipe;

/// How many records are skipped at a time: few enough to stay in cache.
const SKIPPED: usize = 1024;

/// A read from a pipe may block, and that holds up the rows of any chunk that the same worker has
/// in hand. So that a slow pipe shows its first rows soon, workers hold one chunk at a time until
/// this many records have been read.
const PROMPT_RECORDS: u64 = 8192;

/// Tells a source's form, and gives the reader for it.
pub type Open<'a, T> = Box<dyn Fn(Source) -> Result<Box<dyn Reader<T>>> + Send + Sync + 'a>;

/// Where a run's records come from.
pub enum Input<'a, T> {
    /// The files in `Options::inputs`.
    Files(Open<'a, T>),
    /// Records in memory, or made on the spot. With a `source`, rows begin `source,record`.
    Reader { source: Option<&'a str>, reader: Box<dyn Reader<T> + 'a>, count: Option<u64> },
}

impl<'a, T: Send + 'static> Input<'a, T> {
    /// `count` records that the verb makes itself.
    pub fn made(
        source: Option<&'a str>,
        count: u64,
        mut records: impl Iterator<Item = T> + Send + 'static,
    ) -> Self {
        let reader = by_record(Vec::new(), move || Ok(records.next().map(|one| (Ok(one), vec![]))));
        Self::Reader { source, reader, count: Some(count) }
    }
}

/// A chunk, and where it starts.
pub(crate) type RawChunk<T> = (ChunkStart, Box<dyn Chunk<T>>);

pub(crate) struct Feed<'a, T> {
    options: &'a Options,
    open: Option<Open<'a, T>>,
    /// The inputs not yet opened.
    paths: &'a [PathBuf],
    reader: Option<Box<dyn Reader<T> + 'a>>,
    name: String,
    next: ChunkStart,
    extent: Extent,
    /// How many records an earlier run has answered.
    resume_at: u64,
    /// From this record on, a worker may take a chunk before it has answered its last.
    overlap_from: u64,
    checksum: Option<ReadChecksum>,
}

/// What is known of the run's length.
enum Extent {
    Records(Option<u64>),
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
    /// Opens the first input, and adds the columns of all inputs to the schema if they are to be kept.
    pub(crate) fn new(
        options: &'a Options,
        input: Input<'a, T>,
        schema: &mut Schema,
        checkpointer: &Checkpointer,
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
            open: None,
            paths: &options.inputs,
            reader: None,
            name: String::new(),
            next: ChunkStart::default(),
            extent: Extent::Bytes { total, before: 0, current: 0, gauge: Arc::default() },
            resume_at: checkpointer.position(),
            checksum: checkpointer.read_checksum(),
        };
        match input {
            Input::Files(open) => {
                feed.open = Some(open);
                feed.open_next()?;
            }
            Input::Reader { source, reader, count } => {
                (feed.name, feed.overlap_from) = (source.unwrap_or_default().into(), 0);
                (feed.reader, feed.extent) = (Some(reader), Extent::Records(count));
            }
        }
        if options.keep_columns {
            feed.keep_columns(schema);
        }
        feed.enter_source(schema)?;
        Ok(feed)
    }

    /// Keeps the union of the inputs' columns. A table without rows counts only if all are so, and
    /// a file that cannot be opened is reported in its turn.
    fn keep_columns(&self, schema: &mut Schema) {
        let mut has_rows = false;
        let mut keep = |reader: &dyn Reader<T>| {
            if !reader.is_header_only() {
                schema.keep(reader.columns(), reader.holds(), self.options.typed);
                has_rows = true;
            }
        };
        self.reader.iter().for_each(|first| keep(&**first));
        for path in self.paths.iter().filter(|&path| path != "-" && path.is_file()) {
            if self.options.context.is_cancelled() {
                break;
            }
            if let (Some(open), Ok(mut source)) = (&self.open, Source::open(path)) {
                source.is_trial = true;
                open(source).iter().for_each(|reader| keep(&**reader));
            }
        }
        if let Some(first) = self.reader.as_ref().filter(|_| !has_rows) {
            schema.keep(first.columns(), first.holds(), self.options.typed);
        }
    }

    /// The next chunk, of about `size` records, for a worker that still holds `unanswered` ones.
    /// After an error there are no more.
    pub(crate) fn next(
        &mut self,
        size: usize,
        unanswered: u64,
        schema: &Schema,
    ) -> Result<Option<RawChunk<T>>> {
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
        self.read(size.clamp(least, most), schema).inspect_err(|_| self.reader = None)
    }

    pub(crate) fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        self.reader.as_ref()?.read_ahead()
    }

    /// An estimate of the number of records that this run, or this shard, has in all.
    pub(crate) fn expected_records(&self) -> Option<u64> {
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
            Extent::Records(count) => *count,
            Extent::Bytes { total, before, current, gauge } => {
                let used = *before as f64 + *current as f64 * gauge.fraction()?;
                (used > 0.).then(|| (self.next.ordinal as f64 * *total as f64 / used) as u64)
            }
        }
    }

    /// Whether this run is to answer the next record, and for how many records that stays so.
    fn next_span(&mut self) -> (bool, u64) {
        let ordinal = self.next.ordinal;
        if ordinal < self.resume_at {
            return (false, self.resume_at - ordinal);
        }
        let Some(shard) = self.options.shard else { return (true, u64::MAX) };
        let block = Block::around(ordinal, shard.count);
        self.next.round = Some(block.round);
        match block.shard == shard.number {
            true => (true, block.end - ordinal),
            false => (false, block.next_of(shard) - ordinal),
        }
    }

    fn read(&mut self, limit: usize, schema: &Schema) -> Result<Option<RawChunk<T>>> {
        while let ((is_ours, length), Some(reader)) = (self.next_span(), &mut self.reader) {
            // The records of others are counted and dropped, unparsed.
            let limit = if is_ours { limit } else { SKIPPED.min(*self.options.chunk.end()) };
            let chunk = reader.read(length.min(limit as u64) as usize);
            let Some(chunk) = chunk.map_err(|error| error.at(&self.name))? else {
                self.checksum.as_ref().map_or(Ok(()), ReadChecksum::detach)?;
                self.open_next()?;
                self.enter_source(schema)?;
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
        self.checksum.as_ref().map_or(Ok(()), |checksum| checksum.check(self.next.ordinal, is_last))
    }

    fn open_next(&mut self) -> Result<()> {
        self.reader = None;
        let (Some(open), Some(path)) = (&self.open, self.paths.split_off_first()) else {
            return Ok(());
        };
        let at_path = |error: Error| error.at(path.display());
        if path == "-" {
            widen_pipe(std::io::stdin());
        }
        let mut source = Source::open(path).map_err(at_path)?;
        source.has_spare_thread = self.options.threads > 1;
        self.checksum.iter().for_each(|checksum| checksum.attach(path, &mut source));
        if let Extent::Bytes { before, current, gauge, .. } = &mut self.extent {
            *before += std::mem::replace(current, stored_bytes(path));
            *gauge = source.gauge.clone();
        }
        self.name = source.name.clone();
        self.reader = Some(open(source).map_err(at_path)?);
        Ok(())
    }

    fn enter_source(&mut self, schema: &Schema) -> Result<()> {
        let Some(reader) = &self.reader else { return Ok(()) };
        let is_kept = self.options.keep_columns && !reader.is_header_only();
        let columns = if is_kept { reader.columns() } else { &[] };
        let kept = schema.match_kept(columns).map_err(|error| error.at(&self.name))?;
        self.next.origin = Arc::new(Origin::new(&self.name, schema.format, kept));
        self.next.record = 0;
        Ok(())
    }
}
