//! Graphs, their file formats, named families and colouring.
//!
//! A [`Graph`] is what Kayles and colouring take, and a [`Multigraph`] what Geography takes. Both
//! are read from graph6, DIMACS, DOT, GraphML, a list of edges, or any other text that the command
//! reads.
//!
//! ```
//! use ludograph::graph::Graph;
//!
//! let triangle: Graph = "Bw".parse()?;
//! assert_eq!(triangle, Graph::family("cycle:3")?);
//!
//! let map: Graph = "France Spain\nSpain Portugal".parse()?;
//! assert_eq!(map.neighbors(2).map(|next| map.name(next)).collect::<Vec<_>>(), ["Spain"]);
//! # Ok::<(), ludograph::Error>(())
//! ```

// These two types wrap the engine's, because `FromStr` needs the readers, which sit above them.

pub mod color;

use std::borrow::Cow;
use std::str::FromStr;

use ludograph_formats::graph::Record;

use crate::Error;

/// An undirected graph without loops or parallel edges, on the vertices `0..vertices`.
///
/// ```
/// use ludograph::graph::Graph;
///
/// let path = Graph::from_edges(3, [(0, 1), (1, 2)])?;
/// assert_eq!(path.neighbors(1).collect::<Vec<_>>(), [0, 2]);
/// # Ok::<(), ludograph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph(pub(crate) ludograph_graph::Graph);

impl Graph {
    /// The most vertices a graph may have.
    pub const MAX_VERTICES: usize = ludograph_graph::Graph::MAX_VERTICES;

    /// The graph with these edges. Loops are dropped and repeats count once.
    ///
    /// Fails past [`Self::MAX_VERTICES`], or if an edge names a vertex that does not exist.
    pub fn from_edges(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        ludograph_graph::Graph::from_edges(vertices, edges).map(Self)
    }

    /// The member of a named family, such as `queen:8`, `grid:3x18` or `petersen:27`.
    ///
    /// ```
    /// let sudoku = ludograph::graph::Graph::family("sudoku:9")?;
    /// assert_eq!((sudoku.vertices(), sudoku.edges().count()), (81, 810));
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn family(name: &str) -> Result<Self, Error> {
        ludograph_graph::Graph::family(name).map(Self)
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.0.vertices()
    }

    /// Every edge once, as `(a, b)` with `a < b`, in order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.0.edges()
    }

    /// The vertices joined to `vertex`, in order. Panics if there is no such vertex.
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.0.neighbors(vertex)
    }

    /// What the input called `vertex`: its name, or its number in that format's own counting.
    /// It may panic if there is no such vertex.
    pub fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.0.name(vertex)
    }
}

/// Reads one graph, in any text form that the command reads.
impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(text.parse::<Record>()?.graph().into_owned()))
    }
}

/// A directed or undirected graph in which loops and parallel edges count.
///
/// ```
/// use ludograph::graph::Multigraph;
///
/// let graph: Multigraph = "a -> b\na -> b\nb -> b".parse()?;
/// assert_eq!((graph.vertices(), graph.edges().count()), (2, 3));
/// # Ok::<(), ludograph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multigraph(pub(crate) ludograph_graph::Multigraph);

impl Multigraph {
    /// The directed graph with these arcs.
    ///
    /// Fails past [`Graph::MAX_VERTICES`], or if an arc names a vertex that does not exist.
    pub fn from_arcs(
        vertices: usize,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        ludograph_graph::Multigraph::from_arcs(vertices, arcs).map(Self)
    }

    /// The same graph with each arc as one edge that goes both ways.
    pub fn undirected(self) -> Self {
        Self(self.0.undirected())
    }

    /// Whether each edge leads only from its first vertex to its second.
    pub fn is_directed(&self) -> bool {
        self.0.is_directed()
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.0.vertices()
    }

    /// Every edge or arc, as listed.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.0.edges()
    }

    /// What the input called `vertex`. It may panic if there is no such vertex.
    pub fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.0.name(vertex)
    }
}

impl From<&Graph> for Multigraph {
    fn from(graph: &Graph) -> Self {
        Self((&graph.0).into())
    }
}

/// Reads the forms that [`Graph`] does. In a list of edges, `a b` goes from `a` to `b`.
impl FromStr for Multigraph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(text.parse::<Record>()?.multigraph().into_owned()))
    }
}
