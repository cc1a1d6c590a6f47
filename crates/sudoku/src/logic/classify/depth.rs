//! Trial and error. Depth 1 is one fixed point of the slab; a deeper trial copies the slab and
//! places its candidate in every lane.

use ludograph_base::bits::Simd;
use ludograph_base::{Budget, OutOfBudget};

use crate::logic::links::Graph;
use crate::logic::slab::{Choices, Slab};

/// In the order of trials, a member of a choice weighs as much as this many opponents, and so does
/// each survival of a member.
const A_MEMBER: usize = 5;
/// Resistance counts the candidates left after each of so many rounds of strikes: at the top, and
/// inside each trial.
const ROUNDS_SCORED: usize = 3;
const ROUNDS_SCORED_IN_TRIALS: usize = 3;

pub(super) struct Trials<'a> {
    graph: &'a Graph,
    is_true: &'a [bool],
    choices: Choices,
}

impl<'a> Trials<'a> {
    pub(super) fn new(graph: &'a Graph, is_true: &'a [bool], simd: Simd) -> Self {
        Self { graph, is_true, choices: Choices::new(graph, simd) }
    }

    /// The depth of a puzzle that singles do not solve.
    pub(super) fn depth(&self, budget: &Budget) -> Result<usize, OutOfBudget> {
        self.deepen(&mut Slab::new(self.graph), budget)
    }

    fn deepen(&self, slab: &mut Slab, budget: &Budget) -> Result<usize, OutOfBudget> {
        let mut depth = 1;
        slab.settle(&self.choices);
        while self.false_count(slab) > 0 {
            depth += 1;
            self.try_all(slab, depth, self.is_true, budget)?;
        }
        Ok(depth)
    }

    /// The live candidates beyond one for each cell. A quarter of the choices are cells.
    fn false_count(&self, slab: &Slab) -> usize {
        slab.live_count() - self.graph.choice_count() / 4
    }

    /// Takes a settled slab to the fixed point of trial and error at this depth. Candidates that are
    /// `known` to be true need no trial. Returns false at a contradiction.
    fn try_all(
        &self,
        slab: &mut Slab,
        depth: usize,
        known: &[bool],
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        let count = self.graph.nodes.len();
        let (mut trial, mut survivals) = (slab.clone(), vec![0; count]);
        'strike: loop {
            let mut survives = known.to_vec();
            survives.resize(count, false);
            for node in self.order(slab, &survives, &survivals) {
                if survives[node] {
                    continue;
                }
                budget.check()?;
                trial.suppose(slab, node);
                if trial.settle(&self.choices)
                    && (depth == 2 || self.try_all(&mut trial, depth - 1, &[], budget)?)
                {
                    // Whatever a surviving trial placed would survive too, until the next strike.
                    for placed in self.placed(&trial) {
                        survivals[placed] += usize::from(!survives[placed]);
                        survives[placed] = true;
                    }
                    continue;
                }
                slab.refute(node);
                if !slab.settle(&self.choices) {
                    return Ok(false);
                }
                continue 'strike;
            }
            return Ok(true);
        }
    }

    fn live_members(&self, slab: &Slab, choice: usize) -> impl Iterator<Item = usize> + Clone {
        self.graph.members(choice).iter().map(|&node| node.into()).filter(|&n| slab.is_live(n))
    }

    /// The candidates of a settled slab that are alone in their cells.
    fn placed(&self, slab: &Slab) -> impl Iterator<Item = usize> {
        (0..self.graph.choice_count() / 4).filter_map(move |cell| {
            let mut members = self.live_members(slab, cell);
            members.next().filter(|_| members.next().is_none())
        })
    }

    /// The open candidates, in the order in which to try them. First come those of small choices
    /// whose members have many opponents: they are likely to fail, and that soon forces a digit.
    /// Choices with a member that has survived before come last.
    fn order(&self, slab: &Slab, is_true: &[bool], survivals: &[usize]) -> Vec<usize> {
        let count = self.graph.nodes.len();
        let opponents: Vec<usize> = (0..count).map(|node| slab.opponents(node)).collect();
        let mut keys = vec![usize::MAX; count];
        for choice in 0..self.graph.choice_count() {
            let members = self.live_members(slab, choice);
            let (mut size, mut key, mut sum) = (0, 1 << 20, 0);
            for node in members.clone() {
                size += 1;
                key += A_MEMBER * (1 + survivals[node]);
                sum += if is_true[node] { 0 } else { opponents[node] };
            }
            if size > 1 {
                members.for_each(|node| keys[node] = keys[node].min(key - sum / size));
            }
        }
        let is_open = |&node: &usize| keys[node] != usize::MAX && !is_true[node];
        let mut order: Vec<u64> = (0..count)
            .filter(is_open)
            .map(|node| (keys[node] as u64) << 16 | node as u64)
            .collect();
        order.sort_unstable();
        order.into_iter().map(|key| usize::from(key as u16)).collect()
    }

    pub(super) fn depth_and_resistance(&self) -> (usize, usize) {
        let mut slab = Slab::new(self.graph);
        let mut score = 0;
        for _ in 0..ROUNDS_SCORED {
            slab.strike_refuted();
            slab.follow_singles(&self.choices);
            score += self.false_count(&slab);
        }
        (self.deepen(&mut slab, &Budget::unlimited()).expect("there is no limit"), score)
    }

    pub(super) fn resistance_in_trials(&self) -> usize {
        let mut slab = Slab::new(self.graph);
        slab.settle(&self.choices);
        let (mut trial, mut left) = (slab.clone(), 0);
        for node in (0..self.is_true.len()).filter(|&n| slab.is_live(n) && !self.is_true[n]) {
            trial.suppose(&slab, node);
            for _ in 0..ROUNDS_SCORED_IN_TRIALS {
                trial.strike_refuted();
                trial.follow_singles(&self.choices);
                left += trial.live_count();
            }
        }
        left / slab.live_count()
    }
}
