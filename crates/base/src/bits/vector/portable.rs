//! Two plain words, for any processor.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Kernel, Part, Vector};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Words(Part);

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Words>()
}

macro_rules! word_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}
word_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Words {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}

/// `....dcba` becomes `.d.c.b.a`, a letter being a byte.
#[inline(always)]
fn spread(half: u64) -> u64 {
    let pairs = (half | half << 16) & 0x0000_ffff_0000_ffff;
    (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
}

#[inline(always)]
fn interleave(a: u64, b: u64) -> Words {
    let low = spread(a & 0xffff_ffff) | spread(b & 0xffff_ffff) << 8;
    Words([low, spread(a >> 32) | spread(b >> 32) << 8])
}

// SAFETY: 16 bytes of plain bits.
unsafe impl Vector for Words {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self([self.0[0].wrapping_sub(other.0[0]), self.0[1].wrapping_sub(other.0[1])])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn interleave_bytes(a: Self, b: Self) -> (Self, Self) {
        (interleave(a.0[0], b.0[0]), interleave(a.0[1], b.0[1]))
    }
}
