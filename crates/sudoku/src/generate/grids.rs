//! Random full grids of any shape, made without search.
//!
//! First each box's digits are dealt to its columns, so that no column gets a digit twice. Then in
//! each band the columns deal their digits to the rows. Each deal is a perfect matching in a regular
//! bipartite graph, which always exists (Kőnig), so nothing is ever taken back.

use ludograph_base::Random;

use crate::grid::Cells;
use crate::{Grid, Shape};

type Masks = [u32; Shape::MAX_SIDE];

pub(crate) fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    if shape == Shape::CLASSIC {
        return Grid::classic(classic_grid(random));
    }
    let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
    let mut grid = Grid::empty(shape);
    let mut unused: Masks = [shape.all_digits(); Shape::MAX_SIDE];
    for band in grid.cells_mut().chunks_mut(side * rows) {
        let mut dealt: Masks = [0; Shape::MAX_SIDE];
        for first in (0..side).step_by(columns) {
            let mut allowed: Masks = [0; Shape::MAX_SIDE];
            for cells in allowed[..side].chunks_mut(columns) {
                cells.copy_from_slice(&unused[first..first + columns]);
            }
            for digits in matching(&allowed[..side], random)[..side].chunks(columns) {
                dealt[first..].iter_mut().zip(digits).for_each(|(all, digit)| *all |= digit);
            }
        }
        unused.iter_mut().zip(dealt).for_each(|(unused, dealt)| *unused ^= dealt);
        for row in band.chunks_mut(side) {
            let digits = matching(&dealt[..side], random);
            for (column, cell) in row.iter_mut().enumerate() {
                dealt[column] ^= digits[column];
                *cell = digits[column].trailing_zeros() as u8 + 1;
            }
        }
    }
    grid
}

/// The same plan for 9x9, where each deal can be drawn almost evenly from all there are.
fn classic_grid(random: &mut Random) -> Cells {
    // For each band and column, its three digits as bits.
    let mut dealt = [[[0; 3]; 9]; 3];
    for stack in [0, 3, 6] {
        let mut digits: [u16; 9] = std::array::from_fn(|digit| 1 << digit);
        random.shuffle(&mut digits);
        // From one band to the next, so many digits of each column move right; the rest move left.
        // There are 1, 27, 27 and 1 ways for 0, 1, 2 and 3 of them to do so.
        let right = random.below(56).div_ceil(27);
        for (index, digit) in digits.into_iter().enumerate() {
            let (column, place) = (index / 3, index % 3);
            let step = 1 + usize::from(place >= right);
            for (band, columns) in dealt.iter_mut().enumerate() {
                columns[stack + (column + band * step) % 3][place] = digit;
            }
        }
    }
    let (down, across) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
    let mut cells = [0; 81];
    for (band, columns) in dealt.iter().enumerate() {
        for (row, picks) in deal_rows(columns, random).into_iter().enumerate() {
            for (column, digits) in columns.iter().enumerate() {
                let digit = digits[usize::from(PLACES[picks[column / 3]][column % 3])];
                cells[(3 * band + row) * down + column * across] = digit.trailing_zeros() as u8 + 1;
            }
        }
    }
    cells
}

/// A pick takes one of three digits from each of a box's columns. Its number, in base 3, says which.
const PLACES: [[u8; 3]; 27] = {
    let mut places = [[0; 3]; 27];
    let mut pick = 0;
    while pick < 27 {
        places[pick as usize] = [pick % 3, pick / 3 % 3, pick / 9];
        pick += 1;
    }
    places
};

/// For each pick, the eight that share no digit with it. The first and last of them share none
/// either, nor the second and the last but one, and so on.
const APART: [[u8; 8]; 27] = {
    let mut apart = [[0; 8]; 27];
    let mut index = 0;
    while index < 27 * 8 {
        let ([a, b, c], way) = (PLACES[index / 8], index as u8 % 8);
        let moved = [a + 1 + way % 2, b + 1 + way / 2 % 2, c + 1 + way / 4];
        apart[index / 8][index % 8] = moved[0] % 3 + moved[1] % 3 * 3 + moved[2] % 3 * 9;
        index += 1;
    }
    apart
};

/// For each row of a band, a pick from each box, such that the row has all nine digits.
fn deal_rows(columns: &[[u16; 3]; 9], random: &mut Random) -> [[usize; 3]; 3] {
    const NONE: u8 = u8::MAX;
    let mut digits = [[0; 27]; 3];
    for (digits, columns) in digits.iter_mut().zip(columns.as_chunks::<3>().0) {
        *digits = std::array::from_fn(|pick| {
            usize::from(columns[0][pick % 3] | columns[1][pick / 3 % 3] | columns[2][pick / 9])
        });
    }
    // For six digits from the first two boxes, the pick from the third that has the others.
    let mut third = [NONE; 512];
    (0..27).for_each(|pick| third[!digits[2][pick] % 512] = pick as u8);
    let row = |a: usize, b: usize| {
        let c = third[(digits[0][a] | digits[1][b]) % 512];
        (c != NONE).then_some([a, b, c.into()])
    };
    loop {
        let bits = random.bits() as usize;
        let Some(first) = row((bits % 65536 * 27) >> 16, (bits / 65536 % 65536 * 27) >> 16) else {
            continue;
        };
        // The second row gets only eight tries. That favours first rows with many completions,
        // which keeps the distribution of whole bands nearly even.
        for ways in random.bits().to_le_bytes().map(usize::from) {
            let apart =
                |a: usize, b: usize| row(APART[first[0]][a].into(), APART[first[1]][b].into());
            if let Some(second) = apart(ways % 8, ways / 32)
                && digits[2][second[2]] & digits[2][first[2]] == 0
            {
                let last = apart(7 - ways % 8, 7 - ways / 32).expect("the digits left make a row");
                return [first, second, last];
            }
        }
    }
}

/// One of the set bits, each as likely as another.
pub(super) fn any_bit(mut mask: u32, random: &mut Random) -> u32 {
    for _ in 0..random.below(mask.count_ones() as usize) {
        mask &= mask - 1;
    }
    mask & mask.wrapping_neg()
}

/// A different bit from each mask. A perfect matching must exist.
///
/// A mask with no free bit takes one from another, which must then choose again: the random walk
/// of Goel, Kapralov and Khanna, which is short in a regular graph.
fn matching(allowed: &[u32], random: &mut Random) -> Masks {
    let mut chosen: Masks = [0; Shape::MAX_SIDE];
    let mut owners = [0; 32];
    let mut taken = 0;
    for mut next in 0..allowed.len() {
        loop {
            let free = allowed[next] & !taken;
            let bit = any_bit(if free != 0 { free } else { allowed[next] }, random);
            chosen[next] = bit;
            next = std::mem::replace(&mut owners[bit.trailing_zeros() as usize], next);
            if free != 0 {
                taken |= bit;
                break;
            }
        }
    }
    chosen
}
