use ludograph_base::Random;
use ludograph_sudoku::Shape;
use ludograph_sudoku::symmetry::{Symmetry, shifted_grid};

use super::{FirstDigit, Grid, final_grid};

/// Each row as `open`, its cells with `between` them, and `close`. A `#` is the row's number.
fn rows(grid: &Grid, open: &str, between: &str, close: &str) -> String {
    let text = grid.to_string();
    let row = |(cells, number): (&[u8], usize)| {
        let cells: Vec<_> = cells.iter().map(|&cell| char::from(cell).to_string()).collect();
        format!("{open}{}{close}", cells.join(between)).replace('#', &number.to_string())
    };
    text.as_bytes().chunks(grid.shape().side()).zip(1..).map(row).collect()
}

fn spaced(grid: &Grid) -> String {
    rows(grid, "", " ", "\n")
}

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

/// A grid in every style that is read.
fn styles(grid: &Grid) -> Vec<String> {
    let side = grid.shape().side();
    let numbers = (1..=side).map(|number| number.to_string()).collect::<Vec<_>>().join(" | ");
    let lists: Vec<&[u8]> = grid.cells().chunks(side).collect();
    let latex = rows(grid, "", " & ", " \\\\\n\\hline\n");
    let lines: Vec<_> = spaced(grid).lines().map(|line| format!("{line}\n")).collect();
    let bands = lines.chunks(grid.shape().box_rows()).map(<[_]>::concat).collect::<Vec<_>>();
    vec![
        grid.to_string(),
        format!("The completed grid is {grid}."),
        format!("**Answer (attempt 2):** `{grid}` ({} digits)", side * side),
        format!("$\\boxed{{\\text{{{grid}}}}}$"),
        spaced(grid),
        spaced(grid).replace('\n', "\r\n\r\n"),
        spaced(grid).replace('\n', "\\n"),
        bands.join("\n"),
        format!("```text\n{}```", bands.join("------+-------+------\n")),
        format!("{numbers}\n{}", bands.join("\n")),
        rows(grid, "", "", "\n"),
        rows(grid, "", "", " / "),
        rows(grid, "│ ", " │ ", " │\n├───┼───┤\n"),
        rows(grid, "Row #: ", ", ", ".\n"),
        rows(grid, "- **Row #** - [", ", ", "] ✓\n"),
        rows(grid, "**Row #:**\n", " ", "\nThat one was forced.\n\n"),
        rows(grid, "R#=", "", "; "),
        rows(grid, "#. ", " ", "\n"),
        rows(grid, "#) ", "", "\n"),
        rows(grid, "Zeile #: ", " ", "\n"),
        rows(grid, "第#行：", "，", "\n"),
        rows(grid, "> (", ", ", "),\n"),
        format!("| | {numbers} |\n|:-:|:-:|\n{}", rows(grid, "| **#** | ", " | ", " |\n")),
        format!("| Row | {numbers} |\n|---|\n{}", rows(grid, "| R# | __", "__ | __", "__ |\n")),
        format!("| {numbers} |\n|---|\n{}", rows(grid, "| ", " | ", " |\n")),
        format!("\\[\\begin{{array}}{{|*{{9}}{{c|}}}}\\hline\n{latex}\\end{{array}}\\]"),
        format!("\\boxed{{\\begin{{bmatrix}}{}\\end{{bmatrix}}}}", latex.replace('\n', " ")),
        rows(grid, "\\mathbf{", "} & \\textcolor{red!50}{", "} \\\\ \\cline{1-3}\n"),
        rows(grid, "<tr>\n  <td>", "</td>\n  <td class=\"c2\">", "</td>\n</tr>\n"),
        format!("```json\n{{\"solution\": {lists:?}, \"confidence\": 0.95}}\n```"),
        format!("{lists:#?}"),
        format!("{{{}}}", rows(grid, "\"#\": [", ", ", "], ")),
        format!("{{\"why\": \"r1c1 is forced\", \"answer\": {:?}}}", spaced(grid)),
        rows(grid, "", "&", "\\\\[2pt]\n"),
        format!("{:#?}", grid.cells()),
        format!("{{{}}}", rows(grid, "\"row_#\": [\"", "\", \"", "\"], ")),
        format!("array([{}])", rows(grid, "[", " ", "]\n ")),
        lists.iter().map(|row| format!("{row:?}\n").replace(['[', ']', ','], "")).collect(),
    ]
}

/// A puzzle, its solution, and that solution with one digit changed.
fn example(side: usize, random: &mut Random) -> (Grid, Grid, Grid) {
    let shape = Shape::with_side(side).unwrap();
    let right = Symmetry::random(shape, random).grid(&shifted_grid(shape));
    let (mut puzzle, mut wrong) = (right.clone(), right.clone());
    puzzle.cells_mut().iter_mut().for_each(|cell| *cell *= random.below(2) as u8);
    let cell = &mut wrong.cells_mut()[random.below(shape.cells())];
    *cell = *cell % side as u8 + 1;
    (puzzle, right, wrong)
}

fn read(response: &str, puzzle: &Grid) -> Option<Grid> {
    final_grid(response, &puzzle.clone().into(), FirstDigit::One).ok()
}

#[test]
fn every_style_is_read_in_every_size() {
    let mut random = Random::new(1);
    for side in [4, 6, 9, 9, 9, 12, 16, 25] {
        let (puzzle, right, _) = example(side, &mut random);
        for response in styles(&right) {
            assert_eq!(read(&response, &puzzle).as_ref(), Some(&right), "{response}");
        }
    }
}

