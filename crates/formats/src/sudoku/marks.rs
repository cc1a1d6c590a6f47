//! Text to one mark a cell, before it is known which digit a mark stands for.

use std::borrow::Cow;

use ludograph_sudoku::grid::symbol;
use ludograph_sudoku::shape::Shape;
use ludograph_variants::{is_variant, needs_site};

use super::tatham;
use crate::input::to_text;

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    Number(u8),
    /// An ASCII letter, in its own case.
    Letter(u8),
    /// Pencilmarks; the lowest bit is digit 1.
    Set(u32),
    /// A digit that the player of a saved game put in.
    Played,
    Unknown(char),
}

/// What a field seems to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Other,
    /// Meant as a grid, but not one.
    Damaged,
    /// A grid without blanks.
    Full,
    /// A grid with blanks.
    Open,
}

impl Mark {
    /// A token that is no cell.
    pub(super) const UNREADABLE: Self = Self::Unknown(char::REPLACEMENT_CHARACTER);

    /// Blanks and digits come in no order, so a table is quicker than a branch.
    fn of_symbol(symbol: char) -> Self {
        const ASCII: [Mark; 128] = {
            let (mut marks, mut code) = ([Mark::Blank; _], 0);
            while code < 128 {
                marks[code] = Mark::classify(code as u8 as char);
                code += 1;
            }
            marks
        };
        ASCII.get(symbol as usize).copied().unwrap_or(Self::Unknown(symbol))
    }

    const fn classify(symbol: char) -> Self {
        match symbol {
            '.' | '_' | '-' | '*' | '?' => Self::Blank,
            '0'..='9' => Self::Number(symbol as u8 - b'0'),
            'A'..='Z' | 'a'..='z' => Self::Letter(symbol as u8),
            _ => Self::Unknown(symbol),
        }
    }

    /// A cell that stands apart from its neighbours, as in a list or a sheet.
    pub(super) fn of_token(token: &str) -> Option<Self> {
        match *token.as_bytes() {
            [] => Some(Self::Blank),
            [symbol] => Some(Self::of_symbol(symbol.into())),
            [tens @ b'0'..=b'2', ones @ b'0'..=b'9'] => {
                Self::of_number(f64::from((tens - b'0') * 10 + ones - b'0'))
            }
            [b'.', b'.'] | [b'-', b'-'] | [b'_', b'_'] => Some(Self::Blank),
            [b'0'..=b'9', b'.', ..]
            | [b'0'..=b'9', b'e' | b'E', b'+', ..]
            | [b'0'..=b'9', b'0'..=b'9', b'.', ..]
            | [b'-', b'1', ..] => Self::of_number(token.parse().ok()?),
            _ => {
                let words = ["null", "none", "nan", "na", "<na>", "nil"];
                words.iter().any(|word| token.eq_ignore_ascii_case(word)).then_some(Self::Blank)
            }
        }
    }

    pub(super) fn of_number(number: f64) -> Option<Self> {
        match number {
            _ if number == -1. || number.is_nan() => Some(Self::Blank),
            0.0..=26. if number == f64::from(number as u8) => Some(Self::Number(number as u8)),
            _ => None,
        }
    }

    /// Candidates such as `248`, or a played digit such as `u7` or `+7`.
    fn of_candidates(token: &str) -> Option<Self> {
        match token.as_bytes() {
            [b'u' | b'+', b'1'..=b'9'] => Some(Self::Played),
            [_] => Self::of_token(token),
            digits @ [b'1'..=b'9', .., b'1'..=b'9'] if digits.is_sorted_by(|a, b| a < b) => {
                Some(Self::Set(digits.iter().map(|digit| 1 << (digit - b'1')).sum()))
            }
            _ => None,
        }
    }

    /// `x` is a blank, except where the digits run from A to Y.
    pub(super) fn is_blank(self) -> bool {
        matches!(self, Self::Blank | Self::Letter(b'x' | b'X'))
    }

    /// A letter's place in the alphabet, from 1.
    pub(super) fn letter(self) -> Option<usize> {
        match self {
            Self::Letter(letter) if !self.is_blank() => Some(usize::from(letter & 31)),
            _ => None,
        }
    }
}

/// Whether these marks have no digit but as letters, so that A is 1 rather than 10.
pub(super) fn is_lettered(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| mark.letter().is_some())
        && !marks.iter().any(|mark| matches!(mark, Mark::Number(1..)))
}

