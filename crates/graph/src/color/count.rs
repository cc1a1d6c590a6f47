//! The number of ways to complete a colouring: for so many colours, or as a polynomial in them.

use std::borrow::Cow;

use ludograph_base::{Budget, OutOfBudget, Result, bail, named};

use super::engine::dsatur_bytes;
use super::frontier::{Plan, Sweep};
pub use super::polynomial::{Colors, Polynomial};
use super::precolor::Merged;
use super::{Color, Dsatur, Rule, Step, cliques, dsatur};
use crate::Graph;

/// A polynomial of this degree may already take megabytes to write down.
const HIGHEST_DEGREE: usize = 2048;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// The other two in turns, until one finishes.
    #[default]
    Auto,
    /// Quick when the graph is narrow, however many colourings there are.
    Frontier,
    /// Lists the colourings up to renaming: quick when there are few.
    Search,
}

named!(Algorithm { Auto => "auto", Frontier => "frontier", Search => "search" });

/// Counts the colourings of one graph after another.
pub struct Counter {
    pub algorithm: Algorithm,
    pub colors: Colors,
    pub memory_mb: usize,
    /// Assignments and transitions in the last count.
    pub nodes: u64,
}

impl Counter {
    pub fn count(
        &mut self,
        merged: &Merged,
        budget: &Budget,
    ) -> Result<Result<Polynomial, OutOfBudget>> {
        let (graph, fixed) = (&*merged.graph, merged.fixed);
        let free = fixed..graph.vertices();
        self.nodes = 0;
        if self.colors == Colors::Variable && free.len() > HIGHEST_DEGREE {
            bail!(
                "{} vertices to colour; the limit for a polynomial is {HIGHEST_DEGREE}",
                free.len()
            );
        }
        let enough = fixed == 0 || self.colors.exceed(fixed - 1);
        let mut product = if enough { Polynomial::one() } else { Polynomial::default() };
        let Ok(components) = graph.components_among(free, budget) else {
            return Ok(Err(OutOfBudget));
        };
        for component in components {
            if product.is_zero() {
                break;
            }
            let kept: Vec<_> = (0..fixed).chain(component).collect();
            let counted = budget.check().and_then(|()| {
                let part = match kept.len() == graph.vertices() {
                    true => Cow::Borrowed(graph),
                    false => Cow::Owned(graph.induced_within(&kept, budget)?),
                };
                self.connected(&part, fixed, budget)
            });
            let megabytes = self.memory_mb;
            match (counted, self.algorithm) {
                (Ok(Some(factor)), _) => product = product.times(&factor),
                (Ok(None), Algorithm::Frontier) => bail!(
                    "the sweep needs more than {megabytes} MB; raise --memory or use --algorithm auto"
                ),
                (Ok(None), Algorithm::Search) if kept.len() > Graph::MAX_DENSE_VERTICES => bail!(
                    "{} vertices in a component; the limit for search is {}",
                    kept.len(),
                    Graph::MAX_DENSE_VERTICES
                ),
                (Ok(None), _) => bail!("counting needs more than {megabytes} MB; raise --memory"),
                (Err(spent), _) => return Ok(Err(spent)),
            }
        }
        Ok(Ok(product))
    }

    /// `None` if memory runs out and there is nothing to fall back on.
    fn connected(
        &mut self,
        graph: &Graph,
        fixed: usize,
        budget: &Budget,
    ) -> Result<Option<Polynomial>, OutOfBudget> {
        let mut bytes = self.memory_mb.saturating_mul(1 << 20);
        let colors = (0..graph.vertices()).take_while(|&number| self.colors.exceed(number)).count();
        // If the search shares the memory with the sweep, it may take half.
        let search_bytes = dsatur_bytes(graph.vertices(), colors);
        let share = if self.algorithm == Algorithm::Auto { bytes / 2 } else { bytes };
        let lists = self.algorithm != Algorithm::Frontier
            && graph.vertices() <= Graph::MAX_DENSE_VERTICES
            && search_bytes <= share as u64;
        bytes -= if lists { search_bytes as usize } else { 0 };
        let mut plan = match self.algorithm {
            Algorithm::Search => None,
            _ => Plan::new(graph, fixed, bytes, budget)?,
        };
        let mut listing = None;
        let mut work = if lists && plan.is_some() { 1 << 12 } else { u64::MAX };
        loop {
            let sweep = |plan: &Plan| plan.sweep(self.colors, work, bytes, budget, &mut self.nodes);
            match plan.as_ref().map(sweep).transpose()? {
                Some(Sweep::Counted(count)) => return Ok(Some(count)),
                Some(Sweep::OutOfMemory) | None if !lists => return Ok(None),
                Some(Sweep::OutOfMemory) => plan = None,
                Some(Sweep::OutOfWork) | None => {}
            }
            // A transition costs about as much as twenty assignments.
            let listing = listing.get_or_insert_with(|| Listing::new(graph, fixed, colors, budget));
            let before = listing.search.nodes();
            let finished = listing.advance(work.saturating_mul(8), budget);
            self.nodes += listing.search.nodes() - before;
            if finished? {
                return Ok(Some(listing.total(fixed, self.colors)));
            }
            work = work.saturating_mul(4);
        }
    }
}

struct Listing {
    search: Box<dyn Dsatur>,
    /// Colourings up to renaming, by how many colours they use.
    tally: Vec<u64>,
}

impl Listing {
    fn new(graph: &Graph, fixed: usize, colors: usize, budget: &Budget) -> Self {
        let graph = &*graph.with_matrix();
        let cliques = cliques::of_size(graph, colors, 1 << 22, budget);
        let mut search = dsatur(graph, colors, Rule::Degree, &cliques);
        (0..fixed).for_each(|vertex| search.precolor(vertex, vertex as Color));
        search.skip_renamings();
        Self { search, tally: vec![0; colors + 1] }
    }

    fn advance(&mut self, nodes: u64, budget: &Budget) -> Result<bool, OutOfBudget> {
        let stop = self.search.nodes().saturating_add(nodes);
        loop {
            match self.search.advance(stop - self.search.nodes(), budget, None)? {
                // New colours are taken in order, so the highest tells how many there are.
                Step::Found => {
                    let highest = self.search.coloring().iter().max();
                    self.tally[highest.map_or(0, |&top| usize::from(top) + 1)] += 1;
                }
                step => return Ok(step == Step::Exhausted),
            }
        }
    }

    fn total(&self, fixed: usize, colors: Colors) -> Polynomial {
        (fixed..self.tally.len()).rev().fold(Polynomial::default(), |higher, used| {
            let mut total = higher.times_colors_less(colors, used);
            total.add(&Polynomial(vec![self.tally[used].into()]));
            total
        })
    }
}
