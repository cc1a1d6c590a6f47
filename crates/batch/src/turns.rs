//! For verbs that look across records: lets the chunks take a step one at a time, in order.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};

use crate::pool::lock;

#[derive(Default)]
pub(crate) struct Turns {
    /// The chunk whose turn it is, and later ones that want no turn.
    state: Mutex<(u64, BTreeSet<u64>)>,
    moved: Condvar,
}

impl Turns {
    pub(crate) fn wait_for(&self, chunk: u64) {
        drop(self.moved.wait_while(lock(&self.state), |(turn, _)| *turn < chunk));
    }

    /// Ends or gives up a chunk's turn. Doing so twice is harmless.
    pub(crate) fn pass(&self, chunk: u64) {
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
