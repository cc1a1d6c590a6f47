//! Formats with one record a line. Lines are only counted here; workers parse them.

use std::sync::Arc;

use ludograph_base::{Error, Result};

use super::block::{Block, BlockLines, Line};
use super::dialect::Splitter;
use super::records::{Chunk, Fault, Holds, Kept, ReadAhead, Reader, Records};
use super::rows::{Piece, TextRows};
use super::text::Text;

/// Spreadsheets write errors such as `#N/A`. A row that begins with one is not a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// What the numbers of a format's records count.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Line,
    Row,
}

impl Place {
    #[cold]
    pub(super) fn before(self, fault: Fault, number: u64) -> Fault {
        match self {
            Self::Line => fault.at(format_args!("line {number}")),
            Self::Row => fault.at(format_args!("row {number}")),
        }
    }
}

/// Whether a line is not blank, a `#` or `//` comment, or the fence of a Markdown code block.
#[inline(always)]
pub(crate) fn is_content(line: &[u8]) -> bool {
    // One test for digits and dots alike, as a branch between them could not be predicted.
    let is_usual = |&first: &u8| (first > b'#') & (first != b'/') & (first != b'`');
    line.first().is_some_and(is_usual) || is_unusual_content(line)
}

/// The lines of a text's start that pass [`is_content`].
pub(crate) fn content_lines(head: &[u8]) -> impl Iterator<Item = &[u8]> {
    head.split(|byte| b"\r\n".contains(byte)).filter(|line| is_content(line))
}

fn is_unusual_content(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        // 0x1a ends files from DOS.
        [] | [b'/', b'/', ..] | [0x1a] => false,
        [b'#', rest @ ..] => {
            SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error.as_bytes()))
        }
        line @ [b'`', ..] => !is_fence(line),
        _ => true,
    }
}

pub(crate) fn is_fence(line: &[u8]) -> bool {
    let is_language = |tag: &[u8]| tag.len() < 12 && tag.iter().all(u8::is_ascii_alphabetic);
    line.trim_ascii().strip_prefix(b"```").is_some_and(is_language)
}

/// A reader that gives each line passing `is_record` to `parse`, and adds the line's number to
/// a fault. `parse` pushes a field to [`Kept`] for each of `columns`; the last may be missing.
pub(crate) fn by_line<T: Send + 'static>(
    text: Text,
    columns: Vec<String>,
    is_record: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    parse: impl Fn(Line, &mut Kept) -> Result<T, Fault> + Send + Sync + 'static,
) -> Box<dyn Reader<T>> {
    by_line_with_shortcut(text, columns, is_record, |_, _| false, parse)
}

/// Like [`by_line`]. Unless columns are kept, a line goes first to `shortcut`, which says whether
/// it has pushed the record. Building a record in place can take a third of the time.
pub(crate) fn by_line_with_shortcut<T: Send + 'static>(
    text: Text,
    columns: Vec<String>,
    is_record: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    shortcut: impl Fn(&[u8], &mut Vec<T>) -> bool + Send + Sync + 'static,
    parse: impl Fn(Line, &mut Kept) -> Result<T, Fault> + Send + Sync + 'static,
) -> Box<dyn Reader<T>> {
    by_rows(text, None, is_record, columns, Vec::new(), move |lines, into| {
        for line in lines.iter() {
            if into.kept.wanted() || !shortcut(line.bytes, &mut into.good) {
                let record = parse(line, &mut into.kept);
                into.push(record.map_err(|fault| Place::Line.before(fault, line.number)));
            }
        }
    })
}

/// Like [`by_line`] for the rows of a binary file: `next` appends one and gives its number.
pub(crate) fn by_item<T: Send + 'static>(
    columns: Vec<String>,
    mut next: impl FnMut(&mut Vec<u8>) -> Result<Option<u64>> + Send + 'static,
    parse: impl Fn(Line, &mut Kept) -> Result<T, Fault> + Send + Sync + 'static,
) -> Box<dyn Reader<T>> {
    let next = move |block: &mut Block| block.add(&mut next);
    by_block(columns, Vec::new(), next, move |items, into| {
        for item in items.iter() {
            let record = parse(item, &mut into.kept);
            into.push(record.map_err(|fault| Place::Row.before(fault, item.number)));
        }
    })
}

