//! The threads of a run, and the solvers that they keep from one chunk to the next.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ludograph_base::{Error, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::system::address_space_limit;

/// Searches recurse once a move. Untouched stack costs no memory.
pub const STACK_BYTES: usize = 64 << 20;
const MIN_STACK_BYTES: usize = 2 << 20;

/// How many threads a run has unless it is told otherwise.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Each run has threads of its own. Rayon's global ones would be missing after a `fork`.
pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    // Even untouched stack counts against a limit on address space, so stacks get a quarter of that.
    let share = address_space_limit().map_or(usize::MAX, |limit| limit / 4 / threads);
    let stack = share.clamp(MIN_STACK_BYTES, STACK_BYTES);
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(stack).build();
    pool.map_err(|error| Error::new(error).at(format_args!("starting {threads} threads")))
}

/// Ignores poisoning: a panic is reported where its thread is joined, and the other threads only
/// need to wind down.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lends each thread the state it used last, so tables and buffers are made once and stay in
/// that core's cache.
pub struct Pool<S, F> {
    make: F,
    slots: Vec<Slot<S>>,
}

/// One thread's states. It may need several, because a thread that waits inside one record can
/// start on another. The alignment keeps threads from sharing a cache line.
#[repr(align(128))]
struct Slot<S>(Mutex<Vec<S>>);

impl<S, F: Fn() -> S> Pool<S, F> {
    pub fn new(threads: usize, make: F) -> Self {
        Self { make, slots: (0..threads).map(|_| Slot(Mutex::default())).collect() }
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        let slot = &self.slots[rayon::current_thread_index().unwrap_or(0) % self.slots.len()];
        let spare = lock(&slot.0).pop();
        let mut state = spare.unwrap_or_else(&self.make);
        let result = work(&mut state);
        lock(&slot.0).push(state);
        result
    }

    /// Maps items that may be slow, in parts that idle threads can take over.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], map: impl Fn(&mut S, &T) -> R + Sync) -> Vec<R>
    where
        S: Send,
        F: Sync,
    {
        let map_part =
            |part: &[T]| self.with(|state| part.iter().map(|one| map(state, one)).collect());
        match items {
            [] => Vec::new(),
            // A run on the caller's own thread has nobody to share with.
            _ if rayon::current_thread_index().is_none() => map_part(items),
            _ => {
                let parts = items.par_chunks(items.len().div_ceil(256)).with_max_len(1);
                parts.map(map_part).collect::<Vec<Vec<R>>>().into_iter().flatten().collect()
            }
        }
    }
}
