//! Counting the solutions of a puzzle that has very many, without visiting each.
//!
//! How many ways there are to finish a grid depends only on the candidates of its open cells. Many
//! partly filled grids leave the same candidates, so they are merged into one that has a weight.
//! The search goes breadth first and always fills the first open cell, which makes such grids meet.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use ludograph_base::bits::{Processor, Simd, scramble};
use ludograph_base::{Budget, OutOfBudget};
use rayon::prelude::*;

use super::cells::Node;
use super::lanes::{MAX_LANES, Mask, for_each_node};
use super::round::Lanes;
use crate::Puzzle;

/// When more nodes than the width are due at once, they are cut into pieces that are counted
/// apart, each with a smaller width. That bounds memory, and gives other threads work.
const WIDEST: usize = 1 << 14;
const NARROWEST: usize = 1 << 9;

/// A node, and the number of partly filled grids that it stands for.
#[derive(Clone, Copy, Default)]
struct Weighted {
    node: Node,
    weight: u64,
    /// A hash of the candidates of its open cells.
    hash: u32,
    /// The first of those.
    cell: u8,
}

/// One count, which is shared among the threads of the rayon pool that it is run in, if any.
pub(crate) struct MergingCount<'a> {
    simd: Simd,
    limit: u64,
    budget: Budget<'a>,
    total: AtomicU64,
    #[cfg(test)]
    pub(crate) nodes: AtomicU64,
}

/// The stalled nodes of one piece of the search, by their first open cell.
struct Frontier {
    lanes: Lanes<Node>,
    levels: [Vec<Weighted>; 81],
    /// Those of the last round.
    stalled: Vec<Weighted>,
}

impl<'a> MergingCount<'a> {
    pub(crate) fn new(simd: Simd, limit: u64, budget: Budget<'a>) -> Self {
        Self {
            simd,
            limit,
            budget,
            total: 0.into(),
            #[cfg(test)]
            nodes: 0.into(),
        }
    }

    /// Counts a 9x9 puzzle's solutions until the limit is reached.
    pub(crate) fn run(&self, puzzle: &Puzzle) -> Result<(), OutOfBudget> {
        let (mut frontier, mut node) = (Frontier::new(self.simd), Node::default());
        node.set_puzzle(puzzle, self.simd);
        self.expand(&[Weighted { node, weight: 1, ..Weighted::default() }], &mut frontier)?;
        // A wide search would do much more than a low limit needs before it found any solution.
        let width = (self.limit / 256).clamp(NARROWEST as u64, WIDEST as u64);
        self.finish(frontier, width as usize)
    }

    /// The solutions counted so far, or the limit if that is less.
    pub(crate) fn total(&self) -> u64 {
        self.total.load(Relaxed).min(self.limit)
    }

    fn add(&self, solutions: u64) {
        self.total.update(Relaxed, Relaxed, |total| total.saturating_add(solutions));
    }

    fn finish(&self, mut frontier: Frontier, width: usize) -> Result<(), OutOfBudget> {
        while self.total() < self.limit
            && let Some(due) = frontier.take_due()
        {
            if due.len() <= width {
                self.expand(&due, &mut frontier)?;
                continue;
            }
            let count_piece = |piece: &[Weighted]| {
                if self.total() == self.limit {
                    return Ok(());
                }
                let mut frontier = Frontier::new(self.simd);
                self.expand(piece, &mut frontier)?;
                self.finish(frontier, NARROWEST.max(width * 3 / 4))
            };
            let size = width / 4;
            match rayon::current_thread_index().is_some() {
                true => due.par_chunks(size).try_for_each(count_piece)?,
                false => due.chunks(size).try_for_each(count_piece)?,
            }
        }
        Ok(())
    }

    /// Tries each candidate of each parent's first open cell.
    fn expand(&self, parents: &[Weighted], frontier: &mut Frontier) -> Result<(), OutOfBudget> {
        self.budget.check()?;
        #[cfg(test)]
        self.nodes.fetch_add(parents.len() as u64, Relaxed);
        self.add(Processor::default().run(
            #[inline(always)]
            || frontier.deduce_children(parents),
        ));
        Ok(())
    }
}

impl Frontier {
    fn new(simd: Simd) -> Self {
        Self {
            lanes: Lanes::new(simd),
            levels: [const { Vec::new() }; 81],
            stalled: vec![Weighted::default(); MAX_LANES],
        }
    }

