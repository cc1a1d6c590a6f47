//! `ludograph merge`.

use std::path::PathBuf;

use clap::Args;
use ludograph_base::{Result, bail};
use ludograph_batch::{Format, Options, Shards};

use crate::Call;
use crate::flags::format_of;
use crate::paths::check_outputs;
use crate::sources::files_of;

/// Join the shards of a run into the very bytes of an unsharded one
#[derive(Args)]
#[command(after_help = "Example:
  ludograph sudoku solve puzzles.txt --shard 1/2 -o part-1.csv
  ludograph sudoku solve puzzles.txt --shard 2/2 -o part-2.csv
  ludograph merge part-*.csv -o solved.csv")]
pub struct Merge {
    /// The shards in any order, or their folder; each has its FILE.manifest beside it
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write to this file, whole or not at all; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the statistics of all shards together to this file, as CSV
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,

    /// No progress bar and no closing summary
    #[arg(short, long)]
    quiet: bool,
}

impl Merge {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { files, output, summary, quiet } = self;
        let files = files.iter().map(|path| files_of(path)).collect::<Result<Vec<_>>>()?;
        let shards = Shards::open(&files.concat())?;
        check_outputs(&[output.as_deref(), summary.as_deref()], &shards.paths())?;
        // Any format is text, so `.txt` promises nothing.
        if let Some(path) = output
            && let (Some(named), Some(held)) = (format_of(path), shards.format())
            && ![held, Format::Lines].contains(&named)
        {
            let (path, held) = (path.display(), held.name());
            bail!("{path}: the shards are in the format {held}, and merge does not convert them");
        }
        let (output, summary) = (output.clone(), summary.clone());
        shards.merge(&Options { output, summary, quiet: *quiet, ..Options::new(call.context, 1) })
    }
}
