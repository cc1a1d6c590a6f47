//! Trains the network that orders Hex moves, and writes its weights to the given path.
//!
//! ```text
//! cargo run --release -p ludograph-games --features training --example train_hex -- weights.bin
//! ```

use std::error::Error;
use std::fs::File;
use std::io::Write;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a new file for the weights")?;
    // Opened first, so that a bad path fails before the minutes of training and not after.
    let mut file = File::create_new(path)?;
    let weights = ludograph_games::hex::training::train(|losses| {
        eprintln!("finished a round; losses of outcome, choice and work: {losses:.3?}");
    });
    Ok(file.write_all(&weights)?)
}
