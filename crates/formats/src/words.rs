//! Lists of names for Geography, one a line.

use ludograph_base::Result;
use ludograph_games::geography::Words;

use crate::document::{id_and_ending, one_record, open_text, read_whole};
use crate::input::{Reader, Source};

/// Reads a source as one list, with the name of its file.
pub fn open(source: Source) -> Result<Box<dyn Reader<(String, Words)>>> {
    let (id, _) = id_and_ending(&source.name);
    let words = Words::parse(&read_whole(open_text(source)?)?);
    Ok(one_record(Some(words.map(|words| (id.clone(), words))), &id))
}
