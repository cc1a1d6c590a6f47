//! Feeds batches of puzzles to the sliced solver. A lane that finishes a puzzle takes one from the
//! next batch at once, so batches can be small enough to stay in cache without leaving lanes idle.

use ludograph_base::bits::Simd;

use super::finding::{Finding, Goal};
use super::grid::Cells;
use super::sliced::{
    Ending, Intake, Jobs, Limits, Mask, Node, SlicedSearch, Wanted, for_each_lane,
};
use super::solvers::End;
use super::{Puzzle, Shape};

/// A good length for a batch: its text, puzzles, findings and rows fit a core's own cache.
pub const BATCH: usize = 1024;

/// At most this many batches are in progress. They use the slots in turn, so a hard puzzle soon
/// stops new batches from entering, and the lanes that fall idle then help with it.
const SLOTS: usize = 8;

/// Where batches come from, and where they go once they are done, in no fixed order.
pub trait BatchSource<B> {
    /// Returns another batch, given how many puzzles are still in progress. After `None` it is
    /// called again for as long as any are.
    fn take(&mut self, unanswered: usize) -> Option<B>;

    /// Receives a batch back with a finding for each puzzle, except those whose indices are in
    /// `left`: they need another solver.
    fn give(&mut self, batch: B, findings: &mut [Finding], left: &[usize]);
}

/// The batches in progress, by slot. This hides the caller's type of batch, so that the search is
/// compiled once, in this crate.
trait Batches {
    /// Puts a new batch in the slot, if that is free and there is one, and returns its length.
    fn take(&mut self, slot: usize, unanswered: usize) -> Option<usize>;
    fn puzzles(&self, slot: usize) -> &[Puzzle];
    fn give(&mut self, slot: usize, findings: &mut [Finding], left: &[usize]);
}

struct Holder<'a, B> {
    source: &'a mut dyn BatchSource<B>,
    batches: [Option<B>; SLOTS],
}

impl<B: AsRef<[Puzzle]>> Batches for Holder<'_, B> {
    fn take(&mut self, slot: usize, unanswered: usize) -> Option<usize> {
        let free @ None = &mut self.batches[slot] else { return None };
        Some(free.insert(self.source.take(unanswered)?).as_ref().len())
    }

    fn puzzles(&self, slot: usize) -> &[Puzzle] {
        self.batches[slot].as_ref().map_or(&[], B::as_ref)
    }

    fn give(&mut self, slot: usize, findings: &mut [Finding], left: &[usize]) {
        let length = self.puzzles(slot).len();
        let batch = self.batches[slot].take().expect("a batch is given back once");
        self.source.give(batch, &mut findings[..length], left);
    }
}

/// The sliced solver, with the buffers that it needs to work through batches.
pub(super) struct StreamSolver {
    simd: Simd,
    intake: Intake,
    search: SlicedSearch,
    /// Buffers for findings that are not in use. The last is the likeliest to be in cache.
    spare: Vec<Vec<Finding>>,
}

/// The progress of one batch. A search job is tagged with `SLOTS * puzzle index + slot`.
#[derive(Default)]
struct Slot {
    findings: Vec<Finding>,
    unanswered: usize,
    left: Vec<usize>,
}

/// Hands the puzzles of the batches to the search, and records what it finds.
struct Feeder<'a> {
    batches: &'a mut dyn Batches,
    goal: Goal,
    simd: Simd,
    intake: &'a mut Intake,
    spare: &'a mut Vec<Vec<Finding>>,
    slots: [Slot; SLOTS],
    /// The slots with no puzzle unanswered, whose batches are yet to be given back.
    done: Vec<usize>,
    /// The slot whose puzzles are entering, and those of them that the intake has not seen.
    entering: usize,
    unseen: std::ops::Range<usize>,
    /// The index of the puzzle in the intake's lane 0, and the lanes that are yet to be searched.
    first: usize,
    waiting: Vec<usize>,
    stalled: Mask,
    gave_stalled: bool,
    /// The indices of puzzles that the intake cannot take.
    pencilmarks: Vec<usize>,
}

impl StreamSolver {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, intake: Intake::new(simd), search: SlicedSearch::new(simd), spare: Vec::new() }
    }

    /// Runs until the source has no more batches and every batch has been given back.
    pub(super) fn run<B: AsRef<[Puzzle]>>(
        &mut self,
        source: &mut dyn BatchSource<B>,
        goal: Goal,
        limits: Limits,
    ) {
        self.run_slots(&mut Holder { source, batches: [const { None }; SLOTS] }, goal, limits);
    }

    fn run_slots(&mut self, batches: &mut dyn Batches, goal: Goal, limits: Limits) {
        let mut feeder = Feeder {
            batches,
            goal,
            simd: self.simd,
            intake: &mut self.intake,
            spare: &mut self.spare,
            slots: Default::default(),
            done: Vec::new(),
            entering: 0,
            unseen: 0..0,
            first: 0,
            waiting: Vec::new(),
            stalled: Mask::default(),
            gave_stalled: false,
            pencilmarks: Vec::new(),
        };
        self.search.run(&mut feeder, limits);
    }
}

