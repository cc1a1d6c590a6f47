//! Feeds batches of puzzles to the sliced solver. A lane that finishes a puzzle takes one from the
//! next batch at once, so batches can be small enough to stay in cache without leaving lanes idle.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ludograph_base::bits::Simd;

use super::finding::{Finding, Goal};
use super::grid::Cells;
use super::sliced::{
    Ending, Form, Intake, Jobs, Limits, Mask, Node, SlicedSearch, TriadNode, Wanted, for_each_lane,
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
    /// `left`: they need another solver, which is to be shown what their findings hold so far.
    fn give(&mut self, batch: B, findings: &mut [Finding], left: &[usize]);
}

/// The batches in progress, by slot. This hides the caller's type of batch, so that the search is
/// compiled once, in this crate.
trait Batches {
    /// Puts a new batch in the slot, if that is free and there is one, and returns its length.
    fn take(&mut self, slot: usize, unanswered: usize) -> Option<usize>;
    fn puzzles(&self, slot: usize) -> &[Puzzle];
    fn give(&mut self, slot: usize, findings: &mut [Finding], left: &[usize]);
    /// Hears how many of a full intake's lanes need a guess.
    fn note_stalled(&mut self, stalled: usize, lanes: usize);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeForm {
    Triads,
    Cells,
}

struct Holder<'a, B> {
    source: &'a mut dyn BatchSource<B>,
    batches: [Option<B>; SLOTS],
    /// The form that the search has, and the one that it should have for the next batch.
    form: NodeForm,
    wanted: NodeForm,
    /// Whether `wanted` follows the share of puzzles that need a guess.
    adapts: bool,
    /// A batch that waits for the search to change its form. No more are taken until it has.
    held: Option<B>,
}

impl<B: AsRef<[Puzzle]>> Batches for Holder<'_, B> {
    fn take(&mut self, slot: usize, unanswered: usize) -> Option<usize> {
        let free @ None = &mut self.batches[slot] else { return None };
        if self.held.is_some() && self.form != self.wanted {
            return None;
        }
        let batch = self.held.take().or_else(|| self.source.take(unanswered))?;
        if self.wanted == NodeForm::Triads && batch.as_ref().iter().any(is_classic_pencilmarks) {
            (self.wanted, self.adapts) = (NodeForm::Cells, false);
        }
        if self.form != self.wanted {
            self.held = Some(batch);
            return None;
        }
        Some(free.insert(batch).as_ref().len())
    }

    fn puzzles(&self, slot: usize) -> &[Puzzle] {
        self.batches[slot].as_ref().map_or(&[], B::as_ref)
    }

    fn give(&mut self, slot: usize, findings: &mut [Finding], left: &[usize]) {
        let length = self.puzzles(slot).len();
        let batch = self.batches[slot].take().expect("a batch is given back once");
        self.source.give(batch, &mut findings[..length], left);
    }

    /// The two bounds lie far apart, as a change of form must wait for all lanes to finish.
    fn note_stalled(&mut self, stalled: usize, lanes: usize) {
        if self.adapts && 4 * stalled < lanes {
            self.wanted = NodeForm::Cells;
        } else if self.adapts && 2 * stalled > lanes {
            self.wanted = NodeForm::Triads;
        }
    }
}

/// The sliced solver, with the buffers that it needs to work through batches.
pub(super) struct StreamSolver {
    simd: Simd,
    cancel: Option<Arc<AtomicBool>>,
    /// Each form's buffers are made on first use.
    triads: Option<(Intake<TriadNode>, SlicedSearch<TriadNode>)>,
    cells: Option<(Intake<Node>, SlicedSearch<Node>)>,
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
struct Feeder<'a, F> {
    batches: &'a mut dyn Batches,
    goal: Goal,
    simd: Simd,
    intake: &'a mut Intake<F>,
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
    encode_pencilmarks: fn(&mut F, &Puzzle, Simd),
}

