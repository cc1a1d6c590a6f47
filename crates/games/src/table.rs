//! The transposition table that every game uses.
//!
//! - **Exact.** Whole keys are stored and compared, and each entry has a sequence lock, so a probe
//!   returns a value that was stored under that very key, or nothing, whatever other threads do.
//! - **A cache.** Any entry may be lost. A new key always gets a place: an empty one in its bucket
//!   of four, or else that of the entry that took the least work.
//! - **As small as its use.** The address space is reserved at once, but the table starts in its
//!   first few kilobytes and doubles when buckets begin to overflow. A tiny position therefore
//!   stays in the processor's cache, and [`Table::clear`] costs in proportion to what was stored.
//!
//! A bucket begins with its headers, so most misses read one cache line however wide the keys are:
//!
//! ```text
//! bucket  | header x 4 | key, value | key, value | key, value | key, value |
//!
//!          63               32 31            16 15      8 7       0
//! header  | version           | small value    | tag     | rank    |
//! ```
//!
//! The version is odd during a write. The tag is a byte of the key's hash. The rank is 0 for an
//! empty place and grows with the logarithm of the work. A value of up to 16 bits lives in the
//! header, so a bucket of one-word keys and byte values is exactly one cache line.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, fence};

use ludograph_base::bits::{ZeroedWords, scramble};

const WAYS: usize = 4;
const RANK: u64 = 0xff;
const TAG: u64 = 0xff << 8;
const VERSION_STEP: u64 = 1 << 32;
const VERSION: u64 = !(VERSION_STEP - 1);
/// The table doubles after one eviction per this many buckets, when it is about 40% full.
const BUCKETS_PER_EVICTION: usize = 32;

/// A key or value as a fixed number of words. Equal keys must give equal words.
pub(crate) trait Packed: Copy {
    const WORDS: usize;
    /// Whether there is one word and it is below 2^16.
    const SMALL: bool = false;

    fn word(&self, index: usize) -> u64;
    fn from_words(word: impl Fn(usize) -> u64) -> Self;
}

macro_rules! packed_integers {
    ($($integer:ty),*) => {$(
        impl Packed for $integer {
            const WORDS: usize = 1;
            const SMALL: bool = Self::BITS <= 16;

            #[inline]
            fn word(&self, _: usize) -> u64 {
                u64::from(*self)
            }

            #[inline]
            fn from_words(word: impl Fn(usize) -> u64) -> Self {
                word(0) as Self
            }
        }
    )*};
}
packed_integers!(u8, u16, u32, u64);

impl<const N: usize> Packed for [u64; N] {
    const WORDS: usize = N;

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self[index]
    }

    #[inline]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        std::array::from_fn(word)
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    const WORDS: usize = A::WORDS + B::WORDS;

    #[inline]
    fn word(&self, index: usize) -> u64 {
        if index < A::WORDS { self.0.word(index) } else { self.1.word(index - A::WORDS) }
    }

    #[inline]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        (A::from_words(&word), B::from_words(|index| word(A::WORDS + index)))
    }
}

/// A bounded map from positions to what is known of them, shared between threads by reference.
pub(crate) struct Table<K, V> {
    words: ZeroedWords,
    /// The buckets in use are `segments` runs of `segment_buckets`. The first is a power of two;
    /// the second is chosen so that the largest size fills the memory allowed to within 7%.
    segments: AtomicUsize,
    segment_buckets: usize,
    most_segments: usize,
    growth: Growth,
    entries: PhantomData<fn(K) -> V>,
}

/// Written often, so kept off the cache line that every probe reads.
#[derive(Default)]
#[repr(align(64))]
struct Growth {
    evictions: AtomicUsize,
    under_way: AtomicBool,
}

impl<K: Packed, V: Packed> Table<K, V> {
    const ENTRY_WORDS: usize = K::WORDS + if V::SMALL { 0 } else { V::WORDS };
    const BUCKET_WORDS: usize = WAYS * (1 + Self::ENTRY_WORDS);

    /// A table that never takes more than `megabytes`.
    pub(crate) fn new(megabytes: usize) -> Self {
        Self::with_bytes(megabytes.saturating_mul(1 << 20))
    }

    /// A table of at most `bytes`, or of less if the system refuses so much, and at least a bucket.
    pub(crate) fn with_bytes(bytes: usize) -> Self {
        let words = ZeroedWords::between(Self::BUCKET_WORDS, bytes / 8);
        let buckets = words.len() / Self::BUCKET_WORDS;
        let doublings = buckets.ilog2().saturating_sub(4);
        Self {
            words,
            segments: AtomicUsize::new(1),
            segment_buckets: buckets >> doublings,
            most_segments: 1 << doublings,
            growth: Growth::default(),
            entries: PhantomData,
        }
    }

