//! Positions in a table: as lists of stones, or as a game in one column.

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Cell, Color, Position};

use super::{FIRST_LINES, Hints, Record, moves, settle_turn};
use crate::document::is_total;
use crate::input::{Fault, Reader, Table, TableRow, Text, content_lines, is_content, to_text};

const GAME_NAMES: [&str; 6] = ["moves", "sgf", "link", "url", "position", "diagram"];
const SIZE_NAMES: [&str; 3] = ["size", "board_size", "boardsize"];
const TURN_NAMES: [&str; 4] = ["to_move", "to move", "to_play", "turn"];

struct Columns {
    id: Option<usize>,
    size: Option<usize>,
    stones: Option<[usize; 2]>,
    game: Option<usize>,
    to_move: Option<usize>,
}

pub(super) fn is_header(line: &str) -> bool {
    let names = GAME_NAMES.iter().chain(&SIZE_NAMES).chain(&["id", "black", "white", "move"]);
    let mut fields = line.split([',', '\t', ';', '|']).map(|field| field.trim().trim_matches('"'));
    fields.any(|field| names.clone().any(|name| name.eq_ignore_ascii_case(field)))
}

/// Whether the first line has several fields and no digit, so that it is neither size nor moves.
pub(super) fn has_strange_header(head: &[u8]) -> bool {
    content_lines(head).next().is_some_and(|line| {
        line.iter().any(|byte| b",\t;".contains(byte)) && !line.iter().any(u8::is_ascii_digit)
    })
}

/// Goes to the header, past a title or Excel's `sep=;`. Stays if no header has a known name.
pub(super) fn skip_titles(text: &mut Text) -> Result<()> {
    let (mut preview, mut seen) = (text.preview(), 0);
    while let Ok(Some(line)) = preview.line()
        && seen < FIRST_LINES
    {
        if is_content(line.bytes) && is_header(&String::from_utf8_lossy(line.bytes)) {
            return text.skip_to(line.number);
        }
        seen += usize::from(is_content(line.bytes));
    }
    Ok(())
}

pub(super) fn open(mut table: Table, hints: Hints) -> Result<Box<dyn Reader<Record>>> {
    table.take_header()?;
    let find = |names: &[&str]| names.iter().find_map(|name| table.find(name));
    let stones = table.find("black").zip(table.find("white")).map(<[_; 2]>::from);
    let to_move = find(&TURN_NAMES);
    // A table of openings has one `move` a row. Beside stones or a turn, that is the answer.
    let opening = table.find("move").filter(|_| stones.is_none() && to_move.is_none());
    let game = match &hints.column {
        Some(chosen) => Some(table.chosen(chosen)?),
        None => find(&GAME_NAMES).or(opening),
    };
    if stones.is_none() && game.is_none() {
        bail!("expected the columns `black` and `white`, or `moves`; name another with --column");
    }
    let columns = Columns { id: table.find("id"), size: find(&SIZE_NAMES), stones, game, to_move };
    // The output repeats these three, but not the stones or moves, so those can be kept.
    let used: Vec<usize> = [columns.id, columns.size, to_move].into_iter().flatten().collect();
    Ok(table.reader(&used, move |row| {
        let id = columns.id.map(|column| to_text(row.get(column)).into_owned());
        match columns.read(row, &hints) {
            Ok(record) => Ok(Record { id, ..record }),
            Err(cause) => Err(Fault { cause, label: id }),
        }
    }))
}

impl Columns {
    fn read(&self, row: &TableRow, hints: &Hints) -> Result<Record> {
        let field = |column: Option<usize>| {
            String::from_utf8_lossy(column.map_or(&[], |column| row.get(column).trim_ascii()))
        };
        let (size, game, turn) = (field(self.size), field(self.game), field(self.to_move));
        let hints = Hints {
            size: if size.is_empty() { hints.size } else { Some(size.parse()?) },
            to_move: if turn.is_empty() { hints.to_move } else { Some(turn.parse()?) },
            ..Hints::default()
        };
        let stones = [0, 1].map(|color| field(self.stones.map(|columns| columns[color])));
        if is_total(field(self.id).as_bytes()) && game.is_empty() && stones.concat().is_empty() {
            bail!("a row of totals, not a position; delete it");
        }
        // Beside a game, `black` and `white` may well be the players' names.
        let is_cell = |word: &str| word.parse::<Cell>().is_ok();
        let has_stones = stones.iter().any(|cells| moves::words(cells).next().is_some_and(is_cell));
        if has_stones && !game.is_empty() {
            bail!("the row has both stones and a game; keep one");
        }
        let Some(column) = self.game.filter(|_| !has_stones) else {
            let mut position = set_up(&stones, &hints)?;
            // A row that was cut short must not pass for a position with fewer stones.
            if self.to_move.is_some() && hints.to_move.is_none() {
                bail!("to_move is empty");
            }
            return settle_turn(&mut position, &hints).map(|()| position.into());
        };
        // Not trimmed, which would spoil the first row of a diagram.
        let mut record = super::parse_record(&String::from_utf8_lossy(row.get(column)), &hints)?;
        if !turn.is_empty() {
            record.position.set_to_move(turn.parse()?);
        }
        Ok(record)
    }
}

fn set_up(stones: &[impl AsRef<str>; 2], hints: &Hints) -> Result<Position> {
    let Some(size) = hints.size else {
        bail!("the board's size is missing: add a `size` column, or use --size");
    };
    let mut position = Position::new(size);
    for (color, cells) in Color::BOTH.into_iter().zip(stones) {
        for word in moves::words(cells.as_ref()) {
            let placed = word.parse().and_then(|cell| position.place(color, cell));
            placed.map_err(|error| error.at(color))?;
        }
    }
    Ok(position)
}
