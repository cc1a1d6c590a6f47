//! Clause learning on the exact-cover form, by the `batsat` crate (a MiniSat).

use std::cell::Cell;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use ludograph_base::Budget;

use super::encoding::Encoding;
use super::houses::HouseTable;
use super::tally::{Flow, Tally};
use super::{End, hall};
use crate::{Grid, Puzzle};

/// The search by matchings gets one node at the start, which shows a shortage among the givens. Its
/// next turn comes after this many decisions, which few searches reach.
const DECISIONS_BEFORE_MATCHING: u64 = 1 << 14;
/// It gets one node for this many decisions, which keeps it to a small share of the time.
const DECISIONS_A_NODE: u64 = 32;

/// Stops clause learning when the budget runs out, or when the search by matchings does better.
struct Watch<'a> {
    budget: Budget<'a>,
    /// Whether the search by matchings succeeds within so many nodes.
    standby: Option<&'a dyn Fn(u64) -> bool>,
    decisions: Cell<u64>,
    is_overtaken: &'a Cell<bool>,
}

impl Callbacks for Watch<'_> {
    fn stop(&self) -> bool {
        let decisions = self.decisions.get() + 1;
        self.decisions.set(decisions);
        let is_due = decisions >= DECISIONS_BEFORE_MATCHING && decisions.is_power_of_two();
        if (decisions == 1 || is_due)
            && self.standby.is_some_and(|succeeds| succeeds(decisions.div_ceil(DECISIONS_A_NODE)))
        {
            self.is_overtaken.set(true);
        }
        self.is_overtaken.get() || self.budget.check().is_err()
    }
}

/// Finds the solutions that `tally` has not seen yet. With `has_standby`, the search by matchings
/// is tried at doubling intervals, and takes over once it succeeds.
pub(super) fn solve(
    encoding: &mut Encoding,
    table: &HouseTable,
    puzzle: &Puzzle,
    has_standby: bool,
    tally: &mut Tally,
) -> Flow {
    let mut seen = tally.take_over();
    if !encoding.load(table, puzzle) {
        return Ok(());
    }
    let problem = &encoding.problem;
    let (limit, budget, is_overtaken) = (tally.limit, tally.budget, Cell::new(false));
    let succeeds = |nodes| hall::succeeds_within(table, puzzle, limit, nodes, budget);
    let standby = has_standby.then_some(&succeeds as &dyn Fn(u64) -> bool);
    let watch = Watch { budget, standby, decisions: Cell::new(0), is_overtaken: &is_overtaken };
    let mut solver = batsat::Solver::new(SolverOpts::default(), watch);
    let taken: Vec<Lit> =
        (0..problem.options()).map(|_| Lit::new(solver.new_var_default(), true)).collect();

    let mut holders = vec![Vec::new(); problem.items()];
    for (option, &literal) in taken.iter().enumerate() {
        problem.option(option).iter().for_each(|&item| holders[item as usize].push(literal));
    }
    let mut clause = Vec::new();
    let mut add = |solver: &mut batsat::Solver<Watch>, literals: &mut dyn Iterator<Item = Lit>| {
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
    for grid in &seen {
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
        if is_overtaken.get() {
            return hall::finish(table, puzzle, seen, tally);
        }
        if answer != lbool::TRUE {
            return if answer == lbool::FALSE { Ok(()) } else { Err(End::OutOfBudget) };
        }
        let is_taken = |&option: &u32| solver.value_lit(taken[option as usize]) == lbool::TRUE;
        let options: Vec<u32> = (0..taken.len() as u32).filter(is_taken).collect();
        let mut grid = Grid::empty(table.shape);
        encoding.decode(options.iter().copied(), grid.cells_mut());
        tally.solution(|cells| cells.copy_from_slice(grid.cells()))?;
        seen.push(grid);
        add(&mut solver, &mut options.iter().map(|&option| !taken[option as usize]));
    }
}