/// The marks that cannot occur in a grid of this side. Where nothing is blank, numbers may be one
/// too high, because data sets for models add 1 to every cell.
pub(super) fn misfits(marks: &[Mark], side: usize) -> impl Iterator<Item = &Mark> {
    let before_a = if is_lettered(marks) { 0 } else { 9 };
    let highest = if marks.contains(&Mark::Number(0)) || marks.contains(&Mark::Blank) {
        side
    } else {
        side + 1
    };
    marks.iter().filter(move |mark| match **mark {
        Mark::Number(number) => usize::from(number) > highest,
        Mark::Letter(_) => mark.letter().is_some_and(|letter| before_a + letter > side),
        Mark::Set(set) => set >> side != 0,
        Mark::Blank | Mark::Played => false,
        Mark::Unknown(_) => true,
    })
}

/// The side of the grid that has this many cells.
pub(super) fn side_for(cells: usize) -> Option<usize> {
    Shape::with_side(cells.isqrt()).ok().filter(|shape| shape.cells() == cells).map(Shape::side)
}

/// The side of the grid that these marks fill, if they suit it.
pub(super) fn side_of(marks: &[Mark]) -> Option<usize> {
    let is_usual = |mark: &Mark| matches!(mark, Mark::Blank) | matches!(mark, Mark::Number(..=9));
    if marks.len() == 81 && marks.iter().filter(|mark| is_usual(mark)).count() == 81 {
        return Some(9);
    }
    // A large grid must show a digit above 9, or any long number would pass for one.
    let is_large =
        |mark: &Mark| matches!(mark, Mark::Number(10..) | Mark::Set(_)) || mark.letter().is_some();
    let digits = || marks.iter().filter(|mark| matches!(mark, Mark::Number(1..))).count();
    side_for(marks.len()).filter(|&side| {
        misfits(marks, side).next().is_none()
            && (side <= 9 || marks.iter().any(is_large) || digits() <= side)
    })
}

pub(super) fn look(field: &[u8]) -> Look {
    if is_variant(field) && !needs_site(field) {
        return Look::Open;
    }
    if field.len() < 16 && tatham::of_field(field).is_none() {
        return if is_scientific(field) { Look::Damaged } else { Look::Other };
    }
    let marks = scan(field);
    match look_at(&marks) {
        Look::Other if is_scientific(field) => Look::Damaged,
        look => look,
    }
}

pub(super) fn look_at(marks: &[Mark]) -> Look {
    let count = |wanted: Mark| marks.iter().filter(|&&mark| mark == wanted).count();
    let blanks = marks.iter().filter(|mark| mark.is_blank()).count();
    let (zeros, ones) = (count(Mark::Number(0)), count(Mark::Number(1)));
    match side_of(marks) {
        // A ruled line, or a mask of the cells that are given.
        _ if blanks == marks.len() && blanks != 81 && side_for(blanks).is_none() => Look::Other,
        Some(side) if zeros + ones == marks.len() && ones > side && zeros > 0 => Look::Other,
        Some(side) => {
            let zero_is_digit = side > 9 && zeros == side;
            let is_blank = |mark: &Mark| matches!(mark, Mark::Blank | Mark::Set(_) | Mark::Played);
            let open = marks.iter().any(is_blank) || blanks > 0 && side < 24;
            if open || zeros > 0 && !zero_is_digit || ones > side + 2 {
                Look::Open
            } else {
                Look::Full
            }
        }
        None => {
            // Long lines of small letters are prose.
            let fits = |mark: &&Mark| match **mark {
                Mark::Letter(letter) => mark.is_blank() || marks.len() > 95 && letter < b'a',
                mark => !matches!(mark, Mark::Unknown(_)),
            };
            let nearly =
                marks.len() > 40 && marks.iter().filter(fits).count() * 10 >= marks.len() * 9;
            if nearly { Look::Damaged } else { Look::Other }
        }
    }
}

/// Whether a field is a number such as `1.703E+79`, with about as many digits as a grid has.
pub(super) fn is_scientific(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    let Some(at) = field.iter().position(|byte| b"eE".contains(byte)) else { return false };
    matches!(field[..at], [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && field[1..at].iter().skip(1).all(u8::is_ascii_digit)
        && matches!(to_text(&field[at + 1..]).parse::<u32>(), Ok(10..=80))
}

/// Undoes what word processors and input methods do to digits, dots, spaces and rules.
pub(super) fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = to_text(bytes);
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '…' => plain.push_str("..."),
            _ => plain.push(match symbol {
                '！'..='～' => char::from((u32::from(symbol) - 0xfee0) as u8),
                '·' | '•' | '∙' | '⋅' | '・' | '□' | '☐' => '.',
                '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
                '─' | '━' | '═' | '┄' | '┈' => '=',
                '\u{2500}'..='\u{257f}' => '+',
                '“' | '”' => '"',
                '‘' | '’' => '\'',
                _ if symbol.is_whitespace() => ' ',
                _ => symbol,
            }),
        }
    }
    plain.into()
}

