//! The lanes' memory, and what a form of node must be able to do in it.

use ludograph_base::bits::{CacheLine, Part, Simd, Vector};

use crate::grid::Cells;

pub(super) const MAX_LANES: usize = 512;

/// A bit for each lane.
pub(crate) type Mask = CacheLine;

#[inline(always)]
pub(crate) fn for_each_lane(mask: &Mask, mut visit: impl FnMut(usize)) {
    for (index, mut word) in mask.words().iter().copied().enumerate() {
        while word != 0 {
            visit((64 * index + word.trailing_zeros() as usize) % MAX_LANES);
            word &= word - 1;
        }
    }
}

/// Like [`for_each_lane`], but lanes whose nodes share a cache line are visited close together.
/// Those are 128 apart, so this takes 16 lanes from each 128 in turn.
#[inline(always)]
pub(super) fn for_each_node(mask: &Mask, mut visit: impl FnMut(usize)) {
    for first in (0..8).map(|group| 16 * group) {
        let mut word = 0;
        unroll!(part in 0..4, {
            word |= (mask.words()[2 * part + first / 64] >> (first % 64) & 0xffff) << (16 * part);
        });
        while word != 0 {
            let bit = word.trailing_zeros() as usize;
            visit((bit / 16 * 128 + first + bit % 16) % MAX_LANES);
            word &= word - 1;
        }
    }
}

/// The cache lines that hold one part of every node. The extra line staggers the parts, so that
/// those of one node do not compete for the same cache set.
const PART_LINES: usize = MAX_LANES / 4 + 1;
/// The parts of the largest form of node.
const MAX_PARTS: usize = 6;

pub(crate) struct Memory {
    pub(super) nodes: [[CacheLine; PART_LINES]; MAX_PARTS],
    pub(super) planes: [CacheLine; 128 * MAX_PARTS],
    /// Working space for a form's circuits.
    pub(super) scratch: [CacheLine; 81 * 6],
}

/// The lanes between rounds.
pub(crate) struct Nodes<'a> {
    lines: &'a mut [[CacheLine; PART_LINES]; MAX_PARTS],
    vector_parts: usize,
}

/// What a sweep found, a bit for each lane.
pub(crate) struct Found<V> {
    /// No contradiction has shown.
    pub(super) alive: V,
    /// Some choice was left. A lane that is alive and not open is solved.
    pub(super) open: V,
    /// Another sweep may deduce more.
    pub(super) changed: V,
}

/// A way of writing what is known of one puzzle as bits, with the circuits that work on them.
/// The methods that take a [`Vector`] run inside a kernel, and must be `#[inline(always)]`.
pub(crate) trait Form: Copy + Default {
    /// The node's bits: an even number of words.
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    /// The digits of a solved node.
    fn write_digits(&self, cells: &mut Cells, simd: Simd);

    /// Makes the guess that `choose` recorded in a lane's node. `other` gets what is left to try.
    fn guess(nodes: &mut Nodes, lane: usize, other: &mut Self);

    /// Turns the nodes into planes, and the planes into nodes.
    fn slice<V: Vector>(memory: &mut Memory);
    fn unslice<V: Vector>(memory: &mut Memory);

    /// Takes one cell of the puzzles in binary, lowest bit first, with zero for a blank.
    fn set_cell<V: Vector>(memory: &mut Memory, cell: usize, given: [V; 4]);
    /// Makes the planes ready to sweep once all cells are set.
    fn start<V: Vector>(memory: &mut Memory);
    /// One cell of the solved lanes, in binary.
    fn digit<V: Vector>(memory: &mut Memory, cell: usize) -> [V; 4];

    /// One pass of deduction. A thorough one may use rules that easy puzzles do not repay.
    fn sweep<V: Vector>(memory: &mut Memory, is_thorough: bool) -> Found<V>;
    /// Deductions that cost too much for every sweep.
    #[inline(always)]
    fn confine<V: Vector>(_: &mut Memory) {}
    /// Records, in spare planes, where each stalled lane is to guess.
    fn choose<V: Vector>(memory: &mut Memory, stalled: V);
    /// Does in bulk what it can of [`write_digits`](Self::write_digits), for the solved lanes.
    #[inline(always)]
    fn prepare_digits<V: Vector>(_: &mut Memory, _solved: V) {}
}

impl Memory {
    pub(super) fn new() -> Box<Self> {
        let line = CacheLine::default();
        Box::new(Self { nodes: [[line; _]; _], planes: [line; _], scratch: [line; _] })
    }

    /// The nodes, as vectors of so many parts have laid them out.
    #[inline(always)]
    pub(super) fn nodes(&mut self, vector_parts: usize) -> Nodes<'_> {
        Nodes { lines: &mut self.nodes, vector_parts }
    }
}

impl Nodes<'_> {
    /// Lane `128p + i` is part `p` of vector `i`.
    #[inline(always)]
    pub(super) fn part(&mut self, lane: usize, part: usize) -> &mut Part {
        let place = (lane % 128 * self.vector_parts + lane / 128) % MAX_LANES;
        &mut CacheLine::parts(&mut self.lines[part])[place]
    }

    #[inline(always)]
    pub(super) fn word(&mut self, lane: usize, word: usize) -> &mut u64 {
        &mut self.part(lane, word / 2)[word % 2]
    }

    #[inline(always)]
    pub(super) fn read(&mut self, lane: usize, node: &mut impl Form) {
        let (parts, _) = node.words_mut().as_chunks_mut();
        unroll!(part in 0..6, {
            if part < parts.len() {
                parts[part] = *self.part(lane, part);
            }
        });
    }

    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, node: &impl Form) {
        let (parts, _) = node.words().as_chunks();
        unroll!(part in 0..6, {
            if part < parts.len() {
                *self.part(lane, part) = parts[part];
            }
        });
    }
}

/// The first `N` vectors in some lines.
#[inline(always)]
pub(super) fn vectors<V: Vector, const N: usize>(lines: &mut [CacheLine]) -> &mut [V; N] {
    V::view(lines).first_chunk_mut().expect("a line holds at least one vector")
}
