//! Bit sets, vectors, and the choice of instructions at run time.

mod memory;
mod processor;
mod set;
mod vector;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use memory::{ZeroedWords, prefetch};
pub use processor::{Processor, prevent_loop_vectorization};
pub use set::{BitSet, members};
pub use vector::{CacheLine, Kernel, Part, Simd, Vector};
pub use words::{ones, scramble};
