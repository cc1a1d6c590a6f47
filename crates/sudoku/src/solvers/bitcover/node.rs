//! One node of the search: its deductions and its choice of a branch.

use super::cell_at;
use super::fields::{Word, repeats};
use super::geometry::{Geometry, MAX_BANDS};
use crate::{Puzzle, Shape};

/// A digit, counted from 0, in a cell.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    digit: usize,
    band: usize,
    place: usize,
}

/// A view of the words of a node. `live` and `placed` have one for each digit and band.
pub(super) struct Node<'a, G: Geometry> {
    geometry: G,
    /// The options that are neither taken nor ruled out. Those in a cell that has been filled are
    /// removed when their digit is next updated.
    live: &'a mut [G::Word],
    placed: &'a mut [G::Word],
    /// The blank cells of each band.
    open: &'a mut [G::Word],
    /// The digits that need an update, besides those still live in a filled cell.
    stale: &'a mut G::Word,
}

impl<'a, W: Word, G: Geometry<Word = W>> Node<'a, G> {
    #[inline(always)]
    pub(super) fn words(geometry: G) -> usize {
        (2 * geometry.side() + 1) * geometry.bands() + 1
    }

    #[inline(always)]
    pub(super) fn new(geometry: G, words: &'a mut [W]) -> Self {
        let planes = geometry.side() * geometry.bands();
        let (live, rest) = words[..Self::words(geometry)].split_at_mut(planes);
        let (placed, rest) = rest.split_at_mut(planes);
        let (open, rest) = rest.split_at_mut(geometry.bands());
        Self { geometry, live, placed, open, stale: &mut rest[0] }
    }

    /// Fills a zeroed node. Returns false if a digit is given twice in a row.
    #[inline(always)]
    pub(super) fn load(&mut self, puzzle: &Puzzle) -> bool {
        let (geometry, shape) = (self.geometry, puzzle.shape());
        let (bands, rows) = (geometry.bands(), geometry.rows());
        let places = 0..geometry.size().rows * geometry.side();
        *self.stale = geometry.first_row();
        let mut twice = W::ZERO;
        for band in 0..bands {
            match puzzle {
                Puzzle::Givens(grid) => {
                    let digit =
                        |place| usize::from(grid.cells()[cell_at(geometry, shape, band, place)]);
                    let given = |place| W::truncate((digit(place) != 0).into()) << place;
                    let filled =
                        places.clone().fold(W::ZERO, |filled, place| filled | given(place));
                    for place in filled.places() {
                        let word = &mut self.placed[(digit(place) - 1) * bands + band];
                        *word = *word | W::ONE << place;
                    }
                    self.open[band] = rows.widen(rows.tops) & !filled;
                    for index in (0..geometry.side()).map(|digit| digit * bands + band) {
                        twice = twice | rows.but_lowest(self.placed[index]);
                        self.live[index] = self.open[band] & !rows.touched(self.placed[index]);
                    }
                }
                Puzzle::Variant(variant) => variant.refuse(),
                Puzzle::Pencilmarks(candidates) => {
                    self.open[band] = rows.widen(rows.tops);
                    for place in places.clone() {
                        for digit in
                            candidates.masks()[cell_at(geometry, shape, band, place)].places()
                        {
                            let word = &mut self.live[digit * bands + band];
                            *word = *word | W::ONE << place;
                        }
                    }
                }
            }
        }
        twice == W::ZERO
    }

    /// Applies the rules until nothing changes. Returns false if an item has no option left.
    #[inline(always)]
    pub(super) fn deduce(&mut self) -> bool {
        loop {
            let mut quiet = true;
            for digit in 0..self.geometry.side() {
                let live = &self.live[digit * self.geometry.bands()..][..self.geometry.bands()];
                let flag = *self.stale & W::ONE << digit;
                let news = live.iter().zip(&*self.open).fold(flag, |news, (&l, &o)| news | l & !o);
                if news != W::ZERO {
                    quiet = false;
                    if !self.update_digit(digit) {
                        return false;
                    }
                }
            }
            if !self.update_cells() {
                return false;
            }
            if quiet && *self.stale == W::ZERO {
                return true;
            }
        }
    }

    /// Prunes a digit's options, and takes each that is alone in its row.
    #[inline(always)]
    fn update_digit(&mut self, digit: usize) -> bool {
        let (bands, rows) = (self.geometry.bands(), self.geometry.rows());
        let live = &mut self.live[digit * bands..][..bands];
        let placed = &mut self.placed[digit * bands..][..bands];
        let mut words = [W::ZERO; MAX_BANDS];
        for band in 0..bands {
            words[band] = live[band] & self.open[band] | placed[band];
        }
        let pruned = self.geometry.prune(&mut words[..bands]);
        for band in 0..bands {
            placed[band] = rows.lone(words[band]);
            live[band] = words[band] ^ placed[band];
            self.open[band] = self.open[band] & !placed[band];
        }
        let flag = W::truncate((!pruned.settled).into()) << digit;
        *self.stale = *self.stale & !(W::ONE << digit) | flag;
        pruned.possible
    }

    #[inline(always)]
    fn digits_in(&self, band: usize) -> impl Iterator<Item = W> {
        (0..self.geometry.side()).map(move |digit| self.live[digit * self.geometry.bands() + band])
    }

