//! Colouring, where the answer is the chromatic number.

use ludograph_base::{Budget, Result};
use ludograph_formats::graph::{Hints, Output};
use ludograph_formats::input::Source;
use ludograph_graph::{Graph, color};

use super::graphs::{read_graphs, write_graph};
use crate::family::{Attempt, End, Family, Visit};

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
