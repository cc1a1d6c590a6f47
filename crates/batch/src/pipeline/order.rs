//! Puts finished chunks back in input order.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use ludograph_base::Error;

use crate::context::Context;
use crate::options::Options;
use crate::output::Output;
use crate::pool::lock;
use crate::summary::{ChunkStats, Summary};

/// How many bytes of rows may wait behind a slow chunk before workers stop reading.
const WINDOW_BYTES: usize = 32 << 20;

/// The rows of one chunk.
pub(crate) struct Finished {
    pub(crate) chunk: u64,
    pub(crate) records: usize,
    /// How many records of the run come before its end, and the round if this is a shard.
    pub(crate) end: u64,
    pub(crate) round: Option<usize>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) stats: ChunkStats,
}

/// There is no writer thread: whichever worker finds the sink free writes what is due, so that
/// one thread means one core and rows are written while they are still in its cache.
pub(crate) struct Reorder {
    context: Context,
    arrivals: (Sender<Finished>, Receiver<Finished>),
    spare_buffers: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
    sink: Mutex<Sink>,
    waiting_bytes: AtomicUsize,
    stopped: AtomicBool,
}

pub(crate) struct Sink {
    /// Taken when the run ends.
    pub(crate) output: Option<Output>,
    pub(crate) failure: Option<Error>,
    pub(crate) summary: Summary,
    /// The output and the summary cover the run's records up to this one.
    pub(crate) position: u64,
    /// Chunks that wait for an earlier one, and the number of the next to be written.
    early: BTreeMap<u64, Finished>,
    due: u64,
}

impl Finished {
    fn weight(&self) -> usize {
        self.bytes.capacity() + size_of::<Self>()
    }
}

impl Reorder {
    pub(crate) fn new(output: Output, summary: Summary, position: u64, options: &Options) -> Self {
        let threads = options.threads;
        let (output, early) = (Some(output), BTreeMap::new());
        Self {
            context: options.context.clone(),
            arrivals: bounded(2 * threads),
            spare_buffers: bounded(2 * threads),
            sink: Mutex::new(Sink { output, failure: None, summary, position, early, due: 0 }),
            waiting_bytes: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    pub(crate) fn buffer(&self) -> Vec<u8> {
        self.spare_buffers.1.try_recv().unwrap_or_default()
    }

    /// Waits until another chunk may start, helping with other workers' searches meanwhile.
    /// False if the run has stopped.
    pub(crate) fn wait_for_room(&self) -> bool {
        while !self.has_room() && !self.is_stopped() {
            self.write_due();
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        !self.is_stopped()
    }

    pub(crate) fn has_room(&self) -> bool {
        self.waiting_bytes.load(SeqCst) <= WINDOW_BYTES && !self.is_stopped()
    }

    pub(crate) fn deliver(&self, mut finished: Finished) {
        self.waiting_bytes.fetch_add(finished.weight(), SeqCst);
        while let Err(full) = self.arrivals.0.try_send(finished) {
            finished = full.into_inner();
            self.drain(&mut lock(&self.sink));
        }
        self.write_due();
    }

    /// A chunk that arrives while another thread holds the sink is left to that thread, so every
    /// holder calls this after letting go.
    pub(crate) fn write_due(&self) {
        while !self.arrivals.1.is_empty()
            && let Some(mut sink) = self.try_sink()
        {
            self.drain(&mut sink);
        }
    }

    fn drain(&self, sink: &mut Sink) {
        sink.early.extend(self.arrivals.1.try_iter().map(|finished| (finished.chunk, finished)));
        while let Some(mut finished) = sink.early.remove(&sink.due) {
            sink.due += 1;
            self.waiting_bytes.fetch_sub(finished.weight(), SeqCst);
            // A cancelled search may have stopped short of its answer, so its row is dropped.
            if sink.failure.is_none()
                && !self.context.is_cancelled()
                && let Some(output) = &mut sink.output
            {
                finished.round.inspect(|&round| output.enter_round(round));
                sink.failure = output.write(&finished.bytes).err();
                if sink.failure.is_some() {
                    self.stop();
                } else {
                    sink.summary.add(finished.records, finished.stats);
                    sink.position = finished.end;
                }
            }
            finished.bytes.clear();
            // With enough spare buffers, this one is dropped.
            let _ = self.spare_buffers.0.try_send(finished.bytes);
        }
    }

    pub(crate) fn try_sink(&self) -> Option<MutexGuard<'_, Sink>> {
        self.sink.try_lock().ok()
    }

    /// Waits for the sink, which is safe only if the output is a regular file.
    pub(crate) fn with_sink<R>(&self, look: impl FnOnce(&Sink) -> R) -> R {
        let result = look(&lock(&self.sink));
        self.write_due();
        result
    }

    /// Stops the run if its rows go to a pipe that has been closed.
    pub(crate) fn check_reader(&self) {
        if let Some(mut sink) = self.try_sink()
            && let Some(Err(closed)) = sink.output.as_ref().map(Output::check_reader)
        {
            sink.failure.get_or_insert(closed);
            self.stop();
        }
        self.write_due();
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, SeqCst);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(SeqCst) || self.context.is_cancelled()
    }

    pub(crate) fn into_sink(self) -> Sink {
        self.drain(&mut lock(&self.sink));
        self.sink.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
