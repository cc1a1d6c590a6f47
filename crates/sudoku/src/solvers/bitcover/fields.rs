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
    pub(super) fn new(width: usize, bottoms: u128) -> Self {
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

/// The bits set in any word, and those set in several.
#[inline(always)]
pub(super) fn repeats<W: Word>(words: impl Iterator<Item = W>) -> (W, W) {
    words.fold((W::ZERO, W::ZERO), |(once, twice), word| (once | word, twice | once & word))
}
