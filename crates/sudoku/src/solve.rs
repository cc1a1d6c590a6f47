//! Solving and counting in batches, by whichever algorithm suits each puzzle.

use std::slice::{from_mut, from_ref};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludograph_base::Instant;
use ludograph_base::bits::Simd;
use ludograph_base::{Budget, OutOfBudget};

pub use super::finding::{Answer, Count, Finding, Goal};
use super::sliced::{Limits, MergingCount};
use super::solvers::{Algorithm, End, Found, SingleSolver};
use super::stream::{BATCH, BatchSource, StreamSolver, most_visited};
use super::{Grid, Puzzle, Shape};

/// With fewer puzzles than this, solving them one by one is faster than using the sliced solver.
const MIN_SLICED: usize = 4;

/// Guesses without a solution, after which a puzzle goes from the sliced solver to clause
/// learning. The hardest known proper puzzles need under a thousand.
const MAX_GUESSES: u32 = 1 << 16;

/// The same limit for [`Goal::First`]. It is lower because all the guesses may be made in one lane.
/// Changing it changes which solution some puzzles get.
const MAX_GUESSES_FOR_FIRST: u32 = 1 << 12;

/// Solves puzzles of any size on the calling thread. It is fastest with thousands at a time; keep
/// one for each thread.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// use ludograph::sudoku::{Answer, Grid, Puzzle, Solver};
///
/// let puzzles: Vec<Puzzle> = [".2.4.4.221434321", "12.4.4.221434321"]
///     .into_iter()
///     .map(|text| text.parse::<Grid>().map(Puzzle::from))
///     .collect::<Result<_, _>>()?;
/// let answers = Solver::new().solve(&puzzles);
/// assert_eq!(answers, [Answer::Multiple, Answer::Unique("1234341221434321".parse()?)]);
/// # Ok::<(), ludograph::Error>(())
/// ```
pub struct Solver {
    algorithm: Option<Algorithm>,
    timeout: Option<Duration>,
    simd: Simd,
    timed: bool,
    cancel: Option<Arc<AtomicBool>>,
    sliced: Option<StreamSolver>,
    single: SingleSolver,
    findings: Vec<Finding>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("algorithm", &self.algorithm).finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with no time limit, which picks the fastest algorithm for each puzzle.
    pub fn new() -> Self {
        Self {
            algorithm: None,
            timeout: None,
            simd: Simd::best(),
            timed: false,
            cancel: None,
            sliced: None,
            single: SingleSolver::default(),
            findings: Vec::new(),
        }
    }

    /// Uses this algorithm; `None` picks the fastest.
    pub fn with_algorithm(self, algorithm: impl Into<Option<Algorithm>>) -> Self {
        Self { algorithm: algorithm.into(), ..self }
    }

