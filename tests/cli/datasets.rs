//! `sudoku canon`, `dedupe`, `split`, `augment`, `audit` and `score`.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Folder, Run, corpus, dataset, parse_csv, run, sample};

/// Equivalent, and their solution grid has 54 automorphisms.
const TWINS: [&str; 2] = [
    ".4........6...7....9.8..4.2.24..5.3.5..3............51.....872....51..63..84..1..",
    "8........2...7....6..5..98...13...........4.198..1...3....5..79...1.43.2.5.8...4.",
];
const OTHER: &str =
    ".....34.55.1.....6.74....2...7.35.......8437.....1.........8..4.......6.1..26..8.";

fn sudoku(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["sudoku"], arguments].concat(), input)
}

fn forms(input: &str) -> Vec<String> {
    sudoku(&["canon"], input).expect(0).column("canonical")
}

/// Nine classes, `copies` records of each.
fn nine_classes(copies: &str) -> String {
    let file = sample("sudoku/line-exactly-nine.txt");
    sudoku(&["augment", &file, "--copies", copies, "--seed", "1"], "").expect(0).out
}

#[test]
fn canon_gives_equivalent_puzzles_one_form() {
    let run =
        sudoku(&["canon"], [TWINS[0], TWINS[1], OTHER, &".".repeat(81), ""].join("\n")).expect(0);
    assert!(run.out.starts_with("source,record,puzzle,status,canonical,automorphisms,detail\n"));
    let forms = run.column("canonical");
    assert!(forms[0] == forms[1] && forms[0] != forms[2]);
    assert_eq!(run.column("automorphisms"), ["1", "1", "1", "3359232"]);
    let solution = sudoku(&["solve", "--format", "lines"], TWINS[0]).out;
    assert_eq!(sudoku(&["canon"], solution).column("automorphisms"), ["54"]);
    let marks = sudoku(&["canon", &sample("sudoku/pencilmark-grid.txt")], "").expect(1);
    assert!(marks.column("detail")[0].contains("pencilmarks"));
}

/// No two puzzles of the file are equivalent, and a symmetry keeps each in its class.
fn check_classes(file: &str, count: usize) {
    let forms = sudoku(&["canon", file, "--format", "lines"], "").expect(0).out;
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), count);
    let images = sudoku(&["augment", file, "--seed", "7", "--format", "lines"], "").expect(0).out;
    assert!(sudoku(&["canon", "--format", "lines"], images).out == forms);
}

#[test]
fn our_17_clue_puzzles_are_as_many_classes() {
    check_classes(&dataset("17-clue"), 500);
}

#[test]
#[ignore = "needs the reference corpora"]
fn all_17_clue_puzzles_are_as_many_classes() {
    check_classes(&corpus("sudoku/puzzles2_17_clue.gz"), 49_158);
}

#[test]
fn dedupe_keeps_first_records_as_they_were() {
    let zeros = OTHER.replace('.', "0");
    let input =
        format!("id,quiz,note\n1,{},\"a,b\"\n2,{zeros},c\n3,{},d\n4,123,e\n", TWINS[0], TWINS[1]);
    let run = sudoku(&["dedupe", "--bare"], &input).expect(1);
    assert_eq!(run.out, format!("id,quiz,note\n1,{},\"a,b\"\n2,{zeros},c\n", TWINS[0]));
    assert!(run.err.contains("record 4 is left out: line 5: 3 cells"), "{}", run.err);
    assert!(run.err.contains("2 kept, 1 duplicate, 1 error"), "{}", run.err);

    let folder = Folder::new();
    let test = folder.write("test.txt", TWINS[1]);
    assert_eq!(sudoku(&["dedupe", "--against", &test], &input).column("id"), ["2"]);
    assert!(
        sudoku(&["dedupe", "--against", &test, "-o", &test], &input)
            .expect(2)
            .err
            .contains("also an input")
    );
    sudoku(&["dedupe", "--shard", "1/2", &test], "").expect(2);
}

