//! `ludograph hex solve`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Shown, Status};
use ludograph_formats::hex::Record;
use ludograph_games::hex::{Color, Goal, Position, Prover, Report, Resources};

use super::input::PositionArgs;
use super::{AlgorithmArg, spaced};
use crate::Call;
use crate::flags::BatchArgs;
use crate::pages::Showable;
use crate::sources::POSITIONS;

/// Find who wins each position with perfect play, and a winning move
///
/// Reads CSV, move lists, SGF, HexWorld and trmph links, and text diagrams. Black joins the first
/// row to the last. There is no swap rule. Large, open boards are out of reach, so give whole games
/// a --timeout.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph hex solve games/ --timeout 10 -o solved.csv
  ludograph hex solve game.sgf --all-moves
  echo '7 d4 c3' | ludograph hex solve")]
pub struct Solve {
    /// Add the column `winning_moves`, with every move that wins
    #[arg(long)]
    all_moves: bool,

    #[command(flatten)]
    search: AlgorithmArg,

    #[command(flatten)]
    input: PositionArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved {
    id: Option<String>,
    position: Option<Position>,
    report: Report,
    all_moves: bool,
}

impl Solved {
    fn detail(&self) -> Option<String> {
        let (position, Report { complete, winner, best, candidates, .. }) =
            (self.position?, &self.report);
        let (mover, cells) = (position.to_move(), spaced(candidates));
        match winner {
            None if candidates.is_empty() => None,
            None => Some(format!("if {mover} wins, one of these does, likeliest first: {cells}")),
            Some(_) if !complete => Some(format!("these moves are undecided: {cells}")),
            Some(_) if best.is_none() && position.winner().is_some() => {
                Some("the game is over".into())
            }
            Some(_) => None,
        }
    }
}

impl Row for Solved {
    fn status(&self) -> Status {
        if self.report.complete { Status::SOLVED } else { Status::TIMEOUT }
    }

    fn fields(&self, out: &mut impl Fields) {
        let Report { winner, best, winning, nodes, .. } = &self.report;
        out.field("id", &self.id);
        out.field("size", &self.position.map(|position| Shown(position.size())));
        out.field("to_move", &self.position.map(|position| position.to_move().name()));
        out.status();
        out.answer("winner", &winner.map(Color::name));
        out.field("move", &best.map(Shown));
        if self.all_moves {
            out.field("winning_moves", &best.map(|_| spaced(winning)));
        }
        out.detail(&self.detail());
        out.effort("nodes", nodes);
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { all_moves, search: AlgorithmArg { algorithm }, .. } = *self;
        let mut options = self.batch.options(call, &POSITIONS)?;
        options.facts.push(("algorithm", algorithm.name().into()));
        let resources = Resources::new(self.batch.run.memory as usize, options.threads);
        let goal = if all_moves { Goal::AllMoves } else { Goal::Move };
        let input = call.input(self.input.opener(call.context))?;
        batch::run_each(
            &options,
            input,
            &Solved { all_moves, ..Solved::default() },
            || Prover::new(algorithm, resources.clone()),
            |solver, Record { id, position, .. }, budget| {
                let report = solver.solve(position, goal, budget);
                Solved { id: id.clone(), position: Some(*position), report, all_moves }
            },
        )
        .map(drop)
    }
}
