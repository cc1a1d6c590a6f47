//! A variant puzzle, which takes only rules that are well formed.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use ludograph_base::bits::BitSet;
use ludograph_base::{Result, bail};
use ludograph_sudoku::grid::symbol;

use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark, Rule};

/// A puzzle's size: each rule counts one, one more for each of its cells, and 64 more if it
/// concerns the whole grid.
const MAX_SIZE: usize = 10_000;

/// Some rules are solved by listing their cases, which above 9x9 can take a megabyte a rule.
const MAX_LISTED_RULES: usize = 128;

/// No clue is further from zero, so that no total overflows.
const MAX_CLUE: i32 = 100_000;

/// A square grid whose rows and columns hold each digit once, with further rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    geometry: Geometry,
    boxed: bool,
    candidates: Vec<u16>,
    rules: Vec<Rule>,
    /// What the puzzle's text holds that the rules here leave out.
    notes: Vec<String>,
    size: usize,
    listed_rules: usize,
}

/// The digits of a full grid, row by row. As text it has one symbol a cell: `1`-`9`, then `A`-`G`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution(pub Vec<u8>);

impl Variant {
    /// An empty grid, with the usual boxes if its size has any.
    pub fn new(geometry: Geometry) -> Self {
        let candidates = vec![geometry.all_digits(); geometry.area()];
        let boxed = geometry.shape().is_some();
        let (rules, notes) = (Vec::with_capacity(32), Vec::new());
        Self { geometry, boxed, candidates, rules, notes, size: 0, listed_rules: 0 }
    }

    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub fn has_boxes(&self) -> bool {
        self.boxed
    }

    pub fn remove_boxes(&mut self) {
        self.boxed = false;
    }

    /// The digits that each cell may hold; the lowest bit is digit 1.
    pub fn candidates(&self) -> &[u16] {
        &self.candidates
    }

    /// Leaves a cell only those of its candidates that are among `digits`.
    #[inline]
    pub fn restrict(&mut self, cell: Cell, digits: u16) {
        self.candidates[usize::from(cell)] &= digits;
    }

    pub(crate) fn set_candidates(&mut self, cell: Cell, digits: u16) {
        self.candidates[usize::from(cell)] = digits & self.geometry.all_digits();
    }

    /// Each cell's given digit, or 0.
    pub fn givens(&self) -> Vec<u8> {
        let given = |mask: &u16| if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 };
        self.candidates.iter().map(given).collect()
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Adds a rule, unless it makes no sense on these cells or the puzzle has grown too large.
    pub fn add(&mut self, kind: Kind, cells: Vec<Cell>) -> Result<()> {
        use Kind::*;
        let is_global = matches!(kind, Unmarked(_) | FullRank { .. }) || cells.is_empty();
        self.size += 1 + cells.len() + if is_global { 64 } else { 0 };
        if self.size > MAX_SIZE {
            bail!("a puzzle may have at most {MAX_SIZE} rules and cells of rules");
        }
        let listed = matches!(kind, Sandwich(_) | Lunchbox(_) | XSum(_) | Rellik(_) | Equality);
        self.listed_rules += usize::from(listed && self.geometry.side() > 9);
        if self.listed_rules > MAX_LISTED_RULES {
            bail!("above 9x9, a puzzle may have at most {MAX_LISTED_RULES} rules of this sort");
        }
        self.check_cells(&kind, &cells)?;
        self.check_clue(&kind, &cells)?;
        self.rules.push(Rule { kind, cells });
        Ok(())
    }

    /// Puts these regions in the place of the boxes, unless they are the boxes.
    pub(crate) fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<()> {
        regions.iter_mut().for_each(|region| region.sort());
        regions.sort();
        if regions == self.geometry.boxes() {
            return Ok(());
        }
        self.remove_boxes();
        regions
            .into_iter()
            .try_for_each(|region| self.add(Kind::Region, region))
            .map_err(|cause| cause.at("a region"))
    }

    /// Makes a cell's digit say in which column, or else row, the cell's own number stands.
    pub(crate) fn add_indexer(&mut self, cell: Cell, of_columns: bool) -> Result<()> {
        let (row, column) = self.geometry.position(cell);
        match of_columns {
            true => self.add(Kind::Indexer(column as i32 + 1), self.geometry.row(row).collect()),
            false => {
                self.add(Kind::Indexer(row as i32 + 1), self.geometry.column(column).collect())
            }
        }
    }

    /// Bans marks from every edge that does not already carry one that `exempts` it.
    pub(crate) fn add_negative(
        &mut self,
        marks: Vec<Mark>,
        exempts: impl Fn(Mark) -> bool,
    ) -> Result<()> {
        let marked = self
            .rules
            .iter()
            .filter(|rule| matches!(rule.kind, Kind::Marked(mark) if exempts(mark)));
        self.add(Kind::Unmarked(marks), marked.flat_map(|rule| rule.cells.clone()).collect())
    }

