//! Items and options.

use ludograph_base::{Result, bail};

/// An exact-cover problem. Items are numbered from 0, the primary ones first; options are
/// numbered from 0 in the order they were added.
///
/// It parses from the text format of Knuth's DLX1: a line of item names, with `|` before the
/// secondary ones, then one line for each option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    primary: usize,
    items: usize,
    /// Option `i` is `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// Empty unless the problem was read from text.
    pub(super) names: Vec<Box<str>>,
}

impl Problem {
    const MAX_ITEMS: usize = 1 << 22;
    const MAX_ENTRIES: usize = 1 << 26;

    /// A problem with no options yet, and at most 4,194,304 items.
    pub fn new(primary: usize, secondary: usize) -> Result<Self> {
        if primary.saturating_add(secondary) > Self::MAX_ITEMS {
            bail!("more than {} items", Self::MAX_ITEMS);
        }
        let mut problem = Self::default();
        problem.reset(primary, primary + secondary);
        Ok(problem)
    }

    /// Adds an option. One without a primary item is never chosen.
    ///
    /// Fails if it is empty, repeats an item or names an unknown one, or if all options together
    /// would list more than 67,108,864 items.
    pub fn add_option(&mut self, items: &[usize]) -> Result<()> {
        let mut sorted = items.to_vec();
        sorted.sort_unstable();
        let Some(&last) = sorted.last() else { bail!("an option needs an item") };
        if last >= self.items {
            bail!("no item {last}: there are {}, counted from 0", self.items);
        }
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!("item {} twice in one option", self.name(pair[0]));
        }
        if self.entries.len() + items.len() > Self::MAX_ENTRIES {
            bail!("the options list more than {} items in all", Self::MAX_ENTRIES);
        }
        self.push(items.iter().map(|&item| item as u32));
        Ok(())
    }

    /// The number of items, primary and secondary.
    pub fn items(&self) -> usize {
        self.items
    }

    /// The number of options.
    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// The names of an option's items, or their numbers if they have none, separated by spaces.
    /// `None` if there is no such option.
    pub fn option_text(&self, option: usize) -> Option<String> {
        let names = || self.option(option).iter().map(|&item| self.name(item as usize));
        (option < self.options()).then(|| names().collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn primary(&self) -> usize {
        self.primary
    }

    /// How many options have no primary item, and so are never chosen.
    #[doc(hidden)]
    pub fn idle_options(&self) -> usize {
        let idle =
            |&option: &usize| self.option(option).iter().all(|&i| i as usize >= self.primary);
        (0..self.options()).filter(idle).count()
    }

    pub(super) fn entries(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    #[doc(hidden)]
    pub fn option(&self, option: usize) -> &[u32] {
        &self.entries[self.starts[option] as usize..self.starts[option + 1] as usize]
    }

    /// Starts again without options, keeping the memory.
    #[doc(hidden)]
    pub fn reset(&mut self, primary: usize, items: usize) {
        (self.primary, self.items) = (primary, items);
        self.starts.truncate(1);
        self.entries.clear();
    }

    /// Adds an option without checking its items.
    #[inline]
    #[doc(hidden)]
    pub fn push(&mut self, items: impl IntoIterator<Item = u32>) {
        self.entries.extend(items);
        self.starts.push(self.entries.len() as u32);
    }

    pub(super) fn name(&self, item: usize) -> String {
        self.names.get(item).map_or_else(|| item.to_string(), |name| name.to_string())
    }
}

impl Default for Problem {
    /// The problem without items, whose one solution is to choose nothing.
    fn default() -> Self {
        Self { primary: 0, items: 0, starts: vec![0], entries: Vec::new(), names: Vec::new() }
    }
}
