//! Dynamic chains: suppose a candidate true and place singles until a choice has nothing left.
//!
//! A statement may rest on several before it. The size of a proof counts a statement each time it
//! is used. Unlike the number of different statements, its least value is quick to find (by Knuth's
//! generalisation of Dijkstra's algorithm) and does not depend on the order of the cells.

use ludograph_base::{Budget, OutOfBudget};

use super::lanes::{LANES, Lanes, one_each};
use super::links::{Graph, Links};
use super::step::{Argument, Easiest, Statement, Step};
use super::technique::{Grade, Technique};

/// The largest proof looked for.
const LARGEST: usize = 4095;
const UNPROVED: u16 = u16::MAX;

/// The easiest contradictions, smallest first. Only with `explains` do the steps spell them out.
pub(super) fn contradictions(
    graph: &Graph,
    technique: Technique,
    explains: bool,
    budget: &Budget,
    found: &mut Easiest<Step>,
) -> Result<(), OutOfBudget> {
    let links = if technique == Technique::Nishio { Links::OneDigit } else { Links::All };
    let mut prover = Prover::new(graph, links);
    let mut findings = Easiest::new();
    let mut limit = LARGEST;
    for nodes in Vec::from_iter(0..graph.nodes.len()).chunks(LANES) {
        for target in refuted(graph, links, nodes).iter().map(|lane| nodes[lane]) {
            budget.check()?;
            if let Some((size, _)) = prover.refute(target, limit) {
                let grade = grade_of(technique, size);
                findings.offer(grade, (size, target, grade));
                limit =
                    (size..limit).find(|&s| grade_of(technique, s + 1) > grade).unwrap_or(limit);
            }
        }
    }
    findings.items.sort_unstable();
    for (size, target, grade) in findings.items {
        let mut step = Step { eliminations: vec![graph.nodes[target]], ..Step::new(grade) };
        if explains {
            let (_, choice) = prover.refute(target, size).expect("it was refuted before");
            step.argument = Argument::Contradiction(prover.proof(choice), graph.describe(choice));
        }
        found.add(step);
    }
    Ok(())
}

/// Sudoku Explainer counts a statement once however often it is used, while our size counts each
/// use. For proofs with several digits, five sixths of our size matches it on average.
fn grade_of(technique: Technique, size: usize) -> Grade {
    technique.grade_of_chain(if technique == Technique::Nishio { size } else { size * 5 / 6 })
}

/// Which of these nodes, one to a lane, lead to a contradiction of any size.
fn refuted(graph: &Graph, links: Links, nodes: &[usize]) -> Lanes {
    let (mut on, mut off) = (one_each(graph, nodes), vec![Lanes::EMPTY; graph.nodes.len()]);
    let mut refuted = Lanes::EMPTY;
    loop {
        let mut changed = Lanes::EMPTY;
        for choice in graph.strong_choices(links) {
            let members = graph.members(choice).iter().map(|&member| usize::from(member));
            let [mut taken, mut one_left, mut two_left] = [Lanes::EMPTY; 3];
            for member in members.clone() {
                refuted |= taken & on[member];
                taken |= on[member];
                two_left |= one_left & !off[member];
                one_left |= !off[member];
            }
            refuted |= !one_left;
            for member in members {
                let open = !on[member] & !off[member];
                off[member] |= open & taken;
                on[member] |= open & !taken & !two_left;
                changed |= open & (taken | !two_left);
            }
        }
        if changed.is_subset(refuted) {
            return refuted & Lanes::below(nodes.len());
        }
    }
}

/// A statement in the queue: a node, whether it is true, and the choice within which it follows.
type Claim = (u16, bool, u16);

struct Prover<'a> {
    graph: &'a Graph,
    links: Links,
    /// For each node, the size of the least proof so far that it is false, and that it is true.
    sizes: Vec<[u16; 2]>,
    /// For each choice, how many of its members are false, and the sum of their sizes.
    ruled_out: Vec<(usize, usize)>,
    /// Claims by the size of their proofs.
    waiting: Vec<Vec<Claim>>,
    /// The claims proved, in order.
    proved: Vec<Claim>,
}

