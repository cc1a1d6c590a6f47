//! The DOT language: the vertices and edges that Graphviz finds in it. Names are text, and
//! attributes and ports are passed over.

use std::collections::{BTreeSet, HashMap, HashSet};

use ludograph_base::{Result, bail, excerpt};

use super::Listing;
use super::builder::Builder;
use super::cursor::Cursor;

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
    /// The vertices of the subgraphs that have names. One that is opened again keeps them.
    subgraphs: Vec<BTreeSet<u32>>,
    /// A subgraph's name holds only in the scope around it. This gives its own scope and its
    /// place in `subgraphs`.
    places: HashMap<(usize, String), (usize, usize)>,
    scopes: usize,
    /// Edges with the same ends and the same attribute `key` are one.
    keyed: HashSet<(u32, u32, String)>,
    /// The first vertex, such as `2a`, that is a numeral with another name straight after it.
    split_name: Option<String>,
}

/// One side of an edge.
enum Operand {
    Vertices(Vec<u32>),
    /// A place in `subgraphs`. It counts as it stands at the end of the statement.
    Subgraph(usize),
}

pub(super) fn looks_like(head: &str) -> bool {
    let mut parser = Parser::new(head, 0, 0);
    parser.advance().and_then(|_| parser.opening()).is_ok() && parser.next == Token::Mark('{')
}

