//! A backtracking search that records every step, for traces.
//!
//! It places singles while there are any. Then it tries the lowest candidate of the first cell
//! that has the fewest. At a dead end it takes back the latest guess and rules that candidate out.

use ludograph_base::{Budget, OutOfBudget};

use super::board::{Board, candidate, is_single};
use super::step::{Candidate, Choice, Single};
use super::technique::Technique;
use super::trace::TraceStep;
use crate::Puzzle;

/// A guess that still stands, with the board before it.
struct OpenGuess {
    before: Board,
    tried: Candidate,
}

/// The search's steps up to the first solution, or up to the last dead end if there is none. Gives
/// `None` if they are more than `most_steps`. The givens must not clash.
pub fn search_trace(
    puzzle: &Puzzle,
    most_steps: usize,
    budget: &Budget,
) -> Result<Option<Vec<TraceStep>>, OutOfBudget> {
    let (mut board, mut steps) = (Board::new(puzzle), Vec::new());
    let mut guesses: Vec<OpenGuess> = Vec::new();
    while !board.is_full() && steps.len() <= most_steps {
        if let Some(empty) = dead_end(&board) {
            steps.push(TraceStep::DeadEnd(empty));
            let Some(OpenGuess { before, tried }) = guesses.pop() else { break };
            let (now, then) = (board.grid().cells(), before.grid().cells());
            let cleared = (0..now.len()).filter(|&cell| now[cell] != then[cell]).collect();
            steps.push(TraceStep::Undo { guess: tried, cleared });
            board = before;
            board.strike(tried);
        } else if let Some(single) = next_single(&board) {
            board.place(single.placed.cell, usize::from(single.placed.digit) - 1);
            steps.push(TraceStep::Single(single));
        } else {
            budget.check()?;
            let open = board.marks.iter().enumerate().filter(|&(_, &marks)| marks != 0);
            let fewest = open.min_by_key(|(_, marks)| marks.count_ones());
            let (cell, &among) = fewest.expect("a board with no dead end has a candidate");
            let digit = among.trailing_zeros() as usize;
            guesses.push(OpenGuess { before: board.clone(), tried: candidate(cell, digit) });
            steps.push(TraceStep::Guess { tried: candidate(cell, digit), among });
            board.place(cell, digit);
        }
    }
    Ok((steps.len() <= most_steps).then_some(steps))
}

fn dead_end(board: &Board) -> Option<Choice> {
    let (geometry, cells) = (board.geometry, board.grid().cells());
    let is_stuck = |(&digit, &marks): (&u8, &u32)| u32::from(digit) | marks == 0;
    if let Some(cell) = cells.iter().zip(&board.marks).position(is_stuck) {
        return Some(Choice::Cell(cell));
    }
    (0..board.blanks.len()).find_map(|house| {
        // A house lacks as many digits as it has blanks, and each of them needs a place.
        let places = board.places_in(house);
        let placeable = places.iter().filter(|&&positions| positions != 0).count();
        if placeable == board.blanks[house].count_ones() as usize {
            return None;
        }
        let holds = |digit| (0..geometry.side).any(|at| cells[geometry.cell(house, at)] == digit);
        let (digit, _) = (1..).zip(places).find(|&(digit, &at)| at == 0 && !holds(digit))?;
        Some(Choice::Place(geometry.houses[house], digit))
    })
}

/// A naked single if there is one, or else a hidden single, in a box before one in a line.
fn next_single(board: &Board) -> Option<Single> {
    if let Some(cell) = board.marks.iter().position(|&marks| is_single(marks)) {
        let digit = board.marks[cell].trailing_zeros() as usize;
        let (grade, placed) = (Technique::NakedSingle.grade(), candidate(cell, digit));
        return Some(Single { grade, placed, house: None });
    }
    let (geometry, lines) = (board.geometry, 2 * board.geometry.side);
    (lines..board.blanks.len()).chain(0..lines).find_map(|house| {
        let digit = board.places_in(house).iter().position(|&positions| is_single(positions))?;
        let cell = geometry.cell(house, board.places_in(house)[digit].trailing_zeros() as usize);
        let grade = Technique::HiddenSingle.grade_plus(if house < lines { 3 } else { 0 });
        Some(Single { grade, placed: candidate(cell, digit), house: Some(geometry.houses[house]) })
    })
}