impl<'a> Prover<'a> {
    fn new(graph: &'a Graph, links: Links) -> Self {
        let sizes = vec![[UNPROVED; 2]; graph.nodes.len()];
        let ruled_out = vec![(0, 0); graph.choice_count()];
        Self { graph, links, sizes, ruled_out, waiting: Vec::new(), proved: Vec::new() }
    }

    #[inline]
    fn claim(&mut self, claim: Claim, size: usize, limit: usize) {
        let known = &mut self.sizes[usize::from(claim.0)][usize::from(claim.1)];
        if size < limit && size < usize::from(*known) {
            *known = size as u16;
            if self.waiting.len() <= size {
                self.waiting.resize(size + 1, Vec::new());
            }
            self.waiting[size].push(claim);
        }
    }

    /// The size, up to `limit`, of the least proof that `target` empties a choice; and that choice.
    fn refute(&mut self, target: usize, mut limit: usize) -> Option<(usize, usize)> {
        let graph = self.graph;
        self.sizes.fill([UNPROVED; 2]);
        self.ruled_out.fill((0, 0));
        self.waiting.iter_mut().for_each(Vec::clear);
        self.proved.clear();
        self.claim((target as u16, true, 0), 1, limit);
        let mut best = None;
        let mut size = 1;
        while size < limit.min(self.waiting.len()) {
            let Some(claim @ (node, holds, _)) = self.waiting[size].pop() else {
                size += 1;
                continue;
            };
            if usize::from(self.sizes[usize::from(node)][usize::from(holds)]) < size {
                continue;
            }
            self.proved.push(claim);
            for &choice in graph.choices(node.into(), self.links, false) {
                let members = graph.members(choice.into());
                if holds {
                    for &other in members.iter().filter(|&&other| other != node) {
                        self.claim((other, false, choice), size + 1, limit);
                    }
                    continue;
                }
                let tally = &mut self.ruled_out[usize::from(choice)];
                *tally = (tally.0 + 1, tally.1 + size);
                let (left, total) = (members.len() - tally.0, tally.1);
                if left == 0 && total <= limit {
                    (best, limit) = (Some((total, choice.into())), total);
                }
                if left <= 1 {
                    // A member is true once all the others are false. That proof is smallest for
                    // the member that was the last to be proved false. Ties are all queued, or the
                    // result would depend on their order.
                    for &member in members {
                        let own = usize::from(self.sizes[usize::from(member)][0]);
                        if left == 1 && own > size {
                            self.claim((member, true, choice), total + 1, limit);
                        } else if left == 0 && own == size {
                            self.claim((member, true, choice), total - size + 1, limit);
                        }
                    }
                }
            }
        }
        best
    }

    /// The statements of the last refutation that lead to `emptied`.
    fn proof(&self, emptied: usize) -> Vec<Statement> {
        let graph = self.graph;
        let mut needed = vec![[false; 2]; graph.nodes.len()];
        graph.members(emptied).iter().for_each(|&member| needed[usize::from(member)][0] = true);
        let mut proof = Vec::new();
        for (index, &(node, holds, choice)) in self.proved.iter().enumerate().rev() {
            let node = usize::from(node);
            if !needed[node][usize::from(holds)] {
                continue;
            }
            let within = (index > 0).then(|| graph.describe(choice.into()));
            proof.push(Statement { candidate: graph.nodes[node], holds, within });
            let members = graph.members(choice.into()).iter().map(|&member| usize::from(member));
            let others = members.filter(|&other| other != node && index > 0);
            if holds {
                others.for_each(|other| needed[other][0] = true);
            } else if let Some(cause) = others.min_by_key(|&other| self.sizes[other][1]) {
                needed[cause][1] = true;
            }
        }
        proof.reverse();
        proof
    }
}