#[inline(always)]
fn givens(puzzle: &Puzzle) -> Option<&Cells> {
    match puzzle {
        Puzzle::Givens(grid) => grid.as_classic(),
        Puzzle::Pencilmarks(_) => None,
    }
}

impl Feeder<'_> {
    /// Works on fresh puzzles until one needs a search. False if there is none for now.
    #[inline(never)]
    fn advance(&mut self) -> bool {
        while self.waiting.is_empty() && self.pencilmarks.is_empty() {
            self.give_back();
            if self.unseen.is_empty() && !self.take_batch() {
                return false;
            }
            self.run_intake();
        }
        true
    }

    fn give_back(&mut self) {
        for slot in self.done.drain(..) {
            let Slot { findings, left, .. } = &mut self.slots[slot];
            self.batches.give(slot, findings, left);
            left.clear();
            self.spare.push(std::mem::take(findings));
        }
    }

    fn take_batch(&mut self) -> bool {
        let next = (self.entering + 1) % SLOTS;
        let unanswered = self.slots.iter().map(|slot| slot.unanswered).sum();
        let Some(length) = self.batches.take(next, unanswered) else { return false };
        self.entering = next;
        let slot = &mut self.slots[next];
        slot.findings = self.spare.pop().unwrap_or_default();
        if slot.findings.len() < length {
            slot.findings.resize_with(length, Finding::blank);
        }
        (slot.unanswered, self.unseen) = (length, 0..length);
        true
    }

    fn run_intake(&mut self) {
        let Self { intake, goal, unseen, .. } = self;
        let slot = &mut self.slots[self.entering];
        let group = unseen.start..unseen.end.min(unseen.start + intake.lanes());
        (self.first, unseen.start) = (group.start, group.end);
        let puzzles = &self.batches.puzzles(self.entering)[group.clone()];
        let findings = &mut slot.findings[group];

        let outcome = intake.deduce(puzzles.iter().map(givens));
        let end = if goal.limit() == 1 { End::Limit } else { End::Exhausted };
        for_each_lane(&outcome.solved, |lane| {
            findings[lane].reset(end, 1);
            intake.solution(lane, findings[lane].solution.reuse_as_classic());
        });
        for_each_lane(&outcome.dead, |lane| findings[lane].reset(End::Exhausted, 0));
        for_each_lane(&intake.open_lanes(&outcome), |lane| self.waiting.push(lane));
        self.stalled = outcome.stalled;

        let settled = (outcome.solved.count_ones() + outcome.dead.count_ones()) as usize;
        if settled + self.waiting.len() < puzzles.len() {
            for (index, puzzle) in (self.first..).zip(puzzles) {
                match givens(puzzle) {
                    Some(_) => {}
                    None if puzzle.shape() == Shape::CLASSIC => self.pencilmarks.push(index),
                    None => slot.left.push(index),
                }
            }
        }
        slot.unanswered -= puzzles.len() - self.waiting.len() - self.pencilmarks.len();
        if slot.unanswered == 0 {
            self.done.push(self.entering);
        }
    }

    #[inline(always)]
    fn finding(&mut self, tag: usize) -> &mut Finding {
        &mut self.slots[tag % SLOTS].findings[tag / SLOTS]
    }
}

