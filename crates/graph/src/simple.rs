//! The undirected graph.

use std::borrow::Cow;
use std::collections::HashMap;

use ludograph_base::bits::{BitSet, members};
use ludograph_base::{Budget, Meter, OutOfBudget, Result, bail};

use super::{AdjacencyLists, Names, matrix};

/// An undirected graph without loops or parallel edges, on the vertices `0..vertices`.
///
/// A small or dense graph is kept as an adjacency matrix, and a large sparse one as sorted
/// adjacency lists. Only [`Graph::row`] and [`Graph::neighbor_sets`] need the matrix.
#[derive(Clone, Debug)]
pub struct Graph {
    vertices: usize,
    /// The adjacency matrix, each row padded to whole words. It is empty if there are `lists`.
    matrix: Vec<u64>,
    lists: Option<Box<AdjacencyLists>>,
    names: Names,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices
            && self.names == other.names
            && self.edges().eq(other.edges())
    }
}

impl Eq for Graph {}

/// The result of work that was given no time limit.
fn unlimited<T>(work: impl FnOnce(&Budget) -> Result<T, OutOfBudget>) -> T {
    work(&Budget::unlimited()).expect("an unlimited budget never runs out")
}

impl Graph {
    /// The most vertices a graph may have.
    pub const MAX_VERTICES: usize = 1 << 20;
    /// The most vertices for work that takes the square of their number. An adjacency matrix then
    /// takes 32 MB.
    pub const MAX_DENSE_VERTICES: usize = 1 << 14;
    /// A graph of up to this many vertices always has a matrix.
    pub const SMALL_VERTICES: usize = 1 << 10;

    /// The graph with these edges. Loops are dropped and repeats count once.
    ///
    /// Fails past [`Self::MAX_VERTICES`], or if an edge names a vertex that does not exist.
    pub fn from_edges(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        Self::check_size(vertices as u64)?;
        let mut misfit = None;
        let fitting = edges.into_iter().take_while(|&(a, b)| {
            misfit = (a.max(b) >= vertices).then_some((a, b));
            misfit.is_none()
        });
        let graph = Self::from_valid_edges(vertices, fitting);
        match misfit {
            Some((a, b)) => bail!("the edge {a}-{b} does not fit a graph of {vertices} vertices"),
            None => Ok(graph),
        }
    }

    pub(crate) fn from_valid_edges(
        vertices: usize,
        edges: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        unlimited(|budget| Self::from_edges_within(vertices, edges, budget))
    }

    /// Lists the edges until there are so many that a matrix is better.
    fn from_edges_within(
        vertices: usize,
        mut edges: impl Iterator<Item = (usize, usize)>,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let (mut meter, limit) = (Meter::new(budget), Self::fewest_dense_edges(vertices));
        let listed =
            meter.collect(edges.by_ref().take(limit).map(|(a, b)| (a as u32, b as u32)))?;
        let first = || listed.iter().map(|&(a, b)| (a as usize, b as usize));
        if listed.len() < limit {
            let arcs = || first().flat_map(|(a, b)| [(a, b), (b, a)]);
            let lists = AdjacencyLists::new(vertices, arcs, budget)?.simplified(budget)?;
            return Ok(Self::from_lists(lists));
        }
        let mut graph = Self::edgeless(vertices);
        first().chain(edges).try_for_each(|(a, b)| {
            graph.join(a, b);
            meter.spend(1)
        })?;
        Ok(graph)
    }

    /// With fewer edges than this, a vertex has on average fewer neighbours than a row of the
    /// matrix has words.
    fn fewest_dense_edges(vertices: usize) -> usize {
        match vertices {
            ..=Self::SMALL_VERTICES => 0,
            _ if vertices > Self::MAX_DENSE_VERTICES => usize::MAX,
            _ => vertices * vertices / 128,
        }
    }

    /// The lists must be simplified and symmetric.
    pub fn from_lists(lists: AdjacencyLists) -> Self {
        let (vertices, lists) = (lists.vertices(), Some(Box::new(lists)));
        let graph = Self { vertices, matrix: Vec::new(), lists, names: Names::FromZero };
        if vertices > Self::SMALL_VERTICES { graph } else { graph.with_matrix().into_owned() }
    }

    pub fn check_size(vertices: u64) -> Result<usize> {
        Self::check_limit(vertices, Self::MAX_VERTICES)
    }

    /// Fails past [`Self::MAX_DENSE_VERTICES`].
    pub fn check_dense_size(vertices: u64) -> Result<usize> {
        Self::check_limit(vertices, Self::MAX_DENSE_VERTICES)
    }

