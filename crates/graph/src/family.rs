//! Graphs by name, such as `queen:8`, `grid:3x1..20` and `petersen:5..26`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ludograph_base::{Error, Named, Result, bail, named};

use super::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Path,
    Cycle,
    Complete,
    Hypercube,
    Petersen,
    Mycielski,
    Sudoku,
    Grid,
    King,
    Knight,
    Bishop,
    Rook,
    Queen,
}

named!(Kind {
    Path => "path",
    Cycle => "cycle",
    Complete => "complete",
    Hypercube => "hypercube",
    Petersen => "petersen",
    Mycielski => "mycielski",
    Sudoku => "sudoku",
    Grid => "grid",
    King => "king",
    Knight => "knight",
    Bishop => "bishop",
    Rook => "rook",
    Queen => "queen",
});

/// One graph of a family, not yet built. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    kind: Kind,
    a: usize,
    b: Option<usize>,
}

/// A run of graphs: `NAME:A` or `NAME:AxB`, where each number may be a range `FROM..TO`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphFamily {
    kind: Kind,
    a: RangeInclusive<usize>,
    b: Option<RangeInclusive<usize>>,
}

impl GraphFamily {
    /// Which of its numbers, from 0, counts the members, unless both are ranges.
    pub fn counting_number(&self) -> Option<usize> {
        let is_range = |range: &RangeInclusive<usize>| range.start() != range.end();
        match (is_range(&self.a), self.b.as_ref().is_some_and(is_range)) {
            (true, true) => None,
            (_, second) => Some(second.into()),
        }
    }

    /// The second number varies fastest.
    pub fn members(&self) -> impl Iterator<Item = Member> + Send + use<> {
        let (kind, second) = (self.kind, self.b.clone());
        self.a.clone().flat_map(move |a| {
            let given = second.is_some();
            let range = second.clone().unwrap_or(0..=0);
            range.map(move |b| Member { kind, a, b: given.then_some(b) })
        })
    }
}

impl FromStr for GraphFamily {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let (name, numbers) = text.split_once(':').unwrap_or((&text, ""));
        let Ok(kind) = name.parse() else {
            bail!("no family is called {name:?}; choose from {}", Kind::names().join(", "));
        };
        let range = |text: &str| {
            let (from, to) = text.split_once("..").unwrap_or((text, text));
            match [from, to].map(|number| number.trim().parse::<u32>()) {
                [Ok(from), Ok(to)] if from <= to => Ok(from as usize..=to as usize),
                _ => {
                    bail!("{text:?} is not a size or a rising range; write {name}:5 or {name}:5..8")
                }
            }
        };
        let family = match numbers.split_once(['x', '×', ',']) {
            Some((a, b)) => Self { kind, a: range(a)?, b: Some(range(b)?) },
            None => Self { kind, a: range(numbers)?, b: None },
        };
        // Every limit is monotone in each number, so the corners stand for all members.
        let (a, b) = (&family.a, family.b.as_ref());
        for a in [*a.start(), *a.end()] {
            for b in [b.map(|b| *b.start()), b.map(|b| *b.end())] {
                let member = Member { kind, a, b };
                member.vertices().map_err(|error| error.at(member))?;
            }
        }
        Ok(family)
    }
}

impl Member {
    pub fn vertices(self) -> Result<usize> {
        let (a, b) = (self.a as u64, self.b.map(|b| b as u64));
        let power = |exponent: u64| 2u64.saturating_pow(exponent as u32);
        // In the other families, a vertex has more neighbours the larger the graph is.
        let check_size = match self.kind {
            Kind::Path | Kind::Cycle | Kind::Petersen => Graph::check_size,
            Kind::Grid | Kind::King | Kind::Knight => Graph::check_size,
            _ => Graph::check_dense_size,
        };
        check_size(match (self.kind, b) {
            (
                Kind::Path | Kind::Cycle | Kind::Complete | Kind::Hypercube | Kind::Mycielski,
                Some(_),
            ) => {
                bail!("this family takes one number")
            }
            (Kind::Hypercube, _) => power(a),
            // Published sequences begin with the graph of no vertices.
            (Kind::Path | Kind::Complete, _) => a,
            _ if a == 0 || b == Some(0) => bail!("sizes start at 1"),
            (Kind::Cycle, _) if a < 3 => bail!("a cycle has at least 3 vertices"),
            (Kind::Cycle, _) => a,
            (Kind::Petersen, _) if a <= 2 * b.unwrap_or(2) => {
                bail!("GP(n,k) needs n > 2k, and k is 2 unless given")
            }
            (Kind::Petersen, _) => 2 * a,
            (Kind::Mycielski, _) if a == 1 => 1,
            (Kind::Mycielski, _) => power(a - 2).saturating_mul(3) - 1,
            (Kind::Sudoku, _) => (a * b.unwrap_or(1)).saturating_pow(2),
            _ => a * b.unwrap_or(a),
        })
    }

