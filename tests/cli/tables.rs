//! Workbooks, Arrow, Parquet and folders of them, and the columns that they carry.

use crate::support::{Folder, Run, read_csv, run, sample};

const PUZZLE: &str = ".2.4.4.221434321";

fn solve(arguments: &[&str]) -> Run {
    run(&[&["sudoku", "solve", "--threads", "1"], arguments].concat(), "")
}

#[test]
fn every_form_gives_its_expected_column() {
    for check in read_csv(&sample("sudoku_forms/expected.csv")) {
        let file = sample(&format!("sudoku_forms/{}", check["file"]));
        let words =
            check["command"].split(' ').map(|word| if word == "{}" { &*file } else { word });
        let found = run(&words.collect::<Vec<_>>(), "").expect(0).column(&check["column"]);
        assert_eq!(found.join("|"), check["expected"], "{file}");
    }
}

#[test]
fn a_filter_that_keeps_nothing_can_be_piped_on() {
    let folder = Folder::new();
    let file = folder.write("a.csv", format!("id,quiz\n1,{PUZZLE}\n"));
    let nothing = run(&["sudoku", "dedupe", &file, "--against", &file], "").expect(0).out;
    assert_eq!(nothing, "source,record,id,quiz\n");
    assert!(run(&["sudoku", "solve"], &nothing).expect(0).rows().is_empty());
    assert_eq!(run(&["sudoku", "dedupe", "--bare"], &nothing).expect(0).out, nothing);
    let empty = folder.write("empty.csv", nothing);
    let refused = run(&["sudoku", "dedupe", &file, "--against", &file, "--against", &empty], "");
    assert!(refused.expect(2).err.contains("empty.csv: a header but no puzzles"));
}

