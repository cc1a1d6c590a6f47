//! `sudoku solve` and `sudoku count`.

use ludograph::sudoku::{Grid, Puzzle};

use crate::pipeline::{PUZZLE, SOLUTION};
use crate::support::{corpus, dataset, run, sha256};

/// The SHA-256 of each corpus's solutions, a line each.
const UNIQUE: &[(&str, &str)] = &[
    ("puzzles2_17_clue.gz", "76cb808d41d47abe64be0215607bfc357f56c618906dcd4b5d78e10f88db62f0"),
    (
        "puzzles3_magictour_top1465",
        "7eac397659b821c0a905fb73b2d2b3db0c1c0c5c36675d1cadaee030ad3e9d89",
    ),
    (
        "puzzles5_forum_hardest_1905_11+.gz",
        "12838589d9b0432ae4daf57d033090134937c354924edcdd3dcf981f2c15b2dd",
    ),
    (
        "puzzles6_forum_hardest_1106",
        "6e7910b72a0d7e5a8f6d3ffd4079fb10ba31275498cb75f17686716dae30f1a6",
    ),
    ("top95.txt", "a5b1e1f613d3dacd48fb2dcb2805418397539bf7ed3f0fdf516d7046de9ea9d8"),
    (
        "kaggle1m_first10000.csv.gz",
        "83677ae2f617ffbf70d7768e3474784f8a187efd8b107e30d22a2e7ba52ca847",
    ),
    (
        "kaggle3m_sample7034.csv.gz",
        "70d9c998caf05ea8043105e285edffecb40224cc9747d88322e40135ac5570f3",
    ),
    (
        "exchange_diabolical.txt.gz",
        "e790d2e3742550a64d4bcda34ad5e78d12de03c84530eb00d477cd04e67c09d6",
    ),
    ("cb000_puzzles.txt.gz", "e13ad7edec84c224aafb569d7a2d8c37e6ec142efce90e0e338df1afec53e7ca"),
    ("euler96_grids.txt", "67a40d9b81ee6ac68bccc557cde0a4ec9ed85bfd54c2a735bfc8c57c8b8e8176"),
    (
        "pencilmark_generated.txt",
        "8043cec324b9bff5a47d1ac89765941e505cc0d88ce423658a00a81f380de92b",
    ),
];

/// The instruction sets that this processor runs. The others are named, not passed over.
fn instruction_sets() -> Vec<&'static str> {
    let runs = |simd: &&str| {
        let run = run(&["sudoku", "solve", "--simd", simd], PUZZLE);
        if run.status != 0 {
            assert!(run.err.contains("this processor has no"), "{}", run.err);
            println!("skipped {simd}");
        }
        run.status == 0
    };
    ["avx512", "avx2", "neon", "portable"].into_iter().filter(runs).collect()
}

/// Runs a command on every back end and on one and two threads, and returns their one output.
fn everywhere(arguments: &[&str]) -> String {
    let mut outputs = Vec::new();
    for simd in instruction_sets() {
        for threads in ["1", "2"] {
            let options = ["--simd", simd, "--threads", threads, "--format", "lines"];
            outputs.push(run(&[&["sudoku"], arguments, &options].concat(), "").expect(0).out);
        }
    }
    assert!(outputs.iter().all(|output| *output == outputs[0]), "{arguments:?}");
    outputs.swap_remove(0)
}

#[test]
fn each_kind_of_puzzle_gets_its_status() {
    let input = format!("{PUZZLE}\n{}\n3{}\n", ".".repeat(81), &PUZZLE[1..]);
    let solved = run(&["sudoku", "solve"], &input).expect(0);
    assert_eq!(solved.column("status"), ["unique", "multiple", "unsolvable"]);
    assert_eq!(solved.column("solution"), [SOLUTION, "", ""]);
    assert_eq!(solved.column("detail"), ["", "", "digit 3 twice in row 1"]);

    let first = run(&["sudoku", "solve", "--first"], &input).expect(0);
    assert_eq!(first.column("status"), ["solved", "solved", "unsolvable"]);

    let counted = run(&["sudoku", "count", "--limit", "7"], &input).expect(0);
    assert_eq!(counted.column("status"), ["exact", "at_least", "exact"]);
    assert_eq!(counted.column("solutions"), ["1", "7", "0"]);
}

#[test]
fn a_count_that_times_out_is_no_answer() {
    let run = run(&["sudoku", "count", "--timeout", "0.01"], ".".repeat(81)).expect(1);
    assert_eq!(
        (run.column("status"), run.column("solutions")),
        (vec!["timeout".into()], vec!["".into()])
    );
}

#[test]
fn solutions_are_listed_in_order() {
    // The digits 1 and 2 form a rectangle in rows 1 and 4.
    let with = |top, bottom| format!("{top}{}{bottom}{}", &SOLUTION[2..27], &SOLUTION[29..]);
    let run = run(&["sudoku", "count", "--list"], with("..", "..")).expect(0);
    assert_eq!(run.column("list"), [format!("{SOLUTION} {}", with("21", "12"))]);
}

#[test]
fn our_data_sets_are_solved_by_the_rules() {
    let paths = ["easy", "minimal", "hard", "17-clue"].map(dataset);
    let puzzles = paths.each_ref().map(|path| std::fs::read_to_string(path).unwrap()).concat();
    let solutions = everywhere(&["solve", &paths[0], &paths[1], &paths[2], &paths[3]]);
    assert_eq!(solutions.lines().count(), 3000);
    for (puzzle, solution) in puzzles.lines().zip(solutions.lines()) {
        let puzzle = Puzzle::from(puzzle.parse::<Grid>().unwrap());
        assert!(puzzle.is_solved_by(&solution.parse().unwrap()), "{puzzle}");
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn corpora_of_proper_puzzles_give_their_hashes() {
    for &(name, hash) in UNIQUE {
        let path = corpus(&format!("sudoku/{name}"));
        assert_eq!(sha256(&everywhere(&["solve", &path])), hash, "{name}");
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn corpora_with_many_solutions_give_their_counts() {
    let serg = corpus("sudoku/puzzles7_serg_benchmark.gz");
    assert_eq!(everywhere(&["solve", &serg]), "multiple\n".repeat(10_000));
    let hash = "302180b1299d18d9bf025375d0a9928ec6bafa607136c654151fa70bcc3d301d";
    assert_eq!(sha256(&everywhere(&["count", &serg])), hash);
    let firsts = everywhere(&["solve", "--first", &serg]);
    assert_eq!(run(&["sudoku", "solve", "--format", "lines"], &firsts).out, firsts);

    let cases = corpus("sudoku/tdoku_test_puzzles");
    let text = std::fs::read_to_string(&cases).unwrap();
    let stated: Vec<_> = text.lines().map(|line| line.split(':').nth(1).unwrap()).collect();
    assert_eq!(everywhere(&["count", &cases]).lines().collect::<Vec<_>>(), stated);
}
