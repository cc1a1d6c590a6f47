//! The strings of sigh's Interactive Sudoku Solver, such as `.Cage~10~R1C1~R1C2.~R5C5_7`.
//!
//! An item starts with `.` and each of its arguments with `~`.

use std::borrow::Cow;

use ludograph_base::{Error, Result, bail, excerpt};

use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark};
use crate::variant::Variant;

/// Whether a text that starts with a dot has a rule's name or a cell where a plain puzzle has
/// digits.
pub(super) fn is_likely(text: &str) -> bool {
    let Some(first) = text.strip_prefix('.') else { return false };
    let first = first.trim_start_matches(['.', ' ']).as_bytes();
    let (name, rest) = first.split_at(first.iter().take_while(|c| c.is_ascii_alphabetic()).count());
    let is_capitalised = name.first().is_some_and(u8::is_ascii_uppercase);
    match rest.trim_ascii_start() {
        [b'~', b'R' | b'r', _, b'C' | b'c', ..] => true,
        [b'~', ..] => is_capitalised && name.len() > 1,
        [] | [b'.', ..] => {
            let small = name.iter().filter(|letter| letter.is_ascii_lowercase()).count();
            is_capitalised && small >= 5 || name == b"Or" && text.contains('~')
        }
        _ => false,
    }
}

pub(super) fn read(text: &str) -> Result<Variant> {
    let text = match text.bytes().fold(false, |any, byte| any | !byte.is_ascii_graphic()) {
        true => Cow::Owned(text.replace(char::is_whitespace, "")),
        false => Cow::Borrowed(text),
    };
    let mut reader = Reader {
        variant: Variant::new(geometry(&text)?),
        placed: Vec::new(),
        negatives: Vec::new(),
        ties: "only-unclued",
    };
    let mut words = Vec::with_capacity(32);
    let mut start = 0;
    for end in memchr::memchr2_iter(b'.', b'~', text.as_bytes()).chain([text.len()]) {
        words.push(&text[start..end]);
        start = end + 1;
        if text.as_bytes().get(end) != Some(&b'~') {
            match reader.item(words[0], &words[1..]) {
                Ok(true) => words.clear(),
                Ok(false) => bail!("the rule {} is not supported", excerpt(words[0])),
                Err(cause) => return Err(cause.at(excerpt(&format!(".{}", words.join("~"))))),
            }
        }
    }
    reader.finish()
}

fn geometry(text: &str) -> Result<Geometry> {
    let mut found = None;
    for (at, name) in text.match_indices(".Shape~") {
        let spec = text[at + name.len()..].split('.').next().unwrap_or_default();
        let (size, digits) = spec.split_once('~').unwrap_or((spec, ""));
        let side = size.split_once('x').filter(|(a, b)| a == b).and_then(|(a, _)| a.parse().ok());
        let is_usual = |side: &usize| {
            digits.is_empty() || digits.trim_start_matches("1-").parse() == Ok(*side)
        };
        let Some(side) = side.filter(is_usual) else {
            bail!(
                "the Shape {} is not supported: only square grids with digits from 1",
                excerpt(spec)
            );
        };
        if found.replace(side).is_some_and(|earlier| earlier != side) {
            bail!("the string has two different shapes");
        }
    }
    Geometry::new(found.unwrap_or(9))
}

struct Reader<'a> {
    variant: Variant,
    /// The clues that a later one of the same name, in the same place, replaces.
    placed: Vec<(&'a str, Kind, Vec<Cell>)>,
    /// The marks of which all are given.
    negatives: Vec<[Mark; 2]>,
    ties: &'a str,
}

