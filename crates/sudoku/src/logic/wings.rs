//! XY- and XYZ-wings: a pivot that sees cells holding XZ and YZ.

use super::board::{Board, is_pair, is_single};
use super::step::{Easiest, Step};
use super::technique::Technique;

/// The step's digits are X, Y and Z in that order.
pub(super) fn wings(board: &Board, technique: Technique, found: &mut Easiest<Step>) {
    let marks = &board.marks;
    let pivot_holds_z = technique == Technique::XyzWing;
    let pairs: Vec<usize> = (0..marks.len()).filter(|&cell| is_pair(marks[cell])).collect();
    let mut near = Vec::new();
    for (pivot, &held) in marks.iter().enumerate() {
        if !is_pair(if pivot_holds_z { held & held.wrapping_sub(1) } else { held }) {
            continue;
        }
        let fits =
            |wing: u32| if pivot_holds_z { wing & !held == 0 } else { is_single(wing & held) };
        near.clear();
        near.extend(pairs.iter().filter(|&&c| fits(marks[c]) & board.geometry.sees(c, pivot)));
        for (index, &first) in near.iter().enumerate() {
            for &second in &near[index + 1..] {
                let (xz, yz): (u32, u32) = (marks[first], marks[second]);
                let z = xz & yz;
                if !is_single(z) || held | z != xz | yz {
                    continue;
                }
                let cells = [pivot, first, second];
                let holders = &cells[usize::from(!pivot_holds_z)..];
                let eliminations = board.seeing_all(holders, z.trailing_zeros() as usize);
                if !eliminations.is_empty() {
                    let digits = [xz ^ z, yz ^ z, z].map(|bit| bit.trailing_zeros() as u8 + 1);
                    found.add(Step {
                        cells: cells.into(),
                        digits: digits.into(),
                        eliminations,
                        ..Step::new(technique.grade())
                    });
                }
            }
        }
    }
}
