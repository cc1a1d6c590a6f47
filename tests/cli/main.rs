//! Tests of the `ludograph` command, run as a user runs it. One binary keeps linking quick.

mod algorithms;
mod compare;
mod cover;
mod datasets;
mod formats;
mod graph_forms;
mod graphs;
mod hex;
#[cfg(unix)]
mod load;
mod manual;
mod pipeline;
mod printing;
#[cfg(unix)]
mod resume;
mod score;
mod serve;
mod shard;
#[cfg(unix)]
mod shard_commands;
mod solve;
mod sudoku_generate;
mod sudoku_hard;
mod sudoku_logic;
mod support;
mod tables;
mod traces;
mod training_sets;
mod usage;
mod variants;
