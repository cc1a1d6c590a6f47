//! H-search (Anshelevich): virtual connections built by the AND and OR rules.
//!
//! A *full* connection joins two ends even if the opponent moves first; a *semi* does so if its
//! owner first plays its *key*. The *carrier* is the empty cells that it needs, the key included.
//!
//! The classic search relates every pair of cells. Here one end is always a group or an edge, a
//! *source*, and two empty cells are linked only if they touch or form a bridge. That finds most of
//! the connections for a tenth of the work. Semis to a cell are not stored: they are gathered from
//! its linked cells whenever one of those gains a connection.
//!
//! No edge template is stored. In Hex the rules derive those of the second to fourth rows where they fit.

use ludograph_base::bits::{BitSet, Processor};

use super::Topology;
use super::carriers::{self, List, Semis};
use super::graph::{EDGES, PlayerGraph};

/// Groups beyond this many, on the largest boards, are not sources.
const MAX_SOURCES: usize = 64;
/// So many semis between two sources are kept even if they avoid no common cell.
const FREE_SEMIS: usize = 8;

type Fulls<const W: usize> = List<W, 8>;
type Sources = BitSet<1>;

#[derive(Clone, Copy)]
struct Pair<const W: usize> {
    fulls: Fulls<W>,
    semis: List<W, 24>,
}

#[derive(Clone, Copy, Default)]
struct Source<const W: usize> {
    /// The cells with a full connection to this source.
    reached: BitSet<W>,
    /// The cells that may have a new one.
    stale: BitSet<W>,
    /// The cells that gained one in this round.
    changed: BitSet<W>,
    /// The cells whose connections have no cell in common, and so need no more.
    settled: BitSet<W>,
    /// The groups that this source has a full or semi connection to.
    partners: Sources,
    /// The sources that have this one as a partner.
    followers: Sources,
}

/// One end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Endpoint {
    Source(usize),
    Cell(usize),
}

/// A full connection from a source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full<const W: usize> {
    pub(crate) source: usize,
    pub(crate) end: Endpoint,
    pub(crate) carrier: BitSet<W>,
}

/// One player's connections in one position. The buffers are reused from node to node.
#[derive(Default)]
pub(crate) struct Connections<const W: usize> {
    sources: Vec<Source<W>>,
    /// From each source to each cell; valid only where `reached`.
    fulls: Vec<Fulls<W>>,
    area: usize,
    pairs: Vec<Pair<W>>,
    /// For each empty cell, those that it touches or has a bridge to, and those that it touches.
    linked: Vec<BitSet<W>>,
    around: Vec<BitSet<W>>,
    gathered: Semis<W>,
    /// The semis between the two edges.
    pub(crate) winning: Winning<W>,
    /// If present, takes every full connection in the order found.
    pub(crate) journal: Option<Vec<Full<W>>>,
}

pub(crate) struct Winning<const W: usize> {
    pub(crate) semis: List<W, 64>,
    /// The smallest of them, and its key.
    pub(crate) best: Option<(BitSet<W>, usize)>,
    /// A full connection between the edges.
    pub(crate) full: Option<BitSet<W>>,
}

impl<const W: usize> Default for Winning<W> {
    fn default() -> Self {
        Self { semis: List::EMPTY, best: None, full: None }
    }
}

impl<const W: usize> Connections<W> {
    /// Notes which empty cells touch or form a bridge, for [`build`](Self::build).
    #[inline(always)]
    pub(crate) fn link(&mut self, geometry: &impl Topology<W>, empty: BitSet<W>) {
        self.area = geometry.neighbours().len();
        self.linked.resize(self.area, BitSet::EMPTY);
        self.around.resize(self.area, BitSet::EMPTY);
        for cell in empty {
            self.linked[cell] = geometry.linked(cell, empty);
            self.around[cell] = geometry.neighbours()[cell] & empty;
        }
    }

    /// Searches until the player is shown to win, or nothing more can be found. The cells of the
    /// graph must have been [linked](Self::link). This is the largest function of the crate, so it
    /// knows no game and is compiled once for all.
    #[inline(never)]
    pub(crate) fn build(&mut self, graph: &PlayerGraph<W>, to_move: bool, processor: Processor) {
        processor.run_for::<W, _>(
            #[inline(always)]
            || self.search(graph, to_move),
        )
    }

