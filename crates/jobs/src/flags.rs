//! The flags that all batch verbs share, and the parsers of flags' values.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, value_parser};
use ludograph_base::{Named, Result};
use ludograph_batch::{Format, Options, Shard, all_cores};

use crate::call::Call;
use crate::paths::{check_outputs, refuse_format_ending};
use crate::sources::Subject;

/// For verbs that read records.
#[derive(Args, Clone, Debug)]
pub(crate) struct BatchArgs {
    /// Files or folders to read; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// Carry the input's other columns along
    #[arg(long, help_heading = "Output")]
    pub(crate) keep_columns: bool,

    /// Carry CSV columns along as numbers and booleans where they hold those; grids stay text
    #[arg(long, help_heading = "Output")]
    typed: bool,

    #[command(flatten)]
    pub(crate) run: RunArgs,
}

/// For all verbs that write rows.
#[derive(Args, Clone, Debug)]
pub(crate) struct RunArgs {
    /// Write to this file, whole or not at all; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,

    /// `lines` is the main answer alone, or the status [default: by the ending of -o, where .txt
    /// means lines; else csv]. For pandas and Hugging Face write Parquet: from text they read a
    /// full grid as a number
    #[arg(long, value_parser = formats(&[]), help_heading = "Output")]
    pub(crate) format: Option<(&'static str, Format)>,

    /// Add columns for time and search effort
    #[arg(long, help_heading = "Output")]
    timings: bool,

    #[command(flatten)]
    work: WorkArgs,

    /// Bound the run's search tables, where it has any
    #[arg(long, value_name = "MB", default_value_t = 1024, help_heading = "Resources")]
    #[arg(value_parser = value_parser!(u32).range(1..=1 << 24))]
    pub(crate) memory: u32,

    /// Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Go on where an interrupted run with the same input, options and -o stopped
    #[arg(long, help_heading = "Long runs")]
    resume: bool,
}

/// For every run of the pipeline.
#[derive(Args, Clone, Debug)]
struct WorkArgs {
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
}

/// For verbs that read records, and write files of their own instead of rows.
#[derive(Args, Clone, Debug)]
pub(crate) struct RowlessArgs {
    /// Files or folders to read; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    work: WorkArgs,
}

impl RowlessArgs {
    pub(crate) fn options(&self, call: &Call, subject: &Subject) -> Result<Options> {
        let inputs = call.files(subject, &self.files)?;
        check_outputs(&[self.work.summary.as_deref()], &inputs)?;
        let mut options = self.work.options(call);
        options.needs_whole_input("it writes no rows")?;
        Ok(Options { inputs, format: Format::Lines, error_rows: false, ..options })
    }
}

impl WorkArgs {
    fn options(&self, call: &Call) -> Options {
        let threads = match self.threads {
            _ if call.is_brief => 1,
            threads => threads.map_or_else(all_cores, usize::from),
        };
        Options {
            is_brief: call.is_brief,
            summary: self.summary.clone(),
            timeout: self.timeout,
            quiet: self.quiet,
            ..Options::new(call.context, threads)
        }
    }
}

impl BatchArgs {
    pub(crate) fn options(&self, call: &Call, subject: &Subject) -> Result<Options> {
        let inputs = call.files(subject, &self.files)?;
        let mut options = self.run.options(call, &inputs)?;
        options.other_inputs.drain(..inputs.len());
        let keep_columns = self.keep_columns || self.typed;
        Ok(Options { inputs, keep_columns, typed: self.typed, ..options })
    }
}

impl RunArgs {
    /// Refuses to write over any of `inputs`.
    pub(crate) fn options(&self, call: &Call, inputs: &[PathBuf]) -> Result<Options> {
        check_outputs(&[self.output.as_deref(), self.work.summary.as_deref()], inputs)?;
        let format =
            self.format.map(|(_, format)| format).or(self.output.as_deref().and_then(format_of));
        if format.is_none() {
            let advice = "end the name in .csv, .jsonl, .txt or .parquet, or give --format";
            refuse_format_ending(self.output.as_deref(), advice)?;
        }
        let stays_in_memory = self.output.is_none() && call.context.is_capturing();
        let named_files = call.flags.files.iter().filter(|file| !inputs.contains(file));
        Ok(Options {
            shard: self.shard,
            resume: self.resume,
            settings: call.flags.settings.clone(),
            other_inputs: inputs.iter().chain(named_files).cloned().collect(),
            output: self.output.clone(),
            format: format.unwrap_or(if stays_in_memory { Format::Table } else { Format::Csv }),
            timings: self.timings,
            ..self.work.options(call)
        })
    }
}

/// The parser of `--format`, which keeps the name. A verb may add its own forms of `lines`.
pub(crate) fn formats(
    of_lines: &[&'static str],
) -> impl TypedValueParser<Value = (&'static str, Format)> + use<> {
    let common = Format::FOR_FILES.map(|format| (format.name(), format));
    let all = common.into_iter().chain(of_lines.iter().map(|&name| (name, Format::Lines)));
    one_of(all.map(|named| (named.0, named)).collect::<Vec<_>>())
}

/// The format that a file's ending names.
pub(crate) fn format_of(output: &Path) -> Option<Format> {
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
pub(crate) fn hiding(ids: &[&str]) -> impl FnMut(Arg) -> Arg {
    |flag| if ids.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

/// The parser of a flag that takes one of `T`'s names.
pub fn by_name<T: Named>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().map(|&one| (one.name(), one)))
}

/// A flag's parser from a list of names and values, which also serves help and completions.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |given| {
        let choice = choices.iter().find(|(name, _)| *name == given);
        choice.map(|(_, value)| value.clone()).ok_or("not one of the choices")
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}
