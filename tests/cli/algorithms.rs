//! Every Sudoku algorithm, through the command line and on the reference corpora.

use ludograph::sudoku::{Algorithm, Grid, Puzzle};

use crate::support::{Folder, corpus, dataset, parse_csv, run, sha256};

#[test]
fn greedy_gives_up_and_never_says_unsolvable() {
    let forced =
        "3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.";
    let hard = "..1........2.3...4...5..6.75..14.....7.....2.....78..98.7..9...4...6.3........5..";
    let impossible =
        "...1.4.....1...9...9.7.3.6.8.7...1.6......3..3.4...5.9.5.4.2.3...8...6.....8.6...";
    let input = [forced, hard, impossible].join("\n");
    let output = run(&["sudoku", "solve", "--algorithm", "greedy"], input).expect(1);
    assert_eq!(output.column("status"), ["unique", "gave_up", "gave_up"]);
}

/// `compare` fails on any disagreement or invalid grid.
fn check_agreement(paths: &[String]) {
    let out = Folder::new();
    let options = "--records 60 --limit 2000 --repeat 1 --time-limit 0.02 --timeout 0.02 --seed 1";
    let folder = out.path("");
    let mut arguments = vec!["compare", "sudoku", "--out", &folder];
    arguments.extend(options.split(' ').chain(paths.iter().map(String::as_str)));
    run(&arguments, "").expect(0);
    let summary = parse_csv(&out.read("summary.csv"));
    for name in Algorithm::ALL.iter().map(|algorithm| algorithm.name()) {
        assert!(
            summary.iter().any(|row| row["algorithm"] == name && row["finished"] != "0"),
            "{name}"
        );
    }
}

#[test]
fn all_algorithms_agree_on_samples_of_our_data_sets() {
    check_agreement(&["easy", "hard", "16x16"].map(dataset));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conformance_all_algorithms_agree_on_samples_of_every_corpus() {
    let is_puzzles = |path: &String| !path.ends_with("SOURCES.md") && !path.ends_with("SER.txt");
    let paths = std::fs::read_dir(corpus("sudoku")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.map(|path| path.display().to_string()).filter(is_puzzles).collect();
    check_agreement(&paths);
}

#[test]
#[ignore = "needs the reference corpora"]
fn conformance_16x16_gives_its_hash() {
    let file = corpus("sudoku/16x16.txt");
    for algorithm in ["hybrid", "bitcover", "sat", "matching"] {
        let output =
            run(&["sudoku", "solve", &file, "--format=lines", "--algorithm", algorithm], "");
        let hash = "fc3a680bcdf11e140593035326c5af6a4664e024a75b3e13bae64270d5677990";
        assert_eq!(sha256(&output.expect(0).out), hash, "{algorithm}");
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn conformance_large_grids_near_the_hard_density_are_solved() {
    let folder = corpus("sudoku/lloyd");
    let rows = run(&["sudoku", "solve", "--first", &folder], "").expect(0).rows();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let puzzle = Puzzle::from(row["puzzle"].parse::<Grid>().unwrap());
        assert!(puzzle.is_solved_by(&row["solution"].parse().unwrap()), "{}", row["source"]);
    }
}
