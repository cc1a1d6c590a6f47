//! The search with Nim heaps.
//!
//! A position has the value `k` exactly when its sum with a Nim heap of `k` is lost. Asking that
//! instead of the value allows cut-offs: one move to `k` settles it (Lemoine and Viennot, 2012).
//! Of each move's components all but the largest are valued outright and go into the heap.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use ludograph_base::Budget;
use ludograph_base::bits::BitSet;

use super::board::Board;
use super::paths::PathValues;
use super::shape::{STEPS_PER_VERTEX, Shape};
use crate::table::Table;

/// Smaller positions take less time to search than to test for isomorphism.
const MIN_RECOGNIZED: usize = 9;
/// Looking for an isomorphic position pays in sparse graphs and seldom in dense ones. So it is done
/// only while that size of position has credit: each node searched adds 1, and each hit adds this.
const CREDIT_FOR_HIT: i64 = 48;
/// Each miss takes away this much credit.
const CHARGE_FOR_MISS: i64 = 64;
/// Smaller positions are so quick to search that threads do not try to avoid each other in them.
const MIN_DEFERRED: u16 = 20;

/// What is known of a connected position's value.
///
/// ```text
///  15 14                     0
/// | 1 | the value             |
/// | 0 | the values it is not  |
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Known(u16);

impl Known {
    const EXACT: u16 = 1 << 15;

    fn exactly(value: u16) -> Self {
        Self(Self::EXACT | value)
    }

    fn not(value: u16) -> Self {
        Self(if value < 15 { 1 << value } else { 0 })
    }

    fn value(self) -> Option<u16> {
        self.0.checked_sub(Self::EXACT)
    }

    fn is(self, value: u16) -> Option<bool> {
        match self.value() {
            Some(exact) => Some(exact == value),
            None => (self.0 & Self::not(value).0 != 0).then_some(false),
        }
    }

    /// Whether this gives the value or, if only `asked` matters, rules that out.
    fn settles(self, asked: Option<u16>) -> bool {
        self.value().is_some() || asked.is_some_and(|value| self.is(value).is_some())
    }

    fn and(self, other: Self) -> Self {
        Self(if (self.0 | other.0) & Self::EXACT == 0 {
            self.0 | other.0
        } else {
            self.0.max(other.0)
        })
    }
}

/// The search was cut short: by the budget, its limit on nodes or another thread's answer.
pub(super) struct Stopped;

/// What the threads working on one graph share.
pub(super) struct SearchContext<'a, const W: usize> {
    pub(super) board: &'a Board<W>,
    pub(super) values: &'a Table<[u64; W], u16>,
    /// For each fingerprint, the first position seen with it.
    pub(super) shapes: Option<&'a Table<u64, [u64; W]>>,
    pub(super) cutoffs: bool,
    pub(super) budget: &'a Budget<'a>,
}

/// How threads on one question keep out of each other's way (Weill's ABDADA, 1996).
pub(super) struct Abdada {
    pub(super) answered: AtomicBool,
    /// Hashes of positions under search. A wrong entry only changes the order of moves.
    busy: [AtomicU64; 1024],
}

impl Abdada {
    pub(super) fn new() -> Self {
        Self { answered: AtomicBool::new(false), busy: [const { AtomicU64::new(0) }; 1024] }
    }
}

/// What a move leaves: one component beside a Nim heap.
#[derive(Clone, Copy)]
struct Successor<const W: usize> {
    part: BitSet<W>,
    size: u16,
    heap: u16,
    known: Known,
}

pub(super) struct HeapSearch<'a, const W: usize> {
    context: &'a SearchContext<'a, W>,
    board: &'a Board<W>,
    abdada: Option<&'a Abdada>,
    /// The children of every position on the current line of play.
    children: Vec<Successor<W>>,
    shapes: [Box<Shape<W>>; 2],
    paths: PathValues,
    /// By size, how much more may be spent on recognising positions.
    credit: Vec<i64>,
    pub(super) nodes: u64,
    pub(super) most_nodes: u64,
}

impl<'a, const W: usize> HeapSearch<'a, W> {
    pub(super) fn new(context: &'a SearchContext<'a, W>, abdada: Option<&'a Abdada>) -> Self {
        Self {
            context,
            board: context.board,
            abdada,
            children: Vec::new(),
            shapes: [Shape::new(), Shape::new()],
            paths: PathValues::default(),
            credit: vec![1000; 64 * W + 1],
            nodes: 0,
            most_nodes: u64::MAX,
        }
    }

