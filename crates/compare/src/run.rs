//! One row of `runs.csv`: a contender on a corpus, once. The report needs nothing else.

use std::collections::BTreeMap;
use std::path::Path;

use ludograph_base::{Error, Result, bail};
use ludograph_batch::{Fields, Kind, Row, Status, Value};
use ludograph_formats::input::{Source, Table, Text};

use super::corpus::Corpus;
use super::family::{End, each_record};
use super::measure::{Measured, Sample};
use super::units::round;

/// The version of the columns below. Files that users have stored must always open.
pub(super) const FORMAT: u32 = 1;
/// Times fall in this many buckets for each power of ten.
const BUCKETS: f64 = 20.;

/// Defines `Run`, its writer and its reader from one list of columns, so that they cannot differ.
macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Run {
            $($(#[$doc])* pub(super) $name: $type,)*
            /// These two have columns only after `--one-at-a-time`.
            pub(super) startup_seconds: Option<f64>,
            pub(super) startup_counted: Option<bool>,
            /// These are stored in `times.csv`.
            pub(super) time_groups: Vec<TimeGroup>,
        }

        impl Row for Run {
            fn status(&self) -> Status {
                Status::SOLVED
            }

            fn fields(&self, out: &mut impl Fields) {
                $(out.field(stringify!($name), &self.$name);)*
            }
        }

        fn parse_run(row: &[(&String, &[u8])]) -> Result<Run> {
            Ok(Run {
                $($name: cell(row, stringify!($name))?,)*
                startup_seconds: optional_cell(row, "startup_seconds")?,
                startup_counted: optional_cell(row, "startup_counted")?,
                time_groups: Vec::new(),
            })
        }
    };
}

columns! {
    family: String,
    corpus: String,
    algorithm: String,
    threads: u32,
    repeat: u32,
    /// The run's position in the order of execution.
    position: u32,
    /// The records of the corpus. Some may not have been begun within the time limit.
    records: u32,
    finished: u32,
    timeouts: u32,
    gave_up: u32,
    checked: bool,
    seconds: f64,
    cpu_seconds: Option<f64>,
    /// This, `nodes` and `effort` are means over the finished records.
    mean_seconds: Option<f64>,
    /// Quantiles are over all records begun. One that falls on an unfinished record is missing.
    median_seconds: Option<f64>,
    p99_seconds: Option<f64>,
    max_seconds: Option<f64>,
    nodes: Option<f64>,
    effort: Option<f64>,
    effort_unit: String,
    size_unit: String,
    task: String,
    /// The command of an external program. It is empty for our own algorithms.
    command: String,
    baseline: String,
    seed: u64,
    verbatim: bool,
    timeout: f64,
    time_limit: f64,
    hardware: String,
    version: String,
    format: u32,
    /// The top of each bucket of times, and how many records finished in it.
    time_histogram: Tuples<2>,
    /// Each size, how many records of it finished, and their mean effort.
    effort_by_size: Tuples<3>,
}

/// A row that may be followed by its run's start-up cost. All rows of a file must agree in that.
pub(super) struct WithStartup<R>(pub(super) R, pub(super) Option<(Option<f64>, Option<bool>)>);

impl<R: Row> Row for WithStartup<&R> {
    fn status(&self) -> Status {
        self.0.status()
    }

    fn fields(&self, out: &mut impl Fields) {
        self.0.fields(out);
        if let Some((seconds, is_counted)) = &self.1 {
            out.field("startup_seconds", seconds);
            out.field("startup_counted", is_counted);
        }
    }
}

/// The finished records of a run that have one value of a measure, such as 24 clues.
#[derive(Clone, Debug, Default)]
pub(super) struct TimeGroup {
    pub(super) measure: String,
    pub(super) value: f64,
    pub(super) finished: u32,
    pub(super) mean_seconds: f64,
}

fn time_groups<'a>(
    corpus: &dyn Corpus,
    finished: impl Iterator<Item = &'a Sample>,
) -> Vec<TimeGroup> {
    // The bits of numbers that are not negative have the same order as the numbers.
    let mut sums = BTreeMap::<(&str, u64), (u32, f64)>::new();
    for (index, time) in finished.filter_map(|sample| Some((sample.index, sample.time?))) {
        for (measure, value) in corpus.measures(index) {
            if let Some(value) = value {
                let (count, sum) = sums.entry((measure, value.to_bits())).or_default();
                (*count, *sum) = (*count + 1, *sum + time.as_secs_f64().max(1e-9));
            }
        }
    }
    let group = |((measure, bits), (finished, sum)): ((&str, u64), (u32, f64))| TimeGroup {
        measure: measure.into(),
        value: f64::from_bits(bits),
        finished,
        mean_seconds: round(sum / f64::from(finished), 4),
    };
    sums.into_iter().map(group).collect()
}

/// Numbers in one field, as `1:2 3:4`.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuples<const N: usize>(pub(super) Vec<[f64; N]>);