    #[inline]
    fn check_limit(vertices: u64, limit: usize) -> Result<usize> {
        if vertices > limit as u64 {
            bail!("{vertices} vertices; the limit is {limit}");
        }
        Ok(vertices as usize)
    }

    #[inline]
    pub(crate) fn edgeless(vertices: usize) -> Self {
        Self::from_matrix(vertices, vec![0; vertices * vertices.div_ceil(64)])
    }

    #[inline]
    fn from_matrix(vertices: usize, matrix: Vec<u64>) -> Self {
        Self { vertices, matrix, lists: None, names: Names::FromZero }
    }

    /// The graph in which two vertices are joined if they have the same number in one of the
    /// `partitions`. Each clique is written into the matrix a word at a time.
    pub(crate) fn from_cliques(vertices: usize, partitions: &[&dyn Fn(usize) -> usize]) -> Self {
        let mut graph = Self::edgeless(vertices);
        let (words, mut order) = (graph.words(), Vec::from_iter(0..vertices));
        for number in partitions {
            order.sort_by_cached_key(|&vertex| number(vertex));
            for clique in order.chunk_by(|&a, &b| number(a) == number(b)) {
                let mut set = vec![0u64; words];
                clique.iter().for_each(|vertex| set[vertex / 64] |= 1 << (vertex % 64));
                for &vertex in clique {
                    let row = &mut graph.matrix[vertex * words..][..words];
                    row.iter_mut().zip(&set).for_each(|(word, more)| *word |= more);
                    row[vertex / 64] &= !(1 << (vertex % 64));
                }
            }
        }
        graph
    }

    /// The graph in which `a < b` are joined if `joined(a, b)`. It has a matrix.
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

    /// Adds an edge, unless it is a loop. The graph must have a matrix.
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

    pub fn edge_count(&self) -> usize {
        (0..self.vertices).map(|vertex| self.degree(vertex)).sum::<usize>() / 2
    }

