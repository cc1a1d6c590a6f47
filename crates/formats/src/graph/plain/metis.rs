//! The graphs of METIS and Chaco: a line of counts, then a line of neighbours for each vertex.

use ludograph_base::{Result, bail};
use ludograph_graph::{Graph, Multigraph, Names};

use crate::graph::Listing;
use crate::graph::builder::push_edge;
use crate::graph::cursor::{number, vertex};

struct Header {
    line: usize,
    vertices: usize,
    edges: u64,
    /// How many numbers come before a vertex's neighbours: its size and its weights.
    leading: usize,
    has_edge_weights: bool,
}

/// The lines that are not comments, from the header on. A blank one is a vertex without edges.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with(['%', '#']));
    lines.skip_while(|(_, line)| line.is_empty())
}

/// `VERTICES EDGES FORMAT WEIGHTS`, of which the last two may be missing. The three digits of the
/// format say whether there are sizes of vertices, weights of vertices and weights of edges.
fn header(text: &str) -> Result<Header> {
    let (line, content) = lines(text).next().unwrap_or((1, ""));
    let parse = || {
        let mut words = content.split_whitespace();
        let vertices = Graph::check_size(number(words.next(), "the number of vertices")?)?;
        let edges = number(words.next(), "the number of edges")?;
        let format: u8 = number(words.next().or(Some("0")), "a format such as 011")?;
        let weights: u16 = number(words.next().or(Some("1")), "the number of weights")?;
        let digits = [format / 100, format / 10 % 10, format % 10].map(usize::from);
        if digits.iter().any(|&digit| digit > 1) || words.next().is_some() {
            bail!("expected the numbers of vertices and edges, and perhaps a format such as 011");
        }
        let leading = digits[0] + digits[1] * usize::from(weights.max(1));
        Ok(Header { line, vertices, edges, leading, has_edge_weights: digits[2] == 1 })
    };
    parse().map_err(|error| error.at(format_args!("line {line}")))
}

pub(super) fn read(text: &str) -> Result<Listing> {
    let Header { line, vertices, edges: promised, leading, has_edge_weights } = header(text)?;
    let mut edges = Vec::new();
    for (from, (line, content)) in
        lines(text).skip(1).enumerate().filter(|(_, line)| !line.1.is_empty())
    {
        let mut add = || {
            if from >= vertices {
                bail!("more lines than the {vertices} vertices");
            }
            let mut words = content.split_whitespace();
            for _ in 0..leading {
                number::<f64>(words.next(), "the weight of a vertex")?;
            }
            while let Some(word) = words.next() {
                let to = vertex(Some(word), vertices)?;
                if to as usize == from {
                    bail!("vertex {word} is its own neighbour");
                }
                push_edge(&mut edges, (from as u32, to))?;
                if has_edge_weights {
                    number::<f64>(words.next(), "the weight of an edge")?;
                }
            }
            Ok(())
        };
        add().map_err(|error| error.at(format_args!("line {line}")))?;
    }
    if promised.checked_mul(2) != Some(edges.len() as u64) {
        let found = edges.len();
        bail!(
            "line {line}: {promised} edges are promised, each from both ends, but there are {found} neighbours"
        );
    }
    let graph = Multigraph { vertices, edges, directed: true, names: Names::FromOne };
    let listing = Listing::new(graph).undirected_if_symmetric();
    if listing.graph.directed {
        bail!("line {line}: some edge is listed at only one of its ends");
    }
    Ok(listing)
}

/// A graph that fits is sure. But `4 0` alone is an edge, unless four blank lines follow.
pub(super) fn recognize(text: &str) -> Option<(Listing, bool)> {
    let listing = read(text).ok()?;
    let has_edges = !listing.graph.edges.is_empty();
    (has_edges || listing.graph.vertices > 1 && resembles(text)).then_some((listing, has_edges))
}

/// Whether there is a header, and a line for each vertex.
pub(super) fn resembles(text: &str) -> bool {
    header(text).is_ok_and(|header| lines(text).count() == header.vertices + 1)
}
