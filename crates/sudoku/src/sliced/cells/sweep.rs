//! Deduction: one pass over the boxes, each seeing its neighbours' latest state.

use ludograph_base::bits::Vector;

use crate::sliced::gates::{AllTriads, BOX_ORDER, Triads, allowed, triads_of};
use crate::sliced::lanes::Found;

/// By cell, then digit.
pub(super) type Candidates<V> = [[V; 9]; 81];

/// The 21 cells from a box's first to its last.
#[inline(always)]
pub(super) fn span<V>(candidates: &mut Candidates<V>, box_index: usize) -> &mut [[V; 9]; 21] {
    candidates[box_index / 3 * 27 + box_index % 3 * 3..].first_chunk_mut().expect("in range")
}

/// Where a box's cell lies in its span.
#[inline(always)]
pub(super) const fn at(cell: usize) -> usize {
    cell / 3 * 9 + cell % 3
}

#[inline(always)]
pub(super) fn places<V: Vector>(span: &[[V; 9]; 21], digit: usize) -> [V; 9] {
    let mut places = [span[0][digit]; 9];
    unroll!(cell in 0..9, { places[cell] = span[at(cell)][digit] });
    places
}

#[inline(always)]
pub(super) fn find_triads<V: Vector>(candidates: &mut Candidates<V>, triads: &mut AllTriads<V>) {
    for (box_index, triads) in triads.iter_mut().enumerate() {
        let span = span(candidates, box_index);
        for (digit, triads) in triads.iter_mut().enumerate() {
            *triads = triads_of(&places(span, digit));
        }
    }
}

#[inline(always)]
pub(super) fn sweep<V: Vector>(
    candidates: &mut Candidates<V>,
    triads: &mut AllTriads<V>,
) -> Found<V> {
    let none = V::splat(0);
    let mut found = Found { alive: !none, open: none, changed: none };
    for box_index in BOX_ORDER {
        let span = span(candidates, box_index);
        let unplaced = restrict_by_neighbours(span, triads, box_index, &mut found);
        place_singles(span, &unplaced, &mut triads[box_index], &mut found);
    }
    found
}

/// Removes what the other boxes of the band and stack rule out.
/// Returns, for each digit, whether it still has several places.
#[inline(always)]
fn restrict_by_neighbours<V: Vector>(
    span: &mut [[V; 9]; 21],
    triads: &AllTriads<V>,
    box_index: usize,
    found: &mut Found<V>,
) -> [V; 9] {
    let mut unplaced = [found.alive; 9];
    for digit in 0..9 {
        let allowed = allowed(triads, box_index, digit);
        let mut places = places(span, digit);
        unroll!(cell in 0..9, {
            places[cell] = V::and3(places[cell], allowed[cell / 3], allowed[3 + cell % 3]);
            span[at(cell)][digit] = places[cell];
        });
        let [top, middle, bottom, left, centre, right] = triads_of(&places);
        unplaced[digit] = V::majority(top, middle, bottom) | V::majority(left, centre, right);
        found.alive = found.alive & V::or3(top, middle, bottom);
    }
    unplaced
}

/// Hidden and naked singles within a box.
#[inline(always)]
fn place_singles<V: Vector>(
    span: &mut [[V; 9]; 21],
    unplaced: &[V; 9],
    triads: &mut [Triads<V>; 9],
    found: &mut Found<V>,
) {
    // For each cell: whether it has several digits, and whether it is some digit's only place.
    let (mut open, mut claimed) = ([found.open; 9], [found.open; 9]);
    // `black_box` stops the compiler from unrolling this loop, which would run out of registers.
    for row in 0..std::hint::black_box(3).min(3) {
        unroll!(column in 0..3, {
            let (cell, digits) = (3 * row + column, &span[9 * row + column]);
            let [low, middle, high, first, second, third] = triads_of(digits);
            open[cell] = V::majority(low, middle, high) | V::majority(first, second, third);
            found.alive = found.alive & V::or3(low, middle, high);
            found.open = found.open | open[cell];
            claimed[cell] = digits[0] & !unplaced[0];
            unroll!(digit in [1, 2, 3, 4, 5, 6, 7, 8], {
                claimed[cell] = V::or_and_not(claimed[cell], digits[digit], unplaced[digit]);
            });
        });
    }
    for digit in 0..9 {
        let mut places = places(span, digit);
        let mut fills_a_cell = places[0] & !open[0];
        unroll!(cell in [1, 2, 3, 4, 5, 6, 7, 8], {
            fills_a_cell = V::or_and_not(fills_a_cell, places[cell], open[cell]);
        });
        unroll!(cell in 0..9, {
            let unclaimed = V::unless_both(places[cell], claimed[cell], unplaced[digit]);
            places[cell] = V::unless_both(unclaimed, fills_a_cell, open[cell]);
            span[at(cell)][digit] = places[cell];
        });
        let now = triads_of(&places);
        let mut changed = now[0] ^ triads[digit][0];
        unroll!(line in [1, 2, 3, 4, 5], { changed = V::or_xor(changed, now[line], triads[digit][line]) });
        found.changed = found.changed | changed;
        triads[digit] = now;
    }
}
