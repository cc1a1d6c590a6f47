//! Everyday names for ranges of the rating scale.

use std::ops::RangeInclusive;

use ludograph_base::named;

use super::technique::Rating;

/// How hard a puzzle is, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Hidden singles are enough.
    Easy,
    /// It needs naked singles, or simple patterns that place a digit at once.
    Medium,
    /// It needs locked candidates, subsets or fish.
    Hard,
    /// It needs wings, unique rectangles or the largest subsets.
    Expert,
    /// It needs chains.
    Fiendish,
}

named!(pub Level {
    Easy => "easy",
    Medium => "medium",
    Hard => "hard",
    Expert => "expert",
    Fiendish => "fiendish",
});

impl Level {
    /// The ratings of the puzzles that are generated for this level.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = match self {
            Self::Easy => (12, 15),
            Self::Medium => (17, 25),
            Self::Hard => (26, 40),
            Self::Expert => (42, 60),
            Self::Fiendish => (65, 90),
        };
        Rating(lowest)..=Rating(highest)
    }

    /// The techniques that this level calls for, in a few words.
    #[doc(hidden)]
    pub fn needs(self) -> &'static str {
        match self {
            Self::Easy => "Hidden singles",
            Self::Medium => "Naked singles, simple patterns",
            Self::Hard => "Locked candidates, subsets, fish",
            Self::Expert => "Wings, unique rectangles",
            Self::Fiendish => "Chains",
        }
    }

    /// The highest level that a rating reaches. Anything below the range of `Easy` is easy too.
    pub fn of(rating: Rating) -> Self {
        let reached = Self::ALL.iter().rfind(|level| *level.ratings().start() <= rating);
        reached.copied().unwrap_or(Self::Easy)
    }
}

#[test]
fn every_rating_has_a_level() {
    for &level in Level::ALL {
        let (lowest, highest) = level.ratings().into_inner();
        assert_eq!([lowest, highest].map(Level::of), [level; 2]);
    }
    let outside = [0, 61, 119].map(Rating).map(Level::of);
    assert_eq!(outside, [Level::Easy, Level::Expert, Level::Fiendish]);
}
