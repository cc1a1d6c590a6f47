//! Short lists of carriers, and the OR rule over them.
//!
//! An unused place holds the set of all cells. That set meets every other, lies inside none and
//! changes no intersection, so loops run over whole blocks with no test of length.

use ludograph_base::bits::{BitSet, prevent_loop_vectorization};

/// Carriers are scanned this many at a time.
const BLOCK: usize = 8;

#[inline(always)]
const fn unused<const W: usize>() -> BitSet<W> {
    BitSet([!0; W])
}

/// Up to `N` carriers between two ends, none inside another.
#[derive(Clone, Copy)]
pub(crate) struct List<const W: usize, const N: usize> {
    places: [BitSet<W>; N],
    /// The cells that all of them need.
    pub(crate) common: BitSet<W>,
    len: usize,
}

impl<const W: usize, const N: usize> List<W, N> {
    pub(crate) const EMPTY: Self = Self { places: [unused(); N], common: unused(), len: 0 };

    #[inline(always)]
    pub(crate) fn carriers(&self) -> &[BitSet<W>] {
        &self.places[..self.len]
    }

    /// Whether one of the carriers lies inside `cells`.
    #[inline(always)]
    pub(crate) fn covers(&self, cells: BitSet<W>) -> bool {
        let mut covered = false;
        for place in self.places {
            covered |= place.is_subset(cells);
        }
        covered
    }

    /// Keeps `new` if it improves on a carrier or avoids a common cell, or while there are fewer
    /// than `freely`. Returns whether it was kept.
    #[inline(always)]
    pub(crate) fn add(&mut self, new: BitSet<W>, freely: usize) -> bool {
        if self.covers(new) {
            return false;
        }
        let supersets = self.places.iter().filter(|&&place| new.is_subset(place)).count();
        if supersets > N - self.len {
            for index in 0..std::mem::take(&mut self.len) {
                let old = std::mem::replace(&mut self.places[index], unused());
                if !new.is_subset(old) {
                    self.places[self.len] = old;
                    self.len += 1;
                }
            }
        } else if self.len == N || self.len >= freely && self.common.is_subset(new) {
            return false;
        }
        self.places[self.len] = new;
        self.len += 1;
        self.common &= new;
        true
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> &[[BitSet<W>; BLOCK]] {
        &self.places.as_chunks().0[..self.len.div_ceil(BLOCK)]
    }
}

/// Semi-connections between two ends, gathered for the OR rule.
pub(crate) struct Semis<const W: usize> {
    places: Box<[BitSet<W>; 256 + BLOCK]>,
    len: usize,
}

impl<const W: usize> Default for Semis<W> {
    fn default() -> Self {
        Self { places: Box::new([unused(); _]), len: 0 }
    }
}

impl<const W: usize> Semis<W> {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// The AND rule: adds `extra` to each of `list` that avoids `forbidden`, which is not empty.
    /// Drops those that hold all of `common`, since they cannot help to avoid one of its cells.
    #[inline(always)]
    pub(crate) fn extend<const N: usize>(
        &mut self,
        list: &List<W, N>,
        forbidden: BitSet<W>,
        extra: BitSet<W>,
        common: BitSet<W>,
    ) {
        let mut len = self.len.min(256 - N);
        for &carrier in list.carriers() {
            self.places[len % 256] = carrier | extra;
            len += usize::from(!carrier.intersects(forbidden) & !common.is_subset(carrier | extra));
        }
        self.len = len;
    }

    #[inline(always)]
    pub(crate) fn blocks(&mut self) -> &[[BitSet<W>; BLOCK]] {
        self.places[self.len..][..BLOCK].fill(unused());
        &self.places.as_chunks().0[..self.len.div_ceil(BLOCK)]
    }
}

/// The fast OR rule (Pawlewicz, Hayward, Henderson and Arneson): the next full connection that
/// avoids a cell of `open`, which starts as the cells common to those already known.
#[inline(always)]
pub(crate) fn next_full<const W: usize>(
    semis: &[[BitSet<W>; BLOCK]],
    open: &mut BitSet<W>,
) -> Option<BitSet<W>> {
    let mut avoided = BitSet::EMPTY;
    loop {
        if *open != unused() {
            avoided = BitSet::single(open.pop_first()?);
        }
        let common = intersection(semis, avoided);
        if common.is_empty() {
            let full = unite(semis, avoided, BitSet::EMPTY);
            *open &= full;
            return Some(full);
        }
        // Every semi holds `avoided` or all of `common`, so no cell of that can be avoided either.
        *open = if avoided.is_empty() { BitSet::EMPTY } else { *open - common };
    }
}

/// The cells common to the semis that hold none of `avoided`.
#[inline(always)]
pub(crate) fn intersection<const W: usize>(
    semis: &[[BitSet<W>; BLOCK]],
    avoided: BitSet<W>,
) -> BitSet<W> {
    let mut common = [unused(); BLOCK];
    for block in semis {
        prevent_loop_vectorization();
        for lane in 0..BLOCK {
            common[lane] &= if block[lane].intersects(avoided) { unused() } else { block[lane] };
        }
    }
    common.into_iter().fold(unused(), |all, lane| all & lane)
}

/// A small union of semis that hold none of `avoided` and have no common cell outside `allowed`.
/// There must be one.
#[inline(always)]
pub(crate) fn unite<const W: usize>(
    semis: &[[BitSet<W>; BLOCK]],
    avoided: BitSet<W>,
    allowed: BitSet<W>,
) -> BitSet<W> {
    let (mut union, mut common) = (BitSet::EMPTY, !allowed);
    while !common.is_empty() {
        // Greedily take the semi that adds few cells and leaves few common. Its index is kept in
        // the low 16 bits of its cost, so that one minimum finds both.
        let mut best = [u64::MAX; BLOCK];
        for (block, first) in semis.iter().zip((0..).step_by(BLOCK)) {
            prevent_loop_vectorization();
            for lane in 0..BLOCK {
                let semi = block[lane];
                let cost = 2 * (semi - union).len() + 3 * (semi & common).len();
                let useless = semi.intersects(avoided) | common.is_subset(semi);
                let ranked = (cost << 16 | (first + lane)) as u64;
                best[lane] = best[lane].min(if useless { u64::MAX } else { ranked });
            }
        }
        let semi = semis.as_flattened()[best.into_iter().fold(u64::MAX, u64::min) as u16 as usize];
        union |= semi;
        common &= semi;
    }
    union
}
