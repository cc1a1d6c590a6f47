//! Solving and counting in batches, by whichever algorithm suits each puzzle.

use std::time::{Duration, Instant};

use super::sliced::{self, Ending, Limits, Node, Wanted};
use super::solvers::{self, Algorithm, End};
use super::{Grid, Puzzle, Shape};
use crate::bits::Simd;

/// Fewer puzzles than this are answered sooner one by one.
const FEWEST_SLICED: usize = 4;

/// Guesses without a solution, after which a puzzle goes from the sliced solver to clause
/// learning. The hardest known proper puzzles need under a thousand.
const PATIENCE: u32 = 1 << 16;

/// Lower, as [`Goal::First`] may spend these in one lane alone. Changing it changes which
/// solution some puzzles get.
const PATIENCE_FOR_FIRST: u32 = 1 << 12;

/// Solves puzzles of any size on the calling thread. It is fastest with thousands at a time; keep
/// one for each thread.
///
/// ```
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
    sliced: Option<sliced::Search>,
    single: solvers::Solver,
    findings: Vec<Finding>,
}

/// What is known of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// This is the only solution.
    Unique(Grid),
    /// This is a solution; no other was looked for.
    Solved(Grid),
    /// There are at least two.
    Multiple,
    /// There is none.
    Unsolvable,
    /// The time limit ran out.
    OutOfBudget,
    /// An incomplete algorithm could go no further.
    GaveUp,
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// All were counted.
    Exact(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// The time limit ran out after this many.
    OutOfBudget(u64),
    /// An incomplete algorithm could go no further after this many.
    GaveUp(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// One solution, always the same for a puzzle and algorithm.
    First,
    /// Up to two solutions, and the grid if there is just one.
    Unique,
    /// Up to this many, and no grid.
    Count(u64),
}

#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) end: End,
    pub(crate) solutions: u64,
    pub(crate) guesses: u64,
    /// A lane has no nodes or time of its own.
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// Left over from another puzzle unless the goal promises it.
    pub(crate) solution: Grid,
}

impl Goal {
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count(limit) => limit,
        }
    }
}

impl Finding {
    #[inline(always)]
    pub(crate) fn count(&self) -> Count {
        match self.end {
            End::Exhausted => Count::Exact(self.solutions),
            End::Limit => Count::AtLeast(self.solutions),
            End::OutOfBudget => Count::OutOfBudget(self.solutions),
            End::GaveUp => Count::GaveUp(self.solutions),
        }
    }

    fn answer(&self) -> Answer {
        match self.count() {
            Count::Exact(0) => Answer::Unsolvable,
            Count::Exact(1) => Answer::Unique(self.solution.clone()),
            Count::AtLeast(1) => Answer::Solved(self.solution.clone()),
            Count::Exact(_) | Count::AtLeast(_) => Answer::Multiple,
            Count::OutOfBudget(_) => Answer::OutOfBudget,
            Count::GaveUp(_) => Answer::GaveUp,
        }
    }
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
            sliced: None,
            single: solvers::Solver::default(),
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

    pub(crate) fn with_simd(self, simd: Simd) -> Self {
        Self { simd, sliced: None, ..self }
    }

