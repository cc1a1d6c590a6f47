//! `sudoku generate`, `minimize` and `hunt`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use ludograph::sudoku::Grid;

use crate::support::{Folder, Run, command, corpus, run};

const SOLUTION: &str =
    "394617825718524396562983471837246519921735648645891732489352167273168954156479283";
const TWO_SOLUTIONS: &str =
    "9265714833514862798749235165823671941492583677631..8252387..651617835942495612738";

fn sudoku(words: &str, input: &str) -> Run {
    run(&[&["sudoku"][..], &words.split(' ').collect::<Vec<_>>()].concat(), input)
}

/// Checks with dancing links, which generation does not use, that each puzzle has one solution and
/// needs every clue. Gives the solutions.
fn check_minimal(puzzles: &[String]) -> Vec<String> {
    let solve = |input: String| sudoku("solve --algorithm dlx", &input).expect(0);
    let mut fewer = String::new();
    for puzzle in puzzles {
        for (cell, _) in puzzle.char_indices().filter(|(_, symbol)| *symbol != '.') {
            fewer += &format!("{}.{}\n", &puzzle[..cell], &puzzle[cell + 1..]);
        }
    }
    assert_eq!(BTreeSet::from_iter(solve(fewer).column("status")), ["multiple".into()].into());
    let solved = solve(puzzles.join("\n"));
    assert_eq!(solved.column("status"), vec!["unique"; puzzles.len()]);
    solved.column("solution")
}

fn classes(puzzles: &[String]) -> BTreeSet<Grid> {
    puzzles
        .iter()
        .map(|text| text.parse::<Grid>().unwrap().canonical_form().unwrap().grid)
        .collect()
}

#[test]
fn generated_puzzles_are_minimal_and_the_same_on_any_threads() {
    let made = sudoku("generate --count 9000 --seed 1 --threads 3", "").expect(0);
    assert!(made.out.starts_with("puzzle,solution,clues,minimal\n"));
    assert_eq!(made.rows().len(), 9000);
    assert_eq!(made.out, sudoku("generate --count 9000 --seed 1 --threads 1", "").out);
    assert!(made.out.starts_with(&sudoku("generate --count 3 --seed 1", "").out));
    assert_eq!(check_minimal(&made.column("puzzle")[8700..]), made.column("solution")[8700..]);
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let made = sudoku("generate --size 6x6 --count 5 --quiet", "").expect(0);
    let seed = made.err.trim().rsplit(' ').next().unwrap();
    assert_eq!(made.out, sudoku(&format!("generate --size 6 --count 5 --seed {seed}"), "").out);
}

#[test]
fn options_add_their_columns() {
    let made = sudoku("generate -n 20 --seed 1 --symmetry rotate180 --rating 2-2.3", "").expect(0);
    assert!(made.out.starts_with("puzzle,solution,clues,minimal,minimal_under_symmetry,rating\n"));
    assert_eq!(
        sudoku("rate", &made.column("puzzle").join("\n")).column("rating"),
        made.column("rating")
    );
}

#[test]
fn a_pattern_may_be_written_out_or_drawn_in_a_file() {
    let puzzle = sudoku("generate --seed 2", "").column("puzzle").remove(0);
    let mask = |puzzle: &str| puzzle.replace(char::is_numeric, "x");
    let made = sudoku(&format!("generate -n 3 --seed 1 --pattern {}", mask(&puzzle)), "").expect(0);
    assert!(made.column("puzzle").iter().all(|made| mask(made) == mask(&puzzle)));

    let folder = Folder::new();
    let drawn = sudoku("show", &puzzle).out.replace("Puzzle 1\n", "\u{feff}").replace('\n', "\r\n");
    let file = folder.write("pattern.txt", drawn);
    let arguments = ["sudoku", "generate", "-n", "3", "--seed", "1", "--pattern", &file];
    assert_eq!(run(&arguments, "").expect(0).out, made.out);
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let two_blank_rows = format!("generate --pattern {}{}", ".".repeat(18), "x".repeat(63));
    for (words, reason) in [
        ("generate --clues 10-16", "at least 17"),
        ("hunt --clues 16", "at least 17"),
        ("generate --size 4 --clues 3", "at least 4"),
        ("generate --size 7", "not prime"),
        ("generate --clues 82-90", "only 81 cells"),
        ("generate --clues 30-25", "lower end first"),
        ("generate --clues 30-31 --symmetry rotate90", "no such number of clues"),
        ("generate --rating 1.3-1.4", "no technique is rated"),
        ("generate --pattern xxxxxxxxxxxxxxxxx", "17 cells"),
        (&two_blank_rows, "rows 1 and 2"),
    ] {
        let refused = sudoku(words, "").expect(2);
        assert!(refused.out.is_empty() && refused.err.contains(reason), "{words}: {}", refused.err);
    }
}

