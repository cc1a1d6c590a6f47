//! What the readers of graphs, formulas and lists of names share.

use ludograph_base::{Result, bail};

use crate::input::{Fault, Reader, Source, Text, by_record};

/// The longest line: room for the largest graph in graph6.
const LINE_LIMIT: usize = 32 << 20;
/// The longest file in a format that is read whole.
const WHOLE_LIMIT: usize = 256 << 20;

/// A reader of a file that is one record.
pub(crate) fn one_record<T: Send + 'static>(
    record: Option<Result<T>>,
    id: &str,
) -> Box<dyn Reader<T>> {
    let mut record =
        record.map(|record| record.map_err(|cause| Fault::labelled(cause, id.as_bytes())));
    by_record(Vec::new(), move || Ok(record.take().map(|record| (record, Vec::new()))))
}

/// A file's name and its ending, past any compression: `maps/france.col.gz` gives `france`, `col`.
pub fn id_and_ending(path: &str) -> (String, String) {
    let name =
        path.rsplit(std::path::is_separator).next().filter(|&name| name != "-").unwrap_or_default();
    let packed =
        [".gz", ".zst", ".xz", ".bz2", ".zip"].iter().find_map(|ending| name.strip_suffix(ending));
    let name = packed.unwrap_or(name);
    let (id, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    (id.into(), ending.to_ascii_lowercase())
}

/// The whole text, each line ended by LF.
pub(crate) fn read_whole(mut text: Text) -> Result<String> {
    let mut whole = String::new();
    while let Some(line) = text.line()? {
        let Ok(content) = str::from_utf8(line.bytes) else {
            bail!("line {}: not UTF-8; save the file as UTF-8", line.number);
        };
        // Joined files leave a byte order mark at the start of a line.
        whole.extend([content.trim_start_matches('\u{feff}'), "\n"]);
        if whole.len() > WHOLE_LIMIT {
            bail!("longer than the limit of {} MB for this format", WHOLE_LIMIT >> 20);
        }
    }
    Ok(whole)
}

/// The text of a graph, a formula or a list of names.
pub(crate) fn open_text(source: Source) -> Result<Text> {
    let text = Text::new(source, LINE_LIMIT)?;
    refuse_foreign(text.head())?;
    Ok(text)
}

/// Refuses the formats that would otherwise be misread as a list of names.
fn refuse_foreign(head: &[u8]) -> Result<()> {
    let head = head.trim_ascii_start();
    let starts = |start: &str| {
        head.get(..start.len()).is_some_and(|its| its.eq_ignore_ascii_case(start.as_bytes()))
    };
    let gml =
        (starts("graph") || starts("creator")) && head.contains(&b'[') && !head.contains(&b'{');
    let kind = match () {
        _ if head.contains(&0) => "text with zero bytes in it",
        _ if starts("```") => bail!("line 1: a Markdown fence; delete the ``` lines"),
        _ if starts("<") => "XML or a web page",
        _ if starts("%%MatrixMarket") => "a Matrix Market file",
        _ if starts("*vertices") || starts("*network") => "a Pajek file",
        _ if gml && memchr::memmem::find(head, b"node").is_some() => "GML",
        _ if (starts("{") || starts("[")) && head.iter().any(|byte| b"\",".contains(byte)) => {
            "JSON"
        }
        _ => return Ok(()),
    };
    bail!("this is {kind}, which cannot be read; see --help for the formats")
}