    /// Limits the time for each puzzle.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    #[doc(hidden)]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, sliced: None, ..self }
    }

    /// Ends every search, as if its time had run out, once this flag is set.
    #[doc(hidden)]
    pub fn with_cancel_flag(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(cancel), sliced: None, ..self }
    }

    /// Times the puzzles that are solved one by one.
    #[doc(hidden)]
    pub fn timed(self, timed: bool) -> Self {
        Self { timed, ..self }
    }

    /// Solves each puzzle, and proves whether its solution is the only one.
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Vec<Answer> {
        self.search(puzzles, Goal::Unique).iter().map(Finding::answer).collect()
    }

    /// Finds one solution of each puzzle. Which one depends only on puzzle and algorithm.
    pub fn solve_first(&mut self, puzzles: &[Puzzle]) -> Vec<Answer> {
        self.search(puzzles, Goal::First).iter().map(Finding::answer).collect()
    }

    /// Counts each puzzle's solutions, up to `limit`, which is taken as at least 1. Called from
    /// a thread of a rayon pool, it shares a long count with that pool.
    pub fn count(&mut self, puzzles: &[Puzzle], limit: u64) -> Vec<Count> {
        self.search(puzzles, Goal::Count(limit.max(1))).iter().map(Finding::count).collect()
    }

    /// One finding for each puzzle.
    #[doc(hidden)]
    pub fn search(&mut self, puzzles: &[Puzzle], goal: Goal) -> &[Finding] {
        let mut findings = std::mem::take(&mut self.findings);
        findings.resize_with(findings.len().max(puzzles.len()), Finding::blank);
        if self.is_sliced(puzzles, goal) {
            for index in self.slice(puzzles, goal, &mut findings, true) {
                findings[index] = self.search_leftover(&puzzles[index], goal, &findings[index]);
            }
        } else {
            for (puzzle, finding) in puzzles.iter().zip(&mut findings) {
                *finding = self.search_alone(puzzle, goal);
            }
        }
        self.findings = findings;
        &self.findings[..puzzles.len()]
    }

    /// Whether these puzzles go to the sliced solver.
    #[doc(hidden)]
    pub fn is_sliced(&self, puzzles: &[Puzzle], goal: Goal) -> bool {
        match self.algorithm {
            None => goal != Goal::Unique || puzzles.len() >= MIN_SLICED,
            Some(algorithm) => algorithm == Algorithm::Sliced,
        }
    }

    /// Runs the sliced solver on one batch after another. [`Self::search_leftover`] answers the
    /// puzzles that it leaves.
    #[doc(hidden)]
    pub fn search_stream<B: AsRef<[Puzzle]>>(
        &mut self,
        source: &mut dyn BatchSource<B>,
        goal: Goal,
    ) {
        let limits = self.limits(goal, true);
        self.stream_solver().run(source, goal, limits);
    }

    /// Answers a puzzle that the sliced solver has left, with the finding that it had come to.
    #[doc(hidden)]
    pub fn search_leftover(&mut self, puzzle: &Puzzle, goal: Goal, so_far: &Finding) -> Finding {
        if puzzle.shape() == Shape::CLASSIC
            && (most_visited(goal)..goal.limit()).contains(&so_far.solutions)
        {
            return self.count_by_merging(puzzle, goal.limit(), so_far);
        }
        // Guesses by helping lanes count toward the limit, and vary with the batch. The solution
        // must depend on the puzzle alone, so the search is repeated without help.
        if goal == Goal::First && puzzle.shape() == Shape::CLASSIC {
            let mut finding = Finding::blank();
            if self.slice(from_ref(puzzle), goal, from_mut(&mut finding), false).is_empty() {
                return finding;
            }
        }
        self.search_alone(puzzle, goal)
    }

    fn count_by_merging(&self, puzzle: &Puzzle, limit: u64, so_far: &Finding) -> Finding {
        let count = MergingCount::new(self.simd, limit, budget(self.timeout, &self.cancel));
        let end = match count.run(puzzle) {
            _ if count.total() == limit => End::Limit,
            Ok(()) => End::Exhausted,
            Err(OutOfBudget) => End::OutOfBudget,
        };
        Finding { end, solutions: count.total().max(so_far.solutions), ..so_far.clone() }
    }

    /// Answers a puzzle without the sliced solver.
    #[doc(hidden)]
    pub fn search_alone(&mut self, puzzle: &Puzzle, goal: Goal) -> Finding {
        let mut solution = None;
        let mut keep = |grid: &Grid| _ = solution.get_or_insert_with(|| grid.clone());
        let found: Found = if let Goal::Count(_) = goal { None } else { Some(&mut keep) };
        let finding = self.search_one(puzzle, goal.limit(), found);
        Finding { solution: solution.unwrap_or(finding.solution), ..finding }
    }

    /// Gives `found` the solutions of one puzzle, in an order fixed by puzzle and algorithm.
    #[doc(hidden)]
    pub fn search_one(&mut self, puzzle: &Puzzle, limit: u64, found: Found) -> Finding {
        let started = self.timed.then(Instant::now);
        let algorithm = self.algorithm.unwrap_or(Algorithm::Hybrid);
        let outcome =
            self.single.solve(algorithm, puzzle, limit, budget(self.timeout, &self.cancel), found);
        Finding {
            end: outcome.end,
            solutions: outcome.solutions,
            guesses: outcome.guesses,
            nodes: Some(outcome.nodes),
            time: started.map(|started| started.elapsed()),
            ..Finding::blank()
        }
    }

    /// Runs the sliced solver on one batch, and returns the puzzles that it left.
    fn slice(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        findings: &mut [Finding],
        steal: bool,
    ) -> Vec<usize> {
        let mut source = Pieces { puzzles, findings, taken: 0, left: Vec::new() };
        let limits = self.limits(goal, steal);
        self.stream_solver().run(&mut source, goal, limits);
        source.left
    }

    fn stream_solver(&mut self) -> &mut StreamSolver {
        self.sliced.get_or_insert_with(|| StreamSolver::new(self.simd, self.cancel.clone()))
    }

    fn limits(&self, goal: Goal, steal: bool) -> Limits {
        let max_guesses = if goal == Goal::First { MAX_GUESSES_FOR_FIRST } else { MAX_GUESSES };
        Limits { timeout: self.timeout, max_guesses, steal, confine: goal != Goal::First }
    }
}

