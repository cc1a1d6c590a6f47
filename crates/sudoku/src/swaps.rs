//! A quick proof that a clue of a 9x9 puzzle is needed.
//!
//! Two digits of a solution can be swapped in some of their cells, and so can the contents of two
//! rows of a band, or two columns of a stack. The cells of such a swap are an unavoidable set: if
//! it holds only one clue, that clue is needed. That proves many of a minimal puzzle's clues.
//!
//! All 54 pairs are handled at once, a bit each. The 18 cells of a pair are grouped into nine
//! nodes of two cells, and a swap takes a connected component of those nodes:
//!
//! ```text
//! bits     a pair of         a node is    two nodes are joined if their cells
//! 0..36    digits            a row        share a column or box
//! 36..54   rows or columns   a digit      face each other across the two lines
//! ```

use ludograph_base::bits::Processor;

use crate::grid::Cells;

/// For each digit, from 1, the pairs of digits that hold it.
const DIGIT_PAIRS: [u64; 10] = {
    let (mut pairs, mut bit, mut index) = ([0; 10], 1, 0);
    while index < 81 {
        let (a, b) = (index / 9 + 1, index % 9 + 1);
        if a < b {
            (pairs[a], pairs[b], bit) = (pairs[a] | bit, pairs[b] | bit, bit << 1);
        }
        index += 1;
    }
    pairs
};

/// A pair of lines has the bit of the third line of its band or stack.
const FIRST_ROW_PAIR: usize = 36;
const FIRST_COLUMN_PAIR: usize = 45;

pub(crate) struct Swaps {
    /// For two different nodes, the pairs in which they are connected.
    connected: [[u64; 9]; 9],
    /// For each node, the pairs in which it has at least one clue, and two.
    once: [u64; 9],
    twice: [u64; 9],
}

/// A cell's node and pairs: among the pairs of digits, and among the pairs of lines.
#[inline(always)]
fn memberships(cell: usize, digit: u8) -> [(usize, u64); 2] {
    let with = |line: usize| 7 << (line / 3 * 3) ^ 1 << line;
    let lines = with(cell / 9) << FIRST_ROW_PAIR | with(cell % 9) << FIRST_COLUMN_PAIR;
    [(cell / 9, DIGIT_PAIRS[usize::from(digit)]), (usize::from(digit - 1), lines)]
}

impl Swaps {
    /// Starts with every cell of the solution as a clue.
    pub(crate) fn new(solution: &Cells) -> Self {
        Processor::default().run(
            #[inline(always)]
            || Self::connect(solution),
        )
    }

    #[inline(always)]
    fn connect(solution: &Cells) -> Self {
        let mut joined = [[0; 9]; 9];
        let pairs = solution.map(|digit| DIGIT_PAIRS[usize::from(digit)]);
        let (rows, _) = pairs.as_chunks::<9>();
        let (triads, _) = pairs.as_chunks::<3>();
        let triad = |index: usize| triads[index][0] | triads[index][1] | triads[index][2];
        for a in 1..9 {
            for b in 0..a {
                joined[a][b] =
                    (0..9).fold(0, |all, column| all | rows[a][column] & rows[b][column]);
                if a / 3 == b / 3 {
                    (0..3).for_each(|stack| {
                        joined[a][b] |= triad(3 * a + stack) & triad(3 * b + stack)
                    });
                }
            }
        }
        let node = |cell: usize| usize::from(solution[cell] - 1);
        for third in 0..9 {
            let [a, b] = [1, 2].map(|step| third / 3 * 3 + (third + step) % 3);
            for along in 0..9 {
                joined[node(9 * a + along)][node(9 * b + along)] |= 1 << (FIRST_ROW_PAIR + third);
                joined[node(9 * along + a)][node(9 * along + b)] |=
                    1 << (FIRST_COLUMN_PAIR + third);
            }
        }
        let mut connected: [[u64; 9]; 9] =
            std::array::from_fn(|a| std::array::from_fn(|b| joined[a][b] | joined[b][a]));
        // Warshall's transitive closure.
        for via in 0..9 {
            let onward = connected[via];
            for row in &mut connected {
                let reaches = row[via];
                row.iter_mut().zip(onward).for_each(|(pairs, onward)| *pairs |= reaches & onward);
            }
        }
        (0..9).for_each(|node| connected[node][node] = 0);
        Self { connected, once: [!0; 9], twice: [!0; 9] }
    }

    /// Starts with the clues of a puzzle that has this solution.
    pub(crate) fn of_puzzle(solution: &Cells, clues: impl Iterator<Item = usize>) -> Self {
        let mut swaps = Self { once: [0; 9], twice: [0; 9], ..Self::new(solution) };
        for (node, pairs) in clues.flat_map(|cell| memberships(cell, solution[cell])) {
            swaps.twice[node] |= swaps.once[node] & pairs;
            swaps.once[node] |= pairs;
        }
        swaps
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: usize, digit: u8) {
        for (node, pairs) in memberships(cell, digit) {
            self.once[node] &= self.twice[node] | !pairs;
            self.twice[node] &= !pairs;
        }
    }

    /// Whether some swap would change this clue and no other.
    #[inline(always)]
    pub(crate) fn needs(&self, cell: usize, digit: u8) -> bool {
        let alone_in = |(node, pairs): (usize, u64)| {
            let others = self.connected[node].iter().zip(self.once);
            pairs & !others.fold(self.twice[node], |all, (connected, once)| all | connected & once)
        };
        let [by_digits, by_lines] = memberships(cell, digit);
        alone_in(by_digits) | alone_in(by_lines) != 0
    }
}

#[test]
fn a_clue_that_a_swap_needs_is_needed() {
    use crate::{Grid, Shape, reference};

    let (mut random, mut proofs) = (ludograph_base::Random::new(1), 0);
    for _ in 0..30 {
        let solution =
            *crate::generate::full_grid(Shape::CLASSIC, &mut random).as_classic().unwrap();
        let (mut puzzle, mut swaps) = (solution, Swaps::new(&solution));
        let mut cells: Vec<usize> = (0..81).collect();
        random.shuffle(&mut cells);
        for cell in cells {
            let afresh = Swaps::of_puzzle(&solution, (0..81).filter(|&cell| puzzle[cell] != 0));
            let digit = std::mem::take(&mut puzzle[cell]);
            assert_eq!(swaps.needs(cell, digit), afresh.needs(cell, digit));
            if reference::solutions(&Grid::classic(puzzle).into(), 2).len() == 1 {
                assert!(!swaps.needs(cell, digit));
                swaps.remove(cell, digit);
            } else {
                puzzle[cell] = digit;
                proofs += usize::from(swaps.needs(cell, digit));
            }
        }
    }
    assert!(proofs > 30 * 10, "{proofs}");
}
