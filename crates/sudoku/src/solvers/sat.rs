//! Clause learning on the exact-cover form, by the `batsat` crate (a MiniSat).

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use ludograph_base::Budget;

use super::End;
use super::encoding::Encoding;
use super::houses::HouseTable;
use super::tally::{Flow, Tally};
use crate::Puzzle;

struct Clock<'a>(Budget<'a>);

impl Callbacks for Clock<'_> {
    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}

/// Finds the solutions that `tally` has not seen yet.
pub(super) fn solve(
    encoding: &mut Encoding,
    table: &HouseTable,
    puzzle: &Puzzle,
    tally: &mut Tally,
) -> Flow {
    let seen = tally.take_over();
    if !encoding.load(table, puzzle) {
        return Ok(());
    }
    let problem = &encoding.problem;
    let mut solver = batsat::Solver::new(SolverOpts::default(), Clock(tally.budget));
    let taken: Vec<Lit> =
        (0..problem.options()).map(|_| Lit::new(solver.new_var_default(), true)).collect();

    let mut holders = vec![Vec::new(); problem.items()];
    for (option, &literal) in taken.iter().enumerate() {
        problem.option(option).iter().for_each(|&item| holders[item as usize].push(literal));
    }
    let mut clause = Vec::new();
    let mut add = |solver: &mut batsat::Solver<Clock>, literals: &mut dyn Iterator<Item = Lit>| {
        clause.clear();
        clause.extend(literals);
        solver.add_clause_reuse(&mut clause);
    };
    for literals in &holders {
        add(&mut solver, &mut literals.iter().copied());
    }
    // Two options may share a box and a line, and one clause for the pair is enough.
    let mut rivals = Vec::new();
    for (option, &literal) in taken.iter().enumerate() {
        rivals.clear();
        let sharing = problem.option(option).iter().flat_map(|&item| &holders[item as usize]);
        rivals.extend(sharing.copied().filter(|&rival| rival > literal));
        rivals.sort_unstable();
        rivals.dedup();
        rivals.iter().for_each(|&rival| add(&mut solver, &mut [!literal, !rival].into_iter()));
    }
    for grid in seen {
        let holds =
            |&(_, &(cell, digit)): &(&Lit, &(u16, u8))| grid.cells()[cell as usize] == digit;
        let held = taken.iter().zip(&encoding.meanings).filter(holds);
        add(&mut solver, &mut held.map(|(&literal, _)| !literal));
    }

    let (nodes, guesses) = (tally.nodes, tally.guesses);
    loop {
        tally.budget.check().map_err(|_| End::OutOfBudget)?;
        let answer = solver.solve_limited(&[]);
        tally.guesses = guesses + solver.num_decisions();
        tally.nodes = nodes + solver.num_decisions() + solver.num_conflicts();
        if answer != lbool::TRUE {
            return if answer == lbool::FALSE { Ok(()) } else { Err(End::OutOfBudget) };
        }
        let is_taken = |&option: &u32| solver.value_lit(taken[option as usize]) == lbool::TRUE;
        let options: Vec<u32> = (0..taken.len() as u32).filter(is_taken).collect();
        tally.solution(|cells| encoding.decode(options.iter().copied(), cells))?;
        add(&mut solver, &mut options.iter().map(|&option| !taken[option as usize]));
    }
}
