//! `ludograph kayles`.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clap::Args;
use ludograph_base::{Budget, Result, bail};
use ludograph_batch::{Fields, Row, Status, lock};
use ludograph_formats::graph::Record;
use ludograph_games::kayles::{Algorithm, Options, Rule, Solver};

use super::input::GraphArgs;
use super::{Moves, edge_name, memory_shares, unpack, winner};
use crate::Call;
use crate::flags::{BatchArgs, by_name, formats};
use crate::sources::GRAPHS;

const BFILE: &str = "bfile";

verbs!(Verb {
    Solve(Solve),
});

/// Find the Grundy value, the winner and a winning move of Kayles on each graph
///
/// A move deletes a vertex and its neighbours, and who cannot move loses. For one range of a family,
/// `--format bfile` writes the values as a b-file of the OEIS.
#[derive(Args)]
#[command(mut_arg("format", |flag| flag.value_parser(formats(&[BFILE]))))]
#[command(after_help = "Examples:\n  ludograph kayles solve --family petersen:5..32\n  \
    geng 8 | ludograph kayles solve --all-moves -o values.csv\n  \
    ludograph kayles solve --family path:0..60 --misere --format bfile")]
pub struct Solve {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,

    /// Add the column `winning_moves`, with every move that wins
    #[arg(long)]
    all_moves: bool,

    #[command(flatten)]
    game: KaylesArgs,

    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// The flags that say which game is played, and what is asked of it.
#[derive(Args, Clone, Debug)]
pub struct KaylesArgs {
    /// Find only who wins, which is often much quicker; `winner` is then the main answer
    #[arg(long)]
    winner_only: bool,

    /// Whoever moves last loses; there is no Grundy value, and `winner` is the main answer
    #[arg(long)]
    misere: bool,

    /// What a move deletes: a vertex and its neighbours, or both ends of an edge
    #[arg(long, default_value = "node", value_parser = by_name::<Rule>())]
    rule: Rule,
}

impl KaylesArgs {
    pub fn options(&self, algorithm: Algorithm) -> Options {
        let mut options = Options::default();
        (options.algorithm, options.rule, options.misere) = (algorithm, self.rule, self.misere);
        options.winner_only = self.winner_only || self.misere;
        options
    }
}

#[derive(Default)]
struct Solved {
    id: String,
    vertices: usize,
    status: Status,
    grundy: Option<u32>,
    first_wins: Option<bool>,
    moves: Moves,
    detail: Option<String>,
    nodes: u64,
    winner_only: bool,
    misere: bool,
    /// For a b-file, which number in the graph's name is its index.
    index: Option<usize>,
}

impl Solved {
    /// The Grundy value or, if only the winner is sought, 1 for the first player and else 0.
    fn value(&self) -> Option<u32> {
        if self.winner_only { self.first_wins.map(u32::from) } else { self.grundy }
    }

    /// A missing term is a comment, which leaves the file valid.
    fn bfile_line(&self, index: usize) -> String {
        let numbers = self.id.split_once(':').map_or("", |(_, numbers)| numbers);
        let index = numbers.split('x').nth(index).unwrap_or_default();
        match self.value() {
            Some(value) => format!("{index} {value}"),
            None => format!("# {index} {}", self.status.word),
        }
    }
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        if let Some(index) = self.index {
            return out.answer("term", &self.bfile_line(index));
        }
        out.field("id", &self.id);
        out.field("vertices", &self.vertices);
        out.status();
        if self.winner_only {
            if !self.misere {
                out.field("grundy", &self.grundy);
            }
            out.answer("winner", &self.first_wins.map(winner));
        } else {
            out.answer("grundy", &self.grundy);
            out.field("winner", &self.first_wins.map(winner));
        }
        self.moves.fields(out);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut game = self.game.options(self.algorithm);
        game.all_moves = self.all_moves;
        game.check()?;
        let index = self.bfile_index()?;
        let mut options = self.batch.options(call, &GRAPHS)?;
        options.facts.push(("algorithm", self.algorithm.name().into()));
        options.settings.extend(index.map(|_| (format!("--format {BFILE}"), "given".into())));
        let share = memory_shares(self.batch.run.memory, options.threads);
        let solver = || {
            let mut game = game.clone();
            game.memory_mb = share();
            Solver::new(game)
        };
        let blank = || Solved {
            moves: Moves::new([], self.all_moves),
            winner_only: game.winner_only,
            misere: game.misere,
            index,
            ..Solved::default()
        };
        let distribution = Mutex::new(BTreeMap::<u32, u64>::new());
        self.input.run(call, &options, &blank(), solver, |solver, record, budget| {
            let row = self.solve(solver, record, budget, blank());
            if let Some(value) = row.value().filter(|_| !self.input.family.is_empty()) {
                *lock(&distribution).entry(value).or_default() += 1;
            }
            row
        })?;
        let summary = describe(&lock(&distribution), game.winner_only, options.resume);
        summary.inspect(|summary| options.remark(summary));
        Ok(())
    }

    fn bfile_index(&self) -> Result<Option<usize>> {
        match (self.batch.run.format, &self.input.family[..]) {
            (Some((BFILE, _)), [family]) if let Some(index) = family.counting_number() => {
                Ok(Some(index))
            }
            (Some((BFILE, _)), _) => {
                bail!(
                    "a b-file is one sequence: give one --family with one range, such as grid:3x1..20"
                )
            }
            _ => Ok(None),
        }
    }

    #[inline]
    fn solve(
        &self,
        solver: &mut Solver,
        record: &Record,
        budget: &Budget,
        blank: Solved,
    ) -> Solved {
        let graph = record.graph();
        let (solution, status, detail) = unpack(solver.solve(&graph, budget), record.warning());
        let moves = solution.as_ref().map_or(&[][..], |solution| &solution.winning_moves);
        let moves = if self.game.rule == Rule::Arc && !moves.is_empty() {
            let edges = graph.edges().enumerate().filter(|(at, _)| moves.binary_search(at).is_ok());
            let names = edges.map(|(_, (a, b))| edge_name([graph.name(a), graph.name(b)]));
            Moves::new(names, self.all_moves)
        } else {
            Moves::new(moves.iter().map(|&vertex| graph.name(vertex)), self.all_moves)
        };
        Solved {
            id: record.id.clone(),
            vertices: graph.vertices(),
            status,
            grundy: solution.as_ref().and_then(|solution| solution.grundy),
            first_wins: solution.as_ref().map(|solution| solution.first_wins),
            moves,
            detail,
            nodes: solver.nodes(),
            ..blank
        }
    }
}

/// How many graphs have each value, if there are several.
fn describe(distribution: &BTreeMap<u32, u64>, winners: bool, resumed: bool) -> Option<String> {
    let count = |(&value, graphs): (&u32, &u64)| match winners {
        true => format!("{} in {graphs}", winner(value == 1)),
        false => format!("{value} in {graphs}"),
    };
    (distribution.values().sum::<u64>() > 1).then(|| {
        let subject = if winners { "winners" } else { "Grundy values" };
        let scope = if resumed { " since resuming" } else { "" };
        format!("{subject}{scope}: {}", Vec::from_iter(distribution.iter().map(count)).join(", "))
    })
}
