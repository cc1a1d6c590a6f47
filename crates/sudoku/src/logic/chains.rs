//! Chains of alternating links: if one end is false the other is true, so whatever conflicts with
//! both is false. A chain whose ends are one digit in one house closes into a cycle.

use super::lanes::{Implications, LANES, StrongLinks, conflicts, one_each};
use super::links::{Graph, Links};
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
    let strong = StrongLinks::new(graph, links);
    let mut best: Vec<Option<Grade>> = vec![None; count];
    for firsts in strong.nodes.chunks(LANES) {
        // For each node, the lanes in which it conflicts with the first end.
        let near = conflicts(graph, links, firsts);
        let mut implied = Implications::new(graph, links, &strong, one_each(graph, firsts));
        for strong_links in 1.. {
            let as_cycle = cycle.grade_of_chain(2 * strong_links);
            // An open chain is rated with the target at both its ends.
            let as_open = open.map(|open| open.grade_of_chain(2 * strong_links + 2));
            if !findings.wants(as_cycle) || !implied.follow_strong() {
                break;
            }
            implied.follow_weak();
            for target in (0..count).filter(|&node| implied.off[node].intersects(near[node])) {
                let choices = graph.choices(target, links, false).iter();
                let rivals = choices.flat_map(|&choice| graph.members(choice.into()));
                for last in rivals.map(|&last| usize::from(last)).filter(|&last| last != target) {
                    for lane in implied.newly_on[last] & near[target] {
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
        }
    }
}
