use ludograph_base::{Named, Random};

use super::*;

/// A formula from the quantifiers of the variables 1, 2 and so on, and clauses as in DIMACS.
pub(crate) fn formula(quantifiers: &str, clauses: &[&[i32]]) -> Formula {
    let variable = |(name, quantifier)| Variable { name, universal: quantifier == 'a' };
    let literal = |number: &i32| Literal {
        variable: number.unsigned_abs() as usize - 1,
        positive: *number > 0,
    };
    let clause = |numbers: &&[i32]| {
        Vec::from_iter(numbers.iter().map(literal).collect::<std::collections::BTreeSet<_>>())
    };
    Formula {
        prefix: (1..).zip(quantifiers.chars()).map(variable).collect(),
        clauses: clauses.iter().map(clause).collect(),
    }
}

fn by_definition(formula: &Formula, depth: usize, values: u32) -> bool {
    let holds = |literal: &Literal| (values >> literal.variable & 1 == 1) == literal.positive;
    let Some(variable) = formula.prefix.get(depth) else {
        return formula.clauses.iter().all(|clause| clause.iter().any(holds));
    };
    let [unset, set] =
        [0, 1].map(|value| by_definition(formula, depth + 1, values | value << depth));
    if variable.universal { unset && set } else { unset || set }
}

#[track_caller]
fn all_routes_give(truth: bool, formula: &Formula) {
    let budget = &Budget::unlimited();
    for &algorithm in Algorithm::ALL {
        assert_eq!(
            Solver::new(algorithm, 16).solve(formula, budget),
            Ok(Ok(truth)),
            "{algorithm:?} {formula:?}"
        );
    }
    let options =
        geography::Options { rule: geography::Rule::Vertex, memory_mb: 16, ..Default::default() };
    let solution =
        geography::Solver::new(options).solve(&formula.to_geography().unwrap(), 0, budget);
    assert_eq!(solution.unwrap().unwrap().first_wins, truth, "{formula:?}");
}

#[test]
fn all_routes_agree_with_the_definition() {
    let (mut random, mut true_ones) = (Random::new(1), 0);
    for _ in 0..600 {
        let (variables, clauses) = (1 + random.below(6), random.below(7));
        let quantifiers: String =
            (0..variables).map(|_| ['a', 'a', 'e', 'e', 'e'][random.below(5)]).collect();
        let mut clauses = vec![Vec::new(); clauses];
        for clause in &mut clauses {
            for _ in 0..random.below(40).div_ceil(10) {
                clause.push([1, -1][random.below(2)] * (1 + random.below(variables) as i32));
            }
        }
        let formula = formula(&quantifiers, &Vec::from_iter(clauses.iter().map(Vec::as_slice)));
        true_ones += usize::from(by_definition(&formula, 0, 0));
        all_routes_give(by_definition(&formula, 0, 0), &formula);
    }
    assert!((150..450).contains(&true_ones), "{true_ones}");
}

#[test]
fn the_kayles_graph_needs_its_added_clause_and_its_order() {
    all_routes_give(true, &formula("eae", &[&[-1, -2]]));
    let formula = formula("eae", &[&[2, 3], &[-2, -3]]);
    all_routes_give(true, &formula);
    assert_eq!(
        (formula.to_kayles().unwrap().vertices(), formula.to_geography().unwrap().vertices()),
        (15, 15)
    );
}

/// The games are large and far from planar, so the formulas are small.
#[test]
fn short_wins_the_shannon_game_of_a_true_formula() {
    let (mut random, mut true_ones) = (Random::new(2), 0);
    let mut solver = crate::shannon::Solver::new(Default::default());
    for case in 0..60 {
        let variables = 1 + case % 3;
        let quantifiers: String = (0..variables).map(|_| ['a', 'e'][random.below(2)]).collect();
        let mut literal = || [1, -1][random.below(2)] * (1 + random.below(variables) as i32);
        let mut clauses: Vec<_> = (0..case % 4).map(|_| vec![literal(), literal()]).collect();
        clauses.extend((case % 20 == 0).then(Vec::new));
        let mut formula = formula(&quantifiers, &Vec::from_iter(clauses.iter().map(Vec::as_slice)));
        if case < 2 {
            // Whether two variables can be made to differ depends on who chooses last.
            formula = self::formula(["ae", "ea"][case], &[&[1, 2], &[-1, -2]]);
        }
        let (game, truth) = (formula.to_shannon().unwrap(), by_definition(&formula, 0, 0));
        let solution = solver.solve_simple(&game, [0, game.vertices() - 1], &Budget::unlimited());
        assert_eq!(
            solution.unwrap().unwrap().winner == crate::shannon::Player::Short,
            truth,
            "{formula:?}"
        );
        true_ones += usize::from(truth);
    }
    assert!((15..50).contains(&true_ones), "{true_ones}");
}