    #[inline(always)]
    fn search(&mut self, graph: &PlayerGraph<W>, to_move: bool) {
        self.start(graph);
        let count = self.sources.len();
        loop {
            for source in 0..count {
                for cell in self.pending(source) {
                    self.sources[source].stale.remove(cell);
                    self.extend_to(source, cell);
                }
            }
            for second in (EDGES..count).rev() {
                for first in (0..second).rev() {
                    self.join(first, second);
                }
            }
            self.join_edges();
            let Winning { best, full, .. } = self.winning;
            let won = full.is_some() || to_move && best.is_some();
            if won || (0..count).all(|source| self.pending(source).is_empty()) {
                return;
            }
            self.sources.iter_mut().for_each(|source| source.changed = BitSet::EMPTY);
        }
    }

    pub(crate) fn sources(&self) -> usize {
        self.sources.len()
    }

    #[inline(always)]
    pub(crate) fn reached(&self, source: usize) -> BitSet<W> {
        self.sources[source].reached
    }

    /// The connections from a source to a cell that it has reached.
    #[inline(always)]
    pub(crate) fn to_cell(&self, source: usize, cell: usize) -> &Fulls<W> {
        &self.fulls[source * self.area + cell]
    }

    /// The connections between two sources that are not both edges.
    #[inline(always)]
    pub(crate) fn between(&self, first: usize, second: usize) -> &Fulls<W> {
        &self.pairs[pair_index(first, second)].fulls
    }

    #[inline(always)]
    fn pending(&self, source: usize) -> BitSet<W> {
        self.sources[source].stale - self.sources[source].settled
    }

    #[inline(always)]
    fn start(&mut self, graph: &PlayerGraph<W>) {
        let count = graph.groups.len().min(MAX_SOURCES);
        self.sources.clear();
        self.sources.resize(count, Source::default());
        self.fulls.resize(self.fulls.len().max(count * self.area), List::EMPTY);
        self.pairs.clear();
        self.pairs.resize(count * (count - 1) / 2, Pair { fulls: List::EMPTY, semis: List::EMPTY });
        self.winning = Winning::default();
        for source in 0..count {
            for cell in graph.liberties[source] {
                self.add_to_cell(source, cell, BitSet::EMPTY);
            }
        }
    }

    #[inline(always)]
    fn add_to_cell(&mut self, source: usize, cell: usize, carrier: BitSet<W>) {
        let list = &mut self.fulls[source * self.area + cell];
        let state = &mut self.sources[source];
        if !state.reached.contains(cell) {
            *list = List::EMPTY;
        }
        if !list.add(carrier, 0) {
            return;
        }
        state.reached.insert(cell);
        state.changed.insert(cell);
        state.stale |= self.linked[cell];
        if list.common.is_empty() {
            state.settled.insert(cell);
        }
        for follower in state.followers {
            self.sources[follower].stale.insert(cell);
        }
        if let Some(journal) = &mut self.journal {
            journal.push(Full { source, end: Endpoint::Cell(cell), carrier });
        }
    }

    #[inline(always)]
    fn add_to_pair(&mut self, first: usize, second: usize, carrier: BitSet<W>) {
        self.pairs[pair_index(first, second)].fulls.add(carrier, 0);
        if let Some(journal) = &mut self.journal {
            journal.push(Full { source: first, end: Endpoint::Source(second), carrier });
        }
    }

    /// Connections do not run through edges, which costs more than it gains.
    #[inline(always)]
    fn pair_changed(&mut self, first: usize, second: usize) {
        for (source, group) in [(first, second), (second, first)] {
            if group >= EDGES {
                let reached = self.sources[group].reached;
                self.sources[group].followers.insert(source);
                self.sources[source].partners.insert(group);
                self.sources[source].stale |= reached;
            }
        }
    }

