//! Files that give some vertices their colours.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::color::Precoloring;

use crate::document::read_list;
use crate::graph::split_lines;
use crate::input::Source;

pub fn read(source: Source) -> Result<Precoloring> {
    parse(&read_list(source)?)
}

/// A line is a vertex and its colour, parted as in a list of edges or by `=` or `:`. A header
/// may name the columns `vertex` and `color`.
fn parse(text: &str) -> Result<Precoloring> {
    let mut pairs = Vec::new();
    let rows = split_lines(text)?;
    let column = |names: &[&str]| {
        rows.first()?.words.iter().position(|word| names.contains(&&*word.to_lowercase()))
    };
    let header = column(&["color", "colour"]).map(|color| {
        [column(&["vertex", "node", "name", "cell"]).unwrap_or(usize::from(color == 0)), color]
    });
    for row in &rows[usize::from(header.is_some())..] {
        let words: Vec<&str> = row.words.iter().map(|word| &**word).collect();
        let pair = match (header, &words[..]) {
            (Some([vertex, color]), [_, _, ..]) => {
                words.get(vertex).copied().zip(words.get(color).copied())
            }
            (_, [both]) => both.rsplit_once(['=', ':']),
            (_, [vertex, color] | [vertex, "=" | ":", color]) => {
                Some((vertex.trim_end_matches(':'), *color))
            }
            _ => None,
        };
        let Some((vertex, color)) =
            pair.filter(|(vertex, color)| !vertex.is_empty() && !color.is_empty())
        else {
            let found = excerpt(&words.join(" "));
            bail!("line {}: expected a vertex and its colour, not {found}", row.line);
        };
        pairs.push((vertex.to_owned(), color.to_owned()));
    }
    Ok(pairs.into_iter().collect())
}

#[test]
fn a_precolouring_keeps_its_names() {
    use ludograph_base::Budget;
    use ludograph_graph::color::{Options, solve};

    let record: crate::graph::Record = "a b\nb c\nc d".parse().unwrap();
    let path = record.graph();
    let precoloring = parse("colour,vertex,note\n1, a,x\n,,\n1.0,d\nred,b,").unwrap();
    let merged = precoloring.merge(&path).unwrap().unwrap();
    let solution = solve(&merged.graph, &Options::default(), &Budget::unlimited());
    assert_eq!(precoloring.complete(&merged, &solution.coloring), ["1", "red", "2", "1"]);
    let merge = |text: &str| parse(text)?.merge(&path).map(Result::err);
    assert_eq!(merge("b: 1\nc = 01\nd=2"), Ok(Some((1, 2))));
    assert!(merge("e 1").is_err() && merge("a 1\na 2").is_err() && merge("a").is_err());
}
