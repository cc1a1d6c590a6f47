//! Numbers for people to read.

/// Rounds to a number of significant digits.
pub(super) fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Three significant digits, such as `1.25`, `480` or `31.4k`.
pub(super) fn number(value: f64) -> String {
    scaled(value, &[(1e9, "G"), (1e6, "M"), (1e3, "k"), (1., "")])
}

pub(super) fn seconds(value: f64) -> String {
    scaled(value, &[(1., " s"), (1e-3, " ms"), (1e-6, " µs"), (1e-9, " ns")])
}

pub(super) fn ratio(value: f64) -> String {
    match value {
        0. | 1e-4..1. => format!("{}×", round(value, 2)),
        1.0..1e7 => format!("{}×", round(value, 3)),
        _ => format!("{value:.1e}×"),
    }
}

/// Never rounds a share to none or to all.
pub(super) fn percent(share: f64) -> String {
    match 100. * share {
        percent if percent > 0. && percent < 1. => "<1%".into(),
        percent if percent > 99. && percent < 100. => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let value = round(value, 3);
    let (scale, unit) =
        units.iter().find(|unit| value >= unit.0).unwrap_or(&units[units.len() - 1]);
    format!("{}{unit}", round(value / scale, 3))
}

#[test]
fn rounding_carries_into_the_next_unit() {
    assert_eq!(
        [0., 0.01234, 999.4, 999.6, 31_415.].map(number),
        ["0", "0.0123", "999", "1k", "31.4k"]
    );
    assert_eq!([2.5e-7, 0.0009996, 61.].map(seconds), ["250 ns", "1 ms", "61 s"]);
    assert_eq!([0., 0.001, 0.5, 0.999, 1.].map(percent), ["0%", "<1%", "50%", ">99%", "100%"]);
}
