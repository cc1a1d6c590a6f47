//! `sudoku sample` and `export`, `--same grid` and `--typed`.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use crate::support::{Folder, Run, dataset, run, sample};

fn sudoku(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&[&["sudoku"], arguments].concat(), input)
}

fn made(count: &str) -> String {
    sudoku(&["generate", "--count", count, "--seed", "1"], "").expect(0).out
}

fn counts(values: Vec<String>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    format!("{counts:?}").replace('"', "")
}

#[test]
fn a_sample_has_equal_parts_and_depends_on_the_seed_alone() {
    let puzzles = dataset("minimal");
    let flags = ["sample", "--count", "50", "--by", "level", "--format", "lines", "--seed"];
    let drawn =
        sudoku(&[&flags[..], &["1", &puzzles, "--threads", "1"]].concat(), "").expect(0).out;
    let levels = sudoku(&["rate", "--level"], &drawn).column("level");
    assert_eq!(counts(levels), "{easy: 10, expert: 10, fiendish: 10, hard: 10, medium: 10}");

    let rated = sudoku(&["rate", "--level", &puzzles], "").out;
    assert_eq!(sudoku(&[&flags[..], &["1", "--threads", "3"]].concat(), &rated).out, drawn);
    assert_ne!(sudoku(&[&flags[..], &["2"]].concat(), &rated).out, drawn);
    let records = sudoku(&["sample", "--count", "99", &puzzles], "").expect(0).column("record");
    let records: Vec<u32> = records.iter().map(|record| record.parse().unwrap()).collect();
    assert!(records.len() == 99 && records.is_sorted_by(|a, b| a < b) && records[98] > 700);
}

#[test]
fn a_sample_names_the_groups_that_fell_short() {
    let puzzles = sudoku(&["solve"], made("8")).column("puzzle");
    let rows = puzzles.iter().zip(["a", "b", "a", "a", "", "a", "c", "c"]);
    let input = rows.fold("puzzle,kind\n".to_owned(), |text, (puzzle, kind)| {
        format!("{text}{puzzle},{kind}\n")
    });
    let short = sudoku(&["sample", "--count", "6", "--by", "kind", "--bare"], &input).expect(1);
    assert_eq!(counts(short.column("kind")), "{a: 2, b: 1, c: 2}");
    assert!(short.out.lines().all(|line| input.contains(line)));
    assert!(short.err.contains("fell short:\n  kind b: 1 of 2\n8 records"), "{}", short.err);
    assert!(short.err.contains("1 ungrouped"), "{}", short.err);
    assert_eq!(sudoku(&["sample", "--count", "9"], &input).expect(1).rows().len(), 8);
    let refused = sudoku(&["sample", "--count", "2", "--by", "kind"], puzzles.join("\n")).expect(2);
    assert!(refused.err.contains("no column \"kind\""), "{}", refused.err);
}

/// The header's dict and the data of a `.npy` file.
fn npy(folder: &Folder, name: &str) -> (String, Vec<u8>) {
    let bytes = std::fs::read(folder.path(name)).unwrap();
    assert!(bytes.starts_with(b"\x93NUMPY\x01\x00"));
    let (header, data) = bytes[10..].split_at(u16::from_le_bytes([bytes[8], bytes[9]]).into());
    (String::from_utf8_lossy(header).trim_end().into(), data.into())
}

fn header(dtype: &str, shape: &str) -> String {
    format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}")
}

#[test]
fn export_writes_the_grids_that_augment_does() {
    let (folder, puzzles) = (Folder::new(), made("5"));
    let (out, more) = (folder.path("data"), ["--copies", "2", "--seed", "3"]);
    let rows = sudoku(&[&["augment", "--keep-original"][..], &more].concat(), &puzzles);
    let cells = |column, offset: u8| -> Vec<u8> {
        rows.column(column)
            .concat()
            .bytes()
            .map(|cell| cell.saturating_sub(b'0') + offset)
            .collect()
    };
    for layout in ["npy", "hrm"] {
        sudoku(&[&["export", "--layout", layout, "--out", &out][..], &more].concat(), &puzzles)
            .expect(0);
    }
    for (name, column, offset) in [
        ("data/puzzles.npy", "puzzle", 0),
        ("data/solutions.npy", "solution", 0),
        ("data/train/all__inputs.npy", "puzzle", 1),
        ("data/train/all__labels.npy", "solution", 1),
    ] {
        assert_eq!(npy(&folder, name), (header("|u1", "15, 81"), cells(column, offset)));
    }
    for (name, numbers) in [
        ("group_indices", vec![0, 3, 6, 9, 12, 15]),
        ("puzzle_indices", (0..=15).collect()),
        ("puzzle_identifiers", vec![0; 15]),
    ] {
        let bytes = numbers.iter().copied().flat_map(i32::to_le_bytes).collect();
        let expected = (header("<i4", &format!("{},", numbers.len())), bytes);
        assert_eq!(npy(&folder, &format!("data/train/all__{name}.npy")), expected);
    }
    let metadata: Value = folder.read("data/train/dataset.json").parse().unwrap();
    let names = ["seq_len", "vocab_size", "total_groups", "total_puzzles", "pad_id"];
    assert_eq!(names.map(|name| metadata[name].as_u64().unwrap()), [81, 11, 5, 5, 0]);
    assert_eq!(folder.read("data/identifiers.json"), "[\"<blank>\"]\n");
}

