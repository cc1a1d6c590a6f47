//! Geography, where the answer is the winner.

use std::fmt::Write;

use ludograph_base::{Budget, Random, Result};
use ludograph_formats::graph as formats;
use ludograph_formats::graph::Hints;
use ludograph_formats::input::Source;
use ludograph_games::geography;
use ludograph_graph::Multigraph;

use super::game_attempt;
use super::graphs::{describe_winner, parse_winner, shuffled};
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

pub(crate) struct Geography {
    pub(crate) hints: Hints,
    pub(crate) rule: geography::Rule,
    pub(crate) undirected: bool,
    pub(crate) memory_mb: usize,
}

/// A graph and the vertex where the token starts.
type Game = (Multigraph, usize);

impl Instance for Game {
    const SIZE: &'static str = "edges";

    fn size(&self) -> usize {
        self.0.edges.len()
    }

    fn permuted(&self, random: &mut Random) -> Self {
        let (graph, start) = self;
        let new = shuffled(graph.vertices, random);
        let mut edges: Vec<_> =
            graph.edges().map(|(a, b)| (new[a] as u32, new[b] as u32)).collect();
        random.shuffle(&mut edges);
        (Multigraph { edges, ..graph.clone() }, new[*start])
    }
}

impl Family for Geography {
    type Algorithm = geography::Algorithm;
    type Record = Game;
    type Solver = geography::Solver;
    type Witness = ();

    const NAME: &'static str = "geography";
    const BASELINE: geography::Algorithm = geography::Algorithm::Plain;
    const FILE_NAME: &'static str = "games.csv";
    const HEADER: &'static str = "vertices,start,arcs\n";

    fn task(&self) -> String {
        let undirected = if self.undirected { ", undirected" } else { "" };
        format!("find the winner, {} rule{undirected}", self.rule)
    }

    fn read(&self, source: Source, visit: Visit<Game>) -> Result<()> {
        let game = |record: formats::Record| {
            let graph = record.multigraph().into_owned();
            let start = graph
                .start(record.start())
                .map_err(|error| error.at(format_args!("graph {:?}", record.id)))?;
            Ok((if self.undirected { graph.undirected() } else { graph }, start))
        };
        each_record(formats::open(source, &self.hints)?, &mut |record| visit(record.and_then(game)))
    }

    fn solver(&self, algorithm: geography::Algorithm, threads: usize) -> Self::Solver {
        let mut options = geography::Options::default();
        options.algorithm = algorithm;
        options.rule = self.rule;
        options.memory_mb = self.memory_mb.div_ceil(threads);
        geography::Solver::new(options)
    }

    fn solve(
        &self,
        solver: &mut Self::Solver,
        (graph, start): &Game,
        budget: Budget,
    ) -> Attempt<()> {
        game_attempt(solver.solve(graph, *start, &budget), solver.nodes(), |game| game.first_wins)
    }

    fn describe(&self, first_wins: u64) -> String {
        describe_winner(first_wins)
    }

    fn write(&self, (graph, start): &Game, out: &mut String) {
        let link = if graph.directed { '>' } else { '-' };
        let edges: Vec<_> = graph.edges().map(|(a, b)| format!("{a}{link}{b}")).collect();
        let _ = writeln!(out, "{},{start},{}", graph.vertices, edges.join(" "));
    }

    fn parse_answer(&self, _: &Game, line: &str) -> Option<End> {
        parse_winner(line)
    }
}
