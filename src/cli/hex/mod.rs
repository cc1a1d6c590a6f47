//! `ludograph hex`.

mod htp;
pub(super) mod input;
mod openings;
mod show;
mod solve;

use clap::{Args, Subcommand};
use ludograph_base::Result;
use ludograph_games::hex::{Algorithm, Cell};

use super::Outcome;
use super::options::by_name;

#[derive(Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Openings(openings::Openings),
    Show(show::Show),
    Htp(htp::Htp),
}

impl Command {
    pub(super) fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Openings(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Htp(command) => command.run(),
        }
    }
}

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
