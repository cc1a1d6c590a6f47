//! `sudoku rate`, `explain` and `show`.

use crate::support::{Folder, corpus, dataset, run};

const EASY: &str =
    "3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.";
const SOLUTION: &str =
    "394617825718524396562983471837246519921735648645891732489352167273168954156479283";
const TWO_SOLUTIONS: &str =
    "9265714833514862798749235165823671941492583677631..8252387..651617835942495612738";
const CLASHING: &str =
    "96..1..3.3.3...8.4.......96...3.8...6.9....85...4.9....2.584.6.5.8.......4..9.3.5";
/// Easter Monster, by JPF.
const MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

#[test]
fn only_what_the_techniques_solve_gets_a_number() {
    let input = [EASY, SOLUTION, MONSTER, TWO_SOLUTIONS, CLASHING, "123"].join("\n");
    let rated = run(&["sudoku", "rate"], &input).expect(1);
    assert!(rated.out.starts_with("source,record,puzzle,status,rating,technique,steps,detail\n"));
    assert_eq!(rated.column("technique"), ["hidden_single", "", "", "", "", ""]);
    assert_eq!(rated.column("steps"), ["45", "0", "", "", "", ""]);
    assert_eq!(rated.column("detail")[4], "digit 3 twice in row 2");
    let lines = run(&["sudoku", "rate", "--format", "lines"], &input).out;
    assert_eq!(lines, "1.2\n0.0\nbeyond\nmultiple\nunsolvable\nerror\n");
}

#[test]
fn a_timeout_is_no_rating() {
    let rated = run(&["sudoku", "rate", "--timeout", "1e-9"], MONSTER).expect(1);
    assert_eq!(rated.column("status"), ["timeout"]);
    let told = run(&["sudoku", "explain", "--timeout", "1e-9"], MONSTER).expect(1);
    assert!(told.out.ends_with("The time limit ran out.\n"));
}

#[test]
fn explain_tells_each_step_or_why_there_are_none() {
    let told = run(&["sudoku", "explain", EASY], "").expect(0).out;
    assert_eq!(told.matches("Place ").count(), 45);
    assert!(told.ends_with("Solved in 45 steps. Rating 1.2: Hidden single.\n"), "{told}");
    for (puzzle, ending) in [
        (MONSTER, "beyond the techniques; --deep goes further.\n"),
        (TWO_SOLUTIONS, "logic cannot finish it.\n"),
        (CLASHING, "digit 3 twice in row 2.\n"),
        (SOLUTION, "full already.\n"),
    ] {
        assert!(run(&["sudoku", "explain"], puzzle).expect(0).out.ends_with(ending), "{puzzle}");
    }
}

#[test]
fn show_draws_the_puzzle_or_its_solution() {
    let symbols = |arguments: &[&str]| {
        let out = run(arguments, EASY).expect(0).out;
        let rows = out.lines().filter(|line| line.starts_with('|'));
        rows.flat_map(str::chars).filter(|c| !" |".contains(*c)).collect::<String>()
    };
    assert_eq!(symbols(&["sudoku", "show"]), EASY);
    assert_eq!(symbols(&["sudoku", "show", "--solution"]), SOLUTION);
}

#[test]
fn a_bad_record_is_named_and_the_rest_are_shown() {
    let shown = run(&["sudoku", "show"], [EASY, &EASY[1..], EASY].join("\n")).expect(1);
    assert!(shown.err.contains("line 2"), "{}", shown.err);
    assert!(shown.out.contains("Puzzle 1\n") && shown.out.contains("Puzzle 3\n"));
}

#[test]
fn pictures_are_saved_but_never_over_the_input() {
    let folder = Folder::new();
    let (input, svg) = (folder.write("a&b.txt", EASY), folder.path("steps.svg"));
    run(&["sudoku", "explain", &input, "--svg", &svg], "").expect(0);
    let picture = folder.read("steps.svg");
    assert_eq!(picture.matches("<g ").count(), 45 + 2);
    assert!(picture.contains("a&amp;b.txt"));
    run(&["sudoku", "show", &input, "--svg", &input], "").expect(2);
    assert_eq!(folder.read("a&b.txt"), EASY);
    assert!(run(&["sudoku", "show", "--svg", "-"], EASY).expect(0).out.starts_with("<svg"));
}

