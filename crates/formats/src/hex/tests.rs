use ludograph_base::Random;
use ludograph_games::hex::draw::Picture;

use super::*;
use crate::input::Records;

/// Each record as `size black / white / turn`, or its error.
fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), &Hints::default())
}

fn read_with(bytes: &[u8], hints: &Hints) -> Vec<String> {
    let source = Source::from_bytes("test", bytes).unwrap();
    let (mut reader, mut found) = match open(source, hints) {
        Ok(reader) => (reader, Vec::new()),
        Err(error) => return vec![format!("refused: {error}")],
    };
    while let Some(chunk) = reader.read(1).unwrap() {
        let mut records = Records::new(false);
        chunk.parse(&mut records);
        found.extend(records.faults.iter().map(|(_, fault)| fault.cause.to_string()));
        found.extend(records.good.iter().map(|Record { position, .. }| {
            let cells = |color| position.stones(color).map(|c| format!("{c} ")).collect::<String>();
            let [black, white] = Color::BOTH.map(cells);
            format!("{} {black}/ {white}/ {}", position.size(), position.to_move())
        }));
    }
    found
}

#[test]
fn every_form_gives_the_same_position() {
    for text in [
        "id,size,black,white,to_move\np1,4x3,b1 d3,a2,white\n",
        "Size;White;Black\r\n4x3;a2;\"['B1', 'D3']\"\r\n",
        "sep=;\nsize;moves\n4x3;b1 a2 d3\n",
        "Club games,\n\nsize,moves\n4x3,b1 a2 d3\n",
        "black,white,size,moves\nAnn,Bo,4x3,b1 a2 d3\n",
        "link\n\"https://hexworld.org/board/#4x3c1,b1a2d3\"\n",
        "# a game\n4x3 b1 a2 d3\n",
        "4x3: 1. b1 2.a2, 3. D3 resign",
        "4x3,b1a2d3",
        "4x3 b1\na2\n\n  d3",
        "4x3\n1. b1 a2\n2. d3",
        "4x3 B b1 W a2 B d3",
        "4x3\nblack: d3\nblack: b1\nwhite: a2\nB pass",
        "4x3 1. B[b1] 2. w:a2 3. Black D3",
        "size,moves\n,\"4x3\nb1 a2\nd3\"",
        "(;GM[11]SZ[4:3];B[BA];W[A2];B[dc])",
        "https://hexworld.org/board/#4x3r9nc1,b1a2d3,c3a1",
        "hexworld.org/board/#3x4,b1:sb1:pd3:rw",
        "(;FF[4]GM[11]SZ[4:3];B[b1]C[a \\] (trap];W[a2](;B[d3])(;B[c3];W[a1]))",
        "(;GM[11]SZ[4:3];AB[b1][c3:d3]\nAW[a2];AE[c3]PL[W])",
        ". B . .\n W . . .\n  . . . B\n",
        "White to move\n\n  a b c d\n1 . x . . 1\n 2 o . . . 2\n  3 . . . x 3\n",
        "= \n \n  64cbf9c2047bca07\n  a  b  c  d\n 1\\.  B  .  .\\1\n  2\\W  .  .  .\\2\n   3\\.  .  .  B\\3\n",
        "  3 . . . B\n 2 W . . .\n1 . B . .\n",
        ".B..\nW...\n...B",
    ] {
        assert_eq!(read(text), ["4x3 b1 d3 / a2 / white"], "{text}");
    }
}

