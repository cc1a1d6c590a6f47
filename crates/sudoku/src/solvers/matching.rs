//! Each house as a bipartite graph of cells and digits (Régin's all-different filter).
//!
//! A candidate stays only if some perfect matching of the house uses it. That makes every pile
//! exclusion (hidden subset) and chain exclusion (naked subset), of any size.

use super::houses::{HouseTable, each_bit};
use super::marks::{Rules, is_open};

/// One entry for each cell, or each digit, of a house.
type PerHouse<T> = [T; 32];

pub(super) struct Matching<'a> {
    pub(super) table: &'a HouseTable,
}

impl Matching<'_> {
    fn houses_of(&self, cell: usize) -> u128 {
        self.table.houses_of[cell].iter().fold(0, |set, house| set | 1 << house)
    }
}

impl Rules for Matching<'_> {
    fn choose(&self, marks: &[u32], _: Option<usize>) -> Option<usize> {
        let open = (0..marks.len()).filter(|&cell| is_open(marks[cell]));
        open.min_by_key(|&cell| self.table.count(marks[cell]))
    }

    fn deduce(&mut self, marks: &mut [u32], guessed: Option<usize>) -> bool {
        let all_houses = (1 << (3 * self.table.shape.side())) - 1;
        let mut stale = guessed.map_or(all_houses, |cell| self.houses_of(cell));
        let mut house = 0;
        while stale != 0 {
            // Visiting the houses in a cycle gathers more changes for each visit than always taking
            // the lowest.
            let ahead = stale >> house << house;
            house = if ahead == 0 { stale } else { ahead }.trailing_zeros();
            let members = self.table.members(house as usize);
            let mut candidates = [0; 32];
            candidates.iter_mut().zip(members).for_each(|(to, &cell)| *to = marks[cell as usize]);
            if !filter(&mut candidates, members.len()) {
                return false;
            }
            for (&cell, &left) in members.iter().zip(&candidates) {
                if std::mem::replace(&mut marks[usize::from(cell)], left) != left {
                    stale |= self.houses_of(cell.into());
                }
            }
            stale &= !(1 << house);
        }
        true
    }
}

/// Keeps the candidates of the first `side` cells that some perfect matching uses. Returns false
/// if there is none.
pub(super) fn filter(candidates: &mut PerHouse<u32>, side: usize) -> bool {
    // A cell with one candidate is matched already, and needs no place in the graph.
    let (mut taken, mut clash, mut open) = (0, 0, 0u32);
    for (cell, &mask) in candidates[..side].iter().enumerate() {
        let single = if is_open(mask) { 0 } else { mask };
        clash |= taken & single;
        taken |= single;
        open |= u32::from(single == 0) << cell;
    }
    if clash != 0 {
        return false;
    }
    let mut owners = [0; 32];
    let mut matched = 0;
    for cell in each_bit(open).map(index) {
        candidates[cell] &= !taken;
        if !augment(candidates, &mut owners, &mut matched, &mut 0, cell) {
            return false;
        }
    }

    // Digit a leads to b if a's cell could take b instead. An edge is in another perfect matching
    // exactly if it lies on a cycle, so each cell keeps the digits of its own strong component.
    let mut reach = [0; 32];
    each_bit(matched).map(index).for_each(|digit| reach[digit] = candidates[owners[digit] & 31]);
    for via in each_bit(matched).map(index) {
        let onward = reach[via];
        for chunk in reach.chunks_exact_mut(4).take(side.div_ceil(4)) {
            chunk.iter_mut().for_each(|set| *set |= onward & (*set >> via & 1).wrapping_neg());
        }
    }
    let mut left = matched;
    while left != 0 {
        // Digits reach the same set exactly if they reach each other.
        let set = reach[index(left)];
        let same = |digit: usize| u32::from(reach[digit] == set) << digit;
        let component = (0..side).map(same).fold(0, |component, bit| component | bit);
        each_bit(component).for_each(|bit| candidates[owners[index(bit)] & 31] &= component);
        left &= !component;
    }
    true
}

#[inline]
fn index(mask: u32) -> usize {
    mask.trailing_zeros() as usize & 31
}

/// Matches `cell` to a digit, moving other cells along an alternating path if it must.
fn augment(
    candidates: &PerHouse<u32>,
    owners: &mut PerHouse<usize>,
    matched: &mut u32,
    visited: &mut u32,
    cell: usize,
) -> bool {
    let free = candidates[cell & 31] & !*matched;
    if free != 0 {
        *matched |= 1 << index(free);
        owners[index(free)] = cell;
        return true;
    }
    let unvisited = candidates[cell & 31] & !*visited;
    *visited |= unvisited;
    each_bit(unvisited).map(index).any(|digit| {
        let moved = augment(candidates, owners, matched, visited, owners[digit]);
        if moved {
            owners[digit] = cell;
        }
        moved
    })
}
