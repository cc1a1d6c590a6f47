//! Tells the forms that have a signature from the head of a text. `plain` weighs the others.

use ludograph_base::{Result, bail};

use super::{Format, dimacs, dot, gml, graph6, json, pajek, plain, rows, ucinet, xml};
use crate::input::{Text, content_lines, is_content};

/// How many lines of the head are looked at.
const LINES: usize = 4096;

/// The form of a text, or none if it is one of the plain forms or no graph at all.
pub(super) fn format(text: &Text, ending: &str) -> Result<Option<Format>> {
    let (head, lines) = (String::from_utf8_lossy(text.head()), first_lines(text));
    let found = by_signature(text);
    if found.is_some_and(|format| !matches!(format, Format::Graph6 | Format::Csv)) {
        return Ok(found);
    }
    if let Some(kind) = unread_kind(&head) {
        bail!("this is {kind}, which cannot be read; save the graph as GraphML or a list of edges");
    }
    Ok(match found {
        Some(Format::Csv) => found,
        _ if ["g6", "s6", "d6"].contains(&ending) => Some(Format::Graph6),
        _ if plain::is_named(ending) => found.filter(|_| !head.starts_with('#')),
        Some(_) => found,
        None if plain::has_one_word_a_line(&head) => None,
        None => graph6::may_be_damaged(&lines).then_some(Format::Graph6),
    })
}

/// The form whose signature the text has.
pub(super) fn by_signature(text: &Text) -> Option<Format> {
    let (head, lines) = (String::from_utf8_lossy(text.head()), first_lines(text));
    let head = head.trim_start();
    Some(match () {
        _ if begins(head.trim_start_matches('%'), "MatrixMarket ") => Format::MatrixMarket,
        _ if lines.first().is_some_and(|line| *line == b"LEDA.GRAPH") => Format::Leda,
        _ if let Some(format) = xml::format(head) => format,
        _ if pajek::looks_like(head) => Format::Pajek,
        _ if ucinet::looks_like(head) => Format::Ucinet,
        _ if dimacs::looks_like(&lines) => Format::Dimacs,
        _ if dot::looks_like(head) => Format::Dot,
        _ if gml::looks_like(head) => Format::Gml,
        _ if json::looks_like(&lines) => Format::Json,
        _ if rows::header_line(text).is_some() => Format::Csv,
        _ if graph6::looks_like(&lines) => Format::Graph6,
        _ => return None,
    })
}

fn first_lines(text: &Text) -> Vec<&[u8]> {
    content_lines(text.head()).map(<[u8]>::trim_ascii).take(LINES).collect()
}

fn begins(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|its| its.eq_ignore_ascii_case(start))
}

/// Forms that are known and not read. Their lines could pass for edges.
fn unread_kind(head: &str) -> Option<&'static str> {
    let mut lines = head.split(['\r', '\n', ';']).map(str::trim);
    let first = lines.find(|line| is_content(line.as_bytes()) && !line.starts_with("%%"))?;
    let words: Vec<_> = first.split_whitespace().take(3).collect();
    Some(match words[..] {
        ["graph" | "flowchart", "TD" | "TB" | "BT" | "LR" | "RL"] => "a Mermaid chart",
        ["flowchart" | "stateDiagram" | "stateDiagram-v2" | "---"] if head.contains("-->") => {
            "a Mermaid chart"
        }
        ["("] if head.contains("SZ[") => "a game in SGF",
        ["@startuml", ..] => "a PlantUML diagram",
        _ if first.starts_with('<') => "XML other than GraphML and GEXF",
        _ if begins(first, "nodedef>") => "GDF",
        _ if begins(first, "*node data") || begins(first, "*tie data") => "VNA",
        _ if begins(first, "(tlp ") => "a Tulip file",
        _ if first.starts_with("\\begin{") || first.starts_with("\\documentclass") => "LaTeX",
        _ => return None,
    })
}
