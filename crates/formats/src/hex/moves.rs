//! Move lists, and the links of HexWorld and trmph, which hold one.

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Cell, Position, Size, quoted};

/// A link with no size is for this one.
const USUAL_SIDE: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Stone(Cell),
    Pass,
    /// The first stone is mirrored and changes colour.
    SwapPieces,
    /// The players change seats, and the board stays as it is.
    SwapSides,
    /// A resignation or forfeit. The position is still worth solving.
    End,
}

impl Move {
    pub fn named(word: &str) -> Result<Self> {
        Ok(match word {
            ":S" => Self::SwapSides,
            _ => match word.to_ascii_lowercase().as_str() {
                "pass" | ":p" => Self::Pass,
                "swap" | "swap-pieces" | ":s" => Self::SwapPieces,
                "swap-sides" => Self::SwapSides,
                "resign" | "forfeit" | ":rb" | ":rw" | ":fb" | ":fw" => Self::End,
                _ => Self::Stone(word.parse()?),
            },
        })
    }

    pub fn apply(self, position: &mut Position) -> Result<()> {
        match self {
            Self::Stone(cell) => position.play(cell)?,
            Self::Pass => position.set_to_move(position.to_move().opponent()),
            Self::SwapPieces | Self::SwapSides if position.stone_count() != 1 => {
                bail!("a swap must follow the first stone")
            }
            Self::SwapPieces => *position = position.transposed(),
            Self::SwapSides | Self::End => {}
        }
        Ok(())
    }
}

/// A link, or moves after an optional size: `7 d4 c3`, `7x5: a1b2`, `1. d4 2. swap`.
pub(super) fn parse(text: &str, size: Option<Size>) -> Result<Position> {
    let text = text.trim().trim_matches('"');
    let lower = text.to_ascii_lowercase();
    if lower.contains("hexworld") || lower.contains("trmph") {
        return link(text, lower.contains("trmph"));
    }
    if lower.contains("://") {
        bail!("only links to HexWorld and trmph hold their moves; save the game as SGF");
    }
    let (first, rest) = text.split_once([' ', '\t', ',', ';', ':']).unwrap_or((text, ""));
    let is_size = first.starts_with(|c: char| c.is_ascii_digit()) && !first.contains('.');
    match size {
        _ if is_size => play(Position::new(first.parse()?), rest, false),
        Some(size) => play(Position::new(size), text, false),
        None => {
            words(text).try_for_each(|word| Move::named(word).map(drop))?;
            bail!("the board's size is missing: put it first, as in `7 d4 c3`, or use --size")
        }
    }
}

/// `#9r9c1,b3:sc6,i9` is the size, how to display it, the moves made and the moves taken back.
fn link(text: &str, repeat_swaps: bool) -> Result<Position> {
    let text = [("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":"), ("%23", "#")]
        .iter()
        .fold(text.to_string(), |text, (escaped, plain)| text.replace(escaped, plain));
    let Some((_, fragment)) = text.split_once('#') else {
        bail!("the link holds no moves: they follow a #");
    };
    let mut parts = fragment.split(',');
    let settings = parts.next().unwrap_or_default();
    let size = settings.split(|c: char| !c.is_ascii_digit() && c != 'x').next().unwrap_or_default();
    let is_display = |c: char| c.is_ascii_digit() || "rmnc".contains(c);
    if !settings[size.len()..].chars().all(is_display) {
        bail!("{} is not a board size with display options", quoted(settings));
    }
    let size = if size.is_empty() { Size::new(USUAL_SIDE, USUAL_SIDE)? } else { size.parse()? };
    play(Position::new(size), parts.next().unwrap_or_default(), repeat_swaps)
}

/// With `repeat_swaps`, naming the first cell again is a swap.
fn play(mut position: Position, text: &str, repeat_swaps: bool) -> Result<Position> {
    for (number, word) in (1..).zip(words(text)) {
        let played = Move::named(word).and_then(|move_| match move_ {
            Move::Stone(cell) if repeat_swaps && number == 2 && position.stone(cell).is_some() => {
                Move::SwapPieces.apply(&mut position)
            }
            _ => move_.apply(&mut position),
        });
        played.map_err(|error| error.at(format_args!("move {number}")))?;
    }
    Ok(position)
}

/// The moves or cells in a text, which need nothing between them. Move numbers are left out.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|[]()'\"".contains(c);
    let tokens = text.split(is_gap).map(|token| match token.split_once('.') {
        Some((number, rest)) if number.parse::<u16>().is_ok() => rest,
        _ => token,
    });
    tokens.flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let length = match rest.as_bytes() {
                [] => return None,
                [b':', b'r' | b'f', b'b' | b'w', ..] => 3,
                [b':', b's' | b'S' | b'p', ..] => 2,
                [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', digits @ ..] => {
                    2 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count()
                }
                [b's', b'w', b'a', b'p', b'a'..=b'z', b'0'..=b'9', ..] => 4,
                _ => rest.len(),
            };
            let word;
            (word, rest) = rest.split_at(length);
            Some(word)
        })
    })
}
