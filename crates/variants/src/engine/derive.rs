//! Constraints that follow from the others, and that propagation alone would not find.
//!
//! A run of rows holds each digit equally often, so its total is known. Taking away the cages that
//! lie mostly inside it leaves a short sum of "innies" less "outies". Taking away jigsaw regions
//! leaves two sets with the same digits: the "law of leftovers".

use ludograph_base::bits::BitSet;

use super::graph::Graph;
use super::model::Model;
use super::propagators::{Equation, Propagator, SameValues, Sum};

/// Of more equations than this, only the tightest are merged.
const MAX_MERGED: usize = 24;

/// A merged equation whose total is further than this from its bound is not worth running.
const MAX_SLACK: i32 = 30;

/// Adds what is worth its time after so many earlier restarts. Most puzzles never restart, and most
/// of the others only once.
pub(super) fn add<const W: usize>(model: &mut Model<W>, restarts: u32) {
    let graph = model.graph;
    if restarts == 1 {
        for parts in leftovers(graph) {
            model.other(parts[0] | parts[1], SameValues::new(graph, &parts));
        }
    }
    if restarts > 1 || model.equations.is_empty() {
        return;
    }
    model.equations.sort_by_key(|equation| usize::MAX - equation.cells().len());
    let mut derived = Vec::new();
    for area in runs(graph) {
        derived.extend(remainders(
            graph,
            area,
            &model.equations,
            if restarts == 0 { 4 } else { 6 },
        ));
    }
    if restarts == 1 {
        derived.extend(pairs(graph).flat_map(|area| remainders(graph, area, &model.equations, 5)));
        derived.extend(merged(graph, &model.equations));
    }
    derived.sort_by_key(|equation| (equation.cells().len(), *equation));
    for equation @ Equation { plus, minus, total } in derived {
        if !model.equations.contains(&equation) && !model.derived.contains(&equation) {
            model.derived.push(equation);
            let sum = Sum::new(graph, &[(1, plus), (-1, minus)], total);
            model.network.add(plus | minus, Propagator::Sum(sum));
        }
    }
}

impl<const W: usize> Equation<W> {
    fn cells(self) -> BitSet<W> {
        self.plus | self.minus
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// The difference of two equations, unless a weight would become 2 or -2.
    fn less(self, other: Self) -> Option<Self> {
        let fits = !self.plus.intersects(other.minus) && !self.minus.intersects(other.plus);
        fits.then(|| Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        })
    }

    /// Takes away each of `others` that is `worth` it, given its cells that cancel out and the rest.
    fn reduced(mut self, others: &[Self], worth: impl Fn(BitSet<W>, BitSet<W>) -> bool) -> Self {
        for &other in others {
            let shared = self.cells() & other.cells();
            if !shared.is_empty() && worth(shared, other.cells() - shared) {
                self = self.less(other).or_else(|| self.less(other.negated())).unwrap_or(self);
            }
        }
        self
    }

    /// How far the total lies above the least that the cells could make.
    fn slack(self, graph: &Graph<W>) -> i32 {
        let triangle = |clique: BitSet<W>| clique.len() * (clique.len() + 1) / 2;
        let least = |cells| graph.cliques(cells).map(triangle).sum::<usize>() as i32;
        let most_taken =
            ((graph.geometry.side() + 1) * self.minus.len()) as i32 - least(self.minus);
        self.total - least(self.plus) + most_taken
    }
}

/// Every run of rows or of columns, and every other house.
fn runs<const W: usize>(graph: &Graph<W>) -> impl Iterator<Item = BitSet<W>> {
    let side = graph.geometry.side();
    let (lines, others) = graph.houses.split_at(2 * side);
    let tails =
        lines.chunks(side).flat_map(move |lines| (0..side).map(move |first| &lines[first..]));
    tails.flat_map(unions).chain(others.iter().copied())
}

/// The first set, the first two together, and so on.
fn unions<const W: usize>(sets: &[BitSet<W>]) -> impl Iterator<Item = BitSet<W>> {
    sets.iter().scan(BitSet::EMPTY, |union, &set| {
        *union |= set;
        Some(*union)
    })
}

