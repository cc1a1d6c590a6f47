//! The x86-64 instruction sets that kernels are compiled for.
//!
//! Each set is one list of features, from which both its test and its entry point are made, so
//! the two cannot disagree.

macro_rules! instruction_set {
    ($(#[$doc:meta])* $has:ident, $with:ident: $($feature:tt)*) => {
        $(#[$doc])*
        #[inline]
        pub(super) fn $has() -> bool {
            $(std::is_x86_feature_detected!($feature))&&*
        }

        /// Runs `kernel` with these instructions. Only code that is inlined into it can use them.
        $(#[target_feature(enable = $feature)])*
        pub(super) fn $with<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
    };
}

instruction_set! {
    /// Whether the processor counts the bits of a word in one instruction.
    has_popcnt, with_popcnt: "popcnt"
}

instruction_set! {
    /// Whether the processor has 256-bit vectors, as Haswell and Zen do.
    has_avx2, with_avx2: "popcnt" "avx2" "bmi1" "bmi2"
}

instruction_set! {
    /// Whether the processor has 512-bit vectors of words and bytes, as Skylake servers do.
    has_avx512, with_avx512: "popcnt" "avx2" "bmi1" "bmi2" "avx512f" "avx512bw" "avx512vl"
}

instruction_set! {
    /// Whether the processor also counts the bits in such vectors, as Ice Lake and Zen 4 do.
    has_avx512_popcnt, with_avx512_popcnt:
        "popcnt" "avx2" "bmi1" "bmi2" "avx512f" "avx512vl" "avx512dq" "avx512vpopcntdq"
}
