//! A place in a text that is held whole, and a reader of the graphs that follow one another there.

use std::str::FromStr;

use ludograph_base::{Error, Result, bail, excerpt};

use super::{Listing, Record};
use crate::input::{Fault, Reader, by_record};

pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    /// Where the unread text begins. A fault is reported on the line of the last thing read.
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next line, trimmed, that is not blank and does not begin with one of `comments`.
    pub(super) fn line(&mut self, comments: &[char]) -> Option<&'a str> {
        self.line_if(comments, |_| true)
    }

    /// Like [`line`](Self::line), but a line that is not wanted is left unread.
    pub(super) fn line_if(
        &mut self,
        comments: &[char],
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<&'a str> {
        for line in self.rest().split_inclusive('\n') {
            let content = line.trim();
            let is_skipped = content.is_empty() || content.starts_with(comments);
            if !is_skipped && !is_wanted(content) {
                break;
            }
            self.at += line.len();
            if !is_skipped {
                return Some(content);
            }
        }
        None
    }
}

/// A fault ends the file, since there is no telling where the next graph begins.
pub(super) fn each_graph(
    text: String,
    id: String,
    mut next: impl FnMut(&mut Cursor) -> Result<Option<Listing>> + Send + 'static,
) -> Box<dyn Reader<Record>> {
    let mut place = Some(0);
    by_record(Vec::new(), move || {
        let Some(at) = place else { return Ok(None) };
        let mut cursor = Cursor { text: &text, at };
        let listing = next(&mut cursor);
        place = listing.is_ok().then_some(cursor.at);
        let listing = listing.map_err(|cause| {
            let line = text[..cursor.at].trim_end().lines().count().max(1);
            Fault::labelled(cause.at(format_args!("line {line}")), id.as_bytes())
        });
        Ok(listing.transpose().map(|listing| (listing.map(|one| one.record(&id)), Vec::new())))
    })
}

/// The words of a line, parted by spaces or commas. Double quotes keep a word together.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character: char| character.is_whitespace() || character == ',';
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let word;
        (word, rest) = match rest.strip_prefix('"') {
            Some(inner) => inner.split_once('"').unwrap_or((inner, "")),
            None if rest.is_empty() => return None,
            None => rest.split_once(is_gap).unwrap_or((rest, "")),
        };
        Some(word)
    })
}

/// The number that `word` should be. `wanted` says what it stands for.
pub(super) fn number<T: FromStr>(word: Option<&str>, wanted: &str) -> Result<T> {
    let Some(word) = word else { bail!("expected {wanted}; is the file cut short?") };
    word.parse().map_err(|_| Error::new(format_args!("expected {wanted}, not {}", excerpt(word))))
}

/// The vertex that `word` gives, counting from 1.
pub(super) fn vertex(word: Option<&str>, vertices: usize) -> Result<u32> {
    match number::<u32>(word, "the number of a vertex")? {
        found @ 1.. if found as usize <= vertices => Ok(found - 1),
        found => bail!("{found} is not a vertex from 1 to {vertices}"),
    }
}
