//! The solver against the plain checks, the readers against known texts, and the generator.

mod generate;
mod rules;
mod text;

use ludograph_base::Budget;
use ludograph_sudoku::Count;

use crate::{Search, Solution, Variant};

fn parse(text: &str) -> Variant {
    text.parse().unwrap_or_else(|cause| panic!("{text}: {cause}"))
}

fn count(variant: &Variant, limit: u64) -> Count {
    Search::new(limit, Budget::unlimited()).run(variant).count
}

/// Every grid that keeps the candidates, rows, columns and boxes, by plain backtracking.
fn plain_grids(variant: &Variant) -> Vec<Solution> {
    fn extend(variant: &Variant, grid: &mut Vec<u8>, found: &mut Vec<Solution>) {
        let (geometry, cell) = (variant.geometry(), grid.len());
        let (side, boxes) = (geometry.side(), geometry.shape().filter(|_| variant.has_boxes()));
        if cell == geometry.area() {
            return found.push(Solution(grid.clone()));
        }
        let sees = |other: usize| {
            other / side == cell / side
                || other % side == cell % side
                || boxes.is_some_and(|shape| shape.box_of(other) == shape.box_of(cell))
        };
        let mut free = variant.candidates()[cell];
        for other in (0..geometry.area()).filter(|&other| other != cell && sees(other)) {
            let mask =
                grid.get(other).map_or(variant.candidates()[other], |digit| 1 << (digit - 1));
            free &= if mask.is_power_of_two() { !mask } else { !0 };
        }
        for digit in (1..=side as u8).filter(|digit| free >> (digit - 1) & 1 != 0) {
            grid.push(digit);
            extend(variant, grid, found);
            grid.pop();
        }
    }
    let mut found = Vec::new();
    extend(variant, &mut Vec::new(), &mut found);
    found
}
