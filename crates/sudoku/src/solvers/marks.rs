//! A search that copies the pencil marks at each guess. Each algorithm supplies its own rules of
//! deduction.

use super::houses::{Blank, HouseTable, digit_of, each_bit};
use super::tally::{Flow, Tally};
use crate::Puzzle;

/// `marks` holds each cell's candidates, and `guessed` is the cell of the latest guess.
pub(super) trait Rules {
    /// Sees the cells that are not given, before the search.
    fn start(&mut self, _blanks: &[Blank]) {}
    /// Returns false at a contradiction.
    fn deduce(&mut self, marks: &mut [u32], guessed: Option<usize>) -> bool;
    /// The cell to guess in, or `None` if the grid is full.
    fn choose(&self, marks: &[u32], guessed: Option<usize>) -> Option<usize>;
}

#[inline]
pub(super) fn is_open(mark: u32) -> bool {
    mark & mark.wrapping_sub(1) != 0
}

pub(super) fn solve(
    mut rules: impl Rules,
    table: &HouseTable,
    puzzle: &Puzzle,
    tally: &mut Tally,
) -> Flow {
    let (mut givens, mut blanks) = (Vec::new(), Vec::new());
    if table.split(puzzle, &mut givens, &mut blanks).is_none() {
        return Ok(());
    }
    let mut marks: Vec<u32> = givens.iter().map(|&digit| 1 << digit >> 1).collect();
    blanks.iter().for_each(|blank| marks[usize::from(blank.cell)] = blank.allowed);
    rules.start(&blanks);
    if marks.contains(&0) { Ok(()) } else { search(&mut rules, &mut marks, 0, None, tally) }
}

/// This node's marks are `stack[top..]`.
fn search(
    rules: &mut impl Rules,
    stack: &mut Vec<u32>,
    top: usize,
    guessed: Option<usize>,
    tally: &mut Tally,
) -> Flow {
    tally.node()?;
    let marks = &mut stack[top..];
    if !rules.deduce(marks, guessed) {
        return Ok(());
    }
    let Some(cell) = rules.choose(marks, guessed) else {
        return tally.solution(|cells| {
            cells.iter_mut().zip(&*marks).for_each(|(cell, &mark)| *cell = digit_of(mark));
        });
    };
    let (candidates, end) = (marks[cell], stack.len());
    for bit in each_bit(candidates) {
        tally.guesses += u64::from(bit << 1 <= candidates);
        stack.extend_from_within(top..);
        stack[end + cell] = bit;
        search(rules, stack, end, Some(cell), tally)?;
        stack.truncate(end);
    }
    Ok(())
}
