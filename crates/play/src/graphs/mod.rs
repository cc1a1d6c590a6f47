//! Kayles and Geography, part-way through a game.

mod names;

use ludograph_base::{Budget, OutOfBudget, Result, bail};
use ludograph_formats::graph::{Hints, Record};
use ludograph_games::geography::{Rule, Words};
use ludograph_games::{Progress, geography, kayles};
use ludograph_graph::{GraphFamily, Multigraph};
use serde::{Deserialize, Serialize};

use crate::advice::without_flags;
use crate::pasted::Pasted;
use crate::{Chosen, MEMORY_MB};

/// A drawing of a larger graph would not be legible.
const MAX_VERTICES: usize = 256;
const MAX_EDGES: usize = 8192;

/// A member of a `family`, a pasted `graph` or a pasted list of `words`, and the moves made on it.
#[derive(Deserialize)]
pub(crate) struct Request {
    game: GameName,
    family: Option<String>,
    #[serde(default)]
    graph: Pasted,
    words: Option<Pasted>,
    rule: Option<String>,
    start: Option<usize>,
    moves: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum GameName {
    Kayles,
    Geography,
}

/// A game before its first move.
struct Game {
    graph: Multigraph,
    kind: Kind,
    family: Option<String>,
    remark: Option<String>,
}

#[derive(Clone, Copy)]
enum Kind {
    Kayles,
    Geography { rule: Rule, start: usize },
    Names,
}

/// What is known of a move. Only Kayles has Grundy values.
#[derive(Serialize)]
struct MoveValue {
    vertex: usize,
    wins: bool,
    grundy: Option<u32>,
}

fn check_size(vertices: usize, edges: usize) -> Result<()> {
    match () {
        _ if vertices == 0 => bail!("the graph has no vertices"),
        _ if vertices > MAX_VERTICES || edges > MAX_EDGES => bail!(
            "the page draws up to {MAX_VERTICES} vertices or names, and {MAX_EDGES} edges; \
             choose a smaller graph"
        ),
        _ => Ok(()),
    }
}

fn parse(text: &Pasted) -> Result<Record> {
    // Kayles counts an edge that is drawn both ways once.
    Record::parse(&text.0, &Hints { most_edges: Some(2 * MAX_EDGES), ..Hints::default() })
}

#[derive(Deserialize)]
pub(crate) struct PastedGame {
    game: GameName,
    text: Pasted,
    /// `graph`, `names`, or anything else to have it worked out.
    reading: String,
}

#[derive(Serialize)]
pub(crate) struct Reading {
    names: bool,
}

/// Whether a pasted text is to be played as a list of names, or as a graph.
pub(crate) fn read(PastedGame { game, text, reading }: PastedGame, _: &Budget) -> Result<Reading> {
    let names = match (game, &*reading) {
        (GameName::Kayles, _) | (_, "graph") => false,
        (_, "names") => true,
        _ => names::is_list(&text.0, &parse(&text))?,
    };
    Ok(Reading { names })
}

impl Request {
    /// The graph, with its name if it is of a family.
    fn record(&self) -> Result<(Record, Option<String>)> {
        let Some(family) = &self.family else {
            return Ok((parse(&self.graph)?, None));
        };
        let [member] = family.parse::<GraphFamily>()?.members().take(2).collect::<Vec<_>>()[..]
        else {
            bail!("that is a range of graphs; give one size");
        };
        check_size(member.vertices()?, 0)?;
        Ok((Record::new(String::new(), member.graph()), Some(member.to_string())))
    }

    fn game(&self) -> Result<Game> {
        if let (GameName::Geography, Some(Pasted(text))) = (&self.game, &self.words) {
            let words = Words::parse(text)?;
            check_size(words.names.len(), 0)?;
            let graph = names::graph_of(&words);
            check_size(graph.vertices(), graph.edges.len())?;
            return Ok(Game { graph, kind: Kind::Names, family: None, remark: None });
        }
        let (record, family) = self.record()?;
        check_size(record.graph().vertices(), 0)?;
        let (graph, kind, remark) = match self.game {
            GameName::Kayles => {
                (Multigraph::from(&*record.graph()), Kind::Kayles, record.warning())
            }
            GameName::Geography => {
                let graph = record.multigraph().into_owned();
                let rule = self.rule.as_deref().map_or(Ok(Rule::Edge), str::parse)?;
                let start = self.start.map_or_else(|| graph.start(record.start()), Ok)?;
                (graph, Kind::Geography { rule, start }, record.remark())
            }
        };
        check_size(graph.vertices(), graph.edges.len())?;
        Ok(Game { graph, kind, family, remark: remark.as_deref().map(without_flags) })
    }
}

impl Game {
    fn after(&self, moves: &[usize]) -> Result<Progress> {
        match self.kind {
            Kind::Kayles => kayles::replay(&self.graph, moves),
            Kind::Geography { rule, start } => geography::replay(&self.graph, rule, start, moves),
            Kind::Names => names::after(&self.graph, moves),
        }
    }

