//! Draws a variant as setters do. The rules that have no drawing are named below the grid.

use ludograph_sudoku::figure::{BLACK, Color, Element, Figure, GREY, Point, Stroke, THICK, THIN};
use ludograph_sudoku::grid::symbol;

use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark, Rule};
use crate::variant::{Solution, Variant};

const WHITE: Color = [255; 3];
const SHADE: Color = [205; 3];
const PALE: Color = [232; 3];
const BLUE: Color = [52, 187, 230];
const GREEN: Color = [103, 240, 103];
const PURPLE: Color = [240, 103, 240];

/// The height of a line of text below the grid.
const LINE: f32 = 0.4;

/// The four sides of a cell, as steps down and to the right.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Shapes in three layers: below the grid's lines, above them, and above those.
struct Sketch {
    geometry: Geometry,
    below: Vec<Element>,
    above: Vec<Element>,
    labels: Vec<Element>,
    /// The room that the clues outside the grid need.
    margin: f32,
}

impl Variant {
    /// The puzzle as it is set or, with a solution, filled in.
    pub fn figure(&self, solution: Option<&Solution>) -> Figure {
        let (geometry, side) = (self.geometry(), self.geometry().side());
        let mut sketch = Sketch::new(geometry);
        let mut undrawn = Vec::new();
        for rule in self.rules() {
            if !sketch.rule(rule) && !undrawn.contains(&rule.kind.name()) {
                undrawn.push(rule.kind.name());
            }
        }
        geometry.cells().zip(self.candidates()).for_each(|(cell, &mask)| sketch.marks(cell, mask));
        sketch.remarks(&undrawn);

        let mut figure = Figure { side, margin: sketch.margin, elements: sketch.below };
        figure.add_lines(1, 1, THIN);
        let boxes = geometry.shape().filter(|_| self.has_boxes());
        let (rows, columns) = boxes.map_or((side, side), |at| (at.box_rows(), at.box_columns()));
        figure.add_lines(rows, columns, THICK);
        figure.elements.extend(sketch.above.into_iter().chain(sketch.labels));
        for (cell, given) in self.givens().into_iter().enumerate() {
            match solution {
                _ if given != 0 => figure.add_digit(cell, given, BLACK),
                Some(solution) => figure.add_digit(cell, solution.0[cell], GREY),
                None => {}
            }
        }
        figure
    }

    /// The name of a clue that the figure lacks. A rule for the whole grid needs only its name.
    pub fn undrawn_clue(&self) -> Option<&'static str> {
        let mut sketch = Sketch::new(self.geometry());
        let is_clue =
            |rule: &&Rule| !rule.cells.is_empty() && !matches!(rule.kind, Kind::Unmarked(_));
        self.rules()
            .iter()
            .filter(is_clue)
            .find(|rule| !sketch.rule(rule))
            .map(|rule| rule.kind.name())
    }

    /// The digits in ASCII, and then a line that names the rules.
    pub fn text(&self, solution: Option<&Solution>) -> String {
        let digits = solution.map_or_else(|| self.givens(), |solution| solution.0.clone());
        let row = |row: &[u8]| {
            row.iter().map(|&d| char::from(symbol(d)).to_string()).collect::<Vec<_>>().join(" ")
                + "\n"
        };
        let mut names = Vec::new();
        for name in self.rules().iter().map(|rule| rule.kind.name()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let all = self.geometry().all_digits();
        let has_marks =
            self.candidates().iter().any(|&mask| mask != all && !mask.is_power_of_two());
        names.extend(has_marks.then_some("given candidates"));
        names.extend((!self.has_boxes()).then_some("no boxes"));
        let grid: String = digits.chunks(self.geometry().side()).map(row).collect();
        if names.is_empty() { grid } else { format!("{grid}Rules: {}.\n", names.join(", ")) }
    }
}

impl Sketch {
    fn new(geometry: Geometry) -> Self {
        Self { geometry, below: Vec::new(), above: Vec::new(), labels: Vec::new(), margin: 0. }
    }

