//! The first round of deduction on new puzzles, which is enough to solve the easy ones.
//!
//! Digits go into planes and come out of them four bits a cell, less than a node takes, and
//! only the lanes that are left unsolved become nodes.

use ludograph_base::bits::{Kernel, Simd, Vector};

use super::lanes::{Form, Mask, vectors};
use super::nibbles::{pack_digits, unpack_digits};
use super::round::{Lanes, Outcome};
use super::transpose::{transpose_bits, transpose_bytes};
use crate::grid::{Cells, VECTORS};

/// Easy puzzles are solved within this many sweeps, and do not repay thorough ones.
const PLAIN_SWEEPS: u32 = 6;

pub(crate) struct Intake<F> {
    lanes: Lanes<F>,
    loaded: Mask,
}

impl<F: Form> Intake<F> {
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
                *self.lanes.nodes().part(lane, part) = pack_digits(cells, part);
            });
        }
        let simd = self.lanes.simd;
        simd.run(SliceDigits(&mut self.lanes));
        // This sweeps for longer than later rounds do, because a puzzle that is solved here never
        // has to be turned into a node.
        let outcome =
            self.lanes.deduce(&self.loaded, [0, self.loaded.count_ones() / 8], PLAIN_SWEEPS);
        if !outcome.solved.is_zero() {
            simd.run(UnsliceDigits(&mut self.lanes));
        }
        outcome
    }

    #[inline(always)]
    pub(crate) fn solution(&mut self, lane: usize, cells: &mut Cells) {
        let mut nodes = self.lanes.nodes();
        unpack_digits([*nodes.part(lane, 0), *nodes.part(lane, 1), *nodes.part(lane, 2)], cells);
    }

    /// Returns the lanes that are neither solved nor dead. After this call `node` can be used on
    /// them, and `solution` can no longer be used.
    pub(crate) fn open_lanes(&mut self, outcome: &Outcome) -> Mask {
        let open = self.loaded & !(outcome.solved | outcome.dead);
        if !open.is_zero() {
            self.lanes.back_to_nodes(&outcome.stalled);
        }
        open
    }

    #[inline(always)]
    pub(crate) fn node(&mut self, lane: usize, node: &mut F) {
        self.lanes.nodes().read(lane, node);
    }
}

struct SliceDigits<'a, F>(&'a mut Lanes<F>);
struct UnsliceDigits<'a, F>(&'a mut Lanes<F>);

impl<F: Form> Kernel for SliceDigits<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let memory = &mut *self.0.memory;
        for (part, &[low, high]) in VECTORS.as_chunks().0.iter().enumerate() {
            transpose_bytes(vectors::<V, 128>(&mut memory.nodes[part]));
            for byte in 0..16 {
                let eight = vectors::<V, 128>(&mut memory.nodes[part]).as_chunks().0[byte];
                let [a, b, c, d, e, f, g, h] = transpose_bits(eight);
                F::set_cell(memory, low + byte, [a, b, c, d]);
                F::set_cell(memory, high + byte, [e, f, g, h]);
            }
        }
        F::start::<V>(memory);
    }
}

impl<F: Form> Kernel for UnsliceDigits<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let memory = &mut *self.0.memory;
        for (part, &[low, high]) in VECTORS.as_chunks().0.iter().enumerate() {
            for byte in 0..16 {
                let [a, b, c, d] = F::digit::<V>(memory, low + byte);
                let [e, f, g, h] = F::digit::<V>(memory, high + byte);
                vectors::<V, 128>(&mut memory.nodes[part]).as_chunks_mut().0[byte] =
                    transpose_bits([a, b, c, d, e, f, g, h]);
            }
            transpose_bytes(vectors::<V, 128>(&mut memory.nodes[part]));
        }
    }
}
