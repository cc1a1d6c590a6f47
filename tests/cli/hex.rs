//! `ludograph hex`.

use crate::support::{Folder, corpus, read_csv, run, sample};

#[test]
fn solves_and_reports_bad_records_in_place() {
    let input = "3 a1\n3 b2\n3 a1 a1\n3 d4\n2 a1 b1 a2\n";
    let solved = run(&["hex", "solve", "--all-moves"], input).expect(1);
    let header = "source,record,id,size,to_move,status,winner,move,winning_moves,detail\n";
    assert!(solved.out.starts_with(header));
    assert_eq!(solved.column("status"), ["solved", "solved", "error", "error", "solved"]);
    assert_eq!(solved.column("winner"), ["white", "black", "", "", "black"]);
    assert_eq!(solved.column("winning_moves"), ["b2", "", "", "", ""]);
    let details = solved.column("detail");
    assert_eq!(details[2], "line 3: move 2: a1 is played twice");
    assert_eq!(details[4], "the game is over");
}

#[test]
fn flags_supply_what_a_record_leaves_out() {
    let lines = |flags: &[&str], input| {
        run(&[&["hex", "solve", "--format", "lines"], flags].concat(), input).expect(0).out
    };
    assert_eq!(lines(&["--size", "3"], "a1\n4 d1"), "white\nblack\n");
    assert_eq!(lines(&["--to-move", "white"], ". .\n . ."), "white\n");
    assert_eq!(lines(&["--column", "game", "--algorithm", "plain"], "game,x\n3 b2,1"), "black\n");
}

#[test]
fn a_time_out_gives_candidates_and_no_winner() {
    let late = run(&["hex", "solve", "--timeout", "0.05"], "11 f6").expect(1);
    let row = &late.rows()[0];
    assert_eq!((&*row["status"], &*row["winner"], &*row["move"]), ("timeout", "", ""));
    assert!(row["detail"].starts_with("if white wins, one of these does"));
}

#[test]
fn threads_change_no_byte() {
    let input: String = ["a1", "b1", "c2", "a4", "f2"].map(|cell| format!("6 {cell}\n")).concat();
    let solve = |threads| run(&["hex", "solve", "--threads", threads], &input).expect(0).out;
    assert_eq!(solve("1"), solve("3"));
}

