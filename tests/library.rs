//! What the library promises of its types, and the direction of its imports.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use ludograph::games::{geography, hex, kayles};
use ludograph::graph::{Graph, Multigraph, color};
use ludograph::{Budget, Error, OutOfBudget, cover, sudoku};

/// Any module may use these, and they use only each other.
const BASICS: [&str; 5] = ["budget", "error", "markup", "named", "random"];

/// What else each module may use. No row names one above it.
const IMPORTS: [(&str, &[&str]); 10] = [
    ("cli", &["web", "compare", "batch", "sudoku", "games", "cover", "graph", "input", "bits"]),
    ("web", &["batch", "sudoku", "games", "cover", "graph", "input", "bits"]),
    ("compare", &["batch", "sudoku", "games", "cover", "graph", "input", "bits"]),
    ("batch", &["input", "bits"]),
    ("sudoku", &["cover", "graph", "input", "bits"]),
    ("games", &["cover", "graph", "input", "bits"]),
    ("cover", &["input", "bits"]),
    ("graph", &["input", "bits"]),
    ("input", &["bits"]),
    ("bits", &[]),
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

/// The first name of each path from the crate's root, in a module so deep below it.
fn names_at_the_root(code: &str, depth: usize) -> Vec<&str> {
    let upwards = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(code.split(&upwards).skip(1));
    let paths = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![path],
    });
    paths
        .filter_map(|path| {
            path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
        })
        .collect()
}

#[test]
fn imports_point_one_way() {
    let sample = "use crate::{a::b, c};\nuse super::super::d;\nuse super::e;\ncrate::f::g()";
    assert_eq!(names_at_the_root(sample, 2), ["a", "c", "f", "d"]);

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in rust_files(&source) {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        let allowed = match IMPORTS.iter().find(|(name, _)| *name == module) {
            Some((_, allowed)) => *allowed,
            None if BASICS.contains(&module) => &[],
            None if ["lib", "main"].contains(&module) => continue,
            None => panic!("give `{module}` its place here and in docs/architecture.md"),
        };
        let depth = path.iter().filter(|&part| part != "mod").count();
        for name in names_at_the_root(&std::fs::read_to_string(&file).unwrap(), depth) {
            let is_other = name != module && IMPORTS.iter().any(|(other, _)| *other == name);
            assert!(!is_other || allowed.contains(&name), "{} uses `{name}`", file.display());
        }
    }
}

/// Losing one of these traits would break users' code, though no signature shows it.
const _: () = {
    const fn shared<T: Send + Sync + Debug>() {}
    const fn value<T: Send + Sync + Debug + Clone>() {}
    const fn error<T: Send + Sync + std::error::Error + 'static>() {}

    shared::<(sudoku::Solver, sudoku::Generator, hex::Solver, kayles::Solver, geography::Solver)>();
    value::<(Budget, Graph, Multigraph, color::Options, color::Solution)>();
    value::<(sudoku::Puzzle, sudoku::Answer, sudoku::Count, sudoku::CanonicalForm)>();
    value::<(sudoku::Recipe, sudoku::Generated, sudoku::Difficulty)>();
    value::<(hex::Position, hex::Options, hex::Solution, kayles::Options, kayles::Solution)>();
    value::<(geography::Options, geography::Solution, cover::Problem, cover::Options, cover::Count)>(
    );
    error::<Error>();
    error::<OutOfBudget>();
};

#[test]
fn every_choice_is_read_back_from_its_name() {
    fn check<T: Display + FromStr<Err = Error> + PartialEq + Debug>(all: &[T]) {
        let refusal = "other".parse::<T>().unwrap_err().to_string();
        for one in all {
            assert_eq!(one.to_string().parse::<T>().as_ref(), Ok(one));
            assert!(refusal.contains(&one.to_string()), "{refusal}");
        }
    }
    check(sudoku::Algorithm::ALL);
    check(sudoku::ClueSymmetry::ALL);
    check(sudoku::Technique::ALL);
    check(hex::Algorithm::ALL);
    check(kayles::Algorithm::ALL);
    check(geography::Algorithm::ALL);
    check(geography::Rule::ALL);
    check(color::Algorithm::ALL);
    check(cover::Algorithm::ALL);
}

#[test]
fn a_hex_solver_gives_whole_answers_or_none() {
    let mut options = hex::Options::default();
    options.all_moves = true;
    let mut solver = hex::Solver::new(options);
    let empty = |side| hex::Position::new(hex::Size::new(side, side).unwrap());

    assert_eq!(solver.solve(&empty(4), &Budget::within(Duration::ZERO)), Err(OutOfBudget));
    let solution = solver.solve(&empty(4), &Budget::unlimited()).unwrap();
    let moves: Vec<_> = solution.winning_moves.iter().map(ToString::to_string).collect();
    assert_eq!((solution.winner, moves.join(" ")), (hex::Color::Black, "d1 c2 b3 a4".into()));
    assert!(solver.nodes() > 0);
}
