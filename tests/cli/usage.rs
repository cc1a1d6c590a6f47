//! A newcomer's slips, and the rules that every family keeps alike.

use crate::pipeline::PUZZLE;
use crate::support::{Folder, Run, command, run};

const GAME: &str = "(;FF[4]GM[11]SZ[3];B[b2])";

/// Runs a command line in a folder, with nothing on standard input.
fn run_in(folder: &Folder, line: &str) -> Run {
    let words: Vec<_> = line.split(' ').collect();
    let output = command(&words).current_dir(folder.path("")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn a_slip_is_told_what_to_do_next() {
    let folder = Folder::new();
    folder.write("p.txt", PUZZLE);
    folder.write("g.sgf", GAME);
    for (line, advice) in [
        ("solve p.txt", "`ludograph sudoku solve`, `ludograph hex solve`"),
        ("sudoku compare p.txt", "try `ludograph compare sudoku`"),
        ("sudoku p.txt", "choose from solve, count"),
        ("compare p.txt", "choose from sudoku"),
        ("sudoku generate 1000", "for example: ludograph sudoku generate --count"),
        ("hex openings 4", "for example: ludograph hex openings --size"),
        ("sudoku generate -n 1,000", "no unit or separator"),
        ("sudoku solve p.txt --memory 2G", "no unit or separator"),
        ("sudoku generate --rating tough", "easy, medium, hard"),
        ("sudoku solve p.txt out.csv", "put -o before it"),
        (&format!("sudoku solve {PUZZLE}"), "pipe it in"),
        ("hex solve https://hexworld.org/board/#3,b2", "pipe it in"),
        ("kayles solve queen:5", "--family queen:5"),
        ("compare sudoku p.txt --algorithms dlx sat", "--algorithms dlx,sat"),
        ("sudoku solve p.txt -o new/out.csv", "make it first"),
        ("sudoku split p.txt -o new/{}.csv", "make it first"),
        ("sudoku solve p.txt -o .", "name a file in it"),
        ("sudoku solve p.txt -o out.json", ".jsonl"),
        ("sudoku solve p.txt -o out.xlsx", ".csv"),
        ("sudoku generate -o out.tsv.gz", ".csv"),
        ("sudoku solve p.txt -o out.csv.xz", ".gz or .zst"),
        ("graph convert --family path:3 -o out.png", ".dot"),
        ("sudoku show p.txt -o out.svg", "--svg"),
        ("hex show g.sgf --svg out.png", "end the name in .svg"),
        ("hex openings --size 2 --svg out.pdf", "end the name in .svg"),
        ("sudoku audit p.txt --against -", "no puzzles"),
    ] {
        let said = run_in(&folder, line).expect(2).err;
        assert!(said.contains(advice), "{line}: {said}");
    }
    assert_eq!(folder.names(), ["g.sgf", "p.txt"]);
    run_in(&folder, "sudoku solve p.txt -o out.json --format jsonl").expect(0);
    assert!(folder.read("out.json").starts_with("{\"source\""));
    let names = run(&["geography", "solve"], "Paris\nSofia\n").expect(1);
    assert!(names.err.contains("--words"), "{}", names.err);
}

#[test]
fn an_empty_pipe_gives_no_rows_and_an_empty_file_is_refused() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("blank", "\n");
    for line in [
        "sudoku solve",
        "sudoku audit",
        "sudoku score",
        "sudoku dedupe",
        "sudoku show",
        "hex solve",
        "hex show",
        "kayles solve",
        "geography solve --words",
        "color solve",
        "graph convert",
        "qbf solve",
        "qbf reduce --to kayles",
        "cover solve",
    ] {
        assert_eq!(run_in(&folder, line).expect(0).rows().len(), 0, "{line}");
        for file in ["empty", "blank"] {
            let said = run_in(&folder, &format!("{line} {file}")).expect(2).err;
            assert!(
                said.contains(&format!("{file}: no ")) && said.contains("leave it out"),
                "{said}"
            );
        }
    }
    run_in(&folder, "sudoku dedupe --bare -o none.parquet").expect(0);
}

#[test]
fn a_folder_gives_its_data_and_names_the_rest() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("games/more")).unwrap();
    folder.write("games/a.sgf", GAME);
    folder.write("games/b.SGF", "(;SZ[3];B[z9])");
    folder.write("games/c.sgf", "");
    folder.write("games/expected.csv", "file,winner\na.sgf,black\n");
    folder.write("games/more/README.txt", "From the club");
    folder.write("games/more/board.png", b"\x89PNG\r\n\x1a\n");
    folder.write("games/more/moves.txt", "3 a1\n");
    let solved = run_in(&folder, "hex solve games").expect(1);
    let sources: Vec<_> = solved.column("source").iter().map(|s| s.replace('\\', "/")).collect();
    assert_eq!(sources, ["games/a.sgf", "games/b.SGF", "games/more/moves.txt"]);
    assert_eq!(solved.column("winner"), ["black", "", "white"]);
    for name in ["c.sgf (empty)", "expected.csv", "README.txt", "board.png"] {
        assert!(solved.err.contains(name), "{}", solved.err);
    }
    // The results may lie among the games, run after run.
    for _ in 0..2 {
        run_in(&folder, "hex solve games -o games/solved.csv").expect(1);
        assert_eq!(folder.read("games/solved.csv"), solved.out);
    }
    run_in(&folder, "hex solve games/expected.csv").expect(2);
}

