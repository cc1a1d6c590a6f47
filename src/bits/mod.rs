//! Bit sets, vectors, and the choice of instructions at run time.

mod memory;
mod processor;
mod set;
mod vector;
mod words;

pub(crate) use memory::{ZeroedWords, prefetch};
pub(crate) use processor::{Processor, one_vector_a_round};
pub(crate) use set::BitSet;
pub(crate) use vector::{CacheLine, Kernel, Part, Simd, Vector};
pub(crate) use words::{members, ones, scramble};
