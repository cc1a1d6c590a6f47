//! The threads and memory that the solvers of one run share.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::dfpn::ThreadCounts;
use super::entry::HexTable;

/// A limit on memory and a number of threads. Clones share the one limit.
#[derive(Clone)]
pub struct Resources {
    bytes: usize,
    /// How many threads of the current rayon pool one hard position may use.
    pub(super) threads: usize,
    reserved: Arc<Mutex<Vec<Reservation>>>,
}

/// The memory that a shared table holds until its last user drops it.
struct Reservation {
    bytes: usize,
    table: Weak<dyn Any + Send + Sync>,
}

/// The large table that all hard positions of one width share while they are being solved.
pub(super) struct SharedTable<const W: usize> {
    pub(super) table: HexTable<W>,
    pub(super) busy: ThreadCounts,
}

impl Resources {
    pub fn new(megabytes: usize, threads: usize) -> Self {
        let bytes = megabytes.max(1).saturating_mul(1 << 20);
        Self { bytes, threads: threads.max(1), reserved: Arc::default() }
    }

    /// The table in which each solver starts. Its size must not depend on the threads, or the
    /// winning move would.
    pub(super) fn private<const W: usize>(&self) -> HexTable<W> {
        HexTable::with_bytes((self.bytes / 16).min(W << 22))
    }

    /// The table in use for this width, or a new one in three quarters of the memory that is free.
    pub(super) fn shared<const W: usize>(&self) -> Arc<SharedTable<W>> {
        let mut reserved = self.reserved.lock().unwrap_or_else(PoisonError::into_inner);
        reserved.retain(|one| one.table.strong_count() > 0);
        if let Some(shared) = reserved.iter().find_map(|one| one.table.upgrade()?.downcast().ok()) {
            return shared;
        }
        let bytes = (self.bytes - reserved.iter().map(|one| one.bytes).sum::<usize>()) / 4 * 3;
        let table = HexTable::with_bytes(bytes);
        let shared = Arc::new(SharedTable { table, busy: ThreadCounts::default() });
        reserved.push(Reservation { bytes, table: Arc::<SharedTable<W>>::downgrade(&shared) });
        shared
    }
}
