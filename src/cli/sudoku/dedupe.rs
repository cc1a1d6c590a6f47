//! `ludograph sudoku dedupe`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Pool, Rows, Status};
use ludograph_formats::sudoku::{Entry, Want};
use ludograph_sudoku::dataset::Keys;

use super::against::AgainstArgs;
use super::copies::{Copied, CopyArgs};
use crate::cli::Outcome;
use crate::cli::options::hiding;

const KEPT: Status = Status::answer("kept");
const DUPLICATE: Status = Status::answer("duplicate");
const LEAKED: Status = Status::answer("leaked");

/// Keep the first record of each equivalence class, with all its columns
#[derive(Args)]
#[command(mut_args(hiding(&["shard", "resume"])))]
#[command(
    after_help = "Example:\n  ludograph sudoku dedupe train.csv --against test.csv -o clean.csv"
)]
pub(crate) struct Dedupe {
    #[command(flatten)]
    against: AgainstArgs,

    #[command(flatten)]
    copy: CopyArgs,
}

impl Dedupe {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut options = self.copy.options(&self.against.files()?)?;
        options.needs_whole_input("dedupe compares each record with all earlier ones")?;
        let seen = self.against.read(&self.copy.input, &options, self.copy.batch.run.memory)?;
        let keys = Pool::new(options.threads, Keys::default);
        let job = |entries: &[Entry], rows: &mut Rows| {
            keys.with(|keys| {
                keys.find(entries.iter().map(|entry| &entry.puzzle));
                for (index, earlier) in seen.add(keys, entries.len(), rows)?.into_iter().enumerate()
                {
                    match (keys.failure(index), earlier.other, earlier.own) {
                        (Some(cause), ..) => rows.leave_out(index, Status::ERROR, cause),
                        (_, Some(_), _) => rows.leave_out(index, LEAKED, &""),
                        (.., Some(_)) => rows.leave_out(index, DUPLICATE, &""),
                        _ => rows.push_copy(
                            index,
                            &Copied::new(&options, &entries[index].puzzle, KEPT),
                            0,
                            &[],
                        ),
                    }
                }
                Ok(())
            })
        };
        let mut summary = self.copy.run(&options, (Want::Copies, None), Copied::default(), &job)?;
        summary.missed_target = seen.is_incomplete;
        Ok(summary.into())
    }
}
