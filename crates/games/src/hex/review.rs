//! Who was winning before and after each move of a game, and which moves threw the win away.

use ludograph_base::OutOfBudget;

use super::draw::{Mark, Picture};
use super::position::{Cell, Color, Position};

/// One move of a game: a stone, a pass or a swap. Its player is the one to move in `before`.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub before: Position,
    pub after: Position,
}

/// What perfect play says of a [`Turn`]. A winner is missing if time ran out first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    pub winner_before: Option<Color>,
    pub winner_after: Option<Color>,
    /// A move that wins, if the player had one and lost by the move that was played.
    pub better: Option<Cell>,
    pub nodes: u64,
}

impl Judgement {
    /// Whether the move threw the win away, if that is known.
    pub fn is_blunder(&self) -> Option<bool> {
        self.winner_before.map(|_| self.better.is_some())
    }
}

impl Turn {
    /// The stone that was placed, unless the move was a pass or a swap.
    fn stone(&self) -> Option<Cell> {
        let mut stones = self.after.stones(self.before.to_move());
        let grew = self.after.stone_count() > self.before.stone_count();
        stones.find(|&cell| grew && self.before.stone(cell).is_none())
    }

    fn swaps_pieces(&self) -> bool {
        self.after == self.before.transposed()
    }

    fn swaps_sides(&self) -> bool {
        self.after == self.before
    }
}

/// Finds a winning move in an unfinished game, if there is one, and adds to a count of nodes.
type Solve<'a> = &'a mut dyn FnMut(&Position, &mut u64) -> Result<Option<Cell>, OutOfBudget>;

pub(super) fn judge(turns: &[Turn], solve: Solve) -> Vec<Judgement> {
    let mut judgements = vec![Judgement::default(); turns.len()];
    // What was found before time ran out stands.
    _ = judge_backwards(turns, &mut judgements, solve);
    judgements
}

fn judge_backwards(
    turns: &[Turn],
    judgements: &mut [Judgement],
    solve: Solve,
) -> Result<(), OutOfBudget> {
    let mut outcome = |position: &Position, nodes: &mut u64| {
        if let Some(winner) = position.winner() {
            return Ok((winner, None));
        }
        let (mover, best) = (position.to_move(), solve(position, nodes)?);
        Ok((if best.is_some() { mover } else { mover.opponent() }, best))
    };
    let mut later = None;
    for (turn, judgement) in turns.iter().zip(judgements).rev() {
        let after = match later {
            Some((position, winner)) if position == turn.after => winner,
            _ => outcome(&turn.after, &mut judgement.nodes)?.0,
        };
        judgement.winner_after = Some(after);
        let mover = turn.before.to_move();
        // After a swap of sides, the player who moved has the other colour.
        let still_wins = (after == mover) != turn.swaps_sides();
        let (before, better) = match still_wins {
            true if turn.swaps_sides() || turn.swaps_pieces() => (mover.opponent(), None),
            // A move that leads to a win is a winning move, so this takes no search.
            true => (mover, None),
            false => outcome(&turn.before, &mut judgement.nodes)?,
        };
        (judgement.winner_before, judgement.better) = (Some(before), better);
        later = Some((turn.before, before));
    }
    Ok(())
}

/// The whole game with its moves numbered, and then the position at each blunder. `title` must be
/// fit for SVG.
pub fn pictures(title: &str, turns: &[Turn], judgements: &[Judgement]) -> Vec<Picture> {
    let Some(last) = turns.last() else { return Vec::new() };
    let (mut game, mut blunders) = (Picture::of(&last.after), Vec::new());
    for (number, (turn, judgement)) in (1..).zip(turns.iter().zip(judgements)) {
        let mark = Mark::Played { number, blunder: judgement.better.is_some() };
        if turn.swaps_pieces()
            && turn.after.stones(Color::Black).ne(turn.before.stones(Color::Black))
        {
            game.marks.iter_mut().for_each(|(cell, _)| *cell = cell.transposed());
        }
        let played = turn.stone().map(|cell| (cell, mark));
        game.marks.extend(played);
        if let Some(better) = judgement.better {
            let player = turn.before.to_move();
            let did = played.map_or("placed no stone".into(), |(cell, _)| format!("played {cell}"));
            blunders.push(Picture {
                position: if played.is_some() { turn.after } else { turn.before },
                marks: played.into_iter().chain([(better, Mark::Key)]).collect(),
                caption: vec![format!("Move {number}: {player} {did}, where {better} wins.")],
            });
        }
    }
    game.caption.push(match blunders.len() {
        0 => format!("{title}: no move was found to throw the win away."),
        _ => format!("{title}: the ringed moves threw the win away."),
    });
    if let Some(unknown) = judgements.iter().rposition(|one| one.winner_before.is_none()) {
        game.caption.push(format!("Time ran out at move {}, working backwards.", unknown + 1));
    }
    [game].into_iter().chain(blunders).collect()
}
