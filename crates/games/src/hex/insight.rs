//! What H-search sees in a position, in users' terms: the mustplay and the connections.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, OutOfBudget};

use super::analysis::Analyzer;
use super::bitboard::{Player, Stones};
use super::derivation::{Deriver, Rule};
use super::ordering::MoveRanker;
use super::position::{Cell, Color, Position, WIDEST};
use crate::connection::graph::EDGES;
use crate::connection::hsearch;

/// One end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// `top`, `bottom`, `left` or `right`, with the stones joined to it.
    Edge(&'static str),
    /// A group of stones, by its first.
    Group(Cell),
    Empty(Cell),
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Edge(name) => f.write_str(name),
            Self::Group(cell) | Self::Empty(cell) => cell.fmt(f),
        }
    }
}

/// A virtual connection. With a `key` its owner must play there first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    pub ends: [End; 2],
    pub carrier: Vec<Cell>,
    pub key: Option<Cell>,
}

/// One line of a derivation: a connection, and the rule that gives it from earlier lines.
#[derive(Clone, Debug)]
pub struct Step {
    pub connection: Connection,
    pub rule: Rule<End>,
}

/// One player's connections in a position as it stands, with no cell filled.
pub struct Insight {
    position: Position,
    color: Color,
    player: Player,
    stones: Stones<WIDEST>,
    analyzer: Box<Analyzer<WIDEST>>,
}

impl Insight {
    /// There is none once the game is over.
    pub fn new(position: &Position, color: Color) -> Option<Self> {
        if position.winner().is_some() {
            return None;
        }
        let player = if color == position.to_move() { Player::Mover } else { Player::Opponent };
        let (stones, mut analyzer) = (Stones::new(position), Box::<Analyzer<WIDEST>>::default());
        analyzer.connections[player as usize].journal = Some(Vec::new());
        analyzer.connect(&stones, player);
        Some(Self { position: *position, color, player, stones, analyzer })
    }

    /// The smallest connection between each two groups or edges: a full one if there is one, or
    /// else, to an edge, a semi.
    pub fn connections(&self, budget: &Budget) -> Result<Vec<Connection>, OutOfBudget> {
        let found = &self.analyzer.connections[self.player as usize];
        let (deriver, mut all) = (self.deriver(), Vec::new());
        for second in 1..found.sources() {
            for first in 0..second {
                budget.check()?;
                let ends = [first, second].map(hsearch::Endpoint::Source);
                let fulls = match second {
                    ..EDGES => found.winning.full.as_slice(),
                    _ => found.between(first, second).carriers(),
                };
                let full = fulls.iter().min_by_key(|carrier| carrier.len());
                let semi = || (first < EDGES).then(|| deriver.semi(ends))?;
                let best = full.map(|&carrier| (carrier, None)).or_else(semi);
                all.extend(best.map(|(carrier, key)| self.connection(ends, carrier, key)));
            }
        }
        Ok(all)
    }

    /// How the AND and OR rules show that this player wins, if they do. The last step is the win.
    pub fn derivation(&self) -> Option<Vec<Step>> {
        let winning = &self.analyzer.connections[self.player as usize].winning;
        let (mut deriver, edges) = (self.deriver(), [0, 1].map(hsearch::Endpoint::Source));
        let last = match (self.player, winning.best) {
            (Player::Mover, Some(_)) => deriver.smallest_semi(edges)?,
            _ => deriver.full(edges, winning.full?, usize::MAX)?,
        };
        let steps = deriver.steps[..=last].iter().map(|step| Step {
            connection: self.connection(step.ends, step.carrier, step.key),
            rule: step.rule.map(|end| self.end(end)),
        });
        Some(steps.collect())
    }

    fn deriver(&self) -> Deriver<'_> {
        let player = self.player as usize;
        let journal = self.analyzer.connections[player].journal.as_deref().unwrap_or_default();
        Deriver::new(&self.stones, &self.analyzer.graphs[player], journal)
    }

    fn connection(
        &self,
        ends: [hsearch::Endpoint; 2],
        carrier: BitSet<WIDEST>,
        key: Option<usize>,
    ) -> Connection {
        Connection {
            ends: ends.map(|end| self.end(end)),
            carrier: Stones::cells_of(&self.position, carrier),
            key: key.map(|key| Stones::<WIDEST>::cell_of(&self.position, key)),
        }
    }

    fn end(&self, end: hsearch::Endpoint) -> End {
        match end {
            hsearch::Endpoint::Cell(cell) => {
                End::Empty(Stones::<WIDEST>::cell_of(&self.position, cell))
            }
            hsearch::Endpoint::Source(edge @ ..EDGES) => {
                End::Edge([["top", "bottom"], ["left", "right"]][self.color as usize][edge])
            }
            hsearch::Endpoint::Source(group) => {
                let stones = self.analyzer.graphs[self.player as usize].groups[group];
                End::Group(Stones::cells_of(&self.position, stones)[0])
            }
        }
    }
}

/// The cells that break every winning semi-connection of the opponent. Any other move loses.
pub fn mustplay(position: &Position) -> Vec<Cell> {
    let Some(insight) = Insight::new(position, position.to_move().opponent()) else {
        return Vec::new();
    };
    let winning = &insight.analyzer.connections[Player::Opponent as usize].winning;
    let cells = winning.semis.common & insight.stones.empty();
    Stones::cells_of(position, if winning.full.is_some() { BitSet::EMPTY } else { cells })
}

/// The cell that carries the most current, unless the game is over.
pub(super) fn busiest_cell(position: &Position) -> Option<Cell> {
    let Insight { stones, mut analyzer, .. } = Insight::new(position, position.to_move())?;
    analyzer.connect(&stones, Player::Opponent);
    let ranked = MoveRanker::default().by_current(&analyzer, &stones, stones.empty());
    ranked.first().map(|&index| Stones::<WIDEST>::cell_of(position, index))
}
