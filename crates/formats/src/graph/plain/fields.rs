//! Lines as fields, parted by the text's delimiter or else by spaces.

use std::borrow::Cow;

use ludograph_base::{Error, Result, bail, excerpt};
use ludograph_graph::without_decimals;

use crate::input::Table;

/// How many lines the delimiter is told from.
const SAMPLE_LINES: usize = 100;

/// The lines of a text that are neither blank nor comments.
pub(super) struct Sheet<'a> {
    pub(super) text: &'a str,
    pub(super) rows: Vec<Fields<'a>>,
    pub(super) delimiter: Option<char>,
    /// Whether names are tuples, as in `(0, 0) (0, 1)`. Otherwise `(0, 1)` is an edge.
    has_tuples: bool,
}

pub(crate) struct Fields<'a> {
    pub(crate) line: usize,
    /// There is at least one, and the last is not empty.
    pub(crate) words: Vec<Cow<'a, str>>,
    /// Whether an arrow or a line was drawn between the first two.
    pub(super) arrow: Option<bool>,
    /// Whether the dictionary that NetworkX writes came after them.
    pub(super) has_data: bool,
    /// Whether they were parted at spaces, for want of the comma or semicolon of the other lines.
    pub(super) lacks_delimiter: bool,
}

pub(crate) fn split_lines(text: &str) -> Result<Vec<Fields<'_>>> {
    Sheet::with(text, false).map(|sheet| sheet.rows)
}

impl<'a> Sheet<'a> {
    /// A line that begins like a hashtag is a comment, unless a second field is one too.
    pub(super) fn new(text: &'a str) -> Result<Self> {
        let sheet = Self::with(text, false)?;
        if !text.lines().any(is_hashtag) {
            return Ok(sheet);
        }
        let has_second = |row: &Fields| row.words.get(1).is_some_and(|word| is_hashtag(word));
        let mut doubtful = text.lines().filter(|line| is_hashtag(line));
        let are_names = sheet.rows.iter().any(has_second)
            || doubtful.any(|line| sheet.split(0, line).is_ok_and(|row| has_second(&row)));
        if are_names { Self::with(text, true) } else { Ok(sheet) }
    }

    fn with(text: &'a str, has_hashtags: bool) -> Result<Self> {
        let is_row = |line: &str| !is_skipped(line) || has_hashtags && is_hashtag(line);
        let lines = (1..).zip(text.lines()).filter(|(_, line)| is_row(line));
        let sample = || lines.clone().take(SAMPLE_LINES).map(|(_, line)| without_remarks(line));
        let found: Vec<_> = sample()
            .map(|line| unbracketed(line, false))
            .filter_map(|line| delimiter_of(&outside_brackets(line)))
            .collect();
        // A title may hold another delimiter than the rows do.
        let count = |delimiter: &&u8| found.iter().filter(|other| other == delimiter).count();
        let delimiter = found.iter().rev().max_by_key(count).map(|&byte| char::from(byte));
        let has_tuples =
            sample().any(|line| unbracketed(line, false).trim_start().starts_with('('));
        // A tuple alone on its line is a vertex, and its comma is no delimiter.
        let is_outside = |&mark: &char| {
            sample().any(|line| outside_brackets(unbracketed(line, has_tuples)).contains(mark))
        };
        let mut sheet =
            Self { text, rows: Vec::new(), delimiter: delimiter.filter(is_outside), has_tuples };
        let fields = |(number, line)| {
            sheet.split(number, line).map_err(|error| error.at(format_args!("line {number}")))
        };
        sheet.rows = lines.map(fields).collect::<Result<_>>()?;
        Ok(sheet)
    }

    pub(super) fn split(&self, number: usize, line: &'a str) -> Result<Fields<'a>> {
        let bare = without_remarks(line);
        let mut rest = unbracketed(bare, self.has_tuples);
        let delimiter = self.delimiter.filter(|&mark| outside_brackets(rest).contains(mark));
        let mut fields = Fields {
            line: number,
            words: Vec::new(),
            arrow: None,
            has_data: line[bare.len()..].trim_start_matches([' ', '\t', ',']).starts_with('{'),
            lacks_delimiter: delimiter.is_none() && self.delimiter.is_some_and(|mark| mark != '\t'),
        };
        if let Some((from, to, arrow)) =
            drawn(rest.trim()).filter(|_| delimiter.is_none_or(|mark| mark == '\t'))
        {
            if drawn(to).is_some() || is_number(from) && to.contains(' ') {
                bail!("expected one edge and nothing more, not {}", excerpt(line));
            }
            fields.words = [from, to].map(|name| name.trim_matches('"').into()).into();
            return Ok(Fields { arrow: Some(arrow), lacks_delimiter: false, ..fields });
        }
        let parts = |character: char| {
            delimiter.map_or(character.is_whitespace(), |delimiter| character == delimiter)
        };
        let heeds_brackets = are_balanced(rest);
        while !rest.is_empty() {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() && Some(c) != delimiter);
            let (mut quoted, mut depth) = (false, 0);
            let end = rest.find(|character| {
                quoted ^= character == '"';
                depth += if heeds_brackets && !quoted { nesting(character) } else { 0 };
                !quoted && depth <= 0 && parts(character)
            });
            if quoted {
                bail!("no closing quote in {}", excerpt(line));
            }
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            let inner = word.trim().strip_prefix('"').and_then(|word| word.strip_suffix('"'));
            let unquoted = |inner: &str| inner.replace("\"\"", "\"").into();
            fields.words.push(inner.map_or(word.trim().into(), unquoted));
            rest = after.strip_prefix(parts).unwrap_or(after);
        }
        while fields.words.pop_if(|word| word.is_empty()).is_some() {}
        if fields.words.is_empty() {
            bail!("a vertex has no name");
        }
        Ok(fields)
    }
}

