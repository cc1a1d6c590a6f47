//! Kayles and Geography, part-way through a game.

use ludograph_base::{Budget, OutOfBudget, Result, bail};
use ludograph_formats::graph::{Hints, Record};
use ludograph_games::{geography, kayles};
use ludograph_graph::{Family, Multigraph};
use serde_json::{Value, json};

use super::{Call, MEMORY_MB};

/// More would not be legible.
const MOST_VERTICES: usize = 256;
const MOST_EDGES: usize = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Game {
    Kayles,
    Geography(geography::Rule),
}

#[derive(Clone)]
struct Play {
    game: Game,
    graph: Multigraph,
    /// The vertices and the edges that are out of the game.
    gone: Vec<bool>,
    spent: Vec<bool>,
    /// Only Geography has one.
    token: Option<usize>,
}

/// What is known of a move. Only Kayles has Grundy values.
struct Worth {
    vertex: usize,
    wins: bool,
    grundy: Option<u32>,
}

/// The graph that a request names, with its name if it is of a family.
fn record_of(call: &Call) -> Result<(Record, Option<String>)> {
    let Some(family) = call.parsed::<Family>("family")? else {
        // Kayles counts an edge that is drawn both ways once.
        let hints = Hints { most_edges: Some(2 * MOST_EDGES), ..Hints::default() };
        return Ok((Record::parse(&call.pasted("graph")?.unwrap_or_default(), &hints)?, None));
    };
    let [member] = family.members().take(2).collect::<Vec<_>>()[..] else {
        bail!("that is a range of graphs; give one size");
    };
    check_size(member.vertices()?, 0)?;
    Ok((Record::new(String::new(), member.graph()), Some(member.to_string())))
}

fn check_size(vertices: usize, edges: usize) -> Result<()> {
    match () {
        _ if vertices == 0 => bail!("the graph has no vertices"),
        _ if vertices > MOST_VERTICES || edges > MOST_EDGES => bail!(
            "the page draws up to {MOST_VERTICES} vertices and {MOST_EDGES} edges; solve a larger \
             graph on the command line"
        ),
        _ => Ok(()),
    }
}

impl Play {
    fn start(call: &Call, record: &Record) -> Result<Self> {
        let (game, rule) = (call.required::<String>("game")?, call.optional::<String>("rule")?);
        let game = match (game.as_str(), rule.as_deref()) {
            ("kayles", _) => Game::Kayles,
            ("geography", None | Some("edge")) => Game::Geography(geography::Rule::Edge),
            ("geography", Some("vertex")) => Game::Geography(geography::Rule::Vertex),
            _ => bail!("the game is kayles, or geography with the rule edge or vertex"),
        };
        check_size(record.graph().vertices(), 0)?;
        let graph = match game {
            Game::Kayles => Multigraph::from(&*record.graph()),
            Game::Geography(_) => record.multigraph().into_owned(),
        };
        let (vertices, edges) = (graph.vertices(), graph.edges.len());
        check_size(vertices, edges)?;
        let named = record.start().filter(|_| game != Game::Kayles);
        let start = call.optional("start")?.map_or_else(|| graph.start(named), Ok)?;
        if start >= vertices {
            bail!("there is no vertex {start} to start from");
        }
        let token = (game != Game::Kayles).then_some(start);
        Ok(Self { game, graph, gone: vec![false; vertices], spent: vec![false; edges], token })
    }

    fn after_moves(mut self, call: &Call) -> Result<Self> {
        for (number, vertex) in (1..).zip(call.required::<Vec<usize>>("moves")?) {
            if !self.legal().contains(&vertex) {
                bail!("move {number} is not legal");
            }
            self.play(vertex);
        }
        Ok(self)
    }

    fn of(call: &Call) -> Result<Self> {
        Self::start(call, &record_of(call)?.0)?.after_moves(call)
    }

    /// Each edge that leads from `vertex` and is still in the game, with its other end.
    fn exits(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        let live = self.graph.edges().enumerate().filter(|&(edge, _)| !self.spent[edge]);
        live.filter_map(move |(edge, ends)| match ends {
            (from, to) if from == vertex => Some((edge, to)),
            (to, from) if from == vertex && !self.graph.directed => Some((edge, to)),
            _ => None,
        })
    }

    /// The edges that the token may follow, each with its other end.
    fn open(&self) -> impl Iterator<Item = (usize, usize)> {
        let may_stay = self.game == Game::Geography(geography::Rule::Edge);
        let exits = self.token.into_iter().flat_map(|token| self.exits(token));
        exits.filter(move |&(_, to)| may_stay || Some(to) != self.token)
    }

