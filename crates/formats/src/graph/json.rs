//! Graphs in JSON, or as Python prints them. Each value of the text is one graph:
//!
//! - NetworkX's node-link and adjacency data, and Cytoscape's `elements`;
//! - an object that gives each vertex its neighbours;
//! - an array of edges, each a pair or an object with a `source` and a `target`;
//! - a square array of numbers.

use std::borrow::Cow;

use ludograph_base::{Result, bail, excerpt};

use super::builder::Builder;
use super::declared::Declared;
use super::{Listing, Record, plain};
use crate::document::WHOLE_LIMIT;
use crate::input::json::{Child, Columns, Framing, children, standardized, text_of};
use crate::input::{Fault, Reader, Table, Text, to_text};

/// A line of graph6 may begin with a bracket too, and so may a name in a list of edges.
pub(super) fn looks_like(lines: &[&[u8]]) -> bool {
    let has_any = |line: &[u8], marks: &[u8]| line.iter().any(|byte| marks.contains(byte));
    match lines.first().copied().unwrap_or_default() {
        b"{" | b"[" | b"{}" | b"[]" => true,
        line @ [b'{', ..] => has_any(line, b"\":"),
        line @ [b'[', b'[' | b'{', ..] => has_any(line, b"\", ") || line.len() == 2,
        line @ [b'[', ..] => has_any(line, b"\","),
        _ => false,
    }
}

pub(super) fn reader(mut text: Text, id: String) -> Result<Box<dyn Reader<Record>>> {
    text.set_limit(WHOLE_LIMIT);
    // An array is one graph, unless its items are objects with nodes.
    let mut marks = text.head().iter().filter(|byte| !byte.is_ascii_whitespace());
    let holds_graphs = (marks.next(), marks.next()) == (Some(&b'['), Some(&b'{'))
        && memchr::memmem::find(text.head(), b"\"nodes\"").is_some();
    let framing = if holds_graphs { Framing::Items } else { Framing::Values };
    let table = Table::json(text, framing, Columns::Whole("graph"), true)?;
    Ok(table.reader(&[0], move |row| {
        let listing = graph(row.get(0)).or_else(|error| match standardized(row.get(0)) {
            Cow::Owned(standard) => graph(&standard),
            Cow::Borrowed(_) => Err(error),
        });
        listing.map(|one| one.record(&id)).map_err(|cause| Fault::labelled(cause, id.as_bytes()))
    }))
}

fn graph(value: &[u8]) -> Result<Listing> {
    // NumPy prints a matrix without commas.
    let printed = || to_text(value).replace(['[', '\n'], " ").replace(']', "\n");
    if value.starts_with(b"[[") && !value.contains(&b',') {
        return plain::read_rows(&printed());
    }
    let members = children(value)?;
    if members.is_empty() {
        bail!("the JSON value is empty");
    }
    if value.starts_with(b"[") {
        return array(&members);
    }
    let is_objects =
        |key| get(&members, key).is_some_and(|list| list.starts_with(b"[") && list.contains(&b'{'));
    match get(&members, "elements") {
        Some(elements) if elements.starts_with(b"{") => node_link(&members, &children(elements)?),
        _ if get(&members, "nodes").is_some() || is_objects("edges") || is_objects("links") => {
            node_link(&members, &members)
        }
        _ if let [only] = &members[..]
            && ["edges", "links"].contains(&&*only.key) =>
        {
            array(&children(only.value)?)
        }
        _ => neighbours(&members),
    }
}

fn get<'a>(members: &[Child<'a>], key: &str) -> Option<&'a [u8]> {
    members.iter().find(|member| member.key == key).map(|member| member.value)
}

/// The members of a node or an edge. Cytoscape keeps them under `data`.
fn members(object: &[u8]) -> Result<Vec<Child<'_>>> {
    let outer = children(object)?;
    let is_bare = get(&outer, "id").or(get(&outer, "source")).is_none();
    get(&outer, "data").filter(|_| is_bare).map_or(Ok(outer), children)
}

/// A string as it is, a number as it is written, and an array as Python prints a tuple.
fn name(value: &[u8]) -> Result<String> {
    match value {
        [b'[', ..] => {
            let parts =
                children(value)?.iter().map(|part| name(part.value)).collect::<Result<Vec<_>>>()?;
            Ok(format!("({})", parts.join(", ")))
        }
        [b'{', ..] | b"null" => bail!("{} is not the name of a vertex", excerpt(&to_text(value))),
        _ => Ok(to_text(&text_of(value)?).into()),
    }
}

