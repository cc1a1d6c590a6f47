//! Grids in LaTeX: `tabular`, `array` and matrices, and the `sudoku` package.
//!
//! The tables of a document are written again as plain rows, which the other readers take.

use ludograph_base::{Result, bail};

use super::first_lines;
use super::frame::{period, with_line};
use super::marks::{Look, Mark, look};
use crate::input::{SAMPLE_RECORDS, Text, to_text};

/// A document is read whole, up to this size.
const DOCUMENT_LIMIT: usize = 64 << 20;
/// Commands that draw a line between rows, and how many arguments they take.
const RULES: [(&str, usize); 10] = [
    ("hline", 0),
    ("midrule", 0),
    ("thickhline", 0),
    ("hdashline", 0),
    ("cline", 1),
    ("cmidrule", 1),
    ("hhline", 1),
    ("Xhline", 1),
    ("noalign", 1),
    ("specialrule", 3),
];
/// Other commands whose first arguments are not shown as text, and how many those are.
const HIDDEN_ARGUMENTS: [(&str, usize); 15] = [
    ("arrayrulecolor", 1),
    ("caption", 1),
    ("cellcolor", 1),
    ("color", 1),
    ("colorbox", 1),
    ("hphantom", 1),
    ("hspace", 1),
    ("label", 1),
    ("multicolumn", 2),
    ("phantom", 1),
    ("raisebox", 1),
    ("rowcolor", 1),
    ("rule", 2),
    ("textcolor", 1),
    ("vphantom", 1),
];

struct Row {
    /// The line on which the row ends, from 0.
    line: usize,
    cells: Vec<String>,
    /// A hash of the rules above it.
    rules: u64,
}

pub(super) fn is_latex(text: &Text) -> bool {
    let lines = first_lines(text, SAMPLE_RECORDS);
    let lines = || lines.iter().map(|line| to_text(&line.1));
    let is_row = |line: &str| line.contains("\\\\") && line.matches('&').count() >= 3;
    lines().any(|line| line.contains("\\begin{") || line.starts_with("\\documentclass"))
        || lines().filter(|line| is_row(line)).count() >= 3
}

pub(super) fn plain(mut text: Text) -> Result<Text> {
    let mut document = String::new();
    while let Some(line) = text.line()? {
        document.extend([&to_text(line.bytes), "\n"]);
        if document.len() > DOCUMENT_LIMIT {
            bail!("longer than the limit of {} MiB for LaTeX", DOCUMENT_LIMIT >> 20);
        }
    }
    match tables(&document) {
        plain if plain.is_empty() => {
            bail!("LaTeX, but with no grid in a tabular, array, matrix or sudoku environment")
        }
        plain => Ok(Text::from_utf8(plain.into())),
    }
}

/// The tables that hold grids, with each row on the line that it had, as far as there is room.
pub(super) fn tables(document: &str) -> String {
    let document: String =
        document.lines().flat_map(|line| [without_comment(line), "\n"]).collect();
    let (mut out, mut written) = (String::new(), 0);
    let mut write = |rows: Vec<(usize, String)>| {
        for (place, (line, text)) in rows.iter().enumerate() {
            // A blank line within a grid could pass for a part of its frame.
            let gap = if place == 0 { line.saturating_sub(written) } else { 0 };
            let gap = gap.max(usize::from(place == 0 && written > 0));
            out.extend([&"\n".repeat(gap), text, "\n"]);
            written += gap + 1;
        }
    };
    // Of environments that lie in each other, only the innermost can be a grid.
    let mut parts = document.split("\\begin{");
    let before = parts.next().unwrap_or_default();
    let mut line = before.matches('\n').count();
    if before.len() == document.len() {
        write(plain_rows(&rows(before, 0), &[]));
    }
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or_default();
        let mut body = rest.split("\\end{").next().unwrap_or_default();
        let name = name.to_ascii_lowercase();
        if name.starts_with("sudoku") {
            write(plain_rows(&rows(&as_tabular(body), line), &[]));
        } else if name.contains("matrix") {
            write(plain_rows(&rows(body, line), &[]));
        } else if ["tabular", "array", "longtable", "tblr"].iter().any(|kind| name.contains(kind)) {
            // These two give the table's width first.
            if name == "tabular*" || name == "tabularx" {
                argument(&mut body);
            }
            let bars = bars(argument(&mut body));
            write(plain_rows(&rows(body, line), &bars));
        }
        line += part.matches('\n').count();
    }
    out
}

fn without_comment(line: &str) -> &str {
    let start = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    &line[..start.map_or(line.len(), |start| start.0)]
}

/// The `sudoku` package writes a row as `|2|5| |…|.`
fn as_tabular(body: &str) -> String {
    let row = |row: &str| match row.split_once('|') {
        Some((before, cells)) => format!("{before}{}\\\\", cells.replace('|', "&")),
        None => row.into(),
    };
    body.split("|.").map(row).collect()
}

