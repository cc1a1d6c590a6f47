//! Users' text in HTML and SVG.

/// Makes text safe in an element or an attribute in double quotes. XML has no way to write most
/// control characters, so they become U+FFFD.
pub fn escape(text: &str) -> String {
    let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(unwritable, "\u{fffd}").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[test]
fn markup_and_unwritable_characters_are_replaced() {
    assert_eq!(escape("<a b=\"&\">\0\u{ffff}"), "&lt;a b=&quot;&amp;&quot;&gt;\u{fffd}\u{fffd}");
}
