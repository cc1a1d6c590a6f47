//! Painting figures and text on one PDF page. Points are measured from its top left corner.

use encoding_rs::WINDOWS_1252;
use ludograph_base::{Result, bail};
use ludograph_sudoku::figure::{Color, Element, Figure, Point, Stroke};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

pub(super) const FONT: Name = Name(b"F");

/// How wide Helvetica's characters from the space to the tilde are, in thousandths of its size.
#[rustfmt::skip]
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
    1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
    333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
    556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
/// The height of Helvetica's digits, as a share of its size.
const DIGIT_HEIGHT: f32 = 0.71;

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// The fonts that every PDF viewer has cover only the characters of Windows-1252.
pub(super) fn check_printable(text: &str) -> Result<()> {
    let is_missing = |c: &char| c.is_control() || WINDOWS_1252.encode(&c.to_string()).2;
    match text.chars().find(is_missing) {
        Some(missing) => bail!("the book's font has no {missing:?}; use Western European letters"),
        None => Ok(()),
    }
}

/// The width of a text of size 1. A character outside ASCII is taken to be as wide as a digit.
pub(super) fn text_width(text: &str) -> f32 {
    let width = |c: char| WIDTHS.get((c as usize).wrapping_sub(32)).copied().unwrap_or(556);
    text.chars().map(|c| f32::from(width(c))).sum::<f32>() / 1000.
}

pub(super) struct Canvas {
    content: Content,
    height: f32,
}

/// Hundredths of a point are finer than any printer, and keep the file short.
fn rounded(length: f32) -> f32 {
    (length * 100.).round() / 100.
}

fn shares(color: Color) -> [f32; 3] {
    color.map(|part| rounded(f32::from(part) / 255.))
}

impl Canvas {
    pub(super) fn new(height: f32) -> Self {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        Self { content, height }
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.content.finish().to_vec()
    }

    /// The point is on the text's baseline.
    pub(super) fn text(
        &mut self,
        [x, y]: Point,
        size: f32,
        align: Align,
        color: Color,
        text: &str,
    ) {
        if text.is_empty() {
            return;
        }
        let before = match align {
            Align::Left => 0.,
            Align::Centre => text_width(text) / 2.,
            Align::Right => text_width(text),
        };
        let [x, y] = self.on_page([x - before * size, y]);
        self.set_fill(color);
        self.content.begin_text().set_font(FONT, rounded(size)).next_line(x, y);
        self.content.show(Str(&WINDOWS_1252.encode(text).0)).end_text();
    }

    /// Paints a figure in the square of this size below and to the right of `corner`.
    pub(super) fn figure(&mut self, figure: &Figure, corner: Point, size: f32) {
        let cell = size / (figure.side as f32 + 2. * figure.margin);
        let place = |point: &Point| [0, 1].map(|i| corner[i] + (figure.margin + point[i]) * cell);
        for element in &figure.elements {
            match element {
                Element::Line { points, stroke } => {
                    self.set_stroke(stroke, cell);
                    self.trace(points.iter().map(place));
                    self.content.stroke();
                }
                Element::Polygon { points, fill } => {
                    self.set_fill(*fill);
                    self.trace(points.iter().map(place));
                    self.content.fill_nonzero();
                }
                Element::Circle { centre, radius, fill, stroke } => {
                    fill.inspect(|&fill| self.set_fill(fill));
                    stroke.inspect(|stroke| self.set_stroke(stroke, cell));
                    self.trace_circle(place(centre), radius * cell);
                    match (fill, stroke) {
                        (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
                        (Some(_), None) => self.content.fill_nonzero(),
                        (None, _) => self.content.stroke(),
                    };
                }
                Element::Text { centre, size, color, text } => {
                    let ([x, y], size) = (place(centre), size * cell);
                    self.text([x, y + size * DIGIT_HEIGHT / 2.], size, Align::Centre, *color, text);
                }
            }
        }
    }

    /// PDF measures from the bottom of the page.
    fn on_page(&self, [x, y]: Point) -> Point {
        [x, self.height - y].map(rounded)
    }

    fn set_fill(&mut self, color: Color) {
        let [red, green, blue] = shares(color);
        self.content.set_fill_rgb(red, green, blue);
    }

    fn set_stroke(&mut self, stroke: &Stroke, cell: f32) {
        let [red, green, blue] = shares(stroke.color);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(rounded(stroke.width * cell));
        self.content.set_dash_pattern(stroke.is_dashed.then(|| rounded(0.08 * cell)), 0.);
    }

    fn trace(&mut self, points: impl Iterator<Item = Point>) {
        for (index, point) in points.enumerate() {
            let [x, y] = self.on_page(point);
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    /// PDF has no circles, so each quarter is a cubic curve whose handles have the best length.
    fn trace_circle(&mut self, [x, y]: Point, radius: f32) {
        const HANDLE: f32 = 0.5523;
        self.trace([[x + radius, y]].into_iter());
        for (dx, dy) in [(radius, 0.), (0., radius), (-radius, 0.), (0., -radius)] {
            let [[x1, y1], [x2, y2], [x3, y3]] =
                [(1., HANDLE), (HANDLE, 1.), (0., 1.)].map(|(out, round)| {
                    self.on_page([x + out * dx - round * dy, y + out * dy + round * dx])
                });
            self.content.cubic_to(x1, y1, x2, y2, x3, y3);
        }
        self.content.close_path();
    }
}
