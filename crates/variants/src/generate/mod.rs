//! Makes variants with one solution.
//!
//! A random grid comes first, and clues that it obeys are laid over it. A killer's cages are then
//! redrawn wherever a second solution differs. Other puzzles start with every digit given, and lose
//! each one that they can do without.

mod cages;
mod lines;
mod regions;

use ludograph_base::{Budget, OutOfBudget, Random, Result, bail};
use ludograph_sudoku::Count;

use crate::engine::{Outcome, Search};
use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark};
use crate::variant::{Solution, Variant};

/// A puzzle whose solution is not proved unique within this many guesses is given more clues.
const PROOF_GUESSES: u64 = 300;

/// The rules for the whole grid are refused if this many guesses find no grid that obeys them.
const TRIAL_GUESSES: u64 = 100_000;

/// A kind of puzzle that can be generated, alone or with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Killer,
    Jigsaw,
    Diagonal,
    Windoku,
    AntiKnight,
    AntiKing,
    Thermo,
    Arrow,
    Kropki,
}

impl Style {
    pub const ALL: [(&str, Self); 9] = [
        ("killer", Self::Killer),
        ("jigsaw", Self::Jigsaw),
        ("diagonal", Self::Diagonal),
        ("windoku", Self::Windoku),
        ("antiknight", Self::AntiKnight),
        ("antiking", Self::AntiKing),
        ("thermo", Self::Thermo),
        ("arrow", Self::Arrow),
        ("kropki", Self::Kropki),
    ];
}

/// Makes puzzles of one size and one combination of styles.
#[derive(Clone, Debug)]
pub struct Generator {
    styles: Vec<Style>,
    /// An empty grid with the rules that every puzzle has.
    base: Variant,
    /// A solution of `base`.
    example: Solution,
}

/// A puzzle and its only solution.
#[derive(Clone, Debug)]
pub struct Generated {
    pub puzzle: Variant,
    pub solution: Solution,
    /// Whether every given digit is needed. It is unknown if the proof for one was too long.
    pub is_minimal: Option<bool>,
}

/// The random numbers and the time of one puzzle.
struct Attempt<'a> {
    random: &'a mut Random,
    budget: Budget<'a>,
}

impl Generator {
    /// Fails if no grid of this size obeys all the styles at once.
    pub fn new(geometry: Geometry, styles: &[Style]) -> Result<Self> {
        let (mut base, side) = (Variant::new(geometry), geometry.side());
        let has = |style| styles.contains(&style);
        if has(Style::Windoku) && geometry.windows().is_empty() {
            bail!("a {side}x{side} grid has no boxes, and so no windows");
        }
        let rules = [
            (Style::Diagonal, Kind::Diagonal, geometry.diagonal(true)),
            (Style::Diagonal, Kind::Diagonal, geometry.diagonal(false)),
            (Style::Windoku, Kind::Windoku, Vec::new()),
            (Style::AntiKnight, Kind::AntiKnight, Vec::new()),
            (Style::AntiKing, Kind::AntiKing, Vec::new()),
        ];
        for (_, kind, cells) in rules.into_iter().filter(|rule| has(rule.0)) {
            base.add(kind, cells)?;
        }
        // These rules do not tell digits apart, so any grid can be relabelled to this first row.
        let mut trial = base.clone();
        geometry.row(0).for_each(|cell| trial.restrict(cell, 1 << cell));
        match Search::new(1, Budget::unlimited()).with_max_guesses(TRIAL_GUESSES).run(&trial) {
            Outcome { solution: Some(example), .. } => {
                Ok(Self { styles: styles.into(), base, example })
            }
            Outcome { count: Count::Exact(_), .. } => {
                bail!("no {side}x{side} grid obeys these variants together")
            }
            _ => bail!("no {side}x{side} grid was found that obeys these variants together"),
        }
    }

