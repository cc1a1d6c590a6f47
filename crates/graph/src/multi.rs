//! Graphs as they are listed: with directions, loops and repeats.

use std::borrow::Cow;

use ludograph_base::{Result, bail};

use super::{Graph, Names};

/// A directed or undirected graph in which loops and parallel edges count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multigraph {
    pub vertices: usize,
    pub edges: Vec<(u32, u32)>,
    pub directed: bool,
    pub names: Names,
}

impl Multigraph {
    /// The directed graph with these arcs.
    ///
    /// Fails past [`Graph::MAX_VERTICES`], or if an arc names a vertex that does not exist.
    pub fn from_arcs(
        vertices: usize,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        Graph::check_size(vertices as u64)?;
        let checked = |(a, b): (usize, usize)| match a.max(b) < vertices {
            true => Ok((a as u32, b as u32)),
            false => bail!("the arc {a}>{b} does not fit a graph of {vertices} vertices"),
        };
        let edges = arcs.into_iter().map(checked).collect::<Result<_>>()?;
        Ok(Self { vertices, edges, directed: true, names: Names::FromZero })
    }

    /// The same graph with each arc as one edge that goes both ways.
    pub fn undirected(self) -> Self {
        Self { directed: false, ..self }
    }

    /// Whether each edge leads only from its first vertex to its second.
    #[inline]
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The number of vertices.
    #[inline]
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// Every edge or arc, as listed.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.edges.iter().map(|&(a, b)| (a as usize, b as usize))
    }

    /// What the input called `vertex`. It may panic if there is no such vertex.
    pub fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.names.of(vertex)
    }

    /// The vertex where Geography starts: the one so named, or else the first.
    pub fn start(&self, name: Option<&str>) -> Result<usize> {
        self.names.start(name, self.vertices)
    }

    /// Without directions, loops and repeats.
    pub fn simple(&self) -> Graph {
        Graph::from_valid_edges(self.vertices, self.edges()).named(self.names.clone())
    }

    /// Keeps one of each run of parallel edges.
    pub fn drop_repeats(&mut self) {
        if !self.directed {
            self.edges.iter_mut().for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
        }
        self.edges.sort_unstable();
        self.edges.dedup();
    }
}

impl From<&Graph> for Multigraph {
    fn from(graph: &Graph) -> Self {
        let edges = graph.edges().map(|(a, b)| (a as u32, b as u32)).collect();
        Self { vertices: graph.vertices(), edges, directed: false, names: graph.names().clone() }
    }
}
