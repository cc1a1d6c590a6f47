//! The types of Parquet and Arrow columns that JSON lacks, and their values as text.
//!
//! Kept columns travel as text. Each type here has a text that loses nothing, so that the Parquet
//! writer can give a column its values and its type back.

/// A column type beyond text, flags and 64-bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Integer {
        bits: u8,
        signed: bool,
    },
    Float32,
    /// `1.20`. It is stored as a whole number of `precision` digits, `scale` of them after the point.
    Decimal {
        precision: u8,
        scale: u8,
    },
    /// `2020-01-02`. It is stored as days since 1970.
    Date,
    /// `03:04:05.678`. It is stored as units since midnight.
    Time {
        unit: TimeUnit,
        utc: bool,
    },
    /// `2020-01-02 03:04:05.678`, then ` +00:00` if `utc`. It is stored as units since 1970.
    Timestamp {
        unit: TimeUnit,
        utc: bool,
    },
    /// `P14M3DT4.500S`, as in ISO 8601. It is stored as months, days and milliseconds.
    Interval,
    Uuid,
}

/// The discriminant is the number of digits after the second's point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Milli = 3,
    Micro = 6,
    Nano = 9,
}

#[cfg(feature = "files")]
mod text {
    use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Timelike};
    use num_bigint::{BigInt, Sign};

    use super::{TimeUnit, Typed};

    const NANOS_PER_SECOND: i128 = 1_000_000_000;

    impl TimeUnit {
        fn nanos(self) -> i128 {
            10i128.pow(9 - self as u32)
        }

        fn count(self, seconds: i64, nanos: u32) -> Option<i64> {
            let nanos = i128::from(seconds) * NANOS_PER_SECOND + i128::from(nanos);
            (nanos / self.nanos()).try_into().ok()
        }

        fn format(self, count: i64, pattern: &str) -> Option<String> {
            let per_second = 10i64.pow(self as u32);
            let moment = DateTime::from_timestamp(count.div_euclid(per_second), 0)?;
            let (fraction, width) = (count.rem_euclid(per_second), self as usize);
            Some(format!("{}.{fraction:0width$}", moment.format(pattern)))
        }
    }

    impl Typed {
        /// The text of a value that is stored as a 32- or 64-bit integer. A moment beyond the
        /// calendar, such as DuckDB's `infinity`, stays a number.
        pub(crate) fn text_of_number(self, number: i64) -> String {
            let text = match self {
                Self::Integer { bits: 64, signed: false } => Some((number as u64).to_string()),
                Self::Integer { signed: false, .. } => Some((number as u32).to_string()),
                Self::Decimal { scale, .. } => Some(with_point(&number.into(), scale)),
                Self::Date => i32::try_from(number)
                    .ok()
                    .and_then(NaiveDate::from_epoch_days)
                    .map(|date| date.to_string()),
                Self::Time { unit, .. } => {
                    let day = 0..86_400 * 10i64.pow(unit as u32);
                    unit.format(number, "%H:%M:%S").filter(|_| day.contains(&number))
                }
                Self::Timestamp { unit, utc } => unit
                    .format(number, "%Y-%m-%d %H:%M:%S")
                    .map(|text| text + if utc { " +00:00" } else { "" }),
                _ => None,
            };
            text.unwrap_or_else(|| number.to_string())
        }

        /// The inverse of `text_of_number`.
        pub fn number_of(self, text: &str) -> Option<i64> {
            match self {
                Self::Integer { signed: false, .. } => text.parse::<u64>().ok().map(|n| n as i64),
                _ if let Ok(number) = text.parse() => Some(number),
                Self::Date => Some(text.parse::<NaiveDate>().ok()?.to_epoch_days().into()),
                Self::Time { unit, .. } => {
                    let time: NaiveTime = text.parse().ok()?;
                    unit.count(time.num_seconds_from_midnight().into(), time.nanosecond())
                }
                Self::Timestamp { unit, .. } => {
                    let text = text.trim_end_matches(" +00:00");
                    let moment =
                        NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").ok()?;
                    unit.count(moment.and_utc().timestamp(), moment.nanosecond())
                }
                _ => None,
            }
        }

        /// How many bytes Parquet stores for a value, if it stores bytes.
        pub fn byte_length(self) -> Option<usize> {
            match self {
                // Each digit takes log2(10) bits, and the sign takes one.
                Self::Decimal { precision, .. } => {
                    Some(((f64::from(precision) * 10f64.log2() + 1.) / 8.).ceil() as usize)
                }
                Self::Interval => Some(12),
                Self::Uuid => Some(16),
                _ => None,
            }
        }

        /// The text of a value that Parquet stores as these bytes, unless their number is wrong.
        pub(crate) fn text_of_bytes(self, bytes: &[u8]) -> Option<String> {
            match (self, bytes.as_chunks::<4>()) {
                (Self::Decimal { scale, .. }, _) if bytes.len() <= 128 => {
                    Some(with_point(&BigInt::from_signed_bytes_be(bytes), scale))
                }
                // The format calls the parts unsigned, but DuckDB stores negative ones.
                (Self::Interval, (&[months, days, millis], [])) => Some(interval_text(
                    i32::from_le_bytes(months),
                    i32::from_le_bytes(days),
                    u32::from_le_bytes(millis).into(),
                    TimeUnit::Milli,
                )),
                (Self::Uuid, _) => {
                    let mut text = format!("{:032x}", u128::from_be_bytes(bytes.try_into().ok()?));
                    [20, 16, 12, 8].into_iter().for_each(|at| text.insert(at, '-'));
                    Some(text)
                }
                _ => None,
            }
        }

        /// The inverse of `text_of_bytes`.
        pub fn bytes_of(self, text: &str) -> Option<Vec<u8>> {
            match self {
                Self::Decimal { .. } => {
                    let number: BigInt = text.replace('.', "").parse().ok()?;
                    let sign = if number.sign() == Sign::Minus { 0xff } else { 0 };
                    let bytes = number.to_signed_bytes_be();
                    let padding = self.byte_length()?.checked_sub(bytes.len())?;
                    Some([vec![sign; padding], bytes].concat())
                }
                Self::Interval => {
                    let (months, rest) = text.strip_prefix('P')?.split_once('M')?;
                    let (days, seconds) = rest.strip_suffix('S')?.split_once("DT")?;
                    let parts = [
                        months.parse::<i32>().ok()?.to_le_bytes(),
                        days.parse::<i32>().ok()?.to_le_bytes(),
                        seconds.replace('.', "").parse::<u32>().ok()?.to_le_bytes(),
                    ];
                    Some(parts.concat())
                }
                Self::Uuid => Some(
                    u128::from_str_radix(&text.replace('-', ""), 16).ok()?.to_be_bytes().into(),
                ),
                _ => None,
            }
        }
    }

    pub(crate) fn interval_text(months: i32, days: i32, count: i64, unit: TimeUnit) -> String {
        format!("P{months}M{days}DT{}S", with_point(&count.into(), unit as u8))
    }

    /// A whole number with a point before its last `scale` digits.
    fn with_point(number: &BigInt, scale: u8) -> String {
        let (sign, scale) =
            (if number.sign() == Sign::Minus { "-" } else { "" }, usize::from(scale));
        let digits = format!("{:01$}", number.magnitude(), scale + 1);
        match digits.split_at(digits.len() - scale) {
            (whole, "") => format!("{sign}{whole}"),
            (whole, fraction) => format!("{sign}{whole}.{fraction}"),
        }
    }
}