    fn legal(&self) -> Vec<usize> {
        let mut legal: Vec<_> = match self.game {
            Game::Kayles => (0..self.gone.len()).filter(|&vertex| !self.gone[vertex]).collect(),
            Game::Geography(_) => self.open().map(|(_, to)| to).collect(),
        };
        legal.sort_unstable();
        legal.dedup();
        legal
    }

    /// The move must be legal.
    fn play(&mut self, vertex: usize) {
        let leaving: Vec<usize> = match self.game {
            Game::Kayles => self.exits(vertex).map(|(_, to)| to).chain([vertex]).collect(),
            Game::Geography(geography::Rule::Vertex) => self.token.into_iter().collect(),
            Game::Geography(_) => {
                let used = self.open().find(|&(_, to)| to == vertex).expect("the move is legal");
                self.spent[used.0] = true;
                Vec::new()
            }
        };
        leaving.into_iter().for_each(|vertex| self.gone[vertex] = true);
        for (spent, (a, b)) in self.spent.iter_mut().zip(self.graph.edges()) {
            *spent |= self.gone[a] || self.gone[b];
        }
        self.token = self.token.and(Some(vertex));
    }

    /// Every legal move's worth.
    fn values(&self, budget: &Budget) -> Result<Result<Vec<Worth>, OutOfBudget>> {
        let legal = self.legal();
        if let (Game::Geography(rule), Some(token)) = (self.game, self.token) {
            let live = self.graph.edges.iter().zip(&self.spent).filter(|(_, spent)| !**spent);
            let rest =
                Multigraph { edges: live.map(|live| *live.0).collect(), ..self.graph.clone() };
            let mut options = geography::Options::default();
            options.rule = rule;
            options.all_moves = true;
            options.memory_mb = MEMORY_MB;
            return Ok(geography::Solver::new(options).solve(&rest, token, budget)?.map(
                |solution| {
                    let wins = |vertex| solution.winning_moves.contains(&vertex);
                    legal
                        .iter()
                        .map(|&vertex| Worth { vertex, wins: wins(vertex), grundy: None })
                        .collect()
                },
            ));
        }
        let mut options = kayles::Options::default();
        options.memory_mb = MEMORY_MB;
        options.parallel = false;
        let rest = self.graph.simple().induced(&legal);
        Ok(kayles::Solver::new(options).move_values(&rest, budget)?.map(|values| {
            let worth = |(vertex, value)| Worth { vertex, wins: value == 0, grundy: Some(value) };
            legal.into_iter().zip(values).map(worth).collect()
        }))
    }
}

/// The graph, and what is left of it after the `moves`.
pub(super) fn position(call: &Call) -> Result<Value> {
    let (record, family) = record_of(call)?;
    let play = Play::start(call, &record)?;
    let start = play.token;
    let play = play.after_moves(call)?;
    let among = |flags: &[bool]| (0..flags.len()).filter(|&at| flags[at]).collect::<Vec<_>>();
    Ok(json!({
        "family": family,
        "names": (0..play.graph.vertices()).map(|v| play.graph.name(v)).collect::<Vec<_>>(),
        "edges": play.graph.edges,
        "directed": play.graph.directed,
        "start": start,
        "token": play.token,
        "legal": play.legal(),
        "gone": among(&play.gone),
        "spent": among(&play.spent),
        "open": play.open().map(|(edge, _)| edge).collect::<Vec<_>>(),
        "remark": if play.game == Game::Kayles { record.warning() } else { record.remark() },
    }))
}

/// Each move's value, or none if the time runs out.
pub(super) fn solve(call: &Call) -> Result<Value> {
    let play = Play::of(call)?;
    let Ok(values) = play.values(&call.budget())? else {
        return Ok(json!({ "values": null, "grundy": null }));
    };
    let is_missing = |&value: &u32| values.iter().all(|worth| worth.grundy != Some(value));
    let grundy = (play.game == Game::Kayles).then(|| (0..=u32::MAX).find(is_missing));
    let tell = |worth: &Worth| json!({ "vertex": worth.vertex, "wins": worth.wins, "grundy": worth.grundy });
    Ok(json!({ "values": values.iter().map(tell).collect::<Vec<_>>(), "grundy": grundy }))
}

/// A winning move if one is found; else the one that leaves the most ways to go wrong.
pub(super) fn choose(call: &Call) -> Result<Value> {
    let play = Play::of(call)?;
    let values = play.values(&call.budget())?.unwrap_or_default();
    let winning = values.iter().find(|worth| worth.wins).map(|worth| worth.vertex);
    let replies = |&vertex: &usize| {
        let mut after = play.clone();
        after.play(vertex);
        after.legal().len()
    };
    match winning.or_else(|| play.legal().into_iter().max_by_key(replies)) {
        Some(vertex) => Ok(json!({ "move": vertex })),
        None => bail!("the game is over"),
    }
}
