//! Graphviz's DOT language: its vertices and edges. Attributes and ports are passed over.

use ludograph_base::{Result, bail, excerpt};

use super::builder::Builder;
use super::{MOST_EDGES, Record};
use crate::input::{Fault, Reader, by_record};

const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Word(String),
    Quoted(String),
    /// `->` or `--`.
    Edge {
        arrow: bool,
    },
    Mark(char),
    End,
}

struct Parser<'a> {
    text: &'a str,
    /// Where the text after `next` begins.
    at: usize,
    next: Token,
    builder: Builder,
    edges: usize,
    most_edges: usize,
}

pub(super) fn looks_like(head: &str) -> bool {
    let mut parser = Parser::new(head, 0, 0);
    parser.advance().and_then(|_| parser.opening()).is_ok() && parser.next == Token::Mark('{')
}

/// A fault ends the file, since there is no telling where the next graph begins.
pub(super) fn reader(
    text: String,
    id: String,
    most_edges: Option<usize>,
) -> Box<dyn Reader<Record>> {
    let mut at = 0;
    by_record(Vec::new(), move || {
        let mut parser = Parser::new(&text, at, most_edges.unwrap_or(MOST_EDGES));
        let record = parser.graph(&id);
        at = if record.is_ok() { parser.at } else { text.len() };
        let record = record.map_err(|cause| {
            let line = text[..parser.at].trim_end().lines().count().max(1);
            Fault::labelled(cause.at(format_args!("line {line}")), id.as_bytes())
        });
        Ok(record.transpose().map(|record| (record, Vec::new())))
    })
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, at: usize, most_edges: usize) -> Self {
        Self { text, at, next: Token::End, builder: Builder::default(), edges: 0, most_edges }
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            self.at += match rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(length) => length + 4,
                    None => bail!("a comment is not closed"),
                },
                _ => return Ok(()),
            };
        }
    }

    /// Moves on by a token, and gives the one passed.
    fn advance(&mut self) -> Result<Token> {
        self.skip_comments()?;
        let rest = &self.text[self.at..];
        let in_word = |c: char| {
            c.is_alphanumeric() || "_.".contains(c) || !c.is_ascii() && !c.is_whitespace()
        };
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            _ if rest.starts_with("->") || rest.starts_with("--") => {
                (Token::Edge { arrow: rest.starts_with("->") }, 2)
            }
            Some('"') => quoted(rest)?,
            Some('<') => bracketed(rest)?,
            Some(first)
                if in_word(first)
                    || first == '-'
                        && rest[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.') =>
            {
                let sign = usize::from(first == '-');
                let length =
                    rest[sign..].find(|c| !in_word(c)).map_or(rest.len(), |length| length + sign);
                (Token::Word(rest[..length].into()), length)
            }
            Some(mark) => (Token::Mark(mark), mark.len_utf8()),
        };
        self.at += length;
        Ok(std::mem::replace(&mut self.next, token))
    }

    fn take(&mut self, mark: char) -> Result<bool> {
        Ok(self.next == Token::Mark(mark) && self.advance().map(|_| true)?)
    }

    fn keyword(&mut self, keyword: &str) -> Result<bool> {
        let found = matches!(&self.next, Token::Word(word) if word.eq_ignore_ascii_case(keyword));
        Ok(found && self.advance().map(|_| true)?)
    }

    fn expected<T>(&self, wanted: &str) -> Result<T> {
        let found = match &self.next {
            Token::Word(text) | Token::Quoted(text) => excerpt(text),
            Token::Edge { .. } => "an edge".into(),
            Token::Mark(mark) => format!("{mark:?}"),
            Token::End => "the end of the file".into(),
        };
        bail!("expected {wanted}, not {found}")
    }

    fn at_name(&self) -> bool {
        matches!(self.next, Token::Word(_) | Token::Quoted(_))
    }

    /// Quoted pieces may be joined by `+`.
    fn name(&mut self) -> Result<String> {
        let mut name = String::new();
        loop {
            let (Token::Word(piece) | Token::Quoted(piece)) = &self.next else {
                return self.expected("a name");
            };
            name += piece;
            self.advance()?;
            if !self.take('+')? {
                return Ok(name);
            }
        }
    }

    /// Up to the first brace: whether the graph is strict, and its name.
    fn opening(&mut self) -> Result<(bool, Option<String>)> {
        let (strict, directed) = (self.keyword("strict")?, self.keyword("digraph")?);
        if !directed && !self.keyword("graph")? {
            return self.expected("`graph` or `digraph`");
        }
        self.builder.mark(directed)?;
        Ok((strict, self.at_name().then(|| self.name()).transpose()?))
    }

    fn graph(&mut self, id: &str) -> Result<Option<Record>> {
        self.advance()?;
        self.take(';')?;
        if self.next == Token::End {
            return Ok(None);
        }
        let (strict, name) = self.opening()?;
        self.block(0)?;
        let mut listing = std::mem::take(&mut self.builder).finish();
        if strict {
            listing.graph.drop_repeats();
        }
        Ok(Some(listing.record(name.as_deref().unwrap_or(id))))
    }

    /// The vertices named between braces. Stops at the closing one.
    fn block(&mut self, depth: usize) -> Result<Vec<u32>> {
        if depth > MAX_DEPTH {
            bail!("subgraphs are nested more than {MAX_DEPTH} deep");
        }
        if !self.take('{')? {
            return self.expected("`{`");
        }
        let mut named = Vec::new();
        while self.next != Token::Mark('}') {
            if self.next == Token::End {
                return self.expected("`}`");
            }
            if !(self.keyword("graph")?
                || self.keyword("node")?
                || self.keyword("edge")?
                || self.take(';')?)
            {
                let mut tails = self.operand(depth)?;
                while let Token::Edge { arrow } = self.next {
                    self.builder.mark(arrow)?;
                    self.advance()?;
                    let heads = self.operand(depth)?;
                    self.edges = self.edges.saturating_add(tails.len().saturating_mul(heads.len()));
                    if self.edges > self.most_edges {
                        bail!("more edges than the limit of {}", self.most_edges);
                    }
                    for &tail in &tails {
                        heads.iter().try_for_each(|&head| self.builder.join(tail, head))?;
                    }
                    named.append(&mut tails);
                    tails = heads;
                }
                named.append(&mut tails);
            }
            while self.take('[')? {
                while !self.take(']')? {
                    if self.advance()? == Token::End {
                        return self.expected("`]`");
                    }
                }
            }
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }

    /// One side of an edge: a subgraph or a list of vertices. An assignment names none.
    fn operand(&mut self, depth: usize) -> Result<Vec<u32>> {
        if self.keyword("subgraph")? || self.next == Token::Mark('{') {
            self.at_name().then(|| self.name()).transpose()?;
            let named = self.block(depth + 1)?;
            return self.advance().map(|_| named);
        }
        let mut named = Vec::new();
        loop {
            let name = self.name()?;
            if self.take('=')? {
                return self.name().map(|_| named);
            }
            named.push(self.builder.vertex(&name)?);
            while self.take(':')? {
                self.name()?;
            }
            if !self.take(',')? {
                return Ok(named);
            }
        }
    }
}

fn quoted(text: &str) -> Result<(Token, usize)> {
    let (mut name, mut characters) = (String::new(), text.char_indices().skip(1));
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => return Ok((Token::Quoted(name), at + 1)),
            '\\' => match characters.next().map(|(_, escaped)| escaped) {
                Some(escaped @ ('"' | '\\')) => name.push(escaped),
                Some('\n') | None => {}
                Some(other) => name.extend(['\\', other]),
            },
            _ => name.push(character),
        }
    }
    bail!("no closing quote")
}

/// An HTML string.
fn bracketed(text: &str) -> Result<(Token, usize)> {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i64::from(character == '<') - i64::from(character == '>');
        depth == 0
    });
    let Some(end) = end else { bail!("no closing `>`") };
    Ok((Token::Quoted(text[1..end].into()), end + 1))
}
