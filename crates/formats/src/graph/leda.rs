//! LEDA's graphs, which igraph writes: a header, the vertices' values, then the edges.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Names};

use super::Listing;
use super::cursor::{Cursor, number, vertex, words};
use super::declared::{Links, from_labels};

pub(super) fn next_graph(cursor: &mut Cursor) -> Result<Option<Listing>> {
    let mut line = || cursor.line(&['#']);
    match line() {
        None => return Ok(None),
        Some("LEDA.GRAPH") => {}
        Some(other) => bail!("expected `LEDA.GRAPH`, not {}", excerpt(other)),
    }
    let (vertex_type, _edge_type) = (line(), line());
    // Old files do not say -1 for directed or -2 for undirected, and are directed.
    let (directed, count) = match line() {
        Some(kind @ ("-1" | "-2")) => (kind == "-1", line()),
        count => (true, count),
    };
    let vertices = Graph::check_size(number(count, "the number of vertices")?)?;
    let mut labels = Vec::new();
    for _ in 0..vertices {
        let value = line().and_then(|line| line.strip_prefix("|{")?.strip_suffix("}|"));
        let Some(value) = value else { bail!("expected a vertex such as `|{{a}}|`") };
        labels.push((vertex_type == Some("string")).then(|| value.to_owned()));
    }
    let mut links = Links::default();
    for _ in 0..number::<u64>(line(), "the number of edges")? {
        let mut ends = words(line().unwrap_or_default());
        links.push(vertex(ends.next(), vertices)?, vertex(ends.next(), vertices)?, directed)?;
    }
    Ok(Some(links.finish(vertices, from_labels(labels).unwrap_or(Names::FromOne), directed)))
}
