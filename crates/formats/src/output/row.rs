//! What a verb tells the pipeline about its rows. One method names and fills the columns, so
//! the header and every format agree.

use std::fmt::Display;
use std::io::Write;

/// The word in a row's `status` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub word: &'static str,
    /// Whether such a row makes the exit status 1.
    pub failed: bool,
}

impl Status {
    pub const SOLVED: Self = Self::answer("solved");
    pub const AT_LEAST: Self = Self::answer("at_least");
    pub const ERROR: Self = Self::failure("error");
    pub const TIMEOUT: Self = Self::failure("timeout");

    pub const fn answer(word: &'static str) -> Self {
        Self { word, failed: false }
    }

    pub const fn failure(word: &'static str) -> Self {
        Self { word, failed: true }
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::SOLVED
    }
}

/// A row of results. Every row of a run must name the same columns in the same order.
pub trait Row {
    fn status(&self) -> Status;
    fn fields(&self, out: &mut impl Fields);
}

/// Takes a row's columns from left to right.
pub trait Fields {
    fn field<V: Value + ?Sized>(&mut self, name: &str, value: &V);

    /// The main answer: the one column that `--format lines` writes.
    #[inline(always)]
    fn answer<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        self.field(name, value);
    }

    /// A measure of search effort, written only with `--timings`.
    fn effort<V: Value + ?Sized>(&mut self, name: &str, value: &V);

    /// The place of the `status` column.
    fn status(&mut self);

    /// The `detail` column.
    #[inline(always)]
    fn detail<V: Value + ?Sized>(&mut self, value: &V) {
        self.field("detail", value);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Text of our own that no format needs to quote or escape.
    Word,
    /// A Sudoku grid, which is a word that Python may also ask for as an array.
    Grid,
    /// Any text, a user's too.
    Text,
    Integer,
    Real,
    Flag,
    /// Lists or objects, which are written as JSON.
    Nested(&'static Nested),
}

/// The type of a nested value, or of a part of one.
#[derive(Debug, PartialEq, Eq)]
pub enum Nested {
    Integer,
    Real,
    Text,
    List(&'static Nested),
    /// Every object has all these members, in this order.
    Object(&'static [(&'static str, Nested)]),
}

/// Something that fills a field. `None` leaves it empty.
pub trait Value {
    const KIND: Kind;

    /// Appends the value as plain UTF-8.
    fn write(&self, out: &mut Vec<u8>);

    /// Appends the value as a field of CSV. A nested value must add its own quotes.
    #[inline(always)]
    fn write_in_csv(&self, out: &mut Vec<u8>) {
        self.write(out);
    }

    #[inline(always)]
    fn is_missing(&self) -> bool {
        false
    }
}

/// Anything that can be displayed, as text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown<T>(pub T);

impl<T: Display> Value for Shown<T> {
    const KIND: Kind = Kind::Text;

    fn write(&self, out: &mut Vec<u8>) {
        write!(out, "{}", self.0).expect("a vector takes any text");
    }
}

/// Appends text that is mostly a few bytes long, without the call that a copy of unknown length
/// costs. Two copies of a fixed size cover it, overlapping in the middle.
#[inline(always)]
pub fn append_short(out: &mut Vec<u8>, text: &[u8]) {
    #[inline(always)]
    fn from_both_ends<const N: usize>(out: &mut Vec<u8>, text: &[u8]) {
        let (start, tail) = (out.len(), text.len() - N);
        out.extend_from_slice(&text[..N]);
        out.truncate(start + tail);
        out.extend_from_slice(&text[tail..][..N]);
    }
    match text.len() {
        4..=8 => from_both_ends::<4>(out, text),
        9..=16 => from_both_ends::<8>(out, text),
        17..=32 => from_both_ends::<16>(out, text),
        _ => out.extend_from_slice(text),
    }
}

impl Value for Status {
    const KIND: Kind = Kind::Word;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        append_short(out, self.word.as_bytes());
    }
}

impl Value for str {
    const KIND: Kind = Kind::Text;

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }
}

impl Value for String {
    const KIND: Kind = Kind::Text;

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        self.as_str().write(out);
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Flag;

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        (if *self { "true" } else { "false" }).write(out);
    }
}

impl Value for f64 {
    const KIND: Kind = Kind::Real;

    fn write(&self, out: &mut Vec<u8>) {
        Shown(self).write(out);
    }

    fn is_missing(&self) -> bool {
        !self.is_finite()
    }
}

/// Appends a number of at most eight digits. They are made in one register, since reading them back
/// from a buffer that was written in pairs stalls the processor on every row.
///
/// ```text
/// byte     0   1   2   3   4   5   6   7
/// fours  |     0012      |     3456      |
/// pairs  |  00   |  12   |  34   |  56   |
/// digits | 0 | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
/// ```
#[inline(always)]
fn append_small(out: &mut Vec<u8>, number: u64) {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    // A product and a shift divide every part at once: here by 100, and then by 10.
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let pairs = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | ((pairs - 10 * tens) << 8);
    let zeros = (digits.trailing_zeros() as usize / 8).min(7);
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(out.len() - zeros);
}

macro_rules! integer_values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            const KIND: Kind = Kind::Integer;

            #[inline(always)]
            fn write(&self, out: &mut Vec<u8>) {
                match *self as u128 {
                    small @ ..100_000_000 => append_small(out, small as u64),
                    _ => append_short(out, itoa::Buffer::new().format(*self).as_bytes()),
                }
            }
        }
    )*};
}
integer_values!(u8, u16, u32, u64, u128, usize);

impl<V: Value> Value for Option<V> {
    const KIND: Kind = V::KIND;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        if let Some(value) = self {
            value.write(out);
        }
    }

    #[inline(always)]
    fn write_in_csv(&self, out: &mut Vec<u8>) {
        if let Some(value) = self {
            value.write_in_csv(out);
        }
    }

    #[inline(always)]
    fn is_missing(&self) -> bool {
        self.as_ref().is_none_or(V::is_missing)
    }
}

impl<V: Value + ?Sized> Value for &V {
    const KIND: Kind = V::KIND;

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        V::write(self, out);
    }

    #[inline(always)]
    fn write_in_csv(&self, out: &mut Vec<u8>) {
        V::write_in_csv(self, out);
    }

    #[inline(always)]
    fn is_missing(&self) -> bool {
        V::is_missing(self)
    }
}

#[test]
fn short_text_of_any_length_is_appended_whole() {
    let text: Vec<u8> = (0..40).collect();
    for length in 1..40 {
        let mut out = vec![0];
        append_short(&mut out, &text[1..length]);
        assert_eq!(out, text[..length]);
    }
}

#[test]
fn integers_are_written_as_they_are_displayed() {
    let in_both_halves = (0..10_000).map(|half| half * 10_001);
    let at_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
    for number in (0..10_000).chain(in_both_halves).chain(at_powers) {
        let mut out = vec![b','];
        number.write(&mut out);
        assert_eq!(out, format!(",{number}").as_bytes());
    }
}
