//! Exact DSatur: extends a partial colouring with a fixed number of colours.

use ludograph_base::{Budget, OutOfBudget};

use super::Color;

/// How to choose among the vertices with the fewest colours left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The lowest-numbered.
    Plain,
    /// The one with most uncoloured neighbours (Brélaz, 1979).
    Degree,
    /// The one sharing most available colours with its uncoloured neighbours (Sewell, 1996).
    Sewell,
    /// As `Sewell`, counting only neighbours that are tied too (San Segundo, 2012).
    Pass,
}

/// Is told of each step of a search, but not of the precolouring.
pub trait Observer {
    fn assign(&mut self, vertex: usize, color: Color);
    fn undo(&mut self, vertex: usize, color: Color);
}

/// Why [`Dsatur::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// [`Dsatur::coloring`] is complete.
    Found,
    /// There are no more colourings.
    Exhausted,
    /// The nodes allowed are spent; the search can go on.
    Paused,
}

/// A search that yields colourings one by one. [`dsatur()`](super::dsatur()) makes one for a graph.
/// Call `clear` between problems, and `precolor` and `forbid` before the first step.
pub trait Dsatur: Send + Sync {
    /// Forgets the precolouring, the forbidden colours, the progress and the counts.
    fn clear(&mut self);

    /// Fixes a colour. After a clash there are no colourings.
    fn precolor(&mut self, vertex: usize, color: Color);

    /// Removes a colour from those that a vertex may take.
    fn forbid(&mut self, vertex: usize, color: Color);

    /// Until the next `clear`, yields one of each set of colourings that differ only by renaming
    /// colours absent from the precolouring. Not for use with `forbid`, which tells colours apart.
    fn skip_renamings(&mut self);

    /// Searches on for at most `nodes` more assignments.
    fn advance(
        &mut self,
        nodes: u64,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Step, OutOfBudget>;

    /// Gives each vertex in turn its lowest free colour and never goes back. `None` means only
    /// that this met a dead end. Call it in place of `advance`, once after each `clear`.
    fn greedy(&mut self, observer: Option<&mut dyn Observer>) -> Option<&[Color]>;

    /// The colouring just found.
    fn coloring(&self) -> &[Color];

    /// Assignments made since `clear`, the precolouring apart.
    fn nodes(&self) -> u64;

    /// Those of the `nodes` that left another colour to try.
    fn guesses(&self) -> u64;
}
