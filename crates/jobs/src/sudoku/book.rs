//! `ludograph sudoku book`.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Error, OutOfBudget, Result, bail};
use ludograph_batch::{self as batch, Closing, Output, Pool, Rows, Status, lock};
use ludograph_formats::output::{self, BookPuzzle, Paper};
use ludograph_sudoku::figure::Figure;
use ludograph_sudoku::logic::{self, Solutions};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Count, Puzzle, Rating};
use ludograph_variants::{Search, Variant};

use super::copies::Copied;
use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::{RowlessArgs, by_name};
use crate::paths::check_outputs;
use crate::sources::PUZZLES;

/// A book is put together in memory.
const MAX_PUZZLES: u64 = 10_000;

/// Make a PDF to print: numbered puzzles with their levels, and the solutions at the back
///
/// A puzzle that has no single solution is left out, and the exit status is 1.
#[derive(Args)]
#[command(after_help = "Example:
  ludograph sudoku book puzzles.txt --per-page 6 --title 'Weekend puzzles' -o book.pdf")]
pub struct Book {
    /// How many puzzles a page holds
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..=24))]
    per_page: u8,

    /// The size of the pages
    #[arg(long, default_value = "a4", value_parser = by_name::<Paper>())]
    paper: Paper,

    /// The heading of each page of puzzles
    #[arg(long, default_value = "Sudoku")]
    title: String,

    /// The PDF to write, whole or not at all
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: PathBuf,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    run: RowlessArgs,
}

impl Book {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let options = self.run.options(call, &PUZZLES)?;
        if self.output != *"-"
            && !self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
        {
            bail!("{}: a book is a PDF; end the name in .pdf", self.output.display());
        }
        check_outputs(&[Some(&self.output), options.summary.as_deref()], &options.inputs)?;
        let book = output::Book::new(&self.title, self.paper, self.per_page.into())
            .map_err(|error| error.at("--title"))?;

        let (solvers, printed) =
            (Pool::new(options.threads, SingleSolver::default), Mutex::new(Vec::new()));
        let job = |puzzles: &[Puzzle], rows: &mut Rows| {
            if !puzzles.is_empty() && rows.ordinal(puzzles.len() - 1) >= MAX_PUZZLES {
                bail!("a book holds at most {MAX_PUZZLES} puzzles; draw some with `sudoku sample`");
            }
            let drawn =
                solvers.map(puzzles, |solver, puzzle| draw(solver, puzzle, &options.budget()));
            for (index, drawn) in drawn.iter().enumerate() {
                match drawn {
                    Ok(_) => rows.leave_out(index, Status::answer("printed"), &""),
                    Err(cause) => rows.leave_out(index, Status::ERROR, cause),
                }
            }
            rows.in_order(|| lock(&printed).extend(drawn.into_iter().flatten()));
            Ok(())
        };
        let close = || {
            let puzzles = lock(&printed);
            if puzzles.is_empty() {
                bail!("no puzzle is fit to print");
            }
            Output::save(Some(&self.output), &book.pdf(&puzzles), call.context)?;
            Ok(Closing::default())
        };
        let input = self.input.with_variants().puzzles(call)?;
        batch::run_chunks_and_close(&options, input, &Copied::default(), &job, &close).map(drop)
    }
}

fn draw(solver: &mut SingleSolver, puzzle: &Puzzle, budget: &Budget) -> Result<BookPuzzle> {
    if let Some(variant) = Variant::of(puzzle) {
        return draw_variant(variant, budget);
    }
    let solution = match logic::solutions(solver, puzzle, budget).map_err(Error::new)? {
        Solutions::One(solution) => solution,
        Solutions::Several => bail!("it has more than one solution"),
        Solutions::None => bail!("it has no solution"),
    };
    let difficulty = logic::rate_unique(puzzle, Rating::MAX, budget).map_err(Error::new)?;
    let label = match difficulty.level_name().unwrap_or_default() {
        "beyond" => "beyond fiendish",
        level => level,
    };
    Ok(BookPuzzle {
        label: label.into(),
        puzzle: Figure::of(puzzle, None),
        solution: Figure::of(puzzle, Some(&solution)),
    })
}

/// A variant has no level. One whose clues cannot all be drawn could not be solved on paper.
fn draw_variant(variant: &Variant, budget: &Budget) -> Result<BookPuzzle> {
    if let Some(name) = variant.undrawn_clue() {
        bail!("its {name} cannot be drawn");
    }
    let outcome = Search::new(2, *budget).run(variant);
    match outcome.count {
        Count::Exact(1) => {}
        Count::Exact(_) => bail!("it has no solution"),
        Count::AtLeast(_) => bail!("it has more than one solution"),
        _ => bail!("{OutOfBudget}"),
    }
    let solution = variant.figure(outcome.solution.as_ref());
    Ok(BookPuzzle { label: "variant".into(), puzzle: variant.figure(None), solution })
}
