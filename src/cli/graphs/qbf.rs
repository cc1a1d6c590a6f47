//! `ludograph qbf`.

use clap::{Args, Subcommand};
use ludograph_base::{Named, Result, named};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_games::qbf::{Algorithm, Formula, Solver};
use ludograph_graph::Multigraph;

use super::convert::{WriteArgs, Written};
use super::{memory_shares, unpack};
use crate::cli::Outcome;
use crate::cli::options::{BatchArgs, by_name, hiding};
use crate::cli::sources::FORMULAS;

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(Solve),
    Reduce(Reduce),
}

/// Decide quantified Boolean formulas in QDIMACS, directly or by playing a game
#[derive(Args)]
#[command(mut_args(hiding(&["keep_columns"])))]
#[command(after_help = "Example:\n  ludograph qbf solve formulas/ --via kayles")]
pub(crate) struct Solve {
    /// The route to the answer
    #[arg(long, visible_alias = "algorithm", value_name = "ROUTE", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    via: Algorithm,

    #[command(flatten)]
    batch: BatchArgs,
}

/// Write the game that the first player wins exactly when the formula is true
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludograph qbf reduce formula.qdimacs --to kayles | ludograph kayles solve"
)]
pub(crate) struct Reduce {
    /// The game; Geography starts at the first vertex, under either rule
    #[arg(long, value_name = "GAME", value_parser = by_name::<Game>())]
    to: Game,

    #[command(flatten)]
    write: WriteArgs,
}

#[derive(Clone, Copy)]
enum Game {
    Kayles,
    Geography,
}

named!(Game { Kayles => "kayles", Geography => "geography" });

#[derive(Default)]
struct Solved {
    id: String,
    variables: usize,
    clauses: usize,
    status: Status,
    truth: Option<bool>,
    detail: Option<String>,
    nodes: u64,
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.field("variables", &self.variables);
        out.field("clauses", &self.clauses);
        out.status();
        out.answer("truth", &self.truth);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Reduce(command) => command.run(),
        }
    }
}

impl Solve {
    fn run(self) -> Result<Outcome> {
        let mut options = self.batch.options_for(&FORMULAS)?;
        options.facts.push(("algorithm", self.via.name().into()));
        let share = memory_shares(self.batch.run.memory, options.threads);
        let solver = || Solver::new(self.via, share());
        let job =
            batch::each(&options, solver, |solver, (id, formula): &(String, Formula), budget| {
                let (truth, status, detail) = unpack(solver.solve(formula, budget), None);
                let (variables, clauses) = (formula.variables(), formula.clauses());
                Solved {
                    id: id.clone(),
                    variables,
                    clauses,
                    status,
                    truth,
                    detail,
                    nodes: solver.nodes(),
                }
            });
        let open = |source| FORMULAS.open(source, ludograph_formats::qdimacs::open);
        Ok(batch::run(&options, open, &Solved::default(), job)?.into())
    }
}

impl Reduce {
    fn run(self) -> Result<Outcome> {
        let (options, format) = self.write.options(&FORMULAS)?;
        let job = batch::each(
            &options,
            || (),
            |(), (id, formula): &(String, Formula), _| {
                let graph = match self.to {
                    Game::Kayles => formula.to_kayles().map(|graph| Multigraph::from(&graph)),
                    Game::Geography => formula.to_geography(),
                };
                Written::new(id, graph.and_then(|graph| format.write(id, &graph)))
            },
        );
        let open = |source| FORMULAS.open(source, ludograph_formats::qdimacs::open);
        Ok(batch::run(&options, open, &Written::default(), job)?.into())
    }
}
