//! OpenSudoku's collections: XML with a `<game data="…"/>` for each puzzle.

use std::io::{BufRead, Read, Take};

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::Puzzle;
use quick_xml::events::{BytesStart, Event};

use super::notation::Notation;
use super::{Hints, LINE_LIMIT, MadeColumns, Record, Stated, Want};
use crate::input::{Fault, Reader, Text, by_record, count_line_ends};

struct Events<R> {
    parser: quick_xml::Reader<Take<R>>,
    /// The text of the last event, which begins on `line`.
    buffer: Vec<u8>,
    line: u64,
}

impl<R: BufRead> Events<R> {
    /// The next event and its line.
    fn next(&mut self) -> Result<(u64, Event<'_>)> {
        self.line += count_line_ends(&self.buffer);
        self.buffer.clear();
        self.parser.get_mut().set_limit(LINE_LIMIT as u64);
        let (line, event) = (self.line, self.parser.read_event_into(&mut self.buffer));
        if self.parser.get_ref().limit() == 0 {
            bail!("line {line}: no end of the XML element within the limit of {LINE_LIMIT} bytes");
        }
        match event {
            Err(quick_xml::Error::Syntax(_)) => bail!("line {line}: {CUT_OFF}"),
            Err(error) => bail!("line {line}: {error}"),
            Ok(event) => Ok((line, event)),
        }
    }
}

const CUT_OFF: &str = "the XML ends early; the file is cut off";

/// A saved game has `version: N`, then for each cell its value, its notes, and 1 if it is not given.
fn parse_game(tag: &BytesStart, notation: &Notation) -> Result<Puzzle, Fault> {
    if tag.contains('<') {
        return Err(Error::new("a tag that is not closed").into());
    }
    let data = tag.try_get_attribute("data").ok().flatten();
    let data = data.ok_or_else(|| Error::new("a game without data"))?.value;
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

pub(super) fn open<T: Record>(text: Text, hints: &Hints, want: Want) -> Result<Box<dyn Reader<T>>> {
    let mut parser = quick_xml::Reader::from_reader(text.into_stream().take(0));
    let config = parser.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
        (false, true, true);
    let mut events = Events { parser, buffer: Vec::new(), line: 1 };
    let root = loop {
        match events.next()?.1 {
            Event::Start(tag) | Event::Empty(tag) => break tag.name().0.to_lowercase(),
            Event::Eof => bail!("{CUT_OFF}"),
            _ => {}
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
        loop {
            let (line, event) = events.next()?;
            let puzzle = match event {
                Event::Start(tag) | Event::Empty(tag)
                    if tag.name().0 == "game" || tag.contains("data=") =>
                {
                    parse_game(&tag, &notation)
                }
                Event::Eof if is_closed => return Ok(None),
                Event::Eof => bail!("line {line}: {CUT_OFF}"),
                Event::Comment(_) | Event::CData(_) => continue,
                other if other.contains("data=") => Err(Error::new("a game outside a tag").into()),
                other => {
                    is_closed |= matches!(other, Event::End(tag) if tag.starts_with("opensudoku"));
                    continue;
                }
            };
            is_closed = false;
            let puzzle = puzzle.map_err(|fault| fault.at(format_args!("line {line}")));
            let fields = columns.fields(puzzle.as_ref().ok(), &Stated::Absent);
            let record = puzzle.map(|puzzle| T::new(puzzle, |_| Stated::Absent, &columns.plan));
            return Ok(Some((record, fields)));
        }
    }))
}
