//! `ludograph sudoku solve`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Rows, Shown, Status};
use ludograph_sudoku::solve::{Finding, Goal};
use ludograph_sudoku::{Count, Grid, Puzzle};
use ludograph_variants::{Solution, Variant};

use super::input::PuzzleArgs;
use super::solver::{GAVE_UP, SolverArgs, VariantSolutions};
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;
use crate::{Call, Data};

/// So few puzzles take less time to solve than threads take to start.
const MAX_BRIEF: u64 = 64;

/// Solve puzzles, and prove whether each solution is the only one
///
/// Reads a puzzle a line, CSV (Kaggle's too), drawn grids, JSON, Parquet and NumPy, packed or not.
/// A puzzle may be a variant, such as a killer: an ISS string, or an f-puzzles link or payload.
/// The status is `unique`, `multiple` or `unsolvable`.
#[derive(Args)]
#[command(after_help = "Examples:\n  ludograph sudoku solve puzzles.txt -o solved.csv\n  \
    ludograph sudoku solve sudoku.csv --keep-columns -o solved.csv")]
pub struct Solve {
    /// Stop at the first solution, with the status `solved`
    #[arg(long)]
    first: bool,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved<'a> {
    puzzle: Option<&'a Puzzle>,
    status: Status,
    solution: Option<&'a Grid>,
    /// A variant and its first solution, which takes the place of `solution`.
    variant: Option<(&'a Variant, Option<&'a Solution>)>,
    unsolvable: bool,
    guesses: u64,
    nodes: Option<u64>,
}

impl Row for Solved<'_> {
    #[inline(always)]
    fn status(&self) -> Status {
        self.status
    }

    #[inline(always)]
    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        if let Some((variant, solution)) = self.variant {
            out.answer("solution", &self.solution.and(solution));
            out.detail(&variant.notes());
        } else {
            out.answer("solution", &self.solution);
            out.detail(&self.puzzle.filter(|_| self.unsolvable).and_then(Puzzle::clash).map(Shown));
        }
        out.effort("guesses", &self.guesses);
        out.effort("nodes", &self.nodes);
    }
}

impl<'a> Solved<'a> {
    #[inline(always)]
    fn new(puzzle: &'a Puzzle, finding: &'a Finding) -> Self {
        let (status, solution, unsolvable) = match finding.count() {
            Count::Exact(0) => (Status::answer("unsolvable"), None, true),
            Count::Exact(1) => (Status::answer("unique"), Some(&finding.solution), false),
            Count::AtLeast(1) => (Status::SOLVED, Some(&finding.solution), false),
            Count::Exact(_) | Count::AtLeast(_) => (Status::answer("multiple"), None, false),
            Count::OutOfBudget(_) => (Status::TIMEOUT, None, false),
            _ => (GAVE_UP, None, false),
        };
        let Finding { guesses, nodes, .. } = *finding;
        Self { puzzle: Some(puzzle), status, solution, variant: None, unsolvable, guesses, nodes }
    }
}

impl Solve {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &PUZZLES)?;
        let goal = if self.first { Goal::First } else { Goal::Unique };
        let solvers = self.solver.solvers(goal, &mut options)?;
        let write = |puzzles: &[Puzzle],
                     findings: &[Finding],
                     solutions: &VariantSolutions,
                     rows: &mut Rows| {
            rows.push_all(puzzles.iter().zip(findings).enumerate().map(
                |(index, (puzzle, found))| {
                    let variant =
                        Variant::of(puzzle).map(|variant| (variant, solutions.get(&index)));
                    (Solved { variant, ..Solved::new(puzzle, found) }, found.time)
                },
            ));
        };
        let (input, sample) = (self.input.with_variants().puzzles(call)?, Solved::default());
        batch::run_workers(&options, input, &sample, &|worker| solvers.work(worker, &write))
            .map(drop)
    }

    /// The default solver settles any 9x9 grid within milliseconds.
    pub(crate) fn is_brief(&self, data: Data) -> bool {
        let is_few = data.count().is_some_and(|count| count <= MAX_BRIEF);
        is_few && data.is_classic() && self.input.is_plain() && self.solver.algorithm.is_none()
    }
}
