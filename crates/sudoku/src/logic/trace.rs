//! The steps of a trace, in one form whether logic or a search took them.

use std::borrow::Cow;

use super::board::digits_of;
use super::step::{Argument, Candidate, Choice, Single, Step};
use super::technique::{Rating, Technique};
use crate::Shape;
use crate::grid::symbol;
use crate::shape::House;

pub enum TraceStep {
    Single(Single),
    Deduction(Box<Step>),
    /// One of a cell's candidates, which `among` has as bits, is tried.
    Guess {
        tried: Candidate,
        among: u32,
    },
    /// A cell has no candidate left, or a digit has no place in a house.
    DeadEnd(Choice),
    /// The latest guess that still stands is taken back, and the cells filled since are cleared.
    Undo {
        guess: Candidate,
        cleared: Vec<usize>,
    },
}

impl TraceStep {
    pub(super) fn into_deduction(self) -> Option<Step> {
        match self {
            Self::Single(single) => Some(single.into()),
            Self::Deduction(step) => Some(*step),
            _ => None,
        }
    }

    pub fn technique(&self) -> &'static str {
        match self {
            Self::Single(single) => single.grade.technique.name(),
            Self::Deduction(step) => step.grade.technique.name(),
            Self::Guess { .. } => "guess",
            Self::DeadEnd(_) => "dead_end",
            Self::Undo { .. } => "undo",
        }
    }

    pub fn rating(&self) -> Option<Rating> {
        match self {
            Self::Single(single) => Some(single.grade.rating),
            Self::Deduction(step) => Some(step.grade.rating),
            _ => None,
        }
    }

    pub fn placed(&self) -> &[Candidate] {
        match self {
            Self::Deduction(step) => step.placement.as_slice(),
            Self::Single(Single { placed, .. }) | Self::Guess { tried: placed, .. } => {
                std::slice::from_ref(placed)
            }
            _ => &[],
        }
    }

    /// The candidates that are ruled out, apart from those that a placement rules out.
    pub fn removed(&self) -> &[Candidate] {
        match self {
            Self::Deduction(step) => &step.eliminations,
            Self::Undo { guess, .. } => std::slice::from_ref(guess),
            _ => &[],
        }
    }

    /// The cells that the step is about.
    pub fn cells(&self, shape: Shape) -> Cow<'_, [usize]> {
        match self {
            Self::Deduction(step) if step.cells.is_empty() => cells_in(&step.argument).into(),
            Self::Deduction(step) => step.cells[..].into(),
            Self::Undo { cleared, .. } => cleared.into(),
            Self::Single(single) => std::slice::from_ref(&single.placed.cell).into(),
            Self::Guess { tried: Candidate { cell, .. }, .. }
            | Self::DeadEnd(Choice::Cell(cell)) => std::slice::from_ref(cell).into(),
            Self::DeadEnd(Choice::Place(house, _)) => shape.cells_of(*house).collect(),
        }
    }

    /// Appends the step's sentences. They are ASCII, and hold no quote or backslash.
    pub fn write_text(&self, shape: Shape, out: &mut Vec<u8>) {
        let mut text = Sentence { out, side: shape.side() };
        match self {
            Self::Single(single) => text.single(single),
            Self::Deduction(step) => {
                let wording = step.wording(shape);
                wording
                    .reasons
                    .iter()
                    .for_each(|reason| _ = text.words(reason.trim_start()).words(" "));
                text.words(&wording.conclusion);
            }
            Self::Guess { tried, among } => {
                let digits = digits_of(*among);
                text.cell(tried.cell).words(" can be ").digit(digits[0]);
                for (at, &digit) in digits.iter().enumerate().skip(1) {
                    text.words(if at + 1 < digits.len() { ", " } else { " or " }).digit(digit);
                }
                text.words(". Try ").digit(tried.digit).words(".");
            }
            Self::DeadEnd(Choice::Cell(cell)) => {
                text.cell(*cell).words(" has no candidate left.");
            }
            Self::DeadEnd(Choice::Place(house, digit)) => {
                text.digit(*digit).words(" has no place left in ").house(*house).words(".");
            }
            Self::Undo { guess, .. } => {
                text.words("So ").cell(guess.cell).words(" is not ").digit(guess.digit);
                text.words(". Take back that guess and all that followed from it.");
            }
        }
    }
}

