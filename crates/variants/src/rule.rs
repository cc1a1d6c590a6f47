//! The rules that a variant may have.

use crate::geometry::Cell;

/// One clue, or one rule for the whole grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub kind: Kind,
    /// A line's cells are in order. A clue outside the grid has its row or column, nearest cell
    /// first. A rule for the whole grid has none.
    pub cells: Vec<Cell>,
}

/// What a sign on the edge between two cells says of their digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A white dot: they differ by this much.
    Difference(i32),
    /// A black dot: one is this many times the other.
    Ratio(i32),
    /// An X or a V: they have this total.
    Total(i32),
}

impl Mark {
    pub const WHITE: Self = Self::Difference(1);
    pub const BLACK: Self = Self::Ratio(2);
    pub const X: Self = Self::Total(10);
    pub const V: Self = Self::Total(5);

    /// Whether the two digits may be the same.
    pub(crate) fn allows_doubles(self) -> bool {
        matches!(self, Self::Difference(0) | Self::Ratio(1) | Self::Total(_))
    }

    pub(crate) fn fits(self, a: i32, b: i32) -> bool {
        match self {
            Self::Difference(difference) => (a - b).abs() == difference,
            Self::Ratio(ratio) => a == b * ratio || b == a * ratio,
            Self::Total(total) => a + b == total,
        }
    }
}

/// What a rule asks of its cells. Digits may repeat unless they are said to be distinct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The digits are distinct.
    Distinct,
    /// A jigsaw piece, whose digits are distinct.
    Region,
    /// A long diagonal, whose digits are distinct.
    Diagonal,
    /// Distinct digits, with this total if there is one. A cell listed twice counts twice.
    Cage(Option<i32>),
    /// A diagonal with this total.
    LittleKiller(i32),
    /// The digits, each times its weight, have this total.
    Sum { total: i32, weights: Vec<i32> },
    /// The first `bulb` cells spell the total of the others in decimal.
    Arrow { bulb: usize },
    /// The two ends have the same total as the cells between them.
    DoubleArrow,
    /// The cells form groups of these lengths, which all have the same total.
    EqualSums(Vec<usize>),
    /// The borders of regions cut the line into pieces of equal total.
    RegionSumLine,
    /// Cells equally far from the middle have the same total, which a middle cell equals.
    Zipper,
    /// The line can be cut into runs that each have this total. A closed line has no fixed start.
    SumLine { total: i32, closed: bool },
    /// The digits rise.
    Thermo,
    /// The digits never fall.
    SlowThermo,
    /// Neighbours on the line differ by at least this much.
    Whisper(i32),
    /// Distinct digits that form an unbroken run, in any order.
    Renban,
    /// Distinct digits, of which no two are consecutive.
    Nabner,
    /// The line reads the same from both ends.
    Palindrome,
    /// The inner digits lie strictly between those at the ends.
    Between,
    /// The ends differ by at least this much, and the inner digits lie strictly outside them.
    Lockout(i32),
    /// Cells fewer than this many steps apart differ modulo this number.
    Modular(i32),
    /// Cells fewer than three steps apart are not both low, both middling or both high.
    Entropic,
    /// Two cells that fit the mark.
    Marked(Mark),
    /// Cells that share an edge fit none of these marks. The rule's cells are the exempt pairs.
    Unmarked(Vec<Mark>),
    /// The first of two cells is the greater.
    Greater,
    /// The cells form this many equal parts, which hold the same digits equally often.
    SameValues(usize),
    /// A 2x2 block holds each digit at least as often as it is listed.
    Quad(Vec<i32>),
    /// The cells hold each digit at least as often as it is listed.
    AtLeast(Vec<i32>),
    /// For each `(digit, count)`, the cells hold the digit exactly that often.
    Exactly(Vec<(i32, usize)>),
    /// A digit that appears does so as many times as its value.
    CountingCircles,
    /// The first cell counts the different digits in the others.
    CountDistinct,
    /// Distinct digits, of which no selection has this total.
    Rellik(i32),
    /// Distinct digits: as many odd as even and as many low as high, without the middle digit.
    Equality,
    /// The digits between the 1 and the highest digit of a row or column have this total.
    Sandwich(i32),
    /// Distinct digits; those between the smallest and the largest have this total.
    Lunchbox(i32),
    /// The first digit says how many cells, its own included, make this total.
    XSum(i32),
    /// This many digits exceed all before them.
    Skyscraper(i32),
    /// This is the first digit that does not exceed all before it.
    HiddenSkyscraper(i32),
    /// The first digit says which cell holds this digit.
    NumberedRoom(i32),
    /// In a row, column or box, the cell at this position, counted from 1, says which cell holds
    /// the position as its digit.
    Indexer(i32),
    /// The second digit says which of the cells after it equals the first.
    ValueIndexing,
    /// Among all rows and columns, read both ways as numbers, `rank - 1` are smaller than this one.
    /// Unless it `may_tie`, none equals it.
    FullRank { rank: i32, may_tie: bool },
    /// No two rows or columns read the same, in either direction.
    NoTies,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Two copies of a digit are never that many orthogonal steps apart.
    AntiTaxicab,
    /// The extra boxes of Windoku hold distinct digits.
    Windoku,
    /// Cells at the same position of their boxes differ.
    DisjointSets,
    /// Every 2x2 block has a low, a middling and a high digit.
    GlobalEntropy,
    /// Every 2x2 block has all three remainders modulo 3.
    GlobalMod,
    /// Each 5 has a 1 just above it or a 9 just below it.
    Flatmates,
}

