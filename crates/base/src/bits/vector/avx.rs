//! The vectors of AVX-512 and AVX2.

use std::arch::x86_64::*;

use super::{Vector, operators, with_gates};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

operators!(Avx512: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512);
operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256);

/// A formula applied to these three columns gives its truth table:
///
/// ```text
/// a  1111 0000
/// b  1100 1100
/// c  1010 1010
/// ```
macro_rules! ternary_gates {
    ($($name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        #[inline(always)]
        fn $name(first: Self, second: Self, third: Self) -> Self {
            const TABLE: i32 = {
                let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
                $formula & 0xff
            };
            // SAFETY: see the module `vector`.
            Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(first.0, second.0, third.0) })
        }
    )*};
}

// SAFETY: 64 bytes of plain bits.
unsafe impl Vector for Avx512 {
    with_gates!(ternary_gates);

    #[inline(always)]
    fn run_narrow<K: super::Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn interleave_bytes(a: Self, b: Self) -> (Self, Self) {
        // SAFETY: see the module `vector`.
        unsafe { (Self(_mm512_unpacklo_epi8(a.0, b.0)), Self(_mm512_unpackhi_epi8(a.0, b.0))) }
    }

    #[inline(always)]
    fn bytes_among(self, [a, b, c]: [u8; 3]) -> u64 {
        // SAFETY: see the module `vector`.
        unsafe {
            _mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(a as i8))
                | _mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(b as i8))
                | _mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(c as i8))
        }
    }
}

// SAFETY: 32 bytes of plain bits.
unsafe impl Vector for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn interleave_bytes(a: Self, b: Self) -> (Self, Self) {
        // SAFETY: see the module `vector`.
        unsafe { (Self(_mm256_unpacklo_epi8(a.0, b.0)), Self(_mm256_unpackhi_epi8(a.0, b.0))) }
    }

    #[inline(always)]
    fn bytes_among(self, [a, b, c]: [u8; 3]) -> u64 {
        // SAFETY: see the module `vector`.
        unsafe {
            let equal = Self(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(a as i8)))
                | Self(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(b as i8)))
                | Self(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(c as i8)));
            u64::from(_mm256_movemask_epi8(equal.0) as u32)
        }
    }
}
