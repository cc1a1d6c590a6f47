//! `sudoku score` on whole responses, and its totals.

use std::collections::HashMap;

use serde_json::json;

use crate::support::{Folder, read_csv, run, sample};

const PUZZLE: &str = ".2.4.4.221434321";
const RIGHT: &str = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
const WRONG: &str = "1 2 3 4\n1 4 3 2\n2 1 4 3\n4 3 2 1";

fn statistics(path: &str) -> HashMap<String, String> {
    read_csv(path).iter().map(|row| (row["statistic"].clone(), row["value"].clone())).collect()
}

#[test]
fn every_sample_response_gets_its_verdict_in_every_table_format() {
    let (folder, responses) = (Folder::new(), sample("responses/responses.jsonl"));
    let copies = ["copy.csv", "copy.parquet"].map(|name| folder.path(name));
    for copy in &copies {
        run(&["sudoku", "sample", &responses, "-n", "52", "--bare", "-o", copy], "").expect(0);
    }
    for file in [&responses, &copies[0], &copies[1]] {
        let scored = run(&["sudoku", "score", file, "--verdict", "--keep-columns"], "").expect(0);
        assert_eq!(scored.rows().len(), 52);
        assert_eq!(scored.column("verdict"), scored.column("expected"), "{file}");
        for row in scored.rows() {
            assert_eq!(row["correct"] == "true", row["verdict"] == "correct");
            assert_eq!(row["answer"].len(), if row["verdict"] == "unreadable" { 0 } else { 81 });
        }
    }
}

#[test]
fn a_very_long_response_is_read_to_its_end() {
    let response = format!("{}Final:\n{RIGHT}", format!("Perhaps:\n{WRONG}\n").repeat(8000));
    let record = json!({"puzzle": PUZZLE, "response": response});
    let scored = run(&["sudoku", "score", "--verdict"], format!("{record}\n{record}\n"));
    assert_eq!(scored.expect(0).column("verdict"), ["correct"; 2]);
    let scored = run(&["sudoku", "score"], format!("puzzle,response\n{PUZZLE},\"{response}\"\n"));
    assert_eq!(scored.expect(0).column("correct"), ["true"]);
}

#[test]
fn the_stated_solution_is_not_taken_for_the_answer() {
    let message = json!([{"role": "assistant", "content": format!("Done:\n{WRONG}")}]);
    for (truth, name) in
        [("solution", "text"), ("answer", "model_output"), ("solution", "llm reply")]
    {
        for response in [&message, &message[0]["content"]] {
            let record =
                json!({"puzzle": PUZZLE, truth: "1234341221434321", name: response, "model": "a"});
            let scored = run(&["sudoku", "score", "--verdict"], format!("{record}\n{record}\n"));
            assert!(scored.err.contains(&format!("judging column {name};")), "{}", scored.err);
            assert_eq!(scored.expect(0).column("verdict"), ["wrong"; 2]);
        }
    }
}

#[test]
fn judging_the_stated_solution_is_noted() {
    let scored = run(&["sudoku", "score"], format!("puzzle,solution\n{PUZZLE},1234341221434321\n"));
    assert!(scored.err.contains("judging column solution;"), "{}", scored.err);
}

#[test]
fn groups_get_their_accuracy_and_interval() {
    let records = [("a,b", RIGHT), ("a,b", WRONG), ("c", RIGHT), ("a,b", "No idea."), ("", RIGHT)];
    let line = |(model, text)| {
        format!("{}\n", json!({"puzzle": PUZZLE, "response": text, "model": model}))
    };
    let (folder, input) = (Folder::new(), records.map(line).concat());
    let summary = folder.path("summary.csv");
    let scored =
        run(&["sudoku", "score", "--by", "model", "--summary", &summary], &input).expect(0);
    assert!(
        scored.out.starts_with(
            "source,record,puzzle,status,correct,keeps_givens,blank_accuracy,detail\n"
        )
    );
    let words = scored.err.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("a,b 3 1 1 1 33.3% 6.1% to 79.2% c 1 1 0 0 100.0% 20.7% to 100.0% (none) 1"),
        "{words}"
    );
    let figures = statistics(&summary);
    let names = ["accuracy", "unreadable", "accuracy[model=a,b]", "accuracy_low[model=a,b]"];
    assert_eq!(names.map(|name| &*figures[name]), ["0.600000", "1", "0.333333", "0.061492"]);

    run(&["sudoku", "score", "--by", "clues", "--summary", &summary], &input).expect(0);
    assert_eq!(statistics(&summary)["answers[clues=12]"], "5");
    run(&["sudoku", "score", "--summary", &summary], &input).expect(0);
    assert_eq!(statistics(&summary)["correct"], "3");
    let refused = run(&["sudoku", "score", "--by", "modle"], &input).expect(2);
    assert!(refused.err.contains("no column \"modle\"; there are:"), "{}", refused.err);
}
