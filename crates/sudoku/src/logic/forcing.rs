//! Forcing chains: every candidate of a cell, or every place of a digit in a house, leads by a
//! chain of its own to the same conclusion.
//!
//! The search runs backwards. It supposes the conclusion wrong, one in each lane, and looks for a
//! choice whose candidates all become false.

use ludograph_base::{Budget, OutOfBudget};

use super::lanes::{Implications, LANES, Lanes, StrongLinks, conflicts};
use super::links::{Graph, Links};
use super::step::{Argument, Easiest, Step};
use super::technique::Technique;

/// The easiest forcing chains, shortest first. Only with `explains` do the steps spell them out.
pub(super) fn forcing_chains(
    graph: &Graph,
    explains: bool,
    budget: &Budget,
    found: &mut Easiest<Step>,
) -> Result<(), OutOfBudget> {
    let count = graph.nodes.len();
    let strong = StrongLinks::new(graph, Links::All);
    let mut findings = Easiest::new();
    for targets in Vec::from_iter(0..count).chunks(LANES) {
        budget.check()?;
        // The lanes in which each node is false, after each number of strong links.
        let mut history = conflicts(graph, Links::All, targets);
        let mut implied = Implications::new(graph, Links::All, &strong, history.clone());
        for strong_links in 1.. {
            // The other two chains have at least two statements each.
            let least = Technique::CellForcingChains.grade_of_chain(2 * strong_links + 6);
            if !findings.wants(least) || !implied.follow_strong() {
                break;
            }
            implied.follow_weak();
            history.extend_from_slice(&implied.off);
        }
        let off = &history[history.len() - count..];
        for choice in 0..graph.choice_count() {
            let members = graph.members(choice).iter().map(|&member| usize::from(member));
            for lane in members.clone().fold(!Lanes::EMPTY, |all, member| all & off[member]) {
                let length = |member: usize| {
                    let rounds = history[member..].iter().step_by(count);
                    2 + 2 * rounds.take_while(|lanes| !lanes.contains(lane)).count()
                };
                let statements: usize = members.clone().map(length).sum();
                let technique = match graph.is_cell(choice) {
                    true => Technique::CellForcingChains,
                    false => Technique::HouseForcingChains,
                };
                let grade = technique.grade_of_chain(statements);
                findings.offer(grade, (statements, targets[lane], choice, grade));
            }
        }
    }
    findings.items.sort_unstable();
    for (_, target, choice, grade) in findings.items {
        let mut step = Step { eliminations: vec![graph.nodes[target]], ..Step::new(grade) };
        if explains {
            let case =
                |&member: &u16| graph.chain(Links::All, (member.into(), true), (target, false));
            let cases = graph.members(choice).iter().map(case).collect();
            step.argument = Argument::Cases(graph.describe(choice), cases);
        }
        found.add(step);
    }
    Ok(())
}
