//! A depth-first search in each lane.

use std::mem::replace;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ludograph_base::Instant;
use ludograph_base::bits::Simd;

use super::cells::Node;
use super::lanes::{Form, MAX_LANES, Mask, for_each_lane, for_each_node};
use super::round::Lanes;

/// Supplies the puzzles of a search, called jobs, and receives their answers.
pub(crate) trait Jobs<F = Node> {
    /// Fills `node` with another puzzle and gives a tag for it. After `None` this is asked again
    /// for as long as other jobs are running.
    fn next(&mut self, node: &mut F) -> Option<usize>;

    /// Whether deduction on the last node has already stalled in an [`Intake`](super::Intake). Such
    /// a node records where to guess, so the search skips its first round.
    #[inline(always)]
    fn gave_stalled(&self) -> bool {
        false
    }

    /// A second node for the last job, which is searched after the first.
    #[inline(always)]
    fn alternative(&self) -> Option<&F> {
        None
    }

    /// Whether the digits of solutions are going to be read, and so are worth preparing in bulk.
    #[inline(always)]
    fn reads_digits(&self) -> bool {
        false
    }

    /// Takes a solution. They come in no fixed order.
    fn solution(&mut self, tag: usize, node: &F) -> Wanted;

    /// Called once for each job, after its last solution.
    fn finish(&mut self, tag: usize, ending: Ending);
}

/// Which further solutions of a job are of interest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    All,
    /// Those that a search in a single lane would meet before this one. If this is always the
    /// reply, the last solution reported depends on the puzzle alone.
    Earlier,
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Ends a job that has had this much time. A round's time is shared among the busy lanes.
    pub(crate) timeout: Option<Duration>,
    /// Ends a job after this many guesses, counted afresh whenever the reply is [`Wanted::All`].
    /// Rare sparse grids hide a contradiction that would take millions.
    pub(crate) max_guesses: u32,
    /// Whether idle lanes help busy ones. If not, a job's guesses depend on its puzzle alone.
    pub(crate) steal: bool,
    /// Whether every other round also [confines](Form::confine) digits. Where a job guesses then
    /// depends on timing, so this does not go with [`Wanted::Earlier`].
    pub(crate) confine: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ending {
    pub(crate) guesses: u64,
    pub(crate) timed_out: bool,
    pub(crate) out_of_guesses: bool,
}

impl Limits {
    pub(crate) const NONE: Self =
        Self { timeout: None, max_guesses: u32::MAX, steal: true, confine: false };
}

pub(crate) struct SlicedSearch<F = Node> {
    lanes: Lanes<F>,
    busy: Mask,
    tasks: Box<[Task; MAX_LANES]>,
    /// A job holds at least one lane, so there are no more jobs than lanes.
    jobs: Box<[Job; MAX_LANES]>,
    allowances: Box<[Allowance; MAX_LANES]>,
    free_jobs: Vec<u16>,
    /// The guesses not yet tried: by depth, then lane.
    stacks: Vec<Box<[F; MAX_LANES]>>,
    limits: Limits,
    /// Once this is set, every job ends as if its time had run out.
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    /// The guesses of all finished jobs.
    #[cfg(test)]
    pub(crate) guesses: u64,
}

/// The part of a job's search tree that one lane works on.
#[derive(Clone, Copy, Default)]
struct Task {
    job: u16,
    /// The lane's stack is `floor..top`. Idle lanes steal from the floor.
    floor: u8,
    top: u8,
    /// Ranks put the tasks of a job in the order in which a single lane would reach them. A task
    /// owns the `2^span` ranks from `rank`, and gives the upper half to a lane that steals from it.
    span: u8,
    rank: u64,
}

#[derive(Clone, Copy, Default)]
struct Job {
    tag: usize,
    lanes: u32,
    spent: Duration,
    /// Its guesses include those that are still left in its allowance.
    ending: Ending,
}

/// The part of a job that is read at every guess. It is kept apart to take less of the cache.
#[derive(Clone, Copy, Default)]
struct Allowance {
    /// Tasks from this rank on are dropped when they next stall or end.
    cutoff: u64,
    /// The job is abandoned once this is negative.
    guesses_left: i64,
}

#[inline(always)]
fn flip(mask: &mut Mask, lane: usize) {
    mask.words_mut()[lane / 64] ^= 1 << (lane % 64);
}

#[cold]
fn deepen<F: Form>(stacks: &mut Vec<Box<[F; MAX_LANES]>>) {
    stacks.push(vec![F::default(); MAX_LANES].try_into().ok().expect("the length fits"));
}

