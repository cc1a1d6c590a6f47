//! Solvers that are kept from one chunk to the next.

use std::sync::Mutex;

use super::order::lock;

/// Lends each thread the state it used last, so tables and buffers are made once and stay in
/// that core's cache.
pub struct Pool<S, F> {
    make: F,
    shelves: Vec<Shelf<S>>,
}

/// A stack, as a thread that waits inside one record may take up another. It has a cache line
/// to itself.
#[repr(align(128))]
struct Shelf<S>(Mutex<Vec<S>>);

impl<S, F: Fn() -> S> Pool<S, F> {
    pub fn new(threads: usize, make: F) -> Self {
        Self { make, shelves: (0..threads).map(|_| Shelf(Mutex::default())).collect() }
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        let shelf = &self.shelves[rayon::current_thread_index().unwrap_or(0) % self.shelves.len()];
        let spare = lock(&shelf.0).pop();
        let mut state = spare.unwrap_or_else(&self.make);
        let result = work(&mut state);
        lock(&shelf.0).push(state);
        result
    }
}