/// The cells of an argument's statements, each where it first appears.
fn cells_in(argument: &Argument) -> Vec<usize> {
    let chains = match argument {
        Argument::Proof(proof) => &[proof.statements()][..],
        Argument::Chain(chain) | Argument::Contradiction(chain, _) => std::slice::from_ref(chain),
        Argument::Cases(_, chains) => chains,
        _ => &[],
    };
    let mut cells = Vec::new();
    for statement in chains.iter().flatten() {
        if !cells.contains(&statement.candidate.cell) {
            cells.push(statement.candidate.cell);
        }
    }
    cells
}

/// Writes text without `format!`, which would take longer than finding a single does.
struct Sentence<'a> {
    out: &'a mut Vec<u8>,
    side: usize,
}

impl Sentence<'_> {
    #[inline(always)]
    fn words(&mut self, words: &str) -> &mut Self {
        self.out.extend_from_slice(words.as_bytes());
        self
    }

    #[inline(always)]
    fn digit(&mut self, digit: u8) -> &mut Self {
        self.out.push(symbol(digit));
        self
    }

    /// Writes the number, counted from 1, of the row, column or box with this index.
    #[inline(always)]
    fn ordinal(&mut self, index: usize) -> &mut Self {
        let number = index as u8 + 1;
        if number >= 10 {
            self.out.push(b'0' + number / 10);
        }
        self.out.push(b'0' + number % 10);
        self
    }

    #[inline(always)]
    fn cell(&mut self, cell: usize) -> &mut Self {
        let (row, column) = (cell / self.side, cell % self.side);
        self.words("r").ordinal(row).words("c").ordinal(column)
    }

    #[inline(always)]
    fn house(&mut self, house: House) -> &mut Self {
        match house {
            House::Row(index) => self.words("row ").ordinal(index),
            House::Column(index) => self.words("column ").ordinal(index),
            House::Box(index) => self.words("box ").ordinal(index),
        }
    }

    /// Writes what [`Step::wording`] says of a single.
    fn single(&mut self, &Single { grade, placed: Candidate { cell, digit }, house }: &Single) {
        match house {
            Some(house) if grade.technique == Technique::FullHouse => {
                self.cell(cell).words(" is the last blank in ").house(house)
            }
            Some(house) => {
                self.words("In ").house(house).words(", ").digit(digit);
                self.words(" fits only in ").cell(cell)
            }
            None => self.cell(cell).words(" has no other candidate than ").digit(digit),
        };
        self.words(". Place ").digit(digit).words(" in ").cell(cell).words(".");
    }
}

#[test]
fn a_deduction_has_the_words_of_its_explanation() {
    use crate::Puzzle;
    use crate::symmetry::shifted_grid;

    let classic =
        "..1........2.3...4...5..6.75..14.....7.....2.....78..98.7..9...4...6.3........5..";
    let mut large = shifted_grid(Shape::with_side(16).unwrap());
    large.cells_mut().iter_mut().step_by(7).for_each(|cell| *cell = 0);
    for puzzle in [classic.parse().unwrap(), large].map(Puzzle::Givens) {
        let solution = crate::Solver::new()
            .solve(std::slice::from_ref(&puzzle))
            .remove(0)
            .into_unique()
            .unwrap();
        let steps =
            super::logic_trace(&puzzle, &solution, false, &ludograph_base::Budget::unlimited())
                .unwrap();
        assert!(steps.len() > 30);
        for step in steps {
            let mut text = Vec::new();
            step.write_text(puzzle.shape(), &mut text);
            let wording = step.into_deduction().unwrap().wording(puzzle.shape());
            let expected = format!("{} {}", wording.reasons.join(" "), wording.conclusion);
            assert_eq!(String::from_utf8(text).unwrap(), expected);
        }
    }
}