#[test]
fn export_leaves_out_what_must_not_be_trained_on() {
    let folder = Folder::new();
    let export = |file: &str| sudoku(&["export", &sample(file), "--out", &folder.path("")], "");
    assert!(
        export("sudoku/bad-solution-column.csv").expect(1).err.contains("stated solution is wrong")
    );
    assert_eq!(npy(&folder, "puzzles.npy").0, header("|u1", "2, 81"));
    assert!(export("sudoku/bad-statuses.txt").expect(1).err.contains("more than one solution"));
    assert_eq!(npy(&folder, "solutions.npy").0, header("|u1", "1, 81"));

    let files = ["sudoku/line-dots.txt", "sudoku/6x6-lines.txt"].map(sample);
    let mixed = sudoku(&["export", &files[0], &files[1], "--out", &folder.path("")], "").expect(2);
    assert!(mixed.err.contains("its size differs"), "{}", mixed.err);
    assert_eq!(npy(&folder, "solutions.npy").0, header("|u1", "1, 81"));
    assert_eq!(folder.names(), ["puzzles.npy", "solutions.npy"]);
    sudoku(&["export", &files[0], "--split", "../x", "--out", &folder.path("")], "").expect(2);
}

#[test]
fn puzzles_cut_from_equivalent_grids_are_one_class_with_same_grid() {
    let grids = sudoku(&["solve", "--format", "lines"], made("20")).out;
    let turned =
        sudoku(&["augment", "--copies", "3", "--seed", "1", "--format", "lines"], grids).out;
    let puzzles = sudoku(&["minimize", "--seed", "1", "--format", "lines"], turned).expect(0).out;
    sudoku(&["audit"], &puzzles).expect(0);
    let audit = sudoku(&["audit", "--same", "grid"], &puzzles).expect(1);
    assert_eq!(audit.column("duplicate_of")[..6], ["", "1", "1", "", "4", "4"]);
    assert_eq!(sudoku(&["dedupe", "--same", "grid"], &puzzles).expect(0).rows().len(), 20);
    let parted = |same| {
        let parts =
            sudoku(&["split", "--fractions=50,50", "--seed", "1", "--same", same][..], &puzzles)
                .column("split");
        assert_eq!(parts.iter().collect::<HashSet<_>>().len(), 2);
        parts.chunks(3).any(|class| class.iter().any(|part| *part != class[0]))
    };
    assert!(parted("puzzle") && !parted("grid"));

    let folder = Folder::new();
    let first = puzzles.lines().next().unwrap();
    let test = folder.write("test.txt", format!("{first}\n{}\n", ".".repeat(81)));
    let clean = sudoku(&["dedupe", "--same", "grid", "--against", &test], &puzzles).expect(1);
    assert_eq!(clean.rows().len(), 19);
    assert!(clean.err.contains("record 2 is left out: it has more than one"), "{}", clean.err);
}

#[test]
fn typed_columns_become_numbers_and_flags_but_grids_and_codes_stay_text() {
    let input = "puzzle,solution,clues,minimal,weight,zip\n\
        12.4.4.221434321,1234341221434321,13,False,NA,007\n\
        12.4.4.221434321,1234341221434321,,TRUE,0.5,8\n";
    let folder = Folder::new();
    let parquet = folder.path("typed.parquet");
    sudoku(&["sample", "-n", "2", "--bare", "--typed", "-o", &parquet], input).expect(0);
    let kept = |arguments: &[&str]| {
        let out =
            sudoku(&[&["canon", "--format", "jsonl"], arguments].concat(), input).expect(0).out;
        let names = ["solution", "clues", "minimal", "weight", "zip"];
        let fields = |line: &str| names.map(|name| line.parse::<Value>().unwrap()[name].clone());
        json!(out.lines().map(fields).collect::<Vec<_>>())
    };
    let grid = "1234341221434321";
    let expected = json!([[grid, 13, false, null, "007"], [grid, null, true, 0.5, "8"]]);
    assert_eq!(kept(&["--typed"]), expected);
    assert_eq!(kept(&[&parquet, "--keep-columns"]), expected);
    assert_eq!(kept(&["--keep-columns"])[0], json!([grid, "13", "False", "NA", "007"]));
}
