//! `ludograph sudoku`.

mod against;
mod audit;
mod augment;
mod book;
mod canon;
mod copies;
mod count;
mod dedupe;
mod explain;
mod export;
mod finds;
mod generate;
mod groups;
mod hunt;
mod input;
mod minimize;
mod rate;
mod sample;
mod score;
mod show;
mod solve;
mod solver;
mod split;
mod totals;
mod trace;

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
    Sample(sample::Sample),
    Augment(augment::Augment),
    Export(export::Export),
    Audit(audit::Audit),
    Score(score::Score),
    Rate(rate::Rate),
    Explain(explain::Explain),
    Trace(trace::Trace),
    Show(show::Show),
    Book(book::MakeBook),
});
