//! Two copies of a digit are never that many orthogonal steps apart.

use ludograph_base::bits::BitSet;

use super::Propagate;
use crate::engine::board::{Board, Deduction};
use crate::geometry::Geometry;

/// For each cell, the cells at each distance from 1 to 16.
pub(in crate::engine) struct Taxicab<const W: usize>(Vec<[BitSet<W>; 16]>);

impl<const W: usize> Taxicab<W> {
    pub(in crate::engine) fn new(geometry: Geometry) -> Self {
        let rings = |centre| {
            let mut rings = [BitSet::EMPTY; 16];
            for cell in geometry.cells() {
                if let steps @ 1..=16 = geometry.distance(centre, cell) {
                    rings[steps - 1].insert(cell.into());
                }
            }
            rings
        };
        Self(geometry.cells().map(rings).collect())
    }
}

impl<const W: usize> Propagate<W> for Taxicab<W> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        for digit in 1..=board.graph.geometry.side() {
            let placed = board.places(digit as i32) - board.open;
            let barred = placed.iter().fold(BitSet::EMPTY, |all, at| all | self.0[at][digit - 1]);
            board.eliminate(digit as i32, barred)?;
        }
        Ok(())
    }
}
