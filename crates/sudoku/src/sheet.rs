//! A sheet of drawings as one SVG document.

use std::fmt::{self, Write};

use ludograph_base::escape;

use crate::figure::{Color, Element, Figure, Point, Stroke};

/// The side of a figure's cell.
const CELL: f32 = 48.;

/// Anything square that a sheet can hold.
pub trait Drawing {
    /// The length of its side.
    fn size(&self) -> usize;

    fn caption(&self) -> &str;

    /// Appends its SVG elements, with its top left corner at the origin.
    fn draw(&self, svg: &mut String) -> fmt::Result;
}

/// A figure with its caption.
pub struct Captioned(pub Figure, pub String);

/// One SVG document with the drawings in rows of three.
pub fn svg<'a>(drawings: impl ExactSizeIterator<Item = &'a dyn Drawing> + Clone) -> String {
    const MARGIN: usize = 16;
    const CAPTION: usize = 20;
    let across = drawings.clone().map(Drawing::size).max().unwrap_or(0) + 2 * MARGIN;
    let down = across + CAPTION;
    let (width, height) =
        (across * drawings.len().clamp(1, 3), down * drawings.len().div_ceil(3).max(1));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">
<rect width="{width}" height="{height}" fill="white"/>
"#
    );
    for (index, drawing) in drawings.enumerate() {
        let (x, y) = (index % 3 * across + MARGIN, index / 3 * down + MARGIN);
        svg += &format!("<g transform=\"translate({x} {y})\">\n");
        drawing.draw(&mut svg).expect("writing to a string cannot fail");
        let (size, caption) = (drawing.size(), escape(drawing.caption()));
        let (x, y) = (size / 2, size + 22);
        svg += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"14\">{caption}</text>\n</g>\n");
    }
    svg + "</svg>\n"
}

impl Drawing for Captioned {
    fn size(&self) -> usize {
        ((self.0.side as f32 + 2. * self.0.margin) * CELL).ceil() as usize
    }

    fn caption(&self) -> &str {
        &self.1
    }

    fn draw(&self, svg: &mut String) -> fmt::Result {
        let at = |point: Point| point.map(|length| (length + self.0.margin) * CELL);
        let list = |points: &[Point]| {
            let pairs =
                points.iter().map(|&point| at(point)).map(|[x, y]| format!("{x:.1},{y:.1}"));
            pairs.collect::<Vec<_>>().join(" ")
        };
        for element in &self.0.elements {
            match *element {
                Element::Line { ref points, stroke } => writeln!(
                    svg,
                    r#"<polyline points="{}" {}/>"#,
                    list(points),
                    paint(None, Some(stroke))
                )?,
                Element::Polygon { ref points, fill } => writeln!(
                    svg,
                    r#"<polygon points="{}" {}/>"#,
                    list(points),
                    paint(Some(fill), None)
                )?,
                Element::Circle { centre, radius, fill, stroke } => {
                    let ([x, y], r, paint) = (at(centre), radius * CELL, paint(fill, stroke));
                    writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{r:.1}" {paint}/>"#)?
                }
                // The baseline is set by hand, since not every viewer can centre text vertically.
                Element::Text { centre: [x, y], size, color, ref text } => {
                    let ([x, y], size) = (at([x, y + 0.36 * size]), size * CELL);
                    let (paint, text) = (paint(Some(color), None), escape(text));
                    writeln!(
                        svg,
                        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {paint}>{text}</text>"#
                    )?
                }
            }
        }
        Ok(())
    }
}

/// The attributes that fill and outline a shape.
fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let name = |[red, green, blue]: Color| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut paint = format!(r#"fill="{}""#, fill.map_or("none".into(), name));
    if let Some(Stroke { color, width, is_dashed }) = stroke {
        paint += &format!(r#" stroke="{}" stroke-width="{:.1}" "#, name(color), width * CELL);
        paint += match is_dashed {
            true => r#"stroke-dasharray="4 3""#,
            false => r#"stroke-linecap="round" stroke-linejoin="round""#,
        };
    }
    paint
}