#[test]
fn the_last_attempt_counts_whichever_is_right() {
    let (puzzle, right, wrong) = example(9, &mut Random::new(2));
    let unmarked = |grid| styles(grid).into_iter().filter(|style| !style.contains("boxed"));
    for (earlier, last) in [(&right, &wrong), (&wrong, &right)] {
        for before in unmarked(earlier) {
            for after in styles(last) {
                let response = format!("{before}\n\nWait, column 4 has two 7s.\n{after}\nDone!");
                assert_eq!(read(&response, &puzzle).as_ref(), Some(last), "{response}");
            }
        }
        let (earlier_text, last_text) = (spaced(earlier), spaced(last));
        for response in [
            format!("{earlier_text}\n{last_text}"),
            format!("{}\n{last_text}", first_lines(&earlier_text, 4)),
            format!("<think><answer>{earlier}</answer></think>{last}"),
            format!("{earlier}\nNo:\n{}\n{}", &last.to_string()[..50], &last.to_string()[50..]),
            format!("{earlier}</think>\n{last}"),
            format!("{last}\n<reasoning>{earlier}</reasoning>"),
            format!("<answer>{earlier}</answer> No: <ANSWER>\n{last_text}</ANSWER> Not {earlier}."),
            format!("I use <answer> tags. {earlier} <answer>{last}"),
            format!("<answer>{last}</answer> is in <answer></answer> tags, unlike {earlier}"),
            format!("\\boxed{{{earlier}}}, or rather \\boxed{{{last}}}, with \\boxed{{5}} first"),
            format!("{earlier}\nFixing box 2 in row 3: {last}"),
        ] {
            assert_eq!(read(&response, &puzzle).as_ref(), Some(last), "{response}");
        }
    }
}

#[test]
fn the_puzzle_and_checks_after_the_answer_change_nothing() {
    let (puzzle, right, _) = example(9, &mut Random::new(3));
    let by_columns: Vec<u8> = (0..81).map(|cell| right.cells()[cell % 9 * 9 + cell / 9]).collect();
    let by_columns = Grid::new(right.shape(), &by_columns).unwrap();
    let checked = |open| rows(&right, open, ",", " ✓\n");
    for after in [
        format!("The puzzle was {puzzle}."),
        format!("From:\n{}", spaced(&puzzle).replace('.', "_")),
        format!("From:\n{}", rows(&puzzle, "# | ", " ", "\n").replace('.', "0")),
        "Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9.".into(),
        "Sums: 45, 45, 45, 45, 45, 45, 45, 45, 45".into(),
        "1. All 81 cells of the 9x9 grid are filled.\n2. r1c2 = 5 and r3c4 = 7.".into(),
        first_lines(&checked("Row #: "), 7),
        first_lines(&rows(&right, "Row #: ", " ", "\n"), 2),
        rows(&right, "Row #: ", ",", " → 1,2,3,4,5,6,7,8,9 ✓\n"),
        rows(&by_columns, "Column #: ", ", ", "\n"),
        format!("Columns:\n{}", rows(&by_columns, "#. ", " ", "\n")),
        "Row 1: 1,2,3,4,5,6,7,8,9 ✓\n".repeat(9),
        "This box is fine:\n5 3 4\n6 7 2\n1 9 8\n".repeat(9),
        "Here a 5 is forced, because the other cells of the row see one.\n".repeat(100),
    ] {
        for answer in styles(&right) {
            let response = format!("{}\nSolved:\n{answer}\n\n{after}", spaced(&puzzle));
            assert_eq!(read(&response, &puzzle).as_ref(), Some(&right), "{response}");
        }
    }
}

#[test]
fn an_abandoned_grid_does_not_stand_in_for_a_broken_one() {
    let (puzzle, right, _) = example(9, &mut Random::new(4));
    let (text, line) = (spaced(&right), right.to_string());
    let labelled = rows(&right, "Row #: ", " ", "\n");
    for broken in [
        line[..80].into(),
        line[..30].into(),
        format!("{line}1"),
        text[..18 * 3 + 5].into(),
        first_lines(&text, 3),
        first_lines(&text, 8) + "Done.",
        labelled[..25 * 2 + 12].into(),
        format!("{text}{}", first_lines(&text, 1)),
        format!("{}{}", &text[..18 * 4], &text[18 * 4 + 2..]),
        format!("{}5 {}", &text[..18 * 4], &text[18 * 4..]),
        format!("{}10{}", &text[..18 * 4], &text[18 * 4 + 1..]),
        "Row 3 should be 9 8 7 6 5 4 3 2 1".into(),
        line.bytes()
            .enumerate()
            .map(|(at, digit)| format!("r{}c{}={}\n", at / 9 + 1, at % 9 + 1, digit as char))
            .collect(),
        rows(&right, "The next one is\n", " ", "\n"),
        "<answer>I give up.</answer>".into(),
        "<answer>\n".into(),
    ] {
        let response = format!("{text}\nNo, that fails. Again:\n{broken}");
        assert_eq!(read(&response, &puzzle), None, "{response}");
    }
    for response in [format!("<think>{text}"), format!("<think>{text}</think>"), spaced(&puzzle)] {
        assert_eq!(read(&response, &puzzle), None, "{response}");
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let mut random = Random::new(5);
    let pieces: Vec<_> =
        r"\ \\ \n \boxed{ \begin{array} { } < > </ <think> </think> <answer> </answer>
        <td> </td> é ✓ ９ Row R 99 0 1 12 . _ ( ) : x A 123456789 1234"
            .split(' ')
            .chain([" ", "\n"])
            .collect();
    for side in [4, 9, 16].repeat(1000) {
        let puzzle = Grid::empty(Shape::with_side(side).unwrap());
        let text: String =
            (0..random.below(60)).map(|_| pieces[random.below(pieces.len())]).collect();
        assert!(read(&text, &puzzle).is_none_or(|grid| grid.shape() == puzzle.shape()));
    }
}
