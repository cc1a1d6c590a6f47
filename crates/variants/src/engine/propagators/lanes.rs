//! Sixteen sets of digits side by side, which the compiler keeps in a vector register.

use std::ops::{BitAnd, BitOr, Not};

/// One set of digits in each lane. Where a lane stands for true or false, it is full or empty.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [u16; 16]);

impl Lanes {
    pub(super) const EMPTY: Self = Self([0; 16]);
    pub(super) const FULL: Self = Self([!0; 16]);

    #[inline(always)]
    fn by_lane(lane: impl Fn(usize) -> u16) -> Self {
        let mut lanes = Self::EMPTY;
        for index in 0..16 {
            lanes.0[index] = lane(index);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn splat(set: u16) -> Self {
        Self([set; 16])
    }

    /// The first `count` sets of a slice that has at least sixteen, and then empty lanes.
    #[inline(always)]
    pub(super) fn load(sets: &[u16], count: usize) -> Self {
        const INDICES: [i16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let (sets, count) = (&sets[..16], count.min(16) as i16);
        Self::by_lane(|index| sets[index] & u16::from(INDICES[index] < count).wrapping_neg())
    }

    /// True in the lanes that hold no digit.
    #[inline(always)]
    pub(super) fn if_empty(self) -> Self {
        Self::by_lane(|index| u16::from(self.0[index] == 0).wrapping_neg())
    }

    #[inline(always)]
    pub(super) fn without_lowest(self) -> Self {
        Self::by_lane(|index| self.0[index] & self.0[index].wrapping_sub(1))
    }

    /// The digits that are in any lane.
    #[inline(always)]
    pub(super) fn union(self) -> u16 {
        let mut union = 0;
        for index in 0..16 {
            union |= self.0[index];
        }
        union
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::by_lane(|index| self.0[index] & other.0[index])
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::by_lane(|index| self.0[index] | other.0[index])
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_lane(|index| !self.0[index])
    }
}