impl StreamSolver {
    pub(super) fn new(simd: Simd, cancel: Option<Arc<AtomicBool>>) -> Self {
        Self { simd, cancel, triads: None, cells: None, spare: Vec::new() }
    }

    /// Runs until the source has no more batches and every batch has been given back.
    pub(super) fn run<B: AsRef<[Puzzle]>>(
        &mut self,
        source: &mut dyn BatchSource<B>,
        goal: Goal,
        limits: Limits,
    ) {
        // Triads meet the solutions in another order, so `Goal::First` always uses cells.
        let form = if goal == Goal::First { NodeForm::Cells } else { NodeForm::Triads };
        // Triads make guessing cheaper. But without AVX-512's gates of three inputs, their sweep
        // costs more, so cells are faster on puzzles that seldom need a guess.
        let adapts = goal != Goal::First && self.simd.parts() < 4;
        let batches = [const { None }; SLOTS];
        let mut holder = Holder { source, batches, form, wanted: form, adapts, held: None };
        loop {
            match holder.form {
                NodeForm::Triads => self.run_triads(&mut holder, goal, limits),
                NodeForm::Cells => self.run_cells(&mut holder, goal, limits),
            }
            if holder.held.is_none() {
                return;
            }
            holder.form = holder.wanted;
        }
    }

    fn run_triads(&mut self, batches: &mut dyn Batches, goal: Goal, limits: Limits) {
        let simd = self.simd;
        let (intake, search) =
            self.triads.get_or_insert_with(|| (Intake::new(simd), SlicedSearch::new(simd)));
        search.cancel.clone_from(&self.cancel);
        let encode = |_: &mut _, _: &_, _| unreachable!("batches with pencilmarks are held back");
        search.run(&mut Feeder::new(batches, goal, simd, intake, &mut self.spare, encode), limits);
    }

    fn run_cells(&mut self, batches: &mut dyn Batches, goal: Goal, limits: Limits) {
        let simd = self.simd;
        let (intake, search) =
            self.cells.get_or_insert_with(|| (Intake::new(simd), SlicedSearch::new(simd)));
        search.cancel.clone_from(&self.cancel);
        let encode = Node::set_puzzle;
        search.run(&mut Feeder::new(batches, goal, simd, intake, &mut self.spare, encode), limits);
    }
}

/// How many solutions are visited one by one. A puzzle that has so many, and must be counted far
/// beyond them, is left to a count that merges nodes.
#[inline(always)]
pub(super) fn most_visited(goal: Goal) -> u64 {
    if goal.limit() >= 1 << 18 { 1 << 14 } else { goal.limit() }
}

#[inline(always)]
fn is_classic_pencilmarks(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Pencilmarks(_)) && puzzle.shape() == Shape::CLASSIC
}

#[inline(always)]
fn givens(puzzle: &Puzzle) -> Option<&Cells> {
    match puzzle {
        Puzzle::Givens(grid) => grid.as_classic(),
        _ => None,
    }
}

impl<'a, F: Form> Feeder<'a, F> {
    fn new(
        batches: &'a mut dyn Batches,
        goal: Goal,
        simd: Simd,
        intake: &'a mut Intake<F>,
        spare: &'a mut Vec<Vec<Finding>>,
        encode_pencilmarks: fn(&mut F, &Puzzle, Simd),
    ) -> Self {
        Self {
            batches,
            goal,
            simd,
            intake,
            spare,
            slots: Default::default(),
            done: Vec::new(),
            entering: 0,
            unseen: 0..0,
            first: 0,
            waiting: Vec::new(),
            stalled: Mask::default(),
            gave_stalled: false,
            pencilmarks: Vec::new(),
            encode_pencilmarks,
        }
    }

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
                    None if is_classic_pencilmarks(puzzle) => self.pencilmarks.push(index),
                    None => slot.left.push(index),
                }
            }
        }
        slot.unanswered -= puzzles.len() - self.waiting.len() - self.pencilmarks.len();
        if slot.unanswered == 0 {
            self.done.push(self.entering);
        }
        if puzzles.len() == intake.lanes() {
            self.batches.note_stalled(outcome.stalled.count_ones() as usize, intake.lanes());
        }
    }

    #[inline(always)]
    fn finding(&mut self, tag: usize) -> &mut Finding {
        &mut self.slots[tag % SLOTS].findings[tag / SLOTS]
    }
}

