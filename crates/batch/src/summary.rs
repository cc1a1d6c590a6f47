//! The statistics of a run.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use ludograph_base::{Error, Result};
use ludograph_formats::output::{Format, Status, escape_csv};
use serde::{Deserialize, Serialize};

use crate::options::Options;
use crate::output::Output;

/// A status, how many rows have it, and whether it is a failure.
type Count = (Cow<'static, str>, u64, bool);

/// What one chunk adds to the summary.
#[derive(Default)]
pub(crate) struct ChunkStats {
    counts: Vec<Count>,
    times: Vec<Duration>,
    pub(crate) first_error: Option<Error>,
}

/// Checkpoints and manifests store these fields under these names.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Summary {
    /// In order of first appearance.
    counts: Vec<Count>,
    first_error: Option<String>,
    /// How many records took each time, where they have times of their own. Times are cut to
    /// eight bits, which is within 1% and keeps the map small.
    #[serde(with = "pairs")]
    nanoseconds: BTreeMap<u64, u64>,
    pub records: u64,
    /// The time before `started`.
    seconds: f64,
    threads: u32,
    /// When the clock was started, if it is running.
    #[serde(skip)]
    started: Option<Instant>,
    /// What the verb added at the end of the run.
    #[serde(skip)]
    pub(crate) facts: Vec<(String, String)>,
}

/// Stores a map as a list of pairs, because JSON has no numbers as keys.
mod pairs {
    use serde::{Deserialize, Deserializer, Serializer};

    type Map = std::collections::BTreeMap<u64, u64>;

    pub(super) fn serialize<S: Serializer>(map: &Map, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(map)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(stored: D) -> Result<Map, D::Error> {
        Vec::<(u64, u64)>::deserialize(stored).map(Map::from_iter)
    }
}

fn add_count(counts: &mut Vec<Count>, count: Count) {
    match counts.iter_mut().find(|known| known.0 == count.0 && known.2 == count.2) {
        Some(known) => known.1 += count.1,
        None => counts.push(count),
    }
}

impl ChunkStats {
    #[inline(always)]
    pub(crate) fn count(&mut self, status: Status, time: Option<Duration>) {
        // Comparing addresses is quicker than comparing words, and nearly always enough.
        match self.counts.iter_mut().find(|known| std::ptr::eq(&*known.0, status.word)) {
            Some(known) => known.1 += 1,
            None => self.count_word(status.word.into(), status.failed),
        }
        if let Some(time) = time {
            self.times.push(time);
        }
    }

    pub(crate) fn count_word(&mut self, word: Cow<'static, str>, failed: bool) {
        add_count(&mut self.counts, (word, 1, failed));
    }
}

impl Summary {
    pub(crate) fn started(self, threads: usize) -> Self {
        Self { started: Some(Instant::now()), threads: threads as u32, ..self }
    }

