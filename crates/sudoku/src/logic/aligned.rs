//! Aligned exclusion: a few cells cannot take digits that would leave nothing for a cell that sees
//! them all. A candidate that is in no remaining combination is false.

use ludograph_base::bits::ones;

use super::board::{Board, candidate};
use super::step::{Argument, Easiest, Step};
use super::technique::Technique;

/// The steps on sets of two cells, or of three. The grid must have at most 128 cells.
pub(super) fn exclusions(board: &Board, technique: Technique, found: &mut Easiest<Step>) {
    let size = if technique == Technique::AlignedPairExclusion { 2 } else { 3 };
    let blanks: Vec<usize> = (0..board.marks.len()).filter(|&c| board.marks[c] != 0).collect();
    let is_small = |&&cell: &&usize| board.marks[cell].count_ones() <= size;
    // For each blank, the cells that it sees and that have so few candidates that they can be emptied.
    let mut small_peers = vec![0u128; board.marks.len()];
    for (&a, &b) in blanks.iter().filter(is_small).flat_map(|b| blanks.iter().map(move |a| (a, b)))
    {
        small_peers[a] |= u128::from(board.geometry.sees(a, b)) << b;
    }
    let is_linked = |a: usize, b: usize| small_peers[a] >> b & 1 == 1;
    for (i, &a) in blanks.iter().enumerate() {
        for (j, &b) in blanks.iter().enumerate().skip(i + 1) {
            let common = small_peers[a] & small_peers[b];
            if common.count_ones() < 2 {
                continue;
            }
            if size == 2 {
                exclude(board, technique, &[a, b], common, found);
                continue;
            }
            for &c in &blanks[j + 1..] {
                // As in Sudoku Explainer, one of the three must be a small peer of another.
                let pairs = [(a, b), (a, c), (b, c)];
                if (common & small_peers[c]).count_ones() >= 2
                    && pairs.iter().any(|&(x, y)| is_linked(x, y) || is_linked(y, x))
                {
                    exclude(board, technique, &[a, b, c], common & small_peers[c], found);
                }
            }
        }
    }
}

fn exclude(
    board: &Board,
    technique: Technique,
    cells: &[usize],
    peers: u128,
    found: &mut Easiest<Step>,
) {
    let peers: Vec<usize> =
        ludograph_base::bits::members([peers as u64, (peers >> 64) as u64]).collect();
    let mut step = Step::new(technique.grade());
    for (index, &cell) in cells.iter().enumerate() {
        let mut order = cells.to_vec();
        order.swap(0, index);
        for digit in ones(board.marks[cell]) {
            if !can_extend(board, &order, &peers, &mut [digit, 0, 0], 1) {
                step.eliminations.push(candidate(cell, digit));
            }
        }
    }
    if !step.eliminations.is_empty() {
        found.add(Step { cells: cells.to_vec(), argument: Argument::Aligned(peers), ..step });
    }
}

/// Whether the digits of the first `chosen` cells are part of a combination that is allowed.
fn can_extend(
    board: &Board,
    cells: &[usize],
    peers: &[usize],
    digits: &mut [usize; 3],
    chosen: usize,
) -> bool {
    let Some(&cell) = cells.get(chosen) else {
        let used = digits[..chosen].iter().fold(0, |used, digit| used | 1 << digit);
        return peers.iter().all(|&peer| board.marks[peer] & !used != 0);
    };
    ones(board.marks[cell]).any(|digit| {
        digits[chosen] = digit;
        (0..chosen).all(|i| digits[i] != digit || !board.geometry.sees(cells[i], cell))
            && can_extend(board, cells, peers, digits, chosen + 1)
    })
}
