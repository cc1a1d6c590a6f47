//! Two kinds of chart, drawn as SVG: one row for each contender, and one curve for each.

use std::fmt::Write;

use ludograph_base::escape;

use super::axis::Axis;

const ROW: f64 = 20.;
const AXIS: f64 = 42.;
const LEGEND_ROW: f64 = 16.;
/// About how wide a character is. Only the viewer knows the font.
const CHARACTER: f64 = 6.8;

/// A file for print has no style sheet around it. Its text is 8 pt in a column of 85 mm.
const PRINT_STYLE: &str = "text{font-family:Helvetica,Arial,sans-serif;font-size:11px;fill:#000;stroke:none}\
    .middle{text-anchor:middle}.end{text-anchor:end}.grid{stroke:#ddd;stroke-width:.7}\
    .guide{stroke:#000;stroke-dasharray:1 3}.ink{stroke:#000;stroke-width:1.2}\
    .curve{fill:none;stroke-width:1.3;stroke-linejoin:round}.block{fill:#aaa;stroke:none}";

/// In grey, curves differ by their markers and dashes. The colours are all dark.
const PRINT_COLORS: [&str; 5] = ["#000", "#0061a8", "#b34700", "#00704f", "#8a2f7a"];
const DASHES: [&str; 3] = ["none", "5 2", "1.5 2"];
/// A circle, a square, a triangle and a diamond, as paths from their middles.
const MARKERS: [&str; 4] = [
    "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0",
    "m-2.5-2.5h5v5h-5z",
    "m0-3.4l3.2 5.6h-6.4z",
    "m0-3.5l3.5 3.5l-3.5 3.5l-3.5-3.5z",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    /// Inside the report, whose style sheet gives the colours.
    Page,
    /// A file of its own, for one column of a paper.
    Print,
}

