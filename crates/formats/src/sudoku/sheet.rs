//! Finding the delimiter and the header of a text that may be a table of puzzles.

use ludograph_base::{Result, bail};

use super::columns::cell;
use super::line::LineFields;
use super::marks::{Look, Mark, look, side_for};
use super::names::{is_header_name, is_prompt_name};
use super::{Hints, first_lines, prompt};
use crate::input::{Sample, SampleRow, Table, Text};

/// How far down a header may stand.
const MAX_TITLE_ROWS: usize = 30;

/// The best way found to read a text as delimited rows.
pub(super) struct CsvLayout {
    sample: Sample,
    /// For each row, how much it looks like a puzzle, in one field or with a field for each cell.
    looks: Vec<Look>,
    /// Whether some puzzle shares its field with other text, as with a comment after it.
    has_loose_puzzle: bool,
    header: Option<usize>,
    first_data: usize,
}

impl CsvLayout {
    /// `is_csv` if the user or the file's name says so; a lone word above the puzzles then is a header.
    pub(super) fn find(text: &Text, hints: &Hints, is_csv: bool) -> Self {
        let mut delimiters = Sample::delimiters(text);
        if hints.column.is_some() || hints.second_column.is_some() {
            delimiters.extend(b" :");
        } else if first_lines(text, 1).iter().any(|line| is_two_grids(&line.1)) {
            delimiters.push(b' ');
        }
        let sheet = |delimiter| {
            Self::new(Sample::new(text, delimiter), hints, is_csv, !text.ends_in_mid_line())
        };
        let sheets = delimiters.into_iter().map(sheet);
        let rank = |sheet: &Self| {
            let (sound, named) = (
                sheet.count(Look::Full),
                sheet.header.is_some_and(|row| sheet.is_named(row, hints)),
            );
            (
                named && sheet.width() > 1,
                sound,
                sheet.is_regular() && sheet.width() > 1,
                sheet.count(Look::Damaged),
            )
        };
        sheets.rev().max_by_key(rank).expect("there is always a delimiter")
    }

