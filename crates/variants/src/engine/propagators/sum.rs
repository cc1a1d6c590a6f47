//! A linear equation over cells: cages, arrows, little killers and every other sum.
//!
//! The cells are split into cliques, which have one weight and hold distinct digits. Bounds on the
//! other cliques leave each a range of totals, and the sets of digits with those totals are then
//! tried as cases. Three open cells or fewer are solved exactly.

use ludograph_base::bits::BitSet;

use super::cases::{narrow, support_distinct};
use super::lanes::Lanes;
use crate::engine::board::{Board, Conflict, Deduction, require};
use crate::engine::digits::{bit, each, highest, lowest, span};
use crate::engine::graph::Graph;

/// A clique with more sets of digits than this is left until it has fewer. No single total has as
/// many, even on 16x16.
const MAX_SETS: usize = 528;

/// The digits of the `plus` cells, less those of the `minus` cells, make `total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) struct Equation<const W: usize> {
    pub(in crate::engine) plus: BitSet<W>,
    pub(in crate::engine) minus: BitSet<W>,
    pub(in crate::engine) total: i32,
}

pub(in crate::engine) struct Sum<const W: usize> {
    cliques: Vec<Clique<W>>,
    cells: BitSet<W>,
    total: i32,
}

struct Clique<const W: usize> {
    cells: BitSet<W>,
    weight: i32,
    /// Room for the bounds of the current run.
    bounds: Bounds,
}

#[derive(Clone, Copy, Default)]
struct Bounds {
    least: i32,
    most: i32,
    /// The highest candidate less the lowest, which is the most that one cell can move the total.
    spread: i32,
}

impl<const W: usize> Sum<W> {
    /// The digits of each term's cells, times its weight, make `total`. No cell is in two terms.
    pub(in crate::engine) fn new(graph: &Graph<W>, terms: &[(i32, BitSet<W>)], total: i32) -> Self {
        let mut sum = Self { cliques: Vec::new(), cells: BitSet::EMPTY, total };
        for &(weight, cells) in terms {
            let clique = |cells| Clique { cells, weight, bounds: Bounds::default() };
            sum.cliques.extend(graph.cliques(cells).map(clique));
            sum.cells |= cells;
        }
        sum
    }

    pub(in crate::engine) fn cells(&self) -> BitSet<W> {
        self.cells
    }

    #[inline(always)]
    pub(super) fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let open = self.cells & board.open;
        let (mut rest, mut open_cliques) = (self.total, 0);
        for clique in &self.cliques {
            for cell in (clique.cells - open).iter() {
                rest -= clique.weight * lowest(board.mask(cell));
            }
            open_cliques += usize::from(clique.cells.intersects(open));
        }
        if open.is_empty() {
            return require(rest == 0);
        }
        if open_cliques > 1
            && open.len() <= 3
            && let Some(terms) = self.with_two_units(open)
        {
            return solve_three(board, terms, rest);
        }
        // The total must rise this far above its least value, and fall this far below its greatest.
        let (mut rise, mut fall) = (rest, -rest);
        for clique in &mut self.cliques {
            let cells = clique.cells & open;
            clique.bounds = if open_cliques == 1 && !cells.is_empty() {
                Bounds::ANY
            } else {
                Bounds::of(board, cells)?
            };
            let ends = (clique.weight * clique.bounds.least, clique.weight * clique.bounds.most);
            rise -= ends.0.min(ends.1);
            fall += ends.0.max(ends.1);
        }
        require(rise >= 0 && fall >= 0)?;
        for &Clique { cells, weight, bounds } in &self.cliques {
            let (up, down) = match weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                2.. => (rise / weight, fall / weight),
                _ => (fall / -weight, rise / -weight),
            };
            if up.min(down) < bounds.spread {
                let low = bounds.least.max(bounds.most - down);
                let high = bounds.most.min(bounds.least + up);
                keep_totals(board, cells & open, low, high)?;
            }
        }
        Ok(())
    }

    /// The two or three open cells with their weights, if two of those are 1 or -1. These two come
    /// first; a missing third has weight 0.
    #[inline(always)]
    fn with_two_units(&self, open: BitSet<W>) -> Option<[(usize, i32); 3]> {
        let (mut terms, mut count) = ([(0, 0); 3], 0);
        for clique in &self.cliques {
            for cell in (clique.cells & open).iter() {
                terms[count] = (cell, clique.weight);
                count += 1;
            }
        }
        for index in 0..2 {
            if terms[index].1.abs() != 1 {
                terms.swap(index, 2);
            }
        }
        (terms[0].1.abs() == 1 && terms[1].1.abs() == 1).then_some(terms)
    }
}

