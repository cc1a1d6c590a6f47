//! `ludograph geography`.

use std::borrow::Cow;

use clap::{Args, Subcommand};

use super::input::GraphArgs;
use super::{list, memory_shares, unpack, winner};
use crate::batch::{self, Fields, Row, Status};
use crate::budget::{Budget, OutOfBudget};
use crate::cli::Outcome;
use crate::cli::options::{BatchArgs, by_name};
use crate::error::Result;
use crate::games::geography::{Algorithm, Options, Rule, Solution, Solver, Words};
use crate::graph::formats::Record;

#[derive(Subcommand)]
pub(in crate::cli) enum Command {
    Solve(Solve),
}

/// Find the winner and a winning move of Geography on each graph, or with a list of names
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludograph geography solve map.dot --rule vertex --start Paris\n  \
    ludograph geography solve --words capitals.txt --all-moves"
)]
pub(in crate::cli) struct Solve {
    /// What a move uses up
    #[arg(long, default_value = "edge", value_parser = by_name::<Rule>())]
    rule: Rule,

    /// Where the token starts [default: a `start` column, else the first vertex]; with --words, a
    /// name already said [default: none]
    #[arg(long, value_name = "NAME")]
    start: Option<String>,

    /// Let every edge be followed either way
    #[arg(long)]
    undirected: bool,

    /// Each file is a list of names, one a line; a name must begin as the last one ended
    #[arg(long, conflicts_with_all = ["rule", "undirected", "family", "input_format", "column"])]
    words: bool,

    /// List every winning move
    #[arg(long)]
    all_moves: bool,

    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,

    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved {
    id: String,
    status: Status,
    winner: Option<&'static str>,
    moves: Option<String>,
    detail: Option<String>,
    nodes: u64,
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.status();
        out.answer("winner", &self.winner);
        out.field("move", &self.moves);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Command {
    pub(in crate::cli) fn run(self) -> Result<Outcome> {
        let Self::Solve(command) = self;
        let Solve { rule, algorithm, all_moves, .. } = command;
        let mut options = command.batch.options()?;
        options.facts.push(("algorithm", algorithm.name().into()));
        let share = memory_shares(command.batch.run.memory, options.threads);
        let solver = || Solver::new(Options { rule, algorithm, all_moves, memory_mb: share() });
        if !command.words {
            let answer =
                |solver: &mut _, record: &_, budget: &_| command.on_graph(solver, record, budget);
            return Ok(command.input.run(&options, solver, answer)?.into());
        }
        let job = batch::each(&options, solver, |solver, (id, words): &(String, Words), budget| {
            let outcome = solver.solve_words(words, command.start.as_deref(), budget);
            let row = command.row(outcome, None, |word| Cow::from(&words.names[word]));
            Solved { id: id.clone(), nodes: solver.nodes(), ..row }
        });
        Ok(batch::run(&options, Words::open, &Solved::default(), job)?.into())
    }
}

impl Solve {
    fn on_graph(&self, solver: &mut Solver, record: &Record, budget: &Budget) -> Solved {
        let graph = record.multigraph();
        let graph =
            if self.undirected { Cow::Owned(graph.into_owned().undirected()) } else { graph };
        let start = graph.start(self.start.as_deref().or(record.start()));
        let outcome = start.and_then(|start| solver.solve(&graph, start, budget));
        let row = self.row(outcome, record.remark(), |vertex| graph.name(vertex));
        Solved {
            id: record.id.clone(),
            nodes: if row.status == Status::ERROR { 0 } else { solver.nodes() },
            ..row
        }
    }

    fn row<'a>(
        &self,
        outcome: Result<Result<Solution, OutOfBudget>>,
        remark: Option<String>,
        name: impl Fn(usize) -> Cow<'a, str>,
    ) -> Solved {
        let (solution, status, detail) = unpack(outcome, remark);
        let winner = solution.as_ref().map(|solution| winner(solution.first_wins));
        let moves = solution.and_then(|solution| {
            list(solution.winning_moves.into_iter().map(name), self.all_moves)
        });
        Solved { status, winner, moves, detail, ..Solved::default() }
    }
}
