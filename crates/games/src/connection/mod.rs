//! What holds in any game where a player claims the vertices of a graph to join two sides: virtual
//! connections, inferior cells and the electrical model. Hex and the Shannon game both use it.
//!
//! The words are those of Hex. A *cell* is a vertex, a *stone* is a claimed one, and an *edge* is one
//! of the two sides, given by the cells beside it.

pub(crate) mod carriers;
pub(crate) mod graph;
pub(crate) mod hsearch;
pub(crate) mod inferior;
pub(crate) mod lanes;
pub(crate) mod resistance;

use ludograph_base::bits::BitSet;

/// Which cells touch, for one player.
pub(crate) trait Topology<const W: usize> {
    /// The neighbours of each cell.
    fn neighbours(&self) -> &[BitSet<W>];

    /// `cells` and their neighbours.
    fn spread(&self, cells: BitSet<W>) -> BitSet<W>;

    /// The cells that touch two or more of `cells`.
    fn touching_two(&self, cells: BitSet<W>) -> BitSet<W>;

    /// The cells of `empty` that `cell` touches or has a bridge to.
    #[inline(always)]
    fn linked(&self, cell: usize, empty: BitSet<W>) -> BitSet<W> {
        let around = self.neighbours()[cell] & empty;
        (around | self.touching_two(around) & empty).without(cell)
    }

    /// The cells of `within` that are joined to those of `seed` among them.
    #[inline(always)]
    fn flood(&self, seed: BitSet<W>, within: BitSet<W>) -> BitSet<W> {
        let mut reached = seed & within;
        loop {
            let further = self.spread(reached) & within;
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }
}
