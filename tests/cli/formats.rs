//! Every form in which people hold puzzles, read by `sudoku solve`.

use crate::support::{Folder, Run, corpus, parse_csv, run, sample};

fn solve(file: &str, options: &[&str]) -> Run {
    run(&[&["sudoku", "solve", "--quiet", "--threads", "1", file], options].concat(), "")
}

#[test]
fn every_sample_gives_its_expected_rows() {
    let expected = parse_csv(&std::fs::read_to_string(sample("sudoku/expected.csv")).unwrap());
    for rows in expected.chunk_by(|a, b| a["file"] == b["file"]) {
        let file = &rows[0]["file"];
        // From a pipe, so that the name gives nothing away.
        let bytes = std::fs::read(sample(&format!("sudoku/{file}"))).unwrap();
        let run = run(&["sudoku", "solve", "--threads", "1"], &bytes);
        if rows[0]["status"] == "refused" {
            // An empty pipe is no fault, as an empty file is.
            let status = if bytes.is_empty() { 0 } else { 2 };
            assert_eq!((run.status, run.rows().len()), (status, 0), "{file}");
            continue;
        }
        assert_eq!(run.rows().len(), rows.len(), "{file}: {}", run.err);
        for (found, row) in run.rows().iter().zip(rows) {
            let columns = ["record", "status", "solution", "puzzle"];
            for &column in &columns[..if row["status"] == "error" { 3 } else { 4 }] {
                assert_eq!(found[column], row[column], "{file}");
            }
        }
        assert_eq!(
            run.status == 1,
            rows.iter().any(|row| row["status"] == "error") || run.err.contains("damaged"),
            "{file}"
        );
    }
}

#[test]
fn messages_name_the_cause() {
    for (file, status, causes) in [
        ("lengths.txt", 1, &["line 2: 80 cells, 81 expected", "line 5: cell 41: letter O"][..]),
        ("leading-zeros-lost.csv", 1, &["77 digits", "--pad-zeros reads it as ....7.9......89326"]),
        ("scientific-notation.csv", 1, &["scientific notation"]),
        ("15-digits-kept.csv", 1, &["zeros after 15 digits"]),
        ("count-mismatch.txt", 1, &["promises 5 puzzles, but the file holds 3"]),
        ("block-missing-row.txt", 1, &["Grid 02 has 8 rows"]),
        ("repeated-header.csv", 1, &["line 4: the header again"]),
        ("cut-off.jsonl", 1, &["line 3: JSON ends early"]),
        ("cut-off.txt.gz", 2, &["gzip stream ends early"]),
        ("empty.txt", 2, &["no puzzles"]),
        ("lfs-pointer.csv", 2, &["Git LFS pointer"]),
        ("web-page.csv", 2, &["HTML page"]),
        ("two-puzzle-columns.csv", 2, &["a and b", "--column"]),
        ("two-members.zip", 2, &["train.csv and test.csv", "--member"]),
    ] {
        let run = solve(&sample(&format!("sudoku/bad-{file}")), &[]).expect(status);
        let said = run.out + &run.err;
        assert!(causes.iter().all(|cause| said.contains(cause)), "{file}: {said}");
    }
}

#[test]
fn the_flags_that_messages_name_settle_it() {
    for (file, flags) in [
        ("leading-zeros-lost.csv", &["--pad-zeros"][..]),
        ("two-puzzle-columns.csv", &["--column", "b"]),
        ("two-members.zip", &["--member", "test.csv"]),
    ] {
        let statuses =
            solve(&sample(&format!("sudoku/bad-{file}")), flags).expect(0).column("status");
        assert!(!statuses.is_empty() && statuses.iter().all(|status| status == "unique"), "{file}");
    }
    let upright = solve(&sample("sudoku/6x6-lines.txt"), &["--box", "3x2"]);
    assert_eq!(upright.column("status"), ["unsolvable"; 2]);
}

#[test]
fn other_columns_are_decoded() {
    let folder = Folder::new();
    let file = folder.write("a.csv", b"name;puzzle\n\xc4\xe0;.2.4.4.221434321\n");
    assert_eq!(solve(&file, &["--keep-columns"]).column("name"), ["Äà"]);
    assert_eq!(
        solve(&file, &["--keep-columns", "--encoding", "windows-1251"]).column("name"),
        ["Да"]
    );
}

#[test]
fn parquet_is_read_back_with_its_types() {
    let (folder, file) = (Folder::new(), sample("three/many-types.parquet"));
    solve(&file, &["--keep-columns", "-o", &folder.path("out.parquet")]).expect(0);
    let again =
        solve(&folder.path("out.parquet"), &["--keep-columns", "--format", "jsonl"]).expect(0);
    let rows: Vec<serde_json::Value> =
        again.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.len(), 3);
    for (place, row) in rows.iter().enumerate() {
        assert_eq!(
            (&row["input_record"], &row["input_solution"]),
            (&(place + 1).into(), &row["solution"])
        );
        assert_eq!(row["b"], [true.into(), false.into(), serde_json::Value::Null][place]);
        assert_eq!((&row["d"], &row["dec"]), (&"2020-01-02".into(), &"1.20".into()));
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn public_collections_are_read_whole() {
    for (name, count, cells) in [
        ("euler96_grids.txt", 50, 81),
        ("exchange_diabolical.txt.gz", 39_719, 81),
        ("kaggle3m_sample7034.csv.gz", 7034, 81),
        ("tdoku_test_puzzles", 43, 81),
        ("pencilmark_generated.txt", 63, 729),
        ("16x16.txt", 100, 256),
        ("lloyd", 30, 256),
    ] {
        let file = corpus(&format!("sudoku/{name}"));
        let run = run(&["sudoku", "solve", "--algorithm", "greedy", "--quiet", &file], "");
        assert_eq!((run.rows().len(), &*run.err), (count, ""), "{name}");
        let is_read =
            |row: &crate::support::Row| row["status"] != "error" && row["puzzle"].len() >= cells;
        assert!(run.rows().iter().all(is_read), "{name}");
    }
}

#[test]
fn a_row_that_lies_in_the_margin_of_a_sheet_is_an_error() {
    let rows = ["1,2,3,4", "3,4,1,2", "2,1,4,3", "4,3,2,1"].map(|row| format!(",,,,,,,,{row}\n"));
    let sheet = format!("{}\n1,2,4,3\n", rows.concat());
    let solved = run(&["sudoku", "solve", "--box", "2x2"], sheet).expect(1);
    assert_eq!(solved.column("status"), ["unique", "error"]);
}
