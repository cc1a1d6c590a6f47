use std::collections::BTreeSet;

use ludograph_base::Random;

use super::*;
use crate::logic::samples::{DEPTH_2, Q, solved};
use crate::logic::step::{Choice, Inference, Support};
use crate::logic::{Candidate, Difficulty, deep_steps, rate_deep, rate_unique};
use crate::symmetry::Symmetry;
use crate::{Generator, Grid, Puzzle, Recipe, Shape};

/// A generated puzzle that takes an aligned triplet, and a relative of Q that needs the last family.
const RARE: [&str; 2] = [
    "....41.......92..35..8......5....39.1.3....7.......6.89.7.3.54..64.........1...6.",
    ".2....7......8913.......56..3.89.47..87.2439....3.....3.8.7.....92.4....74.......",
];

/// Checks proofs from the rules of the game alone.
#[derive(Clone)]
struct Checker {
    shape: Shape,
    possible: BTreeSet<Candidate>,
}

impl Checker {
    fn new(board: &Board) -> Self {
        let possible = board.among(0..board.marks.len(), !0).into_iter().collect();
        Self { shape: board.grid().shape(), possible }
    }

    fn has(&self, choice: Choice, one: Candidate) -> bool {
        match choice {
            Choice::Cell(cell) => one.cell == cell,
            Choice::Place(house, digit) => {
                one.digit == digit && self.shape.cells_of(house).any(|cell| cell == one.cell)
            }
        }
    }

    fn left(&self, choice: Choice) -> Vec<Candidate> {
        self.possible.iter().copied().filter(|&one| self.has(choice, one)).collect()
    }

    /// The candidates left after these inferences, each of which must follow from those before.
    fn after(&self, inferences: &[Inference]) -> Self {
        let (mut state, mut placed) = (self.clone(), vec![inferences[0].statement.candidate]);
        assert!(inferences[0].statement.holds);
        for Inference { statement, support } in &inferences[1..] {
            let one = statement.candidate;
            match (support, statement.within) {
                (Support::Link, Some(choice)) if statement.holds => {
                    assert!(state.has(choice, one) && state.left(choice).iter().all(|&c| c == one));
                    placed.push(one);
                    continue;
                }
                (Support::Link, Some(choice)) => {
                    assert!(state.has(choice, one));
                    assert!(placed.iter().any(|&rival| rival != one && state.has(choice, rival)));
                }
                (Support::Pattern { bases, covers }, _) => {
                    let is_in = |all: &[Choice], one| all.iter().any(|&c| state.has(c, one));
                    let members: Vec<_> = bases.iter().flat_map(|&base| state.left(base)).collect();
                    assert_eq!(members.len(), BTreeSet::from_iter(&members).len());
                    assert!(members.iter().all(|&member| is_in(covers, member)));
                    assert!(
                        bases.len() == covers.len() && is_in(covers, one) && !is_in(bases, one)
                    );
                }
                (Support::Proof(inner), _) => assert_eq!(state.conclusion(inner), (one, false)),
                (Support::Link, None) => panic!("a second supposition"),
            }
            assert!(!statement.holds);
            state.possible.remove(&one);
        }
        state
    }

    fn conclusion(&self, proof: &Proof) -> (Candidate, bool) {
        match proof {
            Proof::Refutation(inferences, emptied) => {
                assert_eq!(self.after(inferences).left(*emptied), []);
                (inferences[0].statement.candidate, false)
            }
            Proof::Cases(choice, cases) => {
                let starts: Vec<_> = cases.iter().map(|case| case[0].statement.candidate).collect();
                assert!(self.left(*choice).iter().all(|one| starts.contains(one)));
                let end = |case: &Vec<Inference>| {
                    self.after(case);
                    let last = case[case.len() - 1].statement;
                    (last.candidate, last.holds)
                };
                let ends: BTreeSet<_> = cases.iter().map(end).collect();
                assert_eq!(ends.len(), 1);
                ends.into_iter().next().unwrap()
            }
        }
    }
}

fn random_puzzles(side: usize, count: u64) -> Vec<(Puzzle, Grid)> {
    let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
    let made = Generator::new(recipe, 3).unwrap().generate(0..count, &Budget::unlimited());
    made.into_iter().map(Result::unwrap).map(|made| (made.puzzle.into(), made.solution)).collect()
}

