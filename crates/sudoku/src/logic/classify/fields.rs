//! One grid as bit fields, a field for each choice, and the search for braids on it.
//!
//! A field has a bit for each member, under a guard bit. No field is split between words.
//!
//! ```text
//! word      ... g c c c | g c c | g c c c c
//! guards    ... 1 0 0 0 | 1 0 0 | 1 0 0 0 0
//! lowest    ... 0 0 0 1 | 0 0 1 | 0 0 0 0 1
//! ```
//!
//! Setting the guards and subtracting `lowest` clears the guard of each empty field, and the lowest
//! member of each other one. Doing it again finds the fields with one member. A hard 9x9 puzzle
//! fills three cache lines, so placing a candidate and finding the new singles is a few operations.

use ludograph_base::bits::{CacheLine, Kernel, Simd, Vector};
use ludograph_base::{Budget, OutOfBudget};

use crate::logic::links::Graph;

/// With so many placements still to make, it pays to check first that the singles which have not
/// been passed over lead to a contradiction at all.
const MIN_PLACEMENTS_TO_PRUNE: usize = 6;
/// From this length on it pays to make that check once, before the search.
const SHORTEST_CHECKED: usize = 4;

/// The members that are left, followed by the guards of the singles that have been placed.
#[derive(Clone)]
pub(super) struct State(Vec<CacheLine>);

impl State {
    fn halves(&self) -> (&[CacheLine], &[CacheLine]) {
        self.0.split_at(self.0.len() / 2)
    }

    /// Four times the number of candidates.
    pub(super) fn size(&self) -> u32 {
        self.halves().0.iter().map(CacheLine::count_ones).sum()
    }

    /// Drops the candidates that `other` lacks. Returns whether there were any.
    pub(super) fn narrow_to(&mut self, other: &Self) -> bool {
        let mut is_changed = false;
        for (line, &others) in self.0.iter_mut().zip(other.halves().0) {
            is_changed |= !(*line & !others).is_zero();
            *line = *line & others;
        }
        is_changed
    }
}

fn has_bit(lines: &[CacheLine], bit: u32) -> bool {
    lines[bit as usize / 512].words()[bit as usize / 64 % 8] >> (bit % 64) & 1 == 1
}

fn word_of(lines: &mut [CacheLine], bit: u32) -> &mut u64 {
    &mut lines[bit as usize / 512].words_mut()[bit as usize / 64 % 8]
}

/// Where a candidate lies.
#[derive(Clone, Copy, Default)]
struct Bits {
    /// Its bit in each of its four choices, the cell first.
    members: [u32; 4],
    guard_of_cell: u32,
}

pub(super) struct Fields {
    simd: Simd,
    guards: Vec<CacheLine>,
    lowest: Vec<CacheLine>,
    all: Vec<CacheLine>,
    /// For each candidate, all the members but its rivals.
    compatible: Vec<CacheLine>,
    bits: Vec<Bits>,
    /// The candidate at each bit.
    nodes: Vec<u16>,
    /// The search's stack of states.
    stack: Vec<CacheLine>,
    queue: Queue,
}

/// The singles met on the way to the present state, each once.
struct Queue {
    nodes: Vec<u16>,
    is_queued: Vec<bool>,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, node: u16) {
        if !std::mem::replace(&mut self.is_queued[usize::from(node)], true) {
            self.nodes.push(node);
        }
    }

    #[inline(always)]
    fn truncate(&mut self, length: usize) {
        for &node in &self.nodes[length..] {
            self.is_queued[usize::from(node)] = false;
        }
        self.nodes.truncate(length);
    }
}

impl Fields {
    pub(super) fn new(graph: &Graph, simd: Simd) -> Self {
        let count = graph.nodes.len();
        let (mut starts, mut end) = (Vec::new(), 0u32);
        for choice in 0..graph.choice_count() {
            let width = graph.members(choice).len() as u32 + 1;
            let start = if end % 64 + width > 64 { end.next_multiple_of(64) } else { end };
            starts.push(start);
            end = start + width;
        }
        let lines = end.div_ceil(512) as usize;
        let [mut guards, mut lowest, mut all] = [(); 3].map(|()| vec![CacheLine::default(); lines]);
        let (mut bits, mut nodes) = (vec![Bits::default(); count], vec![0; 512 * lines]);
        for (choice, &start) in starts.iter().enumerate() {
            let guard = start + graph.members(choice).len() as u32;
            *word_of(&mut guards, guard) |= 1 << (guard % 64);
            *word_of(&mut lowest, start) |= 1 << (start % 64);
            for (bit, &node) in (start..).zip(graph.members(choice)) {
                *word_of(&mut all, bit) |= 1 << (bit % 64);
                nodes[bit as usize] = node;
                let (own, choices) =
                    (&mut bits[usize::from(node)], graph.choices_of[usize::from(node)]);
                let slot = choices.iter().position(|&c| usize::from(c) == choice);
                own.members[slot.expect("it is a member")] = bit;
                own.guard_of_cell = if slot == Some(0) { guard } else { own.guard_of_cell };
            }
        }
        let mut compatible = all.repeat(count);
        for node in 0..count {
            let rivals = graph.choices_of[node].iter().flat_map(|&c| graph.members(c.into()));
            for &rival in rivals.filter(|&&rival| usize::from(rival) != node) {
                clear(&mut compatible[node * lines..], bits[usize::from(rival)]);
            }
        }
        let queue = Queue { nodes: Vec::new(), is_queued: vec![false; count] };
        Self { simd, guards, lowest, all, compatible, bits, nodes, stack: Vec::new(), queue }
    }

