//! Chains of alternating links: if one end is false the other is true, so whatever conflicts with
//! both is false. A chain whose ends are one digit in one house closes into a cycle.

use super::links::{Graph, LANES, Lanes, Links, follow, lanes_of};
use super::step::{Argument, Easiest, Step};
use super::technique::{Grade, Technique};

struct FoundChain {
    grade: Grade,
    links: Links,
    strong_links: usize,
    ends: [usize; 2],
    target: usize,
}

/// The links allowed, and the names of a cycle and of an open chain made of them.
const KINDS: [(Links, Technique, Option<Technique>); 3] = [
    (Links::OneDigit, Technique::XCycle, Some(Technique::XChain)),
    (Links::Bivalue, Technique::YCycle, None),
    (Links::All, Technique::AlternatingCycle, Some(Technique::AlternatingChain)),
];

/// The easiest chains, shortest first. Only with `explains` do the steps spell the chains out.
pub(super) fn chains(graph: &Graph, explains: bool, found: &mut Easiest<Step>) {
    let mut findings = Easiest::new();
    for kind in KINDS {
        if findings.wants(kind.1.grade()) {
            search(graph, kind, &mut findings);
        }
    }
    let mut findings = findings.items;
    findings.sort_by_key(|finding| (finding.strong_links, finding.ends));
    for same in findings.chunk_by(|a, b| a.ends == b.ends) {
        let FoundChain { grade, links, ends: [first, last], .. } = same[0];
        let mut step = Step::new(grade);
        step.eliminations = same.iter().map(|finding| graph.nodes[finding.target]).collect();
        if explains {
            step.argument = Argument::Chain(graph.chain(links, (first, false), (last, true)));
        }
        found.add(step);
    }
}

/// Supposes each possible first end false, one in each lane, and adds a strong link a round.
fn search(
    graph: &Graph,
    (links, cycle, open): (Links, Technique, Option<Technique>),
    findings: &mut Easiest<FoundChain>,
) {
    let count = graph.nodes.len();
    let edges = graph.edges(links);
    let mut firsts: Vec<usize> = edges.strong.iter().map(|link| link[0].into()).collect();
    firsts.dedup();
    let mut best: Vec<Option<Grade>> = vec![None; count];
    for firsts in firsts.chunks(LANES) {
        // For each node, the lanes in which it is true, is false, and conflicts with the first end.
        let [mut on, mut off, mut near] = [(); 3].map(|()| vec![0 as Lanes; count]);
        firsts.iter().enumerate().for_each(|(lane, &first)| off[first] = 1 << lane);
        follow(&edges.weak, &off, &mut near);
        let mut before = on.clone();
        for strong_links in 1.. {
            let as_cycle = cycle.grade_of_chain(2 * strong_links);
            // An open chain is rated with the target at both its ends.
            let as_open = open.map(|open| open.grade_of_chain(2 * strong_links + 2));
            follow(&edges.strong, &off, &mut on);
            if !findings.wants(as_cycle) || on == before {
                break;
            }
            follow(&edges.weak, &on, &mut off);
            for target in (0..count).filter(|&node| off[node] & near[node] != 0) {
                let choices = graph.choices(target, links, false).iter();
                let conflicts = choices.flat_map(|&choice| graph.members(choice.into()));
                for last in conflicts.map(|&last| usize::from(last)).filter(|&last| last != target)
                {
                    for lane in lanes_of(on[last] & !before[last] & near[target]) {
                        let ends = [firsts[lane], last];
                        let closes =
                            graph.are_rivals(ends[0], last) && graph.are_rivals(last, target);
                        let grade = if closes { Some(as_cycle) } else { as_open };
                        if let Some(grade) = grade.filter(|&l| best[target].is_none_or(|b| l < b)) {
                            best[target] = Some(grade);
                            findings.offer(
                                grade,
                                FoundChain { grade, links, strong_links, ends, target },
                            );
                        }
                    }
                }
            }
            before.copy_from_slice(&on);
        }
    }
}
