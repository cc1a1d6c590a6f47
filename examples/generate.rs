//! Makes five hard, symmetric puzzles, the same ones every time.
//!
//! `cargo run --release --example generate`

use std::error::Error;

use ludograph::Budget;
use ludograph::sudoku::{ClueSymmetry, Generator, Recipe};

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut recipe = Recipe::default();
    recipe.symmetry = ClueSymmetry::Rotate180;
    recipe.rating = Some("3.0".parse()?..="6.0".parse()?);
    for made in Generator::new(recipe, SEED)?.generate(0..5, &Budget::unlimited()) {
        let puzzle = made?.puzzle;
        println!("{puzzle} has {} clues", puzzle.clues());
    }
    Ok(())
}
