//! Every verb, written once: its flags, its row and its work.
//!
//! A verb is a struct of flags with a method `run`, in a file of its own, and one line in its
//! family's list. The command, its help, the library's `Job` and the Python function all follow
//! from that. `sudoku/canon.rs` is a short one to copy.

/// Declares a list of subcommands, and a `run` that calls the one that was chosen.
macro_rules! verbs {
    ($(#[$about:meta])* $list:ident { $($(#[$help:meta])* $name:ident($verb:ty)),* $(,)? }) => {
        $(#[$about])*
        #[derive(clap::Subcommand)]
        pub enum $list {
            $($(#[$help])* $name($verb)),*
        }

        impl $list {
            pub fn run(&self, call: &$crate::Call) -> ludograph_base::Result<()> {
                match self {
                    $(Self::$name(verb) => verb.run(call)),*
                }
            }
        }
    };
}

mod call;
mod cover;
pub mod flags;
mod graphs;
mod hex;
mod memory;
mod merge;
mod opener;
mod pages;
pub mod paths;
pub mod sources;
mod sudoku;

pub use call::{Call, GivenFlags};
pub use graphs::GraphArgs;
pub use graphs::kayles::KaylesArgs;
pub use graphs::shannon::ShannonArgs;
pub use hex::PositionArgs;
pub use memory::Data;
pub use sudoku::PuzzleArgs;

verbs!(Verb {
    /// Solve, generate, rate and audit Sudoku puzzles
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph sudoku solve puzzles.txt -o solved.csv")]
    Sudoku(sudoku::Verb),
    /// Solve, review, draw and play Hex
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph hex solve games/ --timeout 10")]
    Hex(hex::Verb),
    /// Solve the Shannon switching game, or Generalized Hex, on any graph
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph shannon solve network.dot --terminals a,z")]
    Shannon(graphs::shannon::Verb),
    /// Solve Node Kayles and Arc Kayles on any graph
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph kayles solve --family queen:1..9")]
    Kayles(graphs::kayles::Verb),
    /// Solve Geography on any graph or list of names
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph geography solve --words capitals.txt")]
    Geography(graphs::geography::Verb),
    /// Decide quantified Boolean formulas, and turn them into games
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph qbf solve formula.qdimacs")]
    Qbf(graphs::qbf::Verb),
    /// Colour graphs and count their colourings
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph color solve --family queen:6")]
    Color(graphs::color::Verb),
    /// Convert graphs between formats
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph graph convert edges.txt -o graph.dot")]
    Graph(graphs::convert::Verb),
    /// Solve exact-cover problems
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph cover solve queens.dlx")]
    Cover(cover::Verb),
    Merge(merge::Merge),
});

impl Verb {
    /// Whether this is sure to take so little time that no thread should be started for it.
    pub fn is_brief(&self, data: Data) -> bool {
        matches!(self, Self::Sudoku(sudoku::Verb::Solve(solve)) if solve.is_brief(data))
    }
}
