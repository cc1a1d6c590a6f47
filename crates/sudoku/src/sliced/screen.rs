//! Which kinds of technique solve a puzzle, found for hundreds of puzzles at once.
//!
//! Singles, subsets and fish are one rule on a 9x9 matrix that must become a permutation: if k rows
//! lie within k columns, the other rows leave those columns. The matrices are each house's cells by
//! digits, each digit's rows by columns, and their transposes.

use ludograph_base::bits::{Kernel, Simd, Vector};

use super::cells::Node;
use super::gates::{count, several, triads_of};
use super::lanes::{Form, Mask, for_each_lane, vectors};
use super::round::Lanes;
use crate::grid::Cells;

/// What is enough to solve a puzzle that has one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suffices {
    Singles,
    /// Locked candidates, and subsets and fish of two or three.
    SmallSets,
    /// Small sets are not enough.
    Neither,
    /// Singles are not enough, and the search for small sets was broken off.
    Unknown,
}

/// Few lanes need more passes over the small sets, and all the others would have to wait.
const MAX_PASSES: usize = 3;

/// The plane of each entry of a matrix.
type Matrix = [[u16; 9]; 9];

/// Those of the rows, columns and boxes, each followed by its transpose; then those of the digits.
static MATRICES: [Matrix; 72] = {
    let (mut matrices, mut index) = ([[[0; 9]; 9]; 72], 0);
    while index < 36 * 81 {
        let (kind, which, i, j) = (index / 729, index / 81 % 9, index / 9 % 9, index % 9);
        let (cell, digit) = match kind {
            0 => (9 * which + i, j),
            1 => (9 * i + which, j),
            2 => (which / 3 * 27 + which % 3 * 3 + i / 3 * 9 + i % 3, j),
            _ => (9 * i + j, which),
        };
        matrices[index / 81 * 2][i][j] = (9 * cell + digit) as u16;
        matrices[index / 81 * 2 + 1][j][i] = (9 * cell + digit) as u16;
        index += 1;
    }
    matrices
};

pub(crate) struct Screen(Lanes<Node>);

impl Screen {
    pub(crate) fn new(simd: Simd) -> Self {
        Self(Lanes::new(simd))
    }

    pub(crate) fn sort(&mut self, puzzles: &[&Cells]) -> Vec<Suffices> {
        let (lanes, mut node) = (&mut self.0, Node::default());
        let mut verdicts = vec![Suffices::Neither; puzzles.len()];
        let size = lanes.count();
        for (puzzles, verdicts) in puzzles.chunks(size).zip(verdicts.chunks_mut(size)) {
            let mut busy = Mask::default();
            for (lane, cells) in puzzles.iter().enumerate() {
                node.set_givens(cells, lanes.simd);
                lanes.nodes().write(lane, &node);
                busy.words_mut()[lane / 64] |= 1 << (lane % 64);
            }
            let mut record =
                |lanes: Mask, verdict| for_each_lane(&lanes, |lane| verdicts[lane] = verdict);
            let simd = lanes.simd;
            lanes.slice(false);
            let by_singles = busy & simd.run(Singles(lanes, busy));
            record(by_singles, Suffices::Singles);
            busy = busy & !by_singles;
            for pass in 0..=MAX_PASSES {
                let solved = lanes.deduce(&busy, [0; 2], 0).solved;
                record(solved, Suffices::SmallSets);
                busy = busy & !solved;
                if pass < MAX_PASSES && !busy.is_zero() {
                    busy = busy & simd.run(SmallSets(lanes));
                }
            }
            record(busy, Suffices::Unknown);
        }
        verdicts
    }
}

/// Places singles until no busy lane has any. Gives the lanes that are then full.
struct Singles<'a>(&'a mut Lanes<Node>, Mask);
/// One pass over the pairs and triples. Gives the lanes that it changed.
struct SmallSets<'a>(&'a mut Lanes<Node>);

#[inline(always)]
fn row<V: Vector>(planes: &[V; 729], entries: &[u16; 9]) -> [V; 9] {
    let mut row = [planes[0]; 9];
    unroll!(column in 0..9, { row[column] = planes[usize::from(entries[column])] });
    row
}

/// Removes the columns that are `taken` from a row, in some lanes. Gives those that it changed.
#[inline(always)]
fn remove<V: Vector>(planes: &mut [V; 729], entries: &[u16; 9], taken: &[V; 9], lanes: V) -> V {
    let mut changed = V::splat(0);
    unroll!(column in 0..9, {
        let plane = &mut planes[usize::from(entries[column])];
        let gone = V::and3(*plane, taken[column], lanes);
        (*plane, changed) = (*plane ^ gone, changed | gone);
    });
    changed
}

impl Kernel for Singles<'_> {
    type Output = Mask;

    #[inline(always)]
    fn run<V: Vector>(self) -> Mask {
        let none = V::splat(0);
        loop {
            let planes = vectors::<V, 729>(&mut self.0.memory.planes);
            let (mut changed, mut any_open) = (none, none);
            for matrix in &MATRICES[..54] {
                let (mut is_open, mut taken) = ([none; 9], [none; 9]);
                for (entries, is_open) in matrix.iter().zip(&mut is_open) {
                    let row = row(planes, entries);
                    *is_open = several(triads_of(&row));
                    unroll!(column in 0..9, { taken[column] = V::or_and_not(taken[column], row[column], *is_open) });
                }
                for (entries, is_open) in matrix.iter().zip(is_open) {
                    changed = changed | remove(planes, entries, &taken, is_open);
                    any_open = any_open | is_open;
                }
            }
            if (changed.to_line() & self.1).is_zero() {
                Node::start::<V>(&mut self.0.memory);
                return (!any_open).to_line();
            }
        }
    }
}

impl Kernel for SmallSets<'_> {
    type Output = Mask;

    #[inline(always)]
    fn run<V: Vector>(self) -> Mask {
        let planes = vectors::<V, 729>(&mut self.0.memory.planes);
        let (none, mut changed) = (V::splat(0), V::splat(0));
        for matrix in &MATRICES {
            let (mut rows, mut is_open) = ([[none; 9]; 9], [none; 9]);
            for index in 0..9 {
                rows[index] = row(planes, &matrix[index]);
                is_open[index] = several(triads_of(&rows[index]));
            }
            // A pair is a triple whose last two rows are the same.
            for a in 0..8 {
                for b in a + 1..9 {
                    for c in b..9 {
                        let mut union = [none; 9];
                        unroll!(column in 0..9, { union[column] = V::or3(rows[a][column], rows[b][column], rows[c][column]) });
                        let [ones, _, fours, eights] = count(&union);
                        let is_wider = V::or3(fours, eights, if b == c { ones } else { none });
                        let is_tight = V::and3(is_open[a], is_open[b], is_open[c] & !is_wider);
                        if !is_tight.to_line().is_zero() {
                            for other in (0..9).filter(|other| ![a, b, c].contains(other)) {
                                changed =
                                    changed | remove(planes, &matrix[other], &union, is_tight);
                            }
                        }
                    }
                }
            }
        }
        Node::start::<V>(&mut self.0.memory);
        changed.to_line()
    }
}
