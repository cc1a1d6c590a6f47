//! Grids drawn row by row: plain, framed or in a sheet, with givens or pencilmarks.
//!
//! Rows with nothing between them make a *run*. A run is one grid, several, or a band of one.
//! Rows are never carried from one grid to the next, so a lost row spoils only its own.

use std::collections::VecDeque;
use std::ops::Range;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::Shape;

use super::frame::{self, Frame};
use super::line::is_solution;
use super::marks::{Look, Mark, look_at, side_for};
use super::names::is_solution_label;
use super::notation::Notation;
use super::rows::{LineKind, Row, RowLayout, counts_up};
use super::{Format, Hints, MadeColumns, Record, Stated, Want};
use crate::input::{Fault, Reader, SAMPLE_RECORDS, Text, by_record};

/// A run is cut into grids, without waiting for its end, once it has this many.
const MAX_RUN_GRIDS: usize = 1000;
/// The most empty rows of a sheet that are tried as the gap above and between grids.
const MAX_GAP: usize = 3;
/// The sections of a `.sdk` file that record play.
const PLAY_SECTIONS: [&str; 3] = ["[state]", "[pencilmarks]", "[colours]"];

pub(super) struct Block {
    line: u64,
    title: String,
    pub(super) marks: Result<Vec<Mark>>,
    pub(super) frame: Option<Frame>,
    /// Whether it is most of a grid, as against a stray row or two.
    pub(super) is_substantial: bool,
}

/// What parts one run from the next.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// The most blank lines in a row, and how many there are in a row now.
    blanks: usize,
    latest_blanks: usize,
}

pub(super) struct Blocks {
    text: Text,
    layout: RowLayout,
    /// The last title and its line, until a grid takes it.
    title: Option<(u64, String)>,
    in_play_section: bool,
    run: Vec<Row>,
    gap: Gap,
    /// A hash of the lines since the last row.
    above: u64,
    /// The runs of an unfinished grid, and the blank lines after the first of them.
    bands: Vec<Vec<Row>>,
    band_gap: usize,
    /// Whether an empty row was taken for the first or last of a grid.
    has_empty_edge: bool,
    ready: VecDeque<Block>,
    end: Option<Result<()>>,
}

impl Blocks {
    pub(super) fn new(text: Text, layout: RowLayout) -> Self {
        Self {
            text,
            layout,
            title: None,
            in_play_section: false,
            run: Vec::new(),
            gap: Gap::default(),
            above: 0,
            bands: Vec::new(),
            band_gap: 0,
            has_empty_edge: false,
            ready: VecDeque::new(),
            end: None,
        }
    }

    fn peek(&mut self) -> Option<&Block> {
        while self.ready.is_empty() && self.end.is_none() {
            match self.text.line() {
                Ok(Some(line)) => {
                    let (number, mut kind) =
                        (line.number, self.layout.classify(line.number, line.bytes));
                    match &mut kind {
                        LineKind::Row(row) => row.ruling.above = std::mem::take(&mut self.above),
                        _ => self.above = frame::with_line(self.above, line.bytes),
                    }
                    self.add_line(number, kind);
                }
                Ok(None) => self.finish(),
                Err(error) => self.end = Some(Err(error)),
            }
        }
        self.ready.front()
    }

    pub(super) fn next(&mut self) -> Result<Option<Block>> {
        self.peek();
        match self.ready.pop_front() {
            None => self.end.clone().transpose().map(|_| None),
            block => Ok(block),
        }
    }

