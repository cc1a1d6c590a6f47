//! The search for very hard puzzles, which lie close to one another.
//!
//! A pool holds minimal puzzles with a score of hardness. Each step takes the best, and makes their
//! {-1+1} neighbours and, at depth 3, the other minimal puzzles of their expansions. A neighbour
//! with spare clues is reduced in every way. Those of a class not seen before are scored, and join
//! the pool. A rating takes a hundred times as long as a score, so a puzzle is rated only when it is
//! taken from the pool.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use ludograph_base::{Budget, OutOfBudget};
use rayon::prelude::*;

use super::{
    Examined, Hunt, POOLED_A_MEGABYTE, classes, clue_count, complete, examine, share, with,
};
use crate::generate::recipe::Generated;
use crate::generate::workspace::Workspace;
use crate::grid::Cells;
use crate::logic::hardness::{NEEDS_NESTING, hardness};
use crate::logic::{Board, Classifier, rate_deep};
use crate::{Difficulty, Grid, Rating};

/// A score is this much for each level of depth, plus a finer measure that stays below it.
const SCORE_PER_DEPTH: u32 = 1 << 16;
/// The least score of a puzzle that needs nested chains.
const NESTED: u32 = 2 * SCORE_PER_DEPTH + SCORE_PER_DEPTH / 2 + NEEDS_NESTING as u32;
/// What each clue beyond those allowed takes from a score.
const A_SPARE_CLUE: u32 = 40;
/// The most puzzles that one step takes from the pool, and the most that it scores.
const TAKEN: usize = 16;
const SCORED: usize = 256;
/// The most minimal puzzles that are taken from one expansion.
const MAX_MINIMALS: usize = 64;
/// A random number below this is added to a score, so that the search does not stay in one family.
const NOISE: usize = 16;
/// A step rates this many puzzles first, and the rest only if one comes within so many tenths.
const RATED_FIRST: usize = 2;
const NEAR_MISS: u32 = 1;
/// A hunt for a rating starts afresh after taking puzzles this often with no find and no better
/// score, since some families hold thousands of puzzles that are not quite hard enough.
const MAX_IDLE_TAKES: u32 = 16;
/// Hardly any puzzle of depth 1 is rated as high as this.
const BEYOND_DEPTH_1: Rating = Rating(97);

/// How hard the finds of a hunt are to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hardness {
    /// This trial-and-error depth.
    Depth(usize),
    /// A deep rating in this range.
    Rating(RangeInclusive<Rating>),
}

/// The order in the pool is by score, then by a random tie-break.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scored {
    pub(super) score: u32,
    pub(super) tie: u32,
    pub(super) puzzle: Cells,
    pub(super) solution: Cells,
}

pub(super) struct Climb {
    goal: Hardness,
    pub(super) pool: BTreeSet<Scored>,
    /// Puzzles that score more stay in the pool. It falls whenever one proves harder than is wanted.
    pub(super) highest_score: u32,
    /// The greatest depth, and the highest rating in the range or below it, met so far.
    pub(super) deepest: usize,
    pub(super) hardest: Rating,
    /// The best score taken since the last fresh start, and the takes since then or since a find.
    pub(super) record: u32,
    pub(super) idle_takes: u32,
}

impl Climb {
    pub(super) fn new(goal: Hardness) -> Self {
        let highest_score = match goal {
            Hardness::Depth(depth) => (depth as u32 + 1) * SCORE_PER_DEPTH - 1,
            Hardness::Rating(_) => u32::MAX,
        };
        Self {
            goal,
            pool: BTreeSet::new(),
            highest_score,
            deepest: 0,
            hardest: Rating(0),
            record: 0,
            idle_takes: 0,
        }
    }

    /// The best puzzle that does not score too high or, failing that, the one that exceeds least.
    fn take(&mut self) -> Option<Scored> {
        let bound =
            Scored { score: self.highest_score, tie: u32::MAX, puzzle: [9; 81], solution: [9; 81] };
        let best = self.pool.range(..=bound).next_back().or(self.pool.first())?.clone();
        self.pool.take(&best)
    }

    pub(super) fn progress(&self) -> String {
        match self.hardest {
            Rating(0) => format!("depth {}", self.deepest),
            rating => format!("a rating of {rating}"),
        }
    }
}