impl Bounds {
    /// Bounds that hold for any clique. The only open clique of a sum needs no better ones.
    const ANY: Self = Self { least: 0, most: 136, spread: i32::MAX };

    /// Each cell in turn takes the lowest digit that is still free and not below its candidates.
    /// The digits taken do not depend on the order, and no real filling has a smaller total.
    #[inline(always)]
    fn of<const W: usize>(board: &Board<W>, cells: BitSet<W>) -> Result<Self, Conflict> {
        let union = board.union(cells);
        let mut bounds = Self { least: 0, most: 0, spread: highest(union) - lowest(union) };
        let (mut free_low, mut free_high) = (union, union);
        for cell in cells.iter() {
            let mask = board.mask(cell);
            let above = free_low & (mask | mask.wrapping_neg());
            let below = free_high & (u16::MAX >> mask.leading_zeros());
            require(above != 0 && below != 0)?;
            let (low, high) = (lowest(above), highest(below));
            (free_low, free_high) = (free_low ^ bit(low), free_high ^ bit(high));
            (bounds.least, bounds.most) = (bounds.least + low, bounds.most + high);
        }
        Ok(bounds)
    }
}

/// Leaves distinct cells the digits with which they can total from `low` to `high`.
#[inline(always)]
fn keep_totals<const W: usize>(
    board: &mut Board<W>,
    set: BitSet<W>,
    low: i32,
    high: i32,
) -> Deduction {
    let graph = board.graph;
    let (mut cells, mut masks, mut size) = ([0; 16], [0; 16], 0);
    for cell in set.iter() {
        (cells[size], masks[size]) = (cell as u8, board.mask(cell));
        size += 1;
    }
    if size == 1 {
        return board.restrict(cells[0].into(), span(low, high));
    }
    let (sets, count) = graph.combinations().padded(size, low, high);
    if count > MAX_SETS {
        return Ok(());
    }
    let mut supported = [Lanes::EMPTY; 16];
    let (supported, masks) = (&mut supported[..size], &masks[..size]);
    let mut optional = Lanes::EMPTY;
    for start in (0..count).step_by(16) {
        let sets = Lanes::load(&sets[start..], count - start);
        let digits = |index: usize| sets & Lanes::splat(masks[index]);
        optional = optional | (support_distinct(digits, sets, supported) & !sets);
    }
    narrow(board, &cells[..size], supported, !optional.union())
}

/// Solves `a·x + b·y + c·z = total` exactly, where `a` and `b` are 1 or -1.
///
/// For each `z`, the partners of the candidates of `y` are those candidates shifted, and mirrored
/// as well if `x` and `y` are added. For `x + y = 7`, with digit 1 on the right:
///
/// ```text
///   y           . . . 3 2 .
///   mirrored    . 5 4 . . .
/// ```
#[inline(always)]
fn solve_three<const W: usize>(
    board: &mut Board<W>,
    [(x, a), (y, b), (z, c)]: [(usize, i32); 3],
    total: i32,
) -> Deduction {
    let differ = |one: usize, other: usize| board.graph.peers(one).contains(other);
    let unless_z = |cell: usize| if c != 0 && differ(cell, z) { u16::MAX } else { 0 };
    let (x_and_z, y_and_z, x_and_y) = (unless_z(x), unless_z(y), differ(x, y));
    // This moves digits up by `by`, or down if that is negative.
    let shift = |set: u16, by: i32| ((u64::from(set) << 16) >> (16 - by).clamp(0, 32)) as u16;
    let (mut xs, mut ys, mut zs) = (0, 0, 0);
    for digit in each(if c == 0 { 1 } else { board.mask(z) }) {
        let rest = a * (total - c * digit);
        let mut free_x = board.mask(x) & !(bit(digit) & x_and_z);
        let free_y = board.mask(y) & !(bit(digit) & y_and_z);
        if a == b {
            free_x &= if x_and_y && rest % 2 == 0 { !span(rest / 2, rest / 2) } else { !0 };
            free_x &= shift(free_y.reverse_bits(), rest - 17);
            ys |= shift(free_x.reverse_bits(), rest - 17);
        } else {
            free_x &= if x_and_y && rest == 0 { 0 } else { shift(free_y, rest) };
            ys |= shift(free_x, -rest);
        }
        xs |= free_x;
        zs |= if free_x == 0 { 0 } else { bit(digit) };
    }
    board.restrict(x, xs)?;
    board.restrict(y, ys)?;
    if c == 0 { Ok(()) } else { board.restrict(z, zs) }
}
