//! The puzzle inside a prompt for a language model, or inside a list of chat messages.
//!
//! The words are taken out, and what is left is read as a file of grids would be. A puzzle that
//! the text goes on to solve is an example; the one that is left open is the question.

use std::ops::Range;

use ludograph_base::{Error, Result};
use ludograph_sudoku::Shape;
use serde_json::Value;

use super::blocks::{Block, Blocks};
use super::latex;
use super::line::is_solution;
use super::marks::{Look, Mark, look, scan_row};
use super::rows::RowLayout;
use crate::input::{Text, json, to_text};

/// A longer text is not searched.
const PROMPT_LIMIT: usize = 256 << 10;
/// The line that stands for words, and parts the grids before them from those after. It is
/// also the title by which errors call a grid.
const WORDS: &str = "The grid\n";

/// The one puzzle that a text asks about. `None` if it has no words, or nothing like a puzzle.
pub(super) fn puzzle(field: &[u8], shape: Option<Shape>) -> Option<Result<Block>> {
    let text = to_text(field);
    if !(20..=PROMPT_LIMIT).contains(&field.len()) || !has_words(&text) {
        return None;
    }
    let text = match messages(field) {
        Some(messages) => messages,
        None if text.contains("\\begin{") || text.contains('\n') => text.into(),
        None => text.replace("\\n", "\n"),
    };
    let tables = if text.contains("\\begin{") { latex::tables(&text) } else { String::new() };
    let grids = if tables.is_empty() { without_words(&text) } else { tables };
    if grids.len() - WORDS.len() * grids.matches(WORDS).count() < 16 {
        return None;
    }
    let text = Text::from_utf8(grids.into());
    let layout = RowLayout::learn(&text, shape);
    let mut blocks = Blocks::new(text, layout);
    question(std::iter::from_fn(|| blocks.next().ok()?).take(100).collect())
}

/// How a field looks as a prompt.
pub(super) fn look_inside(field: &[u8]) -> Look {
    match puzzle(field, None) {
        Some(Ok(block)) => block.look(),
        Some(Err(_)) => Look::Damaged,
        None => Look::Other,
    }
}

fn question(mut blocks: Vec<Block>) -> Option<Result<Block>> {
    let marks = |place: usize| blocks[place].marks.as_deref().unwrap_or_default();
    // A grid of blanks alone shows the form of the answer.
    let is_open = |&place: &usize| {
        blocks[place].look() == Look::Open
            && marks(place).iter().any(|mark| !mark.is_blank() && *mark != Mark::Number(0))
    };
    let mut open: Vec<usize> = (0..blocks.len()).filter(is_open).collect();
    open.dedup_by_key(|place| marks(*place));
    let is_solved =
        |place: usize| (place..blocks.len()).any(|later| is_solution(marks(later), marks(place)));
    let unsolved: Vec<usize> = open.iter().copied().filter(|&place| !is_solved(place)).collect();
    let is_damaged = |block: &Block| block.is_substantial && block.look() < Look::Full;
    let damaged = blocks.iter().rposition(is_damaged).filter(|place| Some(place) > open.last());
    match (damaged, &unsolved[..], &open[..]) {
        (Some(only), ..) | (None, &[only], _) | (None, [], &[only]) => {
            Some(Ok(blocks.swap_remove(only)))
        }
        (None, _, []) => None,
        _ => Some(Err(Error::new(format_args!(
            "the text holds {} puzzles, and it is unclear which one it asks about",
            open.len()
        )))),
    }
}

/// The text of a chat, up to the last message that is not the assistant's.
fn messages(field: &[u8]) -> Option<String> {
    fn add_text(value: &Value, out: &mut String) {
        match value {
            Value::String(text) => out.extend([text, "\n", WORDS]),
            Value::Array(parts) => parts.iter().for_each(|part| add_text(part, out)),
            _ => {
                let parts =
                    ["content", "text", "value"].into_iter().filter_map(|key| value.get(key));
                parts.for_each(|part| add_text(part, out));
            }
        }
    }
    let messages = chat(field)?;
    let (last, mut text) =
        (messages.iter().rposition(|message| !is_reply(message))?, String::new());
    messages[..=last].iter().for_each(|message| add_text(message, &mut text));
    Some(text)
}

/// Whether a field is a chat that both asks and ends with the assistant's reply.
pub(super) fn is_answered_chat(field: &[u8]) -> bool {
    chat(field).is_some_and(|all| all.last().is_some_and(is_reply) && !all.iter().all(is_reply))
}

