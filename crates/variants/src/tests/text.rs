use ludograph_base::{Budget, Random};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::parse;
use crate::{Kind, Mark, Search, Variant, is_variant};

fn refusal(text: &str) -> String {
    text.parse::<Variant>().expect_err(text).to_string()
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// An empty 9x9 grid of f-puzzles, with these keys too.
fn fpuzzles(keys: Value) -> String {
    let mut puzzle = json!({"size": 9, "grid": vec![vec![json!({}); 9]; 9]});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle.to_string()
}

fn packed(text: &str) -> String {
    lz_str::compress_to_base64(text)
}

/// Keys of f-puzzles, each with the ISS string that says the same.
fn equivalents() -> Vec<(Value, &'static str)> {
    let (line, pair) = (json!([{"lines": [["R1C1", "R1C2", "R2C3"]]}]), ["R1C1", "R1C2"]);
    vec![
        (json!({"killercage": [{"cells": pair, "value": "12"}]}), ".Cage~12~R1C1~R1C2"),
        (json!({"killercage": [{"cells": pair}]}), ".Cage~0~R1C1~R1C2"),
        (json!({"extraregion": [{"cells": pair}]}), ".AllDifferent~R1C1~R1C2"),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": line[0]["lines"]}]}),
            ".Arrow~R1C1~R1C2~R2C3",
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2"]]}]}),
            ".PillArrow~2~R1C1~R1C2~R2C2~R3C2",
        ),
        (json!({"thermometer": line}), ".Thermo~R1C1~R1C2~R2C3"),
        (json!({"whispers": line}), ".Whisper~R1C1~R1C2~R2C3"),
        (json!({"renban": line}), ".Renban~R1C1~R1C2~R2C3"),
        (json!({"palindrome": line}), ".Palindrome~R1C1~R1C2~R2C3"),
        (json!({"betweenline": line}), ".Between~R1C1~R1C2~R2C3"),
        (json!({"lockout": line}), ".Lockout~4~R1C1~R1C2~R2C3"),
        (json!({"modularline": line}), ".Modular~3~R1C1~R1C2~R2C3"),
        (json!({"entropicline": line}), ".Entropic~R1C1~R1C2~R2C3"),
        (json!({"regionsumline": line}), ".RegionSumLine~R1C1~R1C2~R2C3"),
        (json!({"zipperline": line}), ".Zipper~R1C1~R1C2~R2C3"),
        (json!({"doublearrow": line}), ".DoubleArrow~R1C1~R1C2~R2C3"),
        (json!({"difference": [{"cells": pair}]}), ".WhiteDot~R1C1~R1C2"),
        (json!({"ratio": [{"cells": pair}]}), ".BlackDot~R1C1~R1C2"),
        (
            json!({"xv": [{"cells": pair, "value": "V"}], "negative": ["xv"]}),
            ".StrictXV.V~R1C1~R1C2",
        ),
        (json!({"nonconsecutive": true}), ".AntiConsecutive"),
        (json!({"diagonal+": true, "diagonal-": false}), ".Diagonal~1"),
        (json!({"antiking": true, "antiknight": true}), ".AntiKing.AntiKnight"),
        (json!({"disjointgroups": true}), ".DisjointSets"),
        (json!({"odd": [{"cell": "R2C1"}]}), ".~R2C1_1_3_5_7_9"),
        (
            json!({"littlekillersum": [{"cells": ["R1C2", "R2C1"], "value": 5}]}),
            ".LittleKiller~5~R1C2",
        ),
        (
            json!({"sandwichsum": [{"cell": "R3C0", "value": "0"}, {"cell": "R4C0"}]}),
            ".Sandwich~0~R3",
        ),
        (json!({"xsum": [{"cell": "R10C2", "value": "9"}]}), ".XSum~C2~~8.XSum~C2~~9"),
        (json!({"skyscraper": [{"cell": "R2C10", "value": "3"}]}), ".Skyscraper~R2~~3"),
        (json!({"maximum": [{"cell": "R1C1"}]}), ".GreaterThan~R1C1~R1C2~R2C1"),
        (
            json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R5C5"]}]}),
            ".SameValues~2~R1C1~R5C5",
        ),
        (json!({"rowindexer": [{"cells": pair}]}), ".Indexing~R~R1C1~R1C2"),
        (
            json!({"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [1, 7]}]}),
            ".Quad~R1C1~1~7",
        ),
    ]
}

#[test]
fn both_encodings_give_the_same_rules() {
    for (keys, iss) in equivalents() {
        assert_eq!(parse(&fpuzzles(keys)), parse(iss), "{iss}");
    }
}

#[test]
fn links_and_payloads_give_what_they_carry() {
    let (iss, json) = (".Cage~12~R1C1~R1C2", fpuzzles(equivalents().swap_remove(0).0));
    let payload = packed(&json);
    assert!(payload.contains('+') || payload.contains('/'));
    for text in [
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}&mode=x", encoded(iss)),
        " .Cage ~12~R1C1\n~r1c2.. ".into(),
        payload.trim_end_matches('=').replace('+', " "),
        format!("{payload}=="),
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!("f-puzzles.com/?load={}", encoded(&payload)),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!("https://beta.sudokupad.app/fpuz{}", encoded(&payload)),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload}"),
    ] {
        assert!(is_variant(text.as_bytes()), "{text}");
        assert_eq!(parse(&text), parse(iss), "{text}");
    }
}

