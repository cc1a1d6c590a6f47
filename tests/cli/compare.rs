use crate::cover::queens;
use crate::support::{Folder, Row, Run, dataset, parse_csv, run};

/// Unique, with two solutions, and unsolvable.
const PUZZLES: &str = "\
3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.
9265714833514862798749235165823671941492583677631..8252387..651617835942495612738
...1.4.....1...9...9.7.3.6.8.7...1.6......3..3.4...5.9.5.4.2.3...8...6.....8.6...
";

/// Compares on a file of `records`, into the folder `out`.
pub(crate) fn compare(folder: &Folder, family: &str, records: &str, options: &[&str]) -> Run {
    let (input, out) = (folder.write("corpus.txt", records), folder.path("out"));
    run(&[&["compare", family, &input, "--out", &out, "--seed", "1"], options].concat(), "")
}

fn table(folder: &Folder, name: &str) -> Vec<Row> {
    parse_csv(&folder.read(&format!("out/{name}")))
}

fn line(rows: &[Row], algorithm: &str) -> Row {
    rows.iter().find(|row| row["algorithm"] == algorithm).unwrap().clone()
}

#[test]
fn every_algorithm_runs_on_every_thread_count_in_each_repeat() {
    let folder = Folder::new();
    let options = ["--threads", "2,1", "--repeat", "2", "--records", "7", "--per-record"];
    let output = compare(&folder, "sudoku", PUZZLES, &options).expect(0);
    let (runs, summary) = (table(&folder, "runs.csv"), table(&folder, "summary.csv"));
    let algorithms = ludograph::sudoku::Algorithm::ALL;
    assert_eq!((runs.len(), summary.len()), (4 * algorithms.len(), 2 * algorithms.len()));
    assert_eq!(table(&folder, "records.csv").len(), 7 * runs.len());
    for run in &runs {
        let first_round = run["position"].parse::<usize>().unwrap() <= summary.len();
        assert_eq!(first_round, run["repeat"] == "1");
        assert_eq!(run["finished"] == "7", run["algorithm"] != "greedy");
    }
    assert_eq!(line(&summary, "dlx")["ratio"], "1");
    assert_eq!(line(&summary, "sliced")["median_seconds"], "");
    assert_eq!(summary.last().unwrap()["algorithm"], "greedy");
    assert!(algorithms.iter().all(|algorithm| output.out.contains(algorithm.name())));
    let page = folder.read("out/report.html");
    assert_eq!(page.matches("<svg").count(), 6);
    assert!(!page.contains("NaN") && !page.contains("http") && !page.contains("<script"));
}

#[test]
fn the_seed_fixes_the_symmetries_and_they_change_the_search() {
    let nodes = |options: &[&str]| {
        let folder = Folder::new();
        compare(&folder, "sudoku", PUZZLES, &[&["--algorithms", "backtrack"], options].concat());
        table(&folder, "runs.csv").iter().map(|run| run["nodes"].clone()).collect::<Vec<_>>()
    };
    let (disguised, verbatim) = (nodes(&[]), nodes(&["--verbatim"]));
    assert_eq!(disguised, nodes(&[]));
    assert_ne!(disguised[0], disguised[1]);
    assert_eq!(verbatim[0], verbatim[1]);
}

#[test]
fn corpora_of_one_name_and_different_lengths_are_reported_apart() {
    let (long, short) = (Folder::new(), Folder::new());
    compare(&long, "sudoku", PUZZLES, &["--algorithms", "dlx"]).expect(0);
    compare(&short, "sudoku", &PUZZLES[..164], &["--algorithms", "dlx"]).expect(0);
    let both = run(&["report", &long.path("out"), &short.path("out")], "").expect(0).out;
    assert!(both.contains("3 sudoku records") && both.contains("2 sudoku records"), "{both}");
}

#[cfg(unix)]
#[test]
fn a_script_with_windows_line_ends_is_not_called_missing() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let script = folder.write("solver.sh", "#!/bin/sh\r\ncat\r\n");
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let refused = compare(&folder, "sudoku", PUZZLES, &[&format!("--external=a={script}")]);
    assert!(refused.expect(2).err.contains("Windows line ends"));
}

