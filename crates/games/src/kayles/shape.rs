//! What a connected position looks like, whichever vertices it is made of.
//!
//! A fingerprint only suggests that two positions are isomorphic. Nothing is shared between them
//! until an isomorphism has been built, edge by edge.

use ludograph_base::bits::BitSet;

use super::board::Board;

/// Backtracking steps allowed for each vertex. Giving up loses a shortcut, never an answer.
pub(super) const STEPS_PER_VERTEX: usize = 8;

#[inline(always)]
fn mix(value: u64) -> u64 {
    BitSet([value]).mix()
}

/// A position whose vertices carry labels that every isomorphism preserves.
pub(super) struct Shape<const W: usize> {
    part: BitSet<W>,
    local: [[u64; 64]; W],
    labels: [[u64; 64]; W],
    pub(super) fingerprint: u64,
    /// Every label occurs an even number of times, as a pairing needs.
    even: bool,
    /// The sum of the degrees, if none is above 2.
    pub(super) chain_degrees: Option<usize>,
}

#[inline(always)]
fn at<const W: usize>(array: &mut [[u64; 64]; W], vertex: usize) -> &mut u64 {
    &mut array.as_flattened_mut()[vertex % (64 * W)]
}

impl<const W: usize> Shape<W> {
    pub(super) fn new() -> Box<Self> {
        let (part, local, labels) = (BitSet::EMPTY, [[0; 64]; W], [[0; 64]; W]);
        Box::new(Self { part, local, labels, fingerprint: 0, even: false, chain_degrees: None })
    }

    /// Labels each vertex by the degrees around it, then sweeps outwards from the vertices with
    /// the least label, so that a long thin graph is told apart in one pass.
    pub(super) fn describe(&mut self, board: &Board<W>, part: BitSet<W>) {
        let (mut most, mut total) = (0, 0);
        for vertex in part {
            let degree = board.size(board.closed(vertex) & part) - 1;
            (most, total) = (most.max(degree), total + degree);
            *at(&mut self.labels, vertex) = mix(degree as u64) >> 24 | (degree as u64) << 54;
        }
        let (mut least, mut layer) = (u64::MAX, BitSet::EMPTY);
        for vertex in part {
            let mut label = *at(&mut self.labels, vertex);
            for next in board.closed(vertex) & part {
                label += *at(&mut self.labels, next) & ((1 << 40) - 1);
            }
            *at(&mut self.local, vertex) = mix(label);
            layer = if label < least { BitSet::EMPTY } else { layer };
            least = least.min(label);
            layer |= if label == least { BitSet::single(vertex) } else { BitSet::EMPTY };
        }
        let (mut unseen, mut sum, mut parity) = (part, 0u64, 0);
        while !layer.is_empty() {
            let mut around = BitSet::EMPTY;
            for vertex in layer {
                let closed = board.closed(vertex) & part;
                let own = at(&mut self.local, vertex).rotate_left(1);
                let label = mix(closed
                    .iter()
                    .fold(own, |sum, next| sum.wrapping_add(*at(&mut self.local, next))));
                *at(&mut self.labels, vertex) = label;
                (sum, parity) = (sum.wrapping_add(label), parity ^ label);
                around |= closed;
            }
            for vertex in layer {
                *at(&mut self.local, vertex) = *at(&mut self.labels, vertex);
            }
            unseen -= layer;
            layer = around & unseen;
        }
        (self.part, self.fingerprint, self.even) = (part, sum, parity == 0);
        self.chain_degrees = (most <= 2).then_some(total);
    }

    /// Whether the second player can copy: some automorphism swaps the vertices in pairs that are
    /// never adjacent.
    pub(super) fn is_paired(&self, board: &Board<W>, steps_per_vertex: usize) -> bool {
        self.even && Matcher::run(board, self, self, true, steps_per_vertex)
    }

    pub(super) fn is_isomorphic(&self, board: &Board<W>, other: &Self) -> bool {
        board.size(self.part) == board.size(other.part)
            && Matcher::run(board, self, other, false, STEPS_PER_VERTEX)
    }
}

struct Matcher<'a, const W: usize> {
    board: &'a Board<W>,
    from: &'a Shape<W>,
    to: &'a Shape<W>,
    pairing: bool,
    image: [[u16; 64]; W],
    steps: usize,
}

impl<'a, const W: usize> Matcher<'a, W> {
    fn run(
        board: &'a Board<W>,
        from: &'a Shape<W>,
        to: &'a Shape<W>,
        pairing: bool,
        steps_per_vertex: usize,
    ) -> bool {
        let steps = steps_per_vertex * board.size(from.part);
        let mut matcher = Self { board, from, to, pairing, image: [[0; 64]; W], steps };
        matcher.extend(BitSet::EMPTY, BitSet::EMPTY, BitSet::EMPTY, BitSet::EMPTY)
    }

    /// `mapped` has gone to `used`, and `touched` holds its neighbours. Vertices are taken a
    /// `layer` at a time, outwards, so that a wrong choice soon meets a cycle that refutes it.
    fn extend(
        &mut self,
        mapped: BitSet<W>,
        used: BitSet<W>,
        touched: BitSet<W>,
        layer: BitSet<W>,
    ) -> bool {
        let left = self.from.part - mapped;
        let layer = left & if layer.intersects(left) { layer } else { touched };
        let Some(vertex) = layer.first().or(left.first()) else { return true };
        let (mut candidates, mut wanted) = (self.to.part - used, BitSet::EMPTY);
        for neighbor in self.board.closed(vertex) & mapped {
            let image = self.image.as_flattened()[neighbor].into();
            wanted.insert(image);
            candidates &= self.board.closed(image);
        }
        if self.pairing {
            candidates -= self.board.closed(vertex);
        }
        let label = self.from.labels.as_flattened()[vertex];
        for image in candidates {
            if self.to.labels.as_flattened()[image] != label
                || self.board.closed(image) & used != wanted
            {
                continue;
            }
            if self.steps == 0 {
                return false;
            }
            self.steps -= 1;
            self.image.as_flattened_mut()[vertex] = image as u16;
            let (mut mapped, mut used) = (mapped.with(vertex), used.with(image));
            if self.pairing {
                self.image.as_flattened_mut()[image] = vertex as u16;
                (mapped, used) = (mapped.with(image), used.with(vertex));
            }
            if self.extend(mapped, used, touched | self.board.closed(vertex), layer) {
                return true;
            }
        }
        false
    }
}
