//! One puzzle's candidates, and the way to and from digits.

use ludograph_base::bits::{CacheLine, Kernel, Simd, Vector};

use crate::Puzzle;
use crate::grid::Cells;

pub(super) const WORDS: usize = 12;
pub(super) const CELLS_PER_WORD: usize = 7;

/// The lowest bit of each of a word's cells.
const LOWEST: u64 = 0x0040_2010_0804_0201;
/// The cells of the last word.
const LAST_WORD: u64 = (1 << 36) - 1;

/// Nine bits a cell, digit 1 the lowest, and seven cells a word, so that none is split:
///
/// ```text
/// bit      63  62......54      17.......9  8........0
/// word 0    -    cell 6    ..    cell 1      cell 0
/// word 1    -    cell 13   ..    cell 8      cell 7
/// word 11   -    -    cell 80 .. cell 78     cell 77
/// ```
///
/// Bits outside the cells mean nothing, and need not be zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Node(pub(crate) [u64; WORDS]);

impl Node {
    /// The empty grid. It also masks the bits that mean something.
    pub(crate) const OPEN: Self = {
        let mut words = [u64::MAX >> 1; WORDS];
        words[WORDS - 1] = LAST_WORD;
        Self(words)
    };

    /// A cell's word, and the place of its lowest bit.
    #[inline(always)]
    pub(crate) const fn locate(cell: usize) -> (usize, usize) {
        (cell / CELLS_PER_WORD, cell % CELLS_PER_WORD * 9)
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, cell: usize) -> u32 {
        let (word, shift) = Self::locate(cell);
        (self.0[word] >> shift) as u32 & 0x1ff
    }

    #[inline(always)]
    pub(crate) fn set_candidates(&mut self, cell: usize, digits: u32) {
        let (word, shift) = Self::locate(cell);
        self.0[word] = self.0[word] & !(0x1ff << shift) | u64::from(digits & 0x1ff) << shift;
    }

    /// The node without the candidates of its filled cells. Every cell must have a candidate.
    ///
    /// ```text
    /// cell                          000101000    000001000
    /// less its lowest candidate     000100000    000000000
    /// ninth bit: is anything left?  100000000    000000000
    /// spread over the cell          111111111    000000000
    /// ```
    #[inline(always)]
    pub(crate) fn open_cells(&self) -> Self {
        let mut open = *self;
        for (word, in_use) in open.0.iter_mut().zip(Self::OPEN.0) {
            *word &= in_use;
            let rest = *word & word.wrapping_sub(LOWEST);
            let ninth = (((rest & (0xff * LOWEST)) + 0xff * LOWEST) | rest) & LOWEST << 8;
            *word &= (ninth << 1) - (ninth >> 8);
        }
        open
    }

    #[inline(always)]
    pub(crate) fn has_open_cells_of(&self, other: &Self) -> bool {
        let (own, other) = (self.open_cells().0, other.open_cells().0);
        own.iter().zip(other).fold(0, |differences, (own, other)| differences | own ^ other) == 0
    }

    /// The first cell with a candidate, of a node from [`Self::open_cells`] that has one.
    #[inline(always)]
    pub(crate) fn first_cell(&self) -> usize {
        let words =
            self.0.iter().rev().fold(0_u32, |words, &word| words << 1 | u32::from(word != 0));
        let word = words.trailing_zeros() as usize;
        CELLS_PER_WORD * word + self.0[word].trailing_zeros() as usize / 9
    }

    /// Takes a 9x9 puzzle.
    #[inline(always)]
    pub(crate) fn set_puzzle(&mut self, puzzle: &Puzzle, simd: Simd) {
        match puzzle {
            Puzzle::Givens(grid) => self.set_givens(grid.as_classic().expect("9x9"), simd),
            Puzzle::Variant(variant) => variant.refuse(),
            Puzzle::Pencilmarks(candidates) => {
                for (cell, &digits) in candidates.masks().iter().enumerate() {
                    self.set_candidates(cell, digits);
                }
            }
        }
    }

    /// Leaves each given cell its digit, and each blank all nine.
    #[inline(always)]
    pub(crate) fn set_givens(&mut self, cells: &Cells, simd: Simd) {
        simd.run(Encode(cells, self));
    }

