//! One row of `runs.csv`: a contender on a corpus, once. The report needs nothing else.

use std::collections::BTreeMap;
use std::fmt::{
    Display, {self},
};
use std::path::Path;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail};
use ludograph_batch::{Fields, Row, Shown, Status};
use ludograph_formats::input::{Source, Table, TableRow, Text};

use super::corpus::Corpus;
use super::family::each_record;
use super::measure::{End, Measured, Sample};
use super::units::round;
use super::{Plan, machine};

const FORMAT: u64 = 1;
/// Times fall in this many buckets for each power of ten.
const BUCKETS: f64 = 20.;

/// What all runs of one comparison share.
#[derive(Clone, Debug, Default)]
pub(super) struct Setting {
    pub(super) family: String,
    pub(super) task: String,
    pub(super) size_unit: String,
    pub(super) effort_unit: String,
    pub(super) baseline: String,
    pub(super) seed: u64,
    pub(super) verbatim: bool,
    pub(super) timeout: f64,
    pub(super) time_limit: f64,
    pub(super) hardware: String,
    pub(super) version: String,
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub(super) setting: Setting,
    pub(super) corpus: String,
    pub(super) algorithm: String,
    /// Empty for our own algorithms.
    pub(super) command: String,
    pub(super) threads: u64,
    pub(super) repeat: u64,
    /// Its place in the order of execution.
    pub(super) position: u64,
    /// Those neither finished, timed out nor given up were not begun within the time limit.
    pub(super) records: u64,
    pub(super) finished: u64,
    pub(super) timeouts: u64,
    pub(super) gave_up: u64,
    pub(super) checked: bool,
    pub(super) seconds: f64,
    pub(super) cpu_seconds: Option<f64>,
    /// Of the finished records.
    pub(super) mean: Option<f64>,
    /// Of all records begun. An unfinished one ranks last, and has no time to give.
    pub(super) median: Option<f64>,
    pub(super) p99: Option<f64>,
    pub(super) maximum: Option<f64>,
    /// Means over the finished records.
    pub(super) nodes: Option<f64>,
    pub(super) effort: Option<f64>,
    /// The top of a bucket of times, and how many records finished in it.
    pub(super) times: Tuples<2>,
    /// A size, how many records of it finished, and their mean effort.
    pub(super) by_size: Tuples<3>,
}

/// Numbers in one field, as `1:2 3:4`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tuples<const N: usize>(pub(super) Vec<[f64; N]>);

impl<const N: usize> Display for Tuples<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |x: f64| if x > 0. && x < 1e-3 { format!("{x:e}") } else { x.to_string() };
        let tuples: Vec<_> = self.0.iter().map(|tuple| tuple.map(number).join(":")).collect();
        f.write_str(&tuples.join(" "))
    }
}

impl<const N: usize> FromStr for Tuples<N> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let tuple = |text: &str| {
            let numbers = text.split(':').map(|number| Ok(number.parse::<Measure>()?.0));
            numbers.collect::<Result<Vec<_>, ()>>()?.try_into().map_err(drop)
        };
        text.split_whitespace().map(tuple).collect::<Result<_, ()>>().map(Self)
    }
}

/// A number that a measurement could give. Charts and sums rely on these bounds.
struct Measure(f64);

impl FromStr for Measure {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let sane = |value: &f64| *value == 0. || (1e-12..=1e20).contains(value);
        text.parse().ok().filter(sane).map(Self).ok_or(())
    }
}

impl Setting {
    pub(super) fn here(
        family: &str,
        task: String,
        units: [&str; 2],
        baseline: &str,
        plan: &Plan,
    ) -> Self {
        Self {
            family: family.into(),
            task,
            size_unit: units[0].into(),
            effort_unit: units[1].into(),
            baseline: baseline.into(),
            seed: plan.seed,
            verbatim: plan.verbatim,
            timeout: plan.timeout.as_secs_f64(),
            time_limit: plan.time_limit.as_secs_f64(),
            hardware: machine::hardware(),
            version: machine::version(),
        }
    }
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0., 0.), |(sum, count), value| (sum + value, count + 1.));
    (count > 0.).then(|| sum / count)
}

