//! Takes the easiest step, again and again.
//!
//! Which of two equally easy steps is taken can change what is needed later: a step may spoil a
//! unique rectangle, say. So all the steps of the easiest grade are found together and all are
//! taken, with the singles that follow from each. That leaves the same pencil marks however the
//! cells and digits are numbered, and so the rating is the same under every symmetry.

use std::cell::OnceCell;

use ludograph_base::{Budget, OutOfBudget};

use super::board::{Board, candidate, is_single};
use super::deep::{self, Bounds, Order};
use super::links::Graph;
use super::present::Present;
use super::step::{Easiest, Single, Step};
use super::technique::{Grade, Rating, Technique};
use super::trace::TraceStep;
use super::{aligned, chains, dynamic, forcing, sets, uniqueness, wings};
use crate::grid::Cells;
use crate::{Grid, Puzzle};

pub(super) struct Reasoner {
    pub(super) board: Board,
    pub(super) hardest: Option<Grade>,
    pub(super) count: usize,
    /// The steps taken, if they are wanted.
    pub(super) steps: Option<Vec<TraceStep>>,
    /// The rating of the first step, and the highest up to the first placement.
    pub(super) first: Option<Rating>,
    pub(super) to_first_placement: Option<Rating>,
    /// The solution of a 9x9 puzzle, if it is at hand. It saves time and changes no step.
    pub(super) solution: Option<Cells>,
    deep: Option<Deep>,
}

/// What the deep techniques need.
struct Deep {
    puzzle: Puzzle,
    solution: Grid,
    /// Worked out when dynamic chains are first needed.
    order: OnceCell<Order>,
}

impl Reasoner {
    pub(super) fn new(board: Board, keep_steps: bool) -> Self {
        let steps = keep_steps.then(|| Vec::with_capacity(board.marks.len()));
        Self {
            board,
            hardest: None,
            count: 0,
            steps,
            first: None,
            to_first_placement: None,
            solution: None,
            deep: None,
        }
    }

    /// A reasoner that is only to remove candidates, and so skips the direct forms of techniques.
    pub(super) fn past_singles(board: Board) -> Self {
        Self { hardest: Some(Technique::HiddenTriple.grade()), ..Self::new(board, false) }
    }

    /// A reasoner that also has the deep techniques, if the grid is small enough for them.
    pub(super) fn deep(puzzle: &Puzzle, solution: &Grid, keep_steps: bool) -> Self {
        let deep = (puzzle.shape().side() <= deep::LARGEST_SIDE).then(|| Deep {
            puzzle: puzzle.clone(),
            solution: solution.clone(),
            order: OnceCell::new(),
        });
        Self { deep, ..Self::new(Board::new(puzzle), keep_steps) }
    }

    /// Goes on until the grid is full or no step up to `ceiling` is left.
    pub(super) fn run(&mut self, ceiling: Rating, budget: &Budget) -> Result<(), OutOfBudget> {
        self.singles();
        while !self.board.is_full() {
            budget.check()?;
            let steps = self.easiest(ceiling, budget)?;
            if steps.first().is_none_or(|step| step.grade.rating > ceiling) {
                break;
            }
            for mut step in steps {
                step.eliminations.retain(|&gone| self.board.has(gone));
                step.placement = step.placement.filter(|&placed| self.board.has(placed));
                if step.placement.is_some() || !step.eliminations.is_empty() {
                    self.board.apply(&step);
                    self.note(step.grade, step.placement.is_some(), || {
                        TraceStep::Deduction(step.into())
                    });
                    self.singles();
                }
            }
        }
        Ok(())
    }

    /// The step that `run` would begin with. Steps must be kept.
    pub(super) fn first_step(mut self, budget: &Budget) -> Result<Option<Step>, OutOfBudget> {
        self.singles();
        let steps = match self.count {
            0 => self.easiest(Rating::MAX, budget)?,
            _ => self.into_steps(),
        };
        Ok(steps.into_iter().next())
    }

    /// The steps that were kept, all in their full form.
    pub(super) fn into_steps(self) -> Vec<Step> {
        self.steps.into_iter().flatten().filter_map(TraceStep::into_deduction).collect()
    }

    #[inline]
    fn note(&mut self, grade: Grade, places: bool, step: impl FnOnce() -> TraceStep) {
        self.hardest = self.hardest.max(Some(grade));
        if self.to_first_placement.is_none() {
            self.first.get_or_insert(grade.rating);
            self.to_first_placement = self.hardest.filter(|_| places).map(|grade| grade.rating);
        }
        self.count += 1;
        if let Some(steps) = &mut self.steps {
            steps.push(step());
        }
    }

    fn has_needed(&self, technique: Technique) -> bool {
        self.hardest >= Some(technique.grade())
    }

    /// Places hidden singles, and naked ones too if that cannot raise the rating.
    fn singles(&mut self) {
        let side = self.board.geometry.side;
        loop {
            if self.full_houses() {
                continue;
            }
            let before = self.count;
            for house in 2 * side..3 * side {
                self.hidden_singles(house, Technique::HiddenSingle.grade());
            }
            let in_line = Technique::HiddenSingle.grade_plus(3);
            if self.count > before || (0..2 * side).any(|line| self.hidden_singles(line, in_line)) {
                continue;
            }
            let naked = self.has_needed(Technique::NakedSingle).then(|| naked_single(&self.board));
            let Some((cell, digit)) = naked.flatten() else { return };
            self.place(Technique::NakedSingle.grade(), None, cell, digit);
        }
    }