impl Medium {
    fn width(self) -> f64 {
        match self {
            Self::Page => 560.,
            Self::Print => 330.,
        }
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

struct Svg(String, Medium);

/// Like `write!`, but without the result, because writing to a string cannot fail.
macro_rules! draw {
    ($svg:expr, $($text:tt)*) => {{
        let _ = write!($svg.0, $($text)*);
    }};
}

impl Svg {
    fn new(medium: Medium, title: &str, height: f64) -> Self {
        let (title, width) = (escape(title), medium.width());
        let common = format!(r#"viewBox="0 0 {width} {height}" role="img" aria-label="{title}""#);
        let start = match medium {
            Medium::Page => format!("<svg {common}>"),
            Medium::Print => format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" width="85mm" height="{:.1}mm" {common}><title>{title}</title><style>{PRINT_STYLE}</style><rect width="{width}" height="{height}" fill="#fff"/>"##,
                85. * height / width
            ),
        };
        Self(start, medium)
    }

    fn line(&mut self, class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        draw!(self, r#"<path class="{class}" d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"/>"#);
    }

    fn text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        draw!(self, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(text));
    }

    fn block(&mut self, left: f64, right: f64, middle: f64) {
        let (top, width) = (middle - 6., (right - left).max(1.));
        draw!(
            self,
            r#"<rect class="block" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="12" rx="2"/>"#
        );
    }

    fn marker(&mut self, Series { color, .. }: Series, (x, y): (f64, f64)) {
        if self.1 == Medium::Page {
            return draw!(self, r#"<circle cx="{x:.0}" cy="{y:.0}" r="2.5"/>"#);
        }
        let is_hollow = color / MARKERS.len() % 2 == 1;
        let fill = if is_hollow { "#fff" } else { PRINT_COLORS[color % PRINT_COLORS.len()] };
        let shape = MARKERS[color % MARKERS.len()];
        draw!(self, r#"<path d="M{x:.1} {y:.1}{shape}" fill="{fill}" stroke-dasharray="none"/>"#);
    }

    fn open(&mut self, Series { name, color }: Series, has_curve: bool) {
        draw!(self, r#"<g class="owner c{color}""#);
        if self.1 == Medium::Print && has_curve {
            let (stroke, dashes) =
                (PRINT_COLORS[color % PRINT_COLORS.len()], DASHES[color % DASHES.len()]);
            draw!(self, r#" stroke="{stroke}" stroke-dasharray="{dashes}""#);
        }
        draw!(self, "><title>{}</title>", escape(name));
    }

    fn horizontal_axis(&mut self, axis: &Axis, left: f64, right: f64, bottom: f64) {
        let labels: Vec<String> = axis.ticks.iter().map(|&tick| (axis.label)(tick)).collect();
        // Where the labels would touch, only some of the ticks get theirs.
        let room = (right - left) / (labels.len() - 1) as f64;
        let every = ((widest(labels.iter()) + 3.) / room).ceil().max(1.) as usize;
        for (index, (&tick, label)) in axis.ticks.iter().zip(&labels).enumerate() {
            let x = axis.place(tick, left, right);
            self.line("grid", (x, 6.), (x, bottom));
            if index % every == 0 {
                self.text("soft middle", x, bottom + 15., label);
            }
        }
        self.text("soft middle", (left + right) / 2., bottom + 34., &axis.title);
    }
}

/// Long names tend to differ at their ends, so the middle is left out.
fn shortened(name: &str) -> String {
    match &name.chars().collect::<Vec<_>>()[..] {
        all if all.len() > 16 => {
            all[..9].iter().chain(&['…']).chain(&all[all.len() - 6..]).collect()
        }
        _ => name.into(),
    }
}

fn widest(texts: impl Iterator<Item = impl AsRef<str>>) -> f64 {
    CHARACTER * texts.map(|text| text.as_ref().chars().count()).max().unwrap_or(0) as f64
}

/// A chart with a row of marks for each contender.
pub(super) fn rows(medium: Medium, title: &str, axis: &Axis, rows: &[Row]) -> String {
    let (left, after) = match medium {
        Medium::Page => (118., 112.),
        Medium::Print => (
            widest(rows.iter().map(|row| shortened(row.series.name))) + 16.,
            widest(rows.iter().map(|row| &row.note)) + 12.,
        ),
    };
    let (right, bottom) = (medium.width() - after, 6. + ROW * rows.len() as f64);
    let mut svg = Svg::new(medium, title, bottom + AXIS);
    svg.horizontal_axis(axis, left, right, bottom);
    let x = |value| axis.place(value, left, right);
    for (index, row) in rows.iter().enumerate() {
        let y = 6. + ROW * (index as f64 + 0.5);
        svg.open(row.series, false);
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
    medium: Medium,
    title: &str,
    [across, up]: [&Axis; 2],
    curves: &[Curve],
    guide: &[(f64, f64)],
) -> String {
    // The legend stands beside the plot on the page, and in two columns below it in print.
    let (after, bottom, legend_rows) = match medium {
        Medium::Page => (150., (LEGEND_ROW * curves.len() as f64 + 6.).max(220.), 0),
        Medium::Print => (20., 180., curves.len().div_ceil(2)),
    };
    let (left, right) = (66., medium.width() - after);
    let legend = |index: usize| match medium {
        Medium::Page => (right + 16., 12. + LEGEND_ROW * index as f64),
        Medium::Print => (
            36. + 146. * (index % 2) as f64,
            bottom + AXIS + LEGEND_ROW * ((index / 2) as f64 + 0.5),
        ),
    };
    let mut svg = Svg::new(medium, title, bottom + AXIS + LEGEND_ROW * legend_rows as f64);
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
        svg.open(curve.series, true);
        let points: Vec<_> = curve.points.iter().map(place).collect();
        let path: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        draw!(svg, r#"<path class="curve" d="M{}"/>"#, path.join("L"));
        if points.len() <= 12 || medium == Medium::Print {
            // Each curve marks other points than its neighbours, which may lie on top of it.
            let step = points.len().div_ceil(12);
            let marked = points.iter().skip(index % step).step_by(step);
            marked.for_each(|&point| svg.marker(curve.series, point));
        }
        let (x, y) = legend(index);
        svg.line("curve", (x, y), (x + 24., y));
        svg.marker(curve.series, (x + 12., y));
        svg.text("start", x + 29., y + 4., &shortened(curve.series.name));
        svg.0 += "</g>";
    }
    svg.0 + "</svg>"
}
