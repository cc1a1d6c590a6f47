//! Suppositions that are followed along the links of a graph side by side, each in a bit lane.

use ludograph_base::bits::BitSet;

use super::links::{Graph, Links};

/// One bit for each supposition.
pub(super) type Lanes = BitSet<2>;
pub(super) const LANES: usize = 128;

pub(super) struct StrongLinks {
    /// The members of each choice that has just two.
    pairs: Vec<[u16; 2]>,
    /// The nodes that are in a pair, in order.
    pub(super) nodes: Vec<usize>,
}

impl StrongLinks {
    pub(super) fn new(graph: &Graph, links: Links) -> Self {
        // Every item is written, and kept by moving on, as a branch would often be mispredicted.
        let choices = graph.strong_choices(links);
        let (mut pairs, mut length) = (vec![[0; 2]; choices.len()], 0);
        for members in choices.map(|choice| graph.members(choice)) {
            pairs[length] = [members[0], members[members.len() - 1]];
            length += usize::from(members.len() == 2);
        }
        pairs.truncate(length);
        let (mut nodes, mut length) = (vec![0; graph.nodes.len()], 0);
        pairs.as_flattened().iter().for_each(|&node| nodes[usize::from(node)] = 1);
        for node in 0..nodes.len() {
            let is_paired = nodes[node];
            nodes[length] = node;
            length += is_paired;
        }
        nodes.truncate(length);
        Self { pairs, nodes }
    }
}

/// What follows, so far, from supposing some nodes false.
pub(super) struct Implications<'a> {
    graph: &'a Graph,
    links: Links,
    strong: &'a StrongLinks,
    /// For each node, the lanes in which it is false, is true, and has just become true.
    pub(super) off: Vec<Lanes>,
    on: Vec<Lanes>,
    pub(super) newly_on: Vec<Lanes>,
    /// For each choice, the lanes in which a member is true, and those in which several are.
    taken: Vec<[Lanes; 2]>,
}

impl<'a> Implications<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        links: Links,
        strong: &'a StrongLinks,
        off: Vec<Lanes>,
    ) -> Self {
        let [on, newly_on] = [(); 2].map(|()| vec![Lanes::EMPTY; off.len()]);
        let taken = vec![[Lanes::EMPTY; 2]; graph.choice_count()];
        Self { graph, links, strong, off, on, newly_on, taken }
    }

    /// Makes the partner of each false node true. Returns whether that is news in any lane.
    pub(super) fn follow_strong(&mut self) -> bool {
        let (off, on, newly_on) = (&self.off[..], &mut self.on[..], &mut self.newly_on[..]);
        for [a, b] in self.strong.pairs.iter().map(|pair| pair.map(usize::from)) {
            newly_on[a] |= off[b];
            newly_on[b] |= off[a];
        }
        let mut changed = Lanes::EMPTY;
        for (on, newly_on) in on.iter_mut().zip(newly_on) {
            *newly_on &= !*on;
            *on |= *newly_on;
            changed |= *newly_on;
        }
        !changed.is_empty()
    }

    /// Makes false whatever conflicts with a true node.
    pub(super) fn follow_weak(&mut self) {
        // With a constant number of choices a node, the loops are unrolled.
        match self.links {
            Links::All => self.follow_weak_from::<0>(),
            Links::OneDigit | Links::Bivalue => self.follow_weak_from::<1>(),
        }
    }

    fn follow_weak_from<const SLOT: usize>(&mut self) {
        let (choices_of, taken) = (&self.graph.choices_of[..], &mut self.taken[..]);
        for &node in &self.strong.nodes {
            let (lanes, choices) = (self.newly_on[node], choices_of[node]);
            for &choice in &choices[SLOT..] {
                let [once, twice] = taken[usize::from(choice)];
                taken[usize::from(choice)] = [once | lanes, twice | once & lanes];
            }
        }
        for ((off, &on), choices) in self.off.iter_mut().zip(&self.on).zip(choices_of) {
            let (mut once, mut twice) = (Lanes::EMPTY, Lanes::EMPTY);
            for &choice in &choices[SLOT..] {
                once |= taken[usize::from(choice)][0];
                twice |= taken[usize::from(choice)][1];
            }
            *off |= (once - on) | twice;
        }
    }
}

/// For each node, which of these nodes, one to a lane, it has a weak link with.
pub(super) fn conflicts(graph: &Graph, links: Links, nodes: &[usize]) -> Vec<Lanes> {
    let mut holding = vec![Lanes::EMPTY; graph.choice_count()];
    for (lane, &node) in nodes.iter().enumerate() {
        let lane = Lanes::single(lane);
        graph.choices(node, links, false).iter().for_each(|&c| holding[usize::from(c)] |= lane);
    }
    let of_node = |choices: &[u16; 4]| {
        choices.iter().fold(Lanes::EMPTY, |lanes, &choice| lanes | holding[usize::from(choice)])
    };
    let mut conflicts: Vec<Lanes> = graph.choices_of.iter().map(of_node).collect();
    nodes.iter().enumerate().for_each(|(lane, &node)| conflicts[node].remove(lane));
    conflicts
}

/// For each node, its lane if it is among these.
pub(super) fn one_each(graph: &Graph, nodes: &[usize]) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::EMPTY; graph.nodes.len()];
    nodes.iter().enumerate().for_each(|(lane, &node)| lanes[node] = Lanes::single(lane));
    lanes
}

#[test]
fn each_lane_follows_the_links_as_a_plain_walk_does() {
    use std::collections::BTreeSet;

    use ludograph_base::Budget;

    use super::board::Board;

    let generator = crate::Generator::new(crate::Recipe::default(), 4).unwrap();
    for made in generator.generate(0..12, &Budget::unlimited()) {
        let graph = Graph::new(&Board::new(&made.unwrap().puzzle.into()));
        for links in [Links::OneDigit, Links::Bivalue, Links::All] {
            let linked = |nodes: &BTreeSet<usize>, strong: bool| {
                let mut found = BTreeSet::new();
                for &node in nodes {
                    for &choice in graph.choices(node, links, strong) {
                        let members = graph.members(choice.into());
                        if !strong || members.len() == 2 {
                            let members = members.iter().map(|&member| usize::from(member));
                            found.extend(members.filter(|&member| member != node));
                        }
                    }
                }
                found
            };
            let in_lane = |lanes: &[Lanes], lane: usize| -> BTreeSet<usize> {
                (0..lanes.len()).filter(|&node| lanes[node].contains(lane)).collect()
            };
            let strong = StrongLinks::new(&graph, links);
            let firsts = &strong.nodes[..strong.nodes.len().min(LANES)];
            let near = conflicts(&graph, links, firsts);
            let mut implied = Implications::new(&graph, links, &strong, one_each(&graph, firsts));
            let mut plain: Vec<_> = firsts.iter().map(|&first| BTreeSet::from([first])).collect();
            for (lane, off) in plain.iter().enumerate() {
                assert_eq!(in_lane(&near, lane), linked(off, false));
            }
            while implied.follow_strong() {
                implied.follow_weak();
                for (lane, off) in plain.iter_mut().enumerate() {
                    off.extend(linked(&linked(off, true), false));
                    assert_eq!(in_lane(&implied.off, lane), *off);
                }
            }
            assert!(plain.iter().all(|off| linked(&linked(off, true), false).is_subset(off)));
        }
    }
}
