//! Text to cells, words and line ends. Markdown, LaTeX, HTML and JSON punctuation leave no token.

use crate::sudoku::marks::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Cell(Mark),
    /// A `.`, `_` or `?`, which is either a blank or punctuation.
    Dot,
    /// `Row 3`, `R3` and the like.
    RowLabel(u8),
    /// A word such as `column` or `box`, after which some digits may be no row.
    OtherHouse,
    /// Any other word, or a check mark.
    Word,
    /// Punctuation that never stands inside a row.
    Break,
    LineEnd,
    EmptyLine,
}

pub(super) trait TokenSink {
    fn take(&mut self, token: Token);
}

/// Gives the tokens of a text about a grid with `side` rows.
pub(super) fn scan(text: &str, side: usize, sink: &mut impl TokenSink) {
    let mut scanner = Scanner { text, side, sink };
    let mut at = 0;
    while at < text.len() {
        at += scanner.token(at);
    }
}

/// The length of the HTML tag that `text` begins with, if it does.
pub(super) fn tag_length(text: &[u8]) -> Option<usize> {
    const LONGEST: usize = 200;
    let name = text[1..].strip_prefix(b"/").unwrap_or(&text[1..]);
    name.first().filter(|byte| byte.is_ascii_alphabetic())?;
    let end = 1 + text[1..].iter().take(LONGEST).position(|byte| b"<>\n".contains(byte))?;
    (text[end] == b'>').then_some(end + 1)
}

/// How far it is to the brace that closes the group which `text` is in, or to the end.
pub(super) fn group_length(text: &[u8]) -> usize {
    let mut depth = 1;
    let closes = |&byte: &u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    text.iter().position(closes).unwrap_or(text.len())
}

