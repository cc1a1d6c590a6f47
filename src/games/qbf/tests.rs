use super::*;
use crate::input::{Records, Source};
use crate::named::Named;
use crate::random::Random;

fn parse(text: &str) -> Result<Formula> {
    let mut records = Records::new(false);
    open(Source::from_bytes("-", text)?)?.read(1)?.unwrap().parse(&mut records);
    records.good.pop().map(|(_, formula)| formula).ok_or_else(|| records.faults[0].1.cause.clone())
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
        let mut text = format!("p cnf {variables} {clauses}\n");
        for variable in (1..=variables).rev() {
            text += &format!("{} {variable} 0\n", ["a", "a", "e", "e", "c free:"][random.below(5)]);
        }
        for _ in 0..clauses {
            for _ in 0..random.below(40).div_ceil(10) {
                text += &format!("{}{} ", ["", "-"][random.below(2)], 1 + random.below(variables));
            }
            text += "0\n";
        }
        let formula = parse(&text).unwrap();
        true_ones += usize::from(by_definition(&formula, 0, 0));
        all_routes_give(by_definition(&formula, 0, 0), &formula);
    }
    assert!((150..450).contains(&true_ones), "{true_ones}");
}

#[test]
fn the_kayles_graph_needs_its_added_clause_and_its_order() {
    let prefix = "e 1 0\na 2 0\ne 3 0\n";
    all_routes_give(true, &parse(&format!("p cnf 3 1\n{prefix}-1 -2 0")).unwrap());
    let formula = parse(&format!("p cnf 3 2\n{prefix}2 3 0 -2\n-3 0\n%\n0")).unwrap();
    all_routes_give(true, &formula);
    assert_eq!(
        (formula.to_kayles().unwrap().vertices(), formula.to_geography().unwrap().vertices()),
        (15, 15)
    );
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, expected) in [
        ("1 2 0", "line 1: expected the line `p cnf"),
        ("p edge 2 1", "kind \"edge\""),
        ("p cnf 2 1\n1 3 0", "line 2: \"3\" is not one of the 2 variables"),
        ("p cnf 2 1\n1 2", "does not end with 0"),
        ("p cnf 2 2\n1 2 0", "2 clauses are promised"),
        ("p cnf 2 0\ne 1 0\na 1 0", "line 3: variable 1 is quantified twice"),
        ("p cnf 2 0\ne -1 0", "positive variables"),
        ("p cnf 2 1\n1 0\na 2 0", "follows a clause"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
