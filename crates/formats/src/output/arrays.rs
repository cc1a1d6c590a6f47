//! NumPy arrays, and the files that describe a data set to the Hierarchical Reasoning Model (HRM).

use ludograph_sudoku::Shape;
use serde_json::json;

/// A header always has this length, so that it can be written again once the rows are counted.
pub const NPY_HEADER_BYTES: usize = 128;

/// HRM's token for a cell is its digit plus this. A blank is then 1, and 0 is left for padding.
pub const HRM_TOKEN_OFFSET: u8 = 1;

/// The header of a `uint8` array with a row for each grid.
pub fn grids_header(grids: u64, shape: Shape) -> Vec<u8> {
    npy_header("|u1", &format!("{grids}, {}", shape.cells()))
}

/// The header of an `int32` array of one dimension, whose numbers are little-endian.
pub fn integers_header(length: u64) -> Vec<u8> {
    npy_header("<i4", &format!("{length},"))
}

/// ```text
/// magic | version 1.0 | length of the rest (2 bytes) | a Python dict | spaces | line end
/// ```
fn npy_header(dtype: &str, dimensions: &str) -> Vec<u8> {
    const REST: usize = NPY_HEADER_BYTES - 10;
    let dict = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({dimensions}), }}");
    let rest = format!("{dict:0$}\n", REST - 1);
    [&b"\x93NUMPY\x01\x00"[..], &(REST as u16).to_le_bytes(), rest.as_bytes()].concat()
}

/// One of HRM's arrays of indices: `length` numbers, from 0 in steps of `step`.
pub struct IndexArray {
    pub name: &'static str,
    pub length: u64,
    pub step: u64,
}

/// HRM calls each row a puzzle with one example, and a puzzle with its symmetries a group.
pub fn hrm_indices(groups: u64, rows_each: u64) -> [IndexArray; 3] {
    let rows = groups * rows_each;
    [
        IndexArray { name: "all__group_indices.npy", length: groups + 1, step: rows_each },
        IndexArray { name: "all__puzzle_indices.npy", length: rows + 1, step: 1 },
        IndexArray { name: "all__puzzle_identifiers.npy", length: rows, step: 0 },
    ]
}

/// The content of `dataset.json`. HRM's successors also need `total_puzzles`, which HRM ignores.
pub fn hrm_metadata(groups: u64, shape: Shape) -> String {
    let metadata = json!({
        "pad_id": 0,
        "ignore_label_id": 0,
        "blank_identifier_id": 0,
        "vocab_size": shape.side() + 2,
        "seq_len": shape.cells(),
        "num_puzzle_identifiers": 1,
        "total_groups": groups,
        "mean_puzzle_examples": 1.0,
        "total_puzzles": groups,
        "sets": ["all"],
    });
    format!("{metadata}\n")
}

/// The content of `identifiers.json`.
pub const HRM_IDENTIFIERS: &str = "[\"<blank>\"]\n";
