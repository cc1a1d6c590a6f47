//! Fields as CSV, JSON Lines, bare answers, or packed on their way to Parquet or a table.

use crate::input::Holds;
use serde_json::value::RawValue;

use super::row::{Fields, Kind, Status, Value};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Jsonl,
    Lines,
    Parquet,
    /// Columns in memory, for the library and Python.
    Table,
}

impl Format {
    /// Those that `--format` offers.
    pub const FOR_FILES: [Self; 4] = [Self::Csv, Self::Jsonl, Self::Lines, Self::Parquet];

    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Lines => "lines",
            Self::Parquet => "parquet",
            Self::Table => "table",
        }
    }
}

/// One row being written.
pub struct Line<'a> {
    pub out: &'a mut Vec<u8>,
    pub status: Status,
    pub timings: bool,
}

/// Writes a comma after each field; `end` turns the last one into the line end.
pub struct Csv<'a>(pub Line<'a>);

/// Writes a comma after each member; `end` turns the last one into the closing brace.
pub struct Json<'a>(pub Line<'a>);

/// Writes each field as its length in four bytes, then its text. A missing one has no text.
pub struct Packed<'a>(pub Line<'a>);

const MISSING: u32 = u32::MAX;

/// Writes the main answer alone.
pub struct Answer<'a>(pub &'a mut Vec<u8>);

pub trait Encoder<'a>: Fields {
    fn begin(line: Line<'a>) -> Self;
    fn out(&mut self) -> &mut Vec<u8>;
    fn end(self);

    /// A column of the input, which held a number, a flag or JSON unless it `holds` text.
    #[inline]
    fn kept(&mut self, name: &str, _holds: Holds, text: Option<&str>) {
        self.field(name, &text);
    }
}

impl Fields for Csv<'_> {
    #[inline(always)]
    fn field<V: Value + ?Sized>(&mut self, _: &str, value: &V) {
        if !value.is_missing() {
            let start = self.0.out.len();
            value.write_in_csv(self.0.out);
            if V::KIND == Kind::Text {
                escape_csv(self.0.out, start);
            }
        }
        self.0.out.push(b',');
    }

    #[inline(always)]
    fn effort<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        if self.0.timings {
            self.field(name, value);
        }
    }

    #[inline(always)]
    fn status(&mut self) {
        self.field("status", &{ self.0.status });
    }
}

impl<'a> Encoder<'a> for Csv<'a> {
    #[inline(always)]
    fn begin(line: Line<'a>) -> Self {
        Self(line)
    }

    #[inline(always)]
    fn out(&mut self) -> &mut Vec<u8> {
        self.0.out
    }

    #[inline(always)]
    fn end(self) {
        self.0.out.pop();
        self.0.out.push(b'\n');
    }
}

impl Fields for Json<'_> {
    #[inline]
    fn field<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        let out = &mut *self.0.out;
        write_json_string(out, name);
        out.push(b':');
        match V::KIND {
            _ if value.is_missing() => "null".write(out),
            Kind::Word | Kind::Grid | Kind::Text => write_json_string(out, value),
            Kind::Integer | Kind::Real | Kind::Flag | Kind::Nested(_) => value.write(out),
        }
        out.push(b',');
    }

    #[inline]
    fn effort<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        if self.0.timings {
            self.field(name, value);
        }
    }

    #[inline]
    fn status(&mut self) {
        self.field("status", &{ self.0.status });
    }
}

impl<'a> Encoder<'a> for Json<'a> {
    #[inline]
    fn begin(line: Line<'a>) -> Self {
        line.out.push(b'{');
        Self(line)
    }

    #[inline]
    fn out(&mut self) -> &mut Vec<u8> {
        self.0.out
    }

    #[inline]
    fn end(self) {
        self.0.out.pop();
        self.0.out.extend_from_slice(b"}\n");
    }

    fn kept(&mut self, name: &str, holds: Holds, text: Option<&str>) {
        match text.filter(|text| holds == Holds::Text || !text.is_empty()) {
            Some(text)
                if holds.plain() != Holds::Text
                    && serde_json::from_str::<&RawValue>(text).is_ok() =>
            {
                write_json_string(self.0.out, name);
                self.0.out.extend([b":", text.as_bytes(), b","].into_iter().flatten());
            }
            text => self.field(name, &text),
        }
    }
}

