//! The charts of one corpus. A chart for which the runs have no data is left out.

use super::axis::{Axis, Scale};
use super::svg::{self, Curve, Mark, Medium, Row, Series};
use crate::run::Run;
use crate::summary::{Comparison, Line, group};
use crate::units::{number, percent, ratio, seconds};

pub(super) struct Chart {
    pub(super) title: String,
    pub(super) caption: &'static str,
    pub(super) svg: String,
}

pub(super) struct Charts<'a> {
    pub(super) comparison: &'a Comparison<'a>,
    /// The contenders of the family, whose order gives the colours.
    pub(super) names: &'a [&'a str],
    pub(super) medium: Medium,
}

/// The share of the records begun that were finished within each time.
fn finished_by(line: &Line) -> Vec<(f64, f64)> {
    let mut buckets: Vec<[f64; 2]> =
        line.runs.iter().flat_map(|run| run.time_histogram.0.clone()).collect();
    buckets.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (begun, mut sum) = (line.total(Run::begun) as f64, 0.);
    let add = |same: &[[f64; 2]]| {
        sum += same.iter().map(|[_, count]| count).sum::<f64>();
        (same[0][0], sum / begun)
    };
    buckets.chunk_by(|a, b| a[0] == b[0]).map(add).collect()
}

/// The mean effort at each size, rising.
fn effort_by_size(line: &Line) -> Vec<(f64, f64)> {
    pooled(line.runs.iter().flat_map(|run| run.effort_by_size.0.clone()).collect())
}

/// The mean time at each value of a measure, rising.
fn time_by(line: &Line, measure: &str) -> Vec<(f64, f64)> {
    let groups = line.runs.iter().flat_map(|run| &run.time_groups);
    let groups = groups.filter(|group| group.measure == measure);
    // Many a tenth of a rating has only a record or two, which would make the curve jump about.
    pooled(
        groups
            .map(|group| [group.value.round(), group.finished.into(), group.mean_seconds])
            .collect(),
    )
}

/// Joins the repeats' triples of a size, a count and a mean into one mean for each size.
fn pooled(mut sizes: Vec<[f64; 3]>) -> Vec<(f64, f64)> {
    sizes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let pool = |same: &[[f64; 3]]| {
        let sum: f64 = same.iter().map(|[_, count, mean]| count * mean).sum();
        (same[0][0], sum / same.iter().map(|[_, count, _]| count).sum::<f64>().max(1.))
    };
    sizes.chunk_by(|a, b| a[0] == b[0]).map(pool).collect()
}

fn all_points<'a>(curves: &'a [Curve]) -> impl Iterator<Item = (f64, f64)> + 'a {
    curves.iter().flat_map(|curve| curve.points.iter().copied())
}

impl<'a> Charts<'a> {
    pub(super) fn all(&self) -> impl Iterator<Item = Chart> {
        let first = [self.throughput(), self.distribution(), self.solved()];
        let times = [&*self.comparison.setting.size_unit, "rating", "grid size"]
            .map(|measure| self.time_against(measure));
        first.into_iter().chain(times).chain([self.effort(), self.scaling()]).flatten()
    }

    fn series(&self, line: &Line<'a>) -> Series<'a> {
        Series { name: line.name(), color: super::color_of(self.names, line.name()) }
    }

    fn curves(&self, points: impl Fn(&Line) -> Vec<(f64, f64)>) -> Option<Vec<Curve<'a>>> {
        let curves = self
            .comparison
            .ranking()
            .map(|line| Curve { series: self.series(line), points: points(line) });
        let curves: Vec<_> = curves.filter(|curve| !curve.points.is_empty()).collect();
        (!curves.is_empty()).then_some(curves)
    }