impl<F: Form> SlicedSearch<F> {
    pub(crate) fn new(simd: Simd) -> Self {
        Self {
            lanes: Lanes::new(simd),
            busy: Mask::default(),
            tasks: Box::new([Task::default(); MAX_LANES]),
            jobs: Box::new([Job::default(); MAX_LANES]),
            allowances: Box::new([Allowance::default(); MAX_LANES]),
            free_jobs: (0..MAX_LANES as u16).collect(),
            stacks: Vec::new(),
            limits: Limits::NONE,
            cancel: None,
            #[cfg(test)]
            guesses: 0,
        }
    }

    /// Runs until no job is left.
    pub(crate) fn run(&mut self, jobs: &mut impl Jobs<F>, limits: Limits) {
        self.limits = limits;
        if self.stacks.is_empty() {
            deepen(&mut self.stacks);
        }
        let (mut node, mut solved) = (F::default(), [(0, F::default()); 32]);
        for is_odd in [false, true].into_iter().cycle() {
            self.fill_idle_lanes(jobs, &mut node);
            if self.busy.is_zero() {
                return;
            }
            let clock = limits.timeout.map(|limit| (limit, Instant::now(), self.busy.count_ones()));
            let outcome =
                self.lanes.round(&self.busy, limits.confine && is_odd, jobs.reads_digits());
            self.report(&outcome.solved, jobs, &mut solved);
            let unwanted = self.guess(&outcome.stalled);
            let ended = self.backtrack(&(outcome.dead | outcome.solved | unwanted));
            self.release(&ended, jobs);
            if let Some((timeout, started, lanes)) = clock {
                self.charge(started.elapsed() / lanes, timeout);
            }
            if self.cancel.as_ref().is_some_and(|cancel| cancel.load(Relaxed)) {
                self.charge(Duration::ZERO, Duration::ZERO);
            }
        }
    }

    #[inline(always)]
    fn job(&mut self, lane: usize) -> &mut Job {
        &mut self.jobs[usize::from(self.tasks[lane].job) % MAX_LANES]
    }

    #[inline(always)]
    fn allowance(&mut self, lane: usize) -> &mut Allowance {
        &mut self.allowances[usize::from(self.tasks[lane].job) % MAX_LANES]
    }

    #[inline(always)]
    fn is_wanted(&mut self, lane: usize) -> bool {
        self.tasks[lane].rank < self.allowance(lane).cutoff
    }

    /// Reports the solved lanes. Several are copied out before any is reported, because loading a
    /// vector straight after storing its parts stalls the processor.
    #[inline(always)]
    fn report(&mut self, lanes: &Mask, jobs: &mut impl Jobs<F>, solved: &mut [(usize, F)]) {
        let mut waiting = 0;
        for_each_lane(lanes, |lane| {
            solved[waiting].0 = lane;
            self.lanes.nodes().read(lane, &mut solved[waiting].1);
            waiting += 1;
            if waiting == solved.len() {
                self.hand_on(solved, jobs);
                waiting = 0;
            }
        });
        self.hand_on(&solved[..waiting], jobs);
    }

    fn hand_on(&mut self, solved: &[(usize, F)], jobs: &mut impl Jobs<F>) {
        let max_guesses = i64::from(self.limits.max_guesses);
        for &(lane, ref node) in solved {
            if self.is_wanted(lane) {
                match jobs.solution(self.job(lane).tag, node) {
                    Wanted::All => {
                        let left = replace(&mut self.allowance(lane).guesses_left, max_guesses);
                        self.job(lane).ending.guesses += (max_guesses - left) as u64;
                    }
                    Wanted::Earlier => self.allowance(lane).cutoff = self.tasks[lane].rank,
                    Wanted::None => self.allowance(lane).cutoff = 0,
                }
            }
        }
    }

    /// In each lane, makes the chosen guess, and stacks the node for the case that it is wrong.
    /// Returns the lanes that are passed over as no longer wanted.
    #[inline(never)]
    fn guess(&mut self, lanes: &Mask) -> Mask {
        let Self { tasks, allowances, stacks, .. } = self;
        let (tasks, allowances, mut nodes) = (&mut **tasks, &mut **allowances, self.lanes.nodes());
        let mut unwanted = Mask::default();
        for_each_node(lanes, |lane| {
            let task = &mut tasks[lane];
            let allowance = &mut allowances[usize::from(task.job) % MAX_LANES];
            if task.rank >= allowance.cutoff {
                return flip(&mut unwanted, lane);
            }
            let depth = usize::from(task.top);
            if depth == stacks.len() {
                deepen(stacks);
            }
            task.top += 1;
            allowance.guesses_left -= 1;
            if allowance.guesses_left < 0 {
                allowance.cutoff = 0;
            }
            F::guess(&mut nodes, lane, &mut stacks[depth][lane]);
        });
        unwanted
    }

