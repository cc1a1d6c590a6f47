//! Where each lane guesses.

use ludograph_base::bits::Vector;

use super::sweep::Candidates;
use crate::sliced::gates::{count, set_to, sum};

/// The chosen cell is encoded as `16 * row + column`.
pub(super) const CHOICE_BITS: usize = 8;

/// The scratch vectors that `choose` needs: two for each cell and four for each house.
pub(super) const ROOM: usize = 2 * 81 + 4 * 27;

/// Picks a cell with two candidates, or three, or more; among those, the one where a guess
/// has most to act on: two-candidate cells in its row and column, and open cells in its box.
/// Scoring by shared digits saves hardly more guesses and costs a sweep's time.
///
/// `room` is overwritten. Arrays on the stack would have to be cleared, and crowd the cache.
#[inline(always)]
pub(super) fn choose<V: Vector>(
    candidates: &Candidates<V>,
    room: &mut [V; ROOM],
) -> [V; CHOICE_BITS] {
    let none = V::splat(0);
    let (class, houses) = room.split_at_mut(2 * 81);
    // A cell's class is 3 with two candidates, 2 with three, 1 with more and 0 with one.
    let class: &mut [[V; 2]; 81] = class.as_chunks_mut().0.as_mut_array().expect("two a cell");
    for (class, digits) in class.iter_mut().zip(candidates) {
        let [ones, twos, fours, eights] = count(digits);
        let few = twos & !(fours | eights);
        *class = [V::unless_both(V::or3(twos, fours, eights), few, ones), few];
    }
    let houses: &mut [[[V; 4]; 9]; 3] =
        houses.as_chunks_mut().0.as_chunks_mut().0.as_mut_array().expect("four a house");
    for house in 0..9 {
        let mut cells = [[none; 9]; 3];
        unroll!(i in 0..9, {
            let (in_row, in_column) = (class[9 * house + i], class[9 * i + house]);
            let in_box = class[house / 3 * 27 + house % 3 * 3 + i / 3 * 9 + i % 3];
            cells[0][i] = in_row[0] & in_row[1];
            cells[1][i] = in_column[0] & in_column[1];
            cells[2][i] = in_box[0] | in_box[1];
        });
        unroll!(kind in 0..3, { houses[kind][house] = count(&cells[kind]) });
    }
    let [rows, columns, boxes] = &*houses;

    // The key is the cell's class above its score.
    let (mut best, mut choice) = ([none; 7], [none; CHOICE_BITS]);
    for row in 0..9 {
        let mut better_in_row = none;
        unroll!(stack in 0..3, {
            let row_and_box: [V; 5] = sum(&rows[row], &boxes[row / 3 * 3 + stack]);
            unroll!(place in 0..3, {
                let column = 3 * stack + place;
                let mut key: [V; 7] = sum(&row_and_box, &columns[column]);
                [key[5], key[6]] = class[9 * row + column];
                let mut better = key[0] & !best[0];
                unroll!(bit in [1, 2, 3, 4, 5, 6], { better = V::exceeds(key[bit], best[bit], better) });
                unroll!(bit in 0..7, { best[bit] = V::select(better, key[bit], best[bit]) });
                unroll!(bit in 0..4, { choice[bit] = set_to(choice[bit], column >> bit, better) });
                better_in_row = better_in_row | better;
            });
        });
        unroll!(bit in 0..4, { choice[4 + bit] = set_to(choice[4 + bit], row >> bit, better_in_row) });
    }
    choice
}
