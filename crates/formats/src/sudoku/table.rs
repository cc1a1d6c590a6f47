//! Puzzles in a table: all cells in one column, or a column for each cell.

use std::ops::Range;
use std::sync::Arc;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Grid, Puzzle};

use super::columns::{ColumnFinder, cell, chosen, in_order, marks_in};
use super::marks::{Look, Mark, side_for, side_of};
use super::names::is_called;
use super::notation::{Notation, check_digits_kept};
use super::{Hints, Plan, Record, Stated, Want, prompt, response, variant};
use crate::input::{Fault, Reader, Table, TableRow, to_text};

pub(super) fn open<T: Record>(
    table: Table,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let mut finder = ColumnFinder::new(&table);
    if table.is_header_only() {
        let chosen = hints.column.as_ref().map(|choice| chosen(&table, choice)).transpose()?;
        let puzzle = chosen.or(finder.called_puzzle()).filter(|_| !want.copies());
        let used: Vec<usize> = puzzle.unwrap_or_default().collect();
        return Ok(table.reader(&used, |_| unreachable!("the table has no rows")));
    }
    if table.sample().is_empty() {
        bail!("no puzzles in the file");
    }
    let second = hints.second_column.as_ref().map(|choice| chosen(&table, choice)).transpose()?;
    let holds = |columns: &Range<usize>, test: fn(&[u8]) -> bool| {
        let mut fields = table.sample().iter().filter_map(|row| row.get(columns.start));
        columns.len() == 1 && fields.any(|field| test(field.as_bytes()))
    };
    // One column of chats may hold both the puzzles and their answers.
    let is_dialogue = |columns: &Range<usize>| holds(columns, prompt::is_answered_chat);
    let (shared, apart): (Vec<_>, Vec<_>) = second.iter().partition(|columns| is_dialogue(columns));
    apart.into_iter().for_each(|columns| finder.take(columns));
    let puzzle = match &hints.column {
        Some(choice) => chosen(&table, choice)?,
        None => finder.puzzles()?,
    };
    shared.into_iter().chain([&puzzle]).for_each(|columns| finder.take(columns));
    if want == Want::CopiesWithSolutions && is_dialogue(&puzzle) {
        bail!(
            "column {} also holds the replies, which would not fit the new puzzles; \
             give prompts and answers a column each",
            table.name(puzzle.start)
        );
    }
    let has_variants = |&column: &usize| {
        table.sample()[0].get(column).is_some_and(|field| variant::is_whole(field.as_bytes()))
    };
    if hints.column.is_none()
        && !has_variants(&puzzle.start)
        && let Some(column) = (0..table.given_names().len()).find(has_variants)
    {
        hints.note(format_args!(
            "column {} holds variants; --column chooses it",
            table.name(column)
        ));
    }
    let cells = || {
        let cells =
            table.sample().iter().map(|row| marks_in(row, &Vec::from_iter(puzzle.clone())).len());
        cells.filter(|&cells| side_for(cells).is_some()).min().unwrap_or(81)
    };
    // Beside a prompt, a worded answer is the label. Beside a bare puzzle it may be a model's attempt.
    let is_prompt = |field: &[u8]| prompt::look_inside(field) == Look::Open;
    let worded = || finder.worded_solutions(cells()).filter(|_| holds(&puzzle, is_prompt));
    let solution = match want {
        _ if second.is_some() => second,
        Want::Answers if is_dialogue(&puzzle) && finder.others(cells()).next().is_none() => {
            Some(puzzle.clone())
        }
        Want::Answers => Some(finder.answers(cells())?),
        Want::Solutions => finder.solutions()?.or_else(worded).or(finder.called_solution()),
        _ if want.solutions() => finder.solutions()?.or_else(worded),
        _ => None,
    };
    if want == Want::Answers
        && hints.second_column.is_none()
        && let Some(answers) = &solution
        // A column of this name is often the answer key, which would score perfectly.
        && (is_called(&table.name(answers.start), "solution")
            || finder.others(cells()).count() + usize::from(is_dialogue(&puzzle)) > 1)
    {
        hints.note(format_args!(
            "judging column {}; --answer-column names another",
            table.name(answers.start)
        ));
    }
    if want == Want::CopiesWithSolutions {
        solution.iter().for_each(|columns| finder.take(columns));
        for name in finder.others(cells()).map(|column| table.name(column)) {
            hints.note(format_args!("column {name} holds grids too, and is copied as it is"));
        }
    }

    let partition = hints.group_column.as_ref().and_then(|column| table.partition(&column.name));
    let partition = partition.map(String::from);
    let group = match &hints.group_column {
        _ if partition.is_some() => None,
        Some(column) if column.is_required => Some(table.chosen(&column.name)?),
        column => column.as_ref().and_then(|column| table.find(&column.name)),
    };
    let puzzle = in_order(&table, puzzle);
    let solution = solution.map(|columns| in_order(&table, columns));
    let marks = |row: &Vec<String>| {
        let own = marks_in(row, &puzzle);
        let field = row.get(puzzle[0]).filter(|_| puzzle.len() == 1 && side_of(&own).is_none());
        let inside = field.and_then(|field| prompt::puzzle(field.as_bytes(), hints.shape)?.ok());
        inside.and_then(|block| block.marks.ok()).unwrap_or(own)
    };
    let marks: Vec<Vec<Mark>> = table.sample().iter().map(marks).collect();
    let notation = Notation::learn(&marks, table.may_be_cut(), hints);
    for column in 0..table.given_names().len() {
        let fields = table.sample().iter().filter_map(|row| row.get(column)).map(String::as_bytes);
        if check_digits_kept(fields, hints) {
            break;
        }
    }
    let plan = Arc::new(Plan { written: Some(notation), puzzle, solution });
    let used: Vec<usize> = if want.copies() { Vec::new() } else { plan.puzzle.clone() };
    let plain_column =
        Some(plan.puzzle[0]).filter(|_| plan.puzzle.len() == 1 && notation.is_plain());
    let shortcut = move |row: &TableRow, records: &mut Vec<T>| {
        let symbols = plain_column.and_then(|column| row.get(column).as_array());
        symbols.is_some_and(|symbols| T::push_plain(symbols, records))
    };
    let variants = hints.variants;
    Ok(table.reader_with_shortcut(&used, shortcut, move |row| {
        let puzzle = match plan.puzzle[..] {
            [column] => notation.parse(row.get(column)).or_else(|fault| {
                variant::parse(row.get(column), variants)
                    .unwrap_or_else(|| parse_prompt(row.get(column), &notation, fault))
            })?,
            _ => parse_cells(row, &plan.puzzle, &notation)?,
        };
        let stated = match &plan.solution {
            None => Stated::Absent,
            Some(columns) if columns.len() == 1 => {
                let field = row.get(columns[0]);
                variant::stated(field, &puzzle, |plain| match want {
                    Want::Answers => response::read(field, plain, &notation),
                    _ => stated_solution(field, plain, &notation, want),
                })
            }
            Some(columns) => variant::stated(b"", &puzzle, |_| {
                Stated::of(parse_cells(row, columns, &notation).map_err(|fault| fault.cause))
            }),
        };
        let mut record = T::new(puzzle, |_| stated, &plan);
        group.inspect(|&column| record.set_group(row.get(column)));
        partition.iter().for_each(|value| record.set_group(value.as_bytes()));
        Ok(record)
    }))
}

