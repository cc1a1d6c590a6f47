//! Moves, and a game as it is replayed from a record.

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Cell, Color, Position};
use ludograph_games::hex::review::Turn;

/// Far more than a board has cells, so that only endless passing reaches it.
const MAX_PLIES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Stone(Cell),
    Pass,
    /// Every stone is mirrored and changes colour.
    SwapPieces,
    /// The players change seats, and the board stays as it is.
    SwapSides,
    /// A resignation or forfeit. The position is still worth solving.
    End,
}

/// One move of a game. Its player is the one to move in `before`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub before: Position,
    pub played: Move,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub id: Option<String>,
    pub position: Position,
    /// The moves that led to the position, if the record is a game. A resignation is not one.
    pub plies: Vec<Ply>,
}

/// A move as a record writes it, with its player if the record says.
pub(super) type Written = (Option<Color>, Move);

impl Move {
    pub fn named(word: &str) -> Result<Self> {
        Ok(match word {
            ":S" => Self::SwapSides,
            _ => match word.to_ascii_lowercase().as_str() {
                "pass" | ":p" => Self::Pass,
                "swap" | "swap-pieces" | ":s" => Self::SwapPieces,
                "swap-sides" => Self::SwapSides,
                "resign" | "forfeit" | ":rb" | ":rw" | ":fb" | ":fw" => Self::End,
                _ => Self::Stone(word.parse()?),
            },
        })
    }

    /// Makes the move by the usual rules, under which only the second move may be a swap.
    pub fn apply(self, position: &mut Position) -> Result<()> {
        if self.is_swap() && position.stone_count() != 1 {
            bail!("a swap must follow the first stone");
        }
        self.apply_with_late_swap(position)
    }

    fn apply_with_late_swap(self, position: &mut Position) -> Result<()> {
        match self {
            Self::Stone(cell) => position.play(cell)?,
            Self::Pass => position.set_to_move(position.to_move().opponent()),
            Self::SwapPieces => *position = position.transposed(),
            Self::SwapSides | Self::End => {}
        }
        Ok(())
    }

    fn is_swap(self) -> bool {
        matches!(self, Self::SwapPieces | Self::SwapSides)
    }
}

impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Self { id: None, position, plies: Vec::new() }
    }
}

impl Record {
    /// Each ply with the positions before and after it, for a review.
    pub fn turns(&self) -> Vec<Turn> {
        let turn = |&Ply { before, played }: &Ply| {
            let mut after = before;
            played.apply_with_late_swap(&mut after).expect("the move was made when it was read");
            Turn { before, after }
        };
        self.plies.iter().map(turn).collect()
    }

    /// Makes the first of `moves`, which are all that remain of the game.
    ///
    /// Programs disagree on the words for the two swaps, so where the record names the players,
    /// the next move decides: the colour that swapped moves again only after a swap of sides.
    /// Such a record may also swap later than the second move, as SGF allows.
    pub(super) fn play_first(&mut self, moves: &[Written]) -> Result<()> {
        let Some((&(player, written), later)) = moves.split_first() else { return Ok(()) };
        // A player may resign out of turn.
        if written == Move::End {
            return Ok(());
        }
        if self.plies.len() == MAX_PLIES {
            bail!("more moves than the limit of {MAX_PLIES}");
        }
        self.position.set_to_move(player.unwrap_or(self.position.to_move()));
        let next_player = later.first().filter(|(_, next)| *next != Move::End).and_then(|m| m.0);
        let played = match next_player {
            Some(next) if written.is_swap() && next == self.position.to_move() => Move::SwapSides,
            Some(_) if written.is_swap() => Move::SwapPieces,
            _ => written,
        };
        self.plies.push(Ply { before: self.position, played });
        match player {
            Some(_) if self.position.stone_count() > 0 => {
                played.apply_with_late_swap(&mut self.position)
            }
            _ => played.apply(&mut self.position),
        }
    }
}