    /// Draws a rule. Returns whether the drawing says all that the rule does.
    fn rule(&mut self, Rule { kind, cells }: &Rule) -> bool {
        use Kind::*;
        let points: Vec<Point> = cells.iter().map(|&cell| self.centre(cell)).collect();
        match *kind {
            Region => self.outline(cells, 0., Stroke::solid(BLACK, THICK)),
            Cage(total) => {
                self.outline(cells, 0.08, Stroke { color: BLACK, width: 0.02, is_dashed: true });
                if let (Some(total), Some(&first)) = (total, cells.iter().min()) {
                    let (label, [x, y]) = (total.to_string(), self.centre(first));
                    let half = 0.01 + 0.07 * label.len() as f32;
                    let centre = [x - 0.45 + half, y - 0.34];
                    self.labels.push(rectangle(centre, [half, 0.11], WHITE));
                    self.label(centre, 0.24, BLACK, label);
                }
            }
            Windoku => {
                for cell in self.geometry.windows().concat() {
                    self.below.insert(0, rectangle(self.centre(cell), [0.5; 2], PALE));
                }
            }
            Diagonal => {
                let ends = [0, points.len() - 1].map(|end| points[end]);
                let corners = [beyond(ends[0], ends[1], 0.707), beyond(ends[1], ends[0], 0.707)];
                self.below.push(line(corners.into(), BLUE, 0.04))
            }
            Thermo => {
                self.below.push(disc(points[0], 0.38, SHADE, None));
                self.below.push(line(points, SHADE, 0.28))
            }
            Whisper(gap) => {
                self.below.push(line(points.clone(), GREEN, 0.18));
                if gap != self.geometry.side().div_ceil(2) as i32 {
                    self.label(
                        [points[0][0] + 0.28, points[0][1] + 0.34],
                        0.22,
                        BLACK,
                        format!(">={gap}"),
                    );
                }
            }
            Renban => self.below.push(line(points, PURPLE, 0.18)),
            Palindrome => self.below.push(line(points, SHADE, 0.18)),
            Arrow { bulb } => self.arrow(&points[..bulb], &points[bulb..]),
            Marked(mark) => self.mark(middle(&points), mark),
            Quad(ref digits) => {
                let [x, y] = middle(&points);
                self.above.push(disc([x, y], 0.28, WHITE, Some(BLACK)));
                let rows = digits.len().div_ceil(2) as f32;
                for (row, pair) in digits.chunks(2).enumerate() {
                    let text = pair.iter().map(|&digit| char::from(symbol(digit as u8))).collect();
                    self.label([x, y + 0.2 * (row as f32 - (rows - 1.) / 2.)], 0.22, BLACK, text);
                }
            }
            Sandwich(total) => self.outside(beyond(points[0], points[1], 1.), total),
            LittleKiller(total) if points.len() > 1 => {
                let from = |distance| beyond(points[0], points[1], distance);
                self.outside(from(1.5), total);
                self.pointer(vec![from(1.1), from(0.78)], BLACK, 0.025);
            }
            _ => return false,
        }
        true
    }

    fn centre(&self, cell: Cell) -> Point {
        let (row, column) = self.geometry.position(cell);
        [column as f32 + 0.5, row as f32 + 0.5]
    }

    fn label(&mut self, centre: Point, size: f32, color: Color, text: String) {
        self.labels.push(Element::Text { centre, size, color, text });
    }

    fn outside(&mut self, centre: Point, clue: i32) {
        self.margin = 1.;
        self.label(centre, 0.45, BLACK, clue.to_string());
    }

    /// A line round some cells, `inset` from their edges.
    fn outline(&mut self, cells: &[Cell], inset: f32, stroke: Stroke) {
        for (&cell, (down, right)) in cells.iter().flat_map(|cell| SIDES.map(|side| (cell, side))) {
            let has = |by| self.geometry.step(cell, by).is_some_and(|next| cells.contains(&next));
            // Each end of a side turns inwards, runs straight on, or turns outwards.
            let end = |(along_down, along_right): (isize, isize)| {
                let reach = match (
                    has((along_down, along_right)),
                    has((down + along_down, right + along_right)),
                ) {
                    (false, _) => 0.5 - inset,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + inset,
                };
                let [x, y] = self.centre(cell);
                let offset = |across: isize, along: isize| {
                    across as f32 * (0.5 - inset) + along as f32 * reach
                };
                [x + offset(right, along_right), y + offset(down, along_down)]
            };
            if !has((down, right)) {
                let points = vec![end((right, down)), end((-right, -down))];
                self.above.push(Element::Line { points, stroke });
            }
        }
    }

