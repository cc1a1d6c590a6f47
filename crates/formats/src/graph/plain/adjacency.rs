//! Lists of neighbours: `a b c` or `a: b, c` on a line, or a line for each neighbour.

use std::collections::HashSet;

use ludograph_base::{Result, bail, excerpt};

use super::fields::{Fields, Sheet, is_skipped, whole};
use super::header::{self, Evidence, Told};
use crate::graph::Listing;
use crate::graph::builder::Builder;
use crate::graph::cursor::words;

pub(super) struct Lists {
    pub(super) listing: Listing,
    /// How many vertices have no list of their own.
    headless: usize,
    /// How many neighbours have a list of their own.
    linked: usize,
    /// Whether a list names its own vertex, or a neighbour twice, as weights would by chance.
    has_repeats: bool,
    longest: usize,
}

/// NetworkX begins both of its forms with its command line and the time.
pub(super) fn is_from_networkx(text: &str) -> bool {
    text.trim_start().lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

/// Whether every line begins with a vertex and a colon.
pub(super) fn has_colons(text: &str) -> bool {
    content(text).all(|(_, line)| split_at_mark(line, ":").is_some())
}

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !is_skipped(line))
}

/// A colon inside a name, as in `host:80`, is no mark.
fn split_at_mark<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let (head, rest) = line.split_once(mark)?;
    let is_apart = rest.is_empty() || rest.starts_with([' ', '\t', '[', '{']) || mark != ":";
    (is_apart || whole(head.trim()).is_some() && !rest.contains(':'))
        .then(|| (head.trim(), rest.trim()))
}

/// The rows of a text whose lines all have `mark` after their vertex.
fn marked_rows<'a>(text: &'a str, mark: &str) -> Option<Vec<Fields<'a>>> {
    split_at_mark(content(text).next()?.1, mark)?;
    let has_commas = content(text).any(|(_, line)| line.trim_end_matches(',').contains(','));
    let row = |(line, content): (usize, &'a str)| {
        let (head, rest) = split_at_mark(content, mark)?;
        let rest = rest.trim_end_matches([',', ';']);
        let rest = rest.trim_start_matches(['[', '{']).trim_end_matches([']', '}']);
        let others: Vec<_> =
            if has_commas { rest.split(',').collect() } else { words(rest).collect() };
        let names =
            [head].into_iter().chain(others).map(|name| name.trim().trim_matches(['"', '\'']));
        let words = names.filter(|name| !name.is_empty()).map(Into::into).collect();
        let row = Fields { line, words, arrow: None, has_data: false, lacks_delimiter: false };
        (!head.is_empty() && !row.words.is_empty()).then_some(row)
    };
    content(text).map(row).collect()
}

fn marked(text: &str) -> Option<Vec<Fields<'_>>> {
    marked_rows(text, ":").or_else(|| marked_rows(text, "->"))
}

pub(super) fn read(text: &str) -> Result<Lists> {
    match marked(text) {
        Some(rows) => from_rows(&rows),
        None => {
            let rows = Sheet::new(text)?.rows;
            if let Some(header) = header::find(&rows, Told::Edges)?
                .filter(|header| header.evidence > Evidence::Columns)
            {
                bail!("line {}: this is the header of a list of edges", rows[header.row].line);
            }
            from_rows(&rows)
        }
    }
}

fn from_rows(rows: &[Fields]) -> Result<Lists> {
    let (mut builder, mut heads) = (Builder::default(), HashSet::new());
    for row in rows {
        let mut declare = || {
            if row.has_data || row.arrow.is_some() {
                bail!("expected a vertex and its neighbours, not the edge {}", row.quoted());
            }
            if !heads.insert(builder.cell(row.word(0))?) {
                bail!("a second list for {}", excerpt(row.word(0)));
            }
            Ok(())
        };
        declare().map_err(|error| row.place(error))?;
    }
    let mut has_repeats = false;
    for row in rows {
        let from = builder.cell(row.word(0))?;
        let mut seen = HashSet::from([from]);
        for name in &row.words[1..] {
            let to = builder.cell(name).map_err(|error| row.place(error))?;
            has_repeats |= !seen.insert(to);
            builder.join(from, to)?;
        }
    }
    Ok(Lists {
        headless: builder.names().len() - heads.len(),
        linked: builder.edges().iter().filter(|(_, to)| heads.contains(to)).count(),
        has_repeats,
        longest: rows.iter().map(|row| row.words.len() - 1).max().unwrap_or(0),
        listing: builder.finish().undirected_if_symmetric(),
    })
}

