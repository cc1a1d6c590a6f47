mod forms;

use std::io::Write;
use std::sync::Mutex;

use ludograph_base::{Error, Named, Random};
use ludograph_sudoku::Grid;

use super::*;
use crate::input::Records;

const PUZZLE: &str =
    ".....34.55.1.....6.74....2...7.35.......8437.....1.........8..4.......6.1..26..8.";
const SOLUTION: &str =
    "692873415581429736374156829817935642259684371463712598726398154938541267145267983";

/// Each record's puzzle or fault, then how the source ended.
#[derive(Debug, Default)]
struct Reading {
    records: Vec<Result<String, String>>,
    refusal: Option<String>,
    remarks: Vec<Remark>,
}

fn read_with(name: &str, bytes: &[u8], hints: Hints) -> Reading {
    let remarks = Arc::new(Mutex::new(Vec::new()));
    let collected = remarks.clone();
    let hints = Hints {
        listener: Some(Arc::new(move |remark| collected.lock().unwrap().push(remark))),
        ..hints
    };
    let mut reading = Reading::default();
    let mut read = || {
        let mut reader = open(Source::from_bytes(name, bytes)?, &hints)?;
        while let Some(chunk) = reader.read(2)? {
            let (count, mut records) = (chunk.count(), Records::new(false));
            chunk.parse(&mut records);
            let mut chunk: Vec<_> =
                records.good.iter().map(|puzzle| Ok(puzzle.to_string())).collect();
            records
                .faults
                .iter()
                .for_each(|(place, fault)| chunk.insert(*place, Err(fault.cause.to_string())));
            assert_eq!(chunk.len(), count);
            reading.records.extend(chunk);
        }
        Ok(())
    };
    reading.refusal = read().err().map(|error: Error| error.to_string());
    reading.remarks = std::mem::take(&mut remarks.lock().unwrap());
    reading
}

fn read(text: impl AsRef<[u8]>) -> Reading {
    read_with("-", text.as_ref(), Hints::default())
}

impl Reading {
    fn complains(&self) -> bool {
        self.refusal.is_some() || self.records.iter().any(Result::is_err)
    }

    #[track_caller]
    fn is(&self, records: &[Result<&str, &str>]) {
        let agrees = |pair: (&Result<String, String>, &Result<&str, &str>)| match pair {
            (Ok(found), Ok(puzzle)) => found == puzzle,
            (Err(found), Err(cause)) => found.contains(cause),
            _ => false,
        };
        let same =
            self.records.len() == records.len() && self.records.iter().zip(records).all(agrees);
        assert!(same && self.refusal.is_none(), "{self:#?}");
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        assert!(self.refusal.as_ref().is_some_and(|refusal| refusal.contains(cause)), "{self:#?}");
    }
}

fn samples(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = format!("{}/../../tests/inputs/{folder}", env!("CARGO_MANIFEST_DIR"));
    let file = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        (path.file_name().unwrap().to_string_lossy().into(), std::fs::read(path).unwrap())
    };
    let mut files: Vec<(String, _)> = std::fs::read_dir(folder).unwrap().map(file).collect();
    files.retain(|(name, _)| {
        !["README.md", "expected.csv"].contains(&&**name) && !name.starts_with("bad-")
    });
    files.sort();
    files
}

fn all_samples() -> impl Iterator<Item = (String, Vec<u8>)> {
    ["sudoku", "one", "three"].into_iter().flat_map(samples)
}

/// More for a deeper search: `LUDOGRAPH_ROUNDS=2000 cargo test formats`.
fn rounds() -> usize {
    std::env::var("LUDOGRAPH_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap())
}

fn rows(puzzle: &str, between_cells: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between_cells) + "\n").collect()
}

#[test]
fn every_way_of_saving_gives_the_same_puzzles() {
    let puzzles = samples("sudoku").into_iter().find(|file| file.0 == "line-dots.txt").unwrap();
    let puzzles = String::from_utf8(puzzles.1).unwrap();
    for (folder, count) in [("one", 1), ("three", 3)] {
        let expected: Vec<_> =
            puzzles.lines().take(count).map(|puzzle| Ok(puzzle.to_owned())).collect();
        for (name, bytes) in samples(folder) {
            let reading = read_with(&name, &bytes, Hints::default());
            assert!(
                reading.records == expected && reading.refusal.is_none(),
                "{name}: {reading:#?}"
            );
        }
    }
}