/// Every two houses that lie side by side, other than rows and columns.
fn pairs<const W: usize>(graph: &Graph<W>) -> impl Iterator<Item = BitSet<W>> {
    let side = graph.geometry.side();
    let houses = &graph.houses[2 * side..];
    houses.iter().enumerate().flat_map(move |(index, &a)| {
        let around = a << 1 | a >> 1 | a << side | a >> side;
        let beside =
            houses[..index].iter().filter(move |b| b.intersects(around) && !b.intersects(a));
        beside.map(move |&b| a | b)
    })
}

/// What the equations leave of an area that is made of whole houses: its innies, the fewest innies
/// and outies, and its outies. Each is kept if it has at `most` so many cells, or lies in one house.
fn remainders<const W: usize>(
    graph: &Graph<W>,
    area: BitSet<W>,
    equations: &[Equation<W>],
    most: usize,
) -> impl Iterator<Item = Equation<W>> + use<W> {
    let side = graph.geometry.side();
    let whole =
        Equation { plus: area, minus: BitSet::EMPTY, total: (area.len() * (side + 1) / 2) as i32 };
    let innies = whole.reduced(equations, |_, rest| rest.is_empty());
    let fewest = innies.reduced(equations, |shared, rest| shared.len() > rest.len());
    let outies = fewest.reduced(equations, |_, _| true);
    let outies = outies.plus.is_empty().then_some(outies);
    let is_useful = move |equation: &Equation<W>| {
        let in_house = area.len() == side && equation.cells().is_subset(area);
        *equation != whole && (in_house || equation.cells().len() <= most)
    };
    let upright = |equation: Equation<W>| {
        if equation.plus.is_empty() { equation.negated() } else { equation }
    };
    [innies, fewest].into_iter().chain(outies).filter(is_useful).map(upright)
}

/// Sums of equations whose cells see each other, and so have tighter bounds together than apart:
/// two neighbouring diagonals cannot both have the lowest digits. The best pairs are merged first,
/// and their results are merged again.
fn merged<const W: usize>(graph: &Graph<W>, equations: &[Equation<W>]) -> Vec<Equation<W>> {
    let with_slack = |equation: Equation<W>| (equation.slack(graph), equation);
    let long = equations.iter().filter(|equation| equation.cells().len() > 1);
    let mut pool: Vec<_> =
        long.map(|&one| with_slack(one).min(with_slack(one.negated()))).collect();
    pool.sort_by_key(|&(slack, equation)| (slack * 16 / equation.cells().len() as i32, equation));
    pool.truncate(MAX_MERGED);
    let mut found = Vec::new();
    loop {
        let mut merges = Vec::new();
        for &a in &pool {
            let seen =
                a.1.cells().iter().fold(BitSet::EMPTY, |seen, cell| seen | graph.peers(cell));
            for &b in pool.iter().filter(|b| **b < a && (seen & b.1.cells()).len() > 1) {
                if let Some(both) = a.1.less(b.1.negated()).map(with_slack)
                    && 10 * both.0 < 9 * (a.0 + b.0)
                {
                    merges.push((both.0 * 64 / (a.0 + b.0).max(1), [a, b], both));
                }
            }
        }
        if merges.is_empty() {
            return found;
        }
        merges.sort();
        for (_, parts, both) in merges {
            if parts.iter().all(|part| pool.contains(part)) {
                pool.retain(|other| !parts.contains(other));
                pool.push(both);
                found.extend((both.0 <= MAX_SLACK).then_some(both.1));
            }
        }
    }
}

/// For the first so many rows or columns, and as many other houses that nearly cover them: the
/// cells that only the former have, and those that only the latter have.
fn leftovers<const W: usize>(graph: &Graph<W>) -> Vec<[BitSet<W>; 2]> {
    let side = graph.geometry.side();
    let (lines, others) = graph.houses.split_at(2 * side);
    let (mut found, mut nearest) = (Vec::new(), others.to_vec());
    for run in lines.chunks(side).flat_map(unions) {
        nearest.sort_by_key(|&house| (house - run).len());
        let mut cover = BitSet::EMPTY;
        for &house in &nearest {
            if cover.len() < run.len() && !cover.intersects(house) {
                cover |= house;
            }
        }
        let parts = [run - cover, cover - run];
        let size = parts[0].len();
        // A line and a box that share three cells say no more than locked candidates do.
        let in_house = |part: BitSet<W>| graph.houses.iter().any(|&house| part.is_subset(house));
        let is_locked = size + 3 >= side && parts.into_iter().all(in_house);
        if size == parts[1].len() && (1..=side).contains(&size) && !is_locked {
            found.push(parts);
        }
    }
    found
}
