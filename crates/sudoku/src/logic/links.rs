//! The candidates as a graph, on which chains are walked.
//!
//! Two candidates of one choice are weakly linked: if one is true the other is false. If the choice
//! has no third, they are strongly linked too: if one is false the other is true.

use std::collections::VecDeque;

use ludograph_base::bits::{BitSet, ones};

use super::board::{Board, BoardGeometry, candidate};
use super::step::{Candidate, Choice, Statement};

/// One bit for each of 128 suppositions that are followed side by side.
pub(super) type Lanes = u128;
pub(super) const LANES: usize = Lanes::BITS as usize;

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Only links within houses, so the chain keeps to one digit.
    OneDigit,
    /// Strong links within cells, weak links within houses.
    Bivalue,
    All,
}

/// Links as `[from, to]`.
pub(super) struct Edges {
    pub(super) strong: Vec<[u16; 2]>,
    pub(super) weak: Vec<[u16; 2]>,
}

pub(super) struct Graph {
    geometry: &'static BoardGeometry,
    pub(super) nodes: Vec<Candidate>,
    /// For each node its four choices: the cell, then the row, column and box.
    pub(super) choices_of: Vec<[u16; 4]>,
    /// Where each choice begins in `members`. The choices of cells come first.
    starts: Vec<u32>,
    members: Vec<u16>,
    /// For each choice, its cell, or the number of cells plus its index in `Board::places`.
    origins: Vec<u16>,
    cell_choices: usize,
}

impl Graph {
    pub(super) fn new(board: &Board) -> Self {
        let (geometry, cells) = (board.geometry, board.marks.len());
        let mut index_of = vec![0; 4 * cells];
        let (mut origins, mut starts) = (Vec::with_capacity(4 * cells), vec![0]);
        let mut total = 0;
        for (origin, mask) in board.marks.iter().chain(&board.places).enumerate() {
            if *mask != 0 {
                index_of[origin] = origins.len() as u16;
                origins.push(origin as u16);
                total += mask.count_ones();
                starts.push(total);
            }
        }
        let count = total as usize / 4;
        let (mut nodes, mut choices_of) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut members, mut next) = (vec![0; 4 * count], starts.clone());
        for (cell, &marks) in board.marks.iter().enumerate() {
            for digit in ones(marks) {
                let [row, column, block] =
                    geometry.homes[cell].map(|home| cells + home.house * geometry.side + digit);
                let choices = [cell, row, column, block].map(|origin| index_of[origin]);
                for choice in choices.map(usize::from) {
                    members[next[choice] as usize] = nodes.len() as u16;
                    next[choice] += 1;
                }
                nodes.push(candidate(cell, digit));
                choices_of.push(choices);
            }
        }
        let cell_choices = origins.partition_point(|&origin| usize::from(origin) < cells);
        Self { geometry, nodes, choices_of, starts, members, origins, cell_choices }
    }

    pub(super) fn choice_count(&self) -> usize {
        self.origins.len()
    }

    #[inline]
    pub(super) fn members(&self, choice: usize) -> &[u16] {
        &self.members[self.starts[choice] as usize..self.starts[choice + 1] as usize]
    }

    #[inline]
    pub(super) fn is_cell(&self, choice: usize) -> bool {
        choice < self.cell_choices
    }

    pub(super) fn describe(&self, choice: usize) -> Choice {
        let (origin, side) = (usize::from(self.origins[choice]), self.geometry.side);
        match origin.checked_sub(side * side) {
            None => Choice::Cell(origin),
            Some(at) => Choice::Place(self.geometry.houses[at / side], (at % side) as u8 + 1),
        }
    }

    /// The choices through which a node has weak, or strong, links.
    #[inline]
    pub(super) fn choices(&self, node: usize, links: Links, strong: bool) -> &[u16] {
        let choices = &self.choices_of[node];
        match (links, strong) {
            (Links::All, _) => choices,
            (Links::Bivalue, true) => &choices[..1],
            _ => &choices[1..],
        }
    }

    /// Whether two nodes are one digit in two cells of a house.
    pub(super) fn are_rivals(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.nodes[a], self.nodes[b]);
        a.digit == b.digit && self.geometry.sees(a.cell, b.cell)
    }

    /// The strong links, and the weak links that leave a node with a strong one. Both are in the
    /// order of `from`.
    pub(super) fn edges(&self, links: Links) -> Edges {
        let count = self.nodes.len();
        let mut strong = Vec::with_capacity(2 * count);
        let mut weak = Vec::with_capacity(12 * count);
        for node in 0..count {
            let (from, before) = (node as u16, strong.len());
            for &choice in self.choices(node, links, true) {
                if let &[a, b] = self.members(choice.into()) {
                    strong.push([from, a ^ b ^ from]);
                }
            }
            if strong.len() > before {
                for &choice in self.choices(node, links, false) {
                    let members = self.members(choice.into());
                    // A node has no link to itself, so the last member is written in its place.
                    let (&last, rest) = members.split_last().expect("the node is a member");
                    weak.extend(rest.iter().map(|&to| [from, if to == from { last } else { to }]));
                }
            }
        }
        Edges { strong, weak }
    }

    /// A shortest chain from one statement, a node and its truth, to another that it implies.
    pub(super) fn chain(
        &self,
        links: Links,
        from: (usize, bool),
        to: (usize, bool),
    ) -> Vec<Statement> {
        let mut causes = vec![[None; 2]; self.nodes.len()];
        let mut queue = VecDeque::from([from]);
        while let Some((node, holds)) = queue.pop_front().filter(|&statement| statement != to) {
            for &choice in self.choices(node, links, !holds) {
                let members = self.members(choice.into());
                for next in members.iter().map(|&next| usize::from(next)) {
                    let cause = &mut causes[next][usize::from(!holds)];
                    if next != node && cause.is_none() && (holds || members.len() == 2) {
                        *cause = Some((node, choice));
                        queue.push_back((next, !holds));
                    }
                }
            }
        }
        let mut chain = Vec::new();
        let (mut node, mut holds) = to;
        while (node, holds) != from {
            let (cause, choice) = causes[node][usize::from(holds)].expect("the end is implied");
            let within = Some(self.describe(choice.into()));
            chain.push(Statement { candidate: self.nodes[node], holds, within });
            (node, holds) = (cause, !holds);
        }
        chain.push(Statement { candidate: self.nodes[node], holds, within: None });
        chain.reverse();
        chain
    }
}

/// Carries the lanes of `from` along the links into `to`.
#[inline]
pub(super) fn follow(links: &[[u16; 2]], from: &[Lanes], to: &mut [Lanes]) {
    for &[a, b] in links {
        to[usize::from(b)] |= from[usize::from(a)];
    }
}

/// The lanes that are set, lowest first.
pub(super) fn lanes_of(lanes: Lanes) -> impl Iterator<Item = usize> {
    BitSet([lanes as u64, (lanes >> 64) as u64]).iter()
}
