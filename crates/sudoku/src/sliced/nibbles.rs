//! A grid's digits in three parts, at two cells a byte:
//!
//! ```text
//! part            0          1          2
//! low nibbles     0..16      32..48     64..80
//! high nibbles    16..32     48..64     65..81
//! ```

use ludograph_base::bits::Part;

use crate::grid::{Cells, VECTORS};

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

#[inline(always)]
pub(super) fn pack_digits(cells: &Cells, part: usize) -> Part {
    let (low, high) = (sixteen(cells, 2 * part), sixteen(cells, 2 * part + 1));
    [low[0] | high[0] << 4, low[1] | high[1] << 4]
}

#[inline(always)]
pub(super) fn unpack_digits(parts: [Part; 3], cells: &mut Cells) {
    unroll!(part in 0..3, {
        unroll!(half in [0, 1], {
            let (digits, _) = cells[VECTORS[2 * part + half]..][..16].as_chunks_mut();
            digits[0] = (parts[part][0] >> (4 * half) & LOW_NIBBLES).to_le_bytes();
            digits[1] = (parts[part][1] >> (4 * half) & LOW_NIBBLES).to_le_bytes();
        });
    });
}

#[inline(always)]
fn sixteen(cells: &Cells, vector: usize) -> Part {
    let (words, _) = cells[VECTORS[vector]..][..16].as_chunks();
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}
