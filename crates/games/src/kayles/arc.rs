//! Arc Kayles: a move deletes both ends of an edge.

use ludograph_base::bits::ones;
use ludograph_base::{OutOfBudget, Result, bail};
use ludograph_graph::Graph;

use super::{Evaluator, MAX_VERTICES};

pub(super) const MAX_SUBSET_VERTICES: usize = 16;

/// The graph whose vertices are the `edges` of `graph`, joined where they share an end. With
/// `any_chains`, a graph made of paths and cycles may have any size.
pub(super) fn line_graph(graph: &Graph, edges: usize, any_chains: bool) -> Result<Graph> {
    let is_chains = || (0..graph.vertices()).all(|vertex| graph.degree(vertex) <= 2);
    if edges > MAX_VERTICES && !(any_chains && is_chains()) {
        bail!("{edges} edges; the limit for Arc Kayles is {MAX_VERTICES}");
    }
    let mut ends: Vec<_> =
        graph.edges().zip(0..).flat_map(|((a, b), edge)| [(a, edge), (b, edge)]).collect();
    ends.sort_unstable();
    let pairs = ends.chunk_by(|a, b| a.0 == b.0).flat_map(|star| {
        (0..star.len()).flat_map(move |b| (0..b).map(move |a| (star[a].1, star[b].1)))
    });
    Graph::from_edges(edges, pairs)
}

/// For graphs so small that an array has a place for every subset of their vertices.
pub(super) struct ArcSubsetSearch<'a> {
    /// Each vertex's later neighbours, and each edge's ends.
    later: [u16; MAX_SUBSET_VERTICES],
    edges: Vec<u16>,
    all: u16,
    /// Two to the power of the value of a position without a move.
    ending: u16,
    /// Two to the power of each position's value, or 0 if it is not known yet.
    memo: &'a mut [u16],
    nodes: u64,
}

impl<'a> ArcSubsetSearch<'a> {
    pub(super) fn new(graph: &Graph, misere: bool, memo: &'a mut Vec<u16>) -> Self {
        memo.clear();
        memo.resize(1 << graph.vertices(), 0);
        let (mut later, mut edges) = ([0; MAX_SUBSET_VERTICES], Vec::new());
        for (a, b) in graph.edges() {
            later[a] |= 1 << b;
            edges.push(1 << a | 1 << b);
        }
        let (all, ending) = ((memo.len() - 1) as u16, 1 << u16::from(misere));
        Self { later, edges, all, ending, memo, nodes: 0 }
    }

    #[inline(always)]
    fn lookup(&mut self, position: u16) -> u16 {
        match self.memo[usize::from(position)] {
            0 => self.search(position),
            known => known,
        }
    }

    fn search(&mut self, position: u16) -> u16 {
        self.nodes += 1;
        let mut reached = 0;
        for a in ones(position.into()) {
            for b in ones((self.later[a % MAX_SUBSET_VERTICES] & position).into()) {
                reached |= self.lookup(position ^ (1 << a | 1 << b));
            }
        }
        let value = if reached == 0 { self.ending } else { !reached & (reached + 1) };
        self.memo[usize::from(position)] = value;
        value
    }
}

impl Evaluator for ArcSubsetSearch<'_> {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        let position = self.all ^ after.map_or(0, |edge| self.edges[edge]);
        Ok(self.lookup(position).trailing_zeros() as u16)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
