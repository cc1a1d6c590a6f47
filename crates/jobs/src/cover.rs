//! `ludograph cover solve`.

use std::ops::ControlFlow;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Result};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_graph::cover::{self, Algorithm, Options, Problem};

use crate::Call;
use crate::flags::{BatchArgs, by_name, hiding};
use crate::sources::PROBLEMS;

/// A list is one field, so it is held in memory whole.
const USUAL_LIST: u64 = 1000;
const LIST_BYTES: usize = 256 << 20;

verbs!(Verb { Solve(Solve) });

/// Count or list the solutions of problems in Knuth's DLX format, one to a file
///
/// The first line lists the items, with `|` before those that may be left uncovered. Each later line
/// is an option: the items that it covers.
#[derive(Args)]
#[command(mut_args(hiding(&["keep_columns"])))]
#[command(after_help = "Examples:\n  ludograph cover solve queens.dlx\n  \
    ludograph cover solve queens.dlx --list --limit 1")]
pub struct Solve {
    /// Stop at N solutions, with the status `at_least` [default: none; 1000 with --list]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Add the column `list`, with `|` between options and `||` between solutions
    #[arg(long)]
    list: bool,

    /// How to search [default: the faster for the problem]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Option<Algorithm>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved {
    items: Option<usize>,
    options: Option<usize>,
    status: Status,
    solutions: Option<u64>,
    detail: Option<String>,
    list: Option<String>,
    nodes: Option<u64>,
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("items", &self.items);
        out.field("options", &self.options);
        out.status();
        out.answer("solutions", &self.solutions);
        out.detail(&self.detail);
        if let Some(list) = &self.list {
            out.field("list", &Some(list).filter(|_| !list.is_empty()));
        }
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &PROBLEMS)?;
        options.facts.push(("algorithm", self.algorithm.map_or("auto", Algorithm::name).into()));
        let input = call.input(PROBLEMS.opener(ludograph_formats::dlx::open))?;
        let sample = Solved { list: self.list.then(String::new), ..Solved::default() };
        batch::run_each(
            &options,
            input,
            &sample,
            || (),
            |(), problem, budget| self.answer(problem, budget),
        )
        .map(drop)
    }

    fn answer(&self, problem: &Problem, budget: &Budget) -> Solved {
        let limit = self.limit.or(self.list.then_some(USUAL_LIST));
        let mut options = Options::default();
        options.algorithm = self.algorithm;
        options.limit = limit;
        let mut list = String::new();
        let append = |solution: &[usize]| {
            let texts: Vec<_> =
                solution.iter().filter_map(|&one| problem.option_text(one)).collect();
            list += if list.is_empty() { "" } else { " || " };
            list += &texts.join(" | ");
            if list.len() < LIST_BYTES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let count = match self.list {
            true => cover::list(problem, &options, budget, append),
            false => cover::count(problem, &options, budget),
        };
        let remark = match problem.idle_options() {
            _ if list.len() >= LIST_BYTES => Some("the list reached 256 MB".into()),
            0 => None,
            idle => Some(format!("options left out for want of a primary item: {idle}")),
        };
        let (status, solutions, detail) = match count.as_ref().map(|c| (c.status, c.solutions)) {
            Ok((cover::Status::Exact, found)) => (Status::answer("exact"), Some(found), remark),
            Ok((cover::Status::AtLeast, found)) => (Status::AT_LEAST, Some(found), remark),
            Ok((_, found)) => (Status::TIMEOUT, None, Some(format!("{found} found so far"))),
            Err(error) => (Status::ERROR, None, Some(error.to_string())),
        };
        Solved {
            items: Some(problem.items()),
            options: Some(problem.options()),
            status,
            solutions,
            detail,
            list: self.list.then_some(list),
            nodes: count.ok().map(|count| count.nodes),
        }
    }
}
