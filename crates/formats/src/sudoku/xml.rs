//! OpenSudoku's collections: XML with a `<game data="…"/>` for each puzzle.

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::Puzzle;
use memchr::{memchr, memmem};

use super::notation::Notation;
use super::{Hints, MadeColumns, Record, Stated, Want};
use crate::input::{Fault, Reader, Text, by_record, to_text};

/// The next tag, without its angle brackets, and its line. Text, comments and CDATA are skipped.
fn next_tag(text: &mut Text) -> Result<Option<(u64, String)>> {
    loop {
        let (head, line) = (text.head(), text.line_number());
        let ends_with = |end: &[u8]| memmem::find(head, end).map(|at| at + end.len());
        let (length, is_tag) = match head {
            [b'<', b'!', b'-', b'-', ..] => (ends_with(b"-->"), false),
            [b'<', b'!', b'[', ..] => (ends_with(b"]]>"), false),
            [b'<', ..] => (tag_length(head), true),
            _ => (memchr(b'<', head), false),
        };
        match length {
            Some(length) if is_tag => {
                return Ok(Some((line, to_text(&text.take(length)[1..length - 1]).into())));
            }
            // A game that has lost its bracket is still a record.
            Some(length)
                if head[0] != b'<' && memmem::find(&head[..length], b"data=\"").is_some() =>
            {
                return Ok(Some((line, to_text(text.take(length)).into())));
            }
            Some(length) => drop(text.take(length)),
            None if text.read_more("end of the XML element")? => {}
            None => return Ok(None),
        }
    }
}

/// A tag ends at `>` outside quotes. It cannot hold a `<`, so a damaged one ends before the next.
fn tag_length(text: &[u8]) -> Option<usize> {
    let mut quote = None;
    for (at, &byte) in text.iter().enumerate().skip(1) {
        match (byte, quote) {
            (b'<', _) => return Some(at.max(2)),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if Some(byte) == quote => quote = None,
            _ => {}
        }
    }
    None
}

fn attribute<'a>(mut tag: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let (name, rest) = tag.split_once('=')?;
        let rest = rest.trim_start();
        let quote = rest.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        let (value, rest) = rest[1..].split_once(quote)?;
        if name.split_whitespace().next_back() == Some(wanted) {
            return Some(value);
        }
        tag = rest;
    }
}

/// A saved game has `version: N`, then for each cell its value, its notes, and 1 if it is not given.
fn parse_game(tag: &str, notation: &Notation) -> Result<Puzzle, Fault> {
    let data = attribute(tag, "data").ok_or_else(|| Error::new("a game without data"))?;
    let Some(saved) = data.strip_prefix("version: ") else {
        return notation.parse(data.as_bytes());
    };
    let cells = saved.get(1..).unwrap_or_default().replace("&#10;", "").replace("&#xA;", "");
    let parts: Vec<&str> = cells.trim().split('|').filter(|part| !part.is_empty()).collect();
    let given = |cell: &[&str]| match *cell {
        [value, .., "0"] if value.len() == 1 => value.chars().next(),
        [_, .., "1"] => Some('.'),
        _ => None,
    };
    let width = [3, 4].into_iter().find(|width| parts.len() == 81 * width);
    match width.and_then(|width| parts.chunks(width).map(given).collect::<Option<String>>()) {
        Some(givens) => notation.parse(givens.as_bytes()),
        None => {
            Err(Error::new("a saved game that is damaged, or of a version that is not known")
                .into())
        }
    }
}

pub(super) fn open<T: Record>(
    mut text: Text,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let root = loop {
        match next_tag(&mut text)? {
            Some((_, tag)) if tag.starts_with(['?', '!']) => {}
            Some((_, tag)) => {
                break tag.split_whitespace().next().unwrap_or_default().to_lowercase();
            }
            None => bail!("the XML ends early; the file is cut off"),
        }
    };
    match &*root {
        "opensudoku" | "opensudoku2" => {}
        "html" | "head" | "body" => bail!("an HTML page, not the data; download the raw file"),
        _ => bail!("XML, but not an OpenSudoku collection: it begins <{root:.40}>"),
    }
    let notation = Notation::learn(&[], false, hints);
    let columns = MadeColumns::new(want, false, None)?;
    let mut is_closed = false;
    Ok(by_record(columns.names.clone(), move || {
        while let Some((line, tag)) = next_tag(&mut text)? {
            is_closed = tag.starts_with("/opensudoku") || is_closed && tag.starts_with(['?', '!']);
            if tag.split_whitespace().next() == Some("game") || tag.contains("data=") {
                let puzzle = parse_game(&tag, &notation)
                    .map_err(|fault| fault.at(format_args!("line {line}")));
                let fields = columns.fields(puzzle.as_ref().ok(), &Stated::Absent);
                return Ok(Some((
                    puzzle.map(|puzzle| T::new(puzzle, |_| Stated::Absent, &columns.plan)),
                    fields,
                )));
            }
        }
        if !is_closed {
            bail!("line {}: the XML ends early; the file is cut off", text.line_number());
        }
        Ok(None)
    }))
}
