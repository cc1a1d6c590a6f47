//! `--against`: the classes of other files, which the input must not share.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::Args;
use ludograph_base::{Result, bail};
use ludograph_batch as batch;
use ludograph_batch::{Format, Options, Pool, Rows, Status};
use ludograph_sudoku::Puzzle;
use ludograph_sudoku::dataset::{Classes, Keys, Place, Same};

use super::copies::Copied;
use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::by_name;
use crate::sources::PUZZLES;

#[derive(Args)]
pub(super) struct SameArgs {
    /// What must be equivalent for two records to be in one class: their puzzles, or their
    /// solution grids
    #[arg(long, default_value = "puzzle", value_parser = by_name::<Same>())]
    same: Same,
}

impl SameArgs {
    pub(super) fn keys(&self, options: &Options) -> Keys {
        Keys::new(self.same, options.timeout)
    }
}

#[derive(Args)]
pub(super) struct AgainstArgs {
    #[command(flatten)]
    pub(super) same: SameArgs,

    /// Also look for each puzzle, up to symmetry, in this file or folder; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// The column of puzzles there [default: as for the input]
    #[arg(long, value_name = "COLUMN", requires = "against")]
    against_column: Option<String>,

    /// The member of an archive there [default: as for the input]
    #[arg(long, value_name = "NAME", requires = "against")]
    against_member: Option<String>,
}

/// The classes of the other files, and of the input so far.
pub(super) struct Seen {
    pub(super) others: Classes,
    own: Mutex<Classes>,
}

/// The first record with a puzzle's class, in the input and in the other files.
#[derive(Clone, Copy, Default)]
pub(super) struct Earlier {
    pub(super) own: Option<Place>,
    pub(super) other: Option<Place>,
}

impl AgainstArgs {
    pub(super) fn files(&self, call: &Call) -> Result<Vec<PathBuf>> {
        if self.against.is_empty() {
            return Ok(Vec::new());
        }
        PUZZLES.files(&self.against, call.context)
    }

    /// Reads the other files, if there are any. All classes together get `megabytes`. An
    /// unreadable record there fails the run, since it may hide a leak.
    pub(super) fn read(
        &self,
        inputs: Vec<PathBuf>,
        input: &PuzzleArgs,
        options: &Options,
        megabytes: u32,
    ) -> Result<Seen> {
        let limit = (megabytes as usize).saturating_mul(1 << 20);
        let reads_pipe = |paths: &[PathBuf]| paths.iter().any(|path| path == "-");
        if reads_pipe(&inputs) && reads_pipe(&options.inputs) {
            bail!("standard input cannot be both the input and --against");
        }
        let mut others = Seen::new(Classes::within(0), limit);
        if !inputs.is_empty() {
            let mut silent = Options::new(&options.context, options.threads);
            (silent.inputs, silent.format, silent.error_rows, silent.quiet) =
                (inputs, Format::Lines, false, true);
            let input = input.with(self.against_column.as_deref(), self.against_member.as_deref());
            let keys = Pool::new(options.threads, || self.same.keys(options).for_matching());
            let job = |puzzles: &[Puzzle], rows: &mut Rows| {
                keys.with(|keys| {
                    keys.find(puzzles.iter());
                    // A puzzle whose solution grid is unknown may hide a leak.
                    for index in (0..puzzles.len()).filter(|_| self.same.same == Same::Grid) {
                        keys.failure(index)
                            .inspect(|cause| rows.leave_out(index, Status::ERROR, cause));
                    }
                    others.add(keys, puzzles.len(), rows).map(drop)
                })
            };
            let opener = input.opener(&options.context);
            let input = batch::Input::Files(Box::new(move |source| {
                // One part of a Parquet or Arrow data set may well be empty.
                let is_part = [".parquet", ".arrow"].iter().any(|end| source.name.ends_with(end));
                match opener.open(source)? {
                    reader if reader.is_header_only() && !is_part => {
                        bail!("a header but no puzzles, which would clear every puzzle of leaking")
                    }
                    reader => Ok(reader),
                }
            }));
            let read = batch::run_chunks(&silent, input, &Copied::default(), &job)?;
            // An empty pipe would clear every puzzle of leaking.
            if read.records == 0 {
                bail!("--against gave no puzzles; check the command that feeds it");
            }
        }
        let others = std::mem::replace(others.own.get_mut().expect(NO_PANIC), Classes::within(0));
        let left = limit.saturating_sub(others.bytes());
        Ok(Seen::new(others, left))
    }
}

const NO_PANIC: &str = "a worker that panics ends the run";

impl Seen {
    fn new(others: Classes, byte_limit: usize) -> Self {
        Self { others, own: Mutex::new(Classes::within(byte_limit)) }
    }

    /// Adds the `count` keys of a chunk, in its turn, and says where each was met before.
    pub(super) fn add(&self, keys: &Keys, count: usize, rows: &Rows) -> Result<Vec<Earlier>> {
        let other =
            |index| (self.others.count() > 0).then(|| self.others.get(keys.key(index))).flatten();
        let mut earlier: Vec<Earlier> =
            (0..count).map(|index| Earlier { own: None, other: other(index) }).collect();
        rows.in_order(|| {
            self.with_own(|own| {
                let source = own.enter_source(rows.source());
                earlier.iter_mut().enumerate().try_for_each(|(index, earlier)| {
                    earlier.own =
                        own.insert(keys.key(index), Place { source, record: rows.record(index) })?;
                    Ok::<(), ludograph_base::Error>(())
                })
            })
        })?;
        Ok(earlier)
    }

    pub(super) fn with_own<R>(&self, work: impl FnOnce(&mut Classes) -> R) -> R {
        work(&mut self.own.lock().expect(NO_PANIC))
    }
}
