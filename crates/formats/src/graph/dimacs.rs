//! DIMACS graphs: a `p` line, then edges between numbered vertices, as text or as bits.

use std::io::Read;

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::builder::push_edge;
use super::{Listing, Record};
use crate::input::Source;
use crate::sections::{Section, begin};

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

/// Room for the largest graph in bits, and its preamble.
const BINARY_LIMIT: u64 = 32 << 20;

/// The length of the preamble, which is a binary file's first line, and what follows that line.
fn preamble_length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (first, rest) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
    Some((str::from_utf8(first).ok()?.trim().parse().ok()?, rest))
}

/// Whether a source begins with a number and that many bytes of `c` lines and a `p` line.
pub(super) fn is_binary(start: &[u8]) -> bool {
    let Some((length, rest)) = preamble_length(start) else { return false };
    let preamble = rest.get(..length).unwrap_or(rest);
    let mut lines = preamble.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    let is_header = |line: &[u8]| line.starts_with(b"p edge ") || line.starts_with(b"p col ");
    // A long preamble goes on past the start of the source.
    let goes_on = length > rest.len() && rest.len() > 500;
    lines.clone().all(|line| matches!(line[0], b'c' | b'p' | b'd' | b'n' | b'v' | b'x'))
        && (lines.clone().any(is_header) || goes_on && lines.all(|line| line[0] == b'c'))
}

/// After the preamble, row `i` of the lower triangle takes `i / 8 + 1` bytes, highest bit first.
pub(super) fn read_binary(source: Source) -> Result<Listing> {
    let mut bytes = Vec::new();
    source.bytes.take(BINARY_LIMIT).read_to_end(&mut bytes)?;
    let parts = preamble_length(&bytes).and_then(|(length, rest)| rest.split_at_checked(length));
    let Some((preamble, mut rows)) = parts else { bail!("the file ends within its preamble") };
    let preamble = String::from_utf8_lossy(preamble);
    let Some(header) = preamble.lines().find(|line| line.starts_with('p')) else {
        bail!("the preamble has no line `{}`", Edges::HEADER);
    };
    let Edges { mut graph, promised } = begin(header)?;
    Graph::check_dense_size(graph.vertices as u64)?;
    let needed: usize = (0..graph.vertices).map(|a| a / 8 + 1).sum();
    if rows.len() != needed {
        let (vertices, found) = (graph.vertices, rows.len());
        bail!("{vertices} vertices need {needed} bytes of edges, not {found}; is the file whole?");
    }
    for a in 0..graph.vertices {
        for b in (0..=a).filter(|b| rows[b / 8] & (0x80 >> (b % 8)) != 0) {
            push_edge(&mut graph.edges, (b as u32, a as u32))?;
        }
        rows = &rows[a / 8 + 1..];
    }
    graph.drop_repeats();
    let listed = graph.edges.len() as u64;
    // Some of the DIMACS sets count each edge in both directions.
    let remark = (promised != listed && promised != 2 * listed)
        .then(|| format!("{promised} edges promised, {listed} found"));
    Ok(Listing { remark, ..Listing::new(graph) })
}
