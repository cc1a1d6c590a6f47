//! The first rows of a CSV text, from which its dialect and its header are told.

use std::borrow::Cow;

use memchr::memchr;

use super::dialect::{DELIMITERS, Dialect};
use super::lines::is_content;
use super::text::Text;
use super::{SAMPLE_RECORDS, to_text};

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
        let mut splitter = dialect.splitter();
        while records < SAMPLE_RECORDS
            && let Ok(Some(line)) = text.row(Some(&mut splitter))
        {
            if dialect.is_empty_row(line.bytes) {
                continue;
            }
            let mut fields = Vec::new();
            let is_well_quoted = splitter.split(line.bytes, &mut fields).is_ok();
            if !is_well_quoted {
                fields =
                    line.bytes.split(|&byte| byte == dialect.delimiter).map(Cow::from).collect();
            }
            let (fields, is_comment) = (to_strings(&fields), !is_content(line.bytes));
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

/// A header's fields without padding, single quotes or the `#` that NumPy puts before them.
pub(super) fn header_names(fields: &[String], is_comment: bool) -> Vec<String> {
    let name = |(place, field): (usize, &String)| {
        let mut name = field.trim().trim_start_matches('\u{feff}');
        if place == 0 && is_comment && name != "#" {
            name = name.trim_start_matches('#').trim();
        }
        let unquoted = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
        unquoted.unwrap_or(name).to_owned()
    };
    fields.iter().enumerate().map(name).collect()
}

pub(super) fn to_strings(fields: &[Cow<[u8]>]) -> Vec<String> {
    fields.iter().map(|field| to_text(field).into()).collect()
}
