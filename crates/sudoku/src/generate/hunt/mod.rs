//! The search for 9x9 puzzles with very few clues. `climb` is the search for very hard ones.
//!
//! A base is a minimal puzzle less one clue. Completing it with every clue that will do gives the
//! puzzle's {-1+1} neighbours, and a neighbour with a spare clue is a step down: {-2+1}. A base that
//! has been completed may be widened by any clue and completed again: {-1+2}, the way out of a dead
//! end. The pool serves the bases with the fewest clues first, and among them those that singles
//! take furthest, which have many more completions than the rest.
//!
//! The finds do not depend on the number of threads, because neither the size of a step nor its
//! results do.

mod climb;
pub(super) mod complete;
mod state;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::RangeInclusive;

use ludograph_base::bits::scramble;
use ludograph_base::{Budget, Random, Result};
use rayon::prelude::*;

use self::climb::Climb;
pub use self::climb::Hardness;
use self::complete::completions;
use super::grids::full_grid;
use super::lanes::candidate_count;
use super::recipe::{Generated, Recipe, check_enough_clues};
use super::workspace::{Minimized, Workspace, WorkspacePool};
use crate::canonical::Canonicalizer;
use crate::grid::Cells;
use crate::symmetry::Symmetry;
use crate::{Grid, Shape};

/// Random 9x9 puzzles with this many clues or fewer are too rare to wait for.
const MAX_HUNTED: usize = 20;

/// The tables take no more than this, however much is allowed.
const MAX_MEGABYTES: usize = 256;
/// Past these sizes the worse half of the pool is dropped, and what was seen is forgotten.
const POOLED_A_MEGABYTE: usize = 2 << 10;
const SEEN_A_MEGABYTE: usize = 28 << 10;
/// The most bases, or puzzles, that one step takes.
const LARGEST_STEP: usize = 4096;
/// A random number below this is added to the rank of a base, so that the search does not stay in
/// one family of puzzles.
const NOISE: usize = 48;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Base {
    /// The order in the pool: the clues of the puzzles that it will give, then the candidates left
    /// plus some noise, then a random tie-break.
    rank: Reverse<(u8, u16, u32)>,
    /// Whether it has been completed, and waits to be widened.
    is_completed: bool,
    cells: Cells,
}

pub struct Hunt {
    clues: RangeInclusive<usize>,
    megabytes: usize,
    seed: u64,
    steps: u64,
    /// Seeded afresh for each step, so that it need not be saved.
    random: Random,
    /// Puzzles with one solution, still to be made minimal.
    starts: Vec<Grid>,
    /// Puzzles with one solution and few spare clues if any, still to be looked at.
    fresh: Vec<Cells>,
    pool: BinaryHeap<Base>,
    /// Hashes of canonical forms. A false match loses a puzzle but never repeats one.
    seen: HashSet<u64>,
    reported: HashSet<u64>,
    expansions: usize,
    /// How many minimal puzzles have been met, by their number of clues.
    pub met: [u64; 82],
    /// What the finds must fit, if they stand in for generated puzzles.
    recipe: Option<Recipe>,
    /// The pool of a hunt for hard puzzles, which has no use for that of bases.
    climb: Option<Climb>,
    pub(super) workspaces: WorkspacePool,
}

/// What became of a fresh puzzle.
enum Examined {
    /// The puzzle without each of its spare clues.
    Reducible(Vec<Cells>),
    /// Its solution, and each base with the candidates it leaves.
    Minimal(Cells, Vec<(Cells, u32)>),
}

fn clue_count(cells: &Cells) -> usize {
    cells.iter().filter(|&&digit| digit != 0).count()
}

fn with(cells: &Cells, cell: usize, digit: u8) -> Cells {
    let mut changed = *cells;
    changed[cell] = digit;
    changed
}

/// Shares the items out among the threads, in parts of at least `least`.
fn share<T: Sync, R: Send>(
    items: &[T],
    least: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let size = items.len().div_ceil(rayon::current_num_threads()).max(least);
    items.par_chunks(size).flat_map_iter(&work).collect()
}

