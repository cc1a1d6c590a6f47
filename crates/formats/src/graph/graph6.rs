//! Brendan McKay's graph6, sparse6 and digraph6: a graph a line, six bits a character.

use ludograph_base::{Result, bail};
use ludograph_graph::{Graph, Multigraph, Names};

use super::builder::push_edge;
use super::{Listing, Record};
use crate::input::{Fault, Reader, Text, by_line, is_content};

/// A line up to this long, which any graph of 62 vertices is, serves as the graph's id.
const LONGEST_ID: usize = 320;

pub(super) fn reader(text: Text) -> Box<dyn Reader<Record>> {
    // nauty's programs report on lines that begin `>A` and `>Z`, which may have been saved too.
    let is_record = |line: &[u8]| {
        is_content(line) && !matches!(without_header(line), [] | [b'>', b'A' | b'Z', ..])
    };
    by_line(text, Vec::new(), is_record, |line, _| {
        parse(line.bytes).map_err(|cause| {
            Fault::labelled(cause, &line.bytes[..line.bytes.len().min(LONGEST_ID)])
        })
    })
}

/// Half the lines are well formed.
pub(super) fn looks_like(lines: &[&[u8]]) -> bool {
    let lines = records(lines).take(64);
    let sound =
        lines.clone().filter(|line| line.len() > 4096 && is_one_word(line) || parse(line).is_ok());
    2 * sound.count() >= lines.count()
}

/// No line could be an edge.
pub(super) fn may_be_damaged(lines: &[&[u8]]) -> bool {
    records(lines).all(is_one_word)
}

fn records<'a>(lines: &[&'a [u8]]) -> impl Iterator<Item = &'a [u8]> + Clone {
    lines.iter().map(|line| without_header(line)).filter(|line| !line.starts_with(b">"))
}

fn is_one_word(line: &[u8]) -> bool {
    !line.iter().skip(1).any(|byte| b" \t,;>-".contains(byte))
}

#[inline]
fn without_header(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii();
    let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line);
    if line.first() != Some(&b'>') {
        return line;
    }
    let headers: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];
    headers.iter().find_map(|header| line.strip_prefix(*header)).unwrap_or(line)
}

#[inline]
pub(super) fn parse(line: &[u8]) -> Result<Record> {
    let line = without_header(line);
    let (mark, body) = match line {
        [b';', ..] => {
            bail!("incremental sparse6 is not supported; expand it with nauty's copyg -s")
        }
        [mark @ (b':' | b'&'), body @ ..] => (*mark, body),
        _ => (0, line),
    };
    if let Some(at) = body.iter().position(|byte| !(63..=126).contains(byte)) {
        let place = at + 1 + line.len() - body.len();
        bail!("character {place} is '{}', which graph6 does not use", body[at].escape_ascii());
    }
    let (digits, data) = match body {
        [126, 126, rest @ ..] => rest.split_at_checked(6),
        [126, rest @ ..] => rest.split_at_checked(3),
        _ => body.split_at_checked(1),
    }
    .ok_or_else(|| ludograph_base::Error::new("the line ends within the number of vertices"))?;
    let vertices = Graph::check_size(
        digits.iter().fold(0, |number, digit| number << 6 | u64::from(digit - 63)),
    )?;
    if mark != b':' {
        Graph::check_dense_size(vertices as u64)?;
    }
    let shown = if line.len() <= LONGEST_ID { line } else { &[] };
    let id = String::from_utf8_lossy(shown).into_owned();
    let edges = match mark {
        b':' => sparse_edges(vertices, data)?,
        b'&' => {
            check_length(vertices, vertices * vertices, data)?;
            let mut arcs = Vec::new();
            for at in (0..vertices * vertices).filter(|&at| bit(data, at)) {
                push_edge(&mut arcs, ((at / vertices) as u32, (at % vertices) as u32))?;
            }
            arcs
        }
        _ => return Ok(Record::new(id, dense(vertices, data)?)),
    };
    Ok(Listing::new(Multigraph { vertices, edges, directed: mark == b'&', names: Names::FromZero })
        .record(id))
}

#[inline]
fn bit(data: &[u8], at: usize) -> bool {
    (data[at / 6] - 63) >> (5 - at % 6) & 1 != 0
}

#[inline]
fn check_length(vertices: usize, bits: usize, data: &[u8]) -> Result<()> {
    let needed = bits.div_ceil(6);
    if data.len() != needed {
        bail!("{vertices} vertices need {needed} characters of edges, not {}", data.len());
    }
    if (bits..6 * needed).any(|at| bit(data, at)) {
        bail!("the last character sets bits past the last edge");
    }
    Ok(())
}

/// The upper triangle, a column at a time.
#[inline]
fn dense(vertices: usize, data: &[u8]) -> Result<Graph> {
    check_length(vertices, vertices * vertices.saturating_sub(1) / 2, data)?;
    let (mut data, mut bits, mut held) = (data.iter(), 0u128, 0);
    Ok(Graph::from_lower_rows(vertices, |count| {
        while held < count {
            bits |=
                u128::from(data.next().map_or(0, |byte| (byte - 63).reverse_bits() >> 2)) << held;
            held += 6;
        }
        let taken = bits & ((1 << count) - 1);
        (bits, held) = (bits >> count, held - count);
        taken as u64
    }))
}

/// Pairs of a bit, which advances the current vertex, and a vertex to join to it or jump to.
fn sparse_edges(vertices: usize, data: &[u8]) -> Result<Vec<(u32, u32)>> {
    let width = (usize::BITS - vertices.saturating_sub(1).leading_zeros()) as usize;
    let (mut edges, mut current) = (Vec::new(), 0);
    for start in (0..6 * data.len() / (width + 1)).map(|pair| pair * (width + 1)) {
        current += usize::from(bit(data, start));
        let other =
            (1..=width).fold(0, |number, at| number << 1 | usize::from(bit(data, start + at)));
        if current.max(other) >= vertices {
            // Only the padding in the last character may point past the last vertex.
            if start / 6 + 1 < data.len() {
                bail!("an edge lies outside the graph's {vertices} vertices");
            }
            break;
        } else if other > current {
            current = other;
        } else {
            push_edge(&mut edges, (other as u32, current as u32))?;
        }
    }
    Ok(edges)
}

/// A size and then a string of bits.
pub(super) fn encode(vertices: usize, bits: impl Iterator<Item = bool>) -> String {
    let character = |six: usize| char::from(63 + (six & 63) as u8);
    let mut line: String = match vertices {
        ..63 => [vertices].map(character).iter().collect(),
        _ => [63, vertices >> 12, vertices >> 6, vertices].map(character).iter().collect(),
    };
    let mut bits = bits.peekable();
    while bits.peek().is_some() {
        let six = (0..6).fold(0, |six, _| six << 1 | usize::from(bits.next() == Some(true)));
        line.push(character(six));
    }
    line
}
