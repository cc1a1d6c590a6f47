//! The candidates as a graph, on which chains are walked.
//!
//! Two candidates of one choice are weakly linked: if one is true the other is false. If the choice
//! has no third, they are strongly linked too: if one is false the other is true.

use std::collections::VecDeque;
use std::ops::Range;

use ludograph_base::bits::ones;

use super::board::{Board, BoardGeometry, candidate};
use super::step::{Candidate, Choice, Statement};

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Only links within houses, so the chain keeps to one digit.
    OneDigit,
    /// Strong links within cells, weak links within houses.
    Bivalue,
    All,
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

/// A part of a graph, and where its nodes and choices lie in the whole.
pub(super) struct Subgraph {
    pub(super) graph: Graph,
    pub(super) outer_nodes: Vec<u16>,
    pub(super) outer_choices: Vec<u16>,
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

    /// The same graph with its nodes sorted by `rank`, its choices numbered in the order in which
    /// the nodes meet them, and each node's choices taken from these `slots`, the cell first.
    pub(super) fn reordered(&self, rank: impl Fn(Candidate) -> usize, slots: [usize; 4]) -> Self {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_unstable_by_key(|&node| rank(self.nodes[node]));
        let mut choices_of = vec![[0; 4]; order.len()];
        let mut numbers = vec![None; self.choice_count()];
        let (mut origins, mut lists) = (Vec::new(), Vec::<Vec<u16>>::new());
        for (slot, old_slot) in slots.into_iter().enumerate() {
            for (node, &old_node) in order.iter().enumerate() {
                let old = usize::from(self.choices_of[old_node][old_slot]);
                let choice = *numbers[old].get_or_insert_with(|| {
                    origins.push(self.origins[old]);
                    lists.push(Vec::new());
                    lists.len() - 1
                });
                lists[choice].push(node as u16);
                choices_of[node][slot] = choice as u16;
            }
        }
        let mut starts = vec![0];
        lists.iter().for_each(|list| starts.push(starts[starts.len() - 1] + list.len() as u32));
        let nodes = order.iter().map(|&node| self.nodes[node]).collect();
        Self { nodes, choices_of, starts, members: lists.concat(), origins, ..*self }
    }

    /// The nodes that are open, in the same order, with the choices that hold any of them.
    pub(super) fn restricted(&self, is_open: impl Fn(usize) -> bool) -> Subgraph {
        const CLOSED: u16 = u16::MAX;
        let mut outer_nodes = Vec::with_capacity(self.nodes.len());
        outer_nodes.extend((0..self.nodes.len() as u16).filter(|&node| is_open(node.into())));
        let mut inner_nodes = vec![CLOSED; self.nodes.len()];
        (0..).zip(&outer_nodes).for_each(|(inner, &node)| inner_nodes[usize::from(node)] = inner);
        let (mut members, mut length) = (vec![0; self.members.len()], 0);
        let mut inner_choices = vec![0; self.choice_count()];
        let mut outer_choices = Vec::with_capacity(self.choice_count());
        let mut starts = Vec::with_capacity(self.starts.len());
        starts.push(0);
        for (choice, inner) in inner_choices.iter_mut().enumerate() {
            let before = length;
            for &member in self.members(choice) {
                members[length] = inner_nodes[usize::from(member)];
                length += usize::from(members[length] != CLOSED);
            }
            if length > before {
                *inner = outer_choices.len() as u16;
                outer_choices.push(choice as u16);
                starts.push(length as u32);
            }
        }
        members.truncate(length);
        let outer = || outer_nodes.iter().map(|&node| usize::from(node));
        let choices_of = |node: usize| self.choices_of[node].map(|c| inner_choices[usize::from(c)]);
        let graph = Self {
            geometry: self.geometry,
            nodes: outer().map(|node| self.nodes[node]).collect(),
            choices_of: outer().map(choices_of).collect(),
            starts,
            members,
            origins: outer_choices.iter().map(|&c| self.origins[usize::from(c)]).collect(),
            cell_choices: outer_choices.partition_point(|&choice| self.is_cell(choice.into())),
        };
        Subgraph { graph, outer_nodes, outer_choices }
    }

    #[inline]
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

    /// The choices that give a strong link if they have two members.
    pub(super) fn strong_choices(&self, links: Links) -> Range<usize> {
        match links {
            Links::OneDigit => self.cell_choices..self.choice_count(),
            Links::Bivalue => 0..self.cell_choices,
            Links::All => 0..self.choice_count(),
        }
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
