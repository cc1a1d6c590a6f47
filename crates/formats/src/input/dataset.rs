//! Folders that hold one table in many files, as Hugging Face, PyArrow, Spark, Dask and DuckDB
//! write them.

use std::path::{Path, PathBuf};

use super::records::Holds;

/// Files that describe a data set, wherever they lie.
const DESCRIPTIONS: [&str; 9] = [
    "dataset_info.json",
    "dataset_infos.json",
    "dataset_dict.json",
    "dataset-metadata.json",
    "datapackage.json",
    "croissant.json",
    "_metadata",
    "_common_metadata",
    "_SUCCESS",
];
/// JSON files that are taken to describe one if it has Parquet or Arrow files.
const LIKELY_DESCRIPTIONS: [&str; 10] = [
    "state",
    "metadata",
    "meta",
    "config",
    "schema",
    "features",
    "info",
    "manifest",
    "stats",
    "statistics",
];

pub(super) fn is_description(file_name: &str) -> bool {
    DESCRIPTIONS.contains(&file_name)
}

/// Tells which of the files found in and below `folder` belong to a data set and hold no rows of it.
pub fn dataset_metadata(folder: &Path, found: &[PathBuf]) -> impl Fn(&Path) -> bool + use<> {
    let has_ending = |file: &Path, endings: &[&str]| {
        file.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
    };
    let has_columns = found.iter().any(|file| has_ending(file, &["parquet", "arrow", "feather"]));
    let has_saved_rows = found.iter().any(|file| file.ends_with("state.json"));
    let folder = folder.to_owned();
    move |file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        // Hadoop's tools, and those that follow them, pass over what begins with an underscore.
        let is_private = file.strip_prefix(&folder).unwrap_or(file).iter().any(|part| {
            let part = part.as_encoded_bytes();
            part.starts_with(b"_") && !part.contains(&b'=')
        });
        // `datasets` leaves the results of `map` and `shuffle` beside the rows that it saved.
        let is_cache = has_saved_rows && name.starts_with("cache-") && name.ends_with(".arrow");
        is_description(&name)
            || is_cache
            || has_columns
                && (is_private
                    || name
                        .strip_suffix(".json")
                        .is_some_and(|stem| LIKELY_DESCRIPTIONS.contains(&stem))
                    || has_ending(file, &["yaml", "yml", "lock", "crc"]))
    }
}

/// A column that has one value in a whole file.
pub(super) struct Partition {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) holds: Holds,
}

/// The columns that the folders just above a file state, as in `level=easy/year=2020/part-0.parquet`.
pub(super) fn partitions(path: &str) -> Vec<Partition> {
    let folders = path.rsplit(std::path::is_separator).skip(1);
    let pairs =
        folders.map_while(|folder| folder.split_once('=').filter(|pair| !pair.0.is_empty()));
    let partition = |(name, value)| {
        let value = if value == "__HIVE_DEFAULT_PARTITION__" { "" } else { value };
        // A null says nothing of its column's type, and Integer gives way to every other.
        let is_integer = value.is_empty()
            || value.parse::<i64>().is_ok_and(|number| number.to_string() == value);
        let holds = if is_integer { Holds::Integer } else { Holds::Text };
        Partition { name: percent_decoded(name), value: percent_decoded(value), holds }
    };
    let mut partitions: Vec<Partition> = pairs.map(partition).collect();
    partitions.reverse();
    partitions
}

fn percent_decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([&[byte], &part.as_bytes()[2..]].concat()),
            None => bytes.extend([b"%", part.as_bytes()].concat()),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
