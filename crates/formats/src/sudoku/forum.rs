//! Puzzles in forum posts and mail: after `>`, or between tags such as `[code]`.

use ludograph_base::Result;

use super::first_lines;
use super::line::LineFields;
use super::marks::Look;
use super::names::is_solution_label;
use crate::input::{SAMPLE_RECORDS, Text};

/// Tags that enclose lines, and tags that only change how text looks.
const BLOCK_TAGS: [&str; 4] = ["code", "quote", "pre", "spoiler"];
const STYLE_TAGS: [&str; 7] = ["b", "i", "u", "tt", "color", "size", "font"];

/// What a browser copies in place of `[code]` from a phpBB forum.
const CODE_TITLE: &[u8] = b"Code: Select all";

/// Whether some line is quoted, or has a tag that encloses lines.
pub(super) fn is_post(text: &Text) -> bool {
    first_lines(text, SAMPLE_RECORDS).iter().any(|(_, line)| {
        let mut brackets = memchr::memchr2_iter(b'[', b'<', line);
        is_quoted(line)
            || line.trim_ascii().eq_ignore_ascii_case(CODE_TITLE)
            || brackets.any(|at| tag(&line[at..], &BLOCK_TAGS).is_some())
    })
}

pub(super) fn begins_marked(line: &[u8]) -> bool {
    is_quoted(line) || tag(line, &BLOCK_TAGS).or(tag(line, &STYLE_TAGS)).is_some()
}

fn is_quoted(line: &[u8]) -> bool {
    unquoted(line).len() < line.len()
}

/// The post without its quotation marks and tags, and with its prose made into comments.
pub(super) fn unmarked(text: Text) -> Result<Text> {
    text.map_lines(|line, out| {
        // A tag that encloses lines parts the words before it from the grid after it.
        let (mut parts, mut rest) = (vec![Vec::new()], unquoted(line));
        while let Some(&first) = rest.first() {
            let block = tag(rest, &BLOCK_TAGS).inspect(|_| parts.push(Vec::new()));
            let length = block.or_else(|| tag(rest, &STYLE_TAGS));
            parts.last_mut().expect("there is a part").extend(length.is_none().then_some(first));
            rest = &rest[length.unwrap_or(1)..];
        }
        let is_whole = parts.len() == 1;
        parts.retain(|part| !is_prose(part) && (is_whole || !part.trim_ascii().is_empty()));
        out.extend(if parts.is_empty() && is_whole { b"#".into() } else { parts.join(&b'\n') });
    })
}

fn unquoted(mut line: &[u8]) -> &[u8] {
    loop {
        let start = line.trim_ascii_start();
        match start.strip_prefix(b">").or(start.strip_prefix(b"&gt;")) {
            Some(rest) => line = rest.strip_prefix(b" ").unwrap_or(rest),
            None => return line,
        }
    }
}

/// The length of the tag that `text` begins with, such as `[/code]` or `[quote="Ann"]`.
fn tag(text: &[u8], names: &[&str]) -> Option<usize> {
    let (close, inner) = match text {
        [b'[', inner @ ..] => (b']', inner),
        [b'<', inner @ ..] => (b'>', inner),
        _ => return None,
    };
    let inner = &inner[..inner.iter().take(200).position(|&byte| byte == close)?];
    let name =
        inner.strip_prefix(b"/").unwrap_or(inner).split(|byte| b"=: ".contains(byte)).next()?;
    names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name)).then_some(inner.len() + 2)
}

/// Whether a line is mostly words. The header of a table is not prose, nor a solution's title.
fn is_prose(line: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x' || *byte >= 0xc0;
    let text = String::from_utf8_lossy(line);
    let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 1);
    let letters = line.iter().filter(|byte| is_letter(byte)).count();
    let cells = line.iter().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).count();
    let is_header = text.trim_end_matches(',').contains([',', ';', '\t']) && !text.contains(' ');
    let begins_signature = line.trim_ascii_end() == b"--";
    begins_signature
        || has_word
            && letters > cells
            && !is_header
            && !(is_solution_label(&text) && text.split_whitespace().count() <= 2)
            && LineFields::of(line).look == Look::Other
}
