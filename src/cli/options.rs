//! The flags that all batch commands share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, Args, value_parser};
use ludograph_base::{Named, Result};
use ludograph_batch::{Format, Options, Settings, Shard};

use super::paths::{check_outputs, refuse_format_ending};
use super::sources::{PUZZLES, Subject};

/// Arguments that leave the rows as they are, or that the pipeline compares by itself.
const NO_SETTINGS: [&str; 11] = [
    "files", "output", "format", "summary", "quiet", "threads", "memory", "simd", "shard",
    "resume", "svg",
];

/// For commands that read records.
#[derive(Args, Clone, Debug)]
pub(super) struct BatchArgs {
    /// Files or folders to read; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Carry the input's other columns along
    #[arg(long, help_heading = "Output")]
    pub(super) keep_columns: bool,

    #[command(flatten)]
    pub(super) run: RunArgs,
}

/// For all commands that write rows.
#[derive(Args, Clone, Debug)]
pub(super) struct RunArgs {
    /// Write to this file, whole or not at all; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,

    /// `lines` is the main answer alone, or the status [default: by the ending of -o, where .txt
    /// means lines; else csv]
    #[arg(long, value_parser = one_of(Format::NAMED), help_heading = "Output")]
    format: Option<Format>,

    /// Add columns for time and search effort
    #[arg(long, help_heading = "Output")]
    timings: bool,

    /// Write the run's statistics to this file, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    summary: Option<PathBuf>,

    /// No progress bar and no closing summary
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    /// Worker threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    #[arg(help_heading = "Resources")]
    threads: Option<u16>,

    /// Give up on a record after this long, with the status `timeout`
    #[arg(long, value_name = "SECS", value_parser = seconds, help_heading = "Resources")]
    timeout: Option<Duration>,

    /// Bound the run's search tables, where it has any
    #[arg(long, value_name = "MB", default_value_t = 1024, help_heading = "Resources")]
    #[arg(value_parser = value_parser!(u32).range(1..=1 << 24))]
    pub(super) memory: u32,

    /// Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Go on where an interrupted run with the same input, options and -o stopped
    #[arg(long, help_heading = "Long runs")]
    resume: bool,
}

impl BatchArgs {
    /// For a command that reads Sudoku.
    pub(super) fn options(&self) -> Result<Options> {
        self.options_for(&PUZZLES)
    }

    pub(super) fn options_for(&self, subject: &Subject) -> Result<Options> {
        let inputs = subject.files(&self.files)?;
        let mut options = self.run.options_reading(&inputs)?;
        options.other_inputs.drain(..inputs.len());
        Ok(Options { inputs, keep_columns: self.keep_columns, ..options })
    }
}

impl RunArgs {
    pub(super) fn options(&self) -> Result<Options> {
        self.options_reading(&[])
    }

    /// Also refuses to write over any of `inputs`.
    pub(super) fn options_reading(&self, inputs: &[PathBuf]) -> Result<Options> {
        check_outputs(&[self.output.as_deref(), self.summary.as_deref()], inputs)?;
        let format = self.format.or(self.output.as_deref().and_then(format_of));
        if format.is_none() {
            let advice = "end the name in .csv, .jsonl, .txt or .parquet, or give --format";
            refuse_format_ending(self.output.as_deref(), advice)?;
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let (settings, named_files) = settings();
        let named_files = named_files.into_iter().filter(|file| !inputs.contains(file));
        Ok(Options {
            shard: self.shard,
            resume: self.resume,
            settings,
            other_inputs: inputs.iter().cloned().chain(named_files).collect(),
            output: self.output.clone(),
            summary: self.summary.clone(),
            format: format.unwrap_or(Format::Csv),
            timeout: self.timeout,
            timings: self.timings,
            quiet: self.quiet,
            ..Options::new(self.threads.map_or_else(cores, usize::from))
        })
    }
}

/// The command of this process with its flags, and the files that those name. They are taken from
/// the parser, so that no command can forget one. Flags at their defaults are left out, so that
/// a new flag does not turn old checkpoints away.
fn settings() -> (Settings, Vec<PathBuf>) {
    let (mut settings, mut files) = (Settings::new(), Vec::new());
    let Some((root, all)) = super::PARSED.get() else { return (settings, files) };
    let (mut command, mut matches, mut names) = (root, all, Vec::new());
    while let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        (command, matches) = (subcommand, inner);
        names.push(name);
    }
    settings.insert("command".into(), names.join(" "));
    let ids: Vec<&str> = matches.ids().map(clap::Id::as_str).collect();
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        if NO_SETTINGS.contains(&id)
            || !ids.contains(&id)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        let values: Vec<_> = matches.get_raw(id).into_iter().flatten().collect();
        if !argument.get_default_values().iter().eq(&values) {
            let name = argument.get_long().map_or(id.into(), |long| format!("--{long}"));
            let values: Vec<_> = values.iter().map(|value| value.to_string_lossy()).collect();
            let is_switch = !argument.get_action().takes_values();
            settings.insert(name, if is_switch { "given".into() } else { values.join(" ") });
        }
        files.extend(matches.try_get_many(id).into_iter().flatten().flatten().cloned());
    }
    (settings, files)
}

/// The format that a file's ending names.
pub(super) fn format_of(output: &Path) -> Option<Format> {
    let name = output.to_string_lossy().to_ascii_lowercase();
    match name.trim_end_matches(".gz").trim_end_matches(".zst").rsplit_once('.')?.1 {
        "csv" => Some(Format::Csv),
        "jsonl" | "ndjson" => Some(Format::Jsonl),
        "txt" | "lines" => Some(Format::Lines),
        "parquet" | "pq" => Some(Format::Parquet),
        _ => None,
    }
}

/// Takes out of a command's help the shared flags that mean nothing to it.
pub(super) fn hiding(ids: &[&str]) -> impl FnMut(Arg) -> Arg {
    |flag| if ids.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

/// The parser of a flag that takes one of `T`'s names.
pub(super) fn by_name<T: Named>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().map(|&one| (one.name(), one)))
}

/// A flag's parser from a list of names and values, which also serves help and completions.
pub(super) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |given| {
        let choice = choices.iter().find(|(name, _)| *name == given);
        choice.map(|(_, value)| value.clone()).ok_or("not one of the choices")
    })
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}
