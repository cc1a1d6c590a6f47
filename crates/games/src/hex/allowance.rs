//! The threads and memory that the solvers of one run share.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::dfpn::Traffic;
use super::entry::Memory;

/// Clones share one bound on memory.
#[derive(Clone)]
pub struct Allowance {
    megabytes: usize,
    /// How many threads of the current rayon pool one hard position may use.
    pub(super) threads: usize,
    lent: Arc<Mutex<Vec<Loan>>>,
}

struct Loan {
    bytes: usize,
    commons: Weak<dyn Any + Send + Sync>,
}

/// The large table of all the hard positions of one width that are being solved.
pub(super) struct Commons<const W: usize> {
    pub(super) table: Memory<W>,
    pub(super) traffic: Traffic,
}

impl Allowance {
    pub fn new(megabytes: usize, threads: usize) -> Self {
        Self { megabytes: megabytes.max(1), threads: threads.max(1), lent: Arc::default() }
    }

    /// The table in which each solver starts. Its size must not depend on the threads, or the
    /// winning move would.
    pub(super) fn private<const W: usize>(&self) -> Memory<W> {
        Memory::with_bytes((self.bytes() / 16).min(W << 22))
    }

    /// The table in use for this width, or a new one in three quarters of the memory that is free.
    pub(super) fn commons<const W: usize>(&self) -> Arc<Commons<W>> {
        let mut lent = self.lent.lock().unwrap_or_else(PoisonError::into_inner);
        lent.retain(|loan| loan.commons.strong_count() > 0);
        if let Some(commons) = lent.iter().find_map(|loan| loan.commons.upgrade()?.downcast().ok())
        {
            return commons;
        }
        let bytes = (self.bytes() - lent.iter().map(|loan| loan.bytes).sum::<usize>()) / 4 * 3;
        let table = Memory::with_bytes(bytes);
        let commons = Arc::new(Commons { table, traffic: Traffic::default() });
        lent.push(Loan { bytes, commons: Arc::<Commons<W>>::downgrade(&commons) });
        commons
    }

    fn bytes(&self) -> usize {
        self.megabytes.saturating_mul(1 << 20)
    }
}
