//! `ludograph sudoku`.

mod against;
mod audit;
mod augment;
mod book;
mod canon;
mod classify;
mod copies;
mod count;
mod dedupe;
mod expand;
mod explain;
mod export;
mod finds;
mod generate;
mod generate_variants;
mod groups;
mod hunt;
mod input;
mod listing;
mod minimals;
mod minimize;
mod neighbors;
mod ranges;
mod rate;
mod sample;
mod score;
mod show;
mod solve;
mod solver;
mod split;
mod totals;
mod trace;
mod unavoidable;

pub use input::PuzzleArgs;

verbs!(Verb {
    Solve(solve::Solve),
    Count(count::Count),
    Generate(generate::Generate),
    Minimize(minimize::Minimize),
    Hunt(hunt::Hunt),
    Neighbors(neighbors::Neighbors),
    Minimals(minimals::Minimals),
    Expand(expand::Expand),
    Unavoidable(unavoidable::Unavoidable),
    Canon(canon::Canon),
    Dedupe(dedupe::Dedupe),
    Split(split::Split),
    Sample(sample::Sample),
    Augment(augment::Augment),
    Export(export::Export),
    Audit(audit::Audit),
    Score(score::Score),
    Rate(rate::Rate),
    Classify(classify::Classify),
    Explain(explain::Explain),
    Trace(trace::Trace),
    Show(show::Show),
    Book(book::Book),
});