    pub(crate) fn stopped(self) -> Self {
        Self { started: None, seconds: self.elapsed().as_secs_f64(), ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let running = self.started.map_or(Duration::ZERO, |started| started.elapsed());
        Duration::from_secs_f64(self.seconds) + running
    }

    /// Whether the numbers of a stored summary are small enough to be added to others.
    pub(crate) fn is_plausible(&self) -> bool {
        let rows = self.counts.iter().map(|count| &count.1).chain(self.nanoseconds.values());
        (0.0..1e12).contains(&self.seconds)
            && self.threads <= u16::MAX.into()
            && rows.chain([&self.records]).all(|&number| number < 1 << 62)
    }

    /// How many rows there are.
    pub fn rows(&self) -> u64 {
        self.counts.iter().map(|count| count.1).sum()
    }

    /// How many rows have this status.
    pub fn rows_with(&self, status: Status) -> u64 {
        self.counts.iter().filter(|count| count.0 == status.word).map(|count| count.1).sum()
    }

    /// Shards are taken to have run side by side.
    pub(crate) fn add_shard(&mut self, shard: &Self) {
        self.seconds = self.seconds.max(shard.seconds);
        self.threads = self.threads.saturating_add(shard.threads);
        self.records = self.records.saturating_add(shard.records);
        shard.counts.iter().for_each(|count| add_count(&mut self.counts, count.clone()));
        for (&time, records) in &shard.nanoseconds {
            *self.nanoseconds.entry(time).or_default() += records;
        }
        self.first_error = self.first_error.take().or(shard.first_error.clone());
    }

    pub(crate) fn add(&mut self, records: usize, stats: ChunkStats) {
        self.records += records as u64;
        stats.counts.into_iter().for_each(|count| add_count(&mut self.counts, count));
        for time in stats.times {
            let time = time.as_nanos() as u64;
            let cut = (time >> 7).checked_ilog2().unwrap_or(0);
            *self.nanoseconds.entry(time >> cut << cut).or_default() += 1;
        }
        self.first_error = self.first_error.take().or(stats.first_error.map(|e| e.to_string()));
    }

    /// Stops the clock, writes the `--summary` file, tells the closing line, and fails the run if
    /// any row has failed.
    pub(crate) fn close(&mut self, options: &Options, file: Option<Output>) -> Result<()> {
        if self.counts.iter().any(|&(_, _, failed)| failed) {
            options.context.fail();
        }
        *self = std::mem::take(self).stopped();
        let records = if options.counts_rows { self.rows() } else { self.records };
        let attempts = std::mem::replace(&mut self.records, records);
        if let Some(mut file) = file {
            file.write(&self.to_csv(options))?;
            file.finish()?;
        }
        if options.format == Format::Lines
            && let bounds @ 1.. = self.rows_with(Status::AT_LEAST)
        {
            options.context.tell(format_args!(
                "ludograph: note: {bounds} of the counts stopped at --limit and are only lower bounds; --format csv shows which"
            ));
        }
        options.remark(&*self);
        self.records = attempts;
        Ok(())
    }

    fn rate(&self) -> f64 {
        self.records as f64 / self.seconds.max(1e-9)
    }

    fn seconds_at(&self, quantile: f64) -> Option<f64> {
        let rank = quantile * self.nanoseconds.values().sum::<u64>() as f64;
        let mut seen = 0;
        self.nanoseconds.iter().find_map(|(&time, &records)| {
            seen += records;
            (seen as f64 >= rank).then_some(time as f64 / 1e9)
        })
    }

    fn to_csv(&self, options: &Options) -> Vec<u8> {
        let mut rows = vec![("statistic", "value".into()), ("records", self.records.to_string())];
        rows.extend(self.counts.iter().map(|(word, rows, _)| (&**word, rows.to_string())));
        rows.push(("seconds", format!("{:.6}", self.seconds)));
        rows.push(("records_per_second", format!("{:.3}", self.rate())));
        let quantiles = [
            ("median_seconds", 0.5),
            ("p90_seconds", 0.9),
            ("p99_seconds", 0.99),
            ("max_seconds", 1.),
        ];
        rows.extend(quantiles.map(|(name, quantile)| {
            (name, self.seconds_at(quantile).map(|time| time.to_string()).unwrap_or_default())
        }));
        rows.push(("threads", self.threads.to_string()));
        rows.extend(options.facts.iter().cloned());
        rows.extend(self.facts.iter().map(|(name, value)| (&**name, value.clone())));
        rows.push(("version", env!("CARGO_PKG_VERSION").into()));

        let mut out = Vec::new();
        for (name, value) in rows {
            for (field, end) in [(name, b','), (&value, b'\n')] {
                let start = out.len();
                out.extend_from_slice(field.as_bytes());
                escape_csv(&mut out, start);
                out.push(end);
            }
        }
        out
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.records == 1 { "" } else { "s" };
        let seconds = self.seconds;
        write!(f, "{} record{plural} in {seconds:.3} s", HumanCount(self.records))?;
        if self.records > 1 && self.rate() >= 10. {
            write!(f, " ({} a second)", HumanCount(self.rate() as u64))?;
        }
        for (place, (word, rows, _)) in self.counts.iter().enumerate() {
            let separator = if place == 0 { ':' } else { ',' };
            write!(f, "{separator} {} {word}", HumanCount(*rows))?;
        }
        self.first_error.as_ref().map_or(Ok(()), |error| write!(f, "\nfirst error: {error}"))
    }
}

#[test]
fn percentiles_are_within_one_percent() {
    let mut summary = Summary::default();
    assert_eq!(summary.seconds_at(0.5), None);
    let times = (1..=1000).map(Duration::from_millis).collect();
    summary.add(1000, ChunkStats { times, ..ChunkStats::default() });
    for quantile in [0.5, 0.99, 1.] {
        assert!((summary.seconds_at(quantile).unwrap() / quantile - 1.).abs() < 0.01);
    }
}
