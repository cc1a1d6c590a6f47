//! The lanes' memory, and one round of deduction on all of them.

use ludograph_base::bits::{CacheLine, Kernel, Part, Simd, Vector};

use super::choose::{CHOICE_BITS, choose};
use super::confine::confine_digits;
use super::node::{Node, WORDS};
use super::sweep::{AllTriads, Candidates, find_triads, sweep};
use super::transpose::{NODE_PARTS, PLANES, to_nodes, to_planes};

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

/// The cache lines that hold one part of every node. The extra line staggers the parts, so that
/// those of one node do not compete for the same cache set.
const PART_LINES: usize = MAX_LANES / 4 + 1;
const TRIADS: usize = 81 * 6;

/// The cell to guess in is stored in the spare planes after the last cell, so transposing puts it
/// in the last word of each node.
const CHOICE_PLANE: usize = 729;
const CHOICE_SHIFT: usize = 36;

/// The word and lowest bit of each cell in a node, indexed by `16 * row + column`.
const PLACES: [(u8, u8); 1 << CHOICE_BITS] = {
    let (mut places, mut cell) = ([(0, 0); _], 0);
    while cell < 81 {
        let (word, shift) = Node::locate(cell);
        places[cell / 9 * 16 + cell % 9] = (word as u8, shift as u8);
        cell += 1;
    }
    places
};

pub(super) struct Lanes {
    pub(super) simd: Simd,
    parts: usize,
    pub(super) memory: Box<Memory>,
}

/// The lanes between rounds.
pub(super) struct Nodes<'a> {
    lines: &'a mut [[CacheLine; PART_LINES]; NODE_PARTS],
    parts: usize,
}

pub(super) struct Memory {
    pub(super) nodes: [[CacheLine; PART_LINES]; NODE_PARTS],
    pub(super) planes: [CacheLine; PLANES],
    pub(super) triads: [CacheLine; TRIADS],
}

/// What became of the busy lanes. Those in none of the masks are still deducing.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) solved: Mask,
    pub(crate) dead: Mask,
    pub(crate) stalled: Mask,
}

impl Lanes {
    pub(super) fn new(simd: Simd) -> Self {
        let line = CacheLine::default();
        let memory = Box::new(Memory {
            nodes: [[line; PART_LINES]; NODE_PARTS],
            planes: [line; PLANES],
            triads: [line; TRIADS],
        });
        Self { simd, parts: simd.parts(), memory }
    }

    pub(super) fn count(&self) -> usize {
        128 * self.parts
    }

    #[inline(always)]
    pub(super) fn nodes(&mut self) -> Nodes<'_> {
        Nodes { lines: &mut self.memory.nodes, parts: self.parts }
    }

    pub(super) fn round(&mut self, busy: &Mask, confine: bool) -> Outcome {
        self.simd.run(Slice(&mut self.memory));
        if confine {
            self.simd.run(Confine(&mut self.memory));
        }
        // Going back to nodes costs about three sweeps, so wait for most lanes to settle.
        let outcome = self.deduce(busy, [busy.count_ones() / 3; 2]);
        self.back_to_nodes(&outcome);
        outcome
    }

    /// Sweeps until few busy lanes are still making deductions: at most `stragglers[0]` while no
    /// lane has stalled, and at most `stragglers[1]` once one has.
    pub(super) fn deduce(&mut self, busy: &Mask, stragglers: [u32; 2]) -> Outcome {
        self.simd.run(Deduce(&mut self.memory, busy, stragglers))
    }

    pub(super) fn back_to_nodes(&mut self, outcome: &Outcome) {
        if !outcome.stalled.is_zero() {
            self.simd.run(Choose(&mut self.memory));
        }
        self.simd.run(Unslice(&mut self.memory));
    }
}

