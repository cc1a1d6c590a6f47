//! The options that can still be taken, as bits or as linked lists, with a trail to undo removals.

use ludograph_base::bits::{BitSet, Processor, members};

use super::Problem;
use super::bits::BitMatrix;

pub(super) trait LiveOptions {
    /// How many hold a primary item.
    fn count(&self, item: u32) -> u32;
    /// Appends those that hold a primary item, in order.
    fn list(&self, item: u32, options: &mut Vec<u32>);
    /// Removes one that is live.
    fn remove(&mut self, option: u32);
    /// Removes those that hold the entry's item, unless they agree with it on a colour.
    fn exclude(&mut self, entry: u32);
    /// The length of the trail, for [`restore`](Self::restore).
    fn mark(&self) -> usize;
    fn restore(&mut self, mark: usize);
    /// Roughly the most words of memory that one node of the search reads.
    fn footprint(&self) -> usize;
}

pub(super) struct LiveBits<'a> {
    matrix: &'a BitMatrix,
    columns: usize,
    live: Vec<u64>,
    /// A word's index, and the bits that were cleared in it.
    trail: Vec<(usize, u64)>,
    processor: Processor,
}

impl<'a> LiveBits<'a> {
    pub(super) fn new(problem: &Problem, matrix: &'a BitMatrix) -> Self {
        // The bits past the last option are in no column, so they are never seen.
        let live = vec![!0; problem.options().div_ceil(64)];
        let (columns, processor) = (problem.columns(), Processor::default());
        Self { matrix, columns, live, trail: Vec::new(), processor }
    }

    #[inline(always)]
    fn holding(&self, item: u32) -> impl Iterator<Item = u64> {
        self.matrix.column(item).zip(&self.live).map(|(held, live)| held & live)
    }
}

impl LiveOptions for LiveBits<'_> {
    #[inline]
    fn count(&self, item: u32) -> u32 {
        let count = |word| self.processor.count(BitSet([word])) as u32;
        self.holding(item).map(count).sum()
    }

    fn list(&self, item: u32, options: &mut Vec<u32>) {
        members(self.holding(item)).for_each(|option| options.push(option as u32));
    }

    fn remove(&mut self, option: u32) {
        let (word, bit) = (option as usize / 64, 1 << (option % 64));
        self.live[word] ^= bit;
        self.trail.push((word, bit));
    }

    #[inline]
    fn exclude(&mut self, entry: u32) {
        for (word, (live, held)) in self.live.iter_mut().zip(self.matrix.column(entry)).enumerate()
        {
            if *live & held != 0 {
                self.trail.push((word, *live & held));
                *live &= !held;
            }
        }
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn restore(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|(word, bits)| self.live[word] |= bits);
    }

    fn footprint(&self) -> usize {
        self.columns * self.live.len()
    }
}

/// Dancing links. The first nodes head the items' lists, and the rest are the options' entries.
pub(super) struct LiveLinks<'a> {
    problem: &'a Problem,
    nodes: Vec<EntryNode>,
    /// Where each option's nodes begin, and where the last one's end.
    starts: Vec<u32>,
    lengths: Vec<u32>,
    /// The options removed.
    trail: Vec<u32>,
}

#[derive(Clone, Copy)]
struct EntryNode {
    up: u32,
    down: u32,
    item: u32,
    entry: u32,
    option: u32,
}

impl<'a> LiveLinks<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let head = |item| EntryNode { up: item, down: item, item, entry: item, option: 0 };
        let mut nodes: Vec<_> = (0..problem.items() as u32).map(head).collect();
        let (mut starts, mut lengths) = (vec![nodes.len() as u32], vec![0; problem.items()]);
        for option in 0..problem.options() as u32 {
            for &entry in problem.option(option as usize) {
                let (item, node) = (problem.item_of(entry), nodes.len() as u32);
                let up = std::mem::replace(&mut nodes[item as usize].up, node);
                nodes[up as usize].down = node;
                nodes.push(EntryNode { up, down: item, item, entry, option });
                lengths[item as usize] += 1;
            }
            starts.push(nodes.len() as u32);
        }
        Self { problem, nodes, starts, lengths, trail: Vec::new() }
    }

    #[inline]
    fn nodes_of(&self, option: u32) -> std::ops::Range<u32> {
        self.starts[option as usize]..self.starts[option as usize + 1]
    }
}

impl LiveOptions for LiveLinks<'_> {
    #[inline]
    fn count(&self, item: u32) -> u32 {
        self.lengths[item as usize]
    }

    fn list(&self, item: u32, options: &mut Vec<u32>) {
        let mut node = self.nodes[item as usize].down;
        while node != item {
            options.push(self.nodes[node as usize].option);
            node = self.nodes[node as usize].down;
        }
    }

    #[inline]
    fn remove(&mut self, option: u32) {
        for node in self.nodes_of(option) {
            let EntryNode { up, down, item, .. } = self.nodes[node as usize];
            self.nodes[up as usize].down = down;
            self.nodes[down as usize].up = up;
            self.lengths[item as usize] -= 1;
        }
        self.trail.push(option);
    }

    fn exclude(&mut self, entry: u32) {
        let item = self.problem.item_of(entry);
        let mut node = self.nodes[item as usize].down;
        while node != item {
            let other = self.nodes[node as usize];
            if entry == item || other.entry != entry {
                self.remove(other.option);
            }
            node = other.down;
        }
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn restore(&mut self, mark: usize) {
        for index in (mark..self.trail.len()).rev() {
            for node in self.nodes_of(self.trail[index]) {
                let EntryNode { up, down, item, .. } = self.nodes[node as usize];
                self.nodes[up as usize].down = node;
                self.nodes[down as usize].up = node;
                self.lengths[item as usize] += 1;
            }
        }
        self.trail.truncate(mark);
    }

    fn footprint(&self) -> usize {
        3 * self.nodes.len()
    }
}
