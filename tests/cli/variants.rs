//! Variant Sudoku in every verb that handles it, and in one that does not.

use serde_json::{Value, json};

use crate::support::{Folder, corpus, read_csv, run, sha256};

const PLAIN: &str = ".2.4.4.221434321";
const SOLUTION: &str = "1234341221434321";
/// Without its thermometer, this has a second solution.
const THERMO: &str =
    ".Shape~4x4.Thermo~R1C1~R1C2.~R1C2_2~R1C4_4~R2C2_4~R2C4_2~R3C1_2~R3C2_1~R3C3_4~R4C1_4";
const RIVAL: &str = "3214143221434321";
const LATIN: &str = ".Shape~5x5.AntiKnight.AntiKing.~R1C1_1~R1C2_2~R1C3_3~R1C4_4";

/// The same puzzle as `THERMO`, from f-puzzles.
fn fpuzzles() -> Value {
    let cell = |symbol: char| json!({"value": symbol.to_digit(10), "given": symbol != '.'});
    let cells: Vec<Value> = PLAIN.chars().map(cell).collect();
    let (grid, lines) = (cells.chunks(4).collect::<Vec<_>>(), [["R1C1", "R1C2"]]);
    json!({"size": 4, "grid": grid, "thermometer": [{"lines": lines}], "ruleset": "Warm up, \"slowly\"."})
}

#[test]
fn variants_are_solved_among_plain_puzzles_in_any_number() {
    let classic =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
    for plain in [1, 3000] {
        let input = format!("{}{THERMO}\n{}\n{LATIN}\n", classic.repeat(plain), fpuzzles());
        let rows = run(&["sudoku", "solve"], input).expect(0).rows();
        assert!(rows[..plain].iter().all(|row| row["solution"].starts_with("534678912")));
        let [iss, json, latin] = &rows[plain..] else { panic!("three variants") };
        assert_eq!([&iss["puzzle"], &iss["solution"], &iss["detail"]], [THERMO, SOLUTION, ""]);
        assert_eq!([&json["puzzle"], &json["solution"]], [&fpuzzles().to_string(), SOLUTION]);
        assert_eq!(json["detail"], "rules in prose were not read");
        assert_eq!([&latin["status"], &latin["solution"]], ["unsolvable", ""]);
    }
}

#[test]
fn a_variant_is_found_wherever_a_file_keeps_it() {
    let folder = Folder::new();
    let link = format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={THERMO}");
    let files = [
        ("named.csv", format!("id,puzzle,solution\n1,{THERMO},{SOLUTION}\n")),
        ("unnamed.csv", format!("title,iss\n\"Warm, small\",{THERMO}\n")),
        ("bare.csv", format!("1,{THERMO}\n")),
        ("one.csv", format!("puzzle\n\"{THERMO}\"\n")),
        ("labelled.txt", format!("No. 1: {THERMO} {SOLUTION} # easy\n")),
        ("spaced.txt", THERMO.replace(".~", " .~")),
        ("link.txt", link.clone()),
        ("pretty.json", serde_json::to_string_pretty(&fpuzzles()).unwrap()),
        ("list.json", json!([fpuzzles()]).to_string()),
        ("nested.jsonl", json!({"id": 1, "puzzle": fpuzzles()}).to_string()),
        ("link.jsonl", json!({"id": 1, "url": link}).to_string()),
    ];
    for (name, content) in files {
        let solved = run(&["sudoku", "solve", &folder.write(name, content)], "").expect(0);
        assert_eq!(solved.column("solution"), [SOLUTION], "{name}");
    }
}

#[test]
fn a_link_beside_a_plain_puzzle_is_only_a_remark() {
    let link = "https://sudokupad.app/abc123";
    for input in [format!("{PLAIN} {link}\n"), format!("source,cells\n{link},{PLAIN}\n")] {
        assert_eq!(run(&["sudoku", "solve"], input).expect(0).column("puzzle"), [PLAIN]);
    }
}

#[test]
fn what_cannot_be_answered_gets_an_error_row() {
    let input = format!("https://sudokupad.app/abc123\n{THERMO}.Doppelganger\n{THERMO}\n");
    let details = run(&["sudoku", "solve"], input).expect(1).column("detail");
    assert!(details[0].contains("needs its site"), "{details:?}");
    assert!(details[1].ends_with("the rule \"Doppelganger\" is not supported"), "{details:?}");
    assert_eq!(details[2], "");

    let jigsaw = format!(".NoBoxes.Jigsaw~{}", "012345678".repeat(9));
    for verb in ["rate", "canon", "minimize"] {
        for input in [format!("{THERMO}\n"), format!("id,puzzle\n1,{jigsaw}\n")] {
            let details = run(&["sudoku", verb], input).expect(1).column("detail");
            assert!(details[0].contains("a variant, which only"), "{verb}: {details:?}");
        }
    }
}