    /// Empties the table, which then behaves exactly as a new one.
    pub(crate) fn clear(&mut self) {
        let used = *self.segments.get_mut() * self.segment_buckets * Self::BUCKET_WORDS;
        self.words[..used].iter_mut().for_each(|word| *word.get_mut() = 0);
        self.segments = AtomicUsize::new(1);
        self.growth = Growth::default();
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        let hash = hash(key);
        let bucket = self.bucket_of(hash);
        (0..WAYS).find_map(|way| Self::read(bucket, way, key, hash).1)
    }

    /// Starts fetching the bucket of `key`, for a probe soon after.
    #[inline]
    pub(crate) fn prefetch(&self, key: &K) {
        ludograph_base::bits::prefetch(&self.bucket_of(hash(key))[0]);
    }

    /// Stores `value`. `work`, such as a node count, says how costly it would be to find again.
    #[inline]
    pub(crate) fn insert(&self, key: &K, value: V, work: u64) {
        self.update(key, work, |_| Some(value));
    }

    /// Stores what `change` makes of the present value, unless that is `None`. No other write to
    /// the entry comes between the two: if one does, `change` is called again.
    #[inline]
    pub(crate) fn update(&self, key: &K, work: u64, change: impl Fn(Option<V>) -> Option<V>) {
        let rank = u64::from(1 + u64::BITS - work.leading_zeros());
        if self.place(key, rank, change) && self.segments.load(Relaxed) < self.most_segments {
            self.count_eviction();
        }
    }

    /// Returns whether another key was evicted.
    #[inline]
    fn place(&self, key: &K, rank: u64, change: impl Fn(Option<V>) -> Option<V>) -> bool {
        let hash = hash(key);
        loop {
            let bucket = self.bucket_of(hash);
            let (mut way, mut header, mut old) = (0, u64::MAX, None);
            for other in 0..WAYS {
                let (seen, value) = Self::read(bucket, other, key, hash);
                if value.is_some() || seen & RANK < header & RANK {
                    (way, header, old) = (other, seen, value);
                }
                if value.is_some() {
                    break;
                }
            }
            let Some(value) = change(old) else { return false };
            if !lock(&bucket[way], header) {
                std::thread::yield_now();
                continue;
            }
            let entry = Self::entry(bucket, way);
            (0..K::WORDS).for_each(|index| entry[index].store(key.word(index), Relaxed));
            (K::WORDS..Self::ENTRY_WORDS)
                .for_each(|index| entry[index].store(value.word(index - K::WORDS), Relaxed));
            let small = if V::SMALL { value.word(0) << 16 } else { 0 };
            let rank = if old.is_some() { rank.max(header & RANK) } else { rank };
            unlock(&bucket[way], header, small | tag(hash) | rank);
            return old.is_none() && header & RANK != 0;
        }
    }

    /// The header of one place, and its value if it holds `key`.
    #[inline]
    fn read(bucket: &[AtomicU64], way: usize, key: &K, hash: u64) -> (u64, Option<V>) {
        loop {
            let header = bucket[way].load(Acquire);
            if header & TAG != tag(hash) {
                return (header, None);
            }
            let entry = Self::entry(bucket, way);
            let same = (0..K::WORDS).all(|index| entry[index].load(Relaxed) == key.word(index));
            let value = same.then(|| Self::value(entry, header));
            fence(Acquire);
            if header & VERSION_STEP == 0 && bucket[way].load(Relaxed) == header {
                return (header, value);
            }
            std::thread::yield_now();
        }
    }

    #[inline]
    fn value(entry: &[AtomicU64], header: u64) -> V {
        V::from_words(|index| {
            if V::SMALL { header >> 16 & 0xffff } else { entry[K::WORDS + index].load(Relaxed) }
        })
    }

    #[inline]
    fn entry(bucket: &[AtomicU64], way: usize) -> &[AtomicU64] {
        &bucket[WAYS + way * Self::ENTRY_WORDS..][..Self::ENTRY_WORDS]
    }

    /// The low bits of the hash choose the segment, and the top 16 the bucket within it.
    #[inline]
    fn bucket_of(&self, hash: u64) -> &[AtomicU64] {
        let segment = hash as usize & (self.segments.load(Relaxed) - 1);
        let within = ((hash >> 48) as usize * self.segment_buckets) >> 16;
        self.bucket(segment * self.segment_buckets + within)
    }

