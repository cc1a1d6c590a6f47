//! Variant Sudoku. The page draws its clues, checks its rules, and gives hints from its solution.

use std::time::Duration;

use ludograph_base::{Budget, Result, bail};
use ludograph_sudoku::Count;
use ludograph_sudoku::figure::{Color, Element, Point, Stroke};
use ludograph_sudoku::grid::symbol;
use ludograph_variants::{Cell, Kind, Rule, Search, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::hint::Hint;
use super::position::bit;
use super::reply::{Check, Clues, Description, Entries, HouseCells};
use crate::pasted::Pasted;

/// A puzzle is worth opening even if it is not solved by then.
const COUNTING_TIME: Duration = Duration::from_secs(1);

/// The variant's text, and what the player has entered.
#[derive(Deserialize)]
pub(crate) struct Request {
    text: Pasted,
    digits: Vec<u8>,
    notes: Vec<u32>,
}

impl Request {
    fn variant(&self) -> Result<Variant> {
        let variant: Variant = self.text.0.parse()?;
        let (side, area) = (variant.geometry().side(), variant.geometry().area());
        let is_too_high = self.digits.iter().any(|&digit| usize::from(digit) > side);
        if self.digits.len() != area || self.notes.len() != area || is_too_high {
            bail!("the entries do not fit a {side}x{side} grid");
        }
        Ok(variant)
    }
}

/// The rows, the columns, and the boxes or the regions of a jigsaw.
fn houses(variant: &Variant) -> Vec<HouseCells> {
    let geometry = variant.geometry();
    let house = |kind, cells: Vec<Cell>| HouseCells { kind, cells: indices(&cells) };
    let lines = (0..geometry.side()).flat_map(|at| {
        [house("row", geometry.row(at).collect()), house("column", geometry.column(at).collect())]
    });
    let boxes = if variant.has_boxes() { geometry.boxes() } else { Vec::new() };
    let regions = variant.regions().map(|cells| house("region", cells.into()));
    lines.chain(boxes.into_iter().map(|cells| house("box", cells))).chain(regions).collect()
}

fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// The pairs of cells that share a house, or a cage or other set of distinct digits.
fn distinct_pairs(variant: &Variant) -> Vec<[usize; 2]> {
    let is_distinct = |rule: &&Rule| {
        matches!(rule.kind, Kind::Distinct | Kind::Diagonal | Kind::Cage(_) | Kind::Renban)
    };
    let sets = variant.rules().iter().filter(is_distinct).map(|rule| indices(&rule.cells));
    let mut pairs = Vec::new();
    for cells in houses(variant).into_iter().map(|house| house.cells).chain(sets) {
        let later = |&a: &usize| cells.iter().filter(move |&&b| a < b).map(move |&b| [a, b]);
        pairs.extend(cells.iter().flat_map(later));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

pub(super) fn describe(text: &str, budget: &Budget) -> Result<Description> {
    let variant: Variant = text.parse()?;
    let (side, givens) = (variant.geometry().side(), variant.givens());
    let solutions = match Search::new(2, budget.at_most(COUNTING_TIME)).run(&variant).count {
        Count::Exact(0) => "none",
        Count::Exact(1) => "one",
        Count::Exact(_) | Count::AtLeast(2..) => "several",
        _ => "unknown",
    };
    let mut rules = Vec::new();
    for name in variant.rules().iter().map(|rule| rule.kind.name()) {
        rules.extend((!rules.contains(&name)).then_some(name));
    }
    // The figure ends with the givens, which the page draws by itself.
    let mut figure = variant.figure(None);
    figure.elements.truncate(figure.elements.len() - givens.iter().filter(|&&d| d != 0).count());
    let shapes = figure.elements.iter().map(shape).collect();
    let undrawn = variant.undrawn_clue().map(|name| format!("the {name} counts but is not drawn"));
    Ok(Description {
        text: text.trim().into(),
        r#box: [side; 2],
        symbols: (1..=side as u8).map(symbol).map(char::from).collect(),
        givens,
        allowed: variant.candidates().iter().map(|&mask| mask.into()).collect(),
        houses: houses(&variant),
        edges: [("box", distinct_pairs(&variant)), ("row", vec![]), ("column", vec![])].into(),
        solutions,
        remark: Vec::from_iter(variant.notes().into_iter().chain(undrawn)).join("; "),
        variant: Some(Clues { rules, shapes, margin: figure.margin }),
        ..Description::default()
    })
}

/// An SVG element, as its tag, its attributes and its text.
fn shape(element: &Element) -> Value {
    let paint = |color: Option<Color>| {
        color.map_or("none".into(), |[red, green, blue]| format!("rgb({red} {green} {blue})"))
    };
    let list = |points: &[Point]| Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}")));
    let (tag, mut attributes, fill, stroke, text) = match *element {
        Element::Line { ref points, stroke } => {
            ("polyline", json!({ "points": list(points).join(" ") }), None, Some(stroke), "")
        }
        Element::Polygon { ref points, fill } => {
            ("polygon", json!({ "points": list(points).join(" ") }), Some(fill), None, "")
        }
        Element::Circle { centre: [x, y], radius, fill, stroke } => {
            ("circle", json!({ "cx": x, "cy": y, "r": radius }), fill, stroke, "")
        }
        // Browsers space very small text badly, so it is set large and then scaled.
        Element::Text { centre: [x, y], size, color, ref text } => {
            let place = format!("translate({x} {y}) scale({})", size / 20.);
            let look = json!({ "transform": place, "font-size": 20, "color": paint(Some(color)) });
            ("text", look, Some(color), None, &**text)
        }
    };
    attributes["fill"] = paint(fill).into();
    if let Some(Stroke { color, width, is_dashed }) = stroke {
        attributes["stroke"] = paint(Some(color)).into();
        attributes["stroke-width"] = width.into();
        attributes["stroke-dasharray"] = if is_dashed { "0.08" } else { "none" }.into();
    }
    json!([tag, attributes, text])
}

/// A clue is judged once its cells are filled, and a rule for the whole grid once all are.
pub(crate) fn check(request: Request, _: &Budget) -> Result<Check> {
    let (variant, digits) = (request.variant()?, &request.digits);
    let mut open: Vec<u32> = variant.candidates().iter().map(|&mask| mask.into()).collect();
    for [a, b] in distinct_pairs(&variant) {
        open[a] &= !bit(digits[b]);
        open[b] &= !bit(digits[a]);
    }
    let is_decided = |rule: &Rule| match rule.kind {
        Kind::Unmarked(_) | Kind::FullRank { .. } | Kind::Indexer(_) => !digits.contains(&0),
        _ if rule.cells.is_empty() => !digits.contains(&0),
        _ => rule.cells.iter().all(|&cell| digits[usize::from(cell)] != 0),
    };
    let rules = variant.rules().iter();
    let broken: Vec<_> = rules.filter(|r| is_decided(r) && !variant.obeys(r, digits)).collect();
    let mut faulty: Vec<_> = (0..open.len()).filter(|&c| bit(digits[c]) & !open[c] != 0).collect();
    // The cells of a negative rule are those that it leaves alone.
    let clues = broken.iter().filter(|rule| !matches!(rule.kind, Kind::Unmarked(_)));
    faulty.extend(clues.flat_map(|rule| indices(&rule.cells)));
    faulty.sort_unstable();
    faulty.dedup();
    Ok(Check {
        conflicts: Vec::new(),
        faulty,
        broken: broken.first().map(|rule| rule.kind.name()),
        candidates: open.iter().zip(digits).map(|(&m, &d)| if d == 0 { m } else { 0 }).collect(),
        solved: variant.is_solved_by(digits),
    })
}

/// The digits that no solution keeps or, if there are none, a digit of a solution.
pub(crate) fn hint(request: Request, budget: &Budget) -> Result<Hint> {
    let mut variant = request.variant()?;
    let (side, Request { digits, notes, .. }) = (variant.geometry().side(), request);
    let solve = |variant: &Variant| {
        let outcome = Search::new(1, *budget).run(variant);
        match outcome.solution {
            None if outcome.count != Count::Exact(0) => bail!("no hint was found in time"),
            solution => Ok(solution),
        }
    };
    let Some(mut solution) = solve(&variant)? else { return Ok(Hint::no_solution()) };
    let mut wrong = Vec::new();
    for (cell, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        let mut narrower = variant.clone();
        narrower.restrict(cell as Cell, bit(digit) as u16);
        let agreeing =
            if solution.0[cell] == digit { Some(solution.clone()) } else { solve(&narrower)? };
        match agreeing {
            Some(other) => (variant, solution) = (narrower, other),
            None => wrong.push(cell),
        }
    }
    let entries = Entries { digits, notes };
    if !wrong.is_empty() {
        return Ok(Hint::wrong_digits(side, entries, wrong));
    }
    let pairs = distinct_pairs(&variant);
    let seen = |cell: usize| {
        pairs.iter().filter(move |pair| pair.contains(&cell)).map(move |[a, b]| a + b - cell)
    };
    let ruled_out = |&cell: &usize| {
        seen(cell).fold(0, |mask, other| mask | bit(entries.digits[other])).count_ones()
    };
    let blanks = (0..side * side).filter(|&cell| entries.digits[cell] == 0);
    let Some(cell) = blanks.rev().max_by_key(ruled_out) else { return Ok(Hint::solved()) };
    let digit = solution.0[cell];
    let grid = format!(
        "Hints for variants come from search, and give no reason. A solution has {} in {}.",
        char::from(symbol(digit)),
        super::hint::name(side, cell),
    );
    let after = Some(entries.placing(cell, digit, seen(cell)));
    Ok(Hint { title: "A digit".into(), grid, cells: vec![cell], after, ..Hint::default() })
}
