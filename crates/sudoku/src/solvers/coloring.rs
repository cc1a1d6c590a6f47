//! A puzzle as a partial colouring of the Sudoku graph, whose edges join cells that share a house.

use ludograph_graph::Graph;
use ludograph_graph::color::{self, Color, Dsatur, Rule, Step};

use super::houses::{HouseTable, each_bit};
use super::tally::{Flow, Tally};
use super::{End, Observer};
use crate::{Puzzle, Shape};

/// An observer that says stop is obeyed within this many nodes.
const STRIDE: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variant {
    pub(super) rule: Rule,
    /// Whether the search knows that each house holds every colour.
    pub(super) cliques: bool,
}

/// The search last used, and what it was built for.
#[derive(Default)]
pub(super) struct Coloring(Option<(Shape, Variant, Box<dyn Dsatur>)>);

impl Coloring {
    pub(super) fn exact<O: Observer + ?Sized>(
        &mut self,
        variant: Variant,
        table: &HouseTable,
        puzzle: &Puzzle,
        tally: &mut Tally,
        observer: &mut O,
    ) -> Flow {
        let search = self.load(variant, table, puzzle);
        let mut relay = Relay { observer, stopped: false };
        loop {
            tally.budget.check().map_err(|_| End::OutOfBudget)?;
            let step = search.advance(
                STRIDE,
                &tally.budget,
                relay.observer.watches().then_some(&mut relay),
            );
            (tally.nodes, tally.guesses) = (search.nodes(), search.guesses());
            match step.map_err(|_| End::OutOfBudget)? {
                _ if relay.stopped => return Err(End::GaveUp),
                Step::Found => tally.solution(|cells| write_digits(search.coloring(), cells))?,
                Step::Exhausted => return Ok(()),
                Step::Paused => {}
            }
        }
    }

    /// Never goes back. It proves a solution unique only if every step was forced.
    pub(super) fn greedy<O: Observer + ?Sized>(
        &mut self,
        table: &HouseTable,
        puzzle: &Puzzle,
        tally: &mut Tally,
        observer: &mut O,
    ) -> Flow {
        let search = self.load(Variant { rule: Rule::Degree, cliques: false }, table, puzzle);
        let mut relay = Relay { observer, stopped: false };
        let complete = search.greedy(relay.observer.watches().then_some(&mut relay)).is_some();
        (tally.nodes, tally.guesses) = (search.nodes(), search.guesses());
        if !complete || relay.stopped {
            return Err(End::GaveUp);
        }
        tally.solution(|cells| write_digits(search.coloring(), cells))?;
        if tally.guesses == 0 { Ok(()) } else { Err(End::GaveUp) }
    }

    fn load(&mut self, variant: Variant, table: &HouseTable, puzzle: &Puzzle) -> &mut dyn Dsatur {
        let shape = table.shape;
        self.0
            .take_if(|(its_shape, its_variant, _)| (*its_shape, *its_variant) != (shape, variant));
        let (.., search) = self.0.get_or_insert_with(|| {
            let graph = Graph::from_fn(shape.cells(), |a, b| table.share_a_house(a, b));
            let houses = shape.houses().filter(|_| variant.cliques);
            let cliques: Vec<_> = houses.map(|house| shape.cells_of(house).collect()).collect();
            (shape, variant, color::dsatur(&graph, shape.side(), variant.rule, &cliques))
        });
        search.clear();
        let color = |bit: u32| bit.trailing_zeros() as Color;
        for (cell, &mask) in puzzle.candidates().masks().iter().enumerate() {
            if mask.is_power_of_two() {
                search.precolor(cell, color(mask));
            } else {
                each_bit(shape.all_digits() & !mask)
                    .for_each(|bit| search.forbid(cell, color(bit)));
            }
        }
        &mut **search
    }
}

fn write_digits(colors: &[Color], cells: &mut [u8]) {
    cells.iter_mut().zip(colors).for_each(|(cell, &color)| *cell = color as u8 + 1);
}

/// Passes steps on in terms of digits, until told to stop.
struct Relay<'a, O: ?Sized> {
    observer: &'a mut O,
    stopped: bool,
}

impl<O: Observer + ?Sized> color::Observer for Relay<'_, O> {
    fn assign(&mut self, vertex: usize, color: Color) {
        self.stopped = self.stopped || self.observer.place(vertex, color as u8 + 1).is_break();
    }

    fn undo(&mut self, vertex: usize, _: Color) {
        if !self.stopped {
            self.observer.undo(vertex);
        }
    }
}
