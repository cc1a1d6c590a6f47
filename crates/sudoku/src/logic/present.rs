//! Which simple patterns a 9x9 board has, told without looking for each.
//!
//! A puzzle that needs chains is searched for subsets and fish before every chain, nearly always in
//! vain. The solution settles that at once. It matches each house's cells with its digits, and each
//! digit's rows with its columns. A subset or fish removes a candidate just when no other such
//! matching uses it, which is when it lies on no cycle of exchanges (Régin, 1994).

use ludograph_base::bits::Processor;

use super::board::Board;
use super::technique::Technique;
use crate::grid::Cells;

/// Whether there is a pattern of each kind that removes a candidate.
#[derive(Clone, Copy)]
pub(super) struct Present {
    locked: bool,
    subsets: bool,
    fish: bool,
}

/// Directed graphs of nine nodes, side by side: for each node and graph, the nodes that it leads to.
type Graphs = [[u16; 32]; 9];

/// Whether a digit is locked in a band or stack, by where it has places: bit `3 * line + box`.
const IS_LOCKED: [bool; 512] = {
    let (mut table, mut index) = ([false; 512], 0);
    while index < 512 * 9 {
        let (places, bit) = (index / 9, index % 9);
        let others = places & !(1 << bit);
        let (in_line, in_box) = (others & 0o7 << (bit / 3 * 3), others & 0o111 << (bit % 3));
        table[places] |= others != places && (in_line == 0) != (in_box == 0);
        index += 1;
    }
    table
};

impl Present {
    /// What is assumed of a board that is not 9x9, or whose solution is not at hand.
    pub(super) const ALL: Self = Self { locked: true, subsets: true, fish: true };

    pub(super) fn on(board: &Board, solution: &Cells) -> Self {
        let (mut of_houses, mut of_digits) = ([[0; 32]; 9], [[0; 32]; 9]);
        let (places, _) = board.places[..18 * 9].as_chunks::<9>();
        for (cell, (&digit, &marks)) in solution.iter().zip(&board.marks).enumerate() {
            let (row, column, digit) = (cell / 9, cell % 9, usize::from(digit - 1));
            // A cell leads from its own digit to its other candidates, and a digit in a row from
            // its own column to its other places.
            for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                of_houses[digit][house] = marks as u16;
            }
            of_digits[column][digit] = places[row][digit] as u16;
        }
        Processor::default().run(
            #[inline(always)]
            || {
                let mut locked = false;
                for [first, second, third] in places.as_chunks::<3>().0 {
                    for digit in 0..9 {
                        let (a, b, c) = (first[digit], second[digit], third[digit]);
                        locked |= IS_LOCKED[boxes_of(a) | boxes_of(b) << 3 | boxes_of(c) << 6];
                    }
                }
                Self { locked, subsets: has_bridge(of_houses), fish: has_bridge(of_digits) }
            },
        )
    }

    pub(super) fn may_have(self, technique: Technique) -> bool {
        use Technique::*;
        match technique {
            DirectPointing | DirectClaiming | Pointing | Claiming => self.locked,
            DirectHiddenPair | DirectHiddenTriple | NakedPair | NakedTriple | NakedQuad
            | HiddenPair | HiddenTriple | HiddenQuad => self.subsets,
            XWing | Swordfish | Jellyfish => self.fish,
            _ => true,
        }
    }
}

/// The thirds of a line that hold any of these positions.
#[inline(always)]
fn boxes_of(positions: u32) -> usize {
    let has = |third: u32| usize::from(positions >> (3 * third) & 7 != 0) << third;
    has(0) | has(1) | has(2)
}

/// Whether some graph has an edge that lies on no cycle.
#[inline(always)]
fn has_bridge(mut reach: Graphs) -> bool {
    // Warshall's transitive closure.
    for via in 0..9 {
        let onward = reach[via];
        for nodes in &mut reach {
            for (nodes, onward) in nodes.iter_mut().zip(onward) {
                *nodes |= onward & (*nodes >> via & 1).wrapping_neg();
            }
        }
    }
    let mut one_way = [0; 32];
    for a in 1..9 {
        for b in 0..a {
            for (graph, one_way) in one_way.iter_mut().enumerate() {
                *one_way |= reach[a][graph] >> b ^ reach[b][graph] >> a;
            }
        }
    }
    one_way.iter().fold(0, |any, one_way| any | one_way) & 1 == 1
}