    fn add_line(&mut self, number: u64, kind: LineKind) {
        if !matches!(kind, LineKind::Row(_)) {
            self.end_run(matches!(kind, LineKind::Rule));
        }
        match kind {
            LineKind::Blank => {
                self.gap.latest_blanks += 1;
                self.gap.blanks = self.gap.blanks.max(self.gap.latest_blanks);
            }
            LineKind::Rule => self.gap.latest_blanks = 0,
            LineKind::Title(title) => {
                self.end_grid();
                self.in_play_section =
                    PLAY_SECTIONS.iter().any(|name| title.eq_ignore_ascii_case(name));
                self.title = Some((number, title));
            }
            _ if self.in_play_section => {}
            LineKind::Grid(marks, label) => {
                self.end_grid();
                if let Some(label) = label.filter(|l| self.title.is_none() || is_solution_label(l))
                {
                    self.title = Some((number, label));
                }
                self.push(number, Ok(marks));
            }
            LineKind::Row(row) => {
                self.run.push(row);
                if self.run.len() == MAX_RUN_GRIDS * self.layout.side {
                    self.end_grid();
                    self.cut_run(true);
                }
            }
        }
    }

    fn finish(&mut self) {
        self.end_run(false);
        self.end_grid();
        // Too short for a row, but with no grid after it, it was the start of one.
        if let Some((line, _)) = self
            .title
            .take()
            .filter(|(_, title)| !title.is_empty() && !title.contains(char::is_alphabetic))
        {
            self.push(line, Err(Error::new("a grid begins here, and the file ends")));
        }
        self.end = Some(Ok(()));
    }

    fn end_run(&mut self, by_rule: bool) {
        if self.run.is_empty() {
            return;
        }
        let (side, gap) = (self.layout.side, std::mem::take(&mut self.gap).blanks);
        let drawn_height = self.run.last().and_then(|row| Some(side / row.ruling.box_width?));
        let height = drawn_height.unwrap_or(Shape::with_side(side).map_or(3, Shape::box_rows));
        if self.bands.is_empty() {
            let is_header =
                self.run.len() == 1 && by_rule || self.run.len() == height + 1 && height > 2;
            if is_header && counts_up(&self.run[0].marks) {
                self.run.remove(0);
            }
            if self.run.iter().all(|row| row.is_empty) {
                return self.run.clear();
            }
        }
        if let Some(first) = self.bands.first().map(Vec::len) {
            if self.bands.len() == 1 {
                self.band_gap = gap;
            }
            let rows: usize = self.bands.iter().map(Vec::len).sum();
            let most_bands = side / if side.is_multiple_of(first) { first } else { height };
            if gap > self.band_gap
                || self.bands.len() == most_bands
                || first > side / 2
                || rows + self.run.len() > side
            {
                self.end_grid();
            }
        }
        let width = self.run[0].marks.len();
        if self.bands.is_empty()
            && width != side
            && width == self.run.len()
            && side_for(width * width).is_some()
            && self.run.iter().all(|row| row.marks.len() == width)
        {
            let run = std::mem::take(&mut self.run);
            self.push(run[0].line, Ok(run.into_iter().flat_map(|row| row.marks).collect()));
        } else if self.run.len() > side {
            self.cut_run(false);
        } else {
            self.bands.push(std::mem::take(&mut self.run));
            if self.bands.iter().map(Vec::len).sum::<usize>() == side {
                self.end_grid();
            }
        }
    }

    fn end_grid(&mut self) {
        let rows: Vec<Row> = self.bands.drain(..).flatten().collect();
        if !rows.is_empty() {
            self.push_rows(&rows);
        }
    }

    /// Cuts a long run into grids. If it `goes_on`, the rows after the last whole grid are kept.
    fn cut_run(&mut self, goes_on: bool) {
        let (mut run, side) = (std::mem::take(&mut self.run), self.layout.side);
        let mut grids = grids_in(&run, side, goes_on);
        if grids.is_none()
            && (counts_up(&run[0].marks) || run[0].marks.len() != side)
            && let Some(below_header) = grids_in(&run[1..], side, goes_on)
        {
            run.remove(0);
            grids = Some(below_header);
        }
        match grids {
            Some(grids) => {
                grids.iter().for_each(|grid| self.push_rows(&run[grid.clone()]));
                if goes_on {
                    self.run = run.split_off(grids.last().map_or(run.len(), |grid| grid.end));
                }
            }
            None if run.len() < 2 * side && !run.iter().any(|row| row.is_empty) => {
                self.push_rows(&run)
            }
            None => {
                let cause = match run.iter().any(|row| row.is_empty) {
                    true => "with the empty rows here, it is unclear where each grid begins; write 0 in the blanks".into(),
                    false => format!(
                        "the {} rows from line {} on do not make grids of {side}; a row is missing or extra",
                        run.len(),
                        run[0].line
                    ),
                };
                for rows in run.chunks(side) {
                    self.push(rows[0].line, Err(Error::new(&cause)));
                }
            }
        }
    }