    fn throughput(&self) -> Option<Chart> {
        let row = |line: &Line<'a>| {
            let mut marks = vec![Mark::Bar(line.rate.value)];
            marks.extend(line.rate.interval.map(|(low, high)| Mark::Whisker(low, high)));
            let note = match line.finished_share() {
                1. => number(line.rate.value),
                share => format!("{} ({} done)", number(line.rate.value), percent(share)),
            };
            Row { series: self.series(line), marks, note }
        };
        let rows: Vec<_> = self.comparison.ranking().map(row).collect();
        // Half the least rate leaves the shortest bar some length.
        let rates =
            self.comparison.ranking().flat_map(|line| [line.rate.value / 2., line.rate.value]);
        let axis =
            Axis::new("records finished a second (log scale)", Scale::Log, rates, 1., number);
        let caption = "Longer is better. The line is the 95% interval.";
        Some(Chart {
            svg: svg::rows(self.medium, "Throughput", &axis, &rows),
            title: "Throughput".into(),
            caption,
        })
    }

    fn distribution(&self) -> Option<Chart> {
        let curves = self.curves(finished_by)?;
        let row = |line: &Line<'a>| {
            let (series, points) = (self.series(line), finished_by(line));
            let at = |share: f64| points.iter().find(|point| point.1 >= share).map(|point| point.0);
            let (Some(first), Some(last)) = (points.first(), points.last()) else {
                let note =
                    if line.finished_share() == 0. { "none finished" } else { "timed in bulk" };
                return Row { series, marks: Vec::new(), note: note.into() };
            };
            let mut marks = vec![Mark::Whisker(first.0, last.0)];
            marks.extend(at(0.25).map(|low| Mark::Box(low, at(0.75).unwrap_or(last.0))));
            marks.extend([at(0.5), at(0.99)].into_iter().flatten().map(Mark::Tick));
            let median = line.median(|run| run.median_seconds);
            Row { series, marks, note: median.map_or("most unfinished".into(), seconds) }
        };
        let rows: Vec<_> = self.comparison.ranking().map(row).collect();
        let times = all_points(&curves).map(|point| point.0);
        let axis = Axis::new("time for one record (log scale)", Scale::Log, times, 1., seconds);
        let title = "Time distribution";
        let caption = "Boxes hold the middle half. Ticks mark the median, also written at the right, and the 99th percentile.";
        Some(Chart {
            svg: svg::rows(self.medium, title, &axis, &rows),
            title: title.into(),
            caption,
        })
    }

    fn solved(&self) -> Option<Chart> {
        let mut curves = self.curves(finished_by)?;
        curves.iter_mut().for_each(|curve| curve.points.insert(0, (curve.points[0].0, 0.)));
        let times = all_points(&curves).map(|point| point.0);
        let across =
            Axis::new("time allowed for a record (log scale)", Scale::Log, times, 1., seconds);
        let up = Axis::new("finished", Scale::Linear, [0., 1.].into_iter(), 0.2, percent);
        let title = "Solved against time";
        let caption =
            "Further left is better. A curve that ends below 100% left records unfinished.";
        Some(Chart {
            svg: svg::curves(self.medium, title, [&across, &up], &curves, &[]),
            title: title.into(),
            caption,
        })
    }

    fn time_against(&self, measure: &str) -> Option<Chart> {
        let curves = self.curves(|line| time_by(line, measure))?;
        let values = || all_points(&curves).map(|point| point.0);
        values().find(|&value| value != curves[0].points[0].0)?;
        let across = Axis::new(measure, Scale::Linear, values(), 1., number);
        let times = all_points(&curves).map(|point| point.1);
        let up = Axis::new("mean time (log scale)", Scale::Log, times, 1., seconds);
        let title = format!("Time against {measure}");
        let caption = "Over the finished records that have times of their own.";
        Some(Chart {
            svg: svg::curves(self.medium, &title, [&across, &up], &curves, &[]),
            title,
            caption,
        })
    }

    fn effort(&self) -> Option<Chart> {
        let (curves, setting) = (self.curves(effort_by_size)?, self.comparison.setting);
        let efforts = all_points(&curves).map(|point| point.1);
        let up = Axis::new(
            format!("mean {} (log scale)", setting.effort_unit),
            Scale::Count,
            efforts,
            1.,
            number,
        );
        let (title, size) =
            (format!("Effort against {}", setting.size_unit), curves[0].points[0].0);
        let caption = "Over the finished records. Less search need not mean less time.";
        if all_points(&curves).all(|point| point.0 == size) {
            let row = |curve: &Curve<'a>| {
                let effort = curve.points[0].1;
                Row { series: curve.series, marks: vec![Mark::Bar(effort)], note: number(effort) }
            };
            let title = format!("Effort at {size} {}", setting.size_unit);
            let rows: Vec<_> = curves.iter().map(row).collect();
            return Some(Chart { svg: svg::rows(self.medium, &title, &up, &rows), title, caption });
        }
        let sizes = all_points(&curves).map(|point| point.0);
        let across = Axis::new(&setting.size_unit, Scale::Linear, sizes, 1., number);
        Some(Chart {
            svg: svg::curves(self.medium, &title, [&across, &up], &curves, &[]),
            title,
            caption,
        })
    }

    fn scaling(&self) -> Option<Chart> {
        let curve = |lines: Vec<&Line<'a>>| {
            let point = |line: &&Line| Some((line.threads() as f64, line.speed_up?));
            Curve {
                series: self.series(lines[0]),
                points: lines.iter().filter_map(point).collect(),
            }
        };
        let curves = group(&self.comparison.lines, |line| line.name()).into_iter().map(curve);
        let curves: Vec<_> = curves.filter(|curve| curve.points.len() > 1).collect();
        let threads = || all_points(&curves).map(|point| point.0);
        let (least, most) = (threads().reduce(f64::min)?, threads().reduce(f64::max)?);
        let ideal = [(least, 1.), (most, most / least)];
        let speed_ups = all_points(&curves).chain(ideal).map(|point| point.1);
        let across = Axis::new("threads", Scale::Linear, threads(), 1., number);
        let up = Axis::new("speed-up", Scale::Linear, speed_ups, 0.1, ratio);
        let (title, caption) = ("Thread scaling", "The dashed line is perfect scaling.");
        Some(Chart {
            svg: svg::curves(self.medium, title, [&across, &up], &curves, &ideal),
            title: title.into(),
            caption,
        })
    }
}
