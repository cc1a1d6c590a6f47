//! The chain of stones that has won a game.

use std::collections::VecDeque;

use ludograph_games::hex::{Cell, Color, Position};

/// A shortest chain from one of the winner's edges to the other. It is empty if nobody has won.
pub(super) fn winning_chain(position: &Position) -> Vec<Cell> {
    let Some(winner) = position.winner() else { return Vec::new() };
    let (size, stones) = (position.size(), Vec::from_iter(position.stones(winner)));
    let (depth, far): (fn(Cell) -> usize, _) = match winner {
        Color::Black => (Cell::row, size.rows() - 1),
        Color::White => (Cell::column, size.columns() - 1),
    };
    let (starts, mut unseen): (Vec<_>, Vec<_>) = stones.iter().partition(|&&cell| depth(cell) == 0);
    let mut chains: VecDeque<Vec<Cell>> = starts.into_iter().map(|cell| vec![cell]).collect();
    while let Some(chain) = chains.pop_front() {
        let end = chain[chain.len() - 1];
        if depth(end) == far {
            return chain;
        }
        let touching = unseen.extract_if(.., |&mut cell| are_adjacent(cell, end));
        chains.extend(touching.map(|cell| [&chain[..], &[cell]].concat()));
    }
    Vec::new()
}

fn are_adjacent(a: Cell, b: Cell) -> bool {
    let step = (a.column() as isize - b.column() as isize, a.row() as isize - b.row() as isize);
    matches!(step, (0, 1 | -1) | (1 | -1, 0) | (1, -1) | (-1, 1))
}

#[test]
fn the_chain_wins_by_itself_and_needs_every_stone() {
    let mut random = ludograph_base::Random::new(1);
    for _ in 0..200 {
        let size = ludograph_games::hex::Size::new(1 + random.below(8), 1 + random.below(8));
        let mut position = Position::new(size.unwrap());
        assert_eq!(winning_chain(&position), []);
        let mut alone = position;
        for cell in position.size().cells() {
            position.place(Color::BOTH[random.below(2)], cell).unwrap();
        }
        let (winner, chain) = (position.winner().unwrap(), winning_chain(&position));
        for &cell in &chain {
            assert_eq!((position.stone(cell), alone.winner()), (Some(winner), None));
            alone.place(winner, cell).unwrap();
        }
        assert_eq!(alone.winner(), Some(winner));
        for &cell in &chain {
            let mut broken = alone;
            broken.remove(cell).unwrap();
            assert_eq!(broken.winner(), None);
        }
    }
}