    fn full_houses(&mut self) -> bool {
        let before = self.count;
        for house in (0..self.board.blanks.len()).rev() {
            let blanks = self.board.blanks[house];
            if is_single(blanks) {
                let cell = self.board.geometry.cell(house, blanks.trailing_zeros() as usize);
                if self.board.marks[cell] != 0 {
                    let digit = self.board.marks[cell].trailing_zeros() as usize;
                    self.place(Technique::FullHouse.grade(), Some(house), cell, digit);
                }
            }
        }
        self.count > before
    }

    #[inline]
    fn hidden_singles(&mut self, house: usize, grade: Grade) -> bool {
        let before = self.count;
        while let Some(digit) = self.board.places_in(house).iter().position(|&p| is_single(p)) {
            let position = self.board.places_in(house)[digit].trailing_zeros() as usize;
            let is_last = is_single(self.board.blanks[house]);
            let grade = if is_last { Technique::FullHouse.grade() } else { grade };
            self.place(grade, Some(house), self.board.geometry.cell(house, position), digit);
        }
        self.count > before
    }

    fn place(&mut self, grade: Grade, house: Option<usize>, cell: usize, digit: usize) {
        let geometry = self.board.geometry;
        self.board.place(cell, digit);
        self.note(grade, true, || {
            let house = house.map(|house| geometry.houses[house]);
            TraceStep::Single(Single { grade, placed: candidate(cell, digit), house })
        });
    }

    /// All the steps of the first technique that has any, at the lowest grade among them.
    fn easiest(&self, ceiling: Rating, budget: &Budget) -> Result<Vec<Step>, OutOfBudget> {
        use Technique::*;
        let (board, explains) = (&self.board, self.steps.is_some());
        let mut easiest = Easiest::new();
        let mut graph = None;
        let present =
            self.solution.as_ref().map_or(Present::ALL, |cells| Present::on(board, cells));
        for &technique in Technique::ALL.iter().take_while(|t| t.base_rating() <= ceiling) {
            let found = &mut easiest;
            if let (DynamicForcingChain, Some(Deep { puzzle, solution, order })) =
                (technique, &self.deep)
            {
                let order = order.get_or_init(|| Order::new(puzzle, solution));
                let reached = self.hardest.map_or(Rating(0), |grade| grade.rating);
                return deep::steps(board, order, Bounds { reached, ceiling }, explains, budget);
            }
            match technique {
                _ if !present.may_have(technique) => {}
                AlignedPairExclusion | AlignedTripletExclusion if self.deep.is_some() => {
                    aligned::exclusions(board, technique, found);
                }
                // The deep rating alone has these.
                AlignedPairExclusion
                | AlignedTripletExclusion
                | DynamicPlusForcingChain
                | NestedChains
                | NestedMultipleChains
                | NestedDynamicChains => {}
                // The direct forms cannot lower the rating once the ordinary form has been needed.
                DirectPointing | DirectClaiming if self.has_needed(Claiming) => {}
                DirectHiddenPair if self.has_needed(HiddenPair) => {}
                DirectHiddenTriple if self.has_needed(HiddenTriple) => {}
                NakedSingle => {
                    if let Some((cell, digit)) = naked_single(board) {
                        let (grade, placed) = (technique.grade(), candidate(cell, digit));
                        found.add(Single { grade, placed, house: None }.into());
                    }
                }
                DirectPointing | DirectClaiming | Pointing | Claiming => {
                    sets::locked(board, technique, found);
                }
                NakedPair => sets::naked(board, technique, 2, found),
                NakedTriple => sets::naked(board, technique, 3, found),
                NakedQuad => sets::naked(board, technique, 4, found),
                DirectHiddenPair | HiddenPair => sets::hidden(board, technique, 2, found),
                DirectHiddenTriple | HiddenTriple => sets::hidden(board, technique, 3, found),
                HiddenQuad => sets::hidden(board, technique, 4, found),
                XWing => sets::fish(board, technique, 2, found),
                Swordfish => sets::fish(board, technique, 3, found),
                Jellyfish => sets::fish(board, technique, 4, found),
                XyWing | XyzWing => wings::wings(board, technique, found),
                UniqueRectangle => uniqueness::loops(board, found),
                BivalueGrave => uniqueness::grave(board, found),
                XCycle | CellForcingChains | Nishio | DynamicForcingChain => {
                    let graph = graph.get_or_insert_with(|| Graph::new(board));
                    match technique {
                        XCycle => chains::chains(graph, explains, found),
                        CellForcingChains => {
                            forcing::forcing_chains(graph, explains, budget, found)?
                        }
                        _ => dynamic::contradictions(graph, technique, explains, budget, found)?,
                    }
                }
                // Placed already, or found along with a technique above.
                FullHouse | HiddenSingle | UniqueLoop | YCycle | XChain | AlternatingCycle
                | AlternatingChain | HouseForcingChains => {}
            }
            if !easiest.items.is_empty() {
                break;
            }
        }
        // Steps that uncover a single come first, as they often make the others unnecessary.
        let mut steps = easiest.items;
        steps.sort_by_key(|step| !step.eliminations.iter().any(|&gone| board.has_one_rival(gone)));
        Ok(steps)
    }
}

fn naked_single(board: &Board) -> Option<(usize, usize)> {
    let cell = board.marks.iter().position(|&marks| is_single(marks))?;
    Some((cell, board.marks[cell].trailing_zeros() as usize))
}
