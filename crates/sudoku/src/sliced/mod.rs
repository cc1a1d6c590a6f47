//! The bit-sliced 9x9 solver: one vector holds one candidate of up to 512 puzzles, a bit each.
//!
//! Deduction is then a fixed circuit without a branch. Search alternates between two forms of the
//! same bits. In a round, the lanes' nodes are transposed into planes, swept until most have
//! settled, and transposed back; between rounds each lane guesses, backtracks or takes a new job.

/// Repeats a block for each listed constant. A loop is not always unrolled, and a closure would
/// be compiled without the kernel's instruction set.
macro_rules! unroll {
    ($index:ident in 0..3, $body:block) => { unroll!($index in [0, 1, 2], $body) };
    ($index:ident in 0..4, $body:block) => { unroll!($index in [0, 1, 2, 3], $body) };
    ($index:ident in 0..6, $body:block) => { unroll!($index in [0, 1, 2, 3, 4, 5], $body) };
    ($index:ident in 0..7, $body:block) => { unroll!($index in [0, 1, 2, 3, 4, 5, 6], $body) };
    ($index:ident in 0..8, $body:block) => { unroll!($index in [0, 1, 2, 3, 4, 5, 6, 7], $body) };
    ($index:ident in 0..9, $body:block) => {
        unroll!($index in [0, 1, 2, 3, 4, 5, 6, 7, 8], $body)
    };
    ($index:ident in [$($value:literal),*], $body:block) => {{
        $({ let $index: usize = $value; $body })*
    }};
}

mod choose;
mod confine;
mod deduce;
mod intake;
mod node;
mod round;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;

pub(crate) use deduce::Deducer;
pub(crate) use intake::Intake;
pub(crate) use node::Node;
pub(crate) use round::{Mask, for_each_lane};
pub(crate) use search::{Ending, Jobs, Limits, SlicedSearch, Wanted};
