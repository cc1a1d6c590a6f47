//! Which cells must differ, whatever rule says so.

use ludograph_base::bits::{BitSet, members};

use super::digits::Combinations;
use crate::geometry::{Cell, Geometry};

/// A set of houses is one word.
const MAX_HOUSES: usize = 64;

/// The graph of cells that must differ, for a grid of up to `64 * W` cells.
pub(super) struct Graph<const W: usize> {
    pub(super) geometry: Geometry,
    /// The sets of cells that hold every digit once: the rows, the columns, and then any others.
    pub(super) houses: Vec<BitSet<W>>,
    /// Whether more cells must differ than there are digits.
    pub(super) overfull: bool,
    peers: [[BitSet<W>; 64]; W],
    houses_of: [[u64; 64]; W],
}

pub(super) fn set_of<const W: usize>(cells: &[Cell]) -> BitSet<W> {
    cells.iter().fold(BitSet::EMPTY, |set, &cell| set.with(cell.into()))
}

impl<const W: usize> Graph<W> {
    /// A graph in which no cells are joined yet.
    pub(super) fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            houses: Vec::with_capacity(3 * geometry.side()),
            overfull: false,
            peers: [[BitSet::EMPTY; 64]; W],
            houses_of: [[0; 64]; W],
        }
    }

    #[inline(always)]
    pub(super) fn combinations(&self) -> &'static Combinations {
        Combinations::of(self.geometry.side())
    }

    /// The cells that must differ from this one.
    #[inline(always)]
    pub(super) fn peers(&self, cell: usize) -> BitSet<W> {
        self.peers.as_flattened()[cell]
    }

    /// A bit for each house that has this cell.
    #[inline(always)]
    pub(super) fn houses_of(&self, cell: usize) -> u64 {
        self.houses_of.as_flattened()[cell]
    }

    /// Makes the cells differ from each other. If they are as many as the digits they become a
    /// house, while there is room; a house only speeds up the search.
    pub(super) fn join(&mut self, cells: impl Iterator<Item = Cell> + Clone) {
        let set = cells.clone().fold(BitSet::EMPTY, |set, cell| set.with(cell.into()));
        let (size, side, mut house) = (set.len(), self.geometry.side(), 0);
        self.overfull |= size > side;
        if size == side && self.houses.len() < MAX_HOUSES && !self.houses.contains(&set) {
            house = 1 << self.houses.len();
            self.houses.push(set);
        }
        for cell in cells.map(usize::from) {
            self.peers.as_flattened_mut()[cell] |= set.without(cell);
            self.houses_of.as_flattened_mut()[cell] |= house;
        }
    }

    /// Gives two cells that hold the same digit each other's peers.
    pub(super) fn share_peers(&mut self, a: usize, b: usize) {
        let shared = (self.peers(a) | self.peers(b)).without(a).without(b);
        let peers = self.peers.as_flattened_mut();
        peers[a] |= shared;
        peers[b] |= shared;
        shared.iter().for_each(|peer| peers[peer] |= BitSet::single(a).with(b));
    }

    /// Splits cells into few sets whose members all differ, taking the largest first.
    pub(super) fn cliques(&self, mut cells: BitSet<W>) -> impl Iterator<Item = BitSet<W>> {
        std::iter::from_fn(move || {
            let first = cells.first()?;
            let mut clique = cells;
            if !cells.iter().all(|cell| cells.without(cell).is_subset(self.peers(cell))) {
                let houses = cells.iter().fold(0, |houses, cell| houses | self.houses_of(cell));
                let parts = members([houses]).map(|house| self.houses[house] & cells);
                clique = parts.max_by_key(|part| part.len()).unwrap_or(BitSet::single(first));
                let mut common = clique.iter().fold(cells, |all, cell| all & self.peers(cell));
                while let Some(cell) = common.first() {
                    clique.insert(cell);
                    common &= self.peers(cell);
                }
            }
            // Only a puzzle without a solution has a larger clique, but arrays must hold it too.
            while clique.len() > Geometry::MAX_SIDE {
                clique.pop_first();
            }
            cells -= clique;
            Some(clique)
        })
    }
}