    pub fn graph(self) -> Graph {
        let vertices = self.vertices().expect("checked when the family was read");
        let (a, columns) = (self.a, self.b.unwrap_or(self.a));
        let board = |steps: &[(usize, isize)]| board(a, columns, steps);
        let (row, column) = (|v: usize| v / columns, |v: usize| v % columns);
        let lines: [&dyn Fn(usize) -> usize; 4] =
            [&row, &column, &|v| row(v) + column(v), &|v| row(v) + columns - column(v)];
        match self.kind {
            Kind::Path => Graph::from_valid_edges(a, (1..a).map(|v| (v - 1, v))),
            Kind::Cycle => Graph::from_valid_edges(a, (0..a).map(|v| (v, (v + 1) % a))),
            Kind::Complete => Graph::from_cliques(a, &[&|_| 0]),
            Kind::Hypercube => {
                let edges = |v: usize| (0..a).map(move |bit| (v, v | 1 << bit));
                Graph::from_valid_edges(vertices, (0..vertices).flat_map(edges))
            }
            Kind::Petersen => petersen(a, self.b.unwrap_or(2)),
            Kind::Mycielski => (1..a).fold(Graph::edgeless(1), |graph, _| mycielskian(&graph)),
            Kind::Sudoku => {
                let side = vertices.isqrt();
                let squarest = (1..=side.isqrt()).rfind(|rows| side.is_multiple_of(*rows));
                sudoku(side, if self.b.is_some() { a } else { squarest.unwrap_or(1) })
            }
            Kind::Grid => board(&[(0, 1), (1, 0)]),
            Kind::King => board(&[(0, 1), (1, 0), (1, 1), (1, -1)]),
            Kind::Knight => board(&[(1, 2), (1, -2), (2, 1), (2, -1)]),
            Kind::Bishop => Graph::from_cliques(vertices, &lines[2..]),
            Kind::Rook => Graph::from_cliques(vertices, &lines[..2]),
            Kind::Queen => Graph::from_cliques(vertices, &lines),
        }
    }
}

/// The moves of a piece that takes one of `steps`, down and across, or its opposite.
fn board(rows: usize, columns: usize, steps: &[(usize, isize)]) -> Graph {
    let step = |from: usize, (down, across): (usize, isize)| {
        let (row, column) = (from / columns + down, (from % columns).checked_add_signed(across)?);
        (row < rows && column < columns).then_some((from, row * columns + column))
    };
    let moves = |from| steps.iter().filter_map(move |&by| step(from, by));
    Graph::from_valid_edges(rows * columns, (0..rows * columns).flat_map(moves))
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind, self.a)?;
        self.b.map_or(Ok(()), |b| write!(f, "x{b}"))
    }
}

impl Graph {
    /// The member of a named family, such as `queen:8`, `grid:3x18` or `petersen:27`.
    pub fn family(name: &str) -> Result<Self> {
        let mut members = name.parse::<GraphFamily>()?.members();
        match (members.next(), members.next()) {
            (Some(member), None) => Ok(member.graph()),
            _ => bail!("{name} names several graphs; give one size"),
        }
    }
}

/// The outer cycle is `0..n`, and `i` is joined to the inner vertex `n + i`.
fn petersen(n: usize, step: usize) -> Graph {
    let edges = |i: usize| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + step) % n)];
    Graph::from_valid_edges(2 * n, (0..n).flat_map(edges))
}

