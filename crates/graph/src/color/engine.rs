//! The bit-parallel state behind [`Dsatur`].
//!
//! Everything is a set of vertices, so a step costs a few word operations whatever the degree.
//! The number of colours left to each vertex is kept in binary, one set for each digit:
//!
//! ```text
//!  vertex      3 2 1 0
//!  digits[0]   1 0 1 0      vertex 0 has 2 colours left, vertex 1 has 3,
//!  digits[1]   0 0 1 1      vertex 2 has 4 and vertex 3 has 1
//!  digits[2]   0 1 0 0
//! ```

use ludograph_base::bits::{BitSet, Processor};
use ludograph_base::{Budget, OutOfBudget};

use super::Color;
use super::dsatur::{Dsatur, Observer, Rule, Step};
use crate::Graph;

/// Scoring every tie in a large sparse graph would cost more than the search it saves.
const MAX_TIES_SCORED: usize = 128;

/// A search for colourings of `graph`, on bit sets just wide enough for it.
///
/// Each of `cliques` has exactly `colors` vertices and so holds every colour: a colour with one
/// place left in it is forced, and one with none is a dead end.
pub fn dsatur(graph: &Graph, colors: usize, rule: Rule, cliques: &[Vec<usize>]) -> Box<dyn Dsatur> {
    const WIDEST: usize = Graph::MAX_DENSE_VERTICES / 64;
    let graph = &*graph.with_matrix();
    assert!(colors <= Color::MAX.into() && cliques.iter().all(|clique| clique.len() == colors));
    match graph.words() {
        0..=1 => Box::new(BitDsatur::<1>::new(graph, colors, rule, cliques)),
        2 => Box::new(BitDsatur::<2>::new(graph, colors, rule, cliques)),
        3..=4 => Box::new(BitDsatur::<4>::new(graph, colors, rule, cliques)),
        5..=10 => Box::new(BitDsatur::<10>::new(graph, colors, rule, cliques)),
        11..=40 => Box::new(BitDsatur::<40>::new(graph, colors, rule, cliques)),
        _ => Box::new(BitDsatur::<WIDEST>::new(graph, colors, rule, cliques)),
    }
}

/// The most memory that [`dsatur`] takes: a matrix, and a set for each vertex's neighbours, two for
/// each place on the growing trail and four for each colour.
pub(super) fn dsatur_bytes(vertices: usize, colors: usize) -> u64 {
    let words = vertices.div_ceil(64) as u64;
    let width = [1, 2, 4, 10, 40, 256].into_iter().find(|&width| width >= words).unwrap_or(words);
    8 * (words * vertices as u64 + width * (3 * vertices as u64 + 4 * colors as u64))
}

#[derive(Clone, Copy, Default)]
struct ColorState<const W: usize> {
    /// Where the colour may go. Meaningful for uncoloured vertices only.
    allowed: BitSet<W>,
    /// The vertices that have it.
    class: BitSet<W>,
    /// Its open places and its class when the cliques last forced nothing. While both stay the
    /// same, the cliques need not be looked at again.
    checked: Option<(BitSet<W>, BitSet<W>)>,
}

#[derive(Clone, Copy)]
struct Assignment {
    vertex: usize,
    color: Color,
    /// How many more colours to try here.
    others: u16,
    /// A colour that no vertex had has been tried here.
    tried_new: bool,
}

enum Next {
    Complete,
    DeadEnd,
    Try(Assignment),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Descending,
    Backtracking,
    Exhausted,
}

struct BitDsatur<const W: usize> {
    neighbors: Vec<BitSet<W>>,
    cliques: Vec<BitSet<W>>,
    rule: Rule,
    processor: Processor,
    skip_renamings: bool,
    uncolored: BitSet<W>,
    colors: Vec<ColorState<W>>,
    digits: Vec<BitSet<W>>,
    /// Each choice made, with the vertices that lost its colour.
    trail: Vec<(Assignment, BitSet<W>)>,
    coloring: Vec<Color>,
    phase: Phase,
    nodes: u64,
    guesses: u64,
}

impl<const W: usize> BitDsatur<W> {
    fn new(graph: &Graph, colors: usize, rule: Rule, cliques: &[Vec<usize>]) -> Self {
        let mut engine = Self {
            neighbors: graph.neighbor_sets(),
            cliques: cliques.iter().map(|clique| clique.iter().copied().collect()).collect(),
            rule,
            processor: Processor::default(),
            skip_renamings: false,
            uncolored: BitSet::EMPTY,
            colors: vec![ColorState::default(); colors],
            digits: vec![BitSet::EMPTY; (usize::BITS - colors.leading_zeros()) as usize],
            trail: Vec::new(),
            coloring: vec![0; graph.vertices()],
            phase: Phase::Descending,
            nodes: 0,
            guesses: 0,
        };
        engine.clear();
        engine
    }

