//! Colours a large sparse graph with a fixed number of colours, at a cost for each step that does
//! not grow with the graph.
//!
//! Greedy DSatur gives the start, and where it meets a dead end it leaves a clash. A focused random
//! walk then recolours one clashing vertex at a time (after Zdeborová and Krzakala, 2007). Like
//! tabu search, it finds colourings and proves nothing.

use std::collections::VecDeque;

use ludograph_base::{Meter, OutOfBudget, Random};

use super::Color;
use crate::AdjacencyLists;

/// A move that adds a clash is taken once in 2 to this power, and so on for each further clash.
const UPHILL_BITS: u32 = 3;

pub(super) struct Walk {
    pub(super) coloring: Vec<Color>,
    /// Every clash has an end here. Some of these vertices are no longer in one.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    /// How many neighbours of the vertex in hand have each colour.
    counts: Vec<u32>,
    pub(super) moves: u64,
    random: Random,
}

impl Walk {
    /// The graph must be connected.
    pub(super) fn new(
        lists: &AdjacencyLists,
        colors: usize,
        meter: &mut Meter,
    ) -> Result<Self, OutOfBudget> {
        let vertices = lists.vertices();
        let mut walk = Self {
            coloring: vec![Color::MAX; vertices],
            suspects: Vec::new(),
            is_suspect: vec![false; vertices],
            counts: vec![0; colors],
            moves: vertices as u64,
            random: Random::new(colors as u64),
        };
        // Bit `vertex * colors + color` says that a neighbour has that colour. A vertex joins the
        // next queue whenever it sees a new colour, and is passed over in those it leaves behind.
        let mut seen = vec![0u64; (vertices * colors).div_ceil(64)];
        let mut saturation = vec![0 as Color; vertices];
        let (mut queues, mut top) = (vec![VecDeque::new(); colors + 1], 0);
        queues[0].push_back(0u32);
        loop {
            let vertex = match queues[top].pop_front() {
                Some(vertex) if walk.coloring[vertex as usize] == Color::MAX => vertex as usize,
                Some(_) => continue,
                None if top == 0 => return Ok(walk),
                None => {
                    top -= 1;
                    continue;
                }
            };
            meter.spend(lists.of(vertex).len())?;
            walk.count_colors(lists, vertex);
            let color = (0..colors).min_by_key(|&color| walk.counts[color]).unwrap_or(0);
            walk.coloring[vertex] = color as Color;
            if walk.counts[color] > 0 {
                walk.suspect(vertex as u32);
            }
            for &next in lists.of(vertex) {
                let bit = next as usize * colors + color;
                if seen[bit / 64] >> (bit % 64) & 1 == 0 {
                    seen[bit / 64] |= 1 << (bit % 64);
                    saturation[next as usize] += 1;
                    let level = usize::from(saturation[next as usize]);
                    queues[level].push_back(next);
                    top = top.max(level);
                }
            }
        }
    }

    /// A vertex that is in a clash or lately was, unless the colouring is proper.
    pub(super) fn trouble_spot(&self) -> Option<usize> {
        self.suspects.last().map(|&vertex| vertex as usize)
    }

    /// Walks on for about `work` looks at a neighbour, and says whether no clash is left.
    pub(super) fn advance(
        &mut self,
        lists: &AdjacencyLists,
        work: u64,
        meter: &mut Meter,
    ) -> Result<bool, OutOfBudget> {
        let mut spent = 0;
        while !self.suspects.is_empty() && spent < work {
            let place = self.random.below(self.suspects.len());
            let vertex = self.suspects[place] as usize;
            spent += lists.of(vertex).len() as u64;
            meter.spend(lists.of(vertex).len())?;
            self.count_colors(lists, vertex);
            let own = usize::from(self.coloring[vertex]);
            if self.counts[own] == 0 {
                self.is_suspect[vertex] = false;
                self.suspects.swap_remove(place);
                continue;
            }
            // Always taking the best colour gets stuck, so this takes the best of a few at random.
            let colors = self.counts.len();
            let drawn =
                (0..colors.div_ceil(4)).map(|_| (own + 1 + self.random.below(colors - 1)) % colors);
            let color = drawn.min_by_key(|&color| self.counts[color]).unwrap_or(own);
            let added = self.counts[color].saturating_sub(self.counts[own]);
            if self.random.bits().trailing_zeros() >= added.saturating_mul(UPHILL_BITS) {
                self.moves += 1;
                self.coloring[vertex] = color as Color;
                for &next in lists.of(vertex) {
                    if usize::from(self.coloring[next as usize]) == color {
                        self.suspect(next);
                    }
                }
            }
        }
        Ok(self.suspects.is_empty())
    }

    #[inline]
    fn count_colors(&mut self, lists: &AdjacencyLists, vertex: usize) {
        self.counts.fill(0);
        for &next in lists.of(vertex) {
            if let Some(count) = self.counts.get_mut(usize::from(self.coloring[next as usize])) {
                *count += 1;
            }
        }
    }

    #[inline]
    fn suspect(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.is_suspect[vertex as usize], true) {
            self.suspects.push(vertex);
        }
    }
}
