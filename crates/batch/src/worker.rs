//! A worker: it takes chunks, parses them, and hands their rows on.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ludograph_base::{Error, Result};
use ludograph_formats::input::Records;

use super::feed::Piece;
use super::layout::Layout;
use super::options::Options;
use super::order::{Finished, Order, Turnstile};
use super::rows::{Rows, Start};
use super::summary::Tally;
use super::watch::Progress;

/// Chunks are sized to take about this long: far above their overhead, yet short enough for the
/// workers to finish together.
const CHUNK_TIME: Duration = Duration::from_millis(8);

/// One thread's hold on the run.
pub struct Worker<'a, T> {
    run: &'a Run<'a, T>,
    /// When the last chunk was taken, and its length.
    last: Option<(Instant, usize)>,
    spare: Vec<Records<T>>,
}

/// A parsed chunk, which must be answered.
pub struct Load<T> {
    start: Start,
    count: usize,
    records: Records<T>,
}

/// What the workers share.
pub(super) struct Run<'a, T> {
    pub(super) options: &'a Options,
    pub(super) layout: &'a Layout,
    /// [`Feed::next`](super::feed::Feed::next), under its lock.
    pub(super) cut: &'a (dyn Fn(usize, u64) -> Result<Option<Piece<T>>> + Sync),
    pub(super) order: Order,
    pub(super) turnstile: Turnstile,
    pub(super) progress: &'a Progress,
    pub(super) failure: OnceLock<Error>,
}

/// Frees those who wait for a chunk, even if its worker panics.
struct Turn<'a>(&'a Turnstile, u64);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.pass(self.1);
    }
}

impl<T> AsRef<[T]> for Load<T> {
    /// The readable records.
    fn as_ref(&self) -> &[T] {
        &self.records.good
    }
}

impl<'a, T> Worker<'a, T> {
    pub(super) fn new(run: &'a Run<'a, T>) -> Self {
        Self { run, last: None, spare: Vec::new() }
    }

    /// The next chunk, or `None` if the run is over. A worker that still holds `unanswered`
    /// records may also get `None` for now: reading would wait, or the rest is for others.
    pub fn take(&mut self, unanswered: usize) -> Option<Load<T>> {
        let Run { options, order, .. } = self.run;
        if !(if unanswered == 0 { order.wait_for_room() } else { order.has_room() }) {
            return None;
        }
        let fitting = self.last.map_or(0, |(taken, count)| {
            let fitting = count as f64 * CHUNK_TIME.div_duration_f64(taken.elapsed());
            (fitting as usize).min(8 * count)
        });
        // An unreadable source ends the feed; what was taken before is still answered.
        let piece = (self.run.cut)(fitting, unanswered as u64);
        let (start, chunk) =
            piece.unwrap_or_else(|error| self.run.failure.set(error).ok().and(None))?;
        let count = chunk.count();
        self.last = Some((Instant::now(), count));
        let mut records = self.spare.pop().unwrap_or_else(|| Records::new(options.keep_columns));
        records.clear();
        chunk.parse(&mut records);
        Some(Load { start, count, records })
    }

    /// Hands on the rows that `job` writes for a chunk. An error from it ends the run.
    pub fn answer(&mut self, load: Load<T>, job: impl FnOnce(&[T], &mut Rows) -> Result<()>) {
        let (run, Load { start, count, records }) = (self.run, load);
        let turn = Turn(&run.turnstile, start.chunk);
        let mut rows = Rows {
            layout: run.layout,
            start: &start,
            faults: &records.faults,
            kept: &records.kept,
            turnstile: &run.turnstile,
            faults_written: 0,
            bytes: run.order.buffer(),
            tally: Tally::default(),
        };
        if let Err(error) = job(&records.good, &mut rows) {
            run.failure.get_or_init(|| error);
            return run.order.stop();
        }
        drop(turn);
        rows.write_faults_before(usize::MAX);
        let Rows { bytes, tally, .. } = rows;
        let (chunk, end, round) = (start.chunk, start.ordinal + count as u64, start.round);
        run.order.deliver(Finished { chunk, records: count, end, round, bytes, tally });
        run.progress.done.fetch_add(count as u64, Relaxed);
        self.spare.push(records);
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
