//! Tables with a graph in each row: its edges, as in `0>2 0>7`, or its graph6 line.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Names, without_decimals};

use super::builder::Builder;
use super::plain::drawn;
use super::{Listing, Record, graph6};
use crate::document::is_total;
use crate::input::{Fault, Reader, Table, TableRow, Text, is_content};

const EDGE_COLUMNS: [&str; 2] = ["arcs", "edges"];
const CODE_COLUMNS: [&str; 5] = ["graph6", "g6", "sparse6", "digraph6", "graph"];

/// How many lines may stand above the header.
const TITLE_LINES: usize = 4;

/// The number of the line that names a column of graphs.
pub(super) fn header_line(text: &Text) -> Option<u64> {
    let (mut preview, mut seen, mut by_first) = (text.preview(), 0, None);
    while let Ok(Some(line)) = preview.line()
        && seen <= TITLE_LINES
    {
        let content = String::from_utf8_lossy(line.bytes).to_lowercase();
        if !is_content(line.bytes) || content.starts_with("sep=") {
            continue;
        }
        let names =
            || content.split([',', '\t', ';', '|']).map(|name| name.trim_matches([' ', '"']));
        let has = |known: &[&str]| names().any(|name| known.contains(&name));
        // `graph` or `edges` alone may be a vertex or a title, so they count only on the first line.
        if has(&CODE_COLUMNS[..4]) || has(&EDGE_COLUMNS) && has(&["id", "vertices", "nodes"]) {
            return Some(line.number);
        }
        if has(&["source", "from"]) && has(&["target", "to"]) && !has(&EDGE_COLUMNS) {
            return None;
        }
        if seen == 0 && (has(&CODE_COLUMNS) || has(&EDGE_COLUMNS)) {
            by_first = Some(line.number);
        }
        seen += 1;
    }
    by_first
}

pub(super) fn reader(mut text: Text, chosen: Option<&str>) -> Result<Box<dyn Reader<Record>>> {
    if let Some(line) = header_line(&text).filter(|_| chosen.is_none()) {
        text.skip_to(line)?;
    }
    from_table(Table::new(text)?, chosen)
}

pub(super) fn usual_column(table: &Table) -> Option<usize> {
    // Beside a graph6 column, `edges` is a count.
    let mut names = CODE_COLUMNS[..4].iter().chain(&EDGE_COLUMNS).chain(&CODE_COLUMNS[4..]);
    names.find_map(|name| table.find(name))
}

pub(super) fn from_table(
    mut table: Table,
    chosen: Option<&str>,
) -> Result<Box<dyn Reader<Record>>> {
    table.take_header()?;
    let first_of = |names: &[&str]| names.iter().find_map(|name| table.find(name));
    let column = match (chosen, usual_column(&table)) {
        (Some(chosen), _) => table.chosen(chosen)?,
        (None, Some(column)) => column,
        (None, None) => bail!("no column is called arcs, edges or graph6; name one with --column"),
    };
    let lists_edges = EDGE_COLUMNS.iter().any(|name| table.find(name) == Some(column));
    let [id, vertices, start] =
        [&["id", "name"][..], &["vertices", "nodes"], &["start"]].map(first_of);
    let used: Vec<_> = [Some(column), id, vertices].into_iter().flatten().collect();
    Ok(table.reader(&used, move |row| {
        let field =
            |column: Option<usize>| column.map_or(&[][..], |column| row.get(column).trim_ascii());
        let parse = |row: &TableRow| {
            let text = |bytes| {
                str::from_utf8(bytes).or_else(|_| bail!("not UTF-8; save the file as UTF-8"))
            };
            let cell = text(row.get(column))?.trim();
            if cell.is_empty() && is_total(field(id)) {
                bail!("a row of totals, not a graph; delete it");
            }
            let mut record = match lists_edges
                || cell.is_empty()
                || cell.contains([' ', '-'])
                || drawn(cell).is_some()
            {
                true => listed(cell, text(field(vertices))?)?.record(""),
                false => graph6::parse(cell.as_bytes())?,
            };
            if let start @ [_, ..] = field(start) {
                let graph = record.multigraph().into_owned();
                let (arrows, start) = (record.has_arrows(), Some(text(start)?.into()));
                record = Listing { arrows, start, ..Listing::new(graph) }.record(record.id);
            }
            if id.is_some() {
                record.id = text(field(id))?.into();
            }
            Ok(record)
        };
        parse(row).map_err(|cause| Fault::labelled(cause, field(id)))
    }))
}

/// With a count of vertices they are numbered from 0 or, if the count itself is one, from 1.
fn listed(cell: &str, count: &str) -> Result<Listing> {
    let mut builder = Builder::default();
    for word in cell.split([' ', '\t', '\n', '\r', ',', ';']).filter(|word| !word.is_empty()) {
        let Some((from, to, arrow)) =
            drawn(word).or(word.split_once('-').map(|(a, b)| (a, b, false)))
        else {
            bail!("expected an arc such as 0>1 or an edge such as 0-1, not {}", excerpt(word));
        };
        builder.mark(arrow)?;
        builder.edge(from, to)?;
    }
    if count.is_empty() {
        if cell.is_empty() {
            bail!("no edges and no count of vertices");
        }
        return Ok(builder.finish());
    }
    let Ok(vertices) = without_decimals(count).parse() else {
        bail!("{} is not a number of vertices", excerpt(count))
    };
    let size = Graph::check_size(vertices)?;
    let Some(numbers) = builder.numeric_names() else {
        let listing = builder.finish();
        return match listing.graph.vertices {
            named if named == size => Ok(listing),
            named => bail!("{size} vertices are promised, but {named} are named"),
        };
    };
    let first = u64::from(numbers.contains(&vertices) && !numbers.contains(&0));
    if let Some(stray) = numbers.iter().find(|&&number| number >= vertices + first) {
        bail!("vertex {stray} does not fit a graph of {size} vertices");
    }
    let names = if first == 0 { Names::FromZero } else { Names::FromOne };
    Ok(builder.renumbered(size, names, |vertex| (numbers[vertex] - first) as usize))
}
