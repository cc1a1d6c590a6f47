//! One puzzle a line, alone or among other fields.

use std::ops::Range;

use ludograph_base::{Error, Result, bail};
use ludograph_variants::is_variant;

use super::marks::{Look, Mark, look, look_at, scan, side_for};
use super::names::{is_header_name, is_solution_label};
use super::notation::{Notation, check_digits_kept, plain_cells};
use super::{Hints, MadeColumns, Record, Stated, Want, first_lines, tatham, variant};
use crate::input::{
    Fault, Kept, Line, Reader, SAMPLE_RECORDS, Text, by_line_with_shortcut, checked_at_end,
    is_content, to_text,
};

const SEPARATORS: &[u8] = b" \t,;:|#=";
/// Beside a 9x9 grid, a field no longer than this is never taken for one.
const SHORT_FIELD: usize = 40;

/// The text of a line's puzzle, and of the next field if that has as many cells.
pub(super) struct LineFields {
    pub(super) puzzle: Range<usize>,
    pub(super) look: Look,
    solution: Option<Range<usize>>,
    /// How many fields before any comment could be puzzles.
    puzzles: usize,
}

impl LineFields {
    pub(super) fn of(line: &[u8]) -> Self {
        let variants = variant::on_line(line, |word| look(word) > Look::Damaged);
        let Some(puzzle) = variants.first().cloned() else { return Self::of_grids(line) };
        // After a plain puzzle, a variant is a remark on it.
        if Self::of_grids(&line[..puzzle.start]).look == Look::Open {
            return Self::of_grids(line);
        }
        let after = Self::of_grids(&line[puzzle.end..]);
        let solution = (after.look != Look::Other)
            .then(|| puzzle.end + after.puzzle.start..puzzle.end + after.puzzle.end);
        let puzzles = variants.len() + usize::from(variants.len() > 1 && solution.is_some());
        Self { puzzle, look: Look::Open, solution, puzzles }
    }

    fn of_grids(line: &[u8]) -> Self {
        if let Some((puzzle, _)) = tatham::find(line) {
            let look = look(&line[puzzle.clone()]);
            let others = usize::from(tatham::find(&line[puzzle.end..]).is_some());
            return Self { puzzle, look, solution: None, puzzles: 1 + others };
        }
        let mut start = 0;
        let spans = line.split(|byte| SEPARATORS.contains(byte)).map(|field| {
            start += field.len() + 1;
            start - field.len() - 1..start - 1
        });
        let fields: Vec<_> = spans
            .filter(|span| span.len() > 4)
            .map(|span| match look(&line[span.clone()]) {
                Look::Damaged if let Some(look) = before_full_stop(line, &span) => {
                    (look, span.start..span.end - 1)
                }
                look => (look, span),
            })
            .collect();
        // A damaged puzzle must not give way to the solution that follows it, nor a short id that
        // passes for a 4x4 grid take the place of a long puzzle.
        let longest =
            fields.iter().filter(|field| field.0 != Look::Other).map(|field| field.1.len()).max();
        let is_grid = |field: &&(Look, Range<usize>)| {
            field.0 == Look::Damaged || field.0 != Look::Other && Some(field.1.len() * 2) > longest
        };
        let mut grids = fields.iter().filter(is_grid).cloned();
        let whole = 0..line.iter().position(|&byte| byte == b'#').unwrap_or(line.len());
        let puzzles =
            grids.clone().filter(|grid| grid.0 == Look::Open && grid.1.end <= whole.end).count();
        let (first, second) = (grids.next(), grids.next());
        if let Some((look @ (Look::Open | Look::Full), puzzle)) = first {
            return match second {
                Some((Look::Open, second)) if look == Look::Full => {
                    Self { puzzle: second, look: Look::Open, solution: Some(puzzle), puzzles }
                }
                _ => Self { puzzle, look, solution: second.map(|field| field.1), puzzles },
            };
        }
        // The cells may stand apart, all along the line.
        match (look(&line[whole.clone()]), first) {
            (Look::Other | Look::Damaged, Some((look, puzzle))) => {
                Self { puzzle, look, solution: second.map(|field| field.1), puzzles }
            }
            (Look::Other | Look::Damaged, None)
                if let Some(colon) = line[whole.clone()].iter().position(|&byte| byte == b':')
                    && let look @ (Look::Open | Look::Full) = look(&line[colon + 1..whole.end]) =>
            {
                Self { puzzle: colon + 1..whole.end, look, solution: None, puzzles }
            }
            (look, _) => Self { puzzle: whole, look, solution: None, puzzles },
        }
    }

