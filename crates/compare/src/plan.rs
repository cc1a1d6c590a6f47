//! What to compare, and why a comparison may stop.

use std::path::PathBuf;
use std::time::Duration;

use ludograph_base::Error;
use ludograph_batch::Context;

/// What to compare, on what, and how.
pub(crate) struct Plan {
    pub(crate) context: Context,
    pub(crate) inputs: Vec<Input>,
    /// The algorithms by name, or `None` for all of the family's.
    pub(crate) algorithms: Option<Vec<String>>,
    /// Whether the external programs' standard output is thrown away.
    pub(crate) discard_output: bool,
    /// Whether they get each record only when they have answered the one before.
    pub(crate) one_at_a_time: bool,
    pub(crate) baseline: Option<String>,
    pub(crate) threads: Vec<usize>,
    pub(crate) repeats: u32,
    /// Each corpus is sampled or repeated to this many records.
    pub(crate) records: Option<usize>,
    pub(crate) seed: u64,
    /// Whether the records are posed as given, with no shuffling and no symmetries.
    pub(crate) verbatim: bool,
    pub(crate) timeout: Duration,
    pub(crate) time_limit: Duration,
    pub(crate) process_timeout: Duration,
    pub(crate) per_record: bool,
    pub(crate) folder: PathBuf,
    pub(crate) quiet: bool,
}

/// A file, or the files of a folder.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) files: Vec<PathBuf>,
    /// The records as text, if the command made them itself. `files` then holds only a name.
    pub(crate) made: Option<String>,
}

/// Why a comparison ended without a report.
pub(crate) enum Stop {
    /// An answer was invalid, or two disagreed.
    Wrong(Error),
    Refused(Error),
    Interrupted,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}