fn chat(field: &[u8]) -> Option<Vec<Value>> {
    is_chat(field).then(|| serde_json::from_slice(&json::standardized(field)).ok())?
}

fn is_reply(message: &Value) -> bool {
    let role = message.get("role").or(message.get("from")).and_then(Value::as_str);
    matches!(role, Some("assistant" | "gpt" | "model"))
}

/// Whether a field is a list of messages, each with the role of who wrote it.
pub(super) fn is_chat(field: &[u8]) -> bool {
    let has = |key: &str| memchr::memmem::find(field, key.as_bytes()).is_some();
    field.strip_prefix(b"[").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"))
        && ["\"role\"", "'role'", "\"from\"", "'from'"].into_iter().any(has)
}

pub(super) fn has_words(text: &str) -> bool {
    words(text).next().is_some()
}

/// The runs of letters that cannot be cells. Those may be `x`, `None`, and capitals up to P.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_word = |run: &&str| {
        run.len() > 1
            && run.contains(|letter| !matches!(letter, 'A'..='P' | 'x' | 'X'))
            && Mark::of_token(run).is_none()
    };
    let start = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let runs = text.split(|symbol: char| !symbol.is_alphabetic());
    runs.filter(is_word).map(move |run| start(run)..start(run) + run.len())
}

/// The lines that have no words, and on lines of their own the grids and rows that stand among words.
fn without_words(text: &str) -> String {
    let mut out = String::new();
    for (line, next) in text.lines().zip(text.lines().skip(1).chain([""])) {
        if let Some((id, _)) = super::tatham::find(line.as_bytes()) {
            out.extend([WORDS, &line[id], "\n", WORDS]);
            continue;
        }
        let mut from = 0;
        for word in words(line) {
            add_cells(&line[from..word.start], from > 0, "", &mut out);
            if !line[word.clone()].eq_ignore_ascii_case("row") && !out.ends_with(WORDS) {
                out += WORDS;
            }
            from = word.end;
        }
        match from {
            0 => out.extend([line, "\n"]),
            _ => add_cells(&line[from..], true, next, &mut out),
        }
    }
    out + WORDS
}

/// Adds the grids or the row in a stretch of a line that has no words. `next` is the line
/// below, if the stretch ends its own.
fn add_cells(stretch: &str, follows_word: bool, next: &str, out: &mut String) {
    fn trimmed(text: &str) -> &str {
        text.trim_matches(|symbol: char| symbol.is_whitespace() || ",;:\"'`<>()/".contains(symbol))
    }
    // A full stop may end the sentence, or be the last cell.
    fn as_grid(text: &str) -> Option<&str> {
        let text = trimmed(text);
        let ways = [Some(text), text.strip_suffix(['.', '?', '!', '-', '–', '—']).map(trimmed)];
        ways.into_iter().flatten().find(|text| look(text.as_bytes()) >= Look::Full)
    }
    if stretch.len() < 4 {
        return;
    }
    let stretch = match stretch.split_at_checked(2) {
        Some((". " | "? " | "! ", rest)) if follows_word => rest,
        _ => stretch,
    };
    let label = stretch.find([':', '=', '：']).filter(|&at| at < 16);
    let after_label = label.map(|at| &stretch[stretch.ceil_char_boundary(at + 1)..]);
    let list = stretch.find('[').zip(stretch.rfind(']')).and_then(|(a, b)| stretch.get(a..=b));
    let mut parts = [list, after_label, Some(stretch)].into_iter().flatten();
    let mut found: Vec<&str> = parts.find_map(as_grid).into_iter().collect();
    if found.is_empty() {
        let sound_or_damaged = |run| {
            as_grid(run).or(Some(trimmed(run)).filter(|run| look(run.as_bytes()) == Look::Damaged))
        };
        found.extend(stretch.split([' ', ':', '=']).filter_map(sound_or_damaged));
    }
    // Straight after a word, cells are a row only if they have a blank, and a like row follows.
    let is_row = !follows_word || {
        let marks = scan_row(trimmed(stretch));
        marks.len() == scan_row(next).len()
            && marks.iter().any(|mark| mark.is_blank() || *mark == Mark::Number(0))
            && !has_words(next)
    };
    let row = list.or(after_label).or(is_row.then_some(stretch)).map(trimmed);
    if found.is_empty() {
        found.extend(row.filter(|row| scan_row(row).len() >= 4));
    }
    found.iter().for_each(|cells| out.extend([cells, "\n"]));
}