impl Kind {
    /// What setters call the rule.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Distinct => "extra region",
            Self::Region => "jigsaw region",
            Self::Diagonal => "diagonal",
            Self::Cage(_) => "killer cage",
            Self::LittleKiller(_) => "little killer",
            Self::Sum { .. } => "sum",
            Self::Arrow { bulb: 1 } => "arrow",
            Self::Arrow { .. } => "pill arrow",
            Self::DoubleArrow => "double arrow",
            Self::EqualSums(_) => "equal sums",
            Self::RegionSumLine => "region sum line",
            Self::Zipper => "zipper line",
            Self::SumLine { .. } => "sum line",
            Self::Thermo => "thermometer",
            Self::SlowThermo => "slow thermometer",
            Self::Whisper(_) => "whisper line",
            Self::Renban => "renban line",
            Self::Nabner => "nabner line",
            Self::Palindrome => "palindrome",
            Self::Between => "between line",
            Self::Lockout(_) => "lockout line",
            Self::Modular(_) => "modular line",
            Self::Entropic => "entropic line",
            Self::Marked(Mark::Difference(_)) => "white dot",
            Self::Marked(Mark::Ratio(_)) => "black dot",
            Self::Marked(Mark::Total(_)) => "XV",
            Self::Unmarked(marks) => match marks[..] {
                [Mark::Difference(_)] => "non-consecutive",
                [Mark::Total(_), ..] => "all X and V given",
                [Mark::Ratio(_), ..] => "all black dots given",
                _ => "all dots given",
            },
            Self::Greater => "greater than",
            Self::SameValues(_) => "same values",
            Self::Quad(_) => "quadruple",
            Self::AtLeast(_) => "contains at least",
            Self::Exactly(_) => "contains exactly",
            Self::CountingCircles => "counting circles",
            Self::CountDistinct => "count of distinct digits",
            Self::Rellik(_) => "rellik cage",
            Self::Equality => "equality cage",
            Self::Sandwich(_) => "sandwich",
            Self::Lunchbox(_) => "lunchbox",
            Self::XSum(_) => "X-sum",
            Self::Skyscraper(_) => "skyscraper",
            Self::HiddenSkyscraper(_) => "hidden skyscraper",
            Self::NumberedRoom(_) => "numbered room",
            Self::Indexer(_) => "indexer",
            Self::ValueIndexing => "value indexing",
            Self::FullRank { .. } => "full rank",
            Self::NoTies => "no tied ranks",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::AntiTaxicab => "anti-taxicab",
            Self::Windoku => "windoku",
            Self::DisjointSets => "disjoint sets",
            Self::GlobalEntropy => "global entropy",
            Self::GlobalMod => "global modulo 3",
            Self::Flatmates => "Dutch flatmates",
        }
    }
}
