//! One thread's solvers, and what is done with them to a batch of grids.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use ludograph_base::{Budget, OutOfBudget, Random};

use super::carve::Carving;
use super::lanes::LaneSolver;
use super::recipe::Generated;
use super::symmetry::ClueSymmetry;
use super::{carve_sliced, pattern};
use crate::logic::{self, Solutions};
use crate::solvers::SingleSolver;
use crate::{Grid, Puzzle, Rating, Shape};

/// Fewer 9x9 puzzles than this are done sooner one at a time than in mostly empty lanes.
const MIN_FOR_LANES: usize = 8;
/// Fewer than this are rated sooner than screened.
const MIN_SCREENED: usize = 64;

/// The solvers that one thread uses to make and minimize puzzles.
#[derive(Default)]
pub struct Workspace {
    pub solver: SingleSolver,
    pub(super) lanes: LaneSolver,
}

/// Workspaces that are not in use. They are kept because their buffers are costly to make.
#[derive(Default)]
pub(super) struct WorkspacePool(pub(super) Mutex<Vec<Workspace>>);

impl WorkspacePool {
    /// Runs `work` with a workspace that no other thread is using.
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Workspace) -> R) -> R {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = idle().pop().unwrap_or_default();
        let result = work(&mut workspace);
        idle().push(workspace);
        result
    }
}

impl std::fmt::Debug for WorkspacePool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("WorkspacePool")
    }
}

/// What became of a puzzle that was to be minimized.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Minimized {
    Minimal(Grid),
    /// The grid is too large for every clue left to be proved needed.
    Reduced(Grid),
    Multiple,
    Unsolvable,
}

/// The indices of the orbits that are clues of `puzzle`.
pub(super) fn given_orbits(puzzle: &Grid, orbits: &[Vec<usize>]) -> Vec<u16> {
    let mut given = Vec::with_capacity(orbits.len());
    given.extend(
        (0..orbits.len() as u16).filter(|&i| puzzle.cells()[orbits[usize::from(i)][0]] != 0),
    );
    given
}

impl Workspace {
    /// Finishes carvings of one shape.
    pub(super) fn carve(
        &mut self,
        carvings: &mut [Carving],
        orbits: &[Vec<usize>],
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        if carvings.len() >= MIN_FOR_LANES && carvings[0].puzzle.shape() == Shape::CLASSIC {
            carve_sliced::finish_all(&mut self.lanes, carvings, orbits);
            return Ok(());
        }
        carvings.iter_mut().try_for_each(|one| one.finish(orbits, &mut self.solver, budget))
    }

    /// Drops the attempts whose rating cannot be in the range, where that is quick to tell.
    pub(super) fn screen(
        &mut self,
        attempts: &mut [Option<Generated>],
        ratings: &RangeInclusive<Rating>,
    ) {
        let puzzles: Vec<_> =
            attempts.iter().flatten().filter_map(|made| made.puzzle.as_classic()).collect();
        if puzzles.len() >= MIN_SCREENED {
            let bounds = self.lanes.rating_bounds(&puzzles);
            for (attempt, bounds) in attempts.iter_mut().filter(|made| made.is_some()).zip(bounds) {
                attempt
                    .take_if(|_| bounds.end() < ratings.start() || bounds.start() > ratings.end());
            }
        }
    }

    /// For puzzles of one shape with one solution each, whether every orbit is needed, if known.
    pub(super) fn are_minimal<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a Grid>,
        orbits: &[Vec<usize>],
        budget: &Budget,
    ) -> Result<Vec<Option<bool>>, OutOfBudget> {
        let probe = |puzzle: &Grid| {
            let carving = Carving::new(puzzle.clone(), given_orbits(puzzle, orbits));
            (carving.clues, carving.stopping_at(0, puzzle.clues().saturating_sub(1)))
        };
        let (clues, mut probes): (Vec<usize>, Vec<Carving>) = puzzles.map(probe).unzip();
        self.carve(&mut probes, orbits, budget)?;
        let verdict = |(probe, clues): (Carving, usize)| match probe.clues == clues {
            true => (!probe.is_unproved).then_some(true),
            false => Some(false),
        };
        Ok(probes.into_iter().zip(clues).map(verdict).collect())
    }

    /// For each source of random numbers, a puzzle with clues in just these cells, if one turns up;
    /// and its solution.
    pub(super) fn fill_pattern(
        &mut self,
        shape: Shape,
        cells: &[bool],
        randoms: Vec<Random>,
        budget: &Budget,
    ) -> Result<Vec<Option<(Grid, Grid)>>, OutOfBudget> {
        let mut tries: Vec<(Grid, Random)> = Vec::new();
        for mut random in randoms {
            let mut puzzle = super::full_grid(shape, &mut random);
            puzzle
                .cells_mut()
                .iter_mut()
                .zip(cells)
                .for_each(|(digit, &given)| *digit *= u8::from(given));
            tries.push((puzzle, random));
        }
        if shape == Shape::CLASSIC {
            return pattern::anneal(&mut self.lanes, tries, budget);
        }
        let check = |(puzzle, _): (Grid, Random)| {
            budget.check()?;
            Ok(match logic::solutions(&mut self.solver, &puzzle.clone().into(), budget)? {
                Solutions::One(solution) => Some((puzzle, solution)),
                _ => None,
            })
        };
        tries.into_iter().map(check).collect()
    }

    /// Takes clues from each puzzle, in an order drawn for it, until all that are left are needed.
    /// `budget` makes the budget of one puzzle.
    pub fn minimize<'a>(
        &mut self,
        puzzles: Vec<(&Grid, Random)>,
        budget: &dyn Fn() -> Budget<'a>,
    ) -> Vec<Result<Minimized, OutOfBudget>> {
        let classic_cells = ClueSymmetry::None.orbits(Shape::CLASSIC);
        let (mut classic, mut results) = (Vec::new(), Vec::new());
        let verdict = |carving: Carving| match carving.is_unproved {
            true => Minimized::Reduced(carving.puzzle),
            false => Minimized::Minimal(carving.puzzle),
        };
        for (grid, mut random) in puzzles {
            let budget = budget();
            let solutions =
                logic::solutions(&mut self.solver, &Puzzle::from(grid.clone()), &budget);
            let cells = grid.cells().iter().zip(0..).filter(|(digit, _)| **digit != 0);
            let mut order: Vec<u16> = cells.map(|(_, cell)| cell).collect();
            random.shuffle(&mut order);
            let mut carving = Carving::new(grid.clone(), order);
            results.push(match solutions {
                Ok(Solutions::None) => Some(Ok(Minimized::Unsolvable)),
                Ok(Solutions::Several) => Some(Ok(Minimized::Multiple)),
                Ok(Solutions::One(_)) if grid.shape() == Shape::CLASSIC => {
                    classic.push(carving);
                    None
                }
                Ok(Solutions::One(_)) => {
                    let cells = ClueSymmetry::None.orbits(grid.shape());
                    Some(
                        carving
                            .finish(&cells, &mut self.solver, &budget)
                            .map(|()| verdict(carving)),
                    )
                }
                Err(error) => Some(Err(error)),
            });
        }
        self.carve(&mut classic, &classic_cells, &Budget::unlimited()).expect("there is no limit");
        let mut classic = classic.into_iter().map(verdict).map(Ok);
        results.into_iter().filter_map(|result| result.or_else(|| classic.next())).collect()
    }
}
