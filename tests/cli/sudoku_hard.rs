//! `sudoku classify`, `--deep`, the hunters' tools and the hunt for hard puzzles.

use crate::support::{Folder, corpus, dataset, parse_csv, read_csv, run};

/// A minimal puzzle of depth 3 by Philip Newman (mith), and its expansion.
const Q: &str = ".2......9....89132......56..3..9.47..87.24.9....3.......8.7.....92.43....4...8..3";
const X: &str = ".2......9....89132......56.23.89.47..87.2439....3.7...3.8.7.....92.43....4...8..3";
/// A find of the hunt, which needs dynamic-plus chains.
const DEEP: &str =
    "........5..64....7....614..37.....289....2......81......42..3..6...59.....7...5..";
const EASY: &str =
    "3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.";

fn sudoku(line: &str, input: impl AsRef<[u8]>) -> crate::support::Run {
    run(&["sudoku"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), input)
}

/// A puzzle with many solutions, one with a clash, and a line that is no puzzle.
fn unfit() -> String {
    format!("1{0}.\n11{0}\n123\n", ".".repeat(79))
}

#[test]
fn classify_gives_each_number_where_it_is_defined() {
    let input = [EASY, DEEP, Q, &unfit()].join("\n");
    let plain = sudoku("classify", &input).expect(1);
    assert!(plain.out.starts_with("source,record,puzzle,status,depth,detail\n"));
    let all = sudoku("classify --braids --backdoor", &input).expect(1);
    assert_eq!(
        all.column("status"),
        ["solved", "solved", "solved", "multiple", "unsolvable", "error"]
    );
    assert_eq!(all.column("depth"), ["0", "2", "3", "", "", ""]);
    assert_eq!(all.column("B"), ["0", "", "", "", "", ""]);
    assert_eq!(all.column("BxB"), ["", "1", "", "", "", ""]);
    assert_eq!([&all.column("backdoor")[0], &all.column("backdoor")[2]], ["0", "1"]);
    assert_eq!(all.column("detail")[4], "digit 1 twice in row 1");
    assert_eq!(sudoku("classify --timeout 1e-9", Q).expect(1).column("status"), ["timeout"]);
}

#[test]
fn beyond_points_to_the_deep_rating() {
    let usual = sudoku("rate", DEEP).expect(0);
    assert_eq!(usual.column("status"), ["beyond"]);
    assert!(usual.column("detail")[0].ends_with("--deep goes further"));
    let deep = sudoku("rate --deep", [DEEP, EASY].join("\n")).expect(0);
    assert!(
        deep.out.starts_with("source,record,puzzle,status,rating,ep,ed,technique,steps,detail\n")
    );
    let numbers = ["rating", "ep", "ed"].map(|name| deep.column(name).join(" "));
    assert_eq!(numbers, ["9.7 1.2", "9.7 1.2", "2.6 1.2"]);

    let steps = &deep.column("steps")[0];
    let told = sudoku("explain --deep", DEEP).expect(0).out;
    assert!(
        told.contains(&format!("Solved in {steps} steps. Rating 9.7 on Sudoku Explainer's scale"))
    );
    let traced = sudoku("trace --deep --format jsonl", DEEP).expect(0).out;
    let traced: serde_json::Value = serde_json::from_str(&traced).unwrap();
    assert_eq!(traced["status"], "solved");
    assert_eq!(&traced["steps"].as_array().unwrap().len().to_string(), steps);
    sudoku("trace --deep --style search", DEEP).expect(2);
}

#[test]
fn the_hunters_tools_pipe_into_one_another() {
    let expanded = sudoku("expand", Q).expect(0);
    assert_eq!(
        expanded.out,
        format!("source,record,puzzle,status,clues,detail\n-,1,{X},found,33,\n")
    );
    let twins = sudoku("minimals", expanded.out).expect(0);
    let distinct = sudoku("dedupe", twins.out).expect(0);
    assert_eq!(sudoku("classify", distinct.out).expect(0).column("depth"), ["3"; 6]);
    assert_eq!(sudoku("neighbors", Q).expect(0).rows().len(), 233);
    let fewer = sudoku("neighbors --minus 2 --plus 1 --minimal", Q).expect(0);
    assert_eq!(fewer.column("clues"), ["27"; 74]);
    let sets = sudoku("unavoidable --max-size 4", Q).expect(0);
    assert_eq!(sets.column("size"), ["4"; 8]);
    assert!(sets.column("cells").contains(&"r1c4 r1c6 r5c4 r5c6".into()));
}

