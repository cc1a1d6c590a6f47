//! Solves the puzzles on standard input, one a line, on all cores.
//!
//! `cargo run --release --example solve_batch < datasets/sudoku/minimal.txt`

use std::error::Error;
use std::io::{self, BufWriter, Write};

use ludograph::sudoku::{Answer, Grid, Puzzle, Solver};
use rayon::prelude::*;

/// A solver is fastest with thousands of puzzles at a time.
const CHUNK: usize = 4096;

fn main() -> Result<(), Box<dyn Error>> {
    let mut puzzles = Vec::new();
    for (number, line) in (1..).zip(io::stdin().lines()) {
        let grid: Grid = line?.parse().map_err(|error| format!("line {number}: {error}"))?;
        puzzles.push(Puzzle::from(grid));
    }

    let chunks = puzzles.par_chunks(CHUNK).map_init(Solver::new, Solver::solve);
    let answers: Vec<Answer> = chunks.flatten_iter().collect();

    let mut out = BufWriter::new(io::stdout().lock());
    for answer in answers {
        match answer {
            Answer::Unique(solution) => writeln!(out, "{solution}")?,
            other => writeln!(out, "{other:?}")?,
        }
    }
    Ok(out.flush()?)
}
