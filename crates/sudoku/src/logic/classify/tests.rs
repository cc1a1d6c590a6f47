use std::collections::BTreeSet;

use ludograph_base::Random;

use super::*;
use crate::logic::samples::{DEPTH_2, EASTER_MONSTER, Q, X, solved};
use crate::symmetry::Symmetry;
use crate::{Generator, Recipe, Shape};

/// The definitions, written out with no thought for speed.
#[derive(Clone)]
struct Plain<'a> {
    choices: &'a [Vec<usize>],
    choices_of: &'a [Vec<usize>],
    possible: Vec<bool>,
    placed: Vec<bool>,
}

/// Runs `work` on a puzzle after singles. Candidate `cell * side + digit - 1` is a digit in a cell.
fn plainly<R>(puzzle: &Puzzle, work: impl FnOnce(Plain) -> R) -> R {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let mut choices: Vec<Vec<usize>> =
        (0..shape.cells()).map(|cell| (0..side).map(|d| cell * side + d).collect()).collect();
    for (house, digit) in shape.houses().flat_map(|house| (0..side).map(move |d| (house, d))) {
        choices.push(shape.cells_of(house).map(|cell| cell * side + digit).collect());
    }
    let mut choices_of = vec![Vec::new(); shape.cells() * side];
    for (choice, members) in choices.iter().enumerate() {
        members.iter().for_each(|&member| choices_of[member].push(choice));
    }
    let marks = puzzle.candidates();
    let possible = (0..choices_of.len()).map(|c| marks.masks()[c / side] >> (c % side) & 1 == 1);
    let (possible, placed) = (possible.collect(), vec![false; choices_of.len()]);
    let start = Plain { choices: &choices, choices_of: &choices_of, possible, placed };
    work(start.closed().unwrap())
}

impl Plain<'_> {
    fn with(mut self, node: usize) -> Self {
        for &rival in self.choices_of[node].iter().flat_map(|&choice| &self.choices[choice]) {
            self.possible[rival] &= rival == node;
        }
        self.placed[node] = true;
        self
    }

    /// The singles not yet placed, unless a choice is empty.
    fn singles(&self) -> Option<BTreeSet<usize>> {
        let mut singles = BTreeSet::new();
        for members in self.choices {
            let mut left = members.iter().filter(|&&member| self.possible[member]);
            let first = *left.next()?;
            singles.extend((left.next().is_none() && !self.placed[first]).then_some(first));
        }
        Some(singles)
    }

    fn closed(self) -> Option<Self> {
        let singles = self.singles()?;
        if singles.is_empty() {
            Some(self)
        } else {
            singles.into_iter().fold(self, Self::with).closed()
        }
    }

    fn is_solved(&self) -> bool {
        self.possible == self.placed
    }

    /// Strikes what `refutes` the trial of, until nothing is left to strike.
    fn reduced(self, refutes: &dyn Fn(Self) -> bool) -> Option<Self> {
        let mut state = self.closed()?;
        loop {
            let before = state.possible.clone();
            for node in 0..before.len() {
                if state.possible[node] && !state.placed[node] && refutes(state.clone().with(node))
                {
                    state.possible[node] = false;
                    state = state.closed()?;
                }
            }
            if state.possible == before {
                return Some(state);
            }
        }
    }

    fn trials(self, depth: usize) -> Option<Self> {
        if depth == 0 { self.closed() } else { self.reduced(&|t| t.trials(depth - 1).is_none()) }
    }

    fn fails_within(self, singles: usize) -> bool {
        let next = |node| self.clone().with(node).fails_within(singles - 1);
        self.singles().is_none_or(|all| singles > 0 && all.into_iter().any(next))
    }

    fn braids(self, length: usize) -> Option<Self> {
        self.reduced(&|trial| length > 0 && trial.fails_within(length - 1))
    }

    fn least(self, run: impl Fn(Self, usize) -> Option<Self>) -> usize {
        (0..).find(|&n| run(self.clone(), n).unwrap().is_solved()).unwrap()
    }
}

fn classifier(text: &str) -> Classifier {
    let (puzzle, solution) = solved(text);
    Classifier::new(&puzzle, &solution)
}

