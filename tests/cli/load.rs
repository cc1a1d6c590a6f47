//! Runs under a limit on memory, into a closed pipe, and cut short.

use std::io::{BufRead, BufReader};

use crate::support::{Folder, command, dataset, run};

/// Runs the command with 2 GB of address space, as on many cluster nodes.
#[cfg(target_os = "linux")]
fn capped(arguments: &[&str]) -> (Option<i32>, String) {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -v 2000000; exec "$@""#, "sh", env!("CARGO_BIN_EXE_ludograph")]);
    let output = shell.args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_address_space_leaves_room_for_64_threads() {
    let easy = dataset("easy");
    for verb in [&["sudoku", "solve", &easy][..], &["kayles", "solve", "--family", "queen:1..6"]] {
        let (status, said) = capped(&[verb, &["--threads", "64"]].concat());
        assert_eq!(status, Some(0), "{said}");
    }
    let out = Folder::new();
    let (status, said) =
        capped(&["compare", "sudoku", &easy, "--records", "10000000", "-o", &out.path("c")]);
    assert!(status == Some(2) && said.contains("ulimit -v"), "{said}");
}

#[test]
fn a_list_of_solutions_keeps_to_the_memory_given() {
    let words = ["sudoku", "count", "--list", "--limit", "100000", "--memory", "1"];
    let refused = run(&words, ".".repeat(81)).expect(2);
    assert!(
        refused.err.contains("record 1: a list of 3197 solutions fills --memory"),
        "{}",
        refused.err
    );
    assert_eq!(run(&words, ".".repeat(16)).expect(0).column("solutions"), ["288"]);
}

#[test]
#[cfg(unix)]
fn a_search_with_no_row_in_sight_ends_when_its_pipe_closes() {
    for words in [
        &["hex", "openings", "--size", "13"][..],
        &["sudoku", "hunt", "--clues", "17", "--count", "99999"],
    ] {
        let mut child = command(words).spawn().unwrap();
        let mut header = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut header).unwrap();
        assert!(header.contains(','));
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_closing_line_counts_the_puzzles_that_were_written() {
    let words = ["sudoku", "generate", "-n", "100000", "--clues", "21", "--time-limit", "0.2"];
    let made = run(&words, "").expect(1);
    let closing = made.err.lines().find(|line| line.contains(" record")).unwrap().replace(',', "");
    assert!(closing.starts_with(&format!("{} record", made.rows().len())), "{closing}");
}

#[test]
fn bare_counts_say_when_they_are_only_lower_bounds() {
    let count = |limit| {
        run(&["sudoku", "count", "-q", "--format", "lines", "--limit", limit], ".".repeat(16))
    };
    assert!(count("10").expect(0).err.contains("only lower bounds"));
    assert_eq!(count("1000").expect(0).err, "");
}