impl Fields<'_> {
    /// A field; empty if the row is too short.
    pub(super) fn word(&self, column: usize) -> &str {
        self.words.get(column).map_or("", |word| word)
    }

    /// The fields as whole numbers, if they all are and no edge was drawn.
    pub(super) fn numbers(&self) -> Option<Vec<u64>> {
        self.words.iter().map(|word| whole(word).filter(|_| self.arrow.is_none())).collect()
    }

    pub(super) fn quoted(&self) -> String {
        excerpt(&self.words.join(" "))
    }

    /// Puts the row's line before an error.
    pub(super) fn place(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line))
    }
}

/// Whether a line is blank, empty fields, the rule of a Markdown table, a comment or Excel's `sep=;`.
pub(super) fn is_skipped(line: &str) -> bool {
    let is_rule = line.chars().all(|c| "|-: ".contains(c)) && line.contains('|');
    is_rule
        || line.split("\"\"").flat_map(str::chars).all(|c| c.is_whitespace() || ",;|".contains(c))
        || line.trim_start().starts_with(['#', '%'])
        || line.starts_with("// ")
        || line.starts_with("sep=")
}

/// Beside semicolons or tabs, commas between digits are decimal.
fn delimiter_of(line: &str) -> Option<u8> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_decimal = |(at, _): (usize, _)| {
        line[..at].ends_with(is_digit) && line[at + 1..].starts_with(is_digit)
    };
    match line.contains([';', '\t']) && line.match_indices(',').all(is_decimal) {
        true => Table::delimiter_of(line.replace(',', ".").as_bytes()),
        false => Table::delimiter_of(line.as_bytes()),
    }
}

pub(super) fn is_hashtag(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number, even if a spreadsheet or NumPy gave it decimals.
pub(super) fn whole(word: &str) -> Option<u64> {
    if is_number(word) { word.parse().ok() } else { without_decimals(word).parse().ok() }
}

/// A weight, with a decimal point or a decimal comma.
pub(super) fn real(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse().ok())
}

/// The ends of an edge drawn as `a->b`, `a>b`, `a--b`, `a - b` or, between numbers, `1-2`.
pub(in crate::graph) fn drawn(text: &str) -> Option<(&str, &str, bool)> {
    const MARKS: [&str; 10] = ["<-->", "<->", "-->", "->", "=>", "→", ">", "---", "--", " - "];
    if !text.contains(['-', '>', '→']) {
        return None;
    }
    let marked = MARKS.iter().find_map(|mark| {
        let is_arrow = mark.ends_with(['>', '→']) && !mark.starts_with('<');
        text.split_once(mark).map(|(a, b)| (a, b, is_arrow))
    });
    let numbers = text.split_once('-').filter(|(a, b)| is_number(a) && is_number(b));
    marked.or(numbers.map(|(a, b)| (a, b, false))).map(|(a, b, arrow)| (a.trim(), b.trim(), arrow))
}

/// Without a comment, the dictionary that NetworkX writes, or a closing semicolon.
fn without_remarks(line: &str) -> &str {
    let starts = [" {", "\t{", ",{", " # "].into_iter().filter_map(|start| line.find(start));
    let end = if line.contains(['{', '#']) { starts.min() } else { None };
    line[..end.unwrap_or(line.len())].trim_end().trim_end_matches(';')
}

/// Without the brackets of `(1, 2),`, or the outer bars of a Markdown table.
fn unbracketed(line: &str, has_tuples: bool) -> &str {
    let start = line.trim_start();
    let inner =
        start.strip_prefix('(').and_then(|line| line.trim_end_matches(',').strip_suffix(')'));
    let inner = inner.filter(|inner| are_balanced(inner) && (!has_tuples || inner.contains('(')));
    inner.or(start.strip_prefix("| ").and_then(|line| line.strip_suffix('|'))).unwrap_or(line)
}

fn nesting(character: char) -> i64 {
    i64::from(character == '(') - i64::from(character == ')')
}

fn are_balanced(text: &str) -> bool {
    let depths = |depth: i64, character| Some(depth + nesting(character)).filter(|&next| next >= 0);
    text.chars().try_fold(0, depths) == Some(0)
}

fn outside_brackets(line: &str) -> Cow<'_, str> {
    if !line.contains('(') || !are_balanced(line) {
        return line.into();
    }
    let mut depth = 0;
    let is_outside = |&character: &char| {
        depth += nesting(character);
        depth == 0
    };
    line.chars().filter(is_outside).collect()
}
