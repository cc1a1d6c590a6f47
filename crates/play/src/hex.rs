//! Hex: positions, connections and moves.

use std::cmp::Reverse;

use ludograph_base::{Budget, Error, Result, bail};
use ludograph_formats::hex::{self as formats, Hints};
use ludograph_formats::input::Source;
use ludograph_games::hex::insight::{self, Connection, End, Insight};
use ludograph_games::hex::{Algorithm, Cell, Color, Goal, Position, Prover, Resources};
use serde::{Deserialize, Serialize};

use crate::pasted::{Pasted, first_record};
use crate::{Chosen, MEMORY_MB};

/// The most connections listed for each colour. A crowded board has hundreds.
const MOST_CONNECTIONS: usize = 40;

/// A position as its stones or as a pasted `text`, and perhaps a move to `play` in it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    size: String,
    black: Vec<String>,
    white: Vec<String>,
    turn: Option<String>,
    text: Option<Pasted>,
    play: Option<String>,
}

impl Request {
    fn position(self) -> Result<Position> {
        let mut position = Position::new(self.size.parse()?);
        for (color, cells) in Color::BOTH.into_iter().zip([self.black, self.white]) {
            cells.iter().try_for_each(|cell| position.place(color, cell.parse()?))?;
        }
        position.set_to_move(self.turn.map_or(Ok(Color::Black), |turn| turn.parse())?);
        if let Some(Pasted(text)) = self.text {
            let hints = Hints { size: Some(position.size()), ..Hints::default() };
            let reader = formats::open(Source::from_bytes("-", text)?, &hints)?;
            position = first_record(reader, "position")?.0.position;
        }
        match self.play {
            Some(_) if position.winner().is_some() => bail!("the game is over"),
            Some(cell) => position.play(cell.parse()?).map(|()| position),
            None => Ok(position),
        }
    }
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

fn solver() -> Prover {
    Prover::new(Algorithm::default(), Resources::new(MEMORY_MB, 1))
}

#[derive(Serialize)]
pub(crate) struct Board {
    columns: usize,
    rows: usize,
    black: Vec<String>,
    white: Vec<String>,
    turn: &'static str,
    winner: Option<&'static str>,
}

pub(crate) fn position(request: Request, _: &Budget) -> Result<Board> {
    let position = request.position()?;
    Ok(Board {
        columns: position.size().columns(),
        rows: position.size().rows(),
        black: names(position.stones(Color::Black)),
        white: names(position.stones(Color::White)),
        turn: position.to_move().name(),
        winner: position.winner().map(Color::name),
    })
}

#[derive(Serialize)]
pub(crate) struct Connections {
    /// There is none if the opponent has no threat.
    mustplay: Option<Vec<String>>,
    /// Those that matter most come first.
    connections: Vec<NamedConnection>,
}

#[derive(Serialize)]
struct NamedConnection {
    colour: &'static str,
    ends: [String; 2],
    carrier: Vec<String>,
    key: Option<String>,
}

pub(crate) fn connections(request: Request, budget: &Budget) -> Result<Connections> {
    let (position, mut all) = (request.position()?, Vec::new());
    let rank = |connection: &Connection| {
        let edges = connection.ends.iter().filter(|end| matches!(end, End::Edge(_))).count();
        (edges < 2, connection.key.is_some(), Reverse(edges), connection.carrier.len())
    };
    for color in Color::BOTH {
        let Some(insight) = Insight::new(&position, color) else { continue };
        let mut own = insight.connections(budget).map_err(Error::new)?;
        own.sort_by_key(rank);
        all.extend(own.into_iter().take(MOST_CONNECTIONS).map(|connection| (color, connection)));
    }
    all.sort_by_key(|(_, connection)| rank(connection));
    let name = |(color, Connection { ends, carrier, key }): (Color, Connection)| NamedConnection {
        colour: color.name(),
        ends: ends.map(|end| end.to_string()),
        carrier: names(carrier),
        key: key.map(|cell| cell.to_string()),
    };
    let mustplay = insight::mustplay(&position);
    Ok(Connections {
        mustplay: (mustplay.len() < position.empty_cells().count()).then(|| names(mustplay)),
        connections: all.into_iter().map(name).collect(),
    })
}

/// The winner and the winning moves, as far as the time allowed.
#[derive(Serialize)]
pub(crate) struct Verdict {
    winner: Option<&'static str>,
    wins: Vec<String>,
    complete: bool,
}

pub(crate) fn solve(request: Request, budget: &Budget) -> Result<Verdict> {
    let report = solver().solve(&request.position()?, Goal::AllMoves, budget);
    let winner = report.winner.map(Color::name);
    Ok(Verdict { winner, wins: names(report.winning), complete: report.complete })
}

pub(crate) fn choose_move(request: Request, budget: &Budget) -> Result<Chosen<String>> {
    match solver().choose_move(&request.position()?, budget) {
        Some(cell) => Ok(Chosen { r#move: cell.to_string() }),
        None => bail!("the game is over"),
    }
}
