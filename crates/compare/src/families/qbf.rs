//! Quantified Boolean formulas: the answer is the truth value.

use ludograph_base::{Budget, Result};
use ludograph_formats::input::Source;
use ludograph_games::qbf::{Algorithm, Formula, Solver};

use super::game_attempt;
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

pub(crate) struct Qbf {
    pub(crate) memory_mb: usize,
}

impl Instance for Formula {
    const SIZE: &'static str = "variables";

    fn size(&self) -> usize {
        self.variables()
    }
}

impl Family for Qbf {
    type Algorithm = Algorithm;
    type Record = Formula;
    type Solver = Solver;
    type Witness = ();

    const NAME: &'static str = "qbf";
    const BASELINE: Algorithm = Algorithm::Direct;
    const FILE_NAME: &'static str = "formula.qdimacs";
    const FILE_PER_RECORD: bool = true;

    fn task(&self) -> String {
        "decide the formula".into()
    }

    fn read(&self, source: Source, visit: Visit<Formula>) -> Result<()> {
        each_record(ludograph_formats::qdimacs::open(source)?, &mut |record| {
            visit(record.map(|(_, formula)| formula))
        })
    }

    fn solver(&self, algorithm: Algorithm, threads: usize) -> Solver {
        Solver::new(algorithm, self.memory_mb.div_ceil(threads))
    }

    fn solve(&self, solver: &mut Solver, formula: &Formula, budget: Budget) -> Attempt<()> {
        game_attempt(solver.solve(formula, &budget), solver.nodes(), |truth| truth)
    }

    fn describe(&self, truth: u64) -> String {
        (truth == 1).to_string()
    }

    fn write(&self, formula: &Formula, out: &mut String) {
        formula.write(out);
    }

    fn parse_answer(&self, _: &Formula, line: &str) -> Option<End> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["true" | "SAT"] | ["s", "cnf", "1", ..] => Some(End::answer(true)),
            ["false" | "UNSAT"] | ["s", "cnf", "0", ..] => Some(End::answer(false)),
            _ => None,
        }
    }
}
