//! Trains the network on this solver's own proofs. No corpus and no other program has a part.
//!
//! Each round solves seeded positions with the present weights, samples the solved positions
//! inside those searches, and fits the network to which move won and what each move cost. The
//! example `train_hex` runs it.

use std::collections::HashSet;

use ludograph_base::bits::{Processor, prevent_loop_vectorization};
use ludograph_base::{Budget, Random};

use super::analysis::{Analyzer, Verdict};
use super::bitboard::{Player, Stones};
use super::dfpn::{Context, Dfpn};
use super::entry::{Entry, HexTable, ProofState};
use super::network::{self, FEATURE_BLOCKS, Input, LAYERS, Network, TAPS, Weights, output};
use super::ordering::MoveRanker;
use super::position::{Position, Size};
use crate::connection::lanes::{self, Lanes, ZERO, exp2, log2};

/// The side of each kind of training position, and the range of its number of stones.
const KINDS: [(usize, usize, usize); 8] =
    [(6, 2, 4), (7, 2, 6), (7, 2, 3), (8, 4, 10), (8, 3, 7), (8, 2, 5), (9, 7, 16), (11, 18, 32)];

/// The nodes of each round, the most for one position, and the steps of fitting.
const ROUNDS: [(u64, u64, usize); 4] = [
    (150_000, 2_000, 5_000),
    (500_000, 5_000, 10_000),
    (500_000, 6_000, 10_000),
    (600_000, 12_000, 24_000),
];

/// One move of a solved position.
#[derive(Clone)]
struct Label {
    node: usize,
    prior: f32,
    /// Whether the proof uses this move.
    chosen: bool,
    /// The output that should equal the logarithm of the move's work, if it was solved.
    work: Option<(usize, f32)>,
}

#[derive(Clone)]
struct Sample {
    input: Input,
    labels: Vec<Label>,
    /// How often to show it, up to 1. A wrong choice high in the tree costs the most.
    weight: f32,
}

fn unit(random: &mut Random) -> f32 {
    random.below(1 << 24) as f32 / (1 << 24) as f32
}

/// Plays an opening that stays close: whoever is behind plays well, and whoever is ahead at random.
fn opening<const W: usize>(size: Size, moves: usize, random: &mut Random) -> Stones<W> {
    let mut stones = Stones::new(&Position::new(size));
    let (mut analyzer, mut ranker) = (Analyzer::default(), MoveRanker::default());
    for _ in 0..moves {
        let Verdict::Open(open) = analyzer.analyse(&stones) else { break };
        let ranked = ranker.by_current(&analyzer, &stones, open.moves);
        let ahead = ranker.balance() + 0.3 * (unit(random) - 0.5) > 0.0;
        let choices = if ahead { ranked.len().div_ceil(2) } else { ranked.len().min(2) };
        stones = stones.play(ranked[random.below(choices)]);
    }
    stones
}

/// Searches positions for `nodes` nodes in all, and samples what was solved.
fn collect(weights: &Weights, nodes: u64, quota: u64, random: &mut Random) -> Vec<Sample> {
    let mut samples = Vec::new();
    let (mut narrow, mut wide) = (Dfpn::<1>::default(), Dfpn::<2>::default());
    for (kind, (side, fewest, most)) in (1..).zip(KINDS) {
        let size = Size::new(side, side).unwrap();
        while narrow.nodes + wide.nodes < nodes * kind / KINDS.len() as u64 {
            let moves = fewest + random.below(most - fewest + 1);
            if side <= 8 {
                sample_search(&mut narrow, weights, (size, moves), quota, random, &mut samples);
            } else {
                sample_search(&mut wide, weights, (size, moves), quota, random, &mut samples);
            }
        }
    }
    samples
}

fn sample_search<const W: usize>(
    searcher: &mut Dfpn<W>,
    weights: &Weights,
    (size, moves): (Size, usize),
    quota: u64,
    random: &mut Random,
    samples: &mut Vec<Sample>,
) {
    let mut root = opening(size, moves, random);
    let all = root.geometry.all;
    searcher.analyzer.fill(&mut root, all);
    let (table, budget) = (&HexTable::new(256), &Budget::unlimited());
    let context = Context { table, earlier: None, busy: None, weights, budget };
    let entry = searcher.advance(&context, &root, quota);
    let (mut pending, mut seen) = (vec![(root, entry)], HashSet::new());
    while let Some((stones, entry)) = pending.pop() {
        // Positions that took little work are the most common and matter least.
        if entry.work < 2 || entry.work < 4 && random.below(2) == 0 || !seen.insert(stones.key()) {
            continue;
        }
        let Verdict::Open(open) = searcher.analyzer.analyse(&stones) else { continue };
        let children = searcher.analyzer.children.iter().filter(|c| open.moves.contains(c.cell));
        let children: Vec<_> =
            children.map(|child| (*child, context.look_up(&child.stones))).collect();
        pending.extend(children.iter().filter_map(|&(child, entry)| Some((child.stones, entry?))));
        let ProofState::Solved(proof) = entry.progress else { continue };
        if unit(random) * 4.0 > (entry.work as f32).sqrt() {
            continue;
        }
        searcher.ranker.describe(&searcher.analyzer, &stones, &open);
        let (ranker, weight) = (&searcher.ranker, log2(entry.work as f32).clamp(2.0, 10.0) / 10.0);
        let labels = children.iter().map(|&(child, entry)| Label {
            node: ranker.node_of[child.cell].into(),
            prior: ranker.prior(child.cell),
            chosen: proof.best == Some(child.cell),
            work: entry.and_then(work_label),
        });
        samples.push(Sample { input: ranker.input.clone(), labels: labels.collect(), weight });
    }
}