type ParseBlock<T> = Arc<dyn Fn(BlockLines, &mut Records<T>) + Send + Sync>;

/// `next` adds lines to a block with room, and says whether more may follow. `parse` takes it whole.
pub(super) fn by_block<T: Send + 'static>(
    columns: Vec<String>,
    holds: Vec<Holds>,
    next: impl FnMut(&mut Block) -> Result<bool> + Send + 'static,
    parse: impl Fn(BlockLines, &mut Records<T>) + Send + Sync + 'static,
) -> Box<dyn Reader<T>> {
    let (supply, parse) = (FromFn(next), Arc::new(parse));
    Box::new(Lines { supply, columns, holds, parse, end: None, line_bytes: 0 })
}

/// Like [`by_block`], for the rows of a text that pass `is_record`. With a `splitter`, a line end
/// inside a quoted field does not end the row.
pub(super) fn by_rows<T: Send + 'static>(
    text: Text,
    splitter: Option<Splitter>,
    is_record: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    columns: Vec<String>,
    holds: Vec<Holds>,
    parse: impl Fn(BlockLines, &mut Records<T>) + Send + Sync + 'static,
) -> Box<dyn Reader<T>> {
    let (supply, parse) = (TextRows::new(text, splitter, is_record), Arc::new(parse));
    Box::new(Lines { supply, columns, holds, parse, end: None, line_bytes: 0 })
}

/// Where a reader's lines come from: pieces while there are any, and then blocks.
trait Supply: Send {
    fn pieces(&mut self, _limit: usize) -> Result<Vec<Piece>> {
        Ok(Vec::new())
    }

    fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        None
    }

    fn add(&mut self, block: &mut Block) -> Result<bool>;
}

struct FromFn<F>(F);

impl<F: FnMut(&mut Block) -> Result<bool> + Send> Supply for FromFn<F> {
    fn add(&mut self, block: &mut Block) -> Result<bool> {
        self.0(block)
    }
}

impl<R: Fn(&[u8]) -> bool + Send + Sync + 'static> Supply for TextRows<R> {
    fn pieces(&mut self, limit: usize) -> Result<Vec<Piece>> {
        self.pieces(limit)
    }

    fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        self.read_ahead()
    }

    fn add(&mut self, block: &mut Block) -> Result<bool> {
        self.add(block)
    }
}

struct Lines<T, S> {
    supply: S,
    columns: Vec<String>,
    holds: Vec<Holds>,
    parse: ParseBlock<T>,
    /// How the source ended, held back until the lines before that are out.
    end: Option<Result<(), Error>>,
    /// The last chunk's mean, to size the next one's buffer.
    line_bytes: usize,
}

impl<T: Send + 'static, S: Supply> Reader<T> for Lines<T, S> {
    fn columns(&self) -> &[String] {
        &self.columns
    }

    fn holds(&self) -> &[Holds] {
        &self.holds
    }

    fn read_ahead(&self) -> Option<Arc<dyn ReadAhead>> {
        self.supply.read_ahead()
    }

    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        let pieces = self.supply.pieces(limit)?;
        if !pieces.is_empty() {
            return Ok(Some(Box::new((pieces, self.parse.clone()))));
        }
        let mut block = Block::new(limit, self.line_bytes);
        while block.has_room() && self.end.is_none() {
            match self.supply.add(&mut block) {
                Ok(true) => {}
                end => self.end = Some(end.map(drop)),
            }
        }
        if block.lines.is_empty() {
            return self.end.clone().transpose().map(|_| None);
        }
        self.line_bytes = block.bytes.len() / block.lines.len() + 1;
        Ok(Some(Box::new((block, self.parse.clone()))))
    }
}

impl<T> Chunk<T> for (Block, ParseBlock<T>) {
    fn count(&self) -> usize {
        self.0.lines.len()
    }

    fn parse(self: Box<Self>, into: &mut Records<T>) {
        (self.1)(self.0.lines(), into);
    }
}

impl<T> Chunk<T> for (Vec<Piece>, ParseBlock<T>) {
    fn count(&self) -> usize {
        self.0.iter().map(|piece| piece.records.len()).sum()
    }

    fn parse(self: Box<Self>, into: &mut Records<T>) {
        self.0.iter().for_each(|piece| (self.1)(piece.lines(), into));
    }
}
