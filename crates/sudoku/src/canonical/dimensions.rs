//! The sizes that the search is compiled for.

use crate::shape::Shape;

/// A grid's dimensions: constants for 9x9, so that its loops unroll.
pub(super) trait Dimensions: Copy {
    /// The rows in a band, which is also the number of stacks.
    fn height(self) -> usize;
    /// The columns in a stack, which is also the number of bands.
    fn width(self) -> usize;

    #[inline]
    fn side(self) -> usize {
        self.height() * self.width()
    }

    /// The columns of a stack, as a mask.
    #[inline]
    fn stack(self, stack: usize) -> u32 {
        ((1 << self.width()) - 1) << (stack * self.width())
    }

    /// How many of `columns` lie in a stack.
    #[inline]
    fn count(self, columns: u32, stack: usize) -> usize {
        (columns & self.stack(stack)).count_ones() as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Classic;

impl Dimensions for Classic {
    #[inline]
    fn height(self) -> usize {
        3
    }

    #[inline]
    fn width(self) -> usize {
        3
    }

    #[inline]
    fn count(self, columns: u32, stack: usize) -> usize {
        [0, 1, 1, 2, 1, 2, 2, 3][(columns >> (3 * stack) & 7) as usize]
    }
}

impl Dimensions for Shape {
    fn height(self) -> usize {
        self.box_rows()
    }

    fn width(self) -> usize {
        self.box_columns()
    }
}
