//! A line of cells whose digits an automaton must accept.
//!
//! A forward pass lists the moves that the candidates allow, and a backward pass keeps those that
//! lead to acceptance. No table is built, so an automaton costs nothing to set up.

use super::Propagate;
use crate::engine::board::{Board, Deduction};
use crate::geometry::Cell;

pub(in crate::engine) struct Automaton<Step, Accepts> {
    cells: Vec<Cell>,
    /// Given a position, a state and that cell's candidates, this adds the moves from the state.
    step: Step,
    accepts: Accepts,
    moves: Moves,
}

/// The moves found so far. States at different positions are different nodes.
pub(in crate::engine) struct Moves {
    /// Each node's state. The nodes of one position are consecutive.
    nodes: Vec<u16>,
    /// The latest node of each state.
    latest: Vec<usize>,
    /// The first node of the position that moves now lead to, and the node that they leave.
    layer: usize,
    source: usize,
    /// For each move, the node that it leaves, its digits and the node that it reaches.
    edges: Vec<(u32, u16, u32)>,
    /// Where each position's moves start.
    firsts: Vec<usize>,
    accepted: Vec<bool>,
}

impl Moves {
    /// Any of `digits` leads to `state`.
    #[inline(always)]
    pub(in crate::engine) fn add(&mut self, digits: u16, state: usize) {
        if digits == 0 {
            return;
        }
        let node = &mut self.latest[state];
        if *node < self.layer || self.nodes.get(*node) != Some(&(state as u16)) {
            *node = self.nodes.len();
            self.nodes.push(state as u16);
        }
        self.edges.push((self.source as u32, digits, *node as u32));
    }
}

impl<Step: Fn(usize, usize, u16, &mut Moves), Accepts: Fn(usize) -> bool> Automaton<Step, Accepts> {
    /// An automaton whose states are numbered below `states`. It starts in state 0.
    pub(in crate::engine) fn new(
        cells: &[Cell],
        states: usize,
        step: Step,
        accepts: Accepts,
    ) -> Self {
        let moves = Moves {
            nodes: Vec::new(),
            latest: vec![0; states],
            layer: 0,
            source: 0,
            edges: Vec::new(),
            firsts: Vec::new(),
            accepted: Vec::new(),
        };
        Self { cells: cells.to_vec(), step, accepts, moves }
    }
}

impl<const W: usize, Step, Accepts> Propagate<W> for Automaton<Step, Accepts>
where
    Step: Fn(usize, usize, u16, &mut Moves),
    Accepts: Fn(usize) -> bool,
{
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let moves = &mut self.moves;
        moves.nodes.clear();
        moves.nodes.push(0);
        moves.edges.clear();
        moves.firsts.clear();
        moves.layer = 0;
        for (position, &cell) in self.cells.iter().enumerate() {
            let sources = moves.layer..moves.nodes.len();
            moves.layer = sources.end;
            moves.firsts.push(moves.edges.len());
            for source in sources {
                moves.source = source;
                (self.step)(position, moves.nodes[source].into(), board.mask(cell.into()), moves);
            }
        }
        moves.accepted.clear();
        moves.accepted.resize(moves.layer, false);
        let last = moves.nodes[moves.layer..].iter();
        moves.accepted.extend(last.map(|&state| (self.accepts)(state.into())));
        let mut end = moves.edges.len();
        for (&cell, &first) in self.cells.iter().zip(&moves.firsts).rev() {
            let mut supported = 0;
            for &(source, digits, target) in &moves.edges[first..end] {
                let accepted = moves.accepted[target as usize];
                moves.accepted[source as usize] |= accepted;
                supported |= if accepted { digits } else { 0 };
            }
            board.restrict(cell.into(), supported)?;
            end = first;
        }
        Ok(())
    }
}
