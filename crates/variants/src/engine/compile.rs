//! Each rule in terms of the graph and the general propagators.

use std::rc::Rc;

use ludograph_base::bits::BitSet;

use super::digits::{each, select, span};
use super::graph::{Graph, set_of};
use super::model::Model;
use super::network::Network;
use super::propagators::{self, Circles, Counts, Runs, Taxicab};
use super::tables;
use crate::geometry::{Cell, KING, KNIGHT};
use crate::rule::{Kind, Mark, Rule};
use crate::variant::Variant;

/// Joins the cells that the rules make differ.
pub(super) fn join_cells<const W: usize>(variant: &Variant, graph: &mut Graph<W>) {
    use Kind::*;
    let geometry = variant.geometry();
    (0..geometry.side()).for_each(|row| graph.join(geometry.row(row)));
    (0..geometry.side()).for_each(|column| graph.join(geometry.column(column)));
    let mut join = |cells: &[Cell]| graph.join(cells.iter().copied());
    if variant.has_boxes() {
        geometry.boxes().iter().for_each(|cells| join(cells));
    }
    for Rule { kind, cells } in variant.rules() {
        match kind {
            Distinct | Region | Diagonal | Cage(_) | Thermo | Renban | Nabner | Rellik(_)
            | Equality | Lunchbox(_) | Greater => join(cells),
            Marked(mark) if !mark.allows_doubles() => join(cells),
            Whisper(1..) => cells.windows(2).for_each(&mut join),
            &Modular(steps) => cells.windows(cells.len().min(steps as usize)).for_each(&mut join),
            Entropic => cells.windows(cells.len().min(3)).for_each(&mut join),
            Between | Lockout(_) => {
                let (first, last) = (cells[0], cells[cells.len() - 1]);
                for &inner in &cells[1..cells.len() - 1] {
                    join(&[first, inner]);
                    join(&[last, inner]);
                }
            }
            AntiKnight => geometry.pairs(&KNIGHT).for_each(|pair| join(&pair)),
            AntiKing => geometry.pairs(&KING).for_each(|pair| join(&pair)),
            Windoku => geometry.windows_and_implied().iter().for_each(|cells| join(cells)),
            DisjointSets => geometry.disjoint_sets().iter().for_each(|cells| join(cells)),
            _ => {}
        }
    }
    for [a, b] in variant.rules().iter().flat_map(equal_cells) {
        graph.share_peers(a.into(), b.into());
    }
}

/// The pairs of cells that a rule makes equal.
fn equal_cells(Rule { kind, cells }: &Rule) -> Vec<[Cell; 2]> {
    match *kind {
        Kind::Palindrome => mirrored(cells).collect(),
        Kind::SameValues(parts) if parts == cells.len() => cells.array_windows().copied().collect(),
        Kind::Arrow { bulb: 1 } if cells.len() == 2 => vec![[cells[0], cells[1]]],
        _ => Vec::new(),
    }
}

/// The pairs of cells that are equally far from the middle of a line.
fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..line.len() / 2).map(|index| [line[index], line[line.len() - 1 - index]])
}

/// Everything that the rules ask beyond `graph`.
pub(super) fn model<'a, const W: usize>(variant: &Variant, graph: &'a Graph<W>) -> Model<'a, W> {
    let (candidates, network) = (variant.candidates().to_vec(), Network::default());
    let mut model = Model {
        graph,
        candidates,
        network,
        equations: Vec::new(),
        derived: Vec::new(),
        pivots: Vec::new(),
    };
    variant.rules().iter().for_each(|rule| add(&mut model, variant, rule));
    model
}