/// Needs one more colour than `graph`. The sequence goes from one vertex to one edge.
fn mycielskian(graph: &Graph) -> Graph {
    let n = graph.vertices();
    if n == 1 {
        return Graph::from_fn(2, |_, _| true);
    }
    let copies = graph.edges().flat_map(|(u, v)| [(u, v), (u, n + v), (v, n + u)]);
    Graph::from_valid_edges(2 * n + 1, copies.chain((n..2 * n).map(|copy| (copy, 2 * n))))
}

fn sudoku(side: usize, box_rows: usize) -> Graph {
    let box_of = |cell: usize| cell / side / box_rows * side + cell % side / (side / box_rows);
    Graph::from_cliques(side * side, &[&|cell| cell / side, &|cell| cell % side, &box_of])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_have_their_known_sizes() {
        for (name, vertices, edges) in [
            ("path:0", 0, 0),
            ("path:5", 5, 4),
            ("grid:200", 40_000, 79_600),
            ("queen:1x70", 70, 2415),
            ("cycle:3", 3, 3),
            ("complete:6", 6, 15),
            ("hypercube:0", 1, 0),
            ("hypercube:4", 16, 32),
            ("petersen:5", 10, 15),
            ("petersen:8x3", 16, 24),
            ("mycielski:4", 11, 20),
            ("mycielski:6", 47, 236),
            ("sudoku:4", 16, 56),
            ("sudoku:6", 36, 216),
            ("sudoku:3x2", 36, 216),
            ("grid:3x4", 12, 17),
            ("king:8", 64, 210),
            ("knight:8", 64, 168),
            ("bishop:8", 64, 280),
            ("rook:8", 64, 448),
            ("Queen:8X12", 96, 1368),
        ] {
            let graph = Graph::family(name).unwrap();
            assert_eq!((graph.vertices(), graph.edges().count()), (vertices, edges), "{name}");
        }
    }

    #[test]
    fn boards_follow_their_definitions() {
        type Attacks = fn(usize, usize) -> bool;
        let pieces: [(&str, Attacks); 6] = [
            ("grid", |down, across| down + across == 1),
            ("king", |down, across| down.max(across) == 1),
            ("knight", |down, across| down * across == 2),
            ("bishop", |down, across| down == across),
            ("rook", |down, across| down * across == 0),
            ("queen", |down, across| down == across || down * across == 0),
        ];
        for (rows, columns) in [(1, 4), (2, 3), (3, 2), (3, 5)] {
            for (name, attacks) in pieces {
                let expected = Graph::from_fn(rows * columns, |u, v| {
                    attacks(v / columns - u / columns, (u % columns).abs_diff(v % columns))
                });
                assert_eq!(Graph::family(&format!("{name}:{rows}x{columns}")), Ok(expected));
            }
            let side = rows * columns;
            let box_of = |cell: usize| (cell / side / rows, cell % side / columns);
            let expected = Graph::from_fn(side * side, |u, v| {
                u / side == v / side || u % side == v % side || box_of(u) == box_of(v)
            });
            assert_eq!(Graph::family(&format!("sudoku:{rows}x{columns}")), Ok(expected));
        }
    }

    #[test]
    fn ranges_list_their_members() {
        let family: GraphFamily = "king:2..3x4..5".parse().unwrap();
        let names: Vec<_> = family.members().map(|member| member.to_string()).collect();
        assert_eq!(names, ["king:2x4", "king:2x5", "king:3x4", "king:3x5"]);
    }

    #[test]
    fn bad_names_are_refused_with_the_cause() {
        for (name, cause) in [
            ("pawn:3", "choose from path"),
            ("queen", "write queen:5"),
            ("path:9..3", "rising"),
            ("path:3x3", "one number"),
            ("cycle:1..9", "at least 3"),
            ("petersen:5..9x1..3", "n > 2k"),
            ("grid:0x4", "start at 1"),
            ("hypercube:4000000000", "limit"),
            ("sudoku:4000000000x4000000000", "limit"),
            ("path:1..3", "several"),
        ] {
            let error = Graph::family(name).unwrap_err().to_string();
            assert!(error.contains(cause), "{name}: {error}");
        }
    }
}
