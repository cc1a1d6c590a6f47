//! Edges below the number of vertices and of edges, as in programming contests and textbooks.

use ludograph_base::{Result, bail};
use ludograph_graph::{Graph, Names};

use super::fields::{Fields, real, whole};
use crate::graph::Listing;
use crate::graph::builder::Builder;

/// With fewer edges, lines may be in order by chance.
const ORDERED_EDGES: usize = 6;

struct Counts<'a> {
    vertices: u64,
    edges: Option<u64>,
    /// Whether each count has a line to itself.
    are_apart: bool,
    body: &'a [Fields<'a>],
}

fn counts<'a>(rows: &'a [Fields]) -> Option<Counts<'a>> {
    let second = rows.get(1)?.numbers();
    let (vertices, edges, lines) = match (&rows[0].numbers()?[..], second.as_deref()) {
        (&[vertices], Some(&[edges])) => (vertices, Some(edges), 2),
        (&[vertices], _) => (vertices, None, 1),
        (&[vertices, edges], _) => (vertices, Some(edges), 1),
        // Matrix Market without its banner gives rows, columns and entries.
        (&[vertices, columns, edges], _) if vertices == columns => (vertices, Some(edges), 1),
        _ => return None,
    };
    Some(Counts { vertices, edges, are_apart: lines == 2, body: &rows[lines..] })
}

/// The ends of each edge, if all are numbers.
fn numbered(body: &[Fields]) -> Option<Vec<[u64; 2]>> {
    body.iter().map(|row| Some([whole(row.word(0))?, whole(row.word(1))?])).collect()
}

pub(super) fn read(rows: &[Fields]) -> Result<Listing> {
    let Some(Counts { vertices, edges, body, .. }) = counts(rows) else {
        bail!("expected the numbers of vertices and edges first, and then the edges");
    };
    let (line, listed) = (rows[0].line, body.len() as u64);
    // Some lists give each edge from both of its ends.
    if let Some(edges) =
        edges.filter(|&edges| edges != listed && edges.checked_mul(2) != Some(listed))
    {
        bail!("line {line}: {edges} edges are promised, but there are {listed}");
    }
    let size = Graph::check_size(vertices).map_err(|error| rows[0].place(error))?;
    let mut builder = Builder::default();
    for row in body {
        let is_edge = row.words.len() > 1 && row.words.len() == body[0].words.len();
        if !is_edge || row.words[2..].iter().any(|word| real(word).is_none()) {
            bail!(
                "line {}: expected two vertices and perhaps weights, not {}",
                row.line,
                row.quoted()
            );
        }
        row.arrow.map_or(Ok(()), |arrow| builder.mark(arrow)).map_err(|error| row.place(error))?;
        builder.edge(row.word(0), row.word(1)).map_err(|error| row.place(error))?;
    }
    let (listing, first) = match builder.numeric_names() {
        None if builder.names().len() == size => (builder.finish(), String::new()),
        None => bail!(
            "line {line}: {size} vertices are promised, but {} are named",
            builder.names().len()
        ),
        Some(numbers) => {
            let first = u64::from(!numbers.contains(&0));
            if let Some(stray) = numbers.iter().find(|&&number| number >= vertices + first) {
                bail!(
                    "line {line}: vertex {stray} does not fit a graph of {size} vertices from {first}"
                );
            }
            let names = if first == 0 { Names::FromZero } else { Names::FromOne };
            let place = |vertex: usize| (numbers[vertex] - first) as usize;
            (builder.renumbered(size, names, place), format!(", numbered from {first}"))
        }
    };
    let is_doubled = edges.is_some_and(|edges| edges != listed);
    let listing = if is_doubled { listing.undirected_if_symmetric() } else { listing };
    if is_doubled && listing.graph.directed {
        bail!("line {line}: {} edges are promised, but there are {listed}", listed / 2);
    }
    Ok(listing.with_remark(Some(format!("line {line} taken as a count: {size} vertices{first}"))))
}

/// Whether counts that fit would make no sense as an edge or as vertices.
pub(super) fn is_sure(rows: &[Fields]) -> bool {
    let Some(Counts { vertices, edges: Some(edges), are_apart, body }) = counts(rows) else {
        return false;
    };
    let Some(ends) = numbered(body) else { return true };
    let is_on_an_edge = |vertex| ends.iter().any(|ends| ends.contains(&vertex));
    let is_sorted =
        ends.is_sorted_by_key(|ends| ends[0]) && ends.first().is_some_and(|e| e[0] < vertices);
    let all_rise = ends.iter().all(|[a, b]| a < b) && vertices > edges;
    // As a vertex, the number of edges would leave a gap in the numbering, or have a loop.
    edges > vertices + 1
        || edges == vertices && edges > 2
        || are_apart && is_on_an_edge(edges)
        || ends.len() >= ORDERED_EDGES && (are_apart || is_sorted || all_rise)
}

/// Whether the first line looks like counts, even if they do not fit the rest.
pub(super) fn resembles(rows: &[Fields]) -> bool {
    let Some(Counts { vertices, edges, are_apart, body }) = counts(rows) else { return false };
    let ends = numbered(body).unwrap_or_default();
    let Some(&highest) = ends.iter().flatten().max() else { return false };
    let listed = ends.len() as u64;
    match edges {
        None => highest <= vertices || vertices == listed,
        // A file that was cut short promises more edges than there are vertices.
        Some(edges) => {
            let is_cut = edges > vertices.saturating_add(1)
                && listed > 4
                && 2 * highest.min(1 << 32) > vertices;
            highest <= vertices && (are_apart || edges == listed || is_cut)
        }
    }
}
