//! `ludograph sudoku`.

mod against;
mod audit;
mod augment;
mod canon;
mod copies;
mod count;
mod dedupe;
mod explain;
mod finds;
mod generate;
mod hunt;
mod input;
mod minimize;
mod rate;
mod score;
mod show;
mod solve;
mod solver;
mod split;

pub use input::PuzzleArgs;

verbs!(Verb {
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
});