    pub(super) fn value(&mut self, position: BitSet<W>) -> Result<u16, Stopped> {
        self.children.clear();
        let Successor { part, heap, .. } = self.split(position, position)?;
        Ok(heap ^ self.value_of_part(part)?)
    }

    pub(super) fn is_lost(&mut self, position: BitSet<W>) -> Result<bool, Stopped> {
        self.children.clear();
        let Successor { part, heap, size, .. } = self.split(position, position)?;
        self.equals(part, size.into(), heap)
    }

    /// Notes that a connected position is lost if the second player can copy, and says so.
    pub(super) fn try_pairing(&mut self, part: BitSet<W>, steps_per_vertex: usize) -> bool {
        self.shapes[0].describe(self.board, part);
        let paired = self.shapes[0].is_paired(self.board, steps_per_vertex);
        if paired {
            self.record(part, Known::exactly(0), u64::MAX);
        }
        paired
    }

    #[inline(always)]
    fn lookup(&self, part: BitSet<W>, size: usize) -> Known {
        match size {
            0..=2 => Known::exactly(u16::from(size > 0)),
            3 => {
                let triangle =
                    part.iter().take(2).all(|vertex| part.is_subset(self.board.closed(vertex)));
                Known::exactly(2 - u16::from(triangle))
            }
            _ => Known(self.context.values.get(&part.0).unwrap_or(0)),
        }
    }

    fn record(&self, part: BitSet<W>, known: Known, work: u64) {
        self.context.values.update(&part.0, work, |old| Some(known.and(Known(old.unwrap_or(0))).0));
    }

    #[inline(always)]
    fn value_of_part(&mut self, part: BitSet<W>) -> Result<u16, Stopped> {
        let size = self.board.size(part);
        let known = self.lookup(part, size);
        match known.value() {
            Some(value) => Ok(value),
            None => Ok(self.settle(part, size, known, None)?.value().expect("asked for")),
        }
    }

    fn equals(&mut self, part: BitSet<W>, size: usize, value: u16) -> Result<bool, Stopped> {
        let known = self.lookup(part, size);
        match known.is(value) {
            Some(answer) => Ok(answer),
            None => Ok(self.settle(part, size, known, Some(value))?.value() == Some(value)),
        }
    }

    /// Values all but the largest component. `seeds` meets each of them.
    #[inline(always)]
    fn split(
        &mut self,
        mut position: BitSet<W>,
        seeds: BitSet<W>,
    ) -> Result<Successor<W>, Stopped> {
        let mut child =
            Successor { part: BitSet::EMPTY, size: 0, heap: 0, known: Known::default() };
        while let Some(vertex) = (seeds & position).first() {
            let mut part = self.board.component(vertex, position, seeds & position);
            position -= part;
            let size = self.board.size(part) as u16;
            if size > child.size {
                child.size = size;
                std::mem::swap(&mut child.part, &mut part);
            }
            if !part.is_empty() {
                child.heap ^= self.value_of_part(part)?;
            }
        }
        Ok(child)
    }

    /// Learns the value of a connected position, or at least that it is not `asked`.
    fn settle(
        &mut self,
        part: BitSet<W>,
        size: usize,
        mut known: Known,
        asked: Option<u16>,
    ) -> Result<Known, Stopped> {
        let asked = asked.filter(|&value| value < 15 && self.context.cutoffs);
        let start = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(256 / W as u64) {
            self.check()?;
        }
        let mut same = part;
        if self.credit[size] > 0 && size >= MIN_RECOGNIZED {
            let more;
            (same, more) = self.recognize(part);
            known = known.and(more);
            self.credit[size] += if same != part { CREDIT_FOR_HIT } else { -CHARGE_FOR_MISS };
        }
        if !known.settles(asked) {
            let first = self.children.len();
            known = self.search(same, known, asked)?;
            self.children.truncate(first);
            if same != part {
                self.record(same, known, self.nodes - start);
            }
        }
        self.record(part, known, self.nodes - start);
        self.credit[size] += (self.nodes - start) as i64;
        Ok(known)
    }

    #[cold]
    fn check(&self) -> Result<(), Stopped> {
        let answered = self.abdada.is_some_and(|abdada| abdada.answered.load(Relaxed));
        let stop = answered || self.nodes > self.most_nodes || self.context.budget.check().is_err();
        if stop { Err(Stopped) } else { Ok(()) }
    }

