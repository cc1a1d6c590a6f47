use ludograph_base::{Named, Random};

use super::*;

mod agreement;

/// The vertices' names, then the edges by name.
fn read(text: &str) -> String {
    let record: Record = match text.parse() {
        Ok(record) => record,
        Err(error) => return format!("refused: {error}"),
    };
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
    let cases = [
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
        ("010\n001\n000", "0,1,2: 0>1 1>2"),
        ("[[0 1 0]\n [1 0 1]\n [0 1 0]]", "0,1,2: 0-1 1-2"),
        (";b;a\nb;0;2,5\na;2,5;", "b,a: b-a"),
        ("3\n0 1 0\n1 0 1\n0 1 0", "0,1,2: 0-1 1-2"),
        ("Here it is:\n```text\na b\n```\nGood luck!", "a,b: a>b"),
        ("```dot\ngraph { a -- b }\n```", "a,b: a-b"),
        ("Roads, 2020\n\nfrom;to\nkm;km\n1;2\nfrom;to\n2;3", "1,2,3: 1>2 2>3"),
        ("Edge,\nStation A,Station B\nx y,z\nz,w", "x y,z,w: x y>z z>w"),
        ("person,friend\nann,bob\nbob,cy", "ann,bob,cy: ann>bob bob>cy"),
        ("who,whom,since\nann,bob,1990\nbob,cy,2001", "ann,bob,cy: ann>bob bob>cy"),
        (",0,1\n0,5,6\n1,6,7", "5,6,7: 5>6 6>7"),
        ("| from | to |\n|---|---|\n| a | b |", "a,b: a>b"),
        ("Source,Target,Type\na,b,Undirected", "a,b: a-b"),
        ("A small test graph\n1 2\n2 3", "1,2,3: 1>2 2>3"),
        ("x y\na b\nb c", "x,y,a,b,c: x>y a>b b>c"),
        ("node1 node2\nnode3 node4", "node1,node2,node3,node4: node1>node2 node3>node4"),
        ("#a,#b\nc,#b", "#a,#b,c: #a>#b c>#b"),
        ("from,to\n#a,b\nb,a", "b,a: b>a"),
        ("a,b,2020-01-01,road\nb,c,2020-01-02,rail", "a,b,c: a>b b>c"),
        ("(0, 0) (0, 1) {}\n(1, 1)", "(0, 0),(0, 1),(1, 1): (0, 0)>(0, 1)"),
        ("((0, 0), (0, 1)),", "(0, 0),(0, 1): (0, 0)>(0, 1)"),
        ("# edges\nv1,v2\nv2,v3", "v1,v2,v3: v1>v2 v2>v3"),
        ("Ann;Cy;1\nBob;Dee;3\nDee;Eve;9", "Ann,Cy,Bob,Dee,Eve: Ann>Cy Bob>Dee Dee>Eve"),
        (";a;b\na;0,0;1,0\nb;1,0;0,0", "a,b: a-b"),
        ("A --> B", "A,B: A>B"),
        ("0: 1 2\n1: 2 3", "0,1,2,3: 0>1 0>2 1>2 1>3"),
        (
            "New York: [Rome, Oslo]\nRome: New York\nOslo: New York",
            "New York,Rome,Oslo: New York-Rome New York-Oslo",
        ),
        ("a -> b, c\nb -> c\nc ->", "a,b,c: a>b a>c b>c"),
        ("{'a': ['b'], 'b': []}", "a,b: a>b"),
        ("[(1, 2), (2, 3)]", "1,2,3: 1>2 2>3"),
        ("4 3\n1 2 9\n2 3 9\n1 3 9", "1,2,3,4: 1>2 2>3 1>3"),
        ("% x\n4 2 011 2\n1 1 2 5\n1 1 1 5 4 6\n1 1\n1 1 2 6", "1,2,3,4: 1-2 2-4"),
        ("% bip\n1 1\n2 1", "L1,L2,R1: L1-R1 L2-R1"),
        ("%%MatrixMarket matrix coordinate real general\n1 2 2\n1 2 .5\n1 1 0", "L1,R1,R2: L1-R2"),
        ("%%MatrixMarket matrix array integer symmetric\n2 2\n0\n1\n0", "1,2: 2-1"),
        (
            "*Network x\n*Vertices 3\n*Arcslist\n1 2 3\n*Edges\n2 3 1 c Red",
            "1,2,3: 1>2 1>3 2>3 3>2",
        ),
        ("*Vertices 3 1\n*Matrix\n0 1\n*Partition p\n*Vertices 3\n1\n1\n2", "1,2,3: 1-3"),
        ("DL N=3 format = nodelist1\nlabels embedded\ndata:\na b c", "a,b,c: a>b a>c"),
        ("dl n=2\nlabels:\nx,y\ndata:\n0 1\n1 0", "x,y: x-y"),
        (
            "<graphml><key id='k' attr.name='name'/><graph edgedefault='directed'>\
             <edge source='n1' target='n0'/><node id='n0'><data key='k'>a &amp; b</data></node>\
             <node id='n1'><data key='k'>c</data></node></graph></graphml>",
            "a & b,c: c>a & b",
        ),
        (
            r#"{"directed": true, "nodes": [{"id": 7}, {"id": "x"}, {"id": [0, 1]}, {"id": 2}],
                "links": [{"source": "x", "target": 7}]}"#,
            "7,x,(0, 1),2: x>7",
        ),
        (r#"graph { "a\\" -- "a\b" -- 1 -- 1.0 }"#, r"a\\,a\b,1,1.0: a\\-a\b a\b-1 1-1.0"),
        (
            "graph { subgraph s {a} subgraph t { subgraph s {b} } c -- subgraph s {d} }",
            "a,b,c,d: c-a c-d",
        ),
        ("digraph { a -> b [key=1]; a -> b [key=1]; a -> b; 2c }", "a,b,2,c: a>b a>b"),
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
    ];
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    assert_eq!(Vec::from_iter(wrong.map(|(text, _)| (text, read(text)))), []);
}

