//! Which columns of a table hold the puzzles, the solutions and the answers.

use std::ops::Range;

use ludograph_base::{Result, bail};

use super::marks::{Look, Mark, look, look_at, plain_text, scan, side_for};
use super::names::{
    ANSWER_NAMES, GRID_NAMES, PROMPT_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, is_called,
};
use super::prompt;
use super::variant;
use crate::input::{Table, listed};

pub(super) fn cell(field: &[u8]) -> Mark {
    let mark = match field {
        [digit @ b'0'..=b'9'] => Some(Mark::Number(digit - b'0')),
        _ => Mark::of_token(plain_text(field).trim()),
    };
    mark.unwrap_or(Mark::UNREADABLE)
}

/// Whether a name such as `model_output` or `raw response` says that a model wrote the column.
fn is_called_response(name: &str) -> bool {
    const WORDS: [&str; 9] = [
        "model",
        "llm",
        "response",
        "completion",
        "generation",
        "generated",
        "prediction",
        "predicted",
        "reply",
    ];
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| WORDS.iter().any(|wanted| is_called(word, wanted)))
}

/// The columns that hold one grid in each row, and how most of the first rows look there.
#[derive(Clone)]
struct GridColumns {
    columns: Range<usize>,
    look: Look,
}

pub(super) fn marks_in(row: &[String], columns: &[usize]) -> Vec<Mark> {
    let field = |column: usize| row.get(column).map_or(&b""[..], |field| field.as_bytes());
    match columns.len() {
        1 => scan(field(columns[0])),
        _ => columns.iter().map(|&column| cell(field(column))).collect(),
    }
}

fn examine(table: &Table, columns: Range<usize>) -> GridColumns {
    let cells: Vec<usize> = columns.clone().collect();
    let look_in = |row: &Vec<String>| match row.get(columns.start) {
        _ if columns.len() > 1 => Some(look_at(&marks_in(row, &cells))),
        // Variants rank below plain puzzles, beside which they may be just the source.
        Some(field) if variant::is_whole(field.as_bytes()) => Some(Look::Damaged),
        field => field.filter(|field| !field.trim().is_empty()).map(|field| look(field.as_bytes())),
    };
    let mut looks: Vec<Look> = table.sample().iter().filter_map(look_in).collect();
    looks.sort();
    // A few rows of totals or of damage do not make a column something else.
    let sound = looks.iter().filter(|&&look| look >= Look::Full).count();
    let skipped = if sound * 3 >= looks.len() { looks.len() - sound } else { 0 };
    let look = looks.get((skipped + looks.len()) / 2).copied().unwrap_or(Look::Other);
    GridColumns { columns, look }
}

type Alike = fn(&str, &str) -> bool;

/// Runs of columns that hold one cell each. Names that differ only in their numbers belong together.
fn cell_runs(table: &Table) -> Vec<Range<usize>> {
    let (names, sample) = (table.given_names(), table.sample());
    let is_index = |column: usize| {
        let number = |row: &Vec<String>| row.get(column)?.trim().parse::<u64>().ok();
        let mut steps = sample.windows(2).map(|pair| number(&pair[0]).zip(number(&pair[1])));
        column == 0
            && names.iter().all(String::is_empty)
            && side_for(names.len()).is_none()
            && sample.iter().any(|row| row.last().is_some_and(|last| !last.is_empty()))
            && sample.len() > 1
            && steps.all(|step| step.is_some_and(|(a, b)| a + 1 == b))
    };
    let kind = |column: usize| {
        let is_cell = |row: &&Vec<String>| {
            !matches!(cell(row.get(column).map_or("", |field| field).as_bytes()), Mark::Unknown(_))
        };
        let stem: String = names[column].chars().filter(|c| !c.is_ascii_digit()).collect();
        let is_unnamed_index =
            column == 0 && names[0].is_empty() && !names[names.len() - 1].is_empty();
        let is_trailing = column + 1 == names.len()
            && side_for(names.len()).is_none()
            && names[column].is_empty()
            && sample.iter().all(|row| row.get(column).is_none_or(String::is_empty));
        let unused = is_unnamed_index || is_trailing;
        (sample.iter().filter(is_cell).count() * 2 > sample.len() && !is_index(column) && !unused)
            .then_some(stem)
    };
    let kinds: Vec<Option<String>> = (0..names.len()).map(kind).collect();
    let grids = |same: Alike| {
        let (mut start, mut runs) = (0, Vec::new());
        for run in
            kinds.chunk_by(|a, b| a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| same(a, b)))
        {
            let (length, half) = (run.len(), run.len() / 2);
            if side_for(length).is_some() {
                runs.push(start..start + length);
            } else if length % 2 == 0 && side_for(half).is_some() {
                runs.extend([start..start + half, start + half..start + length]);
            }
            start += length;
        }
        runs
    };
    // Failing that, names such as A1 to I9, and at last any names.
    let ways: [Alike; 3] = [|a, b| a == b, |a, b| a.len() == b.len(), |_, _| true];
    let is_sound = |run: &Range<usize>| examine(table, run.clone()).look >= Look::Full;
    ways.into_iter()
        .map(grids)
        .find(|runs| !runs.is_empty() && runs.iter().all(is_sound))
        .unwrap_or_default()
}