impl<'a> Reader<'a> {
    /// Reads one item. Returns whether its name is known.
    fn item(&mut self, name: &'a str, arguments: &[&'a str]) -> Result<bool> {
        use Kind::*;
        let geometry = self.variant.geometry();
        let (&first, rest) = arguments.split_first().unwrap_or((&"", &[]));
        let (kind, cells) = match name {
            "Cage" if first.is_empty() => (Cage(None), rest),
            "Cage" => (Cage(Some(number(first)?).filter(|&total| total != 0)), rest),
            "AllDifferent" => (Distinct, arguments),
            "Arrow" => (Arrow { bulb: 1 }, arguments),
            "DoubleArrow" => (DoubleArrow, arguments),
            "RegionSumLine" => (RegionSumLine, arguments),
            "Zipper" => (Zipper, arguments),
            "Thermo" => (Thermo, arguments),
            "Renban" => (Renban, arguments),
            "Palindrome" => (Palindrome, arguments),
            "Between" => (Between, arguments),
            "Entropic" if geometry.side() != 9 => bail!("it needs a 9x9 grid"),
            "Entropic" => (Entropic, arguments),
            "CountingCircles" => (CountingCircles, arguments),
            "CountDistinct" => (CountDistinct, arguments),
            "EqualityCage" => (Equality, arguments),
            "ValueIndexing" => (ValueIndexing, arguments),
            "Whisper" if first.starts_with(['R', 'r']) => (Whisper(5), arguments),
            "Whisper" => (Whisper(number(first)?), rest),
            "Lockout" => (Lockout(number(first)?), rest),
            "Modular" => (Modular(number(first)?), rest),
            "Lunchbox" => (Lunchbox(number(first)?), rest),
            "RellikCage" => (Rellik(number(first)?), rest),
            "SameValues" => (SameValues(number(first)?), rest),
            "ContainAtLeast" => (AtLeast(numbers(first)?), rest),
            "ContainExact" => {
                let digits = numbers(first)?;
                let times = |digit| digits.iter().filter(|&&other| other == digit).count();
                let mut listed = digits.clone();
                listed.sort();
                listed.dedup();
                (Exactly(listed.into_iter().take(17).map(|d| (d, times(d))).collect()), rest)
            }
            "LookAndSay" => (Exactly(look_and_say(first)?), rest),
            "SumLine" => {
                let line = rest.strip_suffix(&["LOOP"]);
                (SumLine { total: number(first)?, closed: line.is_some() }, line.unwrap_or(rest))
            }
            "Sum" => match first.split_once("_=_") {
                Some((total, each)) => {
                    (Sum { total: number(total)?, weights: numbers(each)? }, rest)
                }
                None => (Sum { total: number(first)?, weights: vec![1; rest.len()] }, rest),
            },
            "AntiKnight" => (AntiKnight, arguments),
            "AntiKing" => (AntiKing, arguments),
            "AntiTaxicab" => (AntiTaxicab, arguments),
            "AntiConsecutive" if arguments.is_empty() => (Unmarked(vec![Mark::WHITE]), arguments),
            "Windoku" => (Windoku, arguments),
            "DisjointSets" => (DisjointSets, arguments),
            "GlobalEntropy" => (GlobalEntropy, arguments),
            "GlobalMod" => (GlobalMod, arguments),
            "DutchFlatmates" => (Flatmates, arguments),
            _ => return self.other_item(name, arguments),
        };
        self.variant.add(kind, cells_of(geometry, cells)?)?;
        Ok(true)
    }

    /// Reads an item that is not simply one rule and its cells.
    fn other_item(&mut self, name: &'a str, arguments: &[&'a str]) -> Result<bool> {
        use Kind::*;
        let geometry = self.variant.geometry();
        match (name, arguments) {
            ("" | "Given", _) => arguments.iter().try_for_each(|given| self.given(given))?,
            // The shape has been read, and a priority only steers the search of ISS.
            ("Shape", [_, ..]) | ("SearchPriority", _) => {}
            ("NoBoxes", []) => self.variant.remove_boxes(),
            ("Jigsaw", [.., layout]) => self.jigsaw(layout.as_bytes())?,
            ("Diagonal", &[slope @ ("1" | "-1")]) => {
                self.variant.add(Diagonal, geometry.diagonal(slope == "1"))?
            }
            ("WhiteDot", _) => self.adjacent(Marked(Mark::WHITE), arguments)?,
            ("BlackDot", _) => self.adjacent(Marked(Mark::BLACK), arguments)?,
            ("X", _) => self.adjacent(Marked(Mark::X), arguments)?,
            ("V", _) => self.adjacent(Marked(Mark::V), arguments)?,
            ("GreaterThan", _) => self.adjacent(Greater, arguments)?,
            ("StrictKropki", []) => self.negatives.push([Mark::WHITE, Mark::BLACK]),
            ("StrictXV", []) => self.negatives.push([Mark::X, Mark::V]),
            ("FullRankTies", &[ties @ ("any" | "none" | "only-unclued")]) => self.ties = ties,
            ("PillArrow", [bulb, cells @ ..]) => {
                let (bulb, mut cells) = (number::<usize>(bulb)?, cells_of(geometry, cells)?);
                cells.get_mut(..bulb).unwrap_or_default().sort();
                self.variant.add(Arrow { bulb }, cells)?
            }
            ("EqualSum", _) => {
                let groups = arguments.split(|&word| word == "-");
                let cells = cells_of(geometry, &groups.clone().collect::<Vec<_>>().concat())?;
                self.variant.add(EqualSums(groups.map(<[_]>::len).collect()), cells)?
            }
            ("Indexing", &[way @ ("C" | "R"), ref cells @ ..]) => {
                for cell in cells_of(geometry, cells)? {
                    self.variant.add_indexer(cell, way == "C")?;
                }
            }
            ("Quad", [corner, digits @ ..]) => {
                let Some(block) = geometry.block(cell(geometry, corner)?) else {
                    bail!("the block does not fit the grid");
                };
                let digits = digits.iter().map(|digit| number(digit)).collect::<Result<_>>()?;
                self.place(name, Quad(digits), block.into())
            }
            ("LittleKiller", [total, first]) => {
                let diagonal = little_killer(geometry, cell(geometry, first)?)?;
                self.place(name, LittleKiller(number(total)?), diagonal)
            }
            ("Sandwich", [total, at]) => {
                self.place(name, Sandwich(number(total)?), line(geometry, at)?)
            }
            ("XSum", _) => self.outside(name, XSum, arguments)?,
            ("Skyscraper", _) => self.outside(name, Skyscraper, arguments)?,
            ("HiddenSkyscraper", _) => self.outside(name, HiddenSkyscraper, arguments)?,
            ("NumberedRoom", _) => self.outside(name, NumberedRoom, arguments)?,
            ("FullRank", _) => {
                self.outside(name, |rank| FullRank { rank, may_tie: false }, arguments)?
            }
            (
                "Shape" | "NoBoxes" | "Jigsaw" | "Diagonal" | "StrictKropki" | "StrictXV"
                | "FullRankTies" | "PillArrow" | "Indexing" | "Quad" | "LittleKiller" | "Sandwich"
                | "AntiConsecutive",
                _,
            ) => bail!("these are not the rule's arguments"),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads `R1C1_5`, or `R1C1_1_3_5` for several candidates.
    fn given(&mut self, given: &str) -> Result<()> {
        let geometry = self.variant.geometry();
        let Some((place, digits)) = given.split_at_checked(4) else {
            bail!("{} is no given such as R1C1_5", excerpt(given));
        };
        let mask = match digits.as_bytes() {
            &[b'_', digit @ b'1'..=b'9'] => geometry.mask_of([i32::from(digit - b'0')])?,
            [b'_', ..] => geometry.mask_of(numbers(&digits[1..])?)?,
            _ => bail!("{} is no given such as R1C1_5", excerpt(given)),
        };
        self.variant.restrict(cell(geometry, place)?, mask);
        Ok(())
    }

    /// One label may have any number of cells. Those belong to no region.
    fn jigsaw(&mut self, layout: &[u8]) -> Result<()> {
        let geometry = self.variant.geometry();
        if layout.len() != geometry.area() || !layout.is_ascii() {
            bail!("{} labels, {} expected", layout.len(), geometry.area());
        }
        let (mut regions, mut numbers) = (Vec::with_capacity(geometry.side()), [u8::MAX; 128]);
        for (cell, &label) in geometry.cells().zip(layout) {
            let number = &mut numbers[usize::from(label)];
            if *number == u8::MAX {
                *number = regions.len() as u8;
                regions.push(Vec::with_capacity(geometry.side()));
            }
            regions[usize::from(*number)].push(cell);
        }
        let labels = regions.len();
        regions.retain(|region| region.len() == geometry.side());
        if labels > regions.len() + 1 {
            bail!("the regions do not have {} cells each", geometry.side());
        }
        regions.into_iter().try_for_each(|region| self.variant.add(Kind::Region, region))
    }

    /// Marks every two of the cells that share an edge, in the order in which they are listed.
    fn adjacent(&mut self, kind: Kind, cells: &[&str]) -> Result<()> {
        let (geometry, before) = (self.variant.geometry(), self.variant.rules().len());
        let cells = cells_of(geometry, cells)?;
        if cells.len() > geometry.area() {
            bail!("it lists more cells than the grid has");
        }
        for (index, &a) in cells.iter().enumerate() {
            let later = cells[index + 1..].iter().filter(|&&b| geometry.distance(a, b) == 1);
            later.into_iter().try_for_each(|&b| self.variant.add(kind.clone(), vec![a, b]))?;
        }
        if self.variant.rules().len() == before {
            bail!("no two of its cells share an edge");
        }
        Ok(())
    }

    /// Reads a row or column, and a clue or nothing for each of its ends.
    fn outside(&mut self, name: &'a str, kind: fn(i32) -> Kind, arguments: &[&str]) -> Result<()> {
        let ([at, clues @ ..], 2..=3) = (arguments, arguments.len()) else {
            bail!("expected a row or column and one or two clues");
        };
        let mut cells = line(self.variant.geometry(), at)?;
        for clue in clues {
            if !clue.is_empty() {
                self.place(name, kind(number(clue)?), cells.clone());
            }
            cells.reverse();
        }
        Ok(())
    }

    fn place(&mut self, name: &'a str, kind: Kind, cells: Vec<Cell>) {
        self.placed.retain(|earlier| (earlier.0, &earlier.2) != (name, &cells));
        self.placed.push((name, kind, cells));
    }

    fn finish(mut self) -> Result<Variant> {
        for (name, mut kind, cells) in self.placed {
            if let Kind::FullRank { may_tie, .. } = &mut kind {
                *may_tie = self.ties == "any";
            }
            self.variant.add(kind, cells).map_err(|cause| cause.at(name))?;
        }
        if self.ties == "none" {
            self.variant.add(Kind::NoTies, Vec::new())?;
        }
        for marks in self.negatives {
            self.variant.add_negative(marks.into(), |mark| marks.contains(&mark))?;
        }
        Ok(self.variant)
    }
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| Error::new(format_args!("{} is not a whole number", excerpt(word))))
}

