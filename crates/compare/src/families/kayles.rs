//! Kayles, where the answer is the Grundy value or the winner.

use ludograph_base::{Budget, Result};
use ludograph_formats::graph::{Hints, Output};
use ludograph_formats::input::Source;
use ludograph_games::kayles;
use ludograph_graph::Graph;

use super::game_attempt;
use super::graphs::{describe_winner, parse_winner, read_graphs, write_graph};
use crate::family::{Attempt, End, Family, Visit};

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