#[test]
fn depth_and_braids_agree_with_the_definitions_on_every_back_end() {
    let mut lengths = BTreeSet::new();
    for (side, count) in [(4, 5), (6, 200), (8, 20), (9, 80), (12, 2)] {
        let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
        for made in Generator::new(recipe, 2).unwrap().generate(0..count, &Budget::unlimited()) {
            let made = made.unwrap();
            let puzzle = Puzzle::from(made.puzzle);
            let depth = plainly(&puzzle, |plain| plain.least(Plain::trials));
            let is_short =
                side < 12 && plainly(&puzzle, |plain| plain.braids(4).unwrap().is_solved());
            let length = is_short.then(|| plainly(&puzzle, |plain| plain.least(Plain::braids)));
            lengths.insert(length);
            for simd in Simd::available() {
                let classifier = Classifier::new(&puzzle, &made.solution).with_simd(simd);
                assert_eq!(classifier.depth(&Budget::unlimited()), Ok(depth), "{puzzle}");
                if side < 12 && depth < 2 {
                    let found = classifier.braid_length(&Budget::unlimited()).unwrap();
                    assert_eq!(Some(found).filter(|&found| found <= 4), length, "{puzzle}");
                }
            }
        }
    }
    assert_eq!(lengths.len(), 6, "{lengths:?}");
}

#[test]
fn long_braids_agree_with_the_definition() {
    let text = "5....9.........61...276.5..9....67.48..4..1.........2.2.78...6..36..7...4...2.37.";
    assert_eq!(plainly(&solved(text).0, |plain| plain.least(Plain::braids)), 6);
    assert_eq!(classifier(text).braid_length(&Budget::unlimited()), Ok(6));
}

#[test]
fn depth_2_and_its_braids_agree_with_the_definitions() {
    for text in &DEPTH_2[..2] {
        let (puzzle, classifier) = (solved(text).0, classifier(text));
        assert_eq!(plainly(&puzzle, |plain| plain.least(Plain::trials)), 2);
        let length = plainly(&puzzle, |plain| {
            plain.least(|plain, n| plain.reduced(&|trial| trial.braids(n).is_none()))
        });
        assert_eq!(classifier.depth(&Budget::unlimited()), Ok(2));
        assert_eq!(classifier.braid_length_in_trials(&Budget::unlimited()), Ok(length));
    }
}

#[test]
fn isomorphs_share_their_classes() {
    let mut random = Random::new(1);
    for text in DEPTH_2.iter().chain(&[Q]) {
        let (puzzle, solution) = solved(text);
        let classes = [(); 3].map(|()| {
            let symmetry = Symmetry::random(Shape::CLASSIC, &mut random);
            let image = Classifier::new(&symmetry.puzzle(&puzzle), &symmetry.grid(&solution));
            let depth = image.depth(&Budget::unlimited()).unwrap();
            let length = (depth == 2).then(|| image.braid_length_in_trials(&Budget::unlimited()));
            (depth, length, image.backdoor_size(&Budget::unlimited()))
        });
        assert!(classes.iter().all(|one| *one == classes[0]), "{text}: {classes:?}");
    }
}

#[test]
fn published_depths_and_backdoors() {
    assert_eq!(
        [Q, X, EASTER_MONSTER].map(|text| classifier(text).depth(&Budget::unlimited())),
        [3, 3, 2].map(Ok)
    );
    for (text, size, ways) in [(Q, 1, 1), (EASTER_MONSTER, 3, 566)] {
        let (classifier, mut found) = (classifier(text), 0);
        assert_eq!(classifier.backdoor_size(&Budget::unlimited()), Ok(size));
        let mut count = || {
            found += 1;
            ControlFlow::Continue(())
        };
        assert!(
            classifier.each_backdoor(size, &Budget::unlimited(), &mut count).unwrap().is_continue()
        );
        assert_eq!(found, ways);
    }
}

#[test]
fn a_spent_budget_is_no_class() {
    let (classifier, spent) = (classifier(EASTER_MONSTER), Budget::within(Default::default()));
    assert_eq!(classifier.depth(&spent), Err(OutOfBudget));
    assert_eq!(classifier.braid_length_in_trials(&spent), Err(OutOfBudget));
    assert_eq!(classifier.backdoor_size(&spent), Err(OutOfBudget));
}