fn numbers(words: &str) -> Result<Vec<i32>> {
    words.split('_').map(number).collect()
}

/// Reads pairs of a count and a digit: `2305` is two 3s and no 5.
fn look_and_say(clue: &str) -> Result<Vec<(i32, usize)>> {
    let (pairs, rest) = clue.as_bytes().as_chunks();
    if pairs.is_empty() || !rest.is_empty() || !clue.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!("the clue is not pairs of a count and a digit");
    }
    Ok(pairs.iter().map(|[times, digit]| ((digit - b'0').into(), (times - b'0').into())).collect())
}

/// A row or column counted from 0. It is written from 1, with `a` to `g` for 10 to 16.
#[inline]
fn coordinate(symbol: u8) -> Option<usize> {
    (char::from(symbol).to_digit(17)? as usize).checked_sub(1)
}

#[inline]
fn cell(geometry: Geometry, word: &str) -> Result<Cell> {
    if let [b'R' | b'r', row, b'C' | b'c', column] = *word.as_bytes()
        && let (Some(row), Some(column)) = (coordinate(row), coordinate(column))
        && let Some(cell) = geometry.cell(row, column)
    {
        return Ok(cell);
    }
    bail!("{} is no cell of the grid", excerpt(word))
}

fn cells_of(geometry: Geometry, words: &[&str]) -> Result<Vec<Cell>> {
    let mut cells = Vec::with_capacity(words.len());
    for word in words {
        cells.push(cell(geometry, word)?);
    }
    Ok(cells)
}

