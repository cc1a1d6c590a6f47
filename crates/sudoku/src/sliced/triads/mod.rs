//! The form of node that says only which rows and columns of each box a digit can take.
//!
//! A digit's places in a box are where those rows and columns cross, so the candidates of the
//! cells need not be stored. A node is then one cache line, and the planes of 512 lanes fit the
//! first-level cache. Pencilmarks cannot be written in this form.

mod choose;
mod node;
mod sweep;

use ludograph_base::bits::{Simd, Vector};

use self::choose::{CHOICE_BITS, apply, choose};
pub(crate) use self::node::TriadNode;
use self::node::{CHOICE, HOLDS_DIGITS, REJECTS, TAKES, WORDS};
use self::sweep::sweep;
use super::gates::{as_triads, digit_of, one_hot, several, triads_of};
use super::lanes::{Form, Found, Memory, Nodes, vectors};
use super::transpose::{to_nodes, to_planes};
use crate::grid::{Cells, VECTORS};

impl Form for TriadNode {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn write_digits(&self, cells: &mut Cells, _: Simd) {
        self.write_solution(cells);
    }

    /// The guess is only flagged here. It is made in all lanes at once when they are next sliced.
    #[inline(always)]
    fn guess(nodes: &mut Nodes, lane: usize, other: &mut Self) {
        nodes.read(lane, other);
        other.0[WORDS - 1] ^= 1 << (TAKES % 64) | 1 << (REJECTS % 64);
    }

    #[inline(always)]
    fn slice<V: Vector>(memory: &mut Memory) {
        to_planes::<V, WORDS, 64>(memory);
        let planes = vectors::<V, 512>(&mut memory.planes);
        let (choice, takes, rejects) =
            (*planes[CHOICE..].first_chunk().expect("in range"), planes[TAKES], planes[REJECTS]);
        apply(as_triads(planes), &choice, takes, rejects);
        planes[TAKES..].fill(V::splat(0));
    }

    #[inline(always)]
    fn unslice<V: Vector>(memory: &mut Memory) {
        to_nodes::<V, WORDS, 64>(memory);
    }

    #[inline(always)]
    fn set_cell<V: Vector>(memory: &mut Memory, cell: usize, given: [V; 4]) {
        vectors::<V, 324>(&mut memory.scratch).as_chunks_mut().0[cell] = given;
    }

    /// A digit that is given in a box gets that cell's two triads, and any other all six. One
    /// that is given twice gets none.
    #[inline(always)]
    fn start<V: Vector>(memory: &mut Memory) {
        vectors::<V, 512>(&mut memory.planes)[TAKES..].fill(V::splat(0));
        let (cells, _) = vectors::<V, 324>(&mut memory.scratch).as_chunks::<4>();
        for (box_index, triads) in as_triads(V::view(&mut memory.planes)).iter_mut().enumerate() {
            let cells = &cells[box_index / 3 * 27 + box_index % 3 * 3..][..21];
            unroll!(digit in 0..9, {
                let mut places = [cells[0][0]; 9];
                unroll!(cell in 0..9, {
                    places[cell] = one_hot(cells[cell / 3 * 9 + cell % 3])[digit + 1];
                });
                let given = triads_of(&places);
                let (absent, twice) = (!V::or3(given[0], given[1], given[2]), several(given));
                unroll!(line in 0..6, {
                    triads[digit][line] = V::or_and_not(absent, given[line], twice);
                });
            });
        }
    }

    #[inline(always)]
    fn digit<V: Vector>(memory: &mut Memory, cell: usize) -> [V; 4] {
        let triads = &as_triads(V::view(&mut memory.planes))[cell / 27 * 3 + cell % 9 / 3];
        let mut is = [triads[0][0]; 9];
        unroll!(digit in 0..9, { is[digit] = triads[digit][cell / 9 % 3] & triads[digit][3 + cell % 3] });
        digit_of(&is)
    }

    #[inline(always)]
    fn sweep<V: Vector>(memory: &mut Memory, is_thorough: bool) -> Found<V> {
        sweep(as_triads(V::view(&mut memory.planes)), is_thorough)
    }

    #[inline(always)]
    fn choose<V: Vector>(memory: &mut Memory, stalled: V) {
        let planes = V::view(&mut memory.planes);
        let choice = choose(as_triads(planes), vectors(&mut memory.scratch));
        planes[CHOICE..][..CHOICE_BITS].copy_from_slice(&choice);
        planes[TAKES] = stalled;
    }

    #[inline(always)]
    fn prepare_digits<V: Vector>(memory: &mut Memory, solved: V) {
        for cell in 0..81 {
            let digit = Self::digit::<V>(memory, cell);
            Self::set_cell(memory, cell, digit);
        }
        let (cells, _) = vectors::<V, 324>(&mut memory.scratch).as_chunks::<4>();
        let planes = vectors::<V, 512>(&mut memory.planes);
        for (nibble, planes) in planes.as_chunks_mut::<4>().0[..96].iter_mut().enumerate() {
            let digit = &cells[VECTORS[nibble / 32 * 2 + nibble % 2] + nibble / 2 % 16];
            unroll!(bit in 0..4, { planes[bit] = V::select(solved, digit[bit], planes[bit]) });
        }
        planes[HOLDS_DIGITS] = solved;
    }
}
