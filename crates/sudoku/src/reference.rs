//! The plainest solver that is quick enough for tests. All others must agree with it.

use ludograph_base::Random;

use super::shape::House;
use super::{Candidates, Grid, Puzzle, Shape};

/// Up to `limit` solutions.
pub(crate) fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let shape = puzzle.shape();
    let houses = shape.houses().map(|house| shape.cells_of(house).collect()).collect();
    let mut search = ReferenceSearch { houses, limit, found: Vec::new() };
    search.extend(&Grid::empty(shape), puzzle.candidates().masks());
    search.found
}

/// Seeded 9x9 puzzles of every kind: from nearly full to empty, sound, damaged and pencilmarked.
pub(crate) fn assorted_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    let mut random = Random::new(seed);
    let mut puzzle = |index: usize| {
        let mut grid = Grid::empty(Shape::CLASSIC);
        let mut digits: Vec<u8> = (1..=9).collect();
        for house in [0, 4, 8].map(House::Box) {
            random.shuffle(&mut digits);
            let cells = Shape::CLASSIC.cells_of(house).zip(&digits);
            cells.for_each(|(cell, &digit)| grid.cells_mut()[cell] = digit);
        }
        let mut grid = solutions(&grid.into(), 1).remove(0);
        let mut cells: Vec<usize> = (0..81).collect();
        random.shuffle(&mut cells);
        let clues =
            if index.is_multiple_of(8) { index / 8 * 27 % 82 } else { 24 + random.below(14) };
        cells[clues..].iter().for_each(|&cell| grid.cells_mut()[cell] = 0);
        if index % 3 == 1 && clues >= 24 {
            grid.cells_mut()[random.below(81)] = 1 + random.below(9) as u8;
        }
        if index % 5 != 4 {
            return grid.into();
        }
        let mut masks = Puzzle::from(grid).candidates().masks().to_vec();
        for _ in 0..10 {
            masks[random.below(81)] &= !(1 << random.below(9));
        }
        Candidates::new(Shape::CLASSIC, &masks).unwrap().into()
    };
    (0..count).map(&mut puzzle).collect()
}

struct ReferenceSearch {
    houses: Vec<Vec<usize>>,
    limit: usize,
    found: Vec<Grid>,
}

impl ReferenceSearch {
    fn extend(&mut self, grid: &Grid, masks: &[u32]) {
        let Some(choices) = self.fewest_choices(grid, masks) else {
            self.found.push(grid.clone());
            return;
        };
        for (cell, digit) in choices {
            if self.found.len() >= self.limit {
                return;
            }
            let (mut grid, mut masks) = (grid.clone(), masks.to_vec());
            for house in self.houses.iter().filter(|house| house.contains(&cell)) {
                house.iter().for_each(|&peer| masks[peer] &= !(1 << digit));
            }
            (grid.cells_mut()[cell], masks[cell]) = (digit as u8 + 1, 0);
            self.extend(&grid, &masks);
        }
    }

    /// The shortest list of ways to fill one cell, or to place one digit in one house.
    fn fewest_choices(&self, grid: &Grid, masks: &[u32]) -> Option<Vec<(usize, usize)>> {
        let digits = 0..grid.shape().side();
        let allowed = |&(cell, digit): &(usize, usize)| masks[cell] >> digit & 1 == 1;
        let blanks = (0..masks.len()).filter(|&cell| grid.cells()[cell] == 0);
        let cell = blanks.min_by_key(|&cell| masks[cell].count_ones())?;
        let mut best: Vec<_> = digits.clone().map(|digit| (cell, digit)).filter(allowed).collect();
        for house in &self.houses {
            for digit in digits.clone().take_while(|_| masks[cell].count_ones() > 1) {
                let missing =
                    house.iter().all(|&cell| usize::from(grid.cells()[cell]) != digit + 1);
                let places = house.iter().map(|&cell| (cell, digit)).filter(allowed);
                if missing && places.clone().count() < best.len() {
                    best = places.collect();
                }
            }
        }
        Some(best)
    }
}

#[test]
fn there_are_288_grids_of_side_4() {
    let empty = Puzzle::from(Grid::empty(Shape::with_side(4).unwrap()));
    let grids: std::collections::BTreeSet<_> = solutions(&empty, 1000).into_iter().collect();
    assert_eq!(grids.len(), 288);
    assert!(grids.iter().all(|grid| empty.is_solved_by(grid)));
}