    fn new(sample: Sample, hints: &Hints, is_csv: bool, is_ended: bool) -> Self {
        let rows = &sample.rows;
        let mut has_loose_puzzle = false;
        let mut best = |fields: &[String]| {
            let own =
                fields.iter().map(|field| look(field.as_bytes())).max().unwrap_or(Look::Other);
            if own >= Look::Full {
                return own;
            }
            let within = fields
                .iter()
                .map(|field| LineFields::of(field.as_bytes()).look)
                .fold(own, Look::max);
            let is_prompt = |field: &String| {
                (field.contains('\n') || within < Look::Full && fields.len() > 1)
                    && prompt::look_inside(field.as_bytes()) == Look::Open
            };
            if fields.iter().any(is_prompt) {
                return Look::Open;
            }
            has_loose_puzzle |= within >= Look::Full;
            if within == Look::Other && is_row_of_cells(fields) {
                Look::Open
            } else {
                within.min(Look::Damaged)
            }
        };
        // A comment may hold a puzzle that was taken out.
        let looks: Vec<Look> = rows
            .iter()
            .map(|row| if row.is_comment { Look::Other } else { best(&row.fields) })
            .collect();
        let first_data = looks.iter().position(|&look| look != Look::Other).unwrap_or(rows.len());
        let mut sheet = Self { sample, looks, has_loose_puzzle, header: None, first_data };
        let (rows, width) = (&sheet.sample.rows, sheet.width());
        let above = || (0..first_data.min(MAX_TITLE_ROWS)).rev();
        // QQWing ends rows with a comma, and R starts them with a name.
        let fits = |&row: &usize| match rows[row].fields.len() {
            _ if first_data == rows.len() => !rows[row].is_comment,
            1 => width == 1 && !rows[row].is_comment,
            fields => fields.abs_diff(width) <= 1 || fields > width && !rows[row].is_comment,
        };
        let named = above().filter(fits).find(|&row| sheet.is_named(row, hints));
        let is_plain = |&row: &usize| !rows[row].is_comment && rows[row].fields.len() == width;
        let is_word = |&row: &usize| rows[row].fields[0].starts_with(char::is_alphabetic);
        let unnamed = above().find(is_plain).filter(|row| width > 1 || is_csv && is_word(row));
        let is_identifier = |name: &String| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|symbol| symbol.is_alphanumeric() || "_-.".contains(symbol))
        };
        let is_numbered =
            |names: &[String]| (0..).zip(names).all(|(n, name)| name.parse() == Ok(n));
        // A lone line of names is a header, unless the file was cut off in it.
        let is_bare_header = is_ended
            && matches!(&rows[..], [row] if first_data == 1
            && !row.is_comment && row.fields.len() > 1 && (row.fields.iter().all(is_identifier) || row.fields.len() >= 36 && is_numbered(&row.fields)));
        sheet.header =
            named.or(unnamed.filter(|_| first_data < rows.len())).or(is_bare_header.then_some(0));
        sheet
    }

    fn is_named(&self, row: usize, hints: &Hints) -> bool {
        let is_chosen = |name: &str| {
            [&hints.column, &hints.second_column]
                .into_iter()
                .flatten()
                .any(|chosen| chosen.eq_ignore_ascii_case(name))
        };
        self.sample.rows[row].names().iter().any(|name| is_header_name(name) || is_chosen(name))
    }

    fn width(&self) -> usize {
        let row =
            self.sample.rows.get(self.first_data).or(self.header.map(|row| &self.sample.rows[row]));
        row.map_or(1, |row| row.fields.len())
    }

    fn count(&self, least: Look) -> usize {
        self.looks.iter().filter(|&&look| look >= least).count()
    }

    /// Whether there is a header above puzzles, so that whatever else the text shows is in a field.
    pub(super) fn is_table_of_puzzles(&self) -> bool {
        self.header.is_some_and(|row| {
            self.width() > 1 || self.sample.rows[row + 1..].iter().any(has_lines)
        }) && self.count(Look::Full) > 0
    }

    pub(super) fn is_full_of_puzzles(&self) -> bool {
        let rows = self.sample.rows.iter().filter(|row| !row.is_comment).count();
        self.count(Look::Full) * 2 > rows || self.is_table_of_puzzles()
    }

    /// Whether there is a header, or else rows no wider than the first with a puzzle as a whole field.
    pub(super) fn is_regular(&self) -> bool {
        let rows = self.sample.rows.iter().zip(&self.looks).skip(self.first_data);
        let mut sound =
            rows.filter(|&(_, &look)| look >= Look::Full).map(|(row, _)| &row.fields).peekable();
        let is_quoted = |fields: &Vec<String>| fields[0].contains(['\n', '\r']);
        let is_table = sound.peek().is_some_and(|fields| fields.len() > 1 || is_quoted(fields));
        let is_count = self.first_data == 1
            && self.sample.rows[0].fields.len() == 1
            && self.sample.rows[0].fields[0].trim().parse::<u64>().is_ok();
        let has_columns =
            |header: usize| self.width() > 1 || is_prompt_name(&self.sample.rows[header].fields[0]);
        self.header.is_some_and(|header| has_columns(header) || !self.has_loose_puzzle)
            || is_table
                && !is_count
                && !self.has_loose_puzzle
                && sound.all(|fields| fields.len() <= self.width())
    }

    pub(super) fn into_table(self, text: Text, hints: &Hints) -> Result<Table> {
        let rows = &self.sample.rows;
        let first_row = rows.iter().position(|row| !row.is_comment).unwrap_or(rows.len());
        let first = self.header.unwrap_or(if self.first_data < rows.len() {
            self.first_data
        } else {
            first_row
        });
        let is_title = |row: &&SampleRow| !row.is_comment && !row.fields[0].starts_with("sep=");
        let titles = || rows[..first].iter().filter(is_title).map(|row| row.line);
        if let (Some(first), Some(last)) = (titles().next(), titles().next_back()) {
            hints.note_titles(first, last);
        }
        let mut table = Table::starting_at(text, &self.sample, first)?;
        if self.header.is_some() {
            if rows[first].fields.iter().any(|name| name.chars().count() > 40)
                && !self.is_named(first, hints)
            {
                hints.note(format_args!("line {} is taken for the header", rows[first].line));
            }
            table.take_header()?;
            // Rows that are lost to an open quote, or taken for titles, must not pass for none.
            let is_alone = titles().next().is_none() || rows[first].fields.len() > 1;
            if table.sample().is_empty() && (has_lines(&rows[first]) || !is_alone) {
                bail!("a header but no puzzles");
            }
        }
        Ok(table)
    }
}

fn has_lines(row: &SampleRow) -> bool {
    row.fields.iter().any(|field| field.contains(['\n', '\r']))
}

/// Whether a line has a word for each cell of a puzzle and of its solution.
fn is_two_grids(line: &[u8]) -> bool {
    let words = line.split(|&byte| byte == b' ').filter(|word| !word.is_empty()).count();
    words % 2 == 0 && side_for(words / 2).is_some()
}

/// Whether a row's fields are the cells of a whole grid, perhaps with others beside them.
fn is_row_of_cells(fields: &[String]) -> bool {
    let marks: Vec<Mark> = fields.iter().map(|field| cell(field.as_bytes())).collect();
    let cells = marks.iter().filter(|mark| !matches!(mark, Mark::Unknown(_))).count();
    let is_small = |mark: &&Mark| matches!(mark, Mark::Number(..=4) | Mark::Blank);
    let has_digit =
        marks.iter().filter(|mark| matches!(mark, Mark::Number(_) | Mark::Letter(_))).count() > 3;
    has_digit
        && (cells >= 36
            || marks.iter().filter(is_small).count() >= 16
                && marks.iter().filter(is_small).count() == cells)
}
