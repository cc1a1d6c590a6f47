//! `ludograph sudoku`.

mod against;
mod audit;
mod augment;
mod canon;
mod copies;
mod count;
mod dedupe;
mod explain;
mod generate;
mod hunt;
pub(super) mod input;
mod minimize;
mod rate;
mod score;
mod show;
mod solve;
mod solver;
mod split;

use clap::Subcommand;
pub(super) use input::found_damage;
use ludograph_base::Result;

use super::Outcome;

#[derive(Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Count(count::CountSolutions),
    Generate(generate::Generate),
    Minimize(minimize::Minimize),
    Hunt(hunt::HuntArgs),
    Canon(canon::Canon),
    Dedupe(dedupe::Dedupe),
    Split(split::Split),
    Augment(augment::Augment),
    Audit(audit::Audit),
    Score(score::Score),
    Rate(rate::Rate),
    Explain(explain::Explain),
    Show(show::Show),
}

impl Command {
    pub(super) fn run(self) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Hunt(command) => command.run(),
            Self::Canon(command) => command.run(),
            Self::Dedupe(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Augment(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Score(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Show(command) => command.run(),
        }
    }
}