impl Jobs for Feeder<'_> {
    #[inline(always)]
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        if self.waiting.is_empty() && !self.advance() {
            return None;
        }
        let index = if let Some(lane) = self.waiting.pop() {
            self.intake.node(lane, node);
            self.gave_stalled = self.stalled.words()[lane / 64] >> (lane % 64) & 1 == 1;
            self.first + lane
        } else {
            let index = self.pencilmarks.pop()?;
            node.set_puzzle(&self.batches.puzzles(self.entering)[index], self.simd);
            self.gave_stalled = false;
            index
        };
        let tag = index * SLOTS + self.entering;
        self.finding(tag).reset(End::Exhausted, 0);
        Some(tag)
    }

    #[inline(always)]
    fn gave_stalled(&self) -> bool {
        self.gave_stalled
    }

    #[inline(always)]
    fn solution(&mut self, tag: usize, node: &Node) -> Wanted {
        let (goal, simd) = (self.goal, self.simd);
        let finding = self.finding(tag);
        if goal == Goal::First || goal == Goal::Unique && finding.solutions == 0 {
            node.write_digits(finding.solution.reuse_as_classic(), simd);
        }
        finding.solutions = goal.limit().min(finding.solutions + 1);
        match goal {
            Goal::First => Wanted::Earlier,
            goal if finding.solutions < goal.limit() => Wanted::All,
            _ => Wanted::None,
        }
    }

    #[inline(always)]
    fn finish(&mut self, tag: usize, ending: Ending) {
        let limit = self.goal.limit();
        let finding = self.finding(tag);
        finding.guesses = ending.guesses;
        finding.end = match finding.solutions == limit {
            _ if ending.timed_out => End::OutOfBudget,
            true => End::Limit,
            false => End::Exhausted,
        };
        let place = tag % SLOTS;
        let slot = &mut self.slots[place];
        if ending.out_of_guesses {
            slot.left.push(tag / SLOTS);
        }
        slot.unanswered -= 1;
        if slot.unanswered == 0 {
            self.done.push(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::reference::{assorted_puzzles, solutions};

    /// Hands out puzzles in batches of the given lengths, and checks the findings.
    struct Checker<'a> {
        /// Each with its first three solutions.
        cases: &'a [(Puzzle, Vec<Grid>)],
        lengths: std::iter::Cycle<std::slice::Iter<'a, usize>>,
        taken: usize,
        given: usize,
        /// The most puzzles that were taken from a batch's first until it came back.
        longest_wait: usize,
    }

    struct Batch(Vec<Puzzle>, usize);

    impl AsRef<[Puzzle]> for Batch {
        fn as_ref(&self) -> &[Puzzle] {
            &self.0
        }
    }

    impl BatchSource<Batch> for Checker<'_> {
        fn take(&mut self, unanswered: usize) -> Option<Batch> {
            assert!(unanswered <= self.taken - self.given);
            assert_eq!(unanswered == 0, self.taken == self.given);
            let rest = Some(&self.cases[self.taken..]).filter(|rest| !rest.is_empty())?;
            let cases = rest.iter().take(*self.lengths.next()?);
            let batch = Batch(cases.map(|case| case.0.clone()).collect(), self.taken);
            self.taken += batch.0.len();
            Some(batch)
        }

        fn give(&mut self, Batch(_, first): Batch, findings: &mut [Finding], left: &[usize]) {
            self.given += findings.len();
            self.longest_wait = self.longest_wait.max(self.taken - first);
            for (index, finding) in findings.iter().enumerate() {
                let (puzzle, grids) = &self.cases[first + index];
                assert_eq!(left.contains(&index), puzzle.shape() != Shape::CLASSIC);
                if !left.contains(&index) {
                    assert_eq!(finding.solutions, grids.len().min(2) as u64, "{puzzle}");
                    assert_eq!(finding.end == End::Limit, grids.len() > 1, "{puzzle}");
                    assert!(grids.len() != 1 || finding.solution == grids[0], "{puzzle}");
                }
            }
        }
    }

    /// Gives the longest wait.
    fn check(cases: &[(Puzzle, Vec<Grid>)], lengths: &[usize], simd: Simd) -> usize {
        let lengths = lengths.iter().cycle();
        let mut checker = Checker { cases, lengths, taken: 0, given: 0, longest_wait: 0 };
        StreamSolver::new(simd).run(
            &mut checker,
            Goal::Unique,
            Limits { confine: true, ..Limits::NONE },
        );
        assert_eq!(checker.given, cases.len());
        checker.longest_wait
    }

    fn case(puzzle: Puzzle) -> (Puzzle, Vec<Grid>) {
        let grids = solutions(&puzzle, 3);
        (puzzle, grids)
    }

    #[test]
    fn every_back_end_agrees_with_the_reference_in_batches_of_any_length() {
        let mut cases: Vec<_> = assorted_puzzles(5, 500).into_iter().map(case).collect();
        cases.insert(77, case(Grid::empty(Shape::with_side(4).unwrap()).into()));
        let cases = [&cases[..]; 4].concat();
        for simd in Simd::available() {
            for lengths in [&[1][..], &[0, 3, 129, 700], &[BATCH]] {
                check(&cases, lengths, simd);
            }
        }
    }

    #[test]
    fn rare_hard_puzzles_hold_few_batches_back() {
        let open = case(Grid::empty(Shape::CLASSIC).into());
        let mut cases = vec![case(open.1[0].clone().into()); 20 * BATCH];
        for step in [cases.len(), BATCH] {
            cases.iter_mut().step_by(step).for_each(|case| case.clone_from(&open));
            for length in [10, BATCH] {
                assert!(check(&cases, &[length], Simd::best()) <= SLOTS * length);
            }
        }
    }
}
