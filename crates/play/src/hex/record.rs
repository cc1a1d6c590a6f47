//! A game of Hex as the page keeps it: a first position, and moves.

use ludograph_base::{Budget, Result};
use ludograph_formats::hex::{self as formats, Hints, Move, Ply, Record};
use ludograph_formats::input::Source;
use ludograph_games::hex::{Cell, Color, Position};
use serde::{Deserialize, Serialize};

use crate::pasted::{Pasted, first_record};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Setup {
    size: String,
    black: Vec<String>,
    white: Vec<String>,
    turn: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    #[serde(flatten)]
    setup: Setup,
    /// Each is a move as `hex solve` reads it, or an edit: `black:c3`, `white:c3` or `empty:c3`.
    pub(super) moves: Vec<String>,
}

pub(super) fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

impl Request {
    /// The position before each move, and then the one after the last.
    pub(super) fn positions(&self) -> Result<Vec<Position>> {
        let Setup { size, black, white, turn } = &self.setup;
        let mut position = Position::new(size.parse()?);
        for (color, cells) in Color::BOTH.into_iter().zip([black, white]) {
            cells.iter().try_for_each(|cell| position.place(color, cell.parse()?))?;
        }
        position.set_to_move(turn.as_deref().map_or(Ok(Color::Black), str::parse)?);
        let mut positions = vec![position];
        for (number, word) in (1..).zip(&self.moves) {
            apply(word, &mut position).map_err(|error| error.at(format_args!("move {number}")))?;
            positions.push(position);
        }
        Ok(positions)
    }

    pub(super) fn position(&self) -> Result<Position> {
        Ok(self.positions()?[self.moves.len()])
    }
}

pub(super) fn is_edit(word: &str) -> bool {
    matches!(word.split_once(':'), Some(("black" | "white" | "empty", _)))
}

fn apply(word: &str, position: &mut Position) -> Result<()> {
    match word.split_once(':') {
        Some(("empty", cell)) => position.remove(cell.parse()?),
        Some((color @ ("black" | "white"), cell)) => {
            position.remove(cell.parse()?)?;
            position.place(color.parse()?, cell.parse()?)
        }
        _ => Move::named(word)?.apply(position),
    }
}

#[derive(Deserialize)]
pub(crate) struct PastedGame {
    text: Pasted,
    /// The size of the board on show.
    size: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Game {
    setup: Setup,
    moves: Vec<String>,
    /// What the reader assumed or left out.
    remark: String,
}

/// The first game in a text, in any form that the batch commands read.
pub(crate) fn read(PastedGame { text, size }: PastedGame, _: &Budget) -> Result<Game> {
    let read = |size| {
        let hints = Hints { size, ..Hints::default() };
        first_record(formats::open(Source::from_bytes("-", text.0.clone())?, &hints)?, "game")
    };
    // The board on show counts only for a text that cannot be read without a size.
    let ((record, has_more), assumed) = match (read(None), size) {
        (Err(_), Some(size)) => {
            let assumed = "the text gives no size, so its moves are on the board that was on show";
            (read(Some(size.parse()?))?, Some(assumed))
        }
        (first, _) => (first?, None),
    };
    let remarks = assumed.into_iter().chain(has_more.then_some("only the first game is shown"));
    let start = record.plies.first().map_or(record.position, |ply| ply.before);
    let setup = Setup {
        size: start.size().to_string(),
        black: names(start.stones(Color::Black)),
        white: names(start.stones(Color::White)),
        turn: Some(start.to_move().name().into()),
    };
    Ok(Game { setup, moves: moves_of(&record, start), remark: Vec::from_iter(remarks).join("; ") })
}

/// SGF can also add stones between moves, and let a player move twice. Those become edits.
fn moves_of(record: &Record, mut position: Position) -> Vec<String> {
    let mut moves = Vec::new();
    for &Ply { before, played } in &record.plies {
        moves.extend(edits(&position, &before));
        position = before;
        let word = match played {
            Move::Stone(cell) => cell.to_string(),
            Move::Pass => "pass".into(),
            Move::SwapPieces => "swap".into(),
            Move::SwapSides => "swap-sides".into(),
            Move::End => "resign".into(),
        };
        // A swap after the second move is refused here, and the next edits stand in for it.
        moves.extend(played.apply(&mut position).is_ok().then_some(word));
    }
    moves.extend(edits(&position, &record.position));
    moves
}

fn edits(from: &Position, to: &Position) -> Vec<String> {
    let changed = to.size().cells().filter(|&cell| from.stone(cell) != to.stone(cell));
    let edit = |cell| format!("{}:{cell}", to.stone(cell).map_or("empty", Color::name));
    changed.map(edit).chain((from.to_move() != to.to_move()).then(|| "pass".into())).collect()
}