impl Fields for Packed<'_> {
    #[inline(always)]
    fn field<V: Value + ?Sized>(&mut self, _: &str, value: &V) {
        let out = &mut *self.0.out;
        out.extend_from_slice(&MISSING.to_le_bytes());
        if !value.is_missing() {
            let start = out.len();
            value.write(out);
            let length = (out.len() - start) as u32;
            out[start - 4..start].copy_from_slice(&length.to_le_bytes());
        }
    }

    #[inline]
    fn effort<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        if self.0.timings {
            self.field(name, value);
        }
    }

    #[inline]
    fn status(&mut self) {
        self.field("status", &{ self.0.status });
    }
}

impl<'a> Encoder<'a> for Packed<'a> {
    #[inline]
    fn begin(line: Line<'a>) -> Self {
        Self(line)
    }

    #[inline]
    fn out(&mut self) -> &mut Vec<u8> {
        self.0.out
    }

    #[inline]
    fn end(self) {}

    fn kept(&mut self, name: &str, holds: Holds, text: Option<&str>) {
        self.field(name, &text.filter(|text| holds == Holds::Text || !text.is_empty()));
    }
}

/// Takes the first field off bytes that [`Packed`] wrote.
#[inline]
pub(super) fn unpack_field<'a>(packed: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = packed.split_first_chunk().expect("fields arrive whole");
    *packed = rest;
    let length = Some(u32::from_le_bytes(*length)).filter(|&length| length != MISSING)?;
    packed.split_off(..length as usize)
}

impl Fields for Answer<'_> {
    #[inline(always)]
    fn field<V: Value + ?Sized>(&mut self, _: &str, _: &V) {}

    #[inline(always)]
    fn answer<V: Value + ?Sized>(&mut self, _: &str, value: &V) {
        if !value.is_missing() {
            let start = self.0.len();
            value.write(self.0);
            if V::KIND == Kind::Text {
                let breaks = self.0[start..].iter_mut().filter(|byte| byte.is_ascii_control());
                breaks.for_each(|byte| *byte = b' ');
            }
        }
    }

    #[inline(always)]
    fn effort<V: Value + ?Sized>(&mut self, _: &str, _: &V) {}

    #[inline(always)]
    fn status(&mut self) {}
}

/// Makes `out[start..]` one CSV field that a spreadsheet will not run.
pub fn escape_csv(out: &mut Vec<u8>, start: usize) {
    if is_formula(&out[start..]) {
        out.insert(start, b'\'');
    }
    // Some spreadsheets split at semicolons or tabs too, and would find a formula after one.
    if out[start..].iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t')) {
        let text = out.split_off(start);
        out.push(b'"');
        for byte in text {
            out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
        }
        out.push(b'"');
    }
}

fn is_formula(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-'] => false,
        [b'+' | b'-', rest @ ..] => {
            let numeric = matches!(rest, [b'0'..=b'9' | b'.', ..]);
            !(numeric && str::from_utf8(rest).is_ok_and(|rest| rest.parse::<f64>().is_ok()))
        }
        _ => false,
    }
}

#[inline]
fn write_json_string<V: Value + ?Sized>(out: &mut Vec<u8>, value: &V) {
    out.push(b'"');
    let start = out.len();
    value.write(out);
    let special = |&byte: &u8| byte < b' ' || byte == b'"' || byte == b'\\';
    if V::KIND == Kind::Text && out[start..].iter().any(special) {
        let text = out.split_off(start);
        out.pop();
        serde_json::to_writer(out, &String::from_utf8_lossy(&text)).expect("text is valid JSON");
    } else {
        out.push(b'"');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_text_stays_text() {
        for (text, field) in [
            ("plain", "plain"),
            ("=1+1", "'=1+1"),
            (" @x", "' @x"),
            ("-2+3", "'-2+3"),
            ("-inf", "'-inf"),
            ("-2.5e3", "-2.5e3"),
            ("-", "-"),
            ("a;=b", "\"a;=b\""),
            ("=\"a\",b\n", "\"'=\"\"a\"\",b\n\""),
        ] {
            let mut out = format!("x,{text}").into_bytes();
            escape_csv(&mut out, 2);
            assert_eq!(String::from_utf8(out).unwrap(), format!("x,{field}"));
        }
    }

    #[test]
    fn json_text_reads_back() {
        for text in ["plain", "é \"quoted\" \\ \n\u{1}"] {
            let mut out = Vec::new();
            write_json_string(&mut out, text);
            assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
        }
    }
}