    /// Takes `color` from `vertices`, which all have it.
    #[inline(always)]
    fn strike(&mut self, vertices: BitSet<W>, color: Color) {
        self.colors[usize::from(color)].allowed -= vertices;
        let mut borrow = vertices;
        for digit in &mut self.digits {
            *digit ^= borrow;
            borrow &= *digit;
        }
    }

    /// Returns the vertices that lose the colour.
    #[inline(always)]
    fn assign(&mut self, vertex: usize, color: Color) -> BitSet<W> {
        self.uncolored.remove(vertex);
        self.coloring[vertex] = color;
        let state = &mut self.colors[usize::from(color)];
        state.class.insert(vertex);
        let struck = state.allowed & self.neighbors[vertex] & self.uncolored;
        self.strike(struck, color);
        struck
    }

    #[inline(always)]
    fn undo(&mut self, choice: Assignment, struck: BitSet<W>) {
        self.uncolored.insert(choice.vertex);
        let state = &mut self.colors[usize::from(choice.color)];
        state.class.remove(choice.vertex);
        state.allowed |= struck;
        let mut carry = struck;
        for digit in &mut self.digits {
            *digit ^= carry;
            carry -= *digit;
        }
    }

    #[inline(always)]
    fn take(&mut self, choice: Assignment, observer: &mut Option<&mut dyn Observer>) {
        let struck = self.assign(choice.vertex, choice.color);
        self.trail.push((choice, struck));
        self.nodes += 1;
        self.guesses += u64::from(choice.others > 0);
        if let Some(observer) = observer {
            observer.assign(choice.vertex, choice.color);
        }
    }

    #[inline(always)]
    fn choose(&mut self) -> Next {
        let Some(first) = self.uncolored.first() else { return Next::Complete };
        let (mut tied, mut fewest) = (self.uncolored, 0);
        for &digit in self.digits.iter().rev() {
            let lower = tied - digit;
            fewest = 2 * fewest + u16::from(lower.is_empty());
            tied = if lower.is_empty() { tied } else { lower };
        }
        let vertex = match fewest {
            0 => return Next::DeadEnd,
            1 => tied.first().unwrap_or(first),
            _ => {
                if !self.cliques.is_empty()
                    && let Some(next) = self.consult_cliques()
                {
                    return next;
                }
                self.break_tie(tied)
            }
        };
        let choice = Assignment { vertex, color: 0, others: fewest, tried_new: false };
        self.next_color(choice, 0).map_or(Next::DeadEnd, Next::Try)
    }

    /// The same choice with its next colour, which is `from` or higher.
    #[inline(always)]
    fn next_color(&self, mut choice: Assignment, from: Color) -> Option<Assignment> {
        let mut color = from;
        while choice.others > 0 {
            let state = &self.colors[usize::from(color)];
            if state.allowed.contains(choice.vertex) {
                choice.others -= 1;
                let new = self.skip_renamings && state.class.is_empty();
                if !(new && choice.tried_new) {
                    return Some(Assignment {
                        color,
                        tried_new: choice.tried_new || new,
                        ..choice
                    });
                }
            }
            color += 1;
        }
        None
    }

    /// Looks for a colour with at most one place in some clique.
    fn consult_cliques(&mut self) -> Option<Next> {
        for (color, state) in (0..).zip(&mut self.colors) {
            let open = state.allowed & self.uncolored;
            if state.checked == Some((open, state.class)) {
                continue;
            }
            for &clique in &self.cliques {
                // A colour that is in the clique already counts as having two places.
                let places = open & clique;
                if self.processor.count(places) + 2 * usize::from(state.class.intersects(clique))
                    < 2
                {
                    let forced = |vertex| {
                        Next::Try(Assignment { vertex, color, others: 0, tried_new: false })
                    };
                    return Some(places.first().map_or(Next::DeadEnd, forced));
                }
            }
            state.checked = Some((open, state.class));
        }
        None
    }

    #[inline(always)]
    fn break_tie(&self, tied: BitSet<W>) -> usize {
        let first = tied.first().unwrap_or_default();
        if self.rule == Rule::Plain || tied.without(first).is_empty() {
            return first;
        }
        let mut best = (0, first);
        for vertex in tied.iter().take(MAX_TIES_SCORED) {
            let open = self.neighbors[vertex] & self.uncolored;
            let degree = self.processor.count(open) as u64;
            let score = match self.rule {
                Rule::Plain | Rule::Degree => degree,
                Rule::Sewell => self.shared_colors(vertex, open),
                Rule::Pass => self.shared_colors(vertex, open & tied) << 16 | degree,
            };
            best = if score > best.0 { (score, vertex) } else { best };
        }
        best.1
    }

