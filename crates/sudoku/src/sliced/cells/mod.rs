//! The form of node that has a bit for each candidate of each cell. It can hold pencilmarks, and
//! the order of its guesses decides which solution `--first` gives.

mod choose;
mod confine;
mod node;
mod sweep;

use ludograph_base::bits::{CacheLine, Simd, Vector};

use self::choose::{CHOICE_BITS, choose};
use self::confine::confine_digits;
pub(crate) use self::node::Node;
use self::node::{CELLS_PER_WORD, WORDS};
use self::sweep::{Candidates, find_triads, sweep};
use super::gates::{AllTriads, as_triads, digit_of, one_hot};
use super::lanes::{Form, Found, Memory, Nodes, vectors};
use super::transpose::{to_nodes, to_planes};
use crate::grid::Cells;

/// A word of a node has 63 bits in use, and so 63 planes.
const PLANES_PER_WORD: usize = 9 * CELLS_PER_WORD;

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

#[inline(always)]
fn candidates<V: Vector>(planes: &mut [CacheLine]) -> &mut Candidates<V> {
    V::view(planes).as_chunks_mut().0.first_chunk_mut().expect("there are 729 planes")
}

/// The candidates, and their triads, which are kept in the scratch space while sweeping.
#[inline(always)]
fn state<V: Vector>(memory: &mut Memory) -> (&mut Candidates<V>, &mut AllTriads<V>) {
    (candidates(&mut memory.planes), as_triads(V::view(&mut memory.scratch)))
}

impl Form for Node {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn write_digits(&self, cells: &mut Cells, simd: Simd) {
        Node::write_digits(self, cells, simd);
    }

    /// Gives the chosen cell its lowest digit, and `other` the rest.
    #[inline(always)]
    fn guess(nodes: &mut Nodes, lane: usize, other: &mut Self) {
        let name = (*nodes.word(lane, WORDS - 1) >> CHOICE_SHIFT) as usize % (1 << CHOICE_BITS);
        let (word, shift) = (usize::from(PLACES[name].0), PLACES[name].1);
        let bits = *nodes.word(lane, word);
        let digits = bits & 0x1ff << shift;
        let lowest = digits & digits.wrapping_neg();
        nodes.read(lane, other);
        other.0[word] = bits ^ lowest;
        *nodes.word(lane, word) = bits ^ digits ^ lowest;
    }

    #[inline(always)]
    fn slice<V: Vector>(memory: &mut Memory) {
        to_planes::<V, WORDS, PLANES_PER_WORD>(memory);
        Self::start::<V>(memory);
    }

    #[inline(always)]
    fn unslice<V: Vector>(memory: &mut Memory) {
        to_nodes::<V, WORDS, PLANES_PER_WORD>(memory);
    }

    #[inline(always)]
    fn set_cell<V: Vector>(memory: &mut Memory, cell: usize, given: [V; 4]) {
        let (is, digits) = (one_hot(given), &mut candidates(&mut memory.planes)[cell]);
        unroll!(digit in 0..9, { digits[digit] = is[0] | is[digit + 1] });
    }

    #[inline(always)]
    fn start<V: Vector>(memory: &mut Memory) {
        let (candidates, triads) = state::<V>(memory);
        find_triads(candidates, triads);
    }

    #[inline(always)]
    fn digit<V: Vector>(memory: &mut Memory, cell: usize) -> [V; 4] {
        digit_of(&candidates(&mut memory.planes)[cell])
    }

    #[inline(always)]
    fn sweep<V: Vector>(memory: &mut Memory, _: bool) -> Found<V> {
        let (candidates, triads) = state(memory);
        sweep(candidates, triads)
    }

    #[inline(always)]
    fn confine<V: Vector>(memory: &mut Memory) {
        let (candidates, triads) = state::<V>(memory);
        confine_digits(candidates, triads);
    }

    #[inline(always)]
    fn choose<V: Vector>(memory: &mut Memory, _: V) {
        // The triads may be overwritten, as the next round computes them again.
        let choice = choose::<V>(candidates(&mut memory.planes), vectors(&mut memory.scratch));
        V::view(&mut memory.planes)[CHOICE_PLANE..][..CHOICE_BITS].copy_from_slice(&choice);
    }
}
