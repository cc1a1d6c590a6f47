//! Runs that are killed, interrupted or out of disk, and `--resume`.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::pipeline::{PUZZLE, SOLUTION};
use crate::shard::{assert_refused, assert_same, finished, run_in, table, version_1};
use crate::support::{Folder, Run, command};

/// Runs a command line under the shell's `ulimit`. A limit on file size stands for a full disk.
pub(crate) fn run_limited(folder: &Folder, limit: &str, line: &str) -> Run {
    let script = format!("ulimit {limit} && exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_ludograph")]).current_dir(folder.path(""));
    finished(shell.output().unwrap())
}

/// Starts a command line. If it reads standard input, it cannot end until that is closed.
pub(crate) fn start(folder: &Folder, line: &str) -> Child {
    command(&line.split(' ').collect::<Vec<_>>()).current_dir(folder.path("")).spawn().unwrap()
}

fn feed(child: &mut Child, text: &str) {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        sleep(Duration::from_millis(5));
    }
}

fn wait_for_checkpoint(folder: &Folder, output: &str) {
    let checkpoint = folder.path(&format!(".{output}.checkpoint"));
    wait_until("a checkpoint", || Path::new(&checkpoint).exists());
}

fn signal(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub(crate) fn stop(mut child: Child, with: &str) -> Run {
    let _open = child.stdin.take();
    signal(&child, with);
    finished(child.wait_with_output().unwrap())
}

#[track_caller]
fn assert_no_litter(folder: &Folder) {
    assert!(!folder.names().iter().any(|name| name.starts_with('.')), "{:?}", folder.names());
}

/// Resumes `line`, which must go on from a checkpoint to the bytes of an uninterrupted run.
#[track_caller]
pub(crate) fn check_resumes(folder: &Folder, line: &str, ending: &str) {
    let resumed = run_in(folder, &format!("{line} -o out.{ending} --resume --threads 3"));
    assert!(resumed.err.contains("resuming after"), "{line}: {}", resumed.err);
    let whole = run_in(folder, &format!("{line} -o whole.{ending}")).expect(resumed.status);
    assert_same(folder, &format!("whole.{ending}"), &format!("out.{ending}"));
    let counts = |run: &Run| {
        let closing = run.err.lines().find(|line| line.contains(" records in ")).unwrap();
        closing.split_once(": ").unwrap().1.to_owned()
    };
    assert_eq!(counts(&resumed), counts(&whole));
    assert_no_litter(folder);
}

/// Kills a run twice: while it starts or works on its file, and then while it works on a pipe.
fn kill_and_resume(seed: u64, input: &str) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    let ending = ["csv", "jsonl.gz", "csv.zst", "txt"][seed as usize % 4];
    let shard = if seed.is_multiple_of(3) { " --shard 2/2" } else { "" };
    let (line, output) =
        (format!("sudoku solve in.csv - --keep-columns{shard}"), format!("out.{ending}"));
    let folder = Folder::new();
    folder.write("in.csv", input);
    folder.write("stdin", input);
    folder.write(&output, "old");
    let kill = |mut child: Child| {
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(folder.read(&output), "old");
    };

    let child = start(&folder, &format!("{line} -o {output} --threads 2"));
    sleep(Duration::from_micros(1 << below(20)));
    kill(child);

    let mut child = start(&folder, &format!("{line} -o {output} --threads 2 --resume"));
    let (early, late) = input.split_at(below(input.len()));
    feed(&mut child, early);
    wait_for_checkpoint(&folder, &output);
    feed(&mut child, &late[..below(late.len())]);
    sleep(Duration::from_micros(below(2000) as u64));
    kill(child);

    check_resumes(&folder, &line, ending);
    if !shard.is_empty() {
        let blocks = ["out", "whole"].map(|name| {
            let manifest = folder.read(&format!("{name}.{ending}.manifest"));
            let manifest: serde_json::Value = manifest.parse().unwrap();
            ["output", "read", "position"].map(|field| manifest[field].clone())
        });
        assert_eq!(blocks[0], blocks[1]);
    }
}

#[test]
fn twenty_killed_runs_resume_to_the_same_bytes() {
    let input = &table(6000);
    std::thread::scope(|scope| {
        for seed in 0..20 {
            scope.spawn(move || kill_and_resume(seed, input));
        }
    });
}

