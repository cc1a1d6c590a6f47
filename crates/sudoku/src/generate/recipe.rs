//! What kind of puzzle is asked for, and whether there can be any.

use std::ops::RangeInclusive;

use ludograph_base::{Budget, OutOfBudget, Result, bail};

use super::symmetry::ClueSymmetry;
use crate::logic::{Difficulty, rate_solved};
use crate::{Grid, Level, Rating, Shape, Technique};

/// About one random minimal 9x9 puzzle in a million is rated as high as this.
const LOWEST_HUNTED: Rating = Rating(93);
/// The highest rating of any known puzzle.
const RECORD: Rating = Rating(119);

/// The kind of puzzle to make. By default it is 9x9 and minimal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The grid's dimensions.
    pub shape: Shape,
    /// How many clues. A range that starts above a third of the cells gives puzzles that need not
    /// be minimal.
    pub clues: Option<RangeInclusive<usize>>,
    /// How the clues lie.
    pub symmetry: ClueSymmetry,
    /// For each cell, row by row, whether it is a clue.
    pub pattern: Option<Vec<bool>>,
    /// How hard. A range that starts at 9.3 or above takes the deep rating, if the grid is 9x9 and
    /// the puzzles are minimal, with no symmetry or pattern.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The technique of the hardest step.
    pub technique: Option<Technique>,
}

/// A puzzle with one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// Its one solution.
    pub solution: Grid,
    /// Whether every clue is needed. Above 16x16 that may be unknown.
    pub minimal: Option<bool>,
    /// Whether no clues can go without spoiling either the symmetry asked for or the one solution.
    pub minimal_under_symmetry: Option<bool>,
    /// The rating, if the recipe asks for one.
    pub rating: Option<Rating>,
}

impl Generated {
    /// A puzzle that is known to be minimal.
    #[doc(hidden)]
    pub fn minimal(puzzle: Grid, solution: Grid) -> Self {
        let (minimal, minimal_under_symmetry) = (Some(true), Some(true));
        Self { puzzle, solution, minimal, minimal_under_symmetry, rating: None }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        let (shape, symmetry) = (Shape::CLASSIC, ClueSymmetry::None);
        Self { shape, clues: None, symmetry, pattern: None, rating: None, technique: None }
    }
}

/// Refuses a number of clues that no puzzle with one solution has.
pub fn check_enough_clues(shape: Shape, clues: usize) -> Result<()> {
    let side = shape.side();
    let (fewest, reason) = match side {
        4 => (4, "a complete search shows"),
        6 => (8, "a complete search shows"),
        9 => (17, "McGuire, Tugemann and Civario proved in 2012"),
        _ => (side - 1, "two digits that are never given could be swapped, which shows"),
    };
    if clues < fewest {
        bail!(
            "no {side}x{side} puzzle with {clues} clues or fewer has just one solution: {reason} \
             that it takes at least {fewest}"
        );
    }
    Ok(())
}

/// Refuses a range of deep ratings that a hunt has no hope of reaching.
pub fn check_hunted_ratings(ratings: &RangeInclusive<Rating>) -> Result<()> {
    if *ratings.start() > RECORD {
        bail!("no known puzzle is rated above {RECORD}; start the range lower");
    }
    let is_deep_scale = |tenths| Rating(tenths).is_on_the_scale() || tenths >= 65 || tenths == 62;
    if *ratings.end() < Rating(12) || !(ratings.start().0..=ratings.end().0).any(is_deep_scale) {
        bail!(
            "no minimal puzzle is rated from {} to {}; widen the range",
            ratings.start(),
            ratings.end()
        );
    }
    Ok(())
}

impl Recipe {
    pub(super) fn clue_range(&self) -> RangeInclusive<usize> {
        let cells = self.shape.cells();
        self.clues.as_ref().map_or(0..=cells, |clues| *clues.start()..=cells.min(*clues.end()))
    }

    /// The ratings that a puzzle may have, if the recipe limits them.
    #[doc(hidden)]
    pub fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let limits = self.rating.clone().into_iter().chain(self.technique.map(Technique::ratings));
        limits.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    /// Whether carving goes on to the end. Minimal puzzles have about a third of the cells given, at
    /// every size, so a range that starts above that is met by stopping early.
    pub(super) fn wants_minimal(&self) -> bool {
        3 * self.clue_range().start() <= self.shape.cells()
    }

    /// The ratings asked for, if hardly any minimal puzzle of this size is so easy and the number of
    /// clues is left open. Such puzzles keep the clues that they need to stay in the range.
    pub(super) fn ratings_to_carve_to(&self) -> Option<RangeInclusive<Rating>> {
        let easiest_minimal = match self.shape.side() {
            ..14 => return None,
            14 => *Level::Medium.ratings().start(),
            15 | 16 => *Level::Fiendish.ratings().start(),
            _ => Rating::MAX,
        };
        let is_open = self.clues.is_none() && self.pattern.is_none();
        self.ratings().filter(|ratings| is_open && *ratings.end() < easiest_minimal)
    }

    /// Whether the grid is 9x9 and the clues may lie anywhere.
    pub(super) fn is_free_9x9(&self) -> bool {
        self.shape == Shape::CLASSIC
            && self.symmetry == ClueSymmetry::None
            && self.pattern.is_none()
    }

    /// The ratings asked for, if they are too rare to wait for and a hunt can find them.
    pub(super) fn ratings_to_climb_to(&self) -> Option<&RangeInclusive<Rating>> {
        let can_hunt = self.is_free_9x9() && self.wants_minimal() && self.technique.is_none();
        self.rating.as_ref().filter(|ratings| can_hunt && *ratings.start() >= LOWEST_HUNTED)
    }

