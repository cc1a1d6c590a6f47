//! Locked candidates, subsets and fish. Each finds k cells, digits or lines that have only k places
//! to go, and so use those places up.
//!
//! The direct forms count only where they uncover a hidden single, which a person can see without
//! writing pencil marks. They place that digit and remove nothing.

use ludograph_base::bits::ones;

use super::board::{Board, Part, candidate, digits_of, is_single};
use super::step::{Easiest, Step};
use super::technique::Technique;
use crate::Shape;

/// Calls `found(chosen, union)` for every way to add `size` of the `masks` with indices in `from`
/// to `union` so that it has exactly `width` bits.
pub(super) fn tight_sets(
    masks: &[u32],
    from: u32,
    size: usize,
    (union, width): (u32, usize),
    found: &mut dyn FnMut(u32, u32),
) {
    struct SubsetSearch<'a> {
        masks: &'a [u32],
        width: u32,
        found: &'a mut dyn FnMut(u32, u32),
    }
    impl SubsetSearch<'_> {
        fn extend(&mut self, from: u32, missing: u32, chosen: u32, union: u32) {
            if missing == 0 {
                if union.count_ones() == self.width {
                    (self.found)(chosen, union);
                }
                return;
            }
            let fits =
                |i: usize| u32::from((union | self.masks[i]).count_ones() <= self.width) << i;
            let mut rest: u32 = ones(from).map(fits).sum();
            for _ in missing..=rest.count_ones() {
                let next = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                self.extend(rest, missing - 1, chosen | 1 << next, union | self.masks[next]);
            }
        }
    }
    SubsetSearch { masks, width: width as u32, found }.extend(from, size as u32, 0, union);
}

/// The indices of the masks that are not empty.
pub(super) fn live(masks: &[u32]) -> u32 {
    masks.iter().enumerate().map(|(i, &mask)| u32::from(mask != 0) << i).sum()
}

/// The pencil marks of a house, by position.
pub(super) fn marks_in(board: &Board, house: usize) -> [u32; Shape::MAX_SIDE] {
    let mut marks = [0; Shape::MAX_SIDE];
    for (position, mask) in marks.iter_mut().enumerate().take(board.geometry.side) {
        *mask = board.marks[board.geometry.cell(house, position)];
    }
    marks
}

/// A digit confined, in one house, to the cells it shares with another.
pub(super) fn locked(board: &Board, technique: Technique, found: &mut Easiest<Step>) {
    let geometry = board.geometry;
    let from_line = matches!(technique, Technique::Claiming | Technique::DirectClaiming);
    let direct = matches!(technique, Technique::DirectPointing | Technique::DirectClaiming);
    let turn = |&[block, line]: &[Part; 2]| if from_line { [line, block] } else { [block, line] };
    // The digits that lie in one, and in several, of the parts into which each line is cut by the
    // boxes, and each box by the rows or by the columns.
    let mut spread = [[(0, 0); 2]; 3 * Shape::MAX_SIDE];
    let way = |[a, b]: [Part; 2]| usize::from(a.house.min(b.house) >= geometry.side);
    for &crossing @ [block, line] in &geometry.crossings {
        let digits =
            geometry.cells(line.house, line.positions).fold(0, |all, c| all | board.marks[c]);
        for house in [block.house, line.house] {
            let (once, twice) = &mut spread[house][way(crossing)];
            *twice |= *once & digits;
            *once |= digits;
        }
    }
    for crossing @ [base, cover] in geometry.crossings.iter().map(turn) {
        let [(once, twice), (_, scattered)] =
            crossing.map(|part| spread[part.house][way(crossing)]);
        for digit in ones(once & !twice & scattered) {
            let inside = board.places_in(base.house)[digit];
            if inside & base.positions == 0 {
                continue;
            }
            let outside = board.places_in(cover.house)[digit] & !cover.positions;
            let step = || Step {
                cells: geometry.cells(base.house, inside).collect(),
                houses: vec![geometry.houses[base.house], geometry.houses[cover.house]],
                digits: digits_of(1 << digit),
                ..Step::new(technique.grade())
            };
            if !direct {
                let eliminations = board.among(geometry.cells(cover.house, outside), 1 << digit);
                found.add(Step { eliminations, ..step() });
                continue;
            }
            for [other, crossed] in geometry.crossings.iter().map(turn) {
                let parallel = other.house / geometry.side == base.house / geometry.side;
                if crossed.house == cover.house && other.house != base.house && parallel {
                    let left = board.places_in(other.house)[digit] & !other.positions;
                    if is_single(left) {
                        let cell = geometry.cell(other.house, left.trailing_zeros() as usize);
                        let mut step = Step { placement: Some(candidate(cell, digit)), ..step() };
                        step.houses.push(geometry.houses[other.house]);
                        found.add(step);
                    }
                }
            }
        }
    }
}