    #[inline]
    fn bucket(&self, index: usize) -> &[AtomicU64] {
        &self.words[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
    }

    #[cold]
    fn count_eviction(&self) {
        let Growth { evictions, under_way } = &self.growth;
        let buckets = self.segments.load(Relaxed) * self.segment_buckets;
        if evictions.fetch_add(1, Relaxed) >= buckets / BUCKETS_PER_EVICTION
            && !under_way.swap(true, Acquire)
        {
            self.double();
            evictions.store(0, Relaxed);
            under_way.store(false, Release);
        }
    }

    /// Half the entries now belong in the new half. Other threads miss them until they are moved.
    fn double(&self) {
        let segments = self.segments.load(Relaxed);
        if segments == self.most_segments {
            return;
        }
        self.segments.store(2 * segments, Relaxed);
        for bucket in (0..segments * self.segment_buckets).map(|index| self.bucket(index)) {
            for way in 0..WAYS {
                let header = bucket[way].load(Acquire);
                if header & RANK == 0 {
                    continue;
                }
                let entry = Self::entry(bucket, way);
                let key = K::from_words(|index| entry[index].load(Relaxed));
                let value = Self::value(entry, header);
                fence(Acquire);
                // The lock is granted only if nothing has been written since the header was read.
                if hash(&key) as usize & segments != 0 && lock(&bucket[way], header) {
                    unlock(&bucket[way], header, 0);
                    self.place(&key, header & RANK, |newer| newer.is_none().then_some(value));
                }
            }
        }
    }
}

#[inline]
fn lock(header: &AtomicU64, seen: u64) -> bool {
    let locked = seen & VERSION_STEP == 0
        && header.compare_exchange(seen, seen | VERSION_STEP, Acquire, Relaxed).is_ok();
    fence(Release);
    locked
}

#[inline]
fn unlock(header: &AtomicU64, seen: u64, fields: u64) {
    header.store((seen & VERSION).wrapping_add(2 * VERSION_STEP) | fields, Release);
}

/// Never zero, so that it matches no empty place.
#[inline]
fn tag(hash: u64) -> u64 {
    (hash >> 32 & TAG).max(1 << 8)
}

#[inline]
fn hash<K: Packed>(key: &K) -> u64 {
    let step = |hash, index| scramble(hash ^ key.word(index));
    scramble((0..K::WORDS).fold(0x243f_6a88_85a3_08d3, step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grows_and_keeps_nearly_everything() {
        let table = Table::<u64, u8>::new(16);
        (0..100_000).for_each(|key| table.insert(&key, key as u8, 1));
        let found = (0..100_000).filter(|key| table.get(key) == Some(*key as u8)).count();
        assert!(found > 95_000, "{found}");
        assert!((100_000..200_000).all(|key| table.get(&key).is_none()));
        assert!(table.segments.load(Relaxed) < table.most_segments);
    }

    #[test]
    fn a_full_bucket_gives_up_its_cheapest_entry() {
        let table = Table::<[u64; 3], u32>::with_bytes(0);
        for (key, work) in [(0, 900), (1, 2), (2, 70), (3, 500), (4, 0)] {
            table.insert(&[7, 7, key], key as u32, work);
        }
        let kept = [0, 1, 2, 3, 4].map(|key| table.get(&[7, 7, key]));
        assert_eq!(kept, [Some(0), None, Some(2), Some(3), Some(4)]);
    }

    #[test]
    fn updates_see_the_old_value_and_clearing_forgets_it() {
        let mut table = Table::<(u64, u8), u16>::new(1);
        (0..5000).for_each(|key| table.insert(&(key, 1), 9, 1));
        table.insert(&(0, 0), 5, 1);
        table.update(&(0, 0), 1, |old| old.map(|value| value + 1));
        table.update(&(0, 0), 1, |_| None);
        assert_eq!(table.get(&(0, 0)), Some(6));
        table.clear();
        assert!(table.words.iter().all(|word| word.load(Relaxed) == 0));
        assert_eq!(table.get(&(0, 0)), None);
    }

    #[test]
    fn stays_within_its_memory_limit_and_survives_an_absurd_one() {
        let table = Table::<[u64; 2], [u64; 2]>::new(3);
        let bytes = table.most_segments * table.segment_buckets * 20 * 8;
        assert!((2_900_000..=3 << 20).contains(&bytes), "{bytes}");
        Table::<u64, u8>::new(usize::MAX).insert(&1, 1, 1);
    }

    #[test]
    fn racing_threads_never_see_a_torn_entry() {
        for bytes in [0, 1 << 16] {
            let table = &Table::<[u64; 2], [u64; 3]>::with_bytes(bytes);
            let keys = 8 + bytes as u64 / 64;
            std::thread::scope(|scope| {
                for thread in 0..3 {
                    scope.spawn(move || {
                        for step in 0..100_000 {
                            let (key, probe) = (step % keys, (step * 7 + thread) % keys);
                            table.insert(&[key, !key], [step, key, !step], step);
                            if let Some([first, owner, last]) = table.get(&[probe, !probe]) {
                                assert_eq!((owner, last), (probe, !first));
                            }
                        }
                    });
                }
            });
        }
    }
}
