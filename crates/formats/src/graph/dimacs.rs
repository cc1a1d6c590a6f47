//! DIMACS graphs: a `p` line, then edges between numbered vertices.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::builder::push_edge;
use super::{Listing, Record};
use crate::sections::Section;

/// Vertices may be called `c`, `e` or `p`, so an edge list is told by its two words a line.
pub(super) fn looks_like(lines: &[&[u8]]) -> bool {
    let words =
        |line: &[u8]| line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    let begins = |line: &[u8], letter: u8| {
        line[0] == letter && line.get(1).is_none_or(u8::is_ascii_whitespace)
    };
    let numeric = |line: &[u8]| {
        line[1..].iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
    };
    match lines.iter().find(|line| line[0] != b'c') {
        Some(line) if begins(line, b'p') => {
            words(line) > 3 || line.starts_with(b"p edge") || line.starts_with(b"p col ")
        }
        Some(line) => begins(line, b'e') && words(line) == 3 && numeric(line),
        None => lines.iter().any(|line| begins(line, b'c') && words(line) > 3),
    }
}

pub(super) struct Edges {
    graph: Multigraph,
    promised: u64,
}

impl Section for Edges {
    type Record = Record;
    const HEADER: &str = "p edge VERTICES EDGES";

    fn begin(kind: &str, [vertices, promised]: [u64; 2]) -> Result<Self> {
        if kind.ends_with("cnf") {
            bail!("this is a formula, not a graph; use `ludograph qbf`");
        }
        let vertices = Graph::check_size(vertices)?;
        let graph = Multigraph { vertices, edges: vec![], directed: false, names: Names::FromOne };
        Ok(Self { graph, promised })
    }

    fn line(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace().peekable();
        let kind = words.next_if(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
        let directed = match kind {
            None | Some("e") => false,
            Some("a") => true,
            // Weights, coordinates and a generator's parameters.
            Some("n" | "v" | "d" | "x") => return Ok(()),
            Some(_) => bail!("expected an edge such as `e 1 2`, not {}", excerpt(line)),
        };
        if std::mem::replace(&mut self.graph.directed, directed) != directed
            && !self.graph.edges.is_empty()
        {
            bail!("`a` and `e` lines are mixed; use one kind");
        }
        let vertices = self.graph.vertices;
        let mut end = || match words.next() {
            Some(word) if let Some(end) = Names::FromOne.find(word, vertices) => Ok(end as u32),
            Some(word) => bail!("{} is not a vertex from 1 to {vertices}", excerpt(word)),
            None => bail!("an edge needs two vertices"),
        };
        let edge = (end()?, end()?);
        if words.next().is_some_and(|weight| weight.parse::<f64>().is_err())
            || words.next().is_some()
        {
            bail!("text after the edge and its weight in {}", excerpt(line));
        }
        push_edge(&mut self.graph.edges, edge)
    }

    fn finish(self, id: &str) -> Result<Record> {
        let Self { mut graph, promised } = self;
        let listed = graph.edges.len() as u64;
        if !graph.directed {
            graph.drop_repeats();
        }
        let distinct = graph.edges.len() as u64;
        // Some headers count both directions of edges that are listed once. A file cut in half
        // looks the same, so the reading is reported.
        if listed < promised && (2 * listed != promised || distinct != listed) {
            bail!("{promised} edges are promised, but there are {listed}; is the file cut short?");
        }
        let remark = (promised != listed && promised != distinct)
            .then(|| format!("{promised} edges promised, {listed} found"));
        Ok(Listing { remark, ..Listing::new(graph) }.record(id))
    }
}
