//! Where each lane guesses: in the band or stack that is nearest to being settled, on whether a
//! digit lies in a triad. Working on one band at a time takes a third fewer guesses on the hardest
//! puzzles than guessing in cells does. Scoring the digits within the band gained nothing more.

use ludograph_base::bits::Vector;

use crate::sliced::gates::{AllTriads, count, one_hot, set_to, sum};

/// A choice names a triad:
///
/// ```text
/// bit   9  8  7     6  5  4  3     2  1                 0
///       chute       digit          box of the chute     whether line 2 or line 1
/// ```
pub(super) const CHOICE_BITS: usize = 10;

/// The scratch vectors that `choose` needs: one for each digit in each box of each chute.
pub(super) const ROOM: usize = 6 * 3 * 9;

/// Chutes 0 to 2 are the bands, and 3 to 5 the stacks. This gives a box of one, and the first of
/// the three triads that run along it.
#[inline(always)]
const fn locate(chute: usize, place: usize) -> (usize, usize) {
    if chute < 3 { (3 * chute + place, 0) } else { (chute - 3 + 3 * place, 3) }
}

/// Confines the chosen digit to the chosen triad in the lanes that take the choice, and removes it
/// from that triad in those that reject it.
#[inline(always)]
pub(super) fn apply<V: Vector>(
    triads: &mut AllTriads<V>,
    choice: &[V; CHOICE_BITS],
    takes: V,
    rejects: V,
) {
    let (none, is_last) = (V::splat(0), choice[0]);
    let cleared = [takes, V::select(is_last, takes, rejects), V::select(is_last, rejects, takes)];
    let places = one_hot([choice[1], choice[2], none, none]);
    let digits = one_hot([choice[3], choice[4], choice[5], choice[6]]);
    let chutes = one_hot([choice[7], choice[8], choice[9], none]);
    for (chute, &in_chute) in chutes[..6].iter().enumerate() {
        for (place, &in_place) in places[..3].iter().enumerate() {
            let (box_index, first) = locate(chute, place);
            unroll!(line in 0..3, {
                let lanes = V::and3(in_chute, in_place, cleared[line]);
                unroll!(digit in 0..9, {
                    let triad = &mut triads[box_index][digit][first + line];
                    *triad = V::unless_both(*triad, lanes, digits[digit]);
                });
            });
        }
    }
}

/// A digit is undecided in a box of a chute if it can take several of the triads along it. This
/// picks the chute with fewest of these, but at least one; and in it the first.
#[inline(always)]
pub(super) fn choose<V: Vector>(triads: &AllTriads<V>, room: &mut [V; ROOM]) -> [V; CHOICE_BITS] {
    let none = V::splat(0);
    let undecided: &mut [[[V; 9]; 3]; 6] =
        room.as_chunks_mut().0.as_chunks_mut().0.as_mut_array().expect("27 a chute");
    let (mut fewest, mut is_better) = ([!none; 5], [none; 6]);
    for (chute, undecided) in undecided.iter_mut().enumerate() {
        let mut counts = [[none; 4]; 3];
        unroll!(place in 0..3, {
            let (box_index, first) = locate(chute, place);
            unroll!(digit in 0..9, {
                let lines = &triads[box_index][digit][first..];
                undecided[place][digit] = V::majority(lines[0], lines[1], lines[2]);
            });
            counts[place] = count(&undecided[place]);
        });
        let total: [V; 5] = sum(&sum::<V, 5>(&counts[0], &counts[1]), &counts[2]);
        let mut better = none;
        unroll!(bit in [0, 1, 2, 3, 4], { better = V::exceeds(fewest[bit], total[bit], better) });
        better = better & V::or3(V::or3(total[0], total[1], total[2]), total[3], total[4]);
        unroll!(bit in [0, 1, 2, 3, 4], { fewest[bit] = V::select(better, total[bit], fewest[bit]) });
        is_better[chute] = better;
    }

    let mut choice = [none; CHOICE_BITS];
    unroll!(chute in [1, 2, 3, 4, 5], {
        unroll!(bit in 0..3, { choice[7 + bit] = set_to(choice[7 + bit], chute >> bit, is_better[chute]) });
    });
    // Going backwards, the first undecided digit is the last to be written.
    for digit in (0..9).rev() {
        let mut in_any_box = none;
        unroll!(place in [2, 1, 0], {
            let (mut is_undecided, mut has_last) = (none, none);
            unroll!(chute in 0..6, {
                let (box_index, first) = locate(chute, place);
                is_undecided = V::select(is_better[chute], undecided[chute][place][digit], is_undecided);
                has_last = V::select(is_better[chute], triads[box_index][digit][first + 2], has_last);
            });
            choice[0] = V::select(is_undecided, has_last, choice[0]);
            unroll!(bit in [0, 1], { choice[1 + bit] = set_to(choice[1 + bit], place >> bit, is_undecided) });
            in_any_box = in_any_box | is_undecided;
        });
        unroll!(bit in 0..4, { choice[3 + bit] = set_to(choice[3 + bit], digit >> bit, in_any_box) });
    }
    choice
}
