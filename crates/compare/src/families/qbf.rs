//! Quantified Boolean formulas: the answer is the truth value.

use ludograph_base::{Budget, Result};
use ludograph_formats::input::Source;
use ludograph_games::qbf::{Algorithm, Formula, Solver};

use super::ended;
use crate::family::{Attempt, Family, Heard, Instance, Visit, each_record};

pub struct Qbf {
    pub memory_mb: usize,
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
    type State = Solver;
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

    fn state(&self, algorithm: Algorithm, threads: usize) -> Solver {
        Solver::new(algorithm, self.memory_mb.div_ceil(threads))
    }

    fn solve(
        &self,
        _: Algorithm,
        solver: &mut Solver,
        formula: &Formula,
        budget: Budget,
    ) -> Attempt<()> {
        let truth = ended(solver.solve(formula, &budget));
        Attempt::new(truth.map(|truth| (truth.into(), ())), Some(solver.nodes()))
    }

    fn describe(&self, truth: u64) -> String {
        (truth == 1).to_string()
    }

    fn write(&self, formula: &Formula, out: &mut String) {
        formula.write(out);
    }

    fn hear(&self, _: &Formula, line: &str) -> Option<Heard> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["true" | "SAT"] | ["s", "cnf", "1", ..] => Some(Heard::Answer(1)),
            ["false" | "UNSAT"] | ["s", "cnf", "0", ..] => Some(Heard::Answer(0)),
            _ => None,
        }
    }
}
