//! The Smart Game Format, as HexGui and Little Golem write it. A record is the position at the end
//! of one game's main line.
//!
//! General SGF libraries take points for Go's and keep whole trees, which nest without bound. The
//! main line is simply everything before the first `)`.

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Cell, Color, Position, Size, quoted};

use super::moves::Move;
use super::{Hints, Record, TEXT_LIMIT, settle_turn};
use crate::input::{Fault, Reader, Text, by_record};

/// Little Golem writes these in the same form, with no `GM`.
const OTHER_GAMES: [&str; 3] = ["havannah", "twixt", "connect6"];

pub(super) fn open(text: Text, hints: Hints) -> Box<dyn Reader<Record>> {
    let mut games = Games { text, line: Vec::new(), read: 0, number: 0 };
    by_record(Vec::new(), move || {
        Ok(games.next()?.map(|(line, game)| {
            let record = parse(&String::from_utf8_lossy(&game), &hints);
            (record.map_err(|error| Fault::from(error.at(format_args!("line {line}")))), vec![])
        }))
    })
}

/// Cuts a collection into games.
struct Games {
    text: Text,
    line: Vec<u8>,
    read: usize,
    number: u64,
}

impl Games {
    /// The line on which the next game starts, and its text, which may be cut short.
    fn next(&mut self) -> Result<Option<(u64, Vec<u8>)>> {
        let (mut game, mut start) = (Vec::new(), 0);
        let (mut depth, mut in_value, mut escaped) = (0usize, false, false);
        while let Some(byte) = self.byte()? {
            match byte {
                _ if escaped => escaped = false,
                b'\\' if in_value => escaped = true,
                b']' if in_value => in_value = false,
                _ if in_value => {}
                b'(' => depth += 1,
                // A game that lost its start is reported; remarks between games are not.
                b'[' if depth == 0 => (depth, in_value) = (1, true),
                _ if depth == 0 => continue,
                b'[' => in_value = true,
                b')' => depth -= 1,
                _ => {}
            }
            if game.is_empty() {
                start = self.number;
            }
            game.push(byte);
            if game.len() > TEXT_LIMIT {
                bail!("line {start}: the game does not end within {TEXT_LIMIT} bytes");
            }
            if depth == 0 {
                if game[0] == b'[' || game.contains(&b';') {
                    break;
                }
                game.clear();
            }
        }
        Ok((!game.is_empty()).then_some((start, game)))
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        if self.read == self.line.len() {
            let Some(line) = self.text.line()? else { return Ok(None) };
            (self.line, self.read, self.number) = ([line.bytes, b"\n"].concat(), 0, line.number);
        }
        self.read += 1;
        Ok(Some(self.line[self.read - 1]))
    }
}

/// Each value of the main line with its property's name.
fn main_line(game: &str) -> Result<Vec<(String, &str)>> {
    if !game.trim_start().starts_with('(') {
        bail!("the game does not begin with `(`");
    }
    let (mut values, mut name, mut named) = (Vec::new(), String::new(), false);
    let mut bytes = game.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b')' => return Ok(values),
            b'A'..=b'Z' => {
                if std::mem::take(&mut named) {
                    name.clear();
                }
                if name.len() < 8 {
                    name.push(byte.into());
                }
            }
            b'[' if name.is_empty() => bail!("a value has no property; names are in capitals"),
            b'[' => {
                let mut escaped = false;
                let Some((end, _)) = bytes.find(|&(_, byte)| {
                    let was_escaped = escaped;
                    escaped = !was_escaped && byte == b'\\';
                    !was_escaped && byte == b']'
                }) else {
                    break;
                };
                values.push((name.clone(), game[at + 1..end].trim()));
                named = true;
            }
            b';' | b'(' => name.clear(),
            _ => {}
        }
    }
    bail!("the game is cut short: there is no closing `)`")
}

pub(super) fn parse(game: &str, hints: &Hints) -> Result<Record> {
    let values = main_line(game)?;
    let get =
        |wanted: &str| values.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value);
    let event = get("EV").unwrap_or_default();
    let little_golem = get("GM").is_none()
        && (event.starts_with("hex.")
            || get("SO").is_some_and(|from| from.contains("littlegolem")));
    if let Some(kind) = get("GM").filter(|&kind| kind != "11") {
        bail!("not Hex: GM is {}, and Hex is 11", quoted(kind));
    }
    if get("KM").is_some() && get("GM").is_none() {
        bail!("not Hex: it has a komi and no GM[11]");
    }
    if little_golem && OTHER_GAMES.iter().any(|other| event.starts_with(other)) {
        bail!("not Hex: the event is {}", quoted(event));
    }
    let size = match get("SZ") {
        Some(size) => size.parse()?,
        None => hints.size.map_or_else(|| Size::new(11, 11), Ok)?,
    };
    // Up to 0.9, HexGui wrote `swap-pieces` for a swap of sides.
    let version = get("AP").and_then(|name| name.strip_prefix("HexGui:0."));
    let minor = version.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    let swaps_sides = minor.is_some_and(|minor| minor <= 9);
    // Little Golem tags the first player W, although that player joins the rows.
    let first = values.iter().find(|(name, _)| name == "B" || name == "W");
    let reversed = little_golem && first.is_some_and(|(name, _)| name == "W");

    let (mut position, mut turn_known, mut moves) = (Position::new(size), false, 0);
    for (name, value) in &values {
        match name.as_str() {
            "B" | "W" => {
                moves += 1;
                let color = if (name == "B") != reversed { Color::Black } else { Color::White };
                play(&mut position, color, value, swaps_sides)
                    .map_err(|error| error.at(format_args!("move {moves}")))?;
                turn_known = true;
            }
            "AB" | "AW" | "AE" => set_up(&mut position, name, value).map_err(|e| e.at(name))?,
            "PL" => {
                position.set_to_move(value.parse()?);
                turn_known = true;
            }
            _ => {}
        }
    }
    if !turn_known {
        settle_turn(&mut position, hints)?;
    }
    Ok(Record { id: get("GN").or(get("GC").filter(|_| little_golem)).map(Into::into), position })
}

fn play(position: &mut Position, color: Color, value: &str, swaps_sides: bool) -> Result<()> {
    let move_ = match value {
        "" | "tt" => Move::Pass,
        "swap-pieces" if swaps_sides => Move::SwapSides,
        _ => two_letters(value).map_or_else(|| Move::named(value), |cell| Ok(Move::Stone(cell)))?,
    };
    // A player may resign out of turn.
    if move_ != Move::End {
        position.set_to_move(color);
    }
    move_.apply(position)
}

/// Sets or clears a cell, or the rectangle between two.
fn set_up(position: &mut Position, name: &str, value: &str) -> Result<()> {
    if value.is_empty() {
        return Ok(());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let point = |text: &str| two_letters(text).map_or_else(|| text.parse(), Ok);
    let (from, to) = (point(from)?, point(to)?);
    for row in from.row().min(to.row())..=from.row().max(to.row()) {
        for column in from.column().min(to.column())..=from.column().max(to.column()) {
            let cell = Cell::at(column, row);
            position.remove(cell)?;
            match name {
                "AB" => position.place(Color::Black, cell)?,
                "AW" => position.place(Color::White, cell)?,
                _ => {}
            }
        }
    }
    Ok(())
}

/// `mf` is m6.
fn two_letters(text: &str) -> Option<Cell> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = text.as_bytes() else { return None };
    Some(Cell::at(usize::from(column - b'a'), usize::from(row - b'a')))
}