    /// The graph as it stands.
    pub(super) fn start(&self) -> State {
        State([self.all.clone(), vec![CacheLine::default(); self.all.len()]].concat())
    }

    pub(super) fn is_solved(&self, state: &State) -> bool {
        self.guards.iter().zip(state.halves().1).all(|(&all, &placed)| (all & !placed).is_zero())
    }

    pub(super) fn is_open(&self, state: &State, node: usize) -> bool {
        let ((left, placed), bits) = (state.halves(), self.bits[node]);
        has_bit(left, bits.members[0]) && !has_bit(placed, bits.guard_of_cell)
    }

    pub(super) fn is_placed(&self, state: &State, node: usize) -> bool {
        let ((left, placed), bits) = (state.halves(), self.bits[node]);
        has_bit(left, bits.members[0]) && has_bit(placed, bits.guard_of_cell)
    }

    /// Makes `trial` the state without a candidate's rivals.
    pub(super) fn suppose(&self, state: &State, node: usize, trial: &mut State) {
        trial.0.copy_from_slice(&state.0);
        let compatible = &self.compatible[node * self.all.len()..][..self.all.len()];
        trial.0.iter_mut().zip(compatible).for_each(|(line, &kept)| *line = *line & kept);
    }

    pub(super) fn strike(&self, state: &mut State, node: usize) {
        clear(&mut state.0, self.bits[node]);
    }

    /// Applies singles and braids of up to `length` until none is left. Candidates that are `known`
    /// to be true are not tried. Returns false at a contradiction.
    pub(super) fn reduce(
        &mut self,
        state: &mut State,
        length: usize,
        known: &[bool],
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        if length > 0 {
            budget.check()?;
        }
        // One state for each placement, one to start from, and one in which to look ahead.
        self.stack.resize((length + 2) * state.0.len(), CacheLine::default());
        self.stack[..state.0.len()].copy_from_slice(&state.0);
        let is_alive = self.simd.run(Reduce { fields: self, length, known, budget });
        self.queue.truncate(0);
        let lines = state.0.len();
        state.0.copy_from_slice(&self.stack[..lines]);
        is_alive
    }
}

fn clear(lines: &mut [CacheLine], bits: Bits) {
    bits.members.into_iter().for_each(|bit| *word_of(lines, bit) &= !(1 << (bit % 64)));
}

struct Reduce<'a> {
    fields: &'a mut Fields,
    length: usize,
    known: &'a [bool],
    budget: &'a Budget<'a>,
}

impl Kernel for Reduce<'_> {
    type Output = Result<bool, OutOfBudget>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { fields, length, known, budget } = self;
        let count = fields.bits.len();
        let mut survives = vec![false; if length > 0 { count } else { 0 }];
        let mut frames = Vec::with_capacity(length);
        let (mut node, mut idle) = (0, 0);
        loop {
            let mut search = BraidSearch::<V>::new(fields);
            if !search.close(0, 0, 0) {
                return Ok(false);
            }
            search.queue.truncate(0);
            loop {
                if length == 0 || idle == count {
                    return Ok(true);
                }
                (node, idle) = (if node + 1 < count { node + 1 } else { 0 }, idle + 1);
                let (left, placed) = fields.stack.split_at(fields.all.len());
                let bits = fields.bits[node];
                let is_open =
                    has_bit(left, bits.members[0]) && !has_bit(placed, bits.guard_of_cell);
                if is_open && !survives[node] && known.get(node) != Some(&true) {
                    let mut search = BraidSearch::<V>::new(fields);
                    search.queue.push(node as u16);
                    let is_struck = search.has_braid(length, &mut frames, &mut survives, budget)?;
                    search.queue.truncate(0);
                    if is_struck {
                        break;
                    }
                }
            }
            clear(&mut fields.stack, fields.bits[node]);
            survives.fill(false);
            idle = 0;
        }
    }
}

/// The part of the queue that one state of the search may still place.
#[derive(Clone, Copy)]
struct Frame {
    first: usize,
    next: usize,
    end: usize,
}

