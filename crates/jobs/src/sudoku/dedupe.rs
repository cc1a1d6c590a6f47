//! `ludograph sudoku dedupe`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Pool, Rows, Status};
use ludograph_formats::sudoku::{Entry, Want};

use super::against::AgainstArgs;
use super::copies::{Copied, CopyArgs};
use crate::Call;
use crate::flags::hiding;
use ludograph_batch as batch;

const KEPT: Status = Status::answer("kept");
const DUPLICATE: Status = Status::answer("duplicate");
const LEAKED: Status = Status::answer("leaked");

/// Keep the first record of each equivalence class, with all its columns
#[derive(Args)]
#[command(mut_args(hiding(&["shard", "resume"])))]
#[command(
    after_help = "Example:\n  ludograph sudoku dedupe train.csv --against test.csv -o clean.csv"
)]
pub struct Dedupe {
    #[command(flatten)]
    against: AgainstArgs,

    #[command(flatten)]
    copy: CopyArgs,
}

impl Dedupe {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let others = self.against.files(call)?;
        let mut options = self.copy.options(call, &others)?;
        options.needs_whole_input("dedupe compares each record with all earlier ones")?;
        let seen =
            self.against.read(others, &self.copy.input, &options, self.copy.batch.run.memory)?;
        let keys = Pool::new(options.threads, || self.against.same.keys(&options).for_matching());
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
                            &[],
                        ),
                    }
                }
                Ok(())
            })
        };
        let input = self.copy.input.entries(call, Want::Copies, None)?;
        batch::run_chunks(&options, input, &Copied::default(), &job).map(drop)
    }
}
