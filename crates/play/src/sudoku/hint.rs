//! A hint: the player's mistake if there is one, and otherwise the easiest step.

use ludograph_base::{Budget, OutOfBudget, Result, bail};
use ludograph_formats::input::listed;
use ludograph_sudoku::logic::{self, Argument, Board, Candidate, Solutions, Step};
use ludograph_sudoku::solvers::{Algorithm, End, SingleSolver};
use ludograph_sudoku::{Candidates, Grid, Puzzle, Shape, Technique};
use serde::Serialize;

use super::position::{Position, Request, bit, joining, neighbors};
use super::reply::Entries;
use super::symbols::{reword, symbols};

#[derive(Default, Serialize)]
pub(crate) struct Hint {
    pub(super) title: String,
    pub(super) rating: Option<String>,
    pub(super) mistake: bool,
    /// The reasoning in terms of cells and digits, and in terms of vertices and colours.
    pub(super) grid: String,
    pub(super) graph: Option<String>,
    pub(super) cells: Vec<usize>,
    pub(super) houses: Vec<usize>,
    /// The edges of the graph along which the reasoning acts.
    pub(super) edges: Vec<[usize; 2]>,
    pub(super) chain: Vec<[usize; 2]>,
    /// Candidates to show in place of the player's notes.
    pub(super) marks: Option<Vec<u32>>,
    /// The candidates that the step rests on, and those that it removes, as a mask for each cell.
    pub(super) stressed: Vec<u32>,
    pub(super) struck: Vec<u32>,
    /// The position once the hint is taken.
    pub(super) after: Option<Entries>,
}

impl Hint {
    pub(super) fn no_solution() -> Self {
        let grid = "The givens have no solution, so nothing can be deduced.".into();
        Self { title: "No solution".into(), mistake: true, grid, ..Self::default() }
    }

    pub(super) fn solved() -> Self {
        let grid = "There is nothing left to do.".into();
        Self { title: "Solved".into(), grid, ..Self::default() }
    }

    /// No solution agrees with the digits in the `wrong` cells.
    pub(super) fn wrong_digits(side: usize, mut entries: Entries, wrong: Vec<usize>) -> Self {
        wrong.iter().for_each(|&cell| entries.digits[cell] = 0);
        let cells = listed(wrong.iter().map(|&cell| name(side, cell)));
        let it = if wrong.len() > 1 { "them" } else { "it" };
        let grid = format!("No solution agrees with your {cells}. Erase {it}.");
        Self::mistake(grid, entries, wrong)
    }

    fn mistake(grid: String, after: Entries, cells: Vec<usize>) -> Self {
        let title = if cells.len() > 1 { "Mistakes" } else { "A mistake" }.into();
        Self { title, mistake: true, grid, cells, after: Some(after), ..Self::default() }
    }
}

pub(super) fn name(side: usize, cell: usize) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}

struct Adviser<'a> {
    shape: Shape,
    symbols: Vec<u8>,
    position: Position,
    notes: Vec<u32>,
    /// Notes count as candidates only once every blank has some. Fewer are just reminders.
    notes_count: bool,
    budget: Budget<'a>,
}

pub(crate) fn hint(request: Request, &budget: &Budget) -> Result<Hint> {
    let position = request.position()?;
    let shape = position.puzzle.shape();
    let notes = Candidates::new(shape, &request.notes)?.masks().to_vec();
    let notes_count = position.digits.cells().iter().zip(&notes).all(|(&d, &n)| d != 0 || n != 0);
    let symbols = symbols(shape, request.first);
    let adviser = Adviser { shape, symbols, position, notes, notes_count, budget };
    adviser.advise().or_else(|_| bail!("no hint was found in time"))
}

