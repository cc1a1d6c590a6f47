//! A book of puzzles as PDF: the numbered puzzles, and then their solutions.

mod canvas;

use ludograph_base::{Result, named};
use ludograph_sudoku::figure::{BLACK, Figure, GREY};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, TextStr};

use self::canvas::{Align, Canvas, FONT, check_printable, text_width};

/// Lengths are in points, of which an inch has 72.
const MARGIN: f32 = 44.;
const HEADING: f32 = 34.;
const FOOTER: f32 = 16.;
const GAP: f32 = 22.;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

named!(Paper { A4 => "a4", Letter => "letter" });

impl Paper {
    fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.276, 841.89],
            Self::Letter => [612., 792.],
        }
    }
}

pub struct BookPuzzle {
    /// Stands opposite the puzzle's number: its level, or its rules.
    pub label: String,
    pub puzzle: Figure,
    pub solution: Figure,
}

pub struct Book {
    title: String,
    paper: Paper,
    per_page: usize,
}

/// A figure with the texts above its left and right corners.
type Captioned<'a> = (String, &'a str, &'a Figure);

impl Book {
    /// Fails if the title cannot be printed.
    pub fn new(title: &str, paper: Paper, per_page: usize) -> Result<Self> {
        check_printable(title)?;
        Ok(Self { title: title.into(), paper, per_page })
    }

    pub fn pdf(&self, puzzles: &[BookPuzzle]) -> Vec<u8> {
        let numbered = || (1..).zip(puzzles);
        let front: Vec<Captioned> =
            numbered().map(|(n, one)| (format!("Puzzle {n}"), &*one.label, &one.puzzle)).collect();
        let back: Vec<Captioned> =
            numbered().map(|(n, one)| (format!("Solution {n}"), "", &one.solution)).collect();
        // Nobody writes in a solution, so it may be small.
        let is_large = puzzles.iter().any(|one| one.solution.side > 12);
        let solutions_per_page = self.per_page.max(if is_large { 6 } else { 12 });

        let mut pages = Vec::new();
        for (heading, figures, per_page) in
            [(&*self.title, front, self.per_page), ("Solutions", back, solutions_per_page)]
        {
            for figures in figures.chunks(per_page) {
                pages.push(self.page(heading, pages.len() + 1, figures, per_page));
            }
        }
        self.bind(&pages)
    }

    fn page(&self, heading: &str, number: usize, figures: &[Captioned], room: usize) -> Vec<u8> {
        let [width, height] = self.paper.size();
        let (across, down) = (width - 2. * MARGIN, height - 2. * MARGIN - HEADING - FOOTER);
        let mut canvas = Canvas::new(height);
        let fitting = |text: &str, size: f32, room: f32| size.min(room / text_width(text));
        let size = fitting(heading, 18., across);
        canvas.text([width / 2., MARGIN + 14.], size, Align::Centre, BLACK, heading);

        let Arrangement { columns, size, caption, pitch } = Arrangement::best(room, across, down);
        let left = (width - columns as f32 * (size + GAP) + GAP) / 2.;
        let top = MARGIN + HEADING + (pitch - GAP - caption - size) / 2. + caption;
        for (place, (name, label, figure)) in figures.iter().enumerate() {
            let x = left + (place % columns) as f32 * (size + GAP);
            let y = top + (place / columns) as f32 * pitch;
            let (font, baseline) = (0.62 * caption, y - 0.36 * caption);
            canvas.text([x, baseline], font, Align::Left, BLACK, name);
            let font = fitting(label, font, size - font * (text_width(name) + 1.));
            canvas.text([x + size, baseline], font, Align::Right, GREY, label);
            canvas.figure(figure, [x, y], size);
        }
        canvas.text(
            [width / 2., height - MARGIN + 8.],
            9.,
            Align::Centre,
            GREY,
            &format!("Page {number}"),
        );
        canvas.finish()
    }

    /// The file holds no date, so the same puzzles give the same bytes.
    fn bind(&self, pages: &[Vec<u8>]) -> Vec<u8> {
        let [catalog, tree, font, info] = [1, 2, 3, 4].map(Ref::new);
        let page_id = |index: usize| Ref::new(5 + 2 * index as i32);
        let [width, height] = self.paper.size();
        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids((0..pages.len()).map(page_id)).count(pages.len() as i32);
        pdf.type1_font(font)
            .base_font(Name(b"Helvetica"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
        pdf.document_info(info).title(TextStr(&self.title)).creator(TextStr("Ludograph"));
        for (index, content) in pages.iter().enumerate() {
            let content_id = page_id(index).next();
            let mut page = pdf.page(page_id(index));
            page.parent(tree).media_box(Rect::new(0., 0., width, height)).contents(content_id);
            page.resources().fonts().pair(FONT, font);
            page.finish();
            pdf.stream(content_id, content);
        }
        pdf.finish()
    }
}

/// How the figures of one page lie.
struct Arrangement {
    columns: usize,
    /// The side of a figure, and the height of the line above it.
    size: f32,
    caption: f32,
    /// The distance from one row of figures to the next.
    pitch: f32,
}

impl Arrangement {
    /// The one in which `count` figures come out largest.
    fn best(count: usize, across: f32, down: f32) -> Self {
        let caption = if count <= 6 { 19. } else { 14. };
        let in_columns = |columns: usize| {
            let pitch = (down + GAP) / count.div_ceil(columns) as f32;
            let size = ((across + GAP) / columns as f32).min(pitch - caption) - GAP;
            Self { columns, size, caption, pitch }
        };
        let largest = (1..=count).rev().map(in_columns).max_by(|a, b| a.size.total_cmp(&b.size));
        largest.expect("a page has room for a figure")
    }
}
