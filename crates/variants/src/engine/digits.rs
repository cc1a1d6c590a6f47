//! Sets of digits as 16-bit masks, in which the lowest bit is digit 1.

use std::sync::OnceLock;

use ludograph_base::bits::ones;

/// The set of one digit.
#[inline(always)]
pub(super) fn bit(digit: i32) -> u16 {
    1 << (digit - 1)
}

/// The digits from `low` to `high`. Either may lie outside 1 to 16.
#[inline(always)]
pub(super) fn span(low: i32, high: i32) -> u16 {
    let up_to = |digit: i32| ((1u32 << digit.clamp(0, 16)) - 1) as u16;
    up_to(high) & !up_to(low - 1)
}

#[inline(always)]
pub(super) fn lowest(set: u16) -> i32 {
    set.trailing_zeros() as i32 + 1
}

#[inline(always)]
pub(super) fn highest(set: u16) -> i32 {
    16 - set.leading_zeros() as i32
}

/// The digits of a set, rising.
#[inline(always)]
pub(super) fn each(set: u16) -> impl Iterator<Item = i32> + Clone {
    ones(set.into()).map(|index| index as i32 + 1)
}

/// The digits of `set` that pass a test.
pub(super) fn select(set: u16, test: impl Fn(i32) -> bool) -> u16 {
    each(set).filter(|&digit| test(digit)).fold(0, |chosen, digit| chosen | bit(digit))
}

/// Every set of the digits of one grid size, sorted by size and then by total.
pub(super) struct Combinations {
    /// Zeros follow the last set, so that a whole vector can be loaded from any position.
    sets: Vec<u16>,
    /// Where the sets of each size and total start.
    starts: Vec<u32>,
}

/// More than any total of distinct digits.
const TOTALS: usize = 138;

impl Combinations {
    #[inline]
    pub(super) fn of(side: usize) -> &'static Self {
        static TABLES: [OnceLock<Combinations>; 17] = [const { OnceLock::new() }; 17];
        TABLES[side].get_or_init(|| {
            let key =
                |set: u16| set.count_ones() as usize * TOTALS + each(set).sum::<i32>() as usize;
            let mut sets: Vec<u16> = (0..=span(1, side as i32)).collect();
            sets.sort_by_cached_key(|&set| key(set));
            let mut starts = vec![0; 17 * TOTALS + 1];
            sets.iter().for_each(|&set| starts[key(set) + 1] += 1);
            (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
            sets.extend([0; 16]);
            Self { sets, starts }
        })
    }

    /// A slice that begins with the sets of `size` digits whose totals are from `low` to `high`,
    /// and how many those are.
    #[inline(always)]
    pub(super) fn padded(&self, size: usize, low: i32, high: i32) -> (&[u16], usize) {
        let start = |total: i32| {
            self.starts[size * TOTALS + total.clamp(0, TOTALS as i32 - 1) as usize] as usize
        };
        (&self.sets[start(low)..], start(high + 1).saturating_sub(start(low)))
    }

    /// The sets of `size` digits.
    pub(super) fn of_size(&self, size: usize) -> &[u16] {
        if size > 16 {
            return &[];
        }
        let (sets, count) = self.padded(size, 0, TOTALS as i32);
        &sets[..count]
    }

    /// The sets of any size with this total.
    pub(super) fn with_total(&self, total: i32) -> impl Iterator<Item = u16> {
        (0..=16).flat_map(move |size| {
            let (sets, count) = self.padded(size, total, total);
            sets[..count].iter().copied()
        })
    }
}