#[test]
fn solutions_are_counted_and_listed() {
    let counted = run(&["sudoku", "count"], ".Shape~4x4.NoBoxes\n.Shape~5x5.~R1C1_1\n").expect(0);
    assert_eq!(counted.column("solutions"), ["576", "32256"]);
    let loose = THERMO.replace("Thermo", "WhiteDot");
    let listed = run(&["sudoku", "count", "--list"], loose).expect(0);
    assert_eq!(listed.column("list"), [format!("{SOLUTION} {RIVAL}")]);
    let timed = run(&["sudoku", "count", "--timeout", "0.01"], ".AntiKing\n");
    assert_eq!(timed.column("status"), ["timeout"]);
}

#[test]
fn an_answer_must_obey_every_rule() {
    let latin = "12345 23451 34512 45123 51234";
    let table = format!(
        "puzzle,answer\n{THERMO},\"It is:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\"\n{THERMO},{RIVAL}\n\
         {THERMO},no idea\n.Shape~5x5.~R1C1_1,{latin}\n{PLAIN},{RIVAL}\n"
    );
    let scored = run(&["sudoku", "score", "--verdict"], table).expect(0);
    assert_eq!(scored.column("verdict"), ["correct", "wrong", "unreadable", "correct", "correct"]);
    assert_eq!(scored.column("detail")[1], "the answer breaks the thermometer at r1c1");
    assert_eq!(scored.column("blank_accuracy")[1], "0.5");
}

#[test]
fn a_seed_gives_the_same_variants_on_any_threads() {
    let generate = |threads| {
        let arguments =
            ["--variant", "killer,diagonal", "-n", "20", "--seed", "1", "--threads", threads];
        run(&[&["sudoku", "generate"][..], &arguments].concat(), "").expect(0)
    };
    let made = generate("1");
    assert_eq!(made.out, generate("3").out);
    assert_eq!(made.column("clues"), ["0"; 20]);
    assert_eq!(
        run(&["sudoku", "solve"], &made.out).expect(0).column("solution"),
        made.column("solution")
    );
    assert_eq!(
        sha256(&made.out),
        "bf00e9552f5c5cb05c3c82996ec4af852d03a4090bd65709425279d522afd88f"
    );
    run(&["sudoku", "generate", "--variant", "killer", "--clues", "20"], "").expect(2);
}

#[test]
fn variants_are_sampled_as_they_were_written() {
    let generate = ["sudoku", "generate", "--variant=killer", "--size=6", "-n", "6", "--seed=1"];
    let made = run(&generate, "").expect(0);
    let drawn = run(&["sudoku", "sample", "-n", "4", "--seed=1"], &made.out).expect(0);
    let (all, some) = (made.column("puzzle"), drawn.column("puzzle"));
    assert_eq!(some.len(), 4);
    assert!(some.iter().all(|puzzle| all.contains(puzzle)));
}

#[test]
fn a_variant_is_drawn_and_printed() {
    let shown = run(&["sudoku", "show", "--solution", THERMO], "").expect(0);
    assert_eq!(shown.out, "Puzzle 1\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\nRules: thermometer.\n");
    let zipped = format!("{THERMO}.Zipper~R3C1~R3C4~R3C2");
    let svg = run(&["sudoku", "show", "--svg", "-", &zipped, PLAIN], "").expect(0).out;
    assert!(svg.contains("<circle") && svg.contains(">Not drawn: zipper line<"), "{svg}");

    let folder = Folder::new();
    let printed =
        run(&["sudoku", "book", "-o", &folder.path("book.pdf")], format!("{THERMO}\n{zipped}\n"));
    assert!(printed.expect(1).err.contains("its zipper line cannot be drawn"));
    assert_eq!(folder.names(), ["book.pdf"]);
}

#[cfg(unix)]
#[test]
fn an_outside_solver_is_checked_against_the_rules() {
    let folder = Folder::new();
    let puzzles = folder.write("variants.txt", THERMO);
    for (answer, status) in [(SOLUTION, 0), (RIVAL, 1)] {
        let (external, out) = (format!("other=sed s/.*/{answer}/ {{input}}"), folder.path(answer));
        let arguments = ["--external", &external, "--repeat", "1", "--out", &out];
        run(&[&["compare", "sudoku", &puzzles][..], &arguments].concat(), "").expect(status);
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn the_corpora_get_their_answers() {
    for name in ["killer", "killer_hard", "jigsaw", "fpuzzles", "random", "iss"] {
        let path = corpus(&format!("variants/{name}.csv"));
        let solved = run(&["sudoku", "solve", &path], "").expect(0).rows();
        assert_eq!(solved.len(), read_csv(&path).len());
        for (row, known) in solved.iter().zip(read_csv(&path)) {
            assert_eq!(
                (&row["status"], &row["solution"]),
                (&known["status"], &known["solution"]),
                "{}",
                known["id"]
            );
        }
    }
}