    /// The value of every legal move.
    fn values(
        &self,
        now: &Progress,
        budget: &Budget,
    ) -> Result<Result<Vec<MoveValue>, OutOfBudget>> {
        let legal = now.legal.iter().copied();
        let solver = |rule| {
            let mut options = geography::Options::default();
            (options.rule, options.all_moves, options.memory_mb) = (rule, true, MEMORY_MB);
            geography::Solver::new(options)
        };
        let winning = match (self.kind, now.token) {
            (Kind::Names, _) => names::winning(&mut solver(Rule::Edge), &self.graph, now, budget)?,
            (Kind::Geography { rule, .. }, Some(token)) => {
                let solved = solver(rule).solve(&now.rest(&self.graph), token, budget)?;
                solved.map(|solution| solution.winning_moves)
            }
            _ => return self.grundy_values(now, budget),
        };
        let value = |winning: &[usize], vertex| MoveValue {
            vertex,
            wins: winning.contains(&vertex),
            grundy: None,
        };
        Ok(winning.map(|winning| legal.map(|vertex| value(&winning, vertex)).collect()))
    }

    fn grundy_values(
        &self,
        now: &Progress,
        budget: &Budget,
    ) -> Result<Result<Vec<MoveValue>, OutOfBudget>> {
        let legal = now.legal.iter().copied();
        let mut options = kayles::Options::default();
        (options.memory_mb, options.parallel) = (MEMORY_MB, false);
        let rest = self.graph.simple().induced(&now.legal);
        let value = |(vertex, left)| MoveValue { vertex, wins: left == 0, grundy: Some(left) };
        let solved = kayles::Solver::new(options).move_values(&rest, budget)?;
        Ok(solved.map(|values| legal.zip(values).map(value).collect()))
    }
}

/// The graph, and what the moves have left of it. See [`Progress`] for the later fields.
#[derive(Serialize)]
pub(crate) struct Board {
    family: Option<String>,
    remark: Option<String>,
    names: Vec<String>,
    edges: Vec<(u32, u32)>,
    directed: bool,
    start: Option<usize>,
    token: Option<usize>,
    legal: Vec<usize>,
    gone: Vec<usize>,
    spent: Vec<usize>,
}

pub(crate) fn position(request: Request, _: &Budget) -> Result<Board> {
    let game = request.game()?;
    let Progress { token, legal, gone, spent } = game.after(&request.moves)?;
    let Game { graph, kind, family, remark } = game;
    let names = (0..graph.vertices()).map(|vertex| graph.name(vertex).into()).collect();
    let Multigraph { edges, directed, .. } = graph;
    let start = if let Kind::Geography { start, .. } = kind { Some(start) } else { None };
    Ok(Board { family, remark, names, edges, directed, start, token, legal, gone, spent })
}

#[derive(Serialize)]
pub(crate) struct Verdict {
    /// There are none if the time ran out.
    values: Option<Vec<MoveValue>>,
    grundy: Option<u32>,
}

pub(crate) fn solve(request: Request, budget: &Budget) -> Result<Verdict> {
    let game = request.game()?;
    let values = game.values(&game.after(&request.moves)?, budget)?.ok();
    let grundy = values.as_ref().filter(|_| matches!(game.kind, Kind::Kayles)).and_then(|values| {
        (0..=u32::MAX).find(|&missing| values.iter().all(|value| value.grundy != Some(missing)))
    });
    Ok(Verdict { values, grundy })
}

/// A winning move if one is found, or else the one that leaves the most ways to go wrong.
pub(crate) fn choose_move(request: Request, budget: &Budget) -> Result<Chosen<usize>> {
    let game = request.game()?;
    let now = game.after(&request.moves)?;
    let values = game.values(&now, budget)?.unwrap_or_default();
    let winning = values.iter().find(|value| value.wins).map(|value| value.vertex);
    let replies = |&vertex: &usize| {
        game.after(&[&request.moves[..], &[vertex]].concat()).map_or(0, |next| next.legal.len())
    };
    match winning.or_else(|| now.legal.into_iter().max_by_key(replies)) {
        Some(vertex) => Ok(Chosen { r#move: vertex }),
        None => bail!("the game is over"),
    }
}