/// Lists that nothing but their content vouches for, and whether they are sure.
pub(super) fn recognize(text: &str, sheet: Option<&Sheet>) -> Option<(Listing, bool)> {
    let lists = from_rows(marked(text).as_ref().or(sheet.map(|sheet| &sheet.rows))?).ok()?;
    let graph = &lists.listing.graph;
    if has_colons(text) {
        // Settings such as `name: value` have colons too, but no value is a key.
        let are_short = (0..graph.vertices)
            .all(|v| graph.name(v).len() == 1 || whole(&graph.name(v)).is_some());
        let is_graph = 4 * lists.linked > graph.edges.len() || lists.headless == 0 || are_short;
        return is_graph.then_some((lists.listing, true));
    }
    // With one neighbour a line, this is a list of edges.
    (lists.headless == 0 && !lists.has_repeats && lists.longest > 1)
        .then_some((lists.listing, false))
}

/// The form of a file that is known to hold lists of neighbours.
pub(super) fn read_either(text: &str) -> Result<Listing> {
    let rows = Sheet::new(text).map(|sheet| sheet.rows).unwrap_or_default();
    // In the form with a line for each neighbour, a graph without edges is all `name 0`.
    let is_edgeless =
        !rows.is_empty() && rows.iter().all(|row| row.words.len() == 2 && row.word(1) == "0");
    if rows.iter().any(|row| row.has_data) || is_edgeless && is_from_networkx(text) {
        return read_multiline(&rows);
    }
    let lists = read(text)?;
    // NetworkX gives every vertex a line, and does not quote a name with a space in it.
    if lists.headless > 0 && is_from_networkx(text) {
        bail!(
            "some neighbours have no line of their own; is the file cut short, or do names have spaces?"
        );
    }
    Ok(lists.listing)
}

/// `name count`, and then that many lines with a neighbour each.
pub(super) fn read_multiline(rows: &[Fields]) -> Result<Listing> {
    let (mut builder, mut lists, mut rest) = (Builder::default(), Vec::new(), rows);
    while let Some((head, after)) = rest.split_first() {
        let count = whole(head.word(1)).filter(|_| head.words.len() == 2 && !head.has_data);
        let list = count.and_then(|count| after.split_at_checked(count.try_into().ok()?));
        let Some((list, after)) =
            list.filter(|(list, _)| list.iter().all(|row| row.words.len() == 1))
        else {
            bail!(
                "line {}: expected a vertex, a count, and that many lines with a neighbour",
                head.line
            );
        };
        if builder.cell(head.word(0)).map_err(|error| head.place(error))? as usize != lists.len() {
            bail!("line {}: a second list for {}", head.line, excerpt(head.word(0)));
        }
        lists.push(list);
        rest = after;
    }
    for (from, row) in
        lists.iter().enumerate().flat_map(|(from, list)| list.iter().map(move |row| (from, row)))
    {
        match builder.cell(row.word(0)) {
            Ok(to) if (to as usize) < lists.len() => builder.join(from as u32, to)?,
            _ => bail!("line {}: {} has no list of its own", row.line, row.quoted()),
        }
    }
    Ok(builder.finish())
}

pub(super) fn recognize_multiline(rows: &[Fields]) -> Option<(Listing, bool)> {
    let listing = read_multiline(rows).ok().filter(|listing| !listing.graph.edges.is_empty())?;
    Some((listing, rows.iter().any(|row| row.has_data)))
}
