//! The final grid in a free-form response, such as a language model's.
//!
//! The reading is blind: it knows the puzzle's size and givens, and never asks whether a grid is
//! right. This file finds the part of the response that counts, `tokens` strips its markup, `rows`
//! finds rows in each line, and `attempts` joins rows into grids and keeps the last.

mod attempts;
mod chat;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;

use std::borrow::Cow;
use std::ops::Range;

use ludograph_base::Result;
use ludograph_sudoku::{Grid, Puzzle};
use memchr::{memchr, memchr_iter, memmem};

use self::attempts::Attempts;
use self::rows::RowFinder;
use super::Stated;
use super::notation::{FirstDigit, Notation};
use crate::input::to_text;

const REASONING_TAGS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWER_TAGS: [&str; 4] = ["answer", "final_answer", "final", "solution"];

/// No form of a grid alone, even one drawn with boxes, takes more bytes for each cell.
const LONGEST_CELL: usize = 64;

/// Reads a field of answers, which holds a response or else a grid in any form that puzzles have.
pub(super) fn read(field: &[u8], puzzle: &Puzzle, notation: &Notation) -> Stated {
    let shape = puzzle.shape();
    let bare = || notation.parse_stated(field, shape);
    if field.len() == shape.cells()
        && let grid @ Stated::Grid(_) = bare()
    {
        return grid;
    }
    let text = to_text(field);
    let text = chat::last_message(&text).map_or(text, Cow::from);
    let cause = match final_grid(&text, puzzle, notation.first_in(shape)) {
        Ok(grid) => return Stated::Grid(grid),
        Err(cause) => cause,
    };
    let is_one_short_line = field.len() <= 2 * shape.cells() && !field.contains(&b'\n');
    match (field.len() <= LONGEST_CELL * shape.cells()).then(bare) {
        // What was meant as a bare grid gets that reader's more exact cause.
        Some(Stated::Unreadable(_)) if !is_one_short_line => Stated::Unreadable(cause),
        bare => bare.unwrap_or(Stated::Unreadable(cause)),
    }
}

/// The grid that a response gives as its answer to `puzzle`, or why it gives none.
fn final_grid(response: &str, puzzle: &Puzzle, first: FirstDigit) -> Result<Grid> {
    let (visible, still_reasoning) = without_reasoning(response);
    let side = puzzle.shape().side();
    let marked = [last_answer_tag(&visible), last_box(&visible, side)].into_iter().flatten();
    let part = marked.max_by_key(|part| part.start).unwrap_or(0..still_reasoning);
    let mut finder = RowFinder::new(side, first, Attempts::new(puzzle));
    tokens::scan(&visible[part], side, &mut finder);
    finder.finish()
}

/// An opening or closing tag.
struct Tag {
    span: Range<usize>,
    closes: bool,
}

/// The tags with one of these names, in any case.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = Tag> + 'a {
    memchr_iter(b'<', text.as_bytes()).filter_map(move |start| {
        let length = tokens::tag_length(&text.as_bytes()[start..])?;
        let inside = &text[start + 1..start + length - 1];
        let name = inside.trim_start_matches('/').split(' ').next()?;
        let tag = Tag { span: start..start + length, closes: inside.starts_with('/') };
        names.iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(tag)
    })
}

/// The text without its `<think>` parts, and where in it reasoning begins that is never closed.
fn without_reasoning(response: &str) -> (Cow<'_, str>, usize) {
    let (mut kept, mut rest, mut opened) = (String::new(), 0, None);
    for tag in tags(response, &REASONING_TAGS) {
        if tag.closes {
            // Many chat templates put the opening tag into the prompt, so it may be missing here.
            kept += &response[rest..opened.take().unwrap_or(rest)];
            rest = tag.span.end;
        } else {
            opened.get_or_insert(tag.span.start);
        }
    }
    let still_reasoning = kept.len() + opened.unwrap_or(response.len()) - rest;
    let rest = &response[rest..];
    (if kept.is_empty() { rest.into() } else { (kept + rest).into() }, still_reasoning)
}

/// The content of the last `<answer>` element. Tags that are only mentioned do not count.
fn last_answer_tag(text: &str) -> Option<Range<usize>> {
    let (mut last, mut opened) = (None, None);
    for tag in tags(text, &ANSWER_TAGS) {
        if !tag.closes {
            opened = Some(tag.span.end);
        } else if let Some(start) = opened.take()
            && text[start..tag.span.start].contains(char::is_alphanumeric)
        {
            last = Some(start..tag.span.start);
        }
    }
    // A closing tag is missing if it was the stop sequence, or if the response was cut off.
    let unclosed = opened.map(|start| start..text.len());
    let has_digits = |part: &Range<usize>| text[part.clone()].contains(char::is_numeric);
    let is_cut = |part: &Range<usize>| text[part.clone()].trim().is_empty();
    unclosed.filter(|part| has_digits(part) || is_cut(part)).or(last)
}

/// The content of the last `\boxed{}` that holds more than one row's worth of digits.
fn last_box(text: &str, side: usize) -> Option<Range<usize>> {
    const OPENING: &str = r"\boxed{";
    let (mut last, mut end) = (None, 0);
    memchr(b'\\', text.as_bytes())?;
    for start in memmem::find_iter(text.as_bytes(), OPENING).map(|at| at + OPENING.len()) {
        // Boxes inside a box only highlight cells.
        if start > end {
            end = start + tokens::group_length(&text.as_bytes()[start..]);
            if text[start..end].bytes().filter(u8::is_ascii_digit).count() > 2 * side {
                last = Some(start..end);
            }
        }
    }
    last
}