/// A hash of each puzzle's canonical form.
fn classes(puzzles: &[Cells]) -> Vec<u64> {
    share(puzzles, 32, |part| {
        let mut canonicalizer = Canonicalizer::default();
        let mix = |hash: u64, row: &[u8]| {
            let digits = row.iter().fold(0, |all, &digit| all << 4 | u64::from(digit));
            scramble(hash ^ digits)
        };
        part.iter()
            .map(|cells| canonicalizer.classic(cells).chunks(9).fold(u64::MAX, mix))
            .collect()
    })
}

impl Hunt {
    /// A hunt for minimal puzzles with so many clues. The `starts` must be 9x9 with one solution
    /// each; they are not reported. Without any, it starts from random puzzles.
    pub fn new(clues: RangeInclusive<usize>, seed: u64, mut starts: Vec<Grid>) -> Result<Self> {
        check_enough_clues(Shape::CLASSIC, *clues.end())?;
        let known: Vec<Cells> = starts.iter().filter_map(Grid::as_classic).copied().collect();
        starts.reverse();
        Ok(Self {
            clues,
            megabytes: MAX_MEGABYTES,
            seed,
            steps: 0,
            random: Random::new(seed),
            starts,
            fresh: Vec::new(),
            pool: BinaryHeap::new(),
            seen: HashSet::new(),
            reported: classes(&known).into_iter().collect(),
            expansions: 0,
            met: [0; 82],
            recipe: None,
            climb: None,
            workspaces: WorkspacePool::default(),
        })
    }

    /// Makes it a hunt for hard puzzles.
    pub fn with_hardness(self, goal: Hardness) -> Self {
        Self { climb: Some(Climb::new(goal)), ..self }
    }

    /// Whether a step that runs out of budget is undone, and so may be cancelled without loss.
    pub fn undoes_unfinished_steps(&self) -> bool {
        self.climb.is_some()
    }

    /// The hunt for a valid recipe, if that asks for very few clues or a very high rating, and the
    /// clues may lie anywhere.
    pub(super) fn for_recipe(recipe: &Recipe, seed: u64) -> Option<Self> {
        let clues = recipe.clue_range();
        let has_few_clues = *clues.end() <= MAX_HUNTED;
        let hunt =
            Self { recipe: Some(recipe.clone()), ..Self::new(clues, seed, Vec::new()).ok()? };
        match recipe.ratings_to_climb_to() {
            Some(ratings) => Some(hunt.with_hardness(Hardness::Rating(ratings.clone()))),
            None => (has_few_clues && recipe.is_free_9x9()).then_some(hunt),
        }
    }

    /// The best that has been met so far, in words.
    pub fn progress(&self) -> String {
        let fewest = self.met.iter().enumerate().filter(|(_, count)| **count > 0).take(2);
        let fewest: Vec<_> =
            fewest.map(|(clues, count)| format!("{count} with {clues} clues")).collect();
        self.climb.as_ref().map_or_else(|| fewest.join(", "), Climb::progress)
    }

    /// Every find in turn, until the budget runs out.
    pub(super) fn finds(mut self, budget: &Budget) -> impl Iterator<Item = Generated> {
        std::iter::from_fn(move || budget.check().is_ok().then(|| self.step(budget))).flatten()
    }

    /// A find as a generated puzzle, if it fits the recipe. One find differs from the last in only
    /// a few clues, so each is moved by a random symmetry to look unrelated.
    fn present(&self, find: Generated, budget: &Budget) -> Option<Generated> {
        let Some(recipe) = &self.recipe else { return Some(find) };
        let mix = |hash: u64, &digit: &u8| hash.wrapping_mul(31).wrapping_add(digit.into());
        let mut random = Random::for_item(self.seed, find.puzzle.cells().iter().fold(0, mix));
        let symmetry = Symmetry::random(Shape::CLASSIC, &mut random);
        let moved = Generated::minimal(symmetry.grid(&find.puzzle), symmetry.grid(&find.solution));
        match find.rating {
            Some(_) => Some(Generated { rating: find.rating, ..moved }),
            None => recipe.if_rated(moved, budget).ok().flatten(),
        }
    }

    /// Bounds the pool and the table of what was seen.
    pub fn with_memory(self, megabytes: u32) -> Self {
        Self { megabytes: (megabytes as usize).clamp(1, MAX_MEGABYTES), ..self }
    }

