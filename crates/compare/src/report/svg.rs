//! Two kinds of chart, drawn as SVG: one row for each contender, and one curve for each.

use std::fmt::Write;

use super::escape;

const WIDTH: f64 = 560.;
const ROW: f64 = 20.;
const AXIS: f64 = 42.;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Linear,
    Log,
    /// The logarithm of one more than the value, for counts that may be 0.
    Count,
}

impl Scale {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => value.max(1e-12).log10(),
            Self::Count => (1. + value).log10(),
        }
    }
}

pub(super) struct Axis {
    title: String,
    scale: Scale,
    /// There are at least two ticks. The first and the last are the ends of the axis.
    ticks: Vec<f64>,
    label: fn(f64) -> String,
}

impl Axis {
    /// An axis with round ends that holds all `values`. A linear one steps by at least `unit`.
    pub(super) fn new(
        title: impl Into<String>,
        scale: Scale,
        values: impl Iterator<Item = f64>,
        unit: f64,
        label: fn(f64) -> String,
    ) -> Self {
        let values = values.filter(|&value| value > 0. || scale != Scale::Log);
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = range.unwrap_or((1., 1.));
        let steps = |from: f64, to: f64, step: f64| {
            let first = (from / step).floor();
            let count = ((to / step).ceil() - first).max(1.) as usize;
            (0..=count).map(move |index| (first + index as f64) * step)
        };
        let powers = |from: f64, to: f64| {
            let step = ((to - from) / 8.).ceil().max(1.);
            steps(from, to, step).map(|power| 10f64.powf(power))
        };
        let ticks = match scale {
            Scale::Linear => {
                let rough = ((most - least) / 7.).max(unit);
                let power = 10f64.powf(rough.log10().floor());
                let step = [1., 2., 5., 10.]
                    .map(|step| step * power)
                    .into_iter()
                    .find(|&step| step >= rough);
                steps(least, most, step.unwrap_or(rough)).collect()
            }
            Scale::Log => powers(least.log10(), most.log10()).collect(),
            Scale::Count if least < 1. => {
                [0.].into_iter().chain(powers(0., most.max(1.).log10())).collect()
            }
            Scale::Count => powers(least.log10(), most.log10()).collect(),
        };
        Self { title: title.into(), scale, ticks, label }
    }

    /// Where a value lies between two coordinates.
    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let [first, value, last] =
            [self.ticks[0], value, self.ticks[self.ticks.len() - 1]].map(|x| self.scale.apply(x));
        from + ((value - first) / (last - first)).clamp(0., 1.) * (to - from)
    }
}

/// The contender that a row or a curve shows. `color` picks a class of the style sheet.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub(super) name: &'a str,
    pub(super) color: usize,
}

pub(super) enum Mark {
    /// A bar from the start of the axis.
    Bar(f64),
    Box(f64, f64),
    Whisker(f64, f64),
    Tick(f64),
}

pub(super) struct Row<'a> {
    pub(super) series: Series<'a>,
    pub(super) marks: Vec<Mark>,
    pub(super) note: String,
}

pub(super) struct Curve<'a> {
    pub(super) series: Series<'a>,
    pub(super) points: Vec<(f64, f64)>,
}

struct Svg(String);

/// Like `write!`, but without the result, because writing to a string cannot fail.
macro_rules! draw {
    ($svg:expr, $($text:tt)*) => {{
        let _ = write!($svg.0, $($text)*);
    }};
}

impl Svg {
    fn new(title: &str, height: f64) -> Self {
        let title = escape(title);
        Self(format!(r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}">"#))
    }

    fn line(&mut self, class: &str, from: (f64, f64), to: (f64, f64)) {
        draw!(
            self,
            r#"<path class="{class}" d="M{:.1} {:.1}L{:.1} {:.1}"/>"#,
            from.0,
            from.1,
            to.0,
            to.1
        );
    }

    fn text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        draw!(self, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(text));
    }