impl<F: Form> Jobs<F> for Feeder<'_, F> {
    #[inline(always)]
    fn next(&mut self, node: &mut F) -> Option<usize> {
        if self.waiting.is_empty() && !self.advance() {
            return None;
        }
        let index = if let Some(lane) = self.waiting.pop() {
            self.intake.node(lane, node);
            self.gave_stalled = self.stalled.words()[lane / 64] >> (lane % 64) & 1 == 1;
            self.first + lane
        } else {
            let index = self.pencilmarks.pop()?;
            (self.encode_pencilmarks)(node, &self.batches.puzzles(self.entering)[index], self.simd);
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
    fn reads_digits(&self) -> bool {
        !matches!(self.goal, Goal::Count(_))
    }

    #[inline(always)]
    fn solution(&mut self, tag: usize, node: &F) -> Wanted {
        let (goal, simd) = (self.goal, self.simd);
        let finding = self.finding(tag);
        if goal == Goal::First || goal == Goal::Unique && finding.solutions == 0 {
            node.write_digits(finding.solution.reuse_as_classic(), simd);
        }
        finding.solutions = goal.limit().min(finding.solutions + 1);
        match goal {
            Goal::First => Wanted::Earlier,
            goal if finding.solutions < most_visited(goal) => Wanted::All,
            _ => Wanted::None,
        }
    }

    #[inline(always)]
    fn finish(&mut self, tag: usize, ending: Ending) {
        let (goal, limit) = (self.goal, self.goal.limit());
        let finding = self.finding(tag);
        finding.guesses = ending.guesses;
        finding.end = match finding.solutions == limit {
            _ if ending.timed_out => End::OutOfBudget,
            true => End::Limit,
            false => End::Exhausted,
        };
        let is_many = finding.solutions == most_visited(goal) && finding.end == End::Exhausted;
        let place = tag % SLOTS;
        let slot = &mut self.slots[place];
        if ending.out_of_guesses || is_many {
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
        StreamSolver::new(simd, None).run(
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
        // The search changes its form of node at the first pencilmarks, so those start late.
        let givens: Vec<_> =
            cases.iter().filter(|case| case.0.givens().is_some()).cloned().collect();
        let cases = [&givens[..], &givens, &givens, &cases, &cases].concat();
        for simd in Simd::available() {
            for lengths in [&[1][..], &[0, 3, 129, 700], &[BATCH]] {
                check(&cases, lengths, simd);
            }
        }
    }

    #[test]
    fn easy_and_open_puzzles_by_turns_change_the_form_and_no_answer() {
        let assorted: Vec<_> = assorted_puzzles(8, 60).into_iter().map(case).collect();
        let open = case(Grid::empty(Shape::CLASSIC).into());
        let (easy, open) = (vec![case(open.1[0].clone().into()); 700], vec![open; 700]);
        let cases = [&easy[..], &open, &easy, &assorted, &open, &easy, &open, &assorted].concat();
        for simd in Simd::available() {
            for lengths in [&[300][..], &[129, 700, 1]] {
                check(&cases, lengths, simd);
            }
        }
        let solver = &mut StreamSolver::new(Simd::available().last().unwrap(), None);
        for (cases, uses_cells) in [(&open, false), (&easy, true)] {
            let lengths = [300].iter().cycle();
            let mut checker = Checker { cases, lengths, taken: 0, given: 0, longest_wait: 0 };
            solver.run(&mut checker, Goal::Unique, Limits::NONE);
            assert_eq!(solver.cells.is_some(), uses_cells);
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
