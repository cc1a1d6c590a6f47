//! Exact DSatur: extends a partial colouring with a fixed number of colours.

use ludograph_base::{Budget, OutOfBudget};

use super::engine::{AnyEngine, Engine};
use crate::Graph;

/// Colours count from 0.
pub type Color = u16;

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

/// Hears each step of a search, but not the precolouring.
pub trait Observer {
    /// `forced` says that there was no other choice.
    fn assign(&mut self, vertex: usize, color: Color, forced: bool);
    fn undo(&mut self, vertex: usize, color: Color);
}

/// Why [`Search::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// [`Search::coloring`] is complete.
    Found,
    /// There are no more colourings.
    Exhausted,
    /// The nodes allowed are spent; the search can go on.
    Paused,
}

/// A search that yields colourings one by one. Make it once for a graph and [`clear`] it between
/// problems; set [`precolor`] and [`forbid`] before the first step.
///
/// [`clear`]: Self::clear
/// [`precolor`]: Self::precolor
/// [`forbid`]: Self::forbid
pub struct Search(Box<dyn AnyEngine>);

impl Search {
    #[cfg(test)]
    pub(crate) fn new(graph: &Graph, colors: usize, rule: Rule) -> Self {
        Self::with_cliques(graph, colors, rule, &[])
    }

    /// Each of `cliques` has exactly `colors` vertices and so holds every colour: a colour with
    /// one place left in it is forced, and one with none is a dead end.
    pub fn with_cliques(graph: &Graph, colors: usize, rule: Rule, cliques: &[Vec<usize>]) -> Self {
        assert!(colors <= Color::MAX.into() && cliques.iter().all(|clique| clique.len() == colors));
        Self(match graph.words() {
            0..=1 => Box::new(Engine::<1>::new(graph, colors, rule, cliques)),
            2 => Box::new(Engine::<2>::new(graph, colors, rule, cliques)),
            3..=4 => Box::new(Engine::<4>::new(graph, colors, rule, cliques)),
            5..=10 => Box::new(Engine::<10>::new(graph, colors, rule, cliques)),
            11..=40 => Box::new(Engine::<40>::new(graph, colors, rule, cliques)),
            _ => {
                Box::new(Engine::<{ Graph::MAX_VERTICES / 64 }>::new(graph, colors, rule, cliques))
            }
        })
    }

    /// Forgets the precolouring, the forbidden colours, the progress and the counts.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Fixes a colour. After a clash there are no colourings.
    pub fn precolor(&mut self, vertex: usize, color: Color) {
        self.0.precolor(vertex, color);
    }

    /// Strikes a colour from a vertex's list.
    pub fn forbid(&mut self, vertex: usize, color: Color) {
        self.0.forbid(vertex, color);
    }

    /// Until the next `clear`, yields one of each set of colourings that differ only by renaming
    /// colours absent from the precolouring. Not for use with `forbid`, which tells colours apart.
    pub(crate) fn skip_renamings(&mut self) {
        self.0.skip_renamings();
    }

    /// The next colouring, by vertex, or `None` when there are no more.
    #[cfg(test)]
    pub(crate) fn next(&mut self, budget: &Budget) -> Result<Option<&[Color]>, OutOfBudget> {
        Ok((self.advance(u64::MAX, budget, None)? == Step::Found).then(|| self.coloring()))
    }

    /// Searches on for at most `nodes` more assignments.
    pub fn advance(
        &mut self,
        nodes: u64,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Step, OutOfBudget> {
        self.0.advance(nodes, budget, observer)
    }

    /// Gives each vertex in turn its lowest free colour and never goes back. `None` means only
    /// that this met a dead end. Call it in place of `advance`, once after each `clear`.
    pub fn greedy(&mut self, observer: Option<&mut dyn Observer>) -> Option<&[Color]> {
        self.0.greedy(observer).then(|| self.coloring())
    }

    /// The colouring just found.
    pub fn coloring(&self) -> &[Color] {
        self.0.coloring()
    }

    /// Assignments made since `clear`, the precolouring apart.
    pub fn nodes(&self) -> u64 {
        self.0.counts().0
    }

    /// Those of the `nodes` that left another colour to try.
    pub fn guesses(&self) -> u64 {
        self.0.counts().1
    }
}
