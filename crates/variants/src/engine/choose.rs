//! Where to guess: in the cell that has had most to do with recent conflicts, for each candidate.

use ludograph_base::Random;
use ludograph_base::bits::BitSet;

use super::board::Board;
use super::digits::{bit, each, lowest};
use super::model::Model;
use super::network::Network;
use super::propagators::Decision;

/// Each conflict counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.005;

/// What a score is multiplied by if a guess is one of so many cases.
const WEIGHTS: [f32; 17] = {
    let (mut weights, mut cases) = ([0.; 17], 1);
    while cases < 17 {
        weights[cases] = 1. / (cases as f32 - 0.5);
        cases += 1;
    }
    weights
};

pub(super) struct Chooser<const W: usize> {
    scores: [[f32; 64]; W],
    /// The worth of a conflict now.
    unit: f32,
    /// How many propagators have been counted in the scores.
    counted: usize,
    random: Option<Random>,
}

impl<const W: usize> Chooser<W> {
    /// With a seed, the digits are tried in random order. Otherwise the lowest comes first.
    pub(super) fn new(seed: Option<u64>) -> Self {
        Self { scores: [[1.; 64]; W], unit: 1., counted: 0, random: seed.map(Random::new) }
    }

    /// Shares an amount among cells.
    fn share(&mut self, cells: BitSet<W>, amount: f32) {
        let part = amount * self.unit / cells.len() as f32;
        cells.iter().for_each(|cell| self.scores.as_flattened_mut()[cell] += part);
    }

    /// Blames a conflict on the cell of the last guess, on the propagator that failed, and on the
    /// cells that changed between the two, above all those that were solved.
    pub(super) fn learn(
        &mut self,
        guess: usize,
        network: &Network<W>,
        was_open: BitSet<W>,
        open: BitSet<W>,
    ) {
        let (culprit, solved) = (network.culprit.map(|at| network.scopes[at]), was_open - open);
        self.share(BitSet::single(guess), 0.5);
        self.share(culprit.unwrap_or_default() & was_open, 3.);
        self.share(solved, 2. * (solved.len() as f32).sqrt());
        self.share(network.narrowed & was_open, 2.);
        self.unit *= GROWTH;
        if self.unit > 1e20 {
            self.unit *= 1e-20;
            self.scores
                .as_flattened_mut()
                .iter_mut()
                .for_each(|score| *score = *score * 1e-20 + 1e-9);
        }
    }

    /// A guess in an open cell. Looking for digits with two places in a house pays only in a
    /// search that `has_stalled`.
    pub(super) fn choose(
        &mut self,
        board: &Board<W>,
        model: &Model<W>,
        has_stalled: bool,
    ) -> Decision {
        // Before there are conflicts to go by, the cells of many short constraints come first.
        model.network.scopes[self.counted..].iter().for_each(|&scope| self.share(scope, 3.));
        self.counted = model.network.scopes.len();

        let scores = self.scores.as_flattened();
        let (mut cell, mut best) = (0, -1.);
        for open in board.open.iter() {
            let merit = scores[open] * WEIGHTS[board.mask(open).count_ones() as usize];
            if merit > best {
                (cell, best) = (open, merit);
            }
        }
        let mask = board.mask(cell);
        let skipped =
            self.random.as_mut().map_or(0, |random| random.below(mask.count_ones() as usize));
        let mut digit = each(mask).nth(skipped).unwrap_or(lowest(mask));

        let mut consider = |home: usize, placed: i32, merit: f32| {
            if merit > best {
                (cell, digit, best) = (home, placed, merit);
            }
        };
        for &(pivot, house) in &model.pivots {
            let homes = house & board.places(pivot) & board.open;
            let weight = 2. * WEIGHTS[homes.len()];
            homes.iter().for_each(|home| consider(home, pivot, weight * scores[home]));
        }
        if has_stalled && mask.count_ones() > 2 {
            for placed in 1..=board.graph.geometry.side() as i32 {
                let places = board.places(placed) & board.open;
                for &house in &board.graph.houses {
                    let mut homes = house & places;
                    if let (Some(a), Some(b)) = (homes.pop_first(), homes.pop_first())
                        && homes.is_empty()
                    {
                        let home = if scores[a] > scores[b] { a } else { b };
                        consider(home, placed, (scores[a] + scores[b]) / 2. * WEIGHTS[2]);
                    }
                }
            }
        }
        Decision { cell, digits: bit(digit), closed: false }
    }
}
