//! WebAssembly's 128-bit SIMD. A module cannot ask for it at run time, so the build chooses it.

use std::arch::wasm32::*;

use super::{Kernel, Vector, operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128>()
}

operators!(Simd128: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

// SAFETY: 16 bytes of plain bits.
unsafe impl Vector for Simd128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(u64x2_sub(self.0, other.0))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn interleave_bytes(Self(a): Self, Self(b): Self) -> (Self, Self) {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        (Self(low(a, b)), Self(high(a, b)))
    }

    #[inline(always)]
    fn select(mask: Self, set: Self, clear: Self) -> Self {
        Self(v128_bitselect(set.0, clear.0, mask.0))
    }
}
