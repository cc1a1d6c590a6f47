//! Puzzles to a recipe.
//!
//! Puzzle number `n` of a seed is the first of its own series of attempts to fit the recipe. So it
//! is the same however many are made, on whichever thread, and however many attempts run at once.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ludograph_base::Instant;
use ludograph_base::{Budget, OutOfBudget, Random, Result};
use rayon::prelude::*;

use super::carve::Carving;
use super::grids::full_grid;
use super::hunt::Hunt;
use super::recipe::{Generated, Recipe};
use super::symmetry::ClueSymmetry;
use super::workspace::{Workspace, WorkspacePool};
use crate::{Grid, Shape};

/// Carving reaches a 9x9 puzzle with this many clues within a second. The command hunts for these
/// too, but [`Generator::generate`] must keep the puzzles that it gives for each seed.
const MIN_CARVED: usize = 20;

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
    stall: Option<StallTimer>,
    pub(super) workspaces: WorkspacePool,
}

/// Measures the time since the last find, to end a run whose recipe nothing seems to fit.
#[derive(Debug)]
struct StallTimer {
    started: Instant,
    limit: Duration,
    /// Milliseconds from the start to the last find, or `GAVE_UP`.
    last_find: AtomicU64,
}

const GAVE_UP: u64 = u64::MAX;

