//! The statistics of a run.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use ludograph_base::{Error, Result};
use serde_json::{Value, json};

use super::encode::escape_csv;
use super::options::Options;
use super::output::Output;
use super::row::Status;
use super::stored::{list, number};

/// What one chunk adds to the summary.
#[derive(Default)]
pub(super) struct Tally {
    counts: Vec<(Status, u64)>,
    times: Vec<Duration>,
    pub(super) first_error: Option<Error>,
}

#[derive(Clone, Default)]
pub struct Summary {
    /// When the clock was started, if it runs, and what it had counted before.
    started: Option<Instant>,
    elapsed: Duration,
    threads: usize,
    pub records: u64,
    /// Rows by status, in order of first appearance.
    pub counts: Vec<(Status, u64)>,
    /// How many records took each time, where they have times of their own. Times are cut to
    /// eight bits, which is within 1% and keeps the map small.
    nanoseconds: BTreeMap<u64, u64>,
    first_error: Option<Error>,
    /// Whether the command fell short of what was asked, whatever its rows say.
    pub missed_target: bool,
}

#[inline(always)]
fn add_count(counts: &mut Vec<(Status, u64)>, status: Status, rows: u64) {
    let same = |known: Status| std::ptr::eq(known.word, status.word) || known == status;
    match counts.iter_mut().find(|(known, _)| same(*known)) {
        Some((_, count)) => *count += rows,
        None => counts.push((status, rows)),
    }
}

impl Tally {
    #[inline(always)]
    pub(super) fn count(&mut self, status: Status, time: Option<Duration>) {
        add_count(&mut self.counts, status, 1);
        if let Some(time) = time {
            self.times.push(time);
        }
    }
}

impl Summary {
    pub(super) fn started(self, threads: usize) -> Self {
        Self { started: Some(Instant::now()), threads, ..self }
    }

    pub(super) fn stopped(self) -> Self {
        Self { started: None, elapsed: self.elapsed(), ..self }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed + self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    /// Shards are taken to have run side by side.
    pub(super) fn add_shard(&mut self, shard: &Self) {
        self.elapsed = self.elapsed.max(shard.elapsed);
        self.threads += shard.threads;
        self.records = self.records.saturating_add(shard.records);
        shard.counts.iter().for_each(|&(status, rows)| add_count(&mut self.counts, status, rows));
        for (&time, records) in &shard.nanoseconds {
            *self.nanoseconds.entry(time).or_default() += records;
        }
        self.first_error = self.first_error.take().or(shard.first_error.clone());
    }

    pub(super) fn to_json(&self) -> Value {
        let count = |(status, rows): &(Status, u64)| json!([status.word, rows, status.failed]);
        json!({
            "records": self.records,
            "seconds": self.elapsed().as_secs_f64(),
            "threads": self.threads,
            "counts": self.counts.iter().map(count).collect::<Value>(),
            "nanoseconds": self.nanoseconds.iter().collect::<Vec<_>>(),
            "first_error": self.first_error.as_ref().map(Error::to_string),
        })
    }

    pub(super) fn from_json(value: &Value) -> Option<Self> {
        let count = |count: &Value| {
            // Statuses are a few short words, and live as long as the run does.
            let word = String::leak(count[0].as_str()?.into());
            Some((Status { word, failed: count[2].as_bool()? }, number(&count[1])?))
        };
        let time = |time: &Value| Some((number(&time[0])?, number(&time[1])?));
        let seconds = value["seconds"].as_f64().filter(|&seconds| seconds < 1e12)?;
        Some(Self {
            records: number(&value["records"])?,
            elapsed: Duration::try_from_secs_f64(seconds).ok()?,
            threads: u16::try_from(value["threads"].as_u64()?).ok()?.into(),
            counts: list(&value["counts"], count)?,
            nanoseconds: list(&value["nanoseconds"], time)?.into_iter().collect(),
            first_error: value["first_error"].as_str().map(Error::new),
            ..Self::default()
        })
    }

    pub(super) fn add(&mut self, records: usize, tally: Tally) {
        self.records += records as u64;
        for (status, rows) in tally.counts {
            add_count(&mut self.counts, status, rows);
        }
        for time in tally.times {
            let time = time.as_nanos() as u64;
            let cut = (time >> 7).checked_ilog2().unwrap_or(0);
            *self.nanoseconds.entry(time >> cut << cut).or_default() += 1;
        }
        self.first_error = self.first_error.take().or(tally.first_error);
    }

    /// Whether the exit status is 1.
    pub fn failed(&self) -> bool {
        self.missed_target || self.counts.iter().any(|(status, _)| status.failed)
    }

    /// Stops the clock, writes the `--summary` file and prints the closing line.
    pub(super) fn close(&mut self, options: &Options, file: Option<Output>) -> Result<()> {
        *self = std::mem::take(self).stopped();
        if let Some(mut file) = file {
            file.write(&self.to_csv(options))?;
            file.finish()?;
        }
        if !options.quiet {
            super::tell(&*self);
        }
        Ok(())
    }

    fn rate(&self) -> f64 {
        self.records as f64 / self.elapsed.as_secs_f64().max(1e-9)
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
        rows.extend(self.counts.iter().map(|(status, count)| (status.word, count.to_string())));
        rows.push(("seconds", format!("{:.6}", self.elapsed.as_secs_f64())));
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
        rows.push(("version", env!("CARGO_PKG_VERSION").into()));

        let mut out = Vec::new();
        for (name, value) in rows {
            out.extend_from_slice(format!("{name},{value}").as_bytes());
            let start = out.len() - value.len();
            escape_csv(&mut out, start);
            out.push(b'\n');
        }
        out
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.records == 1 { "" } else { "s" };
        let seconds = self.elapsed.as_secs_f64();
        write!(f, "{} record{plural} in {seconds:.3} s", HumanCount(self.records))?;
        if self.records > 1 && self.rate() >= 10. {
            write!(f, " ({} a second)", HumanCount(self.rate() as u64))?;
        }
        for (place, (status, count)) in self.counts.iter().enumerate() {
            let separator = if place == 0 { ':' } else { ',' };
            write!(f, "{separator} {} {}", HumanCount(*count), status.word)?;
        }
        self.first_error.as_ref().map_or(Ok(()), |error| write!(f, "\nfirst error: {error}"))
    }
}

#[test]
fn percentiles_are_within_one_percent() {
    let mut summary = Summary::default();
    assert_eq!(summary.seconds_at(0.5), None);
    let times = (1..=1000).map(Duration::from_millis).collect();
    summary.add(1000, Tally { times, ..Tally::default() });
    for quantile in [0.5, 0.99, 1.] {
        assert!((summary.seconds_at(quantile).unwrap() / quantile - 1.).abs() < 0.01);
    }
}