#[test]
fn swaps() {
    let (pieces, sides) = ("5 c3 / a2 / white", "5 b1 / c3 / black");
    for (text, expected) in [
        ("5 b1 swap c3", pieces),
        ("5 b1swapc3", pieces),
        ("http://www.trmph.com/hex/board#5,b1b1c3", pieces),
        ("hexworld.org/board/#5,b1:sc3", pieces),
        ("hexworld.org/board/#5,b1:Sc3", sides),
        ("(;AP[HexGui:0.10.GIT]GM[11]SZ[5];B[b1];W[swap-pieces];B[c3])", pieces),
        ("(;AP[HexGui:0.9.GIT]GM[11]SZ[5];B[b1];W[swap-pieces];W[c3])", sides),
        ("(;GM[11]SZ[5];B[b1];W[swap-sides];W[c3];W[resign])", sides),
        ("(;AP[HexGui:1.0]GM[11]SZ[5];B[b1];W[swap-pieces];W[c3])", sides),
        ("(;AP[HexGui:0.9.GIT]GM[11]SZ[5];B[b1];W[swap-pieces];B[c3])", pieces),
        ("5 B b1 W swap W c3", sides),
        ("5 B b1 W swap B c3", pieces),
        ("(;AP[HexGui:0.9.GIT]GM[11]SZ[5];B[B1];W[SWAP-PIECES])", "5 b1 / / white"),
        ("(;GM[11]SZ[5];B[b1];W[Swap];W[resign])", "5 / a2 / black"),
        ("(;GM[11]SZ[5];B[b1];W[c1];B[d1];W[swap-pieces])", "5 a3 / a2 a4 / black"),
        (
            "(;FF[4]EV[hex.ch.1]SZ[5]RE[B]SO[https://www.littlegolem.net];W[ba];B[swap];W[cc])",
            pieces,
        ),
    ] {
        assert_eq!(read(text), [expected], "{text}");
    }
}

#[test]
fn a_bad_record_names_its_place_and_cause() {
    for (text, expected) in [
        ("3 a1 d1", "line 1: move 2: d1 is off the 3x3 board"),
        ("3 a1 b1 a1", "line 1: move 3: a1 is played twice"),
        ("3 a1 b1 swap", "move 3: a swap must follow the first stone"),
        ("id,size,moves\nTotal,12,", "line 2: a row of totals"),
        ("3 a0", "`a0` is not a cell"),
        ("20 a1", "a board of 20x20 is not supported"),
        ("a1 b2", "the board's size is missing"),
        ("https://example.org/game/1", "only links to HexWorld and trmph"),
        ("size,black,white\n3,a1,a1", "line 2: white: a1 is played twice"),
        ("size,black,white\n3,a1 a2 b1,", "unclear whose turn it is"),
        ("size,black,white,to_move\n3,a1", "to_move is empty"),
        ("size,black,white,to_move\n3,a1,,red", "`red` is not a colour"),
        ("id,size,winner\n1,3,black", "refused: expected the columns"),
        ("\n(;GM[11]SZ[3];B[a1];W[b", "line 2: the game is cut short"),
        ("(;GM[1]SZ[19];B[pd])", "not Hex"),
        ("(;EV[havannah.in]SO[littlegolem]SZ[4];W[E1])", "not Hex"),
        (". . .\n . .\n  . . .", "row 2 has 2 cells"),
        ("  . B .\n . . .\n. . W", "lean the wrong way"),
        (". . .\n . R .\n  . . .", "row 2: `R` is not a cell"),
        ("1 . .\n 3 . .", "row 2 is labelled 3"),
    ] {
        let found = read(text);
        assert!(found.len() == 1 && found[0].contains(expected), "{text}: {found:?}");
    }
}

#[test]
fn collections_go_on_after_a_bad_record() {
    for text in [
        "2 a1\n2 c9\n2 b1",
        "Games (two good):\n(;SZ[2];B[a1])(;SZ[2];B[c9])\n(;SZ[2];B[b1])",
        "B .\n . .\n\nB ?\n . .\n\n\n. B\n . .",
    ] {
        let found = read(text);
        assert_eq!((found.len(), &*found[0], &*found[2]), (3, "2 a1 / / white", "2 b1 / / white"));
    }
}

