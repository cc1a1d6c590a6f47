//! A quick measure of difficulty, by which a hunt can climb.
//!
//! Puzzles are ranked first by the weakest method that solves them. Among those of one method, they score
//! by how many false candidates are left after each of the first few rounds of that method.

use ludograph_base::Budget;

use super::board::Board;
use super::classify::Classifier;
use super::deep::dynamic_plus_strikes;
use super::reasoner::Reasoner;
use super::technique::Rating;
use crate::{Grid, Puzzle};

/// Many puzzles that defeat trial and error fall to locked candidates or a subset, and lead nowhere.
/// So the techniques up to this rating are applied first.
const BASIC_TECHNIQUES: Rating = Rating(40);
const DYNAMIC_PLUS_ROUNDS: usize = 5;
/// The score at depth 2 is at least this if dynamic-plus chains stall. Nearly all such puzzles are
/// rated above 10.
pub(crate) const NEEDS_NESTING: usize = 10_000;

/// The depth after the basic techniques, and a score within it. At depth 2 a good score takes ten
/// times as long as the depth, and is worked out only if `is_refined`.
pub(crate) fn hardness(puzzle: &Puzzle, solution: &Grid, is_refined: bool) -> (usize, usize) {
    let mut board = after_basics(Board::new(puzzle));
    let classifier = Classifier::of_board(board.clone(), solution);
    let (depth, mut score) = classifier.depth_and_resistance();
    if depth != 2 || !is_refined {
        return (depth, score);
    }
    for _ in 0..DYNAMIC_PLUS_ROUNDS {
        let strikes = dynamic_plus_strikes(&board);
        if strikes.is_empty() {
            let rest = Classifier::of_board(board, solution);
            return (depth, NEEDS_NESTING + rest.resistance_in_trials());
        }
        strikes.into_iter().for_each(|gone| board.strike(gone));
        board = after_basics(board);
        if board.is_full() {
            break;
        }
        score += board
            .marks
            .iter()
            .map(|marks| marks.count_ones().saturating_sub(1) as usize)
            .sum::<usize>();
    }
    (depth, score)
}

fn after_basics(mut board: Board) -> Board {
    board.place_singles();
    let mut reasoner = Reasoner::past_singles(board);
    reasoner.run(BASIC_TECHNIQUES, &Budget::unlimited()).expect("there is no limit");
    reasoner.board
}