fn work_label<const W: usize>(child: Entry<W>) -> Option<(usize, f32)> {
    let ProofState::Solved(proof) = child.progress else { return None };
    let lane = if proof.winner == Player::Opponent { output::PROOF } else { output::REFUTATION };
    Some((lane, log2(child.work.max(1) as f32)))
}

/// Sets `slopes` to the derivative of the loss by each output. Returns the losses of the outcome,
/// the choice among moves and the work.
fn loss(sample: &Sample, outputs: &[Lanes], slopes: &mut Vec<[Lanes; 1]>) -> [f32; 3] {
    slopes.clear();
    slopes.resize(outputs.len(), [ZERO]);
    let odds =
        |label: &Label| exp2((outputs[label.node][output::ODDS] + label.prior).clamp(-40.0, 40.0));
    let total: f32 = sample.labels.iter().map(odds).sum();
    let won = sample.labels.iter().any(|label| label.chosen);
    let solved = sample.labels.iter().filter(|label| label.work.is_some()).count() as f32;
    let mut losses = [0.0; 3];
    for label in &sample.labels {
        let (odds, chosen, slope) =
            (odds(label), f32::from(label.chosen), &mut slopes[label.node][0]);
        slope[output::ODDS] = odds / (1.0 + odds) - chosen;
        losses[0] += log2(1.0 + odds) - chosen * log2(odds);
        if won {
            slope[output::ODDS] += 0.5 * (odds / total - chosen);
            losses[1] -= chosen * log2(odds / total);
        }
        if let Some((lane, work)) = label.work {
            let error = outputs[label.node][lane] - work;
            slope[lane] = 0.2 * error.clamp(-3.0, 3.0) / solved.sqrt();
            losses[2] += error.abs() / solved;
        }
    }
    losses
}

/// Back-propagation.
#[derive(Default)]
struct Learner {
    network: Network,
    /// The slopes by the state, and by a matrix's outputs.
    by_state: Vec<Lanes>,
    by_output: Vec<[Lanes; 1]>,
    spread: Vec<[Lanes; TAPS]>,
    back: Vec<Lanes>,
}

impl Learner {
    /// Adds the gradient of one sample. `reversed` comes from [`reversed`].
    #[inline(always)]
    fn backward(&mut self, input: &Input, reversed: &Weights, gradient: &mut [[Lanes; 16]]) {
        let Self { network, by_state, by_output, spread, back } = self;
        let (cells, last) = (input.features.len(), Weights::BLOCKS - 1);
        by_state.resize(cells, ZERO);
        back.clear();
        back.resize(cells + 1, ZERO);
        accumulate(&mut gradient[last..], network.states[LAYERS].as_chunks::<1>().0, by_output);
        network::multiply(reversed.matrix(last), by_output, by_state);
        for layer in (0..LAYERS).rev() {
            let (before, after) = (&network.states[layer], &network.states[layer + 1]);
            for cell in 0..cells {
                prevent_loop_vectorization();
                let (before, after, slope) = (before[cell], after[cell], by_state[cell]);
                back[cell] = lanes::each(|i| if after[i] > before[i] { slope[i] } else { 0.0 });
            }
            let first = FEATURE_BLOCKS + layer * TAPS;
            network::gather(input, before, &mut network.taps);
            accumulate(&mut gradient[first..], &network.taps, back.as_chunks().0);
            // Gathering is its own transpose, once opposite sides are exchanged.
            network::gather(input, back, spread);
            network::multiply(reversed.matrix(first), spread, back);
            for (slope, more) in by_state.as_flattened_mut().iter_mut().zip(back.as_flattened()) {
                *slope += more;
            }
        }
        for cell in 0..cells {
            prevent_loop_vectorization();
            let (state, slope) = (network.states[0][cell], by_state[cell]);
            by_output[cell] = [lanes::each(|i| if state[i] > 0.0 { slope[i] } else { 0.0 })];
        }
        accumulate(gradient, &input.features, by_output);
    }
}