impl Hunt {
    /// Scores some fresh puzzles, and gives those of the depth wanted.
    pub(super) fn score_fresh(&mut self, climb: &mut Climb) -> Vec<Generated> {
        // The easy puzzles at the start are quick to score.
        let most = if climb.deepest < 2 { 8 * SCORED } else { SCORED };
        let fresh = self.fresh.split_off(self.fresh.len().saturating_sub(most));
        let (puzzles, classes) = self.unseen(fresh);
        let results = share(&puzzles, 64, |part| self.workspaces.with(|one| examine(one, part)));
        let mut minimal = Vec::new();
        for ((puzzle, class), result) in puzzles.into_iter().zip(classes).zip(results) {
            match result {
                _ if clue_count(&puzzle) < *self.clues.start() => {}
                Examined::Reducible(reduced) => self.fresh.extend(reduced),
                Examined::Minimal(solution, _) => minimal.push((puzzle, solution, class)),
            }
        }
        // The finer score within depth 2 is of use only while there is still higher to climb.
        let is_refined = match climb.goal {
            Hardness::Depth(depth) => {
                depth > 2 && climb.pool.last().is_none_or(|best| best.score < 3 * SCORE_PER_DEPTH)
            }
            Hardness::Rating(_) => true,
        };
        let score = |&(puzzle, solution, _): &(Cells, Cells, u64)| {
            let (puzzle, solution) = (Grid::classic(puzzle).into(), Grid::classic(solution));
            let (depth, fine) = hardness(&puzzle, &solution, is_refined);
            // The basic techniques may have lowered the depth, so that of a find is worked out afresh.
            let is_find = matches!(climb.goal, Hardness::Depth(wanted)
                if depth >= wanted.min(2)
                    && Classifier::new(&puzzle, &solution).depth(&Budget::unlimited()) == Ok(wanted));
            (depth, fine, is_find)
        };
        let scores: Vec<(usize, usize, bool)> = minimal.par_iter().map(score).collect();
        let mut finds = Vec::new();
        for ((puzzle, solution, class), (depth, fine, is_find)) in minimal.into_iter().zip(scores) {
            let clues = clue_count(&puzzle);
            self.met[clues] += 1;
            climb.deepest = climb.deepest.max(depth);
            let fine = SCORE_PER_DEPTH / 2 + (fine + self.random.below(NOISE)) as u32;
            let spare = clues.saturating_sub(*self.clues.end()) as u32;
            let score = depth as u32 * SCORE_PER_DEPTH + fine.min(SCORE_PER_DEPTH - 1)
                - spare * A_SPARE_CLUE;
            climb.pool.insert(Scored { score, tie: self.random.bits() as u32, puzzle, solution });
            if is_find && spare == 0 && self.reported.insert(class) {
                finds.push(Generated::minimal(Grid::classic(puzzle), Grid::classic(solution)));
            }
        }
        while climb.pool.len() > self.megabytes * POOLED_A_MEGABYTE / 2 {
            if climb.pool.last().is_some_and(|last| last.score > climb.highest_score) {
                climb.pool.pop_last();
            } else {
                climb.pool.pop_first();
            }
        }
        finds
    }

    /// Makes the neighbours of the best puzzles, and gives those of them that are rated as wanted.
    pub(super) fn take_best(&mut self, climb: &mut Climb, budget: &Budget) -> Vec<Generated> {
        let best: Vec<Scored> = std::iter::from_fn(|| climb.take()).take(TAKEN).collect();
        let Ok(finds) = self.rate(&best, climb, budget) else {
            // The step is undone, so that an interrupted hunt goes on as it would have.
            climb.pool.extend(best);
            self.steps -= 1;
            return Vec::new();
        };
        let has_gained = best[0].score > climb.record || !finds.is_empty();
        climb.record = climb.record.max(best[0].score);
        climb.idle_takes = if has_gained { 0 } else { climb.idle_takes.saturating_add(1) };
        let is_stuck = climb.idle_takes >= MAX_IDLE_TAKES && climb.record < NESTED;
        if is_stuck && matches!(climb.goal, Hardness::Rating(_)) {
            (climb.pool, climb.record) = (BTreeSet::new(), 0);
            return finds;
        }
        // The hardest puzzles have few neighbours as hard, so those of their neighbours are taken too.
        let is_rare = |one: &&Scored| (NESTED..3 * SCORE_PER_DEPTH).contains(&one.score);
        let rare: Vec<Cells> = best.iter().filter(is_rare).map(|one| one.puzzle).collect();
        let mut centres = self.neighbors_of(&rare);
        self.fresh.extend(&centres);
        // Only minimal ones, since dropping a spare clue lets any clue at all take its place.
        let examined = share(&centres, 64, |part| self.workspaces.with(|one| examine(one, part)));
        let mut examined = examined.into_iter();
        centres.retain(|_| matches!(examined.next(), Some(Examined::Minimal(..))));
        centres.extend(best.iter().map(|one| one.puzzle));
        let neighbors = self.neighbors_of(&centres);
        self.fresh.extend(neighbors);
        let deep = best.par_iter().filter(|one| one.score >= 3 * SCORE_PER_DEPTH);
        let twins: Vec<Cells> = deep
            .flat_map_iter(|one| self.workspaces.with(|workspace| twins(workspace, one)))
            .collect();
        self.fresh.extend(twins);
        finds
    }

