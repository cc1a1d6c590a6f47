//! `ludograph sudoku score`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use indicatif::HumanCount;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Pool, Row, Rows, Status};
use ludograph_formats::sudoku::{Entry, Stated, Want};
use ludograph_sudoku::dataset::{Marks, mark_answers};
use ludograph_sudoku::{Grid, Puzzle, Solver};

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Judge answers by the rules, so that any solution of a puzzle counts as correct
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludograph sudoku score predictions.csv --answer-column model_output"
)]
pub struct Score {
    /// The column of answers, by name or number [default: told from the names]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    answer_column: Option<String>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Scored<'a> {
    puzzle: Option<&'a Puzzle>,
    marks: Marks,
}

impl Row for Scored<'_> {
    fn status(&self) -> Status {
        if self.marks.timed_out { Status::TIMEOUT } else { Status::SOLVED }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("correct", &self.marks.flaw.is_none());
        out.field("keeps_givens", &self.marks.keeps_givens);
        out.field("blank_accuracy", &self.marks.blank_accuracy);
        out.detail(&self.marks.flaw.as_ref().map(|flaw| format!("the answer {flaw}")));
    }
}

/// Accuracies are summed in millionths, so that the order of adding changes nothing.
#[derive(Default)]
struct Totals {
    answers: AtomicU64,
    correct: AtomicU64,
    keep_givens: AtomicU64,
    accuracies: AtomicU64,
    millionths: AtomicU64,
}

impl Totals {
    fn add(&self, marks: &[Marks]) {
        let count = |test: fn(&&Marks) -> bool| marks.iter().filter(test).count() as u64;
        let accuracies = marks.iter().filter_map(|marks| marks.blank_accuracy);
        self.answers.fetch_add(marks.len() as u64, Relaxed);
        self.correct.fetch_add(count(|marks| marks.flaw.is_none()), Relaxed);
        self.keep_givens.fetch_add(count(|marks| marks.keeps_givens), Relaxed);
        self.accuracies.fetch_add(count(|marks| marks.blank_accuracy.is_some()), Relaxed);
        self.millionths
            .fetch_add(accuracies.map(|share| (share * 1e6).round() as u64).sum(), Relaxed);
    }

    fn tell(self, call: &Call) {
        let [answers, correct, keep_givens, accuracies, millionths] =
            [self.answers, self.correct, self.keep_givens, self.accuracies, self.millionths]
                .map(AtomicU64::into_inner);
        for (name, count) in [("correct", correct), ("keep the givens", keep_givens)]
            .into_iter()
            .filter(|_| answers > 0)
        {
            let percent = 100. * count as f64 / answers as f64;
            call.context.tell(format_args!(
                "{name}: {} of {} ({percent:.2}%)",
                HumanCount(count),
                HumanCount(answers)
            ));
        }
        if accuracies > 0 {
            let percent = millionths as f64 / 1e4 / accuracies as f64;
            call.context.tell(format_args!(
                "mean blank accuracy: {percent:.2}% over {}",
                HumanCount(accuracies)
            ));
        }
    }
}

fn answer(entry: &Entry) -> Result<&Grid, String> {
    match &entry.stated {
        Stated::Grid(grid) => Ok(grid),
        Stated::Unreadable(cause) => Err(format!("is unreadable: {cause}")),
        Stated::Missing | Stated::Absent => Err("is missing".into()),
    }
}

impl Score {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let options = self.batch.options(call, &PUZZLES)?;
        let solvers = Pool::new(options.threads, || Solver::new().with_timeout(options.timeout));
        let totals = Totals::default();
        let job = |entries: &[Entry], rows: &mut Rows| {
            let pairs: Vec<_> = entries
                .iter()
                .filter_map(|entry| Some((&entry.puzzle, answer(entry).ok()?)))
                .collect();
            let mut marked = solvers.with(|solver| mark_answers(solver, &pairs)).into_iter();
            // No answer earns nothing; leaving it out would flatter the mean.
            let mark = |entry| match answer(entry) {
                Ok(_) => marked.next().expect("each answer is marked"),
                Err(flaw) => {
                    Marks { flaw: Some(flaw), blank_accuracy: Some(0.), ..Marks::default() }
                }
            };
            let marks: Vec<Marks> = entries.iter().map(mark).collect();
            totals.add(&marks);
            for (index, marks) in marks.into_iter().enumerate() {
                rows.push(index, &Scored { puzzle: Some(&entries[index].puzzle), marks });
            }
            Ok(())
        };
        let input = self.input.entries(call, Want::Answers, self.answer_column.as_deref())?;
        batch::run_chunks(&options, input, &Scored::default(), &job)?;
        // Totals over a part of the records would mislead.
        if !options.quiet && options.shard.is_none() && !options.resume {
            totals.tell(call);
        }
        Ok(())
    }
}
