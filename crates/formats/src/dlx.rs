//! Files of exact-cover problems: the text form of Knuth's DLX programs, or a matrix of 0 and 1.

use std::borrow::Cow;
use std::collections::HashSet;

use ludograph_base::{Error, Result, bail, excerpt};
use ludograph_graph::cover::Problem;

use crate::input::{Fault, Reader, Source, Text, by_record, is_content, is_fence, to_text};

const LINE_BYTES: usize = 64 << 20;
const FILE_BYTES: usize = 512 << 20;
/// How people begin comments. Knuth's programs know only `|`, and allow these in names.
const MARKS: [&str; 3] = ["#", "//", "%"];
/// These begin a comment only as words of their own.
const LONE_MARKS: [&str; 5] = [";", ";;", "--", "/*", "!"];

/// How many lines that begin with a mark are tried as the line of items.
const MAX_TRIALS: usize = 8;

/// Reads a source as one problem.
pub fn open(source: Source) -> Result<Box<dyn Reader<Problem>>> {
    let mut unread = Some(Text::new(source, LINE_BYTES)?);
    Ok(by_record(Vec::new(), move || {
        let Some(mut lines) = unread.take() else { return Ok(None) };
        let mut text = String::new();
        while let Some(line) = lines.line()? {
            // The line of a comment or a fence stays, for the numbering.
            if !line.bytes.trim_ascii_start().starts_with(b"|") && !is_fence(line.bytes) {
                text += to_text(line.bytes).trim_start_matches('\u{feff}').trim_end_matches('\x1a');
            }
            text.push('\n');
            if text.len() > FILE_BYTES {
                bail!("line {}: a problem may take at most 512 MB", line.number);
            }
        }
        Ok(Some((parse(&text).map_err(Fault::from), Vec::new())))
    }))
}

fn parse(text: &str) -> Result<Problem> {
    let text = without_comments(text)?;
    text.parse().or_else(|error| from_matrix(&text).unwrap_or(Err(error))?.parse())
}

fn is_marked(word: &str) -> bool {
    // `is_content` knows that a spreadsheet's `#N/A` begins no comment.
    let is_error = word.starts_with('#') && is_content(word.as_bytes());
    MARKS.iter().any(|mark| word.starts_with(mark)) && !is_error || LONE_MARKS.contains(&word)
}

/// Whether a word is a mark and nothing more.
fn is_bare(word: &str) -> bool {
    is_marked(word) && !word.contains(char::is_alphanumeric)
}

/// The item that a word names, without the multiplicity before it or the colour after it.
fn item(word: &str) -> &str {
    let name = word.rsplit('|').next().unwrap_or(word);
    name.split(':').next().unwrap_or(name)
}

/// Cuts each line at its comment. A word such as `#1` is an item, not a comment, if the line of
/// items has it and an option uses it.
fn without_comments(text: &str) -> Result<Cow<'_, str>> {
    if !text.split_whitespace().any(is_marked) {
        return Ok(text.into());
    }
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut items, mut trials) = (HashSet::new(), 0);
    // The first lines that begin with a mark are comments, unless all that follows is options.
    while let Some((number, line)) = lines.next() {
        // A trial may read the whole text, so only the first few lines get one.
        if trials == MAX_TRIALS && is_marked(line.split_whitespace().next().unwrap_or_default()) {
            continue;
        }
        trials += 1;
        let listed: HashSet<_> = line.split_whitespace().map(item).collect();
        let marked: Vec<_> =
            line.split_whitespace().map(item).filter(|word| is_marked(word)).collect();
        let later = || lines.clone().flat_map(|(_, line)| line.split_whitespace()).map(item);
        let is_item = |word: &str| later().any(|used| used == word);
        let all_fit = || later().all(|word| listed.contains(word));
        match marked.first() {
            None => {}
            Some(first)
                if is_marked(line.split_whitespace().next().unwrap_or_default())
                    && !(all_fit() && is_item(first)) =>
            {
                continue;
            }
            Some(first) if is_bare(first) && !(all_fit() && is_item(first)) => {}
            Some(first) if is_item(first) => items.extend(marked),
            Some(first) => bail!(
                "line {number}: is {} an item that no option has, or a comment? \
                 Put a space after the mark, or begin the line with `|`",
                excerpt(first)
            ),
        }
        break;
    }
    // Beside items such as `#1`, a word `#9` is a slip, and is left to be reported.
    let begins_comment = |word: &str| {
        is_marked(word) && !items.contains(item(word)) && (items.is_empty() || is_bare(word))
    };
    let cut = |line: &str| {
        line.split_whitespace()
            .take_while(|word| !begins_comment(word))
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    };
    Ok(text.lines().map(cut).collect())
}

fn fields(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[]\"".contains(c);
    line.split(is_gap).filter(|field| !field.is_empty()).collect()
}

/// The entries of a row. Zeros and ones need nothing between them.
fn bits(fields: &[&str]) -> Option<Vec<bool>> {
    let bit = |field: &str| match field.parse::<f64>().ok()? {
        0.0 => Some(false),
        1.0 => Some(true),
        _ => None,
    };
    match fields {
        [run] => run.matches(|_| true).map(bit).collect(),
        _ => fields.iter().map(|field| bit(field)).collect(),
    }
}