/// Reads `R3` or `C3`.
fn line(geometry: Geometry, word: &str) -> Result<Vec<Cell>> {
    let index = word.get(1..).and_then(|index| match index.as_bytes() {
        &[symbol] => coordinate(symbol),
        _ => index.parse::<usize>().ok()?.checked_sub(1),
    });
    match (word.as_bytes().first(), index.filter(|&index| index < geometry.side())) {
        (Some(b'R' | b'r'), Some(row)) => Ok(geometry.row(row).collect()),
        (Some(b'C' | b'c'), Some(column)) => Ok(geometry.column(column).collect()),
        _ => bail!("{} is no row or column of the grid", excerpt(word)),
    }
}

/// The diagonal of a little killer, whose direction follows from the edge that it starts at.
fn little_killer(geometry: Geometry, first: Cell) -> Result<Vec<Cell>> {
    let ((row, column), last) = (geometry.position(first), geometry.side() - 1);
    let direction = match () {
        _ if column == 0 && row < last => (1, 1),
        _ if row == 0 => (1, -1),
        _ if column == last && row < last => (-1, -1),
        _ if row == last && (1..last).contains(&column) => (-1, 1),
        _ => bail!("no diagonal starts at {}", geometry.name(first)),
    };
    Ok(geometry.ray(first, direction))
}