#[test]
fn plain_puzzles_and_other_links_are_no_variants() {
    let dots = ".".repeat(81);
    for text in [
        &dots,
        ".A..B.C....G.DEF",
        ".abcdef.",
        ".1~~2~~~3~~~4~~~",
        "https://example.org/?q=1",
        "{}",
        "",
    ] {
        assert!(!is_variant(text.as_bytes()), "{text}");
    }
}

#[test]
fn a_dot_exempts_its_pair_in_f_puzzles_but_not_in_iss() {
    let exempt = |puzzle: Variant| {
        let negative = Kind::Unmarked(vec![Mark::WHITE]);
        puzzle.rules().iter().find(|rule| rule.kind == negative).unwrap().cells.clone()
    };
    let keys = json!({"nonconsecutive": true, "ratio": [{"cells": ["R1C1", "R1C2"]}]});
    assert_eq!(exempt(parse(&fpuzzles(keys))), [0, 1]);
    assert!(exempt(parse(".BlackDot~R1C1~R1C2.AntiConsecutive")).is_empty());
}

#[test]
fn only_given_digits_and_marks_are_clues() {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0] = vec![
        json!({"value": 1, "given": true}),
        json!({"value": 2}),
        json!({"givenPencilMarks": [2, 3], "region": 0}),
        json!({"centerPencilMarks": [4]}),
    ];
    grid[1][1] = json!({"region": 1});
    let iss = ".Shape~4x4.NoBoxes.Jigsaw~0001011122332233.~R1C1_1~R1C3_2_3";
    assert_eq!(parse(&json!({"size": 4, "grid": grid}).to_string()), parse(iss));
}

#[test]
fn what_is_left_out_is_mentioned() {
    let line = json!([["R1C1", "R1C2"]]);
    let keys = json!({
        "ruleset": "Lines are prime.",
        "renban": [{"lines": line}],
        "line": [{"lines": line}, {"lines": line}, {"lines": line, "fromConstraint": "Renban"}],
        "text": [{"cells": ["R1C1"], "value": ">"}],
    });
    let notes = "ignored drawings: 2 lines, 1 text; rules in prose were not read";
    assert_eq!(parse(&fpuzzles(keys)).notes().as_deref(), Some(notes));
    assert_eq!(parse(&fpuzzles(json!({"title": "A", "line": []}))).notes(), None);
}