#[test]
fn a_report_from_the_saved_runs_is_the_same_and_names_stay_text() {
    let folder = Folder::new();
    let named = format!("+<b>&\"x={}", folder.write("p.txt", PUZZLES));
    let options = [&named, "--algorithms", "dlx,sliced,greedy", "--threads", "1,2"];
    let first = compare(&folder, "sudoku", PUZZLES, &options).expect(0);
    let again = run(&["report", &folder.path("out/runs.csv"), "-o", &folder.path("again")], "");
    assert_eq!(again.expect(0).out, first.out);
    for name in ["summary.csv", "report.html"] {
        assert_eq!(folder.read(&format!("again/{name}")), folder.read(&format!("out/{name}")));
    }
    assert!(folder.read("out/report.html").contains(">+&lt;b&gt;&amp;&quot;x<"));
    assert_eq!(table(&folder, "runs.csv").last().unwrap()["corpus"], "'+<b>&\"x");

    let (runs, both) = (folder.path("out/runs.csv"), folder.path("both"));
    run(&["report", &runs, &runs, "--out", &both], "").expect(0);
    assert_eq!(
        parse_csv(&folder.read("both/runs.csv")),
        [table(&folder, "runs.csv"), table(&folder, "runs.csv")].concat()
    );

    let wrong = run(&["report", &folder.path("out/summary.csv")], "").expect(2);
    assert!(wrong.err.contains("give the runs.csv"), "{}", wrong.err);
}

/// The sample stands for what users have stored, so it must never be made again.
#[test]
fn runs_stored_in_format_1_open_whole() {
    let folder = Folder::new();
    let stored = include_str!("samples/runs-1.csv");
    let (path, out) = (folder.write("runs.csv", stored), folder.path("out"));
    run(&["report", &path, "-o", &out], "").expect(0);
    let summary = table(&folder, "summary.csv");
    let (sliced, dlx) = (line(&summary, "sliced"), line(&summary, "dlx"));
    assert_eq!([&sliced["rate"], &sliced["ratio"]], ["2882730", "82.9032"]);
    assert_eq!([&dlx["finished"], &dlx["median_seconds"]], ["10537", "0.000024677"]);

    // Joining files writes every cell anew.
    run(&["report", &path, &path, "-o", &out], "").expect(0);
    let joined = table(&folder, "runs.csv");
    assert_eq!(joined.len(), 12);
    for (old, new) in parse_csv(stored).iter().zip(&joined) {
        for (name, value) in old.iter().filter(|(name, _)| *name != "format") {
            assert_eq!(value, &new[name], "{name}");
        }
    }
}

#[test]
fn a_time_out_is_never_a_finish() {
    let folder = Folder::new();
    let records = format!("{}\n{}\n", ".".repeat(81), PUZZLES.lines().next().unwrap());
    let options =
        ["--algorithms", "dlx", "--limit", "1000000000000", "--timeout", "0.2", "--repeat", "1"];
    assert!(
        compare(&folder, "sudoku", &records, &options).expect(0).out.contains("1 of 2 timed out")
    );
    let dlx = line(&table(&folder, "summary.csv"), "dlx");
    assert_eq!([&dlx["finished"], &dlx["timeouts"], &dlx["max_seconds"]], ["1", "1", ""]);
    assert_eq!(dlx["mean_seconds"], dlx["median_seconds"]);
}

#[test]
fn external_programs_are_checked() {
    let folder = Folder::new();
    let options = [
        "--algorithms=dlx",
        "--external=lines={ludograph} sudoku solve --format lines --threads {threads}",
        "--external=csv={ludograph} sudoku solve {input} -o {output} --format=csv",
        "--external=mute={ludograph} --version",
        "--threads=1,2",
        "--repeat=1",
    ];
    compare(&folder, "sudoku", PUZZLES, &options).expect(0);
    let runs = table(&folder, "runs.csv");
    let facts = |run: &Row| {
        ["algorithm", "threads", "finished", "checked"].map(|name| &*run[name]).join(" ")
    };
    let expected = ["lines 1 3 true", "lines 2 3 true", "csv 1 3 true", "mute 1 3 false"];
    assert_eq!(runs[2..].iter().map(facts).collect::<Vec<_>>(), expected);

    compare(&folder, "sudoku", PUZZLES, &[&options[..], &["--discard-output"]].concat()).expect(0);
    let expected = ["lines 1 3 false", "lines 2 3 false", "csv 1 3 true", "mute 1 3 false"];
    assert_eq!(table(&folder, "runs.csv")[2..].iter().map(facts).collect::<Vec<_>>(), expected);
}