#[test]
fn faults_name_their_line_and_cause() {
    let cases = [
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
        ("name: x\nkind: tool", "list of neighbours"),
        ("a -> b, c", "list of neighbours"),
        ("1 -> 2 3", "one edge and nothing more"),
        ("```\na b\n```\n```\nc d\n```", "2 Markdown code blocks"),
        ("a -> b\nb -- c", "line 2: directed and undirected"),
        ("4 2\n1 2\n2 3", "counts of vertices and edges"),
        ("vertices,arcs\n2,0>2", "line 2: vertex 2 does not fit"),
        ("graph {\na -- b\n", "line 2: expected `}`"),
        ("graph {\n\na -> b }", "line 3: directed and undirected"),
        (&format!("graph {}", "{".repeat(100_000)), "nested"),
        ("<html>\n<body>", "an HTML page"),
        ("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]", "line 3: an edge names \"2\""),
        ("graph [\nnode [ id 1 ]", "expected `]`"),
        (
            "<graphml><graph><node id='a'/>\n<node id='a'/>",
            "line 2: the vertex \"a\" is declared twice",
        ),
        ("<graphml><graph><node id='a'/>", "cut off"),
        ("<svg/>", "XML other than"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2", "cut short"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n2 3",
            "line 4: there are more",
        ),
        ("*Vertices 2\n*Edges\n1 3", "line 3: 3 is not a vertex from 1 to 2"),
        ("11\np edge 9 1\n\0", "9 vertices need 10 bytes"),
        ("% sym unweighted\n% 3 4 4\n1 2", "cut short"),
        ("9 15\n1 2\n2 3\n3 9\n4 5\n6 7", "15 edges are promised, but there are 5"),
        ("4 4\n2 4\n1 3\n2 4\n1 3", "--input-format counted or --input-format metis"),
        ("0 1 2\n1 2 3\n2\n3", "--input-format edges or --input-format adjacency"),
        ("0 2 0\n2 0 3\n0 3 0", "--input-format edges or --input-format matrix"),
        ("who,whom\nann,bob\nbob,cy\ncy,ann", "--input-format edge-table"),
        ("Club friendships\nann bob\nbob cy\ncy ann", "--input-format edge-table"),
        ("Graph 1\n1 2\n2 3\n3 4", "header or title"),
        ("1,2\n2,3\nTotal,2", "line 3: is \"Total 2\" an edge"),
        ("source,target\n#go,chess\nchess,hex", "line 2: is \"#go\" a name"),
        ("Coming soon.", "prose"),
        ("name,country\nLima,Peru\nOslo,Norway", "a table with a row for each thing"),
        ("entrant,rating\nheron,1510\notter,1475", "a table with a row for each thing"),
        (&format!("{0},easy\n1{0:.80},easy", ".".repeat(81)), "Sudoku"),
        ("1 0 3 4\n3 4 0 2\n0 1 4 3\n4 3 2 0", "expected two vertices"),
        (",a,b,c\na,0,2,3\nc,3,0,0\nb,2,0,0", "looks like a matrix"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1", "looks like a matrix"),
        ("id,vertices,edges\nTotal,12,", "line 2: a row of totals"),
        ("(;SZ[4];B[b4];W[c3])", "SGF"),
        ("left_1,left_2", "no edges below"),
        ("a pp b\nb pp c", "expected two vertices"),
        ("flowchart LR\nA --> B", "Mermaid"),
        ("{\"name\": \"x\"}", "expected \"nodes\""),
        ("{\"nodes\": [{\"id\": 1}, {\"id\": \"1\"}], \"edges\": []}", "declared twice"),
        ("", "no graph"),
    ];
    let is_named = |found: String, cause| found.starts_with("refused") && found.contains(cause);
    let wrong = cases.iter().filter(|(text, cause)| !is_named(read(text), *cause));
    assert_eq!(Vec::from_iter(wrong.map(|(text, cause)| (cause, read(text)))), []);
}

#[test]
fn what_is_dropped_is_reported() {
    let warning = |text: &str| text.parse::<Record>().unwrap().warning();
    assert_eq!(warning("a -> a\na -> b").unwrap(), "1 loop ignored; directions ignored");
    assert_eq!(warning("p edge 2 2\ne 1 2").unwrap(), "2 edges promised, 1 found");
    assert_eq!(warning("a,b\nTotal,").unwrap(), "line 2: \"Total\" read as a vertex without edges");
    assert_eq!(warning("ann bob\nBob cy").unwrap(), "\"bob\" and \"Bob\" are different vertices");
    assert_eq!(warning("a\na b"), None);
    for near in ["Zoé b\nb Zoe\u{301}", "ab c\nc ａｂ"] {
        assert!(warning(near).unwrap().ends_with("are different vertices"), "{near}");
    }
    assert_eq!(
        warning("ann bob\ncy dee\ndee eve\neve cy").unwrap(),
        "line 1: \"ann bob\" read as an edge, not a header"
    );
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
