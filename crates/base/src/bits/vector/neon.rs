//! Arm's NEON.

use std::arch::aarch64::*;

use super::{Kernel, Vector, operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint64x2_t);

#[target_feature(enable = "neon")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

operators!(Neon: BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

// SAFETY: 16 bytes of plain bits.
unsafe impl Vector for Neon {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { vsubq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn interleave_bytes(a: Self, b: Self) -> (Self, Self) {
        // SAFETY: see the module `vector`.
        unsafe {
            let (a, b) = (vreinterpretq_u8_u64(a.0), vreinterpretq_u8_u64(b.0));
            (
                Self(vreinterpretq_u64_u8(vzip1q_u8(a, b))),
                Self(vreinterpretq_u64_u8(vzip2q_u8(a, b))),
            )
        }
    }

    #[inline(always)]
    fn select(mask: Self, set: Self, clear: Self) -> Self {
        // SAFETY: see the module `vector`.
        Self(unsafe { vbslq_u64(mask.0, set.0, clear.0) })
    }
}
