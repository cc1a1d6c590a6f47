//! A set of small numbers, as wide as its type says.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr, Sub, SubAssign,
};

/// A subset of `0..64 * WORDS`.
///
/// ```text
///  member  127 ... 64    63 ... 0
///         [ word 1   ]  [ word 0 ]
/// ```
///
/// Everything is inlined always, so that a caller compiled with `#[target_feature]` gets its
/// own population count and vector instructions. `Ord` compares the words, only for sorting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        for index in 0..WORDS {
            set.0[index] = word(index);
        }
        set
    }

    /// The set of `member` alone.
    #[inline(always)]
    pub fn single(member: usize) -> Self {
        debug_assert!(member < Self::CAPACITY);
        // Comparing, not indexing, keeps the set in registers.
        Self::by_word(|index| u64::from(WORDS == 1 || index == member / 64) << (member % 64))
    }

    /// The set `0..end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        debug_assert!(end <= Self::CAPACITY);
        Self::by_word(|index| match end.saturating_sub(64 * index) {
            64.. => !0,
            bits => (1 << bits) - 1,
        })
    }

    #[inline(always)]
    pub fn contains(self, member: usize) -> bool {
        self.0[if WORDS == 1 { 0 } else { member / 64 }] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn with(self, member: usize) -> Self {
        self | Self::single(member)
    }

    #[inline(always)]
    pub fn without(self, member: usize) -> Self {
        self - Self::single(member)
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        if WORDS <= 4 {
            *self = self.with(member)
        } else {
            self.0[member / 64] |= 1 << (member % 64)
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        if WORDS <= 4 {
            *self = self.without(member)
        } else {
            self.0[member / 64] &= !(1 << (member % 64))
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The least member.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        if WORDS == 2 {
            return (!self.is_empty()).then(|| self.double_word().trailing_zeros() as usize);
        }
        for index in 0..WORDS {
            if self.0[index] != 0 {
                return Some(64 * index + self.0[index].trailing_zeros() as usize);
            }
        }
        None
    }

    /// The greatest member.
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        for index in (0..WORDS).rev() {
            if self.0[index] != 0 {
                return Some(64 * index + self.0[index].ilog2() as usize);
            }
        }
        None
    }

    /// Removes and returns the least member.
    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<usize> {
        if WORDS == 2 {
            let first = self.first()?;
            let rest = self.double_word() & (self.double_word() - 1);
            *self = Self::by_word(|index| (rest >> (64 * (index % 2))) as u64);
            return Some(first);
        }
        for index in 0..WORDS {
            let word = self.0[index];
            if word != 0 {
                self.0[index] = word & (word - 1);
                return Some(64 * index + word.trailing_zeros() as usize);
            }
        }
        None
    }

    /// The members, from the least.
    #[inline(always)]
    pub fn iter(self) -> Members<WORDS> {
        Members(self)
    }

    /// The same set in another width, less the members that do not fit.
    #[inline(always)]
    pub fn resize<const OTHER: usize>(self) -> BitSet<OTHER> {
        BitSet::by_word(|index| self.word(index))
    }

    /// A hash whose high and low bits both depend on every member.
    #[inline(always)]
    pub fn mix(self) -> u64 {
        self.0.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| super::scramble(hash ^ word))
    }

    /// The first two words as one number, so that a two-word set finds a member without a branch.
    #[inline(always)]
    fn double_word(self) -> u128 {
        u128::from(self.word(1)) << 64 | u128::from(self.word(0))
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        if index < WORDS { self.0[index] } else { 0 }
    }
}

macro_rules! operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $name for BitSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|index| {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    $word
                })
            }
        }

        impl<const WORDS: usize> $assign for BitSet<WORDS> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $name::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const WORDS: usize> Not for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_word(|index| !self.0[index])
    }
}

/// Adds to every member, dropping those that no longer fit.
impl<const WORDS: usize> Shl<usize> for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        // The carry moves in two steps, since one shift by 64 is not defined.
        let (words, bits) = (by / 64, by % 64);
        let carry = |index: usize| self.word(index.wrapping_sub(1)) >> 1 >> (63 - bits);
        if words == 0 {
            return Self::by_word(|index| self.0[index] << bits | carry(index));
        }
        Self::by_word(|index| {
            let from = index.wrapping_sub(words);
            self.word(from) << bits | carry(from)
        })
    }
}

/// Subtracts from every member, dropping those that would be negative.
impl<const WORDS: usize> Shr<usize> for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        let (words, bits) = (by / 64, by % 64);
        let carry = |index: usize| self.word(index + 1) << 1 << (63 - bits);
        if words == 0 {
            return Self::by_word(|index| self.0[index] >> bits | carry(index));
        }
        Self::by_word(|index| self.word(index + words) >> bits | carry(index + words))
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<const WORDS: usize> IntoIterator for BitSet<WORDS> {
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Members<WORDS> {
        self.iter()
    }
}

impl<const WORDS: usize> fmt::Debug for BitSet<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The members of a [`BitSet`], from the least.
#[derive(Clone, Debug)]
pub struct Members<const WORDS: usize>(BitSet<WORDS>);

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.pop_first()
    }
}

/// The positions of the set bits in a row of any length, lowest first.
#[inline]
pub fn members(row: impl IntoIterator<Item = impl Borrow<u64>>) -> impl Iterator<Item = usize> {
    let words = row.into_iter().map(|word| BitSet([*word.borrow()])).enumerate();
    words.flat_map(|(index, word)| word.iter().map(move |bit| 64 * index + bit))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Random;

    fn agrees_with_a_tree_set<const WORDS: usize>() {
        let size = BitSet::<WORDS>::CAPACITY;
        let mut random = Random::new(WORDS as u64);
        let same = |set: BitSet<WORDS>, model: BTreeSet<usize>| assert!(set.iter().eq(model));
        for _ in 0..300 {
            let [x, y]: [BTreeSet<usize>; 2] = std::array::from_fn(|_| {
                let most = 1 << random.below(8);
                (0..random.below(most)).map(|_| random.below(size)).collect()
            });
            let [a, b] = [&x, &y].map(|model| model.iter().copied().collect::<BitSet<WORDS>>());
            same(a & b, &x & &y);
            same(a | b, &x | &y);
            same(a ^ b, &x ^ &y);
            same(a - b, &x - &y);
            same(!a, (0..size).filter(|member| !x.contains(member)).collect());
            assert_eq!((a.len(), a.is_empty()), (x.len(), x.is_empty()));
            assert_eq!((a.first(), a.last()), (x.first().copied(), x.last().copied()));
            assert_eq!((a.is_subset(b), a.intersects(b)), (x.is_subset(&y), !x.is_disjoint(&y)));
            assert!(a.resize::<2>().iter().eq(x.range(..128).copied()));

            let member = random.below(size);
            let mut changed = a;
            assert_eq!(a.contains(member), x.contains(&member));
            changed.remove(member);
            same(changed, &x - &[member].into());
            same(changed.with(member), &x | &[member].into());

            for by in [0, 1, 63, 64, size, random.below(size + 70)] {
                same(a << by, x.iter().map(|m| m + by).filter(|&m| m < size).collect());
                same(a >> by, x.iter().filter_map(|m| m.checked_sub(by)).collect());
                same(BitSet::below(by.min(size)), (0..by.min(size)).collect());
            }
        }
    }

    #[test]
    fn every_width_agrees_with_a_tree_set() {
        agrees_with_a_tree_set::<1>();
        agrees_with_a_tree_set::<2>();
        agrees_with_a_tree_set::<3>();
        agrees_with_a_tree_set::<6>();
    }
}
