//! The rows of a text that are records: from a file's segments while those last, then from the
//! text's own buffer.

use std::ops::Range;
use std::sync::Arc;

use ludograph_base::Result;

use super::block::{Block, BlockLines};
use super::dialect::Splitter;
use super::records::ReadAhead;
use super::segments::{SEGMENT_BYTES, SEGMENT_LINES, Segment, Segments};
use super::text::Text;

/// A chunk takes lines from at most this many segments, so that long lines do not multiply memory.
const MAX_PIECES: usize = 8;

/// Some of a segment's records.
pub(super) struct Piece {
    segment: Arc<Segment>,
    pub(super) records: Range<usize>,
    /// The number of the segment's first line.
    first_line: u64,
}

pub(super) struct TextRows<R> {
    text: Text,
    splitter: Option<Splitter>,
    is_record: Arc<R>,
    segments: Option<Arc<Segments<R>>>,
    /// What is left of the first segment in their queue.
    rest: Option<Piece>,
}

impl Piece {
    pub(super) fn lines(&self) -> BlockLines<'_> {
        self.segment.block.some_lines(self.records.clone(), self.first_line)
    }
}

impl<R: Fn(&[u8]) -> bool + Send + Sync + 'static> TextRows<R> {
    pub(super) fn new(text: Text, splitter: Option<Splitter>, is_record: R) -> Self {
        let is_record = Arc::new(is_record);
        let segments = text.plain_file().map(|(file, start)| {
            // The last lines of the head are the likeliest to be typical.
            let mut ends = memchr::memrchr_iter(b'\n', text.head());
            let sample = ends.next().zip(ends.nth(SEGMENT_LINES / 4 - 1));
            let length = sample.map_or(SEGMENT_BYTES.end, |(last, first)| 4 * (last - first));
            let range = (start, length.clamp(SEGMENT_BYTES.start, SEGMENT_BYTES.end));
            Arc::new(Segments::new(
                file,
                range,
                is_record.clone(),
                splitter.is_some(),
                text.limit(),
            ))
        });
        Self { text, splitter, is_record, segments, rest: None }
    }

    pub(super) fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        self.segments.clone().map(|segments| segments as _)
    }

    /// Up to `limit` records from the segments. There are none once those have stopped.
    pub(super) fn pieces(&mut self, limit: usize) -> Result<Vec<Piece>> {
        let (mut pieces, mut wanted) = (Vec::new(), limit);
        while let Some(segments) =
            self.segments.as_ref().filter(|_| wanted > 0 && pieces.len() < MAX_PIECES)
        {
            let mut rest = match self.rest.take() {
                Some(rest) => rest,
                None => {
                    let Some(segment) = segments.front() else {
                        self.segments = None;
                        break;
                    };
                    let first_line = self.text.line_number();
                    self.text
                        .pass_over(&segment.block.bytes[segment.span.clone()], segment.line_count);
                    Piece { records: 0..segment.block.lines.len(), segment, first_line }
                }
            };
            let records = rest.records.start..rest.records.end.min(rest.records.start + wanted);
            (rest.records.start, wanted) = (records.end, wanted - records.len());
            if !records.is_empty() {
                pieces.push(Piece { segment: rest.segment.clone(), records, ..rest });
            }
            if !rest.records.is_empty() {
                self.rest = Some(rest);
                continue;
            }
            segments.pop_front();
            // A short chunk now keeps all later ones in step with the segments.
            if limit == SEGMENT_LINES && rest.records.end == SEGMENT_LINES {
                break;
            }
        }
        if self.segments.is_none() {
            self.text.catch_up()?;
        }
        Ok(pieces)
    }

    /// Adds some rows to a block with room, once there are no more pieces. False at the end.
    pub(super) fn add(&mut self, block: &mut Block) -> Result<bool> {
        self.text.add_rows(self.splitter.as_mut(), &*self.is_record, block)
    }
}

#[cfg(all(test, feature = "files"))]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::input::Source;
    use crate::input::dialect::Dialect;

    #[test]
    fn segments_give_the_rows_that_are_read_one_by_one() {
        let mut random = ludograph_base::Random::new(1);
        let long = "x".repeat(5000);
        for (case, odd) in
            ["", "", "\r", ",\"a\nb\"", &long, "\r\r\n"].repeat(2).into_iter().enumerate()
        {
            let mut bytes = String::from("start");
            let odd_at = [1000, 700_000][case / 6] + random.below(100_000);
            while bytes.len() < 1_200_000 {
                let before = bytes.len();
                bytes += match case {
                    0 => "0123456789,0123456789,0123456789,0123456789\n",
                    _ => ["12,3.", "\n", "\r\n", "abcdefgh", "\n#", "45678"][random.below(6)],
                };
                bytes += if (before..bytes.len()).contains(&odd_at) { odd } else { "" };
            }
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(bytes.as_bytes()).unwrap();
            let splitter = || {
                (case % 2 == 1).then(|| Dialect { delimiter: b',', backslash: false }.splitter())
            };
            let is_record = |row: &[u8]| !row.starts_with(b"#");
            let open = || {
                let mut text = Text::new(Source::open(file.path()).unwrap(), 1 << 20).unwrap();
                text.skip_to(case as u64).map(|()| text).unwrap()
            };

            let (mut text, mut quotes, mut expected) = (open(), splitter(), Vec::new());
            while let Some(row) = text.row(quotes.as_mut()).unwrap() {
                expected.extend(is_record(row.bytes).then(|| (row.number, row.bytes.to_vec())));
            }
            let (mut rows, mut found) = (TextRows::new(open(), splitter(), is_record), Vec::new());
            let ahead = rows.read_ahead().unwrap();
            loop {
                let (limit, askers) =
                    ([1, 100, SEGMENT_LINES, 50_000][random.below(4)], random.below(4));
                (0..askers).for_each(|_| ahead.begin());
                let pieces = rows.pieces(limit).unwrap();
                (0..askers).for_each(|_| ahead.end());
                if pieces.is_empty() {
                    break;
                }
                assert!(pieces.iter().map(|piece| piece.records.len()).sum::<usize>() <= limit);
                found.extend(
                    pieces
                        .iter()
                        .flat_map(|piece| piece.lines().iter())
                        .map(|row| (row.number, row.bytes.to_vec())),
                );
            }
            assert!(
                !cfg!(unix) || case / 6 == 0 && !odd.is_empty() || found.len() > expected.len() / 3,
                "case {case}"
            );
            let mut block = Block::new(usize::MAX, 0);
            while rows.add(&mut block).unwrap() {}
            found.extend(block.lines().iter().map(|row| (row.number, row.bytes.to_vec())));
            assert!(found == expected, "case {case}");
        }
    }
}