#[test]
fn a_full_disk_stops_a_run_that_then_goes_on() {
    for (ending, blocks) in [("csv", [2000, 3500]), ("jsonl.gz", [150, 300])] {
        let folder = Folder::new();
        folder.write("in.csv", table(20_000));
        folder.write(&format!("out.{ending}"), "old");
        for (blocks, resume) in blocks.into_iter().zip(["", "--resume"]) {
            let line = format!("sudoku solve in.csv -o out.{ending} {resume}");
            let run = run_limited(&folder, &format!("-f {blocks}"), &line).expect(2);
            assert!(run.err.contains(&format!("out.{ending}: File too large")), "{}", run.err);
            assert_eq!(folder.read(&format!("out.{ending}")), "old");
        }
        // The limit leaves no room for the checkpoint of a compressed file, which holds a frame.
        if ending == "csv" {
            check_resumes(&folder, "sudoku solve in.csv", ending);
        } else {
            run_in(&folder, "sudoku solve in.csv -o out.jsonl.gz --resume").expect(1);
            run_in(&folder, "sudoku solve in.csv -o whole.jsonl.gz").expect(1);
            assert_same(&folder, "whole.jsonl.gz", "out.jsonl.gz");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error() {
    let folder = version_1();
    assert_refused(&folder, "sudoku solve in.txt -o /dev/full", "No space left");
    assert_refused(&folder, "merge part-1.txt part-2.txt -o /dev/full", "No space left");
}

#[test]
fn ctrl_c_and_sigterm_keep_the_rows_so_far() {
    for with in ["INT", "TERM"] {
        let (folder, input) = (Folder::new(), table(9000));
        folder.write("stdin", &input);
        let mut child = start(&folder, "sudoku solve -o out.csv --summary sum.csv --threads 1");
        feed(&mut child, &input);
        let partial = folder.path(".out.csv.partial");
        wait_until("some rows", || fs::metadata(&partial).is_ok_and(|file| file.len() > 1000));
        let run = stop(child, with).expect(130);
        assert!(run.err.contains("add --resume"), "{}", run.err);
        assert_eq!(folder.names(), [".out.csv.checkpoint", ".out.csv.partial", "stdin"]);
        check_resumes(&folder, "sudoku solve", "csv");
    }
}

#[test]
fn a_record_that_a_closing_pipe_cut_off_is_not_kept() {
    let (folder, input) = (Folder::new(), table(9000));
    folder.write("stdin", &input);
    // The named pipe after it holds the run up, as a slow machine might.
    assert!(Command::new("mkfifo").arg(folder.path("last")).status().unwrap().success());
    let mut child = start(&folder, "sudoku solve - last -o out.txt --threads 1");
    feed(&mut child, &input[..input.len() - 40]);
    wait_for_checkpoint(&folder, "out.txt");
    drop(child.stdin.take());
    let last = fs::File::options().write(true).open(folder.path("last")).unwrap();
    stop(child, "INT").expect(130);
    drop(last);
    fs::remove_file(folder.path("last")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path("last")).status().unwrap().success());

    let mut child = start(&folder, "sudoku solve - last -o out.txt --resume");
    feed(&mut child, &input);
    drop(child.stdin.take());
    folder.write("last", PUZZLE);
    let run = finished(child.wait_with_output().unwrap()).expect(1);
    assert!(run.err.contains("resuming after"), "{}", run.err);
    let uncut = run_in(&folder, "sudoku solve --format lines").out;
    assert_eq!(folder.read("out.txt"), format!("{uncut}{SOLUTION}\n"));
}

#[test]
fn merge_into_a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    // Half of the rows must be more than the largest pipe holds.
    folder.write("in.csv", table(30_000));
    run_in(&folder, "sudoku solve in.csv --shard 1/1 -o part.csv").expect(1);
    for line in ["merge part.csv", "sudoku solve in.csv --shard 1/2"] {
        let mut child = start(&folder, line);
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let run = finished(child.wait_with_output().unwrap()).expect(0);
        assert!(!run.err.contains("pipe"), "{}", run.err);
    }
}

/// A folder in which `sudoku solve in.csv -o out.csv` ran out of disk.
fn stopped_run() -> Folder {
    let folder = Folder::new();
    folder.write("in.csv", table(3000));
    let run = run_limited(&folder, "-f 300", "sudoku solve in.csv -o out.csv").expect(2);
    assert!(run.err.contains("add --resume"), "{}", run.err);
    folder
}

#[test]
fn changed_options_or_files_are_refused_and_nothing_is_lost() {
    let folder = stopped_run();
    folder.write("copy.csv", table(3000));
    for (line, cause) in [
        ("solve in.csv --first", "--first was not given, and is now given"),
        ("solve in.csv --timeout 9", "--timeout was not given, and is now 9"),
        ("solve in.csv --format lines", "--format was csv, and is now lines"),
        ("solve in.csv --shard 1/2", "--shard was not given"),
        ("solve copy.csv", "input was in.csv, and is now copy.csv"),
        ("count in.csv", "command was sudoku solve"),
    ] {
        assert_refused(&folder, &format!("sudoku {line} -o out.csv --resume"), cause);
    }
    for (input, cause) in [
        (table(3001), "the size of in.csv"),
        (table(3000).replace("n0,", "m0,"), "the content of in.csv"),
        (table(3000).replace("n2998,", "m2998,"), "the content of in.csv"),
    ] {
        folder.write("in.csv", input);
        assert_refused(&folder, "sudoku solve in.csv -o out.csv --resume", cause);
    }
    folder.write("in.csv", table(3000));
    check_resumes(&folder, "sudoku solve in.csv --simd portable --memory 9", "csv");
}

#[test]
fn a_changed_pipe_is_refused_and_nothing_is_lost() {
    let (folder, input) = (Folder::new(), table(9000));
    folder.write("stdin", &input);
    run_limited(&folder, "-f 1500", "sudoku solve -o out.csv < stdin").expect(2);
    for changed in [&input.replace("n5,", "m5,"), &input[..5000]] {
        folder.write("stdin", changed);
        assert_refused(&folder, "sudoku solve -o out.csv --resume", "the input has changed");
    }
    folder.write("stdin", &input);
    check_resumes(&folder, "sudoku solve", "csv");
}

#[test]
fn a_checkpoint_that_cannot_be_trusted_is_not_used() {
    let line = "sudoku solve in.csv -o out.csv";
    let edited = |name, edit: fn(String) -> String| {
        let folder = stopped_run();
        folder.write(name, edit(folder.read(name)));
        folder
    };
    for folder in [
        edited(".out.csv.partial", |rows| rows[..99].into()),
        edited(".out.csv.checkpoint", |text| text.replace("\"boot\":\"", "\"boot\":\"other")),
    ] {
        let run = run_in(&folder, &format!("{line} --resume")).expect(1);
        assert!(run.err.contains("starts from the beginning"), "{}", run.err);
        assert_eq!(folder.read("out.csv"), run_in(&folder, "sudoku solve in.csv").out);
        assert_no_litter(&folder);
    }
    let later =
        edited(".out.csv.checkpoint", |text| text.replace("\"version\":1", "\"version\":2"));
    assert_refused(&later, &format!("{line} --resume"), "format version 2");
    let cut = edited(".out.csv.checkpoint", |text| text[..99].into());
    assert_refused(&cut, &format!("{line} --resume"), "cut off or damaged");
    run_in(&cut, line).expect(1);
    assert_no_litter(&cut);
}

#[test]
fn only_a_short_run_is_thrown_away_for_want_of_resume() {
    let folder = stopped_run();
    let checkpoint = folder.read(".out.csv.checkpoint");
    folder.write(".out.csv.checkpoint", checkpoint.replace("\"seconds\":", "\"seconds\":720"));
    assert_refused(&folder, "sudoku count in.csv -o out.csv", "add --resume to go on, or remove");
    folder.write(".out.csv.checkpoint", checkpoint);
    run_in(&folder, "sudoku count in.csv -o out.csv").expect(1);
    assert_eq!(folder.read("out.csv"), run_in(&folder, "sudoku count in.csv").out);
    assert_no_litter(&folder);
}

#[test]
fn a_second_run_on_one_output_is_refused() {
    let (folder, input) = (Folder::new(), table(3000));
    folder.write("stdin", &input);
    let mut first = start(&folder, "sudoku solve -o out.csv");
    feed(&mut first, &input);
    wait_for_checkpoint(&folder, "out.csv");
    for line in ["sudoku count -o ./out.csv", "sudoku solve -o out.csv --resume"] {
        assert_refused(&folder, line, "another run is writing it");
    }
    finished(first.wait_with_output().unwrap()).expect(1);
    assert_eq!(folder.read("out.csv"), run_in(&folder, "sudoku solve").out);
    assert_no_litter(&folder);
}

#[test]
fn a_link_in_place_of_the_draft_is_not_followed() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(folder.write("other", "kept"), folder.path(".out.csv.partial"))
        .unwrap();
    assert_refused(&folder, "sudoku solve -o out.csv", "is in the way");
    assert_eq!(folder.read("other"), "kept");
}

#[test]
fn what_cannot_be_resumed_says_so() {
    let folder = Folder::new();
    assert_refused(&folder, "sudoku solve --resume", "it needs -o FILE");
    assert_refused(&folder, "sudoku solve --resume -o out.parquet", "Parquet");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_checkpoint_of_version_1_is_resumed() {
    let folder = version_1();
    folder.write("stdin", folder.read("in.txt"));
    check_resumes(&folder, "sudoku count in.txt -", "txt.gz");
}
