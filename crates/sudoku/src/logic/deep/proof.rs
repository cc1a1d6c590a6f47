//! The proof of a consequence: its size, and its statements.
//!
//! As in Sudoku Explainer, the size is the number of different statements that lead to each end of
//! the proof, plus the size of each inner proof that is used.

use ludograph_base::OutOfBudget;

use super::consequences::{
    Cause, Consequences, InnerProof, InnerProofs, Literal, Rules, Setting, Stall,
};
use crate::logic::links::Graph;
use crate::logic::step::{Inference, Proof, Statement, Support};

impl Consequences {
    /// The size of the proof of one consequence.
    pub(super) fn size_of(
        &mut self,
        literal: Literal,
        setting: &Setting,
    ) -> Result<usize, OutOfBudget> {
        self.sizes.resize(self.events.len(), None);
        let time = self.time(literal);
        if let Some(size) = self.sizes[time] {
            return Ok(size);
        }
        let used = self.used_by(&[literal], setting)?;
        let size = used.len() + self.inner_size(&used);
        self.sizes[time] = Some(size);
        Ok(size)
    }

    /// The size of the proof that the supposition fails, if it does.
    pub(super) fn size_of_refutation(
        &mut self,
        setting: &Setting,
    ) -> Result<Option<usize>, OutOfBudget> {
        let Some(node) = self.clash else { return Ok(None) };
        let ends = [Literal::on(node), Literal::off(node)];
        let mut size = 0;
        for end in ends {
            size += self.used_by(&[end], setting)?.len();
        }
        let used = self.used_by(&ends, setting)?;
        Ok(Some(size + self.inner_size(&used)))
    }

    fn time(&self, literal: Literal) -> usize {
        self.times[literal.index()].into()
    }

    fn inner_size(&self, used: &[usize]) -> usize {
        used.iter().filter_map(|&time| self.inner_proofs.get(time)?.as_ref()).map(|p| p.size).sum()
    }

    /// The times of the statements on which the `ends` rest, the latest first. Their inner proofs
    /// are worked out on the way.
    fn used_by(&mut self, ends: &[Literal], setting: &Setting) -> Result<Vec<usize>, OutOfBudget> {
        let mut is_used =
            vec![false; ends.iter().map(|&end| self.time(end) + 1).max().unwrap_or(0)];
        ends.iter().for_each(|&end| is_used[self.time(end)] = true);
        let mut used = Vec::with_capacity(is_used.len());
        for time in (0..is_used.len()).rev() {
            if !is_used[time] {
                continue;
            }
            used.push(time);
            let (literal, cause) = self.events[time];
            let before = match cause {
                Cause::Supposed => continue,
                Cause::Rival { node, .. } => {
                    is_used[self.time(Literal::on(node.into()))] = true;
                    continue;
                }
                Cause::Last { .. } => time,
                Cause::Pattern { time, .. } => time.into(),
                Cause::Inner { stall } => {
                    self.inner_proofs.resize_with(self.events.len(), || None);
                    let stall = &self.stalls[usize::from(stall)];
                    if self.inner_proofs[time].is_none() {
                        self.inner_proofs[time] = Some(stall.inner_proof(literal.node(), setting)?);
                    }
                    stall.time.into()
                }
            };
            for &choice in self.choices_relied_on(time) {
                for member in setting.graph.members(choice.into()).iter().map(|&n| usize::from(n)) {
                    let struck = self.time(Literal::off(member));
                    if struck < before && member != literal.node() {
                        is_used[struck] = true;
                    }
                }
            }
        }
        Ok(used)
    }

    /// The choices whose false members a statement rests on.
    fn choices_relied_on(&self, time: usize) -> &[u16] {
        match &self.events[time].1 {
            Cause::Supposed | Cause::Rival { .. } => &[],
            Cause::Last { choice } => std::slice::from_ref(choice),
            Cause::Pattern { pattern, .. } => &pattern.bases,
            Cause::Inner { .. } => &self.inner_proofs[time].as_ref().expect("it was used").choices,
        }
    }

    /// The choice that the clash leaves empty.
    fn emptied_by_clash(&self) -> usize {
        let node = self.clash.expect("the supposition fails");
        match self.events[self.time(Literal::on(node))].1 {
            Cause::Last { choice } => choice.into(),
            _ => unreachable!("the supposition's rivals are false before any can be true"),
        }
    }

