//! Items and options.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use ludograph_base::{Result, bail, excerpt};

/// An exact-cover problem. Items are numbered from 0, the primary ones first; options are
/// numbered from 0 in the order they were added.
///
/// It parses from the text format of Knuth's DLX1: a line of item names, with `|` before the
/// secondary ones, then one line for each option. As in his DLX2 and DLX3, `x:red` in an option
/// gives the secondary item `x` a colour, and `2:3|p` in the first line asks that the primary item
/// `p` be covered two or three times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    primary: usize,
    items: usize,
    /// Option `i` is `entries[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    /// An entry below `items` is that item with no colour. Entry `items + i` is `colored[i]`.
    entries: Vec<u32>,
    /// Each pair of a secondary item and a colour that some option has, and the entry for it.
    colored: Vec<(u32, Box<str>)>,
    colored_entries: HashMap<(u32, Box<str>), u32>,
    /// How often each primary item must be covered. It is empty if that is always once.
    multiplicities: Vec<RangeInclusive<u32>>,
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
        self.check_option(items.to_vec())?;
        self.push(items.iter().map(|&item| item as u32));
        Ok(())
    }

    /// Adds an option whose secondary items may have colours. Options can share an item if they
    /// give it the same colour. An option that gives it none has it alone.
    ///
    /// Fails as [`add_option`](Self::add_option) does, or if a primary item has a colour.
    ///
    /// ```
    /// # mod ludograph { pub use ludograph_base::*; pub use ludograph_graph::cover; }
    /// use ludograph::Budget;
    /// use ludograph::cover::{self, Options, Problem};
    ///
    /// let mut problem = Problem::new(2, 1)?;
    /// problem.add_colored_option(&[(0, None), (2, Some("red"))])?;
    /// problem.add_colored_option(&[(1, None), (2, Some("red"))])?;
    /// problem.add_colored_option(&[(1, None), (2, Some("blue"))])?;
    /// assert_eq!(cover::count(&problem, &Options::default(), &Budget::unlimited())?.solutions, 1);
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn add_colored_option(&mut self, items: &[(usize, Option<&str>)]) -> Result<()> {
        self.check_option(items.iter().map(|&(item, _)| item).collect())?;
        for &(item, color) in items {
            let Some(color) = color else { continue };
            if item < self.primary {
                bail!("item {} is primary; only items after the `|` take colours", self.name(item));
            }
            if color.is_empty() || color.contains(|c: char| c.is_whitespace() || ":|".contains(c)) {
                bail!("the colour {} is not one word without `:` or `|`", excerpt(color));
            }
        }
        for &(item, color) in items {
            let entry = color.map_or(item as u32, |color| {
                *self.colored_entries.entry((item as u32, color.into())).or_insert_with_key(
                    |pair| {
                        self.colored.push(pair.clone());
                        (self.items + self.colored.len() - 1) as u32
                    },
                )
            });
            self.entries.push(entry);
        }
        self.push([]);
        Ok(())
    }

    fn check_option(&self, mut items: Vec<usize>) -> Result<()> {
        items.sort_unstable();
        let Some(&last) = items.last() else { bail!("an option needs an item") };
        if last >= self.items {
            bail!("no item {last}: there are {}, counted from 0", self.items);
        }
        if let Some(pair) = items.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!("item {} twice in one option", self.name(pair[0]));
        }
        if self.entries.len() + items.len() > Self::MAX_ENTRIES {
            bail!("the options list more than {} items in all", Self::MAX_ENTRIES);
        }
        Ok(())
    }

    /// Asks that a primary item be covered any number of `times` in the range, not exactly once.
    /// An option is still used at most once.
    ///
    /// Fails if the item is not primary, or if the range holds no number above 0.
    ///
    /// ```
    /// # mod ludograph { pub use ludograph_base::*; pub use ludograph_graph::cover; }
    /// use ludograph::Budget;
    /// use ludograph::cover::{self, Options, Problem};
    ///
    /// let mut problem = Problem::new(1, 0)?;
    /// problem.set_multiplicity(0, 2..=3)?;
    /// (0..3).try_for_each(|_| problem.add_option(&[0]))?;
    /// assert_eq!(cover::count(&problem, &Options::default(), &Budget::unlimited())?.solutions, 4);
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn set_multiplicity(&mut self, item: usize, times: RangeInclusive<u32>) -> Result<()> {
        if item >= self.primary {
            bail!("item {} is not primary; only those take multiplicities", self.name(item));
        }
        if times.is_empty() || *times.end() == 0 {
            let (least, most) = times.into_inner();
            bail!(
                "item {} has the multiplicity {least}:{most}; the second number must be at least \
                 1 and at least the first",
                self.name(item)
            );
        }
        if times != (1..=1) || self.has_multiplicities() {
            self.multiplicities.resize(self.primary, 1..=1);
            self.multiplicities[item] = times;
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn has_multiplicities(&self) -> bool {
        !self.multiplicities.is_empty()
    }

    #[doc(hidden)]
    pub fn has_colors(&self) -> bool {
        !self.colored.is_empty()
    }

    pub(super) fn multiplicity(&self, item: usize) -> RangeInclusive<u32> {
        self.multiplicities.get(item).cloned().unwrap_or(1..=1)
    }

    /// The number of different entries: one for each item, and one for each of its colours.
    pub(super) fn columns(&self) -> usize {
        self.items + self.colored.len()
    }

    /// The item of an entry, whatever its colour.
    #[inline]
    pub(super) fn item_of(&self, entry: u32) -> u32 {
        (entry as usize).checked_sub(self.items).map_or(entry, |index| self.colored[index].0)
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
        let names = || self.option(option).iter().map(|&item| self.entry_text(item as usize));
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

    /// Starts a problem without colours or multiplicities again, keeping the memory.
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

    fn entry_text(&self, entry: usize) -> String {
        match entry.checked_sub(self.items).map(|index| &self.colored[index]) {
            Some((item, color)) => format!("{}:{color}", self.name(*item as usize)),
            None => self.name(entry),
        }
    }

    pub(super) fn name(&self, item: usize) -> String {
        self.names.get(item).map_or_else(|| item.to_string(), |name| name.to_string())
    }
}

impl Default for Problem {
    /// The problem without items, whose one solution is to choose nothing.
    fn default() -> Self {
        Self {
            primary: 0,
            items: 0,
            starts: vec![0],
            entries: Vec::new(),
            colored: Vec::new(),
            colored_entries: HashMap::new(),
            multiplicities: Vec::new(),
            names: Vec::new(),
        }
    }
}