    /// The vertices joined to `vertex`, in order. Panics if there is no such vertex.
    #[inline]
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        let (row, list): (&[u64], &[u32]) = match &self.lists {
            Some(lists) => (&[], lists.of(vertex)),
            None => (self.row(vertex), &[]),
        };
        list.iter().map(|&next| next as usize).chain(members(row))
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
        match &self.lists {
            Some(lists) => lists.of(a).binary_search(&(b as u32)).is_ok(),
            None => self.matrix[a * self.words() + b / 64] >> (b % 64) & 1 != 0,
        }
    }

    #[inline]
    pub fn degree(&self, vertex: usize) -> usize {
        match &self.lists {
            Some(lists) => lists.of(vertex).len(),
            None => self.row(vertex).iter().map(|word| word.count_ones() as usize).sum(),
        }
    }

    /// The adjacency lists, unless the graph has a matrix.
    #[inline]
    pub(crate) fn lists(&self) -> Option<&AdjacencyLists> {
        self.lists.as_deref()
    }

    /// The same graph with a matrix. It must be within [`Self::MAX_DENSE_VERTICES`].
    pub(crate) fn with_matrix(&self) -> Cow<'_, Self> {
        if self.lists.is_none() {
            return Cow::Borrowed(self);
        }
        let mut graph = Self::edgeless(self.vertices).named(self.names.clone());
        self.edges().for_each(|(a, b)| graph.join(a, b));
        Cow::Owned(graph)
    }

    /// The same graph with lists exactly if it is large and sparse, so that a search does not
    /// depend on how the graph was built.
    pub(crate) fn in_best_form(&self, budget: &Budget) -> Result<Cow<'_, Self>, OutOfBudget> {
        let limit = Self::fewest_dense_edges(self.vertices);
        Ok(match limit > 0 && self.edge_count() < limit {
            true if self.lists.is_some() => Cow::Borrowed(self),
            true => Cow::Owned(Self::from_edges_within(self.vertices, self.edges(), budget)?),
            false => self.with_matrix(),
        })
    }

    /// The set of all vertices, as a row of the matrix.
    pub(crate) fn all_vertices(&self) -> Vec<u64> {
        let word = |index: usize| BitSet::<1>::below((self.vertices - 64 * index).min(64)).0[0];
        (0..self.words()).map(word).collect()
    }

    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.vertices.div_ceil(64)
    }

    /// The neighbours of `vertex` as bits. The graph must have a matrix.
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

    /// The subgraph on `kept`, whose vertex `i` is `kept[i]`. It has a matrix if this graph has.
    pub fn induced(&self, kept: &[usize]) -> Self {
        unlimited(|budget| self.induced_within(kept, budget))
    }

    pub(crate) fn induced_within(
        &self,
        kept: &[usize],
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let numbered = kept.iter().copied().zip(0..);
        if self.lists.is_none() && kept.len() <= Self::SMALL_VERTICES {
            Ok(Self::from_fn(kept.len(), |a, b| self.has_edge(kept[b], kept[a])))
        } else if self.lists.is_some() && kept.len() < self.vertices / 32 {
            // An array for all vertices would make many small subgraphs take quadratic time.
            let images: HashMap<usize, u32> = numbered.collect();
            let image = |vertex| images.get(&vertex).copied();
            Self::from_edges_within(kept.len(), self.edges_at(kept.iter().copied(), &image), budget)
        } else {
            let mut images = vec![None; self.vertices];
            numbered.for_each(|(vertex, image)| images[vertex] = Some(image));
            self.renamed(&images, kept.len(), budget)
        }
    }

    /// The graph in which each vertex `v` has become `images[v]`, which is below `vertices`, or is
    /// dropped if that is `None`. Vertices with one image are merged.
    pub(crate) fn renamed(
        &self,
        images: &[Option<u32>],
        vertices: usize,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        if self.lists.is_none() {
            return Ok(Self::from_matrix(
                vertices,
                matrix::renamed(&self.matrix, images, vertices),
            ));
        }
        let image = |vertex: usize| images[vertex];
        Self::from_edges_within(vertices, self.edges_at(0..self.vertices, &image), budget)
    }

    /// The images of the edges whose lower end is among `vertices`, where both ends have one.
    fn edges_at(
        &self,
        vertices: impl Iterator<Item = usize>,
        image: &impl Fn(usize) -> Option<u32>,
    ) -> impl Iterator<Item = (usize, usize)> {
        vertices.filter_map(|a| Some((a, image(a)? as usize))).flat_map(move |(a, from)| {
            let later = self.neighbors(a).filter(move |&b| a < b);
            later.filter_map(move |b| Some((from, image(b)? as usize)))
        })
    }

    /// The vertices of each connected component, in order.
    pub fn components(&self) -> Vec<Vec<usize>> {
        unlimited(|budget| self.components_among(0..self.vertices, budget))
    }

    /// The components of the subgraph on `vertices`, which are in order.
    pub(crate) fn components_among(
        &self,
        vertices: impl Iterator<Item = usize> + Clone,
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, OutOfBudget> {
        let (mut meter, mut unseen) = (Meter::new(budget), vec![0u64; self.words()]);
        vertices.clone().for_each(|vertex| unseen[vertex / 64] |= 1 << (vertex % 64));
        let visit = |unseen: &mut [u64], vertex: usize| {
            let (word, bit) = (&mut unseen[vertex / 64], 1 << (vertex % 64));
            std::mem::replace(word, *word & !bit) & bit != 0
        };
        let mut components = Vec::new();
        for root in vertices {
            if !visit(&mut unseen, root) {
                continue;
            }
            let (mut component, mut done) = (vec![root], 0);
            while let Some(&vertex) = component.get(done) {
                if self.lists.is_some() {
                    meter.spend(self.degree(vertex) + 1)?;
                    component.extend(self.neighbors(vertex).filter(|&v| visit(&mut unseen, v)));
                } else {
                    let fresh = unseen.iter_mut().zip(self.row(vertex));
                    let fresh =
                        fresh.map(|(word, row)| std::mem::replace(word, *word & !row) & row);
                    component.extend(members(fresh));
                }
                done += 1;
            }
            component.sort_unstable();
            components.push(component);
        }
        Ok(components)
    }

    /// A graph with each edge present `percent` times in 100.
    pub fn random(vertices: usize, percent: usize, random: &mut ludograph_base::Random) -> Self {
        Self::from_fn(vertices, |_, _| random.below(100) < percent)
    }
}

#[test]
fn lists_and_matrices_give_the_same_graphs() {
    let mut random = ludograph_base::Random::new(1);
    for (vertices, edges, kept) in [(1100, 900, 1100), (1500, 4000, 1030), (2000, 9000, 50)] {
        let edges: Vec<_> =
            (0..edges).map(|_| (random.below(vertices), random.below(vertices))).collect();
        let sparse = Graph::from_edges(vertices, edges.iter().copied()).unwrap();
        let mut dense = Graph::edgeless(vertices);
        edges.iter().for_each(|&(a, b)| dense.join(a, b));
        assert!(sparse.lists().is_some() && sparse == dense);
        assert_eq!(sparse.components(), dense.components());
        let mut order: Vec<_> = (0..vertices).collect();
        random.shuffle(&mut order);
        let expected = Graph::from_fn(kept, |a, b| sparse.has_edge(order[a], order[b]));
        assert_eq!(dense.induced(&order[..kept]).matrix, expected.matrix);
        assert_eq!(sparse.induced(&order[..kept]), expected);
    }
}
