//! Puzzles to a recipe.
//!
//! Puzzle number `n` of a seed is the first of its own series of attempts to fit the recipe. So it
//! is the same however many are made, on whichever thread, and however many attempts run at once.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ludograph_base::{Budget, OutOfBudget, Random, Result};
use rayon::prelude::*;

use super::carve::Carving;
use super::grids::full_grid;
use super::recipe::Recipe;
use super::symmetry::ClueSymmetry;
use super::workshop::Workshop;
use crate::logic::{
    Difficulty, {self},
};
use crate::{Grid, Rating, Shape};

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
    pub fn minimal(puzzle: Grid, solution: Grid) -> Self {
        let (minimal, minimal_under_symmetry) = (Some(true), Some(true));
        Self { puzzle, solution, minimal, minimal_under_symmetry, rating: None }
    }
}

/// Makes puzzles to a [`Recipe`], the same ones for the same seed.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// use ludograph::Budget;
/// use ludograph::sudoku::{ClueSymmetry, Generator, Recipe};
///
/// let mut recipe = Recipe::default();
/// recipe.symmetry = ClueSymmetry::Rotate180;
/// let puzzles = Generator::new(recipe, 7)?.generate(0..3, &Budget::unlimited());
/// for made in puzzles {
///     assert_eq!(made?.minimal_under_symmetry, Some(true));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    orbits: Vec<Vec<usize>>,
    /// Each cell as an orbit of its own.
    cells: Vec<Vec<usize>>,
    patience: Option<Patience>,
}

/// Ends a run whose recipe nothing seems to fit.
#[derive(Debug)]
struct Patience {
    started: Instant,
    limit: Duration,
    /// Milliseconds from the start to the last find, or `LOST`.
    last_find: AtomicU64,
}

const LOST: u64 = u64::MAX;

/// Lends a [`Workshop`] to the thread that calls it.
pub type Lend<'a> = &'a (dyn Fn(&mut dyn FnMut(&mut Workshop)) + Sync);

pub(super) fn borrow<R>(lend: Lend, work: impl FnOnce(&mut Workshop) -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    lend(&mut |workshop| result = work.take().map(|work| work(workshop)));
    result.expect("a lender calls its borrower once")
}