#[test]
fn inputs_are_joined_on_the_union_of_their_columns() {
    let folder = Folder::new();
    let a = folder.write("a.jsonl", format!(r#"{{"puzzle": "{PUZZLE}", "n": 1, "a": true}}"#));
    let b = folder.write("b.jsonl", format!(r#"{{"b": "x", "puzzle": "{PUZZLE}", "n": 2.5}}"#));
    let titled = folder.write("c.csv", format!("My puzzles\npuzzle,c\n{PUZZLE},y\n"));
    let empty = folder.write("d.csv", "left,right\n");
    let joined = solve(&["--keep-columns", &empty, &a, &b, &titled, &empty]).expect(0);
    assert!(joined.out.lines().next().unwrap().ends_with("detail,n,a,b,c"), "{}", joined.out);
    assert_eq!(joined.column("n"), ["1", "2.5", ""]);
    assert_eq!(joined.column("b"), ["", "x", ""]);
    assert_eq!(joined.err.matches("taken for a title").count(), 1);

    let capitals = folder.write("e.csv", format!("C,Puzzle\nz,{PUZZLE}\n"));
    let merged = run(&["sudoku", "split", "--bare", &titled, &capitals], "").expect(0);
    assert_eq!(merged.column("puzzle"), [PUZZLE; 2]);
    assert_eq!(merged.column("c"), ["y", "z"]);

    let out = folder.path("out.parquet");
    solve(&["--keep-columns", &a, &b, "-o", &out]).expect(0);
    assert_eq!(solve(&["--keep-columns", &out]).column("n"), ["1.0", "2.5"]);
    let piped =
        run(&["sudoku", "solve", "--keep-columns", &a, "-"], format!("z,quiz\n1,{PUZZLE}\n"));
    assert!(piped.expect(2).err.contains("put the pipe first"));
}

#[test]
fn folders_named_key_and_value_are_columns() {
    let folder = Folder::new();
    for part in ["year=2020/level=very%20hard", "year=2021/level=__HIVE_DEFAULT_PARTITION__"] {
        std::fs::create_dir_all(folder.path(part)).unwrap();
        folder.write(&format!("{part}/part-0.csv"), format!("puzzle\n{PUZZLE}\n"));
    }
    folder.write("_SUCCESS", "{}");
    let rows = solve(&["--keep-columns", "--format", "jsonl", &folder.path("")]).expect(0).out;
    let rows: Vec<serde_json::Value> = rows.lines().map(|row| row.parse().unwrap()).collect();
    assert_eq!((&rows[0]["year"], &rows[0]["level"]), (&2020.into(), &"very hard".into()));
    assert_eq!((&rows[1]["year"], &rows[1]["level"]), (&2021.into(), &"".into()));
    let by_year = run(&["sudoku", "sample", "--count", "2", "--by", "year", &folder.path("")], "");
    assert_eq!(by_year.expect(0).column("year"), ["2020", "2021"]);
}

#[test]
fn a_workbook_with_two_sheets_of_puzzles_needs_a_choice() {
    let file = sample("tables/two-sheets.xlsx");
    assert!(solve(&[&file]).expect(2).err.contains("Train and Test hold puzzles"));
    assert_eq!(solve(&[&file, "--member", "Test"]).expect(0).column("status"), ["unique"]);
    let numbers = solve(&[&file, "--member", "Numbers"]).expect(1);
    assert!(numbers.column("detail")[0].contains("scientific notation"));
}

#[test]
fn typed_columns_keep_their_values_and_types() {
    let duckdb = [
        ("i8", "-1"),
        ("i64", "9007199254740993"),
        ("u32", "4000000000"),
        ("u64", "18446744073709551615"),
        ("span", "P14M3DT4.500S"),
        ("uuid", "6ba7b810-9dad-11d1-80b4-00c04fd430c8"),
        ("nanos", "2020-01-02 03:04:05.123456789"),
        ("zoned", "2020-01-02 03:04:05.500000 +00:00"),
        ("clock", "03:04:05.250000"),
        ("date", "1969-07-20"),
        ("small", "-0.05"),
        ("whole", "123"),
        ("wide", "12345678901234567890.123456789"),
    ];
    let arrow = [
        ("u64", "18446744073709551615"),
        ("nanos", "2020-01-02 03:04:05.123456789"),
        ("small", "-0.05"),
        ("uuid", "00000000-0000-0000-0000-000000000005"),
        ("struct", r#"{"a":1,"b":["x\""]}"#),
        ("map", r#"{"k":1}"#),
    ];
    let types = |file: &str| {
        let source = ludograph_formats::input::Source::open(file.as_ref()).unwrap();
        let reader = ludograph_formats::sudoku::open(source, &Default::default()).unwrap();
        reader.columns().iter().cloned().zip(reader.holds().to_vec()).collect::<Vec<_>>()
    };
    for (file, values) in [("duckdb-types.parquet", &duckdb[..]), ("pyarrow-types.feather", &arrow)]
    {
        let (folder, file) = (Folder::new(), sample(&format!("tables/{file}")));
        let out = folder.path("out.parquet");
        solve(&["--keep-columns", &file, "-o", &out]).expect(0);
        for rows in [&file, &out].map(|file| solve(&["--keep-columns", file]).expect(0).rows()) {
            for (name, value) in values {
                assert_eq!((&*rows[0][*name], &*rows[2][*name]), (*value, ""), "{name}");
            }
        }
        let written = types(&out);
        for column in types(&file) {
            let is_nested = column.1 == ludograph_formats::input::Holds::Json;
            assert!(is_nested || written.contains(&column), "{column:?}");
        }
    }
}

#[test]
fn a_flipped_bit_in_a_page_of_our_parquet_is_noticed() {
    let (folder, file) = (Folder::new(), sample("sudoku/line-dots.txt"));
    solve(&[&file, "-o", &folder.path("out.parquet")]).expect(0);
    let mut bytes = std::fs::read(folder.path("out.parquet")).unwrap();
    let solution = bytes.windows(9).position(|digits| digits == b"692873415").unwrap();
    bytes[solution] ^= 1;
    assert!(solve(&[&folder.write("flipped.parquet", bytes)]).expect(2).err.contains("checksum"));
}

#[test]
fn an_arrow_file_that_overstates_a_length_is_refused() {
    let whole = std::fs::read(sample("tables/pyarrow-types.feather")).unwrap();
    let (folder, at) = (Folder::new(), whole.len() - 10);
    let footer = at - u32::from_le_bytes(whole[at..at + 4].try_into().unwrap()) as usize;
    let mut said = String::new();
    for place in (footer + 3..footer + 100).step_by(4).chain([at + 3]) {
        let mut bytes = whole.clone();
        bytes[place] |= 0x40;
        said += &solve(&[&folder.write("damaged.feather", bytes)]).err;
    }
    assert!(said.contains("its footer is said to be longer than the file"), "{said}");
    assert!(said.contains("a batch is said to be longer than the file"), "{said}");
}

#[test]
fn a_parquet_dictionary_that_overstates_its_entries_is_refused() {
    let mut bytes = std::fs::read(sample("sudoku/table.parquet")).unwrap();
    // Byte 14 is the first dictionary's count, as a varint. This makes it a million.
    bytes.splice(14..15, [0xfe, 0xff, 0x7f]);
    let refused = solve(&[&Folder::new().write("damaged.parquet", bytes)]).expect(2);
    assert!(refused.err.contains("more entries than bytes"), "{}", refused.err);
}