#[test]
fn a_time_limit_keeps_what_was_found_and_states_the_shortfall() {
    for words in ["generate", "generate --clues 19-20", "hunt --clues 22"] {
        let made =
            sudoku(&format!("{words} -n 1000000000 --time-limit 0.3 --threads 1"), "").expect(1);
        let expected = format!("found {} of 1000000000", made.rows().len());
        assert!(made.err.contains(&expected), "{}", made.err);
    }
}

#[test]
fn minimize_keeps_a_subset_of_the_clues() {
    let input =
        format!("{}{TWO_SOLUTIONS}\n{}\n", format!("{SOLUTION}\n").repeat(20), "1".repeat(81));
    let minimized = sudoku("minimize --seed 1", &input).expect(0);
    assert_eq!(minimized.column("status")[19..], ["solved", "multiple", "unsolvable"]);
    let puzzles = &minimized.column("minimized")[..20];
    assert_eq!(check_minimal(puzzles), [SOLUTION; 20]);
    assert_eq!(BTreeSet::from_iter(puzzles).len(), 20);
    assert_eq!(sudoku("minimize", &puzzles.join("\n")).column("minimized"), puzzles);
    assert_eq!(sudoku("minimize --seed 1", SOLUTION).column("minimized"), puzzles[..1]);
}

#[test]
fn a_hunt_finds_17_clues_from_nothing() {
    let found = sudoku("hunt --count 5 --seed 1 --threads 3", "").expect(0);
    assert_eq!(found.out, sudoku("hunt --count 5 --seed 1 --threads 1", "").out);
    assert_eq!(found.column("clues"), ["17"; 5]);
    let puzzles = found.column("puzzle");
    assert_eq!(check_minimal(&puzzles), found.column("solution"));

    let more = sudoku("hunt --count 5 --seed 1 --from -", &found.out).expect(0).column("puzzle");
    let all = classes(&[puzzles, more].concat());
    assert_eq!(all.len(), 10);
}

#[test]
#[ignore = "needs the reference corpora"]
fn the_17_clue_puzzles_of_a_hunt_are_known_ones() {
    let found = sudoku("hunt --count 10 --seed 1", "").expect(0).column("puzzle");
    let known = run(&["sudoku", "solve", &corpus("sudoku/puzzles2_17_clue.gz")], "");
    assert_eq!(classes(&found).intersection(&classes(&known.column("puzzle"))).count(), 10);
}

#[test]
fn a_hunt_refuses_a_start_without_one_solution() {
    let refused = sudoku("hunt --from -", &format!("{SOLUTION}\n{TWO_SOLUTIONS}")).expect(2);
    assert!(refused.err.contains("record 2 has more than one solution"), "{}", refused.err);
}

#[cfg(unix)]
fn interrupt(child: &std::process::Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn an_interrupted_hunt_keeps_its_finds() {
    let folder = Folder::new();
    let summary = folder.path("summary.csv");
    let arguments =
        ["sudoku", "hunt", "--clues", "20", "--time-limit", "100", "--summary", &summary];
    let mut hunt = command(&arguments).spawn().unwrap();
    let mut lines = BufReader::new(hunt.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.nth(1).is_some(), "a find is written while the hunt goes on");
    interrupt(&hunt);
    let rows = 1 + lines.count();
    assert_eq!(hunt.wait().unwrap().code(), Some(130));
    assert!(folder.read("summary.csv").contains(&format!("found,{rows}\n")));
}

#[test]
fn an_unseeded_shard_is_refused() {
    assert!(sudoku("generate -n 10 --shard 1/2", "").expect(2).err.contains("--seed"));
}

/// Remakes the first lines of each data set by the command in its README.
#[test]
fn the_data_sets_come_from_their_commands() {
    let root = env!("CARGO_MANIFEST_DIR");
    let read = |path: &str| std::fs::read_to_string(format!("{root}/{path}")).unwrap();
    let readme = read("datasets/README.md");
    let commands: Vec<_> =
        readme.lines().filter_map(|l| l.strip_prefix("ludograph sudoku ")).collect();
    assert_eq!(
        commands.len(),
        std::fs::read_dir(format!("{root}/datasets/sudoku")).unwrap().count()
    );
    for command in commands {
        let (words, rest) = command.split_once(" --count ").unwrap();
        let (count, path) = rest.split_once(" -o ").unwrap();
        let stored = read(path);
        assert_eq!(stored.lines().count().to_string(), count);
        let made = sudoku(&format!("{words} --count 3 --format lines"), "").expect(0).out;
        assert!(made.lines().eq(stored.lines().take(3)), "{command}");
    }
}