    fn block(&mut self, left: f64, right: f64, middle: f64) {
        let (top, width) = (middle - 6., (right - left).max(1.));
        draw!(self, r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="12" rx="2"/>"#);
    }

    fn open(&mut self, series: Series) {
        draw!(self, r#"<g class="owner c{}"><title>{}</title>"#, series.color, escape(series.name));
    }

    fn horizontal_axis(&mut self, axis: &Axis, left: f64, right: f64, bottom: f64) {
        for &tick in &axis.ticks {
            let x = axis.place(tick, left, right);
            self.line("grid", (x, 6.), (x, bottom));
            self.text("soft middle", x, bottom + 15., &(axis.label)(tick));
        }
        self.text("soft middle", (left + right) / 2., bottom + 34., &axis.title);
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(16) {
        Some(_) => name.chars().take(15).chain(['…']).collect(),
        None => name.into(),
    }
}

/// A chart with a row of marks for each contender.
pub(super) fn rows(title: &str, axis: &Axis, rows: &[Row]) -> String {
    let (left, right, bottom) = (118., WIDTH - 112., 6. + ROW * rows.len() as f64);
    let mut svg = Svg::new(title, bottom + AXIS);
    svg.horizontal_axis(axis, left, right, bottom);
    let x = |value| axis.place(value, left, right);
    for (index, row) in rows.iter().enumerate() {
        let y = 6. + ROW * (index as f64 + 0.5);
        svg.open(row.series);
        svg.text("end", left - 8., y + 4., &shortened(row.series.name));
        for mark in &row.marks {
            match *mark {
                Mark::Bar(value) => svg.block(left, x(value), y),
                Mark::Box(low, high) => svg.block(x(low), x(high), y),
                Mark::Whisker(low, high) => svg.line("ink", (x(low), y), (x(high), y)),
                Mark::Tick(value) => svg.line("ink", (x(value), y - 6.), (x(value), y + 6.)),
            }
        }
        svg.text("start", right + 8., y + 4., &row.note);
        svg.0 += "</g>";
    }
    svg.0 + "</svg>"
}

/// A chart of curves. The straight line `guide` is drawn dashed, behind them.
pub(super) fn curves(
    title: &str,
    [across, up]: [&Axis; 2],
    curves: &[Curve],
    guide: &[(f64, f64)],
) -> String {
    let (left, right, bottom) = (60., WIDTH - 150., (16. * curves.len() as f64 + 6.).max(220.));
    let mut svg = Svg::new(title, bottom + AXIS);
    svg.horizontal_axis(across, left, right, bottom);
    for &tick in &up.ticks {
        let y = up.place(tick, bottom, 6.);
        svg.line("grid", (left, y), (right, y));
        svg.text("soft end", left - 6., y + 4., &(up.label)(tick));
    }
    let (middle, name) = (-bottom / 2., escape(&up.title));
    draw!(
        svg,
        r#"<text class="soft middle" transform="rotate(-90)" x="{middle}" y="12">{name}</text>"#
    );
    let place = |&(x, y): &(f64, f64)| (across.place(x, left, right), up.place(y, bottom, 6.));
    if let [first, .., last] = guide {
        svg.line("guide", place(first), place(last));
    }
    // The best is drawn last, on top.
    for (index, curve) in curves.iter().enumerate().rev() {
        svg.open(curve.series);
        let points: Vec<_> =
            curve.points.iter().map(place).map(|(x, y)| format!("{x:.0} {y:.0}")).collect();
        draw!(svg, r#"<path class="curve" d="M{}"/>"#, points.join("L"));
        for (x, y) in curve.points.iter().map(place).filter(|_| points.len() <= 12) {
            draw!(svg, r#"<circle cx="{x:.0}" cy="{y:.0}" r="2.5"/>"#);
        }
        let y = 12. + 16. * index as f64;
        svg.line("curve", (right + 16., y), (right + 36., y));
        svg.text("start", right + 42., y + 4., &shortened(curve.series.name));
        svg.0 += "</g>";
    }
    svg.0 + "</svg>"
}

#[test]
fn an_axis_holds_its_values_between_round_ends() {
    let ticks = |scale, values: &[f64]| {
        Axis::new("", scale, values.iter().copied(), 1., |_| String::new()).ticks
    };
    assert_eq!(ticks(Scale::Log, &[0., 30., 2000.]), [10., 100., 1000., 10_000.]);
    assert_eq!(ticks(Scale::Log, &[]), [1., 10.]);
    assert_eq!(ticks(Scale::Count, &[0., 42.]), [0., 1., 10., 100.]);
    assert_eq!(ticks(Scale::Linear, &[17., 37.]), [15., 20., 25., 30., 35., 40.]);
    assert_eq!(ticks(Scale::Linear, &[17.]), [17., 18.]);
}
