//! `ludograph color`.

use std::path::PathBuf;

use clap::Args;
use ludograph_base::{Budget, Named, Result, bail};
use ludograph_batch::{Fields, Kind, Options, Row, Status, Value};
use ludograph_formats::input::Source;
use ludograph_formats::precoloring;
use ludograph_graph::color::count::{self, Colors, Counter, Polynomial};
use ludograph_graph::color::{self, Algorithm, Color, Precoloring};
use ludograph_graph::{Graph, Names};

use super::input::GraphArgs;
use super::{memory_shares, quoted, unpack};
use crate::Call;
use crate::flags::{BatchArgs, by_name};
use crate::paths::refuse_overwriting;
use crate::sources::GRAPHS;

verbs!(Verb { Solve(Solve), Count(Count), Polynomial(CountAll) });

/// Colour each graph with the fewest colours, or give bounds and the best found in the time
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph color solve instances/ --timeout 10")]
pub struct Solve {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,

    #[command(flatten)]
    common: Common,
}

/// Count the proper colourings with a given number of colours, not all of which need be used
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph color count --family sudoku:4 --colors 4")]
pub struct Count {
    /// How many colours there are
    #[arg(long, value_name = "K")]
    colors: u64,

    #[command(flatten)]
    counting: Counting,
}

/// Give the number of proper colourings as a polynomial, from the highest power down
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph color polynomial --family petersen:5")]
pub struct CountAll {
    #[command(flatten)]
    counting: Counting,
}

#[derive(Args)]
pub(crate) struct Counting {
    /// How to count
    #[arg(long, value_name = "NAME", default_value = count::Algorithm::default().name())]
    #[arg(value_parser = by_name::<count::Algorithm>())]
    algorithm: count::Algorithm,

    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct Common {
    /// Colours that are given: a vertex and its colour on each line
    #[arg(long, value_name = "FILE")]
    precolor: Option<PathBuf>,

    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Solved {
    id: String,
    vertices: usize,
    status: Status,
    bounds: Option<(usize, usize)>,
    coloring: Option<Coloring>,
    detail: Option<String>,
    nodes: u64,
}

/// The usual case is written without making a string for each vertex.
enum Coloring {
    Numbers(Vec<Color>),
    Text(String),
}

#[derive(Default)]
struct Counted {
    /// The name of the answer's column.
    column: &'static str,
    id: String,
    vertices: usize,
    status: Status,
    answer: Option<String>,
    detail: Option<String>,
    nodes: u64,
}

impl Value for Coloring {
    const KIND: Kind = Kind::Text;

    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Text(text) => text.write(out),
            Self::Numbers(colors) => {
                for (vertex, color) in colors.iter().enumerate() {
                    out.extend((vertex > 0).then_some(b' '));
                    if *color < 9 { out.push(b'1' + *color as u8) } else { (color + 1).write(out) }
                }
            }
        }
    }
}

impl Row for Solved {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.field("vertices", &self.vertices);
        out.status();
        out.field("lower", &self.bounds.map(|(lower, _)| lower));
        // Alone on a line, an unproved bound would pass for the chromatic number.
        match self.bounds.map(|(_, upper)| upper) {
            upper if self.status == Status::TIMEOUT => out.field("upper", &upper),
            upper => out.answer("upper", &upper),
        }
        out.field("coloring", &self.coloring);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Row for Counted {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("id", &self.id);
        out.field("vertices", &self.vertices);
        out.status();
        out.answer(self.column, &self.answer);
        out.detail(&self.detail);
        out.effort("nodes", &self.nodes);
    }
}

impl Solve {
    fn run(&self, call: &Call) -> Result<()> {
        let (options, given) = self.common.prepare(call, self.algorithm.name())?;
        let answer = |(): &mut (), record: &ludograph_formats::graph::Record, budget: &Budget| {
            let graph = record.graph();
            let row = solve(&graph, given.as_ref(), self.algorithm, budget);
            let detail = row.detail.or_else(|| record.warning());
            Solved { id: record.id.clone(), vertices: graph.vertices(), detail, ..row }
        };
        self.common.input.run(call, &options, &Solved::default(), || (), answer).map(drop)
    }
}

impl Count {
    fn run(&self, call: &Call) -> Result<()> {
        self.counting.run(call, Colors::Exactly(self.colors), "colorings")
    }
}

