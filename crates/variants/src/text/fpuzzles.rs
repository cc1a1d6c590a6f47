//! The JSON of f-puzzles, with the keys that David Clamage's extension adds.

use ludograph_base::{Result, bail, excerpt};
use serde_json::Value;

use super::values::{Object, flag, grid, is_blank, list, number, numbers, quote};
use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark};
use crate::variant::Variant;

/// The keys of what is only drawn.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys that say nothing of the rules.
const REMARKS: [&str; 13] = [
    "id",
    "title",
    "author",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "successMessage",
    "msgcorrect",
    "size",
    "grid",
];

pub(super) fn read(puzzle: &Object) -> Result<Variant> {
    let get = |key: &str| puzzle.get(key).unwrap_or(&Value::Null);
    let (cells, side) = grid(get("grid"))?;
    if number(get("size"))?.is_some_and(|size| size as usize != side) {
        bail!("the size is {}, but the grid has {side} rows", get("size"));
    }
    let mut reader =
        Reader { geometry: Geometry::new(side)?, variant: Variant::new(Geometry::new(side)?) };
    reader.grid(&cells).map_err(|cause| cause.at("grid"))?;
    for (key, value) in puzzle.iter().filter(|(_, value)| !is_blank(value)) {
        let is_read_later = ["ruleset", "negative", "nonconsecutive"].contains(&key.as_str());
        if !is_read_later
            && !DRAWINGS.iter().chain(&REMARKS).any(|known| known == key)
            && !reader.rule(key, value).map_err(|cause| cause.at(excerpt(key)))?
        {
            bail!("the rule {} is not supported", excerpt(key));
        }
    }
    reader.negatives(flag(get("nonconsecutive"))?, list(get("negative"))?)?;

    let mut variant = reader.variant;
    let mut ignored = Vec::new();
    for key in DRAWINGS {
        let count = list(get(key))?.iter().filter(|drawing| !shows_a_rule(puzzle, drawing)).count();
        ignored.extend(
            (count > 0).then(|| format!("{count} {key}{}", if count > 1 { "s" } else { "" })),
        );
    }
    if !ignored.is_empty() {
        variant.note(format!("ignored drawings: {}", ignored.join(", ")));
    }
    if !is_blank(get("ruleset")) {
        variant.note_prose();
    }
    Ok(variant)
}

/// The extension draws each of its rules again, for programs that do not know them.
fn shows_a_rule(puzzle: &Object, drawing: &Value) -> bool {
    let has = |key: &str| puzzle.get(key).is_some_and(|entries| !is_blank(entries));
    match drawing["fromConstraint"].as_str() {
        Some(name) => match name.replace(' ', "").to_lowercase() {
            name if name.ends_with("whispers") => has("whispers"),
            name => has(&name) || has(name.trim_end_matches('s')),
        },
        None => {
            drawing["isNewConstraint"] == true
                && (has("whispers") || has("renban") || has("regionsumline"))
        }
    }
}

struct Reader {
    geometry: Geometry,
    variant: Variant,
}

impl Reader {
    fn grid(&mut self, entries: &[&Value]) -> Result<()> {
        let geometry = self.geometry;
        let mut regions = std::collections::BTreeMap::<i32, Vec<Cell>>::new();
        for (cell, entry) in geometry.cells().zip(entries) {
            // A value that is not given is a player's entry.
            let mut digits = numbers(&entry["givenPencilMarks"])?;
            if flag(&entry["given"])?
                && let Some(digit) = number(&entry["value"])?
            {
                digits = vec![digit];
            }
            if !digits.is_empty() {
                self.variant.restrict(cell, geometry.mask_of(digits)?);
            }
            if let Some(parity) = entry["parity"].as_str() {
                self.parity(cell, &parity.to_lowercase());
            }
            // A grid with no boxes has its rows for regions, and `null` puts a cell in none.
            let usual = geometry
                .shape()
                .map_or(geometry.position(cell).0, |shape| shape.box_of(cell.into()));
            if let Some(region) = entry.get("region").map_or(Ok(Some(usual as i32)), number)? {
                regions.entry(region).or_default().push(cell);
            }
        }
        self.variant.set_regions(regions.into_values().collect())
    }

    fn parity(&mut self, cell: Cell, parity: &str) {
        const ODD: u16 = 0x5555;
        match parity {
            "odd" => self.variant.restrict(cell, ODD),
            "even" => self.variant.restrict(cell, !ODD),
            _ => {}
        }
    }

