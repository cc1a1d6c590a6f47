//! What the readers of graphs, formulas and lists of names share.

use std::borrow::Cow;

use ludograph_base::{Result, bail};

use crate::input::{Fault, Reader, Source, Text, by_record, is_fence, to_text};

/// The longest line: room for the largest graph in graph6.
const LINE_LIMIT: usize = 32 << 20;
/// The longest file in a format that is read whole.
pub(crate) const WHOLE_LIMIT: usize = 256 << 20;

/// A reader of a file that is one record.
pub(crate) fn one_record<T: Send + 'static>(
    record: Option<Result<T>>,
    id: &str,
) -> Box<dyn Reader<T>> {
    let mut record =
        record.map(|record| record.map_err(|cause| Fault::labelled(cause, id.as_bytes())));
    by_record(Vec::new(), move || Ok(record.take().map(|record| (record, Vec::new()))))
}

/// Whether a row's id is that of a spreadsheet's last row, which adds up the others.
pub(crate) fn is_total(id: &[u8]) -> bool {
    ["total", "sum"].iter().any(|word| id.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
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
pub(crate) fn read_whole(text: Text) -> Result<String> {
    read_lines(text, |line| str::from_utf8(line).ok().map(Cow::from))
}

/// Like [`read_whole`], but a line that is not UTF-8 is taken for Windows-1252. That suits names
/// that only have to be told apart.
pub(crate) fn read_whole_leniently(text: Text) -> Result<String> {
    read_lines(text, |line| Some(to_text(line)))
}

fn read_lines(mut text: Text, decode: fn(&[u8]) -> Option<Cow<'_, str>>) -> Result<String> {
    let mut whole = String::new();
    while let Some(line) = text.line()? {
        let Some(content) = decode(line.bytes) else {
            bail!("line {}: not UTF-8; save the file as UTF-8", line.number);
        };
        // Joined files leave a byte order mark at the start of a line, and DOS ends one with 0x1a.
        whole.extend([content.trim_start_matches('\u{feff}').trim_end_matches('\x1a'), "\n"]);
        if whole.len() > WHOLE_LIMIT {
            bail!("longer than the limit of {} MB for this format", WHOLE_LIMIT >> 20);
        }
    }
    Ok(whole)
}

/// The text of a graph, a formula or a list of names.
pub(crate) fn open_text(source: Source) -> Result<Text> {
    let text = Text::new(source, LINE_LIMIT)?;
    if text.head().contains(&0) {
        bail!("this is text with zero bytes in it, which cannot be read");
    }
    Ok(text)
}

/// If the text has Markdown fences, what they enclose and the number of blocks. The other lines
/// are left blank, so that lines keep their numbers.
pub(crate) fn code_blocks(text: Text) -> Result<(Text, usize)> {
    let head = text.head();
    // The head may stop in the middle of a line of graph6, which can begin with backticks.
    let lines = &head[..memchr::memrchr2(b'\n', b'\r', head).unwrap_or(0)];
    if memchr::memmem::find(lines, b"```").is_none()
        || !lines.split(|byte| b"\r\n".contains(byte)).any(is_fence)
    {
        return Ok((text, 0));
    }
    let whole = read_whole_leniently(text)?;
    let fences = whole.lines().filter(|line| is_fence(line.as_bytes())).count();
    // Someone who copies a block may catch only its closing fence.
    let mut is_inside = fences == 1 && whole.trim_end().ends_with("```");
    let mut code = String::new();
    for line in whole.lines() {
        let is_fence = is_fence(line.as_bytes());
        is_inside ^= is_fence;
        code.extend([if is_inside && !is_fence { line } else { "" }, "\n"]);
    }
    Ok((Text::from_utf8(code.into()), fences.div_ceil(2)))
}

/// The text of a list of names or of pairs, which markup and JSON would otherwise pass for.
pub(crate) fn read_list(source: Source) -> Result<String> {
    let whole = read_whole(code_blocks(open_text(source)?)?.0)?;
    let kind = match whole.trim_start().as_bytes() {
        [b'<', ..] => "XML or a web page",
        [b'{' | b'[', ..] if whole.contains(['"', ',']) => "JSON",
        _ => return Ok(whole),
    };
    bail!("this is {kind}, which cannot be read; see --help for the formats")
}
