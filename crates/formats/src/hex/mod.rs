//! The forms in which people hold Hex positions.

mod diagram;
mod game;
mod moves;
mod sgf;
mod table;
#[cfg(test)]
mod tests;

pub use game::{Move, Ply, Record};
use ludograph_base::{Result, bail, named};
pub use ludograph_games::hex::position::Color;
use ludograph_games::hex::position::{Position, Size};

use crate::input::{Reader, Source, Table, Text, is_content};

/// The longest line or game. A collection of games may be all on one line.
const TEXT_LIMIT: usize = 16 << 20;

/// The form is told from this many lines, which leaves room for a title.
const FIRST_LINES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    /// Move lists and links, each beginning on a new line.
    Moves,
    Sgf,
    Diagram,
}

named!(Format { Csv => "csv", Moves => "moves", Sgf => "sgf", Diagram => "diagram" });

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub format: Option<Format>,
    pub column: Option<String>,
    /// For records that do not state theirs.
    pub size: Option<Size>,
    /// For records that neither state it nor list moves.
    pub to_move: Option<Color>,
}

pub fn open(source: Source, hints: &Hints) -> Result<Box<dyn Reader<Record>>> {
    let name = source.name.to_ascii_lowercase();
    let is_named_as_table = [".csv", ".tsv"].iter().any(|ending| name.contains(ending));
    let mut text = Text::new(source, TEXT_LIMIT)?;
    if text.head().contains(&0) {
        bail!("not text: it holds zero bytes");
    }
    let chosen = hints.format.or(hints.column.as_ref().map(|_| Format::Csv));
    let hints = hints.clone();
    let detected = || match detect(text.head()) {
        Format::Moves if is_named_as_table && table::has_strange_header(text.head()) => Format::Csv,
        format => format,
    };
    match chosen.unwrap_or_else(detected) {
        Format::Csv => {
            if hints.column.is_none() {
                table::skip_titles(&mut text)?;
            }
            table::open(Table::new(text)?, hints)
        }
        Format::Sgf => Ok(sgf::open(text, hints)),
        Format::Diagram => Ok(diagram::open(text, hints)),
        Format::Moves => Ok(moves::open(text, hints.size)),
    }
}

/// One position, in any form but a table.
pub fn parse(text: &str, hints: &Hints) -> Result<Position> {
    Ok(parse_record(text, hints)?.position)
}

/// Like [`parse`], with the game's name and moves.
pub fn parse_record(text: &str, hints: &Hints) -> Result<Record> {
    match detect(text.as_bytes()) {
        Format::Sgf => sgf::parse(text, hints),
        Format::Diagram => diagram::parse(text, hints).map(Record::from),
        Format::Csv | Format::Moves => moves::parse(text, hints.size),
    }
}

fn detect(head: &[u8]) -> Format {
    let head = String::from_utf8_lossy(head);
    let mut lines = head.split(['\r', '\n']).filter(|line| is_content(line.as_bytes()));
    let Some(first) = lines.next() else { return Format::Moves };
    let mut first_few = [first].into_iter().chain(lines).take(FIRST_LINES);
    let opens_game = |line: &str| line.trim_start().starts_with("(;");
    if first.trim_start().starts_with('(')
        || first_few.clone().any(opens_game) && !table::is_header(first)
    {
        Format::Sgf
    } else if first_few.clone().any(table::is_header) {
        Format::Csv
    } else if first_few.any(diagram::is_row) {
        Format::Diagram
    } else {
        Format::Moves
    }
}

/// Sets the turn of a position that was given as stones alone.
fn settle_turn(position: &mut Position, hints: &Hints) -> Result<()> {
    let [black, white] = Color::BOTH.map(|color| position.stones(color).count());
    position.set_to_move(match hints.to_move {
        Some(color) => color,
        None if black == white => Color::Black,
        None if black == white + 1 => Color::White,
        None => match position.winner() {
            Some(winner) => winner.opponent(),
            None => bail!(
                "with {black} black and {white} white stones it is unclear whose turn it is; \
                 state it, or use --to-move"
            ),
        },
    });
    Ok(())
}
