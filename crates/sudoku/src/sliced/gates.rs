//! Small circuits that both forms of node use. A number is a list of planes, lowest bit first.

use ludograph_base::bits::Vector;

/// A triad is the three cells where a box meets a row or column. These say whether a digit has a
/// place in each of a box's three row triads, then in its three column triads.
pub(super) type Triads<V> = [V; 6];

/// By box, then digit.
pub(super) type AllTriads<V> = [[Triads<V>; 9]; 9];

/// Boxes that follow each other share no band or stack, so the processor can overlap them.
pub(super) const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

#[inline(always)]
pub(super) fn as_triads<V>(planes: &mut [V]) -> &mut AllTriads<V> {
    planes.as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("there are 486")
}

#[inline(always)]
pub(super) fn triads_of<V: Vector>(places: &[V; 9]) -> Triads<V> {
    let mut triads = [places[0]; 6];
    unroll!(line in 0..3, {
        triads[line] = V::or3(places[3 * line], places[3 * line + 1], places[3 * line + 2]);
        triads[3 + line] = V::or3(places[line], places[line + 3], places[line + 6]);
    });
    triads
}

/// Whether the places that these triads were made from are more than one.
#[inline(always)]
pub(super) fn several<V: Vector>([top, middle, bottom, left, centre, right]: Triads<V>) -> V {
    V::majority(top, middle, bottom) | V::majority(left, centre, right)
}

/// The triads of a box that the other boxes of its band and stack leave to a digit.
///
/// In a band, a digit takes a different row in each box. So it keeps a row of this box only if
/// the other two boxes can take the other two rows; and likewise for columns. This one rule
/// covers every elimination by a placed digit, and locked candidates.
///
/// ```text
///          this  p  q     this  p  q
/// row i      x               x
/// row j          x                  x
/// row k             x            x
/// ```
#[inline(always)]
pub(super) fn allowed<V: Vector>(
    triads: &AllTriads<V>,
    box_index: usize,
    digit: usize,
) -> Triads<V> {
    let band = box_index / 3 * 3;
    let beside = [&triads[band + (box_index + 1) % 3], &triads[band + (box_index + 2) % 3]];
    let above = [&triads[(box_index + 3) % 9], &triads[(box_index + 6) % 9]];
    let mut allowed = [V::splat(0); 6];
    unroll!(line in 0..6, {
        let [p, q] = if line < 3 { beside } else { above };
        let (p, q, [j, k]) = (&p[digit], &q[digit], parallel(line));
        allowed[line] = V::or_and(p[j] & q[k], p[k], q[j]);
    });
    allowed
}

/// The two other triads of a box that run the same way as this one.
#[inline(always)]
pub(super) const fn parallel(line: usize) -> [usize; 2] {
    [line / 3 * 3 + (line + 1) % 3, line / 3 * 3 + (line + 2) % 3]
}

/// Sum and carry.
#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (V::xor3(a, b, c), V::majority(a, b, c))
}

/// How many of nine bits are set.
#[inline(always)]
pub(super) fn count<V: Vector>(bits: &[V; 9]) -> [V; 4] {
    let (a, b, c) = (
        add(bits[0], bits[1], bits[2]),
        add(bits[3], bits[4], bits[5]),
        add(bits[6], bits[7], bits[8]),
    );
    let ((ones, carry), (twos, fours)) = (add(a.0, b.0, c.0), add(a.1, b.1, c.1));
    [ones, twos ^ carry, fours ^ (twos & carry), V::and3(fours, twos, carry)]
}

/// The sum of a number of four or five bits and one of four. It must fit in five.
#[inline(always)]
pub(super) fn sum<V: Vector, const N: usize>(a: &[V], b: &[V; 4]) -> [V; N] {
    let (mut sum, mut carry) = ([a[0] ^ b[0]; N], a[0] & b[0]);
    unroll!(bit in [1, 2, 3], { (sum[bit], carry) = add(a[bit], b[bit], carry) });
    sum[4] = if a.len() > 4 { a[4] | carry } else { carry };
    sum
}

/// Gives `lanes` the lowest bit of `value`.
#[inline(always)]
pub(super) fn set_to<V: Vector>(plane: V, value: usize, lanes: V) -> V {
    if value & 1 == 1 { plane | lanes } else { plane & !lanes }
}

/// Whether a number up to 9 is each of 0 to 9.
#[inline(always)]
pub(super) fn one_hot<V: Vector>([ones, twos, fours, eights]: [V; 4]) -> [V; 10] {
    let quotients = [!(fours | eights), fours, eights];
    let remainders = [!(ones | twos), ones & !twos, twos & !ones, ones & twos];
    let mut is = [ones; 10];
    unroll!(n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], { is[n] = quotients[n / 4] & remainders[n % 4] });
    is
}

/// The number of a cell's only candidate.
#[inline(always)]
pub(super) fn digit_of<V: Vector>(&[d1, d2, d3, d4, d5, d6, d7, d8, d9]: &[V; 9]) -> [V; 4] {
    [V::or3(V::or3(d1, d3, d5), d7, d9), V::or3(d2, d3, d6) | d7, V::or3(d4, d5, d6) | d7, d8 | d9]
}
