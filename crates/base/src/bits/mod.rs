//! Bit sets, vectors, and the choice of instructions at run time.

mod memory;
mod processor;
mod set;
mod vector;
mod words;

pub use memory::{ZeroedWords, prefetch};
pub use processor::{Processor, one_vector_a_round};
pub use set::BitSet;
pub use vector::{CacheLine, Kernel, Part, Simd, Vector};
pub use words::{members, ones, scramble};
