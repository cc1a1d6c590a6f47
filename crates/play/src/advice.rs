//! The readers' messages advise flags of the command. The page has none, so it gives other advice.

/// What to do on the page in place of a flag. The advice of any other flag is only left out.
const ADVICE: [(&str, &str); 6] = [
    ("--column", "paste just the column that you mean"),
    ("--member", "paste just the part that you mean"),
    ("--pad-zeros", "if zeros at its start were lost, put them back"),
    ("--size", "put the board's size first, as in 7 d4 c3"),
    ("--to-move", "set the stones up with “Add black” and “Add white”"),
    ("--help", "open the file, and paste its text"),
];

/// In place of naming the form of a graph.
const GRAPH_ADVICE: (&str, &str) =
    ("--input-format", "write each edge on a line of its own, as a -- b or a -> b");

/// The first flag in `clause` that is not within quotes, where it would be the user's own text.
fn flag_in(clause: &str) -> Option<&str> {
    let words = clause.split('"').step_by(2).flat_map(|part| part.split([' ', ',', '`']));
    let is_name = |name: &str| name.len() > 2 && name.starts_with(|c: char| c.is_ascii_lowercase());
    words.into_iter().find(|word| word.strip_prefix("--").is_some_and(is_name))
}

/// `message` without the clauses that name a flag.
pub(crate) fn without_flags(message: &str) -> String {
    let parts = message.split_inclusive("; ").flat_map(|part| part.split_inclusive(". "));
    let kept = parts.filter_map(|clause| match clause.split_once(", or ") {
        _ if flag_in(clause).is_none() => Some(clause.to_string()),
        Some((other_way, _)) if flag_in(other_way).is_none() => Some(format!("{other_way}; ")),
        _ => None,
    });
    kept.collect::<String>().trim_end_matches([';', ' ']).into()
}

/// An error's message, with what to do on the page in place of a flag.
pub(crate) fn for_the_page(message: &str, is_about_graph: bool) -> String {
    let Some(flag) = flag_in(message) else { return message.into() };
    let cause = without_flags(message);
    let has_other_way = message.contains(", or ") && cause.contains([';', ':']);
    match ADVICE
        .into_iter()
        .chain(is_about_graph.then_some(GRAPH_ADVICE))
        .find(|(known, _)| flag.starts_with(known))
    {
        _ if cause.is_empty() => "that cannot be read as it is; paste it in a plainer form".into(),
        Some((_, advice)) if !has_other_way => format!("{}; {advice}", cause.trim_end_matches('.')),
        _ => cause,
    }
}

#[test]
fn flags_give_way_to_advice() {
    for (message, expected) in [
        ("80 cells, 81 expected", "80 cells, 81 expected"),
        ("no edge: \"a --size b\"", "no edge: \"a --size b\""),
        (
            "two columns; choose one with --column",
            "two columns; paste just the column that you mean",
        ),
        ("no size; add a column, or use --size", "no size; add a column"),
        ("0 is not a blank; --digits-from says otherwise", "0 is not a blank"),
        (
            "not a graph. If these are edges, pass --input-format edges",
            "not a graph; write each edge on a line of its own, as a -- b or a -> b",
        ),
        ("pass --encoding", "that cannot be read as it is; paste it in a plainer form"),
    ] {
        assert_eq!(for_the_page(message, true), expected);
    }
}
