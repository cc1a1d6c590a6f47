//! The families whose records are graphs. Each repeat renumbers the vertices.

use std::fmt::Write;

use ludograph_base::{Budget, Random, Result};
use ludograph_formats::graph as formats;
use ludograph_formats::graph::{Hints, Output};
use ludograph_formats::input::Source;
use ludograph_games::{geography, kayles};
use ludograph_graph::{Graph, Multigraph, color};

use super::game_attempt;
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

fn read_graphs(source: Source, hints: &Hints, visit: Visit<Graph>) -> Result<()> {
    each_record(formats::open(source, hints)?, &mut |record| {
        visit(record.map(|record| record.graph().into_owned()))
    })
}

fn shuffled(vertices: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..vertices).collect();
    random.shuffle(&mut order);
    order
}

fn write_graph(form: Output, graph: &Graph, out: &mut String) {
    *out += &form.write("", &graph.into()).expect("every form holds a simple graph");
    out.push('\n');
}

fn describe_winner(first_wins: u64) -> String {
    if first_wins == 1 { "the first player wins" } else { "the second player wins" }.into()
}

fn parse_winner(line: &str) -> Option<End> {
    ["second", "first"].iter().position(|&word| word == line).map(|wins| End::answer(wins as u64))
}

impl Instance for Graph {
    const SIZE: &'static str = "vertices";

    fn size(&self) -> usize {
        self.vertices()
    }

    fn permuted(&self, random: &mut Random) -> Self {
        self.induced(&shuffled(self.vertices(), random))
    }
}

pub(crate) struct Kayles {
    pub(crate) hints: Hints,
    pub(crate) game: kayles::Options,
    pub(crate) memory_mb: usize,
}

impl Family for Kayles {
    type Algorithm = kayles::Algorithm;
    type Record = Graph;
    type Solver = kayles::Solver;
    type Witness = ();

    const NAME: &'static str = "kayles";
    const BASELINE: kayles::Algorithm = kayles::Algorithm::Plain;
    const FILE_NAME: &'static str = "graphs.g6";

    fn task(&self) -> String {
        let question = if self.game.winner_only { "the winner" } else { "the Grundy value" };
        let rule = if self.game.rule == kayles::Rule::Arc { ", arc rule" } else { "" };
        format!("find {question}{rule}{}", if self.game.misere { ", misere" } else { "" })
    }

    fn supports(&self, algorithm: kayles::Algorithm, _: &Graph) -> bool {
        let mut options = self.game.clone();
        options.algorithm = algorithm;
        options.check().is_ok()
    }

    fn read(&self, source: Source, visit: Visit<Graph>) -> Result<()> {
        read_graphs(source, &self.hints, visit)
    }

    fn solver(&self, algorithm: kayles::Algorithm, threads: usize) -> Self::Solver {
        let mut options = self.game.clone();
        options.algorithm = algorithm;
        options.memory_mb = self.memory_mb.div_ceil(threads);
        kayles::Solver::new(options)
    }

    fn solve(&self, solver: &mut Self::Solver, graph: &Graph, budget: Budget) -> Attempt<()> {
        let answer = |solution: kayles::Solution| match solution.grundy {
            Some(grundy) if !self.game.winner_only => u64::from(grundy),
            _ => solution.first_wins.into(),
        };
        game_attempt(solver.solve(graph, &budget), solver.nodes(), answer)
    }

    fn describe(&self, answer: u64) -> String {
        if self.game.winner_only {
            describe_winner(answer)
        } else {
            format!("Grundy value {answer}")
        }
    }

    fn write(&self, graph: &Graph, out: &mut String) {
        write_graph(Output::Graph6, graph, out);
    }

    fn parse_answer(&self, _: &Graph, line: &str) -> Option<End> {
        match line.parse::<u64>() {
            Ok(grundy) if self.game.winner_only => Some(End::answer(grundy.min(1))),
            Ok(grundy) => Some(End::answer(grundy)),
            Err(_) => parse_winner(line).filter(|_| self.game.winner_only),
        }
    }
}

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

pub(crate) struct Color {
    pub(crate) hints: Hints,
}

impl Family for Color {
    type Algorithm = color::Algorithm;
    type Record = Graph;
    type Solver = color::Options;
    type Witness = Vec<u16>;

    const NAME: &'static str = "color";
    const BASELINE: color::Algorithm = color::Algorithm::Dsatur;
    const FILE_NAME: &'static str = "graph.col";
    const FILE_PER_RECORD: bool = true;

    fn task(&self) -> String {
        "prove the chromatic number".into()
    }

    fn read(&self, source: Source, visit: Visit<Graph>) -> Result<()> {
        read_graphs(source, &self.hints, visit)
    }

    fn solver(&self, algorithm: color::Algorithm, _: usize) -> color::Options {
        let mut options = color::Options::default();
        options.algorithm = algorithm;
        options
    }

    fn solve(
        &self,
        options: &mut Self::Solver,
        graph: &Graph,
        budget: Budget,
    ) -> Attempt<Vec<u16>> {
        let solution = color::solve(graph, options, &budget);
        let is_proved = solution.lower == solution.upper;
        let end = if is_proved { End::answer(solution.upper as u64) } else { End::Timeout };
        Attempt { witness: solution.coloring, ..Attempt::new(end, Some(solution.nodes)) }
    }

    fn verify(&self, graph: &Graph, colors: u64, coloring: &Vec<u16>) -> bool {
        coloring.len() == graph.vertices()
            && coloring.iter().all(|&color| u64::from(color) < colors)
            && graph.edges().all(|(a, b)| coloring[a] != coloring[b])
    }

    fn describe(&self, colors: u64) -> String {
        format!("{colors} colours")
    }

    fn write(&self, graph: &Graph, out: &mut String) {
        write_graph(Output::Dimacs, graph, out);
    }

    fn parse_answer(&self, _: &Graph, line: &str) -> Option<End> {
        line.parse::<u64>().ok().map(End::answer)
    }
}