#[test]
fn a_wrong_answer_fails_loudly_and_writes_nothing() {
    let folder = Folder::new();
    // Programs that solve other puzzles than those they are given.
    let lines: Vec<&str> = PUZZLES.lines().collect();
    let solvable =
        "...1.4.....1...9...9.7.3.6.8.7...1.6.........3.4...5.9.5.4.2.3...8...6.....8.6...";
    for (others, complaint) in [
        (
            vec![lines[0], lines[2], lines[2]],
            "record 2: answers disagree: dlx says at least 2 solutions, liar says 0",
        ),
        (vec![solvable, lines[1], lines[2]], "record 1: liar gave a wrong answer"),
        (vec![lines[0]], "printed 1 answers for 3 records"),
    ] {
        let others = folder.write("others.txt", others.join("\n"));
        let liar = format!("liar={{ludograph}} sudoku solve '{others}' --format lines");
        let options = ["--algorithms", "dlx", "--verbatim", "--external", &liar];
        let output = compare(&folder, "sudoku", PUZZLES, &options).expect(1);
        assert!(output.err.contains(complaint), "{}", output.err);
        assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
    }
}

#[test]
fn an_external_program_that_overruns_is_ended() {
    let folder = Folder::new();
    let endless = "--external=endless={ludograph} sudoku count --threads 1";
    let options = ["--algorithms=none", endless, "--process-timeout=0.05", "--repeat=1"];
    compare(&folder, "sudoku", &".".repeat(81), &options).expect(0);
    let endless = line(&table(&folder, "summary.csv"), "endless");
    assert_eq!([&endless["timeouts"], &endless["rate"]], ["1", "0"]);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let folder = Folder::new();
    for (option, cause) in [
        ("--algorithms=quick", "choose from sliced, "),
        ("--algorithms=dlx,dlx", "named twice"),
        ("--algorithms=none", "nothing to compare"),
        ("--baseline=other", "not being compared"),
        ("--external=solver", "NAME=COMMAND"),
        ("--external=a=solver < {input}", "no shell"),
        ("--external=a=./no-such-solver", "starting \"./no-such-solver\""),
        ("--external=a={ludograph} sudoku solve no-such-file", "no-such-file"),
    ] {
        let output = compare(&folder, "sudoku", PUZZLES, &[option]).expect(2);
        assert!(output.err.contains(cause), "{}", output.err);
    }
    let output = compare(&folder, "sudoku", &format!("{PUZZLES}123\n"), &["--algorithms=dlx"]);
    assert!(output.expect(1).err.contains("left out: line 4"));
    assert_eq!(line(&table(&folder, "runs.csv"), "dlx")["records"], "3");
}

/// Our own commands, as external programs, must read what is written and agree on every answer.
#[test]
fn every_family_is_compared_with_its_own_command() {
    let graphs = "DQc\nEhEG\nIheA@GUAo\nF~~~w\nGr`HOk\n";
    let games =
        "vertices,start,arcs\n3,1,0>1 1>2 2>0\n3,0,0>1 0>1 1>0 1>2\n4,3,3>3 3>0 0>1 1>2\n2,1,\n";
    let formulas =
        "p cnf 3 2\ne 1 0\na 2 0\ne 3 0\n2 3 0\n-2 -3 0\np cnf 2 2\ne 2 0\na 1 0\n1 2 0\n-1 -2 0\n";
    for (family, records, option) in [
        ("cover", &*queens(6), "--limit=3"),
        ("hex", "size,black,white\n3,a1,\n3,b2,\n4x3,a1,c2\n3x4,,\n4,a2 b1,c3\n", "--memory=16"),
        ("kayles", graphs, "--memory=16"),
        ("kayles", graphs, "--winner-only"),
        ("kayles", graphs, "--rule=arc"),
        ("shannon", graphs, "--first=cut"),
        ("shannon", graphs, "--rule=edge"),
        ("geography", games, "--rule=edge"),
        ("geography", games, "--undirected"),
        ("qbf", formulas, "--memory=16"),
        ("color", graphs, "--memory=16"),
    ] {
        let folder = Folder::new();
        let ours = format!(
            "--external=ours={{ludograph}} {family} solve {{input}} --format lines {option}"
        );
        compare(&folder, family, records, &[&ours, option, "--repeat=2"]).expect(0);
        let runs = table(&folder, "runs.csv");
        assert!(runs.len() >= 6, "{family}");
        for run in runs {
            assert_eq!((&run["finished"], &*run["checked"]), (&run["records"], "true"), "{run:?}");
        }
    }
}

