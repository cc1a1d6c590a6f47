//! Algorithm X over either data structure, in a form that can pause and be split.

use ludograph_base::Budget;

use super::Sink;

/// The state of a search. Calls nest as `open (descend ascend)* close`.
pub trait Engine {
    /// Picks the first open primary item with the fewest options and returns how many it has.
    /// `None` means that all are covered.
    fn choose(&mut self) -> Option<u32>;
    /// Starts on the item just picked, passing over its first `skip` options.
    fn open(&mut self, skip: u32);
    /// Takes the item's next option.
    fn descend(&mut self);
    /// Takes the option back.
    fn ascend(&mut self);
    /// Is done with the item.
    fn close(&mut self);
    /// Appends the options taken.
    fn taken(&self, options: &mut Vec<u32>);
    /// Roughly the most words of memory that one node reads, which sets how often to check the clock.
    fn footprint(&self) -> usize;
}

/// A stretch of the search tree, in depth-first order: from the node that the branches `path`
/// lead to, up to the end of the subtree below the first `floor` of them.
#[derive(Clone, Debug, Default)]
pub struct Task {
    path: Vec<u32>,
    floor: usize,
}

#[derive(Debug)]
pub enum Stop {
    Finished,
    /// The limit was reached, or the sink wanted no more.
    Enough,
    OutOfBudget,
    /// The quota is used up. These tasks are the rest, in order.
    Paused(Vec<Task>),
}

#[derive(Debug)]
pub struct Progress {
    pub stop: Stop,
    pub solutions: u64,
    pub nodes: u64,
    /// Options taken while the item had another left to try.
    pub guesses: u64,
}

/// Algorithm X, with the limits that end it early.
#[derive(Clone, Copy)]
pub struct Backtracker<'a> {
    /// Stop after this many solutions, at least 1.
    pub limit: u64,
    /// Pause after this many nodes, at least 1.
    pub quota: u64,
    pub budget: Budget<'a>,
}

struct Branching {
    branch: u32,
    branches: u32,
}

impl Branching {
    fn is_last(&self) -> bool {
        self.branch + 1 == self.branches
    }
}

impl Backtracker<'_> {
    /// Runs a task, and leaves the engine at the root again.
    pub fn run(&self, engine: &mut impl Engine, task: &Task, sink: Option<Sink>) -> Progress {
        let mut steps = Vec::with_capacity(128);
        // The clock is read every 256 nodes, or oftener where they are costly.
        let between_checks = ((1 << 22) / engine.footprint().max(1)).clamp(1, 256);
        let unchecked = (1 << between_checks.ilog2()) - 1;
        for (replayed, &branch) in (1..).zip(&task.path) {
            if replayed & unchecked == 0 && self.budget.check().is_err() {
                break;
            }
            let branches = engine.choose().expect("a path leads through nodes with branches");
            engine.open(branch);
            engine.descend();
            steps.push(Branching { branch, branches });
        }
        let progress = match steps.len() == task.path.len() {
            true => self.explore(engine, &mut steps, task.floor, unchecked, sink),
            false => Progress { stop: Stop::OutOfBudget, solutions: 0, nodes: 0, guesses: 0 },
        };
        for _ in steps {
            engine.ascend();
            engine.close();
        }
        progress
    }

    /// Checks the budget at each node whose number has none of the bits `unchecked`.
    #[inline]
    fn explore(
        &self,
        engine: &mut impl Engine,
        steps: &mut Vec<Branching>,
        floor: usize,
        unchecked: u64,
        mut sink: Option<Sink>,
    ) -> Progress {
        let (mut solutions, mut nodes, mut guesses) = (0, 0, 0);
        let mut taken = Vec::new();
        let stop = 'search: loop {
            if nodes == self.quota {
                break Stop::Paused(split(steps, floor));
            }
            if nodes & unchecked == 0 && self.budget.check().is_err() {
                break Stop::OutOfBudget;
            }
            nodes += 1;
            match engine.choose() {
                Some(0) => {}
                Some(branches) => {
                    guesses += u64::from(branches > 1);
                    steps.push(Branching { branch: 0, branches });
                    engine.open(0);
                    engine.descend();
                    continue;
                }
                None => {
                    solutions += 1;
                    let refused = sink.as_mut().is_some_and(|sink| {
                        taken.clear();
                        engine.taken(&mut taken);
                        sink(&taken).is_break()
                    });
                    if refused || solutions == self.limit {
                        break Stop::Enough;
                    }
                }
            }
            loop {
                let Some(step) = steps[floor..].last_mut() else { break 'search Stop::Finished };
                engine.ascend();
                if !step.is_last() {
                    step.branch += 1;
                    guesses += u64::from(!step.is_last());
                    engine.descend();
                    break;
                }
                engine.close();
                steps.pop();
            }
        };
        Progress { stop, solutions, nodes, guesses }
    }
}

/// Cuts what is left of a task at its shallowest untried branch, where the parts are largest.
fn split(steps: &[Branching], floor: usize) -> Vec<Task> {
    let path: Vec<u32> = steps.iter().map(|step| step.branch).collect();
    let Some(depth) = (floor..steps.len()).find(|&depth| !steps[depth].is_last()) else {
        return vec![Task { path, floor }];
    };
    let mut later = path[..=depth].to_vec();
    later[depth] += 1;
    vec![Task { path, floor: depth + 1 }, Task { path: later, floor: depth }]
}
