//! The inner loop of bit-parallel exact cover: which item has the fewest live options.

use ludograph_base::bits::Processor;

pub(super) const LANES: usize = 8;
/// The rank of an item that is covered or secondary.
pub(super) const CLOSED: u64 = u64::MAX;

/// A word for each of eight items.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct ItemBlock(pub(super) [u64; LANES]);

/// The least `live options << 32 | rank` of any item.
#[inline]
pub(super) fn fewest(
    processor: Processor,
    blocks: &[ItemBlock],
    ranks: &[ItemBlock],
    live: &[u64],
) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(best) = processor.run_if_avx512_popcnt(
        #[inline(always)]
        // SAFETY: this closure runs only on a processor that has the instructions.
        || unsafe { by_vectors(blocks, ranks, live) },
    ) {
        return best;
    }
    processor.run_with_popcnt(
        #[inline(always)]
        || by_words(blocks, ranks, live),
    )
}

#[inline(always)]
fn by_words(blocks: &[ItemBlock], ranks: &[ItemBlock], live: &[u64]) -> u64 {
    let mut best = CLOSED;
    for (index, ranks) in ranks.iter().enumerate() {
        let mut counts = [0; LANES];
        for (held, live) in blocks[index * live.len()..].iter().zip(live) {
            for (count, held) in counts.iter_mut().zip(held.0) {
                *count += u64::from((held & live).count_ones());
            }
        }
        best = counts.iter().zip(ranks.0).fold(best, |best, (n, rank)| best.min(n << 32 | rank));
        if best >> 32 == 0 {
            break;
        }
    }
    best
}

/// # Safety
///
/// The processor must have AVX-512 with its population count.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn by_vectors(blocks: &[ItemBlock], ranks: &[ItemBlock], live: &[u64]) -> u64 {
    use std::arch::x86_64::*;

    // SAFETY: both types are 64 bytes, and any bits are valid in either.
    let vector = |lanes: &ItemBlock| unsafe { std::mem::transmute::<[u64; 8], __m512i>(lanes.0) };
    // SAFETY: the caller has checked for the instructions.
    unsafe {
        let mut best = _mm512_set1_epi64(CLOSED as i64);
        for (index, ranks) in ranks.iter().enumerate() {
            let mut counts = _mm512_setzero_si512();
            for (held, &live) in blocks[index * live.len()..].iter().zip(live) {
                let options = _mm512_and_si512(vector(held), _mm512_set1_epi64(live as i64));
                counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(options));
            }
            let keys = _mm512_or_si512(_mm512_slli_epi64::<32>(counts), vector(ranks));
            best = _mm512_min_epu64(best, keys);
        }
        _mm512_reduce_min_epu64(best)
    }
}
