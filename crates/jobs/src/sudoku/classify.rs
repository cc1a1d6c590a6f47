//! `ludograph sudoku classify`.

use std::time::Instant;

use clap::Args;
use ludograph_base::{Budget, OutOfBudget, Result};
use ludograph_batch::{self as batch, Fields, Pool, Row, Rows, Status};
use ludograph_sudoku::logic::Classifier;
use ludograph_sudoku::{Answer, Puzzle, Solver};
use rayon::prelude::*;

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Give each puzzle's trial-and-error depth, which is exact and the same for equivalent puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku classify puzzles.txt -o classes.csv
  ludograph sudoku classify hardest.txt --braids --backdoor")]
pub struct Classify {
    /// Add Denis Berthier's braid ratings: `B` at depths 0 and 1, and `BxB` at depth 2
    #[arg(long)]
    braids: bool,

    /// Add `backdoor`, the fewest digits of the solution with which singles finish the puzzle
    #[arg(long)]
    backdoor: bool,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// The numbers that have been worked out. After a timeout, those found before it stay.
#[derive(Default)]
struct Classes {
    depth: Option<usize>,
    b: Option<usize>,
    bxb: Option<usize>,
    backdoor: Option<usize>,
}

struct Classified<'a> {
    asked: &'a Classify,
    puzzle: Option<&'a Puzzle>,
    status: Status,
    classes: Classes,
}

impl Row for Classified<'_> {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("depth", &self.classes.depth);
        if self.asked.braids {
            out.field("B", &self.classes.b);
            out.field("BxB", &self.classes.bxb);
        }
        if self.asked.backdoor {
            out.field("backdoor", &self.classes.backdoor);
        }
        let clash = self.puzzle.filter(|_| self.classes.depth.is_none()).and_then(Puzzle::clash);
        out.detail(&clash.map(|clash| clash.to_string()));
    }
}

impl Classify {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let options = self.batch.options(call, &PUZZLES)?;
        let cancel = call.context.cancel_flag();
        let solvers = Pool::new(options.threads, || {
            Solver::new().with_timeout(options.timeout).with_cancel_flag(cancel.clone())
        });
        let job = |puzzles: &[Puzzle], rows: &mut Rows| {
            // Solving a whole chunk together takes a small part of the time that one by one would.
            let answers = solvers.with(|solver| solver.solve(puzzles));
            let classified = puzzles.par_iter().zip(&answers).map(|(puzzle, answer)| {
                let started = options.is_timed().then(Instant::now);
                (self.classify(puzzle, answer, &options.budget()), started.map(|at| at.elapsed()))
            });
            rows.push_all(classified.collect::<Vec<_>>().into_iter());
            Ok(())
        };
        let (status, classes) = (Status::SOLVED, Classes::default());
        let sample = Classified { asked: self, puzzle: None, status, classes };
        batch::run_chunks(&options, self.input.puzzles(call)?, &sample, &job).map(drop)
    }

    fn classify<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        answer: &Answer,
        budget: &Budget,
    ) -> Classified<'a> {
        let mut classes = Classes::default();
        let status = match answer {
            Answer::Unique(solution) => self
                .work_out(&Classifier::new(puzzle, solution), &mut classes, budget)
                .map_or(Status::TIMEOUT, |()| Status::SOLVED),
            Answer::Multiple => Status::answer("multiple"),
            Answer::Unsolvable => Status::answer("unsolvable"),
            _ => Status::TIMEOUT,
        };
        Classified { asked: self, puzzle: Some(puzzle), status, classes }
    }

    fn work_out(
        &self,
        classifier: &Classifier,
        classes: &mut Classes,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        match *classes.depth.insert(classifier.depth(budget)?) {
            0 | 1 if self.braids => classes.b = Some(classifier.braid_length(budget)?),
            2 if self.braids => classes.bxb = Some(classifier.braid_length_in_trials(budget)?),
            _ => {}
        }
        if self.backdoor {
            classes.backdoor = Some(classifier.backdoor_size(budget)?);
        }
        Ok(())
    }
}
