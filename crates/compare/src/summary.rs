//! From runs to statistics: one line for each contender and thread count on each corpus.

use ludograph_base::{Result, bail};
use ludograph_batch::{Fields, Row, Status};

use super::run::{Run, mean};
use super::units::{self, round};

/// The runs of one task on one corpus.
pub(super) struct Comparison<'a> {
    /// The first run, for the columns that all share.
    pub(super) setting: &'a Run,
    pub(super) corpus: &'a str,
    /// The best contender comes first, and each one's thread counts rise.
    pub(super) lines: Vec<Line<'a>>,
}

/// The repeats of one contender on one number of threads.
pub(super) struct Line<'a> {
    pub(super) runs: Vec<&'a Run>,
    pub(super) rate: Estimate,
    /// Its rate over the baseline's.
    pub(super) ratio: Option<Estimate>,
    /// Its rate over its own on the fewest threads.
    pub(super) speed_up: Option<f64>,
    pub(super) efficiency: Option<f64>,
    /// Whether this is the contender's lowest thread count.
    pub(super) has_fewest_threads: bool,
}

/// A geometric mean, with its 95% confidence interval if there are several values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) interval: Option<(f64, f64)>,
}

impl Estimate {
    /// Needs at least one value. A zero has no logarithm, so it gives the arithmetic mean instead.
    fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        if values.contains(&0.) {
            return Self { value: values.iter().sum::<f64>() / count, interval: None };
        }
        let centre = values.iter().map(|value| value.ln()).sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value.ln() - centre).powi(2)).sum();
        let interval = (values.len() > 1).then(|| {
            let margin = student(values.len() - 1) * (squares / (count - 1.) / count).sqrt();
            ((centre - margin).exp(), (centre + margin).exp())
        });
        Self { value: centre.exp(), interval }
    }
}

/// The 97.5% point of Student's t. Past the table, Fisher's expansion is within 0.1%.
fn student(freedom: usize) -> f64 {
    const TABLE: [f64; 7] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let n = freedom as f64;
    TABLE
        .get(freedom - 1)
        .copied()
        .unwrap_or(1.96 + 2.3723 / n + 2.8225 / n.powi(2) + 2.556 / n.powi(3))
}

