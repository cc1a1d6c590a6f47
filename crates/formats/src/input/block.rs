//! The records of one chunk as raw bytes.

use std::ops::Range;

use memchr::memchr2_iter;

/// A block ends early at about this many bytes, so that long lines do not multiply memory.
const MAX_BYTES: usize = 2 << 20;

/// A line without its end, and its number counted from 1.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub bytes: &'a [u8],
}

/// Lines in one buffer. It may also hold the line ends and comments between them.
pub(super) struct Block {
    pub(super) bytes: Vec<u8>,
    /// Each line's number, and where it starts and ends in `bytes`.
    pub(super) lines: Vec<(u64, usize, usize)>,
    /// The most lines that it may take.
    pub(super) limit: usize,
}

impl Block {
    pub(super) fn new(limit: usize, line_bytes: usize) -> Self {
        Self {
            bytes: Vec::with_capacity(limit.saturating_mul(line_bytes).min(MAX_BYTES)),
            lines: Vec::with_capacity(limit.min(1 << 16)),
            limit,
        }
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.lines.len() < self.limit && self.bytes.len() < MAX_BYTES
    }

    /// Adds the line that `next` appends and numbers. False if there is none.
    #[inline]
    pub(super) fn add<E>(
        &mut self,
        next: impl FnOnce(&mut Vec<u8>) -> Result<Option<u64>, E>,
    ) -> Result<bool, E> {
        let start = self.bytes.len();
        let number = next(&mut self.bytes)?;
        self.lines.extend(number.map(|number| (number, start, self.bytes.len())));
        Ok(number.is_some())
    }

    pub(super) fn lines(&self) -> BlockLines<'_> {
        self.some_lines(0..self.lines.len(), 0)
    }

    /// Some of the lines, with their numbers raised by `shift`.
    pub(super) fn some_lines(&self, range: Range<usize>, shift: u64) -> BlockLines<'_> {
        BlockLines { bytes: &self.bytes, lines: &self.lines[range], shift }
    }
}

#[derive(Clone, Copy)]
pub(super) struct BlockLines<'a> {
    bytes: &'a [u8],
    lines: &'a [(u64, usize, usize)],
    shift: u64,
}

impl<'a> BlockLines<'a> {
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Line<'a>> {
        let line = move |&(number, start, end): &(u64, _, _)| Line {
            number: number + self.shift,
            bytes: &self.bytes[start..end],
        };
        self.lines.iter().map(line)
    }
}

/// LF, CRLF and CR count once each.
#[inline]
pub(crate) fn count_line_ends(text: &[u8]) -> u64 {
    let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr2_iter(b'\n', b'\r', text).filter(ends_line).count() as u64
}
