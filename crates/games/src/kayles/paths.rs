//! Paths and cycles, whose positions are told apart by length alone.

use ludograph_base::OutOfBudget;
use ludograph_graph::Graph;

use super::Evaluator;

/// Grundy values of paths, worked out as they are asked for.
#[derive(Default)]
pub(super) struct PathValues(Vec<u16>);

impl PathValues {
    /// From this length on, the values repeat with this period (Guy and Smith, 1956).
    const PERIODIC_FROM: usize = 52;
    const PERIOD: usize = 34;

    pub(super) fn path(&mut self, vertices: usize) -> u16 {
        self.by_recurrence(match vertices.checked_sub(Self::PERIODIC_FROM) {
            Some(beyond) => Self::PERIODIC_FROM + beyond % Self::PERIOD,
            None => vertices,
        })
    }

    pub(super) fn by_recurrence(&mut self, vertices: usize) -> u16 {
        while self.0.len() <= vertices {
            let (values, length) = (&self.0, self.0.len());
            let after =
                |at: usize| values[at.saturating_sub(1)] ^ values[length.saturating_sub(at + 2)];
            // The values are those of Dawson's chess, which never exceed 9.
            let reached = (0..length.div_ceil(2)).fold(0u32, |set, at| set | 1 << after(at));
            self.0.push(reached.trailing_ones() as u16);
        }
        self.0[vertices]
    }

    pub(super) fn cycle(&mut self, vertices: usize) -> u16 {
        u16::from(self.path(vertices - 3) == 0)
    }
}

/// A graph in which no vertex has three neighbours.
pub(super) struct Chains {
    value: u16,
    /// What each move does to the value.
    changes: Vec<u16>,
}

impl Chains {
    pub(super) fn new(graph: &Graph) -> Option<Self> {
        if (0..graph.vertices()).any(|vertex| graph.degree(vertex) > 2) {
            return None;
        }
        let mut values = PathValues::default();
        let mut chains = Self { value: 0, changes: vec![0; graph.vertices()] };
        for chain in graph.components() {
            let length = chain.len();
            let end = chain.iter().copied().find(|&vertex| graph.degree(vertex) < 2);
            let whole = if end.is_some() { values.path(length) } else { values.cycle(length) };
            chains.value ^= whole;
            let (mut previous, mut vertex) = (usize::MAX, end.unwrap_or(chain[0]));
            for at in 0..length {
                let before = if end.is_some() { at } else { 0 };
                let beyond = length.saturating_sub(if end.is_some() { at + 2 } else { 3 });
                chains.changes[vertex] =
                    whole ^ values.path(before.saturating_sub(1)) ^ values.path(beyond);
                let next = graph.neighbors(vertex).find(|&next| next != previous);
                (previous, vertex) = (vertex, next.unwrap_or(vertex));
            }
        }
        Some(chains)
    }
}

impl Evaluator for Chains {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        Ok(self.value ^ after.map_or(0, |vertex| self.changes[vertex]))
    }

    fn nodes(&self) -> u64 {
        self.changes.len() as u64
    }
}
