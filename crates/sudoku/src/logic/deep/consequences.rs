//! What follows from supposing one candidate true, with the first reason met for each statement.

use ludograph_base::bits::Simd;
use ludograph_base::{Budget, OutOfBudget};

use super::patterns::{Pattern, Remaining};
use crate::logic::links::{Graph, Subgraph};
use crate::logic::slab::{Choices, Slab};

/// What may be used inside a supposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rules {
    Singles,
    /// When singles stall, also locked candidates, pairs and X-wings.
    Patterns,
    /// When those stall too, also inner chains.
    Chains,
    /// Inner chains or, failing those, inner forcing chains from every member of a choice.
    MultipleChains,
    /// Inner suppositions with `Singles`.
    Dynamic,
    /// Failing those, with `Patterns`.
    DynamicPlus,
    /// Failing those, with `Chains`.
    Nested,
    /// Only the links of the graph as it stands. This is what an inner chain may use.
    Links,
}

/// A statement: that a node is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    pub(super) fn on(node: usize) -> Self {
        Self(2 * node as u16 + 1)
    }

    pub(super) fn off(node: usize) -> Self {
        Self(2 * node as u16)
    }

    pub(super) fn node(self) -> usize {
        self.index() / 2
    }

    pub(super) fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Supposed,
    /// Another member of this choice is true.
    Rival {
        node: u16,
        choice: u16,
    },
    /// All the other members of this choice are false.
    Last {
        choice: u16,
    },
    /// This pattern stood at that time.
    Pattern {
        time: u16,
        pattern: Pattern,
    },
    /// An inner proof struck it at this stall.
    Inner {
        stall: u16,
    },
}

/// A moment at which singles and patterns had stalled, and inner proofs struck something.
pub(super) struct Stall {
    pub(super) time: u16,
    /// The candidates that were open.
    pub(super) open: Subgraph,
    pub(super) kind: InnerProofs,
}

#[derive(Clone, Copy)]
pub(super) enum InnerProofs {
    /// Following links empties a choice with at most so many members.
    Chains(usize),
    Suppositions(Rules),
}

/// What all the suppositions on one graph share.
pub(super) struct Setting<'a> {
    pub(super) graph: &'a Graph,
    counts: Vec<u8>,
    simd: Simd,
    budget: &'a Budget<'a>,
}

impl<'a> Setting<'a> {
    pub(super) fn new(graph: &'a Graph, simd: Simd, budget: &'a Budget) -> Self {
        let counts = (0..graph.choice_count()).map(|c| graph.members(c).len() as u8).collect();
        Self { graph, counts, simd, budget }
    }

    pub(super) fn inside<'b>(&'b self, open: &'b Subgraph) -> Setting<'b> {
        Setting::new(&open.graph, self.simd, self.budget)
    }
}

pub(super) const NEVER: u16 = u16::MAX;

pub(super) struct Consequences {
    /// The statements with their causes, in the order of their times.
    pub(super) events: Vec<(Literal, Cause)>,
    /// For each statement, its place in `events`, or `NEVER`.
    pub(super) times: Vec<u16>,
    /// A node that is both true and false. Nothing is followed beyond it.
    pub(super) clash: Option<usize>,
    pub(super) stalls: Vec<Stall>,
    /// By time, what has been worked out so far of the proofs' sizes.
    pub(super) sizes: Vec<Option<usize>>,
    pub(super) inner_proofs: Vec<Option<InnerProof>>,
}

/// The size of an inner proof, and the choices that it takes to have no other members.
pub(super) struct InnerProof {
    pub(super) size: usize,
    pub(super) choices: Vec<u16>,
}

impl Consequences {
    /// The search is breadth-first, and a true statement is followed before any false one.
    pub(super) fn of(node: usize, rules: Rules, setting: &Setting) -> Result<Self, OutOfBudget> {
        let graph = setting.graph;
        let mut this = Self {
            events: Vec::with_capacity(graph.nodes.len()),
            times: vec![NEVER; 2 * graph.nodes.len()],
            clash: None,
            stalls: Vec::new(),
            sizes: Vec::new(),
            inner_proofs: Vec::new(),
        };
        this.add(Literal::on(node), Cause::Supposed);
        if rules == Rules::Links {
            this.follow_links(graph);
            return Ok(this);
        }
        let mut counts = setting.counts.clone();
        this.strike_rivals(node, graph);
        let mut next = 1;
        loop {
            while let Some(&(literal, _)) = this.events.get(next).filter(|_| this.clash.is_none()) {
                next += 1;
                if !literal.holds() {
                    this.place_singles(literal.node(), next, &mut counts, graph);
                }
            }
            if this.clash.is_some() || rules == Rules::Singles {
                return Ok(this);
            }
            this.strike_by_patterns(&counts, graph);
            if next == this.events.len() && rules > Rules::Patterns {
                setting.budget.check()?;
                this.strike_by_inner_proofs(rules, setting)?;
            }
            if next == this.events.len() {
                return Ok(this);
            }
        }
    }

