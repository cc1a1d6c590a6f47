//! Move lists, and the links of HexWorld and trmph, which hold one.

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Color, Position, Size, quoted};

use super::TEXT_LIMIT;
use super::game::{Move, Record, Written};
use crate::input::{Fault, Reader, Text, by_record, is_content};

/// The side of the board in a link that states none.
const USUAL_SIDE: usize = 11;

/// A game is a line, with the lines after it that cannot begin another.
pub(super) fn open(mut text: Text, size: Option<Size>) -> Box<dyn Reader<Record>> {
    let mut pending: Option<(u64, String)> = None;
    by_record(Vec::new(), move || {
        let ended = loop {
            let Some(line) = text.line()? else { break pending.take() };
            if !is_content(line.bytes) {
                continue;
            }
            let content = String::from_utf8_lossy(line.bytes);
            match &mut pending {
                Some((start, game)) if continues(game, &content, size.is_some()) => {
                    game.extend(["\n", &content]);
                    if game.len() > TEXT_LIMIT {
                        bail!("line {start}: the game does not end within {TEXT_LIMIT} bytes");
                    }
                }
                _ => {
                    if let Some(ended) = pending.replace((line.number, content.into_owned())) {
                        break Some(ended);
                    }
                }
            }
        };
        Ok(ended.map(|(line, game)| {
            let record = parse(&game, size).map_err(|error| error.at(format_args!("line {line}")));
            (record.map_err(Fault::from), Vec::new())
        }))
    })
}

/// Whether `line` goes on with `game`. A first move has the number 1 or none, and a game begins
/// with its size unless the user gave one.
fn continues(game: &str, line: &str, size_is_given: bool) -> bool {
    let begins_with_move =
        words(line).next().is_some_and(|word| Move::named(word).is_ok() || player(word).is_some());
    if !begins_with_move || is_link(line) {
        return false;
    }
    match line.trim_start().split_once('.').map(|(number, _)| number.parse::<u16>()) {
        Some(Ok(2..)) => true,
        _ => !size_is_given && split_size(game.trim_start()).is_some(),
    }
}

fn is_link(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    ["hexworld", "trmph", "://"].iter().any(|sign| lower.contains(sign))
}

/// The size that a game begins with, if it does, and its moves.
fn split_size(text: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ",;:".contains(c);
    let (first, rest) = text.split_once(is_gap).unwrap_or((text, ""));
    let is_size = first.starts_with(|c: char| c.is_ascii_digit()) && !first.contains('.');
    is_size.then_some((first, rest))
}

/// A link, or moves after an optional size: `7 d4 c3`, `7x5: a1b2`, `1. d4 2. swap`, `B d4 W c3`.
pub(super) fn parse(text: &str, size: Option<Size>) -> Result<Record> {
    let text = text.trim().trim_matches('"');
    let lower = text.to_ascii_lowercase();
    if lower.contains("hexworld") || lower.contains("trmph") {
        return link(text, lower.contains("trmph"));
    }
    if is_link(text) {
        bail!("only links to HexWorld and trmph hold their moves; save the game as SGF");
    }
    match (split_size(text), size) {
        (Some((size, moves)), _) => play(size.parse()?, &written(moves)?),
        (None, Some(size)) => play(size, &written(text)?),
        (None, None) => {
            written(text)?;
            bail!("the board's size is missing: put it first, as in `7 d4 c3`, or use --size")
        }
    }
}

/// `#9r9c1,b3:sc6,i9` is the size, how to display it, the moves made and the moves taken back.
/// With `repeat_swaps`, naming the first cell again is a swap.
fn link(text: &str, repeat_swaps: bool) -> Result<Record> {
    let text = [("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":"), ("%23", "#")]
        .iter()
        .fold(text.to_string(), |text, (escaped, plain)| text.replace(escaped, plain));
    let Some((_, fragment)) = text.split_once('#') else {
        bail!("the link holds no moves: they follow a #");
    };
    let mut parts = fragment.split(',');
    let settings = parts.next().unwrap_or_default();
    let size = settings.split(|c: char| !c.is_ascii_digit() && c != 'x').next().unwrap_or_default();
    let is_display = |c: char| c.is_ascii_digit() || "rmnc".contains(c);
    if !settings[size.len()..].chars().all(is_display) {
        bail!("{} is not a board size with display options", quoted(settings));
    }
    let size = if size.is_empty() { Size::new(USUAL_SIDE, USUAL_SIDE)? } else { size.parse()? };
    let mut moves = written(parts.next().unwrap_or_default())?;
    if let [(_, first @ Move::Stone(_)), (_, second), ..] = &mut moves[..]
        && repeat_swaps
        && first == second
    {
        *second = Move::SwapPieces;
    }
    play(size, &moves)
}

/// The colour that `B`, `white` or `W:` names.
fn player(word: &str) -> Option<Color> {
    match &*word.trim_end_matches(':').to_ascii_lowercase() {
        "b" | "black" => Some(Color::Black),
        "w" | "white" => Some(Color::White),
        _ => None,
    }
}

fn written(text: &str) -> Result<Vec<Written>> {
    let (mut moves, mut words) = (Vec::new(), words(text));
    while let Some(word) = words.next() {
        let (color, word) = match (player(word), word.split_once(':')) {
            (Some(color), _) => (Some(color), words.next().unwrap_or(word)),
            (None, Some((name, word))) if let Some(color) = player(name) => (Some(color), word),
            _ => (None, word),
        };
        let place = format_args!("move {}", moves.len() + 1);
        let named = Move::named(word).map_err(|error| error.at(place))?;
        moves.push((color, named));
    }
    Ok(moves)
}

fn play(size: Size, moves: &[Written]) -> Result<Record> {
    let mut record = Record::from(Position::new(size));
    for done in 0..moves.len() {
        let played = record.play_first(&moves[done..]);
        played.map_err(|error| error.at(format_args!("move {}", done + 1)))?;
    }
    Ok(record)
}

/// The moves or cells in a text, which need nothing between them. Move numbers are left out.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|[]()'\"".contains(c);
    let tokens = text.split(is_gap).map(|token| match token.split_once('.') {
        Some((number, rest)) if number.parse::<u16>().is_ok() => rest,
        _ => token,
    });
    tokens.flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let length = match rest.as_bytes() {
                [] => return None,
                [b':', b'r' | b'f', b'b' | b'w', ..] => 3,
                [b':', b's' | b'S' | b'p', ..] => 2,
                [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', digits @ ..] => {
                    2 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count()
                }
                [b's', b'w', b'a', b'p', b'a'..=b'z', b'0'..=b'9', ..] => 4,
                _ => rest.len(),
            };
            let word;
            (word, rest) = rest.split_at(length);
            Some(word)
        })
    })
}