    fn arrow(&mut self, bulb: &[Point], shaft: &[Point]) {
        let nearest =
            bulb.iter().min_by(|a, b| distance(**a, shaft[0]).total_cmp(&distance(**b, shaft[0])));
        let start = nearest.map(|&start| beyond(start, shaft[0], -0.4));
        self.pointer(start.into_iter().chain(shaft.iter().copied()).collect(), GREY, 0.04);
        for (radius, color) in [(0.42, GREY), (0.38, WHITE)] {
            self.below.push(match bulb {
                &[centre] => disc(centre, radius, color, None),
                _ => line(bulb.into(), color, 2. * radius),
            });
        }
    }

    /// A line with an arrow's head.
    fn pointer(&mut self, points: Vec<Point>, color: Color, width: f32) {
        let (tip, before) = (points[points.len() - 1], points[points.len() - 2]);
        let [x, y] = beyond(tip, before, -0.14);
        let (across, down) = (tip[1] - y, x - tip[0]);
        self.below.push(line(
            vec![[x + across, y + down], tip, [x - across, y - down]],
            color,
            width,
        ));
        self.below.push(line(points, color, width));
    }

    fn mark(&mut self, centre: Point, mark: Mark) {
        let (fill, edge, text) = match mark {
            Mark::WHITE => (WHITE, Some(BLACK), String::new()),
            Mark::BLACK => (BLACK, Some(BLACK), String::new()),
            Mark::X => (WHITE, None, "X".into()),
            Mark::V => (WHITE, None, "V".into()),
            Mark::Difference(number) => (WHITE, Some(BLACK), number.to_string()),
            Mark::Ratio(number) => (BLACK, Some(BLACK), number.to_string()),
            Mark::Total(number) => (WHITE, None, number.to_string()),
        };
        self.above.push(disc(centre, if text.is_empty() { 0.11 } else { 0.15 }, fill, edge));
        if !text.is_empty() {
            let color = if fill == BLACK { WHITE } else { BLACK };
            self.label(centre, if edge.is_some() { 0.22 } else { 0.32 }, color, text);
        }
    }

    /// A circle stands for the odd digits and a square for the even. Other candidates are listed.
    fn marks(&mut self, cell: Cell, mask: u16) {
        let (all, [x, y]) = (self.geometry.all_digits(), self.centre(cell));
        match mask {
            _ if mask == all || mask.is_power_of_two() => {}
            _ if mask == all & 0x5555 => self.below.push(disc([x, y], 0.36, SHADE, None)),
            _ if mask == all & 0xaaaa => self.below.push(rectangle([x, y], [0.34; 2], SHADE)),
            _ => {
                let digits = (1..=16).filter(|digit| mask >> (digit - 1) & 1 != 0);
                let text: String = digits.map(|digit| char::from(symbol(digit))).collect();
                self.label([x, y + 0.36], (1.5 / text.len() as f32).min(0.22), BLACK, text);
            }
        }
    }

    /// Names the rules below the grid, in lines that fit its width.
    fn remarks(&mut self, names: &[&str]) {
        if names.is_empty() {
            return;
        }
        let (side, mut lines) = (self.geometry.side(), vec![String::new()]);
        for word in format!("Not drawn: {}", names.join(", ")).split_inclusive(' ') {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() <= 6 * side => *line += word,
                _ => lines.push(word.into()),
            }
        }
        for text in lines {
            self.margin += LINE;
            let centre = [side as f32 / 2., side as f32 + self.margin - LINE / 3.];
            self.label(centre, 0.28, BLACK, text.trim_end().into());
        }
    }
}

fn line(points: Vec<Point>, color: Color, width: f32) -> Element {
    Element::Line { points, stroke: Stroke::solid(color, width) }
}

fn disc(centre: Point, radius: f32, fill: Color, edge: Option<Color>) -> Element {
    let stroke = edge.map(|color| Stroke::solid(color, 0.025));
    Element::Circle { centre, radius, fill: Some(fill), stroke }
}

fn rectangle([x, y]: Point, [across, down]: [f32; 2], fill: Color) -> Element {
    let corners = [[-across, -down], [across, -down], [across, down], [-across, down]];
    Element::Polygon { points: corners.map(|[dx, dy]| [x + dx, y + dy]).into(), fill }
}

fn middle(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32)
}

fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

/// The point that lies so far past `end`, coming from `origin`.
fn beyond(end: Point, origin: Point, by: f32) -> Point {
    let scale = by / distance(end, origin).max(0.01);
    [0, 1].map(|axis| end[axis] + scale * (end[axis] - origin[axis]))
}
