//! Counts colourings by sweeping over the vertices.
//!
//! The coloured part affects the rest only through the vertices that each colour is barred from,
//! and the names of the colours do not matter. So a state is the sorted list of those sets of
//! vertices, with the number of ways to reach it. A vertex takes either one of the listed colours
//! or one of the unlisted, which are all alike. The cost is exponential only in the size of the
//! *front*: the uncoloured vertices that have a coloured neighbour.

use std::collections::HashMap;

use ludograph_base::{Budget, Meter, OutOfBudget};

use super::polynomial::{Colors, Polynomial};
use crate::Graph;

/// The bytes that a state takes beyond its contents: its slot in a hash table that may be under half
/// full and is copied as it grows, and what the allocator rounds up.
const STATE_OVERHEAD: usize = 256;

pub(super) enum Sweep {
    Counted(Polynomial),
    OutOfWork,
    OutOfMemory,
}

pub(super) struct Plan {
    /// In order: a vertex's place in the sets, and the places of its later neighbours.
    steps: Vec<(usize, Vec<usize>)>,
    words: usize,
    fixed: usize,
    /// The memory that the plan itself takes.
    bytes: usize,
}

impl Plan {
    /// The first `fixed` vertices form a clique and have their colours already. There is no plan
    /// if making it would take more than half of `memory`, in bytes.
    pub(super) fn new(
        graph: &Graph,
        fixed: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, OutOfBudget> {
        let (vertices, mut meter) = (graph.vertices(), Meter::new(budget));
        let bytes = 96 * vertices + 8 * graph.edge_count();
        if bytes > (memory / 2).max(1 << 20) {
            return Ok(None);
        }
        // For each vertex, its neighbours that are not yet in the front, and those swept.
        let mut outside: Vec<_> = (0..vertices).map(|vertex| graph.degree(vertex)).collect();
        let (mut behind, mut swept) = (vec![0isize; vertices], vec![false; vertices]);
        let (mut place, mut free, mut places) = (vec![None; vertices], Vec::new(), 0);
        let (mut front, mut steps) = (Vec::<usize>::new(), Vec::new());
        for step in 0..vertices {
            let rank = |&vertex: &usize| (outside[vertex], -behind[vertex]);
            let best_in_front = front.iter().rev().copied().min_by_key(rank);
            let best_of_all = || {
                (0..vertices).filter(|&vertex| !swept[vertex]).min_by_key(|&vertex| outside[vertex])
            };
            let vertex = if step < fixed {
                step
            } else {
                best_in_front.or_else(best_of_all).unwrap_or_default()
            };
            meter.spend(front.len() + graph.degree(vertex))?;
            swept[vertex] = true;
            let later: Vec<_> = graph.neighbors(vertex).filter(|&next| !swept[next]).collect();
            for &entering in later.iter().chain([&vertex]) {
                behind[entering] += 1;
                place[entering].get_or_insert_with(|| {
                    front.push(entering);
                    graph.neighbors(entering).for_each(|next| outside[next] -= 1);
                    places += usize::from(free.is_empty());
                    free.pop().unwrap_or(places - 1)
                });
            }
            front.retain(|&other| other != vertex);
            free.extend(place[vertex]);
            let later = later.iter().filter_map(|&next| place[next]).collect();
            steps.push((place[vertex].unwrap_or_default(), later));
        }
        Ok(Some(Self { steps, words: places.div_ceil(64).max(1), fixed, bytes }))
    }

    /// Gives up after `work` transitions or at `bytes` of states. Adds the transitions to `nodes`.
    pub(super) fn sweep(
        &self,
        colors: Colors,
        work: u64,
        bytes: usize,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Sweep, OutOfBudget> {
        let (words, stop) = (self.words, nodes.saturating_add(work));
        let (bytes, mut meter) = (bytes.saturating_sub(self.bytes), Meter::new(budget));
        let mut states = HashMap::from([(Vec::new(), Polynomial::one())]);
        for (step, (own, later)) in self.steps.iter().enumerate() {
            let mut barred = vec![0u64; words];
            later.iter().for_each(|place| barred[place / 64] |= 1 << (place % 64));
            let (own_word, own_bit) = (own / 64, 1 << (own % 64));
            let state_bytes = states
                .iter()
                .map(|(sets, ways)| 8 * (sets.len() + words) + ways.bytes() + STATE_OVERHEAD)
                .max()
                .unwrap_or(1);
            let most_states = bytes / 2 / state_bytes;
            let mut next: HashMap<Vec<u64>, Polynomial> = HashMap::new();
            for (state, ways) in states {
                let listed = state.len() / words;
                let mut sets = [state, vec![0; words]].concat();
                let open: Vec<_> = (0..=listed)
                    .filter(|color| sets[color * words + own_word] & own_bit == 0)
                    .collect();
                sets.chunks_mut(words).for_each(|set| set[own_word] &= !own_bit);
                for color in open.into_iter().filter(|&color| colors.exceed(color)) {
                    meter.spend(state_bytes)?;
                    *nodes += 1;
                    let Some(state) = successor(&sets, color, &barred, colors) else { continue };
                    let total = next.entry(state).or_default();
                    match color == listed && step >= self.fixed {
                        true => total.add(&ways.times_colors_less(colors, listed)),
                        false => total.add(&ways),
                    }
                }
                if *nodes > stop {
                    *nodes = stop;
                    return Ok(Sweep::OutOfWork);
                } else if next.len() > most_states {
                    return Ok(Sweep::OutOfMemory);
                }
            }
            states = next;
        }
        Ok(Sweep::Counted(states.into_values().next().unwrap_or_default()))
    }
}

/// The state after `color` is barred from more vertices, unless one is left without a colour.
fn successor(sets: &[u64], color: usize, barred: &[u64], colors: Colors) -> Option<Vec<u64>> {
    let words = barred.len();
    let changed: Vec<_> = sets[color * words..].iter().zip(barred).map(|(a, b)| a | b).collect();
    let sets = sets
        .chunks(words)
        .enumerate()
        .map(|(index, set)| if index == color { &changed } else { set });
    let mut sets: Vec<_> = sets.filter(|set| set.iter().any(|&word| word != 0)).collect();
    let everywhere = |word: usize| sets.iter().fold(!0, |common, set| common & set[word]);
    if !colors.exceed(sets.len()) && (0..words).any(|word| everywhere(word) != 0) {
        return None;
    }
    sets.sort_unstable();
    Some(sets.concat())
}