    /// The words before the puzzle, such as `Solution 3`.
    pub(super) fn label(&self, line: &[u8]) -> Option<String> {
        let label = to_text(&line[..self.puzzle.start]);
        let label = label.trim_matches(|symbol: char| !symbol.is_alphanumeric());
        let label =
            label.trim_start_matches(|symbol: char| symbol.is_numeric() || ".) ".contains(symbol));
        label.starts_with(char::is_alphabetic).then(|| label.into())
    }

    /// The line without its grids.
    fn rest(&self, line: &[u8], without_solution: bool) -> Vec<u8> {
        let mut grids = vec![self.puzzle.clone()];
        grids.extend(self.solution.clone().filter(|_| without_solution));
        grids.sort_by_key(|span| usize::MAX - span.start);
        let mut rest = line.to_vec();
        for span in grids {
            let separator = rest.get(span.end).is_some_and(|&next| next != b'#');
            rest.drain(span.start..span.end + usize::from(separator));
        }
        let is_filler = |byte: &&u8| SEPARATORS.contains(byte);
        rest.truncate(rest.len() - rest.iter().rev().take_while(is_filler).count());
        rest.trim_ascii().into()
    }
}

/// How a field looks without its last symbol, if that ends a sentence and leaves a grid.
fn before_full_stop(line: &[u8], field: &Range<usize>) -> Option<Look> {
    let is_word = |word: &&[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic);
    let before = &line[field.start.saturating_sub(80)..field.start];
    let is_sentence = before.split(|byte| SEPARATORS.contains(byte)).filter(is_word).count() >= 3;
    let grid = line[field.clone()].split_last().filter(|(end, _)| b".?!".contains(end))?.1;
    is_sentence.then(|| look(grid)).filter(|&look| look >= Look::Full)
}

/// Whether each puzzle has its solution on the next line, or QQWing's remarks below it.
pub(super) fn alternates(text: &Text) -> bool {
    let lines = first_lines(text, 9);
    let starts = ["Number of Givens: ", "The solution to the puzzle is", "1. Round: ", "Time: "];
    let is_remark = |line: &[u8]| {
        starts.iter().any(|start| line.starts_with(start.as_bytes()))
            || line.starts_with(b"There are ") && line.ends_with(b" to the puzzle.")
    };
    let grids: Vec<Vec<Mark>> = lines.iter().take(8).map(|line| scan(&line.1)).collect();
    let is_pair =
        |pair: &[Vec<Mark>]| look_at(&pair[0]) == Look::Open && is_solution(&pair[1], &pair[0]);
    let has_grid = grids.first().is_some_and(|grid| look_at(grid) > Look::Damaged);
    has_grid && lines.iter().any(|line| is_remark(&line.1))
        || grids.len() >= 4 && grids.chunks_exact(2).all(is_pair)
}

/// Whether most puzzles stand next to a line such as `Solution: …`, `A: …` or `-> …`.
pub(super) fn has_labelled_solutions(text: &Text) -> bool {
    let mut title = None;
    let grid = |(_, line): &(u64, Vec<u8>)| {
        let fields = LineFields::of(line);
        if fields.look == Look::Other {
            title = Some(to_text(line).into_owned()).filter(|title| is_solution_label(title));
            return None;
        }
        let is_marked = !line[..fields.puzzle.start]
            .trim_ascii()
            .iter()
            .all(|byte| b"0123456789,;\"".contains(byte));
        let label = title.take().or(fields.label(line)).or(is_marked.then(String::new));
        fields.solution.is_none().then(|| (label, fields.look, scan(&line[fields.puzzle])))
    };
    let grids: Vec<_> = first_lines(text, SAMPLE_RECORDS).iter().filter_map(grid).collect();
    let pairs = grids.windows(2).filter(|pair| match pair {
        [(_, Look::Open, puzzle), (Some(label), _, full)] => {
            is_solution_label(label) || is_solution(full, puzzle)
        }
        [(Some(label), _, full), (_, Look::Open, puzzle)] => {
            is_solution_label(label) && is_solution(full, puzzle)
        }
        _ => false,
    });
    let (pairs, puzzles) =
        (pairs.count(), grids.iter().filter(|grid| grid.1 == Look::Open).count());
    pairs > 0 && pairs * 2 >= puzzles
}

