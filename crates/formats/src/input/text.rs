//! A source as numbered lines, ended by LF, CRLF or CR.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ludograph_base::bits::Simd;
use ludograph_base::{Error, Result, bail};
use memchr::{memchr2, memchr3_iter};

use super::block::{Block, Line, count_line_ends};
use super::dialect::Splitter;
use super::encoding::{check_is_text, decoded};
use super::source::{Bytes, Gauge, Observer, Source, from_pieces};

/// How much is read at a time: enough to tell a format, and little enough to stay in cache.
const BUFFER: usize = 128 << 10;
/// The head grows until it has this many line ends, so that it holds whole records.
const HEAD_LINES: usize = 4;
/// How much of the head is searched for line ends at a time.
const WINDOW: usize = 8 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The *head* is the text that is buffered and not yet read. Formats are told from it.
pub struct Text {
    bytes: Bytes,
    gauge: Arc<Gauge>,
    /// The file, if `bytes` gives just what that holds.
    file: Option<(File, Option<Observer>)>,
    /// How many bytes after the buffer's were read in another way, and are yet to be skipped.
    passed: u64,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    exhausted: bool,
    /// A failed read, reported once the text before it has been used.
    failure: Option<Error>,
    next_line: u64,
    line_limit: usize,
    simd: Simd,
    /// Room for the line ends in a window.
    places: Vec<u32>,
}

/// In CSV, a quoted field such as a model's response may have thousands of lines of its own.
fn holds_whole_records(head: &[u8]) -> bool {
    let (may_be_csv, mut is_quoted) = (!matches!(head, [b'{' | b'[', ..]), false);
    let ends_record = |&at: &usize| {
        is_quoted ^= may_be_csv && head[at] == b'"';
        head[at] != b'"' && !is_quoted
    };
    memchr3_iter(b'\n', b'\r', b'"', head).filter(ends_record).nth(HEAD_LINES).is_some()
}

impl Text {
    /// Unpacks an archive of one file, and decodes UTF-16 and UTF-32. A line longer than
    /// `line_limit` bytes refuses the whole source.
    pub fn new(source: Source, line_limit: usize) -> Result<Self> {
        #[cfg(feature = "files")]
        let source = source.unpack(None, "unpack it and name the one to read")?;
        #[cfg(feature = "files")]
        if source.is_workbook() {
            bail!("{}", super::source::OFFICE_DOCUMENT);
        }
        let source = source.decode()?;
        check_is_text(source.start().strip_prefix(BYTE_ORDER_MARK).unwrap_or(source.start()))?;
        #[cfg(feature = "files")]
        let source = source.unpack_ahead()?;
        let mut text = Self {
            file: source.file.map(|file| (file, source.observer)),
            bytes: source.bytes,
            gauge: source.gauge,
            exhausted: false,
            ..Self::of(vec![0; BUFFER], 0, line_limit)
        };
        while !text.exhausted
            && text.end <= line_limit.min(16 * BUFFER)
            && !holds_whole_records(text.head())
        {
            text.refill()?;
        }
        // A head that is cut short could pass for another format.
        if let Some(failure) = text.failure {
            return Err(failure);
        }
        while text.head().starts_with(BYTE_ORDER_MARK) {
            text.start += BYTE_ORDER_MARK.len();
        }
        Ok(text)
    }

    /// UTF-8 that is in memory already.
    pub(crate) fn from_utf8(bytes: Vec<u8>) -> Self {
        let length = bytes.len();
        Self::of(bytes, length, length)
    }

    /// The unread text as a stream of valid UTF-8, for a library that does its own buffering.
    pub(crate) fn into_stream(self) -> impl BufRead + Send + use<> {
        self.gauge.decoded.store(0, Relaxed);
        let rest = Cursor::new(self.head().to_vec()).chain(self.bytes);
        BufReader::new(decoded(Box::new(rest), encoding_rs::UTF_8))
    }

    fn of(buffer: Vec<u8>, end: usize, line_limit: usize) -> Self {
        Self {
            bytes: Box::new(io::empty()),
            gauge: Arc::default(),
            file: None,
            passed: 0,
            buffer,
            start: 0,
            end,
            exhausted: true,
            failure: None,
            next_line: 1,
            line_limit,
            simd: Simd::best(),
            places: Vec::new(),
        }
    }