    /// What to tell a user whose range of clues reaches well beyond those of the puzzles made.
    #[doc(hidden)]
    pub fn note_on_clues(&self) -> Option<String> {
        let (clues, cells) = (self.clues.as_ref()?, self.shape.cells());
        let is_wide = 5 * self.clue_range().end() > 2 * cells && clues.start() < clues.end();
        let usual = if self.shape == Shape::CLASSIC { "20 to 29" } else { "few" };
        (self.wants_minimal() && is_wide && self.pattern.is_none()).then(|| {
            format!(
                "a range of clues that starts at {} or below gives minimal puzzles, nearly all \
                 with {usual} clues; start it at {} or above to spread them over the range",
                cells / 3,
                cells / 3 + 1
            )
        })
    }

    /// The puzzle with its rating, if that is as the recipe asks.
    pub(super) fn if_rated(
        &self,
        made: Generated,
        budget: &Budget,
    ) -> Result<Option<Generated>, OutOfBudget> {
        let Some(ratings) = self.ratings() else { return Ok(Some(made)) };
        budget.check()?;
        Ok(
            match rate_solved(&made.puzzle.clone().into(), &made.solution, *ratings.end(), budget)?
            {
                Difficulty::Rated { rating, technique, .. }
                    if ratings.contains(&rating)
                        && self.technique.is_none_or(|wanted| technique == Some(wanted)) =>
                {
                    Some(Generated { rating: Some(rating), ..made })
                }
                _ => None,
            },
        )
    }

    /// Refuses what is known to be impossible.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        let (clues, cells) = (self.clue_range(), self.shape.cells());
        if *clues.start() > cells {
            bail!("the grid has only {cells} cells; ask for fewer clues");
        }
        if clues.is_empty() || self.rating.as_ref().is_some_and(RangeInclusive::is_empty) {
            bail!("a range is written with its lower end first");
        }
        check_enough_clues(self.shape, *clues.end())?;

        let orbits = self.symmetry.orbits(self.shape);
        let mut possible = vec![false; cells + 1];
        possible[0] = true;
        for size in orbits.iter().map(Vec::len) {
            (size..=cells).rev().for_each(|total| possible[total] |= possible[total - size]);
        }
        if !possible[clues.clone()].contains(&true) {
            let name = self.symmetry.name();
            bail!("the symmetry {name} allows no such number of clues; widen the range");
        }
        if let Some(ratings) = self.ratings_to_climb_to() {
            check_hunted_ratings(ratings)?;
        } else if self.rating.as_ref().is_some_and(|ratings| *ratings.start() > Rating(104)) {
            bail!(
                "only minimal 9x9 puzzles with no symmetry, pattern or technique can be made with so high a rating"
            );
        } else if let Some(ratings) = &self.rating
            && !(ratings.start().0..=ratings.end().0).any(|tenths| Rating(tenths).is_on_the_scale())
        {
            bail!(
                "no technique is rated from {} to {}; widen the range",
                ratings.start(),
                ratings.end()
            );
        }
        if let Some(technique) = self.technique.filter(|technique| technique.is_deep()) {
            bail!("only the deep rating has {technique}; ask for a --rating, and rate the puzzles");
        }
        if let Some(technique) = self.technique
            && self.ratings().is_some_and(|ratings| ratings.is_empty())
        {
            let base = technique.base_rating();
            bail!(
                "{technique} starts at {base}, and never has such a rating; ask for only one of them"
            );
        }
        self.check_enough_blanks()?;

        let Some(pattern) = &self.pattern else { return Ok(()) };
        if pattern.len() != cells {
            bail!("the pattern has {} cells, but the grid has {cells}", pattern.len());
        }
        let given = pattern.iter().filter(|&&given| given).count();
        check_enough_clues(self.shape, given)?;
        if !clues.contains(&given) {
            bail!("the pattern has {given} clues, which is outside the range asked for");
        }
        if orbits.iter().any(|orbit| orbit.iter().any(|&cell| pattern[cell] != pattern[orbit[0]])) {
            bail!("the pattern does not have the symmetry {}", self.symmetry.name());
        }
        self.check_blank_lines(pattern)
    }

    /// Where hidden singles stall, no row or column has just one blank. With fewer than six blanks
    /// that leaves only a rectangle of four, whose digits could be swapped for a second solution.
    fn check_enough_blanks(&self) -> Result<()> {
        let blanks = match &self.pattern {
            Some(pattern) => pattern.iter().filter(|&&given| !given).count(),
            None => self.shape.cells() - self.clue_range().start(),
        };
        let (highest, reason) = match blanks {
            0 => (Rating(0), "a full grid needs no step"),
            1..4 => (Rating(10), "one of them is always the last in its row or column"),
            4..6 => (Rating(15), "hidden singles fill them"),
            _ => return Ok(()),
        };
        if self.ratings().is_some_and(|ratings| *ratings.start() > highest) {
            bail!(
                "no puzzle with so few blanks is rated above {highest}: {reason}; ask for fewer \
                 clues"
            );
        }
        Ok(())
    }

    fn check_blank_lines(&self, pattern: &[bool]) -> Result<()> {
        let (shape, side) = (self.shape, self.shape.side());
        let ways = [("rows", shape.box_rows(), side, 1), ("columns", shape.box_columns(), 1, side)];
        for (name, group, across, along) in ways {
            let is_blank = |&line: &usize| (0..side).all(|i| !pattern[line * across + i * along]);
            let blank: Vec<usize> = (0..side).filter(is_blank).collect();
            if let Some(pair) = blank.windows(2).find(|pair| pair[0] / group == pair[1] / group) {
                bail!(
                    "{name} {} and {} of the pattern are blank, so swapping them would give a \
                     second solution",
                    pair[0] + 1,
                    pair[1] + 1
                );
            }
        }
        Ok(())
    }
}