impl CountAll {
    fn run(&self, call: &Call) -> Result<()> {
        self.counting.run(call, Colors::Variable, "coefficients")
    }
}

impl Common {
    fn prepare(&self, call: &Call, algorithm: &str) -> Result<(Options, Option<Precoloring>)> {
        let mut options = self.batch.options(call, &GRAPHS)?;
        options.facts.push(("algorithm", algorithm.into()));
        let Some(path) = &self.precolor else { return Ok((options, None)) };
        refuse_overwriting(
            &[options.output.as_deref(), options.summary.as_deref()],
            std::slice::from_ref(path),
        )?;
        let read = || precoloring::read(Source::open(path)?);
        Ok((
            options,
            Some(read().map_err(|error: ludograph_base::Error| error.at(path.display()))?),
        ))
    }
}

fn solve(
    graph: &Graph,
    given: Option<&Precoloring>,
    algorithm: Algorithm,
    budget: &Budget,
) -> Solved {
    let unsolved = |status, detail| Solved { status, detail: Some(detail), ..Solved::default() };
    let merged = match given.map(|given| given.merge(graph)) {
        None => None,
        Some(Ok(Ok(merged))) => Some(merged),
        Some(Ok(Err(edge))) => return unsolved(Status::answer("unsolvable"), clash(graph, edge)),
        Some(Err(error)) => return unsolved(Status::ERROR, error.to_string()),
    };
    let to_color = merged.as_ref().map_or(graph, |merged| &merged.graph);
    let mut options = color::Options::default();
    options.algorithm = algorithm;
    let solution = color::solve(to_color, &options, budget);
    let named = matches!(graph.names(), Names::Listed(_));
    let as_text = |colors: Vec<String>| {
        let entry = |(vertex, color): (usize, String)| match named {
            true => format!("{}={}", quoted(graph.name(vertex)), quoted(color.into())),
            false => quoted(color.into()).into_owned(),
        };
        Coloring::Text(colors.into_iter().enumerate().map(entry).collect::<Vec<_>>().join(" "))
    };
    let coloring = match given.zip(merged) {
        Some((given, merged)) => as_text(given.complete(&merged, &solution.coloring)),
        None if named => {
            as_text(solution.coloring.iter().map(|color| (color + 1).to_string()).collect())
        }
        None => Coloring::Numbers(solution.coloring),
    };
    Solved {
        status: if solution.lower == solution.upper { Status::SOLVED } else { Status::TIMEOUT },
        bounds: Some((solution.lower, solution.upper)),
        coloring: Some(coloring),
        nodes: solution.nodes,
        ..Solved::default()
    }
}

fn clash(graph: &Graph, (a, b): (usize, usize)) -> String {
    format!("the neighbours {} and {} are given one colour", graph.name(a), graph.name(b))
}

impl Counting {
    fn run(&self, call: &Call, colors: Colors, column: &'static str) -> Result<()> {
        let Self { algorithm, ref common } = *self;
        let (options, given) = common.prepare(call, algorithm.name())?;
        let given = given.unwrap_or_default();
        if let (Colors::Exactly(colors), Some(highest)) = (colors, given.highest())
            && highest > colors
        {
            bail!("the precolouring uses the colour {highest}, but --colors is {colors}");
        }
        let share = memory_shares(common.batch.run.memory, options.threads);
        let counter = || Counter { algorithm, colors, memory_mb: share(), nodes: 0 };
        let summary = common.input.run(
            call,
            &options,
            &Counted { column, ..Counted::default() },
            counter,
            |counter, record, budget| {
                let graph = record.graph();
                counter.nodes = 0;
                let (count, status, detail) = match given.merge(&graph) {
                    Ok(Ok(merged)) => unpack(counter.count(&merged, budget), record.warning()),
                    Ok(Err(edge)) => {
                        (Some(Polynomial::default()), Status::SOLVED, Some(clash(&graph, edge)))
                    }
                    Err(error) => unpack(Err(error), None),
                };
                let (id, answer) = (record.id.clone(), count.map(|count| count.to_string()));
                Counted {
                    column,
                    id,
                    vertices: graph.vertices(),
                    status,
                    answer,
                    detail,
                    nodes: counter.nodes,
                }
            },
        );
        summary.map(drop)
    }
}
