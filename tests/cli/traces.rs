//! `sudoku trace`. The replay follows the manual, and shares no code with the product.

use serde_json::Value;

use crate::support::{Folder, dataset, run, sample};

/// Inkala's puzzle of 2012, and one that no technique of `rate` finishes.
const HARDEST: &str = "\
8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1
";

#[derive(Clone)]
struct Board {
    side: usize,
    digits: Vec<usize>,
    /// For each cell, one bit for each digit that it may hold.
    candidates: Vec<u32>,
}

fn digits(text: &str) -> Vec<usize> {
    text.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as usize).collect()
}

impl Board {
    fn new(puzzle: &str) -> Self {
        let (cells, side) = (puzzle.len(), puzzle.len().isqrt());
        let mut board =
            Self { side, digits: vec![0; cells], candidates: vec![(2 << side) - 2; cells] };
        let givens = digits(puzzle).into_iter().enumerate().filter(|&(_, digit)| digit != 0);
        givens.for_each(|(cell, digit)| board.place(cell, digit));
        board
    }

    fn place(&mut self, cell: usize, digit: usize) {
        self.remove(cell, digit);
        (self.digits[cell], self.candidates[cell]) = (digit, 0);
        let (side, rows) = (self.side, self.side.isqrt());
        let (row, column, columns) = (cell / side, cell % side, side / rows);
        let corner = (row - row % rows) * side + column - column % columns;
        for at in 0..side {
            for peer in
                [row * side + at, at * side + column, corner + at / columns * side + at % columns]
            {
                self.candidates[peer] &= !(1 << digit);
            }
        }
    }

    fn remove(&mut self, cell: usize, digit: usize) {
        assert!(self.candidates[cell] >> digit & 1 == 1, "{digit} is no candidate of cell {cell}");
        self.candidates[cell] &= !(1 << digit);
    }

    /// The cells in a list of pairs or triples, each with its digit or 0.
    fn read(&self, list: &Value) -> Vec<(usize, usize)> {
        let number = |item: &Value, at: usize| item[at].as_u64().unwrap_or(0) as usize;
        let read =
            |item| ((number(item, 0) - 1) * self.side + number(item, 1) - 1, number(item, 2));
        list.as_array().unwrap().iter().map(read).collect()
    }

    /// Whether these cells are one blank without candidates, or a house with no place for a digit.
    fn is_stuck(&self, cells: &[(usize, usize)]) -> bool {
        let held = cells.iter().map(|&(cell, _)| self.candidates[cell] | 1 << self.digits[cell]);
        let held = held.fold(0, |all, digits| all | digits) >> 1;
        held == 0 || cells.len() == self.side && held.count_ones() < self.side as u32
    }
}

/// The grid that a row's steps lead to. No step may go against the solution unless a wrong guess stands.
fn replay(row: &Value, solution: &[usize]) -> Vec<usize> {
    let (mut board, mut saved) = (Board::new(row["puzzle"].as_str().unwrap()), Vec::new());
    let is_sound = |board: &Board| {
        let mut cells = board.digits.iter().zip(&board.candidates).zip(solution);
        cells.all(|((digit, candidates), right)| digit == right || candidates >> right & 1 == 1)
    };
    for step in row["steps"].as_array().unwrap() {
        let (technique, cells) = (step["technique"].as_str().unwrap(), board.read(&step["cells"]));
        assert!(step["text"].as_str().unwrap().ends_with('.') && !cells.is_empty(), "{step}");
        match technique {
            "guess" => saved.push(board.clone()),
            "dead_end" => assert!(board.is_stuck(&cells), "{step}"),
            "undo" => {
                cells.iter().for_each(|&(cell, _)| board.digits[cell] = 0);
                let before = saved.pop().unwrap();
                assert_eq!(board.digits, before.digits);
                board = before;
            }
            _ => assert!(step["rating"].as_f64().unwrap() >= 1.),
        }
        let was_sound = is_sound(&board);
        board
            .read(&step["removed"])
            .into_iter()
            .for_each(|(cell, digit)| board.remove(cell, digit));
        board.read(&step["placed"]).into_iter().for_each(|(cell, digit)| board.place(cell, digit));
        assert!(technique == "guess" || !was_sound || is_sound(&board), "{step}");
    }
    board.digits
}

