//! Unpacks what lz-string's `compressToBase64` makes: LZW over UTF-16 units.
//!
//! The `lz-str` crate cannot stop at a limit, and a payload of a few kilobytes can unpack to
//! gigabytes. The tests hold this reader to that crate.

use std::ops::Range;

use ludograph_base::{Error, Result, bail};

/// The most UTF-16 units that a payload may unpack to.
pub(super) const MAX_UNPACKED: usize = 1 << 20;

pub(super) fn decompress(payload: &str) -> Result<String> {
    let mut bits = Bits { symbols: payload.trim_end_matches('=').chars(), symbol: 0, left: 0 };
    let mut units: Vec<u16> = Vec::new();
    // Every phrase has been written before, so it is a range of the output. The codes 0 and 1
    // announce a literal of 8 or 16 bits, 2 is the end, and 3 is the first phrase.
    let (mut phrases, mut previous) = (Vec::<Range<usize>>::new(), None::<Range<usize>>);
    loop {
        let start = units.len();
        // The previous phrase and the first unit of this one make a new phrase, which this one may
        // already be.
        let newest = previous.map(|previous| previous.start..start + 1);
        match bits.take((phrases.len() + 3).ilog2() + 1)? {
            code @ (0 | 1) => {
                units.push(bits.take(8 << code)? as u16);
                phrases.push(start..start + 1);
                phrases.extend(newest);
            }
            2 => return Ok(String::from_utf16_lossy(&units)),
            code => {
                phrases.extend(newest);
                let Some(phrase) = phrases.get(code - 3) else { bail!("the payload is damaged") };
                phrase.clone().for_each(|index| units.push(units[index]));
            }
        }
        if units.len() > MAX_UNPACKED {
            bail!("the payload unpacks to more than {MAX_UNPACKED} characters");
        }
        previous = Some(start..units.len());
    }
}

/// Each symbol of base 64 gives six bits, the highest first.
struct Bits<'a> {
    symbols: std::str::Chars<'a>,
    symbol: u32,
    left: u32,
}

impl Bits<'_> {
    /// A number, whose lowest bit comes first.
    fn take(&mut self, count: u32) -> Result<usize> {
        let mut number = 0;
        for place in 0..count {
            if self.left == 0 {
                let next =
                    self.symbols.next().ok_or_else(|| Error::new("the payload is cut short"))?;
                // A `+` often becomes a space on its way through a link.
                self.symbol = match next {
                    'A'..='Z' => next as u32 - 'A' as u32,
                    'a'..='z' => next as u32 - 'a' as u32 + 26,
                    '0'..='9' => next as u32 - '0' as u32 + 52,
                    '+' | ' ' => 62,
                    '/' => 63,
                    _ => bail!("the payload holds {next:?}, which is not base 64"),
                };
                self.left = 6;
            }
            self.left -= 1;
            number |= (self.symbol as usize >> self.left & 1) << place;
        }
        Ok(number)
    }
}