    /// Takes the lowest level, merged, and as many more as it takes to fill the lanes.
    fn take_due(&mut self) -> Option<Vec<Weighted>> {
        let mut due = Vec::new();
        for level in self.levels.iter_mut().filter(|level| !level.is_empty()) {
            let mut level = std::mem::take(level);
            Processor::default().run(
                #[inline(always)]
                || merge(&mut level),
            );
            if due.is_empty() {
                due = level;
            } else {
                due.extend(level);
            }
            if due.len() >= MAX_LANES / 2 {
                break;
            }
        }
        (!due.is_empty()).then_some(due)
    }

    /// Deduces on the parents' children, and files those that stall. Returns the weight of those
    /// that are solved.
    #[inline(always)]
    fn deduce_children(&mut self, parents: &[Weighted]) -> u64 {
        // The parents not yet finished with, and the digits of the first that are yet to be tried.
        let digits_of = |parents: &[Weighted]| {
            parents.first().map_or(0, |first| first.node.candidates(first.cell.into()))
        };
        let mut parents = parents;
        let mut digits = digits_of(parents);
        let (mut weights, mut solutions) = ([0; MAX_LANES], 0_u64);
        let (mut all, mut busy) = (Mask::default(), Mask::default());
        all.words_mut()[..self.lanes.count() / 64].fill(!0);
        loop {
            let mut nodes = self.lanes.nodes();
            for_each_node(
                &(all & !busy),
                #[inline(always)]
                |lane| {
                    let Some(parent) = parents.first() else { return };
                    let digit = digits & digits.wrapping_neg();
                    digits ^= digit;
                    parents = &parents[usize::from(digits == 0)..];
                    digits =
                        std::hint::select_unpredictable(digits == 0, digits_of(parents), digits);
                    let (word, shift) = Node::locate(parent.cell.into());
                    nodes.write(lane, &parent.node);
                    *nodes.word(lane, word) =
                        parent.node.0[word] & !(u64::from(0x1ff ^ digit) << shift);
                    weights[lane] = parent.weight;
                    busy.words_mut()[lane / 64] |= 1 << (lane % 64);
                },
            );
            if busy.is_zero() {
                return solutions;
            }
            self.lanes.slice(false);
            let stragglers = if parents.is_empty() { 0 } else { busy.count_ones() / 4 };
            let outcome = self.lanes.deduce(&busy, [stragglers; 2], 0);
            self.lanes.back_to_nodes(&Mask::default());
            for_each_node(&outcome.solved, |lane| {
                solutions = solutions.saturating_add(weights[lane])
            });
            // Copying all nodes out before using any avoids loading a vector straight after storing
            // its parts, which stalls the processor.
            let (mut nodes, stalled) = (self.lanes.nodes(), &mut *self.stalled);
            let mut count = 0;
            for_each_node(
                &outcome.stalled,
                #[inline(always)]
                |lane| {
                    nodes.read(lane, &mut stalled[count].node);
                    stalled[count].weight = weights[lane];
                    count += 1;
                },
            );
            for one in &mut stalled[..count] {
                let open = one.node.open_cells();
                let mut hash = 0;
                unroll!(word in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], { hash ^= open.0[word].rotate_left(5 * word as u32) });
                (one.hash, one.cell) = (scramble(hash) as u32, open.first_cell() as u8);
            }
            stalled[..count].iter().for_each(|one| self.levels[usize::from(one.cell)].push(*one));
            busy = busy & !(outcome.solved | outcome.dead | outcome.stalled);
        }
    }
}

/// Keeps the first of the nodes that have the same open cells, with the sum of their weights.
#[inline(always)]
fn merge(level: &mut Vec<Weighted>) {
    const EMPTY: u32 = u32::MAX;
    let mut table = vec![EMPTY; (4 * level.len()).next_power_of_two()];
    let (last_slot, mut kept) = (table.len() - 1, 0);
    for index in 0..level.len() {
        let next = level[index];
        let mut slot = next.hash as usize & last_slot;
        loop {
            if table[slot] == EMPTY {
                (table[slot], level[kept]) = (kept as u32, next);
                kept += 1;
                break;
            }
            let earlier = &mut level[table[slot] as usize];
            if earlier.hash == next.hash && earlier.node.has_open_cells_of(&next.node) {
                earlier.weight = earlier.weight.saturating_add(next.weight);
                break;
            }
            slot = (slot + 1) & last_slot;
        }
    }
    level.truncate(kept);
}
