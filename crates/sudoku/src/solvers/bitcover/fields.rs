//! A band of one digit's candidates in a word, and arithmetic on all its fields at once.
//!
//! A band is a row of boxes. A triad is the part of a row inside a box. With 3x3 boxes:
//!
//! ```text
//! bit    26 ... 18    17 ...  9    8 7 6  5 4 3  2 1 0
//!        row 2        row 1        row 0
//!                                  box 2  box 1  box 0
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::digit::{
    Pruned, {self},
};

/// Boxes of 2x12 cells make the most bands.
pub(super) const MAX_BANDS: usize = 12;

pub(super) trait Word:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    fn truncate(wide: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn lowest(self) -> usize;

    /// The places of the set bits, lowest first.
    #[inline(always)]
    fn places(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = (self != Self::ZERO).then(|| self.lowest());
            self = self & self.minus(Self::ONE);
            place
        })
    }
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    )*};
}
words!(u32, u64, u128);

/// A word cut into equal fields.
#[derive(Clone, Copy)]
pub(super) struct Fields<W> {
    width: usize,
    /// The lowest bit of each field.
    pub(super) bottoms: W,
    /// The highest bit of each field.
    pub(super) tops: W,
}

impl<W: Word> Fields<W> {
    #[inline(always)]
    fn new(width: usize, bottoms: u128) -> Self {
        Self { width, bottoms: W::truncate(bottoms), tops: W::truncate(bottoms << (width - 1)) }
    }

    /// The top bit of each field that is not empty. Adding ones to its lower bits carries into it.
    #[inline(always)]
    pub(super) fn occupied(self, word: W) -> W {
        let lower = self.tops.minus(self.bottoms);
        ((word & lower).plus(lower) | word) & self.tops
    }

    /// Widens top bits to whole fields.
    #[inline(always)]
    pub(super) fn widen(self, tops: W) -> W {
        (tops << 1).minus(tops >> (self.width - 1))
    }

    /// Every field that is not empty, filled.
    #[inline(always)]
    pub(super) fn touched(self, word: W) -> W {
        self.widen(self.occupied(word))
    }

    /// Each field without its lowest set bit. The top bits stop borrows between fields.
    #[inline(always)]
    pub(super) fn but_lowest(self, word: W) -> W {
        word & (word | self.tops).minus(self.bottoms)
    }

    /// The bits that are alone in their fields.
    #[inline(always)]
    pub(super) fn lone(self, word: W) -> W {
        word & !self.touched(self.but_lowest(word))
    }
}

/// The size of a box, no taller than wide, so that a band has at most 125 cells.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
    row_bottoms: u128,
    triad_bottoms: u128,
}

impl Size {
    pub(super) const fn new(rows: usize, columns: usize) -> Self {
        let band = (1 << (rows * rows * columns)) - 1;
        let row_bottoms = band / ((1 << (rows * columns)) - 1);
        Self { rows, columns, row_bottoms, triad_bottoms: band / ((1 << columns) - 1) }
    }
}

/// The size as a type, so that the usual ones compile to constants and unrolled loops.
pub(super) trait Geometry: Copy {
    type Word: Word;
    fn size(self) -> Size;

    #[inline(always)]
    fn prune(self, words: &mut [Self::Word]) -> Pruned {
        digit::prune(self, words)
    }

    #[inline(always)]
    fn side(self) -> usize {
        self.size().rows * self.size().columns
    }

    #[inline(always)]
    fn bands(self) -> usize {
        self.size().columns
    }

    #[inline(always)]
    fn rows(self) -> Fields<Self::Word> {
        Fields::new(self.side(), self.size().row_bottoms)
    }

    #[inline(always)]
    fn triads(self) -> Fields<Self::Word> {
        Fields::new(self.size().columns, self.size().triad_bottoms)
    }

    #[inline(always)]
    fn first_row(self) -> Self::Word {
        Word::truncate((1 << self.side()) - 1)
    }

    /// The columns that occur in any row of a band, and those that occur in several.
    #[inline(always)]
    fn fold(self, band: Self::Word) -> (Self::Word, Self::Word) {
        let (once, twice) = repeats((0..self.size().rows).map(|row| band >> (row * self.side())));
        (once & self.first_row(), twice & self.first_row())
    }

    /// Copies the first row to the others.
    #[inline(always)]
    fn unfold(self, row: Self::Word) -> Self::Word {
        row.times(self.rows().bottoms)
    }
}

/// The bits set in any word, and those set in several.
#[inline(always)]
pub(super) fn repeats<W: Word>(words: impl Iterator<Item = W>) -> (W, W) {
    words.fold((W::ZERO, W::ZERO), |(once, twice), word| (once | word, twice | once & word))
}

#[derive(Clone, Copy)]
pub(super) struct Square<W, const BOX: usize>(pub(super) W);

impl<W: Word, const BOX: usize> Geometry for Square<W, BOX> {
    type Word = W;

    #[inline(always)]
    fn size(self) -> Size {
        const { Size::new(BOX, BOX) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Any<W>(pub(super) W, pub(super) Size);

impl<W: Word> Geometry for Any<W> {
    type Word = W;

    #[inline(always)]
    fn size(self) -> Size {
        self.1
    }
}