    /// The text that is buffered and not yet read: at first 128 KiB or more, for telling formats.
    #[inline]
    pub(crate) fn head(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// A copy of the head to read for a trial. Where the head stops short, reading it fails.
    pub(crate) fn preview(&self) -> Self {
        let head = &self.head()[..self.head().len().min(32 * BUFFER)];
        let is_whole = self.exhausted && head.len() == self.head().len();
        Self {
            failure: (!is_whole).then(|| Error::new("the end of the preview")),
            next_line: self.next_line,
            ..Self::of(head.into(), head.len(), self.line_limit)
        }
    }

    pub(crate) fn is_all_in_head(&self) -> bool {
        self.exhausted && self.failure.is_none()
    }

    /// This text with each line passed through `change`, which appends what takes its place.
    pub(crate) fn map_lines(
        mut self,
        mut change: impl FnMut(&[u8], &mut Vec<u8>) + Send + 'static,
    ) -> Result<Self> {
        let (line_limit, next_line) = (self.line_limit, self.next_line);
        let bytes = from_pieces(move || {
            let mut piece = Vec::new();
            let ends_in_mid_line = self.ends_in_mid_line();
            if let Some(line) = self.line().map_err(io::Error::other)? {
                change(line.bytes, &mut piece);
                let is_unended = ends_in_mid_line && self.head().is_empty();
                piece.extend((!is_unended).then_some(b'\n'));
            }
            Ok(piece)
        });
        let empty = Self::of(vec![0; BUFFER], 0, line_limit);
        let mut text = Self { bytes, exhausted: false, next_line, ..empty };
        text.refill().map(|()| text)
    }

    /// Whether the head is all there is and stops in the middle of a line.
    pub(crate) fn ends_in_mid_line(&self) -> bool {
        self.exhausted && !matches!(self.head(), [.., b'\n' | b'\r'])
    }

    /// The number of the line that is read next.
    pub(crate) fn line_number(&self) -> u64 {
        self.next_line
    }

    pub(crate) fn skip_to(&mut self, line: u64) -> Result<()> {
        while self.next_line < line && self.line()?.is_some() {}
        Ok(())
    }

    pub(crate) fn set_limit(&mut self, bytes: usize) {
        self.line_limit = bytes;
    }

    pub(super) fn limit(&self) -> usize {
        self.line_limit
    }

    /// The file and where the head starts in it, if the text is a plain file with more to read.
    pub(super) fn plain_file(&self) -> Option<(File, u64)> {
        let mut file = self.file.as_ref().filter(|_| !self.exhausted)?.0.try_clone().ok()?;
        let start = file.stream_position().ok()?.checked_sub(self.head().len() as u64)?;
        Some((file, start))
    }

    /// Counts the next lines as read, which they were from the [`plain_file`](Self::plain_file).
    pub(super) fn pass_over(&mut self, bytes: &[u8], lines: u64) {
        let (buffered, fresh) = bytes.split_at(bytes.len().min(self.head().len()));
        if let Some((_, Some(observer))) = &mut self.file {
            observer(fresh);
        }
        self.start += buffered.len();
        self.passed += fresh.len() as u64;
        self.next_line += lines;
        self.gauge.add_read(fresh.len() as u64);
        self.gauge.add_used(bytes.len() as u64);
    }

    /// Makes the text ready to be read again after [`pass_over`](Self::pass_over).
    pub(super) fn catch_up(&mut self) -> Result<()> {
        if let (Some((file, _)), passed @ 1..) = (&mut self.file, std::mem::take(&mut self.passed))
        {
            file.seek_relative(passed as i64)?;
        }
        Ok(())
    }

    /// Reads the first bytes of the head, for formats that do not go by lines. They must not end
    /// between a CR and its LF.
    pub(crate) fn take(&mut self, length: usize) -> &[u8] {
        self.next_line += count_line_ends(&self.head()[..length]);
        self.start += length;
        self.gauge.add_used(length as u64);
        &self.buffer[self.start - length..self.start]
    }

    /// Makes the head longer, or gives false at the end. `sought` names what is missing from it.
    pub(crate) fn read_more(&mut self, sought: &str) -> Result<bool> {
        if self.exhausted && self.failure.is_none() {
            return Ok(false);
        }
        if self.head().len() > self.line_limit {
            return Err(self.too_long(sought));
        }
        self.refill().map(|()| true)
    }

    #[inline]
    pub fn line(&mut self) -> Result<Option<Line<'_>>> {
        self.row(None)
    }

