//! `ludograph qbf`.

use clap::Args;
use ludograph_base::{Named, Result, named};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_games::qbf::{Algorithm, Formula, Solver};
use ludograph_graph::Multigraph;

use super::convert::{WriteArgs, Written};
use super::{memory_shares, unpack};
use crate::Call;
use crate::flags::{BatchArgs, by_name, hiding};
use crate::sources::FORMULAS;

verbs!(Verb {
    Solve(Solve),
    Reduce(Reduce),
});

/// Decide quantified Boolean formulas in QDIMACS, directly or by playing a game
#[derive(Args)]
#[command(mut_args(hiding(&["keep_columns"])))]
#[command(after_help = "Example:\n  ludograph qbf solve formulas/ --via kayles")]
pub struct Solve {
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
pub struct Reduce {
    /// The game; Geography starts at the first vertex, under either rule, and in the Shannon
    /// game Short moves first
    #[arg(long, value_name = "GAME", value_parser = by_name::<Game>())]
    to: Game,

    #[command(flatten)]
    write: WriteArgs,
}

#[derive(Clone, Copy)]
enum Game {
    Kayles,
    Geography,
    Shannon,
}

named!(Game { Kayles => "kayles", Geography => "geography", Shannon => "shannon" });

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

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &FORMULAS)?;
        options.facts.push(("algorithm", self.via.name().into()));
        let share = memory_shares(self.batch.run.memory, options.threads);
        let solver = || Solver::new(self.via, share());
        let input = call.input(FORMULAS.opener(ludograph_formats::qdimacs::open))?;
        batch::run_each(
            &options,
            input,
            &Solved::default(),
            solver,
            |solver, (id, formula): &(String, Formula), budget| {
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
            },
        )
        .map(drop)
    }
}

impl Reduce {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let (options, format) = self.write.options(call, &FORMULAS)?;
        let input = call.input(FORMULAS.opener(ludograph_formats::qdimacs::open))?;
        batch::run_each(
            &options,
            input,
            &Written::default(),
            || (),
            |(), (id, formula): &(String, Formula), _| {
                let graph = match self.to {
                    Game::Kayles => formula.to_kayles().map(|graph| Multigraph::from(&graph)),
                    Game::Geography => formula.to_geography(),
                    Game::Shannon => formula.to_shannon().map(|graph| Multigraph::from(&graph)),
                };
                Written::new(call, id, graph.and_then(|graph| format.write(id, &graph)))
            },
        )
        .map(drop)
    }
}
