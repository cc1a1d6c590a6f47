//! Wide registers behind one trait, and the choice among them at run time.
//!
//! The back ends' types are private. Only [`Simd::run`] names them, and a `Simd` exists only for
//! instructions that this processor has, which is what makes their methods safe to call.

#[cfg(target_arch = "x86_64")]
mod avx;
mod find;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(target_arch = "x86_64")]
use super::x86;

/// 128 bits of a vector. Processors interleave bytes only within such a part, never across two.
pub type Part = [u64; 2];

/// Storage that is large enough, and aligned well enough, to be viewed as any kind of vector.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct CacheLine(pub(crate) [Part; 4]);

/// Passes `$define` the list of bitwise functions of three inputs. AVX-512 does each in one
/// instruction; the other back ends follow the formula.
macro_rules! with_gates {
    ($define:ident) => {
        $define! {
            or3(a, b, c) = a | b | c;
            and3(a, b, c) = a & b & c;
            xor3(a, b, c) = a ^ b ^ c;
            majority(a, b, c) = (a & b) | (c & (a | b));
            exceeds(a, b, c) = (a & !b) | (c & (a | !b));
            or_and(a, b, c) = a | (b & c);
            or_and_not(a, b, c) = a | (b & !c);
            or_xor(a, b, c) = a | (b ^ c);
            and_and_not(a, b, c) = a & b & !c;
            and_not_either(a, b, c) = a & !(b | c);
            unless_both(a, b, c) = a & !(b & c);
            select(a, b, c) = c ^ (a & (b ^ c));
        }
    };
}
#[cfg(target_arch = "x86_64")]
use with_gates;

macro_rules! plain_gates {
    ($($name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        #[inline(always)]
        fn $name($a: Self, $b: Self, $c: Self) -> Self {
            $formula
        }
    )*};
}

/// A register of one or more [`Part`]s.
///
/// # Safety
/// The type must be plain bits, of a size and alignment that divide a [`CacheLine`]'s.
pub unsafe trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const PARTS: usize = size_of::<Self>() / size_of::<Part>();

    fn splat(word: u64) -> Self;

    /// Subtracts each 64-bit word, wrapping.
    fn minus(self, other: Self) -> Self;

    /// Shifts each 64-bit word.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// In each part: `a0 b0 a1 b1 .. a7 b7` and `a8 b8 .. a15 b15`.
    fn interleave_bytes(a: Self, b: Self) -> (Self, Self);

    with_gates!(plain_gates);

    /// Runs a kernel on this back end's widest vector of at most 256 bits.
    #[inline(always)]
    fn run_narrow<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Self>()
    }

    /// The first bytes of a slice, which need not be aligned.
    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        // SAFETY: the slice is cut to the vector's size, and any bits are a vector.
        unsafe { bytes[..size_of::<Self>()].as_ptr().cast::<Self>().read_unaligned() }
    }

    /// A bit for each byte of a vector from [`load`](Self::load): whether it is one of `sought`.
    ///
    /// Adding `0x7f` to a byte's low seven bits carries into its top bit unless they are zero.
    /// A multiplication then gathers a word's top bits:
    ///
    /// ```text
    /// h....... g....... f....... e....... d....... c....... b....... a.......  ->  hgfedcba
    /// ```
    #[inline(always)]
    fn bytes_among(self, sought: [u8; 3]) -> u64 {
        const ONES: u64 = u64::MAX / 255;
        const LOW: u64 = 0x7f * ONES;
        let mut bits = 0;
        for (index, &word) in self.to_line().words()[..2 * Self::PARTS].iter().enumerate() {
            let differs = |byte: u8| {
                let difference = u64::from_le(word) ^ (u64::from(byte) * ONES);
                ((difference & LOW) + LOW) | difference
            };
            let tops = !((differs(sought[0]) & differs(sought[1]) & differs(sought[2])) | LOW);
            bits |= tops.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
        }
        bits
    }

    #[inline(always)]
    fn view(lines: &mut [CacheLine]) -> &mut [Self] {
        let length = size_of_val(lines) / size_of::<Self>();
        // SAFETY: the trait's contract covers size, alignment and validity.
        unsafe { std::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), length) }
    }

    /// The vector's bits, followed by zeros.
    #[inline(always)]
    fn to_line(self) -> CacheLine {
        let mut line = [CacheLine::default()];
        Self::view(&mut line)[0] = self;
        line[0]
    }

    #[inline(always)]
    fn from_line(line: CacheLine) -> Self {
        Self::view(&mut [line])[0]
    }
}

impl CacheLine {
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count_ones(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn parts(lines: &mut [Self]) -> &mut [Part] {
        // SAFETY: a line is four parts without padding.
        unsafe { std::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), 4 * lines.len()) }
    }
}

impl BitAnd for CacheLine {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(word, other)| *word &= other);
        self
    }
}

impl BitOr for CacheLine {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for CacheLine {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        self.words_mut().iter_mut().for_each(|word| *word = !*word);
        self
    }
}

/// Code that is compiled once for each instruction set. `run` and all that it calls must be
/// `#[inline(always)]`, or they are compiled without that set.
pub trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(BackEnd);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Simd {
    /// The names of all back ends, whether or not this processor can run them.
    pub const NAMES: [&str; 4] = ["avx512", "avx2", "neon", "portable"];

    /// The back ends that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let back_ends = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(BackEnd::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(BackEnd::Avx2),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(BackEnd::Neon),
            Some(BackEnd::Portable),
        ];
        back_ends.into_iter().flatten().map(Self)
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(BackEnd::Portable))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            BackEnd::Neon => "neon",
            BackEnd::Portable => "portable",
        }
    }

    /// The number of [`Part`]s in a vector.
    pub fn parts(self) -> usize {
        struct Parts;
        impl Kernel for Parts {
            type Output = usize;
            fn run<V: Vector>(self) -> usize {
                V::PARTS
            }
        }
        self.run(Parts)
    }

    /// Like [`run`](Self::run), for data of 256 bits, which would leave half of a wider vector idle.
    #[inline(always)]
    pub fn run_narrow<K: Kernel>(self, kernel: K) -> K::Output {
        struct Narrow<K>(K);
        impl<K: Kernel> Kernel for Narrow<K> {
            type Output = K::Output;
            #[inline(always)]
            fn run<V: Vector>(self) -> K::Output {
                V::run_narrow(self.0)
            }
        }
        self.run(Narrow(kernel))
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: `available` found these instructions.
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512 => unsafe {
                x86::with_avx512(
                    #[inline(always)]
                    || kernel.run::<avx::Avx512>(),
                )
            },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2 => unsafe {
                x86::with_avx2(
                    #[inline(always)]
                    || kernel.run::<avx::Avx2>(),
                )
            },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            BackEnd::Neon => unsafe { neon::run(kernel) },
            // A module that holds these instructions runs only where they exist, so it has no use
            // for a second copy of each kernel.
            #[cfg(target_feature = "simd128")]
            BackEnd::Portable => simd128::run(kernel),
            #[cfg(not(target_feature = "simd128"))]
            BackEnd::Portable => portable::run(kernel),
        }
    }
}

/// Gives a register's wrapper its operators, from the three intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {
        $(impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[cfg_attr(target_feature = "simd128", allow(unused_unsafe))]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see the module `vector`.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use operators;