#[test]
fn every_deep_step_is_proved_and_keeps_the_solution() {
    let mut unused: BTreeSet<_> = Technique::ALL.iter().filter(|one| one.is_deep()).collect();
    let hard = DEPTH_2.into_iter().chain(RARE).map(solved);
    for (puzzle, solution) in hard.chain(random_puzzles(9, 300)).chain(random_puzzles(8, 40)) {
        let mut board = Board::new(&puzzle);
        let is_true = |one: &Candidate| solution.cells()[one.cell] == one.digit;
        for step in deep_steps(&puzzle, &solution, &Budget::unlimited()).unwrap() {
            assert!(step.placement.iter().all(is_true) && !step.eliminations.iter().any(is_true));
            if let Argument::Proof(proof) = &step.argument {
                // A placement since the proof was found may have settled a choice that it uses.
                let mut checker = Checker::new(&board);
                let filled = board.grid().cells().iter().enumerate().filter(|(_, d)| **d != 0);
                checker.possible.extend(filled.map(|(cell, &digit)| Candidate { cell, digit }));
                let claim =
                    step.placement.map_or_else(|| (step.eliminations[0], false), |p| (p, true));
                assert_eq!(checker.conclusion(proof), claim, "{puzzle}");
            }
            assert!(step.wording(puzzle.shape()).reasons.iter().all(|line| line.ends_with('.')));
            unused.remove(&step.grade.technique);
            board.apply(&step);
        }
        assert!(board.is_full(), "{puzzle}");
    }
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn isomorphs_share_all_three_numbers() {
    let mut random = Random::new(8);
    let hard = DEPTH_2.into_iter().map(solved);
    for (puzzle, solution) in hard.chain(random_puzzles(9, 150)).chain(random_puzzles(8, 40)) {
        let ratings = [(); 3].map(|()| {
            let symmetry = Symmetry::random(puzzle.shape(), &mut random);
            let (puzzle, solution) = (symmetry.puzzle(&puzzle), symmetry.grid(&solution));
            let deep = rate_deep(&puzzle, &solution, Rating::MAX, &Budget::unlimited()).unwrap();
            let Difficulty::Rated { rating, technique, .. } = deep.difficulty else { panic!() };
            assert!(deep.ed <= deep.ep && deep.ep <= Some(rating));
            (rating, technique, deep.ep, deep.ed)
        });
        assert_eq!(ratings, [ratings[0]; 3], "{puzzle}");
    }
}

#[test]
fn ratings_below_aligned_exclusion_are_the_usual_ones() {
    let ceiling = Rating(61);
    for (puzzle, solution) in random_puzzles(9, 200).into_iter().chain(random_puzzles(12, 3)) {
        let deep = rate_deep(&puzzle, &solution, ceiling, &Budget::unlimited()).unwrap();
        assert_eq!(Ok(deep.difficulty), rate_unique(&puzzle, ceiling, &Budget::unlimited()));
    }
}

#[test]
fn lanes_refute_just_what_the_search_of_one_supposition_does() {
    use crate::logic::slab::{Choices, Slab};
    for (puzzle, _) in random_puzzles(9, 40).into_iter().chain(random_puzzles(12, 3)) {
        let mut board = Board::new(&puzzle);
        board.place_singles();
        let (graph, budget) = (crate::logic::links::Graph::new(&board), Budget::unlimited());
        for simd in Simd::available() {
            let (setting, choices) =
                (Setting::new(&graph, simd, &budget), Choices::new(&graph, simd));
            let (mut singles, mut links) = (Slab::new(&graph), Slab::new(&graph));
            singles.follow_singles(&choices);
            links.follow_links(&choices);
            for node in 0..graph.nodes.len() {
                let of = |rules| Consequences::of(node, rules, &setting).unwrap();
                assert_eq!(singles.is_live(node), of(Rules::Singles).clash.is_none());
                let linked = of(Rules::Links);
                let is_off = |&member: &u16| linked.include(Literal::off(member.into()));
                let empties =
                    (0..graph.choice_count()).any(|c| graph.members(c).iter().all(is_off));
                assert_eq!(links.is_live(node), !empties);
                assert_eq!(links.strikes_itself(node), is_off(&(node as u16)));
            }
        }
    }
}

#[test]
fn a_spent_budget_is_no_rating() {
    let ((puzzle, solution), spent) = (solved(Q), Budget::within(Default::default()));
    assert_eq!(rate_deep(&puzzle, &solution, Rating::MAX, &spent), Err(OutOfBudget));
}