#[test]
fn a_list_that_is_not_whole_says_so() {
    for verb in ["minimals", "expand", "unavoidable"] {
        assert_eq!(
            sudoku(verb, unfit()).expect(1).column("status"),
            ["multiple", "unsolvable", "error"]
        );
    }
    assert_eq!(sudoku("neighbors", ".2.4.4.221434321").expect(1).column("status"), ["error"]);
    assert_eq!(sudoku("neighbors --timeout 1e-9", Q).expect(1).column("status"), ["timeout"]);
    assert_eq!(
        sudoku("neighbors --limit 2", [Q, X].join("\n")).expect(0).column("record"),
        ["1", "1", "2", "2"]
    );
}

#[test]
fn a_hunt_adds_the_column_of_its_goal_on_any_threads() {
    let folder = Folder::new();
    let start = folder.write("start.txt", DEEP);
    for (flag, goal, column, check) in
        [("--depth", "2", "depth", "classify"), ("--rating", "9.3-9.9", "rating", "rate --deep")]
    {
        let hunt = |threads| {
            let words = [
                "sudoku",
                "hunt",
                flag,
                goal,
                "--from",
                &start,
                "-n",
                "3",
                "--seed",
                "1",
                "--threads",
                threads,
            ];
            run(&words, "").expect(0)
        };
        let found = hunt("1");
        assert!(found.out.starts_with(&format!("puzzle,solution,clues,{column}\n")));
        assert_eq!(found.out, hunt("3").out);
        assert_eq!(sudoku(check, &found.out).expect(0).column(column), found.column(column));
    }
    assert!(sudoku("hunt --rating 12-13", "").expect(2).err.contains("no known puzzle"));
}

#[test]
fn the_data_set_of_depth_2_has_that_depth() {
    let text = std::fs::read_to_string(dataset("depth-2")).unwrap();
    let sample = text.lines().step_by(20).collect::<Vec<_>>().join("\n");
    assert_eq!(sudoku("classify", sample).expect(0).column("depth"), ["2"; 100]);
}

#[test]
fn generate_says_what_it_cannot_do() {
    assert!(sudoku("generate --clues 17-40 --seed 1", "").expect(0).err.contains("20 to 29 clues"));
    assert!(sudoku("generate --clues 80 --rating hard", "").expect(2).err.contains("fewer clues"));
}

fn beside_published(file: &str, verb: &[&str]) -> Vec<(crate::support::Row, crate::support::Row)> {
    let path = corpus(file);
    let ours = parse_csv(&run(&[&["sudoku"], verb, &[&path]].concat(), "").expect(0).out);
    let published = read_csv(&path);
    assert_eq!(ours.len(), published.len());
    ours.into_iter().zip(published).collect()
}

#[test]
#[ignore = "needs the reference corpora"]
fn classes_are_the_published_ones() {
    for (ours, published) in beside_published("hard/depth.csv", &["classify"]) {
        assert_eq!(ours["depth"], published["depth"], "{}", ours["puzzle"]);
    }
    for (ours, published) in beside_published("hard/braids.csv", &["classify", "--braids"]) {
        assert_eq!(
            [&ours["B"], &ours["BxB"]],
            [&published["B"], &published["BxB"]],
            "{}",
            ours["puzzle"]
        );
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn deep_ratings_are_close_to_the_published_ones() {
    let pairs = beside_published("hard/explainer.csv", &["rate", "--deep"]);
    let number = |text: &String| text.parse::<f64>().unwrap();
    let gaps = pairs
        .iter()
        .map(|(ours, published)| (number(&ours["rating"]) - number(&published["er"])).abs());
    let percent =
        |most: f64| 100 * gaps.clone().filter(|&gap| gap < most + 0.05).count() / pairs.len();
    assert!(percent(0.2) >= 80 && percent(0.4) >= 95, "{} {}", percent(0.2), percent(0.4));
}
