//! Adjacency lists, packed end to end.

use ludograph_base::{Budget, Meter, OutOfBudget};

/// For each vertex, the heads of the arcs that leave it.
#[derive(Clone, Debug)]
pub struct AdjacencyLists {
    /// The list of `vertex` is `heads[starts[vertex]..starts[vertex + 1]]`.
    starts: Vec<usize>,
    heads: Vec<u32>,
}

impl AdjacencyLists {
    /// Each list keeps the order and the repeats of `arcs`, which is called twice.
    pub fn new<I: Iterator<Item = (usize, usize)>>(
        vertices: usize,
        arcs: impl Fn() -> I,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let mut meter = Meter::new(budget);
        // Lengths are counted two places on and filled from one place on, so that each entry ends
        // as the start of its own list.
        let mut starts = vec![0; vertices + 2];
        arcs().try_for_each(|(from, _)| {
            starts[from + 2] += 1;
            meter.spend(1)
        })?;
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut heads = vec![0; starts.pop().unwrap_or(0)];
        arcs().try_for_each(|(from, to)| {
            heads[starts[from + 1]] = to as u32;
            starts[from + 1] += 1;
            meter.spend(1)
        })?;
        Ok(Self { starts, heads })
    }

    /// Sorts each list.
    pub fn sorted(mut self, budget: &Budget) -> Result<Self, OutOfBudget> {
        let mut meter = Meter::new(budget);
        for bounds in self.starts.windows(2) {
            meter.spend(bounds[1] - bounds[0])?;
            self.heads[bounds[0]..bounds[1]].sort_unstable();
        }
        Ok(self)
    }

    /// Sorts each list, and drops loops and repeats.
    pub fn simplified(mut self, budget: &Budget) -> Result<Self, OutOfBudget> {
        self = self.sorted(budget)?;
        let (mut meter, mut kept) = (Meter::new(budget), 0);
        for vertex in 0..self.vertices() {
            let list = self.starts[vertex]..self.starts[vertex + 1];
            meter.spend(list.len())?;
            self.starts[vertex] = kept;
            let mut previous = None;
            for at in list {
                let head = self.heads[at];
                self.heads[kept] = head;
                kept +=
                    usize::from(previous.replace(head) != Some(head) && head as usize != vertex);
            }
        }
        self.heads.truncate(kept);
        self.starts.pop();
        self.starts.push(kept);
        Ok(self)
    }

    #[inline]
    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, vertex: usize) -> &[u32] {
        &self.heads[self.starts[vertex]..self.starts[vertex + 1]]
    }

    /// Whether the reverse of every arc is there too. The lists must be sorted.
    pub fn is_symmetric(&self, budget: &Budget) -> Result<bool, OutOfBudget> {
        let mut meter = Meter::new(budget);
        for from in 0..self.vertices() {
            meter.spend(self.of(from).len())?;
            let returns = |&to: &u32| self.of(to as usize).binary_search(&(from as u32)).is_ok();
            if !self.of(from).iter().all(returns) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