#[test]
fn named_graphs_are_corpora_too() {
    let folder = Folder::new();
    let out = folder.path("out");
    let named = ["--family", "queen:4", "--family", "path:1..5", "--algorithms", "plain"];
    run(&[&["compare", "kayles", "--out", &out], &named[..]].concat(), "").expect(0);
    let facts = |row: &Row| format!("{}: {}", row["corpus"], row["finished"]);
    let summary: Vec<_> = table(&folder, "summary.csv").iter().map(facts).collect();
    assert_eq!(summary, ["queen:4: 3", "path:1 to path:5: 15"]);
}

/// Options that add the program `script`. It says `unique` to each line that it reads, after
/// running `each` with the line's number in `$n`.
#[cfg(unix)]
fn counting_script(folder: &Folder, each: &str) -> [String; 5] {
    let text = format!("n=0; while read line; do n=$((n+1)); {each}; echo unique; done");
    let script = format!("--external=script=sh '{}'", folder.write("script.sh", text));
    [&*script, "--algorithms=none", "--repeat=1", "--records=5", "--per-record"].map(String::from)
}

#[test]
#[cfg(unix)]
fn answers_printed_before_a_program_hangs_are_credited() {
    let folder = Folder::new();
    let options = counting_script(&folder, "[ $n = 4 ] && printf 0 && exec sleep 60");
    let options = [&options.each_ref().map(String::as_str)[..], &["--process-timeout=1"]].concat();
    let output = compare(&folder, "sudoku", PUZZLES.lines().next().unwrap(), &options).expect(0);
    assert!(output.out.contains("2 of 5 timed out"), "{}", output.out);
    assert_eq!(table(&folder, "runs.csv")[0]["finished"], "3");
}

#[test]
#[cfg(unix)]
fn one_at_a_time_times_each_record_and_restarts_after_a_time_out() {
    let folder = Folder::new();
    let options = counting_script(&folder, "[ $n = 3 ] && exec sleep 60");
    let more =
        ["--one-at-a-time", "--timeout=1", "--external=holds_back=sh -c 'cat >&2; echo unique'"];
    let options = [&options.each_ref().map(String::as_str)[..], &more].concat();
    let output = compare(&folder, "sudoku", PUZZLES.lines().next().unwrap(), &options).expect(0);
    let mut records = table(&folder, "records.csv");
    assert!(records.len() == 10 && records.iter().all(|row| !row["seconds"].is_empty()));
    records.retain(|row| row["algorithm"] == "script");
    let statuses: Vec<_> = records.iter().map(|row| &*row["status"]).collect();
    assert_eq!(statuses, ["solved", "solved", "timeout", "solved", "solved"]);

    let runs = table(&folder, "runs.csv");
    let facts =
        |name| ["finished", "startup_counted"].map(|column| line(&runs, name)[column].clone());
    assert_eq!([facts("script"), facts("holds_back")], [["4", "false"], ["5", "true"]]);
    assert!(output.out.contains("1 of 5 timed out; start-up "), "{}", output.out);
    assert_eq!(run(&["report", &folder.path("out")], "").expect(0).out, output.out);
}

#[test]
fn tables_and_charts_are_written_for_papers() {
    let folder = Folder::new();
    let named =
        format!("a_b 5% R&D|={}", folder.write("p.txt", format!("{PUZZLES}12.4.4.221434321\n")));
    let puzzles: String = std::fs::read_to_string(dataset("minimal")).unwrap()[..820].into();
    compare(&folder, "sudoku", &puzzles, &[&named, "--algorithms=dlx,bitcover"]).expect(0);
    let (latex, markdown) = (folder.read("out/summary.tex"), folder.read("out/summary.md"));
    assert!(latex.contains(r"\caption{a\_b 5\% R\&D\textbar{}: sudoku"), "{latex}");
    assert!(latex.contains(r"algorithm & per second & 95\% interval & vs dlx & 95\% interval"));
    assert!(
        markdown.contains(r"a\_b 5% R&amp;D\|: sudoku") && markdown.contains("\n| bitcover | ")
    );
    for chart in [
        "corpus-txt-throughput",
        "corpus-txt-time-against-clues",
        "corpus-txt-time-against-rating",
        "a-b-5-r-d-time-against-grid-size",
    ] {
        let svg = folder.read(&format!("out/charts/sudoku-{chart}.svg"));
        assert!(
            svg.starts_with("<svg xmlns=") && svg.contains(">dlx</text>") && !svg.contains("NaN")
        );
    }
    for (name, expected) in [("table.tex", latex), ("table.md", markdown)] {
        run(&["report", &folder.path("out"), "-o", &folder.path(name)], "").expect(0);
        assert_eq!(folder.read(name), expected);
    }
}
