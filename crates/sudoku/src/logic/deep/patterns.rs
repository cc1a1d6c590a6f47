//! Locked candidates, pairs and X-wings inside a supposition.
//!
//! They are one rule on choices. If the members left in one or two *base* choices all lie in as
//! many *cover* choices, then the bases use the covers up, and the covers' other members are false.

use crate::logic::links::Graph;

/// A pattern on one choice has it in both places.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) bases: [u16; 2],
    pub(super) covers: [u16; 2],
}

/// The candidates that a supposition has left, once its singles are placed.
pub(super) struct Remaining<'a, F> {
    pub(super) graph: &'a Graph,
    /// For each choice, how many members it has left.
    pub(super) counts: &'a [u8],
    pub(super) is_left: F,
}

impl<F: Fn(usize) -> bool> Remaining<'_, F> {
    fn members(&self, choice: u16) -> impl Iterator<Item = u16> {
        self.graph.members(choice.into()).iter().copied().filter(|&n| (self.is_left)(n.into()))
    }

    fn count(&self, choice: u16) -> u8 {
        self.counts[usize::from(choice)]
    }

    fn choices_of(&self, node: u16) -> [u16; 4] {
        self.graph.choices_of[usize::from(node)]
    }

    /// The choices that are open and have lost a member. The graph itself has no pattern, so every
    /// pattern has one of these for a base.
    fn reduced(&self) -> impl Iterator<Item = u16> {
        let is_reduced = |&choice: &u16| {
            (2..self.graph.members(choice.into()).len()).contains(&self.count(choice).into())
        };
        (0..self.counts.len() as u16).filter(is_reduced)
    }

    /// What locked candidates strike or, if that is nothing, what pairs and X-wings do.
    pub(super) fn strikes(&self) -> Vec<(u16, Pattern)> {
        let mut strikes = Vec::new();
        self.reduced().for_each(|base| self.locked(base, &mut strikes));
        if strikes.is_empty() {
            let pairs = self.reduced().filter(|&base| self.count(base) == 2);
            pairs.for_each(|base| self.pairs(base, &mut strikes));
        }
        strikes
    }

    fn locked(&self, base: u16, strikes: &mut Vec<(u16, Pattern)>) {
        if self.graph.is_cell(base.into()) || self.count(base) > 4 {
            return;
        }
        let mut members = self.members(base).map(|member| self.choices_of(member));
        let first = members.next().expect("the choice is open");
        let shared = members.fold([true; 4], |shared, next| {
            std::array::from_fn(|slot| shared[slot] & (next[slot] == first[slot]))
        });
        for (cover, is_shared) in first.into_iter().zip(shared) {
            if is_shared && self.count(cover) > self.count(base) {
                self.strike(Pattern { bases: [base; 2], covers: [cover; 2] }, strikes);
            }
        }
    }

    fn pairs(&self, base: u16, strikes: &mut Vec<(u16, Pattern)>) {
        let mut members = self.members(base).map(|member| self.choices_of(member));
        let (Some(a), Some(b)) = (members.next(), members.next()) else { return };
        let kind = a.iter().position(|&choice| choice == base).expect("it is a member");
        for covers in (0..4).map(|slot| [a[slot], b[slot]]) {
            if covers[0] == covers[1] || self.count(covers[0]) + self.count(covers[1]) <= 4 {
                continue;
            }
            for other in self.members(covers[0]).map(|member| self.choices_of(member)[kind]) {
                let is_covered = |member: u16| self.choices_of(member).contains(&covers[1]);
                if other != base && self.count(other) == 2 && self.members(other).any(is_covered) {
                    self.strike(Pattern { bases: [base, other], covers }, strikes);
                }
            }
        }
    }

    fn strike(&self, pattern: Pattern, strikes: &mut Vec<(u16, Pattern)>) {
        let is_in_base = |node| pattern.bases.iter().any(|b| self.choices_of(node).contains(b));
        let covered = pattern.covers.iter().flat_map(|&cover| self.members(cover));
        strikes.extend(covered.filter(|&node| !is_in_base(node)).map(|node| (node, pattern)));
    }
}