    /// The colours that `vertex` has in common with each of `others`, summed.
    #[inline(always)]
    fn shared_colors(&self, vertex: usize, others: BitSet<W>) -> u64 {
        let shared = |state: &ColorState<W>| {
            // In wide sets a branch costs less than the count that it saves.
            if W > 10 && !state.allowed.contains(vertex) {
                return 0;
            }
            u64::from(state.allowed.contains(vertex))
                * self.processor.count(state.allowed & others) as u64
        };
        self.colors.iter().map(shared).sum()
    }

    /// Undoes choices until one has another colour to try.
    #[inline(always)]
    fn backtrack(&mut self, observer: &mut Option<&mut dyn Observer>) -> Option<Assignment> {
        loop {
            let (choice, struck) = self.trail.pop()?;
            self.undo(choice, struck);
            if let Some(observer) = observer {
                observer.undo(choice.vertex, choice.color);
            }
            if let Some(next) = self.next_color(choice, choice.color + 1) {
                return Some(next);
            }
        }
    }

    fn run(
        &mut self,
        stop: u64,
        backtracks: bool,
        observer: &mut Option<&mut dyn Observer>,
    ) -> Step {
        while self.nodes < stop {
            let next = match self.phase {
                Phase::Descending => self.choose(),
                Phase::Backtracking => Next::DeadEnd,
                Phase::Exhausted => return Step::Exhausted,
            };
            let choice = match next {
                Next::Complete => {
                    self.phase = Phase::Backtracking;
                    return Step::Found;
                }
                Next::Try(choice) => Some(choice),
                Next::DeadEnd if backtracks => self.backtrack(observer),
                Next::DeadEnd => None,
            };
            self.phase = if choice.is_some() { Phase::Descending } else { Phase::Exhausted };
            if let Some(choice) = choice {
                self.take(choice, observer);
            }
        }
        Step::Paused
    }
}

impl<const W: usize> Dsatur for BitDsatur<W> {
    fn clear(&mut self) {
        let all = BitSet::below(self.neighbors.len());
        self.uncolored = all;
        self.colors.fill(ColorState { allowed: all, class: BitSet::EMPTY, checked: None });
        for (place, digit) in self.digits.iter_mut().enumerate() {
            *digit = if self.colors.len() >> place & 1 == 1 { all } else { BitSet::EMPTY };
        }
        self.trail.clear();
        (self.phase, self.skip_renamings, self.nodes, self.guesses) =
            (Phase::Descending, false, 0, 0);
    }

    fn precolor(&mut self, vertex: usize, color: Color) {
        match self.colors.get(usize::from(color)) {
            Some(state) if state.class.contains(vertex) => {}
            Some(state) if (state.allowed & self.uncolored).contains(vertex) => {
                _ = self.assign(vertex, color)
            }
            _ => self.phase = Phase::Exhausted,
        }
    }

    fn forbid(&mut self, vertex: usize, color: Color) {
        match self.colors.get(usize::from(color)) {
            Some(state) if state.class.contains(vertex) => self.phase = Phase::Exhausted,
            Some(state) => self.strike(state.allowed & BitSet::single(vertex), color),
            None => {}
        }
    }

    fn skip_renamings(&mut self) {
        self.skip_renamings = true;
    }

    fn advance(
        &mut self,
        nodes: u64,
        budget: &Budget,
        mut observer: Option<&mut dyn Observer>,
    ) -> Result<Step, OutOfBudget> {
        let stop = self.nodes.saturating_add(nodes);
        // The clock is read at fixed counts, so that many short calls read it too. Scoring ties
        // makes a node's cost grow with the number of colours.
        let period = (4096 / W / self.colors.len().div_ceil(32).max(1)).max(1) as u64;
        loop {
            if self.nodes.is_multiple_of(period) {
                budget.check()?;
            }
            let step = self.run(stop.min((self.nodes / period + 1) * period), true, &mut observer);
            if step != Step::Paused || self.nodes == stop {
                return Ok(step);
            }
        }
    }

    fn greedy(&mut self, mut observer: Option<&mut dyn Observer>) -> Option<&[Color]> {
        (self.run(u64::MAX, false, &mut observer) == Step::Found).then_some(&self.coloring)
    }

    fn coloring(&self) -> &[Color] {
        &self.coloring
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn guesses(&self) -> u64 {
        self.guesses
    }
}
