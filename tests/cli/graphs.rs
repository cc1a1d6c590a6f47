//! `shannon`, `kayles`, `geography`, `qbf`, `color` and `graph`.

use ludograph::graph::Graph;

use crate::support::{Folder, Row, corpus, read_csv, run, sample};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The main answers of a command that must succeed.
#[track_caller]
fn answers(line: &str, input: &str) -> String {
    let out = run(&[&words(line)[..], &["--format", "lines"]].concat(), input).expect(0).out;
    out.lines().collect::<Vec<_>>().join(",")
}

fn column(rows: &[Row], name: &str) -> Vec<String> {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[track_caller]
fn assert_proper(graph: &str, row: &Row) {
    let (graph, colors): (Graph, _) = (graph.parse().unwrap(), words(&row["coloring"]));
    assert!(graph.edges().all(|(a, b)| colors[a] != colors[b]), "{}", row["id"]);
    assert_eq!(
        colors.iter().collect::<std::collections::HashSet<_>>().len().to_string(),
        row["upper"]
    );
}

#[test]
fn kayles_gives_values_and_moves_by_the_inputs_names() {
    assert_eq!(
        answers("kayles solve --family path:1..8 --family queen:8", ""),
        "1,1,2,0,3,1,1,0,3"
    );
    assert_eq!(answers("kayles solve --winner-only --family queen:9..10", ""), "first,second");
    assert_eq!(
        run(&words("kayles solve --all-moves"), "New York,Boston\nBoston,Boston\n").expect(0).out,
        "source,record,id,vertices,status,grundy,winner,move,winning_moves,detail\n\
         -,1,,2,solved,1,first,New York,\"\"\"New York\"\" Boston\",1 loop ignored\n"
    );
}

#[test]
fn a_damaged_record_spoils_only_its_own_row() {
    let stream = run(&words("kayles solve"), ">>graph6<<DQc\r\nDQ\r\n:Fa@x^\r\n").expect(1);
    assert_eq!(stream.column("status"), ["solved", "error", "solved"]);
    assert!(stream.column("detail")[1].starts_with("line 2: 5 vertices need"));
    let joined = run(&words("color solve"), "p edge 2 1\ne 1 3\np edge 2 1\ne 1 2\n").expect(1);
    assert_eq!(joined.column("upper"), ["", "2"]);
    assert_eq!(
        run(&words("kayles solve --family grid:30"), "").expect(1).column("status"),
        ["error"]
    );
    assert!(run(&words("kayles solve --family pawn:3"), "").expect(2).err.contains("choose from"));
}

#[test]
fn a_time_out_gives_bounds_and_no_answer() {
    let kayles = run(&words("kayles solve --family grid:15x17 --timeout 0.05"), "").expect(1);
    assert!(kayles.out.ends_with(",255,timeout,,,,\n"));
    let color = "color solve --family queen:14 --timeout 0.05";
    let row = &run(&words(color), "").expect(1).rows()[0];
    assert!(row["status"] == "timeout" && row["lower"].parse::<u32>().unwrap() <= 14);
    assert_proper(&run(&words("graph convert --family queen:14"), "").out, row);
    assert_eq!(run(&words(&format!("{color} --format lines")), "").out, "timeout\n");
}

#[test]
fn threads_change_no_byte() {
    for command in ["kayles solve --family grid:5x5..7", "color solve --family queen:5..8"] {
        let [one, three] = [1, 3].map(|threads| {
            run(&words(&format!("{command} --threads {threads}")), "").expect(0).out
        });
        assert_eq!(one, three);
    }
}

#[test]
fn geography_follows_its_rule_start_and_words() {
    let triangle = "a b\nb c\nc a\nc d\n";
    assert_eq!(answers("geography solve", triangle), "first");
    assert_eq!(answers("geography solve --rule vertex --start b", triangle), "second");
    assert_eq!(answers("geography solve --rule vertex --start b --undirected", triangle), "first");
    assert!(run(&words("geography solve --start e"), triangle).expect(1).out.contains("no vertex"));
    let names = "Oslo\nOttawa\nAthens\nSan José\n";
    assert_eq!(
        run(&words("geography solve --words --all-moves"), names).column("winning_moves"),
        ["Ottawa \"San José\""]
    );
    assert_eq!(answers("geography solve --words --start ottawa", names), "second");
}

#[test]
fn a_reduced_formula_is_a_game_with_the_same_winner() {
    let formulas =
        "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\np cnf 2 2\ne 2 0\na 1 0\n1 2 0\n-1 -2 0\n";
    assert_eq!(answers("qbf solve", formulas), "true,false");
    for (game, flag) in [("kayles", "--winner-only"), ("geography", "--rule=vertex")] {
        for format in ["dot", "dimacs", "graph6"] {
            let graphs =
                run(&["qbf", "reduce", "--to", game, "--format", format], formulas).expect(0).out;
            assert_eq!(answers(&format!("{game} solve {flag}"), &graphs), "first,second");
        }
    }
    for format in ["dot", "dimacs", "graph6"] {
        let graphs = run(&["qbf", "reduce", "--to", "shannon", "--format", format], formulas);
        assert_eq!(answers("shannon solve", &graphs.expect(0).out), "short,cut");
    }
}

#[test]
fn shannon_finds_its_terminals_and_names_its_move() {
    let diamond = "graph { a -- s -- b -- m -- t; a -- m }";
    let solved = |flags: &str| {
        let row = &run(&words(&format!("shannon solve{flags}")), diamond).expect(0).rows()[0];
        format!("{} {}", row["winner"], row["move"])
    };
    assert_eq!(solved(""), "short m");
    assert_eq!(solved(" --first cut"), "cut m");
    assert_eq!(solved(" --first cut --terminals s,m"), "short ");
    assert_eq!(solved(" --rule edge --terminals m,t"), "short m-t");
    assert_eq!(solved(" --rule edge"), "cut ");
    let missing = run(&words("shannon solve --terminals s,z"), diamond).expect(1);
    assert_eq!(missing.column("detail"), ["there is no vertex \"z\" to be a terminal"]);
    run(&words("shannon solve --terminals s"), diamond).expect(2);
}

#[test]
fn kayles_plays_by_other_rules_and_writes_b_files() {
    let arc = run(&words("kayles solve --rule arc --all-moves"), "graph { a -- b -- c -- d }");
    assert_eq!(arc.expect(0).out.lines().nth(1), Some("-,1,,4,solved,2,first,b-c,b-c,"));
    let misere = run(&words("kayles solve --misere --family path:0..2"), "").expect(0);
    assert!(misere.out.starts_with("source,record,id,vertices,status,winner,move,detail\n"));
    assert!(misere.err.contains("winners: second in 2, first in 1"), "{}", misere.err);
    let terms = run(&words("kayles solve --family grid:1x3..6 --format bfile"), "").expect(0);
    assert_eq!(terms.out, "3 2\n4 0\n5 3\n6 1\n");
    assert!(terms.err.contains("Grundy values: 0 in 1, 1 in 1, 2 in 1, 3 in 1"), "{}", terms.err);
    let gap =
        run(&words("kayles solve --family complete:512..513 --winner-only --format bfile"), "");
    assert_eq!(gap.expect(1).out, "512 1\n# 513 error\n");
    for (flags, cause) in [
        ("--family grid:1..2x1..2 --format bfile", "one range"),
        ("--family path:3 --misere --algorithm heap", "use auto or plain"),
    ] {
        assert!(run(&words(&format!("kayles solve {flags}")), "").expect(2).err.contains(cause));
    }
}

#[test]
fn graphs_too_large_for_a_matrix_are_solved() {
    assert_eq!(answers("color solve --family cycle:100001 --family king:200", ""), "3,4");
    assert_eq!(answers("kayles solve --family path:100000", ""), "1");
    assert_eq!(answers("geography solve --family grid:200 --rule vertex", ""), "first");
    assert_eq!(answers("shannon solve --family king:200 --rule edge --first cut", ""), "short");
    let refused = run(&words("graph convert --family path:20000 --format graph6"), "").expect(1);
    assert!(refused.err.contains("the limit is 16384"), "{}", refused.err);
}

#[test]
fn the_small_sudoku_graph_has_its_published_polynomial() {
    assert_eq!(
        answers("color polynomial --family sudoku:4", ""),
        "1 -56 1492 -25072 296918 -2621552 17795572 -94352168 392779169 -1279118840 3217758336 \
         -6107865464 8413745644 -7877463064 4436831332 -1117762248 0"
    );
    let counts = [3, 4, 5, 6]
        .map(|colors| answers(&format!("color count --family sudoku:4 --colors {colors}"), ""));
    assert_eq!(counts, ["0", "288", "166560", "33539040"]);
    assert_eq!(answers("color count --family path:100 --colors 3", ""), (3u128 << 99).to_string());
}

#[test]
fn a_sudoku_is_a_precolouring() {
    let puzzle =
        "...1.4.....1...9...9.7.3.6.8.7...1.6.........3.4...5.9.5.4.2.3...8...6.....8.6...";
    let solution =
        "682194357731568924495723861827935146519647283364281579956412738248379615173856492";
    let clues = puzzle.char_indices().filter(|&(_, digit)| digit != '.');
    let folder = Folder::new();
    let clues = folder
        .write("clues", String::from_iter(clues.map(|(cell, digit)| format!("{cell} {digit}\n"))));
    let color = |line: &str, clues: &str| {
        run(&[&words(line)[..], &["--family=sudoku:9", "--precolor", clues]].concat(), "")
    };
    assert_eq!(color("color solve", &clues).column("coloring")[0].replace(' ', ""), solution);
    assert_eq!(color("color count --colors 9", &clues).column("colorings"), ["1"]);
    assert!(color("color count --colors 8", &clues).expect(2).err.contains("colour 9"));
    color(&format!("color solve -o {clues}"), &clues).expect(2);
    let clash = folder.write("clash", "0 5\n1 5");
    assert_eq!(color("color solve", &clash).expect(0).column("status"), ["unsolvable"]);
    assert_eq!(color("color polynomial", &clash).column("coefficients"), ["0"]);
}

#[test]
fn convert_writes_the_format_of_the_ending() {
    let folder = Folder::new();
    for (name, expected) in [("a.g6", "Bg\n"), ("a.col", "c path:3\np edge 3 2\ne 1 2\ne 2 3\n")] {
        run(&["graph", "convert", "--family", "path:3", "-o", &folder.path(name)], "").expect(0);
        assert_eq!(folder.read(name), expected);
    }
    assert_eq!(run(&words("color solve"), "x y\ny z").column("coloring"), ["x=1 y=2 z=1"]);
}

fn check_random_graphs(folder: &str) {
    let expected = read_csv(&format!("{folder}/random.csv"));
    let path = format!("{folder}/random.g6");
    for algorithm in ludograph::games::kayles::Algorithm::ALL {
        let solved =
            run(&["kayles", "solve", &path, "--all-moves", "--algorithm", algorithm.name()], "")
                .expect(0);
        assert_eq!(solved.column("grundy"), column(&expected, "grundy"));
        assert_eq!(solved.column("winning_moves"), column(&expected, "winning_moves"));
    }
    for algorithm in ludograph::graph::color::Algorithm::ALL {
        let solved = run(&["color", "solve", &path, "--algorithm", algorithm.name()], "").expect(0);
        assert_eq!(solved.column("upper"), column(&expected, "chromatic"));
        solved.rows().iter().for_each(|row| assert_proper(&row["id"], row));
    }
}

fn check_kayles_families(folder: &str) {
    let mut expected = read_csv(&format!("{folder}/kayles_families.csv"));
    expected.retain(|row| row["recomputed"] == "yes");
    let flag = |row: &Row| {
        format!(" --family={}:{}x{}", row["family"], row["a"], row["b"])
            .trim_end_matches('x')
            .to_owned()
    };
    let solved =
        run(&words(&format!("kayles solve{}", String::from_iter(expected.iter().map(flag)))), "")
            .expect(0);
    assert_eq!(solved.column("vertices"), column(&expected, "vertices"));
    assert_eq!(solved.column("grundy"), column(&expected, "grundy"));
}

fn check_geography(folder: &str) {
    let expected = read_csv(&format!("{folder}/geography.csv"));
    let path = format!("{folder}/geography.csv");
    for (rule, algorithm) in
        [("edge", "auto"), ("edge", "plain"), ("vertex", "auto"), ("vertex", "plain")]
    {
        let solved =
            run(&["geography", "solve", &path, "--rule", rule, "--algorithm", algorithm], "")
                .expect(0);
        assert_eq!(solved.column("id"), column(&expected, "id"));
        assert_eq!(solved.column("winner"), column(&expected, &format!("{rule}_winner")));
    }
}

fn check_formulas(folder: &str) {
    let expected = read_csv(&format!("{folder}/qdimacs.csv"));
    let formulas = format!("{folder}/qdimacs");
    for route in ["direct", "kayles", "geography"] {
        let solved = run(&["qbf", "solve", &formulas, "--via", route], "").expect(0);
        assert_eq!(solved.column("truth"), column(&expected, "truth"), "{route}");
    }
}

fn check_other_games(folder: &str) {
    let path = format!("{folder}/other_games.csv");
    for (game, expected) in [
        ("shannon solve", "short_first"),
        ("shannon solve --first cut", "cut_first"),
        ("kayles solve --misere", "misere_winner"),
        ("kayles solve --rule arc", "arc_grundy"),
    ] {
        for algorithm in ["auto", "plain"] {
            let flags = [&path, "--algorithm", algorithm, "--format", "lines"];
            let found = run(&[&words(game)[..], &flags].concat(), "").expect(0).out;
            assert!(found.lines().eq(column(&read_csv(&path), expected)), "{game}, {algorithm}");
        }
    }
}

fn check_known_answers(folder: &str) {
    check_other_games(folder);
    check_random_graphs(folder);
    check_kayles_families(folder);
    check_geography(folder);
    check_formulas(folder);
}

#[test]
fn conforms_on_the_samples() {
    check_known_answers(&sample("known/graphs"));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_on_the_corpora() {
    check_known_answers(&corpus("graphs"));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_on_dimacs_bounds() {
    let (expected, folder) = (read_csv(&corpus("graphs/dimacs.csv")), corpus("graphs/dimacs"));
    let rows = run(&["color", "solve", &folder, "--timeout", "0.3"], "").rows();
    assert_eq!(rows.len(), expected.len());
    for row in &rows {
        let known = expected.iter().find(|known| row["source"].ends_with(&known["file"])).unwrap();
        let bounds = [&row["lower"], &known["chromatic"], &row["upper"]];
        assert!(bounds.map(|bound| bound.parse::<u32>().unwrap()).is_sorted(), "{}", row["id"]);
        assert_proper(&std::fs::read_to_string(&row["source"]).unwrap(), row);
    }
}
