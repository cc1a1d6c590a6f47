//! The board as one player sees it: opposing stones are cut out, and the empty cells around a
//! group of the player's own are all adjacent to one another.

use ludograph_base::bits::BitSet;

use super::Topology;

/// The number of groups that are edges. They come first.
pub(crate) const EDGES: usize = 2;

#[derive(Default)]
pub(crate) struct PlayerGraph<const W: usize> {
    pub(crate) empty: BitSet<W>,
    /// The stones of each group. An edge has those that are joined to it, which may be none.
    pub(crate) groups: Vec<BitSet<W>>,
    /// The empty cells beside each group.
    pub(crate) liberties: Vec<BitSet<W>>,
    /// For each empty cell, the cells that it touches or shares a group with.
    adjacent: Vec<BitSet<W>>,
}

impl<const W: usize> PlayerGraph<W> {
    /// The player's stones, `own`, must not join the `edges` already.
    #[inline(always)]
    pub(crate) fn build_on(
        &mut self,
        geometry: &impl Topology<W>,
        edges: [BitSet<W>; 2],
        own: BitSet<W>,
        empty: BitSet<W>,
    ) {
        let mut rest = own;
        self.empty = empty;
        self.groups.clear();
        self.liberties.clear();
        for edge in edges {
            let group = geometry.flood(edge, rest);
            self.groups.push(group);
            self.liberties.push((geometry.spread(group) | edge) & self.empty);
            rest -= group;
        }
        while let Some(stone) = rest.first() {
            let group = geometry.flood(BitSet::single(stone), rest);
            let liberties = geometry.spread(group) & self.empty;
            rest -= group;
            if liberties.len() > 1 {
                self.groups.push(group);
                self.liberties.push(liberties);
            }
        }
        self.adjacent.clear();
        self.adjacent.extend(geometry.neighbours().iter().map(|&around| around & empty));
        for &liberties in &self.liberties {
            for cell in liberties {
                self.adjacent[cell] |= liberties;
            }
        }
    }

    /// The empty cells adjacent to `cell`, without itself.
    #[inline(always)]
    pub(crate) fn around(&self, cell: usize) -> BitSet<W> {
        (self.adjacent[cell] & self.empty).without(cell)
    }
}
