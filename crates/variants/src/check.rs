//! Whether a full grid obeys each rule, written straight from the definitions.
//!
//! Nothing here is clever or shared with the propagators, because the tests hold those to it.

use crate::geometry::{Cell, KING, KNIGHT};
use crate::rule::{Kind, Rule};
use crate::variant::Variant;

impl Variant {
    /// Whether `grid`, a digit for each cell, agrees with the givens and obeys every rule.
    pub fn is_solved_by(&self, grid: &[u8]) -> bool {
        let geometry = self.geometry();
        let allowed = |(&digit, &mask): (&u8, &u16)| {
            (1..=geometry.side()).contains(&digit.into()) && mask >> (digit - 1) & 1 != 0
        };
        grid.len() == geometry.area()
            && grid.iter().zip(self.candidates()).all(allowed)
            && self.house_with_repeat(grid).is_none()
            && self.rules().iter().all(|rule| self.obeys(rule, grid))
    }

    /// The first row, column or box that holds a digit twice, with its number from 1.
    pub(crate) fn house_with_repeat(&self, grid: &[u8]) -> Option<(&'static str, usize)> {
        let boxes = if self.has_boxes() { self.geometry().boxes() } else { Vec::new() };
        let [rows, _, columns, _] = self.geometry().views();
        [("row", rows), ("column", columns), ("box", boxes)].into_iter().find_map(
            |(name, houses)| {
                Some((name, 1 + houses.iter().position(|house| !distinct(&read(grid, house)))?))
            },
        )
    }

