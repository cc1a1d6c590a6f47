//! Dynamic and nested forcing chains: the top of Sudoku Explainer's scale.
//!
//! Each candidate in turn is supposed true, and its consequences are followed. A step is either a
//! contradiction, or a statement that follows from every candidate of one choice. Inside a
//! supposition, lanes tell quickly what the inner chains strike; an inner proof is worked out only
//! once a step turns out to rest on it.

mod consequences;
mod order;
mod patterns;
mod proof;
#[cfg(test)]
mod tests;

use ludograph_base::bits::Simd;
use ludograph_base::{Budget, OutOfBudget};

use self::consequences::{Consequences, Literal, Rules, Setting};
pub(super) use self::order::{LARGEST_SIDE, Order};
use super::board::Board;
use super::links::Graph;
use super::step::{Argument, Candidate, Proof, Step};
use super::technique::{Rating, Technique};

/// The rules allowed inside a supposition, in the order in which they are tried.
const FAMILIES: [(Rules, Technique); 7] = [
    (Rules::Singles, Technique::DynamicForcingChain),
    (Rules::Patterns, Technique::DynamicPlusForcingChain),
    (Rules::Chains, Technique::NestedChains),
    (Rules::MultipleChains, Technique::NestedMultipleChains),
    (Rules::Dynamic, Technique::NestedDynamicChains),
    (Rules::DynamicPlus, Technique::NestedDynamicChains),
    (Rules::Nested, Technique::NestedDynamicChains),
];

/// The ratings that matter to the caller.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// Steps up to this cannot raise the puzzle's rating, so they are all taken at once.
    pub(super) reached: Rating,
    pub(super) ceiling: Rating,
}

#[derive(Clone, Copy)]
enum Form {
    /// The supposition of the conclusion's candidate fails.
    Contradiction,
    /// The conclusion follows from each member of this choice.
    Cases(usize),
}

/// The steps of the first family that has any: its easiest, and all that are no harder than those
/// already needed. The board must allow no single, locked candidates, pair or X-wing.
pub(super) fn steps(
    board: &Board,
    order: &Order,
    bounds: Bounds,
    explains: bool,
    budget: &Budget,
) -> Result<Vec<Step>, OutOfBudget> {
    let graph = order.graph(board);
    let setting = Setting::new(&graph, Simd::best(), budget);
    for (rules, technique) in FAMILIES {
        if technique.base_rating() > bounds.ceiling {
            break;
        }
        let all = (0..graph.nodes.len()).map(|node| Consequences::of(node, rules, &setting));
        let mut all: Vec<Consequences> = all.collect::<Result<_, _>>()?;
        let mut found = Conclusions::new(graph.nodes.len(), technique, bounds.reached);
        found.search(&mut all, &setting)?;
        let mut steps = Vec::new();
        for (size, conclusion, form) in found.easiest() {
            let mut step = Step::new(technique.grade_of_chain(size));
            match graph.nodes[conclusion.node()] {
                candidate if conclusion.holds() => step.placement = Some(candidate),
                candidate => step.eliminations.push(candidate),
            }
            if explains {
                step.argument = Argument::Proof(spell(&mut all, conclusion, form, &setting)?);
            }
            steps.push(step);
        }
        if !steps.is_empty() {
            return Ok(steps);
        }
    }
    Ok(Vec::new())
}

/// All that dynamic-plus chains of any size strike from the board as it stands.
pub(super) fn dynamic_plus_strikes(board: &Board) -> Vec<Candidate> {
    let (graph, budget) = (Graph::new(board), Budget::unlimited());
    let setting = Setting::new(&graph, Simd::best(), &budget);
    let of = |node| Consequences::of(node, Rules::Patterns, &setting).expect("there is no limit");
    let all: Vec<Consequences> = (0..graph.nodes.len()).map(of).collect();
    let mut is_struck: Vec<bool> = all.iter().map(|one| one.clash.is_some()).collect();
    for choice in 0..graph.choice_count() {
        for literal in common_consequences(&all, graph.members(choice)) {
            is_struck[literal.node()] |= !literal.holds();
        }
    }
    graph
        .nodes
        .iter()
        .zip(is_struck)
        .filter(|(_, is_struck)| *is_struck)
        .map(|(&one, _)| one)
        .collect()
}

fn common_consequences(all: &[Consequences], members: &[u16]) -> Vec<Literal> {
    let is_common =
        |&literal: &Literal| members.iter().all(|&m| all[usize::from(m)].include(literal));
    all[usize::from(members[0])].literals().filter(is_common).collect()
}

fn spell(
    all: &mut [Consequences],
    conclusion: Literal,
    form: Form,
    setting: &Setting,
) -> Result<Proof, OutOfBudget> {
    let Form::Cases(choice) = form else { return all[conclusion.node()].spell_refutation(setting) };
    let case = |&member: &u16| all[usize::from(member)].spell(&[conclusion], setting);
    let cases = setting.graph.members(choice).iter().map(case).collect::<Result<_, _>>()?;
    Ok(Proof::Cases(setting.graph.describe(choice), cases))
}

/// The smallest proof found of each statement, if it is small enough to be taken.
struct Conclusions {
    proofs: Vec<Option<(usize, Literal, Form)>>,
    technique: Technique,
    reached: Rating,
    /// The highest rating that will be taken.
    limit: Rating,
}

impl Conclusions {
    fn new(nodes: usize, technique: Technique, reached: Rating) -> Self {
        Self { proofs: vec![None; 2 * nodes], technique, reached, limit: Rating::MAX }
    }

    fn rating(&self, size: usize) -> Rating {
        self.technique.grade_of_chain(size).rating
    }

    fn wants(&self, conclusion: Literal, size: usize) -> bool {
        self.proofs[conclusion.index()].is_none_or(|(least, ..)| size < least)
            && self.rating(size) <= self.limit
    }

    fn offer(&mut self, conclusion: Literal, size: usize, form: Form) {
        if self.wants(conclusion, size) {
            self.limit = self.rating(size).max(self.reached);
            self.proofs[conclusion.index()] = Some((size, conclusion, form));
        }
    }

    fn search(&mut self, all: &mut [Consequences], setting: &Setting) -> Result<(), OutOfBudget> {
        for (node, consequences) in all.iter_mut().enumerate() {
            if let Some(size) = consequences.size_of_refutation(setting)? {
                self.offer(Literal::off(node), size, Form::Contradiction);
            }
        }
        for choice in 0..setting.graph.choice_count() {
            let members = setting.graph.members(choice);
            for conclusion in common_consequences(all, members) {
                let mut size = 0;
                for &member in members {
                    if self.wants(conclusion, size) {
                        size += all[usize::from(member)].size_of(conclusion, setting)?;
                    }
                }
                self.offer(conclusion, size, Form::Cases(choice));
            }
        }
        Ok(())
    }

    fn easiest(&self) -> Vec<(usize, Literal, Form)> {
        let is_easy = |(size, ..): &(usize, _, _)| self.rating(*size) <= self.limit;
        let mut proofs: Vec<_> = self.proofs.iter().flatten().copied().filter(is_easy).collect();
        proofs.sort_by_key(|&(size, ..)| size);
        proofs
    }
}
