//! Tables with a graph in each row: its edges, as in `0>2 0>7`, or its graph6 line.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Names, without_decimals};

use super::builder::Builder;
use super::{Listing, Record, edges, graph6};
use crate::input::{Fault, Reader, Table, TableRow};

const EDGE_COLUMNS: [&str; 2] = ["arcs", "edges"];
const CODE_COLUMNS: [&str; 5] = ["graph6", "g6", "sparse6", "digraph6", "graph"];

pub(super) fn looks_like(header: &[u8]) -> bool {
    let known = |name: &str| {
        EDGE_COLUMNS.iter().chain(&CODE_COLUMNS).any(|known| name.eq_ignore_ascii_case(known))
    };
    String::from_utf8_lossy(header)
        .split([',', '\t', ';', '|'])
        .any(|name| known(name.trim_matches([' ', '"'])))
}

pub(super) fn reader(mut table: Table, chosen: Option<&str>) -> Result<Box<dyn Reader<Record>>> {
    table.take_header()?;
    let first_of = |names: &[&str]| names.iter().find_map(|name| table.find(name));
    // Beside a graph6 column, `edges` is a count.
    let usual = first_of(&CODE_COLUMNS[..4]).or(first_of(&EDGE_COLUMNS)).or(table.find("graph"));
    let column = match (chosen, usual) {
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
            let mut record = match lists_edges
                || cell.is_empty()
                || cell.contains([' ', '-'])
                || edges::drawn(cell).is_some()
            {
                true => listed(cell, text(field(vertices))?)?.record(""),
                false => graph6::parse(cell.as_bytes())?,
            };
            if let start @ [_, ..] = field(start) {
                let graph = record.multigraph().into_owned();
                let (arrows, start) = (record.has_arrows(), Some(text(start)?.into()));
                record = Listing { graph, arrows, start, remark: None }.record(record.id);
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
            edges::drawn(word).or(word.split_once('-').map(|(a, b)| (a, b, false)))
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
