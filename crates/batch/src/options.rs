//! What the user chose for a run.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ludograph_base::{Budget, Result, bail};
use ludograph_formats::output::Format;

use crate::context::Context;
use crate::shard::Shard;

/// The command and the flags that decide a run's rows, by name. Shards of one run must agree in
/// them, and so must a resumed run with its checkpoint.
pub type Settings = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Options {
    pub context: Context,
    /// Files, or `-`; no folders.
    pub inputs: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    /// Files that take the place of `output`; each row names the one that it goes to.
    pub parts: Vec<PathBuf>,
    pub summary: Option<PathBuf>,
    pub format: Format,
    pub threads: usize,
    /// The work is known to take so little time that the caller's own thread does it.
    pub is_brief: bool,
    pub timeout: Option<Duration>,
    pub timings: bool,
    pub keep_columns: bool,
    /// Whether kept columns of text that spell numbers or flags get those types.
    pub typed: bool,
    /// Whether rows of records that were read begin with `source,record`.
    pub sourced: bool,
    /// Whether unreadable records get rows. If not, the user is told of each.
    pub error_rows: bool,
    /// Whether the summary counts rows, because the records are only the numbers of attempts.
    pub counts_rows: bool,
    pub quiet: bool,
    /// How many records a chunk may hold. It starts small and grows while chunks are quick.
    pub chunk: RangeInclusive<usize>,
    /// More rows for `--summary`, such as the algorithm.
    pub facts: Vec<(&'static str, String)>,
    pub shard: Option<Shard>,
    pub resume: bool,
    pub settings: Settings,
    /// Files that flags name. Like `inputs`, they must not change between shards or before a resume.
    pub other_inputs: Vec<PathBuf>,
    /// Why the run can be neither sharded nor resumed.
    pub whole_input: Option<&'static str>,
}

impl Options {
    pub fn new(context: &Context, threads: usize) -> Self {
        Self {
            context: context.clone(),
            is_brief: false,
            inputs: Vec::new(),
            output: None,
            parts: Vec::new(),
            summary: None,
            format: Format::Csv,
            threads,
            timeout: None,
            timings: false,
            keep_columns: false,
            typed: false,
            sourced: true,
            error_rows: true,
            counts_rows: false,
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

    /// For verbs that look across records: refuses `--shard` and `--resume`, giving `reason`,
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

    /// The budget of one record, which starts now.
    #[inline]
    pub fn budget(&self) -> Budget<'_> {
        self.context.budget(self.timeout)
    }

    /// Whether anything shows the time that each record takes.
    pub fn is_timed(&self) -> bool {
        self.timings || self.summary.is_some()
    }

    /// Tells the user something, unless they asked for quiet.
    pub fn remark(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            self.context.tell(message);
        }
    }

    /// The settings with the format and the inputs' names, which rows hold too.
    pub(crate) fn all_settings(&self) -> Settings {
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

/// The first few names, and how many more there are.
pub(crate) fn name_all(mut all: impl Iterator<Item = impl AsRef<Path>>) -> String {
    let first = all.by_ref().take(10).map(|name| name.as_ref().display().to_string());
    let first = first.collect::<Vec<_>>().join(", ");
    match all.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