    fn push_rows(&mut self, rows: &[Row]) {
        let side = self.layout.side;
        if let Some(row) = rows.iter().find(|row| row.marks.len() != side) {
            let cause =
                Error::new(format_args!("a row of {} cells, {side} expected", row.marks.len()));
            self.push(row.line, Err(cause)).is_substantial = rows.len() * 2 > side;
            return;
        }
        if rows.len() != side {
            let name = self
                .title
                .as_ref()
                .map(|title| &*title.1)
                .filter(|title| !title.is_empty())
                .unwrap_or("the grid");
            let cause =
                Error::new(format_args!("{name:.60} has {} rows, {side} expected", rows.len()));
            self.push(rows[0].line, Err(cause)).is_substantial = rows.len() * 2 > side;
            return;
        }
        self.has_empty_edge |= rows[0].is_empty || rows[side - 1].is_empty;
        let marks = rows.iter().flat_map(|row| &row.marks).copied().collect();
        let rulings = || rows.iter().map(|row| row.ruling).collect::<Vec<_>>();
        self.push(rows[0].line, Ok(marks)).frame =
            frame::is_ambiguous(side).then(|| Frame::of_rows(&rulings())).flatten();
    }

    fn push(&mut self, line: u64, marks: Result<Vec<Mark>>) -> &mut Block {
        let title = self.title.take().map(|(_, title)| title).unwrap_or_default();
        self.ready.push_back_mut(Block { line, title, marks, frame: None, is_substantial: true })
    }
}

/// Where a run has its grids, if that is clear. An empty row of a sheet may be in one or between.
fn grids_in(run: &[Row], side: usize, goes_on: bool) -> Option<Vec<Range<usize>>> {
    let is_gap = |rows: &[Row]| rows.iter().all(|row| row.is_empty);
    let with_gaps = |gap_at: &dyn Fn(usize) -> usize| {
        let (mut at, mut grids) = (0, Vec::new());
        while !is_gap(&run[at..]) {
            let start = at + gap_at(at);
            let Some(grid) = run.get(start..start + side) else { return goes_on.then_some(grids) };
            if !is_gap(&run[at..start]) || is_gap(grid) {
                return None;
            }
            at = start + side;
            grids.push(start..at);
        }
        Some(grids)
    };
    let tight = with_gaps(&|at| run[at..].iter().take_while(|row| row.is_empty).count());
    if tight.as_ref().is_some_and(|grids| grids.iter().all(|grid| !run[grid.end - 1].is_empty)) {
        return tight;
    }
    let even = (0..=MAX_GAP).flat_map(|above| (0..=MAX_GAP).map(move |between| (above, between)));
    // An empty row where two grids meet is their gap, unless most grids have none.
    let is_credible = |grids: &Vec<Range<usize>>| {
        let joints = || grids.windows(2).filter(|pair| pair[0].end == pair[1].start);
        let empty =
            joints().filter(|pair| run[pair[1].start - 1].is_empty || run[pair[1].start].is_empty);
        empty.count() * 2 <= joints().count()
    };
    let mut ways: Vec<_> = even
        .filter_map(|(above, between)| with_gaps(&|at| if at == 0 { above } else { between }))
        .collect();
    ways.retain(is_credible);
    ways.dedup();
    if ways.len() > 1 {
        ways.retain(|grids| {
            grids.first().is_some_and(|first| first.start == 0)
                && grids.last().is_some_and(|last| last.end == run.len())
        });
    }
    ways.pop().filter(|_| ways.is_empty())
}