#[inline(always)]
fn accumulate<const BLOCKS: usize>(
    gradient: &mut [[Lanes; 16]],
    inputs: &[[Lanes; BLOCKS]],
    slopes: &[[Lanes; 1]],
) {
    let rows = gradient[..BLOCKS].as_flattened_mut().as_chunks_mut::<4>().0;
    for (first, rows) in (0..).step_by(4).zip(rows) {
        let mut sums = *rows;
        for (input, &[slope]) in inputs.iter().zip(slopes) {
            prevent_loop_vectorization();
            let values = &input.as_flattened()[first..][..4];
            for row in 0..4 {
                sums[row] = lanes::add(sums[row], lanes::scale(slope, values[row]));
            }
        }
        *rows = sums;
    }
}

/// The weights that carry slopes backwards: each block transposed, and opposite sides exchanged.
fn reversed(weights: &Weights) -> Weights {
    let transposed =
        |block: &[Lanes; 16]| std::array::from_fn(|row| lanes::each(|i| block[i][row]));
    let mut blocks: Vec<_> = weights.blocks.iter().map(transposed).collect();
    for layer in 0..LAYERS {
        blocks[FEATURE_BLOCKS + layer * TAPS + 1..][..6].rotate_left(3);
    }
    Weights { blocks }
}

/// Small random weights whose outputs are zero.
fn untrained(random: &mut Random) -> Weights {
    let mut blocks = vec![[ZERO; 16]; Weights::BLOCKS];
    for (index, block) in blocks[..Weights::BLOCKS - 1].iter_mut().enumerate() {
        let range = if index < FEATURE_BLOCKS { 0.6 } else { 0.15 };
        block.as_flattened_mut().fill_with(|| (unit(random) - 0.5) * range);
    }
    Weights { blocks }
}

/// Adam, with a rate that rises briefly and then falls to zero. Returns a moving average of the losses.
fn fit(
    weights: &mut Weights,
    samples: &[Sample],
    steps: usize,
    rate: f32,
    random: &mut Random,
) -> [f32; 3] {
    const BATCH: usize = 32;
    let (mut learner, processor) = (Learner::default(), Processor::default());
    let mut moments = vec![(0.0, 0.0); Weights::BLOCKS * 256];
    let mut losses = [0.0; 3];
    for step in 1..=steps {
        let (reversed, mut gradient) = (reversed(weights), vec![[ZERO; 16]; Weights::BLOCKS]);
        for _ in 0..BATCH {
            let sample = loop {
                let sample = &samples[random.below(samples.len())];
                if unit(random) < sample.weight {
                    break sample;
                }
            };
            learner.network.evaluate(weights, &sample.input, processor);
            let parts = loss(sample, &learner.network.outputs, &mut learner.by_output);
            losses = std::array::from_fn(|part| 0.999 * losses[part] + 0.001 * parts[part]);
            processor.run(
                #[inline(always)]
                || learner.backward(&sample.input, &reversed, &mut gradient),
            );
        }
        let rate = rate * (step as f32 / 300.0).min(1.0) * (1.0 - step as f32 / steps as f32);
        let values = weights.blocks.as_flattened_mut().as_flattened_mut().iter_mut();
        let slopes = gradient.as_flattened().as_flattened();
        for ((value, slope), (mean, square)) in values.zip(slopes).zip(&mut moments) {
            // The small terms keep unused weights away from the slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
            *value =
                (*value - rate * (*mean / f32::sqrt(*square) + 0.02 * *value)).clamp(-7.9, 7.9);
        }
    }
    losses
}

fn to_bytes(weights: &Weights) -> Vec<u8> {
    let values = weights.blocks.as_flattened().as_flattened().iter();
    values.flat_map(|value| ((value * 4096.0).round() as i16).to_le_bytes()).collect()
}

/// Trains from random weights, which takes minutes, and returns the contents of `weights.bin`.
/// `report` gets each round's final losses of the outcome, the choice among moves and the work.
pub fn train(mut report: impl FnMut([f32; 3])) -> Vec<u8> {
    let mut random = Random::new(0);
    let (mut weights, mut rounds) = (untrained(&mut random), Vec::new());
    for (nodes, quota, steps) in ROUNDS {
        rounds.push(collect(&weights, nodes, quota, &mut random));
        let recent = rounds[rounds.len().saturating_sub(3)..].concat();
        report(fit(&mut weights, &recent, steps, 0.002, &mut random));
    }
    to_bytes(&weights)
}

#[test]
fn fitting_lowers_the_loss() {
    let mut random = Random::new(1);
    let (mut weights, mut samples) = (untrained(&mut random), Vec::new());
    while samples.len() < 40 {
        let kind = (Size::new(6, 6).unwrap(), 3);
        sample_search(&mut Dfpn::<1>::default(), &weights, kind, 200, &mut random, &mut samples);
    }
    let total = |weights: &Weights| -> f32 {
        let mut network = Network::default();
        let each = samples.iter().flat_map(|sample| {
            network.evaluate(weights, &sample.input, Processor::default());
            loss(sample, &network.outputs, &mut Vec::new())
        });
        each.sum()
    };
    let before = total(&weights);
    fit(&mut weights, &samples, 100, 0.03, &mut random);
    assert!(total(&Weights::from_bytes(&to_bytes(&weights))) < 0.7 * before);
}