    /// A puzzle that depends on nothing but `random`.
    pub fn generate(&self, random: &mut Random, budget: Budget) -> Result<Generated, OutOfBudget> {
        let has = |style| self.styles.contains(&style);
        let (mut attempt, mut puzzle) = (Attempt { random, budget }, self.base.clone());
        let mut solution = self.grid(&mut attempt)?;
        if has(Style::Jigsaw) {
            (puzzle, solution) = regions::jigsaw(&puzzle, solution, &mut attempt)?;
        }
        let mut lines = lines::Lines::new(puzzle.geometry(), &solution.0);
        let share = 1 + usize::from(has(Style::Thermo) && has(Style::Arrow));
        if has(Style::Arrow) {
            lines.add(&mut puzzle, Kind::Arrow { bulb: 1 }, share, attempt.random);
        }
        if has(Style::Thermo) {
            lines.add(&mut puzzle, Kind::Thermo, share, attempt.random);
        }
        if has(Style::Kropki) {
            add_dots(&mut puzzle, &solution.0);
        }
        if has(Style::Killer) {
            let puzzle = cages::killer(&puzzle, &solution, &mut attempt)?;
            return Ok(Generated { puzzle, solution, is_minimal: Some(true) });
        }
        with_givens(puzzle, solution, &mut attempt)
    }

    /// A random solution of the rules. If they are so tight that several searches find none, it is
    /// the example with its digits relabelled.
    fn grid(&self, attempt: &mut Attempt) -> Result<Solution, OutOfBudget> {
        for _ in 0..8 {
            if let Some(grid) = attempt.fill(&self.base)? {
                return Ok(grid);
            }
        }
        let mut labels: Vec<u8> = (1..=self.base.geometry().side() as u8).collect();
        attempt.random.shuffle(&mut labels);
        Ok(Solution(self.example.0.iter().map(|&digit| labels[usize::from(digit) - 1]).collect()))
    }
}

impl Attempt<'_> {
    /// A random solution, if a short search finds one.
    fn fill(&mut self, puzzle: &Variant) -> Result<Option<Solution>, OutOfBudget> {
        let guesses = 16 * puzzle.geometry().area() as u64;
        let search = Search::new(1, self.budget).with_max_guesses(guesses);
        Ok(in_time(search.shuffled(self.random.bits()).run(puzzle))?.solution)
    }

    fn search(&self, limit: u64) -> Search<'_> {
        Search::new(limit, self.budget).with_max_guesses(PROOF_GUESSES)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        pick(self.random, items)
    }
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> Option<T> {
    items.get(random.below(items.len())).copied()
}

fn in_time(outcome: Outcome) -> Result<Outcome, OutOfBudget> {
    if let Count::OutOfBudget(_) = outcome.count { Err(OutOfBudget) } else { Ok(outcome) }
}

fn add(puzzle: &mut Variant, kind: Kind, cells: Vec<Cell>) {
    puzzle.add(kind, cells).expect("a generated rule is well formed");
}

/// Puts a dot wherever one fits. A 1 beside a 2 gets a white one.
fn add_dots(puzzle: &mut Variant, grid: &[u8]) {
    for edge in puzzle.geometry().edges() {
        let [a, b] = edge.map(|cell| i32::from(grid[usize::from(cell)]));
        if let Some(mark) = [Mark::WHITE, Mark::BLACK].into_iter().find(|mark| mark.fits(a, b)) {
            add(puzzle, Kind::Marked(mark), edge.into());
        }
    }
}

/// Gives every digit, and then takes away in random order each that no other digit could replace.
fn with_givens(
    mut puzzle: Variant,
    solution: Solution,
    attempt: &mut Attempt,
) -> Result<Generated, OutOfBudget> {
    let given = |cell: Cell| 1 << (solution.0[usize::from(cell)] - 1);
    let (mut cells, mut is_minimal) = (puzzle.geometry().cells().collect::<Vec<_>>(), Some(true));
    cells.iter().for_each(|&cell| puzzle.set_candidates(cell, given(cell)));
    attempt.random.shuffle(&mut cells);
    for cell in cells {
        puzzle.set_candidates(cell, !given(cell));
        let rivals = in_time(attempt.search(1).run(&puzzle))?.count;
        puzzle.set_candidates(cell, if rivals == Count::Exact(0) { !0 } else { given(cell) });
        is_minimal = is_minimal.filter(|_| !matches!(rivals, Count::GaveUp(_)));
    }
    Ok(Generated { puzzle, solution, is_minimal })
}