/// Lists the first failure for each sample, rather than stopping at one.
fn check_samples(
    seed: u64,
    mut check: impl FnMut(&[u8], &dyn Fn(&[u8]) -> Reading, &Reading, &mut Random) -> Option<String>,
) {
    let (mut random, mut failures) = (Random::new(seed), Vec::new());
    for (name, bytes) in all_samples() {
        let read = |bytes: &[u8]| read_with(&name, bytes, Hints::default());
        let whole = read(&bytes);
        let failure = (0..rounds()).find_map(|_| check(&bytes, &read, &whole, &mut random));
        failures.extend(failure.map(|failure| format!("{name}: {failure}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_cut_file_is_never_misread_and_its_last_record_never_vanishes() {
    check_samples(1, |bytes, read, whole, random| {
        let at = random.below(bytes.len());
        let cut = read(&bytes[..=at]);
        let is_misread = |(found, original): (&Result<String, String>, &Result<String, String>)| {
            let (Ok(found), Ok(original)) = (found, original) else { return false };
            // Nothing shows that `24` was `2469`, nor how large a lone record should have been,
            // nor that a full grid was another record's solution.
            let cells = original.len() - if original.len() == 729 { 9 } else { 1 };
            let is_lone = cut.records.len() == 1
                && (found.len() < original.len() || !bytes[..at].contains(&b'\n'));
            let is_solution = !found.contains('.');
            !is_lone
                && !is_solution
                && !whole.records.contains(&Ok(found.clone()))
                && found.get(..cells) != original.get(..cells)
        };
        let is_noted = cut
            .remarks
            .iter()
            .any(|remark| remark.is_damage || remark.text.contains("an empty row"));
        let mut fails = !is_noted && cut.records.iter().zip(&whole.records).any(is_misread);
        if matches!(bytes[at], b'2'..=b'9') && !cut.complains() && !is_noted {
            // Changing a digit shows which record it is in.
            let mut changed = bytes.to_vec();
            changed[at] ^= 1;
            let changed = read(&changed).records;
            let begun =
                whole.records.iter().zip(&changed).position(|(old, new)| new.is_ok() && old != new);
            fails |= begun >= Some(cut.records.len());
        }
        fails.then(|| format!("to byte {at}: {cut:?}"))
    });
}

#[test]
fn a_garbled_file_loses_no_record_unreported() {
    check_samples(2, |bytes, read, whole, random| {
        let (mut garbled, marks) = (bytes.to_vec(), b"\n\r\t ,;|\"'[]{}<>\\0.-");
        let mut changes = Vec::new();
        for _ in 0..[1, 1, 2, 4][random.below(4)] {
            let (at, mark) = (random.below(garbled.len()), marks[random.below(marks.len())]);
            // A `#` may rightly turn a record into a comment.
            let any = Some(random.bits() as u8).filter(|&byte| byte != b'#').unwrap_or(0);
            let (removed, added) =
                [(1, Some(any)), (1, Some(mark)), (0, Some(mark)), (1, None)][random.below(4)];
            let before = String::from_utf8_lossy(&garbled[at.saturating_sub(8)..=at]).into_owned();
            changes.push((at, before, removed, added.map(char::from)));
            garbled.splice(at..at + removed, added);
        }
        let reading = read(&garbled);
        let is_reported = reading.complains() || reading.remarks.len() > whole.remarks.len();
        // Several changes may cancel, as a lost and a stray bracket do; they only must not panic.
        (changes.len() == 1 && reading.records.len() < whole.records.len() && !is_reported)
            .then(|| format!("{changes:?}: {reading:?}"))
    });
}

#[test]
fn any_file_may_be_given_to_any_reader() {
    let (mut random, files) = (Random::new(3), all_samples().collect::<Vec<_>>());
    for _ in 0..rounds() * 100 {
        let mut piece = || {
            let bytes = &files[random.below(files.len())].1;
            let start = random.below(bytes.len()) * random.below(2);
            &bytes[start..=start + random.below(bytes.len() - start)]
        };
        let spliced = [piece(), piece()].concat();
        let hints = Hints {
            format: Format::ALL.get(random.below(16)).copied(),
            shape: Shape::new(random.below(6), random.below(6)).ok(),
            first_digit: FirstDigit::ALL.get(random.below(12)).map(|first| first.1),
            ..Hints::default()
        };
        let reading = read_with("-", &spliced, hints.clone());
        let is_one_line = spliced.trim_ascii().iter().all(|&byte| byte != b'\n');
        assert!(reading.refusal.is_some() || !reading.records.is_empty() || is_one_line);
        let want = [Want::Answers, Want::CopiesWithSolutions][random.below(2)];
        if let Ok(mut reader) =
            Source::from_bytes("-", spliced).and_then(|source| open_entries(source, &hints, want))
        {
            while let Ok(Some(chunk)) = reader.read(5) {
                let (count, mut records) = (chunk.count(), Records::new(true));
                chunk.parse(&mut records);
                assert_eq!(records.good.len() + records.faults.len(), count);
            }
        }
    }
}

#[test]
fn the_shortcuts_read_what_the_full_parser_does() {
    // Keeping columns turns the shortcuts off.
    let read = |text: &[u8], keep_columns| {
        let mut reader = open(Source::from_bytes("-", text).unwrap(), &Hints::default()).unwrap();
        let mut records = Records::new(keep_columns);
        while let Some(chunk) = reader.read(100).unwrap() {
            chunk.parse(&mut records);
        }
        (records.good, records.faults.iter().map(|fault| fault.0).collect::<Vec<_>>())
    };
    for (header, rest) in [("", ""), ("", " # 7"), ("puzzle,solution\n", &*format!(",{SOLUTION}"))]
    {
        let mut text = format!("{header}{}", format!("{PUZZLE}{rest}\n").repeat(100)).into_bytes();
        for byte in (1..=127).chain([0xb1, 0xff]).filter(|&byte| byte != b'"') {
            for cell in [0, 15, 16, 64, 79, 80] {
                let mut line = format!("{PUZZLE}{rest}\n").into_bytes();
                line[cell] = byte;
                text.extend(line);
            }
        }
        for (length, symbol) in (1..100).flat_map(|length| ["-", ".", "x"].map(|s| (length, s))) {
            text.extend(format!("{PUZZLE};{}\n", symbol.repeat(length)).bytes());
        }
        let (quick, full) = (read(&text, false), read(&text, true));
        assert!(quick.0.len() > 160 && quick.1.len() > 300);
        assert!(quick == full, "{header:?} {rest:?}");
    }
}

#[test]
fn a_lost_row_spoils_only_its_own_grid() {
    let rows = rows(PUZZLE, " ");
    for (between_bands, between_grids) in
        [("", "\n"), ("\n", "\n"), ("--+--\n", "\n"), ("", "===\n")]
    {
        let grid = |lost: usize| {
            let row = |(place, row): (usize, &String)| {
                format!(
                    "{}{}",
                    if place == lost { "" } else { row },
                    if place == 2 || place == 5 { between_bands } else { "" }
                )
            };
            rows.iter().enumerate().map(row).collect::<String>()
        };
        for lost in 0..9 {
            let text = [grid(9), grid(lost), grid(9)].join(between_grids);
            read(text).is(&[Ok(PUZZLE), Err("has 8 rows"), Ok(PUZZLE)]);
        }
    }
    let unbroken = rows.concat() + &rows[1..].concat() + &rows.concat();
    read(unbroken).is(&[Err("a row is missing or extra"); 3]);
    read(rows.concat().repeat(2500)).is(&[Ok(PUZZLE); 2500]);
}

#[test]
fn an_empty_row_of_a_sheet_is_blanks_or_a_gap_and_never_a_guess() {
    let puzzle = ".".repeat(9) + &PUZZLE[9..];
    let sheet = |puzzle: &str| rows(puzzle, ",").concat().replace('.', "");
    let gap = ",,,,,,,,\n";
    read(sheet(&puzzle)).is(&[Ok(&puzzle)]);
    read([sheet(PUZZLE), sheet(&puzzle), sheet(PUZZLE)].join(gap)).is(&[
        Ok(PUZZLE),
        Ok(&puzzle),
        Ok(PUZZLE),
    ]);
    read(sheet(&puzzle) + gap).is(&[Err("unclear where each grid begins"); 2]);
}

#[test]
fn sizes_may_be_mixed_but_a_cut_line_is_no_small_grid() {
    let (tiny, small) = (".....13.24...3..", "24..1.1....3..2.51.3.6.....16.6.4.3.");
    read(format!("{tiny}\n{PUZZLE}\n{small}\n")).is(&[Ok(tiny), Ok(PUZZLE), Ok(small)]);
    read(format!("{PUZZLE}\n{tiny}")).is(&[Ok(PUZZLE), Err("16 cells, 81 expected")]);
    read(format!("{PUZZLE}\n{}\n", &PUZZLE[..36])).is(&[Ok(PUZZLE), Err("36 cells, 81 expected")]);
}

#[test]
fn every_shape_is_read_in_every_layout() {
    let mut random = Random::new(4);
    for (box_rows, box_columns) in
        [(2, 2), (2, 3), (3, 2), (2, 4), (2, 5), (3, 4), (2, 6), (4, 4), (4, 5), (5, 5)]
    {
        let shape = Shape::new(box_rows, box_columns).unwrap();
        let mut grid = ludograph_sudoku::symmetry::shifted_grid(shape);
        grid = ludograph_sudoku::symmetry::Symmetry::random(shape, &mut random).grid(&grid);
        grid.cells_mut().iter_mut().for_each(|cell| *cell *= u8::from(random.below(4) > 0));
        let text = grid.to_string();
        let numbers: Vec<&[u8]> = grid.cells().chunks(shape.side()).collect();
        let lines = |between: &str| {
            numbers
                .iter()
                .map(|row| format!("{row:?}\n").replace(['[', ']'], "").replace(", ", between))
                .collect::<String>()
        };
        let marks = Puzzle::from(grid.clone()).candidates().to_string();
        read(&marks).is(&[Ok(&marks)]);
        for written in [
            text.clone(),
            rows(&text, "").concat(),
            rows(&text, " ").concat(),
            lines(" "),
            lines(";"),
            format!("{numbers:?}"),
        ] {
            let mut records = Records::new(false);
            let mut reader =
                open(Source::from_bytes("-", &*written).unwrap(), &Hints::default()).unwrap();
            reader.read(9).unwrap().unwrap().parse(&mut records);
            assert_eq!(records.good, [grid.clone().into()], "{written}");
        }
    }
}

#[test]
fn hints_settle_what_is_ambiguous() {
    let with = |text: &str, hints| read_with("-", text.as_bytes(), hints);
    let number = PUZZLE.replace('.', "0").trim_start_matches('0').to_owned();
    read(&number).is(&[Err("--pad-zeros")]);
    with(&number, Hints { pad_zeros: true, ..Hints::default() }).is(&[Ok(PUZZLE)]);

    let document = format!(r#"{{"train": ["{PUZZLE}", "{PUZZLE}"], "test": ["{PUZZLE}"]}}"#);
    read(&document).is_refused("train and test hold puzzles; choose one with --member");
    with(&document, Hints { member: Some("test".into()), ..Hints::default() }).is(&[Ok(PUZZLE)]);

    let pairs = format!("{PUZZLE}\n{SOLUTION}\n").repeat(2);
    read(&pairs).is(&[Ok(PUZZLE); 2]);
    with(&pairs, Hints { format: Some(Format::Lines), ..Hints::default() }).is(&[
        Ok(PUZZLE),
        Ok(SOLUTION),
    ]
    .repeat(2));

    let wide = format!("3,{},5\n", rows(PUZZLE, ",").concat().trim().replace('\n', ","));
    read(&wide).is_refused("--column 2-82");
    with(&wide, Hints { column: Some("2-82".into()), ..Hints::default() }).is(&[Ok(PUZZLE)]);
}

#[test]
fn a_damaged_puzzle_does_not_give_way_to_its_solution() {
    for delimiter in [",", " ", "\t"] {
        read(format!("{}{delimiter}{SOLUTION}\n", &PUZZLE[1..])).is(&[Err("80 cells")]);
    }
}

#[test]
fn a_lost_line_end_loses_no_puzzle() {
    read(format!("{PUZZLE}\n{PUZZLE} {PUZZLE}\n")).is(&[Ok(PUZZLE), Err("2 puzzles on one line")]);
}

#[test]
fn numbered_columns_are_read_in_the_order_of_their_numbers() {
    let names: [fn(usize) -> String; 2] =
        [|cell| format!("cell_{cell}"), |cell| format!("r{}c{}", cell / 9, cell % 9)];
    for name in names {
        let mut columns: Vec<_> = PUZZLE
            .chars()
            .enumerate()
            .map(|(cell, symbol)| (name(cell), symbol.to_string()))
            .collect();
        columns.sort_by(|a, b| b.cmp(a));
        let (header, row): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        read(format!("{}\n{}\n", header.join(","), row.join(","))).is(&[Ok(PUZZLE)]);
    }
}

#[test]
fn a_spreadsheet_error_is_no_comment() {
    read(format!("#N/A\t{PUZZLE}\n#2\t{PUZZLE}\n3\t{PUZZLE}\n")).is(&[Ok(PUZZLE); 2]);
}

#[test]
fn limits_refuse() {
    read("[".repeat(100_000)).is_refused("no puzzles");
    read(format!(r#"{{"a": {}}}"#, "[".repeat(100_000))).is_refused("nested more than 64 deep");
    read(format!("{PUZZLE}\n{}", "1".repeat(LINE_LIMIT + 1))).is_refused("line 2: no line end");
    read(format!("puzzle{}\n{PUZZLE}\n", ",name".repeat(3000))).is_refused("3001 columns");

    let mut nested = PUZZLE.as_bytes().to_vec();
    for layers in 1..=5 {
        nested = zstd::encode_all(&nested[..], 1).unwrap();
        assert_eq!(
            read(&nested).refusal.is_some_and(|cause| cause.contains("4 layers")),
            layers == 5
        );
    }

    let mut bomb = zstd::Encoder::new(Vec::new(), 1).unwrap();
    bomb.write_all(&[&[b'#'; 1 << 20][..], b"\n"].concat()).unwrap();
    let bomb = [
        zstd::encode_all(format!("{PUZZLE}\n").repeat(9).as_bytes(), 1).unwrap(),
        bomb.finish().unwrap().repeat(10_000),
    ];
    read(bomb.concat()).is_refused("unpacks past the limit");
}