    /// Searches for a fraction of a second, and gives the new puzzles found.
    pub fn step(&mut self, budget: &Budget) -> Vec<Generated> {
        self.steps += 1;
        self.random = Random::for_item(self.seed, self.steps);
        let mut climb = self.climb.take();
        let has_pool = climb.as_ref().map_or(!self.pool.is_empty(), |climb| !climb.pool.is_empty());
        let mut finds = Vec::new();
        if !self.fresh.is_empty() {
            finds = match &mut climb {
                Some(climb) => self.score_fresh(climb),
                None => self.examine(),
            };
        } else if !self.starts.is_empty() || !has_pool {
            self.minimize_starts();
        } else if let Some(climb) = &mut climb {
            finds = self.take_best(climb, budget);
        } else {
            self.expand();
        }
        self.climb = climb;
        finds.into_iter().filter_map(|find| self.present(find, budget)).collect()
    }

    /// Takes some of the starts, or random grids if there are none left.
    fn minimize_starts(&mut self) {
        if self.starts.is_empty() {
            self.starts.extend((0..64).map(|_| full_grid(Shape::CLASSIC, &mut self.random)));
        }
        let starts = self.starts.split_off(self.starts.len().saturating_sub(LARGEST_STEP));
        let starts: Vec<_> =
            starts.iter().map(|grid| (grid, Random::new(self.random.bits()))).collect();
        let results = share(&starts, 512, |part| {
            self.workspaces.with(|workspace| workspace.minimize(part.to_vec(), &Budget::unlimited))
        });
        for result in results {
            if let Ok(Minimized::Minimal(grid)) = result {
                self.fresh.extend(grid.as_classic());
            }
        }
    }

    /// Keeps the puzzles not seen before, each with its class.
    fn unseen(&mut self, puzzles: Vec<Cells>) -> (Vec<Cells>, Vec<u64>) {
        if self.seen.len() + puzzles.len() > self.megabytes * SEEN_A_MEGABYTE {
            self.seen.clear();
        }
        let classes = classes(&puzzles);
        puzzles.into_iter().zip(classes).filter(|(_, class)| self.seen.insert(*class)).unzip()
    }

    fn examine(&mut self) -> Vec<Generated> {
        let fresh = self.fresh.split_off(self.fresh.len().saturating_sub(2 * LARGEST_STEP));
        let (puzzles, classes) = self.unseen(fresh);
        let results =
            share(&puzzles, 64, |part| self.workspaces.with(|workspace| examine(workspace, part)));
        let mut finds = Vec::new();
        for ((puzzle, class), result) in puzzles.into_iter().zip(classes).zip(results) {
            let clues = clue_count(&puzzle);
            match result {
                _ if clues < *self.clues.start() => {}
                Examined::Reducible(reduced) => self.fresh.extend(reduced),
                Examined::Minimal(solution, bases) => {
                    self.met[clues] += 1;
                    bases.into_iter().for_each(|(cells, left)| self.offer(cells, left, false));
                    if self.clues.contains(&clues) && self.reported.insert(class) {
                        finds.push(Generated::minimal(
                            Grid::classic(puzzle),
                            Grid::classic(solution),
                        ));
                    }
                }
            }
        }
        finds
    }

    fn offer(&mut self, cells: Cells, candidates: u32, is_completed: bool) {
        let clues = clue_count(&cells) + 1 + usize::from(is_completed);
        let score = candidates as usize + self.random.below(NOISE);
        let rank = Reverse((clues as u8, score as u16, self.random.bits() as u32));
        self.pool.push(Base { rank, is_completed, cells });
        if self.pool.len() >= self.megabytes * POOLED_A_MEGABYTE {
            let mut bases = std::mem::take(&mut self.pool).into_vec();
            let half = bases.len() / 2;
            bases.select_nth_unstable(half);
            bases.drain(..half);
            self.pool = bases.into();
        }
    }

