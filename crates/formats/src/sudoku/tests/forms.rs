//! Forms that wrap a grid in something else: frames, ids, LaTeX, posts and prompts.

use ludograph_sudoku::symmetry::{Symmetry, shifted_grid};

use super::*;
use crate::sudoku::notation::Notation;

const OTHER: &str =
    "9.6.......7...1.2.2..6..91...4.2...1.6..5..4.1.9......49....1...879....5...84...6";
const SHAPES: [(usize, usize); 11] =
    [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (5, 2), (3, 4), (4, 3), (2, 6), (4, 4)];

/// The puzzles with their shapes. Every record must be sound.
#[track_caller]
fn grids(text: &str) -> Vec<Grid> {
    let mut records = Records::new(false);
    let reader = open(Source::from_bytes("-", text).unwrap(), &Hints::default());
    let mut reader = reader.unwrap_or_else(|error| panic!("{error}\n{text}"));
    while let Some(chunk) = reader.read(9).unwrap() {
        chunk.parse(&mut records);
    }
    assert!(records.faults.is_empty(), "{:?}\n{text}", records.faults);
    records.good.iter().map(|puzzle| puzzle.givens().unwrap().clone()).collect()
}

/// A grid with so few givens that they seldom clash in boxes of another shape.
fn sparse((rows, columns): (usize, usize), random: &mut Random) -> Grid {
    let shape = Shape::new(rows, columns).unwrap();
    let mut grid = Symmetry::random(shape, random).grid(&shifted_grid(shape));
    let highest = grid.cells().iter().position(|&digit| usize::from(digit) == shape.side());
    for (place, cell) in grid.cells_mut().iter_mut().enumerate() {
        *cell *= u8::from(random.below(4) == 0 || Some(place) == highest);
    }
    grid
}

