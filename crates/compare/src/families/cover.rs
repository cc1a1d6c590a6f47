//! Exact cover: the answer is the number of solutions.

use ludograph_base::{Budget, Result};
use ludograph_formats::input::Source;
use ludograph_graph::cover::{self, Algorithm, Options, Problem, Status};

use super::describe_count;
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

pub(crate) struct Cover {
    pub(crate) limit: Option<u64>,
}

impl Instance for Problem {
    const SIZE: &'static str = "options";

    fn size(&self) -> usize {
        self.options()
    }
}

impl Family for Cover {
    type Algorithm = Algorithm;
    type Record = Problem;
    type Solver = Options;
    type Witness = ();

    const NAME: &'static str = "cover";
    const BASELINE: Algorithm = Algorithm::Dlx;
    const FILE_NAME: &'static str = "problem.dlx";
    const FILE_PER_RECORD: bool = true;

    fn task(&self) -> String {
        self.limit.map_or("count all solutions".into(), |limit| format!("count up to {limit}"))
    }

    fn read(&self, source: Source, visit: Visit<Problem>) -> Result<()> {
        each_record(ludograph_formats::dlx::open(source)?, visit)
    }

    fn solver(&self, algorithm: Algorithm, _: usize) -> Options {
        let mut options = Options::default();
        (options.algorithm, options.limit) = (Some(algorithm), self.limit);
        options
    }

    fn solve(&self, options: &mut Options, problem: &Problem, budget: Budget) -> Attempt<()> {
        match cover::count(problem, options, &budget) {
            Ok(count) if count.status == Status::OutOfBudget => Attempt::new(End::Timeout, None),
            Ok(count) => Attempt::new(End::answer(count.solutions), Some(count.nodes)),
            Err(_) => Attempt::new(End::GaveUp, None),
        }
    }

    fn describe(&self, solutions: u64) -> String {
        describe_count(solutions, self.limit.unwrap_or(u64::MAX))
    }

    fn write(&self, problem: &Problem, out: &mut String) {
        problem.write(out);
    }

    /// Understands a number alone, or before the word `solution`, as Knuth's programs print it.
    fn parse_answer(&self, _: &Problem, line: &str) -> Option<End> {
        let count =
            line.split_once(" solution").map_or(Some(line), |(start, _)| start.rsplit(' ').next());
        Some(End::answer(count?.parse::<u64>().ok()?.min(self.limit.unwrap_or(u64::MAX))))
    }
}
