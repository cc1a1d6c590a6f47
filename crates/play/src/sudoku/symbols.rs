//! The symbols in which a puzzle was pasted, and in which the page goes on showing it.

use ludograph_formats::sudoku::FirstDigit;
use ludograph_sudoku::Shape;
use ludograph_sudoku::grid::symbol;
use serde::{Deserialize, Serialize};

/// The lowest symbol of a puzzle that is not written from 1.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) enum First {
    #[serde(rename = "0")]
    Zero,
    A,
}

impl From<First> for FirstDigit {
    fn from(first: First) -> Self {
        match first {
            First::Zero => Self::Zero,
            First::A => Self::A,
        }
    }
}

/// A symbol for each digit, after one for a blank.
pub(super) fn symbols(shape: Shape, first: Option<First>) -> Vec<u8> {
    let of = |digit: u8| match (first, digit) {
        (None, _) | (_, 0) => symbol(digit),
        (Some(First::Zero), 1) => b'0',
        (Some(First::Zero), _) => symbol(digit - 1),
        (Some(First::A), _) => b'A' + digit - 1,
    };
    (0..=shape.side() as u8).map(of).collect()
}

/// A step's wording with its digits in `symbols`. A word of one symbol is a digit, unless it opens a
/// sentence, numbers a house, or counts something.
pub(super) fn reword(text: &str, symbols: &[u8]) -> String {
    let mut words: Vec<String> = text.split(' ').map(Into::into).collect();
    for at in 1..words.len() {
        let (before, after) = (&*words[at - 1], words.get(at + 1).map_or("", |word| word));
        let is_other = before.ends_with('.')
            || matches!(before, "row" | "column" | "box")
            || matches!(after.trim_end_matches([',', '.']), "vertices" | "colours");
        let word = words[at].trim_end_matches([',', '.', ';']).as_bytes();
        if let Some(digit) = (1..symbols.len()).find(|&d| !is_other && word == [symbol(d as u8)]) {
            words[at].replace_range(..1, &char::from(symbols[digit]).to_string());
        }
    }
    words.join(" ")
}

/// Digits written from A are letters, so every number that is left must be something else.
#[test]
fn rewording_changes_the_digits_and_nothing_else() {
    use ludograph_sudoku::logic::{Board, next_step};
    let puzzle =
        ".514.78..........5.....81.6.92..63......35.....4.......6...1.9.4.57......19....28";
    let mut board = Board::new(&puzzle.parse::<ludograph_sudoku::Grid>().unwrap().into());
    let letters = symbols(Shape::CLASSIC, Some(First::A));
    while let Some(step) = next_step(&board, &Default::default()).unwrap() {
        let words = step.wording(Shape::CLASSIC);
        let graph = step.graph_wording(Shape::CLASSIC, true);
        let text =
            reword(&format!("{} {} {graph}", words.reasons.join(" "), words.conclusion), &letters);
        let words: Vec<_> = text.split([' ', ',', '.', ';']).filter(|w| !w.is_empty()).collect();
        for around in words.windows(3) {
            let is_number = ["row", "column", "box", "These", "these", "just"].contains(&around[0]);
            let is_letter = around[1].len() == 1 && letters.contains(&around[1].as_bytes()[0]);
            assert!(
                if is_number { !is_letter } else { around[1].parse::<u8>().is_err() },
                "{text}"
            );
        }
        board.apply(&step);
    }
    assert!(!board.grid().cells().contains(&0));
    assert_eq!(
        reword("In box 1, 1 fits.", &symbols(Shape::CLASSIC, Some(First::Zero))),
        "In box 1, 0 fits."
    );
}
