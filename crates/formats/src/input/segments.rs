//! The lines of a plain file, found by many threads at once.
//!
//! The file is cut into segments of equal length, and a segment owns the lines that begin in it.
//! Any worker reads a segment and finds its lines. What is left for one thread at a time is to
//! take the segments in order and number their lines, which touches none of their bytes.
//!
//! ```text
//! file       ..5.\n3..8.7\n.1..9.\n4...2.\n..6..1\n
//! segments   |     0      |      1      |     2
//! owned by         0       1       1       2
//! ```
//!
//! Segments know only lines that end in LF or CRLF. At anything else, and before the file's end,
//! they stop, and [`Text`](super::Text) reads the rest as it would have read all.

use std::collections::VecDeque;
use std::fs::File;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use ludograph_base::bits::Simd;
use memchr::memchr;

use super::block::Block;
use super::records::ReadAhead;

/// A segment is sized to hold this many lines, which is as many as a chunk of easy puzzles takes.
/// So a worker mostly parses the bytes that it has just read.
pub(super) const SEGMENT_LINES: usize = 1024;
pub(super) const SEGMENT_BYTES: Range<usize> = 32 << 10..256 << 10;
/// How far past its end a segment is read, to finish its last line.
const OVERLAP: usize = 2 << 10;
/// How much of a segment is searched for line ends at a time.
const WINDOW: usize = 8 << 10;

/// The lines that begin in one range of the file.
pub(super) struct Segment {
    /// The lines that are records, numbered from 0.
    pub(super) block: Block,
    /// How many lines there are in all, and where they lie in the block's bytes.
    pub(super) line_count: u64,
    pub(super) span: Range<usize>,
}

/// What a segment holds once it has been read: nothing if the segments stop there.
type Slot = Arc<OnceLock<Option<Arc<Segment>>>>;

pub(super) struct Segments<R> {
    file: File,
    /// Where the first line starts, and each segment's length.
    start: u64,
    length: usize,
    is_record: Arc<R>,
    /// Whether a quote may hide a line end, and so stops the segments.
    heeds_quotes: bool,
    line_limit: usize,
    simd: Simd,
    queue: Mutex<Queue>,
    /// How many workers have read ahead, and have yet to ask for a chunk.
    askers: AtomicUsize,
}

/// The segments that have been claimed for reading and are not used up.
#[derive(Default)]
struct Queue {
    slots: VecDeque<Slot>,
    /// The number of the first.
    first: u64,
    has_stopped: bool,
}

impl<R: Fn(&[u8]) -> bool> Segments<R> {
    pub(super) fn new(
        file: File,
        (start, length): (u64, usize),
        is_record: Arc<R>,
        heeds_quotes: bool,
        line_limit: usize,
    ) -> Self {
        let (simd, queue, askers) = (Simd::best(), Mutex::default(), 0.into());
        Self { file, start, length, is_record, heeds_quotes, line_limit, simd, queue, askers }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first segment that is not used up, read now if nobody has. `None` once they stop.
    pub(super) fn front(&self) -> Option<Arc<Segment>> {
        let mut queue = self.queue();
        if queue.slots.is_empty() {
            queue.slots.push_back(Slot::default());
        }
        let (slot, number) = (queue.slots[0].clone(), queue.first);
        drop(queue);
        let segment = slot.get_or_init(|| self.read(number).map(Arc::new)).clone();
        if segment.is_none() {
            *self.queue() = Queue { has_stopped: true, ..Queue::default() };
        }
        segment
    }

    pub(super) fn pop_front(&self) {
        let mut queue = self.queue();
        queue.slots.pop_front();
        queue.first += 1;
    }

    fn read(&self, number: u64) -> Option<Segment> {
        // All segments but the first start a byte early, to see whether a line has just ended.
        let early = usize::from(number > 0);
        let offset = self.start + number * self.length as u64 - early as u64;
        let bytes = read_at(&self.file, offset, early + self.length + OVERLAP)?;
        let first = if number > 0 { memchr(b'\n', &bytes)? + 1 } else { 0 };
        let last = early + self.length - 1;
        let span = first..last + memchr(b'\n', &bytes[last..])? + 1;

        let sought = [b'\n', b'\r', if self.heeds_quotes { b'"' } else { b'\n' }];
        let mut lines = Vec::with_capacity(SEGMENT_LINES + 1);
        let (mut start, mut line_count, mut places) = (first, 0, Vec::new());
        for from in span.clone().step_by(WINDOW) {
            let window = &bytes[from..span.end.min(from + WINDOW)];
            for &place in self.simd.find_all(window, sought, &mut places) {
                let end = from + place as usize;
                let next = match bytes[end..] {
                    // The LF of a CRLF has been passed already.
                    _ if end < start => continue,
                    [b'\n', ..] => end + 1,
                    [b'\r', b'\n', ..] => end + 2,
                    _ => return None,
                };
                if next - start > self.line_limit {
                    return None;
                }
                if (self.is_record)(&bytes[start..end]) {
                    lines.push((line_count, start, end));
                }
                (start, line_count) = (next, line_count + 1);
            }
        }
        Some(Segment { block: Block { bytes, lines, limit: 0 }, line_count, span })
    }
}

impl<R: Fn(&[u8]) -> bool + Send + Sync> ReadAhead for Segments<R> {
    /// Keeps one segment claimed for each worker that is about to ask for a chunk.
    fn begin(&self) {
        let askers = self.askers.fetch_add(1, Relaxed) + 1;
        let mut queue = self.queue();
        if !queue.has_stopped && queue.slots.len() < askers {
            let (slot, number) = (Slot::default(), queue.first + queue.slots.len() as u64);
            queue.slots.push_back(slot.clone());
            drop(queue);
            slot.get_or_init(|| self.read(number).map(Arc::new));
        }
    }

    fn is_ready(&self) -> bool {
        self.queue().slots.front().is_none_or(|slot| slot.get().is_some())
    }

    fn end(&self) {
        self.askers.fetch_sub(1, Relaxed);
    }
}

/// So many bytes, if the file has them. They go into memory that need not be zeroed first.
#[cfg(all(unix, feature = "files"))]
fn read_at(file: &File, offset: u64, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    rustix::io::pread(file, rustix::buffer::spare_capacity(&mut bytes), offset).ok()?;
    bytes.truncate(length);
    (bytes.len() == length).then_some(bytes)
}

/// Elsewhere such a read would move the file's cursor, so there are no segments.
#[cfg(not(all(unix, feature = "files")))]
fn read_at(_: &File, _: u64, _: usize) -> Option<Vec<u8>> {
    None
}