impl Run {
    /// The figures of a run, rounded as they are saved. The caller adds its names.
    pub(super) fn of(setting: &Setting, corpus: &dyn Corpus, measured: &Measured) -> Self {
        let samples = &measured.samples;
        let count = |end| samples.iter().filter(|sample| sample.end == end).count() as u64;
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
        for (place, effort) in finished().filter_map(|sample| Some((sample.place, sample.effort?)))
        {
            let (count, sum) = by_size.entry(corpus.size(place)).or_default();
            (*count, *sum) = (*count + 1., *sum + effort as f64);
        }
        let sized = |(size, (count, sum))| [size as f64, count, round(sum / count, 4)];
        let mean_of = |count: fn(&Sample) -> Option<u64>| {
            mean(finished().filter_map(count).map(|count| count as f64)).map(|x| round(x, 9))
        };
        Self {
            setting: setting.clone(),
            records: corpus.dealt() as u64,
            finished: finished().count() as u64,
            timeouts: count(End::Timeout),
            gave_up: count(End::GaveUp),
            checked: measured.checked,
            seconds: round(measured.wall.as_secs_f64().max(1e-9), 6),
            cpu_seconds: measured.cpu.map(|cpu| round(cpu.as_secs_f64(), 6)),
            mean: mean(times.iter().copied()).map(|mean| round(mean, 6)),
            median: quantile(0.5),
            p99: quantile(0.99),
            maximum: quantile(1.),
            nodes: mean_of(|sample| sample.nodes),
            effort: mean_of(|sample| sample.effort),
            times: Tuples(buckets.map(|times| [top(times), times.len() as f64]).collect()),
            by_size: Tuples(by_size.into_iter().map(sized).collect()),
            ..Self::default()
        }
    }

    pub(super) fn begun(&self) -> u64 {
        self.finished + self.timeouts + self.gave_up
    }

    /// Time spent on unfinished records counts, but they do not.
    pub(super) fn rate(&self) -> f64 {
        self.finished as f64 / self.seconds
    }

    pub(super) fn record_row<'a>(
        &'a self,
        corpus: &'a dyn Corpus,
        sample: &'a Sample,
    ) -> RecordRow<'a> {
        let (source, record) = corpus.origin(sample.place);
        let size = corpus.size(sample.place);
        RecordRow { source, record, size, run: Some(self), sample: Some(sample) }
    }
}

impl Row for Run {
    fn status(&self) -> Status {
        Status::SOLVED
    }

    fn fields(&self, out: &mut impl Fields) {
        let setting = &self.setting;
        out.field("family", &setting.family);
        out.field("corpus", &self.corpus);
        out.field("algorithm", &self.algorithm);
        out.field("threads", &self.threads);
        out.field("repeat", &self.repeat);
        out.field("position", &self.position);
        out.field("records", &self.records);
        out.field("finished", &self.finished);
        out.field("timeouts", &self.timeouts);
        out.field("gave_up", &self.gave_up);
        out.field("checked", &self.checked);
        out.field("seconds", &self.seconds);
        out.field("cpu_seconds", &self.cpu_seconds);
        out.field("mean_seconds", &self.mean);
        out.field("median_seconds", &self.median);
        out.field("p99_seconds", &self.p99);
        out.field("max_seconds", &self.maximum);
        out.field("nodes", &self.nodes);
        out.field("effort", &self.effort);
        out.field("effort_unit", &setting.effort_unit);
        out.field("size_unit", &setting.size_unit);
        out.field("task", &setting.task);
        out.field("command", &self.command);
        out.field("baseline", &setting.baseline);
        out.field("seed", &setting.seed);
        out.field("verbatim", &setting.verbatim);
        out.field("timeout", &setting.timeout);
        out.field("time_limit", &setting.time_limit);
        out.field("hardware", &setting.hardware);
        out.field("version", &setting.version);
        out.field("format", &FORMAT);
        out.field("time_histogram", &Shown(&self.times));
        out.field("effort_by_size", &Shown(&self.by_size));
    }
}

/// A row of `runs.csv` being read.
struct Cells<'a> {
    names: &'a [String],
    row: &'a TableRow<'a>,
}

