//! Puts finished chunks back in input order.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use ludograph_base::Error;

use super::output::Output;
use super::summary::{Summary, Tally};

/// How many bytes of rows may wait behind a slow chunk before workers stop reading.
const WINDOW_BYTES: usize = 32 << 20;

/// The rows of one chunk.
pub(super) struct Finished {
    pub(super) chunk: u64,
    pub(super) records: usize,
    /// How many records of the run come before its end, and the round if this is a shard.
    pub(super) end: u64,
    pub(super) round: Option<usize>,
    pub(super) bytes: Vec<u8>,
    pub(super) tally: Tally,
}

/// There is no writer thread: whichever worker finds the sink free writes what is due, so that
/// one thread means one core and rows are written while they are still in its cache.
pub(super) struct Order {
    arrivals: (Sender<Finished>, Receiver<Finished>),
    spare_buffers: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
    sink: Mutex<Sink>,
    waiting_bytes: AtomicUsize,
    stopped: AtomicBool,
}

pub(super) struct Sink {
    /// Taken when the run ends.
    pub(super) output: Option<Output>,
    pub(super) failure: Option<Error>,
    pub(super) summary: Summary,
    /// The output and the summary cover the run's records up to this one.
    pub(super) position: u64,
    /// Whether rows were dropped because of Ctrl-C.
    pub(super) is_short: bool,
    early: BTreeMap<u64, Finished>,
    due: u64,
}

/// Lets chunks through one at a time, in order.
#[derive(Default)]
pub(super) struct Turnstile {
    /// The chunk whose turn it is, and later ones that want no turn.
    state: Mutex<(u64, std::collections::BTreeSet<u64>)>,
    moved: Condvar,
}

/// A panic is reported where its thread is joined; the others only need to wind down.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Finished {
    fn weight(&self) -> usize {
        self.bytes.capacity() + size_of::<Self>()
    }
}

impl Order {
    pub(super) fn new(output: Output, summary: Summary, position: u64, threads: usize) -> Self {
        let (output, early) = (Some(output), BTreeMap::new());
        Self {
            arrivals: bounded(2 * threads),
            spare_buffers: bounded(2 * threads),
            sink: Mutex::new(Sink {
                output,
                failure: None,
                summary,
                position,
                is_short: false,
                early,
                due: 0,
            }),
            waiting_bytes: AtomicUsize::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    pub(super) fn buffer(&self) -> Vec<u8> {
        self.spare_buffers.1.try_recv().unwrap_or_default()
    }

    /// Waits until another chunk may start, helping with other workers' searches meanwhile.
    /// False if the run has stopped.
    pub(super) fn wait_for_room(&self) -> bool {
        while !self.has_room() && !self.is_stopped() {
            self.write_due();
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        !self.is_stopped()
    }

    pub(super) fn has_room(&self) -> bool {
        self.waiting_bytes.load(SeqCst) <= WINDOW_BYTES && !self.is_stopped()
    }

    pub(super) fn deliver(&self, mut finished: Finished) {
        self.waiting_bytes.fetch_add(finished.weight(), SeqCst);
        while let Err(full) = self.arrivals.0.try_send(finished) {
            finished = full.into_inner();
            self.drain(&mut lock(&self.sink));
        }
        self.write_due();
    }

    /// A chunk that arrives while another thread holds the sink is left to that thread, so every
    /// holder calls this after letting go.
    pub(super) fn write_due(&self) {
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
            // A search that saw Ctrl-C may have stopped short of its answer.
            sink.is_short |= super::is_interrupted();
            if sink.failure.is_none()
                && !sink.is_short
                && let Some(output) = &mut sink.output
            {
                finished.round.inspect(|&round| output.enter_round(round));
                sink.failure = output.write(&finished.bytes).err();
                if sink.failure.is_some() {
                    self.stop();
                } else {
                    sink.summary.add(finished.records, finished.tally);
                    sink.position = finished.end;
                }
            }
            finished.bytes.clear();
            // With enough spare buffers, this one is dropped.
            let _ = self.spare_buffers.0.try_send(finished.bytes);
        }
    }

    pub(super) fn try_sink(&self) -> Option<MutexGuard<'_, Sink>> {
        self.sink.try_lock().ok()
    }

    /// Waits for the sink, which is safe only if the output is a regular file.
    pub(super) fn with_sink<R>(&self, look: impl FnOnce(&Sink) -> R) -> R {
        let result = look(&lock(&self.sink));
        self.write_due();
        result
    }

    pub(super) fn stop(&self) {
        self.stopped.store(true, SeqCst);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(SeqCst)
    }

    pub(super) fn into_sink(self) -> Sink {
        self.drain(&mut lock(&self.sink));
        self.sink.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Turnstile {
    pub(super) fn wait_for(&self, chunk: u64) {
        drop(self.moved.wait_while(lock(&self.state), |(turn, _)| *turn < chunk));
    }

    /// Ends or gives up a chunk's turn. Doing so twice is harmless.
    pub(super) fn pass(&self, chunk: u64) {
        let (turn, passed) = &mut *lock(&self.state);
        if chunk >= *turn {
            passed.insert(chunk);
            while passed.remove(turn) {
                *turn += 1;
            }
            self.moved.notify_all();
        }
    }
}