/// A grid's columns in the order of its cells. Names that differ only in their numbers give that
/// order, as sorting them as text puts `cell_10` before `cell_2`.
pub(super) fn in_order(table: &Table, columns: Range<usize>) -> Vec<usize> {
    let name = |column: &usize| &table.given_names()[*column];
    let stem = |column: &usize| name(column).replace(|c: char| c.is_ascii_digit(), "");
    let numbers = |column: &usize| -> Vec<u64> {
        name(column)
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|part| part.parse().ok())
            .collect()
    };
    let mut columns: Vec<usize> = columns.collect();
    // As in x0y0, x1y0, the column may be named first.
    let is_column_first =
        columns.is_sorted_by_key(|column| numbers(column).into_iter().rev().collect::<Vec<_>>());
    if !is_column_first && columns.iter().all(|column| stem(column) == stem(&columns[0])) {
        columns.sort_by_cached_key(numbers);
    }
    columns
}

/// A column by name or number, or a range such as `2-82`.
pub(super) fn chosen(table: &Table, choice: &str) -> Result<Range<usize>> {
    let range = choice
        .split_once('-')
        .and_then(|(first, last)| Some(table.chosen(first).ok()?..table.chosen(last).ok()? + 1));
    match (table.chosen(choice), range) {
        (Ok(column), _) => Ok(column..column + 1),
        (_, Some(range)) if side_for(range.len()).is_some() => Ok(range),
        (_, Some(range)) => bail!("columns {choice} are {} cells, which make no grid", range.len()),
        (Err(error), None) => Err(error),
    }
}

/// Gives roles to columns. The candidates are each column, and each run that makes a grid.
pub(super) struct ColumnFinder<'a> {
    table: &'a Table,
    all: Vec<GridColumns>,
}