    /// Among the choices with at most `widest` members that following links has emptied, the one
    /// with the fewest statements in its chains; and that number.
    fn emptied_by_links(&self, widest: usize, graph: &Graph) -> (usize, usize) {
        let mut lengths: Vec<usize> = Vec::with_capacity(self.events.len());
        for &(literal, cause) in &self.events {
            lengths.push(match cause {
                Cause::Rival { node, .. } => lengths[self.time(Literal::on(node.into()))] + 1,
                Cause::Last { choice } => {
                    let members = graph.members(choice.into());
                    let other = usize::from(members[0] ^ members[1]) ^ literal.node();
                    lengths[self.time(Literal::off(other))] + 1
                }
                _ => 1,
            });
        }
        let length = |&member: &u16| lengths.get(self.time(Literal::off(member.into())));
        let narrow = (0..graph.choice_count()).filter(|&c| graph.members(c).len() <= widest);
        let size =
            |c: usize| Some((graph.members(c).iter().map(length).sum::<Option<usize>>()?, c));
        narrow.filter_map(size).min().expect("the lanes found such a choice")
    }

    pub(super) fn spell_refutation(&mut self, setting: &Setting) -> Result<Proof, OutOfBudget> {
        self.spell_emptying(self.emptied_by_clash(), setting)
    }

    fn spell_emptying(&mut self, choice: usize, setting: &Setting) -> Result<Proof, OutOfBudget> {
        let inferences = self.spell(&all_false(setting.graph, choice), setting)?;
        Ok(Proof::Refutation(inferences, setting.graph.describe(choice)))
    }

    /// The inferences that lead from the supposition to the `ends`.
    pub(super) fn spell(
        &mut self,
        ends: &[Literal],
        setting: &Setting,
    ) -> Result<Vec<Inference>, OutOfBudget> {
        let graph = setting.graph;
        let used = self.used_by(ends, setting)?;
        let describe = |choices: [u16; 2]| {
            let mut choices = choices.map(|choice| graph.describe(choice.into())).to_vec();
            choices.dedup();
            choices
        };
        let inference = |&time: &usize| {
            let (literal, cause) = self.events[time];
            let (within, support) = match cause {
                Cause::Supposed => (None, Support::Link),
                Cause::Rival { choice, .. } | Cause::Last { choice } => {
                    (Some(graph.describe(choice.into())), Support::Link)
                }
                Cause::Pattern { pattern, .. } => {
                    let (bases, covers) = (describe(pattern.bases), describe(pattern.covers));
                    (None, Support::Pattern { bases, covers })
                }
                Cause::Inner { stall } => {
                    let stall = &self.stalls[usize::from(stall)];
                    let inside = setting.inside(&stall.open);
                    let (mut inner, _, emptied) = stall.refute(literal.node(), &inside)?;
                    (None, Support::Proof(inner.spell_emptying(emptied, &inside)?))
                }
            };
            let (candidate, holds) = (graph.nodes[literal.node()], literal.holds());
            Ok(Inference { statement: Statement { candidate, holds, within }, support })
        };
        used.iter().rev().map(inference).collect()
    }
}

fn all_false(graph: &Graph, choice: usize) -> Vec<Literal> {
    graph.members(choice).iter().map(|&member| Literal::off(member.into())).collect()
}

impl Stall {
    /// The consequences of an outer node that was struck here, the size of their proof that it is
    /// false, and the choice that they empty.
    fn refute(
        &self,
        outer: usize,
        inside: &Setting,
    ) -> Result<(Consequences, usize, usize), OutOfBudget> {
        let node = self.open.outer_nodes.binary_search(&(outer as u16)).expect("it was open");
        match self.kind {
            InnerProofs::Chains(widest) => {
                let inner = Consequences::of(node, Rules::Links, inside)?;
                let (size, emptied) = inner.emptied_by_links(widest, inside.graph);
                Ok((inner, size, emptied))
            }
            InnerProofs::Suppositions(rules) => {
                let mut inner = Consequences::of(node, rules, inside)?;
                let size = inner.size_of_refutation(inside)?.expect("it was refuted before");
                let emptied = inner.emptied_by_clash();
                Ok((inner, size, emptied))
            }
        }
    }

    fn inner_proof(&self, outer: usize, setting: &Setting) -> Result<InnerProof, OutOfBudget> {
        let inside = setting.inside(&self.open);
        let (mut inner, size, emptied) = self.refute(outer, &inside)?;
        let mut choices = vec![emptied as u16];
        for time in inner.used_by(&all_false(inside.graph, emptied), &inside)? {
            choices.extend(inner.choices_relied_on(time));
        }
        choices
            .iter_mut()
            .for_each(|choice| *choice = self.open.outer_choices[usize::from(*choice)]);
        Ok(InnerProof { size, choices })
    }
}