    /// Whether a full grid obeys one rule.
    pub fn obeys(&self, Rule { kind, cells }: &Rule, grid: &[u8]) -> bool {
        let geometry = self.geometry();
        let side = geometry.side() as i32;
        let at = |cell: Cell| i32::from(grid[usize::from(cell)]);
        let digits = &read(grid, cells)[..];
        let count = |digit: i32| digits.iter().filter(|&&other| other == digit).count();
        let how_many = |test: &dyn Fn(i32) -> bool| digits.iter().filter(|&&d| test(d)).count();
        let distinct_cells = || pairs(cells).all(|(a, b)| a == b || at(a) != at(b));
        let ends = || {
            let (first, last) = (digits[0], digits[digits.len() - 1]);
            (first.min(last), first.max(last), &digits[1..digits.len() - 1])
        };
        let classes_differ = |steps: usize, class: &dyn Fn(i32) -> i32| {
            let classes: Vec<i32> = digits.iter().map(|&digit| class(digit)).collect();
            classes.windows(steps.min(classes.len())).all(distinct)
        };
        let blocks_show_all = |class: &dyn Fn(i32) -> i32| {
            let mut blocks = geometry.cells().filter_map(|cell| geometry.block(cell));
            blocks.all(|block| (0..3).all(|one| block.iter().any(|&cell| class(at(cell)) == one)))
        };
        let numbers = || geometry.views().into_iter().flatten().map(|line| read(grid, &line));
        let visible = |index: &usize| digits[..*index].iter().all(|&d| d < digits[*index]);
        match *kind {
            Kind::Distinct | Kind::Region | Kind::Diagonal | Kind::Cage(None) => distinct_cells(),
            Kind::Cage(Some(total)) => distinct_cells() && sum(digits) == total,
            Kind::LittleKiller(total) => sum(digits) == total,
            Kind::Sum { total, ref weights } => {
                digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum::<i32>()
                    == total
            }
            Kind::Arrow { bulb } => {
                let (bulb, shaft) = digits.split_at(bulb);
                bulb[1..].iter().all(|&digit| digit <= 9)
                    && bulb.iter().fold(0, |number, digit| 10 * number + digit) == sum(shaft)
            }
            Kind::DoubleArrow => ends().0 + ends().1 == sum(ends().2),
            Kind::EqualSums(ref lengths) => {
                let mut rest = digits.iter();
                all_equal(lengths.iter().map(|&length| rest.by_ref().take(length).sum::<i32>()))
            }
            Kind::RegionSumLine => {
                all_equal(self.cut_at_borders(cells).iter().map(|piece| sum(&read(grid, piece))))
            }
            Kind::Zipper => all_equal((0..digits.len()).map(|index| {
                let mirror = digits.len() - 1 - index;
                digits[index] + if mirror == index { 0 } else { digits[mirror] }
            })),
            Kind::SumLine { total, closed } => {
                (0..if closed { digits.len() } else { 1 }).any(|start| {
                    let line = digits[start..].iter().chain(&digits[..start]);
                    line.fold(0, |run, digit| if run + digit == total { 0 } else { run + digit })
                        == 0
                })
            }
            Kind::Thermo => digits.is_sorted_by(|a, b| a < b),
            Kind::SlowThermo => digits.is_sorted(),
            Kind::Whisper(gap) => digits.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= gap),
            Kind::Renban => {
                pairs(digits).all(|(a, b)| a != b && (a - b).abs() < digits.len() as i32)
            }
            Kind::Nabner => pairs(digits).all(|(a, b)| (a - b).abs() > 1),
            Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
            Kind::Between => {
                let (low, high, inner) = ends();
                inner.iter().all(|&digit| low < digit && digit < high)
            }
            Kind::Lockout(gap) => {
                let (low, high, inner) = ends();
                high - low >= gap && inner.iter().all(|&digit| digit < low || high < digit)
            }
            Kind::Modular(modulus) => classes_differ(modulus as usize, &|digit| digit % modulus),
            Kind::Entropic => classes_differ(3, &|digit| geometry.third(digit)),
            Kind::Marked(mark) => mark.fits(digits[0], digits[1]),
            Kind::Unmarked(ref marks) => geometry.edges().all(|[a, b]| {
                cells.chunks(2).any(|exempt| exempt == [a, b] || exempt == [b, a])
                    || !marks.iter().any(|mark| mark.fits(at(a), at(b)))
            }),
            Kind::Greater => digits[0] > digits[1],
            Kind::SameValues(parts) => all_equal(digits.chunks(digits.len() / parts).map(sorted)),
            Kind::Quad(ref listed) | Kind::AtLeast(ref listed) => listed
                .iter()
                .all(|&digit| count(digit) >= listed.iter().filter(|&&d| d == digit).count()),
            Kind::Exactly(ref counts) => counts.iter().all(|&(digit, times)| count(digit) == times),
            Kind::CountingCircles => digits.iter().all(|&digit| count(digit) == digit as usize),
            Kind::CountDistinct => {
                (1..=side).filter(|digit| digits[1..].contains(digit)).count() == digits[0] as usize
            }
            Kind::Rellik(total) => distinct(digits) && !some_selection_totals(digits, total),
            Kind::Equality => {
                distinct(digits)
                    && how_many(&|d| d % 2 == 0) == how_many(&|d| d % 2 == 1)
                    && how_many(&|d| 2 * d < side + 1) == how_many(&|d| 2 * d > side + 1)
                    && how_many(&|d| 2 * d == side + 1) == 0
            }
            Kind::Sandwich(total) | Kind::Lunchbox(total) => {
                let mut order: Vec<usize> = (0..digits.len()).collect();
                order.sort_by_key(|&index| digits[index]);
                let (a, b) = (order[0], order[digits.len() - 1]);
                distinct(digits) && sum(&digits[a.min(b) + 1..a.max(b)]) == total
            }
            Kind::XSum(total) => sum(&digits[..digits[0] as usize]) == total,
            Kind::Skyscraper(seen) => (0..digits.len()).filter(visible).count() == seen as usize,
            Kind::HiddenSkyscraper(digit) => {
                (0..digits.len()).find(|index| !visible(index)).map(|i| digits[i]) == Some(digit)
            }
            Kind::NumberedRoom(digit) => digits[digits[0] as usize - 1] == digit,
            Kind::Indexer(place) => digits[digits[place as usize - 1] as usize - 1] == place,
            Kind::ValueIndexing => digits.get(1 + digits[1] as usize) == Some(&digits[0]),
            Kind::FullRank { rank, may_tie } => {
                numbers().filter(|number| &number[..] < digits).count() == rank as usize - 1
                    && (may_tie || numbers().filter(|number| number == digits).count() == 1)
            }
            Kind::NoTies => sorted(&numbers().collect::<Vec<_>>()).is_sorted_by(|a, b| a < b),
            Kind::AntiKnight => geometry.pairs(&KNIGHT).all(|[a, b]| at(a) != at(b)),
            Kind::AntiKing => geometry.pairs(&KING).all(|[a, b]| at(a) != at(b)),
            Kind::AntiTaxicab => pairs(&geometry.cells().collect::<Vec<_>>())
                .all(|(a, b)| at(a) != at(b) || geometry.distance(a, b) != at(a) as usize),
            Kind::Windoku => geometry.windows().iter().all(|set| distinct(&read(grid, set))),
            Kind::DisjointSets => {
                geometry.disjoint_sets().iter().all(|set| distinct(&read(grid, set)))
            }
            Kind::GlobalEntropy => blocks_show_all(&|digit| geometry.third(digit)),
            Kind::GlobalMod => blocks_show_all(&|digit| digit % 3),
            Kind::Flatmates => geometry.cells().filter(|&cell| at(cell) == 5).all(|cell| {
                geometry.step(cell, (-1, 0)).map(at) == Some(1)
                    || geometry.step(cell, (1, 0)).map(at) == Some(9)
            }),
        }
    }
}

fn read(grid: &[u8], cells: &[Cell]) -> Vec<i32> {
    cells.iter().map(|&cell| grid[usize::from(cell)].into()).collect()
}

fn sum(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().enumerate().flat_map(move |(i, &a)| items[..i].iter().map(move |&b| (a, b)))
}

fn distinct(digits: &[i32]) -> bool {
    pairs(digits).all(|(a, b)| a != b)
}

fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort();
    items
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn some_selection_totals(digits: &[i32], total: i32) -> bool {
    match digits {
        [] => total == 0,
        [first, rest @ ..] => {
            some_selection_totals(rest, total) || some_selection_totals(rest, total - first)
        }
    }
}
