//! The texts in which setters pass variants around: ISS strings, f-puzzles payloads and JSON, and
//! links that carry them.

mod fpuzzles;
mod iss;
mod json;
mod lz;
mod sudokupad;
mod values;
mod write;

use ludograph_base::{Error, Result, bail, excerpt};
use percent_encoding::percent_decode_str;

use crate::variant::Variant;

/// Every f-puzzles payload begins like this, because its JSON begins `{"`.
const PAYLOAD_START: &str = "N4I";

/// Where SudokuPad is or has been served.
const SUDOKUPAD_HOSTS: [&str; 4] =
    ["sudokupad.app", "sudokupad.svencodes.com", "crackingthecryptic.com", "sudokupad.com"];

/// What stands before a payload in a SudokuPad link.
const SUDOKUPAD_PREFIXES: [&str; 4] = ["fpuzzles", "fpuz", "scl", "ctc"];

/// How a text holds its puzzle.
enum Form<'a> {
    Iss,
    Json,
    Payload(&'a str),
    /// The ISS string in a link, still encoded.
    Query(&'a str),
    /// A link that names a puzzle and does not hold it, with what to use in its place.
    Id(&'static str),
}

/// Whether a text is meant as a variant, sound or not. No plain puzzle is.
pub fn is_variant(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| form(text.trim()).is_some())
}

/// Whether a text is a link that names a puzzle without holding it.
pub fn needs_site(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| matches!(form(text.trim()), Some(Form::Id(_))))
}

fn form(text: &str) -> Option<Form<'_>> {
    if text.starts_with('.') {
        return iss::is_likely(text).then_some(Form::Iss);
    } else if text.starts_with('{') {
        return json::is_likely(text).then_some(Form::Json);
    } else if text.starts_with(PAYLOAD_START) && text.len() > 20 && !text.contains('.') {
        return Some(Form::Payload(text));
    } else if let Some(payload) = after_prefix(text, &SUDOKUPAD_PREFIXES) {
        return payload.starts_with(PAYLOAD_START).then_some(Form::Payload(payload));
    }
    let address = after_prefix(text, &["https://", "http://"]).unwrap_or(text);
    let (host, rest) = address.split_at(address.find(['/', '?'])?);
    let is_at =
        |site: &str| host.strip_suffix(site).is_some_and(|sub| sub.is_empty() || is_label(sub));
    if is_at("f-puzzles.com") {
        let advice = Form::Id("in f-puzzles, export a link with ?load=");
        Some(parameter(rest, "load").map_or(advice, Form::Payload))
    } else if SUDOKUPAD_HOSTS.into_iter().any(is_at) {
        let path = rest.split(['?', '#']).next().unwrap_or(rest).trim_start_matches('/');
        let id = parameter(rest, "puzzleid").unwrap_or(path.trim_start_matches("sudoku/"));
        let payload = after_prefix(id, &SUDOKUPAD_PREFIXES).filter(|id| id.len() > 20);
        Some(
            payload
                .map_or(Form::Id("a SudokuPad link is read if it begins /fpuzzles"), Form::Payload),
        )
    } else {
        // ISS is a static page that anyone may serve, so its links are told by what they carry.
        let query = parameter(rest, "q").filter(|_| !host.contains([' ', '\t', ',', ';']))?;
        decode(query).is_ok_and(|query| iss::is_likely(&query)).then_some(Form::Query(query))
    }
}

/// Whether this could stand before a site's name, as `www.` does.
fn is_label(text: &str) -> bool {
    text.strip_suffix('.').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn after_prefix<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

/// The value of one of a link's parameters, still encoded.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let query = link.split('#').next()?.split_once('?')?.1;
    query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn decode(text: &str) -> Result<String> {
    let decoded = percent_decode_str(text).decode_utf8();
    Ok(decoded.map_err(|_| Error::new("the link's percent-encoding is not UTF-8"))?.into())
}

fn unpack(payload: &str) -> Result<Variant> {
    json::read(&lz::decompress(&decode(payload)?)?)
}

impl std::str::FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        match form(text) {
            Some(Form::Iss) => iss::read(text),
            Some(Form::Json) => json::read(text),
            Some(Form::Payload(payload)) => unpack(payload),
            Some(Form::Query(query)) => iss::read(&decode(&query.replace('+', " "))?),
            Some(Form::Id(advice)) => {
                bail!("the link holds only an id, which needs its site; {advice}")
            }
            None => bail!("{} is no ISS string, f-puzzles payload or link to one", excerpt(text)),
        }
    }
}