impl<const N: usize> Value for Tuples<N> {
    const KIND: Kind = Kind::Text;

    fn write(&self, out: &mut Vec<u8>) {
        let number = |x: f64| if x > 0. && x < 1e-3 { format!("{x:e}") } else { x.to_string() };
        let tuples: Vec<_> = self.0.iter().map(|tuple| tuple.map(number).join(":")).collect();
        tuples.join(" ").write(out);
    }
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0., 0.), |(sum, count), value| (sum + value, count + 1.));
    (count > 0.).then(|| sum / count)
}

impl Run {
    /// `setting` with the figures of a run, rounded as they are saved. The caller adds its names.
    pub(super) fn of(setting: &Self, corpus: &dyn Corpus, measured: &Measured) -> Self {
        let samples = &measured.samples;
        let count = |end| samples.iter().filter(|sample| sample.end == end).count() as u32;
        let finished = || samples.iter().filter(|sample| matches!(sample.end, End::Finished(_)));
        let mut times: Vec<f64> =
            finished().filter_map(|sample| Some(sample.time?.as_secs_f64().max(1e-9))).collect();
        times.sort_by(f64::total_cmp);
        let quantile = |share: f64| {
            let rank = (share * samples.len() as f64).ceil() as usize;
            times.get(rank.saturating_sub(1)).map(|&time| round(time, 6))
        };
        let bucket = |time: &f64| (time.log10() * BUCKETS).ceil();
        let buckets = times.chunk_by(|a, b| bucket(a) == bucket(b));
        let top = |times: &[f64]| round(10f64.powf(bucket(&times[0]) / BUCKETS), 3);
        let mut by_size = BTreeMap::<usize, (f64, f64)>::new();
        for (index, effort) in finished().filter_map(|sample| Some((sample.index, sample.effort?)))
        {
            let (count, sum) = by_size.entry(corpus.size(index)).or_default();
            (*count, *sum) = (*count + 1., *sum + effort as f64);
        }
        let sized = |(size, (count, sum))| [size as f64, count, round(sum / count, 4)];
        let mean_of = |count: fn(&Sample) -> Option<u64>| {
            mean(finished().filter_map(count).map(|count| count as f64)).map(|x| round(x, 9))
        };
        Self {
            records: corpus.records() as u32,
            finished: finished().count() as u32,
            timeouts: count(End::Timeout),
            gave_up: count(End::GaveUp),
            checked: measured.checked,
            seconds: round(measured.wall.as_secs_f64().max(1e-9), 6),
            cpu_seconds: measured.cpu.map(|cpu| round(cpu.as_secs_f64(), 6)),
            mean_seconds: mean(times.iter().copied()).map(|mean| round(mean, 6)),
            median_seconds: quantile(0.5),
            p99_seconds: quantile(0.99),
            max_seconds: quantile(1.),
            nodes: mean_of(|sample| sample.nodes),
            effort: mean_of(|sample| sample.effort),
            time_histogram: Tuples(buckets.map(|times| [top(times), times.len() as f64]).collect()),
            effort_by_size: Tuples(by_size.into_iter().map(sized).collect()),
            startup_seconds: measured.startup.map(|startup| round(startup.time.as_secs_f64(), 6)),
            startup_counted: measured.startup.map(|startup| startup.is_counted),
            time_groups: time_groups(corpus, finished()),
            ..setting.clone()
        }
    }

    pub(super) fn begun(&self) -> u32 {
        self.finished.saturating_add(self.timeouts).saturating_add(self.gave_up)
    }

    /// Records finished a second. The time spent on unfinished ones counts against it.
    pub(super) fn rate(&self) -> f64 {
        self.finished as f64 / self.seconds
    }

    pub(super) fn record_row<'a>(
        &'a self,
        corpus: &'a dyn Corpus,
        sample: &'a Sample,
    ) -> RecordRow<'a> {
        let (source, record) = corpus.origin(sample.index);
        let size = corpus.size(sample.index);
        RecordRow { source, record, size, run: Some(self), sample: Some(sample) }
    }
}

/// A type that a column of `runs.csv` can have.
pub(super) trait FromCell: Sized {
    fn from_cell(text: &str) -> Option<Self>;
}

macro_rules! from_cell {
    ($($type:ty => |$text:ident| $value:expr,)*) => {$(
        impl FromCell for $type {
            fn from_cell($text: &str) -> Option<Self> {
                $value
            }
        }
    )*};
}

from_cell! {
    String => |text| Some(text.into()),
    u32 => |text| text.parse().ok(),
    u64 => |text| text.parse().ok(),
    // Spreadsheets write `TRUE` for `true`.
    bool => |text| text.to_ascii_lowercase().parse().ok(),
    // Charts and sums rely on these bounds, which every measurement keeps.
    f64 => |text| text.parse().ok().filter(|x| *x == 0. || (1e-12..=1e20).contains(x)),
    Option<f64> => |text| if text.is_empty() { Some(None) } else { f64::from_cell(text).map(Some) },
}

