//! Exact cover: choose options so that each primary item is covered exactly once, and each
//! secondary item at most once. Colours let options share a secondary item, and multiplicities let
//! them share a primary one.

mod bits;
mod fewest;
mod links;
mod live;
mod multiplicities;
mod parallel;
mod problem;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod text;

use std::ops::ControlFlow;

pub use links::{Links, Scan};
use live::{LiveBits, LiveLinks};
use ludograph_base::{Budget, Result, named};
use multiplicities::WithMultiplicities;
pub use problem::Problem;
pub use search::{Backtracker, Stop, Task};

/// A way to search. Both visit the same tree, so they find the same solutions in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The options still possible are a bit set; choosing one clears whole words of them.
    Bitcover,
    /// Knuth's dancing links.
    Dlx,
}

named!(pub Algorithm { Bitcover => "bitcover", Dlx => "dlx" });

impl Algorithm {
    /// A bit matrix costs the same however empty it is, and links cost only what is in them.
    pub(crate) fn fastest(problem: &Problem) -> Self {
        if bits::suits(problem) { Self::Bitcover } else { Self::Dlx }
    }
}

/// How to search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// By default, the one expected to be fastest on the problem.
    pub algorithm: Option<Algorithm>,
    /// Stop after this many solutions.
    pub limit: Option<u64>,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Every solution was counted.
    Exact,
    /// The limit was reached, or the caller asked for no more. There may be others.
    AtLeast,
    /// The budget ran out. There may be others.
    OutOfBudget,
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Whether `solutions` is all of them.
    pub status: Status,
    /// The number of solutions found.
    pub solutions: u64,
    /// The nodes of the search tree that were visited. If the status is not `Exact`, this depends
    /// on the number of threads.
    pub nodes: u64,
}

/// Receives a solution as the numbers of its options, in the order they were chosen.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// Counts solutions, on all threads of the current rayon pool.
///
/// Fails only if [`Algorithm::Bitcover`] is asked for and its matrix would pass 256 MB.
pub fn count(problem: &Problem, options: &Options, budget: &Budget) -> Result<Count> {
    solve(problem, options, budget, None)
}

/// Like [`count`], and shows `found` each solution as the numbers of its options, ascending.
///
/// The order of the solutions does not depend on the algorithm or the threads.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_graph::cover; }
/// use ludograph::Budget;
/// use ludograph::cover::{self, Options, Problem};
/// use std::ops::ControlFlow;
///
/// let mut problem = Problem::new(3, 0)?;
/// for option in [&[0, 1][..], &[1, 2], &[2]] {
///     problem.add_option(option)?;
/// }
/// let mut first = Vec::new();
/// cover::list(&problem, &Options::default(), &Budget::unlimited(), |solution| {
///     first = solution.to_vec();
///     ControlFlow::Break(())
/// })?;
/// assert_eq!(first, [0, 2]);
/// # Ok::<(), ludograph::Error>(())
/// ```
pub fn list(
    problem: &Problem,
    options: &Options,
    budget: &Budget,
    mut found: impl FnMut(&[usize]) -> ControlFlow<()>,
) -> Result<Count> {
    let mut sorted = Vec::new();
    let mut sink = |chosen: &[u32]| {
        sorted.clear();
        sorted.extend(chosen.iter().map(|&option| option as usize));
        sorted.sort_unstable();
        found(&sorted)
    };
    solve(problem, options, budget, Some(&mut sink))
}

fn solve(
    problem: &Problem,
    options: &Options,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<Count> {
    Ok(match options.algorithm.unwrap_or_else(|| Algorithm::fastest(problem)) {
        Algorithm::Bitcover if problem.has_multiplicities() => {
            let matrix = bits::BitMatrix::new(problem)?;
            let engine = || WithMultiplicities::new(problem, LiveBits::new(problem, &matrix));
            parallel::run(engine, 1 << 15, options.limit, *budget, sink)
        }
        Algorithm::Dlx if problem.has_multiplicities() || problem.has_colors() => {
            let engine = || WithMultiplicities::new(problem, LiveLinks::new(problem));
            parallel::run(engine, 1 << 14, options.limit, *budget, sink)
        }
        Algorithm::Bitcover => {
            let matrix = bits::BitMatrix::new(problem)?;
            parallel::run(|| bits::Bitcover::new(&matrix), 1 << 16, options.limit, *budget, sink)
        }
        Algorithm::Dlx => {
            parallel::run(|| Links::new(problem), 1 << 14, options.limit, *budget, sink)
        }
    })
}
