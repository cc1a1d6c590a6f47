//! One deduction, as data. Its wording is in `words`.

use super::technique::Grade;
use crate::shape::House;

/// A digit, from 1, in a cell, counted from 0 row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub cell: usize,
    pub digit: u8,
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The digits of a cell.
    Cell(usize),
    /// The places of a digit in a house.
    Place(House, u8),
}

/// A statement in a chain: a candidate is true, or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub candidate: Candidate,
    pub(crate) holds: bool,
    /// Where it follows from earlier statements; `None` for the supposition, and where a
    /// pattern or an inner proof supports it.
    pub(crate) within: Option<Choice>,
}

/// What a step rests on, where its cells, houses and digits do not say it all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Pattern,
    /// One of the `escapes` is true, or the puzzle would have two solutions.
    Uniqueness {
        escapes: Vec<Candidate>,
        then: Escape,
    },
    /// Each statement follows from the one before. The first candidate or the last is true.
    Chain(Vec<Statement>),
    /// One chain for each candidate of a choice, all ending in the same statement.
    Cases(Choice, Vec<Vec<Statement>>),
    /// Each statement follows from some before it, until a choice has no candidate left.
    Contradiction(Vec<Statement>, Choice),
    /// These cells see all the cells of the step, and each must be left a digit.
    Aligned(Vec<usize>),
    /// A dynamic or nested chain of the deep rating.
    Proof(Proof),
}

/// An argument from suppositions. Each list of inferences begins with one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The inferences leave a choice with no candidate.
    Refutation(Vec<Inference>, Choice),
    /// Each candidate of a choice leads to the same last statement.
    Cases(Choice, Vec<Vec<Inference>>),
}

/// A statement that follows from some before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    pub statement: Statement,
    pub support: Support,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Support {
    /// It is supposed, or follows within one choice.
    Link,
    /// The candidates left in the bases all lie in as many covers, whose other candidates are false.
    Pattern { bases: Vec<Choice>, covers: Vec<Choice> },
    /// Its candidate is refuted, given the statements before it.
    Proof(Proof),
}

impl Proof {
    /// The statements, without those of inner proofs.
    pub fn statements(&self) -> Vec<Statement> {
        let lists = match self {
            Self::Refutation(inferences, _) => std::slice::from_ref(inferences),
            Self::Cases(_, cases) => cases,
        };
        lists.iter().flatten().map(|inference| inference.statement).collect()
    }
}

/// How the escapes from a pattern with two solutions lead to eliminations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Escape {
    /// They lie in one cell.
    OneCell,
    /// They are one digit.
    OneDigit,
    /// With these other cells of the step's house, they use up these digits.
    Naked { cells: Vec<usize>, digits: Vec<u8> },
    /// These digits of the step's house need these other cells, and one cell of the pattern.
    Hidden { cells: Vec<usize>, digits: Vec<u8> },
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub grade: Grade,
    /// The cells of the pattern. A wing's pivot is first.
    pub cells: Vec<usize>,
    /// The houses in which the pattern is seen, then those on which it acts.
    pub houses: Vec<House>,
    /// The digits of the pattern.
    pub digits: Vec<u8>,
    pub argument: Argument,
    pub placement: Option<Candidate>,
    /// Candidates removed, not counting those that a placement removes.
    pub eliminations: Vec<Candidate>,
}

impl Step {
    pub(super) fn new(grade: Grade) -> Self {
        Self {
            grade,
            cells: Vec::new(),
            houses: Vec::new(),
            digits: Vec::new(),
            argument: Argument::Pattern,
            placement: None,
            eliminations: Vec::new(),
        }
    }
}

/// The placing of a single. Most steps are these, so they have a form that allocates nothing.
#[derive(Clone, Copy, Debug)]
pub struct Single {
    pub(super) grade: Grade,
    pub(super) placed: Candidate,
    /// Where the digit has no other place; none for a naked single.
    pub(super) house: Option<House>,
}

impl From<Single> for Step {
    fn from(Single { grade, placed, house }: Single) -> Self {
        Self {
            cells: vec![placed.cell],
            houses: house.into_iter().collect(),
            digits: vec![placed.digit],
            placement: Some(placed),
            ..Self::new(grade)
        }
    }
}

/// Collects the findings of the lowest grade offered.
pub(super) struct Easiest<T> {
    grade: Option<Grade>,
    pub(super) items: Vec<T>,
}

impl<T> Easiest<T> {
    pub(super) fn new() -> Self {
        Self { grade: None, items: Vec::new() }
    }

    pub(super) fn wants(&self, grade: Grade) -> bool {
        self.grade.is_none_or(|best| grade <= best)
    }

    pub(super) fn offer(&mut self, grade: Grade, item: T) {
        if self.wants(grade) {
            if self.grade.replace(grade) != Some(grade) {
                self.items.clear();
            }
            self.items.push(item);
        }
    }
}

impl Easiest<Step> {
    /// Offers a step, unless it achieves nothing.
    pub(super) fn add(&mut self, step: Step) {
        if step.placement.is_some() || !step.eliminations.is_empty() {
            self.offer(step.grade, step);
        }
    }
}