pub(super) fn next_graph(cursor: &mut Cursor, most_edges: usize) -> Result<Option<Listing>> {
    let mut parser = Parser::new(cursor.text, cursor.at, most_edges);
    let listing = parser.graph();
    cursor.at = parser.at;
    listing
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, at: usize, most_edges: usize) -> Self {
        Self {
            text,
            at,
            next: Token::End,
            builder: Builder::default(),
            edges: 0,
            most_edges,
            subgraphs: Vec::new(),
            places: HashMap::new(),
            scopes: 0,
            keyed: HashSet::new(),
            split_name: None,
        }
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
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            _ if rest.starts_with("->") || rest.starts_with("--") => {
                (Token::Edge { arrow: rest.starts_with("->") }, 2)
            }
            Some('"') => quoted(rest)?,
            Some('<') => bracketed(rest)?,
            _ if let length @ 1.. = word_length(rest) => {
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

    fn graph(&mut self) -> Result<Option<Listing>> {
        self.advance()?;
        self.take(';')?;
        if self.next == Token::End {
            return Ok(None);
        }
        let (strict, name) = self.opening()?;
        self.block(0, 0)?;
        let mut listing = std::mem::take(&mut self.builder).finish();
        if strict {
            listing.graph.drop_repeats();
        }
        let remark = self.split_name.as_deref().map(|name| {
            format!("{} is two names, as in Graphviz, unless it is quoted", excerpt(name))
        });
        Ok(Some(Listing { name, remark, ..listing }))
    }

    /// The vertices named between braces. Stops at the closing one.
    fn block(&mut self, scope: usize, depth: usize) -> Result<BTreeSet<u32>> {
        if depth > MAX_DEPTH {
            bail!("subgraphs are nested more than {MAX_DEPTH} deep");
        }
        if !self.take('{')? {
            return self.expected("`{`");
        }
        let mut named = BTreeSet::new();
        while self.next != Token::Mark('}') {
            if self.next == Token::End {
                return self.expected("`}`");
            }
            let mut operands = Vec::new();
            if !(self.keyword("graph")?
                || self.keyword("node")?
                || self.keyword("edge")?
                || self.take(';')?)
            {
                operands.push(self.operand(scope, depth, &mut named)?);
                while let Token::Edge { arrow } = self.next {
                    self.builder.mark(arrow)?;
                    self.advance()?;
                    operands.push(self.operand(scope, depth, &mut named)?);
                }
            }
            let key = self.attributes()?;
            operands.windows(2).try_for_each(|pair| self.join(&pair[0], &pair[1], &key))?;
        }
        Ok(named)
    }

    /// Passes over lists of attributes, and gives the value of `key`.
    fn attributes(&mut self) -> Result<Option<String>> {
        let mut key = None;
        while self.take('[')? {
            while !self.take(']')? {
                match self.advance()? {
                    Token::End => return self.expected("`]`"),
                    Token::Word(name) | Token::Quoted(name)
                        if name == "key" && self.take('=')? =>
                    {
                        key = Some(self.name()?);
                    }
                    _ => {}
                }
            }
        }
        Ok(key)
    }

    fn join(&mut self, tails: &Operand, heads: &Operand, key: &Option<String>) -> Result<()> {
        let sizes = [tails, heads].map(|operand| match operand {
            Operand::Vertices(vertices) => vertices.len(),
            Operand::Subgraph(place) => self.subgraphs[*place].len(),
        });
        self.edges = self.edges.saturating_add(sizes[0].saturating_mul(sizes[1]));
        if self.edges > self.most_edges {
            bail!("more edges than the limit of {}", self.most_edges);
        }
        if sizes.contains(&0) {
            return Ok(());
        }
        let [tails, heads] = [tails, heads].map(|operand| match operand {
            Operand::Vertices(vertices) => vertices.clone(),
            Operand::Subgraph(place) => self.subgraphs[*place].iter().copied().collect(),
        });
        for (a, b) in tails.iter().flat_map(|&a| heads.iter().map(move |&b| (a, b))) {
            let ends = if self.builder.has_arrows() { (a, b) } else { (a.min(b), a.max(b)) };
            if key.as_ref().is_none_or(|key| self.keyed.insert((ends.0, ends.1, key.clone()))) {
                self.builder.join(a, b)?;
            }
        }
        Ok(())
    }

    /// A subgraph or a list of vertices, which are added to `named`. An assignment names none.
    fn operand(
        &mut self,
        scope: usize,
        depth: usize,
        named: &mut BTreeSet<u32>,
    ) -> Result<Operand> {
        if self.keyword("subgraph")? || self.next == Token::Mark('{') {
            return self.subgraph(scope, depth, named);
        }
        let mut vertices = Vec::new();
        loop {
            let glued = self.glued_name();
            let name = self.name()?;
            if self.take('=')? {
                return self.name().map(|_| Operand::Vertices(vertices));
            }
            self.split_name = self.split_name.take().or(glued);
            vertices.push(self.builder.vertex(&name)?);
            named.extend(vertices.last());
            while self.take(':')? {
                self.name()?;
            }
            if !self.take(',')? {
                return Ok(Operand::Vertices(vertices));
            }
        }
    }

    fn subgraph(
        &mut self,
        scope: usize,
        depth: usize,
        named: &mut BTreeSet<u32>,
    ) -> Result<Operand> {
        self.scopes += 1;
        let (mut inner, mut place) = (self.scopes, None);
        if self.at_name() {
            let (name, fresh) = (self.name()?, (inner, self.subgraphs.len()));
            let found = *self.places.entry((scope, name)).or_insert(fresh);
            self.subgraphs.resize(self.places.len(), BTreeSet::new());
            (inner, place) = (found.0, Some(found.1));
        }
        let added = self.block(inner, depth + 1)?;
        self.advance()?;
        named.extend(&added);
        let Some(place) = place else { return Ok(Operand::Vertices(added.into_iter().collect())) };
        self.subgraphs[place].extend(added);
        Ok(Operand::Subgraph(place))
    }

    /// The next word and the one after it, if nothing parts them.
    fn glued_name(&self) -> Option<String> {
        let (Token::Word(first), rest) = (&self.next, &self.text[self.at..]) else { return None };
        let second = &rest[..word_length(rest)];
        (!second.is_empty()).then(|| format!("{first}{second}"))
    }
}

/// The length of the numeral or identifier that begins `text`. Graphviz refuses a dot in an
/// identifier unless a numeral begins there; here it is part of the name.
fn word_length(text: &str) -> usize {
    let is_letter = |c: char| c.is_alphabetic() || c == '_' || !c.is_ascii() && !c.is_whitespace();
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = text;
    if text.starts_with(is_letter) {
        loop {
            rest = rest.trim_start_matches(|c| is_letter(c) || is_digit(c));
            match rest.strip_prefix('.').filter(|after| !after.starts_with(is_digit)) {
                Some(after) => rest = after,
                None => return text.len() - rest.len(),
            }
        }
    }
    rest = rest.strip_prefix('-').unwrap_or(rest).trim_start_matches(is_digit);
    rest = rest.strip_prefix('.').map_or(rest, |decimals| decimals.trim_start_matches(is_digit));
    let numeral = &text[..text.len() - rest.len()];
    if numeral.contains(is_digit) { numeral.len() } else { 0 }
}

/// Only `\"` and a backslash before a line end are escapes. Two backslashes stay two.
fn quoted(text: &str) -> Result<(Token, usize)> {
    let (mut name, mut characters) = (String::new(), text.char_indices().skip(1));
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => return Ok((Token::Quoted(name), at + 1)),
            '\\' => match characters.next().map(|(_, escaped)| escaped) {
                Some('"') => name.push('"'),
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