#[cfg(feature = "files")]
pub(super) use text::interval_text;

#[cfg(all(test, feature = "files"))]
mod tests {
    use ludograph_base::Random;

    use super::*;

    #[test]
    fn values_have_the_usual_text() {
        let nanos = Typed::Timestamp { unit: TimeUnit::Nano, utc: false };
        assert_eq!(nanos.text_of_number(-1), "1969-12-31 23:59:59.999999999");
        assert_eq!(Typed::Date.text_of_number(18263), "2020-01-02");
        assert_eq!(Typed::Decimal { precision: 5, scale: 3 }.text_of_number(-12), "-0.012");
        assert_eq!(Typed::Decimal { precision: 5, scale: 0 }.text_of_number(120), "120");
        let lengths = [2, 3, 9, 18, 38, 76]
            .map(|precision| Typed::Decimal { precision, scale: 0 }.byte_length().unwrap());
        assert_eq!(lengths, [1, 2, 4, 8, 16, 32]);
    }

    #[test]
    fn text_gives_every_value_back() {
        let mut random = Random::new(1);
        for round in 0..3000 {
            let number = random.bits() as i64 >> random.below(64);
            let unit = [TimeUnit::Milli, TimeUnit::Micro, TimeUnit::Nano][round % 3];
            let utc = round % 2 == 0;
            let unsigned = Typed::Integer { bits: 64, signed: false };
            for typed in
                [unsigned, Typed::Date, Typed::Time { unit, utc }, Typed::Timestamp { unit, utc }]
            {
                let text = typed.text_of_number(number);
                assert_eq!(typed.number_of(&text), Some(number), "{typed:?} {text}");
            }
            let decimal = Typed::Decimal { precision: 38, scale: random.below(39) as u8 };
            for typed in [decimal, Typed::Interval, Typed::Uuid] {
                let bytes = &i128::from(number).to_be_bytes()[16 - typed.byte_length().unwrap()..];
                let text = typed.text_of_bytes(bytes).unwrap();
                assert_eq!(typed.bytes_of(&text).unwrap(), bytes, "{typed:?} {text}");
            }
        }
    }
}