/// The budget of one puzzle, which starts now.
pub(crate) fn budget(timeout: Option<Duration>, cancel: &Option<Arc<AtomicBool>>) -> Budget<'_> {
    cancel.iter().fold(timeout.into(), |budget, cancel| budget.or_until(cancel))
}

/// A slice of puzzles, supplied in pieces that stay in cache.
struct Pieces<'a> {
    puzzles: &'a [Puzzle],
    findings: &'a mut [Finding],
    taken: usize,
    left: Vec<usize>,
}

/// Some puzzles, and the index of the first.
struct Piece<'a>(&'a [Puzzle], usize);

impl AsRef<[Puzzle]> for Piece<'_> {
    fn as_ref(&self) -> &[Puzzle] {
        self.0
    }
}

impl<'a> BatchSource<Piece<'a>> for Pieces<'a> {
    fn take(&mut self, _: usize) -> Option<Piece<'a>> {
        let piece = Piece(self.puzzles[self.taken..].chunks(BATCH).next()?, self.taken);
        self.taken += piece.0.len();
        Some(piece)
    }

    fn give(&mut self, Piece(_, first): Piece<'a>, findings: &mut [Finding], left: &[usize]) {
        self.findings[first..][..findings.len()].swap_with_slice(findings);
        self.left.extend(left.iter().map(|index| first + index));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{assorted_puzzles, solutions};

    /// Three digits have too few cells left in one box, which no single
    /// shows. From Peter Norvig's essay "Solving Every Sudoku Puzzle".
    const HIDDEN_CONTRADICTION: &str =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

    fn puzzle(text: &str) -> Puzzle {
        text.parse::<Grid>().unwrap().into()
    }

    #[test]
    fn batches_of_mixed_sizes_agree_with_the_reference() {
        let mut puzzles = assorted_puzzles(4, 200);
        puzzles.insert(0, puzzle("12.4.4.221434321"));
        let mut solver = Solver::new();
        let firsts = solver.solve_first(&puzzles);
        for size in [1, 3, 50] {
            for (chunk, firsts) in puzzles.chunks(size).zip(firsts.chunks(size)) {
                let (answers, counts) = (solver.solve(chunk), solver.count(chunk, 5));
                assert_eq!(solver.solve_first(chunk), firsts);
                for (index, puzzle) in chunk.iter().enumerate() {
                    let expected = match &solutions(puzzle, 5)[..] {
                        [] => (Answer::Unsolvable, Count::Exact(0)),
                        [grid] => (Answer::Unique(grid.clone()), Count::Exact(1)),
                        few @ [_, _] | few @ [_, _, _] | few @ [_, _, _, _] => {
                            (Answer::Multiple, Count::Exact(few.len() as u64))
                        }
                        _ => (Answer::Multiple, Count::AtLeast(5)),
                    };
                    assert_eq!((answers[index].clone(), counts[index]), expected, "{puzzle}");
                    match &firsts[index] {
                        Answer::Solved(grid) => assert!(puzzle.is_solved_by(grid)),
                        other => assert_eq!((other, &expected.0), (&Answer::Unsolvable, other)),
                    }
                }
            }
        }
    }

    #[test]
    fn a_hidden_contradiction_is_found() {
        let mut solver = Solver::new().with_algorithm(Algorithm::Sliced);
        let puzzles = [puzzle(HIDDEN_CONTRADICTION)];
        assert_eq!(solver.solve(&puzzles), [Answer::Unsolvable]);
        assert_eq!(solver.solve_first(&puzzles), [Answer::Unsolvable]);
    }

    #[test]
    fn a_cancelled_solver_gives_no_answer() {
        let empty = [Puzzle::from(Grid::empty(Shape::CLASSIC))];
        for algorithm in [Algorithm::Sliced, Algorithm::Dlx] {
            let solver = Solver::new().with_algorithm(algorithm);
            let counts = solver.with_cancel_flag(Arc::new(true.into())).count(&empty, u64::MAX);
            assert!(matches!(counts[..], [Count::OutOfBudget(_)]), "{counts:?}");
        }
    }

    #[test]
    fn a_time_limit_is_no_answer() {
        let mut solver = Solver::new().with_timeout(Duration::from_millis(1));
        let counts = solver.count(&[Grid::empty(Shape::CLASSIC).into()], u64::MAX);
        assert!(matches!(counts[..], [Count::OutOfBudget(_)]), "{counts:?}");
    }
}
