//! Rows to CSV, JSON Lines, Parquet, or a table in memory.
//!
//! A verb describes its columns once, by implementing [`Row`]. The header and every format follow
//! from that one method.

pub mod arrays;
#[cfg(feature = "files")]
mod book;
mod encode;
mod grids;
#[cfg(feature = "files")]
mod nested;
#[cfg(feature = "files")]
mod parquet;
#[cfg(feature = "files")]
mod parquet_pages;
#[cfg(feature = "files")]
mod parquet_types;
mod row;
mod schema;
mod steps;
mod table;

#[cfg(feature = "files")]
pub use self::parquet::ParquetWriter;
#[cfg(feature = "files")]
pub use book::{Book, BookPuzzle, Paper};
pub use encode::{Answer, Csv, Encoder, Format, Json, Line, Packed, escape_csv};
pub use row::{Fields, Kind, Nested, Row, Shown, Status, Value, append_short};
pub use schema::{Column, ErrorRow, Schema};
pub use steps::Steps;
pub use table::{Table, TableColumn, WidthRun};
