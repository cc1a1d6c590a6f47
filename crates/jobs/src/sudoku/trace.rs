//! `ludograph sudoku trace`.

use clap::{Args, value_parser};
use ludograph_base::{Budget, OutOfBudget, Result, bail, named};
use ludograph_batch::{self as batch, Fields, Row, Status};
use ludograph_formats::output::Steps;
use ludograph_sudoku::Puzzle;
use ludograph_sudoku::logic::{self, Board, Solutions, TraceStep};
use ludograph_sudoku::solvers::SingleSolver;

use super::input::PuzzleArgs;
use super::rate::deep_advice;
use crate::Call;
use crate::flags::{BatchArgs, by_name};
use crate::sources::PUZZLES;

const MULTIPLE: Status = Status::answer("multiple");
const UNSOLVABLE: Status = Status::answer("unsolvable");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Logic,
    Search,
}

named!(Style { Logic => "logic", Search => "search" });

/// Give each puzzle's steps as data: what each places and removes, and why in words
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku trace puzzles.txt -o traces.parquet
  ludograph sudoku trace hardest.txt --style search -o searches.jsonl")]
pub struct Trace {
    /// `logic` takes the steps of `rate`; `search` places singles, guesses and backtracks
    #[arg(long, default_value = "logic", value_parser = by_name::<Style>())]
    style: Style,

    /// Take the steps of `rate --deep`, whose nested chains finish the hardest puzzles
    #[arg(long)]
    deep: bool,

    /// Give up on a search with more steps than this
    #[arg(long, value_name = "N", default_value_t = 250_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=5_000_000))]
    max_steps: u32,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Traced {
    puzzle: Option<Puzzle>,
    status: Status,
    steps: Option<Vec<TraceStep>>,
    detail: Option<String>,
}

impl Row for Traced {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        let steps = self.steps.as_ref().zip(self.puzzle.as_ref());
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("steps", &steps.map(|(steps, puzzle)| Steps { steps, shape: puzzle.shape() }));
        out.detail(&self.detail);
    }
}

impl Traced {
    fn without_steps(status: Status, detail: Option<String>) -> Self {
        Self { status, detail, ..Self::default() }
    }
}

impl Trace {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        if self.deep && self.style == Style::Search {
            bail!("--deep adds techniques of logic, which --style search does not use");
        }
        let mut options = self.batch.options(call, &PUZZLES)?;
        // A chunk's steps are held until its rows are written, and should stay in the cache.
        options.chunk = 1..=32;
        let answer = |solver: &mut SingleSolver, puzzle: &Puzzle, budget: &Budget| {
            let timed_out = |OutOfBudget| Traced::without_steps(Status::TIMEOUT, None);
            let row = self.trace(solver, puzzle, budget).unwrap_or_else(timed_out);
            Traced { puzzle: Some(puzzle.clone()), ..row }
        };
        let input = self.input.puzzles(call)?;
        batch::run_each(&options, input, &Traced::default(), SingleSolver::default, answer)
            .map(drop)
    }

    fn trace(
        &self,
        solver: &mut SingleSolver,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Traced, OutOfBudget> {
        let status = match logic::solutions(solver, puzzle, budget)? {
            Solutions::One(solution) if self.style == Style::Logic => {
                let steps = logic::logic_trace(puzzle, &solution, self.deep, budget)?;
                return Ok(self.by_logic(puzzle, steps));
            }
            Solutions::One(_) => Status::SOLVED,
            Solutions::Several => MULTIPLE,
            Solutions::None => match puzzle.clash() {
                Some(clash) => {
                    return Ok(Traced::without_steps(UNSOLVABLE, Some(clash.to_string())));
                }
                None => UNSOLVABLE,
            },
        };
        match self.style {
            // Some techniques take it for granted that there is just one solution.
            Style::Logic => Ok(Traced::without_steps(status, None)),
            Style::Search => {
                Ok(match logic::search_trace(puzzle, self.max_steps as usize, budget)? {
                    None => {
                        let detail =
                            format!("more than {} steps; raise --max-steps", self.max_steps);
                        Traced::without_steps(Status::failure("gave_up"), Some(detail))
                    }
                    steps => Traced { status, steps, ..Traced::default() },
                })
            }
        }
    }

    fn by_logic(&self, puzzle: &Puzzle, steps: Vec<TraceStep>) -> Traced {
        let givens =
            puzzle.givens().map_or_else(|| Board::new(puzzle).grid().clues(), |grid| grid.clues());
        let placed = steps.iter().filter(|step| !step.placed().is_empty()).count();
        let row = if givens + placed == puzzle.shape().cells() {
            Traced::default()
        } else {
            let advice = deep_advice(puzzle, self.deep);
            let detail =
                format!("the techniques go only this far{advice}; --style search finishes it");
            Traced::without_steps(Status::answer("beyond"), Some(detail))
        };
        Traced { steps: Some(steps), ..row }
    }
}
