//! Cutting CSV into rows and fields.
//!
//! `csv_core` does the work, a byte at a time. Most rows have no escape, and no line end
//! inside quotes. Those take a fast path, which finds delimiters with SIMD and copies nothing.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};
use ludograph_base::{Result, bail};
use memchr::{memchr2, memchr3};

use super::block::count_line_ends;

pub(super) const DELIMITERS: [u8; 4] = *b",\t;|";

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
    /// Whether a quote inside quotes is `\"`, as Spark and MySQL write it, rather than `""`.
    pub(super) backslash: bool,
}

/// A parser for one dialect, with room for a field.
pub(super) struct Splitter {
    dialect: Dialect,
    /// Made on first use, as building it takes as long as splitting hundreds of rows.
    parser: Option<Box<csv_core::Reader>>,
    field: Vec<u8>,
}

impl Dialect {
    pub(super) fn splitter(self) -> Splitter {
        Splitter { dialect: self, parser: None, field: Vec::new() }
    }

    fn parser(self) -> Box<csv_core::Reader> {
        let escape = self.backslash.then_some(b'\\');
        Box::new(ReaderBuilder::new().delimiter(self.delimiter).escape(escape).build())
    }

    /// Whether a row is blank, bare delimiters as spreadsheets leave below the data, or the rule
    /// under a Markdown table's header.
    #[inline]
    pub(super) fn is_empty_row(self, row: &[u8]) -> bool {
        let is_filler = |&byte: &u8| byte == self.delimiter || byte <= b' ' || byte == b'"';
        row.iter().all(is_filler) && (!row.contains(&b'"') || row.contains(&self.delimiter))
            || self.delimiter == b'|' && row.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// The fast path: gives each field of a row to `take`. False if the row needs the parser.
    #[inline]
    fn split_plain<'a>(self, mut rest: &'a [u8], mut take: impl FnMut(&'a [u8])) -> bool {
        loop {
            let (field, length) = match rest {
                [b' ', after @ ..] if self.delimiter == b' ' => {
                    rest = after;
                    continue;
                }
                [b'"', inner @ ..] => match memchr2(b'"', b'\\', inner) {
                    Some(end) if inner[end] == b'"' => (&inner[..end], end + 2),
                    _ => return false,
                },
                _ => {
                    let end = memchr2(self.delimiter, b'"', rest).unwrap_or(rest.len());
                    (&rest[..end], end)
                }
            };
            take(field);
            match &rest[length..] {
                [next, after @ ..] if *next == self.delimiter => rest = after,
                after => return after.is_empty(),
            }
        }
    }
}

impl Splitter {
    /// The first line end outside quotes, and how many line ends lie inside quotes before it.
    #[inline]
    pub(super) fn find_row_end(&mut self, text: &[u8]) -> (Option<usize>, u64) {
        let first = memchr3(b'\n', b'\r', b'"', text);
        if first.is_none_or(|at| text[at] != b'"') {
            return (first, 0);
        }
        let line_end = memchr2(b'\n', b'\r', text);
        if line_end.is_some_and(|end| self.dialect.split_plain(&text[..end], |_| {})) {
            return (line_end, 0);
        }
        let end = self.parse(text, |_, _| {});
        (end, count_line_ends(&text[..end.unwrap_or(text.len())]))
    }

    #[inline]
    pub(super) fn split<'a>(
        &mut self,
        row: &'a [u8],
        fields: &mut Vec<Cow<'a, [u8]>>,
    ) -> Result<()> {
        fields.clear();
        if self.dialect.split_plain(row, |field| fields.push(field.into())) {
            return Ok(());
        }
        fields.clear();
        self.split_with_parser(row, fields)
    }

    /// The parser accepts any quoting, so a field's quotes are counted to see that it was sound.
    pub(super) fn split_with_parser(
        &mut self,
        row: &[u8],
        fields: &mut Vec<Cow<[u8]>>,
    ) -> Result<()> {
        let quotes = |text: &[u8]| text.iter().filter(|&&byte| byte == b'"').count();
        let (per_quote, mut fault) = (if self.dialect.backslash { 1 } else { 2 }, None);
        self.parse(row, |written, field| {
            let trimmed = written.trim_ascii_end();
            let enclosing = quotes(written).saturating_sub(per_quote * quotes(field));
            match (written.starts_with(b"\""), enclosing) {
                _ if fault.is_some() => {}
                (false, _) => fields.push(field.to_vec().into()),
                (true, 2..) if trimmed.ends_with(b"\"") => {
                    let padding = written.len() - trimmed.len();
                    fields.push(field[..field.len().saturating_sub(padding)].to_vec().into());
                }
                (true, 1) => fault = Some("no closing quote"),
                (true, _) => fault = Some("text after the closing quote"),
            }
        });
        fault.map_or(Ok(()), |cause| bail!("field {}: {cause}", fields.len() + 1))
    }

    /// Gives `take` each field of the first row, as written and as meant. Returns where the row's
    /// line end is, if `text` holds it.
    fn parse(&mut self, text: &[u8], mut take: impl FnMut(&[u8], &[u8])) -> Option<usize> {
        let parser = self.parser.get_or_insert_with(|| self.dialect.parser());
        parser.reset();
        self.field.resize(self.field.len().max(text.len() + 1), 0);
        let mut start = 0;
        loop {
            // People put a space between a comma and an opening quote, which the parser would keep.
            let spaces = text[start..].iter().take_while(|&&byte| byte == b' ').count();
            if self.dialect.delimiter == b' ' || text.get(start + spaces) == Some(&b'"') {
                start += spaces;
            }
            let (result, read, length) = parser.read_field(&text[start..], &mut self.field);
            let is_ended = read > 0 && matches!(result, ReadFieldResult::Field { .. });
            let end = start + read - usize::from(is_ended);
            take(&text[start..end], &self.field[..length]);
            if !is_ended || text[end] != self.dialect.delimiter {
                return is_ended.then_some(end);
            }
            start += read;
        }
    }
}