#[test]
fn status_comes_before_the_answer_in_every_family() {
    let table = format!("puzzle,prediction\n{PUZZLE},{PUZZLE}\n");
    for (line, input, columns) in [
        ("sudoku canon", &*table, "puzzle,status,canonical,automorphisms,detail"),
        ("sudoku score", &table, "puzzle,status,correct,keeps_givens,blank_accuracy,detail"),
        ("hex solve --all-moves", GAME, "status,winner,move,winning_moves,detail"),
        ("kayles solve --all-moves", "a b", "status,grundy,winner,move,winning_moves,detail"),
        ("geography solve --all-moves", "a b", "status,winner,move,winning_moves,detail"),
    ] {
        let out = run(&line.split(' ').collect::<Vec<_>>(), input).expect(0).out;
        assert!(out.lines().next().unwrap().ends_with(columns), "{line}: {out}");
    }
}

#[test]
fn ratings_may_be_asked_for_by_name() {
    let make = |rating| {
        run(&["sudoku", "generate", "-n", "5", "--seed", "1", "--rating", rating], "").expect(0).out
    };
    assert_eq!(make("hard"), make("2.6-4.0"));
    assert_eq!(make("hard"), make("2.6..4"));
    assert_ne!(make("hard"), make("easy"));
}

#[test]
fn hex_show_takes_what_sudoku_show_does() {
    let folder = Folder::new();
    let shown = run(&["hex", "show"], GAME).expect(0).out;
    run(&["hex", "show", "-o", &folder.path("game.txt")], GAME).expect(0);
    assert_eq!(folder.read("game.txt"), shown);
    assert_eq!(run(&["hex", "show", "3 b2"], "").expect(0).out, shown);
}

#[test]
fn help_and_man_pages_offer_what_works() {
    let help = |line: &str| run(&line.split(' ').collect::<Vec<_>>(), "").expect(0).out;
    assert!(help("compare sudoku --help").contains("dsatur-sewell"));
    assert!(!help("sudoku generate --help").contains("--timeout"));
    assert!(!help("sudoku hunt --help").contains("--shard"));
    let page = help("man");
    assert!(page.contains(".SH \"EXAMPLES\"") && page.contains(".SH \"EXIT STATUS\""), "{page}");
    assert!(!page.contains(r"ludograph\-help"));
}
