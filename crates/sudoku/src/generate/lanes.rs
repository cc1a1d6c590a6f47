//! The sliced solver, as generation uses it.

use std::ops::RangeInclusive;

use ludograph_base::bits::Simd;

use crate::grid::Cells;
use crate::sliced::{
    Deducer, Ending, Jobs, Limits, Node, Screen, SlicedSearch, Suffices, TriadNode, Wanted,
};
use crate::{Rating, Technique};

/// Counts solutions and deduces for many 9x9 grids at once. Its buffers are made on first use.
pub(super) struct LaneSolver {
    pub(super) simd: Simd,
    pub(super) search: Option<SlicedSearch>,
    pub(super) triad_search: Option<SlicedSearch<TriadNode>>,
    deducer: Option<Deducer>,
    screen: Option<Screen>,
}

impl Default for LaneSolver {
    fn default() -> Self {
        Self::new(Simd::best())
    }
}

/// The number of candidates in a node.
pub(super) fn candidate_count(node: &Node) -> u32 {
    node.0.iter().zip(Node::OPEN.0).map(|(word, open)| (word & open).count_ones()).sum()
}

impl LaneSolver {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, search: None, triad_search: None, deducer: None, screen: None }
    }

    #[inline]
    pub(super) fn node(&self, cells: &Cells) -> Node {
        let mut node = Node::default();
        node.set_givens(cells, self.simd);
        node
    }

    pub(super) fn run(&mut self, jobs: &mut impl Jobs) {
        self.search.get_or_insert_with(|| SlicedSearch::new(self.simd)).run(jobs, Limits::NONE);
    }

    pub(super) fn run_on_triads(&mut self, jobs: &mut impl Jobs<TriadNode>) {
        self.triad_search
            .get_or_insert_with(|| SlicedSearch::new(self.simd))
            .run(jobs, Limits::NONE);
    }

    /// For each puzzle with one solution, a range in which its rating lies.
    pub(super) fn rating_bounds(&mut self, puzzles: &[&Cells]) -> Vec<RangeInclusive<Rating>> {
        let bounds = |suffices| match suffices {
            Suffices::Singles => Rating(0)..=Technique::NakedSingle.base_rating(),
            Suffices::SmallSets => {
                Technique::DirectPointing.base_rating()..=Technique::HiddenTriple.base_rating()
            }
            Suffices::Neither => Technique::XyWing.base_rating()..=Rating::MAX,
            Suffices::Unknown => Technique::DirectPointing.base_rating()..=Rating::MAX,
        };
        let screen = self.screen.get_or_insert_with(|| Screen::new(self.simd));
        screen.sort(puzzles).into_iter().map(bounds).collect()
    }

    /// For each puzzle, what singles and locked candidates leave; nothing if they find a clash.
    pub(super) fn deduce<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a Cells>,
    ) -> Vec<Option<Node>> {
        let mut nodes: Vec<_> = puzzles.map(|cells| Some(self.node(cells))).collect();
        self.deducer.get_or_insert_with(|| Deducer::new(self.simd)).deduce(&mut nodes);
        nodes
    }

    /// For each node, its solutions counted up to `limit`, and one of them if there is any.
    pub(super) fn count(&mut self, nodes: Vec<Node>, limit: u8) -> Vec<(u8, Node)> {
        let results = nodes.into_iter().map(|node| (0, node)).collect();
        let mut counter = Counter { results, started: 0, limit };
        self.run(&mut counter);
        counter.results
    }

    pub(super) fn digits(&self, solution: &Node) -> Cells {
        let mut cells = [0; 81];
        solution.write_digits(&mut cells, self.simd);
        cells
    }
}

struct Counter {
    results: Vec<(u8, Node)>,
    started: usize,
    limit: u8,
}

impl Jobs for Counter {
    #[inline]
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        *node = self.results.get(self.started)?.1;
        self.started += 1;
        Some(self.started - 1)
    }

    #[inline]
    fn solution(&mut self, tag: usize, node: &Node) -> Wanted {
        let count = self.results[tag].0 + 1;
        self.results[tag] = (count, *node);
        if count < self.limit { Wanted::All } else { Wanted::None }
    }

    #[inline]
    fn finish(&mut self, _: usize, _: Ending) {}
}
