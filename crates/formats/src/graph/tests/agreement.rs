//! Random graphs, written in every form and given to every reader.

use std::collections::BTreeSet;
use std::fmt::Write;

use ludograph_base::{Named, Random};
use ludograph_graph::{Graph, Multigraph};

use crate::graph::{Format, Hints, Output, Record, first_records, open};
use crate::input::Source;

const WORDS: [&str; 12] = [
    "ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak", "pine", "rowan", "teak", "yew",
];

struct Sample {
    names: Vec<String>,
    /// In any order, and with either end first.
    edges: Vec<(usize, usize)>,
}

/// A text, and what it calls each vertex.
struct Written {
    bytes: Vec<u8>,
    names: Vec<String>,
}

fn numbers(first: usize, count: usize) -> Vec<String> {
    (first..first + count).map(|number| number.to_string()).collect()
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

impl Sample {
    fn new(random: &mut Random) -> Self {
        let vertices = 2 + random.below(WORDS.len() - 1);
        let graph = Graph::random(vertices, [15, 30, 60][random.below(3)], random);
        let mut edges: Vec<_> = graph.edges().collect();
        edges.extend(edges.is_empty().then_some((0, 1)));
        if random.below(2) == 0 {
            random.shuffle(&mut edges);
            edges
                .iter_mut()
                .filter(|_| random.below(2) == 0)
                .for_each(|(a, b)| std::mem::swap(a, b));
        }
        let names = match random.below(4) {
            first @ (0 | 1) => numbers(first, vertices),
            2 => ('a'..).take(vertices).map(String::from).collect(),
            _ => WORDS[..vertices].iter().map(|&word| word.into()).collect(),
        };
        Self { names, edges }
    }

    fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let both_ways = self.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.filter(|&(a, _)| a == vertex).map(|(_, b)| b).collect()
    }

    /// `variant` chooses among the spellings of a form.
    fn write(&self, format: Format, variant: usize) -> Written {
        let (n, m) = (self.names.len(), self.edges.len());
        let names = match format {
            Format::Graph6 | Format::Csv | Format::Matrix => numbers(0, n),
            Format::Dimacs | Format::Counted | Format::Metis | Format::MatrixMarket => {
                numbers(1, n)
            }
            Format::Ucinet => numbers(1, n),
            _ => self.names.clone(),
        };
        let fill = |pattern: &str, a: usize, b: usize| {
            let numbered =
                pattern.replace("$I", &(a + 1).to_string()).replace("$J", &(b + 1).to_string());
            numbered.replace("$A", &names[a]).replace("$B", &names[b])
        };
        let edges = |pattern: &str| lines(&self.edges, |&(a, b)| fill(pattern, a, b));
        let vertices = |pattern: &str| lines(0..n, |a| fill(pattern, a, a));
        let alone = lines((0..n).filter(|&a| self.neighbours(a).is_empty()), |a| names[a].clone());
        let later = |a: usize| self.neighbours(a).into_iter().filter(move |&b| b > a);
        let listed =
            |ends: Vec<usize>| ends.iter().map(|&b| format!(" {}", names[b])).collect::<String>();
        let graph = Multigraph::from_arcs(n, self.edges.iter().copied()).unwrap().undirected();
        let text = match (format, variant % 3) {
            (Format::Graph6, _) => Output::Graph6.write("", &graph).unwrap(),
            (Format::Dimacs, 0) => return Written { bytes: self.binary_dimacs(), names },
            (Format::Dimacs, _) => Output::Dimacs.write("g", &graph).unwrap(),
            (Format::Dot, _) => format!("graph {{\n{}{}}}", vertices("$A;"), edges("$A -- $B;")),
            (Format::Edges, 0) => edges("$A $B") + &alone,
            (Format::Edges, 1) => edges("$A,$B") + &alone,
            (Format::Edges, _) => edges("$A\t$B\t2.5") + &alone,
            (Format::EdgeTable, 0) => format!("source,target\n{}{alone}", edges("$A,$B")),
            (Format::EdgeTable, _) => {
                format!("My graph;\ntree_1;tree_2\n{}{alone}", edges("$A;$B"))
            }
            (Format::Csv, _) => {
                format!("vertices,edges\n{n},{}", edges("$A-$B").replace('\n', " "))
            }
            (Format::Counted, 0) => format!("{n}\n{m}\n{}", edges("$A $B")),
            (Format::Counted, _) => format!("{n} {m}\n{}", edges("$A $B")),
            (Format::Adjacency, 0) => {
                lines(0..n, |a| format!("{}:{}", names[a], listed(self.neighbours(a))))
            }
            (Format::Adjacency, 1) => {
                lines(0..n, |a| names[a].clone() + &listed(self.neighbours(a)))
            }
            (Format::Adjacency, _) => {
                lines(0..n, |a| names[a].clone() + &listed(later(a).collect()))
            }
            (Format::Multiline, _) => String::from_iter((0..n).map(|a| {
                format!("{} {}\n", names[a], later(a).count())
                    + &lines(later(a), |b| fill("$B {}", a, b))
            })),
            (Format::Matrix, _) => lines(0..n, |a| {
                let entry = |b| if self.neighbours(a).contains(&b) { "1" } else { "0" };
                (0..n).map(entry).collect::<Vec<_>>().join([" ", ",", "\t"][variant % 3])
            }),
            (Format::Metis, 0) => format!(
                "{n} {m} 10\n{}",
                lines(0..n, |a| format!("3{}", listed(self.neighbours(a))))
            ),
            (Format::Metis, _) => {
                format!("{n} {m}\n{}", lines(0..n, |a| listed(self.neighbours(a))))
            }
            (Format::Tgf, _) => format!("{}#\n{}", vertices("$I $A"), edges("$I $J")),
            (Format::Lgl, _) => String::from_iter((0..n).map(|a| {
                format!("# {}\n", names[a])
                    + &lines(later(a), |b| fill(["$B", "$B 1", "$B 0.5"][variant % 3], a, b))
            })),
            (Format::GraphMl, _) => format!(
                "<graphml><graph edgedefault='undirected'>\n{}{}</graph></graphml>",
                vertices("<node id='$A'/>"),
                edges("<edge source='$A' target='$B'/>")
            ),
            (Format::Gexf, _) => format!(
                "<gexf><graph><nodes>\n{}</nodes><edges>\n{}</edges></graph></gexf>",
                vertices("<node id='$I' label='$A'/>"),
                edges("<edge source='$I' target='$J'/>")
            ),
            (Format::Gml, _) => format!(
                "graph [\n{}{}]",
                vertices("node [ id $I label \"$A\" ]"),
                edges("edge [ source $I target $J ]")
            ),
            (Format::Json, _) => format!(
                "{{\"directed\": false, \"nodes\": [{}], \"edges\": [{}]}}",
                vertices("{\"id\": \"$A\"}").trim_end().replace('\n', ",\n"),
                edges("{\"source\": \"$A\", \"target\": \"$B\"}").trim_end().replace('\n', ",\n")
            ),
            (Format::MatrixMarket, _) => {
                format!(
                    "%%MatrixMarket matrix coordinate pattern symmetric\n{n} {n} {m}\n{}",
                    edges("$I $J")
                )
            }
            (Format::Pajek, _) => {
                format!("*Vertices {n}\n{}*Edges\n{}", vertices("$I \"$A\""), edges("$I $J"))
            }
            (Format::Ucinet, _) => format!("dl n={n}\nformat=edgelist1\ndata:\n{}", edges("$I $J")),
            (Format::Leda, _) => format!(
                "LEDA.GRAPH\nstring\nvoid\n-2\n{n}\n{}{m}\n{}",
                vertices("|{$A}|"),
                edges("$I $J 0 |{}|")
            ),
        };
        Written { bytes: text.into(), names }
    }

    fn binary_dimacs(&self) -> Vec<u8> {
        let mut preamble = String::from("c random\n");
        writeln!(preamble, "p edge {} {}", self.names.len(), self.edges.len()).unwrap();
        let mut bytes = format!("{}\n{preamble}", preamble.len()).into_bytes();
        for a in 0..self.names.len() {
            let mut row = vec![0; a / 8 + 1];
            self.neighbours(a)
                .iter()
                .filter(|&&b| b < a)
                .for_each(|b| row[b / 8] |= 0x80 >> (b % 8));
            bytes.extend(row);
        }
        bytes
    }

    /// Whether the reader gives this graph, or else its reason for giving none.
    fn is_read(&self, written: &Written, format: Option<Format>) -> Result<bool, String> {
        let source = Source::from_bytes("-", &*written.bytes).unwrap();
        let records = open(source, &Hints { format, ..Hints::default() })
            .and_then(|mut reader| first_records(&mut *reader, 99))
            .map_err(|error| error.to_string())?;
        let graph = records.first().map(Record::graph).ok_or("no graph")?;
        let pair = |a: &str, b: &str| (a.min(b).to_owned(), a.max(b).to_owned());
        let found: BTreeSet<_> =
            graph.edges().map(|(a, b)| pair(&graph.name(a), &graph.name(b))).collect();
        let meant = self.edges.iter().map(|&(a, b)| pair(&written.names[a], &written.names[b]));
        Ok(records.len() == 1 && graph.vertices() == self.names.len() && found == meant.collect())
    }
}