    /// Times the puzzles that are solved one by one.
    pub(crate) fn timed(self, timed: bool) -> Self {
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

    /// Counts each puzzle's solutions, up to `limit`, which is taken as at least 1.
    pub fn count(&mut self, puzzles: &[Puzzle], limit: u64) -> Vec<Count> {
        self.search(puzzles, Goal::Count(limit.max(1))).iter().map(Finding::count).collect()
    }

    /// One finding for each puzzle.
    pub(crate) fn search(&mut self, puzzles: &[Puzzle], goal: Goal) -> &[Finding] {
        if self.findings.len() < puzzles.len() {
            self.findings.resize_with(puzzles.len(), blank_finding);
        }
        let sliced = match self.algorithm {
            None => goal != Goal::Unique || puzzles.len() >= FEWEST_SLICED,
            Some(algorithm) => algorithm == Algorithm::Sliced,
        };
        let mut left = (0..puzzles.len()).collect();
        if sliced {
            left = self.slice(puzzles, goal, left, true);
        }
        if sliced && goal == Goal::First && !left.is_empty() {
            // Thieves use up patience too. Whether it runs out must depend on the puzzle alone.
            left = self.slice(puzzles, goal, left, false);
        }
        for index in left {
            let mut solution = None;
            let mut keep = |grid: &Grid| _ = solution.get_or_insert_with(|| grid.clone());
            let found: solvers::Found =
                if let Goal::Count(_) = goal { None } else { Some(&mut keep) };
            let finding = self.search_one(&puzzles[index], goal.limit(), found);
            self.findings[index] =
                Finding { solution: solution.unwrap_or(finding.solution), ..finding };
        }
        &self.findings[..puzzles.len()]
    }

    /// Gives `found` the solutions of one puzzle, in an order fixed by puzzle and algorithm.
    pub(crate) fn search_one(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        found: solvers::Found,
    ) -> Finding {
        let started = self.timed.then(Instant::now);
        let algorithm = self.algorithm.unwrap_or(Algorithm::Hybrid);
        let outcome = self.single.solve(algorithm, puzzle, limit, self.timeout.into(), found);
        Finding {
            end: outcome.end,
            solutions: outcome.solutions,
            guesses: outcome.guesses,
            nodes: Some(outcome.nodes),
            time: started.map(|started| started.elapsed()),
            ..blank_finding()
        }
    }

    /// Runs the sliced solver on some of the puzzles, and returns those that it left.
    fn slice(
        &mut self,
        puzzles: &[Puzzle],
        goal: Goal,
        indices: Vec<usize>,
        steal: bool,
    ) -> Vec<usize> {
        let (simd, findings) = (self.simd, &mut self.findings[..puzzles.len()]);
        let indices = indices.into_iter();
        let mut batch = Batch { puzzles, findings, indices, goal, simd, left: Vec::new() };
        let patience = if goal == Goal::First { PATIENCE_FOR_FIRST } else { PATIENCE };
        let search = self.sliced.get_or_insert_with(|| sliced::Search::new(simd));
        search.run(&mut batch, Limits { timeout: self.timeout, patience, steal });
        batch.left
    }
}

fn blank_finding() -> Finding {
    let solution = Grid::empty(Shape::CLASSIC);
    Finding { end: End::GaveUp, solutions: 0, guesses: 0, nodes: None, time: None, solution }
}

struct Batch<'a> {
    puzzles: &'a [Puzzle],
    findings: &'a mut [Finding],
    indices: std::vec::IntoIter<usize>,
    goal: Goal,
    simd: Simd,
    left: Vec<usize>,
}

impl sliced::Jobs for Batch<'_> {
    #[inline(always)]
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        loop {
            let index = self.indices.next()?;
            if self.puzzles[index].shape() == Shape::CLASSIC {
                node.set_puzzle(&self.puzzles[index], self.simd);
                self.findings[index].solutions = 0;
                return Some(index);
            }
            self.left.push(index);
        }
    }

    #[inline(always)]
    fn solution(&mut self, index: usize, node: &Node) -> Wanted {
        let finding = &mut self.findings[index];
        if self.goal == Goal::First || self.goal == Goal::Unique && finding.solutions == 0 {
            node.write_digits(finding.solution.reuse_as_classic(), self.simd);
        }
        finding.solutions = self.goal.limit().min(finding.solutions + 1);
        match self.goal {
            Goal::First => Wanted::Earlier,
            goal if finding.solutions < goal.limit() => Wanted::All,
            _ => Wanted::None,
        }
    }

    #[inline(always)]
    fn finish(&mut self, index: usize, ending: Ending) {
        let finding = &mut self.findings[index];
        (finding.guesses, finding.nodes, finding.time) = (ending.guesses, None, None);
        finding.end = match finding.solutions == self.goal.limit() {
            _ if ending.timed_out => End::OutOfBudget,
            true => End::Limit,
            false => End::Exhausted,
        };
        if ending.lost_patience {
            self.left.push(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::reference::{assorted_puzzles, solutions};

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
    fn a_time_limit_is_no_answer() {
        let mut solver = Solver::new().with_timeout(Duration::from_millis(1));
        let counts = solver.count(&[Grid::empty(Shape::CLASSIC).into()], u64::MAX);
        assert!(matches!(counts[..], [Count::OutOfBudget(_)]), "{counts:?}");
    }
}
