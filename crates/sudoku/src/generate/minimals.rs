//! Every minimal puzzle that is a part of a given one.
//!
//! These are the least sets of clues that hit every unavoidable set of the solution. The search
//! takes a set that is not hit, and tries each of its clues in turn, barring those tried before. It
//! turns back once a chosen clue is spare, since that stays so. The sets are not listed beforehand:
//! the solver supplies one whenever those known do not settle a question.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, OutOfBudget};

use super::workspace::Workspace;
use crate::solvers::{Algorithm, End, SingleSolver};
use crate::{Candidates, Grid};

type CellSet = BitSet<10>;

struct MinimalSearch<'a> {
    solver: &'a mut SingleSolver,
    solution: &'a Grid,
    clues: CellSet,
    /// The clues of each unavoidable set met so far.
    sets: Vec<CellSet>,
    budget: &'a Budget<'a>,
    found: &'a mut dyn FnMut(Grid) -> Result<(), OutOfBudget>,
}

impl Workspace {
    /// Gives `found` each minimal puzzle once, in a fixed order, unless it has had enough. `solution` must
    /// be the puzzle's only one.
    pub fn minimals(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        budget: &Budget,
        found: &mut dyn FnMut(Grid) -> Result<(), OutOfBudget>,
    ) -> Result<(), OutOfBudget> {
        let clues = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0).collect();
        let solver = &mut self.solver;
        let mut search = MinimalSearch { solver, solution, clues, sets: Vec::new(), budget, found };
        let mut needed = CellSet::EMPTY;
        for cell in clues {
            if search.difference(clues.without(cell), Some(cell))?.is_some() {
                search.sets.push(CellSet::single(cell));
                needed.insert(cell);
            }
        }
        search.extend(needed, clues - needed)
    }
}

impl MinimalSearch<'_> {
    fn extend(&mut self, chosen: CellSet, mut allowed: CellSet) -> Result<(), OutOfBudget> {
        self.budget.check()?;
        // A clue is needed if it is the only chosen one in some set.
        let (mut needed, mut narrowest) = (CellSet::EMPTY, None::<CellSet>);
        for &set in &self.sets {
            match (set & chosen).len() {
                0 if narrowest.is_none_or(|best| (set & allowed).len() < best.len()) => {
                    narrowest = Some(set & allowed);
                }
                1 => needed |= set & chosen,
                _ => {}
            }
        }
        if narrowest == Some(CellSet::EMPTY) {
            return Ok(());
        }
        for cell in chosen - needed {
            if self.learn(chosen.without(cell), Some(cell))?.is_none() {
                return Ok(());
            }
        }
        if narrowest.is_none() {
            narrowest = self.learn(chosen, None)?;
        }
        let Some(set) = narrowest else {
            let mut puzzle = Grid::empty(self.solution.shape());
            chosen.iter().for_each(|cell| puzzle.cells_mut()[cell] = self.solution.cells()[cell]);
            return (self.found)(puzzle);
        };
        for cell in set & allowed {
            allowed.remove(cell);
            self.extend(chosen.with(cell), allowed)?;
        }
        Ok(())
    }

    /// Like `difference`, but shrinks the set as far as it goes, and remembers it.
    fn learn(
        &mut self,
        given: CellSet,
        changed: Option<usize>,
    ) -> Result<Option<CellSet>, OutOfBudget> {
        let Some(mut set) = self.difference(given, changed)? else { return Ok(None) };
        for cell in set {
            if set.contains(cell) && changed != Some(cell) {
                set = self.difference((self.clues - set).with(cell), changed)?.unwrap_or(set);
            }
        }
        self.sets.push(set);
        Ok(Some(set))
    }

    /// The clues that some other solution of the `given` ones breaks, if there is any such solution.
    /// It must differ in the cell that is to be `changed`.
    fn difference(
        &mut self,
        given: CellSet,
        changed: Option<usize>,
    ) -> Result<Option<CellSet>, OutOfBudget> {
        let (shape, digits) = (self.solution.shape(), self.solution.cells());
        let mut masks = vec![shape.all_digits(); shape.cells()];
        given.iter().for_each(|cell| masks[cell] = 1 << (digits[cell] - 1));
        changed.into_iter().for_each(|cell| masks[cell] ^= 1 << (digits[cell] - 1));
        let puzzle = Candidates::new(shape, &masks).expect("the masks fit the shape").into();
        let mut broken = None;
        let mut compare = |other: &Grid| {
            let set: CellSet =
                self.clues.iter().filter(|&c| other.cells()[c] != digits[c]).collect();
            broken = Some(set).filter(|set| !set.is_empty()).or(broken);
        };
        let (algorithm, limit) = (Algorithm::fastest(shape), if changed.is_some() { 1 } else { 2 });
        match self.solver.solve(algorithm, &puzzle, limit, *self.budget, Some(&mut compare)).end {
            End::Exhausted | End::Limit => Ok(broken),
            End::OutOfBudget | End::GaveUp => Err(OutOfBudget),
        }
    }
}
