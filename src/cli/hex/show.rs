//! `ludograph hex show`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::input::PositionArgs;
use super::spaced;
use crate::Budget;
use crate::batch::{self, Output};
use crate::cli::paths::{expand_inputs, refuse_overwriting};
use crate::cli::{Outcome, options::seconds};
use crate::error::{Result, bail};
use crate::games::hex::draw::{self, Mark, Picture};
use crate::games::hex::formats::{self, Record};
use crate::games::hex::insight::{self, Insight, Step};
use crate::games::hex::{Algorithm, Allowance, Goal, Options, Position, Prover, Rule};
use crate::input::{Records, Source};

/// More would make a file that no viewer opens.
const MOST_PICTURES: usize = 1000;

/// Draw positions as text or SVG, with the winner's connection and its derivation
///
/// `+` marks the cells that the winner needs, and `!` the winning move.
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph hex show game.sgf --svg game.svg")]
pub(in crate::cli) struct Show {
    /// Files or folders to read; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Search each position for at most this long
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    #[command(flatten)]
    input: PositionArgs,

    /// Also draw pictures, in this file; with -, in place of the text
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl Show {
    pub(super) fn run(self) -> Result<Outcome> {
        let inputs = expand_inputs(&self.files)?;
        refuse_overwriting(&[self.svg.as_deref()], &inputs)?;
        let mut text = self
            .svg
            .as_ref()
            .is_none_or(|path| path != "-")
            .then(|| Output::create(None))
            .transpose()?;
        let allowance = Allowance::new(Options::default().memory_mb, 1);
        let mut solver = Prover::new(Algorithm::default(), allowance);
        let (mut pictures, mut count, mut outcome) = (Vec::new(), 0, Outcome::Success);
        for path in &inputs {
            let at_path = |error: crate::Error| error.at(path.display());
            let source = Source::open(path).map_err(at_path)?;
            let mut reader = formats::open(source, &self.input.hints()).map_err(at_path)?;
            while let Some(chunk) = reader.read(1).map_err(at_path)? {
                let mut records = Records::new(false);
                chunk.parse(&mut records);
                count += 1;
                for (_, fault) in records.faults {
                    batch::tell(format_args!("ludograph: {}", at_path(fault.cause)));
                    outcome = Outcome::Failed;
                }
                let Some(Record { id, position }) = records.good.pop() else { continue };
                let (mut picture, steps) =
                    explain(&mut solver, &position, &Budget::within(self.timeout));
                let id = id.map(|id| format!(" ({})", id.replace(char::is_control, "?")));
                let page = format!(
                    "{}Position {count}{}\n{}{}\n{}",
                    if count > 1 { "\n" } else { "" },
                    id.unwrap_or_default(),
                    picture.text(),
                    picture.caption.join("\n"),
                    derivation(&steps),
                );
                text.as_mut().map_or(Ok(()), |text| text.write(page.as_bytes()))?;
                picture.caption.insert(0, format!("Position {count}"));
                pictures.extend(self.svg.is_some().then_some(picture));
                if pictures.len() > MOST_PICTURES {
                    bail!("--svg draws at most {MOST_PICTURES} boards; give it fewer positions");
                }
            }
        }
        if let Some(path) = &self.svg {
            Output::save(Some(path), draw::svg(&pictures).as_bytes())?;
        }
        text.map_or(Ok(()), Output::finish)?;
        Ok(outcome)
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
