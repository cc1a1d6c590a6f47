//! What every batch command promises, tried on `sudoku solve`.

use std::io::{Read, Write};

use crate::support::{Folder, Run, command, parse_csv, run};

pub(crate) const PUZZLE: &str =
    "..3456789456789123789123456214365897365897214897214365531642978642978531978531...";
pub(crate) const SOLUTION: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

fn solve(options: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["sudoku", "solve"], options].concat(), input)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_bad_record_gets_a_row_and_the_rest_goes_on() {
    let run = solve(&[], format!("# note\n{PUZZLE}\n\n{}\n{PUZZLE}\n", &PUZZLE[1..])).expect(1);
    assert!(run.out.starts_with("source,record,puzzle,status,solution,detail\n"));
    assert_eq!(run.column("record"), ["1", "2", "3"]);
    assert_eq!(run.column("status"), ["unique", "error", "unique"]);
    assert_eq!(run.column("solution"), [SOLUTION, "", SOLUTION]);
    assert!(run.column("detail")[1].starts_with("line 4: 80 cells"));
    assert!(run.err.contains("2 unique, 1 error"), "{}", run.err);
}

#[test]
fn rows_keep_their_order_on_any_number_of_threads() {
    let record = |id| format!("{id},{}\n", if id % 7 == 3 { &PUZZLE[1..] } else { PUZZLE });
    let input = "id,puzzle\n".to_owned() + &(0..5000).map(record).collect::<String>();
    let one = solve(&["--keep-columns", "--threads", "1"], &input).expect(1);
    for (id, row) in one.rows().iter().enumerate() {
        assert_eq!((&row["id"], &row["record"]), (&id.to_string(), &(id + 1).to_string()));
        assert_eq!(row["status"] == "error", id % 7 == 3);
    }
    assert_eq!(one.rows().len(), 5000);
    assert_eq!(solve(&["--keep-columns", "--threads", "5"], &input).out, one.out);
}

#[test]
fn json_lines_and_bare_answers() {
    let input = format!("{PUZZLE}\n{}\n", &PUZZLE[1..]);
    assert_eq!(solve(&["--format", "lines"], &input).out, format!("{SOLUTION}\nerror\n"));
    let json = solve(&["--format", "jsonl"], &input).out;
    let rows: Vec<serde_json::Value> = json.lines().map(|line| line.parse().unwrap()).collect();
    let first = serde_json::json!({"source": "-", "record": 1, "puzzle": PUZZLE,
        "status": "unique", "solution": SOLUTION, "detail": null});
    assert_eq!((&rows[0], &rows[1]["status"]), (&first, &"error".into()));
}

#[test]
fn kept_columns_are_renamed_matched_by_name_and_never_formulas() {
    let folder = Folder::new();
    let first = folder.write("a.csv", format!("puzzle,status,note\n{PUZZLE},old,\"=1,\n2\"\n"));
    let second = folder.write("b.csv", format!("note,puzzle\n-3,{PUZZLE}\n"));
    let run = solve(&["--keep-columns", &first, &second], "").expect(0);
    assert_eq!(run.column("input_status"), ["old", ""]);
    assert_eq!(run.column("note"), ["'=1,\n2", "-3"]);
    assert_eq!(run.column("record"), ["1", "1"]);
    let other_way = solve(&["--keep-columns", &second, &first], "").expect(0);
    assert_eq!(other_way.column("input_status"), ["", "old"]);
}

#[test]
fn a_folder_is_read_in_order_of_names() {
    let folder = Folder::new();
    let [_, b, a] = [".hidden", "b.txt", "a.txt"].map(|name| folder.write(name, PUZZLE));
    assert_eq!(solve(&[&folder.path("")], "").expect(0).column("source"), [a, b]);
}

#[test]
fn outputs_are_compressed_and_formatted_by_their_endings() {
    let folder = Folder::new();
    for name in ["out.txt.gz", "out.txt.zst"] {
        solve(&["-o", &folder.path(name)], PUZZLE).expect(0);
        assert!(std::fs::read(folder.path(name)).unwrap()[0] != b'1');
        assert_eq!(solve(&[&folder.path(name)], "").column("puzzle"), [SOLUTION]);
    }
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let folder = Folder::new();
    let output = folder.write("out.csv", "old");
    let packed = gzip(&format!("{PUZZLE}\n").repeat(3000));
    let run = solve(&["-o", &output], &packed[..packed.len() - 100]).expect(2);
    assert!(run.err.contains("line 2999"), "{}", run.err);
    assert_eq!((folder.names(), folder.read("out.csv")), (vec!["out.csv".into()], "old".into()));
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    let input = folder.write("in.txt", PUZZLE);
    for flag in ["-o", "--summary"] {
        let run = solve(&[&input, flag, &folder.path("./in.txt")], "").expect(2);
        assert!(run.err.contains("also an input"));
    }
    assert_eq!(folder.read("in.txt"), PUZZLE);
}

#[test]
fn the_summary_counts_by_status() {
    let folder = Folder::new();
    let input = format!("{PUZZLE}\n{PUZZLE}\n{}\n", &PUZZLE[1..]);
    let run = solve(&["--summary", &folder.path("s.csv"), "--quiet", "--threads", "3"], input);
    assert_eq!(run.err, "");
    let summary = parse_csv(&folder.read("s.csv"));
    let value = |name| &summary.iter().find(|row| row["statistic"] == name).unwrap()["value"];
    assert_eq!(["records", "unique", "error", "threads"].map(value), ["3", "2", "1", "3"]);
}

#[test]
fn a_file_without_a_line_end_is_refused() {
    let run = solve(&[], vec![b'1'; 40 << 20]).expect(2);
    assert!(run.err.contains("line 1: no line end"), "{}", run.err);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let input = folder.write("in.txt", format!("{PUZZLE}\n").repeat(20_000));
    let mut child = command(&["sudoku", "solve", &input]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_output() {
    let folder = Folder::new();
    let mut child = command(&["sudoku", "solve", "-o", &folder.path("out.csv")]).spawn().unwrap();
    // This is more than a pipe holds, so the run is under way once it is written.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("{PUZZLE}\n").repeat(20_000).as_bytes()).unwrap();
    let kill = ["-c", &format!("kill -INT {}", child.id())];
    assert!(std::process::Command::new("sh").args(kill).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!folder.names().contains(&"out.csv".into()));
}
