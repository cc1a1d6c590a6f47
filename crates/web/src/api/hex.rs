//! Hex: positions, connections and moves.

use std::cmp::Reverse;

use ludograph_base::{Error, Result, bail};
use ludograph_formats::hex as formats;
use ludograph_formats::hex::Hints;
use ludograph_formats::input::Source;
use ludograph_games::hex::insight::{
    Connection, End, Insight, {self},
};
use ludograph_games::hex::{Algorithm, Cell, Color, Goal, Position, Prover, Resources};
use serde_json::{Value, json};

use super::{Call, MEMORY_MB, first_record};

/// Of each colour. A crowded board has hundreds.
const MOST_CONNECTIONS: usize = 40;

fn position_of(call: &Call) -> Result<Position> {
    let mut position = Position::new(call.required::<String>("size")?.parse()?);
    for color in Color::BOTH {
        for cell in call.optional::<Vec<String>>(color.name())?.unwrap_or_default() {
            position.place(color, cell.parse()?)?;
        }
    }
    position.set_to_move(call.parsed("turn")?.unwrap_or(Color::Black));
    Ok(position)
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

fn solver() -> Prover {
    Prover::new(Algorithm::default(), Resources::new(MEMORY_MB, 1))
}

/// The position in `text` or in the fields, after the move `play` if there is one.
pub(super) fn position(call: &Call) -> Result<Value> {
    let mut position = match call.pasted("text")? {
        None => position_of(call)?,
        Some(text) => {
            let hints = Hints { size: call.parsed("size")?, ..Hints::default() };
            let reader = formats::open(Source::from_bytes("-", text)?, &hints)?;
            first_record(reader, "position")?.0.position
        }
    };
    if let Some(cell) = call.parsed("play")? {
        if position.winner().is_some() {
            bail!("the game is over");
        }
        position.play(cell)?;
    }
    Ok(json!({
        "columns": position.size().columns(),
        "rows": position.size().rows(),
        "black": names(position.stones(Color::Black)),
        "white": names(position.stones(Color::White)),
        "turn": position.to_move().name(),
        "winner": position.winner().map(Color::name),
    }))
}

/// The mustplay, unless there is no threat; and the connections, the most telling first.
pub(super) fn connections(call: &Call) -> Result<Value> {
    let (position, budget) = (position_of(call)?, call.budget());
    let mut all = Vec::new();
    let rank = |connection: &Connection| {
        let edges = connection.ends.iter().filter(|end| matches!(end, End::Edge(_))).count();
        (edges < 2, connection.key.is_some(), Reverse(edges), connection.carrier.len())
    };
    for color in Color::BOTH {
        let Some(insight) = Insight::new(&position, color) else { continue };
        let mut own = insight.connections(&budget).map_err(Error::new)?;
        own.sort_by_key(rank);
        all.extend(own.into_iter().take(MOST_CONNECTIONS).map(|connection| (color, connection)));
    }
    all.sort_by_key(|(_, connection)| rank(connection));
    let tell = |(color, Connection { ends, carrier, key }): (Color, Connection)| {
        json!({
            "colour": color.name(),
            "ends": ends.map(|end| end.to_string()),
            "carrier": names(carrier),
            "key": key.map(|cell| cell.to_string()),
        })
    };
    let mustplay = insight::mustplay(&position);
    Ok(json!({
        "mustplay": (mustplay.len() < position.empty_cells().count()).then(|| names(mustplay)),
        "connections": all.into_iter().map(tell).collect::<Vec<_>>(),
    }))
}

/// The winner and the winning moves, as far as the time allows.
pub(super) fn solve(call: &Call) -> Result<Value> {
    let report = solver().solve(&position_of(call)?, Goal::AllMoves, &call.budget());
    Ok(json!({
        "winner": report.winner.map(Color::name),
        "wins": names(report.winning),
        "complete": report.complete,
    }))
}

pub(super) fn choose(call: &Call) -> Result<Value> {
    match solver().choose_move(&position_of(call)?, &call.budget()) {
        Some(cell) => Ok(json!({ "move": cell.to_string() })),
        None => bail!("the game is over"),
    }
}