fn ends(edge: &[u8]) -> Result<[String; 2]> {
    if edge.starts_with(b"[") || edge.starts_with(b"{") {
        let members = members(edge)?;
        let by = |[from, to]: [&str; 2]| get(&members, from).zip(get(&members, to));
        let pair = match &members[..] {
            [from, to, ..] if edge.starts_with(b"[") => Some((from.value, to.value)),
            _ => [["source", "target"], ["from", "to"]].into_iter().find_map(by),
        };
        if let Some((from, to)) = pair {
            return Ok([name(from)?, name(to)?]);
        }
    }
    bail!("expected an edge with a source and a target, not {}", excerpt(&to_text(edge)))
}

/// `facts` has `directed` and the graph's name, and `lists` the nodes and edges.
fn node_link(facts: &[Child], lists: &[Child]) -> Result<Listing> {
    let directed = get(facts, "directed").map(|flag| matches!(flag, b"true" | b"1" | b"\"True\""));
    let Some(nodes) = get(lists, "nodes") else { bail!("there are edges but no \"nodes\"") };
    let (mut declared, mut ids) = (Declared::default(), Vec::new());
    for (place, node) in children(nodes)?.iter().enumerate() {
        let (id, label) = match node.value {
            [b'{', ..] => {
                let members = members(node.value)?;
                // Where nodes have no id, as for D3, the edges give their places in the list.
                match get(&members, "id") {
                    Some(id) => (name(id)?, None),
                    None => (place.to_string(), get(&members, "name").map(name).transpose()?),
                }
            }
            bare => (name(bare)?, None),
        };
        declared.vertex(&id, label)?;
        ids.push(id);
    }
    let is_arc = directed != Some(false);
    let mut listing = match (get(lists, "edges").or(get(lists, "links")), get(lists, "adjacency")) {
        (Some(edges), _) => {
            for edge in children(edges)? {
                let [from, to] = ends(edge.value)?;
                declared.edge(&from, &to, is_arc)?;
            }
            declared.finish(is_arc)?
        }
        (None, Some(rows)) => {
            let rows = children(rows)?;
            if rows.len() != ids.len() {
                bail!("there are {} nodes, but {} lists of neighbours", ids.len(), rows.len());
            }
            for (from, row) in ids.iter().zip(rows) {
                for to in children(row.value)? {
                    declared.edge(
                        from,
                        &name(get(&members(to.value)?, "id").unwrap_or(b"null"))?,
                        true,
                    )?;
                }
            }
            let listing = declared.finish(true)?;
            if directed == Some(true) { listing } else { listing.undirected_if_symmetric() }
        }
        (None, None) => bail!("there are nodes but no \"edges\" or \"links\""),
    };
    listing.arrows = directed == Some(true);
    let about = get(facts, "graph").and_then(|about| children(about).ok()).unwrap_or_default();
    listing.name = get(&about, "name").and_then(|own| name(own).ok()).filter(|own| !own.is_empty());
    Ok(listing)
}

/// Each key is a vertex, and its value an array of neighbours or an object keyed by them.
fn neighbours(members: &[Child]) -> Result<Listing> {
    let mut builder = Builder::default();
    for member in members {
        builder.vertex(&member.key)?;
    }
    let (keys, mut shares_a_key) = (builder.names().len(), false);
    for member in members {
        let Ok(others) = children(member.value) else {
            bail!("expected \"nodes\", or neighbours as the value of {}", excerpt(&member.key));
        };
        let from = builder.vertex(&member.key)?;
        for other in others {
            let is_keyed = member.value.starts_with(b"{");
            let to =
                builder.vertex(&if is_keyed { other.key.into() } else { name(other.value)? })?;
            shares_a_key |= (to as usize) < keys;
            builder.join(from, to)?;
        }
    }
    if builder.names().len() > keys && !shares_a_key {
        bail!("this JSON is not a graph: it has no \"nodes\", and no value names a key");
    }
    Ok(builder.finish().undirected_if_symmetric())
}

fn array(items: &[Child]) -> Result<Listing> {
    let is_numbers = |item: &Child| {
        item.value.starts_with(b"[")
            && item.value[1..].iter().all(|byte| b"0123456789.eE+-, \t\r\n]".contains(byte))
    };
    // Rows of numbers may be edges or a matrix, just as they may in plain text.
    if items.iter().all(is_numbers) {
        let row =
            |item: &Child| to_text(item.value).replace(['[', ']', ',', '\r', '\n'], " ") + "\n";
        return plain::read_rows(&items.iter().map(row).collect::<String>());
    }
    let mut builder = Builder::default();
    for item in items {
        let [from, to] = ends(item.value)?;
        builder.edge(&from, &to)?;
    }
    Ok(builder.finish())
}
