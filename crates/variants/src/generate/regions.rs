//! Bends the boxes of a grid into jigsaw regions, by letting neighbouring regions trade cells.

use ludograph_base::OutOfBudget;

use super::{Attempt, add};
use crate::geometry::{Cell, Geometry};
use crate::rule::Kind;
use crate::variant::{Solution, Variant};

/// How often the regions are bent and the grid is filled anew.
const ROUNDS: usize = 8;

#[derive(Clone)]
struct Layout {
    geometry: Geometry,
    /// Each cell's region.
    labels: Vec<usize>,
}

/// Gives `base` regions in the place of its boxes, and a solution that suits them.
///
/// Many layouts have no solution, so free trades are kept only if one is found. A trade of equal
/// digits needs no search, and keeps the regions moving under rules that leave few solutions.
pub(super) fn jigsaw(
    base: &Variant,
    mut solution: Solution,
    attempt: &mut Attempt,
) -> Result<(Variant, Solution), OutOfBudget> {
    let (geometry, side) = (base.geometry(), base.geometry().side());
    let label = |cell: usize| geometry.shape().map_or(cell / side, |shape| shape.box_of(cell));
    let mut layout = Layout { geometry, labels: (0..geometry.area()).map(label).collect() };
    let mut trades = geometry.area();
    for _ in 0..ROUNDS {
        let mut bent = layout.clone();
        (0..trades).for_each(|_| bent.trade(attempt, |_, _| true));
        match attempt.fill(&bent.add_to(base))? {
            Some(grid) => (layout, solution) = (bent, grid),
            None => trades = trades.div_ceil(2),
        }
        let alike = |a: Cell, b: Cell| solution.0[usize::from(a)] == solution.0[usize::from(b)];
        (0..geometry.area()).for_each(|_| layout.trade(attempt, alike));
    }
    Ok((layout.add_to(base), solution))
}

impl Layout {
    fn label(&self, cell: Cell) -> usize {
        self.labels[usize::from(cell)]
    }

    fn region(&self, label: usize) -> impl Iterator<Item = Cell> {
        self.geometry.cells().filter(move |&cell| self.label(cell) == label)
    }

    fn add_to(&self, base: &Variant) -> Variant {
        let mut puzzle = base.clone();
        puzzle.remove_boxes();
        let mut regions: Vec<Vec<Cell>> =
            (0..self.geometry.side()).map(|n| self.region(n).collect()).collect();
        regions.sort();
        regions.into_iter().for_each(|region| add(&mut puzzle, Kind::Region, region));
        puzzle
    }

    /// Tries to swap a random cell with one of a region beside it, so that both stay in one piece.
    fn trade(&mut self, attempt: &mut Attempt, may_swap: impl Fn(Cell, Cell) -> bool) {
        let geometry = self.geometry;
        let a = attempt.random.below(geometry.area()) as Cell;
        let own = self.label(a);
        let around = geometry.neighbors(a).map(|cell| self.label(cell));
        let Some(other) = attempt.pick(&around.filter(|&label| label != own).collect::<Vec<_>>())
        else {
            return;
        };
        let fits = |&b: &Cell| {
            may_swap(a, b) && geometry.neighbors(b).any(|n| n != a && self.label(n) == own)
        };
        let Some(b) = attempt.pick(&self.region(other).filter(fits).collect::<Vec<_>>()) else {
            return;
        };
        self.labels.swap(a.into(), b.into());
        if !self.is_connected(a) || !self.is_connected(b) {
            self.labels.swap(a.into(), b.into());
        }
    }

    /// Whether all of a cell's region can be reached from it.
    fn is_connected(&self, start: Cell) -> bool {
        let (mut reached, mut index) = (vec![start], 0);
        while let Some(&cell) = reached.get(index) {
            for next in self.geometry.neighbors(cell) {
                if self.label(next) == self.label(start) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            index += 1;
        }
        reached.len() == self.geometry.side()
    }
}