/// The cells of a field that holds a whole grid: as a run of symbols, a list, or rows.
pub(super) fn scan(field: &[u8]) -> Vec<Mark> {
    if is_variant(field) {
        return Vec::new();
    }
    let text = plain_text(field);
    let text = unwrapped(&text);
    match tatham::of_field(text.as_bytes()) {
        Some(Ok(grid)) => {
            let mark = |&digit: &u8| if digit == 0 { Mark::Blank } else { Mark::Number(digit) };
            return grid.cells().iter().map(mark).collect();
        }
        // An id that cannot be read must look like a damaged grid, so that it gets a row.
        Some(Err(_)) => return [&[Mark::UNREADABLE][..], &[Mark::Blank; 80]].concat(),
        None => {}
    }
    if !text.bytes().any(|byte| is_separator(byte.into())) {
        return run_of_symbols(text);
    }
    let lines: Vec<&str> =
        text.split(['\n', '\r']).filter(|line| !line.starts_with("```")).collect();
    let dashes = lines.len() == 1 || lines.iter().any(|line| has_dash_blanks(line));
    let is_row = |line: &&str| {
        !is_rule(line)
            || dashes
                && !line.contains(['+', '='])
                && line.matches('-').count() <= lines.len().max(9)
    };
    let listed = text.contains('[');
    let rows = lines.iter().copied().filter(|line| lines.len() == 1 || is_row(line));
    let mut tokens: Vec<&str> = if listed { split(text) } else { rows.flat_map(split).collect() };
    if tokens.last() == Some(&"") && side_for(tokens.len()).is_none() {
        tokens.pop();
    }
    cells_of(&tokens, 16).unwrap_or_else(|| run_of_symbols(&joined(&tokens)))
}

/// Joins runs of cells if they are equally long, as rows and boxes are. Others keep their gaps, so
/// that an id and a puzzle one cell short do not add up to a grid.
fn joined(runs: &[&str]) -> String {
    runs.join(if runs.iter().all(|run| run.len() == runs[0].len()) { "" } else { " " })
}

/// Takes off quotes, and the `'` and `="…"` that keep a spreadsheet from seeing a number.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let text = text.strip_prefix("=\"").or(text.strip_prefix("b'")).unwrap_or(text);
    text.trim_matches(['"', '\'', '`'])
}

fn run_of_symbols(text: &str) -> Vec<Mark> {
    // A number that passed through a column of reals.
    let whole = text.strip_suffix(".0").filter(|digits| {
        side_for(digits.len()).is_some() && digits.bytes().all(|byte| byte.is_ascii_digit())
    });
    let text = whole.unwrap_or(text);
    let marks = pencilmarks(text.as_bytes()).or_else(|| with_placed_digits(text));
    marks.unwrap_or_else(|| text.chars().map(Mark::of_symbol).collect())
}

/// HoDoKu writes `+` before each digit that the player has placed in a 9x9 grid.
fn with_placed_digits(text: &str) -> Option<Vec<Mark>> {
    let (givens, placed) = text.split_once('+')?;
    let mut marks: Vec<Mark> = givens.chars().map(Mark::of_symbol).collect();
    for part in placed.split('+') {
        marks.push(Mark::Played);
        marks.extend(part.strip_prefix(|c| matches!(c, '1'..='9'))?.chars().map(Mark::of_symbol));
    }
    (marks.len().abs_diff(81) < 9).then_some(marks)
}

/// One place for each digit of each cell, with a dot where it is ruled out.
fn pencilmarks(text: &[u8]) -> Option<Vec<Mark>> {
    let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == text.len())?;
    let set = |places: &[u8]| {
        places.iter().zip(1..).try_fold(0, |set, (&place, digit)| match place {
            b'.' | b'0' => Some(set),
            _ => (place == symbol(digit)).then_some(set | 1 << (digit - 1)),
        })
    };
    let sets: Vec<u32> = text.chunks(side).map(set).collect::<Option<_>>()?;
    // 64 symbols could be an 8x8 grid too, but not with this many of the same four digits.
    let marks: u32 = sets.iter().map(|set| set.count_ones()).sum();
    (side > 4 || marks >= 16).then(|| sets.into_iter().map(Mark::Set).collect())
}

fn is_separator(symbol: char) -> bool {
    matches!(
        symbol,
        ' ' | '\t' | '\n' | '\r' | ',' | ';' | '|' | '!' | '/' | '[' | ']' | '(' | ')' | '{' | '}'
    )
}

/// A line between rows, such as `------+------`.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|*_~.:' \t".contains(&byte))
        && ["--", "==", "**", "__", "~~", "-+", "+ -", "- +", "- -"]
            .iter()
            .any(|run| line.contains(run))
}

