//! The size of a grid as a type, and the deductions about one digit that work at any size.

use super::fields::{Fields, Word, repeats};

/// Boxes of 2x12 cells make the most bands.
pub(super) const MAX_BANDS: usize = 12;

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
        prune(self, words)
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

pub(super) struct Pruned {
    /// No item has been seen without an option.
    pub(super) possible: bool,
    /// Another pass would change nothing.
    pub(super) settled: bool,
}

/// One pass over a digit's bands, for any size.
#[inline(always)]
fn prune<W: Word>(geometry: impl Geometry<Word = W>, words: &mut [W]) -> Pruned {
    let (bands, rows, triads) = (geometry.bands(), geometry.rows(), geometry.triads());
    let (mut columns, mut pointed) = ([W::ZERO; MAX_BANDS], [W::ZERO; MAX_BANDS]);
    for band in 0..bands {
        columns[band] = geometry.fold(words[band]).0;
        pointed[band] = triads.lone(columns[band]);
    }
    let (anywhere, shared) = repeats(columns[..bands].iter().copied());
    let (all_pointed, pointed_twice) = repeats(pointed[..bands].iter().copied());
    let mut fault = anywhere ^ geometry.first_row() | pointed_twice;
    let mut changed = W::ZERO;
    for band in 0..bands {
        // A column that only this band can serve claims its box. A box confined to one column
        // takes it from the other bands.
        let claimed = columns[band] & !shared;
        let lost = triads.touched(claimed) & !claimed | all_pointed & !pointed[band];
        let word = words[band] & !geometry.unfold(lost);

        // The same for rows and boxes, on one bit for each triad.
        let held = triads.occupied(word);
        let (boxes, shared_boxes) = geometry.fold(held);
        let claiming = rows.lone(held);
        let pointing = held & !geometry.unfold(shared_boxes);
        let (taken, taken_twice) = geometry.fold(claiming);
        let lost = geometry.unfold(taken) & !claiming | rows.touched(pointing) & !pointing;
        let word = word & triads.widen(held & !lost);

        fault = fault | rows.occupied(word) ^ rows.tops;
        fault = fault | boxes ^ triads.tops & geometry.first_row();
        fault = fault | triads.but_lowest(claimed) | taken_twice | rows.but_lowest(pointing);
        changed = changed | word ^ words[band];
        words[band] = word;
    }
    Pruned { possible: fault == W::ZERO, settled: changed == W::ZERO }
}
