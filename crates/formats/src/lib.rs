//! Reading and writing files. `input` holds what all readers share, `output` turns rows into bytes,
//! and each other module reads the records of one family.

// Some helpers of the text readers serve only the readers of files.
#![cfg_attr(not(feature = "files"), allow(dead_code))]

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
