//! What the verbs share that list any number of finds for each puzzle.

use clap::{Args, value_parser};
use ludograph_base::{Budget, OutOfBudget, Result};
use ludograph_batch::{self as batch, Fields, Pool, Row, Rows, Status};
use ludograph_sudoku::generate::Workspace;
use ludograph_sudoku::logic::{self, Solutions};
use ludograph_sudoku::{Grid, Puzzle};

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// A puzzle's rows are held in memory until its search ends, so their number must be bounded.
const USUAL_LIMIT: u32 = 1_000_000;

#[derive(Args)]
pub(super) struct ListArgs {
    /// Write only the first N finds of each puzzle [default: all; it gives up after a million]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=20_000_000))]
    limit: Option<u32>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// The columns of one find. Without a find they are empty.
pub(super) trait Find {
    fn fields(find: Option<&Self>, out: &mut impl Fields);
}

impl Find for Grid {
    fn fields(find: Option<&Self>, out: &mut impl Fields) {
        out.answer("puzzle", &find);
        out.status();
        out.field("clues", &find.map(Grid::clues));
    }
}

/// Why a puzzle has no finds, or not all of them. It gets a row of its own.
pub(super) struct Shortfall(Status, Option<String>);

impl Shortfall {
    pub(super) fn error(cause: &str) -> Self {
        Self(Status::ERROR, Some(cause.into()))
    }
}

impl From<OutOfBudget> for Shortfall {
    fn from(_: OutOfBudget) -> Self {
        Self(Status::TIMEOUT, None)
    }
}

pub(super) struct Listed<F>(pub(super) Result<F, Shortfall>);

impl<F> Listed<F> {
    pub(super) fn sample() -> Self {
        Self(Err(Shortfall(Status::SOLVED, None)))
    }
}

impl<F: Find> Row for Listed<F> {
    fn status(&self) -> Status {
        self.0.as_ref().map_or_else(|shortfall| shortfall.0, |_| Status::answer("found"))
    }

    fn fields(&self, out: &mut impl Fields) {
        F::fields(self.0.as_ref().ok(), out);
        out.detail(&self.0.as_ref().err().and_then(|shortfall| shortfall.1.as_deref()));
    }
}

pub(super) fn givens(puzzle: &Puzzle) -> Result<&Grid, Shortfall> {
    puzzle.givens().ok_or_else(|| Shortfall::error("pencil marks have no clues; solve it first"))
}

pub(super) fn only_solution(
    workspace: &mut Workspace,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Grid, Shortfall> {
    match logic::solutions(&mut workspace.solver, puzzle, budget)? {
        Solutions::One(solution) => Ok(solution),
        Solutions::Several => Err(Shortfall(Status::answer("multiple"), None)),
        Solutions::None => {
            Err(Shortfall(Status::answer("unsolvable"), puzzle.clash().map(|why| why.to_string())))
        }
    }
}

/// Takes a find. It fails once there are enough, and the search must then end.
pub(super) type Found<'a, F> = &'a mut dyn FnMut(F) -> Result<(), OutOfBudget>;

impl ListArgs {
    pub(super) fn run<F: Find>(
        &self,
        call: &Call,
        search: impl Fn(&mut Workspace, &Puzzle, &Budget, Found<F>) -> Result<(), Shortfall> + Sync,
    ) -> Result<()> {
        let mut options = self.batch.options(call, &PUZZLES)?;
        options.chunk = 1..=8;
        let workspaces = Pool::new(options.threads, Workspace::default);
        let job = |puzzles: &[Puzzle], rows: &mut Rows| {
            for (index, puzzle) in puzzles.iter().enumerate() {
                let (mut count, mut is_cut_off) = (0, false);
                let mut found = |find| {
                    is_cut_off = self.limit.is_none() && count == USUAL_LIMIT;
                    if !is_cut_off {
                        rows.push(index, &Listed(Ok(find)));
                        count += 1;
                    }
                    if is_cut_off || Some(count) == self.limit { Err(OutOfBudget) } else { Ok(()) }
                };
                let shortfall = match workspaces
                    .with(|one| search(one, puzzle, &options.budget(), &mut found))
                {
                    Err(_) if is_cut_off => {
                        let detail = format!("more than {USUAL_LIMIT} finds; set a --limit");
                        Shortfall(Status::failure("gave_up"), Some(detail))
                    }
                    Err(shortfall) if Some(count) != self.limit => shortfall,
                    _ => continue,
                };
                rows.push(index, &Listed::<F>(Err(shortfall)));
            }
            Ok(())
        };
        batch::run_chunks(&options, self.input.puzzles(call)?, &Listed::<F>::sample(), &job)
            .map(drop)
    }
}
