//! CSV and its dialects.

use std::borrow::Cow;

use ludograph_base::{Error, Result};
use memchr::{memchr, memchr2, memchr3};

use super::lines::is_content;
use super::table::{TableRow, header_names};
use super::text::Text;
use super::{SAMPLE_RECORDS, to_text};

pub(super) const DELIMITERS: [u8; 4] = *b",\t;|";

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
    /// Whether a quote inside quotes is `\"`, as Spark and MySQL write it, rather than `""`.
    backslash: bool,
}

/// The first rows of a text, split at one delimiter. Comments are among them.
pub(crate) struct Sample {
    pub(super) dialect: Dialect,
    pub(crate) rows: Vec<SampleRow>,
}

pub(crate) struct SampleRow {
    pub(crate) line: u64,
    pub(crate) fields: Vec<String>,
    pub(crate) is_comment: bool,
    is_well_quoted: bool,
}

impl Sample {
    /// The delimiters that occur at the start of a text, or else a comma.
    pub(crate) fn delimiters(text: &Text) -> Vec<u8> {
        let occurs = |&delimiter: &u8| memchr(delimiter, text.head()).is_some();
        let found: Vec<u8> = DELIMITERS.into_iter().filter(occurs).collect();
        if found.is_empty() { vec![b','] } else { found }
    }

    pub(crate) fn new(text: &Text, delimiter: u8) -> Self {
        let doubled = Self::in_dialect(text, Dialect { delimiter, backslash: false });
        if memchr::memmem::find(text.head(), b"\\\"").is_none() {
            return doubled;
        }
        let escaped = Self::in_dialect(text, Dialect { delimiter, backslash: true });
        let sound = |sample: &Self| sample.rows.iter().filter(|row| row.is_well_quoted).count();
        if sound(&escaped) > sound(&doubled) { escaped } else { doubled }
    }

    fn in_dialect(text: &Text, dialect: Dialect) -> Self {
        let (mut text, mut rows, mut records) = (text.preview(), Vec::new(), 0);
        while records < SAMPLE_RECORDS
            && let Ok(Some(line)) = text.row(Some(dialect))
        {
            if dialect.is_empty_row(line.bytes) {
                continue;
            }
            let mut row = TableRow::default();
            let is_well_quoted = dialect.split(line.bytes, &mut row).is_ok();
            if !is_well_quoted {
                row.fields =
                    line.bytes.split(|&byte| byte == dialect.delimiter).map(Cow::from).collect();
            }
            let (fields, is_comment) = (row.to_strings(), !is_content(line.bytes));
            rows.push(SampleRow { line: line.number, fields, is_comment, is_well_quoted });
            records += usize::from(!is_comment);
        }
        Self { dialect, rows }
    }
}

impl SampleRow {
    /// The row's fields as the names of columns.
    pub(crate) fn names(&self) -> Vec<String> {
        header_names(&self.fields, self.is_comment)
    }
}

impl Dialect {
    /// Whether a row is blank, bare delimiters as spreadsheets leave below the data, or the rule
    /// under a Markdown table's header.
    #[inline]
    pub(super) fn is_empty_row(self, row: &[u8]) -> bool {
        let is_filler = |&byte: &u8| byte == self.delimiter || byte <= b' ' || byte == b'"';
        row.iter().all(is_filler) && (!row.contains(&b'"') || row.contains(&self.delimiter))
            || self.delimiter == b'|' && row.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// The first line end outside quotes, and how many line ends lie inside quotes before it.
    #[inline]
    pub(super) fn find_row_end(self, text: &[u8]) -> (Option<usize>, u64) {
        let (mut from, mut inner_lines) = (0, 0);
        while let Some(at) = memchr3(b'\n', b'\r', b'"', &text[from..]).map(|at| from + at) {
            if text[at] != b'"' {
                return (Some(at), inner_lines);
            }
            from = at + 1;
            // A quote inside an unquoted field is an ordinary character.
            let before = text[..at].iter().rfind(|&&byte| byte != b' ' || byte == self.delimiter);
            if before.is_none_or(|&byte| byte == self.delimiter) {
                let length = self.quoted_length(&text[from..]);
                inner_lines += super::text::count_line_ends(
                    &text[from..length.map_or(text.len(), |length| from + length)],
                );
                let Some(length) = length else { break };
                from += length + 1;
            }
        }
        (None, inner_lines)
    }

    /// The length of a quoted field's content, up to the quote that is not escaped.
    #[inline]
    fn quoted_length(self, text: &[u8]) -> Option<usize> {
        let (escape, mut from) = (if self.backslash { b'\\' } else { b'"' }, 0);
        loop {
            let at = from + memchr2(b'"', escape, text.get(from..)?)?;
            if text[at] == b'"' && text.get(at + 1) != Some(&b'"') {
                return Some(at);
            }
            from = at + 2;
        }
    }

    #[inline]
    pub(super) fn split<'a>(self, mut rest: &'a [u8], row: &mut TableRow<'a>) -> Result<()> {
        row.fields.clear();
        loop {
            if let [b' ', ..] = rest {
                let padded = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
                if self.delimiter == b' ' || padded.starts_with(b"\"") {
                    rest = padded;
                }
            }
            let length = if let [b'"', inner @ ..] = rest {
                self.push_quoted(inner, row)?
            } else {
                let length = memchr(self.delimiter, rest).unwrap_or(rest.len());
                row.fields.push(rest[..length].into());
                length
            };
            let Some(next) = rest.get(length + 1..) else { return Ok(()) };
            rest = next;
        }
    }

    /// Takes the text after an opening quote, and gives the field's length with both quotes.
    fn push_quoted<'a>(self, text: &'a [u8], row: &mut TableRow<'a>) -> Result<usize> {
        let place = row.fields.len() + 1;
        let fail = |cause| Error::new(format_args!("field {place}: {cause}"));
        let length = self.quoted_length(text).ok_or_else(|| fail("no closing quote"))?;
        let after = &text[length + 1..];
        let padding = memchr(self.delimiter, after).unwrap_or(after.len());
        if !after[..padding].trim_ascii().is_empty() {
            return Err(fail("text after the closing quote"));
        }
        let mut field = Cow::from(&text[..length]);
        let is_escape = |byte: u8| byte == b'"' || self.backslash && byte == b'\\';
        if memchr2(b'"', b'\\', &field).is_some() {
            let mut escaped = false;
            field.to_mut().retain(|&byte| {
                escaped = !escaped && is_escape(byte);
                !escaped
            });
        }
        row.fields.push(field);
        Ok(length + 2 + padding)
    }
}

impl TableRow<'_> {
    pub(super) fn to_strings(&self) -> Vec<String> {
        self.fields.iter().map(|field| to_text(field).into()).collect()
    }
}
