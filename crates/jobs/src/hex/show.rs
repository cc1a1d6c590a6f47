//! `ludograph hex show`.

use std::time::Duration;

use clap::Args;
use ludograph_base::{Budget, Result};
use ludograph_formats::hex::Record;
use ludograph_games::hex::draw::{Mark, Picture};
use ludograph_games::hex::insight::{self, Insight, Step};
use ludograph_games::hex::{Algorithm, Goal, Options, Position, Prover, Resources, Rule};

use super::input::PositionArgs;
use super::spaced;
use crate::Call;
use crate::flags::seconds;
use crate::pages::{Page, PageArgs};

/// Draw positions as text or SVG, with the winner's connection and its derivation
///
/// `+` marks the cells that the winner needs, and `!` the winning move.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph hex show game.sgf --svg game.svg
  ludograph hex show '5 c3 b2'")]
pub struct Show {
    /// Search each position for at most this long
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    #[command(flatten)]
    input: PositionArgs,

    #[command(flatten)]
    pages: PageArgs,
}

impl Show {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let resources = Resources::new(Options::default().memory_mb, 1);
        let mut solver = Prover::new(Algorithm::default(), resources);
        self.pages.run(call, &self.input, |heading, Record { id, position, .. }, draws| {
            let (mut picture, steps) =
                explain(&mut solver, position, &call.context.budget(self.timeout));
            let (caption, steps) = (picture.caption.join("\n"), derivation(&steps));
            let text = format!("{}{caption}\n{steps}", picture.text());
            picture.caption.insert(0, heading.into());
            let pictures = draws.then_some(picture).into_iter().collect();
            Page { id: id.clone(), pictures, ..Page::new(text) }
        })
    }
}

/// The board with its verdict, and the derivation if H-search alone finds the win.
fn explain(solver: &mut Prover, position: &Position, budget: &Budget) -> (Picture, Vec<Step>) {
    let (mut picture, mover) = (Picture::of(position), position.to_move());
    if let Some(winner) = position.winner() {
        picture.caption.push(format!("The game is over: {winner} has won."));
        return (picture, Vec::new());
    }
    let derived = [mover, mover.opponent()]
        .into_iter()
        .find_map(|color| Some((color, Insight::new(position, color)?.derivation()?)));
    let (winner, key, carrier, steps) = match derived {
        Some((color, steps)) => {
            let win = steps.last().expect("a derivation ends in the win").connection.clone();
            (Some(color), win.key, win.carrier, steps)
        }
        None => {
            let report = solver.solve(position, Goal::Move, budget);
            (report.winner, report.best, report.carrier, Vec::new())
        }
    };
    picture.marks.extend(key.map(|cell| (cell, Mark::Key)));
    picture.marks.extend(carrier.iter().map(|&cell| (cell, Mark::Carrier)));
    picture.caption.push(match (winner, key) {
        (Some(winner), Some(key)) => format!("With {mover} to move, {winner} wins by {key}."),
        (Some(winner), None) => format!("With {mover} to move, {winner} wins."),
        (None, _) => format!("With {mover} to move, the time ran out."),
    });
    let mustplay = if winner.is_none() { insight::mustplay(position) } else { Vec::new() };
    if winner.is_some() && steps.is_empty() {
        picture.caption.push("The proof is by search, and needs only the marked cells.".into());
    } else if winner.is_some() {
        picture.caption.push("The marked cells carry a virtual connection.".into());
    } else if mustplay.len() < position.empty_cells().count() {
        picture.marks.extend(mustplay.iter().map(|&cell| (cell, Mark::Carrier)));
        picture.caption.push("Every move outside the marked cells loses.".into());
    }
    (picture, steps)
}

fn derivation(steps: &[Step]) -> String {
    let number = |step: &usize| format!("({})", step + 1);
    let line = |(index, Step { connection, rule }): (usize, &Step)| {
        let reason = match rule {
            Rule::And(middle, parts) => {
                let [first, second] =
                    parts.map(|part| part.as_ref().map_or("contact".into(), number));
                format!("{first} AND {second} at {middle}")
            }
            Rule::Or(parts) => parts.iter().map(number).collect::<Vec<_>>().join(" OR "),
        };
        let kind = if connection.key.is_some() { "semi" } else { "full" };
        let ([from, to], carrier) = (connection.ends, spaced(&connection.carrier));
        format!("{:>5} {kind} {from}-{to}: {reason}; carrier {carrier}\n", number(&index))
    };
    steps.iter().enumerate().map(line).collect()
}
