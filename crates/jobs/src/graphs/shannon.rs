//! `ludograph shannon`.

use std::borrow::Cow;

use clap::Args;
use ludograph_base::{Budget, OutOfBudget, Result};
use ludograph_batch::{Fields, Row, Status};
use ludograph_formats::graph::Record;
use ludograph_games::shannon::{self, Algorithm, Move, Options, Player, Rule, Solution, Solver};
use ludograph_graph::Names;

use super::input::GraphArgs;
use super::{edge_name, memory_shares, unpack};
use crate::Call;
use crate::flags::{BatchArgs, by_name};
use crate::sources::GRAPHS;

verbs!(Verb {
    Solve(Solve),
});

/// Find the winner and a winning move of the Shannon switching game on each graph
///
/// Short claims vertices to join two terminals, and Cut deletes vertices to separate them. This is
/// also called Generalized Hex.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludograph shannon solve network.dot --terminals a,z --first cut\n  \
    ludograph shannon solve --family grid:2..9 --rule edge"
)]
pub struct Solve {
    #[command(flatten)]
    game: ShannonArgs,

    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,

    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// The flags that say which game is played on a graph.
#[derive(Args, Clone, Debug)]
pub struct ShannonArgs {
    /// Who moves first
    #[arg(long, value_name = "PLAYER", default_value = "short", value_parser = by_name::<Player>())]
    pub first: Player,

    /// The two vertices to join [default: those named s and t, else the first and the last]
    #[arg(long, value_name = "A,B", value_parser = two_names)]
    terminals: Option<[String; 2]>,

    /// What the players take; `edge` is Shannon's own game, in which parallel edges count
    #[arg(long, default_value = "vertex", value_parser = by_name::<Rule>())]
    pub rule: Rule,
}

/// Splits at the one comma outside brackets, since names such as `(0, 1)` hold commas too.
fn two_names(text: &str) -> Result<[String; 2], &'static str> {
    let is_balanced = |part: &str| part.matches('(').count() == part.matches(')').count();
    let mut commas = text.match_indices(',').filter(|&(at, _)| is_balanced(&text[..at]));
    match (commas.next(), commas.next()) {
        (Some((at, _)), None) => Ok([&text[..at], &text[at + 1..]].map(|name| name.trim().into())),
        _ => Err("expected two vertices with a comma between them, such as a,z"),
    }
}

impl ShannonArgs {
    pub fn options(&self, algorithm: Algorithm, memory_mb: usize) -> Options {
        let mut options = Options::default();
        (options.first, options.rule) = (self.first, self.rule);
        (options.algorithm, options.memory_mb) = (algorithm, memory_mb);
        options
    }

    pub fn terminals(&self, names: &Names, vertices: usize) -> Result<[usize; 2]> {
        let given = self.terminals.as_ref().map(|names| names.each_ref().map(String::as_str));
        shannon::terminals(names, vertices, given)
    }
}

#[derive(Default)]
struct Solved {
    id: String,
    vertices: usize,
    status: Status,
    winner: Option<&'static str>,
    winning_move: Option<String>,
    detail: Option<String>,
    nodes: u64,
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.field("vertices", &self.vertices);
        out.status();
        out.answer("winner", &self.winner);
        out.field("move", &self.winning_move);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &GRAPHS)?;
        options.facts.push(("algorithm", self.algorithm.name().into()));
        let share = memory_shares(self.batch.run.memory, options.threads);
        let solver = || Solver::new(self.game.options(self.algorithm, share()));
        let answer = |solver: &mut Solver, record: &Record, budget: &Budget| {
            let row = if let Some(graph) = record.as_simple() {
                let solve = |terminals| solver.solve_simple(graph, terminals, budget);
                self.row(record, graph.names(), graph.vertices(), solve)
            } else {
                let graph = record.multigraph();
                let solve = |terminals| solver.solve(&graph, terminals, budget);
                self.row(record, &graph.names, graph.vertices, solve)
            };
            Solved { nodes: if row.status == Status::ERROR { 0 } else { solver.nodes() }, ..row }
        };
        self.input.run(call, &options, &Solved::default(), solver, answer).map(drop)
    }

    fn row(
        &self,
        record: &Record,
        names: &Names,
        vertices: usize,
        solve: impl FnOnce([usize; 2]) -> Result<Result<Solution, OutOfBudget>>,
    ) -> Solved {
        let outcome = self.game.terminals(names, vertices).and_then(solve);
        let (solution, status, detail) = unpack(outcome, record.warning());
        let name = |solution: &Solution| match solution.winning_move? {
            Move::Vertex(vertex) => Some(names.of(vertex)),
            Move::Edge(a, b) => Some(edge_name([names.of(a), names.of(b)])),
        };
        let winning_move = solution.as_ref().and_then(name).map(Cow::into_owned);
        let winner = solution.map(|solution| solution.winner);
        let is_over = winner == Some(self.game.first) && winning_move.is_none();
        let detail = detail.or_else(|| is_over.then(|| "the game is over before it begins".into()));
        let (id, winner) = (record.id.clone(), winner.map(Player::name));
        Solved { id, vertices, status, winner, winning_move, detail, nodes: 0 }
    }
}
