//! Numbers and flags in formats that have only text, such as CSV.

use super::records::Holds;

/// A whole number with more digits may be a grid or an id, and would not survive as a real.
const MAX_DIGITS: usize = 15;

/// How R, pandas, databases and spreadsheets write that a value is missing.
const MISSING: [&str; 8] = ["", "NA", "NaN", "nan", "NULL", "null", "None", "#N/A"];

/// The type that a field spells, with the field as JSON writes it. `None` is a missing value.
fn spelled(field: &str) -> Option<(Holds, &str)> {
    let text = field.trim();
    if MISSING.contains(&text) {
        return None;
    }
    if let Some(flag) = ["true", "false"].into_iter().find(|flag| text.eq_ignore_ascii_case(flag)) {
        return Some((Holds::Flag, flag));
    }
    // JSON's grammar has no leading zeros, so a code such as 007 stays text.
    let is_number = serde_json::from_str::<f64>(text).is_ok();
    let digits = text.trim_start_matches('-');
    Some(match digits.bytes().all(|byte| byte.is_ascii_digit()) {
        true if is_number && digits.len() <= MAX_DIGITS => (Holds::Integer, text),
        false if is_number => (Holds::Real, text),
        _ => (Holds::Text, field),
    })
}

impl Holds {
    /// What a column of text holds, to judge by its first fields.
    pub(super) fn guess<'a>(fields: impl Iterator<Item = &'a String>) -> Self {
        let mut guess: Option<&'static Self> = None;
        for (holds, _) in fields.filter_map(|field| spelled(field)) {
            guess = Some(match (guess, holds) {
                (None | Some(Self::Integer), Self::Integer) => &Self::Integer,
                (None | Some(Self::Integer | Self::Real), Self::Integer | Self::Real) => {
                    &Self::Real
                }
                (None | Some(Self::Flag), Self::Flag) => &Self::Flag,
                _ => return Self::Text,
            });
        }
        guess.map_or(Self::Text, Self::TextLike)
    }

    /// A field of a column that holds this, and its type, as the encoders take them.
    #[inline]
    pub fn typed(self, field: Option<&str>) -> (Self, Option<&str>) {
        match self {
            Self::TextLike(_) => {
                field.and_then(spelled).map_or((self, None), |(holds, text)| (holds, Some(text)))
            }
            _ => (self, field),
        }
    }
}

#[test]
fn only_columns_of_plain_numbers_or_flags_get_a_type() {
    for (fields, expected) in [
        ("17,,-3, 4", Holds::TextLike(&Holds::Integer)),
        ("7,NA,7.2,1e-3", Holds::TextLike(&Holds::Real)),
        ("true,False,TRUE", Holds::TextLike(&Holds::Flag)),
        ("1,007", Holds::Text),
        ("1,true", Holds::Text),
        ("1234341221434321", Holds::Text),
        ("1...............", Holds::Text),
        ("+4915112345", Holds::Text),
        ("12e999", Holds::Text),
        (",NA", Holds::Text),
    ] {
        let fields: Vec<String> = fields.split(',').map(String::from).collect();
        assert_eq!(Holds::guess(fields.iter()), expected, "{fields:?}");
    }
}