    /// The digits of a node that has one candidate in each cell.
    #[inline(always)]
    pub(crate) fn write_digits(&self, cells: &mut Cells, simd: Simd) {
        simd.run(Decode(self, cells));
    }
}

/// For each bit of a digit's binary value, the candidates that have it set.
const HAVING_BIT: [u64; 4] = [0b1_0101_0101, 0b0_0110_0110, 0b0_0111_1000, 0b1_1000_0000];

/// Turning bytes into nine-bit fields moves cell `i` up by `i` bits: by 4, 2 and 1 in turn.
/// These are the cells that move in each step, where they lie before it.
///
/// ```text
/// cell    6 5 4 3 2 1 0
/// by 4    x x x
/// by 2    x     x x
/// by 1      x   x   x
/// ```
const MOVES: [(u64, u32); 3] = [
    (0xf << 32 | 0xf << 40 | 0xf << 48, 4),
    (0xf << 16 | 0xf << 24 | 0xf << 52, 2),
    (0xf << 8 | 0xf << 26 | 0xf << 44, 1),
];

struct Encode<'a>(&'a Cells, &'a mut Node);
struct Decode<'a>(&'a Node, &'a mut Cells);

impl Kernel for Encode<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(cells, node) = self;
        let load = |at: usize| u64::from_le_bytes(*cells[at..].first_chunk().expect("in range"));
        let (step, lowest) = (2 * V::PARTS, V::splat(LOWEST));
        unroll!(vector in 0..6, {
            let words = (vector * step).min(WORDS)..((vector + 1) * step).min(WORDS);
            // The words are gathered in registers, as a wide load would wait for narrow stores.
            let mut line = CacheLine::default();
            for (place, word) in words.clone().enumerate() {
                line.words_mut()[place] =
                    if word < WORDS - 1 { load(CELLS_PER_WORD * word) } else { load(73) >> 32 };
            }
            let mut digits = V::from_line(line) & V::splat(u64::MAX >> 8);
            unroll!(level in 0..3, {
                let (moving, bits) = (V::splat(MOVES[level].0), MOVES[level].1);
                digits = V::or_and_not((digits & moving).shift_up(bits), digits, moving);
            });
            let (mut mismatch, mut given) = (V::splat(0), V::splat(0));
            unroll!(bit in 0..4, {
                let set = digits.shift_down(bit as u32) & lowest;
                let whole_cells = set.shift_up(9).minus(set);
                mismatch = V::or_xor(mismatch, whole_cells, V::splat(HAVING_BIT[bit] * LOWEST));
                given = given | whole_cells;
            });
            let line = (!(mismatch & given)).to_line();
            node.0[words.clone()].copy_from_slice(&line.words()[..words.len()]);
        });
    }
}

impl Kernel for Decode<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(node, cells) = self;
        let (step, ninth) = (2 * V::PARTS, V::splat(LOWEST << 8));
        unroll!(vector in 0..6, {
            let words = (vector * step).min(WORDS)..((vector + 1) * step).min(WORDS);
            let mut line = CacheLine::default();
            line.words_mut()[..words.len()].copy_from_slice(&node.0[words.clone()]);
            let (candidates, mut digits) = (V::from_line(line), V::splat(0));
            unroll!(bit in 0..4, {
                // Subtracting a nonzero field from 256 clears its ninth bit.
                let left = ninth.minus(candidates & V::splat(HAVING_BIT[bit] * LOWEST));
                digits = digits | (ninth & !left).shift_down(8 - bit as u32);
            });
            unroll!(level in [2, 1, 0], {
                let (moved, bits) = (V::splat(MOVES[level].0 << MOVES[level].1), MOVES[level].1);
                digits = V::or_and_not((digits & moved).shift_down(bits), digits, moved);
            });
            let line = digits.to_line();
            for (place, word) in words.enumerate() {
                let length = if word < WORDS - 1 { 8 } else { 4 };
                let bytes = line.words()[place].to_le_bytes();
                cells[CELLS_PER_WORD * word..][..length].copy_from_slice(&bytes[..length]);
            }
        });
    }
}