#[test]
fn json_keeps_its_types() {
    let record =
        format!(r#"{{"id":7,"board":"{OTHER}","tags":["a", 1],"zip":"007","weight":null}}"#);
    let next = record.replace("null", "0.5");
    let run = sudoku(&["dedupe", "--bare", "--format", "jsonl"], format!("{record}\n{next}\n"));
    assert_eq!(run.expect(0).out, record + "\n");
}

#[test]
fn results_do_not_depend_on_threads() {
    let input = nine_classes("400");
    for command in
        [&["dedupe"][..], &["audit"], &["split", "--seed", "3"], &["augment", "--seed", "3"]]
    {
        let [one, many] =
            ["1", "4"].map(|threads| sudoku(&[command, &["--threads", threads]].concat(), &input));
        assert!(one.out == many.out && one.rows().len() >= 9, "{command:?}");
    }
}

#[test]
fn split_never_parts_a_class() {
    let (folder, input) = (Folder::new(), nine_classes("5"));
    let flags = ["split", "--fractions", "40,30,30", "--seed", "2"];
    let whole = sudoku(&flags, &input).expect(0);
    sudoku(&[&flags[..], &["-o", &folder.path("{}.csv")]].concat(), &input).expect(0);
    assert_eq!(folder.names(), ["test.csv", "train.csv", "validation.csv"]);
    let mut classes = 0;
    for part in ["train", "validation", "test"] {
        let text = folder.read(&format!("{part}.csv"));
        let mut rows = whole.rows();
        rows.retain_mut(|row| row.remove("split").unwrap() == part);
        assert_eq!(parse_csv(&text), rows);
        classes += forms(&text).into_iter().collect::<HashSet<_>>().len();
    }
    assert_eq!((classes, whole.rows().len()), (9, 45));
    for wrong in ["0.5", "0.5,0.4", "a=0.5,a=0.5", "-1,2", "../a=0.5,b=0.5", "nan,1", "inf,1"] {
        sudoku(&["split", &format!("--fractions={wrong}")], &input).expect(2);
    }
}

#[test]
fn split_follows_the_fractions() {
    let puzzles = sudoku(&["generate", "--count", "2000", "--seed", "1"], "").expect(0).out;
    let parts = |seed| {
        sudoku(&["split", "--fractions", "a=0.9,b=0.1", "--seed", seed], &puzzles).column("split")
    };
    assert!((150..250).contains(&parts("1").iter().filter(|part| *part == "b").count()));
    assert_ne!(parts("1"), parts("2"));
}

#[test]
fn augment_turns_puzzle_and_solution_together_in_their_own_notation() {
    for file in [
        "sudoku/kaggle-3m.csv",
        "sudoku/objects.jsonl",
        "sudoku/line-count-first-solved.txt",
        "sudoku/qqwing-readable-solved.txt",
        "three/162-columns.csv",
        "three/lists-in-fields.csv",
        "three/pairs.npy",
        "three/solution-first.txt",
    ] {
        let more = sudoku(
            &["augment", &sample(file), "--copies", "2", "--keep-original", "--seed", "5"],
            "",
        );
        let audit = sudoku(&["audit"], &more.expect(0).out).expect(1);
        assert!(audit.column("solution_matches").iter().all(|matches| matches == "true"), "{file}");
        assert_eq!(audit.column("duplicate_of")[..6], ["", "1", "1", "", "4", "4"], "{file}");
        assert_eq!(audit.column("puzzle").iter().collect::<HashSet<_>>().len(), audit.rows().len());
    }
    let zeros = sudoku(&["augment", &sample("sudoku/kaggle-1m.csv"), "--seed", "5"], "");
    assert!(zeros.column("quizzes").iter().all(|quiz| quiz.contains('0') && !quiz.contains('.')));
    let nulls = sudoku(&["augment", &sample("sudoku/grids-null.json"), "--format", "jsonl"], "");
    let first: serde_json::Value = nulls.out.lines().next().unwrap().parse().unwrap();
    assert!(first["board"][8].as_array().unwrap().contains(&serde_json::Value::Null));
}

#[test]
fn audit_passes_a_sound_file() {
    let run = sudoku(&["audit", &sample("sudoku/kaggle-3m.csv")], "").expect(0);
    let header = "source,record,puzzle,status,clues,minimal,solution_matches,duplicate_of,leaked_from,detail\n";
    assert!(run.out.starts_with(header));
    assert_eq!(run.column("clues"), ["26", "26", "25"]);
    assert_eq!(run.column("minimal"), ["true"; 3]);
    assert!(
        run.err.contains("26              2  ####") && run.err.contains("no fault"),
        "{}",
        run.err
    );
}

#[test]
fn audit_finds_each_fault() {
    let statuses = sudoku(&["audit", &sample("sudoku/bad-statuses.txt")], "").expect(1);
    assert_eq!(
        statuses.column("status"),
        ["multiple", "unsolvable", "unsolvable", "multiple", "unique", "unsolvable"]
    );
    assert_eq!(statuses.column("minimal"), ["", "", "", "", "false", ""]);
    assert_eq!(statuses.column("detail")[1], "digit 8 twice in row 1");

    let stated = sudoku(&["audit", &sample("sudoku/bad-solution-column.csv")], "").expect(1);
    assert_eq!(stated.column("solution_matches"), ["true", "false", "false", ""]);
    for (detail, cause) in
        stated.column("detail").iter().zip(["", "twice in column", "changes the given", "missing"])
    {
        assert!(detail.contains(cause), "{detail}");
    }

    let folder = Folder::new();
    let train = folder.write("train.csv", format!("id,question\n1,{OTHER}\n2,{}\n", TWINS[0]));
    let leak =
        sudoku(&["audit", "--against", &train], format!("{}\n{}\n", TWINS[1], TWINS[0])).expect(1);
    assert_eq!(
        (leak.column("leaked_from"), leak.column("duplicate_of")),
        (vec!["2".into(); 2], vec!["".into(), "1".into()])
    );
    assert!(leak.err.contains("record 1: leaked from record 2 of"), "{}", leak.err);

    let test = folder.write("test.txt", TWINS[1]);
    assert_eq!(
        sudoku(&["audit", &train, &test], "").expect(1).column("duplicate_source"),
        ["", "", &train]
    );
    // A leak could hide in a record that cannot be read.
    let damaged = folder.write("damaged.txt", format!("{OTHER}\n{}\n", &OTHER[1..]));
    assert!(
        sudoku(&["audit", &test, "--against", &damaged], "").expect(1).err.contains("80 cells")
    );
}

#[test]
fn audit_takes_other_sizes_and_pencilmarks() {
    assert_eq!(
        sudoku(&["audit", &sample("sudoku/6x6-lines.txt")], "").expect(0).column("clues"),
        ["15", "13"]
    );
    let marks = sample("sudoku/pencilmark-grid.txt");
    let twice = sudoku(&["audit", &marks, &marks], "").expect(1);
    assert_eq!(twice.column("duplicate_of"), ["", "1"]);
    assert!(twice.err.contains("compared only as written"));
}

#[test]
fn score_goes_by_the_rules() {
    let answers = [
        "1234341221434321",
        "3214143221434321",
        "1234143221434321",
        "1.34341221434321",
        "2134341221434321",
        "no idea",
        "",
    ];
    let rows =
        answers.map(|answer| format!(".2.4.4.221434321,1234341221434321,{answer}\n")).concat();
    let run =
        sudoku(&["score", "--answer-column", "model"], format!("puzzle,solution,model\n{rows}"))
            .expect(0);
    assert_eq!(
        run.column("correct"),
        ["true", "true", "false", "false", "false", "false", "false"]
    );
    assert_eq!(
        run.column("keeps_givens"),
        ["true", "true", "true", "false", "false", "false", "false"]
    );
    assert_eq!(run.column("blank_accuracy"), ["1", "1", "0.5", "1", "0.75", "0", "0"]);
    assert!(run.err.contains("correct: 2 of 7"), "{}", run.err);

    assert_eq!(sudoku(&["score"], format!("puzzle,solution,prediction\n{rows}")).out, run.out);
    assert_eq!(
        sudoku(&["score", "--format", "lines"], ".2.4.4.221434321 3214143221434321").out,
        "true\n"
    );
    assert!(sudoku(&["score"], OTHER).expect(2).err.contains("--answer-column"));
}

/// A line of JSON for each of two puzzles, made from its prompt and its solution.
fn worded(record: impl Fn(String, &str) -> serde_json::Value) -> String {
    let solved = sudoku(&["solve"], format!("{OTHER}\n{}\n", TWINS[0])).expect(0);
    let pairs = solved.column("puzzle").into_iter().zip(solved.column("solution"));
    pairs.map(|(puzzle, grid)| format!("{}\n", record(format!("Solve: {puzzle}"), &grid))).collect()
}

#[test]
fn augment_turns_a_worded_answer_or_says_why_not() {
    let augment = |input| sudoku(&["augment", "--seed", "1", "--bare", "--format", "jsonl"], input);
    for key in ["completion", "output"] {
        let input = worded(|prompt, grid| json!({"prompt": prompt, key: format!("It is: {grid}")}));
        let turned = augment(input).expect(0).out;
        assert!(!turned.contains(OTHER) && turned.matches("It is: ").count() == 2, "{turned}");
        assert_eq!(sudoku(&["score"], &turned).expect(0).column("correct"), ["true"; 2]);
        assert_eq!(sudoku(&["audit"], &turned).column("solution_matches"), ["true"; 2]);
    }
    let reasoned = |grid: &str| format!("Row 1 lacks a 9, so it is: {grid}");
    let run = augment(worded(|prompt, grid| json!({"prompt": prompt, "output": reasoned(grid)})));
    assert!(run.out.is_empty() && run.err.contains("other numbers"), "{}", run.err);
    let run = augment(worded(|prompt, grid| json!({"prompt": prompt, "notes": reasoned(grid)})));
    assert!(run.err.contains("column notes holds grids too"), "{}", run.err);
}

#[test]
fn a_chat_with_its_reply_is_scored_and_not_augmented() {
    let chats = worded(|prompt, grid| {
        let reply = json!({"role": "assistant", "content": grid});
        json!({"messages": [{"role": "user", "content": prompt}, reply]})
    });
    for arguments in [&["score"][..], &["score", "--answer-column", "messages"]] {
        assert_eq!(sudoku(arguments, &chats).expect(0).column("correct"), ["true"; 2]);
    }
    assert!(sudoku(&["augment"], &chats).expect(2).err.contains("also holds the replies"));
}
