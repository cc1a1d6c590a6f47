//! Misère Kayles, where whoever makes the last move loses.
//!
//! No small number stands for a component here, so sums must be searched as a whole. But each small
//! component, and each path or cycle, is first replaced by its [form](super::forms), which makes
//! many positions the same.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, Meter, OutOfBudget};

use super::Evaluator;
use super::board::Board;
use super::forms::{Form, Forms, Sum};
use crate::table::Table;

/// A form takes the whole tree of a component to work out, with no cut-offs.
const LARGEST_FORM: usize = 12;

/// The components that have no form, beside the sum of those that have.
struct MixedSum<const W: usize> {
    vertices: BitSet<W>,
    sum: Sum,
}

pub(super) struct SumSearch<'a, const W: usize> {
    board: &'a Board<W>,
    forms: Forms,
    /// The forms of components, and of paths by their length.
    known_forms: Table<[u64; W], Form>,
    paths: Vec<Option<Form>>,
    /// Whether the mover wins.
    outcomes: Table<([u64; W], [u64; 4]), u8>,
    meter: Meter<'a>,
    nodes: u64,
}

impl<'a, const W: usize> SumSearch<'a, W> {
    pub(super) fn new(board: &'a Board<W>, bytes: usize, budget: &Budget<'a>) -> Self {
        Self {
            board,
            forms: Forms::new(bytes / 8),
            known_forms: Table::with_bytes(bytes / 8),
            paths: vec![None; 64 * W + 1],
            outcomes: Table::with_bytes(bytes / 4 * 3),
            meter: Meter::new(budget),
            nodes: 0,
        }
    }

    /// Moves every component of `vertices` that has a form into `sum`.
    fn split(&mut self, mut vertices: BitSet<W>, sum: Sum) -> Result<MixedSum<W>, OutOfBudget> {
        self.meter.spend(self.board.size(vertices))?;
        let mut position = MixedSum { vertices: BitSet::EMPTY, sum };
        while let Some(vertex) = vertices.first() {
            let part = self.board.component(vertex, vertices, vertices);
            vertices -= part;
            match self.form(part)? {
                Some(form) => position.sum.add(form),
                None => position.vertices |= part,
            }
        }
        Ok(position)
    }

    /// The form of a connected position, if it is worth having and there is room for it.
    fn form(&mut self, part: BitSet<W>) -> Result<Option<Form>, OutOfBudget> {
        let (board, size) = (self.board, self.board.size(part));
        if size <= 2 {
            return Ok(Some(1));
        }
        let degree = |vertex| board.size(board.closed(vertex) & part) - 1;
        let is_chain = part.iter().all(|vertex| degree(vertex) <= 2);
        if size > LARGEST_FORM && !is_chain {
            return Ok(None);
        }
        let is_path = is_chain && part.iter().any(|vertex| degree(vertex) == 1);
        let known = if is_path { self.paths[size] } else { self.known_forms.get(&part.0) };
        if known.is_some() || !self.forms.has_room() {
            return Ok(known);
        }
        let (start, mut options) = (self.nodes, Vec::with_capacity(size));
        self.nodes += 1;
        for vertex in part {
            let option = self.split(board.play(part, vertex), Sum::default())?;
            if !option.vertices.is_empty() {
                return Ok(None);
            }
            options.push(option.sum);
        }
        let form = self.forms.with_options(options);
        match form {
            Some(form) if !is_path => self.known_forms.insert(&part.0, form, self.nodes - start),
            Some(_) => self.paths[size] = form,
            None => {}
        }
        Ok(form)
    }

    fn known(&self, position: &MixedSum<W>) -> Option<bool> {
        let as_nim = position.sum.wins_as_nim().filter(|_| position.vertices.is_empty());
        as_nim.or_else(|| {
            Some(self.outcomes.get(&(position.vertices.0, position.sum.packed()?))? == 1)
        })
    }

    fn wins(&mut self, position: &MixedSum<W>) -> Result<bool, OutOfBudget> {
        if let Some(wins) = self.known(position) {
            return Ok(wins);
        }
        let start = self.nodes;
        self.nodes += 1;
        let wins = self.has_winning_move(position)?;
        if let Some(forms) = position.sum.packed() {
            self.outcomes.insert(&(position.vertices.0, forms), wins.into(), self.nodes - start);
        }
        Ok(wins)
    }

    /// The position must have a move. Moves that the table decides go first, then those that leave
    /// the shortest game.
    fn has_winning_move(&mut self, position: &MixedSum<W>) -> Result<bool, OutOfBudget> {
        let MixedSum { vertices, sum } = position;
        let mut unknown = Vec::new();
        let mut is_lost = |search: &Self, child: MixedSum<W>| {
            let known = search.known(&child);
            unknown.extend(known.is_none().then_some(child));
            known == Some(false)
        };
        for (index, &form) in sum.forms().iter().enumerate() {
            if index > 0 && sum.forms()[index - 1] == form {
                continue;
            }
            for option in self.forms.options(form).iter() {
                self.meter.spend(16)?;
                if is_lost(self, MixedSum { vertices: *vertices, sum: sum.after(index, option) }) {
                    return Ok(true);
                }
            }
        }
        for vertex in *vertices {
            let child = self.split(self.board.play(*vertices, vertex), sum.clone())?;
            if is_lost(self, child) {
                return Ok(true);
            }
        }
        unknown.sort_by_cached_key(|child| {
            self.board.size(child.vertices) as u32 + 2 * self.forms.height(&child.sum)
        });
        for child in &unknown {
            if !self.wins(child)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<const W: usize> Evaluator for SumSearch<'_, W> {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        let position = self.split(self.board.start(after), Sum::default())?;
        self.wins(&position).map(u16::from)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The reference: the definition, with a memo.
pub(super) struct PlainMisere<'a, const W: usize> {
    board: &'a Board<W>,
    memo: Table<[u64; W], u8>,
    meter: Meter<'a>,
    nodes: u64,
}

impl<'a, const W: usize> PlainMisere<'a, W> {
    pub(super) fn new(board: &'a Board<W>, bytes: usize, budget: &Budget<'a>) -> Self {
        Self { board, memo: Table::with_bytes(bytes), meter: Meter::new(budget), nodes: 0 }
    }

    fn wins(&mut self, position: BitSet<W>) -> Result<bool, OutOfBudget> {
        self.meter.spend(W)?;
        if let Some(wins) = self.memo.get(&position.0) {
            return Ok(wins == 1);
        }
        let (start, mut wins, mut moves) = (self.nodes, position.is_empty(), position.iter());
        self.nodes += 1;
        while let (false, Some(vertex)) = (wins, moves.next()) {
            wins = !self.wins(self.board.play(position, vertex))?;
        }
        self.memo.insert(&position.0, wins.into(), self.nodes - start);
        Ok(wins)
    }
}

impl<const W: usize> Evaluator for PlainMisere<'_, W> {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        self.wins(self.board.start(after)).map(u16::from)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