impl Adviser<'_> {
    fn advise(&self) -> Result<Hint, OutOfBudget> {
        let mut solver = SingleSolver::default();
        let mut masks = self.position.puzzle.masks().to_vec();
        let Some(mut solution) = self.solve(&mut solver, &masks)? else {
            return Ok(Hint::no_solution());
        };

        // Each of the player's claims is kept if some solution agrees with it and with those kept
        // before. Of a puzzle with one solution, that leaves out exactly the wrong ones.
        let digits = self.position.digits.cells();
        let (filled, blank): (Vec<_>, Vec<_>) = (0..digits.len()).partition(|&c| digits[c] != 0);
        let noted = if self.notes_count { &blank[..] } else { &[] };
        for cells in [&filled[..], noted] {
            let mut wrong = Vec::new();
            for &cell in cells {
                let before = masks[cell];
                masks[cell] &= if digits[cell] == 0 { self.notes[cell] } else { bit(digits[cell]) };
                if masks[cell] & bit(solution.cells()[cell]) == 0 {
                    match self.solve(&mut solver, &masks)? {
                        Some(other) => solution = other,
                        None => {
                            masks[cell] = before;
                            wrong.push(cell);
                        }
                    }
                }
            }
            if !wrong.is_empty() {
                return Ok(self.mistake(wrong));
            }
        }
        if blank.is_empty() {
            return Ok(Hint::solved());
        }

        let solutions = logic::solutions(&mut solver, &self.puzzle(&masks), &self.budget)?;
        let is_unique = matches!(solutions, Solutions::One(_));
        let board = self.board(self.notes_count);
        let is_sound =
            |step: &Step| is_unique || !matches!(step.argument, Argument::Uniqueness { .. });
        Ok(match logic::next_step(&board, &self.budget)?.filter(is_sound) {
            Some(step) => self.explain(&step, board),
            None => self.reveal(&board, &solution, is_unique),
        })
    }

    fn puzzle(&self, masks: &[u32]) -> Puzzle {
        Candidates::new(self.shape, masks).expect("masks only lose digits").into()
    }

    fn solve(&self, solver: &mut SingleSolver, masks: &[u32]) -> Result<Option<Grid>, OutOfBudget> {
        let (algorithm, mut first) = (Algorithm::fastest(self.shape), None);
        let mut keep = |solution: &Grid| first = Some(solution.clone());
        match solver.solve(algorithm, &self.puzzle(masks), 1, self.budget, Some(&mut keep)).end {
            End::Limit | End::Exhausted => Ok(first),
            End::OutOfBudget | End::GaveUp => Err(OutOfBudget),
        }
    }

    /// The position as the logical solver sees it. Its digits must not clash.
    fn board(&self, with_notes: bool) -> Board {
        let mut board = Board::new(&self.position.digits.clone().into());
        for (cell, &allowed) in self.position.puzzle.masks().iter().enumerate() {
            let kept = if with_notes { allowed & self.notes[cell] } else { allowed };
            let gone = (1..=self.shape.side() as u8).filter(|&digit| kept & bit(digit) == 0);
            gone.for_each(|digit| board.strike(Candidate { cell, digit }));
        }
        board
    }

    fn entries(&self) -> Entries {
        Entries { digits: self.position.digits.cells().to_vec(), notes: self.notes.clone() }
    }

    /// `wrong` holds filled cells, or else blanks whose notes leave out their digit.
    fn mistake(&self, wrong: Vec<usize>) -> Hint {
        let (side, mut entries) = (self.shape.side(), self.entries());
        let (it, vertex) = if wrong.len() > 1 { ("them", "vertices") } else { ("it", "vertex") };
        if entries.digits[wrong[0]] != 0 {
            let graph = format!("No proper colouring keeps your colour on the marked {vertex}.");
            return Hint { graph: Some(graph), ..Hint::wrong_digits(side, entries, wrong) };
        }
        let fresh = self.board(false).candidates();
        wrong.iter().for_each(|&cell| entries.notes[cell] = fresh.masks()[cell]);
        let cells = listed(wrong.iter().map(|&cell| name(side, cell)));
        let grid = format!("Your notes in {cells} leave out the right digit. Note {it} afresh.");
        let graph =
            format!("No proper colouring gives the marked {vertex} a colour that you noted.");
        Hint { graph: Some(graph), ..Hint::mistake(grid, entries, wrong) }
    }

    /// Gives away the blank with the fewest candidates.
    fn reveal(&self, board: &Board, solution: &Grid, is_unique: bool) -> Hint {
        let marks = board.candidates();
        let blanks = (0..self.shape.cells()).filter(|&cell| marks.masks()[cell] != 0);
        let cell = blanks.min_by_key(|&cell| marks.masks()[cell].count_ones()).unwrap_or(0);
        let placed = Candidate { cell, digit: solution.cells()[cell] };
        let (title, why) = match is_unique {
            true => ("Beyond the techniques", "No step applies here. By search, the solution has"),
            false => ("A free choice", "There are several solutions. One of them has"),
        };
        Hint {
            title: title.into(),
            grid: format!(
                "{why} {} in {}.",
                char::from(self.symbols[usize::from(placed.digit)]),
                name(self.shape.side(), cell)
            ),
            cells: vec![cell],
            stressed: self.masks([placed]),
            after: Some(self.placing(placed)),
            ..Hint::default()
        }
    }

    fn placing(&self, Candidate { cell, digit }: Candidate) -> Entries {
        self.entries().placing(cell, digit, neighbors(self.shape, cell))
    }

    fn masks(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<u32> {
        let mut masks = vec![0; self.shape.cells()];
        candidates.into_iter().for_each(|candidate| masks[candidate.cell] |= bit(candidate.digit));
        masks
    }

    fn explain(&self, step: &Step, mut board: Board) -> Hint {
        use Technique::{FullHouse, HiddenSingle, NakedSingle};
        let words = step.wording(self.shape);
        let graph = step.graph_wording(self.shape, self.touches_all_other_colors(step));
        let marks = board.candidates().masks().to_vec();
        let chains = match &step.argument {
            Argument::Chain(chain) => std::slice::from_ref(chain),
            Argument::Cases(_, cases) => cases,
            _ => &[],
        };
        let links = chains.iter().flat_map(|chain| chain.windows(2));
        let chain = links.map(|link| [link[0].candidate.cell, link[1].candidate.cell]);
        let pattern = step
            .cells
            .iter()
            .flat_map(|&cell| step.digits.iter().map(move |&digit| Candidate { cell, digit }));
        let stressed = pattern
            .chain(chains.iter().flatten().map(|statement| statement.candidate))
            .chain(step.placement)
            .filter(|c| marks[c.cell] & bit(c.digit) != 0 && !step.eliminations.contains(c));
        let stressed = self.masks(stressed);
        let houses = self.shape.houses().enumerate();
        let is_single = matches!(step.grade.technique, FullHouse | HiddenSingle | NakedSingle);

        board.apply(step);
        let after = match step.placement {
            Some(placed) => self.placing(placed),
            None => Entries {
                digits: board.grid().cells().to_vec(),
                notes: board.candidates().masks().to_vec(),
            },
        };
        Hint {
            title: words.title,
            rating: Some(step.grade.rating.to_string()),
            mistake: false,
            grid: reword(
                &format!("{} {}", words.reasons.join(" "), words.conclusion),
                &self.symbols,
            ),
            graph: Some(reword(&graph, &self.symbols)),
            cells: step.cells.clone(),
            houses: houses.filter(|(_, house)| step.houses.contains(house)).map(|h| h.0).collect(),
            edges: self.edges(step),
            chain: chain.filter(|[a, b]| a != b).collect(),
            marks: (!is_single).then_some(marks),
            stressed,
            struck: self.masks(step.eliminations.iter().copied()),
            after: Some(after),
        }
    }

    fn touches_all_other_colors(&self, step: &Step) -> bool {
        let others = |placed: Candidate| {
            (1..=self.shape.side() as u8)
                .filter(|&d| self.witness(placed.cell, d).is_some())
                .count()
        };
        step.placement.map(others) == Some(self.shape.side() - 1)
    }

    /// An edge from `cell` to a neighbour that holds `digit`.
    fn witness(&self, cell: usize, digit: u8) -> Option<[usize; 2]> {
        let holds = |&other: &usize| self.position.digits.cells()[other] == digit;
        neighbors(self.shape, cell).find(holds).map(|other| [cell, other])
    }

    fn edges(&self, step: &Step) -> Vec<[usize; 2]> {
        match (step.grade.technique, step.placement) {
            (Technique::NakedSingle, Some(placed)) => {
                (1..=self.shape.side() as u8).filter_map(|d| self.witness(placed.cell, d)).collect()
            }
            (Technique::HiddenSingle, Some(placed)) => {
                let cells = step.houses.iter().flat_map(|&house| self.shape.cells_of(house));
                let blanks = cells.filter(|&cell| self.position.digits.cells()[cell] == 0);
                blanks.filter_map(|cell| self.witness(cell, placed.digit)).collect()
            }
            _ if step.argument != Argument::Pattern => Vec::new(),
            _ => {
                let outside =
                    step.eliminations.iter().filter(|gone| !step.cells.contains(&gone.cell));
                let pairs = outside.flat_map(|gone| step.cells.iter().map(|&c| [gone.cell, c]));
                pairs.filter(|&[a, b]| joining(self.shape, a, b).is_some()).collect()
            }
        }
    }
}
