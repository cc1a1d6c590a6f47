//! Writing a changed grid the way its file wrote the old one.

use ludograph_sudoku::grid::{Grid, symbol};
use ludograph_sudoku::shape::Shape;

use super::marks::{Mark, split};
use super::notation::{FirstDigit, Notation};
use super::{prompt, tatham};

impl Notation {
    /// A digit as this file writes it in a list or a sheet, if it is written as a number.
    fn number(&self, digit: u8) -> u8 {
        match self.first {
            FirstDigit::Zero => digit - 1,
            FirstDigit::Two => digit + 1,
            FirstDigit::One | FirstDigit::A => digit,
        }
    }

    /// `new` written the way that `old` is in these fields, which hold one cell each, or all.
    pub fn rewrite(&self, fields: &[&str], old: &Grid, new: &Grid) -> Vec<String> {
        if let [field] = fields
            && let Some(text) = self.rewrite_in_text(field, old, new)
        {
            return vec![text];
        }
        let spans: Vec<Vec<&str>> = fields
            .iter()
            .map(|field| match fields.len() {
                1 if field.len() == old.cells().len() && field.is_ascii() => {
                    (0..field.len()).map(|at| &field[at..=at]).collect()
                }
                1 => split(field),
                _ => vec![*field],
            })
            .collect();
        let tokens = spans.concat();
        let mut written = [None; Shape::MAX_SIDE + 1];
        // An empty string has no one place between its quotes.
        let mut agrees = tokens.len() == old.cells().len()
            && !(tokens.contains(&"") && fields[0].contains(['"', '\'']));
        for (&token, &digit) in tokens.iter().zip(old.cells()) {
            agrees &= Mark::of_token(token.trim()).is_some();
            written[usize::from(digit)] = Some(token);
        }
        if !agrees && fields.len() == 1 {
            return vec![self.symbols(new)];
        }
        let lettered =
            fields.len() == 1 && fields[0].len() == tokens.len() || self.first == FirstDigit::A;
        let mut cells = new.cells().iter();
        let rewrite = |(field, spans): (&&str, &Vec<&str>)| {
            let (mut text, mut copied) = (String::with_capacity(field.len()), 0);
            for (span, &digit) in spans.iter().zip(&mut cells) {
                let start = span.as_ptr().addr() - field.as_ptr().addr();
                text.push_str(&field[copied..start]);
                copied = start + span.len();
                match written[usize::from(digit)] {
                    Some(token) => text.push_str(token),
                    None if lettered || digit == 0 => text.push(self.symbol(digit)),
                    None => text.push_str(&self.number(digit).to_string()),
                }
            }
            text + &field[copied..]
        };
        fields.iter().zip(&spans).map(rewrite).collect()
    }

    /// Replaces a Solo id, or the cells of a grid that stands among words, and keeps the rest.
    fn rewrite_in_text(&self, field: &str, old: &Grid, new: &Grid) -> Option<String> {
        let mut text = field.to_owned();
        if let Some((id, Ok(_))) = tatham::find(field.as_bytes()) {
            text.replace_range(id, &tatham::id(new));
            return Some(text);
        }
        if field.len() == old.cells().len() || !prompt::has_words(field) {
            return None;
        }
        let wanted = self.symbols(old);
        ['.', '0', '_', '*', '?', 'x', 'X', '-'].into_iter().find_map(|blank| {
            let is_cell = |&(_, symbol): &(usize, char)| {
                symbol == blank || symbol != '.' && wanted.contains(symbol)
            };
            let (places, cells): (Vec<usize>, String) =
                field.char_indices().filter(is_cell).unzip();
            let first = cells.replace(blank, ".").rfind(&wanted)?;
            for (&place, &digit) in places[first..].iter().zip(new.cells()) {
                let symbol = if digit == 0 { blank } else { self.symbol(digit) };
                text.replace_range(place..=place, symbol.encode_utf8(&mut [0; 4]));
            }
            Some(std::mem::take(&mut text))
        })
    }

    fn symbols(&self, grid: &Grid) -> String {
        grid.cells().iter().map(|&digit| self.symbol(digit)).collect()
    }

    fn symbol(&self, digit: u8) -> char {
        char::from(match (digit, self.first) {
            (0, _) => b'.',
            (1, FirstDigit::Zero) => b'0',
            (_, FirstDigit::A) => b'@' + digit,
            _ => symbol(self.number(digit)),
        })
    }
}
