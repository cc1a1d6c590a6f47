//! `ludograph hex review`.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::Args;
use ludograph_base::{Result, escape};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Pool, Row, Shown, Status, lock};
use ludograph_formats::hex::{Move, Ply, Record};
use ludograph_games::hex::review::{self, Judgement};
use ludograph_games::hex::{Color, Prover, Resources, draw};

use super::AlgorithmArg;
use super::input::PositionArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::pages::Showable;
use crate::paths::open_svg;
use crate::sources::POSITIONS;

/// The opening of a game on a large board would never be solved.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_GAMES_DRAWN: usize = 100;

/// Find who was winning at each move of each game, and the moves that threw the win away
///
/// It works back from the end of a game until --timeout, which is 60 seconds a game unless given.
/// Earlier moves get the status `timeout`. There is no swap rule.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph hex review game.sgf --svg game.svg
  echo '4 b3 c1 a2 b2' | ludograph hex review")]
pub struct Review {
    /// Also draw each game and its turning points, in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    search: AlgorithmArg,

    #[command(flatten)]
    input: PositionArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Reviewed<'a> {
    id: Option<&'a str>,
    /// The move and its number. A record that has no moves gets one row without.
    ply: Option<(usize, &'a Ply)>,
    judgement: Judgement,
}

impl Row for Reviewed<'_> {
    fn status(&self) -> Status {
        match (self.ply, self.judgement.winner_before) {
            (None, _) => Status::ERROR,
            (_, None) => Status::TIMEOUT,
            _ => Status::SOLVED,
        }
    }

    fn fields(&self, out: &mut impl Fields) {
        let Judgement { winner_before, winner_after, better, nodes } = self.judgement;
        out.field("id", &self.id);
        out.field("ply", &self.ply.map(|(number, _)| number));
        out.field("player", &self.ply.map(|(_, ply)| ply.before.to_move().name()));
        out.field("move", &self.ply.map(|(_, ply)| spelled(ply.played)));
        out.status();
        out.field("winner_before", &winner_before.map(Color::name));
        out.field("winner_after", &winner_after.map(Color::name));
        out.answer("blunder", &self.judgement.is_blunder());
        out.field("better", &better.map(Shown));
        out.detail(
            &self
                .ply
                .is_none()
                .then_some("there are no moves to review; `hex solve` takes a position"),
        );
        out.effort("nodes", &nodes);
    }
}

fn spelled(played: Move) -> String {
    match played {
        Move::Stone(cell) => cell.to_string(),
        Move::Pass => "pass".into(),
        Move::SwapPieces => "swap".into(),
        Move::SwapSides => "swap-sides".into(),
        Move::End => "resign".into(),
    }
}

impl Review {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let algorithm = self.search.algorithm;
        let mut options = self.batch.options(call, &POSITIONS)?;
        options.facts.push(("algorithm", algorithm.name().into()));
        options.timeout.get_or_insert(DEFAULT_TIMEOUT);
        let svg = open_svg(self.svg.as_deref(), &mut options, "the picture shows every game")?;
        let resources = Resources::new(self.batch.run.memory as usize, options.threads);
        let provers = Pool::new(options.threads, || Prover::new(algorithm, resources.clone()));
        let (input, drawn) = (call.input(self.input.opener(call.context))?, Mutex::new(Vec::new()));
        let summary = batch::run_chunks(&options, input, &Reviewed::default(), &|games, rows| {
            let reviews = provers.map(games, |prover, game: &Record| {
                let started = Instant::now();
                (prover.review(&game.turns(), &options.budget()), started.elapsed())
            });
            for (index, (game, (judgements, time))) in games.iter().zip(&reviews).enumerate() {
                let id = game.id.as_deref();
                if game.plies.is_empty() {
                    rows.push(index, &Reviewed { id, ..Reviewed::default() });
                }
                for (ply, &judgement) in (1..).zip(&game.plies).zip(judgements) {
                    let row = Reviewed { id, ply: Some(ply), judgement };
                    rows.push_timed(index, &row, (ply.0 == 1).then_some(*time));
                }
                if self.svg.is_some() && rows.ordinal(index) < MAX_GAMES_DRAWN as u64 {
                    let number = rows.ordinal(index) + 1;
                    let title = id.map_or(format!("Game {number}"), |id| escape(id).to_string());
                    lock(&drawn)
                        .push((number, review::pictures(&title, &game.turns(), judgements)));
                }
            }
            Ok(())
        })?;
        let Some(mut svg) = svg else { return Ok(()) };
        let mut drawn = std::mem::take(&mut *lock(&drawn));
        drawn.sort_by_key(|(number, _)| *number);
        let pictures: Vec<_> = drawn.into_iter().flat_map(|(_, pictures)| pictures).collect();
        svg.write(draw::svg(&pictures).as_bytes())?;
        if summary.records > MAX_GAMES_DRAWN as u64 {
            options.remark(format_args!("Only the first {MAX_GAMES_DRAWN} games are drawn."));
        }
        svg.finish().map(drop)
    }
}
