//! A puzzle as the solver sees it, and the few kinds of statement from which one is built.

use ludograph_base::bits::BitSet;

use super::digits::bit;
use super::graph::{Graph, set_of};
use super::network::Network;
use super::propagators::{Cases, Equation, Pair, Propagate, Propagator, Sum};
use crate::geometry::Cell;

/// Equal sums are compared each with each, up to this many.
const MAX_COMPARED: usize = 8;

/// The candidates and the constraints, apart from the graph of cells that differ.
pub(super) struct Model<'a, const W: usize> {
    pub(super) graph: &'a Graph<W>,
    pub(super) candidates: Vec<u16>,
    pub(super) network: Network<W>,
    /// The sums whose weights are 1 and -1, from which others can be derived.
    pub(super) equations: Vec<Equation<W>>,
    pub(super) derived: Vec<Equation<W>>,
    /// Digits and houses. A propagator can do little until it knows where the digit is in the house.
    pub(super) pivots: Vec<(i32, BitSet<W>)>,
}

impl<const W: usize> Model<'_, W> {
    pub(super) fn restrict(&mut self, cell: Cell, digits: u16) {
        self.candidates[usize::from(cell)] &= digits;
    }

    /// The digits of each pair of cells pass a test.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        test: impl Fn(i32, i32) -> bool,
    ) {
        let relation = Pair::new(self.graph.geometry.all_digits(), test);
        for pair in pairs {
            if pair[0] == pair[1] {
                self.restrict(pair[0], relation.doubles());
            } else {
                let [a, b] = pair.map(usize::from);
                let placed = relation.between([a, b], self.graph.peers(a).contains(b));
                self.network.add(set_of(&pair), Propagator::Pair(placed));
            }
        }
    }

    /// Each cell of a line and the next pass a test.
    pub(super) fn steps(&mut self, line: &[Cell], test: impl Fn(i32, i32) -> bool) {
        self.pairs(line.array_windows().copied(), test);
    }

    /// The cells of each group, times the group's weight, have this total. Cells may repeat.
    pub(super) fn sum<'c>(
        &mut self,
        groups: impl IntoIterator<Item = (i32, &'c [Cell])>,
        total: i32,
    ) {
        let (mut weights, mut cells) = ([[0; 64]; W], BitSet::<W>::EMPTY);
        let weights = weights.as_flattened_mut();
        for (weight, group) in groups {
            group.iter().for_each(|&cell| weights[usize::from(cell)] += weight);
            cells |= set_of(group);
        }
        let mut terms = Vec::new();
        while let Some(first) = cells.first() {
            let alike: BitSet<W> = cells.iter().filter(|&c| weights[c] == weights[first]).collect();
            cells -= alike;
            terms.extend((weights[first] != 0).then_some((weights[first], alike)));
        }
        let of = |weight| terms.iter().find(|term| term.0 == weight).map(|term| term.1);
        if terms.iter().all(|term| term.0.abs() == 1) {
            let (plus, minus) = (of(1).unwrap_or_default(), of(-1).unwrap_or_default());
            self.equations.push(Equation { plus, minus, total });
        }
        let sum = Sum::new(self.graph, &terms, total);
        self.network.add(sum.cells(), Propagator::Sum(sum));
    }

    /// The groups of cells all have the same total.
    pub(super) fn equal_sums(&mut self, mut groups: Vec<&[Cell]>) {
        groups.sort_by_key(|group| group.len());
        let few = groups.len() <= MAX_COMPARED && groups[0].len() > 1;
        for (index, &group) in groups.iter().enumerate().take(if few { MAX_COMPARED } else { 1 }) {
            groups[index + 1..].iter().for_each(|&other| self.sum([(1, other), (-1, group)], 0));
        }
    }

    /// Distinct cells hold one of these sets of digits.
    pub(super) fn one_of_sets(&mut self, cells: &[Cell], sets: impl IntoIterator<Item = u16>) {
        let mut cases = Cases::new(cells, true);
        sets.into_iter().for_each(|set| cases.add(set, |_| set));
        self.cases(cases);
    }

    /// Two cells that differ pass a test, which does not depend on their order. Unlike
    /// [`pairs`](Self::pairs), this finds the digits that one of the two must hold.
    pub(super) fn domino(&mut self, cells: &[Cell], test: impl Fn(i32, i32) -> bool) {
        let side = self.graph.geometry.side() as i32;
        let pairs = (1..=side).flat_map(|a| (1..a).map(move |b| (a, b)));
        self.one_of_sets(cells, pairs.filter(|&(a, b)| test(a, b)).map(|(a, b)| bit(a) | bit(b)));
    }

    pub(super) fn cases(&mut self, cases: Cases) {
        self.network.add(set_of(cases.cells()), Propagator::Cases(cases));
    }

    /// Adds any other propagator, which runs when one of `cells` changes.
    pub(super) fn other(&mut self, cells: BitSet<W>, propagator: impl Propagate<W> + 'static) {
        self.network.add(cells, Propagator::Other(Box::new(propagator)));
    }
}
