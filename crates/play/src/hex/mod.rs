//! Hex: positions, connections and moves.

mod chain;
mod record;
mod review;

use std::cmp::Reverse;

use ludograph_base::{Budget, Error, Result, bail};
use ludograph_games::hex::insight::{self, Connection, End, Insight};
use ludograph_games::hex::{Algorithm, Color, Goal, Prover, Resources};
pub(crate) use record::read;
use record::{Request, names};
use serde::Serialize;

use crate::{Chosen, MEMORY_MB};

/// The most connections listed for each colour. A crowded board has hundreds.
const MAX_CONNECTIONS: usize = 40;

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
    chain: Vec<String>,
    /// The stone that the last move put down.
    last: Option<String>,
}

pub(crate) fn position(request: Request, _: &Budget) -> Result<Board> {
    let positions = request.positions()?;
    let [before, position] = [2, 1].map(|back| positions[positions.len().saturating_sub(back)]);
    let is_new = |&cell: &_| position.stone(cell).is_some_and(|s| before.stone(cell) != Some(s));
    Ok(Board {
        columns: position.size().columns(),
        rows: position.size().rows(),
        black: names(position.stones(Color::Black)),
        white: names(position.stones(Color::White)),
        turn: position.to_move().name(),
        winner: position.winner().map(Color::name),
        chain: names(chain::winning_chain(&position)),
        last: position.size().cells().find(is_new).map(|cell| cell.to_string()),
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
        all.extend(own.into_iter().take(MAX_CONNECTIONS).map(|connection| (color, connection)));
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

pub(crate) fn review(request: Request, budget: &Budget) -> Result<review::Review> {
    review::review(solver(), &request, budget)
}

pub(crate) fn choose_move(request: Request, budget: &Budget) -> Result<Chosen<String>> {
    match solver().choose_move(&request.position()?, budget) {
        Some(cell) => Ok(Chosen { r#move: cell.to_string() }),
        None => bail!("the game is over"),
    }
}
