//! Rows to bytes.

mod grids;
pub mod row;