/// Gathers items with equal keys, in order of first appearance.
pub(super) fn group<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().rfind(|group| key(&group[0]) == key(&item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

pub(super) fn comparisons(runs: &[Run]) -> Result<Vec<Comparison<'_>>> {
    // Files of one name in different folders are told apart by their length, where that differs.
    let groups = group(runs, |&run| (&run.family, &run.task, &run.corpus, run.records));
    groups.into_iter().map(Comparison::new).collect()
}

impl<'a> Comparison<'a> {
    fn new(runs: Vec<&'a Run>) -> Result<Self> {
        let (setting, corpus) = (runs[0], &runs[0].corpus);
        if runs
            .iter()
            .any(|run| (&run.hardware, &run.version) != (&setting.hardware, &setting.version))
        {
            bail!("{corpus}: the runs are from different machines or versions; report them apart");
        }
        let mut contenders: Vec<Vec<Line>> =
            group(runs, |&run| &run.algorithm).into_iter().map(Line::by_threads).collect();

        let baseline = contenders.iter().find(|lines| lines[0].name() == setting.baseline);
        let baseline: Vec<_> =
            baseline.into_iter().flatten().map(|line| line.runs.clone()).collect();
        for line in contenders.iter_mut().flatten() {
            let alike = baseline.iter().find(|runs| runs[0].threads == line.threads());
            line.ratio = alike.or(baseline.first()).and_then(|runs| paired_ratio(&line.runs, runs));
        }

        // Speed on a few easy records does not win: a contender must finish about as much as any.
        let most = contenders.iter().map(|lines| lines[0].finished_share()).fold(0., f64::max);
        let finishes_less = |line: &Line| line.finished_share() < 0.99 * most;
        contenders.sort_by(|a, b| {
            finishes_less(&a[0])
                .cmp(&finishes_less(&b[0]))
                .then(b[0].rate.value.total_cmp(&a[0].rate.value))
        });
        Ok(Self { setting, corpus, lines: contenders.into_iter().flatten().collect() })
    }

    /// One line for each contender, best first.
    pub(super) fn ranking(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(|line| line.has_fewest_threads)
    }

    pub(super) fn records(&self) -> u32 {
        self.lines[0].runs[0].records
    }

    /// Who won and by how much.
    pub(super) fn verdict(&self) -> String {
        let (best, next) = (&self.lines[0], self.ranking().nth(1));
        let rate = units::number(best.rate.value);
        let margin = next.and_then(|next| Some((next, paired_ratio(&best.runs, &next.runs)?)));
        match margin {
            _ if best.finished_share() == 0. => "Nothing was finished.".into(),
            Some((next, ratio)) if ratio.value < 1. => {
                format!(
                    "{} finishes most, at {rate} a second; {} is faster on what it finishes.",
                    best.name(),
                    next.name()
                )
            }
            Some((next, ratio)) if ratio.interval.is_some_and(|(low, _)| low <= 1.) => {
                format!(
                    "{} is fastest at {rate} a second, but within noise of {}.",
                    best.name(),
                    next.name()
                )
            }
            Some((next, ratio)) => {
                let ratio = units::ratio(ratio.value);
                format!("{} is fastest at {rate} a second, {ratio} {}.", best.name(), next.name())
            }
            None => format!("{} finishes {rate} a second.", best.name()),
        }
    }
}

/// The ratio of two contenders' rates. Runs on the same records are paired, to cancel their luck.
fn paired_ratio(runs: &[&Run], others: &[&Run]) -> Option<Estimate> {
    let records = |run: &Run| (run.seed, run.repeat, run.records);
    let ratio = |run: &&Run| {
        Some(run.rate() / others.iter().find(|other| records(other) == records(run))?.rate())
    };
    let ratios: Vec<f64> = runs.iter().filter_map(ratio).collect();
    let sound = !ratios.is_empty() && ratios.iter().all(|ratio| ratio.is_normal());
    sound.then(|| Estimate::of(&ratios))
}

impl<'a> Line<'a> {
    fn by_threads(mut runs: Vec<&'a Run>) -> Vec<Self> {
        runs.sort_by_key(|run| run.threads);
        let groups = group(runs, |run| run.threads);
        let line = |runs: &Vec<&'a Run>| {
            let speed_up = paired_ratio(runs, &groups[0]).filter(|_| groups.len() > 1);
            let speed_up = speed_up.map(|speed_up| speed_up.value);
            let ideal = runs[0].threads as f64 / groups[0][0].threads as f64;
            Self {
                runs: runs.clone(),
                rate: Estimate::of(&runs.iter().map(|run| run.rate()).collect::<Vec<_>>()),
                ratio: None,
                speed_up,
                efficiency: speed_up.map(|speed_up| speed_up / ideal),
                has_fewest_threads: ideal == 1.,
            }
        };
        groups.iter().map(line).collect()
    }

    pub(super) fn name(&self) -> &'a str {
        &self.runs[0].algorithm
    }

    pub(super) fn threads(&self) -> u32 {
        self.runs[0].threads
    }

    pub(super) fn total(&self, count: fn(&Run) -> u32) -> u64 {
        self.runs.iter().map(|run| u64::from(count(run))).sum()
    }

    /// The share of the records begun that were finished.
    pub(super) fn finished_share(&self) -> f64 {
        self.total(|run| run.finished) as f64 / self.total(Run::begun) as f64
    }

    /// The mean over all repeats of a figure that is itself a mean over finished records.
    pub(super) fn pooled(&self, figure: fn(&Run) -> Option<f64>) -> Option<f64> {
        let weighed = self.runs.iter().filter_map(|run| Some((figure(run)?, run.finished as f64)));
        let sum = mean(weighed.clone().map(|(figure, weight)| figure * weight))?;
        Some(sum / mean(weighed.map(|(_, weight)| weight))?).filter(|mean| mean.is_finite())
    }

    /// The median over repeats of a quantile. One that is missing ranks last.
    pub(super) fn median(&self, quantile: fn(&Run) -> Option<f64>) -> Option<f64> {
        let mut values: Vec<f64> = self.runs.iter().filter_map(|run| quantile(run)).collect();
        values.sort_by(f64::total_cmp);
        values.get(self.runs.len() / 2).copied()
    }

    pub(super) fn maximum(&self) -> Option<f64> {
        self.runs.iter().try_fold(0., |most, run| Some(run.max_seconds?.max(most)))
    }

    /// What a reader must know before trusting the figures.
    pub(super) fn notes(&self) -> String {
        let (begun, records) = (self.total(Run::begun), self.total(|run| run.records));
        let part =
            |count: u64, what: &str| (count > 0).then(|| format!("{count} of {begun} {what}"));
        let notes = [
            part(self.total(|run| run.timeouts), "timed out"),
            part(self.total(|run| run.gave_up), "given up"),
            (begun < records)
                .then(|| format!("sampled {}", units::percent(begun as f64 / records as f64))),
            self.runs.iter().any(|run| !run.checked).then(|| "answers unchecked".into()),
            self.median(|run| run.startup_seconds).map(|time| {
                let is_counted = self.runs[0].startup_counted == Some(true);
                let how = if is_counted { "in each record's time" } else { "not counted" };
                format!("start-up {}, {how}", units::seconds(time))
            }),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl Row for Line<'_> {
    fn status(&self) -> Status {
        Status::SOLVED
    }

    fn fields(&self, out: &mut impl Fields) {
        let run = self.runs[0];
        let rounded = |value: Option<f64>| value.map(|value| round(value, 6));
        let ends =
            |estimate: Option<Estimate>| estimate.and_then(|estimate| estimate.interval).unzip();
        out.field("family", &run.family);
        out.field("corpus", &run.corpus);
        out.field("algorithm", &run.algorithm);
        out.field("threads", &run.threads);
        out.field("repeats", &self.runs.len());
        out.field("records", &self.total(|run| run.records));
        out.field("finished", &self.total(|run| run.finished));
        out.field("timeouts", &self.total(|run| run.timeouts));
        out.field("gave_up", &self.total(|run| run.gave_up));
        out.field("checked", &self.runs.iter().all(|run| run.checked));
        out.field("rate", &round(self.rate.value, 6));
        out.field("rate_low", &rounded(ends(Some(self.rate)).0));
        out.field("rate_high", &rounded(ends(Some(self.rate)).1));
        out.field("mean_seconds", &rounded(self.pooled(|run| run.mean_seconds)));
        out.field("median_seconds", &self.median(|run| run.median_seconds));
        out.field("p99_seconds", &self.median(|run| run.p99_seconds));
        out.field("max_seconds", &self.maximum());
        out.field("nodes", &self.pooled(|run| run.nodes).map(|nodes| round(nodes, 9)));
        out.field("effort", &self.pooled(|run| run.effort).map(|effort| round(effort, 9)));
        out.field("effort_unit", &run.effort_unit);
        out.field("baseline", &run.baseline);
        out.field("ratio", &rounded(self.ratio.map(|ratio| ratio.value)));
        out.field("ratio_low", &rounded(ends(self.ratio).0));
        out.field("ratio_high", &rounded(ends(self.ratio).1));
        out.field("parallel_efficiency", &rounded(self.efficiency));
        out.field("task", &run.task);
        out.field("seed", &run.seed);
        out.field("hardware", &run.hardware);
        out.field("version", &run.version);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(algorithm: &str, threads: u32, repeat: u32, finished: u32, seconds: f64) -> Run {
        let (algorithm, baseline, timeouts) = (algorithm.into(), "slow".into(), 100 - finished);
        let run = Run { baseline, records: 100, timeouts, ..Run::default() };
        Run { algorithm, threads, repeat, finished, seconds, ..run }
    }

    #[test]
    fn intervals_follow_students_t() {
        for (freedom, published) in
            [(1, 12.706), (8, 2.306), (10, 2.228), (30, 2.042), (120, 1.980)]
        {
            assert!((student(freedom) / published - 1.).abs() < 1e-3, "{freedom}");
        }
        // The logarithms to base 2 are 1, 2 and 3: mean 2, standard error 1 / sqrt(3).
        let Estimate { value, interval } = Estimate::of(&[2., 4., 8.]);
        let (low, high) = interval.unwrap();
        assert_eq!([low, value, high].map(|x| round(x, 3)), [0.715, 4., 22.4]);
        assert_eq!(Estimate::of(&[0., 3.]), Estimate { value: 1.5, interval: None });
    }

    #[test]
    fn ratios_pair_repeats_and_a_quitter_does_not_win() {
        let runs = [
            run("slow", 1, 1, 100, 8.),
            run("slow", 1, 2, 100, 16.),
            run("quitter", 1, 1, 10, 0.001),
            run("fast", 1, 2, 100, 4.),
            run("fast", 1, 1, 100, 2.),
            run("fast", 4, 1, 100, 1.),
        ];
        let comparison = &comparisons(&runs).unwrap()[0];
        let order: Vec<_> =
            comparison.lines.iter().map(|line| (line.name(), line.threads())).collect();
        assert_eq!(order, [("fast", 1), ("fast", 4), ("slow", 1), ("quitter", 1)]);
        let (low, high) = comparison.lines[0].ratio.unwrap().interval.unwrap();
        assert_eq!([round(low, 6), round(high, 6)], [4., 4.]);
        assert_eq!(round(comparison.lines[1].efficiency.unwrap(), 6), 0.5);
        assert_eq!(comparison.verdict(), "fast is fastest at 35.4 a second, 4× slow.");
        assert_eq!(comparison.lines[3].notes(), "90 of 100 timed out; answers unchecked");
    }
}
