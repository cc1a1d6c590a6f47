//! The bit-sliced 9x9 solver: one vector holds one candidate of up to 512 puzzles, a bit each.
//!
//! Deduction is then a fixed circuit without a branch. Search alternates between two layouts of the
//! same bits. In a round, the lanes' nodes are transposed into planes, swept until most have
//! settled, and transposed back; between rounds each lane guesses, backtracks or takes a new job.
//!
//! A node has one of two forms. [`TriadNode`] is the faster; [`Node`] can say more.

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

mod cells;
mod counting;
mod deduce;
mod gates;
mod intake;
mod lanes;
mod nibbles;
mod round;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod transpose;
mod triads;

pub(crate) use cells::Node;
pub(crate) use counting::MergingCount;
pub(crate) use deduce::Deducer;
pub(crate) use intake::Intake;
pub(crate) use lanes::{Form, Mask, for_each_lane};
pub(crate) use screen::{Screen, Suffices};
pub(crate) use search::{Ending, Jobs, Limits, SlicedSearch, Wanted};
pub(crate) use triads::TriadNode;