    /// Reads all that stands under one key. Returns whether the key is known.
    fn rule(&mut self, key: &str, value: &Value) -> Result<bool> {
        let (kind, cells) = match key {
            "diagonal+" | "diagonal-" => {
                (Kind::Diagonal, self.geometry.diagonal(key == "diagonal+"))
            }
            "antiknight" => (Kind::AntiKnight, Vec::new()),
            "antiking" => (Kind::AntiKing, Vec::new()),
            "disjointgroups" if !self.variant.has_boxes() => bail!("it needs the usual boxes"),
            "disjointgroups" => (Kind::DisjointSets, Vec::new()),
            "maximum" | "minimum" => return self.extremes(key == "maximum", value).map(|()| true),
            _ => {
                let Some(entries) = value.as_array() else { return Ok(false) };
                for entry in entries {
                    if !self.line_rule(key, entry)? && !self.clue(key, entry)? {
                        return Ok(false);
                    }
                }
                return Ok(true);
            }
        };
        if flag(value)? {
            self.variant.add(kind, cells)?;
        }
        Ok(true)
    }

    fn line_rule(&mut self, key: &str, entry: &Value) -> Result<bool> {
        use Kind::*;
        let half = self.geometry.side().div_ceil(2) as i32;
        let kind = match key {
            "thermometer" => Thermo,
            "slowthermometer" => SlowThermo,
            "whispers" => Whisper(number(&entry["value"])?.unwrap_or(half)),
            "renban" => Renban,
            "nabner" => Nabner,
            "palindrome" => Palindrome,
            "betweenline" => Between,
            "lockout" => Lockout(number(&entry["value"])?.unwrap_or(4)),
            "modularline" => Modular(3),
            "entropicline" => Entropic,
            "regionsumline" => RegionSumLine,
            "zipperline" => Zipper,
            "doublearrow" => DoubleArrow,
            _ => return Ok(false),
        };
        for line in self.lines(entry)? {
            let mut cells = self.cells(line)?;
            // These lines are sets, and one that is drawn as a loop or a fork passes a cell twice.
            if matches!(kind, Renban | Nabner) {
                let mut seen = [false; 256];
                cells.retain(|&cell| !std::mem::replace(&mut seen[usize::from(cell)], true));
            }
            if cells.len() > 1 {
                self.variant.add(kind.clone(), cells)?;
            }
        }
        Ok(true)
    }

    fn clue(&mut self, key: &str, entry: &Value) -> Result<bool> {
        use Kind::*;
        let (cells, value) = (|| self.cells(&entry["cells"]), &entry["value"]);
        let outside = |kind: fn(i32) -> Kind| -> Result<_> {
            Ok((number(value)?.map(kind), self.view(&entry["cell"])?))
        };
        // A clue whose number is missing asks nothing.
        let (kind, cells) = match key {
            "killercage" => (Some(Cage(number(value)?.filter(|&total| total != 0))), cells()?),
            "extraregion" => (Some(Distinct), cells()?),
            "littlekillersum" => (number(value)?.map(LittleKiller), cells()?),
            "difference" => (Some(Marked(Mark::Difference(number(value)?.unwrap_or(1)))), cells()?),
            "ratio" => (Some(Marked(Mark::Ratio(number(value)?.unwrap_or(2)))), cells()?),
            "xv" => match value.as_str() {
                Some("X" | "x") => (Some(Marked(Mark::X)), cells()?),
                Some("V" | "v") => (Some(Marked(Mark::V)), cells()?),
                _ if is_blank(value) => return Ok(true),
                _ => bail!("{} is neither X nor V", quote(value)),
            },
            "quadruple" => (Some(Quad(numbers(&entry["values"])?)), cells()?),
            "sandwichsum" => outside(Sandwich)?,
            "skyscraper" => outside(Skyscraper)?,
            "xsum" => outside(XSum)?,
            _ => return self.compound_clue(key, entry),
        };
        kind.map_or(Ok(()), |kind| self.variant.add(kind, cells)).map(|()| true)
    }

