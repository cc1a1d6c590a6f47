//! `ludograph sudoku score`.

use std::sync::Mutex;

use clap::Args;
use ludograph_base::{Named, Result};
use ludograph_batch::{self as batch, Closing, Fields, Options, Pool, Row, Rows, Status, lock};
use ludograph_formats::sudoku::{Entry, Stated, Want};
use ludograph_sudoku::dataset::{Marks, Verdict, mark_answers};
use ludograph_sudoku::{Grid, Puzzle, Solver};
use ludograph_variants::{Solution, Variant};

use super::groups::GroupBy;
use super::input::PuzzleArgs;
use super::solver::with_notes;
use super::totals::Totals;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Judge answers by the rules, so that any solution of a puzzle counts as correct
///
/// An answer may be a bare grid or a model's whole response, in which the last grid counts.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku score predictions.csv --answer-column model_output
  ludograph sudoku score responses.jsonl --verdict --by level --summary accuracy.csv")]
pub struct Score {
    /// Add the columns `verdict` (correct, wrong or unreadable) and `answer`, the grid as read
    #[arg(long)]
    verdict: bool,

    /// Give the accuracy for each value of this column too; level and clues need no column
    #[arg(long, value_name = "COLUMN")]
    by: Option<GroupBy>,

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
    answer: Option<&'a Grid>,
    /// The answer to a variant, which takes the place of `answer`.
    digits: Option<&'a Solution>,
    marks: Marks,
    shows_verdict: bool,
}

impl Scored<'_> {
    fn verdict(&self) -> Verdict {
        match (self.answer.is_some() || self.digits.is_some(), &self.marks.flaw) {
            (false, _) => Verdict::Unreadable,
            (_, Some(_)) => Verdict::Wrong,
            (_, None) => Verdict::Correct,
        }
    }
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
        if self.shows_verdict {
            out.field("verdict", self.verdict().name());
            match self.digits {
                Some(digits) => out.field("answer", digits),
                None => out.field("answer", &self.answer),
            }
        }
        let flaw = self.marks.flaw.as_ref().map(|flaw| format!("the answer {flaw}"));
        out.detail(&with_notes(flaw, self.puzzle));
    }
}

fn answer(entry: &Entry) -> Result<&Grid, String> {
    match &entry.stated {
        Stated::Grid(grid) => Ok(grid),
        Stated::Unreadable(cause) => Err(format!("is unreadable: {cause}")),
        _ => Err("is missing".into()),
    }
}

impl Score {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &PUZZLES)?;
        if self.by.is_some() {
            options.needs_whole_input("--by counts over all the records")?;
        }
        let solvers = Pool::new(options.threads, || {
            Solver::new()
                .with_timeout(options.timeout)
                .with_cancel_flag(options.context.cancel_flag().clone())
        });
        let totals = Mutex::new(Totals::new(self.by.as_ref()));
        let job = |entries: &[Entry], rows: &mut Rows| {
            let mut scored = solvers.with(|solver| self.score(solver, entries, &options));
            let groups =
                self.by.as_ref().map(|by| by.groups(entries, rows, &options)).transpose()?;
            let mut totals = lock(&totals);
            for (index, row) in scored.iter_mut().enumerate() {
                let group = groups.as_ref().map(|groups| groups[index].as_deref());
                row.marks.timed_out |= matches!(group, Some(Err(_)));
                totals.add(group.map(Result::unwrap_or_default), row.verdict(), &row.marks)?;
            }
            drop(totals);
            scored.iter().enumerate().for_each(|(index, row)| rows.push(index, row));
            Ok(())
        };
        // Totals over a part of the records would mislead.
        let is_whole = options.shard.is_none() && !options.resume;
        let close = || {
            let facts = if is_whole { lock(&totals).facts() } else { Vec::new() };
            Ok(Closing { facts, ..Closing::default() })
        };
        let (answers, groups) =
            (self.answer_column.as_deref(), self.by.as_ref().map(GroupBy::column));
        let input =
            self.input.with_variants().grouped_entries(call, Want::Answers, answers, groups)?;
        let sample = Scored { shows_verdict: self.verdict, ..Scored::default() };
        batch::run_chunks_and_close(&options, input, &sample, &job, &close)?;
        if is_whole {
            let lines = lock(&totals).lines(self.verdict || self.by.is_some());
            lines.iter().for_each(|line| options.remark(line));
        }
        Ok(())
    }

    fn score<'a>(
        &self,
        solver: &mut Solver,
        entries: &'a [Entry],
        options: &Options,
    ) -> Vec<Scored<'a>> {
        let pair = |entry: &'a Entry| Some((&entry.puzzle, answer(entry).ok()?));
        let pairs: Vec<_> = entries.iter().filter_map(pair).collect();
        let mut marked = mark_answers(solver, &pairs).into_iter();
        let score = |entry: &'a Entry| {
            let puzzle = Some(&entry.puzzle);
            let row = Scored { puzzle, shows_verdict: self.verdict, ..Scored::default() };
            if let (Some(variant), Stated::Digits(digits)) =
                (Variant::of(&entry.puzzle), &entry.stated)
            {
                return Scored {
                    digits: Some(digits),
                    marks: variant.mark(&digits.0, options.budget()),
                    ..row
                };
            }
            let (answer, marks) = match answer(entry) {
                Ok(grid) => (Some(grid), marked.next().expect("each answer is marked")),
                // No answer earns nothing; leaving it out would flatter the mean.
                Err(flaw) => {
                    (None, Marks { flaw: Some(flaw), blank_accuracy: Some(0.), ..Marks::default() })
                }
            };
            Scored { answer, marks, ..row }
        };
        entries.iter().map(score).collect()
    }
}