/// Ranks, with ties sharing their mean, less the mean of all.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let twice = |v: &f64| sorted.partition_point(|s| s < v) + sorted.partition_point(|s| s <= v);
    values.iter().map(|value| (twice(value) as f64 - values.len() as f64) / 2.).collect()
}

#[test]
#[ignore = "needs the reference corpora"]
fn ratings_agree_with_sudoku_explainer() {
    let puzzles = corpus("sudoku/cb000_puzzles.txt.gz");
    let numbers =
        |text: &str| text.lines().map(|l| l.trim().parse().unwrap()).collect::<Vec<f64>>();
    let theirs = numbers(&std::fs::read_to_string(corpus("sudoku/cb000_SER.txt")).unwrap());
    let ours = numbers(&run(&["sudoku", "rate", &puzzles, "--format", "lines"], "").expect(0).out);
    assert_eq!(ours.len(), theirs.len());
    assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| *theirs > 4.4 || ours == theirs));
    let (ours, theirs) = (ranks(&ours), ranks(&theirs));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    assert!(correlation > 0.999, "{correlation}");
}

fn corpora() -> [String; 11] {
    [
        "puzzles2_17_clue.gz",
        "puzzles3_magictour_top1465",
        "puzzles5_forum_hardest_1905_11+.gz",
        "puzzles6_forum_hardest_1106",
        "top95.txt",
        "euler96_grids.txt",
        "pencilmark_generated.txt",
        "kaggle1m_first10000.csv.gz",
        "kaggle3m_sample7034.csv.gz",
        "exchange_diabolical.txt.gz",
        "cb000_puzzles.txt.gz",
    ]
    .map(|name| corpus(&format!("sudoku/{name}")))
}

/// Checks what `explain` says to do against the solutions, for up to `most` puzzles of each file.
fn check_steps(files: &[String], most: usize) {
    for path in files {
        let rows = run(&["sudoku", "solve", path], "").expect(0).rows();
        let rows: Vec<_> = rows.iter().step_by(rows.len().div_ceil(most)).collect();
        for rows in rows.chunks(5000) {
            let input: String = rows.iter().map(|row| row["puzzle"].clone() + "\n").collect();
            let told = run(&["sudoku", "explain"], input).expect(0).out;
            let pages: Vec<&str> = told.split("\n\n").collect();
            assert_eq!(pages.len(), rows.len());
            for (page, row) in pages.iter().zip(rows) {
                for (verb, is_right) in [("Place ", true), ("Remove ", false)] {
                    let orders =
                        page.split(verb).skip(1).map(|rest| rest.split('.').next().unwrap());
                    for order in orders.flat_map(|order| order.split(';')) {
                        let words = order.split([' ', ',']).map(str::as_bytes);
                        for word in words.clone() {
                            let &[b'r', r, b'c', c] = word else { continue };
                            let digit =
                                row["solution"].as_bytes()[usize::from((r - b'1') * 9 + c - b'1')];
                            assert_eq!(
                                words.clone().any(|word| word == [digit]),
                                is_right,
                                "{page}"
                            );
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn no_step_goes_against_the_solution() {
    check_steps(&["easy", "minimal", "hard", "17-clue"].map(dataset), 25);
}

#[test]
#[ignore = "needs the reference corpora"]
fn no_step_goes_against_the_solution_in_samples_of_the_corpora() {
    check_steps(&corpora(), 200);
}

#[test]
#[ignore = "needs the reference corpora, and takes minutes"]
fn slow_no_step_goes_against_the_solution_in_any_corpus() {
    check_steps(&corpora(), usize::MAX);
}
