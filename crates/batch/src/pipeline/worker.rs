//! A worker: it takes chunks, parses them, and hands their rows on.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use ludograph_base::{Error, Result};
use ludograph_formats::input::{ReadAhead, Records};
use ludograph_formats::output::Schema;

use super::feed::{Feed, RawChunk};
use super::order::{Finished, Reorder};
use crate::options::Options;
use crate::pool::lock;
use crate::rows::{ChunkStart, Rows};
use crate::summary::ChunkStats;
use crate::turns::Turns;

/// Chunks are sized to take about this long: far above their overhead, yet short enough for the
/// workers to finish together.
const CHUNK_TIME: Duration = Duration::from_millis(8);

const SPIN_TIME: Duration = Duration::from_micros(100);

/// What one thread uses to take part in a run.
pub struct Worker<'a, T> {
    run: &'a Run<'a>,
    feed: &'a dyn SharedFeed<T>,
    /// When the last chunk was taken, and its length.
    last: Option<(Instant, usize)>,
    spare: Vec<Records<T>>,
    /// That of the source which the last chunk was from.
    read_ahead: Option<Arc<dyn ReadAhead>>,
}

/// A parsed chunk, which must be answered.
pub struct ParsedChunk<T> {
    start: ChunkStart,
    count: usize,
    records: Records<T>,
}

/// What the workers share.
pub(crate) struct Run<'a> {
    pub(crate) options: &'a Options,
    pub(crate) schema: &'a Schema,
    pub(crate) order: Reorder,
    pub(crate) turns: Turns,
    /// How many records are answered, and an estimate of how many there are, or 0.
    pub(crate) done: AtomicU64,
    pub(crate) expected: AtomicU64,
    pub(crate) failure: OnceLock<Error>,
}

/// The feed behind its lock. As a trait, it keeps the feed's lifetime out of the worker's type.
pub(crate) trait SharedFeed<T>: Sync {
    fn next(
        &self,
        size: usize,
        unanswered: u64,
        run: &Run,
        read_ahead: &mut Option<Arc<dyn ReadAhead>>,
    ) -> Result<Option<RawChunk<T>>>;
}

impl<T> SharedFeed<T> for Mutex<Feed<'_, T>> {
    fn next(
        &self,
        size: usize,
        unanswered: u64,
        run: &Run,
        read_ahead: &mut Option<Arc<dyn ReadAhead>>,
    ) -> Result<Option<RawChunk<T>>> {
        // A worker with unanswered chunks does not wait for the lock. When the reading is done
        // ahead the lock is held only briefly, so it spins for a moment.
        let feed = match (unanswered, &read_ahead) {
            (0, _) => Some(spin(|| self.try_lock().ok()).unwrap_or_else(|| lock(self))),
            (_, Some(_)) => spin(|| self.try_lock().ok()),
            (_, None) => self.try_lock().ok(),
        };
        let Some(mut feed) = feed else { return Ok(None) };
        let chunk = feed.next(size, unanswered, run.schema);
        run.expected.store(feed.expected_records().unwrap_or(0), Relaxed);
        *read_ahead = feed.read_ahead();
        chunk
    }
}

/// Tries for a moment. Cutting a chunk takes less time than falling asleep and being woken.
fn spin<R>(attempt: impl Fn() -> Option<R>) -> Option<R> {
    attempt().or_else(|| {
        let started = Instant::now();
        let tries = std::iter::repeat_with(|| (0..16).for_each(|_| std::hint::spin_loop()));
        tries.take_while(|()| started.elapsed() < SPIN_TIME).find_map(|()| attempt())
    })
}

/// Ends a chunk's turn when dropped, so that later chunks go on even if its worker panics.
struct Turn<'a>(&'a Turns, u64);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.pass(self.1);
    }
}

impl<T> AsRef<[T]> for ParsedChunk<T> {
    /// The readable records.
    fn as_ref(&self) -> &[T] {
        &self.records.good
    }
}

impl<'a, T> Worker<'a, T> {
    pub(crate) fn new(run: &'a Run<'a>, feed: &'a dyn SharedFeed<T>) -> Self {
        Self { run, feed, last: None, spare: Vec::new(), read_ahead: None }
    }

    /// The next chunk, or `None` if the run is over. A worker that still holds `unanswered`
    /// records may also get `None` for now: reading would wait, or the rest is for others.
    pub fn take(&mut self, unanswered: usize) -> Option<ParsedChunk<T>> {
        let Run { options, order, .. } = self.run;
        if !(if unanswered == 0 { order.wait_for_room() } else { order.has_room() }) {
            return None;
        }
        let fitting = self.last.map_or(0, |(taken, count)| {
            let fitting = count as f64 * CHUNK_TIME.div_duration_f64(taken.elapsed());
            (fitting as usize).min(8 * count)
        });
        let read_ahead = self.read_ahead.clone();
        if let Some(ahead) = &read_ahead {
            ahead.begin();
            spin(|| ahead.is_ready().then_some(()));
        }
        let piece = self.feed.next(fitting, unanswered as u64, self.run, &mut self.read_ahead);
        read_ahead.inspect(|ahead| ahead.end());
        // An unreadable source ends the feed; what was taken before is still answered.
        let (start, chunk) =
            piece.unwrap_or_else(|error| self.run.failure.set(error).ok().and(None))?;
        let count = chunk.count();
        self.last = Some((Instant::now(), count));
        let mut records = self.spare.pop().unwrap_or_else(|| Records::new(options.keep_columns));
        records.clear();
        chunk.parse(&mut records);
        Some(ParsedChunk { start, count, records })
    }

    /// Hands on the rows that `job` writes for a chunk. An error from it ends the run.
    pub fn answer(
        &mut self,
        chunk: ParsedChunk<T>,
        job: impl FnOnce(&[T], &mut Rows) -> Result<()>,
    ) {
        let (run, ParsedChunk { start, count, records }) = (self.run, chunk);
        let turn = Turn(&run.turns, start.chunk);
        let mut rows = Rows {
            options: run.options,
            schema: run.schema,
            start: &start,
            faults: &records.faults,
            kept: &records.kept,
            turns: &run.turns,
            faults_written: 0,
            bytes: run.order.buffer(),
            stats: ChunkStats::default(),
        };
        if let Err(error) = job(&records.good, &mut rows) {
            run.failure.get_or_init(|| error);
            return run.order.stop();
        }
        drop(turn);
        rows.write_faults_before(usize::MAX);
        let Rows { bytes, stats, .. } = rows;
        let (chunk, end, round) = (start.chunk, start.ordinal + count as u64, start.round);
        run.order.deliver(Finished { chunk, records: count, end, round, bytes, stats });
        run.done.fetch_add(count as u64, Relaxed);
        self.spare.push(records);
        // Writing may have left this thread frames to compress.
        while rayon::yield_local() == Some(rayon::Yield::Executed) {}
    }
}

/// Keeps the others from waiting for rows that will not come.
impl<T> Drop for Worker<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.run.order.stop();
        }
    }
}
