//! Digits for a given pattern of 9x9 cells.
//!
//! A random grid seldom has one solution when cut down to a sparse pattern. So clues are changed one
//! at a time, always keeping some solution, and favouring changes that leave fewer candidates.

use ludograph_base::{Budget, OutOfBudget, Random};

use super::grids::any_bit;
use super::lanes::{LaneSolver, candidate_count};
use crate::grid::Cells;
use crate::{Grid, Shape};

/// A walk that has found nothing after so many changes is probably stuck.
const STEPS: usize = 1000;

struct Walk {
    index: usize,
    puzzle: Cells,
    candidates: u32,
    trial: Cells,
    random: Random,
}

impl Walk {
    /// Gives one of the clues another digit that clashes with none, where there is one.
    fn propose(&mut self, clues: &[usize]) {
        let cell = clues[self.random.below(clues.len())];
        let (row, column, block) = (cell / 9 * 9, cell % 9, Shape::CLASSIC.box_of(cell));
        let corner = block / 3 * 27 + block % 3 * 3;
        let peers = (0..9).flat_map(|i| [row + i, column + 9 * i, corner + i / 3 * 9 + i % 3]);
        let free = peers.fold(0x3fe, |free, peer| free & !(1 << self.puzzle[peer]));
        self.trial = self.puzzle;
        if free != 0 {
            self.trial[cell] = any_bit(free, &mut self.random).trailing_zeros() as u8;
        }
    }

    /// How many more candidates a change may leave: a geometric number, so that the chance falls
    /// as in simulated annealing and is the same on every platform.
    fn tolerance(&mut self) -> u32 {
        4 * self.random.bits().trailing_zeros()
    }
}

/// From each solvable puzzle, all with the same pattern, walks to one with a single solution.
/// Gives that puzzle and its solution, if the walk gets there.
pub(super) fn anneal(
    lanes: &mut LaneSolver,
    starts: Vec<(Grid, Random)>,
    budget: &Budget,
) -> Result<Vec<Option<(Grid, Grid)>>, OutOfBudget> {
    let mut results = vec![None; starts.len()];
    let walk = |(index, (grid, random)): (usize, (Grid, Random))| {
        let puzzle = *grid.as_classic().expect("only 9x9 grids are sliced");
        Walk { index, puzzle, candidates: 729, trial: puzzle, random }
    };
    let mut walks: Vec<Walk> = starts.into_iter().enumerate().map(walk).collect();
    let clues: Vec<usize> =
        (0..81).filter(|&cell| walks.iter().any(|w| w.puzzle[cell] != 0)).collect();
    for _ in 0..STEPS {
        if walks.is_empty() {
            break;
        }
        budget.check()?;
        let deduced = lanes.deduce(walks.iter().map(|walk| &walk.trial));
        let (mut hopeful, mut nodes) = (Vec::new(), Vec::new());
        for (walk, node) in walks.iter_mut().zip(deduced) {
            let most = walk.candidates + walk.tolerance();
            if let Some(node) = node.filter(|node| candidate_count(node) <= most) {
                hopeful.push((walk, candidate_count(&node)));
                nodes.push(node);
            }
        }
        for ((walk, candidates), (count, solution)) in
            hopeful.into_iter().zip(lanes.count(nodes, 2))
        {
            if count == 1 {
                results[walk.index] =
                    Some([walk.trial, lanes.digits(&solution)].map(Grid::classic).into());
            } else if count == 2 {
                (walk.puzzle, walk.candidates) = (walk.trial, candidates);
            }
        }
        walks.retain(|walk| results[walk.index].is_none());
        walks.iter_mut().for_each(|walk| walk.propose(&clues));
    }
    Ok(results)
}
