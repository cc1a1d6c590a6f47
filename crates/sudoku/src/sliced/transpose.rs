//! Between planes, which hold one bit of every lane, and nodes, which hold every bit of one lane.
//!
//! A node is a few parts of 128 bits. For each, 128 planes are transposed as squares of 128 by 128
//! bits, one in each part of the vectors: first the bits within bytes, then the bytes.
//!
//! ```text
//! planes                          nodes
//!            lane 0 1 .. 127                 bit 0 1 .. 127
//! bit 0           a b            lane 0          a c
//! bit 1           c d            lane 1          b d
//! ```

use ludograph_base::bits::Vector;

use super::lanes::{Memory, vectors};

/// The first of the eight planes that make one byte of a node's part. If a word has fewer than 64
/// planes, its unused top bits are mapped onto the first planes of the next word.
#[inline(always)]
fn first_plane(planes_per_word: usize, part: usize, byte: usize) -> usize {
    (2 * part + byte / 8) * planes_per_word + byte % 8 * 8
}

/// The parts are done last first, as the sweep has left the last planes in cache.
#[inline(always)]
pub(super) fn to_nodes<V: Vector, const WORDS: usize, const PLANES_PER_WORD: usize>(
    memory: &mut Memory,
) {
    let planes = V::view(&mut memory.planes);
    for (part, lanes) in memory.nodes[..WORDS / 2].iter_mut().enumerate().rev() {
        let lanes = vectors::<V, 128>(lanes);
        for byte in 0..16 {
            let eight = planes[first_plane(PLANES_PER_WORD, part, byte)..].first_chunk();
            lanes.as_chunks_mut().0[byte] = transpose_bits(*eight.expect("in range"));
        }
        transpose_bytes(lanes);
    }
}

/// Overwrites the nodes. The parts must be done in rising order, because an unused top bit
/// overwrites the first plane of the next word.
#[inline(always)]
pub(super) fn to_planes<V: Vector, const WORDS: usize, const PLANES_PER_WORD: usize>(
    memory: &mut Memory,
) {
    let planes = V::view(&mut memory.planes);
    for (part, lanes) in memory.nodes[..WORDS / 2].iter_mut().enumerate() {
        let lanes = vectors::<V, 128>(lanes);
        transpose_bytes(lanes);
        for byte in 0..16 {
            let eight = planes[first_plane(PLANES_PER_WORD, part, byte)..].first_chunk_mut();
            *eight.expect("in range") = transpose_bits(lanes.as_chunks().0[byte]);
        }
    }
}

/// In each byte position, bit `i` of vector `j` changes place with bit `j` of vector `i`.
#[inline(always)]
pub(super) fn transpose_bits<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    const LOW_HALVES: [u64; 3] =
        [0x5555_5555_5555_5555, 0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f];
    unroll!(level in 0..3, {
        let (step, low) = (1 << level, V::splat(LOW_HALVES[level]));
        unroll!(pair in 0..4, {
            let row = pair / step * 2 * step + pair % step;
            let (a, b) = (rows[row], rows[row + step]);
            rows[row] = V::select(low, a, b.shift_up(step as u32));
            rows[row + step] = V::select(low, a.shift_down(step as u32), b);
        });
    });
    rows
}

/// Byte `i` of vector `8j + k` changes place with byte `j` of vector `8i + k`. Each interleaving
/// rotates the eight bits of (vector, byte) by one, so four of them swap the two.
#[inline(always)]
pub(super) fn transpose_bytes<V: Vector>(lanes: &mut [V; 128]) {
    for offset in 0..8 {
        let mut rows = [lanes[offset]; 16];
        unroll!(row in 0..8, {
            (rows[row], rows[row + 8]) = (lanes[8 * row + offset], lanes[8 * row + 64 + offset]);
        });
        unroll!(_level in 0..4, {
            let before = rows;
            unroll!(row in 0..8, {
                (rows[2 * row], rows[2 * row + 1]) = V::interleave_bytes(before[row], before[row + 8]);
            });
        });
        unroll!(row in 0..8, {
            (lanes[8 * row + offset], lanes[8 * row + 64 + offset]) = (rows[row], rows[row + 8]);
        });
    }
}
