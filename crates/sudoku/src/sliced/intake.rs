//! The first round of deduction on new puzzles, which is enough to solve the easy ones.
//!
//! Digits go into planes and come out of them four bits a cell, half the width of a node, and
//! only the lanes that are left unsolved become nodes. A lane's three parts hold two cells a byte:
//!
//! ```text
//! part            0          1          2
//! low nibbles     0..16      32..48     64..80
//! high nibbles    16..32     48..64     65..81
//! ```

use ludograph_base::bits::{Kernel, Part, Simd, Vector};

use super::node::Node;
use super::round::{Lanes, Mask, Memory, Outcome, candidates, triads, vectors};
use super::sweep::find_triads;
use super::transpose::{transpose_bits, transpose_bytes};
use crate::grid::{Cells, VECTORS};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

pub(crate) struct Intake {
    lanes: Lanes,
    loaded: Mask,
}

impl Intake {
    pub(crate) fn new(simd: Simd) -> Self {
        Self { lanes: Lanes::new(simd), loaded: Mask::default() }
    }

    pub(crate) fn lanes(&self) -> usize {
        self.lanes.count()
    }

    /// Takes a grid's givens for each of the first lanes, or `None` to leave the lane empty, and
    /// deduces. `solution` then holds for the solved lanes.
    #[inline(never)]
    pub(crate) fn deduce<'a>(&mut self, grids: impl Iterator<Item = Option<&'a Cells>>) -> Outcome {
        self.loaded = Mask::default();
        for (lane, cells) in grids.enumerate() {
            let Some(cells) = cells else { continue };
            self.loaded.words_mut()[lane / 64] |= 1 << (lane % 64);
            unroll!(part in 0..3, {
                let (low, high) = (sixteen(cells, 2 * part), sixteen(cells, 2 * part + 1));
                *self.lanes.nodes().part(lane, part) = [low[0] | high[0] << 4, low[1] | high[1] << 4];
            });
        }
        let simd = self.lanes.simd;
        simd.run(SliceDigits(&mut self.lanes.memory));
        // This sweeps for longer than later rounds do, because a puzzle that is solved here never
        // has to be turned into a node.
        let outcome = self.lanes.deduce(&self.loaded, [0, self.loaded.count_ones() / 8]);
        if !outcome.solved.is_zero() {
            simd.run(UnsliceDigits(&mut self.lanes.memory));
        }
        outcome
    }

    #[inline(always)]
    pub(crate) fn solution(&mut self, lane: usize, cells: &mut Cells) {
        unroll!(part in 0..3, {
            let pairs = *self.lanes.nodes().part(lane, part);
            unroll!(half in [0, 1], {
                let (digits, _) = cells[VECTORS[2 * part + half]..][..16].as_chunks_mut();
                digits[0] = (pairs[0] >> (4 * half) & LOW_NIBBLES).to_le_bytes();
                digits[1] = (pairs[1] >> (4 * half) & LOW_NIBBLES).to_le_bytes();
            });
        });
    }

    /// Returns the lanes that are neither solved nor dead. After this call `node` can be used on
    /// them, and `solution` can no longer be used.
    pub(crate) fn open_lanes(&mut self, outcome: &Outcome) -> Mask {
        let open = self.loaded & !(outcome.solved | outcome.dead);
        if !open.is_zero() {
            self.lanes.back_to_nodes(outcome);
        }
        open
    }

    #[inline(always)]
    pub(crate) fn node(&mut self, lane: usize, node: &mut Node) {
        self.lanes.nodes().read(lane, node);
    }
}

#[inline(always)]
fn sixteen(cells: &Cells, vector: usize) -> Part {
    let (words, _) = cells[VECTORS[vector]..][..16].as_chunks();
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}

struct SliceDigits<'a>(&'a mut Memory);
struct UnsliceDigits<'a>(&'a mut Memory);

impl Kernel for SliceDigits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let cells = candidates::<V>(&mut self.0.planes);
        for (lanes, &[low, high]) in self.0.nodes.iter_mut().zip(VECTORS.as_chunks().0) {
            let lanes = vectors::<V, 128>(lanes);
            transpose_bytes(lanes);
            for (byte, eight) in lanes.as_chunks().0.iter().enumerate() {
                let [a, b, c, d, e, f, g, h] = transpose_bits(*eight);
                cells[low + byte] = candidates_of([a, b, c, d]);
                cells[high + byte] = candidates_of([e, f, g, h]);
            }
        }
        find_triads::<V>(cells, triads(&mut self.0.triads));
    }
}

impl Kernel for UnsliceDigits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let cells = candidates::<V>(&mut self.0.planes);
        for (lanes, &[low, high]) in self.0.nodes.iter_mut().zip(VECTORS.as_chunks().0) {
            let lanes = vectors::<V, 128>(lanes);
            for (byte, eight) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
                let [a, b, c, d] = digit_of(&cells[low + byte]);
                let [e, f, g, h] = digit_of(&cells[high + byte]);
                *eight = transpose_bits([a, b, c, d, e, f, g, h]);
            }
            transpose_bytes(lanes);
        }
    }
}

/// From a cell in binary, lowest bit first: its digit alone, or all nine for a zero.
#[inline(always)]
fn candidates_of<V: Vector>([ones, twos, fours, eights]: [V; 4]) -> [V; 9] {
    let small = !(fours | eights);
    let remainders = [!(ones | twos), ones & !twos, twos & !ones, ones & twos];
    let blank = small & remainders[0];
    let mut digits = [blank; 9];
    unroll!(digit in [1, 2, 3, 4, 5, 6, 7, 8, 9], {
        digits[digit - 1] = V::or_and(blank, [small, fours, eights][digit / 4], remainders[digit % 4]);
    });
    digits
}

/// The binary value of a cell's only candidate.
#[inline(always)]
fn digit_of<V: Vector>(&[d1, d2, d3, d4, d5, d6, d7, d8, d9]: &[V; 9]) -> [V; 4] {
    [V::or3(V::or3(d1, d3, d5), d7, d9), V::or3(d2, d3, d6) | d7, V::or3(d4, d5, d6) | d7, d8 | d9]
}