/// The tables as vectors. States are named by their places on the stack.
struct BraidSearch<'a, V> {
    guards: &'a [V],
    lowest: &'a [V],
    compatible: &'a [V],
    nodes: &'a [u16],
    stack: &'a mut [V],
    queue: &'a mut Queue,
}

impl<'a, V: Vector> BraidSearch<'a, V> {
    #[inline(always)]
    fn new(fields: &'a mut Fields) -> Self {
        Self {
            guards: V::view(&mut fields.guards),
            lowest: V::view(&mut fields.lowest),
            compatible: V::view(&mut fields.compatible),
            nodes: &fields.nodes,
            stack: V::view(&mut fields.stack),
            queue: &mut fields.queue,
        }
    }

    /// Makes state `to` from state `from` by placing a part of the queue, and queues the singles
    /// that this uncovers. Returns false if a choice is empty.
    #[inline(always)]
    fn place(&mut self, from: usize, to: usize, part: std::ops::Range<usize>) -> bool {
        let width = self.guards.len();
        let mut empty = V::splat(0);
        for index in 0..width {
            let (guards, lowest) = (self.guards[index], self.lowest[index]);
            let mut left = self.stack[2 * width * from + index];
            for &node in &self.queue.nodes[part.clone()] {
                left = left & self.compatible[usize::from(node) * width + index];
            }
            let lowered = (left | guards).minus(lowest);
            empty = V::or_and_not(empty, guards, lowered);
            let singles = guards & lowered & !(left & lowered | guards).minus(lowest);
            let fresh = (singles & !self.stack[(2 * from + 1) * width + index]).to_line();
            self.stack[2 * width * to + index] = left;
            self.stack[(2 * to + 1) * width + index] = singles;
            let mut words = 0u32;
            for word in 0..2 * V::PARTS {
                words |= u32::from(fresh.words()[word] != 0) << word;
            }
            let left = left.to_line();
            while words != 0 {
                let word = words.trailing_zeros() as usize % 8;
                words &= words - 1;
                let mut guards = fresh.words()[word];
                while guards != 0 {
                    // The lone member is the highest bit under the guard.
                    let under = left.words()[word] & (guards ^ (guards - 1));
                    let bit = 64 * (2 * V::PARTS * index + word) + (under | 1).ilog2() as usize;
                    self.queue.push(self.nodes[bit]);
                    guards &= guards - 1;
                }
            }
        }
        empty.to_line().is_zero()
    }

    /// Whether placing one candidate in a state leaves a choice empty.
    #[inline(always)]
    fn empties(&self, state: usize, node: u16) -> bool {
        let width = self.guards.len();
        let left = &self.stack[2 * width * state..][..width];
        let compatible = &self.compatible[usize::from(node) * width..][..width];
        let mut empty = V::splat(0);
        for (index, (&guards, &lowest)) in self.guards.iter().zip(self.lowest).enumerate() {
            let lowered = V::or_and(guards, left[index], compatible[index]).minus(lowest);
            empty = V::or_and_not(empty, guards, lowered);
        }
        !empty.to_line().is_zero()
    }

    /// Like `place`, for the queue from `next` on and all the singles that follow.
    #[inline(always)]
    fn close(&mut self, mut from: usize, to: usize, mut next: usize) -> bool {
        loop {
            let end = self.queue.nodes.len();
            if !self.place(from, to, next..end) {
                return false;
            }
            if self.queue.nodes.len() == end {
                return true;
            }
            (from, next) = (to, end);
        }
    }

    /// Whether the one candidate in the queue has a braid of up to `length`.
    ///
    /// The search meets each set of singles once: a state may place only the singles that lie after
    /// the last one placed, and those before it have been passed over for good.
    #[inline(always)]
    fn has_braid(
        &mut self,
        length: usize,
        frames: &mut Vec<Frame>,
        survives: &mut [bool],
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        if length >= SHORTEST_CHECKED {
            if self.close(0, length + 1, 0) {
                // No single that this candidate led to can lead to a contradiction either.
                self.queue.nodes.iter().for_each(|&node| survives[usize::from(node)] = true);
                return Ok(false);
            }
            self.queue.truncate(1);
        }
        frames.clear();
        frames.push(Frame { first: 0, next: 0, end: 1 });
        while let Some(&Frame { first, next, end }) = frames.last() {
            let state = frames.len() - 1;
            self.queue.truncate(end);
            let mut is_done = next == end;
            if state + 1 == length {
                for index in next..end {
                    if self.empties(state, self.queue.nodes[index]) {
                        return Ok(true);
                    }
                }
                is_done = true;
            } else if !is_done && next > first && length - state >= MIN_PLACEMENTS_TO_PRUNE {
                budget.check()?;
                is_done = self.close(state, length + 1, next);
                self.queue.truncate(end);
            }
            if is_done {
                frames.pop();
            } else if self.place(state, state + 1, next..next + 1) {
                frames[state].next += 1;
                frames.push(Frame { first: next + 1, next: next + 1, end: self.queue.nodes.len() });
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