/// Takes the next argument off `text`, and any optional one before it.
fn argument<'a>(text: &mut &'a str) -> &'a str {
    skip_option(text);
    let Some(rest) = text.trim_start().strip_prefix('{') else { return "" };
    let mut depth = 1;
    let closes = |symbol| {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        depth == 0
    };
    let (inner, after) = rest.split_once(closes).unwrap_or((rest, ""));
    *text = after;
    inner
}

fn skip_option(text: &mut &str) {
    for (open, close) in [(b'[', b']'), (b'(', b')')] {
        if text.as_bytes().first() == Some(&open)
            && let Some(end) = text.bytes().take(40).position(|byte| byte == close)
        {
            *text = &text[end + 1..];
        }
    }
}

/// For each column of a preamble such as `|c|c||c|c|`, how heavy the bar before it is.
fn bars(preamble: &str) -> Vec<u64> {
    fn expanded(mut rest: &str, depth: usize, out: &mut String) {
        while let Some(symbol) = rest.chars().next().filter(|_| out.len() < 500 && depth < 4) {
            rest = &rest[symbol.len_utf8()..];
            match symbol {
                '*' => {
                    let (count, mut once) = (argument(&mut rest).trim().parse(), String::new());
                    expanded(argument(&mut rest), depth + 1, &mut once);
                    *out += &once.repeat(count.unwrap_or(0).min(30));
                }
                '!' | '?' | 'V' | 'I' => out.push_str("||"),
                '|' => out.push('|'),
                _ if symbol.is_ascii_alphabetic() => out.push('c'),
                _ => {}
            }
            argument(&mut rest);
        }
    }
    let mut columns = String::new();
    expanded(preamble, 0, &mut columns);
    let mut bars: Vec<u64> = columns.split('c').map(|bar| bar.len() as u64).collect();
    bars.pop();
    bars
}

fn rows(body: &str, mut line: usize) -> Vec<Row> {
    let body = body.replace("\\tabularnewline", "\\\\");
    let row = |mut text: &str| {
        line += text.matches('\n').count();
        skip_option(&mut text);
        let mut rules = 0;
        let text = text.replace("\\&", "and");
        let cells: Vec<String> = text.split('&').map(|cell| shown(cell, &mut rules)).collect();
        (cells != [""]).then_some(Row { line, cells, rules })
    };
    body.split("\\\\").filter_map(row).collect()
}

/// The text that a cell shows. Its rules are added to the hash `rules`.
fn shown(mut rest: &str, rules: &mut u64) -> String {
    let mut text = String::new();
    while let Some(symbol) = rest.chars().next() {
        rest = &rest[symbol.len_utf8()..];
        if symbol != '\\' {
            text.extend((!"{}$~".contains(symbol)).then_some(symbol));
            continue;
        }
        let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
        let start = std::mem::replace(&mut rest, after);
        let known = RULES.iter().chain(&HIDDEN_ARGUMENTS).find(|known| known.0 == name);
        skip_option(&mut rest);
        (0..known.map_or(0, |known| known.1)).for_each(|_| _ = argument(&mut rest));
        match name {
            "_" | "%" | "#" => text += name,
            "cdot" | "textperiodcentered" => text.push('.'),
            "dots" | "ldots" | "cdots" | "vdots" | "ddots" => text += "…",
            _ if RULES.iter().any(|rule| rule.0 == name) => {
                *rules = with_line(*rules, &start.as_bytes()[..start.len() - rest.len()]);
            }
            _ => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A table as lines: spaced cells if it is a grid, CSV if its cells hold grids, and else nothing.
fn plain_rows(rows: &[Row], bars: &[u64]) -> Vec<(usize, String)> {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    if cells().any(|cell| look(cell.as_bytes()) >= Look::Full) {
        let field = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
        let line = |row: &Row| row.cells.iter().map(field).collect::<Vec<_>>().join(",");
        return rows.iter().map(|row| (row.line, line(row))).collect();
    }
    let is_cell = |cell: &&String| Mark::of_token(cell).is_some() && !cell.contains(' ');
    let (side, count) = (rows.len(), cells().count());
    let is_empty = cells().all(String::is_empty);
    if side < 2 || count < 4 * side || is_empty || cells().filter(is_cell).count() * 4 < count * 3 {
        return Vec::new();
    }
    let height = period(&rows[1..].iter().map(|row| row.rules).collect::<Vec<_>>());
    let width = if bars.len() == side { period(&bars[1..]) } else { None };
    let width = match (width, height) {
        _ if count != side * side => None,
        (Some(width), Some(height)) => Some(width).filter(|_| width * height == side),
        _ => width.or(height.map(|height| side / height)),
    };
    let line = |row: &Row| {
        let cell = |cell: &String| if cell.is_empty() { ".".into() } else { cell.replace(' ', "") };
        let in_box = |cells: &[String]| cells.iter().map(cell).collect::<Vec<_>>().join(" ");
        row.cells.chunks(width.unwrap_or(count)).map(in_box).collect::<Vec<_>>().join(" | ")
    };
    rows.iter().map(|row| (row.line, line(row))).collect()
}
