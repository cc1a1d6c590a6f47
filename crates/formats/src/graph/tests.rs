use ludograph_base::{Named, Random};

use super::*;

/// The vertices' names, then the edges by name.
fn read(text: &str) -> String {
    let record: Record = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let graph = record.multigraph();
    let names: Vec<_> = (0..graph.vertices).map(|vertex| graph.name(vertex)).collect();
    let mark = if graph.directed { ">" } else { "-" };
    let edges: Vec<_> =
        graph.edges().map(|(a, b)| format!("{}{mark}{}", names[a], names[b])).collect();
    format!("{}: {}", names.join(","), edges.join(" "))
}

#[test]
fn reads_the_examples_of_the_graph6_specification() {
    assert_eq!(read(">>graph6<<DQc\r\n"), "0,1,2,3,4: 0-2 0-4 1-3 3-4");
    assert_eq!(read(":Fa@x^"), "0,1,2,3,4,5,6: 0-1 0-2 1-2 5-6");
    assert_eq!(read("&DI?AO?"), "0,1,2,3,4: 0>2 0>4 3>1 3>4");
    assert_eq!(read(">A geng -d0D0 n=1\n@\n>Z 1 graphs generated"), "0: ");
}

#[test]
fn reads_graphs_as_people_write_them() {
    for (text, expected) in [
        ("c doubled\np edge 4 4\ne 1 2\ne 2 1\nn 1 5\ne 3 2 7\ne 2 3", "1,2,3,4: 1-2 2-3"),
        ("p tw 3 1\n1 3", "1,2,3: 1-3"),
        ("p sp 2 2\na 2 1 5\na 2 1 6", "1,2: 2>1 2>1"),
        ("# friends\nann bob\nbob cy # met once\ndee", "ann,bob,cy,dee: ann>bob bob>cy"),
        ("c d\np e\ne c", "c,d,p,e: c>d p>e e>c"),
        ("10 2 {'weight': 3, 'x': 1}\n2 7 {}", "2,7,10: 10>2 2>7"),
        ("1 2 0.5\n2 3 1", "1,2,3: 1>2 2>3"),
        (
            "New York -- Boston;\nBoston -- Saint-Denis;",
            "New York,Boston,Saint-Denis: New York-Boston Boston-Saint-Denis",
        ),
        ("0-1\n1-2", "0,1,2: 0-1 1-2"),
        ("sep=,\n1.0,2E+00\n,\n2,1.10", "1,2,1.10: 1>2 2>1.10"),
        ("(1, 2),\n(2, 3)", "1,2,3: 1>2 2>3"),
        ("a>b", "a,b: a>b"),
        ("kind,Target,Source\nroad,\"x, y\",z w\n,,q", "z w,x, y,q: z w>x, y"),
        ("u\tv\n1\t2\n2\t3", "1,2,3: 1>2 2>3"),
        ("start end\nend x", "start,end,x: start>end end>x"),
        ("0 1 0\n1 0 1\n0 1 0", "0,1,2: 0-1 1-2"),
        ("id,vertices,arcs\nx,3,0>1 0>1 1>1", "0,1,2: 0>1 0>1 1>1"),
        ("vertices;edges\n3;1-3", "1,2,3: 1-3"),
        ("name,edges,graph6\nx,1,A_", "0,1: 0-1"),
        (
            "/* a */ strict graph G { rankdir=LR; node [shape=\"]\"]\n a:n -- b -- a [w=-1.5]; c // d\n}",
            "a,b,c: a-b",
        ),
        (
            "digraph { \"x \\\"1\\\"\" -> {b; subgraph s {é}} -> <<i>d</i>> }",
            "x \"1\",b,é,<i>d</i>: x \"1\">b x \"1\">é b><i>d</i> é><i>d</i>",
        ),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, expected) in [
        ("DQc\nDQ", "line 2: 5 vertices need 2 characters of edges, not 1"),
        ("D1c", "line 1: character 2 is '1'"),
        ("A`", "past the last edge"),
        ("~?", "within the number"),
        (":~~~~~~~~", "the limit is 1048576"),
        (":D~~~", "outside the graph"),
        ("p edge 3 3\ne 1 2", "line 1: 3 edges are promised"),
        ("p edge 3 1\ne 0 2", "line 2: \"0\" is not a vertex from 1 to 3"),
        ("p edge 99999999999 1", "limit"),
        ("e 1 2", "line 1: expected the line `p edge"),
        ("p cnf 2 1\n1 2 0", "ludograph qbf"),
        ("a b\nb c d", "line 2: expected two vertices"),
        ("0 1 2\n1 2", "line 2: expected two vertices"),
        ("0: 1 2\n1: 2 3", "list of neighbours"),
        ("a -> b, c", "list of neighbours"),
        ("1 -> 2 3", "one edge and nothing more"),
        ("```\na b\n```", "Markdown"),
        ("a -> b\nb -- c", "line 2: directed and undirected"),
        ("4 2\n1 2\n2 3", "counts of vertices and edges"),
        ("vertices,arcs\n2,0>2", "line 2: vertex 2 does not fit"),
        ("graph {\na -- b\n", "line 2: expected `}`"),
        ("graph {\n\na -> b }", "line 3: directed and undirected"),
        (&format!("graph {}", "{".repeat(100_000)), "nested"),
        ("<html>\n<body>", "an HTML page"),
        ("graph [\nnode [ id 1 ]\n]", "GML"),
        ("", "no graph"),
    ] {
        let error = text.parse::<Record>().unwrap_err().to_string();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn what_is_dropped_is_reported() {
    let warning = |text: &str| text.parse::<Record>().unwrap().warning();
    assert_eq!(warning("a -> a\na -> b").unwrap(), "1 loop ignored; directions ignored");
    assert_eq!(warning("p edge 2 2\ne 1 2").unwrap(), "2 edges promised, 1 found");
    assert_eq!(warning("a,b\nTotal,").unwrap(), "line 2: \"Total\" read as a vertex without edges");
    assert_eq!(warning("ann bob\nBob cy").unwrap(), "\"bob\" and \"Bob\" are different vertices");
    assert_eq!(warning("a\na b"), None);
}

#[test]
fn every_output_reads_back() {
    let mut random = Random::new(1);
    for vertices in [0, 1, 2, 7, 62, 63, 64, 65, 130] {
        let graph = Graph::random(vertices, 30, &mut random);
        let arcs = graph.edges().map(|(a, b)| if (a + b) % 2 == 0 { (a, b) } else { (b, a) });
        for mut graph in [Multigraph::from(&graph), Multigraph::from_arcs(vertices, arcs).unwrap()]
        {
            graph.drop_repeats();
            for &output in Output::ALL {
                let name = output.name();
                let mut read: Multigraph = output
                    .write("a \"b\"\\", &graph)
                    .unwrap()
                    .parse::<Record>()
                    .unwrap()
                    .multigraph()
                    .into_owned();
                read.drop_repeats();
                assert_eq!((read.vertices, &read.edges), (vertices, &graph.edges), "{name}");
            }
        }
    }
}

#[test]
fn damaged_text_never_panics() {
    let mut random = Random::new(2);
    let samples = [
        "DQc\n:Fa@x^\n&DI?AO?",
        "c x\np edge 3 2\ne 1 2\ne 2 3",
        "digraph g { a -> {b \"c\"} [x=<y>]; /* z */ -1 }",
        "id,vertices,start,arcs\n1,3,0,0>1 1>2",
        "from,to\n\"a\",b\nb,c",
        "1 2\n2 -> 3",
    ];
    let pieces: Vec<char> = "\n ,;\"-><{}[]~:0é→/*\\".chars().collect();
    let read = (0..6000).filter(|case| {
        let mut text: Vec<char> = samples[case % samples.len()].chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len());
            text[at] = pieces[random.below(pieces.len())];
        }
        text.truncate(random.below(3 * text.len()));
        String::from_iter(text).parse::<Record>().is_ok()
    });
    assert!((1..6000).contains(&read.count()));
}