#[test]
fn a_drawn_board_reads_back() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let mut position =
            Position::new(Size::new(1 + random.below(19), 1 + random.below(19)).unwrap());
        position
            .size()
            .cells()
            .filter(|_| random.below(3) == 0)
            .for_each(|cell| position.play(cell).unwrap());
        assert_eq!(parse(&Picture::of(&position).text(), &Hints::default()), Ok(position));
    }
}

#[test]
fn black_moves_after_a_root_node_of_hexgui() {
    for (game, turn) in [
        ("(;AP[HexGui:0.10]SZ[3]AB[a1])", "black"),
        ("(;AP[HexGui:0.10]SZ[3]AB[a1][a2][b1];C[a remark])", "black"),
        ("(;AP[HexGui:0.10]SZ[3]AB[a1]PL[W])", "white"),
        ("(;AP[HexGui:0.10]SZ[3];AB[a1])", "white"),
        ("(;SZ[3]AB[a1])", "white"),
    ] {
        assert!(read(game)[0].ends_with(turn), "{game}");
    }
}

#[test]
fn names_are_unescaped_and_decoded() {
    let games: [(&[u8], &str); 6] = [
        (b"(;SZ[2]GN[a\\] \\\\ b\\\r\nc\nd])", "a] \\ bc d"),
        (b"(;SZ[2]GN[Jos\xe9])", "José"),
        (b"(;SZ[2]GN[\xc7\xe0]\nCA[windows-1251])", "За"),
        (b"(;CA[Shift_JIS]SZ[2]GN[\x95\x5c])", "表"),
        (b"(;CA[Big5]SZ[2]GN[\xa4\x5d])", "也"),
        ("(;CA[ISO-8859-1]SZ[2]GN[José])".as_bytes(), "José"),
    ];
    let names = |bytes: &[u8]| {
        let mut records = Records::new(false);
        let mut reader = open(Source::from_bytes("-", bytes).unwrap(), &Hints::default()).unwrap();
        reader.read(9).unwrap().unwrap().parse(&mut records);
        Vec::from_iter(records.good.into_iter().filter_map(|record| record.id))
    };
    for (game, name) in games {
        assert_eq!(names(game), [name]);
    }
    assert_eq!(names(&[games[3].0, games[4].0].concat()), ["表", "也"]);
}

#[test]
fn with_a_size_given_only_numbered_moves_continue_a_game() {
    let hints = Hints { size: "3".parse().ok(), ..Hints::default() };
    assert_eq!(read_with(b"a1\nb2", &hints), ["3 a1 / / white", "3 b2 / / white"]);
    let games = read_with(b"1. a1\n2. b2\n1. c3", &hints);
    assert_eq!(games, ["3 a1 / b2 / black", "3 c3 / / white"]);
}

#[test]
fn a_game_keeps_its_moves() {
    let record = parse_record("(;SZ[3];B[b1];W[swap];W[c3];B[resign])", &Hints::default()).unwrap();
    let plies = record.plies.iter();
    let seen = plies.map(|ply| (ply.before.to_move(), ply.before.stone_count(), ply.played));
    let stone = |cell: &str| Move::Stone(cell.parse().unwrap());
    let (black, white) = (Color::Black, Color::White);
    assert!(seen.eq([
        (black, 0, stone("b1")),
        (white, 1, Move::SwapSides),
        (white, 1, stone("c3"))
    ]));
}

#[test]
fn a_table_with_unknown_columns_is_refused_once_with_advice() {
    let open = |text, column: Option<&str>| {
        let hints = Hints { column: column.map(String::from), ..Hints::default() };
        open(Source::from_bytes("games.csv", text).unwrap(), &hints)
    };
    let table = "player,game\nAnn,5 c3\n";
    assert!(open(table, None).err().unwrap().to_string().contains("--column"));
    assert_eq!(open(table, Some("game")).unwrap().read(9).unwrap().unwrap().count(), 1);
    assert_eq!(open("5,c3\n5,b2\n", None).unwrap().read(9).unwrap().unwrap().count(), 2);
}
