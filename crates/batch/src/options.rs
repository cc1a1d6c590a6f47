//! What the user chose for a run.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ludograph_base::{Error, Result, bail};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::draft::Names;
use super::encode::Format;
use super::journal::last_checkpoint;
use super::shard::Shard;
use super::stored::Settings;

/// Searches recurse once a move. Untouched stack costs no memory.
const STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Options {
    /// Files, or `-`; no folders.
    pub inputs: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    /// Files that take the place of `output`; each row names the one that it goes to.
    pub parts: Vec<PathBuf>,
    pub summary: Option<PathBuf>,
    pub format: Format,
    pub threads: usize,
    pub timeout: Option<Duration>,
    pub timings: bool,
    pub keep_columns: bool,
    /// Whether rows of records that were read begin with `source,record`.
    pub sourced: bool,
    /// Without rows, unreadable records are named on standard error.
    pub error_rows: bool,
    pub quiet: bool,
    /// How many records a chunk may hold. It starts small and grows while chunks are quick.
    pub chunk: RangeInclusive<usize>,
    /// More rows for `--summary`, such as the algorithm.
    pub facts: Vec<(&'static str, String)>,
    pub shard: Option<Shard>,
    pub resume: bool,
    /// The command and the flags that shape its rows. Shards and resumed runs must agree in them,
    /// and in the content of the files that those flags name.
    pub settings: Settings,
    pub other_inputs: Vec<PathBuf>,
    /// Why the run can be neither sharded nor resumed.
    pub whole_input: Option<&'static str>,
}

impl Options {
    pub fn new(threads: usize) -> Self {
        Self {
            inputs: Vec::new(),
            output: None,
            parts: Vec::new(),
            summary: None,
            format: Format::Csv,
            threads,
            timeout: None,
            timings: false,
            keep_columns: false,
            sourced: true,
            error_rows: true,
            quiet: false,
            chunk: 1..=4096,
            facts: Vec::new(),
            shard: None,
            resume: false,
            settings: Settings::new(),
            other_inputs: Vec::new(),
            whole_input: None,
        }
    }

    /// For commands that look across records: refuses `--shard` and `--resume`, giving `reason`,
    /// and keeps no checkpoints.
    pub fn needs_whole_input(&mut self, reason: &'static str) -> Result<()> {
        self.whole_input = Some(reason);
        if self.shard.is_some() {
            bail!("this run cannot be sharded: {reason}; leave out --shard");
        }
        if self.resume {
            bail!("this run cannot be resumed: {reason}; leave out --resume");
        }
        Ok(())
    }

    /// The seed given; or that of the run being resumed; or a new one. The last two are printed.
    pub fn seed(&mut self, given: Option<u64>) -> Result<u64> {
        if given.is_none() && self.shard.is_some() {
            bail!("--shard needs --seed, so that all shards are parts of one run");
        }
        let seed = given.unwrap_or_else(|| {
            let seed = self.interrupted_seed().unwrap_or_else(|| draw() >> 16);
            super::tell(format_args!("seed {seed}"));
            seed
        });
        self.settings.insert("--seed".into(), seed.to_string());
        Ok(seed)
    }

    fn interrupted_seed(&self) -> Option<u64> {
        let names = Names::of(self.output.as_deref().filter(|_| self.resume)?)?;
        last_checkpoint(&names).ok()??.settings.get("--seed")?.parse().ok()
    }

    /// The settings with the format and the inputs' names, which rows hold too.
    pub(super) fn all_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.insert("--format".into(), self.format.name().into());
        let mut names = name_all(self.inputs.iter());
        if self.inputs.len() > 1 {
            let mut crc = crc32fast::Hasher::new();
            for path in &self.inputs {
                crc.update(path.as_os_str().as_encoded_bytes());
                crc.update(&[0]);
            }
            names += &format!(" (#{:08x})", crc.finalize());
        }
        settings.extend((!names.is_empty()).then(|| ("input".into(), names)));
        settings
    }
}

/// A number that no other run is likely to draw.
pub(super) fn draw() -> u64 {
    RandomState::new().hash_one(())
}

/// The first few names, and how many more there are.
pub(super) fn name_all(mut all: impl Iterator<Item = impl AsRef<Path>>) -> String {
    let first = all.by_ref().take(10).map(|name| name.as_ref().display().to_string());
    let first = first.collect::<Vec<_>>().join(", ");
    match all.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::new(error).at(format_args!("starting {threads} threads")))
}
