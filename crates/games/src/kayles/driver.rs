//! Puts questions about the whole graph to the search, on one thread or many.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use ludograph_base::OutOfBudget;
use ludograph_base::bits::BitSet;

use super::Evaluator;
use super::search::{Abdada, HeapSearch, SearchContext, Stopped};
use super::shape::STEPS_PER_VERTEX;

/// Nodes searched alone, about 10 ms, before other threads are asked to help.
const NODES_ALONE: u64 = if cfg!(test) { 100 } else { 10_000 };

pub(super) struct Driver<'a, const W: usize> {
    context: &'a SearchContext<'a, W>,
    searcher: HeapSearch<'a, W>,
    parallel: bool,
    pool_nodes: u64,
    /// The moves in the order in which a winning one is sought. It depends on the graph alone.
    order: Vec<usize>,
}

impl<'a, const W: usize> Driver<'a, W> {
    pub(super) fn new(
        context: &'a SearchContext<'a, W>,
        parallel: bool,
    ) -> Result<Self, OutOfBudget> {
        let (board, mut searcher) = (context.board, HeapSearch::new(context, None));
        let mut largest_unpaired = |mut position: BitSet<W>, steps_per_vertex| {
            let mut largest = 0;
            while let Some(vertex) = position.first() {
                let part = board.component(vertex, position, position);
                position -= part;
                if context.shapes.is_none() || !searcher.try_pairing(part, steps_per_vertex) {
                    largest = largest.max(board.size(part));
                }
            }
            largest
        };
        // In a very symmetric graph many automorphisms fail late, so the whole gets more steps.
        largest_unpaired(board.start(None), 256 * W);
        // Easy moves first: those after which copying wins, then those that leave least.
        let mut ranked = Vec::new();
        for vertex in board.start(None) {
            // On the largest graphs all this takes a fifth of a second.
            if W > 1 {
                context.budget.check()?;
            }
            ranked.push((largest_unpaired(board.start(Some(vertex)), STEPS_PER_VERTEX), vertex));
        }
        ranked.sort_unstable();
        let order = ranked.into_iter().map(|(_, vertex)| vertex).collect();
        let parallel = parallel && rayon::current_num_threads() > 1;
        Ok(Self { context, searcher, parallel, pool_nodes: 0, order })
    }

    fn ask(
        &mut self,
        position: BitSet<W>,
        question: fn(&mut HeapSearch<W>, BitSet<W>) -> Result<u16, Stopped>,
    ) -> Result<u16, OutOfBudget> {
        if self.parallel {
            self.searcher.most_nodes = self.searcher.nodes + NODES_ALONE;
        }
        if let Ok(answer) = question(&mut self.searcher, position) {
            return Ok(answer);
        }
        self.context.budget.check()?;
        // Every thread asks the same question; the table holds the work done so far. A thread
        // that is busy with other graphs starts late, finds the answer there and stops.
        let (abdada, answer, nodes) = (Abdada::new(), OnceLock::new(), AtomicU64::new(0));
        let work = || {
            if !abdada.answered.load(Relaxed) {
                let mut searcher = HeapSearch::new(self.context, Some(&abdada));
                if let Ok(found) = question(&mut searcher, position) {
                    answer.get_or_init(|| found);
                }
                abdada.answered.store(true, Relaxed);
                nodes.fetch_add(searcher.nodes, Relaxed);
            }
        };
        rayon::in_place_scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work()));
            work();
        });
        self.pool_nodes += nodes.into_inner();
        answer.into_inner().ok_or(OutOfBudget)
    }
}

impl<const W: usize> Evaluator for Driver<'_, W> {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        self.ask(self.context.board.start(after), |searcher, position| searcher.value(position))
    }

    fn is_lost(&mut self, after: Option<usize>) -> Result<bool, OutOfBudget> {
        let position = self.context.board.start(after);
        Ok(self.ask(position, |searcher, position| searcher.is_lost(position).map(u16::from))? == 1)
    }

    fn move_to_try(&self, rank: usize) -> usize {
        self.order[rank]
    }

    fn nodes(&self) -> u64 {
        self.searcher.nodes + self.pool_nodes
    }
}
