//! Runs plain code with the best instructions that this processor has.
//!
//! This is for loops that the compiler vectorises by itself; code written over vectors uses
//! [`Simd`](super::Simd). The kernels use no fused or reordered arithmetic, so every processor
//! computes the same bits.

use super::BitSet;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Processor(InstructionSet);

/// Each level includes the instructions of the levels listed after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcnt,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Popcnt,
    Portable,
}

impl Default for Processor {
    /// The best instruction set that this processor has.
    #[inline]
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(InstructionSet::Portable))
    }
}

impl Processor {
    /// The instruction sets that this processor has, the best first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = [
            x86::has_avx512_popcnt().then_some(InstructionSet::Avx512Popcnt),
            x86::has_avx2().then_some(InstructionSet::Avx2),
            x86::has_popcnt().then_some(InstructionSet::Popcnt),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let special = [None];
        special.into_iter().flatten().chain([InstructionSet::Portable]).map(Self)
    }

    /// Runs `kernel` only if there is AVX-512 with its population count, so that it may use those
    /// intrinsics. It must be inlined as for [`run`](Self::run).
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn run_if_avx512_popcnt<R>(self, kernel: impl FnOnce() -> R) -> Option<R> {
        if self.0 != InstructionSet::Avx512Popcnt {
            return None;
        }
        // SAFETY: `available` found these instructions.
        Some(unsafe { x86::with_avx512_popcnt(kernel) })
    }

    /// Runs `kernel` compiled for this instruction set. The closure and all that it calls must be
    /// `#[inline(always)]`, or they are compiled without the set.
    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            // SAFETY: `available` found these instructions.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Popcnt => unsafe { x86::with_avx512_popcnt(kernel) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { x86::with_avx2(kernel) },
            _ => portably(kernel),
        }
    }

    /// Like `run`, for a kernel over sets of `W` words. Wider sets than two words are seldom
    /// within reach of a search, and not worth compiling three times.
    #[inline(always)]
    pub fn run_for<const W: usize, R>(self, kernel: impl FnOnce() -> R) -> R {
        if const { W <= 2 } { self.run(kernel) } else { portably(kernel) }
    }

    /// Like `run`, for a kernel that gains from the population count alone.
    #[inline(always)]
    pub fn run_with_popcnt<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 != InstructionSet::Portable {
            // SAFETY: `available` found the instruction.
            return unsafe { x86::with_popcnt(kernel) };
        }
        portably(kernel)
    }

    /// The size of `set`, at one instruction a word where that exists.
    ///
    /// Baseline x86-64 lacks `popcnt`. A recursive search could be compiled twice, with and without
    /// it; a branch that always goes the same way costs as little and compiles in half the time.
    #[inline(always)]
    pub fn count<const WORDS: usize>(self, set: BitSet<WORDS>) -> usize {
        #[cfg(target_arch = "x86_64")]
        if self.0 != InstructionSet::Portable {
            let mut total = 0;
            for mut word in set.0 {
                // SAFETY: `available` found the instruction, which touches one register and the
                // flags. It is not marked `pure`, so it cannot be moved above the test.
                unsafe {
                    std::arch::asm!("popcnt {0}, {0}", inout(reg) word, options(nomem, nostack))
                };
                total += word as usize;
            }
            return total;
        }
        set.len()
    }
}

/// Call this in a short loop whose body already handles whole vectors. The compiler would otherwise
/// vectorise the loop again, across its iterations, with gathers that are several times slower.
#[inline(always)]
pub fn prevent_loop_vectorization() {
    std::hint::black_box(());
}

#[inline(never)]
fn portably<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[test]
fn every_instruction_set_counts_alike() {
    for (processor, end) in Processor::available().flat_map(|one| (0..=192).map(move |n| (one, n)))
    {
        assert_eq!(processor.count(BitSet::<3>::below(end) >> 1), end.saturating_sub(1));
    }
}
