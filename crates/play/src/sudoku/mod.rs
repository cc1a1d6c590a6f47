//! Sudoku: getting a puzzle, and checking a position against the rules.

mod hint;
mod position;
mod reply;
mod symbols;
mod trace;
pub(crate) mod variant;

use std::sync::{Arc, mpsc};
use std::time::Duration;

pub(crate) use hint::hint;
use ludograph_base::{Budget, Error, Result};
use ludograph_formats::input::Source;
use ludograph_formats::sudoku::{self as formats, FirstDigit, Hints, Listener};
use ludograph_sudoku::logic::{self, Difficulty, Solutions};
use ludograph_sudoku::shape::House;
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Generator, Level, Puzzle, Rating, Recipe, Shape};
use position::{Position, Request, bit, edges, given, joining, neighbors};
use reply::{Check, Description, HouseCells};
use serde::{Deserialize, Serialize};
use symbols::{First, symbols};
pub(crate) use trace::trace;

use crate::Empty;
use crate::advice::without_flags;
use crate::pasted::{Pasted, first_record};

/// A rating is worth no longer a wait than this.
const RATING_TIME: Duration = Duration::from_millis(500);

#[derive(Serialize)]
pub(crate) struct NamedLevel {
    name: &'static str,
    ratings: String,
    needs: &'static str,
}

pub(crate) fn levels(_: Empty, _: &Budget) -> Result<Vec<NamedLevel>> {
    let named = |level: &Level| {
        let (from, to) = level.ratings().into_inner();
        NamedLevel { name: level.name(), ratings: format!("{from}–{to}"), needs: level.needs() }
    };
    Ok(Level::ALL.iter().map(named).collect())
}

#[derive(Deserialize)]
pub(crate) struct PastedPuzzle {
    text: Pasted,
    r#box: Option<[usize; 2]>,
    first: Option<First>,
}

/// The first puzzle in a text, in any form that the batch commands read.
pub(crate) fn read(request: PastedPuzzle, budget: &Budget) -> Result<Description> {
    if ludograph_variants::is_variant(request.text.0.as_bytes()) {
        return variant::describe(&request.text.0, budget);
    }
    let shape = request.r#box.map(|[rows, columns]| Shape::new(rows, columns)).transpose()?;
    let (sender, remarks) = mpsc::channel();
    let listener: Listener = Arc::new(move |remark| drop(sender.send(remark.text)));
    let read = |first_digit, listener| {
        let hints = Hints { shape, first_digit, listener, ..Hints::default() };
        let source = Source::from_bytes("-", request.text.0.clone())?;
        first_record(formats::open(source, &hints)?, "puzzle")
    };
    let (puzzle, has_more) = read(request.first.map(FirstDigit::from), Some(listener))?;
    // The reader has worked out the symbols. They are those with which it reads the same puzzle.
    let fits = |first| read(Some(first), None).is_ok_and(|(other, _)| other == puzzle);
    let first = match puzzle.givens().is_none() || fits(FirstDigit::One) {
        true => None,
        false => [First::Zero, First::A].into_iter().find(|&first| fits(first.into())),
    };
    let others = has_more.then(|| "only the first puzzle is shown".into());
    let remarks = remarks.try_iter().map(|remark: String| without_flags(&remark)).chain(others);
    Ok(Description {
        remark: Vec::from_iter(remarks).join("; "),
        ..describe(&puzzle, first, budget)
    })
}

/// A 9x9 puzzle with so many `clues`, or of a `level`.
#[derive(Deserialize)]
pub(crate) struct WantedPuzzle {
    seed: u64,
    clues: Option<usize>,
    level: Option<String>,
}

pub(crate) fn generate(wanted: WantedPuzzle, budget: &Budget) -> Result<Description> {
    let mut recipe = Recipe::default();
    recipe.clues = wanted.clues.map(|clues| clues..=clues);
    recipe.rating = wanted.level.as_deref().map(str::parse).transpose()?.map(Level::ratings);
    let found = Generator::new(recipe, wanted.seed)?.first(budget);
    let late =
        |_| Error::new("none was found in the time allowed; try again, or ask for more clues");
    Ok(describe(&found.map_err(late)?.puzzle.into(), None, budget))
}