    #[inline]
    pub(super) fn include(&self, literal: Literal) -> bool {
        self.times[literal.index()] != NEVER
    }

    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        self.events.iter().map(|&(literal, _)| literal)
    }

    #[inline]
    fn add(&mut self, literal: Literal, cause: Cause) {
        if !self.include(literal) && self.clash.is_none() {
            self.times[literal.index()] = self.events.len() as u16;
            self.events.push((literal, cause));
            if self.include(Literal(literal.0 ^ 1)) {
                self.clash = Some(literal.node());
            }
        }
    }

    #[inline]
    fn strike_rivals(&mut self, node: usize, graph: &Graph) {
        for choice in graph.choices_of[node] {
            for &rival in graph.members(choice.into()).iter().filter(|&&n| usize::from(n) != node) {
                self.add(Literal::off(rival.into()), Cause::Rival { node: node as u16, choice });
            }
        }
    }

    /// Takes a false node out of its choices. The statements before `next` have been followed.
    #[inline]
    fn place_singles(&mut self, gone: usize, next: usize, counts: &mut [u8], graph: &Graph) {
        let before = self.events.len();
        for choice in graph.choices_of[gone] {
            counts[usize::from(choice)] -= 1;
            if counts[usize::from(choice)] == 1 {
                let mut members = graph.members(choice.into()).iter().map(|&n| usize::from(n));
                let last =
                    members.find(|&n| usize::from(self.times[Literal::off(n).index()]) >= next);
                self.add(Literal::on(last.expect("one is left")), Cause::Last { choice });
            }
        }
        for time in before..self.events.len() {
            self.strike_rivals(self.events[time].0.node(), graph);
        }
    }

    /// Follows strong and weak links by shortest paths, and past any clash.
    fn follow_links(&mut self, graph: &Graph) {
        let mut next = 0;
        while let Some(&(literal, _)) = self.events.get(next) {
            next += 1;
            let node = literal.node() as u16;
            for choice in graph.choices_of[literal.node()] {
                let members = graph.members(choice.into());
                if !literal.holds() && members.len() > 2 {
                    continue;
                }
                for other in members.iter().filter(|&&n| n != node).map(|&n| usize::from(n)) {
                    match literal.holds() {
                        true => self.add(Literal::off(other), Cause::Rival { node, choice }),
                        false => self.add(Literal::on(other), Cause::Last { choice }),
                    }
                    self.clash = None;
                }
            }
        }
    }

    fn strike_by_patterns(&mut self, counts: &[u8], graph: &Graph) {
        let time = self.events.len() as u16;
        let is_left = |node| !self.include(Literal::off(node));
        for (node, pattern) in (Remaining { graph, counts, is_left }).strikes() {
            self.add(Literal::off(node.into()), Cause::Pattern { time, pattern });
        }
    }

    fn strike_by_inner_proofs(
        &mut self,
        rules: Rules,
        setting: &Setting,
    ) -> Result<(), OutOfBudget> {
        let is_open = |node| !self.include(Literal::off(node)) & !self.include(Literal::on(node));
        let open = setting.graph.restricted(is_open);
        let (kind, struck) = inner_strikes(&open, rules, setting)?;
        if !struck.is_empty() {
            let (time, stall) = (self.events.len() as u16, self.stalls.len() as u16);
            for node in struck {
                self.add(Literal::off(open.outer_nodes[node].into()), Cause::Inner { stall });
            }
            self.stalls.push(Stall { time, open, kind });
        }
        Ok(())
    }
}

/// The open nodes that the first kind of inner proof with any success strikes.
fn inner_strikes(
    open: &Subgraph,
    rules: Rules,
    setting: &Setting,
) -> Result<(InnerProofs, Vec<usize>), OutOfBudget> {
    let (mut slab, choices) = (Slab::new(&open.graph), Choices::new(&open.graph, setting.simd));
    let nodes = || 0..open.graph.nodes.len();
    if rules < Rules::Dynamic {
        slab.follow_links(&choices);
        let struck: Vec<usize> = nodes().filter(|&node| slab.strikes_itself(node)).collect();
        return Ok(match rules == Rules::Chains || !struck.is_empty() {
            true => (InnerProofs::Chains(2), struck),
            false => {
                (InnerProofs::Chains(usize::MAX), nodes().filter(|&n| !slab.is_live(n)).collect())
            }
        });
    }
    slab.follow_singles(&choices);
    let mut struck: Vec<usize> = nodes().filter(|&node| !slab.is_live(node)).collect();
    let mut inner_rules = Rules::Singles;
    for (least, stronger) in [(Rules::DynamicPlus, Rules::Patterns), (Rules::Nested, Rules::Chains)]
    {
        if struck.is_empty() && rules >= least {
            inner_rules = stronger;
            let inside = setting.inside(open);
            for node in nodes() {
                struck.extend(Consequences::of(node, inner_rules, &inside)?.clash.map(|_| node));
            }
        }
    }
    Ok((InnerProofs::Suppositions(inner_rules), struck))
}