#[test]
fn sudokupad_gives_digits_and_regions_but_no_drawings() {
    let mut cells = vec![vec![json!({}); 4]; 4];
    cells[0][1] = json!({"value": 3});
    let boxes = (0..4).map(|n| [0, 1, 2, 3].map(|at| [n / 2 * 2 + at / 2, n % 2 * 2 + at % 2]));
    let mut puzzle = json!({"cells": cells, "regions": boxes.collect::<Vec<_>>()});
    let link = |puzzle: &Value| format!("https://sudokupad.app/scl{}", packed(&puzzle.to_string()));
    assert_eq!(parse(&link(&puzzle)), parse(".Shape~4x4.~R1C2_3"));
    puzzle["lines"] = json!([{"wayPoints": []}]);
    assert!(refusal(&link(&puzzle)).contains("drawings, not rules"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        (".Doppelganger", "the rule \"Doppelganger\" is not supported"),
        (".Or.~R1C1_1.~R1C1_2.End", "the rule \"Or\" is not supported"),
        (".Shape~6x8", "the Shape \"6x8\" is not supported"),
        (".Shape~9x9~0-8", "the Shape \"9x9~0-8\" is not supported"),
        (".Shape~17x17", "grids run from 4x4 to 16x16"),
        (".Cage~x~R1C1", "\".Cage~x~R1C1\": \"x\" is not a whole number"),
        (".Thermo~R1C1~R1Ca", "\"R1Ca\" is no cell of the grid"),
        (".~R1C1_10", "the digit 10 is not from 1 to 9"),
        (".X~R1C1~R5C5", "no two of its cells share an edge"),
        (&".Thermo~R1C1~R1C2".repeat(4000), "at most 10000 rules"),
        (&fpuzzles(json!({"knightmare": true})), "the rule \"knightmare\" is not supported"),
        (&fpuzzles(json!({"negative": ["arrow"]})), "the negative rule \"arrow\""),
        (
            &fpuzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "<5"}]})),
            "\"<5\" is not a whole",
        ),
        ("https://sudokupad.app/abc123", "needs its site"),
        ("https://f-puzzles.com/?id=abc123", "needs its site"),
        (&packed(&fpuzzles(json!({})))[..30], "the payload is cut short"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_payload_is_unpacked_as_the_library_packed_it_up_to_the_limit() {
    let mut random = Random::new(1);
    for length in (0..60).chain([5000]) {
        let symbols = ['a', 'a', 'b', 'é', '数', '😀'];
        let title: String = (0..length).map(|_| symbols[random.below(6)]).collect();
        let unknown = fpuzzles(json!({"title": title, format!("z{title}"): true}));
        assert_eq!(refusal(&packed(&unknown)), refusal(&unknown));
    }
    let bomb = packed(&format!("{{\"{}", "a".repeat(1 << 20)));
    assert_eq!(refusal(&bomb), "the payload unpacks to more than 1048576 characters");
}

/// Damages sound texts at random. `LUDOGRAPH_FUZZ` sets the number of rounds for a longer run.
#[test]
fn damaged_texts_are_refused_or_solved_rightly() {
    let rounds = std::env::var("LUDOGRAPH_FUZZ").map_or(6000, |rounds| rounds.parse().unwrap());
    let lines = include_str!("random.csv").lines().skip(1);
    let iss: Vec<String> = lines.map(|line| line.split(',').next().unwrap().into()).collect();
    let json: Vec<String> = equivalents().into_iter().map(|pair| fpuzzles(pair.0)).collect();
    let payloads = json.iter().map(|json| packed(json)).collect();
    let (seeds, mut random, mut read) = ([iss, json, payloads], Random::new(1), [0; 3]);
    let words = [
        "0",
        "-1",
        "99999",
        "2147483647",
        "~",
        ".",
        "~R1C1",
        "~~",
        "_",
        "é",
        "null",
        "[]",
        "%",
        ".Shape~4x4",
        ".Shape~16x16",
    ];
    for round in 0..rounds {
        let seeds = &seeds[round % 3];
        let mut text = seeds[random.below(seeds.len())].clone().into_bytes();
        for _ in 0..1 + random.below(3) {
            let other = seeds[random.below(seeds.len())].as_bytes();
            let (at, from) = (random.below(text.len()), random.below(other.len()));
            // A changed digit often leaves a sound text, which then reaches the solver.
            if random.below(3) > 0
                && let Some(digit) = text[at..].iter_mut().find(|byte| byte.is_ascii_digit())
            {
                *digit = b'0' + random.below(10) as u8;
                continue;
            }
            let end = text.len().min(at + [0, 1, 1, 5][random.below(4)]);
            let new = match random.below(3) {
                0 => words[random.below(words.len())].as_bytes(),
                1 => &other[from..from + 1],
                _ => &other[from..other.len().min(from + random.below(30))],
            };
            text.splice(at..end, new.iter().copied());
        }
        if let Ok(puzzle) = String::from_utf8_lossy(&text).parse::<Variant>() {
            let outcome = Search::new(1, Budget::unlimited()).with_max_guesses(60).run(&puzzle);
            assert!(outcome.solution.is_none_or(|grid| puzzle.is_solved_by(&grid.0)), "{puzzle:?}");
            assert!(!puzzle.figure(None).elements.is_empty());
            read[round % 3] += 1;
        }
    }
    assert!(read[0] > rounds / 50 && read[1] > rounds / 50, "{read:?}");
}
