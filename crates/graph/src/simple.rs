//! The undirected graph.

use std::borrow::Cow;

use ludograph_base::bits::{BitSet, members};
use ludograph_base::{Result, bail};

use super::Names;

/// An undirected graph without loops or parallel edges, on the vertices `0..vertices`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    vertices: usize,
    /// The adjacency matrix, each row padded to whole words.
    matrix: Vec<u64>,
    names: Names,
}

impl Graph {
    /// The most vertices a graph may have. Its adjacency matrix then takes 32 MB.
    pub const MAX_VERTICES: usize = 16_384;

    /// The graph with these edges. Loops are dropped and repeats count once.
    ///
    /// Fails past [`Self::MAX_VERTICES`], or if an edge names a vertex that does not exist.
    pub fn from_edges(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        Self::check_size(vertices as u64)?;
        let mut graph = Self::edgeless(vertices);
        for (a, b) in edges {
            if a.max(b) >= vertices {
                bail!("the edge {a}-{b} does not fit a graph of {vertices} vertices");
            }
            graph.join(a, b);
        }
        Ok(graph)
    }

    pub fn check_size(vertices: u64) -> Result<usize> {
        if vertices > Self::MAX_VERTICES as u64 {
            bail!("{vertices} vertices; the limit is {}", Self::MAX_VERTICES);
        }
        Ok(vertices as usize)
    }

    #[inline]
    pub(crate) fn edgeless(vertices: usize) -> Self {
        Self { vertices, matrix: vec![0; vertices * vertices.div_ceil(64)], names: Names::FromZero }
    }

    /// The graph in which `a < b` are joined if `joined(a, b)`.
    pub fn from_fn(vertices: usize, mut joined: impl FnMut(usize, usize) -> bool) -> Self {
        let mut graph = Self::edgeless(vertices);
        for b in 0..vertices {
            for a in 0..b {
                if joined(a, b) {
                    graph.join(a, b);
                }
            }
        }
        graph
    }

    /// The graph whose matrix below the diagonal, row by row, is given by `next_bits(count)`,
    /// up to 64 bits at a time.
    #[inline]
    pub fn from_lower_rows(vertices: usize, mut next_bits: impl FnMut(usize) -> u64) -> Self {
        let mut graph = Self::edgeless(vertices);
        let words = graph.words();
        for b in 0..vertices {
            for word in 0..b.div_ceil(64) {
                let count = (b - 64 * word).min(64);
                let bits = next_bits(count);
                graph.matrix[b * words + word] = bits;
                for a in 0..count {
                    graph.matrix[(64 * word + a) * words + b / 64] |= (bits >> a & 1) << (b % 64);
                }
            }
        }
        graph
    }

    /// Adds an edge, unless it is a loop.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (words, bit) = (self.words(), u64::from(a != b));
        self.matrix[a * words + b / 64] |= bit << (b % 64);
        self.matrix[b * words + a / 64] |= bit << (a % 64);
    }

    pub fn named(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// The number of vertices.
    #[inline]
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// Every edge once, as `(a, b)` with `a < b`, in order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.vertices)
            .flat_map(|a| self.neighbors(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// The vertices joined to `vertex`, in order. Panics if there is no such vertex.
    #[inline]
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        members(self.row(vertex))
    }

    /// What the input called `vertex`: its name, or its number in that format's own counting.
    /// It may panic if there is no such vertex.
    pub fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.names.of(vertex)
    }

    #[inline]
    pub fn names(&self) -> &Names {
        &self.names
    }

    #[inline]
    pub fn has_edge(&self, a: usize, b: usize) -> bool {
        self.matrix[a * self.words() + b / 64] >> (b % 64) & 1 != 0
    }

    #[inline]
    pub fn degree(&self, vertex: usize) -> usize {
        self.row(vertex).iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.vertices.div_ceil(64)
    }

    #[inline]
    pub fn row(&self, vertex: usize) -> &[u64] {
        &self.matrix[vertex * self.words()..][..self.words()]
    }

    /// Cuts `set` down to the neighbours of `vertex`, and says whether any is left.
    #[inline]
    pub(crate) fn keep_neighbors(&self, set: &mut [u64], vertex: usize) -> bool {
        set.iter_mut().zip(self.row(vertex)).for_each(|(word, row)| *word &= row);
        set.iter().any(|&word| word != 0)
    }

    /// Each vertex's neighbours, in sets that must be wide enough.
    pub fn neighbor_sets<const WORDS: usize>(&self) -> Vec<BitSet<WORDS>> {
        let mut sets = vec![BitSet::EMPTY; self.vertices];
        for (vertex, set) in sets.iter_mut().enumerate() {
            set.0[..self.words()].copy_from_slice(self.row(vertex));
        }
        sets
    }

    /// The subgraph on `kept`, whose vertex `i` is `kept[i]`.
    pub fn induced(&self, kept: &[usize]) -> Self {
        Self::from_fn(kept.len(), |a, b| self.has_edge(kept[b], kept[a]))
    }

    /// The vertices of each connected component, in order.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.vertices];
        let mut components = Vec::new();
        for root in 0..self.vertices {
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let (mut component, mut done) = (vec![root], 0);
            while let Some(&vertex) = component.get(done) {
                component.extend(
                    self.neighbors(vertex)
                        .filter(|&next| !std::mem::replace(&mut seen[next], true)),
                );
                done += 1;
            }
            component.sort_unstable();
            components.push(component);
        }
        components
    }

    /// A graph with each edge present `percent` times in 100.
    pub fn random(vertices: usize, percent: usize, random: &mut ludograph_base::Random) -> Self {
        Self::from_fn(vertices, |_, _| random.below(100) < percent)
    }
}
