//! One puzzle's triads, and the way to and from digits.

use crate::grid::Cells;
use crate::sliced::nibbles::unpack_digits;

pub(super) const WORDS: usize = 8;

/// Where the choice starts, and the flags that say whether the next round is to take or reject it.
pub(super) const CHOICE: usize = 81 * 6;
pub(super) const TAKES: usize = 496;
pub(super) const REJECTS: usize = 497;
/// The flag of a solved node whose first bits have been replaced by its digits, as nibbles.
pub(super) const HOLDS_DIGITS: usize = 498;

/// Six bits for each digit in each box, without gaps: the rows that it can take, then the columns.
///
/// ```text
/// bit    ..  59......54  53......48  ..  11.......6   5  4  3  2  1  0
///            box 1       box 0           box 0        c2 c1 c0 r2 r1 r0
///            digit 1     digit 9         digit 2      box 0, digit 1
/// ```
///
/// After the last box come the choice of a guess, and the flags below.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct TriadNode(pub(super) [u64; WORDS]);

const ROWS: u8 = 0b000_111;
const COLUMNS: u8 = 0b111_000;

/// The node that has these six bits for each digit in each box from `first` up to `end`.
const fn repeated(bits: u8, first: usize, end: usize) -> TriadNode {
    let (mut words, mut bit) = ([0; WORDS], 6 * first);
    while bit < 6 * end {
        words[bit / 64] |= (bits as u64 >> (bit % 6) & 1) << (bit % 64);
        bit += 1;
    }
    TriadNode(words)
}

// A node is changed by whole-node masks. Changing one word would stall the processor when the node
// is next copied, as it cannot forward a narrow store to a wide load.

/// For each digit in each box, its own six bits.
static ENTRIES: [TriadNode; 81] = {
    let (mut entries, mut index) = ([TriadNode::OPEN; 81], 0);
    while index < 81 {
        entries[index] = repeated(ROWS | COLUMNS, index, index + 1);
        index += 1;
    }
    entries
};

/// For each cell of a box, the triads that do not hold it, for every digit and box.
static ELSEWHERE: [TriadNode; 9] = {
    let (mut masks, mut cell) = ([TriadNode::OPEN; 9], 0);
    while cell < 9 {
        masks[cell] = repeated(!(1 << (cell / 3) | 8 << (cell % 3)), 0, 81);
        cell += 1;
    }
    masks
};

const ALL_ROWS: TriadNode = repeated(ROWS, 0, 81);

/// How far from its box's first cell a digit lies, by its six bits, of which two are set.
const OFFSETS: [u8; 64] = {
    let (mut offsets, mut cell) = ([0; 64], 0);
    while cell < 9 {
        offsets[1 << (cell / 3) | 8 << (cell % 3)] = (cell / 3 * 9 + cell % 3) as u8;
        cell += 1;
    }
    offsets
};

impl TriadNode {
    /// The empty grid.
    const OPEN: Self = repeated(ROWS | COLUMNS, 0, 81);

    /// No digit may be given twice in a box.
    pub(crate) fn of_clues(cells: &Cells, clues: impl Iterator<Item = usize>) -> Self {
        let mut node = Self::OPEN;
        clues.for_each(|cell| node.toggle_clue(cell, cells[cell]));
        node
    }

    /// Flips some of a digit's six bits in the box of `cell`. For each word, `pick` is given the
    /// triads that do not hold the cell, and all the rows.
    #[inline(always)]
    fn flipped(mut self, cell: usize, digit: u8, pick: impl Fn(u64, u64) -> u64) -> Self {
        let entry = &ENTRIES[9 * (cell / 27 * 3 + cell % 9 / 3) + usize::from(digit - 1)];
        let elsewhere = &ELSEWHERE[cell / 9 % 3 * 3 + cell % 3];
        unroll!(word in 0..8, { self.0[word] ^= entry.0[word] & pick(elsewhere.0[word], ALL_ROWS.0[word]) });
        self
    }

    /// Adds a clue whose digit is not yet given in its box, or removes one that was added.
    #[inline(always)]
    pub(crate) fn toggle_clue(&mut self, cell: usize, digit: u8) {
        *self = self.flipped(cell, digit, |elsewhere, _| elsewhere);
    }

    /// Moves a clue's digit out of its cell. That cannot be said in one node, so this gives two:
    /// with the digit in another row of the box, and in another cell of the same row.
    #[inline(always)]
    pub(crate) fn moving_clue(&self, cell: usize, digit: u8) -> [Self; 2] {
        [
            self.flipped(cell, digit, |elsewhere, rows| elsewhere | rows),
            self.flipped(cell, digit, |_, rows| !rows),
        ]
    }

    /// The digits of a node in which each has one place in each box.
    #[inline(always)]
    pub(super) fn write_solution(&self, cells: &mut Cells) {
        if self.0[WORDS - 1] >> (HOLDS_DIGITS % 64) & 1 == 1 {
            return unpack_digits(*self.0.as_chunks().0.first_chunk().expect("four parts"), cells);
        }
        unroll!(box_index in 0..9, {
            let (word, shift) = (54 * box_index / 64, 54 * box_index % 64);
            let words = u128::from(self.0[word]) | u128::from(self.0[(word + 1) % WORDS]) << 64;
            let (bits, first) = ((words >> shift) as u64, box_index / 3 * 27 + box_index % 3 * 3);
            unroll!(digit in 0..9, {
                let offset = OFFSETS[(bits >> (6 * digit)) as usize % 64];
                cells[first + usize::from(offset)] = digit as u8 + 1;
            });
        });
    }
}