    /// One pass over the cell items. A cell's only option becomes its row's only option.
    #[inline(always)]
    fn update_cells(&mut self) -> bool {
        let (bands, rows) = (self.geometry.bands(), self.geometry.rows());
        let mut singles = [W::ZERO; MAX_BANDS];
        let (mut fault, mut any) = (W::ZERO, W::ZERO);
        for (band, singles) in singles[..bands].iter_mut().enumerate() {
            let (once, twice) = repeats(self.digits_in(band));
            fault = fault | self.open[band] & !once;
            *singles = self.open[band] & !twice;
            any = any | *singles;
        }
        if fault == W::ZERO && any != W::ZERO {
            for (digit, live) in self.live.chunks_exact_mut(bands).enumerate() {
                let mut any = W::ZERO;
                for (live, &singles) in live.iter_mut().zip(&singles) {
                    let forced = *live & singles;
                    fault = fault | rows.but_lowest(forced);
                    *live = *live & !rows.touched(forced) | forced;
                    any = any | forced;
                }
                *self.stale = *self.stale | W::truncate((any != W::ZERO).into()) << digit;
            }
        }
        fault == W::ZERO
    }

    /// An option of an item that has few, or `None` if the grid is full. Call it after `deduce`.
    #[inline(always)]
    pub(super) fn choose(&self) -> Option<Choice> {
        if self.open.iter().all(|&open| open == W::ZERO) {
            return None;
        }
        let in_cell = |(band, place): (usize, usize)| {
            let digit = self.digits_in(band).position(|live| live >> place & W::ONE != W::ZERO);
            Choice { digit: digit.expect("an open cell has candidates"), band, place }
        };
        let pair = self.busiest_pair().map(in_cell).or_else(|| self.pair_in_row());
        Some(pair.unwrap_or_else(|| in_cell(self.fewest_candidates())))
    }

    /// The cell of two candidates whose houses hold the most such cells: either digit in it is
    /// likely to force others.
    #[inline(always)]
    fn busiest_pair(&self) -> Option<(usize, usize)> {
        let (size, side) = (self.geometry.size(), self.geometry.side());
        let mut pairs = [W::ZERO; MAX_BANDS];
        let mut counts = [[0u8; 32]; 3];
        let houses = |band: usize, place: usize| {
            let (row, column) = (place as u8 / side as u8, place as u8 % side as u8);
            let first = (band * size.rows) as u8;
            [first + row, column, first + column / size.columns as u8].map(|i| usize::from(i & 31))
        };
        for (band, pairs) in pairs[..self.geometry.bands()].iter_mut().enumerate() {
            let count = |(a, b, c): (W, W, W), live| (a | live, b | a & live, c | b & live);
            let (_, _, thrice) = self.digits_in(band).fold((W::ZERO, W::ZERO, W::ZERO), count);
            *pairs = self.open[band] & !thrice;
            for place in pairs.places() {
                counts.iter_mut().zip(houses(band, place)).for_each(|(counts, i)| counts[i] += 1);
            }
        }
        let mut best = 0;
        for (band, pairs) in pairs[..self.geometry.bands()].iter().enumerate() {
            for place in pairs.places() {
                let [row, column, box_] = houses(band, place);
                let score = counts[0][row] + counts[1][column] + counts[2][box_];
                best = best.max(usize::from(score) << 16 | band << 8 | place);
            }
        }
        (best != 0).then_some((best >> 8 & 255, best & 255))
    }

    /// A digit with two places in a row.
    #[inline(always)]
    fn pair_in_row(&self) -> Option<Choice> {
        let (bands, rows) = (self.geometry.bands(), self.geometry.rows());
        self.live.iter().enumerate().find_map(|(index, &live)| {
            let place = rows.lone(rows.but_lowest(live)).places().next()?;
            Some(Choice { digit: index / bands, band: index % bands, place })
        })
    }

    fn fewest_candidates(&self) -> (usize, usize) {
        let in_band = |band: usize| {
            // Each cell's number of candidates, in binary across five words.
            let mut counter = [W::ZERO; 5];
            for mut carry in self.digits_in(band) {
                for bit in &mut counter {
                    (*bit, carry) = (*bit ^ carry, *bit & carry);
                }
            }
            let narrow = |(count, cells): (usize, W), &bit: &W| match cells & !bit {
                without if without != W::ZERO => (2 * count, without),
                _ => (2 * count + 1, cells),
            };
            let (count, cells) = counter.iter().rev().fold((0, self.open[band]), narrow);
            Some((count, band, cells.places().next()?))
        };
        let best = (0..self.geometry.bands()).filter_map(in_band).min();
        best.map(|(_, band, place)| (band, place)).expect("a cell is open")
    }

    #[inline(always)]
    pub(super) fn take(&mut self, choice: Choice) {
        let bit = W::ONE << choice.place;
        self.clear(choice, self.geometry.rows().touched(bit) ^ bit);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, choice: Choice) {
        self.clear(choice, W::ONE << choice.place);
    }

    #[inline(always)]
    fn clear(&mut self, Choice { digit, band, .. }: Choice, options: W) {
        let live = &mut self.live[digit * self.geometry.bands() + band];
        *live = *live & !options;
        *self.stale = W::ONE << digit;
    }

    /// Writes out a full grid.
    #[inline(always)]
    pub(super) fn write_digits(&self, shape: Shape, cells: &mut [u8]) {
        for (digit, placed) in (1..).zip(self.placed.chunks_exact(self.geometry.bands())) {
            for (band, placed) in placed.iter().enumerate() {
                for place in placed.places().take(self.geometry.size().rows) {
                    cells[cell_at(self.geometry, shape, band, place)] = digit;
                }
            }
        }
    }
}