#[test]
fn openings_come_in_board_order_with_a_map() {
    let folder = Folder::new();
    let arguments = ["hex", "openings", "--size", "3", "--svg", &folder.path("map.svg")];
    let openings = run(&arguments, "").expect(0);
    assert_eq!(openings.column("move").join(" "), "a1 b1 c1 a2 b2 c2 a3 b3 c3");
    let initials: String = openings.column("winner").iter().map(|winner| &winner[..1]).collect();
    assert_eq!(initials, "wwbbbbbww");
    assert_eq!(openings.column("swap")[..3], ["false", "false", "true"]);
    assert!(openings.err.contains("Black wins 5 of the 9 openings"));
    assert_eq!(folder.read("map.svg").matches(r##"fill="#333""##).count(), 5);
    run(&["hex", "openings", "--size", "20"], "").expect(2);
}

#[test]
fn show_marks_the_carrier_and_derives_the_win() {
    let shown = run(&["hex", "show"], "3 b2").expect(0).out;
    assert!(shown.contains("   a b c\n 1 . + +\n  2 . B .\n   3 + + .\n"), "{shown}");
    assert!(shown.contains("With white to move, black wins."));
    assert!(
        shown.ends_with("full top-bottom: (3) AND (6) at b2; carrier b1 c1 a3 b3\n"),
        "{shown}"
    );
    assert!(run(&["hex", "show"], "6 a4").expect(0).out.contains("The proof is by search"));
    let drawn = run(&["hex", "show", "--svg", "-"], "id,moves\n<b>,3 a1\nx,3 z9").expect(1);
    assert!(drawn.out.starts_with("<svg") && !drawn.out.contains("<b>"));
    assert_eq!(drawn.out.matches("<polygon").count(), 9);
}

#[test]
fn htp_serves_a_hexgui_session() {
    let session = [
        ("name", "= Ludograph"),
        ("boardsize 3 3", "= "),
        ("7 play black a1 # a comment", "=7 "),
        ("play black a1", "? a1 is played twice"),
        ("param_dfpn use_guifx 1", "= "),
        ("dfpn-solve-state white", "= white"),
        ("dfpn-solve-state black", "= black"),
        ("dfpn-solver-find-winning white", "= b2"),
        ("mustplay w", "= b2"),
        ("genmove white", "= b2"),
        ("undo", "= "),
        ("play b a2", "= "),
        ("genmove b", "= a3"),
        ("final_score", "= B+"),
        ("genmove w", "= resign"),
        ("play w resign", "= "),
        ("undo", "= "),
        ("final_score", "? cannot score"),
        ("boardsize 20", "? a board of 20x20 is not supported: sides are 1 to 19"),
        ("play b", "? wrong arguments for play"),
        ("dance", "? unknown command"),
        ("clear_board", "= "),
        ("undo", "? cannot undo"),
        ("quit", "= "),
    ];
    let commands: String = session.iter().map(|(command, _)| format!("{command}\r\n")).collect();
    let replies: String = session.iter().map(|(_, reply)| format!("{reply}\n\n")).collect();
    assert_eq!(run(&["hex", "htp"], commands + "name\n").expect(0).out, replies);
}

#[test]
fn an_interrupt_ends_the_searches_before_it_and_no_later_one() {
    let commands = "param_dfpn timelimit 0\nboardsize 13\ndfpn-solve-state b\n# interrupt\n\
        boardsize 4\ndfpn-solver-find-winning b\nknown_command gogui-interrupt\n";
    let replies = run(&["hex", "htp", "--threads", "1", "--memory", "16"], commands).expect(0).out;
    assert!(replies.ends_with("= unknown\n\n= \n\n= d1 c2 b3 a4\n\n= true\n\n"), "{replies}");
}

#[test]
fn genmove_plays_a_whole_game_on_a_board_it_cannot_solve() {
    let commands = format!("boardsize 9\n{}final_score\n", "genmove b\ngenmove w\n".repeat(41));
    let played =
        run(&["hex", "htp", "--time-limit", "0.005", "--threads", "1"], commands).expect(0);
    assert!(!played.out.contains('?') && played.out.ends_with("+\n\n"), "{}", played.out);
}

/// Each reported move is then played, and must leave the opponent lost.
fn check_positions(path: &str) {
    let (solved, mut next) = (run(&["hex", "solve", path], "").expect(0).rows(), String::new());
    let (known, mut winners) = (read_csv(path), Vec::new());
    assert_eq!(solved.len(), known.len());
    for (row, mut known) in solved.iter().zip(known) {
        assert_eq!(row["winner"], known["winner"], "{}", known["id"]);
        assert_eq!(row["move"].is_empty(), row["winner"] != row["to_move"]);
        if !row["move"].is_empty() {
            *known.get_mut(&row["winner"]).unwrap() += &format!(" {}", row["move"]);
            let loser = if row["winner"] == "black" { "white" } else { "black" };
            next += &format!("{},{},{},{loser}\n", known["size"], known["black"], known["white"]);
            winners.push(&*row["winner"]);
        }
    }
    let replies = run(&["hex", "solve"], format!("size,black,white,to_move\n{next}")).expect(0);
    assert_eq!(replies.column("winner"), winners);
}

#[test]
fn conforms_on_the_sample_positions() {
    check_positions(&sample("known/hex/positions.csv"));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_on_the_reference_positions() {
    check_positions(&corpus("hex/positions.csv"));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_on_the_published_puzzles() {
    let folder = corpus("hex/sgf");
    let known = read_csv(&format!("{folder}/expected.csv"));
    let files: Vec<_> = known.iter().map(|row| format!("{folder}/{}", row["file"])).collect();
    let arguments: Vec<_> =
        ["hex", "solve"].into_iter().chain(files.iter().map(|file| &**file)).collect();
    let solved = run(&arguments, "").expect(0);
    for column in ["size", "to_move", "winner"] {
        assert_eq!(
            solved.column(column),
            known.iter().map(|row| &*row[column]).collect::<Vec<_>>()
        );
    }
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_on_the_openings_up_to_7x7() {
    let path = corpus("hex/openings.csv");
    let known = read_csv(&path);
    for size in (1..=7).map(|size| size.to_string()) {
        let openings = run(&["hex", "openings", "--size", &size], "").expect(0).rows();
        let expected: Vec<_> = known.iter().filter(|row| row["size"] == size).collect();
        assert_eq!(openings.len(), expected.len());
        for row in expected {
            let found = openings.iter().find(|found| found["move"] == row["move"]).unwrap();
            assert_eq!(found["winner"], row["winner"], "{size} {}", row["move"]);
        }
    }
}

#[test]
fn review_finds_the_moves_that_threw_the_win_away() {
    let folder = Folder::new();
    let svg = folder.path("games.svg");
    // On this board Black wins by a2 or b1, and loses by a1 or b2.
    let review = run(&["hex", "review", "--svg", &svg], "2 a1 b2 a2\n2 b1 swap\n2\n").expect(1);
    assert_eq!(review.column("move"), ["a1", "b2", "a2", "b1", "swap", ""]);
    assert_eq!(review.column("winner_before"), ["black", "white", "black", "black", "black", ""]);
    assert_eq!(review.column("winner_after"), ["white", "black", "black", "black", "white", ""]);
    assert_eq!(review.column("blunder"), ["true", "true", "false", "false", "false", ""]);
    assert_eq!(review.column("better")[1..3], ["a2", ""]);
    assert_eq!(review.column("status")[5], "error");
    assert!(folder.read("games.svg").contains("Move 2: white played b2, where a2 wins."));

    let open = run(&["hex", "review", "--timeout", "0.05"], "13 a1 m13").expect(1);
    assert_eq!([open.column("status"), open.column("blunder")], [["timeout"; 2], [""; 2]]);
}