/// A solution, alone or among words. Text with other numbers, such as reasoning, cannot be copied
/// with a new grid, as it would no longer be true.
fn stated_solution(field: &[u8], puzzle: &Puzzle, notation: &Notation, want: Want) -> Stated {
    let bare = notation.parse_stated(field, puzzle.shape());
    if !matches!(bare, Stated::Unreadable(_)) || !prompt::has_words(&to_text(field)) {
        return bare;
    }
    // A value above 9 is written as a letter, or with two digits.
    let has_no_other_number = |grid: &Grid| {
        let (cells, high) = (grid.cells(), grid.cells().iter().filter(|&&value| value > 9).count());
        let digits = field.iter().filter(|byte| byte.is_ascii_digit()).count();
        [cells.len() - high, cells.len() + high].contains(&digits)
    };
    match response::read(field, puzzle, notation) {
        Stated::Grid(grid) if want.copies() && !has_no_other_number(&grid) => Stated::Unreadable(
            Error::new("the text has other numbers, which would not fit a new grid"),
        ),
        Stated::Grid(grid) => Stated::Grid(grid),
        _ => bare,
    }
}

/// The puzzle inside a field that is not a grid itself, or else the `fault` that says why it is not.
#[inline(never)]
fn parse_prompt(field: &[u8], notation: &Notation, fault: Fault) -> Result<Puzzle, Fault> {
    // The layout of a jigsaw, or the givens of a killer, would pass for a plain puzzle.
    if field.split(u8::is_ascii_whitespace).any(variant::is_whole) {
        let cause = Error::new("a variant among other text; give it a column of its own");
        return Err(Fault { cause, ..fault });
    }
    let Some(block) = prompt::puzzle(field, notation.given_shape()) else { return Err(fault) };
    let puzzle = block.and_then(|block| notation.framed(&block.marks?, block.frame));
    puzzle.map_err(|cause| Fault { cause, ..fault })
}

#[inline(never)]
fn parse_cells(row: &TableRow, columns: &[usize], notation: &Notation) -> Result<Puzzle, Fault> {
    if let Some(missing) = columns.iter().find(|&&column| column >= row.width()) {
        return Err(Error::new(format_args!(
            "{} fields, but field {} is a cell of the grid",
            row.width(),
            missing + 1
        ))
        .into());
    }
    Ok(notation.puzzle(&columns.iter().map(|&column| cell(row.get(column))).collect::<Vec<_>>())?)
}
