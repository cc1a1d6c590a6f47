//! Benchmarks: algorithms and other programs, on corpora, thread counts and repeats.
//!
//! A family implements `Family` and gets everything else: timing, cross-checks, statistics and
//! the report.

mod command;
mod corpus;
mod external;
mod families;
mod family;
mod machine;
mod measure;
mod paper;
mod plan;
mod publish;
mod redraw;
mod report;
mod run;
mod session;
mod summary;
mod terminal;
mod times;
mod units;

pub use command::Command;
pub use redraw::Report;
