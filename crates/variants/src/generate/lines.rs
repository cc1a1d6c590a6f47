//! Lays thermometers and arrows over a grid, so that none touches or crosses another.

use ludograph_base::Random;

use super::{add, pick};
use crate::geometry::{Cell, Geometry};
use crate::rule::Kind;
use crate::variant::Variant;

const LONGEST: usize = 7;

/// The longest of this many random walks becomes the next line.
const WALKS: usize = 12;

pub(super) struct Lines<'a> {
    geometry: Geometry,
    grid: &'a [u8],
    lines: Vec<Vec<Cell>>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(geometry: Geometry, grid: &'a [u8]) -> Self {
        Self { geometry, grid, lines: Vec::new() }
    }

    /// Adds thermometers or arrows until they cover two fifths of the grid, divided by `share`.
    pub(super) fn add(
        &mut self,
        puzzle: &mut Variant,
        kind: Kind,
        share: usize,
        random: &mut Random,
    ) {
        let (area, mut covered) = (self.geometry.area(), 0);
        for _ in 0..area {
            let walks = (0..WALKS).filter_map(|_| self.walk(kind == Kind::Thermo, random));
            let Some(line) = walks.max_by_key(Vec::len) else { continue };
            covered += line.len();
            add(puzzle, kind.clone(), line.clone());
            self.lines.push(line);
            if 5 * covered * share >= 2 * area {
                return;
            }
        }
    }

    /// A random line of three cells or more that is a thermometer, or else an arrow.
    fn walk(&self, is_thermo: bool, random: &mut Random) -> Option<Vec<Cell>> {
        let digit = |cell: Cell| i32::from(self.grid[usize::from(cell)]);
        let first = random.below(self.geometry.area()) as Cell;
        let (mut line, mut missing) = (vec![first], digit(first));
        if self.lines.iter().flatten().any(|&cell| cell == first) {
            return None;
        }
        while line.len() < LONGEST {
            let last = line[line.len() - 1];
            let steps =
                (0..9).filter_map(|way| self.geometry.step(last, (way / 3 - 1, way % 3 - 1)));
            let fits = |&next: &Cell| {
                if is_thermo { digit(next) > digit(last) } else { digit(next) <= missing }
            };
            let steps = steps.filter(fits).filter(|&next| self.is_clear(&line, last, next));
            let Some(next) = pick(random, &steps.collect::<Vec<_>>()) else { break };
            line.push(next);
            missing -= digit(next);
        }
        (line.len() >= 3 && (is_thermo || missing == 0)).then_some(line)
    }

    /// Whether a step meets no line. Two steps with the same middle are the diagonals of a block.
    fn is_clear(&self, own: &[Cell], from: Cell, to: Cell) -> bool {
        let middle = |a: Cell, b: Cell| {
            let (a, b) = (self.geometry.position(a), self.geometry.position(b));
            (a.0 + b.0, a.1 + b.1)
        };
        let crosses = |step: &[Cell]| middle(step[0], step[1]) == middle(from, to);
        let mut lines = self.lines.iter().map(Vec::as_slice).chain([own]);
        !lines.any(|line| line.contains(&to) || line.windows(2).any(crosses))
    }
}
