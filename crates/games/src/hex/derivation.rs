//! Retraces how H-search found a connection, by the plain AND and OR rules.
//!
//! The search records only its full connections, in order. Each is explained here from those
//! before it, which also checks the fast rules against the plain ones.

use std::collections::HashMap;

use ludograph_base::bits::BitSet;

use super::bitboard::Stones;
use super::position::WIDEST;
use crate::connection::graph::{EDGES, PlayerGraph};
use crate::connection::hsearch::{Endpoint, Full};

type Cells = BitSet<WIDEST>;

/// Why a connection holds. Numbers are those of earlier steps, from 0.
#[derive(Clone, Debug)]
pub enum Rule<E> {
    /// Two full connections that meet at a group, or at the key. `None` is for ends that touch.
    And(E, [Option<usize>; 2]),
    /// Semi-connections with no cell in common.
    Or(Vec<usize>),
}

impl<E: Copy> Rule<E> {
    pub(super) fn map<F>(&self, rename: impl Fn(E) -> F) -> Rule<F> {
        match self {
            Self::And(middle, parts) => Rule::And(rename(*middle), *parts),
            Self::Or(parts) => Rule::Or(parts.clone()),
        }
    }
}

pub(super) struct Inference {
    pub(super) ends: [Endpoint; 2],
    pub(super) carrier: Cells,
    pub(super) key: Option<usize>,
    pub(super) rule: Rule<Endpoint>,
}

/// A full connection that has not been explained yet, from the journal's entries before `before`.
#[derive(Clone, Copy)]
struct Link {
    carrier: Cells,
    before: usize,
}

/// Two links that meet at `middle`.
#[derive(Clone, Copy)]
struct Joint {
    middle: Endpoint,
    links: [Link; 2],
    carrier: Cells,
}

pub(super) struct Deriver<'a> {
    stones: &'a Stones<WIDEST>,
    graph: &'a PlayerGraph<WIDEST>,
    known: HashMap<[Endpoint; 2], Vec<Link>>,
    pub(super) steps: Vec<Inference>,
}

impl<'a> Deriver<'a> {
    pub(super) fn new(
        stones: &'a Stones<WIDEST>,
        graph: &'a PlayerGraph<WIDEST>,
        journal: &[Full<WIDEST>],
    ) -> Self {
        let mut known = HashMap::<_, Vec<_>>::new();
        for (before, &Full { source, end, carrier }) in journal.iter().enumerate() {
            for ends in [[Endpoint::Source(source), end], [end, Endpoint::Source(source)]] {
                known.entry(ends).or_default().push(Link { carrier, before });
            }
        }
        Self { stones, graph, known, steps: Vec::new() }
    }

    /// Adds the steps of the smallest semi between two sources, and returns the last.
    pub(super) fn smallest_semi(&mut self, ends: [Endpoint; 2]) -> Option<usize> {
        let semis = self.semis(ends, self.graph.empty, usize::MAX);
        self.and(ends, semis.into_iter().min_by_key(|semi| semi.carrier.len())?)
    }

    /// The carrier and key of the smallest semi between two sources, without its derivation.
    pub(super) fn semi(&self, ends: [Endpoint; 2]) -> Option<(Cells, Option<usize>)> {
        let semis = self.semis(ends, self.graph.empty, usize::MAX);
        let Joint { middle, carrier, .. } = semis.into_iter().min_by_key(|s| s.carrier.len())?;
        Some((carrier, if let Endpoint::Cell(key) = middle { Some(key) } else { None }))
    }

