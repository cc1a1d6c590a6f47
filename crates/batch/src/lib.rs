//! The one pipeline: sources, chunks, workers, and rows in input order. It knows no puzzle.
//!
//! A verb gives [`run_each`] or [`run_chunks`] its [`Input`], a sample row that names the columns,
//! and a function from records to rows. It then has threads, every output format, shards and
//! checkpoints. Workers run on a rayon pool, so a search that forks gets the cores that are idle.

mod checkpoint;
mod checksum;
mod context;
mod merge;
mod options;
mod output;
mod pipeline;
mod pool;
mod rows;
mod shard;
mod stream;
mod summary;
mod system;
mod turns;

pub use checkpoint::choose_seed;
pub use context::{Captured, Context, Front};
pub use ludograph_formats::output::{Fields, Format, Kind, Row, Shown, Status, Value};
pub use merge::Shards;
pub use options::{Options, Settings};
pub use output::Output;
pub use pipeline::{
    Closing, Input, Open, ParsedChunk, Worker, run_chunks, run_chunks_and_close, run_each,
    run_workers,
};
pub use pool::{Pool, STACK_BYTES, all_cores, lock, thread_pool};
pub use rows::Rows;
pub use shard::Shard;
pub use stream::Stream;
pub use summary::Summary;
pub use system::{address_space_limit, spare_address_space};