    /// Gives each lane its latest untried guess. Returns those that have none.
    #[inline(never)]
    fn backtrack(&mut self, lanes: &Mask) -> Mask {
        let Self { tasks, allowances, stacks, .. } = self;
        let (tasks, allowances, stacks) = (&mut **tasks, &**allowances, &stacks[..]);
        // Listing the lanes that go on, before acting on them, avoids an unpredictable branch.
        let (mut going_on, mut count, mut ended) = ([0; MAX_LANES + 1], 0, Mask::default());
        for_each_node(lanes, |lane| {
            let task = &tasks[lane];
            let is_wanted = task.rank < allowances[usize::from(task.job) % MAX_LANES].cutoff;
            let goes_on = (task.top > task.floor) & is_wanted;
            going_on[count] = lane as u16;
            count += usize::from(goes_on);
            ended.words_mut()[lane / 64] |= u64::from(!goes_on) << (lane % 64);
        });
        let mut nodes = self.lanes.nodes();
        for lane in going_on[..count].iter().map(|&lane| usize::from(lane) % MAX_LANES) {
            tasks[lane].top -= 1;
            nodes.write(lane, &stacks[usize::from(tasks[lane].top)][lane]);
        }
        ended
    }

    #[inline(always)]
    fn release(&mut self, lanes: &Mask, jobs: &mut impl Jobs<F>) {
        self.busy = self.busy & !*lanes;
        for_each_lane(lanes, |lane| {
            let (left, job) = (self.allowance(lane).guesses_left, self.job(lane));
            job.lanes -= 1;
            if job.lanes == 0 {
                job.ending.guesses = job.ending.guesses.wrapping_sub(left as u64);
                job.ending.out_of_guesses = left < 0;
                jobs.finish(job.tag, job.ending);
                self.free_jobs.push(self.tasks[lane].job);
                #[cfg(test)]
                {
                    self.guesses += self.job(lane).ending.guesses;
                }
            }
        });
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self, jobs: &mut impl Jobs<F>, node: &mut F) {
        let (mut stalled, mut has_more) = (Mask::default(), true);
        'lanes: for index in 0..self.lanes.count() / 64 {
            let mut idle = !self.busy.words()[index];
            while idle != 0 {
                let Some(tag) = jobs.next(node) else {
                    self.busy.words_mut()[index] = !idle;
                    has_more = false;
                    break 'lanes;
                };
                let lane = 64 * index + idle.trailing_zeros() as usize;
                idle &= idle - 1;
                self.lanes.nodes().write(lane, node);
                let job = self.free_jobs.pop().expect("a lane is idle, so a job is free");
                self.tasks[lane] = Task { job, floor: 0, top: 0, span: 63, rank: 0 };
                let guesses = self.limits.max_guesses;
                let ending = Ending { guesses: guesses.into(), ..Ending::default() };
                *self.job(lane) = Job { tag, lanes: 1, spent: Duration::ZERO, ending };
                *self.allowance(lane) =
                    Allowance { cutoff: u64::MAX, guesses_left: guesses.into() };
                if let Some(alternative) = jobs.alternative() {
                    self.stacks[0][lane] = *alternative;
                    self.tasks[lane].top = 1;
                }
                stalled.words_mut()[index] |= u64::from(jobs.gave_stalled()) << (lane % 64);
            }
            self.busy.words_mut()[index] = !0;
        }
        self.guess(&stalled);
        if !has_more {
            self.steal();
        }
    }

    /// Gives idle lanes the oldest guesses of busy ones, which have the most work beneath them.
    fn steal(&mut self) {
        if !self.limits.steal {
            return;
        }
        let (busy, lanes) = (self.busy, self.lanes.count());
        let mut thieves = (0..lanes).filter(|lane| busy.words()[lane / 64] >> (lane % 64) & 1 == 0);
        for_each_lane(&busy, |victim| {
            let task = self.tasks[victim];
            if task.floor < task.top
                && task.span > 0
                && self.is_wanted(victim)
                && let Some(thief) = thieves.next()
            {
                self.lanes.nodes().write(thief, &self.stacks[usize::from(task.floor)][victim]);
                let span = task.span - 1;
                self.tasks[victim] = Task { floor: task.floor + 1, span, ..task };
                self.tasks[thief] =
                    Task { floor: 0, top: 0, span, rank: task.rank + (1 << span), ..task };
                self.job(thief).lanes += 1;
                flip(&mut self.busy, thief);
            }
        });
    }

    fn charge(&mut self, share: Duration, timeout: Duration) {
        for_each_lane(&{ self.busy }, |lane| {
            self.job(lane).spent += share;
            if self.is_wanted(lane) && self.job(lane).spent >= timeout {
                self.allowance(lane).cutoff = 0;
                self.job(lane).ending.timed_out = true;
            }
        });
    }
}