impl<const N: usize> FromCell for Tuples<N> {
    fn from_cell(text: &str) -> Option<Self> {
        let numbers =
            |tuple: &str| tuple.split(':').map(f64::from_cell).collect::<Option<Vec<_>>>();
        let tuples = text.split_whitespace().map(|tuple| numbers(tuple)?.try_into().ok());
        tuples.collect::<Option<_>>().map(Self)
    }
}

/// The value in the column `name` of a row, which is a list of names and fields.
pub(super) fn cell<T: FromCell>(row: &[(&String, &[u8])], name: &str) -> Result<T> {
    let Some((_, field)) = row.iter().find(|cell| cell.0.trim().eq_ignore_ascii_case(name)) else {
        bail!("no column {name:?}; give the runs.csv that `compare` wrote");
    };
    let text = String::from_utf8_lossy(field.trim_ascii());
    // The writer puts an apostrophe before whatever a spreadsheet would take for a formula.
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    let text = text.strip_prefix('\'').filter(is_formula).unwrap_or(&text);
    let shown = || text.chars().take(40).collect::<String>();
    T::from_cell(text)
        .ok_or_else(|| Error::new(format_args!("{:?} is no value for {name}", shown())))
}

/// Like [`cell`], for a column that may be missing or empty.
fn optional_cell<T: FromCell>(row: &[(&String, &[u8])], name: &str) -> Result<Option<T>> {
    let is_filled = row.iter().any(|cell| cell.0.trim() == name && !cell.1.trim_ascii().is_empty());
    is_filled.then(|| cell(row, name)).transpose()
}

fn checked_run(row: &[(&String, &[u8])]) -> Result<Run> {
    let format: u32 = cell(row, "format")?;
    if format != FORMAT {
        bail!("format {format}, but this version reads format {FORMAT}");
    }
    let run = parse_run(row)?;
    if run.seconds == 0. || run.threads == 0 || !(1..=run.records).contains(&run.begun()) {
        bail!("a run needs some time, a thread, and from 1 to `records` records begun");
    }
    let timed: f64 = run.time_histogram.0.iter().map(|[_, count]| count).sum();
    if timed != if run.mean_seconds.is_some() { run.finished.into() } else { 0. } {
        bail!("time_histogram does not add up to the finished records; is the file cut short?");
    }
    Ok(run)
}

pub(crate) fn read_runs(path: &Path) -> Result<Vec<Run>> {
    let runs = read_rows(path, checked_run)?;
    if runs.is_empty() {
        bail!("{}: no runs; give the runs.csv that `compare` wrote", path.display());
    }
    Ok(runs)
}

/// Makes a value of a row, which is a list of names and fields.
type Parse<T> = fn(&[(&String, &[u8])]) -> Result<T>;

/// Reads one of our CSV files, even if a spreadsheet has saved it in its own dialect.
pub(super) fn read_rows<T: Send + 'static>(path: &Path, parse: Parse<T>) -> Result<Vec<T>> {
    let read = || {
        let mut table = Table::new(Text::new(Source::open(path)?, 16 << 20)?)?;
        let names = table.first_row().to_vec();
        table.take_header()?;
        let reader = table.reader(&[], move |row| {
            let row: Vec<_> = names.iter().zip(0..).map(|(name, at)| (name, row.get(at))).collect();
            let is_blank = row.iter().all(|(_, field)| field.is_empty());
            Ok((!is_blank).then(|| parse(&row)).transpose()?)
        });
        let mut rows = Vec::new();
        each_record(reader, &mut |row| row.map(|row| rows.extend(row)))?;
        Ok(rows)
    };
    read().map_err(|error: Error| error.at(path.display()))
}

/// A row of `records.csv`. The default one serves to name the columns.
#[derive(Default)]
pub(super) struct RecordRow<'a> {
    source: &'a str,
    record: u64,
    size: usize,
    run: Option<&'a Run>,
    sample: Option<&'a Sample>,
}

impl Row for RecordRow<'_> {
    fn status(&self) -> Status {
        match self.sample.map(|sample| sample.end) {
            Some(End::Timeout) => Status::TIMEOUT,
            Some(End::GaveUp) => Status::failure("gave_up"),
            _ => Status::SOLVED,
        }
    }

    fn fields(&self, out: &mut impl Fields) {
        let time = self.sample.and_then(|sample| sample.time);
        out.field("source", self.source);
        out.field("record", &self.record);
        out.field("algorithm", &self.run.map(|run| &run.algorithm));
        out.field("threads", &self.run.map(|run| run.threads));
        out.field("repeat", &self.run.map(|run| run.repeat));
        out.field("size", &self.size);
        out.status();
        out.field("seconds", &time.map(|time| time.as_nanos() as f64 / 1e9));
        out.field("nodes", &self.sample.and_then(|sample| sample.nodes));
        out.field("effort", &self.sample.and_then(|sample| sample.effort));
    }
}