    /// Adds the steps of a full connection inside `within`, and returns the last.
    pub(super) fn full(
        &mut self,
        ends: [Endpoint; 2],
        within: Cells,
        before: usize,
    ) -> Option<usize> {
        let serves = |step: &Inference| {
            let same = step.ends == ends || step.ends == [ends[1], ends[0]];
            same && step.key.is_none() && step.carrier.is_subset(within)
        };
        if let Some(step) = self.steps.iter().position(serves) {
            return Some(step);
        }
        if let Some(&joint) = self.through_groups(ends, within, before).first() {
            return self.and(ends, joint);
        }
        let semis = self.semis(ends, within, before);
        let (mut parts, mut common, mut carrier) = (Vec::new(), !Cells::EMPTY, Cells::EMPTY);
        while !common.is_empty() {
            let useful = semis.iter().filter(|semi| !common.is_subset(semi.carrier));
            let semi = *useful.min_by_key(|semi| (semi.carrier & common).len())?;
            let part = self.and(ends, semi)?;
            parts.push(part);
            common &= self.steps[part].carrier;
            carrier |= self.steps[part].carrier;
        }
        Some(self.push(Inference { ends, carrier, key: None, rule: Rule::Or(parts) }))
    }

    fn and(&mut self, ends: [Endpoint; 2], Joint { middle, links, .. }: Joint) -> Option<usize> {
        let key = if let Endpoint::Cell(key) = middle { Some(key) } else { None };
        let (mut parts, mut carrier) = ([None; 2], key.into_iter().collect::<Cells>());
        for (side, half) in [[ends[0], middle], [middle, ends[1]]].into_iter().enumerate() {
            if !links[side].carrier.is_empty() || !self.touch(half) {
                let part = self.full(half, links[side].carrier, links[side].before)?;
                carrier |= self.steps[part].carrier;
                parts[side] = Some(part);
            }
        }
        Some(self.push(Inference { ends, carrier, key, rule: Rule::And(middle, parts) }))
    }

    fn push(&mut self, step: Inference) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn touch(&self, ends: [Endpoint; 2]) -> bool {
        match ends {
            [Endpoint::Cell(a), Endpoint::Cell(b)] => {
                self.stones.geometry.neighbours[a].contains(b)
            }
            _ => true,
        }
    }

    fn semis(&self, ends: [Endpoint; 2], within: Cells, before: usize) -> Vec<Joint> {
        let joints = |key| self.joints(ends, Endpoint::Cell(key), within.without(key), before);
        let keyed = |key| {
            joints(key).into_iter().map(move |one| Joint { carrier: one.carrier.with(key), ..one })
        };
        within.iter().flat_map(keyed).collect()
    }

    fn through_groups(&self, ends: [Endpoint; 2], within: Cells, before: usize) -> Vec<Joint> {
        let groups = (EDGES..self.graph.groups.len()).map(Endpoint::Source);
        groups.flat_map(|group| self.joints(ends, group, within, before)).collect()
    }

    /// The AND rule.
    fn joints(
        &self,
        ends: [Endpoint; 2],
        middle: Endpoint,
        within: Cells,
        before: usize,
    ) -> Vec<Joint> {
        let mut joints = Vec::new();
        for first in self.links([ends[0], middle], within, before) {
            for second in self.links([middle, ends[1]], within - first.carrier, before) {
                let carrier = first.carrier | second.carrier;
                joints.push(Joint { middle, links: [first, second], carrier });
            }
        }
        joints
    }

    fn links(&self, ends: [Endpoint; 2], within: Cells, before: usize) -> Vec<Link> {
        let [Endpoint::Cell(a), Endpoint::Cell(b)] = ends else {
            let known = self.known.get(&ends).into_iter().flatten().copied();
            return known
                .filter(|one| one.before < before && one.carrier.is_subset(within))
                .collect();
        };
        if self.touch(ends) {
            return vec![Link { carrier: Cells::EMPTY, before }];
        }
        let neighbours = &self.stones.geometry.neighbours;
        let bridge = Some(neighbours[a] & neighbours[b] & within).filter(|cells| cells.len() == 2);
        let joints = self.through_groups(ends, within, before).into_iter();
        let carriers = bridge.into_iter().chain(joints.map(|joint| joint.carrier));
        carriers.map(|carrier| Link { carrier, before }).collect()
    }
}
