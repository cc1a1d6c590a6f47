//! The files in which people hold graphs, Hex games and cover problems.

use crate::support::{Folder, read_csv, run, sample};

#[test]
fn every_form_gives_its_answer_or_names_the_cause() {
    for row in read_csv(&sample("graphs/expected.csv")) {
        let path = sample(&format!("graphs/{}", row["file"]));
        let words = row["command"].split(' ').map(|word| if word == "{}" { &path } else { word });
        let ran = run(&words.chain(["--threads", "1", "--memory", "16"]).collect::<Vec<_>>(), "");
        let (file, expected) = (&row["file"], &row["expected"]);
        let said = format!("{file}: {}{}", ran.out, ran.err);
        if row["column"] == "refused" {
            assert!(ran.column("status").iter().all(|status| status == "error"), "{said}");
            assert!(ran.status != 0 && said.replace(file, "").contains(expected), "{said}");
        } else {
            assert_eq!(
                (ran.status, &ran.column(&row["column"]).join("|")),
                (0, expected),
                "{said}"
            );
        }
    }
}

/// The graph is the bull: a triangle with two horns.
#[test]
fn files_that_libraries_write_are_read() {
    let files = std::fs::read_dir(sample("written")).unwrap();
    let files: Vec<_> = files.map(|file| file.unwrap().path().display().to_string()).collect();
    let arguments = ["color", "polynomial"].into_iter().chain(files.iter().map(String::as_str));
    let rows = run(&arguments.collect::<Vec<_>>(), "").rows();
    assert_eq!(rows.len(), 35);
    for row in rows {
        assert_eq!(row["coefficients"], "1 -5 9 -7 2 0", "{}: {}", row["source"], row["detail"]);
    }
}

#[test]
fn convert_leaves_out_what_it_cannot_read_or_write() {
    for format in ["graph6", "dimacs", "dot"] {
        let ran = run(&["graph", "convert", "--format", format], "D?{\nD?\nDQc\n").expect(1);
        assert!(ran.err.contains("record 2 is left out"), "{}", ran.err);
        let again = run(&["graph", "convert", "--format", "graph6"], ran.out).expect(0);
        assert_eq!(again.out, "D?{\nDQc\n");
    }
    let parallel = "digraph { a -> b; a -> b }\ngraph { a -- b }";
    let ran = run(&["graph", "convert", "--format", "graph6"], parallel).expect(1);
    assert!(ran.out == "A_\n" && ran.err.contains("parallel arcs"), "{}{}", ran.out, ran.err);
}

#[test]
fn bare_answers_say_what_was_ignored() {
    let said = |command: &str| run(&command.split(' ').collect::<Vec<_>>(), "a a\na b\n").err;
    assert!(said("kayles solve --format lines").contains("note: 1 loop ignored"));
    assert!(said("graph convert --format graph6").contains("note: 1 loop ignored"));
    for keeps_it in ["kayles solve", "geography solve --format lines", "graph convert"] {
        assert!(!said(keeps_it).contains("loop"), "{keeps_it}");
    }
}

#[test]
fn a_table_in_a_folder_is_passed_over_only_if_it_holds_no_record() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("more")).unwrap();
    folder.write("more/a.g6", "Bw\n");
    folder.write("edges.csv", "source,target\na,b\n");
    folder.write("sizes.csv", "file,bytes\na.g6,3\nb.g6,9\n");
    let ran = run(&["color", "solve", &folder.path("")], "").expect(0);
    assert_eq!(ran.column("upper"), ["2", "3"]);
    assert!(ran.err.contains("passed over sizes.csv"), "{}", ran.err);
}