impl Generator {
    /// Fails if no puzzle can fit the recipe, where that is known.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self> {
        recipe.check()?;
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let cells = ClueSymmetry::None.orbits(recipe.shape);
        Ok(Self { recipe, seed, orbits, cells, patience: None })
    }

    /// Gives up for good once attempts have only failed for so long.
    pub fn with_patience(self, limit: Duration) -> Self {
        Self {
            patience: Some(Patience { started: Instant::now(), limit, last_find: 0.into() }),
            ..self
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.patience.as_ref().is_some_and(|patience| patience.last_find.load(Relaxed) == LOST)
    }

    /// How many attempts one thread best takes at a time.
    pub fn batch(&self) -> usize {
        match (self.recipe.shape.side(), &self.recipe.pattern) {
            (9, None) => 4096,
            (9, Some(_)) => 1024,
            (..9, _) => 64,
            _ => 1,
        }
    }

    /// The puzzle for each of these numbers, unless the budget runs out before it is found.
    ///
    /// They are made on the threads of the current rayon pool, and 9x9 puzzles come fastest by the
    /// thousand. A recipe that hardly any random puzzle fits, such as 9x9 with under 20 clues, takes
    /// the whole budget.
    pub fn generate(
        &self,
        numbers: Range<u64>,
        budget: &Budget,
    ) -> Vec<Result<Generated, OutOfBudget>> {
        let lend: Lend = &|work| work(&mut Workshop::default());
        let step = self.batch() * rayon::current_num_threads();
        let make =
            |first| self.make(&Vec::from_iter((first..numbers.end).take(step)), lend, budget);
        numbers.clone().step_by(step).flat_map(make).map(|made| made.ok_or(OutOfBudget)).collect()
    }

    /// The puzzle for each number, unless time or patience runs out first.
    pub fn make(&self, numbers: &[u64], lend: Lend, budget: &Budget) -> Vec<Option<Generated>> {
        let mut made = vec![None; numbers.len()];
        let mut missing: Vec<usize> = (0..numbers.len()).collect();
        let room = self.batch() * rayon::current_num_threads();
        let mut tried = 0;
        while !missing.is_empty() && budget.check().is_ok() && !self.has_given_up() {
            // Doubling wastes at most as many attempts as were needed.
            let each = (tried as usize).min(room / missing.len()).max(1);
            let streams: Vec<(usize, u64)> =
                missing.iter().flat_map(|&at| (tried..).take(each).map(move |n| (at, n))).collect();
            let parts: Vec<_> = streams
                .par_chunks(self.batch())
                .map(|part| {
                    let randoms = part.iter().map(|&(at, n)| self.random(numbers[at], n));
                    borrow(lend, |workshop| self.attempt(randoms.collect(), workshop, budget))
                })
                .collect();
            // A later attempt must not stand in for one that was cut short.
            let attempts = parts.into_iter().map_while(Result::ok).flatten();
            for (attempt, &(at, _)) in attempts.zip(&streams) {
                made[at] = made[at].take().or(attempt);
            }
            let before = missing.len();
            missing.retain(|&at| made[at].is_none());
            self.note_progress(missing.len() < before);
            tried += each as u64;
        }
        made
    }

    fn random(&self, number: u64, attempt: u64) -> Random {
        Random::for_item(Random::for_item(self.seed, number).bits(), attempt)
    }

    fn note_progress(&self, found: bool) {
        let Some(Patience { started, limit, last_find }) = &self.patience else { return };
        let now = started.elapsed().as_millis() as u64;
        let idle = Duration::from_millis(now.saturating_sub(last_find.load(Relaxed)));
        last_find.fetch_max(
            if found {
                now
            } else if idle > *limit {
                LOST
            } else {
                0
            },
            Relaxed,
        );
    }

    /// One attempt for each source of random numbers.
    fn attempt(
        &self,
        randoms: Vec<Random>,
        workshop: &mut Workshop,
        budget: &Budget,
    ) -> Result<Vec<Option<Generated>>, OutOfBudget> {
        let recipe = &self.recipe;
        let is_plain = recipe.symmetry == ClueSymmetry::None;
        let draft = |puzzle, solution, proved: Option<bool>| {
            let minimal = proved.filter(|_| is_plain);
            Generated { puzzle, solution, minimal, minimal_under_symmetry: proved, rating: None }
        };
        let mut drafts: Vec<Option<Generated>> = if let Some(cells) = &recipe.pattern {
            let filled = workshop.fill_pattern(recipe.shape, cells, randoms, budget)?;
            filled.into_iter().map(|pair| pair.map(|pair| draft(pair.0, pair.1, None))).collect()
        } else {
            let (solutions, mut carvings): (Vec<Grid>, Vec<Carving>) =
                randoms.into_iter().map(|mut random| self.start(&mut random)).unzip();
            workshop.carve(&mut carvings, &self.orbits, budget)?;
            let clues = recipe.clue_range();
            let keep = |(carving, solution): (Carving, Grid)| {
                let proved = (!carving.is_unproved).then_some(true);
                clues.contains(&carving.clues).then(|| draft(carving.puzzle, solution, proved))
            };
            carvings.into_iter().zip(solutions).map(keep).collect()
        };
        if recipe.rating.is_some() {
            for draft in &mut drafts {
                *draft =
                    draft.take().map(|draft| self.if_rated(draft, budget)).transpose()?.flatten();
            }
        }
        self.settle_minimality(&mut drafts, workshop, budget)?;
        Ok(drafts)
    }

    /// A full grid, and the order in which its clues are to go.
    fn start(&self, random: &mut Random) -> (Grid, Carving) {
        let (shape, clues): (Shape, _) = (self.recipe.shape, self.recipe.clue_range());
        let solution = full_grid(shape, random);
        let mut order: Vec<u16> = (0..self.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        let carving = Carving::new(solution.clone(), order);
        // Minimal puzzles have about a third of the cells given, at every size.
        if 3 * clues.start() <= shape.cells() {
            return (solution, carving);
        }
        let target = clues.start() + random.below(clues.end() - clues.start() + 1);
        (solution, carving.stopping_at(*clues.start(), target))
    }

    /// The puzzle with its rating, if that is as the recipe asks.
    pub fn if_rated(
        &self,
        draft: Generated,
        budget: &Budget,
    ) -> Result<Option<Generated>, OutOfBudget> {
        let Some(ratings) = &self.recipe.rating else { return Ok(Some(draft)) };
        budget.check()?;
        Ok(match logic::rate_unique(&draft.puzzle.clone().into(), *ratings.end(), budget)? {
            Difficulty::Rated { rating, .. } if ratings.contains(&rating) => {
                Some(Generated { rating: Some(rating), ..draft })
            }
            _ => None,
        })
    }

    /// Works out what carving did not already prove.
    fn settle_minimality(
        &self,
        drafts: &mut [Option<Generated>],
        workshop: &mut Workshop,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let mut open: Vec<_> =
            drafts.iter_mut().flatten().filter(|d| d.minimal.is_none()).collect();
        let verdicts = workshop.are_minimal(open.iter().map(|d| &d.puzzle), &self.cells, budget)?;
        for (draft, minimal) in open.iter_mut().zip(verdicts) {
            draft.minimal = minimal;
            if minimal == Some(true) || self.recipe.symmetry == ClueSymmetry::None {
                draft.minimal_under_symmetry = minimal;
            }
        }
        if self.recipe.symmetry != ClueSymmetry::None {
            open.retain(|draft| draft.minimal_under_symmetry.is_none());
            let verdicts =
                workshop.are_minimal(open.iter().map(|d| &d.puzzle), &self.orbits, budget)?;
            open.iter_mut()
                .zip(verdicts)
                .for_each(|(d, verdict)| d.minimal_under_symmetry = verdict);
        }
        Ok(())
    }
}
