//! Tabu search for a colouring with a fixed number of colours (Hertz and de Werra, 1987, with
//! the tenure of Galinier and Hao, 1999). It finds colourings; it proves nothing.

use ludograph_base::{Budget, Meter, OutOfBudget, Random};

use super::Color;
use crate::Graph;

pub(super) struct Tabu {
    colors: usize,
    pub(super) coloring: Vec<Color>,
    neighbors: Vec<Vec<u16>>,
    /// For each vertex and colour: how many neighbours have it, and the move until which it is tabu.
    clashes: Vec<i16>,
    tabu_until: Vec<u64>,
    /// Every vertex in a clash, and some that no longer are.
    conflicted: Vec<usize>,
    is_listed: Vec<bool>,
    /// Clashing edges: now, and the fewest so far.
    cost: i64,
    least_cost: i64,
    pub(super) moves: u64,
    random: Random,
}

impl Tabu {
    /// Starts from `hint`, giving each vertex whose colour is too high the one that clashes least.
    pub(super) fn new(
        graph: &Graph,
        colors: usize,
        hint: &[Color],
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let (vertices, mut meter) = (graph.vertices(), Meter::new(budget));
        let mut tabu = Self {
            colors,
            coloring: hint.into(),
            neighbors: (0..vertices)
                .map(|vertex| meter.collect(graph.neighbors(vertex).map(|next| next as u16)))
                .collect::<Result<_, _>>()?,
            clashes: vec![0; vertices * colors],
            tabu_until: vec![0; vertices * colors],
            conflicted: (0..vertices).collect(),
            is_listed: vec![true; vertices],
            cost: 0,
            least_cost: i64::MAX,
            moves: 0,
            random: Random::new(colors as u64),
        };
        let (kept, moved): (Vec<_>, Vec<_>) =
            (0..vertices).partition(|&vertex| usize::from(hint[vertex]) < colors);
        for vertex in kept.into_iter().chain(moved) {
            meter.spend(colors + tabu.neighbors[vertex].len())?;
            let clashes = &tabu.clashes[vertex * colors..][..colors];
            let least = || (0..colors).min_by_key(|&color| clashes[color]).unwrap_or_default();
            let color =
                Some(hint[vertex].into()).filter(|&color| color < colors).unwrap_or_else(least);
            tabu.cost += i64::from(clashes[color]);
            tabu.coloring[vertex] = color as Color;
            tabu.neighbors[vertex]
                .iter()
                .for_each(|&next| tabu.clashes[usize::from(next) * colors + color] += 1);
        }
        Ok(tabu)
    }

    /// Searches on for about `work` steps of its inner loops, and says whether no clash is left.
    pub(super) fn advance(&mut self, work: u64, budget: &Budget) -> Result<bool, OutOfBudget> {
        let (mut spent, mut meter) = (0, Meter::new(budget));
        while self.cost > 0 && spent < work {
            self.moves += 1;
            self.least_cost = self.least_cost.min(self.cost);
            let (vertex, color) = self.best_move();
            self.recolor(vertex, color);
            let steps = self.conflicted.len() * self.colors + self.neighbors[vertex].len() + 32;
            spent += steps as u64;
            meter.spend(steps)?;
        }
        Ok(self.cost == 0)
    }

    fn best_move(&mut self) -> (usize, usize) {
        let colors = self.colors;
        self.conflicted.retain(|&vertex| {
            self.is_listed[vertex] =
                self.clashes[vertex * colors + usize::from(self.coloring[vertex])] > 0;
            self.is_listed[vertex]
        });
        // If every move is tabu, any will do.
        let mut best =
            (self.conflicted[self.random.below(self.conflicted.len())], self.random.below(colors));
        let (mut least, mut ties) = (i16::MAX, 0);
        for &vertex in &self.conflicted {
            let (clashes, own) =
                (&self.clashes[vertex * colors..][..colors], usize::from(self.coloring[vertex]));
            for (color, &there) in clashes.iter().enumerate() {
                let change = there - clashes[own];
                let record = || self.cost + i64::from(change) < self.least_cost;
                if change <= least
                    && color != own
                    && (self.tabu_until[vertex * colors + color] < self.moves || record())
                {
                    ties = if change < least { 1 } else { ties + 1 };
                    least = change;
                    if self.random.below(ties) == 0 {
                        best = (vertex, color);
                    }
                }
            }
        }
        best
    }

    fn recolor(&mut self, vertex: usize, color: usize) {
        let (row, old) = (vertex * self.colors, usize::from(self.coloring[vertex]));
        self.cost += i64::from(self.clashes[row + color] - self.clashes[row + old]);
        self.coloring[vertex] = color as Color;
        // The tenure is stretched now and then, or a search with few clashes circles for ever.
        let spread = 10 << (self.moves >> 12).trailing_ones().min(6);
        self.tabu_until[row + old] =
            self.moves + (self.random.below(spread) + self.conflicted.len() * 3 / 5) as u64;
        for next in self.neighbors[vertex].iter().map(|&next| usize::from(next)) {
            self.clashes[next * self.colors + old] -= 1;
            self.clashes[next * self.colors + color] += 1;
            if usize::from(self.coloring[next]) == color
                && !std::mem::replace(&mut self.is_listed[next], true)
            {
                self.conflicted.push(next);
            }
        }
    }
}