fn kind(house: House) -> &'static str {
    match house {
        House::Row(_) => "row",
        House::Column(_) => "column",
        House::Box(_) => "box",
    }
}

fn in_words(difficulty: Difficulty) -> Option<String> {
    let Difficulty::Rated { rating, technique, .. } = difficulty else { return None };
    Some(format!("{rating} · {}", technique?.title()))
}

/// The rating with the deep techniques, which can take seconds, unless the time runs out.
pub(crate) fn rate_deep(request: Request, budget: &Budget) -> Result<Option<String>> {
    let puzzle = request.puzzle()?.into();
    let rated = match logic::solutions(&mut SingleSolver::default(), &puzzle, budget) {
        Ok(Solutions::One(solution)) => {
            logic::rate_deep(&puzzle, &solution, Rating::MAX, budget).ok()
        }
        _ => None,
    };
    Ok(rated.and_then(|rated| in_words(rated.difficulty)))
}

fn describe(puzzle: &Puzzle, first: Option<First>, budget: &Budget) -> Description {
    let (shape, allowed) = (puzzle.shape(), puzzle.candidates());
    let solutions = match logic::solutions(&mut SingleSolver::default(), puzzle, budget) {
        Ok(Solutions::None) => "none",
        Ok(Solutions::One(_)) => "one",
        Ok(Solutions::Several) => "several",
        Err(_) => "unknown",
    };
    let rate = || logic::rate_unique(puzzle, Rating::MAX, &budget.at_most(RATING_TIME));
    let rating = (solutions == "one").then(rate).and_then(Result::ok).and_then(in_words);
    let cells = |house| HouseCells { kind: kind(house), cells: shape.cells_of(house).collect() };
    let of_kind = |wanted| {
        let fits = |&[a, b]: &[usize; 2]| joining(shape, a, b).map(kind) == Some(wanted);
        (wanted, edges(shape).filter(fits).collect())
    };
    let symbols = symbols(shape, first);
    let write =
        |digits: &[u8]| digits.iter().map(|&d| char::from(symbols[usize::from(d)])).collect();
    Description {
        text: puzzle.givens().map_or_else(|| puzzle.to_string(), |grid| write(grid.cells())),
        r#box: [shape.box_rows(), shape.box_columns()],
        symbols: symbols[1..].iter().copied().map(char::from).collect(),
        first,
        givens: allowed.masks().iter().copied().map(given).collect(),
        allowed: allowed.masks().to_vec(),
        pencilmarks: matches!(puzzle, Puzzle::Pencilmarks(_)),
        houses: shape.houses().map(cells).collect(),
        edges: ["box", "row", "column"].map(of_kind).into(),
        solutions,
        rating,
        remark: String::new(),
        variant: None,
    }
}

pub(crate) fn check(request: Request, _: &Budget) -> Result<Check> {
    let Position { puzzle, digits: grid } = request.position()?;
    let (shape, digits, allowed) = (grid.shape(), grid.cells(), puzzle.masks());
    let open = |cell: usize| {
        neighbors(shape, cell).fold(allowed[cell], |mask, other| mask & !bit(digits[other]))
    };
    let cells = 0..shape.cells();
    Ok(Check {
        conflicts: edges(shape)
            .filter(|&[a, b]| digits[a] != 0 && digits[a] == digits[b])
            .collect(),
        faulty: cells.clone().filter(|&cell| bit(digits[cell]) & !open(cell) != 0).collect(),
        broken: None,
        candidates: cells.map(|cell| if digits[cell] == 0 { open(cell) } else { 0 }).collect(),
        solved: Puzzle::from(puzzle.clone()).is_solved_by(&grid),
    })
}
