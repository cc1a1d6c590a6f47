//! Dancing links, after Knuth's Algorithm 7.2.2.1X.

use super::Problem;
use super::search::Engine;

/// When the scan for the item with the fewest options may end early.
#[derive(Clone, Copy, Debug, Default)]
pub enum Scan {
    /// At an item with none: Knuth's rule, which sees every dead end at once.
    #[default]
    UntilEmpty = 0,
    /// At an item with at most one: quicker where most choices are forced.
    UntilForced = 1,
}

/// The first nodes head the items' vertical lists. The rest are the options' entries.
#[derive(Clone, Copy, Debug)]
struct Node {
    up: u32,
    down: u32,
    /// The next entry of the same option, in a ring. In a head, the length of the list.
    right: u32,
    item: u32,
}

/// A place in the ring of open primary items. A secondary item is a ring of its own.
#[derive(Clone, Copy, Debug)]
struct ItemLink {
    previous: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub struct Links {
    nodes: Vec<Node>,
    /// The last one is the root of the ring.
    items: Vec<ItemLink>,
    option_of_node: Vec<u32>,
    /// The node being tried at each level.
    trail: Vec<u32>,
    picked: u32,
    scan: Scan,
}

impl Links {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut links = Self::default();
        links.load(problem, Scan::UntilEmpty);
        links
    }

    /// Starts on another problem, keeping the memory.
    pub fn load(&mut self, problem: &Problem, scan: Scan) {
        let (primary, root) = (problem.primary() as u32, problem.items() as u32);
        self.scan = scan;
        self.items.clear();
        self.items.extend((0..=root).map(|item| ItemLink { previous: item, next: item }));
        let mut previous = root;
        for next in (0..primary).chain([root]) {
            self.items[previous as usize].next = next;
            self.items[next as usize].previous = previous;
            previous = next;
        }

        let nodes = &mut self.nodes;
        nodes.clear();
        nodes.extend((0..root).map(|item| Node { up: item, down: item, right: 0, item }));
        self.option_of_node.resize(problem.items() + problem.entries(), 0);
        for option in 0..problem.options() {
            let first = nodes.len() as u32;
            for &item in problem.option(option) {
                let node = nodes.len() as u32;
                let head = &mut nodes[item as usize];
                let up = std::mem::replace(&mut head.up, node);
                head.right += 1;
                nodes[up as usize].down = node;
                nodes.push(Node { up, down: item, right: node + 1, item });
                self.option_of_node[node as usize] = option as u32;
            }
            nodes.last_mut().expect("an option has an item").right = first;
        }
    }

    #[inline]
    fn cover(&mut self, item: u32) {
        let ItemLink { previous, next } = self.items[item as usize];
        self.items[previous as usize].next = next;
        self.items[next as usize].previous = previous;
        self.each_crossing(item, |nodes, _, Node { up, down, item, .. }| {
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            nodes[item as usize].right -= 1;
        });
    }

    /// Going downwards again is sound, as Knuth observes: each node relinks to the neighbours
    /// that it had, and those below it mend their own links after it.
    #[inline]
    fn uncover(&mut self, item: u32) {
        self.each_crossing(item, |nodes, node, Node { up, down, item, .. }| {
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            nodes[item as usize].right += 1;
        });
        let ItemLink { previous, next } = self.items[item as usize];
        self.items[previous as usize].next = item;
        self.items[next as usize].previous = item;
    }

    /// Visits the other entries of every option that holds `item`.
    #[inline(always)]
    fn each_crossing(&mut self, item: u32, visit: impl Fn(&mut [Node], u32, Node)) {
        let nodes = &mut self.nodes[..];
        let mut row = nodes[item as usize].down;
        while row != item {
            let Node { right: mut node, down, .. } = nodes[row as usize];
            while node != row {
                let entry = nodes[node as usize];
                visit(nodes, node, entry);
                node = entry.right;
            }
            row = down;
        }
    }
}

impl Engine for Links {
    fn footprint(&self) -> usize {
        2 * self.nodes.len()
    }

    #[inline]
    fn choose(&mut self) -> Option<u32> {
        let root = self.items.len() as u32 - 1;
        let mut fewest = u32::MAX;
        let mut item = self.items[root as usize].next;
        while item != root && fewest > self.scan as u32 {
            let length = self.nodes[item as usize].right;
            if length < fewest {
                (fewest, self.picked) = (length, item);
            }
            item = self.items[item as usize].next;
        }
        (fewest != u32::MAX).then_some(fewest)
    }

    #[inline]
    fn open(&mut self, skip: u32) {
        self.cover(self.picked);
        self.trail.push((0..skip).fold(self.picked, |node, _| self.nodes[node as usize].down));
    }

    #[inline]
    fn descend(&mut self) {
        let tried = self.trail.last_mut().expect("an item is open");
        let row = self.nodes[*tried as usize].down;
        *tried = row;
        let mut node = self.nodes[row as usize].right;
        while node != row {
            self.cover(self.nodes[node as usize].item);
            node = self.nodes[node as usize].right;
        }
    }

    #[inline]
    fn ascend(&mut self) {
        let row = *self.trail.last().expect("an item is open");
        // An option's entries are adjacent, so going left is counting down, from the last entry
        // once the first is passed.
        let mut last = row;
        while self.nodes[last as usize].right > last {
            last += 1;
        }
        let first = self.nodes[last as usize].right;
        let mut node = row;
        for _ in first..last {
            node = if node == first { last } else { node - 1 };
            self.uncover(self.nodes[node as usize].item);
        }
    }

    #[inline]
    fn close(&mut self) {
        let row = self.trail.pop().expect("an item is open");
        self.uncover(self.nodes[row as usize].item);
    }

    fn taken(&self, options: &mut Vec<u32>) {
        options.extend(self.trail.iter().map(|&node| self.option_of_node[node as usize]));
    }
}
