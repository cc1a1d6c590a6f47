//! Bit-parallel exact cover. No matrix is stored: the position of a bit says which option it is.
//!
//! An option is a digit in a cell. The options of one digit in one band fill a word, in which an
//! item (the digit in a row, column or box) is a field; a cell's item runs across the digits'
//! words. So a few operations count the options of many items. Two rules run to a fixed point:
//! an item's only option is taken, and if all options of one item also cover a second, the
//! second's other options go (locked candidates).

mod classic;
mod fields;
mod geometry;
mod node;

use self::classic::Classic;
use self::fields::Word;
use self::geometry::{Any, Geometry, Size, Square};
use self::node::Node;
use super::houses::HouseTable;
use super::tally::{Flow, Tally};
use crate::{Puzzle, Shape};

/// A stack of nodes for each width of word.
#[derive(Default)]
pub(super) struct Bitcover {
    narrow: Vec<u32>,
    medium: Vec<u64>,
    wide: Vec<u128>,
}

impl Bitcover {
    pub(super) fn solve(&mut self, table: &HouseTable, puzzle: &Puzzle, tally: &mut Tally) -> Flow {
        let (rows, columns) = (table.shape.box_rows(), table.shape.box_columns());
        let size = || Size::new(rows.min(columns), rows.max(columns));
        match (rows, columns) {
            (3, 3) => search(Classic, &mut self.narrow, table, puzzle, tally),
            (4, 4) => search(Square::<u64, 4>(0), &mut self.medium, table, puzzle, tally),
            (5, 5) => search(Square::<u128, 5>(0), &mut self.wide, table, puzzle, tally),
            _ if rows.min(columns) * rows * columns <= 64 => {
                search(Any(0, size()), &mut self.medium, table, puzzle, tally)
            }
            _ => search(Any(0, size()), &mut self.wide, table, puzzle, tally),
        }
    }
}

/// Finds the cell for a place in a band. Grids with tall boxes are held transposed.
#[inline(always)]
fn cell_at(geometry: impl Geometry, shape: Shape, band: usize, place: usize) -> usize {
    let (side, size) = (geometry.side(), geometry.size());
    let cell = band * size.rows * side + place;
    let tall = size.rows != size.columns && shape.box_rows() != size.rows;
    if tall { cell % side * side + cell / side } else { cell }
}

#[inline(never)]
fn search<G: Geometry>(
    geometry: G,
    stack: &mut Vec<G::Word>,
    table: &HouseTable,
    puzzle: &Puzzle,
    tally: &mut Tally,
) -> Flow {
    let (shape, words) = (table.shape, Node::words(geometry));
    stack.clear();
    stack.resize(words, Word::ZERO);
    if !Node::new(geometry, stack).load(puzzle) {
        return Ok(());
    }
    while let Some(top) = stack.len().checked_sub(words) {
        tally.node()?;
        let mut node = Node::new(geometry, &mut stack[top..]);
        if !node.deduce() {
            stack.truncate(top);
        } else if let Some(option) = node.choose() {
            tally.guesses += 1;
            stack.extend_from_within(top..);
            let (without, with) = stack[top..].split_at_mut(words);
            Node::new(geometry, without).remove(option);
            Node::new(geometry, with).take(option);
        } else {
            tally.solution(|cells| node.write_digits(shape, cells))?;
            stack.truncate(top);
        }
    }
    Ok(())
}
