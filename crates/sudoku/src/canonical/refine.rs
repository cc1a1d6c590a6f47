//! A quicker representative of a 9x9 puzzle's class, for when it need not be the least one.
//!
//! Rows, columns, boxes and digits each get a hash of how their clues lie, which no symmetry
//! changes (colour refinement). Sorting the lines by those hashes then undoes any symmetry.

use crate::grid::Cells;

/// Where the hashes of each kind start. Those of the rows start at 0.
const COLUMNS: usize = 9;
const BOXES: usize = 18;
const DIGITS: usize = 27;

/// Three rounds tell the lines apart in nearly every minimal puzzle.
const ROUNDS: usize = 3;

#[inline(always)]
fn mix(hash: u32) -> u32 {
    let product = u64::from(hash ^ 0x85eb_ca6b) * 0x9e37_79b9;
    (product >> 32) as u32 ^ product as u32
}

/// The same grid for all equivalent puzzles, and one that is equivalent to them. If some lines
/// cannot be told apart there is none, for this puzzle and for every equivalent one.
pub(crate) fn representative(cells: &Cells) -> Option<Cells> {
    let (mut clues, mut count) = ([0; 82], 0);
    for (cell, &digit) in (0..).zip(cells) {
        clues[count] = cell;
        count += usize::from(digit != 0);
    }
    let clues: &[u8] = &clues[..count];
    let mut hashes = [1_u32; 36];
    for _ in 0..ROUNDS {
        // A row or column also stands for its band or stack.
        for lines in hashes[..BOXES].as_chunks_mut::<3>().0 {
            let chute = mix(total(lines));
            *lines = lines.map(|line| line.wrapping_add(chute));
        }
        let before = hashes;
        for &cell in clues {
            let (row, column) = (usize::from(cell / 9), usize::from(cell % 9));
            let digit = usize::from(cells[usize::from(cell)] - 1);
            let homes = [row, COLUMNS + column, BOXES + row / 3 * 3 + column / 3, DIGITS + digit];
            let [row, column, in_box, digit] = homes.map(|home| before[home]);
            // Rows and columns count alike, so transposing only exchanges their hashes.
            let clue = mix(total(&[row, column, in_box.rotate_left(7), digit.rotate_left(19)]));
            homes.iter().for_each(|&home| hashes[home] = hashes[home].wrapping_add(clue));
        }
        hashes = hashes.map(mix);
    }

    let ([rows, columns, ..], _) = hashes.as_chunks::<9>() else { unreachable!("there are four") };
    let (mut down, mut across) = (sorted_lines(rows)?.map(|row| 9 * row), sorted_lines(columns)?);
    match total(rows).cmp(&total(columns)) {
        std::cmp::Ordering::Less => {}
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Greater => std::mem::swap(&mut down, &mut across),
    }
    let mut labels = [0; 10];
    for (label, &own) in labels[1..].iter_mut().zip(&hashes[DIGITS..]) {
        *label = 1 + hashes[DIGITS..].iter().filter(|&&other| other < own).count() as u8;
    }
    // Digits tie only if they are never given, or else the lines are not to be trusted either.
    let given = clues.iter().fold(0_u32, |all, &cell| all | 1 << cells[usize::from(cell)]);
    let used = ludograph_base::bits::ones(given).fold(0_u32, |all, digit| all | 1 << labels[digit]);
    (used.count_ones() == given.count_ones()).then(|| {
        let mut moved = [0; 81];
        for (row, start) in moved.as_chunks_mut::<9>().0.iter_mut().zip(down) {
            *row = across.map(|step| labels[usize::from(cells[start + step])]);
        }
        moved
    })
}

#[inline(always)]
fn total(hashes: &[u32]) -> u32 {
    hashes.iter().fold(0, |sum, &hash| sum.wrapping_add(hash))
}

/// The rows or columns, with the chutes and the lines within each sorted, unless any of them tie.
#[inline(always)]
fn sorted_lines(hashes: &[u32; 9]) -> Option<[usize; 9]> {
    let (chutes, _) = hashes.as_chunks::<3>();
    let mut lines = [0; 9];
    for (chute, place) in
        ranks([0, 1, 2].map(|chute| total(&chutes[chute])))?.into_iter().enumerate()
    {
        for (line, rank) in ranks(chutes[chute])?.into_iter().enumerate() {
            lines[3 * place + rank] = 3 * chute + line;
        }
    }
    Some(lines)
}

#[inline(always)]
fn ranks([a, b, c]: [u32; 3]) -> Option<[usize; 3]> {
    let rank = |own: u32| usize::from(a < own) + usize::from(b < own) + usize::from(c < own);
    (a != b && b != c && a != c).then(|| [rank(a), rank(b), rank(c)])
}

#[test]
fn equivalent_puzzles_have_one_representative_of_their_own_class() {
    use crate::symmetry::Symmetry;
    use crate::{Grid, Puzzle, Shape};

    let (mut random, mut found) = (ludograph_base::Random::new(1), [0, 0]);
    for grid in crate::reference::assorted_puzzles(7, 500).iter().filter_map(Puzzle::givens) {
        let own = representative(grid.as_classic().unwrap());
        for _ in 0..5 {
            let other = Symmetry::random(Shape::CLASSIC, &mut random).grid(grid);
            assert_eq!(representative(other.as_classic().unwrap()), own, "{grid}");
        }
        if let Some(own) = own {
            assert_eq!(
                Grid::classic(own).canonical_form().unwrap(),
                grid.canonical_form().unwrap()
            );
        }
        found[usize::from(own.is_some())] += 1;
    }
    assert!(found[0] > 0 && found[1] > 350, "{found:?}");
}
