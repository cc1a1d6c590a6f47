//! Bytes to records, for every family.

pub mod dlx;
pub mod document;
pub mod graph;
pub mod hex;
pub mod input;
pub mod output;
pub mod precoloring;
pub mod qdimacs;
mod sections;
pub mod sudoku;
pub mod words;
