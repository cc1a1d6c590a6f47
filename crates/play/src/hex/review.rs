//! The moves of a game that threw the win away.

use ludograph_base::{Budget, Result};
use ludograph_games::hex::Prover;
use ludograph_games::hex::review::Turn;
use serde::Serialize;

use super::record::{Request, is_edit};

#[derive(Serialize)]
pub(crate) struct Review {
    blunders: Vec<Blunder>,
    /// How many moves, from the first, are not judged because the time ran out.
    unjudged: usize,
}

#[derive(Serialize)]
struct Blunder {
    /// Counted from 1.
    number: usize,
    player: &'static str,
    better: String,
}

pub(super) fn review(mut prover: Prover, request: &Request, budget: &Budget) -> Result<Review> {
    let positions = request.positions()?;
    let steps = (1..).zip(positions.windows(2)).zip(&request.moves);
    let (numbers, turns): (Vec<usize>, Vec<_>) = steps
        .filter(|(_, word)| !is_edit(word) && *word != "resign")
        .map(|((number, pair), _)| (number, Turn { before: pair[0], after: pair[1] }))
        .unzip();
    let mut review = Review { blunders: Vec::new(), unjudged: 0 };
    for ((judgement, turn), number) in prover.review(&turns, budget).iter().zip(&turns).zip(numbers)
    {
        if judgement.winner_before.is_none() {
            review.unjudged = number;
        }
        let player = turn.before.to_move().name();
        let blunder = |better: String| Blunder { number, player, better };
        review.blunders.extend(judgement.better.map(|cell| blunder(cell.to_string())));
    }
    Ok(review)
}