/// The length of the `[2pt]` that may follow a line break in LaTeX, or 0.
fn spacing_length(text: &[u8]) -> usize {
    let Some(inside) = text.strip_prefix(b"[") else { return 0 };
    let amount = count_while(inside, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    if matches!(inside[amount..], [b'a'..=b'z', b'a'..=b'z', b']', ..]) { amount + 4 } else { 0 }
}

fn count_while(text: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    text.iter().position(|byte| !test(byte)).unwrap_or(text.len())
}

fn is_any(word: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// The value of one or two decimal digits.
fn number(digits: &[u8]) -> u8 {
    digits.iter().fold(0, |number, digit| 10 * number + (digit - b'0'))
}

#[inline(always)]
fn symbol(byte: u8) -> Token {
    match byte {
        b'0'..=b'9' => Token::Cell(Mark::Number(byte - b'0')),
        b'.' => Token::Dot,
        letter => Token::Cell(Mark::Letter(letter)),
    }
}

/// Each method emits the tokens at the start of some text, and returns how many bytes they took.
struct Scanner<'a, S> {
    text: &'a str,
    side: usize,
    sink: &'a mut S,
}

impl<S: TokenSink> Scanner<'_, S> {
    /// Inlined with a constant token, the sink's choice among tokens costs nothing.
    #[inline(always)]
    fn give(&mut self, token: Token, length: usize) -> usize {
        self.sink.take(token);
        length
    }

    #[inline(always)]
    fn token(&mut self, at: usize) -> usize {
        let rest = &self.text.as_bytes()[at..];
        match *rest {
            [b' ' | b',' | b'|', ..] => 1,
            [digit @ b'0'..=b'9', b' ' | b',', ..] => self.give(symbol(digit), 2),
            // In JSON, a row's number may be its key.
            [b'0'..=b'9', b'"' | b'\'', b':', ..] => {
                self.give(Token::RowLabel(number(&rest[..1])), 1)
            }
            [b'0'..=b'9', b'0'..=b'9', b'"' | b'\'', b':', ..] => {
                self.give(Token::RowLabel(number(&rest[..2])), 2)
            }
            [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.', ..]
                if self.side > 9
                    && let Some(length) = self.large_cells(rest) =>
            {
                length
            }
            [b'A'..=b'Z' | b'a'..=b'z', ..] => self.word(rest),
            [b'0'..=b'9', ..] => self.digits(rest, self.text[..at].ends_with(['.', '_'])),
            [b'\n', ..] => {
                let length = count_while(rest, u8::is_ascii_whitespace);
                let is_empty = rest[1..length].contains(&b'\n');
                self.give(if is_empty { Token::EmptyLine } else { Token::LineEnd }, length)
            }
            [b'.' | b'_' | b'?', ..] => self.give(Token::Dot, 1),
            [b'(', digit @ b'1'..=b'9', b')', ..] => self.give(symbol(digit), 3),
            [b':' | b'=' | b'(' | b')', ..] => self.give(Token::Break, 1),
            [b'-', b'>', ..] => self.give(Token::Break, 2),
            [b'\\', ..] => self.backslash(rest),
            [b'<', ..] => tag_length(rest).map_or(1, |length| self.tag(rest, length)),
            [0x80..=0xff, ..] => self.unicode(self.text[at..].chars().next().unwrap_or_default()),
            _ => 1,
        }
    }

    fn word(&mut self, rest: &[u8]) -> usize {
        const OTHER_HOUSES: [&str; 11] = [
            "col", "cols", "column", "columns", "box", "boxes", "block", "blocks", "subgrid",
            "subgrids", "square",
        ];
        let letters = count_while(rest, u8::is_ascii_alphabetic);
        let word = &rest[..letters];
        // Most words are plain, and their first letter shows it.
        if !matches!(word[0] | 0x20, b'b' | b'c' | b'l' | b'n' | b'r' | b's' | b'x')
            && !rest.get(letters).is_some_and(u8::is_ascii_digit)
        {
            return self.give(Token::Word, letters);
        }
        if is_any(word, &["row", "r", "line"]) {
            let start = letters + count_while(&rest[letters..], |byte| b" #_{".contains(byte));
            let end = start + count_while(&rest[start..], u8::is_ascii_alphanumeric);
            if matches!(end - start, 1 | 2) && rest[start..end].iter().all(u8::is_ascii_digit) {
                return self.give(Token::RowLabel(number(&rest[start..end])), end);
            }
        }
        if let [b'r' | b'R', b'1'..=b'9', b'c' | b'C', b'1'..=b'9', ..] = rest {
            return self.give(Token::Word, count_while(rest, u8::is_ascii_alphanumeric));
        }
        // A short number belongs to its word, as in box3. A long one is a row or a grid.
        let digits = count_while(&rest[letters..], u8::is_ascii_digit);
        let digits = if digits <= 2 { digits } else { 0 };
        let token = if is_any(word, &OTHER_HOUSES) || digits > 0 && is_any(word, &["c", "b"]) {
            Token::OtherHouse
        } else if digits == 0 && is_any(word, &["x", "null", "none"]) {
            Token::Dot
        } else {
            Token::Word
        };
        self.give(token, letters + digits)
    }

    /// A run of decimal digits. In a grid up to 9x9, each is a cell.
    fn digits(&mut self, rest: &[u8], follows_dot: bool) -> usize {
        let length = count_while(rest, u8::is_ascii_digit);
        let next = rest.get(length).copied().unwrap_or(b' ');
        if length <= 2 && next.is_ascii_alphabetic() {
            return self.give(Token::Word, count_while(rest, u8::is_ascii_alphanumeric));
        }
        // A lone 45 is one number. Only a 4x4 grid is written in groups of two.
        if length == 2 && self.side > 4 && !follows_dot && !b"._".contains(&next) {
            return self.give(Token::Cell(Mark::Number(number(&rest[..2]))), 2);
        }
        self.symbols(&rest[..length])
    }

    /// One cell for each byte. A whole grid stands apart from any number next to it.
    fn symbols(&mut self, symbols: &[u8]) -> usize {
        let is_grid = symbols.len() == self.side * self.side;
        if is_grid {
            self.sink.take(Token::Break);
        }
        for &byte in symbols {
            self.sink.take(symbol(byte));
        }
        if is_grid {
            self.sink.take(Token::Break);
        }
        symbols.len()
    }

    /// Cells of a grid larger than 9x9: a number of two digits, or symbols that may be letters.
    fn large_cells(&mut self, rest: &[u8]) -> Option<usize> {
        let run = &rest[..count_while(rest, |byte| byte.is_ascii_alphanumeric() || *byte == b'.')];
        let letters = self.side as u8;
        let is_symbol = |byte: &u8| match byte {
            b'A'..=b'Z' => byte - b'A' < letters,
            b'a'..=b'z' => byte - b'a' < letters && run.len() >= self.side,
            _ => true,
        };
        Some(match *run {
            [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b'.'] => {
                self.give(Token::Cell(Mark::Number(number(&run[..2]))), 2)
            }
            [b'R', b'0'..=b'9', ..] if run.len() <= 3 => return None,
            _ if run.iter().all(is_symbol) => self.symbols(run),
            // Reading a long run as words would come back here for each of them.
            _ if run.len() > self.side => self.give(Token::Word, run.len()),
            _ => return None,
        })
    }

    /// A LaTeX command, or a line end that is still escaped as in JSON.
    fn backslash(&mut self, rest: &[u8]) -> usize {
        let mut end = 1 + count_while(&rest[1..], u8::is_ascii_alphabetic);
        let name = &rest[1..end];
        let skipped_arguments = match name {
            [] if rest.get(1) == Some(&b'\\') => {
                return self.give(Token::LineEnd, 2 + spacing_length(&rest[2..]));
            }
            [] if matches!(rest.get(1), Some(b':' | b'(' | b')')) => return 2,
            [b'n'] | [b'n', b'A'..=b'Z', ..] => return self.give(Token::LineEnd, 2),
            b"newline" | b"cr" => return self.give(Token::LineEnd, end),
            b"checkmark" => return self.give(Token::Word, end),
            b"to" | b"rightarrow" | b"Rightarrow" => return self.give(Token::Break, end),
            b"square" | b"cdot" => return self.give(Token::Dot, end),
            b"begin" if rest[end..].starts_with(b"{array}") => 2,
            b"begin" if rest[end..].starts_with(b"{tabular}") => 2,
            b"begin" | b"end" | b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"hspace" => 1,
            _ => 0,
        };
        for _ in 0..skipped_arguments {
            if rest.get(end) == Some(&b'{') {
                end = rest.len().min(end + 2 + group_length(&rest[end + 1..]));
            }
        }
        end
    }

    fn tag(&mut self, rest: &[u8], length: usize) -> usize {
        let name = &rest[1..2 + count_while(&rest[2..], u8::is_ascii_alphabetic)];
        if is_any(name, &["/td", "/th"]) {
            // The cells of one table row may stand on several lines.
            length + count_while(&rest[length..], u8::is_ascii_whitespace)
        } else if is_any(name, &["/tr", "br", "/p", "/li", "/row"]) {
            self.give(Token::LineEnd, length)
        } else {
            length
        }
    }

    fn unicode(&mut self, character: char) -> usize {
        let token = match character {
            '０'..='９' => Token::Cell(Mark::Number((character as u32 - '０' as u32) as u8)),
            '·' | '□' => Token::Dot,
            '→' | '⇒' | '：' => Token::Break,
            '✓' | '✔' | '✅' => Token::Word,
            _ if character.is_alphabetic() => Token::Word,
            _ => return character.len_utf8(),
        };
        self.give(token, character.len_utf8())
    }
}