impl Cells<'_> {
    fn text(&self, name: &str) -> Result<String> {
        let Some(column) =
            self.names.iter().position(|known| known.trim().eq_ignore_ascii_case(name))
        else {
            bail!("no column {name:?}; give the runs.csv that `compare` wrote");
        };
        let text = String::from_utf8_lossy(self.row.get(column));
        let text = text.trim();
        // The writer guards against spreadsheets with an apostrophe.
        let guarded = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
        Ok(text.strip_prefix('\'').filter(guarded).unwrap_or(text).into())
    }

    /// Spreadsheets write `TRUE` for `true`.
    fn parsed<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.text(name)?;
        let shown = || text.chars().take(40).collect::<String>();
        let parsed = text.to_ascii_lowercase().parse();
        parsed.map_err(|_| Error::new(format_args!("{:?} is no value for {name}", shown())))
    }

    fn count(&self, name: &str) -> Result<u64> {
        self.parsed::<u32>(name).map(u64::from)
    }

    fn measure(&self, name: &str) -> Result<f64> {
        Ok(self.parsed::<Measure>(name)?.0)
    }

    fn optional(&self, name: &str) -> Result<Option<f64>> {
        (!self.text(name)?.is_empty()).then(|| self.measure(name)).transpose()
    }

    fn run(&self) -> Result<Run> {
        if self.count("format")? != FORMAT {
            bail!("format {}, but this version reads format {FORMAT}", self.text("format")?);
        }
        let setting = Setting {
            family: self.text("family")?,
            task: self.text("task")?,
            size_unit: self.text("size_unit")?,
            effort_unit: self.text("effort_unit")?,
            baseline: self.text("baseline")?,
            seed: self.parsed("seed")?,
            verbatim: self.parsed("verbatim")?,
            timeout: self.measure("timeout")?,
            time_limit: self.measure("time_limit")?,
            hardware: self.text("hardware")?,
            version: self.text("version")?,
        };
        let run = Run {
            setting,
            corpus: self.text("corpus")?,
            algorithm: self.text("algorithm")?,
            command: self.text("command")?,
            threads: self.count("threads")?,
            repeat: self.count("repeat")?,
            position: self.count("position")?,
            records: self.count("records")?,
            finished: self.count("finished")?,
            timeouts: self.count("timeouts")?,
            gave_up: self.count("gave_up")?,
            checked: self.parsed("checked")?,
            seconds: self.measure("seconds")?,
            cpu_seconds: self.optional("cpu_seconds")?,
            mean: self.optional("mean_seconds")?,
            median: self.optional("median_seconds")?,
            p99: self.optional("p99_seconds")?,
            maximum: self.optional("max_seconds")?,
            nodes: self.optional("nodes")?,
            effort: self.optional("effort")?,
            times: self.parsed("time_histogram")?,
            by_size: self.parsed("effort_by_size")?,
        };
        if run.seconds == 0. || run.threads == 0 || !(1..=run.records).contains(&run.begun()) {
            bail!("a run needs some time, a thread, and from 1 to `records` records begun");
        }
        let timed: f64 = run.times.0.iter().map(|[_, count]| count).sum();
        if timed != if run.mean.is_some() { run.finished as f64 } else { 0. } {
            bail!("time_histogram does not add up to the finished records; is the file cut short?");
        }
        Ok(run)
    }
}

pub fn read_runs(path: &Path) -> Result<Vec<Run>> {
    let read = || {
        let mut table = Table::new(Text::new(Source::open(path)?, 16 << 20)?)?;
        let names = table.first_row().to_vec();
        table.take_header()?;
        let reader = table.reader(&[], move |row| {
            let is_blank = (0..names.len()).all(|column| row.get(column).is_empty());
            Ok((!is_blank).then(|| Cells { names: &names, row }.run()).transpose()?)
        });
        let mut runs = Vec::new();
        each_record(reader, &mut |run| run.map(|run| runs.extend(run)))?;
        if runs.is_empty() {
            bail!("no runs; give the runs.csv that `compare` wrote");
        }
        Ok(runs)
    };
    read().map_err(|error| error.at(path.display()))
}

/// A row of `records.csv`.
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
