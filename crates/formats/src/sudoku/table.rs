//! Puzzles in a table: all cells in one column, or a column for each cell.

use std::sync::Arc;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::Puzzle;

use super::columns::{ColumnFinder, cell, chosen, in_order, marks_in};
use super::marks::{Mark, side_for};
use super::notation::Notation;
use super::{Hints, Plan, Record, Stated, Want, response};
use crate::input::{Fault, Reader, Table, TableRow, to_text};

pub(super) fn open<T: Record>(
    table: Table,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    if table.sample().is_empty() {
        bail!("no puzzles in the file");
    }
    let mut finder = ColumnFinder::new(&table);
    let second = hints.second_column.as_ref().map(|choice| chosen(&table, choice)).transpose()?;
    second.iter().for_each(|columns| finder.take(columns));
    let puzzle = match &hints.column {
        Some(choice) => chosen(&table, choice)?,
        None => finder.puzzles()?,
    };
    finder.take(&puzzle);
    let cells = || {
        let cells =
            table.sample().iter().map(|row| marks_in(row, &Vec::from_iter(puzzle.clone())).len());
        cells.filter(|&cells| side_for(cells).is_some()).min().unwrap_or(81)
    };
    let solution = match want {
        _ if second.is_some() => second,
        Want::Answers => Some(finder.answers(cells())?),
        Want::Solutions => finder.solutions()?.or(finder.called_solution()),
        _ if want.solutions() => finder.solutions()?,
        _ => None,
    };
    if want == Want::Answers
        && hints.second_column.is_none()
        && finder.count_possible_answers(cells()) > 1
        && let Some(answers) = &solution
    {
        hints.note(format_args!(
            "judging column {}; --answer-column names another",
            table.name(answers.start)
        ));
    }
    if want == Want::CopiesWithSolutions {
        solution.iter().for_each(|columns| finder.take(columns));
        for name in finder.others().map(|column| table.name(column)) {
            hints.note(format_args!("column {name} holds grids too, and is copied as it is"));
        }
    }

    let group = match &hints.group_column {
        Some(column) if column.is_required => Some(table.chosen(&column.name)?),
        column => column.as_ref().and_then(|column| table.find(&column.name)),
    };
    let puzzle = in_order(&table, puzzle);
    let solution = solution.map(|columns| in_order(&table, columns));
    let marks: Vec<Vec<Mark>> = table.sample().iter().map(|row| marks_in(row, &puzzle)).collect();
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
    Ok(table.reader_with_shortcut(&used, shortcut, move |row| {
        let puzzle = match plan.puzzle[..] {
            [column] => notation.parse(row.get(column))?,
            _ => parse_cells(row, &plan.puzzle, &notation)?,
        };
        let stated = match &plan.solution {
            None => Stated::Absent,
            Some(columns) if columns.len() == 1 && want == Want::Answers => {
                response::read(row.get(columns[0]), &puzzle, &notation)
            }
            Some(columns) if columns.len() == 1 => {
                notation.parse_stated(row.get(columns[0]), puzzle.shape())
            }
            Some(columns) => {
                Stated::of(parse_cells(row, columns, &notation).map_err(|fault| fault.cause))
            }
        };
        let mut record = T::new(puzzle, |_| stated, &plan);
        group.inspect(|&column| record.set_group(row.get(column)));
        Ok(record)
    }))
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

/// Spreadsheets keep 15 digits of a number and write zeros for the rest. Says so if that has
/// happened to all these fields.
pub(super) fn check_digits_kept<'a>(fields: impl Iterator<Item = &'a [u8]>, hints: &Hints) -> bool {
    let (mut count, mut was_full) = (0, false);
    for field in fields {
        let text = to_text(field);
        let digits = text.trim().trim_matches('0');
        if text.trim().len() < 64
            || !(7..=15).contains(&digits.len())
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            return false;
        }
        (count, was_full) = (count + 1, was_full || digits.len() == 15 && !digits.contains('0'));
    }
    if count > 1 || was_full {
        hints.remark(
            "the grids are all zeros after 15 digits: a spreadsheet took them for numbers; \
             export them again, as text",
            true,
        );
    }
    count > 1 || was_full
}
