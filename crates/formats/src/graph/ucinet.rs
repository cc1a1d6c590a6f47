//! UCINET's DL: keywords up to `data:`, then a matrix, edges or lists of neighbours.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::Listing;
use super::builder::{Builder, push_edge};
use super::cursor::{Cursor, number, vertex, words};
use super::declared::from_labels;

#[derive(Default)]
struct Header {
    vertices: Option<usize>,
    layout: Option<String>,
    labels: Builder,
    /// Whether the data names the vertices by their labels.
    is_embedded: bool,
}

/// A vertex may be called `dl`, so `data:` must follow.
pub(super) fn looks_like(head: &str) -> bool {
    words(head).next().is_some_and(|first| first.eq_ignore_ascii_case("dl"))
        && head.to_ascii_lowercase().contains("data:")
}

pub(super) fn next_graph(cursor: &mut Cursor) -> Result<Option<Listing>> {
    let rest = cursor.rest();
    if rest.trim().is_empty() {
        return Ok(None);
    }
    let Some(length) = rest.to_ascii_lowercase().find("data:").filter(|_| looks_like(rest)) else {
        bail!("expected `dl`, and later `data:`");
    };
    let Header { vertices, layout, mut labels, is_embedded } = header(&rest[..length])?;
    let Some(vertices) = vertices else { bail!("expected `n=`, the number of vertices") };
    cursor.at += length + "data:".len();
    let mut find = |word: Option<&str>| match word {
        Some(label) if is_embedded => labels.vertex(label),
        _ => vertex(word, vertices),
    };
    let mut edges = Vec::new();
    match layout.as_deref().unwrap_or("fullmatrix") {
        layout @ ("edgelist1" | "el1" | "nodelist1" | "nl1") => {
            while let Some(line) = cursor.line(&[]) {
                let mut words = words(line);
                let from = find(words.next())?;
                // In a list of edges, a weight may follow the second vertex.
                for to in words.take(if layout.starts_with('e') { 1 } else { usize::MAX }) {
                    push_edge(&mut edges, (from, find(Some(to))?))?;
                }
            }
        }
        "fullmatrix" | "fm" => {
            let mut values = std::iter::from_fn(|| cursor.line(&[])).flat_map(words);
            let mut end = |place: usize, word: &mut dyn Iterator<Item = &str>| match is_embedded {
                true => find(word.next()),
                false => Ok(place as u32),
            };
            let columns: Vec<_> =
                (0..vertices).map(|at| end(at, &mut values)).collect::<Result<_>>()?;
            for row in 0..vertices {
                let from = end(row, &mut values)?;
                for &to in &columns {
                    if number::<f64>(values.next(), "an entry of the matrix")? != 0.0 {
                        push_edge(&mut edges, (from, to))?;
                    }
                }
            }
            if values.next().is_some() {
                bail!("the matrix has too many entries for {vertices} vertices");
            }
        }
        other => bail!(
            "the format {} is not read; use fullmatrix, edgelist1 or nodelist1",
            excerpt(other)
        ),
    }
    let named = labels.names().len();
    if named > vertices || named < vertices && is_embedded {
        bail!("{vertices} vertices are promised, but {named} are named");
    }
    let names = from_labels(labels.names().iter().cloned().map(Some)).filter(|_| named == vertices);
    let graph =
        Multigraph { vertices, edges, directed: true, names: names.unwrap_or(Names::FromOne) };
    Ok(Some(Listing::new(graph).undirected_if_symmetric()))
}

fn header(text: &str) -> Result<Header> {
    let (mut header, mut in_labels) = (Header::default(), false);
    let spaced = text.replace('=', " ").replace(':', ": ");
    let mut words = words(&spaced).skip(1);
    while let Some(word) = words.next() {
        match word.to_ascii_lowercase().trim_end_matches(':') {
            "n" if header.vertices.is_none() => {
                let count = number(words.next(), "the number of vertices")?;
                header.vertices = Some(Graph::check_size(count)?);
            }
            "format" => header.layout = words.next().map(str::to_ascii_lowercase),
            "labels" => in_labels = true,
            "embedded" => (header.is_embedded, in_labels) = (true, false),
            "" => {}
            _ if in_labels => _ = header.labels.vertex(word)?,
            _ => bail!("the keyword {} is not read; give one square matrix", excerpt(word)),
        }
    }
    Ok(header)
}
