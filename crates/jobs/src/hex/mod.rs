//! `ludograph hex`.

mod htp;
mod input;
mod openings;
mod review;
mod show;
mod solve;

use clap::Args;
use ludograph_games::hex::{Algorithm, Cell};

pub use self::input::PositionArgs;
use crate::flags::by_name;

verbs!(Verb {
    Solve(solve::Solve),
    Review(review::Review),
    Openings(openings::Openings),
    Show(show::Show),
    Htp(htp::Htp),
});

#[derive(Args)]
struct AlgorithmArg {
    /// How to search
    #[arg(long, value_name = "NAME", default_value = Algorithm::default().name())]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Algorithm,
}

fn spaced(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