fn add<const W: usize>(model: &mut Model<W>, variant: &Variant, rule: &Rule) {
    use Kind::*;
    let (graph, geometry, cells) = (model.graph, variant.geometry(), &rule.cells[..]);
    let (side, length) = (geometry.side() as i32, cells.len());
    let (digits, grid) = (geometry.all_digits(), BitSet::below(geometry.area()));
    let sets = || graph.combinations().of_size(length).iter().copied();
    match rule.kind {
        Distinct | Region | Diagonal | Cage(None) | AntiKnight | AntiKing | Windoku
        | DisjointSets => {}

        Cage(Some(total)) | LittleKiller(total) | Marked(Mark::Total(total)) => {
            model.sum([(1, cells)], total)
        }
        Sum { total, ref weights } => {
            model.sum(weights.iter().copied().zip(cells.chunks(1)), total)
        }
        Arrow { bulb } => {
            cells[1..bulb].iter().for_each(|&cell| model.restrict(cell, span(1, 9)));
            let places = [-1, -10, -100].into_iter().zip(cells[..bulb].rchunks(1));
            model.sum(places.chain([(1, &cells[bulb..])]), 0)
        }
        DoubleArrow => model
            .sum([(-1, &cells[..1]), (1, &cells[1..length - 1]), (-1, &cells[length - 1..])], 0),
        EqualSums(ref lengths) => {
            let mut rest = cells;
            model.equal_sums(lengths.iter().filter_map(|&n| rest.split_off(..n)).collect())
        }
        RegionSumLine => model.equal_sums(variant.cut_at_borders(cells)),
        Zipper => {
            let pairs: Vec<[Cell; 2]> = mirrored(cells).collect();
            let middle = (length % 2 == 1).then(|| &cells[length / 2..][..1]);
            model.equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle).collect())
        }
        SumLine { total, closed } => model.other(set_of(cells), Runs::new(cells, total, closed)),

        Thermo => model.steps(cells, |a, b| a < b),
        SlowThermo => model.steps(cells, |a, b| a <= b),
        Greater => model.steps(cells, |a, b| a > b),
        Whisper(gap) => model.steps(cells, |a, b| (a - b).abs() >= gap),
        Palindrome => model.pairs(equal_cells(rule), |a, b| a == b),
        Modular(modulus) => classes(model, cells, modulus as usize, |digit| digit % modulus),
        Entropic => classes(model, cells, 3, |digit| geometry.third(digit)),
        Marked(mark) if mark.allows_doubles() => model.steps(cells, |a, b| mark.fits(a, b)),
        Marked(mark) => model.domino(cells, |a, b| mark.fits(a, b)),
        Unmarked(ref marks) => {
            let is_exempt = |[a, b]: [Cell; 2]| cells.chunks(2).any(|p| p == [a, b] || p == [b, a]);
            let edges = geometry.edges().filter(|&edge| !is_exempt(edge));
            model.pairs(edges, |a, b| !marks.iter().any(|mark| mark.fits(a, b)))
        }

        Renban => {
            let length = length as i32;
            model.one_of_sets(cells, (length..=side).map(|high| span(high - length + 1, high)))
        }
        Nabner => model.one_of_sets(cells, sets().filter(|set| set & set >> 1 == 0)),
        Rellik(total) => {
            let one = BitSet::<3>::single(0);
            let totals = |set| each(set).fold(one, |sums, digit| sums | sums << digit as usize);
            let avoids = |&set: &u16| total > 136 || !totals(set).contains(total as usize);
            model.one_of_sets(cells, sets().filter(avoids))
        }
        Equality => {
            let (low, high) = (span(1, side / 2), span(side - side / 2 + 1, side));
            let halves = [low, high, select(digits, |digit| digit % 2 == 0)];
            let fits =
                |set: &u16| halves.iter().all(|h| 2 * (set & h).count_ones() == length as u32);
            model.one_of_sets(cells, sets().filter(fits))
        }
        Between if length == 2 => {}
        Between => model.cases(tables::between(graph, cells)),
        Lockout(gap) => model.cases(tables::lockout(graph, cells, gap)),
        Sandwich(total) | Lunchbox(total) => model.cases(tables::sandwich(graph, cells, total)),
        XSum(total) => model.cases(tables::x_sum(graph, cells, total)),
        NumberedRoom(digit) => model.cases(tables::pointer(cells, 0, digit)),
        Indexer(place) => model.cases(tables::pointer(cells, place as usize - 1, place)),
        ValueIndexing => model.cases(tables::value_indexing(graph, cells)),
        Flatmates => (0..9).for_each(|column| model.cases(tables::flatmates(geometry, column))),
        GlobalEntropy => blocks(model, |digit| geometry.third(digit)),
        GlobalMod => blocks(model, |digit| digit % 3),

        Skyscraper(seen) => model.other(set_of(cells), tables::skyscraper(cells, seen as usize)),
        HiddenSkyscraper(digit) => {
            model.other(set_of(cells), tables::hidden_skyscraper(cells, digit))
        }

        SameValues(parts) if parts == length => model.pairs(equal_cells(rule), |a, b| a == b),
        SameValues(parts) => {
            let groups: Vec<&[Cell]> = cells.chunks(length / parts).collect();
            let sets: Vec<BitSet<W>> = groups.iter().map(|group| set_of(group)).collect();
            model.other(set_of(cells), propagators::SameValues::new(graph, &sets));
            model.equal_sums(groups)
        }
        Quad(ref listed) | AtLeast(ref listed) => {
            let times = |digit: i32| listed.iter().filter(|&&other| other == digit).count();
            let bounds = (1..=side).map(|d| (d, times(d), usize::MAX)).filter(|bound| bound.1 > 0);
            model.other(set_of(cells), Counts::new(graph, set_of(cells), bounds))
        }
        Exactly(ref counts) => {
            let bounds = counts.iter().map(|&(digit, times)| (digit, times, times));
            model.other(set_of(cells), Counts::new(graph, set_of(cells), bounds))
        }
        CountingCircles => model.other(set_of(cells), Circles::new(graph, set_of(cells))),
        CountDistinct => {
            let counter =
                propagators::CountDistinct::new(graph, cells[0].into(), set_of(&cells[1..]));
            model.other(set_of(cells), counter)
        }

        FullRank { rank, may_tie } => {
            let clues = variant.rules().iter().filter_map(|other| match other.kind {
                FullRank { rank, .. } => Some((&other.cells[..], rank)),
                _ => None,
            });
            let (views, clues) = (Rc::new(geometry.views()), clues.collect::<Vec<_>>());
            let edges =
                views.iter().map(|lines| lines.iter().map(|line| usize::from(line[0])).collect());
            model.pivots.extend(edges.map(|edge| ((rank + 3) / 4, edge)));
            model.other(grid, propagators::FullRank::new(views, (cells, rank), may_tie, &clues))
        }
        NoTies => model.other(grid, propagators::NoTies(Rc::new(geometry.views()))),
        AntiTaxicab => model.other(grid, Taxicab::new(geometry)),
    }
}

/// Cells fewer than `count` steps apart are in different classes. There are only that many
/// classes, so they repeat along the line.
fn classes<const W: usize>(
    model: &mut Model<W>,
    line: &[Cell],
    count: usize,
    class: impl Fn(i32) -> i32,
) {
    let apart = |steps: usize| line.windows(steps + 1).map(move |part| [part[0], part[steps]]);
    let near = 1..count.min(model.graph.geometry.side() + 1);
    model.pairs(near.flat_map(apart), |a, b| class(a) != class(b));
    model.pairs(apart(count), |a, b| class(a) == class(b));
}

/// Every 2x2 block has a digit of each of the classes 0, 1 and 2.
fn blocks<const W: usize>(model: &mut Model<W>, class: impl Fn(i32) -> i32) {
    let geometry = model.graph.geometry;
    let classes = [0, 1, 2].map(|one| select(geometry.all_digits(), |digit| class(digit) == one));
    for block in geometry.cells().filter_map(|cell| geometry.block(cell)) {
        model.cases(tables::all_classes(block, classes));
    }
}