    /// Adds some rows that pass `is_record` to a block with room. False at the end of the text.
    pub(super) fn add_rows(
        &mut self,
        mut splitter: Option<&mut Splitter>,
        is_record: &impl Fn(&[u8]) -> bool,
        block: &mut Block,
    ) -> Result<bool> {
        // After a row that is not plain, the next are likely to be no plainer.
        let slow_rows =
            if self.add_plain_rows(splitter.is_some(), is_record, block) { 0 } else { 16 };
        for _ in 0..slow_rows {
            let row = |bytes: &mut _| self.append_row(splitter.as_deref_mut(), is_record, bytes);
            if block.has_room() && !block.add(row)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The fast path, for the rows that lie whole in the next window, end in LF or CRLF, and
    /// hold no quote if that matters. False if there are none.
    #[inline(always)]
    fn add_plain_rows(
        &mut self,
        heeds_quotes: bool,
        is_record: &impl Fn(&[u8]) -> bool,
        block: &mut Block,
    ) -> bool {
        let window =
            &self.buffer[self.start..self.end.min(self.start + WINDOW.min(self.line_limit))];
        let sought = [b'\n', b'\r', if heeds_quotes { b'"' } else { b'\n' }];
        let mut places = self.simd.find_all(window, sought, &mut self.places).iter();
        let (mut start, mut number, offset) = (0, self.next_line, block.bytes.len());
        // Held in a local, the list's length can stay in a register.
        let mut lines = std::mem::take(&mut block.lines);
        while lines.len() < block.limit
            && let Some(end) = places.next().map(|&end| end as usize)
        {
            let next = match window[end..] {
                [b'\n', ..] => end + 1,
                [b'\r', b'\n', ..] => places.next().map_or(0, |_| end + 2),
                _ => break,
            };
            if is_record(&window[start..end]) {
                lines.push((number, offset + start, offset + end));
            }
            (start, number) = (next, number + 1);
        }
        if lines.last().is_some_and(|&(last, ..)| last >= self.next_line) {
            block.bytes.extend_from_slice(&window[..start]);
        }
        block.lines = lines;
        (self.start, self.next_line) = (self.start + start, number);
        self.gauge.add_used(start as u64);
        start > 0
    }

    /// Appends the next row that passes `is_record`, and gives the number of its first line.
    #[inline(always)]
    pub(super) fn append_row(
        &mut self,
        mut splitter: Option<&mut Splitter>,
        is_record: &impl Fn(&[u8]) -> bool,
        bytes: &mut Vec<u8>,
    ) -> Result<Option<u64>> {
        while let Some(row) = self.row(splitter.as_deref_mut())? {
            if is_record(row.bytes) {
                bytes.extend_from_slice(row.bytes);
                return Ok(Some(row.number));
            }
        }
        Ok(None)
    }

    /// Like `line`; but with a CSV splitter, a line end inside a quoted field does not end the row.
    #[inline]
    pub(super) fn row(&mut self, mut splitter: Option<&mut Splitter>) -> Result<Option<Line<'_>>> {
        loop {
            let rest = self.head();
            let (found, inner_lines) = match &mut splitter {
                None => (memchr2(b'\n', b'\r', rest), 0),
                Some(splitter) => splitter.find_row_end(rest),
            };
            if found.unwrap_or(rest.len()) > self.line_limit {
                return Err(self.too_long(if inner_lines > 0 {
                    "closing quote"
                } else {
                    "line end"
                }));
            }
            let complete = self.exhausted && self.failure.is_none();
            let (length, ending) = match found.map(|length| (length, &rest[length..])) {
                Some((length, [b'\r', b'\n', ..])) => (length, 2),
                // The LF of a CRLF may be in the next read.
                Some((length, after)) if after != b"\r" || self.exhausted => (length, 1),
                None if complete && rest.is_empty() => return Ok(None),
                None if complete => (rest.len(), 0),
                _ => {
                    self.refill()?;
                    continue;
                }
            };
            let (start, number) = (self.start, self.next_line);
            self.start += length + ending;
            self.next_line += 1 + inner_lines;
            self.gauge.add_used((length + ending) as u64);
            return Ok(Some(Line { number, bytes: &self.buffer[start..start + length] }));
        }
    }

    #[cold]
    fn too_long(&self, sought: &str) -> Error {
        let limit = self.line_limit;
        Error::new(format_args!(
            "line {}: no {sought} within the limit of {limit} bytes",
            self.next_line
        ))
    }

    #[inline(never)]
    fn refill(&mut self) -> Result<()> {
        if let Some(failure) = &self.failure {
            bail!("line {}: unreadable from here on: {failure}", self.next_line);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        while self.end < self.buffer.len() && !self.exhausted {
            match self.bytes.read(&mut self.buffer[self.end..]) {
                Ok(length) => {
                    self.end += length;
                    self.exhausted = length == 0;
                    self.gauge.decoded.fetch_add(length as u64, Relaxed);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.exhausted) = (Some(error.into()), true),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8], limit: usize) -> Result<Vec<(u64, usize)>> {
        let mut text = Text::new(Source::from_bytes("test", bytes)?, limit)?;
        let mut lines = Vec::new();
        while let Some(line) = text.line()? {
            lines.push((line.number, line.bytes.len()));
        }
        Ok(lines)
    }

    #[test]
    fn every_line_end_counts_once() {
        let found = lines(b"\xef\xbb\xbfa\r\nbb\rccc\n\ndddd", 9).unwrap();
        assert_eq!(found, [(1, 1), (2, 2), (3, 3), (4, 0), (5, 4)]);
    }

    #[test]
    fn a_line_end_may_straddle_two_reads() {
        for length in BUFFER - 3..BUFFER + 2 {
            let bytes = [&vec![b'x'; length][..], b"\r\ny"].concat();
            assert_eq!(lines(&bytes, 1 << 20).unwrap(), [(1, length), (2, 1)]);
        }
    }

    #[test]
    fn rows_in_bulk_are_the_rows_read_one_by_one() {
        let mut random = ludograph_base::Random::new(1);
        for case in 0..300 {
            let odd = ["\r", "\"", ",\"a\nb\"", "\r\r\n", "\n#", "\n\n", &"x".repeat(WINDOW)];
            let mut piece = |_| match random.below([8, 40, 3000][case % 3]) {
                rare @ 0..7 => odd[rare],
                usual => ["12,3.", "\n", "\r\n", "abcdefgh"][usual % 4],
            };
            let length = if case % 50 == 2 { 60_000 } else { case };
            let bytes: String = ["start"].into_iter().chain((0..length).map(&mut piece)).collect();
            let open = || Text::new(Source::from_bytes("test", &*bytes).unwrap(), 1 << 20).unwrap();
            let commas = super::super::dialect::Dialect { delimiter: b',', backslash: false };
            let mut splitter = (case % 4 < 2).then(|| commas.splitter());
            let is_record = |row: &[u8]| !row.starts_with(b"#");

            let (mut text, mut expected) = (open(), Vec::new());
            while let Some(row) = text.row(splitter.as_mut()).unwrap() {
                expected.extend(is_record(row.bytes).then(|| (row.number, row.bytes.to_vec())));
            }
            let (mut text, mut found, mut goes_on) = (open(), Vec::new(), true);
            while goes_on {
                let mut block = Block::new(1 + case, 0);
                while goes_on && block.has_room() {
                    goes_on = text.add_rows(splitter.as_mut(), &is_record, &mut block).unwrap();
                }
                assert!(block.lines.len() <= 1 + case);
                found.extend(block.lines().iter().map(|row| (row.number, row.bytes.to_vec())));
            }
            assert!(found == expected, "case {case}");
        }
    }

    #[test]
    fn a_long_line_is_refused() {
        let error = lines(b"ok\n0123456789\n", 9).unwrap_err();
        assert_eq!(error.to_string(), "line 2: no line end within the limit of 9 bytes");
    }
}
