//! A fixed number of permits.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

pub(super) struct Slots {
    free: Receiver<&'static AtomicBool>,
    give_back: Sender<&'static AtomicBool>,
}

/// Returns to its [`Slots`] when dropped.
pub(super) struct Slot<'a> {
    /// Starts unset. Setting it asks the work in this slot to end.
    pub(super) stop: &'static AtomicBool,
    home: &'a Slots,
}

impl Slots {
    /// Leaks a byte for each slot, so that a `Budget` can refer to it and still be `Copy`.
    pub(super) fn new(count: usize) -> Self {
        let (give_back, free) = crossbeam_channel::bounded(count);
        while give_back.try_send(&*Box::leak(Box::default())).is_ok() {}
        Self { free, give_back }
    }

    pub(super) fn take(&self) -> Slot<'_> {
        Slot { stop: self.free.recv().expect("the sender is ours"), home: self }
    }

    pub(super) fn take_within(&self, time: Duration) -> Option<Slot<'_>> {
        self.free.recv_timeout(time).ok().map(|stop| Slot { stop, home: self })
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.stop.store(false, Relaxed);
        self.home.give_back.send(self.stop).expect("the receiver is ours");
    }
}
