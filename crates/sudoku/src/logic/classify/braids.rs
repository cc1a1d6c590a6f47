//! The braid ratings B and BxB. A braid of length n strikes a candidate if placing it, and then n-1
//! singles chosen at will, leaves some choice empty.

use ludograph_base::{Budget, OutOfBudget};

use super::fields::{Fields, State};

/// The least length for which singles and braids solve a puzzle of depth 0 or 1.
pub(super) fn least_length(
    fields: &mut Fields,
    is_true: &[bool],
    budget: &Budget,
) -> Result<usize, OutOfBudget> {
    let (mut state, mut length) = (fields.start(), 0);
    while !fields.is_solved(&state) {
        length += 1;
        assert!(length <= is_true.len(), "the puzzle is deeper than braids reach");
        fields.reduce(&mut state, length, is_true, budget)?;
    }
    Ok(length)
}

/// The least length for which trials with singles and braids solve a puzzle of depth 2.
///
/// What a trial has struck stays struck when braids get longer and the puzzle loses candidates. So
/// each trial is kept, and goes on from where it stopped.
pub(super) fn least_length_in_trials(
    fields: &mut Fields,
    is_true: &[bool],
    budget: &Budget,
) -> Result<usize, OutOfBudget> {
    let count = is_true.len();
    let mut state = fields.start();
    let mut trials: Vec<State> = vec![state.clone(); count];
    trials.iter_mut().enumerate().for_each(|(node, trial)| fields.suppose(&state, node, trial));
    // The trials that start with the fewest candidates are the likeliest to fail.
    let mut order: Vec<usize> = (0..count).filter(|&node| !is_true[node]).collect();
    for &node in &order {
        fields.reduce(&mut trials[node], 0, &[], budget)?;
    }
    order.sort_by_cached_key(|&node| trials[node].size());
    // For each trial, the length at which it last came to rest.
    let mut lengths = vec![0; count];
    for length in 1..=count {
        let mut survives = vec![false; count];
        let mut idle = 0;
        for &node in order.iter().cycle() {
            if idle == order.len() {
                break;
            }
            idle += 1;
            if survives[node] || !fields.is_open(&state, node) {
                continue;
            }
            let trial = &mut trials[node];
            let is_at_rest = !trial.narrow_to(&state) && lengths[node] == length;
            if is_at_rest || fields.reduce(trial, length, &[], budget)? {
                lengths[node] = length;
                // Whatever a surviving trial placed would survive too, until the next strike.
                order.iter().for_each(|&other| survives[other] |= fields.is_placed(trial, other));
            } else {
                fields.strike(&mut state, node);
                fields.reduce(&mut state, length, is_true, budget)?;
                survives.fill(false);
                idle = 0;
            }
        }
        if fields.is_solved(&state) {
            return Ok(length);
        }
    }
    panic!("the puzzle is deeper than trials with braids reach");
}