fn json_lines(arguments: &[&str], input: &str, status: i32) -> Vec<Value> {
    let out =
        run(&[&["sudoku"], arguments, &["--format", "jsonl"]].concat(), input).expect(status).out;
    out.lines().map(|line| line.parse().unwrap()).collect()
}

fn first_lines(name: &str, count: usize) -> String {
    std::fs::read_to_string(dataset(name)).unwrap().split_inclusive('\n').take(count).collect()
}

#[test]
fn every_trace_replays_to_the_solution() {
    let made = |size, count| {
        let flags =
            ["sudoku", "generate", "--seed=1", "--format=lines", "--size", size, "-n", count];
        run(&flags, "").expect(0).out
    };
    let classic = [("easy", 300), ("minimal", 800), ("17-clue", 200), ("hard", 100)];
    let classic = classic.map(|(name, count)| first_lines(name, count)).concat() + HARDEST;
    let large = run(&["sudoku", "solve", &sample("sudoku/16x16-1-to-G.txt")], "").column("puzzle");
    let mut count = 0;
    for puzzles in [classic, made("4", "200"), made("6", "350"), made("8", "50"), large.concat()] {
        let solutions = json_lines(&["solve"], &puzzles, 0);
        let [logic, search] =
            ["logic", "search"].map(|style| json_lines(&["trace", "--style", style], &puzzles, 0));
        for ((solved, logic), search) in solutions.iter().zip(&logic).zip(&search) {
            let solution = digits(solved["solution"].as_str().unwrap());
            assert_eq!(replay(logic, &solution) == solution, logic["status"] == "solved");
            assert!(logic["status"] == "solved" || logic["status"] == "beyond");
            assert_eq!(replay(search, &solution), solution);
            count += 1;
        }
    }
    assert!(count >= 2000);
}

#[test]
fn a_trace_has_the_steps_that_rate_counts() {
    let puzzles = first_lines("minimal", 40) + HARDEST;
    let rated = json_lines(&["rate", "--level"], &puzzles, 0);
    assert_eq!(rated[41]["level"], "beyond");
    for (trace, rated) in json_lines(&["trace"], &puzzles, 0).iter().zip(&rated) {
        let steps = trace["steps"].as_array().unwrap();
        assert_eq!(trace["status"], rated["status"]);
        if rated["status"] == "solved" {
            let hardest =
                steps.iter().filter_map(|step| step["rating"].as_f64()).fold(0., f64::max);
            assert_eq!(
                (&rated["steps"], rated["rating"].as_f64()),
                (&steps.len().into(), Some(hardest))
            );
        }
    }
}

#[test]
fn every_format_holds_the_same_steps() {
    let (folder, puzzles) = (Folder::new(), first_lines("minimal", 12) + &".".repeat(81));
    for style in ["logic", "search"] {
        let steps = |rows: Vec<Value>, column: &str| {
            rows.iter().map(|row| row[column].clone()).collect::<Vec<_>>()
        };
        let expected = steps(json_lines(&["trace", "--style", style], &puzzles, 0), "steps");
        let fields = run(&["sudoku", "trace", "--style", style], &puzzles).column("steps");
        let from_csv: Vec<Value> =
            fields.iter().map(|field| field.parse().unwrap_or_default()).collect();
        assert_eq!(from_csv, expected);

        let path = folder.path("steps.parquet");
        run(&["sudoku", "trace", "--style", style, "-o", &path], &puzzles).expect(0);
        assert_eq!(
            steps(json_lines(&["solve", &path, "--keep-columns"], "", 0), "steps"),
            expected
        );
    }
}

#[test]
fn a_search_says_how_it_ended() {
    let file = sample("sudoku/bad-statuses.txt");
    let rows = json_lines(&["trace", &file, "--style", "search"], "", 0);
    let ending = |row: &Value| {
        let last = row["steps"].as_array().and_then(|steps| steps.last());
        (
            row["status"].as_str().unwrap().to_owned(),
            last.map(|step| step["technique"] == "dead_end"),
        )
    };
    assert_eq!(ending(&rows[0]), ("multiple".into(), Some(false)));
    assert_eq!(ending(&rows[1]), ("unsolvable".into(), None));
    assert_eq!(ending(&rows[2]), ("unsolvable".into(), Some(true)));
    let cut = json_lines(&["trace", "--style", "search", "--max-steps", "100"], HARDEST, 1);
    assert_eq!(ending(&cut[0]), ("gave_up".into(), None));
}
