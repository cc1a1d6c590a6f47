//! `ludograph kayles`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Fields, Row, Status};
use ludograph_games::kayles::{Algorithm, Options, Solver};

use super::input::GraphArgs;
use super::{Moves, memory_shares, unpack, winner};
use crate::Call;
use crate::flags::{BatchArgs, by_name};
use crate::sources::GRAPHS;

verbs!(Verb {
    Solve(Solve),
});

/// Find the Grundy value, the winner and a winning move of Node Kayles on each graph
///
/// A move deletes a vertex and its neighbours, and who cannot move loses.
#[derive(Args)]
#[command(after_help = "Examples:\n  ludograph kayles solve --family petersen:5..32\n  \
    geng 8 | ludograph kayles solve --all-moves -o values.csv")]
pub struct Solve {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,

    /// Add the column `winning_moves`, with every move that wins
    #[arg(long)]
    all_moves: bool,

    /// Find only who wins, which is often much quicker; `winner` is then the main answer
    #[arg(long)]
    winner_only: bool,

    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved {
    id: String,
    vertices: usize,
    status: Status,
    grundy: Option<u32>,
    winner: Option<&'static str>,
    moves: Moves,
    detail: Option<String>,
    nodes: u64,
    winner_only: bool,
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.field("vertices", &self.vertices);
        out.status();
        if self.winner_only {
            out.field("grundy", &self.grundy);
            out.answer("winner", &self.winner);
        } else {
            out.answer("grundy", &self.grundy);
            out.field("winner", &self.winner);
        }
        self.moves.fields(out);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { algorithm, all_moves, winner_only, ref input, ref batch } = *self;
        let mut options = batch.options(call, &GRAPHS)?;
        options.facts.push(("algorithm", algorithm.name().into()));
        let share = memory_shares(batch.run.memory, options.threads);
        let solver = || {
            let mut options = Options::default();
            options.algorithm = algorithm;
            options.winner_only = winner_only;
            options.all_moves = all_moves;
            options.memory_mb = share();
            options.parallel = true;
            Solver::new(options)
        };
        let sample = Solved { moves: Moves::new([], all_moves), ..Solved::default() };
        let summary = input.run(call, &options, &sample, solver, |solver, record, budget| {
            let graph = record.graph();
            let (solution, status, detail) = unpack(solver.solve(&graph, budget), record.warning());
            let moves = solution.iter().flat_map(|solution| &solution.winning_moves);
            Solved {
                id: record.id.clone(),
                vertices: graph.vertices(),
                status,
                grundy: solution.as_ref().and_then(|solution| solution.grundy),
                winner: solution.as_ref().map(|solution| winner(solution.first_wins)),
                moves: Moves::new(moves.map(|&vertex| graph.name(vertex)), all_moves),
                detail,
                nodes: solver.nodes(),
                winner_only,
            }
        });
        summary.map(drop)
    }
}
