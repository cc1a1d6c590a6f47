//! The Smart Game Format, as HexGui and Little Golem write it. A record is the position at the end
//! of one game's main line.
//!
//! General SGF libraries take points for Go's and keep whole trees, which nest without bound. The
//! main line is simply everything before the first `)`.

use encoding_rs::{Encoding, WINDOWS_1252};
use ludograph_base::{Error, Result, bail};
use ludograph_games::hex::position::{Cell, Color, Position, Size, quoted};

use super::game::{Move, Record, Written};
use super::{Hints, TEXT_LIMIT, settle_turn};
use crate::input::{Fault, Reader, Text, by_record};

/// Little Golem writes these in the same form, with no `GM`.
const OTHER_GAMES: [&str; 3] = ["havannah", "twixt", "connect6"];

pub(super) fn open(text: Text, hints: Hints) -> Box<dyn Reader<Record>> {
    let encoding = stated_encoding(text.head()).unwrap_or(WINDOWS_1252);
    let mut games = Games { text, encoding, line: Vec::new(), read: 0, number: 0 };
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
    /// The character set that was stated last.
    encoding: &'static Encoding,
    /// The line being read, as UTF-8.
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
            let decoded = decode(line.bytes, &mut self.encoding) + "\n";
            (self.line, self.read, self.number) = (decoded.into(), 0, line.number);
        }
        self.read += 1;
        Ok(Some(self.line[self.read - 1]))
    }
}

/// The character set that the first `CA` property in `bytes` names.
fn stated_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[memchr::memmem::find(bytes, b"CA[")? + 3..];
    let label = &value[..memchr::memchr(b']', value)?];
    // Text that states UTF-16 has been decoded by now.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// A line as UTF-8. This comes before parsing, because in Shift JIS and GBK the second byte of a
/// character may be that of `]` or `\`. It is never that of `(`, so games can be told apart.
fn decode(line: &[u8], encoding: &mut &'static Encoding) -> String {
    let (mut text, mut start) = (String::new(), 0);
    for end in memchr::memmem::find_iter(line, b"(;").chain([line.len()]) {
        let piece = &line[std::mem::replace(&mut start, end)..end];
        *encoding = stated_encoding(piece).unwrap_or(encoding);
        // An editor that saves a game as UTF-8 leaves its `CA` as it was.
        match str::from_utf8(piece) {
            Ok(piece) => text += piece,
            Err(_) => text += &encoding.decode_without_bom_handling(piece).0,
        }
    }
    text
}

/// A value of SGF's type SimpleText. A backslash quotes the next character or removes a line
/// end, and other line ends and tabs are spaces.
fn simple_text(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next() {
        let meant = match character {
            '\\' => characters.next().filter(|&quoted| quoted != '\n'),
            _ => Some(character),
        };
        text.extend(meant.map(|meant| if meant.is_ascii_whitespace() { ' ' } else { meant }));
    }
    text
}

/// Each value of the main line with its property's name, and how many are in the root node.
fn main_line(game: &str) -> Result<(Vec<(String, &str)>, usize)> {
    if !game.trim_start().starts_with('(') {
        bail!("the game does not begin with `(`");
    }
    let (mut values, mut name, mut named) = (Vec::new(), String::new(), false);
    let (mut bytes, mut nodes, mut in_root) = (game.bytes().enumerate(), 0, 0);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b')' => return Ok((values, in_root)),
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
                in_root += usize::from(nodes <= 1);
            }
            b';' | b'(' => {
                nodes += usize::from(byte == b';');
                name.clear();
            }
            _ => {}
        }
    }
    bail!("the game is cut short: there is no closing `)`")
}

pub(super) fn parse(game: &str, hints: &Hints) -> Result<Record> {
    let (values, in_root) = main_line(game)?;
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
    let hexgui = get("AP").and_then(|name| name.strip_prefix("HexGui"));
    // Up to 0.9, HexGui wrote `swap-pieces` for a swap of sides.
    let version = hexgui.and_then(|rest| rest.strip_prefix(":0."));
    let minor = version.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    let swaps_sides = minor.is_some_and(|minor| minor <= 9);
    // Little Golem tags the first player W, although that player joins the rows.
    let tagged = || values.iter().filter(|(name, _)| name == "B" || name == "W");
    let reversed = little_golem && tagged().next().is_some_and(|(name, _)| name == "W");
    let place = |done: usize| move |error: Error| error.at(format_args!("move {}", done + 1));
    let written = |(done, (name, value)): (usize, &(String, &str))| {
        let color = if (name == "B") != reversed { Color::Black } else { Color::White };
        Ok((Some(color), named(value, swaps_sides).map_err(place(done))?))
    };
    let moves: Vec<Written> = tagged().enumerate().map(written).collect::<Result<_>>()?;

    let (mut record, mut done) = (Record::from(Position::new(size)), 0);
    for (name, value) in &values {
        match name.as_str() {
            "B" | "W" => {
                record.play_first(&moves[done..]).map_err(place(done))?;
                done += 1;
            }
            "AB" | "AW" | "AE" => {
                set_up(&mut record.position, name, value).map_err(|error| error.at(name))?;
            }
            "PL" => record.position.set_to_move(value.parse()?),
            _ => {}
        }
    }
    if moves.is_empty() && get("PL").is_none() {
        // HexGui leaves `PL` out of a root node when Black is to move, whatever the stones.
        let is_set_up = |(name, _): &(String, &str)| ["AB", "AW", "AE"].contains(&&**name);
        let is_root = !values.iter().skip(in_root).any(is_set_up);
        let to_move = hints.to_move.or((hexgui.is_some() && is_root).then_some(Color::Black));
        settle_turn(&mut record.position, &Hints { to_move, ..Hints::default() })?;
    }
    Ok(Record { id: get("GN").or(get("GC").filter(|_| little_golem)).map(simple_text), ..record })
}

fn named(value: &str, swaps_sides: bool) -> Result<Move> {
    Ok(match &*value.to_ascii_lowercase() {
        "" | "tt" => Move::Pass,
        "swap-pieces" if swaps_sides => Move::SwapSides,
        _ => two_letters(value).map_or_else(|| Move::named(value), |cell| Ok(Move::Stone(cell)))?,
    })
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
    let lower = text.to_ascii_lowercase();
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = lower.as_bytes() else { return None };
    Some(Cell::at(usize::from(column - b'a'), usize::from(row - b'a')))
}
