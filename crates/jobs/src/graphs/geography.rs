//! `ludograph geography`.

use std::borrow::Cow;

use clap::Args;
use ludograph_base::{Budget, OutOfBudget, Result};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_formats::graph::Record;
use ludograph_formats::words;
use ludograph_games::geography::{Algorithm, Options, Rule, Solution, Solver, Words};

use super::input::GraphArgs;
use super::{Moves, memory_shares, unpack, winner};
use crate::Call;
use crate::flags::{BatchArgs, by_name};
use crate::sources::{GRAPHS, NAMES};

verbs!(Verb {
    Solve(Solve),
});

/// Find the winner and a winning move of Geography on each graph, or with a list of names
///
/// The players push a token along edges, using them up, and who cannot move loses.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludograph geography solve map.dot --rule vertex --start Paris\n  \
    ludograph geography solve --words capitals.txt --all-moves"
)]
pub struct Solve {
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

    /// Each file is a list of names, one a line or in a table's column; a name must begin as the last one ended
    #[arg(long, conflicts_with_all = ["rule", "undirected", "family", "input_format"])]
    words: bool,

    /// Add the column `winning_moves`, with every move that wins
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
    moves: Moves,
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
        self.moves.fields(out);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { rule, algorithm, all_moves, .. } = *self;
        let mut options = self.batch.options(call, if self.words { &NAMES } else { &GRAPHS })?;
        options.facts.push(("algorithm", algorithm.name().into()));
        let share = memory_shares(self.batch.run.memory, options.threads);
        let solver = || {
            let mut options = Options::default();
            options.rule = rule;
            options.algorithm = algorithm;
            options.all_moves = all_moves;
            options.memory_mb = share();
            Solver::new(options)
        };
        let sample = Solved { moves: Moves::new([], all_moves), ..Solved::default() };
        if !self.words {
            let answer =
                |solver: &mut _, record: &_, budget: &Budget| self.on_graph(solver, record, budget);
            let summary = self.input.run_with_notes(
                call,
                &options,
                &sample,
                solver,
                answer,
                Record::remark,
            )?;
            // Single words pass for damaged graph6.
            if summary.rows() > 0 && summary.rows_with(Status::ERROR) == summary.rows() {
                options.remark("If the input is a list of names, add --words.");
            }
            return Ok(());
        }
        let column = self.input.hints().column;
        let input =
            call.input(NAMES.opener(move |source| words::open(source, column.as_deref())))?;
        batch::run_each(
            &options,
            input,
            &sample,
            solver,
            |solver, (id, words): &(String, Words), budget| {
                let outcome = solver.solve_words(words, self.start.as_deref(), budget);
                let row = self.row(outcome, None, |word| Cow::from(&words.names[word]));
                Solved { id: id.clone(), nodes: solver.nodes(), ..row }
            },
        )
        .map(drop)
    }

    fn on_graph(&self, solver: &mut Solver, record: &Record, budget: &Budget) -> Solved {
        let start = self.start.as_deref().or(record.start());
        let row = if let Some(graph) = record.as_simple() {
            let start = graph.names().start(start, graph.vertices());
            let outcome = start.and_then(|start| solver.solve_simple(graph, start, budget));
            self.row(outcome, record.remark(), |vertex| graph.name(vertex))
        } else {
            let graph = record.multigraph();
            let graph =
                if self.undirected { Cow::Owned(graph.into_owned().undirected()) } else { graph };
            let outcome = graph.start(start).and_then(|start| solver.solve(&graph, start, budget));
            self.row(outcome, record.remark(), |vertex| graph.name(vertex))
        };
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
        let moves = solution.into_iter().flat_map(|solution| solution.winning_moves);
        let moves = Moves::new(moves.map(name), self.all_moves);
        Solved { status, winner, moves, detail, ..Solved::default() }
    }
}
