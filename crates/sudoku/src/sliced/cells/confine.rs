//! The rule that the three cells of a triad hold three digits. It costs too much to run in every
//! sweep.

use ludograph_base::bits::Vector;

use super::sweep::{Candidates, at, places, span};
use crate::sliced::gates::{AllTriads, count, parallel, triads_of};

/// Where a triad has only three candidates left, they leave the rest of its box. The triads must
/// be up to date, and stay so.
#[inline(always)]
pub(super) fn confine_digits<V: Vector>(candidates: &mut Candidates<V>, triads: &mut AllTriads<V>) {
    for (box_index, triads) in triads.iter_mut().enumerate() {
        // Whether each triad has more than three candidates.
        let mut loose = [V::splat(0); 6];
        unroll!(line in 0..6, {
            let mut digits = [loose[line]; 9];
            unroll!(digit in 0..9, { digits[digit] = triads[digit][line] });
            let [_, _, fours, eights] = count(&digits);
            loose[line] = fours | eights;
        });
        let span = span(candidates, box_index);
        for (digit, triads) in triads.iter_mut().enumerate() {
            let mut barred = *triads;
            unroll!(line in 0..6, {
                let [j, k] = parallel(line);
                barred[line] = V::or_and_not(triads[j] & !loose[j], triads[k], loose[k]);
            });
            let mut places = places(span, digit);
            unroll!(cell in 0..9, {
                places[cell] = places[cell] & !(barred[cell / 3] | barred[3 + cell % 3]);
                span[at(cell)][digit] = places[cell];
            });
            *triads = triads_of(&places);
        }
    }
}