    /// What the puzzle's text holds besides its rules, and so may be missing from an answer.
    pub fn notes(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("; "))
    }

    pub(crate) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn note_prose(&mut self) {
        self.note("rules in prose were not read".into());
    }

    fn check_cells(&self, kind: &Kind, cells: &[Cell]) -> Result<()> {
        use Kind::*;
        const ANY: usize = usize::MAX;
        let side = self.geometry.side();
        let (fewest, most, may_repeat) = match *kind {
            NoTies | AntiKnight | AntiKing | AntiTaxicab | Windoku | DisjointSets
            | GlobalEntropy | GlobalMod | Flatmates => (0, 0, false),
            Unmarked(_) => (0, ANY, true),
            Marked(_) | Greater => (2, 2, false),
            Quad(_) => (4, 4, false),
            Region => (1, side, false),
            Diagonal
            | Sandwich(_)
            | XSum(_)
            | Skyscraper(_)
            | HiddenSkyscraper(_)
            | NumberedRoom(_)
            | Indexer(_)
            | FullRank { .. } => (side, side, false),
            Renban | Nabner | Rellik(_) | Equality | AtLeast(_) | Exactly(_) | CountingCircles => {
                (1, ANY, false)
            }
            Lunchbox(_) => (2, ANY, false),
            Arrow { bulb } => (bulb.saturating_add(1), ANY, true),
            DoubleArrow | ValueIndexing => (3, ANY, true),
            Between | Lockout(_) | CountDistinct => (2, ANY, true),
            _ => (1, ANY, true),
        };
        if !(fewest..=most).contains(&cells.len()) {
            let (bound, wanted) =
                if cells.len() < fewest { ("least", fewest) } else { ("most", most) };
            bail!("{} cells, but at {bound} {wanted} expected", cells.len());
        }
        if cells.iter().any(|&cell| usize::from(cell) >= self.geometry.area()) {
            bail!("a cell lies outside the grid");
        }
        if may_repeat { Ok(()) } else { self.check_no_repeat(cells) }
    }

    fn check_no_repeat(&self, cells: &[Cell]) -> Result<()> {
        let mut seen = BitSet::<4>::EMPTY;
        for &cell in cells {
            if seen.contains(cell.into()) {
                bail!("{} is listed twice", self.geometry.name(cell));
            }
            seen.insert(cell.into());
        }
        Ok(())
    }

    fn check_clue(&self, kind: &Kind, cells: &[Cell]) -> Result<()> {
        use Kind::*;
        let side = self.geometry.side() as i32;
        let digit = |&digit: &i32| within("digit", digit, 1..=side);
        let mark = |&(Mark::Difference(n) | Mark::Ratio(n) | Mark::Total(n)): &Mark| {
            within("clue", n, 0..=MAX_CLUE)
        };
        match kind {
            &(Cage(Some(n)) | LittleKiller(n) | Sandwich(n) | Lunchbox(n) | Whisper(n)) => {
                within("clue", n, 0..=MAX_CLUE)
            }
            &(XSum(n) | Skyscraper(n) | Rellik(n) | Lockout(n) | Modular(n)) => {
                within("clue", n, 1..=MAX_CLUE)
            }
            &SumLine { total, .. } => within("total", total, 1..=30),
            &FullRank { rank, .. } => within("rank", rank, 1..=4 * side),
            HiddenSkyscraper(n) | NumberedRoom(n) | Indexer(n) => digit(n),
            Quad(digits) | AtLeast(digits) => digits.iter().try_for_each(digit),
            Exactly(counts) => counts.iter().try_for_each(|count| digit(&count.0)),
            Marked(one) => mark(one),
            Unmarked(marks) => marks.iter().try_for_each(mark),
            Sum { weights, .. } if weights.len() != cells.len() => {
                bail!("{} weights for {} cells", weights.len(), cells.len())
            }
            Sum { total, weights } => {
                within("total", *total, -MAX_CLUE..=MAX_CLUE)?;
                weights.iter().try_for_each(|&weight| within("weight", weight, -100..=100))
            }
            Arrow { bulb } if !(1..=3).contains(bulb) => bail!("a bulb has 1 to 3 cells"),
            EqualSums(lengths)
                if lengths.contains(&0) || lengths.iter().sum::<usize>() != cells.len() =>
            {
                bail!("every group needs a cell")
            }
            &SameValues(parts) if !cells.len().is_multiple_of(parts) => {
                bail!("{} cells do not make {parts} equal parts", cells.len())
            }
            SameValues(parts) => {
                cells.chunks(cells.len() / parts).try_for_each(|part| self.check_no_repeat(part))
            }
            GlobalEntropy | GlobalMod | Flatmates if side != 9 => bail!("it needs a 9x9 grid"),
            _ => Ok(()),
        }
    }

    /// The pieces into which the borders of boxes cut a line, or those of jigsaw regions if there
    /// are no boxes.
    pub(crate) fn cut_at_borders<'a>(&self, line: &'a [Cell]) -> Vec<&'a [Cell]> {
        let region = |cell: &Cell| match self.geometry.shape().filter(|_| self.boxed) {
            Some(shape) => Some(shape.box_of(usize::from(*cell))),
            None => self.regions().position(|region| region.contains(cell)),
        };
        line.chunk_by(|a, b| region(a) == region(b)).collect()
    }

    /// The jigsaw regions.
    pub fn regions(&self) -> impl Iterator<Item = &[Cell]> {
        self.rules.iter().filter(|rule| rule.kind == Kind::Region).map(|rule| &rule.cells[..])
    }
}

fn within(what: &str, number: i32, range: RangeInclusive<i32>) -> Result<()> {
    if !range.contains(&number) {
        bail!("the {what} {number} is not from {} to {}", range.start(), range.end());
    }
    Ok(())
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&digit| f.write_char(symbol(digit).into()))
    }
}
