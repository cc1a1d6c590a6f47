//! Helpers for single words.

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// One step of a hash: every bit of `word` affects both the high and the low bits. Seeded splits
/// and hunts depend on its values, so they must never change.
#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
