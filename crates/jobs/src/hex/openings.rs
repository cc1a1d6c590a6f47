//! `ludograph hex openings`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Input, Pool, Row, Shown, Status};
use ludograph_games::hex::draw::{self, Mark, Picture};
use ludograph_games::hex::{Cell, Color, Goal, Position, Prover, Report, Resources, Size};

use super::AlgorithmArg;
use crate::Call;
use crate::flags::RunArgs;
use crate::paths::open_svg;

/// Find who wins after each of Black's first moves
///
/// A move and its half-turn image are solved once, and both get a row.
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph hex openings --size 6 --svg openings.svg")]
pub struct Openings {
    /// The board: 7, or 7x5 for 7 columns
    #[arg(long, value_name = "N")]
    size: Size,

    /// Also draw the map of winners, in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    search: AlgorithmArg,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, Default)]
struct Opening {
    cell: Option<Cell>,
    winner: Option<Color>,
    can_swap: bool,
    /// The opening that was solved in its place.
    image_of: Option<Cell>,
    nodes: Option<u64>,
}

impl Row for Opening {
    fn status(&self) -> Status {
        if self.winner.is_some() { Status::SOLVED } else { Status::TIMEOUT }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("move", &self.cell.map(Shown));
        out.status();
        out.answer("winner", &self.winner.map(Color::name));
        let swap = self.winner.filter(|_| self.can_swap).map(|winner| winner == Color::Black);
        out.field("swap", &swap);
        out.detail(&self.image_of.map(|cell| format!("the half-turn of {cell}")));
        out.effort("nodes", &self.nodes);
    }
}

impl Openings {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { size, search: AlgorithmArg { algorithm }, .. } = *self;
        let mut options = self.run.options(call, &[])?;
        options.facts.push(("algorithm", algorithm.name().into()));
        options.chunk = 1..=1;
        let map = open_svg(self.svg.as_deref(), &mut options, "the map shows every opening")?;

        let resources = Resources::new(self.run.memory as usize, options.threads);
        let solvers = Pool::new(options.threads, || Prover::new(algorithm, resources.clone()));
        let board = Board { size, pairs: size.cells().map(|_| Pair::default()).collect() };
        let input = Input::made(None, size.area() as u64, size.cells());
        batch::run_chunks(&options, input, &Opening::default(), &|cells, rows| {
            for (index, &cell) in cells.iter().enumerate() {
                let (started, budget) = (Instant::now(), options.budget());
                let row = board.opening(cell, |position| {
                    solvers.with(|solver| solver.solve(position, Goal::Winner, &budget))
                });
                rows.push_timed(index, &row, row.nodes.map(|_| started.elapsed()));
            }
            Ok(())
        })?;
        if let Some(mut map) = map {
            map.write(draw::svg(&[board.picture()]).as_bytes())?;
            map.finish()?;
        }
        board.swap_advice().inspect(|advice| options.remark(advice));
        Ok(())
    }
}

struct Board {
    size: Size,
    pairs: Vec<Pair>,
}

/// An opening and its image. Whichever is asked for first is solved.
#[derive(Default)]
struct Pair {
    claimed: AtomicBool,
    winner: OnceLock<Option<Color>>,
}

impl Board {
    fn first_of_pair(&self, cell: Cell) -> usize {
        self.size.index(cell).min(self.size.area() - 1 - self.size.index(cell))
    }

    fn winner(&self, cell: Cell) -> Option<Color> {
        *self.pairs[self.first_of_pair(cell)].winner.get()?
    }

    fn opening(&self, cell: Cell, solve: impl FnOnce(&Position) -> Report) -> Opening {
        let first = self.size.cell(self.first_of_pair(cell));
        let (pair, mut nodes) = (&self.pairs[self.size.index(first)], None);
        if !pair.claimed.swap(true, Relaxed) {
            let mut position = Position::new(self.size);
            position.play(first).expect("the board is empty");
            let report = solve(&position);
            nodes = Some(report.nodes);
            pair.winner.get_or_init(|| report.winner);
        }
        // Yielding lends this thread to the search that it is waiting for.
        while pair.winner.get().is_none() {
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        let (winner, image_of) = (self.winner(cell), (first != cell).then_some(first));
        Opening { cell: Some(cell), winner, can_swap: self.can_swap(), image_of, nodes }
    }

    /// On a board of one row the first move ends the game.
    fn can_swap(&self) -> bool {
        self.size.rows() > 1
    }

    fn picture(&self) -> Picture {
        let marks = self.size.cells().map(|cell| (cell, Mark::Opening(self.winner(cell))));
        let mut caption = vec!["Each cell shows who wins if Black starts there.".to_string()];
        if self.size.cells().any(|cell| self.winner(cell).is_none()) {
            caption.push("Sand-coloured cells ran out of time.".into());
        }
        if self.can_swap() {
            caption.push("Under the swap rule, swap the dark openings.".into());
        }
        Picture { position: Position::new(self.size), marks: marks.collect(), caption }
    }

    fn swap_advice(&self) -> Option<String> {
        let winners: Option<Vec<_>> = self.size.cells().map(|cell| self.winner(cell)).collect();
        let wins = winners?.into_iter().filter(|&winner| winner == Color::Black).count();
        self.can_swap().then(|| {
            format!(
                "Black wins {wins} of the {} openings. Under the swap rule the second player wins, \
                 by swapping sides after those and playing on after the others.",
                self.size.area()
            )
        })
    }
}
