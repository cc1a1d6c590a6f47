//! Deduction: one pass over the boxes, each seeing its neighbours' latest state.

use std::hint::black_box;

use ludograph_base::bits::Vector;

use crate::sliced::gates::{
    AllTriads, BOX_ORDER, Triads, add, allowed, parallel, several, triads_of,
};
use crate::sliced::lanes::Found;

const PARALLEL: [[usize; 2]; 6] =
    [parallel(0), parallel(1), parallel(2), parallel(3), parallel(4), parallel(5)];

/// The box in hand. It is kept in memory, as it is far too large for the registers.
struct Work<V> {
    triads: [Triads<V>; 9],
    /// For each digit, whether it has several places.
    unplaced: [V; 9],
    /// For each cell, whether it is some digit's only place, and whether it has several digits.
    claimed: [V; 9],
    crowded: [V; 9],
}

#[inline(always)]
pub(super) fn sweep<V: Vector>(triads: &mut AllTriads<V>, is_thorough: bool) -> Found<V> {
    let none = V::splat(0);
    let mut work = Work {
        triads: [[none; 6]; 9],
        unplaced: [none; 9],
        claimed: [none; 9],
        crowded: [none; 9],
    };
    let mut found = Found { alive: !none, open: none, changed: none };
    for (turn, box_index) in BOX_ORDER.into_iter().enumerate() {
        // A lane whose last six boxes did not change has all but surely settled. If it has not,
        // it only guesses a little early, so earlier changes are not worth another sweep.
        if turn == 3 {
            found.changed = none;
        }
        // `black_box` stops the compiler from carrying one stage's vectors to the next on the stack.
        black_box(&mut work).restrict_by_neighbours(triads, box_index, &mut found);
        black_box(&mut work).count_candidates(&mut found);
        if is_thorough {
            black_box(&mut work).place_singles::<true>(&mut triads[box_index], &mut found);
            black_box(&mut work).fill_triads(&mut triads[box_index], &mut found);
        } else {
            black_box(&mut work).place_singles::<false>(&mut triads[box_index], &mut found);
        }
    }
    found
}

/// The numbers below `end`, hidden from the compiler, which would otherwise unroll the loop and
/// run out of registers.
#[inline(always)]
fn rolled(end: usize) -> std::ops::Range<usize> {
    0..black_box(end).min(end)
}

#[inline(always)]
fn parity<V: Vector>(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> V {
    V::xor3(V::xor3(a, b, c), V::xor3(d, e, f), V::xor3(g, h, i))
}

impl<V: Vector> Work<V> {
    /// Takes a box in hand, less what its neighbours rule out, and finds the claimed cells.
    #[inline(always)]
    fn restrict_by_neighbours(
        &mut self,
        all: &AllTriads<V>,
        box_index: usize,
        found: &mut Found<V>,
    ) {
        let mut claimed = [V::splat(0); 9];
        for digit in rolled(9) {
            let mut triads = allowed(all, box_index, digit);
            unroll!(line in 0..6, { triads[line] = triads[line] & all[box_index][digit][line] });
            let unplaced = several(triads);
            unroll!(cell in 0..9, {
                claimed[cell] = V::or_and(claimed[cell], triads[cell / 3] & !unplaced, triads[3 + cell % 3]);
            });
            (self.triads[digit], self.unplaced[digit]) = (triads, unplaced);
            found.open = found.open | unplaced;
        }
        // Claimed cells and unplaced digits add up to nine, unless two digits claim one cell.
        // Testing that the sum is odd catches nearly all such lanes, and saves a fifth of the
        // guesses. The rest end later with an empty cell.
        found.alive = found.alive & (parity(&claimed) ^ parity(&self.unplaced));
        self.claimed = claimed;
    }

    #[inline(always)]
    fn count_candidates(&mut self, found: &mut Found<V>) {
        for row in rolled(3) {
            unroll!(column in 0..3, {
                let mut digits = [found.alive; 9];
                unroll!(digit in 0..9, {
                    digits[digit] = self.triads[digit][row] & self.triads[digit][3 + column];
                });
                let thirds = triads_of(&digits);
                self.crowded[3 * row + column] = several(thirds);
                found.alive = found.alive & V::or3(thirds[0], thirds[1], thirds[2]);
            });
        }
    }

    /// An unplaced digit leaves the claimed cells, and takes a cell that has no other digit.
    #[inline(always)]
    fn place_singles<const THOROUGH: bool>(
        &mut self,
        stored: &mut [Triads<V>; 9],
        found: &mut Found<V>,
    ) {
        let (claimed, crowded) = (self.claimed, self.crowded);
        for digit in rolled(9) {
            let (before, mut places) = (self.triads[digit], claimed);
            unroll!(cell in 0..9, {
                places[cell] = V::and_and_not(before[cell / 3], before[3 + cell % 3], claimed[cell]);
            });
            let mut fills_a_cell = places[0] & !crowded[0];
            unroll!(cell in [1, 2, 3, 4, 5, 6, 7, 8], {
                fills_a_cell = V::or_and_not(fills_a_cell, places[cell], crowded[cell]);
            });
            unroll!(cell in 0..9, {
                places[cell] = V::unless_both(places[cell], fills_a_cell, crowded[cell]);
            });
            let mut now = triads_of(&places);
            // A placed digit has just left its own cell too, and gets it back.
            unroll!(line in 0..6, { now[line] = V::or_and_not(now[line], before[line], self.unplaced[digit]) });
            found.alive = found.alive & V::or3(now[0], now[1], now[2]);
            if THOROUGH {
                self.triads[digit] = now;
            } else {
                unroll!(line in 0..6, { found.changed = V::or_xor(found.changed, now[line], stored[digit][line]) });
                stored[digit] = now;
            }
        }
    }

    /// A triad holds three digits. So once three are confined to it, the others leave it.
    #[inline(always)]
    fn fill_triads(&mut self, stored: &mut [Triads<V>; 9], found: &mut Found<V>) {
        for line in rolled(6) {
            let ([j, k], mut confined) = (PARALLEL[line], [found.alive; 9]);
            unroll!(digit in 0..9, {
                let triads = &self.triads[digit];
                confined[digit] = V::and_not_either(triads[line], triads[j.min(5)], triads[k.min(5)]);
            });
            let [a, b, c, d, e, f, g, h, i] = confined;
            let thirds = [add(a, b, c), add(d, e, f), add(g, h, i)];
            let (ones, carry) = add(thirds[0].0, thirds[1].0, thirds[2].0);
            let (twos, fours) = add(thirds[0].1, thirds[1].1, thirds[2].1);
            found.alive = V::unless_both(found.alive & !fours, twos, carry);
            let is_full = ones & (twos | carry);
            unroll!(digit in 0..9, {
                let now = V::select(is_full, confined[digit], self.triads[digit][line]);
                found.changed = V::or_xor(found.changed, now, stored[digit][line]);
                stored[digit][line] = now;
            });
        }
    }
}
