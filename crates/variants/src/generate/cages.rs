//! Covers a grid with killer cages that leave it the only solution.

use ludograph_base::OutOfBudget;
use ludograph_sudoku::Count;

use super::{Attempt, add, in_time};
use crate::geometry::{Cell, Geometry};
use crate::rule::Kind;
use crate::variant::{Solution, Variant};

/// The sizes that a new cage aims for, each as often as it is listed.
const SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

struct Cages<'a> {
    geometry: Geometry,
    grid: &'a [u8],
    cages: Vec<Vec<Cell>>,
}

pub(super) fn killer(
    base: &Variant,
    solution: &Solution,
    attempt: &mut Attempt,
) -> Result<Variant, OutOfBudget> {
    let geometry = base.geometry();
    let mut cages = Cages { geometry, grid: &solution.0, cages: Vec::new() };
    cages.cover(geometry.cells().collect(), &SIZES, attempt);
    for round in 0.. {
        // A cage of one cell is a given in disguise, so it is the last resort.
        let may_give = round > 8 * geometry.area();
        if let Some(single) = cages.cages.iter().find(|cage| cage.len() == 1 && !may_give) {
            cages.redraw_around(single[0], &SIZES, attempt);
            continue;
        }
        let (puzzle, mut rival) = (cages.add_to(base), None);
        let mut keep_rival =
            |found: Solution| rival = rival.take().or((found != *solution).then_some(found));
        if in_time(attempt.search(2).visit(&puzzle, Some(&mut keep_rival)))?.count
            == Count::Exact(1)
        {
            return Ok(puzzle);
        }
        // Without a second solution the proof was too hard, and small cages make it easier.
        let (suspects, sizes): (Vec<Cell>, _) = match &rival {
            Some(rival) => {
                let differs = |&cell: &Cell| rival.0[usize::from(cell)] != cages.digit(cell);
                (geometry.cells().filter(differs).collect(), &SIZES[..])
            }
            None => {
                let largest = cages.cages.iter().map(Vec::len).max().unwrap_or(0);
                let cages = cages.cages.iter().filter(|cage| cage.len() == largest);
                (cages.flatten().copied().collect(), &SIZES[..4])
            }
        };
        let cell = attempt.pick(&suspects).expect("two solutions differ somewhere");
        match may_give {
            true => cages.isolate(cell, attempt),
            false => cages.redraw_around(cell, sizes, attempt),
        }
    }
    unreachable!("cages of one cell leave one solution")
}

impl Cages<'_> {
    fn digit(&self, cell: Cell) -> u8 {
        self.grid[usize::from(cell)]
    }

    fn add_to(&self, base: &Variant) -> Variant {
        let (mut puzzle, mut cages) = (base.clone(), self.cages.clone());
        cages.iter_mut().for_each(|cage| cage.sort());
        cages.sort();
        for cage in cages {
            let total = cage.iter().map(|&cell| i32::from(self.digit(cell))).sum();
            add(&mut puzzle, Kind::Cage(Some(total)), cage);
        }
        puzzle
    }

    /// Removes the cages that have any of these cells, and returns all their cells.
    fn dissolve(&mut self, cells: &[Cell]) -> Vec<Cell> {
        let is_hit = |cage: &mut Vec<Cell>| cage.iter().any(|cell| cells.contains(cell));
        self.cages.extract_if(.., is_hit).flatten().collect()
    }

    fn redraw_around(&mut self, cell: Cell, sizes: &[usize], attempt: &mut Attempt) {
        let free = self.dissolve(&self.geometry.neighbors(cell).chain([cell]).collect::<Vec<_>>());
        self.cover(free, sizes, attempt);
    }

    fn isolate(&mut self, cell: Cell, attempt: &mut Attempt) {
        let mut free = self.dissolve(&[cell]);
        free.retain(|&other| other != cell);
        self.cages.push(vec![cell]);
        self.cover(free, &SIZES, attempt);
    }

    /// Grows cages over the free cells. Each starts in the tightest corner, so that few cells are
    /// left alone.
    fn cover(&mut self, mut free: Vec<Cell>, sizes: &[usize], attempt: &mut Attempt) {
        let (geometry, mut is_free) = (self.geometry, [false; 256]);
        free.iter().for_each(|&cell| is_free[usize::from(cell)] = true);
        attempt.random.shuffle(&mut free);
        loop {
            free.retain(|&cell| is_free[usize::from(cell)]);
            let exits = |&cell: &Cell| {
                geometry.neighbors(cell).filter(|&n| is_free[usize::from(n)]).count()
            };
            let mut next = free.iter().copied().min_by_key(exits);
            let (mut cage, size) = (Vec::new(), attempt.pick(sizes).unwrap_or(2));
            while let Some(cell) = next.filter(|_| cage.len() < size) {
                cage.push(cell);
                is_free[usize::from(cell)] = false;
                let fits = |&new: &Cell| {
                    is_free[usize::from(new)]
                        && cage.iter().all(|&old| self.digit(old) != self.digit(new))
                };
                let around = cage.iter().flat_map(|&cell| geometry.neighbors(cell));
                next = attempt.pick(&around.filter(fits).collect::<Vec<_>>());
            }
            if cage.is_empty() {
                return;
            }
            self.cages.push(cage);
        }
    }
}
