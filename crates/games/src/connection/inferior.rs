//! Dead, captured, vulnerable and dominated cells, read off each player's [`PlayerGraph`].
//!
//! A cell whose neighbours are all adjacent to one another is on no shortest chain, so it is *dead*:
//! its colour cannot change the winner. If they would be but for one of them, the cell is
//! *vulnerable*: that one neighbour, its *killer*, answers a move there. Two cells that kill each
//! other are *captured* by the opponent. These tests include all the patterns on a cell's ring of
//! six (Hayward and van Rijswijck, Björnsson et al.), and see along groups as well.
//!
//! Each fact stays true when stones of either colour are added elsewhere, so a proof may use it.

use ludograph_base::bits::BitSet;

use super::graph::PlayerGraph;

pub(crate) enum CellStatus<const W: usize> {
    Dead,
    /// The opponent kills the cell with any one of these.
    Vulnerable(BitSet<W>),
    Live,
}

/// What `cell` is worth to the player whose graph this is.
#[inline(always)]
pub(crate) fn status<const W: usize>(graph: &PlayerGraph<W>, cell: usize) -> CellStatus<W> {
    let around = graph.around(cell);
    let (first, second) = (graph.liberties[0], graph.liberties[1]);
    if (first | second).contains(cell) {
        // The edge is a neighbour too, and cannot be the killer.
        let inward = around - if first.contains(cell) { first } else { second };
        return match inward.len() {
            _ if (first & second).contains(cell) => CellStatus::Live,
            0 => CellStatus::Dead,
            1 => CellStatus::Vulnerable(inward),
            _ => CellStatus::Live,
        };
    }
    // A killer belongs to every pair of neighbours that are not adjacent.
    let mut killers = !BitSet::EMPTY;
    for neighbour in around {
        let apart = (around - graph.around(neighbour)).without(neighbour);
        killers &= match apart.len() {
            0 => killers,
            1 => apart.with(neighbour),
            _ => BitSet::single(neighbour),
        };
        if killers.is_empty() {
            return CellStatus::Live;
        }
    }
    if killers == !BitSet::EMPTY { CellStatus::Dead } else { CellStatus::Vulnerable(killers) }
}

/// Removes from a player's graph the cells that are dead or that the opponent has captured, and
/// returns them all. It looks at `to_check` and around what it removes. The captured cells are also
/// added to `captured`.
#[inline(always)]
pub(crate) fn give_up_useless<const W: usize>(
    graph: &mut PlayerGraph<W>,
    mut to_check: BitSet<W>,
    captured: &mut BitSet<W>,
) -> BitSet<W> {
    let before = graph.empty;
    while let Some(cell) = to_check.pop_first() {
        let lost = match status(graph, cell) {
            CellStatus::Live => continue,
            CellStatus::Dead => BitSet::single(cell),
            CellStatus::Vulnerable(killers) => {
                let Some(partner) = partner(graph, cell, killers) else { continue };
                let pair = BitSet::single(cell).with(partner);
                *captured |= pair;
                pair
            }
        };
        // One at a time, since two fills that are each sound may not be so together.
        for cell in lost {
            to_check |= graph.around(cell);
        }
        graph.empty -= lost;
        to_check &= graph.empty;
    }
    before - graph.empty
}

/// The one of `killers` that `cell` kills in turn.
#[inline(always)]
fn partner<const W: usize>(
    graph: &PlayerGraph<W>,
    cell: usize,
    killers: BitSet<W>,
) -> Option<usize> {
    for killer in killers {
        if matches!(status(graph, killer), CellStatus::Vulnerable(back) if back.contains(cell)) {
            return Some(killer);
        }
    }
    None
}

/// The cells that are at least as good as `cell` for either player, because in this graph they are
/// adjacent to all that it is.
#[inline(always)]
pub(crate) fn dominators<const W: usize>(graph: &PlayerGraph<W>, cell: usize) -> BitSet<W> {
    let mut found = graph.empty.without(cell);
    for &edge in &graph.liberties[..2] {
        if edge.contains(cell) {
            found &= edge;
        }
    }
    for neighbour in graph.around(cell) {
        found &= graph.around(neighbour).with(neighbour);
    }
    found
}

/// Drops the vulnerable and the dominated cells from `moves`, and adds the cells that this relies
/// on to `carrier`. `graphs` are the mover's and the opponent's, where they have one.
///
/// If a vulnerable move wins, so does the move that follows its killer, and in the end one that is
/// not vulnerable; so cycles of killers do no harm. A dominated move gives way only to one that is
/// still standing, so a cycle of those leaves one.
#[inline]
pub(crate) fn drop_inferior<const W: usize>(
    graphs: [Option<&PlayerGraph<W>>; 2],
    moves: &mut BitSet<W>,
    carrier: &mut BitSet<W>,
) {
    let mut dropped = BitSet::EMPTY;
    let mut rely_on = |dropped: &mut BitSet<W>, cell, any_of: BitSet<W>| {
        dropped.insert(cell);
        carrier.insert(cell);
        if let Some(one) = (any_of & *carrier).first().or(any_of.first()) {
            carrier.insert(one);
        }
    };
    for cell in *moves {
        match graphs[0].map(|mover| status(mover, cell)) {
            Some(CellStatus::Dead) => rely_on(&mut dropped, cell, BitSet::EMPTY),
            Some(CellStatus::Vulnerable(killers)) => rely_on(&mut dropped, cell, killers),
            Some(CellStatus::Live) | None => {}
        }
    }
    for cell in *moves - dropped {
        let [ours, theirs] =
            graphs.map(|graph| graph.map_or(BitSet::EMPTY, |g| dominators(g, cell)));
        let standing = (ours | theirs) - dropped;
        if !standing.is_empty() {
            rely_on(&mut dropped, cell, standing);
        }
    }
    *moves -= dropped;
}