/// The pairs of forms in which one text can be valid as both. Only the flag can settle those, so
/// it is obeyed.
fn may_share_a_text(written: Format, told: Format) -> bool {
    use Format::*;
    let are_bare_lines =
        |format| matches!(format, Edges | Counted | Adjacency | Matrix | Metis | Tgf | Lgl);
    are_bare_lines(written) && (are_bare_lines(told) || matches!(told, EdgeTable | Multiline))
}

#[test]
fn every_reader_gives_the_same_graph_or_refuses() {
    let (mut random, mut refused, mut faults) = (Random::new(15), Vec::new(), Vec::new());
    const CASES: usize = 120;
    for case in 0..CASES {
        let sample = Sample::new(&mut random);
        for &format in Format::ALL {
            let written = sample.write(format, case);
            let mut fault = |how: String| {
                faults
                    .push(format!("{format} {how}: {:?}", String::from_utf8_lossy(&written.bytes)));
            };
            match sample.is_read(&written, None) {
                Ok(true) => {}
                Err(cause) if format.is_plain() => refused.push((format, cause)),
                other => fault(format!("without a flag gives {other:?}")),
            }
            for &told in Format::ALL {
                match sample.is_read(&written, Some(told)) {
                    Ok(true) => {}
                    other if told == format => fault(format!("as itself gives {other:?}")),
                    Ok(false) if !may_share_a_text(format, told) => {
                        fault(format!("as {told} is another graph"))
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(30)].join("\n")
    );
    for &format in Format::ALL {
        let causes: Vec<_> = refused.iter().filter(|(refused, _)| *refused == format).collect();
        // With numbers for names, these three often fit a list of edges too.
        let is_doubtful = matches!(format, Format::Counted | Format::Tgf | Format::Lgl);
        let most = if is_doubtful { CASES / 2 } else { CASES / 8 };
        assert!(causes.len() < most, "{} refusals, such as {:?}", causes.len(), causes[0]);
    }
}
