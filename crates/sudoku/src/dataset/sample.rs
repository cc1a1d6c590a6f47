//! A sample in equal parts from groups that are not known beforehand.
//!
//! Every item comes with a random key, and a group keeps the items with the lowest keys. A group's
//! part can only shrink as more groups turn up, so no item that is dropped is ever needed again.
//! The sample depends on the keys alone, and not on the order in which the items come.

use std::collections::{BTreeMap, HashMap};

use ludograph_base::{Result, bail};

/// Beyond this, more groups than items to draw are taken for a column of unique values.
const MAX_GROUPS: usize = 10_000;

/// A random number, and then the item's place in the input, which breaks ties.
type Key = (u64, u64);

pub struct Sampler<T> {
    count: usize,
    groups: HashMap<String, BTreeMap<Key, T>>,
}

/// What one group gave to a sample.
#[derive(Debug, PartialEq, Eq)]
pub struct Share {
    pub group: String,
    pub drawn: usize,
    /// How many more it should have given.
    pub missing: usize,
}

impl<T> Sampler<T> {
    /// For a sample of `count` items in all.
    pub fn new(count: usize) -> Self {
        Self { count, groups: HashMap::new() }
    }

    /// Calls `item` only if it is kept for now.
    pub fn offer(&mut self, group: &str, key: Key, item: impl FnOnce() -> T) -> Result<()> {
        if !self.groups.contains_key(group) {
            self.add_group(group)?;
        }
        let room = self.room();
        let kept = self.groups.get_mut(group).expect("the group has been added");
        if kept.len() < room || kept.last_key_value().is_some_and(|(&last, _)| key < last) {
            kept.insert(key, item());
            shorten(kept, room);
        }
        Ok(())
    }

    /// The most that a group can be asked for.
    fn room(&self) -> usize {
        self.count.div_ceil(self.groups.len().max(1))
    }

    fn add_group(&mut self, group: &str) -> Result<()> {
        if self.groups.len() >= self.count.max(MAX_GROUPS) {
            bail!("more than {} groups; choose a column with fewer values", self.groups.len());
        }
        let before = self.room();
        self.groups.insert(group.into(), BTreeMap::new());
        let room = self.room();
        if room < before {
            self.groups.values_mut().for_each(|kept| shorten(kept, room));
        }
        Ok(())
    }

    /// The sample in the order of the input, and each group's share in no particular order.
    pub fn finish(self) -> (Vec<T>, Vec<Share>) {
        let number = self.groups.len().max(1);
        let (part, remainder) = (self.count / number, self.count % number);
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        // The remainder goes to groups that have an item to spare.
        groups.sort_by_cached_key(|(name, kept)| {
            let spare = kept.keys().nth(part).copied();
            (spare.is_none(), spare, name.clone())
        });
        let (mut items, mut shares) = (Vec::new(), Vec::new());
        for (place, (group, mut kept)) in groups.into_iter().enumerate() {
            let wanted = part + usize::from(place < remainder);
            shorten(&mut kept, wanted);
            shares.push(Share { group, drawn: kept.len(), missing: wanted - kept.len() });
            items.extend(kept);
        }
        items.sort_by_key(|&((_, place), _)| place);
        (items.into_iter().map(|(_, item)| item).collect(), shares)
    }
}

fn shorten<T>(kept: &mut BTreeMap<Key, T>, length: usize) {
    while kept.len() > length {
        kept.pop_last();
    }
}

#[test]
fn each_group_gives_its_lowest_keys_in_any_order_and_little_is_held() {
    let mut random = ludograph_base::Random::new(1);
    for count in [0, 1, 3, 10, 41, 200, 1000] {
        let group = |place: u64| place.trailing_zeros().min(5).to_string();
        let mut keys: Vec<Key> = (1..400).map(|place| (random.bits(), place)).collect();
        let mut draw = || {
            random.shuffle(&mut keys);
            let mut sampler = Sampler::new(count);
            for &key in &keys {
                sampler.offer(&group(key.1), key, || key).unwrap();
                assert!(sampler.groups.values().map(BTreeMap::len).sum::<usize>() < count + 6);
            }
            sampler.finish()
        };
        let (items, shares) = draw();
        assert_eq!(draw().0, items);
        assert_eq!(shares.iter().map(|share| share.drawn + share.missing).sum::<usize>(), count);
        keys.sort();
        let mut expected: Vec<Key> = Vec::new();
        for share in shares {
            let members: Vec<_> = keys.iter().filter(|key| group(key.1) == share.group).collect();
            assert!(share.missing == 0 || share.drawn == members.len());
            assert!((count / 6..=count.div_ceil(6)).contains(&(share.drawn + share.missing)));
            expected.extend(members.into_iter().take(share.drawn));
        }
        expected.sort_by_key(|key| key.1);
        assert_eq!(items, expected);
    }
}
