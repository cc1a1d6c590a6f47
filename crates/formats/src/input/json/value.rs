//! One JSON value: where it ends, what it holds, and its standard form.

use std::borrow::Cow;
use std::fmt;

use ludograph_base::{Error, Result, bail};
use memchr::{memchr2_iter, memchr3};
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::to_text;

const MAX_DEPTH: usize = 64;

/// A member of an object, or with an empty key an item of an array.
pub(crate) struct Child<'a> {
    pub(crate) key: Cow<'a, str>,
    pub(crate) value: &'a [u8],
}

/// The length of the value that `text` starts with, unless it may go on past the end. This only
/// matches brackets and quotes, so that a fault inside one record does not hide the next.
pub(crate) fn value_length(text: &[u8]) -> Result<Option<usize>> {
    // One bit for each open bracket, set for a brace.
    let (mut at, mut depth, mut braces) = (0, 0, 0u64);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'"' | b'\'' => match string_length(&text[at..], byte) {
                // A word straight after a string means that a quote was lost before it.
                Some(length) if text.get(at + length).is_some_and(u8::is_ascii_alphanumeric) => {
                    return Err(unexpected(&text[at + length..]));
                }
                Some(length) => at += length,
                None => break,
            },
            b'[' | b'{' if depth == MAX_DEPTH => bail!("JSON nested more than {MAX_DEPTH} deep"),
            b'[' | b'{' => (depth, braces) = (depth + 1, braces << 1 | u64::from(byte == b'{')),
            b']' | b'}' if depth > 0 && (braces & 1 == 1) != (byte == b'}') => {
                return Err(unexpected(&text[at - 1..]));
            }
            b']' | b'}' => (depth, braces) = (depth.saturating_sub(1), braces >> 1),
            _ if depth > 0 => continue,
            _ => {
                let ends = |byte: &u8| b",:]}[{\"".contains(byte) || byte.is_ascii_whitespace();
                return Ok(text[at..].iter().position(ends).map(|length| at + length));
            }
        }
        if depth == 0 {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// The length of a string after its opening quote. One that lost its closing quote ends with its line.
fn string_length(text: &[u8], quote: u8) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + memchr3(quote, b'\\', b'\n', text.get(from..)?)?;
        if text[at] != b'\\' {
            return Some(at + usize::from(text[at] == quote));
        }
        from = at + 2;
    }
}

/// The members of an object or the items of an array, in standard JSON.
pub(crate) fn children(value: &[u8]) -> Result<Vec<Child<'_>>> {
    // Callers recurse into the children, so the depth must be checked.
    if memchr2_iter(b'[', b'{', value).nth(MAX_DEPTH).is_some() {
        value_length(value.trim_ascii_start())?;
    }
    let mut parser = serde_json::Deserializer::from_slice(value);
    let children = match value.trim_ascii_start() {
        [b'{', ..] => parser.deserialize_map(Members),
        [b'[', ..] => serde::Deserialize::deserialize(&mut parser).map(|items: Vec<&RawValue>| {
            items
                .iter()
                .map(|item| Child { key: "".into(), value: item.get().as_bytes() })
                .collect()
        }),
        _ => bail!("not a JSON object or array"),
    };
    children.and_then(|children| parser.end().map(|()| children)).map_err(|error| {
        let line = value.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1));
        let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
        unexpected(rest.filter(|_| !error.is_eof()).unwrap_or_default())
    })
}

/// Collects an object's members in their order, repeated keys too.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Child<'a>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut object: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            members.push(Child { key: key.into(), value: value.get().as_bytes() });
        }
        Ok(members)
    }
}

/// What Python or JavaScript printed, as standard JSON: with double quotes round strings and bare
/// words, `null` for `None`, arrays for tuples, and no comma after a last item. A value that needs
/// no change, or is not JSON even then, is given back as it is.
pub(crate) fn standardized(value: &[u8]) -> Cow<'_, [u8]> {
    let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    if !value.trim_ascii_start().starts_with(b"[") && !value.trim_ascii_start().starts_with(b"{")
        || str::from_utf8(value).is_ok_and(is_json)
    {
        return value.into();
    }
    let (text, mut json) = (to_text(value), String::new());
    let mut rest = &*text;
    while let Some(&first) = rest.as_bytes().first() {
        let length = match first {
            b'"' | b'\'' => string_length(&rest.as_bytes()[1..], first).map(|length| length + 1),
            _ => rest.find(|symbol| "\"',:[]{}() \t\r\n".contains(symbol)).map(|end| end.max(1)),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        match (first, token) {
            (b',', _) if rest.trim_start().starts_with([']', '}', ')']) => {}
            (b'(', _) => json.push('['),
            (b')', _) => json.push(']'),
            (_, "None") => json.push_str("null"),
            (b'"', _) => json.push_str(&token.replace('\t', "\\t")),
            (b'\'', _) => {
                let inner = token[1..].strip_suffix('\'').unwrap_or(&token[1..]);
                json.extend(["\"", &inner.replace("\\'", "'").replace('"', "\\\""), "\""]);
            }
            (..=b' ' | b',' | b':' | b'[' | b']' | b'{' | b'}', _) => json.push_str(token),
            _ if is_json(token) && !rest.trim_start().starts_with(':') => json.push_str(token),
            _ => json.extend(["\"", token, "\""]),
        }
    }
    if is_json(&json) { json.into_bytes().into() } else { value.into() }
}

fn unexpected(rest: &[u8]) -> Error {
    match &rest[..rest.len().min(20)] {
        [] => Error::new("JSON ends early"),
        text => Error::new(format_args!("not JSON at {:?}", to_text(text))),
    }
}

/// A string's content, nothing for null, or else the value as written, on one line.
pub(crate) fn text_of(value: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(match value {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] if !inner.contains(&b'\\') => {
            inner.into()
        }
        [b'"', ..] => {
            let text = serde_json::from_str::<String>(&to_text(value));
            text.map_err(|error| Error::new(error).at("a JSON string"))?.into_bytes().into()
        }
        b"null" | b"None" => Cow::default(),
        [b'[' | b'{', ..] if value_length(value)? != Some(value.len()) => {
            return Err(unexpected(b""));
        }
        _ if memchr::memchr2(b'\n', b'\r', value).is_none() => value.into(),
        _ => {
            let lines = value.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
            lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(&b' ').into()
        }
    })
}