impl Generator {
    /// Fails if no puzzle can fit the recipe, where that is known.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self> {
        recipe.check()?;
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let cells = ClueSymmetry::None.orbits(recipe.shape);
        Ok(Self { recipe, seed, orbits, cells, stall: None, workspaces: WorkspacePool::default() })
    }

    /// Gives up for good once no attempt has fitted the recipe for this long.
    #[doc(hidden)]
    pub fn with_stall_limit(self, limit: Duration) -> Self {
        let stall = StallTimer { started: Instant::now(), limit, last_find: 0.into() };
        Self { stall: Some(stall), ..self }
    }

    /// Whether the stall limit has been reached.
    #[doc(hidden)]
    pub fn has_given_up(&self) -> bool {
        self.stall.as_ref().is_some_and(|stall| stall.last_find.load(Relaxed) == GAVE_UP)
    }

    /// How long it is since an attempt fitted the recipe, if there is a stall limit.
    #[doc(hidden)]
    pub fn idle_time(&self) -> Option<Duration> {
        let stall = self.stall.as_ref()?;
        Some(
            stall
                .started
                .elapsed()
                .saturating_sub(Duration::from_millis(stall.last_find.load(Relaxed))),
        )
    }

    /// The hunt that makes this recipe's puzzles, if they are too rare to be carved from random
    /// grids. Its finds fit the recipe. They come in one sequence, so they cannot be sharded.
    #[doc(hidden)]
    pub fn hunt(&self) -> Option<Hunt> {
        Hunt::for_recipe(&self.recipe, self.seed)
    }

    /// The first puzzle that the command makes with this recipe and seed.
    #[doc(hidden)]
    pub fn first(&self, budget: &Budget) -> Result<Generated, OutOfBudget> {
        match self.hunt() {
            Some(hunt) => hunt.finds(budget).next(),
            None => self.make(&[0], budget).remove(0),
        }
        .ok_or(OutOfBudget)
    }

    /// The number of attempts that a thread should run together for the best speed.
    #[doc(hidden)]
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
    /// thousand. A recipe that hardly any random puzzle fits takes the whole budget.
    ///
    /// The exception is 9x9 with no symmetry or pattern, and at most 19 clues or a rating of at least
    /// 9.3. Those puzzles are found by a local search, as in the command. Each call starts that
    /// search again from puzzle 0, so ask for all of them at once.
    pub fn generate(
        &self,
        numbers: Range<u64>,
        budget: &Budget,
    ) -> Vec<Result<Generated, OutOfBudget>> {
        if (*self.recipe.clue_range().end() < MIN_CARVED
            || self.recipe.ratings_to_climb_to().is_some())
            && let Some(hunt) = self.hunt()
        {
            let mut finds = hunt.finds(budget).skip(numbers.start as usize);
            return numbers.map(|_| finds.next().ok_or(OutOfBudget)).collect();
        }
        let step = self.batch() * rayon::current_num_threads();
        let make = |first| self.make(&Vec::from_iter((first..numbers.end).take(step)), budget);
        numbers.clone().step_by(step).flat_map(make).map(|made| made.ok_or(OutOfBudget)).collect()
    }

    /// Carves the puzzle for each number, unless the budget or the stall limit runs out first.
    #[doc(hidden)]
    pub fn make(&self, numbers: &[u64], budget: &Budget) -> Vec<Option<Generated>> {
        self.make_and_tell(numbers, budget, &|| {})
    }

    /// Like `make`, and calls `missed` after each round of attempts in which none fitted.
    #[doc(hidden)]
    pub fn make_and_tell(
        &self,
        numbers: &[u64],
        budget: &Budget,
        missed: &dyn Fn(),
    ) -> Vec<Option<Generated>> {
        let mut made = vec![None; numbers.len()];
        let mut missing: Vec<usize> = (0..numbers.len()).collect();
        let room = self.batch() * rayon::current_num_threads();
        let mut tried = 0;
        while !missing.is_empty() && budget.check().is_ok() && !self.has_given_up() {
            // The attempts for each missing puzzle double every round, so at most half are wasted.
            // They stop growing once they fill the lanes, unless puzzles fit so seldom that few
            // would be wasted.
            let enough = (room / 4 / missing.len()).max(tried as usize / 8);
            let each = (tried as usize).min(enough).min(room / missing.len()).max(1);
            let streams: Vec<(usize, u64)> =
                missing.iter().flat_map(|&at| (tried..).take(each).map(move |n| (at, n))).collect();
            let parts: Vec<_> = streams
                .par_chunks(self.batch())
                .map(|part| {
                    let randoms = part.iter().map(|&(at, n)| self.random(numbers[at], n));
                    self.workspaces
                        .with(|workspace| self.attempt(randoms.collect(), workspace, budget))
                })
                .collect();
            // Attempts after one that ran out of budget are dropped, so that each puzzle is always
            // the first of its series to fit.
            let attempts = parts.into_iter().map_while(Result::ok).flatten();
            for (attempt, &(at, _)) in attempts.zip(&streams) {
                made[at] = made[at].take().or(attempt);
            }
            let before = missing.len();
            missing.retain(|&at| made[at].is_none());
            self.note_progress(missing.len() < before);
            if missing.len() == before {
                missed();
            }
            tried += each as u64;
        }
        made
    }

    fn random(&self, number: u64, attempt: u64) -> Random {
        Random::for_item(Random::for_item(self.seed, number).bits(), attempt)
    }

    fn note_progress(&self, found: bool) {
        let Some(StallTimer { started, limit, last_find }) = &self.stall else { return };
        let now = started.elapsed().as_millis() as u64;
        let idle = Duration::from_millis(now.saturating_sub(last_find.load(Relaxed)));
        if found || idle > *limit {
            last_find.fetch_max(if found { now } else { GAVE_UP }, Relaxed);
        }
    }

    /// One attempt for each source of random numbers.
    fn attempt(
        &self,
        randoms: Vec<Random>,
        workspace: &mut Workspace,
        budget: &Budget,
    ) -> Result<Vec<Option<Generated>>, OutOfBudget> {
        let recipe = &self.recipe;
        let is_plain = recipe.symmetry == ClueSymmetry::None;
        let made = |puzzle, solution, proved: Option<bool>| {
            let minimal = proved.filter(|_| is_plain);
            Generated { puzzle, solution, minimal, minimal_under_symmetry: proved, rating: None }
        };
        let mut attempts: Vec<Option<Generated>> = if let Some(cells) = &recipe.pattern {
            let filled = workspace.fill_pattern(recipe.shape, cells, randoms, budget)?;
            filled.into_iter().map(|pair| pair.map(|pair| made(pair.0, pair.1, None))).collect()
        } else {
            let (solutions, mut carvings): (Vec<Grid>, Vec<Carving>) =
                randoms.into_iter().map(|mut random| self.start(&mut random)).unzip();
            match recipe.ratings_to_carve_to() {
                Some(ratings) => carvings.iter_mut().try_for_each(|carving| {
                    carving.finish_within(&ratings, &self.orbits, &mut workspace.solver, budget)
                })?,
                None => workspace.carve(&mut carvings, &self.orbits, budget)?,
            }
            let clues = recipe.clue_range();
            let keep = |(carving, solution): (Carving, Grid)| {
                let proved = (!carving.is_unproved).then_some(true);
                clues.contains(&carving.clues).then(|| made(carving.puzzle, solution, proved))
            };
            carvings.into_iter().zip(solutions).map(keep).collect()
        };
        if let Some(ratings) = recipe.ratings() {
            workspace.screen(&mut attempts, &ratings);
            for attempt in &mut attempts {
                *attempt = attempt
                    .take()
                    .map(|attempt| recipe.if_rated(attempt, budget))
                    .transpose()?
                    .flatten();
            }
        }
        self.settle_minimality(&mut attempts, workspace, budget)?;
        Ok(attempts)
    }

    /// A full grid, and the order in which its clues are to go.
    fn start(&self, random: &mut Random) -> (Grid, Carving) {
        let (shape, clues): (Shape, _) = (self.recipe.shape, self.recipe.clue_range());
        let solution = full_grid(shape, random);
        let mut order: Vec<u16> = (0..self.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        let carving = Carving::new(solution.clone(), order);
        if self.recipe.wants_minimal() {
            return (solution, carving);
        }
        let target = clues.start() + random.below(clues.end() - clues.start() + 1);
        (solution, carving.stopping_at(*clues.start(), target))
    }

    /// Fills in whether each puzzle is minimal, where carving has not already proved it.
    fn settle_minimality(
        &self,
        attempts: &mut [Option<Generated>],
        workspace: &mut Workspace,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let mut open: Vec<_> =
            attempts.iter_mut().flatten().filter(|d| d.minimal.is_none()).collect();
        let verdicts =
            workspace.are_minimal(open.iter().map(|d| &d.puzzle), &self.cells, budget)?;
        for (attempt, minimal) in open.iter_mut().zip(verdicts) {
            attempt.minimal = minimal;
            if minimal == Some(true) || self.recipe.symmetry == ClueSymmetry::None {
                attempt.minimal_under_symmetry = minimal;
            }
        }
        if self.recipe.symmetry != ClueSymmetry::None {
            open.retain(|attempt| attempt.minimal_under_symmetry.is_none());
            let verdicts =
                workspace.are_minimal(open.iter().map(|d| &d.puzzle), &self.orbits, budget)?;
            open.iter_mut()
                .zip(verdicts)
                .for_each(|(d, verdict)| d.minimal_under_symmetry = verdict);
        }
        Ok(())
    }
}
