//! Exact cover in which a primary item may be covered several times, after Knuth's Algorithm
//! 7.2.2.1M.
//!
//! The branches at an item are its live options in turn, each taken with the earlier ones ruled
//! out, so that a set of options is found in one order only. If the item is covered often enough
//! already, a last branch rules them all out. Without multiplicities this is Algorithm X's tree.

use super::Problem;
use super::live::LiveOptions;
use super::search::Engine;

pub(super) struct WithMultiplicities<'a, L> {
    problem: &'a Problem,
    live: L,
    /// For each primary item, how many more times it must and may be covered.
    needed: Vec<i64>,
    allowed: Vec<u32>,
    picked: u32,
    open: Vec<OpenItem>,
    /// A stack of each open item's options, the next to try on top.
    untried: Vec<u32>,
}

struct OpenItem {
    /// Where the item's options begin in `untried`.
    base: usize,
    /// The option being tried, or `None` in the last branch.
    option: Option<u32>,
    /// The marks of the live options when the item was opened, and just before the option was taken.
    opened: usize,
    taken: usize,
}

impl<'a, L: LiveOptions> WithMultiplicities<'a, L> {
    pub(super) fn new(problem: &'a Problem, live: L) -> Self {
        let bounds = |item| problem.multiplicity(item).into_inner();
        let (needed, allowed) = (0..problem.primary())
            .map(bounds)
            .map(|(least, most)| (i64::from(least), most))
            .unzip();
        Self { problem, live, needed, allowed, picked: 0, open: Vec::new(), untried: Vec::new() }
    }

    /// Rules out the open item's next option and returns it, if one is left.
    fn next_option(&mut self, base: usize) -> Option<u32> {
        let option = (self.untried.len() > base).then(|| self.untried.pop())??;
        self.live.remove(option);
        Some(option)
    }
}

impl<L: LiveOptions> Engine for WithMultiplicities<'_, L> {
    fn footprint(&self) -> usize {
        self.needed.len() + self.live.footprint()
    }

    /// Picks the item with the fewest branches. An item that needs no more and has no live option
    /// is done with.
    fn choose(&mut self) -> Option<u32> {
        let mut fewest = None;
        for item in (0..self.needed.len()).filter(|&item| self.allowed[item] > 0) {
            let (options, needed) = (self.live.count(item as u32), self.needed[item].max(0) as u32);
            let branches = (options + 1).saturating_sub(needed);
            if (options, needed) != (0, 0) && fewest.is_none_or(|fewest| branches < fewest) {
                (fewest, self.picked) = (Some(branches), item as u32);
                if branches == 0 {
                    break;
                }
            }
        }
        fewest
    }

    fn open(&mut self, skip: u32) {
        let (base, opened) = (self.untried.len(), self.live.mark());
        self.live.list(self.picked, &mut self.untried);
        self.untried[base..].reverse();
        (0..skip).for_each(|_| _ = self.next_option(base));
        self.open.push(OpenItem { base, option: None, opened, taken: opened });
    }

    fn descend(&mut self) {
        let option = self.next_option(self.open.last().expect("an item is open").base);
        let item = self.open.last_mut().expect("an item is open");
        (item.option, item.taken) = (option, self.live.mark());
        for &entry in option.map_or(&[][..], |option| self.problem.option(option as usize)) {
            if let Some(allowed) = self.allowed.get_mut(entry as usize) {
                *allowed -= 1;
                self.needed[entry as usize] -= 1;
                if *allowed > 0 {
                    continue;
                }
            }
            self.live.exclude(entry);
        }
    }

    fn ascend(&mut self) {
        let item = self.open.last().expect("an item is open");
        self.live.restore(item.taken);
        for &entry in item.option.map_or(&[][..], |option| self.problem.option(option as usize)) {
            if let Some(allowed) = self.allowed.get_mut(entry as usize) {
                *allowed += 1;
                self.needed[entry as usize] += 1;
            }
        }
    }

    fn close(&mut self) {
        let item = self.open.pop().expect("an item is open");
        self.untried.truncate(item.base);
        self.live.restore(item.opened);
    }

    fn taken(&self, options: &mut Vec<u32>) {
        options.extend(self.open.iter().filter_map(|item| item.option));
    }
}