/// Whether `full` is a full grid that keeps the givens of `puzzle`.
pub(super) fn is_solution(full: &[Mark], puzzle: &[Mark]) -> bool {
    let kept = |(given, cell): (&Mark, &Mark)| {
        given == cell
            || given.is_blank()
            || matches!(given, Mark::Number(0) | Mark::Set(_) | Mark::Played)
    };
    full.len() == puzzle.len() && look_at(full) == Look::Full && puzzle.iter().zip(full).all(kept)
}

pub(super) fn open<T: Record>(
    mut text: Text,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let lines = first_lines(&text, SAMPLE_RECORDS);
    let found: Vec<LineFields> = lines.iter().map(|line| LineFields::of(&line.1)).collect();
    let promised = skip_preamble(&mut text, &lines, &found, hints)?;

    let grids = || lines.iter().zip(&found).filter(|(_, fields)| fields.look != Look::Other);
    let mut sample: Vec<_> =
        grids().map(|(line, fields)| scan(&line.1[fields.puzzle.clone()])).collect();
    if sample.is_empty() {
        sample.extend(lines.first().map(|line| scan(&line.1)));
    }
    let notation = Notation::learn(&sample, text.ends_in_mid_line(), hints);
    if sample.iter().any(|marks| marks.contains(&Mark::Played)) {
        hints.note("digits that are marked as placed by the player are not taken for givens");
    }
    let second = |(line, fields): (&(u64, Vec<u8>), &LineFields)| {
        Some(look(&line.1[fields.solution.clone()?]))
    };
    let seconds = |least: Look, most: Look| {
        grids().filter_map(second).filter(|look| (least..=most).contains(look)).count()
    };
    let has_solutions = match want {
        Want::Answers => seconds(Look::Damaged, Look::Open) > 0,
        _ => seconds(Look::Full, Look::Full) > seconds(Look::Open, Look::Open),
    };
    check_digits_kept(grids().map(|(line, fields)| &line.1[fields.puzzle.clone()]), hints);

    let columns = MadeColumns::new(want, has_solutions, Some("rest"))?;
    let names = columns.names.clone();
    let (is_plain, variants) = (notation.is_plain(), hints.variants);
    let shortcut = move |line: &[u8], records: &mut Vec<T>| {
        let Some((symbols, rest)) = line.split_first_chunk() else { return false };
        let stands_alone = rest.len() <= 1 + SHORT_FIELD
            && rest.first().is_none_or(|end| SEPARATORS.contains(end));
        is_plain && stands_alone && T::push_plain(symbols, records)
    };
    let reader = by_line_with_shortcut(text, names, is_content, shortcut, move |line, kept| {
        parse_fields(line, &notation, &columns, (want, variants), kept)
    });
    let Some(promised) = promised else { return Ok(reader) };
    let hints = hints.clone();
    Ok(checked_at_end(reader, move |records| {
        if records != promised {
            let text = format_args!(
                "the first line promises {promised} puzzles, but the file holds {records}"
            );
            hints.remark(text, true);
        }
        Ok(())
    }))
}

#[inline(never)]
fn parse_fields<T: Record>(
    line: Line,
    notation: &Notation,
    columns: &MadeColumns,
    (want, variants): (Want, bool),
    kept: &mut Kept,
) -> Result<T, Fault> {
    let (line, has_solutions) = (line.bytes, columns.plan.solution.is_some());
    let fields = LineFields::plain(line).unwrap_or_else(|| LineFields::of(line));
    let puzzle = match fields.puzzles {
        count if count > 1 + usize::from(has_solutions) => Err(Error::new(format_args!(
            "{count} puzzles on one line; give each a line, or choose one with --column"
        ))
        .into()),
        _ => {
            let text = &line[fields.puzzle.clone()];
            notation
                .parse(text)
                .or_else(|fault| variant::parse(text, variants).unwrap_or(Err(fault)))
        }
    };
    let stated = match (&puzzle, &fields.solution) {
        _ if !has_solutions || !want.solutions() && !kept.wanted() => Stated::Absent,
        (Ok(puzzle), Some(span)) => {
            let text = &line[span.clone()];
            variant::stated(text, puzzle, |plain| notation.parse_stated(text, plain.shape()))
        }
        _ => Stated::Missing,
    };
    if kept.wanted() {
        columns.keep(puzzle.as_ref().ok(), &stated, kept);
        let rest = fields.rest(line, matches!(stated, Stated::Grid(_)));
        if !rest.is_empty() {
            kept.push(&rest);
        }
    }
    Ok(T::new(puzzle?, |_| stated, &columns.plan))
}