impl<'a> ColumnFinder<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let singles = (0..table.given_names().len()).map(|column| column..column + 1);
        Self {
            table,
            all: singles.chain(cell_runs(table)).map(|columns| examine(table, columns)).collect(),
        }
    }

    /// Rules out columns that have been given a role.
    pub(super) fn take(&mut self, columns: &Range<usize>) {
        self.all.retain(|candidate| candidate.columns != *columns);
    }

    /// The first column of each candidate that has no role, and holds grids, alone or among words.
    pub(super) fn others(&self, cells: usize) -> impl Iterator<Item = usize> {
        let has_grids =
            move |one: &&GridColumns| one.look >= Look::Full || self.may_hold_responses(one, cells);
        self.all.iter().filter(has_grids).map(|candidate| candidate.columns.start)
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = &GridColumns> {
        let called = move |wanted: &str, candidate: &GridColumns| {
            candidate.columns.len() == 1
                && is_called(&self.table.given_names()[candidate.columns.start], wanted)
        };
        names.iter().flat_map(move |wanted| {
            self.all.iter().filter(move |candidate| called(wanted, candidate))
        })
    }

    /// The only candidate that passes `test`. Of several, the user must choose.
    fn only(
        &self,
        test: impl Fn(&GridColumns) -> bool,
        what: &str,
        flag: &str,
    ) -> Result<Option<Range<usize>>> {
        let name = |candidate: &&GridColumns| match candidate.columns.len() {
            1 => self.table.name(candidate.columns.start),
            _ => format!("{}-{}", candidate.columns.start + 1, candidate.columns.end),
        };
        match &self.all.iter().filter(|candidate| test(candidate)).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.columns.clone())),
            several => bail!(
                "columns {} hold {what}; choose one with {flag}",
                listed(several.iter().map(name))
            ),
        }
    }

    pub(super) fn puzzles(&self) -> Result<Range<usize>> {
        let is_grid = |candidate: &&GridColumns| candidate.look != Look::Other;
        let open = |candidate: &&GridColumns| candidate.look == Look::Open;
        let named = self.named(&PUZZLE_NAMES).find(is_grid).or(self.named(&GRID_NAMES).find(open));
        if let Some(named) = named {
            let name = self.table.name(named.columns.start);
            let is_twin = |candidate: &GridColumns| {
                self.table.name(candidate.columns.start) == name && candidate.look == named.look
            };
            self.only(is_twin, "puzzles", "--column and its number")?;
            return Ok(named.columns.clone());
        }
        let answers: Vec<usize> = self
            .named(&ANSWER_NAMES)
            .chain(self.named(&SOLUTION_NAMES))
            .map(|candidate| candidate.columns.start)
            .collect();
        // Damaged puzzles are tried before answers, so that they are reported and not passed over.
        for (look, may_be_answer) in
            [(Look::Open, false), (Look::Damaged, false), (Look::Open, true)]
        {
            if look == Look::Damaged
                && let Some(columns) = self.prompts(&answers)?
            {
                return Ok(columns);
            }
            let test = |candidate: &GridColumns| {
                candidate.look == look
                    && (may_be_answer || !answers.contains(&candidate.columns.start))
            };
            if let Some(columns) = self.only(test, "puzzles", "--column")? {
                return Ok(columns);
            }
        }
        if let Some(named) = self.named(&PUZZLE_NAMES).next() {
            return Ok(named.columns.clone());
        }
        match self.only(|candidate| candidate.look == Look::Full, "grids", "--column")? {
            Some(columns) => Ok(columns),
            None => bail!(
                "no puzzles found in {}; name their column with --column, or a column a cell as in --column 2-82",
                listed(self.table.names())
            ),
        }
    }

    /// The column of text with a puzzle inside. A model's answer may repeat the puzzle.
    fn prompts(&self, answers: &[usize]) -> Result<Option<Range<usize>>> {
        let is_prompt = |candidate: &GridColumns| {
            let column = candidate.columns.start;
            let fields = || self.table.sample().iter().take(20).filter_map(|row| row.get(column));
            let found =
                fields().filter(|field| prompt::look_inside(field.as_bytes()) == Look::Open);
            candidate.columns.len() == 1
                && !answers.contains(&column)
                && found.count() * 3 >= fields().count().max(1)
        };
        let names = [&PUZZLE_NAMES[..], &GRID_NAMES, &PROMPT_NAMES].concat();
        match self.named(&names).find(|candidate| is_prompt(candidate)) {
            Some(named) => Ok(Some(named.columns.clone())),
            None => self.only(is_prompt, "puzzles in text", "--column"),
        }
    }

    /// The column that is called as the puzzles' would be, whatever it holds.
    pub(super) fn called_puzzle(&self) -> Option<Range<usize>> {
        let names = [&PUZZLE_NAMES[..], &GRID_NAMES, &PROMPT_NAMES].concat();
        self.named(&names).next().map(|candidate| candidate.columns.clone())
    }

    pub(super) fn solutions(&self) -> Result<Option<Range<usize>>> {
        let is_grid = |candidate: &&GridColumns| candidate.look != Look::Other;
        match self.named(&SOLUTION_NAMES).find(is_grid) {
            Some(named) => Ok(Some(named.columns.clone())),
            None => self.only(
                |candidate| candidate.look == Look::Full,
                "full grids",
                "--solution-column",
            ),
        }
    }

    /// The column called `solution`, whatever it holds.
    pub(super) fn called_solution(&self) -> Option<Range<usize>> {
        self.named(&["solution"]).next().map(|candidate| candidate.columns.clone())
    }

    /// Whether some of a column's first fields are text with a full grid's worth of digits in it.
    fn may_hold_responses(&self, candidate: &GridColumns, cells: usize) -> bool {
        let has_grid = |field: &String| {
            let digits = field.bytes().filter(|byte| matches!(byte, b'1'..=b'9'));
            digits.take(cells).count() == cells
        };
        let mut fields =
            self.table.sample().iter().filter_map(|row| row.get(candidate.columns.start));
        candidate.columns.len() == 1 && fields.any(has_grid)
    }

    /// The column, called as solutions or answers are, whose grids stand among words.
    pub(super) fn worded_solutions(&self, cells: usize) -> Option<Range<usize>> {
        let names = [&SOLUTION_NAMES[..], &ANSWER_NAMES].concat();
        let found = self.named(&names).find(|one| self.may_hold_responses(one, cells));
        found.map(|candidate| candidate.columns.clone())
    }

    /// The answers to puzzles of about so many cells.
    pub(super) fn answers(&self, cells: usize) -> Result<Range<usize>> {
        let (own, stated) = ANSWER_NAMES.split_at(ANSWER_NAMES.len() - 3);
        let is_stated = |candidate: &GridColumns| {
            self.named(stated).any(|other| other.columns == candidate.columns)
        };
        let named = |names| {
            self.named(names).map(|candidate| candidate.columns.clone()).collect::<Vec<_>>()
        };
        // A column of unknown name beside the stated solutions may well hold the answers.
        let (own, last) = (named(own), named(&["solution"]));
        let tests: [&dyn Fn(&GridColumns) -> bool; 5] = [
            &|candidate| own.contains(&candidate.columns),
            &|candidate| {
                is_called_response(&self.table.name(candidate.columns.start))
                    && (candidate.look != Look::Other || self.may_hold_responses(candidate, cells))
            },
            &|candidate| {
                (is_stated(candidate) || candidate.look != Look::Other)
                    && !last.contains(&candidate.columns)
            },
            // Judging the stated solutions in place of these would find every answer correct.
            &|candidate| {
                !last.contains(&candidate.columns) && self.may_hold_responses(candidate, cells)
            },
            &|candidate| last.contains(&candidate.columns),
        ];
        for test in tests {
            if let Some(columns) = self.only(test, "grids to judge", "--answer-column")? {
                return Ok(columns);
            }
        }
        bail!(
            "no answers found in {}; name their column with --answer-column",
            listed(self.table.names())
        )
    }
}