/// The houses with at least so many blanks. A subset of more than half the blanks is not looked
/// for, since the rest are a smaller subset of the other kind.
fn houses_with(board: &Board, blanks: usize) -> impl Iterator<Item = usize> {
    (0..board.blanks.len()).filter(move |&house| board.blanks[house].count_ones() >= blanks as u32)
}

fn subset(board: &Board, technique: Technique, house: usize, positions: u32, digits: u32) -> Step {
    Step {
        cells: board.geometry.cells(house, positions).collect(),
        houses: vec![board.geometry.houses[house]],
        digits: digits_of(digits),
        ..Step::new(technique.grade())
    }
}

/// Chain exclusion: `size` cells of a house that hold only `size` digits.
pub(super) fn naked(board: &Board, technique: Technique, size: usize, found: &mut Easiest<Step>) {
    for house in houses_with(board, 2 * size) {
        let (marks, blanks) = (marks_in(board, house), board.blanks[house]);
        tight_sets(&marks, blanks, size, (0, size), &mut |positions, digits| {
            let eliminations =
                board.among(board.geometry.cells(house, blanks & !positions), digits);
            if !eliminations.is_empty() {
                found.add(Step {
                    eliminations,
                    ..subset(board, technique, house, positions, digits)
                });
            }
        });
    }
}

/// Pile exclusion: `size` digits that fit only in `size` cells of a house.
pub(super) fn hidden(board: &Board, technique: Technique, size: usize, found: &mut Easiest<Step>) {
    let direct = matches!(technique, Technique::DirectHiddenPair | Technique::DirectHiddenTriple);
    for house in houses_with(board, if direct { size + 1 } else { 2 * size + 1 }) {
        let places = board.places_in(house);
        tight_sets(places, live(places), size, (0, size), &mut |digits, positions| {
            let step = || subset(board, technique, house, positions, digits);
            if direct {
                for (digit, left) in places.iter().map(|all| all & !positions).enumerate() {
                    if is_single(left) {
                        let cell = board.geometry.cell(house, left.trailing_zeros() as usize);
                        found.add(Step { placement: Some(candidate(cell, digit)), ..step() });
                    }
                }
            } else {
                let eliminations = board.among(board.geometry.cells(house, positions), !digits);
                if !eliminations.is_empty() {
                    found.add(Step { eliminations, ..step() });
                }
            }
        });
    }
}

/// `size` rows in which a digit fits only in `size` columns, or the other way round.
pub(super) fn fish(board: &Board, technique: Technique, size: usize, found: &mut Easiest<Step>) {
    let (geometry, side) = (board.geometry, board.geometry.side);
    for (digit, (base, cover)) in (0..side).flat_map(|d| [(d, (0, side)), (d, (side, 0))]) {
        let mut places = [0; Shape::MAX_SIDE];
        (0..side).for_each(|line| places[line] = board.places_in(base + line)[digit]);
        let open = live(&places[..side]);
        if (open.count_ones() as usize) < 2 * size {
            continue;
        }
        tight_sets(&places, open, size, (0, size), &mut |lines, across| {
            let cells = |lines| {
                ones(lines).flat_map(|line| geometry.cells(base + line, places[line] & across))
            };
            let eliminations = board.among(cells(open & !lines), 1 << digit);
            if !eliminations.is_empty() {
                let houses = ones(lines).map(|i| base + i).chain(ones(across).map(|i| cover + i));
                found.add(Step {
                    cells: cells(lines).collect(),
                    houses: houses.map(|house| geometry.houses[house]).collect(),
                    digits: digits_of(1 << digit),
                    eliminations,
                    ..Step::new(technique.grade())
                });
            }
        });
    }
}
