//! Where variants stand among plain puzzles. The crate of variants reads them.

use std::ops::Range;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Grid, Puzzle};
use ludograph_variants::{Solution, Variant, is_variant, needs_site};

use super::Stated;
use crate::input::{Fault, to_text};

/// What ends a variant on a line. A space does not, since its text may have some.
const SEPARATORS: &[u8] = b"\t,;|";

/// Whether a field holds a whole variant, sound or not, as against a link that only names one.
pub(super) fn is_whole(field: &[u8]) -> bool {
    is_variant(field) && !needs_site(field)
}

/// The variant in a field that is no plain puzzle, if it is meant as one. It is refused unless the
/// verb `handles` variants.
#[inline(never)]
pub(super) fn parse(field: &[u8], handles: bool) -> Option<Result<Puzzle, Fault>> {
    let read = || match handles {
        true => Variant::read_puzzle(&to_text(field)),
        false => bail!("a variant, which only solve, count, score, show, book and compare handle"),
    };
    let labelled = |cause| Fault::labelled(cause, &field[..field.len().min(1000)]);
    is_variant(field).then(|| read().map_err(labelled))
}

/// The whole variants on a line, before any comment. `is_grid` tells an answer that follows one
/// after a space.
pub(super) fn on_line(line: &[u8], is_grid: impl Fn(&[u8]) -> bool) -> Vec<Range<usize>> {
    if line.trim_ascii_start().starts_with(b"{") {
        return is_whole(line).then_some(0..line.len()).into_iter().collect();
    }
    let line = &line[..memchr::memmem::find(line, b" #").unwrap_or(line.len())];
    let (mut found, mut next) = (Vec::new(), 0);
    for field in line.split(|byte| SEPARATORS.contains(byte)) {
        let (mut start, end) = (next, next + field.trim_ascii_end().len());
        next += field.len() + 1;
        // A name may come first, and a few words are enough for one.
        for word in line[start..end].split(|&byte| byte == b' ').take(12) {
            let text = &line[start..end];
            let quotes =
                usize::from(text.len() > 1 && text.starts_with(b"\"") && text.ends_with(b"\""));
            if !word.is_empty() && is_whole(&text[quotes..text.len() - quotes]) {
                let last = text.iter().rposition(|&byte| byte == b' ');
                let answer = last
                    .filter(|&space| !text[space..].contains(&b'~') && is_grid(&text[space + 1..]));
                found.push(start + quotes..answer.map_or(end - quotes, |space| start + space));
                break;
            }
            start += word.len() + 1;
        }
    }
    found
}

/// The solution or answer beside a puzzle. `as_plain` reads it for a plain puzzle, which in the case
/// of a variant is its givens.
#[inline(always)]
pub(super) fn stated(
    field: &[u8],
    puzzle: &Puzzle,
    as_plain: impl Fn(&Puzzle) -> Stated,
) -> Stated {
    match Variant::of(puzzle) {
        Some(variant) => stated_for(field, variant, &as_plain),
        None => as_plain(puzzle),
    }
}

fn stated_for(field: &[u8], variant: &Variant, as_plain: &dyn Fn(&Puzzle) -> Stated) -> Stated {
    let geometry = variant.geometry();
    if let Some(givens) =
        geometry.shape().and_then(|shape| Grid::new(shape, &variant.givens()).ok())
    {
        return match as_plain(&givens.into()) {
            Stated::Grid(grid) if grid.cells().len() != geometry.area() => {
                Stated::Unreadable(Error::new("it is not the size of the puzzle"))
            }
            Stated::Grid(grid) => Stated::Digits(Solution(grid.cells().into())),
            other => other,
        };
    }
    // No plain grid has this size, so nothing but its bare symbols is understood.
    let (text, side) = (to_text(field), geometry.side());
    let symbols = text.chars().filter(|&symbol| symbol.is_alphanumeric() || symbol == '.');
    let digit =
        |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(side as u32 + 1) };
    match symbols.map(|symbol| Some(digit(symbol)? as u8)).collect::<Option<Vec<u8>>>() {
        _ if text.trim().is_empty() => Stated::Missing,
        Some(digits) if digits.len() == geometry.area() => Stated::Digits(Solution(digits)),
        _ => Stated::Unreadable(Error::new(format_args!(
            "it is not just the cells of a {side}x{side} grid"
        ))),
    }
}