    /// Reads a clue that is not one rule.
    fn compound_clue(&mut self, key: &str, entry: &Value) -> Result<bool> {
        match key {
            "odd" | "even" => self.parity(self.cell(&entry["cell"])?, key),
            "arrow" => {
                let mut bulb = self.cells(&entry["cells"])?;
                bulb.sort();
                // The first cell of a line lies in the bulb.
                for line in self.lines(entry)? {
                    if let [_, shaft @ ..] = &self.cells(line)?[..]
                        && !shaft.is_empty()
                    {
                        self.variant
                            .add(Kind::Arrow { bulb: bulb.len() }, [&bulb, shaft].concat())?;
                    }
                }
            }
            "clone" => {
                let (cells, clones) =
                    (self.cells(&entry["cells"])?, self.cells(&entry["cloneCells"])?);
                if cells.len() != clones.len() {
                    bail!("{} cells have {} clones", cells.len(), clones.len());
                }
                for (cell, clone) in cells.into_iter().zip(clones) {
                    self.variant.add(Kind::SameValues(2), vec![cell, clone])?;
                }
            }
            "columnindexer" | "rowindexer" => {
                for cell in self.cells(&entry["cells"])? {
                    self.variant.add_indexer(cell, key == "columnindexer")?;
                }
            }
            "boxindexer" if !self.variant.has_boxes() => bail!("it needs the usual boxes"),
            "boxindexer" => {
                let (marked, boxes) = (self.cells(&entry["cells"])?, self.geometry.boxes());
                for cells in boxes {
                    for (place, _) in (1..).zip(&cells).filter(|(_, cell)| marked.contains(cell)) {
                        self.variant.add(Kind::Indexer(place), cells.clone())?;
                    }
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A maximum or minimum is compared with those of its neighbours that are not one too.
    fn extremes(&mut self, is_maximum: bool, entries: &Value) -> Result<()> {
        let marked = list(entries)?.iter().map(|entry| self.cell(&entry["cell"]));
        let marked = marked.collect::<Result<std::collections::BTreeSet<Cell>>>()?;
        for &cell in &marked {
            for other in self.geometry.neighbors(cell).filter(|other| !marked.contains(other)) {
                let pair = if is_maximum { [cell, other] } else { [other, cell] };
                self.variant.add(Kind::Greater, pair.into())?;
            }
        }
        Ok(())
    }

    /// A dot of either colour exempts its pair from both rules about dots.
    fn negatives(&mut self, nonconsecutive: bool, keys: &[Value]) -> Result<()> {
        let is_dot = |mark| !matches!(mark, Mark::Total(_));
        if nonconsecutive {
            self.variant.add_negative(vec![Mark::WHITE], is_dot)?;
        }
        for key in keys {
            match key.as_str() {
                Some("xv") => {
                    self.variant.add_negative(vec![Mark::X, Mark::V], |mark| !is_dot(mark))?
                }
                Some("ratio") => {
                    let mut ratios = Vec::new();
                    for rule in self.variant.rules() {
                        if let Kind::Marked(mark @ Mark::Ratio(_)) = rule.kind
                            && !ratios.contains(&mark)
                        {
                            ratios.push(mark);
                        }
                    }
                    ratios.extend(ratios.is_empty().then_some(Mark::BLACK));
                    self.variant.add_negative(ratios, is_dot)?
                }
                Some("foglight") => {}
                _ => bail!("the negative rule {} is not supported", quote(key)),
            }
        }
        Ok(())
    }

    fn lines<'a>(&self, entry: &'a Value) -> Result<&'a [Value]> {
        match entry.get("lines") {
            Some(lines) => list(lines),
            None => bail!("an entry has no lines"),
        }
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>> {
        list(names)?.iter().map(|name| self.cell(name)).collect()
    }

    fn cell(&self, name: &Value) -> Result<Cell> {
        let within = |(row, column): (usize, usize)| {
            self.geometry.cell(row.checked_sub(1)?, column.checked_sub(1)?)
        };
        match position(name).and_then(within) {
            Some(cell) => Ok(cell),
            None => bail!("{} is no cell of the grid", quote(name)),
        }
    }

    /// The row or column that a clue outside the grid looks along, nearest cell first.
    fn view(&self, name: &Value) -> Result<Vec<Cell>> {
        let (geometry, far) = (self.geometry, self.geometry.side() + 1);
        Ok(match position(name).filter(|&(row, column)| row.max(column) <= far) {
            Some((row @ 1.., 0)) if row < far => geometry.row(row - 1).collect(),
            Some((0, column @ 1..)) if column < far => geometry.column(column - 1).collect(),
            Some((row @ 1.., column)) if row < far && column == far => {
                geometry.row(row - 1).rev().collect()
            }
            Some((row, column @ 1..)) if row == far && column < far => {
                geometry.column(column - 1).rev().collect()
            }
            _ => bail!("{} is not beside a row or column", quote(name)),
        })
    }
}

/// The two numbers of `R10C3`.
fn position(name: &Value) -> Option<(usize, usize)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}