impl Nodes<'_> {
    /// Lane `128p + i` is part `p` of vector `i`.
    #[inline(always)]
    pub(super) fn part(&mut self, lane: usize, part: usize) -> &mut Part {
        let place = (lane % 128 * self.parts + lane / 128) % MAX_LANES;
        &mut CacheLine::parts(&mut self.lines[part])[place]
    }

    #[inline(always)]
    pub(super) fn word(&mut self, lane: usize, word: usize) -> &mut u64 {
        &mut self.part(lane, word / 2)[word % 2]
    }

    #[inline(always)]
    pub(super) fn read(&mut self, lane: usize, node: &mut Node) {
        unroll!(part in 0..6, { node.0.as_chunks_mut().0[part] = *self.part(lane, part) });
    }

    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, node: &Node) {
        unroll!(part in 0..6, { *self.part(lane, part) = node.0.as_chunks().0[part] });
    }

    /// The word and the lowest bit of the cell in which a stalled lane is to guess.
    #[inline(always)]
    pub(super) fn choice(&mut self, lane: usize) -> (usize, usize) {
        let name = (*self.word(lane, WORDS - 1) >> CHOICE_SHIFT) as usize % (1 << CHOICE_BITS);
        let (word, shift) = PLACES[name];
        (word.into(), shift.into())
    }
}

#[inline(always)]
pub(super) fn vectors<V: Vector, const N: usize>(lines: &mut [CacheLine]) -> &mut [V; N] {
    V::view(lines).first_chunk_mut().expect("a line holds at least one vector")
}

#[inline(always)]
pub(super) fn candidates<V: Vector>(planes: &mut [CacheLine]) -> &mut Candidates<V> {
    V::view(planes).as_chunks_mut().0.first_chunk_mut().expect("there are 729 planes")
}

#[inline(always)]
pub(super) fn triads<V: Vector>(lines: &mut [CacheLine]) -> &mut AllTriads<V> {
    V::view(lines).as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("there are 486")
}

struct Slice<'a>(&'a mut Memory);
struct Confine<'a>(&'a mut Memory);
struct Deduce<'a>(&'a mut Memory, &'a Mask, [u32; 2]);
struct Choose<'a>(&'a mut Memory);
struct Unslice<'a>(&'a mut Memory);

impl Kernel for Slice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (part, lanes) in self.0.nodes.iter_mut().enumerate() {
            to_planes::<V>(vectors(lanes), part, vectors(&mut self.0.planes));
        }
        find_triads::<V>(candidates(&mut self.0.planes), triads(&mut self.0.triads));
    }
}

impl Kernel for Confine<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        confine_digits::<V>(candidates(&mut self.0.planes), triads(&mut self.0.triads));
    }
}

impl Kernel for Deduce<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Vector>(self) -> Outcome {
        let Self(memory, busy, stragglers) = self;
        let (candidates, triads) = (candidates(&mut memory.planes), triads(&mut memory.triads));
        let busy = V::from_line(*busy);
        let mut alive = busy;
        loop {
            let found = sweep(candidates, triads);
            alive = alive & found.alive;
            let moving = V::and3(alive, found.open, found.changed);
            let stalled = V::and3(alive, found.open, !found.changed).to_line();
            if moving.to_line().count_ones() <= stragglers[usize::from(!stalled.is_zero())] {
                return Outcome {
                    solved: (alive & !found.open).to_line(),
                    dead: (busy & !alive).to_line(),
                    stalled,
                };
            }
        }
    }
}

impl Kernel for Choose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        // The memory of the triads is free to use here, as the next round computes them again.
        let choice = choose::<V>(candidates(&mut self.0.planes), vectors(&mut self.0.triads));
        V::view(&mut self.0.planes)[CHOICE_PLANE..][..CHOICE_BITS].copy_from_slice(&choice);
    }
}

impl Kernel for Unslice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (part, lanes) in self.0.nodes.iter_mut().enumerate().rev() {
            to_nodes::<V>(vectors(&mut self.0.planes), part, vectors(lanes));
        }
    }
}