    /// A position with the same value, likelier to have been met before, and what is known of it.
    fn recognize(&mut self, original: BitSet<W>) -> (BitSet<W>, Known) {
        let (board, [shape, other]) = (self.board, &mut self.shapes);
        let Some(shapes) = self.context.shapes else { return (original, Known::default()) };
        let mut part = board.without_twins(original);
        let size = board.size(part);
        shape.describe(board, part);
        if let Some(degrees) = shape.chain_degrees {
            let value =
                if degrees == 2 * size { self.paths.cycle(size) } else { self.paths.path(size) };
            return (part, Known::exactly(value));
        }
        if shape.is_paired(board, STEPS_PER_VERTEX) {
            return (part, Known::exactly(0));
        }
        match shapes.get(&shape.fingerprint).map(BitSet) {
            None => shapes.insert(&shape.fingerprint, part.0, 1 << (size / 4).min(60)),
            Some(first) if first != part => {
                other.describe(board, first);
                if shape.is_isomorphic(board, other) {
                    part = first;
                }
            }
            Some(_) => {}
        }
        (part, if part == original { Known::default() } else { self.lookup(part, size) })
    }

    /// Leaves the children of `part` on the stack.
    fn search(
        &mut self,
        part: BitSet<W>,
        mut known: Known,
        asked: Option<u16>,
    ) -> Result<Known, Stopped> {
        // 1. List the moves, and start fetching their table entries.
        let first = self.children.len();
        for vertex in part {
            let child = self.split(self.board.play(part, vertex), self.board.near(vertex))?;
            if child.size > 3 {
                self.context.values.prefetch(&child.part.0);
            } else if let Some(value) = self.lookup(child.part, child.size.into()).value()
                && Some(value ^ child.heap) == asked
            {
                return Ok(known.and(Known::not(value ^ child.heap)));
            }
            self.children.push(child);
        }

        // 2. Every child whose value is known rules that value out, and need not be kept.
        let mut kept = first;
        for index in first..self.children.len() {
            let mut child = self.children[index];
            child.known = self.lookup(child.part, child.size.into());
            let ruled_out = child
                .known
                .value()
                .map_or(Known::default(), |value| Known::not(value ^ child.heap));
            known = known.and(ruled_out);
            self.children[kept] = child;
            kept += usize::from(ruled_out == Known::default());
        }
        self.children.truncate(kept);
        if known.settles(asked) {
            return Ok(known);
        }

        // 3. Search the rest, the smallest first, for the value asked about.
        self.children[first..].sort_unstable_by_key(|child| child.size);
        if !self.context.cutoffs {
            for index in first..kept {
                self.children[index].known =
                    Known::exactly(self.value_of_part(self.children[index].part)?);
            }
        }
        if let Some(value) = asked
            && self.reaches(first, value)?
        {
            return Ok(known.and(Known::not(value)));
        }

        // 4. The value is the least that no move reaches.
        let mut value = 0;
        while Some(value) != asked && (known.is(value).is_some() || self.reaches(first, value)?) {
            value += 1;
        }
        Ok(Known::exactly(value))
    }

    /// Whether one of the children from `first` on has this value.
    fn reaches(&mut self, first: usize, value: u16) -> Result<bool, Stopped> {
        // The first child is the likeliest to end the search, so all threads take it together.
        // After it, a child that another thread is in waits for a second round.
        let (mut started, mut deferred) = (false, false);
        for may_defer in [true, false] {
            for index in first..self.children.len() {
                let Successor { part, size, heap, known } = self.children[index];
                let wanted = value ^ heap;
                match known.is(wanted) {
                    Some(true) => return Ok(true),
                    Some(false) => continue,
                    None => {}
                }
                let abdada = self.abdada.filter(|_| size >= MIN_DEFERRED);
                let mark = abdada.map(|abdada| {
                    (part.mix(), &abdada.busy[part.mix() as usize % abdada.busy.len()])
                });
                if let Some((hash, slot)) = mark {
                    if may_defer && started && slot.load(Relaxed) == hash {
                        deferred = true;
                        continue;
                    }
                    slot.store(hash, Relaxed);
                }
                let found = self.equals(part, size.into(), wanted)?;
                if let Some((_, slot)) = mark {
                    slot.store(0, Relaxed);
                }
                if found {
                    return Ok(true);
                }
                self.children[index].known = known.and(Known::not(wanted));
                started = true;
            }
            if !deferred {
                break;
            }
        }
        Ok(false)
    }
}