/// What stands at a row's ends, between cells, between boxes, between rows and between bands.
type Style = [&'static str; 6];

fn drawn(grid: &Grid, [left, right, cells, boxes, rows, bands]: Style, blank: &str) -> String {
    let (shape, symbols) = (grid.shape(), grid.to_string());
    let symbols: Vec<String> = symbols.chars().map(|c| c.to_string().replace('.', blank)).collect();
    let row = |row: &[String]| {
        let parts: Vec<String> = row.chunks(shape.box_columns()).map(|b| b.join(cells)).collect();
        format!("{left}{}{right}\n", parts.join(boxes))
    };
    let lines: Vec<String> = symbols.chunks(shape.side()).map(row).collect();
    lines.chunks(shape.box_rows()).map(|band| band.join(rows)).collect::<Vec<_>>().join(bands)
}

fn as_prompts(prompts: &[String]) -> String {
    prompts.iter().map(|text| format!("{}\n", serde_json::json!({"id": 1, "task": text}))).collect()
}

#[test]
fn a_frame_states_the_shape_of_the_boxes() {
    let styles: [(Style, &str); 9] = [
        (["", "", " ", " | ", "", "------+------\n"], "."),
        (["| ", " |", " ", " | ", "", "+-----+-----+\n"], "0"),
        (["| ", " |", " ", " | ", "", "+-----+-----+\n"], "_"),
        (["", "", "", "|", "", "---+---\n"], "."),
        (["", "", " ", " | ", "", ""], "."),
        (["", "", " ", "  ", "", "\n"], "."),
        (["", "", " ", " ", "", "-----------\n"], "."),
        (["║ ", " ║", " │ ", " ║ ", "╟───┼───╫───╢\n", "╠═══╪═══╬═══╣\n"], " "),
        (["| ", " |", " | ", " | ", "+---+---+---+\n", "+===+===+===+\n"], "."),
    ];
    let mut random = Random::new(5);
    for ((style, blank), (rows, columns)) in styles.iter().flat_map(|s| SHAPES.map(|b| (*s, b))) {
        // One file may hold boxes of both shapes.
        let puzzles = [(rows, columns), (columns, rows)].map(|shape| sparse(shape, &mut random));
        let texts = puzzles.each_ref().map(|grid| drawn(grid, style, blank));
        assert_eq!(grids(&texts.join("\n\n")), puzzles, "{}", texts.join("\n\n"));
        let prompts = texts.each_ref().map(|text| format!("Solve this:\n{text}Thank you."));
        assert_eq!(grids(&as_prompts(&prompts)), puzzles, "{}", prompts.concat());
    }
    let tall = sparse((3, 2), &mut random);
    let field = format!("id,puzzle\n1,\"{}\"\n", drawn(&tall, styles[0].0, "."));
    assert_eq!(grids(&field), [tall]);
}

#[test]
fn lines_that_make_no_boxes_state_nothing() {
    let wide = shifted_grid(Shape::new(2, 3).unwrap());
    let rows = rows(&wide.to_string(), " ");
    let with_bars: Vec<String> =
        rows.iter().map(|row| format!("{}| {}", &row[..6], &row[6..])).collect();
    for (rows, between) in [(rows, "\n"), (with_bars, "------+------\n")] {
        let text = [rows[..3].concat(), rows[3..].concat()].join(between);
        assert_eq!(grids(&text), std::slice::from_ref(&wide));
    }
}

#[test]
fn solo_ids_are_read_alone_in_links_and_in_tables() {
    let mut random = Random::new(6);
    let puzzles: Vec<Grid> = SHAPES.iter().map(|&shape| sparse(shape, &mut random)).collect();
    let ways: [fn(String) -> String; 6] = [
        |id| id,
        |id| id.replace(':', "r2de:") + " # hard",
        |id| format!("https://example.org/js/solo.html#{}", id.replace(':', "%3A")),
        |id| format!("7,{id},easy"),
        |id| format!("{{\"game_id\": \"{id}\"}}"),
        |id| format!("Game ID: {id}"),
    ];
    for way in ways {
        let text: String = puzzles.iter().map(|grid| way(tatham::id(grid)) + "\n").collect();
        assert_eq!(grids(&text), puzzles, "{text}");
    }
    read("2x2:a1b2c3d4b\n").is(&[Ok(".1..2...3....4..")]);
    assert_eq!(grids("2x3:z1_2h\n")[0].shape(), Shape::new(2, 3).unwrap());
    read("3x3:zzzc\n3x3x:zzzc\n9j:zzzc,abc\n3x3:zzzb\n3x3:zzzd\n3x3:zzzb10\n").is(&[
        Ok(&".".repeat(81)),
        Err("X Sudoku"),
        Err("jigsaw"),
        Err("80 cells, 81 expected"),
        Err("more than 81"),
        Err("cell 81"),
    ]);
    read(format!("9x9:{PUZZLE}\n3x3:{}\n", PUZZLE.replace('.', "x"))).is(&[Ok(PUZZLE); 2]);
}

#[test]
fn digits_that_hodoku_marks_as_placed_are_no_givens() {
    let played = format!("+6+9{}+7", &PUZZLE[2..80]);
    for line in
        [format!(":0100:3:{played}:312 413 514:318::"), played.clone(), format!("1,{played}")]
    {
        read(format!("{line}\n{line}\n")).is(&[Ok(PUZZLE); 2]);
    }
    read(format!("{played}\n{}\n", &played[..82])).is(&[Ok(PUZZLE), Err("80 cells")]);
}

#[test]
fn latex_tables_are_read() {
    let mut random = Random::new(7);
    for shape in SHAPES {
        let (grid, (rows, columns)) = (sparse(shape, &mut random), shape);
        let plain = drawn(&grid, ["", " \\\\", " & ", " & ", "", "\\hline\n"], "");
        let fancy = [
            "\\textbf{",
            "} \\\\[2pt] % a row",
            "}&\\cellcolor{gray!20}{",
            "}&{",
            "\\hline",
            "\\Xhline{2pt}",
        ];
        let boxes = format!("*{{{rows}}}{{*{{{columns}}}{{p{{1em}}|}}|}}");
        for text in [
            format!(
                "\\begin{{tabular}}{{{}}}\n{plain}\\end{{tabular}}",
                "c".repeat(rows * columns)
            ),
            format!(
                "$\\begin{{array}}{{{boxes}}}{}\\end{{array}}$",
                plain.replace("\\hline", "").replace('\n', " ")
            ),
            format!(
                "\\documentclass{{article}}\n\\begin{{document}}\nIn 2020 & later:\n\
                 \\begin{{tabular}}{{lr}}a & 1\\\\b & 2\\end{{tabular}}\n\
                 \\begin{{tabular}}[t]{{||{boxes}}}\\hline\n{}\\end{{tabular}}\n\\end{{document}}\n",
                drawn(&grid, fancy, "\\phantom{0}")
            ),
            plain,
        ] {
            assert_eq!(grids(&text), std::slice::from_ref(&grid), "{text}");
        }
    }
    let package = drawn(&PUZZLE.parse().unwrap(), ["|", "|.", "|", "|", "", ""], " ");
    read(format!("\\begin{{sudoku-block}}\n{package}\\end{{sudoku-block}}\n").repeat(2))
        .is(&[Ok(PUZZLE); 2]);
    let short = package.replacen("| |", "|", 1);
    read(format!("\\begin{{sudoku}}\n{short}\\end{{sudoku}}\n"))
        .is(&[Err("line 2: a row of 8 cells")]);
    read("\\begin{document}\nNo grid.\n\\end{document}\n").is_refused("LaTeX, but with no grid");
}

#[test]
fn forum_posts_are_read_without_their_markup() {
    let framed = drawn(&PUZZLE.parse().unwrap(), ["| ", " |", " ", " | ", "", "+---+---+\n"], ".");
    for body in [format!("{PUZZLE}\n"), rows(PUZZLE, "").concat(), framed] {
        let quoted =
            |mark: &str| body.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
        for post in [
            quoted("> "),
            format!(
                "On 2 May 2020, Ann wrote:\n> Try this one.\n>\n{}\nToo hard for me!\n",
                quoted("> >")
            ),
            format!("[code]\n{body}[/code]\n"),
            format!(
                "Re: Hard ones\nby Ann » Tue Mar 03, 2020 9:12 pm\n\nCode: Select all\n{body}\nCheers\n"
            ),
            format!(
                "[quote=\"Ann\"]Rated 7.2, I think.[CODE]{}[/CODE][/quote]Any ideas?",
                body.trim_end()
            ),
            format!("<pre>{}</pre>\n", body.replace('5', "<b>5</b>")),
        ] {
            read(&post).is(&[Ok(PUZZLE)]);
        }
    }
    read(format!("> {PUZZLE}\n> {}\n", &PUZZLE[1..])).is(&[Ok(PUZZLE), Err("line 2: 80 cells")]);
    read(format!("note,puzzle\n\"a\n> [code]b\",{PUZZLE}\n")).is(&[Ok(PUZZLE)]);
}

#[test]
fn the_puzzle_is_found_inside_a_prompt() {
    let (zeros, spaced) = (PUZZLE.replace('.', "0"), rows(PUZZLE, " ").concat());
    let lists = format!("[[{}]]", rows(&zeros, ", ").concat().trim().replace('\n', "], ["));
    let labelled: String =
        (1..).zip(spaced.lines()).map(|(n, row)| format!("Row {n}: {row}\n")).collect();
    let table: String =
        rows(PUZZLE, " | ").iter().map(|row| format!("| {} |\n", row.trim())).collect();
    let prompts = [
        format!("Solve this 9x9 Sudoku (digits 1-9, 0 is empty): {zeros}"),
        format!("Solve {PUZZLE}. Reply with 81 digits."),
        format!("What is the solution of \"{zeros}\"?"),
        format!("<puzzle>{PUZZLE}</puzzle>"),
        format!("Complete it. {} Use each digit once.", zeros.replace("", " ")),
        format!("The board is {lists}. Fill it in."),
        format!("Board: {}\nReturn a list.", lists.replace("], ", "],\n ")),
        format!("Rules:\n1. Use 1, 2, 3, 4, 5, 6, 7, 8, 9.\n2. No repeats.\n\n```\n{spaced}```\n"),
        format!("Puzzle: {spaced}Answer:"),
        format!("请解这个数独：\n{}", spaced.replace('.', "*")),
        format!("Here are the rows.\n{labelled}"),
        format!("Here are the rows.\n{}", labelled.replace("Row ", "")),
        format!("Solve it. <grid>{}</grid>", spaced.trim()),
        format!("Solve this puzzle. {} Reply with digits.", spaced.trim()),
        format!("Here are the rows. {}", labelled.replace('\n', "; ")),
        format!(
            "A table follows.\n\n{table}\nAnswer in this form:\n{}",
            "x x x x x x x x x\n".repeat(9)
        ),
        format!("Solve by rows: {}", rows(PUZZLE, "").concat().trim().replace('\n', "/")),
    ];
    for prompt in &prompts {
        read(as_prompts(std::slice::from_ref(prompt))).is(&[Ok(PUZZLE)]);
        let field = prompt.replace('"', "\"\"");
        read(format!("prompt\n\"{field}\"\n")).is(&[Ok(PUZZLE)]);
        read(format!("task,solution\n\"{field}\",{SOLUTION}\n")).is(&[Ok(PUZZLE)]);
    }
    let example =
        format!("Example:\n{spaced}Its solution:\n{}Now yours:\n", rows(SOLUTION, " ").concat());
    let other = rows(OTHER, " ");
    read(as_prompts(&[
        format!("{example}{}", other.concat()),
        format!("Question: {PUZZLE}\nAnswer: {SOLUTION}"),
        format!("{example}{}", other[1..].concat()),
        format!("Which is harder, {PUZZLE} or {OTHER}?"),
        format!("Please solve this puzzle: {}", &zeros[1..]),
    ]))
    .is(&[Ok(OTHER), Ok(PUZZLE), Err("8 rows"), Err("2 puzzles"), Err("80 cells")]);
}

#[test]
fn a_full_stop_after_a_grid_is_no_cell_in_a_sentence() {
    read(format!("Solve this Sudoku: {PUZZLE}. Thanks\nPuzzle: {PUZZLE}.\n"))
        .is(&[Ok(PUZZLE), Err("82 cells")]);
}

#[test]
fn a_changed_puzzle_takes_the_old_ones_place_in_a_prompt() {
    let notation = Notation::learn(&[], false, &Hints::default());
    let prompt =
        |puzzle| format!("Use 1-9.\n{}Thanks.", rows(puzzle, " ").concat().replace('.', "_"));
    let (old, new) = (PUZZLE.parse().unwrap(), OTHER.parse().unwrap());
    assert_eq!(notation.rewrite(&[&prompt(PUZZLE)], &old, &new), [prompt(OTHER)]);
}

#[test]
fn a_labelled_solution_belongs_to_the_puzzle_above() {
    let spaced = [PUZZLE, SOLUTION].map(|grid| grid.replace("", " "));
    for pair in [
        format!("Puzzle: {PUZZLE}\nSolution: {SOLUTION}\n"),
        format!("Solution: {SOLUTION}\nPuzzle: {PUZZLE}\n"),
        format!("1. Puzzle: {PUZZLE}\n1. Solution: {SOLUTION}\nRating: easy, 25 clues\n"),
        format!("{PUZZLE}\n-> {SOLUTION}\n"),
        format!("Q: {PUZZLE}\nA: {SOLUTION}\n\n"),
        format!("Puzzle 7\nquiz={PUZZLE}\nRating: easy\nanswer={SOLUTION}\n"),
        format!("Input:{}\nOutput:{}\n", spaced[0], spaced[1]),
        format!("Puzzle:\n{PUZZLE}\nSolution:\n{SOLUTION}\n"),
        format!("Puzzle\t{PUZZLE}\nSolution\t{SOLUTION}\n"),
        format!("**Puzzle 1:** {PUZZLE}\n**Solution 1:** {SOLUTION}\n"),
    ] {
        read(&pair).is(&[Ok(PUZZLE)]);
        read(pair.repeat(3)).is(&[Ok(PUZZLE); 3]);
    }
    // A wrong solution is still no puzzle.
    read(format!("Puzzle: {OTHER}\nSolution: {SOLUTION}\n")).is(&[Ok(OTHER)]);
}

#[test]
fn rows_of_low_digits_are_no_small_grids() {
    let mut random = Random::new(8);
    for round in 0..48 {
        let mut grid = sparse((4, 4), &mut random);
        for _ in 0..1 + round % 12 {
            let row = grid.cells_mut().chunks_mut(16).nth(random.below(16)).unwrap();
            let full =
                std::array::from_fn::<u8, 16, _>(|cell| if cell < 4 { cell as u8 + 1 } else { 0 });
            row.copy_from_slice(&full);
            random.shuffle(row);
        }
        let numbers = |between: &str, blank: &str| {
            let cell = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
            let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
            grid.cells().chunks(16).map(row).collect::<String>()
        };
        let symbols = rows(&grid.to_string(), "").concat();
        for text in
            [numbers(",", ""), numbers(";", "0"), numbers("\t", ""), numbers(" ", "."), symbols]
        {
            assert_eq!(grids(&text), std::slice::from_ref(&grid), "{text}");
        }
    }
}

#[test]
fn a_header_without_rows_gives_no_rows() {
    for header in
        ["puzzle\n", "quizzes,solutions", "\"id\"\t\"Puzzle\"\r\n\r\n", "a,b\n", "id;grid\n;\n"]
    {
        read(header).is(&[]);
    }
    for text in ["hello\n".into(), "Hello, world\n".into(), format!("puzzle,\"note\n{PUZZLE},x\n")]
    {
        assert!(read(&text).complains(), "{text}");
    }
}