    /// Completes the best bases. The first steps are small, to reach few clues quickly; later ones
    /// are large, to keep the threads busy.
    fn expand(&mut self) {
        self.expansions += 1;
        let size = (self.expansions.saturating_pow(2) / 8).clamp(256, LARGEST_STEP);
        let (mut bases, mut wider) = (Vec::new(), Vec::new());
        while bases.len() + wider.len() / 64 < size
            && let Some(Base { is_completed, cells, .. }) = self.pool.pop()
        {
            if is_completed {
                let blanks = (0..81).filter(|&cell| cells[cell] == 0);
                wider.extend(blanks.flat_map(|cell| (1..=9).map(move |d| with(&cells, cell, d))));
            } else {
                bases.push(cells);
            }
        }
        let (bases, _) = self.unseen(bases);
        let completed =
            share(&bases, 128, |part| self.workspaces.with(|workspace| complete(workspace, part)));
        for (cells, (candidates, puzzles)) in bases.into_iter().zip(completed) {
            self.fresh.extend(puzzles);
            self.offer(cells, candidates, true);
        }
        let loose = share(&wider, 4096, |part| {
            self.workspaces.with(|workspace| loose_bases(workspace, part))
        });
        loose.into_iter().for_each(|(cells, candidates)| self.offer(cells, candidates, false));
    }
}

fn examine(workspace: &mut Workspace, puzzles: &[Cells]) -> Vec<Examined> {
    let lanes = &mut workspace.lanes;
    let clues = |puzzle: &Cells| {
        let puzzle = *puzzle;
        (0..81)
            .filter(move |&cell| puzzle[cell] != 0)
            .map(move |cell| (with(&puzzle, cell, 0), cell, puzzle[cell]))
    };
    let bases: Vec<(Cells, usize, u8)> = puzzles.iter().flat_map(clues).collect();
    let deduced = lanes.deduce(bases.iter().map(|base| &base.0));
    let mut nodes: Vec<_> =
        deduced.into_iter().map(|node| node.expect("it has a solution")).collect();
    let candidates: Vec<u32> = nodes.iter().map(candidate_count).collect();
    for (node, &(_, cell, digit)) in nodes.iter_mut().zip(&bases) {
        node.set_candidates(cell, node.candidates(cell) & !(1 << (digit - 1)));
    }
    nodes.extend(puzzles.iter().map(|puzzle| lanes.node(puzzle)));
    let counts = lanes.count(nodes, 1);
    let (others, solutions) = counts.split_at(bases.len());
    let mut tested =
        bases.iter().zip(candidates).zip(others).map(|((b, left), other)| (b.0, left, other.0));
    let verdict = |(puzzle, (_, solution)): (&Cells, &(u8, _))| {
        let own: Vec<_> = tested.by_ref().take(clue_count(puzzle)).collect();
        let reduced: Vec<Cells> =
            own.iter().filter(|base| base.2 == 0).map(|base| base.0).collect();
        if reduced.is_empty() {
            Examined::Minimal(
                lanes.digits(solution),
                own.iter().map(|base| (base.0, base.1)).collect(),
            )
        } else {
            Examined::Reducible(reduced)
        }
    };
    puzzles.iter().zip(solutions).map(verdict).collect()
}

/// For each base, the candidates it leaves and the puzzles that complete it.
fn complete(workspace: &mut Workspace, bases: &[Cells]) -> Vec<(u32, Vec<Cells>)> {
    let deduced = workspace.lanes.deduce(bases.iter());
    let nodes: Vec<_> = deduced.into_iter().map(|node| node.expect("it has solutions")).collect();
    let mut results: Vec<_> =
        nodes.iter().map(|node| (candidate_count(node), Vec::new())).collect();
    for (index, cell, digit) in completions(&mut workspace.lanes, &nodes) {
        results[index].1.push(with(&bases[index], cell, digit));
    }
    results
}

/// The puzzles that have several solutions, with the candidates they leave.
fn loose_bases(workspace: &mut Workspace, puzzles: &[Cells]) -> Vec<(Cells, u32)> {
    let deduced = puzzles.iter().zip(workspace.lanes.deduce(puzzles.iter()));
    let alive = deduced
        .filter_map(|(cells, node)| node.map(|node| ((*cells, candidate_count(&node)), node)));
    let (bases, nodes): (Vec<_>, Vec<_>) = alive.unzip();
    let counts = workspace.lanes.count(nodes, 2);
    bases.into_iter().zip(counts).filter(|(_, count)| count.0 == 2).map(|(base, _)| base).collect()
}
