//! `sudoku book` and `generate --technique`.

use crate::support::{Folder, dataset, run, sample};

/// Each text of an uncompressed PDF, with its position and size. These are set as
/// `/F size Tf`, `x y Td` and `(text) Tj`, on three lines.
fn texts(pdf: &[u8]) -> Vec<(String, [f64; 3])> {
    let pdf = String::from_utf8_lossy(pdf);
    let text = |lines: &[&str]| {
        let text = lines[2].strip_prefix('(')?.strip_suffix(") Tj")?;
        let number = |line: usize, word| lines[line].split(' ').nth(word).unwrap().parse().unwrap();
        Some((text.into(), [number(1, 0), number(1, 1), number(0, 1)]))
    };
    pdf.lines().collect::<Vec<_>>().windows(3).filter_map(text).collect()
}

/// The 9x9 grid under a caption, as the positions of its digits give it.
fn grid_under(caption: &str, texts: &[(String, [f64; 3])]) -> String {
    let start = texts.iter().position(|(text, _)| text == caption).unwrap();
    let [left, top, _] = texts[start].1;
    let after = texts[start + 1..].iter().skip_while(|(text, _)| text.len() > 1);
    let mut grid = vec!["."; 81];
    for (digit, [x, y, size]) in after.take_while(|(text, _)| text.len() == 1) {
        let cell = size / 0.64;
        grid[((top - y) / cell - 0.4) as usize * 9 + ((x - left) / cell) as usize] = digit;
    }
    grid.concat()
}

#[test]
fn the_puzzles_read_back_from_a_book_are_those_put_in() {
    let puzzles =
        run(&["sudoku", "sample", &dataset("minimal"), "-n", "14", "--seed", "1"], "").out;
    let rated = run(&["sudoku", "rate", "--level"], &puzzles).rows();
    let solutions = run(&["sudoku", "solve"], &puzzles).column("solution");
    let folder = Folder::new();
    let path = folder.path("book.pdf");
    for (per_page, paper, pages) in [("1", "a4", 16), ("6", "letter", 5)] {
        let flags = [
            "sudoku",
            "book",
            "--per-page",
            per_page,
            "--paper",
            paper,
            "--title",
            "Mine",
            "-o",
            &path,
        ];
        run(&flags, &puzzles).expect(0);
        let texts = texts(&std::fs::read(&path).unwrap());
        assert_eq!((&*texts[0].0, &texts.last().unwrap().0), ("Mine", &format!("Page {pages}")));
        for (number, (row, solution)) in (1..).zip(rated.iter().zip(&solutions)) {
            let caption = format!("Puzzle {number}");
            assert_eq!(grid_under(&caption, &texts), row["puzzle"]);
            assert_eq!(&grid_under(&format!("Solution {number}"), &texts), solution);
            assert!(texts.windows(2).any(|pair| pair[0].0 == caption && pair[1].0 == row["level"]));
        }
    }
}

#[test]
fn a_book_takes_only_what_it_can_print() {
    let (folder, file) = (Folder::new(), sample("sudoku/bad-statuses.txt"));
    let book = |name, title| {
        run(&["sudoku", "book", &file, "-o", &folder.path(name), "--title", title], "")
    };
    assert!(book("a.png", "Mine").expect(2).err.contains("end the name in .pdf"));
    assert!(book("a.pdf", "数独").expect(2).err.contains("font has no '数'"));
    assert!(folder.names().is_empty());
    assert!(book("a.pdf", "Rätsel (1").expect(1).err.contains("record 1 is left out"));
    let texts = texts(&std::fs::read(folder.path("a.pdf")).unwrap());
    assert_eq!(texts.iter().filter(|(text, _)| text.starts_with("Puzzle")).count(), 1);
}

#[test]
fn a_technique_is_the_hardest_step_of_its_puzzles() {
    for technique in ["hidden_single", "x_wing", "unique_rectangle", "x_chain"] {
        let made =
            run(&["sudoku", "generate", "-n", "2", "--seed", "1", "--technique", technique], "");
        let rated = run(&["sudoku", "rate"], &made.out);
        assert_eq!(rated.column("technique"), [technique; 2]);
        assert_eq!(rated.column("rating"), made.expect(0).column("rating"));
    }
    let refused = run(&["sudoku", "generate", "--technique", "x_wing", "--rating", "easy"], "");
    assert!(refused.expect(2).err.contains("x_wing starts at 3.2"));
}