impl Block {
    pub(super) fn look(&self) -> Look {
        self.marks.as_ref().map_or(Look::Other, |marks| look_at(marks))
    }

    fn is_titled_solution(&self) -> bool {
        is_solution_label(&self.title)
    }
}

pub(super) fn open<T: Record>(
    layout: RowLayout,
    text: Text,
    hints: &Hints,
    want: Want,
    is_sdx: bool,
) -> Result<Box<dyn Reader<T>>> {
    if layout.has_unclear_margins {
        bail!(
            "empty columns on both sides make it unclear where the grid begins; write 0 in the blanks"
        );
    }
    let mut preview = Blocks::new(text.preview(), layout);
    let sample: Vec<Block> =
        std::iter::from_fn(|| preview.next().ok()?).take(SAMPLE_RECORDS).collect();
    if preview.has_empty_edge {
        hints.note(
            "an empty row at the top or bottom of a grid is taken for its blanks, not for a gap",
        );
    }
    let marks: Vec<Vec<Mark>> =
        sample.iter().filter_map(|block| block.marks.clone().ok()).collect();
    let notation = Notation::learn(&marks, false, hints);
    let notation = if is_sdx { notation.of_saved_games() } else { notation };

    let is_pair = |pair: &&[Block]| match (&pair[0].marks, &pair[1].marks) {
        (Ok(puzzle), Ok(next)) => {
            pair[0].look() == Look::Open
                && (pair[1].is_titled_solution() || is_solution(next, puzzle))
        }
        _ => false,
    };
    let solutions_lead = matches!(&sample[..], [first @ Block { marks: Ok(full), .. }, Block { marks: Ok(puzzle), .. }, ..]
        if first.is_titled_solution() && full != puzzle && is_solution(full, puzzle));
    let pairs = sample.windows(2).filter(is_pair).count() + usize::from(solutions_lead);
    let puzzles = sample.iter().filter(|block| block.look() == Look::Open).count();
    let has_solutions = hints.format != Some(Format::Blocks) && pairs > 0 && pairs * 2 >= puzzles;
    if has_solutions && !solutions_lead {
        hints.note("a full grid after a puzzle is taken for its solution; with --input-format blocks it is a record");
    }
    let has_names =
        sample.first().is_some_and(|block| block.title.starts_with(char::is_alphabetic));
    let columns = MadeColumns::new(want, has_solutions, has_names.then_some("name"))?;

    let mut blocks = Blocks::new(text, layout);
    Ok(by_record(columns.names.clone(), move || {
        let Some(mut block) = blocks.next()? else { return Ok(None) };
        let mut leading = None;
        if has_solutions
            && solutions_lead
            && block.is_titled_solution()
            && let Some(puzzle) = blocks.next()?
        {
            leading = Some(std::mem::replace(&mut block, puzzle));
        }
        let awaits_solution = has_solutions && block.look() != Look::Full;
        let is_solution = |next: &Block| next.is_titled_solution() || next.look() == Look::Full;
        let is_next = awaits_solution && !solutions_lead && blocks.peek().is_some_and(is_solution);
        let solution = if is_next { blocks.next()? } else { leading };
        let read = |block: Block, notation: &Notation| {
            let puzzle = block.marks.and_then(|marks| notation.framed(&marks, block.frame));
            puzzle.map_err(|cause| cause.at(format_args!("line {}", block.line)))
        };
        let name = has_names.then(|| block.title.clone());
        let puzzle = read(block, &notation);
        let stated = match (solution, &puzzle) {
            (Some(full), Ok(puzzle)) => Stated::of(read(full, &notation.of_shape(puzzle.shape()))),
            (Some(full), Err(_)) => Stated::of(read(full, &notation)),
            (None, _) if awaits_solution => Stated::Missing,
            (None, _) => Stated::Absent,
        };
        let mut fields = columns.fields(puzzle.as_ref().ok(), &stated);
        fields.extend(name);
        Ok(Some((
            puzzle.map(|puzzle| T::new(puzzle, |_| stated, &columns.plan)).map_err(Fault::from),
            fields,
        )))
    }))
}
