//! Hex: the answer is whether the player to move wins, which no symmetry changes.

use std::fmt::Write;

use ludograph_base::{Budget, Random, Result};
use ludograph_formats::hex as formats;
use ludograph_formats::hex::Hints;
use ludograph_formats::input::Source;
use ludograph_games::hex::{Algorithm, Cell, Color, Goal, Position, Prover, Resources};

use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

pub(crate) struct Hex {
    pub(crate) hints: Hints,
    pub(crate) memory_mb: usize,
}

fn half_turn(position: &Position) -> Position {
    let size = position.size();
    let mut turned = Position::new(size);
    for color in Color::BOTH {
        for stone in position.stones(color) {
            let cell = Cell::at(size.columns() - 1 - stone.column(), size.rows() - 1 - stone.row());
            turned.place(color, cell).expect("each stone has its own cell");
        }
    }
    turned.set_to_move(position.to_move());
    turned
}

impl Instance for Position {
    const SIZE: &'static str = "empty cells";

    fn size(&self) -> usize {
        self.empty_cells().count()
    }

    fn permuted(&self, random: &mut Random) -> Self {
        let position = if random.below(2) == 0 { *self } else { half_turn(self) };
        if random.below(2) == 0 { position } else { position.transposed() }
    }
}

impl Family for Hex {
    type Algorithm = Algorithm;
    type Record = Position;
    type Solver = Prover;
    type Witness = ();

    const NAME: &'static str = "hex";
    const BASELINE: Algorithm = Algorithm::Dfs;
    const FILE_NAME: &'static str = "positions.csv";
    const HEADER: &'static str = "size,black,white,to_move\n";

    fn task(&self) -> String {
        "find the winner".into()
    }

    fn read(&self, source: Source, visit: Visit<Position>) -> Result<()> {
        let reader = formats::open(source, &self.hints)?;
        each_record(reader, &mut |record| visit(record.map(|record| record.position)))
    }

    fn solver(&self, algorithm: Algorithm, threads: usize) -> Prover {
        Prover::new(algorithm, Resources::new(self.memory_mb / threads, threads))
    }

    fn solve(&self, solver: &mut Prover, position: &Position, budget: Budget) -> Attempt<()> {
        let report = solver.solve(position, Goal::Winner, &budget);
        let answer = report.winner.map(|winner| End::answer(winner == position.to_move()));
        Attempt::new(answer.unwrap_or(End::Timeout), Some(report.nodes))
    }

    fn describe(&self, mover_wins: u64) -> String {
        format!("the player to move {}", if mover_wins == 1 { "wins" } else { "loses" })
    }

    fn write(&self, position: &Position, out: &mut String) {
        let stones =
            |color| position.stones(color).map(|cell| cell.to_string()).collect::<Vec<_>>();
        let [black, white] = [Color::Black, Color::White].map(|color| stones(color).join(" "));
        _ = writeln!(out, "{},{black},{white},{}", position.size(), position.to_move().name());
    }

    fn parse_answer(&self, position: &Position, line: &str) -> Option<End> {
        let winner = Color::BOTH.into_iter().find(|color| color.name() == line)?;
        Some(End::answer(winner == position.to_move()))
    }
}
