//! The Shannon switching game: the answer is whether Short wins.

use std::fmt::Write;

use ludograph_base::{Budget, Random, Result};
use ludograph_formats::graph::{self as formats, Hints};
use ludograph_formats::input::Source;
use ludograph_games::shannon::{Algorithm, Player, Solver};
use ludograph_graph::{Multigraph, Names};
use ludograph_jobs::ShannonArgs;

use super::game_attempt;
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

pub(crate) struct Shannon<'a> {
    pub(crate) hints: Hints,
    pub(crate) game: &'a ShannonArgs,
    pub(crate) memory_mb: usize,
}

/// A graph whose terminals are its first and its last vertex.
#[derive(Clone)]
pub(crate) struct TwoTerminals(Multigraph);

impl TwoTerminals {
    /// The graph with its vertices in `order`.
    fn new(graph: &Multigraph, order: &[usize]) -> Self {
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&vertex, place)| places[vertex] = place);
        let edges = graph.edges().map(|(a, b)| (places[a], places[b])).collect();
        Self(Multigraph { vertices: order.len(), edges, directed: false, names: Names::FromZero })
    }
}

impl Instance for TwoTerminals {
    const SIZE: &'static str = "vertices";

    fn size(&self) -> usize {
        self.0.vertices
    }

    fn permuted(&self, random: &mut Random) -> Self {
        let mut order = Vec::from_iter(0..self.0.vertices);
        random.shuffle(&mut order[1..self.0.vertices - 1]);
        let mut permuted = Self::new(&self.0, &order);
        random.shuffle(&mut permuted.0.edges);
        permuted
    }
}

impl Family for Shannon<'_> {
    type Algorithm = Algorithm;
    type Record = TwoTerminals;
    type Solver = Solver;
    type Witness = ();

    const NAME: &'static str = "shannon";
    const BASELINE: Algorithm = Algorithm::Plain;
    const FILE_NAME: &'static str = "games.csv";
    const HEADER: &'static str = "vertices,edges\n";

    fn task(&self) -> String {
        format!("find the winner, {} rule, {} first", self.game.rule, self.game.first)
    }

    fn read(&self, source: Source, visit: Visit<TwoTerminals>) -> Result<()> {
        let game = |record: formats::Record| {
            let graph = record.multigraph();
            let terminals = self.game.terminals(&graph.names, graph.vertices);
            let [first, last] =
                terminals.map_err(|error| error.at(format_args!("graph {:?}", record.id)))?;
            let inner = (0..graph.vertices).filter(|&vertex| vertex != first && vertex != last);
            let order: Vec<_> = [first].into_iter().chain(inner).chain([last]).collect();
            Ok(TwoTerminals::new(&graph, &order))
        };
        each_record(formats::open(source, &self.hints)?, &mut |record| visit(record.and_then(game)))
    }

    fn solver(&self, algorithm: Algorithm, threads: usize) -> Solver {
        Solver::new(self.game.options(algorithm, self.memory_mb.div_ceil(threads)))
    }

    fn solve(&self, solver: &mut Solver, game: &TwoTerminals, budget: Budget) -> Attempt<()> {
        let outcome = solver.solve(&game.0, [0, game.0.vertices - 1], &budget);
        game_attempt(outcome, solver.nodes(), |solution| solution.winner == Player::Short)
    }

    fn describe(&self, short_wins: u64) -> String {
        if short_wins == 1 { "Short wins" } else { "Cut wins" }.into()
    }

    fn write(&self, game: &TwoTerminals, out: &mut String) {
        let edges: Vec<_> = game.0.edges().map(|(a, b)| format!("{a}-{b}")).collect();
        _ = writeln!(out, "{},{}", game.0.vertices, edges.join(" "));
    }

    fn parse_answer(&self, _: &TwoTerminals, line: &str) -> Option<End> {
        Some(End::answer(line.parse::<Player>().ok()? == Player::Short))
    }
}