/// A matrix as DLX text, or none if the text is no matrix. A row is an option and a column an
/// item. The first line may give the matrix's size or name its columns, and then rows may have
/// labels. Columns without names count from 1.
fn from_matrix(text: &str) -> Option<Result<String>> {
    let rows = (1..)
        .zip(text.lines().map(fields))
        .filter(|(_, fields)| !matches!(fields[..], [] | ["sep="]));
    let rows: Vec<(usize, Vec<&str>)> = rows.collect();
    let ((line, first), below) = rows.split_first()?;
    let is_row = |fields: &[&str]| bits(fields).is_some();
    let last = &below.last()?.1;
    // pandas leaves the corner above the labels empty.
    let has_labels = last.len() == first.len() + 1 && !is_row(first) && first.len() > 2
        || last.len() == first.len() + 1 && !below.iter().all(|(_, row)| is_row(row));
    let entries = |fields: &[&str]| bits(&fields[usize::from(has_labels)..]);
    let parsed = below.iter().filter_map(|(line, row)| Some((*line, entries(row)?)));
    let mut body: Vec<_> = parsed.filter(|(_, row)| row.len() > 1).collect();
    if 2 * body.len() <= below.len() {
        return None;
    }
    if let Some((line, row)) =
        below.iter().find(|(_, row)| entries(row).is_none_or(|row| row.len() < 2))
    {
        let found = excerpt(&row.join(" "));
        return Some(Err(Error::new(format_args!(
            "line {line}: expected a row of 0s and 1s, not {found}"
        ))));
    }
    let width = body[0].1.len();
    let sizes: Option<Vec<usize>> = first.iter().map(|field| field.parse().ok()).collect();
    let mut names: Vec<String> = (1..=width).map(|column| column.to_string()).collect();
    match (bits(first).filter(|row| row.len() == width && !has_labels), sizes.as_deref()) {
        (Some(row), _) => body.insert(0, (*line, row)),
        (_, Some(&[columns])) if columns == width => {}
        (_, Some(&[a, b])) if [a, b] == [width, body.len()] || [b, a] == [width, body.len()] => {}
        _ if first.len() == width => names = first.iter().map(|&name| name.into()).collect(),
        _ => {
            let found = format!("the matrix below has {} rows and {width} columns", body.len());
            return Some(Err(Error::new(format_args!(
                "line {line}: expected a row, the size or the columns' names; {found}"
            ))));
        }
    }
    let mut dlx = names.join(" ");
    for (line, row) in body {
        if row.len() != width {
            let cause =
                format_args!("line {line}: {} entries, but other rows have {width}", row.len());
            return Some(Err(Error::new(cause)));
        }
        let covered = names.iter().zip(row).filter(|&(_, is_set)| is_set).map(|(name, _)| &**name);
        dlx.extend(["\n", &covered.collect::<Vec<_>>().join(" ")]);
    }
    Some(Ok(dlx))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let mut written = String::new();
        match parse(text) {
            Ok(problem) => problem.write(&mut written),
            Err(error) => written = error.to_string(),
        }
        written.trim_end().replace('\n', " / ")
    }

    #[test]
    fn comments_are_told_from_items_that_begin_like_them() {
        for (text, expected) in [
            ("a b  # the items\na\nb # one\n# a b", "a b / a / b"),
            ("# a b\na b\na\nb", "a b / a / b"),
            ("#\n#title\n% more\n// yet more\na b\n#a\nb", "a b / b"),
            ("#1 #2 a\n#1 a\n#2", "#1 #2 a / #1 a / #2"),
            ("# note\na #1\na #1 # both", "a #1 / a #1"),
            ("; title\na b -- the items\na\nb", "a b / a / b"),
            ("a #\na #", "a # / a #"),
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
        assert_eq!(read(&("#\n".repeat(100_000) + "a\na")), "a / a");
        assert!(read("a #1\na #1\na #2").contains("line 3: item \"#2\""));
        assert!(read("a b #items\na\nb").contains("or a comment?"));
    }

    #[test]
    fn a_matrix_has_a_row_for_each_option() {
        for text in [
            "1 1 0\n0 0 1",
            "3\n1 1 0\n0 0 1",
            "2 3\n1,1,0\n0,0,1",
            "110\n001\n000",
            "[[1.0e+00, 1., 0],\n [0, 0, 1]]",
            ",1,2,3\n0,1,1,0\n1,0,0,1",
        ] {
            assert_eq!(read(text), "1 2 3 / 1 2 / 3", "{text}");
        }
        assert_eq!(read("a,b,c\n1,1,0\n0,0,1"), "a b c / a b / c");
        assert_eq!(read("0 1\n0\n1"), "0 1 / 0 / 1");
        assert!(read("a,b\n#N/A,1\n0,1\n1,1").contains("line 2: expected a row of 0s and 1s"));
        assert!(read("4\n1 1 0\n0 0 1").contains("2 rows and 3 columns"));
        assert!(read("1 1 0\n0 0 1\n1 1").contains("line 3: 2 entries"));
    }
}
