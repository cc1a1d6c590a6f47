//! A small convolutional network that guesses, for each move, whether it wins and how much search
//! it would take to find out. It only orders the search: no answer depends on it.
//!
//! Each empty cell holds 16 numbers, first computed from its features. Each layer then adds what it
//! makes of ten *taps*: the cell, its six neighbours, and three pools (the cells around the mover's
//! groups beside it, those around the opponent's, and the whole board). Nothing depends on the
//! board's size. `training.rs` makes the weights from this solver's own proofs.

use std::sync::LazyLock;

use ludograph_base::bits::{Processor, prevent_loop_vectorization};

use crate::connection::lanes::{self, Lanes, ZERO};

/// A cell has this many blocks of 16 features.
pub(super) const FEATURE_BLOCKS: usize = 3;
pub(super) const POOLS: usize = 3;
pub(super) const TAPS: usize = 7 + POOLS;
pub(super) const LAYERS: usize = 4;

/// A matrix from `BLOCKS` blocks of inputs to one block of outputs.
pub(super) type WeightMatrix<const BLOCKS: usize> = [[Lanes; 16]; BLOCKS];

#[derive(Clone)]
pub(super) struct Weights {
    /// The first matrix, each layer's, and the last, one after another.
    pub(super) blocks: Vec<[Lanes; 16]>,
}

impl Weights {
    pub(super) const BLOCKS: usize = FEATURE_BLOCKS + LAYERS * TAPS + 1;

    /// Little-endian 16-bit multiples of 1/4096.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let number = |&pair| f32::from(i16::from_le_bytes(pair)) / 4096.0;
        let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(number).collect();
        let blocks = numbers.as_chunks::<16>().0.as_chunks::<16>().0.to_vec();
        assert_eq!(blocks.len(), Self::BLOCKS, "the weights do not fit the network");
        Self { blocks }
    }

    pub(super) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Weights> =
            LazyLock::new(|| Weights::from_bytes(include_bytes!("weights.bin")));
        &TRAINED
    }

    #[inline(always)]
    pub(super) fn matrix<const BLOCKS: usize>(&self, first: usize) -> &WeightMatrix<BLOCKS> {
        self.blocks[first..].first_chunk().expect("the matrix lies within the weights")
    }
}

/// A position as the network sees it. Cells are the empty ones, numbered from 0.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) features: Vec<[Lanes; FEATURE_BLOCKS]>,
    /// Each cell's neighbours, with the number of cells for one that is not empty.
    pub(super) rings: Vec<[u16; 6]>,
    /// Each group's pool, and where its cells end in `members`.
    pub(super) groups: Vec<(usize, usize)>,
    pub(super) members: Vec<u16>,
}

/// The lanes of a cell's output. All are base-2 logarithms.
pub(super) mod output {
    /// The odds that this is the move that wins.
    pub(crate) const ODDS: usize = 0;
    /// The nodes needed to prove that it wins, if it does.
    pub(crate) const PROOF: usize = 1;
    /// The nodes needed to prove that it loses, if it does.
    pub(crate) const REFUTATION: usize = 2;
}

/// The values inside the network, which training needs layer by layer.
#[derive(Default)]
pub(super) struct Network {
    /// Before each layer and after the last. One more row, of zeros, stands for every stone.
    pub(super) states: [Vec<Lanes>; LAYERS + 1],
    pub(super) taps: Vec<[Lanes; TAPS]>,
    pub(super) outputs: Vec<Lanes>,
}

impl Network {
    pub(super) fn evaluate(&mut self, weights: &Weights, input: &Input, processor: Processor) {
        let cells = input.features.len();
        self.states.iter_mut().for_each(|state| state.resize(cells + 1, ZERO));
        self.states.iter_mut().for_each(|state| state[cells] = ZERO);
        self.outputs.resize(cells, ZERO);
        processor.run(
            #[inline(always)]
            || {
                multiply(weights.matrix(0), &input.features, &mut self.states[0]);
                for value in self.states[0].as_flattened_mut() {
                    *value = rectified(*value);
                }
                for layer in 0..LAYERS {
                    let (before, after) = self.states.split_at_mut(layer + 1);
                    let (before, after) = (&before[layer], &mut after[0]);
                    gather(input, before, &mut self.taps);
                    multiply(weights.matrix(FEATURE_BLOCKS + layer * TAPS), &self.taps, after);
                    for (new, old) in after.as_flattened_mut().iter_mut().zip(before.as_flattened())
                    {
                        *new = old + rectified(*new);
                    }
                }
                let last = self.states[LAYERS][..cells].as_chunks::<1>().0;
                multiply(weights.matrix(Weights::BLOCKS - 1), last, &mut self.outputs);
            },
        )
    }
}

#[inline(always)]
fn rectified(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
pub(super) fn gather(input: &Input, state: &[Lanes], taps: &mut Vec<[Lanes; TAPS]>) {
    taps.resize(input.rings.len(), [ZERO; TAPS]);
    for ((taps, ring), &own) in taps.iter_mut().zip(&input.rings).zip(state) {
        taps[0] = own;
        for side in 0..6 {
            taps[1 + side] = state[usize::from(ring[side])];
        }
        taps[7..].fill(ZERO);
    }
    let mut start = 0;
    for &(pool, end) in &input.groups {
        let members = &input.members[std::mem::replace(&mut start, end)..end];
        let mut sum = ZERO;
        for &cell in members {
            prevent_loop_vectorization();
            sum = lanes::add(sum, state[usize::from(cell)]);
        }
        let mean = lanes::scale(sum, 1.0 / members.len() as f32);
        for &cell in members {
            let tap = &mut taps[usize::from(cell)][7 + pool];
            *tap = lanes::add(*tap, mean);
        }
    }
}

/// Multiplies each row of `inputs` by `matrix`. Four rows at a time share the loads of weights.
#[inline(always)]
pub(super) fn multiply<const BLOCKS: usize>(
    matrix: &WeightMatrix<BLOCKS>,
    inputs: &[[Lanes; BLOCKS]],
    outputs: &mut [Lanes],
) {
    for first in (0..inputs.len()).step_by(4) {
        let rows = [0, 1, 2, 3].map(|row| (first + row).min(inputs.len() - 1));
        let [a, b, c, d] = rows.map(|row| inputs[row].as_flattened());
        let mut sums = [ZERO; 4];
        for (index, &weights) in matrix.as_flattened().iter().enumerate() {
            sums[0] = lanes::add(sums[0], lanes::scale(weights, a[index]));
            sums[1] = lanes::add(sums[1], lanes::scale(weights, b[index]));
            sums[2] = lanes::add(sums[2], lanes::scale(weights, c[index]));
            sums[3] = lanes::add(sums[3], lanes::scale(weights, d[index]));
        }
        for row in 0..4 {
            outputs[rows[row]] = sums[row];
        }
    }
}