    /// The {-1+1} neighbours, but for those that an earlier step has made.
    fn neighbors_of(&mut self, puzzles: &[Cells]) -> Vec<Cells> {
        let without_a_clue = |&puzzle: &Cells| {
            (0..81).filter(move |&cell| puzzle[cell] != 0).map(move |cell| with(&puzzle, cell, 0))
        };
        let (bases, _) = self.unseen(puzzles.iter().flat_map(without_a_clue).collect());
        let completed = share(&bases, 128, |part| self.workspaces.with(|one| complete(one, part)));
        completed.into_iter().flat_map(|(_, puzzles)| puzzles).collect()
    }

    /// The puzzles that are rated as wanted. Out of budget, nothing has changed.
    fn rate<'a>(
        &mut self,
        best: &'a [Scored],
        climb: &mut Climb,
        budget: &Budget,
    ) -> Result<Vec<Generated>, OutOfBudget> {
        let Hardness::Rating(ratings) = &climb.goal else { return Ok(Vec::new()) };
        let may_fit = |one: &&Scored| {
            self.clues.contains(&clue_count(&one.puzzle))
                && (one.score >= 2 * SCORE_PER_DEPTH || *ratings.start() < BEYOND_DEPTH_1)
        };
        let rate = |&one: &&'a Scored| {
            let made = Generated::minimal(Grid::classic(one.puzzle), Grid::classic(one.solution));
            let deep =
                rate_deep(&made.puzzle.clone().into(), &made.solution, *ratings.end(), budget)?;
            Ok((one, made, deep.difficulty))
        };
        let best: Vec<&Scored> = best.iter().filter(may_fit).collect();
        let (first, rest) = best.split_at(best.len().min(RATED_FIRST));
        let mut rated = first.par_iter().map(rate).collect::<Result<Vec<_>, OutOfBudget>>()?;
        let is_far_below = |(.., difficulty): &(_, _, Difficulty)| {
            matches!(difficulty, Difficulty::Rated { rating, .. }
                if rating.tenths() + NEAR_MISS < ratings.start().tenths())
        };
        if !rated.iter().all(is_far_below) {
            rated.extend(rest.par_iter().map(rate).collect::<Result<Vec<_>, _>>()?);
        }
        let mut finds = Vec::new();
        for (one, made, difficulty) in rated {
            let Difficulty::Rated { rating, .. } = difficulty else {
                climb.highest_score = climb.highest_score.min(one.score).saturating_sub(3);
                continue;
            };
            climb.highest_score = climb.highest_score.saturating_add(1);
            climb.hardest = climb.hardest.max(rating);
            if ratings.contains(&rating) && self.reported.insert(classes(&[one.puzzle])[0]) {
                finds.push(Generated { rating: Some(rating), ..made });
            }
        }
        Ok(finds)
    }
}

/// Minimal puzzles of what singles make of this one. None of them is less deep.
fn twins(workspace: &mut Workspace, one: &Scored) -> Vec<Cells> {
    let mut board = Board::new(&Grid::classic(one.puzzle).into());
    board.place_singles();
    let mut twins = Vec::new();
    let mut keep = |twin: Grid| {
        twins.extend(twin.as_classic());
        if twins.len() < MAX_MINIMALS { Ok(()) } else { Err(OutOfBudget) }
    };
    let solution = Grid::classic(one.solution);
    _ = workspace.minimals(board.grid(), &solution, &Budget::unlimited(), &mut keep);
    twins
}
