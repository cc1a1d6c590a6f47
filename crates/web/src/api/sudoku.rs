//! Getting a puzzle, and checking a position against the rules.

use std::sync::Arc;
use std::time::Duration;

use ludograph_base::{Error, Result};
use ludograph_formats::input::Source;
use ludograph_formats::sudoku as formats;
use ludograph_formats::sudoku::{Hints, Listener};
use ludograph_sudoku::grid::symbol;
use ludograph_sudoku::logic::{
    Difficulty, Solutions, {self},
};
use ludograph_sudoku::shape::House;
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Candidates, Generator, Grid, Puzzle, Rating, Recipe, Shape};
use serde_json::{Value, json};

use super::{Call, first_record};

/// A rating is worth no longer a wait than this.
const RATING_TIME: Duration = Duration::from_millis(500);

/// A puzzle and the digits on its board, the givens among them.
pub(super) struct Position {
    pub(super) puzzle: Candidates,
    pub(super) digits: Grid,
}

impl Position {
    pub(super) fn of(call: &Call) -> Result<Self> {
        let puzzle = puzzle_of(call)?;
        let mut digits = Grid::new(puzzle.shape(), &call.required::<Vec<u8>>("digits")?)?;
        for (digit, &mask) in digits.cells_mut().iter_mut().zip(puzzle.masks()) {
            if mask.is_power_of_two() {
                *digit = given(mask);
            }
        }
        Ok(Self { puzzle, digits })
    }
}

pub(super) fn puzzle_of(call: &Call) -> Result<Candidates> {
    let [rows, columns] = call.required("box")?;
    Candidates::new(Shape::new(rows, columns)?, &call.required::<Vec<u32>>("allowed")?)
}

/// A digit's bit in a mask; none for a blank.
pub(super) fn bit(digit: u8) -> u32 {
    1 << digit >> 1
}

/// The digit of a mask that allows just one; else 0.
fn given(mask: u32) -> u8 {
    if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 }
}

/// The house that makes two cells neighbours in the graph: their box, if they share one.
pub(super) fn joining(shape: Shape, a: usize, b: usize) -> Option<House> {
    let side = shape.side();
    match () {
        _ if a == b => None,
        _ if shape.box_of(a) == shape.box_of(b) => Some(House::Box(shape.box_of(a))),
        _ if a / side == b / side => Some(House::Row(a / side)),
        _ => (a % side == b % side).then_some(House::Column(a % side)),
    }
}

pub(super) fn neighbors(shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
    (0..shape.cells()).filter(move |&other| joining(shape, cell, other).is_some())
}

fn edges(shape: Shape) -> impl Iterator<Item = [usize; 2]> {
    let later = move |a| neighbors(shape, a).filter(move |&b| a < b).map(move |b| [a, b]);
    (0..shape.cells()).flat_map(later)
}

fn kind(house: House) -> &'static str {
    match house {
        House::Row(_) => "row",
        House::Column(_) => "column",
        House::Box(_) => "box",
    }
}

/// The first puzzle in `text`, in any form that the batch commands read.
pub(super) fn read(call: &Call) -> Result<Value> {
    let text = call.pasted("text")?.unwrap_or_default();
    let shape = call.optional("box")?.map(|[rows, columns]: [_; 2]| Shape::new(rows, columns));
    let (sender, heard) = crossbeam_channel::unbounded();
    let listener: Listener = Arc::new(move |remark| drop(sender.send(remark.text)));
    let hints = Hints { shape: shape.transpose()?, listener: Some(listener), ..Hints::default() };
    let reader = formats::open(Source::from_bytes("-", text)?, &hints)?;
    let (puzzle, has_more) = first_record(reader, "puzzle")?;
    let others = has_more.then(|| "only the first puzzle is shown".into());
    describe(call, &puzzle, &heard.try_iter().chain(others).collect::<Vec<_>>())
}

/// A 9x9 puzzle with so many `clues`, or within a range of `rating`.
pub(super) fn new(call: &Call) -> Result<Value> {
    let (seed, clues) = (call.required("seed")?, call.optional::<usize>("clues")?);
    let rating = match call.optional::<[String; 2]>("rating")? {
        Some([from, to]) => Some(from.parse::<Rating>()?..=to.parse()?),
        None => None,
    };
    let mut recipe = Recipe::default();
    recipe.clues = clues.map(|clues| clues..=clues);
    recipe.rating = rating;
    let found = Generator::new(recipe, seed)?.first(&call.budget());
    let late =
        |_| Error::new("none was found in time; try again, or serve with a longer --timeout");
    describe(call, &found.map_err(late)?.puzzle.into(), &[])
}

/// All that the page needs to draw a puzzle.
fn describe(call: &Call, puzzle: &Puzzle, remarks: &[String]) -> Result<Value> {
    let (shape, allowed) = (puzzle.shape(), puzzle.candidates());
    let solutions = match logic::solutions(&mut SingleSolver::default(), puzzle, &call.budget()) {
        Ok(Solutions::None) => "none",
        Ok(Solutions::One(_)) => "one",
        Ok(Solutions::Several) => "several",
        Err(_) => "unknown",
    };
    let rate = || logic::rate_unique(puzzle, Rating::MAX, &call.budget_within(RATING_TIME));
    let rating = match (solutions == "one").then(rate) {
        Some(Ok(Difficulty::Rated { rating, technique: Some(technique), .. })) => {
            Some(format!("{rating} · {}", technique.title()))
        }
        _ => None,
    };
    let house =
        |house| json!({ "kind": kind(house), "cells": shape.cells_of(house).collect::<Vec<_>>() });
    let of_kind = |wanted| {
        let fits = |&[a, b]: &[usize; 2]| joining(shape, a, b).map(kind) == Some(wanted);
        edges(shape).filter(fits).collect::<Vec<_>>()
    };
    Ok(json!({
        "text": puzzle.to_string(),
        "box": [shape.box_rows(), shape.box_columns()],
        "symbols": (1..=shape.side() as u8).map(symbol).map(char::from).collect::<String>(),
        "givens": allowed.masks().iter().copied().map(given).collect::<Vec<_>>(),
        "allowed": allowed.masks(),
        "pencilmarks": matches!(puzzle, Puzzle::Pencilmarks(_)),
        "houses": shape.houses().map(house).collect::<Vec<_>>(),
        "edges": { "box": of_kind("box"), "row": of_kind("row"), "column": of_kind("column") },
        "solutions": solutions,
        "rating": rating,
        "remark": remarks.join("; "),
    }))
}

/// The conflicts in a position, and what each blank could still hold.
pub(super) fn check(call: &Call) -> Result<Value> {
    let Position { puzzle, digits: grid } = Position::of(call)?;
    let (shape, digits, allowed) = (grid.shape(), grid.cells(), puzzle.masks());
    let open = |cell: usize| {
        neighbors(shape, cell).fold(allowed[cell], |mask, other| mask & !bit(digits[other]))
    };
    let cells = 0..shape.cells();
    let is_conflict = |&[a, b]: &[usize; 2]| digits[a] != 0 && digits[a] == digits[b];
    let is_faulty = |&cell: &usize| bit(digits[cell]) & !open(cell) != 0;
    let candidates = |cell: usize| if digits[cell] == 0 { open(cell) } else { 0 };
    Ok(json!({
        "conflicts": edges(shape).filter(is_conflict).collect::<Vec<_>>(),
        "faulty": cells.clone().filter(is_faulty).collect::<Vec<_>>(),
        "candidates": cells.map(candidates).collect::<Vec<_>>(),
        "solved": Puzzle::from(puzzle.clone()).is_solved_by(&grid),
    }))
}