/// Whether a row has digits, and as blanks the symbols that rules are drawn with.
pub(super) fn has_dash_blanks(line: &str) -> bool {
    line.contains(['-', '_', '*'])
        && line.contains(|symbol: char| symbol.is_ascii_digit())
        && !line.contains(['.', '0'])
}

/// The parts of a line. Between commas, semicolons, tabs or bars an empty part is a cell.
pub(super) fn split(line: &str) -> Vec<&str> {
    let unquoted = |token| str::trim_matches(token, ['"', '\'', ' ']);
    if let (Some(start), Some(end)) = (line.find('['), line.rfind(']'))
        && start < end
    {
        let list = &line[start..end];
        // Spaces part the items only where there are no commas, as `" "` may be a blank.
        let spaced = !list.contains(',');
        let items =
            list.split(|symbol| is_separator(symbol) && (spaced || symbol != ' ')).map(str::trim);
        let items = items.filter(|item| !item.is_empty()).map(unquoted);
        return items
            .flat_map(|item| item.split(' ').filter(|word| item.is_empty() || !word.is_empty()))
            .collect();
    }
    let framed = line.trim().strip_prefix('|').map(|line| line.strip_suffix('|').unwrap_or(line));
    for (delimiter, line) in [(',', line), (';', line), ('\t', line), ('|', framed.unwrap_or(line))]
    {
        if line.matches(delimiter).nth(2).is_some() {
            let parts: Vec<&str> = line.split(delimiter).map(unquoted).collect();
            let is_cell =
                |part: &&str| !part.contains(is_separator) && (delimiter != '|' || part.len() < 3);
            // Bars doubled between boxes are no cells.
            if parts.iter().all(is_cell) && !line.contains("||") {
                return parts;
            }
        }
    }
    line.split(is_separator).filter(|part| !part.is_empty()).map(unquoted).collect()
}

/// The tokens as one cell each, if there are at least `fewest` and they are not runs of cells.
pub(super) fn cells_of(tokens: &[&str], fewest: usize) -> Option<Vec<Mark>> {
    if tokens.len() < fewest {
        return None;
    }
    // Among nine digits, `12` is two candidates; among more it is twelve.
    let is_classic = matches!(tokens.len(), 9 | 81) && tokens.iter().any(|token| token.len() > 1);
    if is_classic
        && let Some(marks) = tokens.iter().map(|token| Mark::of_candidates(token)).collect()
    {
        return Some(marks);
    }
    let marks: Vec<Mark> =
        tokens.iter().map(|token| Mark::of_token(token).unwrap_or(Mark::UNREADABLE)).collect();
    (marks.iter().filter(|&&mark| mark == Mark::UNREADABLE).count() * 4 < marks.len())
        .then_some(marks)
}

/// The cells of one row of a grid.
pub(super) fn scan_row(line: &str) -> Vec<Mark> {
    if let Some(marks) = spaces_as_blanks(line) {
        return marks;
    }
    let tokens = split(line);
    // `12 34` is four cells, not twelve and thirty-four.
    let fits = |marks: &Vec<Mark>| {
        tokens.iter().all(|token| token.len() != 2)
            || marks.len() > 8
            || marks.iter().all(|mark| !matches!(mark, Mark::Number(10..) | Mark::Unknown(_)))
                && !tokens.contains(&"..")
    };
    cells_of(&tokens, 4).filter(fits).unwrap_or_else(|| {
        let (label, runs) =
            tokens.split_at(usize::from(tokens.first().is_some_and(|first| first.len() == 1)));
        (label.concat() + &joined(runs)).chars().map(Mark::of_symbol).collect()
    })
}

/// A framed row such as `| 5 3   |   7   |       |`.
fn spaces_as_blanks(line: &str) -> Option<Vec<Mark>> {
    let boxes: Vec<&str> = line.trim().strip_prefix('|')?.strip_suffix('|')?.split('|').collect();
    let width = boxes[0].len();
    let is_spaced =
        |part: &&str| part.len() == width && part.bytes().step_by(2).all(|byte| byte == b' ');
    let cell = |byte: u8| if byte == b' ' { Mark::Blank } else { Mark::of_symbol(byte.into()) };
    (width % 2 == 1
        && width * boxes.len() > 9
        && line.is_ascii()
        && boxes.iter().all(is_spaced)
        && boxes.len() * (width / 2) <= Shape::MAX_SIDE
        && (width / 2).abs_diff(boxes.len()) <= 2)
        .then(|| boxes.iter().flat_map(|part| part.bytes().skip(1).step_by(2)).map(cell).collect())
}
