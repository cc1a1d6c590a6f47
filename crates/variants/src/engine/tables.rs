//! The cases and automata of the rules that are best stated as one.

use super::digits::{bit, each, highest, lowest, span};
use super::graph::{Graph, set_of};
use super::propagators::{Automaton, Cases, Moves, Propagate};
use crate::geometry::{Cell, Geometry};

pub(super) fn between<const W: usize>(graph: &Graph<W>, line: &[Cell]) -> Cases {
    by_ends(graph, line, |low, high| Some(span(low + 1, high - 1)))
}

pub(super) fn lockout<const W: usize>(graph: &Graph<W>, line: &[Cell], gap: i32) -> Cases {
    by_ends(graph, line, |low, high| (high - low >= gap).then(|| !span(low, high)))
}

/// A case for each two digits at the ends of a line, if `inner` gives digits for the other cells.
fn by_ends<const W: usize>(
    graph: &Graph<W>,
    line: &[Cell],
    inner: impl Fn(i32, i32) -> Option<u16>,
) -> Cases {
    let (digits, last) = (graph.geometry.all_digits(), line.len() - 1);
    let needed = graph.cliques(set_of(&line[1..last])).map(|clique| clique.len()).max();
    let mut cases = Cases::new(line, false);
    for (a, b) in each(digits).flat_map(|a| each(digits).map(move |b| (a, b))) {
        if let Some(inner) = inner(a.min(b), a.max(b))
            && (inner & digits).count_ones() as usize >= needed.unwrap_or(0)
        {
            cases.add(0, |at| {
                if at == 0 {
                    bit(a)
                } else if at == last {
                    bit(b)
                } else {
                    inner
                }
            });
        }
    }
    cases
}

/// A case for each filling, each smallest and largest digit around it, and each place in the line.
pub(super) fn sandwich<const W: usize>(graph: &Graph<W>, line: &[Cell], total: i32) -> Cases {
    let (side, length) = (graph.geometry.side() as i32, line.len() as i32);
    let mut cases = Cases::new(line, true);
    for filling in graph.combinations().with_total(total) {
        let width = filling.count_ones() as usize;
        for low in 1..lowest(filling).min(side) {
            for high in (low + length - 1).max(highest(filling) + 1)..=side {
                let (crusts, rest) = (bit(low) | bit(high), span(low + 1, high - 1) & !filling);
                let required = crusts | filling | if high - low + 1 == length { rest } else { 0 };
                for first in 0..line.len().saturating_sub(width + 1) {
                    cases.add(required, |at| match at.wrapping_sub(first) {
                        step if step == 0 || step == width + 1 => crusts,
                        step if step <= width => filling,
                        _ => rest,
                    });
                }
            }
        }
    }
    cases
}

/// A case for each set of digits with the total that holds its own size.
pub(super) fn x_sum<const W: usize>(graph: &Graph<W>, line: &[Cell], total: i32) -> Cases {
    let mut cases = Cases::new(line, true);
    for set in graph.combinations().with_total(total) {
        let size = set.count_ones() as usize;
        let first = bit(size as i32);
        if set & first != 0 {
            let allowed = |at| {
                if at == 0 {
                    first
                } else if at < size {
                    set ^ first
                } else {
                    !set
                }
            };
            cases.add(graph.geometry.all_digits(), allowed);
        }
    }
    cases
}

/// The digit at position `from` of a house says which of its cells holds `digit`.
pub(super) fn pointer(house: &[Cell], from: usize, digit: i32) -> Cases {
    let mut cases = Cases::new(house, true);
    for target in 0..house.len() {
        let (pointer, digit) = (bit(target as i32 + 1), bit(digit));
        let only_if = |here: bool, digit: u16| if here { digit } else { !digit };
        cases.add(span(1, house.len() as i32), |at| {
            only_if(at == from, pointer) & only_if(at == target, digit)
        });
    }
    cases
}

pub(super) fn value_indexing<const W: usize>(graph: &Graph<W>, line: &[Cell]) -> Cases {
    let mut cases = Cases::new(line, false);
    for target in 2..line.len().min(2 + graph.geometry.side()) {
        if !graph.peers(line[0].into()).contains(line[target].into()) {
            for digit in each(graph.geometry.all_digits()) {
                cases.add(0, |at| match at {
                    1 => bit(target as i32 - 1),
                    _ if at == 0 || at == target => bit(digit),
                    _ => !0,
                });
            }
        }
    }
    cases
}

/// A case for each place of a column's 5, with a 1 above it or a 9 below.
pub(super) fn flatmates(geometry: Geometry, column: usize) -> Cases {
    let mut cases = Cases::new(&geometry.column(column).collect::<Vec<_>>(), true);
    for upper in 0..8 {
        for pair in [[bit(1), bit(5)], [bit(5), bit(9)]] {
            let allowed = |at: usize| pair.get(at.wrapping_sub(upper)).copied();
            cases.add(span(1, 9), |at| allowed(at).unwrap_or(!(pair[0] | pair[1])));
        }
    }
    cases
}

/// A case for each way to give three classes of digits a cell each.
pub(super) fn all_classes(block: [Cell; 4], classes: [u16; 3]) -> Cases {
    let mut cases = Cases::new(&block, false);
    for [a, b, c] in (0..64).map(|code| [code / 16, code / 4 % 4, code % 4]) {
        if a != b && b != c && a != c {
            cases.add(0, |at| [a, b, c].iter().position(|&p| p == at).map_or(!0, |i| classes[i]));
        }
    }
    cases
}

/// The state is the number of digits seen, times 17, plus the highest.
pub(super) fn skyscraper<const W: usize>(line: &[Cell], seen: usize) -> impl Propagate<W> + use<W> {
    let side = line.len();
    let step = move |position: usize, state: usize, digits: u16, moves: &mut Moves| {
        let (count, top) = (state / 17, state % 17);
        // The cells so far are distinct, so the highest digit is at least their number.
        if top > position {
            moves.add(digits & span(1, top as i32 - 1), state);
        }
        if count < seen {
            let (least, later) = (top.max(position) + 1, (seen - count - 1) as i32);
            let least = if later == 0 { side } else { least };
            for digit in each(digits & span(least.max(top + 1) as i32, side as i32 - later)) {
                moves.add(bit(digit), (count + 1) * 17 + digit as usize);
            }
        }
    };
    Automaton::new(line, 17 * 17, step, move |state| state / 17 == seen)
}

/// The state is the highest digit so far, until the hidden digit has come.
pub(super) fn hidden_skyscraper<const W: usize>(
    line: &[Cell],
    hidden: i32,
) -> impl Propagate<W> + use<W> {
    const FOUND: usize = 17;
    let step = move |_: usize, state: usize, digits: u16, moves: &mut Moves| {
        let others = digits & !bit(hidden);
        if state == FOUND {
            return moves.add(others, FOUND);
        }
        moves.add(digits & bit(hidden) & span(1, state as i32 - 1), FOUND);
        each(others & span(state as i32 + 1, 16)).for_each(|d| moves.add(bit(d), d as usize));
    };
    Automaton::new(line, FOUND + 1, step, |state| state == FOUND)
}
