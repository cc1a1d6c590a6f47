use crate::support::{Folder, corpus, read_csv, run, sample};

/// The example of Knuth's DLX1.
const EXAMPLE: &str = "| A simple example\nA B C D E | F G\nC E F\nA D G\nB C F\nA D\nB G\nD E G\n";

pub(crate) fn queens(n: usize) -> String {
    let names = |kind: &str, count| (0..count).map(|i| format!("{kind}{i} ")).collect::<String>();
    let queen = |(r, c): (usize, usize)| format!("r{r} c{c} a{} b{}\n", r + c, n + r - c);
    let options: String = (0..n * n).map(|cell| queen((cell / n, cell % n))).collect();
    let [r, c, a, b] = [names("r", n), names("c", n), names("a", 2 * n), names("b", 2 * n)];
    format!("{r}{c}| {a}{b}\n{options}")
}

#[test]
fn lists_the_options_of_a_solution() {
    let expected = "source,record,items,options,status,solutions,detail,list\n\
                    -,1,7,6,exact,1,,C E F | A D | B G\n";
    assert_eq!(run(&["cover", "solve", "--list"], EXAMPLE).expect(0).out, expected);
    let both = run(&["cover", "solve", "--list"], "a b | x\na b\na\nb\nx\n").expect(0);
    assert_eq!(both.column("list"), ["a b || a | b"]);
    assert_eq!(both.column("detail"), ["options left out for want of a primary item: 1"]);
}

#[test]
fn a_list_is_the_same_whatever_the_algorithm_and_threads() {
    let list = |algorithm, threads| {
        let options = ["--algorithm", algorithm, "--threads", threads, "--limit", "2500"];
        run(&[&["cover", "solve", "--list"], &options[..]].concat(), queens(11)).expect(0)
    };
    let first = list("dlx", "1");
    assert_eq!(first.column("status"), ["at_least"]);
    assert_eq!(first.column("list")[0].split("||").count(), 2500);
    assert_eq!(list("dlx", "2").out, first.out);
    assert_eq!(list("bitcover", "3").out, first.out);
}

#[test]
fn a_bad_or_slow_file_gets_its_row_and_the_rest_go_on() {
    let folder = Folder::new();
    folder.write("1.dlx", "A B\r\n| note\r\nA C\r\n");
    folder.write("2.dlx", queens(40));
    folder.write("3.dlx", queens(6));
    folder.write("4.dlx", "| only a note\n");
    let output = run(&["cover", "solve", &folder.path(""), "--timeout", "0.3"], "").expect(1);
    assert_eq!(output.column("status"), ["error", "timeout", "exact", "error"]);
    assert_eq!(output.column("solutions"), ["", "", "4", ""]);
    assert!(output.column("detail")[0].starts_with("line 3: item \"C\" is not in the list"));
}

/// The counts are terms of A000170 in the OEIS.
#[test]
fn queens_give_the_known_counts() {
    for (size, count) in [(3, "0"), (8, "92"), (10, "724")] {
        assert_eq!(run(&["cover", "solve"], queens(size)).expect(0).column("solutions"), [count]);
    }
}

/// The node counts are those of Knuth's DLX1.
#[test]
#[ignore = "needs the reference corpora"]
fn conformance_counts() {
    let folder = corpus("cover");
    let [tilings, queens] =
        ["pentomino-6x10", "queens-13"].map(|name| format!("{folder}/{name}.dlx"));
    let output = run(&["cover", "solve", &tilings, &queens, "--timings"], "").expect(0);
    assert_eq!(output.column("solutions"), ["9356", "73712"]);
    assert_eq!(output.column("nodes"), ["3637261", "1046319"]);
}

fn check_colours_and_multiplicities(folder: &str) {
    let expected = read_csv(&format!("{folder}/expected.csv"));
    let files: Vec<_> = expected.iter().map(|row| format!("{folder}/{}", row["file"])).collect();
    for algorithm in ["bitcover", "dlx"] {
        let mut arguments = vec!["cover", "solve", "--algorithm", algorithm];
        arguments.extend(files.iter().map(String::as_str));
        let counts = run(&arguments, "").expect(0).column("solutions");
        assert!(counts.iter().eq(expected.iter().map(|row| &row["solutions"])), "{counts:?}");
    }
}

#[test]
fn counts_the_samples_with_colours_and_multiplicities() {
    check_colours_and_multiplicities(&sample("known/xcc"));
}

#[test]
#[ignore = "needs the reference corpora"]
fn conforms_with_colours_and_multiplicities() {
    check_colours_and_multiplicities(&corpus("xcc"));
}