    /// Looks for new full connections from `source` to `cell`.
    #[inline(always)]
    fn extend_to(&mut self, source: usize, cell: usize) {
        let (area, target) = (self.area, BitSet::single(cell));
        let mut through = Sources::EMPTY;
        for group in self.sources[source].partners {
            through.0[0] |= u64::from(self.reached(group).contains(cell)) << group;
        }
        // AND through a group: full and full make a full.
        for group in through {
            for index in 0..self.between(source, group).carriers().len() {
                let first = self.between(source, group).carriers()[index];
                for index in 0..self.to_cell(group, cell).carriers().len() {
                    let second = self.to_cell(group, cell).carriers()[index];
                    if !first.intersects(second | target) {
                        self.add_to_cell(source, cell, first | second);
                    }
                }
            }
        }
        let reached = self.reached(source);
        let known = reached.contains(cell);
        let mut open = if known { self.to_cell(source, cell).common } else { !BitSet::EMPTY };
        if open.is_empty() {
            return;
        }
        // AND through an empty cell, which becomes the key.
        let gathered = &mut self.gathered;
        gathered.clear();
        let around = self.around[cell];
        for key in self.linked[cell] & reached {
            let mut link =
                if around.contains(key) { BitSet::EMPTY } else { around & self.around[key] };
            // A bridge needs two common neighbours. Outside Hex there may be more.
            while link.len() > 2 {
                link.pop_first();
            }
            gathered.extend(&self.fulls[source * area + key], link | target, link.with(key), open);
        }
        // AND through a group: semi and full make a semi.
        for group in through {
            let semis = &self.pairs[pair_index(source, group)].semis;
            for &second in self.fulls[group * area + cell].carriers() {
                gathered.extend(semis, second | target, second, open);
            }
        }
        if !carriers::intersection(self.gathered.blocks(), BitSet::EMPTY).is_empty() {
            return;
        }
        while let Some(full) = carriers::next_full(self.gathered.blocks(), &mut open) {
            self.add_to_cell(source, cell, full);
        }
    }

    /// The cells where new semis between two sources may have their key.
    #[inline(always)]
    fn fresh_keys(&self, first: usize, second: usize) -> BitSet<W> {
        let (first, second) = (&self.sources[first], &self.sources[second]);
        (first.changed | second.changed) & first.reached & second.reached
    }

    #[inline(always)]
    fn join(&mut self, first: usize, second: usize) {
        let index = pair_index(first, second);
        let keys = self.fresh_keys(first, second);
        let Pair { fulls, semis } = &mut self.pairs[index];
        let mut changed = false;
        for key in keys {
            for &one in self.fulls[first * self.area + key].carriers() {
                for &other in self.fulls[second * self.area + key].carriers() {
                    let semi = (one | other).with(key);
                    if !one.intersects(other) && !fulls.covers(semi) {
                        changed |= semis.add(semi, FREE_SEMIS);
                    }
                }
            }
        }
        if !changed {
            return;
        }
        if semis.common.is_empty() {
            let mut open = fulls.common;
            while let Some(full) = carriers::next_full(self.pairs[index].semis.blocks(), &mut open)
            {
                self.add_to_pair(first, second, full);
            }
        }
        self.pair_changed(first, second);
    }

    #[inline(always)]
    fn join_edges(&mut self) {
        let keys = self.fresh_keys(0, 1);
        let Winning { semis, best, full } = &mut self.winning;
        for key in keys {
            for &one in self.fulls[key].carriers() {
                for &other in self.fulls[self.area + key].carriers() {
                    let semi = (one | other).with(key);
                    if !one.intersects(other)
                        && semis.add(semi, 32)
                        && best.is_none_or(|(known, _)| semi.len() < known.len())
                    {
                        *best = Some((semi, key));
                    }
                }
            }
        }
        if semis.common.is_empty() {
            *full = Some(carriers::unite(semis.blocks(), BitSet::EMPTY, BitSet::EMPTY));
        }
        for group in self.sources[0].partners & self.sources[1].partners {
            for &one in self.pairs[pair_index(0, group)].fulls.carriers() {
                for &other in self.pairs[pair_index(1, group)].fulls.carriers() {
                    let both = one | other;
                    if !one.intersects(other) && full.is_none_or(|known| both.len() < known.len()) {
                        *full = Some(both);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn pair_index(first: usize, second: usize) -> usize {
    let (low, high) = (first.min(second), first.max(second));
    high * (high - 1) / 2 + low
}