impl LineFields {
    /// What [`of`](Self::of) finds in the common case, found quickly: the long fields are 81 digits
    /// and dots each, and the first alone has blanks.
    fn plain(line: &[u8]) -> Option<Self> {
        let (mut start, mut grids) = (0, [None, None]);
        while start < line.len() {
            let rest = &line[start..];
            let grid = rest
                .split_first_chunk()
                .filter(|(_, after)| after.first().is_none_or(|next| SEPARATORS.contains(next)));
            let length = match grid.and_then(|(symbols, _)| plain_cells(symbols)) {
                Some(cells) if grids[0].is_none() == cells.contains(&0) => {
                    *grids.iter_mut().find(|grid| grid.is_none())? = Some(start..start + 81);
                    81
                }
                _ => rest
                    .iter()
                    .take(SHORT_FIELD + 1)
                    .position(|byte| SEPARATORS.contains(byte))
                    .or((rest.len() <= SHORT_FIELD).then_some(rest.len()))?,
            };
            start += length + 1;
        }
        let [puzzle, solution] = grids;
        Some(Self { puzzle: puzzle?, look: Look::Open, solution, puzzles: 1 })
    }
}

/// Skips what stands above the first puzzle if it is a count or a title, and gives the count.
fn skip_preamble(
    text: &mut Text,
    lines: &[(u64, Vec<u8>)],
    found: &[LineFields],
    hints: &Hints,
) -> Result<Option<u64>> {
    let Some(first) = found.iter().position(|fields| fields.look != Look::Other) else {
        let is_cells = |line: &[u8]| {
            let marks = scan(line);
            !marks.is_empty()
                && marks.iter().all(|mark| matches!(mark, Mark::Blank | Mark::Number(_)))
        };
        if hints.format.is_none()
            && !lines.is_empty()
            && !lines.iter().any(|line| is_variant(&line.1))
            && !lines.iter().any(|line| is_cells(&line.1) || side_for(line.1.len()) == Some(9))
        {
            bail!(
                "no puzzles found; line {} begins {:?}",
                lines[0].0,
                to_text(&lines[0].1).chars().take(40).collect::<String>()
            );
        }
        return Ok(None);
    };
    let Some((number, last)) = lines[..first].last() else { return Ok(None) };
    let last = last.trim_ascii();
    if first == 1
        && last.len() < 12
        && last.first() != Some(&b'0')
        && last.iter().all(u8::is_ascii_digit)
    {
        text.skip_to(number + 1)?;
        return Ok(to_text(last).parse().ok());
    }
    // Anything else could be a damaged puzzle, and gets a row.
    let is_header =
        last == b"0" || to_text(last).split(|c: char| !c.is_alphabetic()).any(is_header_name);
    let stands_apart = lines[first].0 > number + 1 || last.ends_with(b":") || is_header;
    let has_words = |line: &(u64, Vec<u8>)| {
        let marks = scan(&line.1);
        marks.iter().filter(|mark| matches!(mark, Mark::Number(_) | Mark::Blank)).count() < 16
            || marks.iter().all(|mark| mark.is_blank())
    };
    if stands_apart && lines[..first].iter().all(has_words) {
        hints.note_titles(lines[0].0, *number);
        text.skip_to(number + 1)?;
    }
    Ok(None)
}

impl Hints {
    pub(super) fn note_titles(&self, first: u64, last: u64) {
        match first == last {
            true => self.note(format_args!("line {first} is taken for a title")),
            false => self.note(format_args!("lines {first} to {last} are taken for a title")),
        }
    }
}
