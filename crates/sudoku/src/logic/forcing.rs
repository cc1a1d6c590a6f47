//! Forcing chains: every candidate of a cell, or every place of a digit in a house, leads by a
//! chain of its own to the same conclusion.
//!
//! The search runs backwards. It supposes the conclusion wrong, one in each lane, and looks for a
//! choice whose candidates all become false.

use ludograph_base::{Budget, OutOfBudget};

use super::links::{Graph, LANES, Lanes, Links, follow, lanes_of};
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
    let edges = graph.edges(Links::All);
    let mut findings = Easiest::new();
    for first in (0..count).step_by(LANES) {
        budget.check()?;
        let (mut on, mut off) = (vec![0 as Lanes; count], vec![0 as Lanes; count]);
        for (lane, target) in (first..count).take(LANES).enumerate() {
            for &choice in &graph.choices_of[target] {
                graph.members(choice.into()).iter().for_each(|&n| off[usize::from(n)] |= 1 << lane);
            }
            off[target] &= !(1 << lane);
        }
        // `off` as it was after each number of strong links.
        let mut history = off.clone();
        for strong_links in 1.. {
            // The other two chains have at least two statements each.
            let least = Technique::CellForcingChains.grade_of_chain(2 * strong_links + 6);
            follow(&edges.strong, &off, &mut on);
            follow(&edges.weak, &on, &mut off);
            if !findings.wants(least) || history.ends_with(&off) {
                break;
            }
            history.extend_from_slice(&off);
        }
        let off = &history[history.len() - count..];
        for choice in 0..graph.choice_count() {
            let members = graph.members(choice).iter().map(|&member| usize::from(member));
            for lane in lanes_of(members.clone().fold(!0, |all, member| all & off[member])) {
                let length = |member: usize| {
                    let rounds = history[member..].iter().step_by(count);
                    2 + 2 * rounds.take_while(|&&lanes| lanes >> lane & 1 == 0).count()
                };
                let statements: usize = members.clone().map(length).sum();
                let technique = match graph.is_cell(choice) {
                    true => Technique::CellForcingChains,
                    false => Technique::HouseForcingChains,
                };
                let grade = technique.grade_of_chain(statements);
                findings.offer(grade, (statements, first + lane, choice, grade));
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
