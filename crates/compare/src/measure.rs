//! One timed run of one of our own algorithms.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use ludograph_base::{Budget, Result};
use ludograph_batch as batch;

use super::family::{Attempt, End, Family};
use super::machine::CpuClock;

/// A worker claims twice as many records at a time while it is done with them sooner than this.
const SHORT_CLAIM: Duration = Duration::from_micros(100);

#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub(super) cancel: &'a AtomicBool,
    /// The time allowed for one record.
    pub(super) timeout: Duration,
    /// After this long, no more records are begun.
    pub(super) run: Duration,
    /// The time allowed for an external program on a whole corpus.
    pub(super) process_timeout: Duration,
    /// The most records that an external program is given.
    pub(super) records: usize,
}

/// One record of one run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) index: usize,
    pub(super) end: End,
    /// A record has no time of its own if it was solved in a batch.
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) effort: Option<u64>,
}

#[derive(Default)]
pub(super) struct Measured {
    pub(super) wall: Duration,
    pub(super) cpu: Option<Duration>,
    /// The samples, in the order of their records.
    pub(super) samples: Vec<Sample>,
    /// Whether the answers were seen, and so checked.
    pub(super) checked: bool,
    pub(super) startup: Option<Startup>,
}

/// How long an external program takes on no record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Startup {
    pub(super) time: Duration,
    /// Whether each record had a process of its own, so that its time includes this.
    pub(super) is_counted: bool,
}

/// What one thread did. `times` is empty for an algorithm that works in batches.
struct Log<W> {
    claims: Vec<std::ops::Range<usize>>,
    attempts: Vec<Attempt<W>>,
    times: Vec<Duration>,
    span: Option<(Instant, Instant)>,
}

/// What the threads of one run share.
struct Workload<'a, F: Family> {
    family: &'a F,
    algorithm: F::Algorithm,
    records: &'a [F::Record],
    threads: usize,
    limits: Limits<'a>,
    next: AtomicUsize,
}

pub(super) fn run<F: Family>(
    family: &F,
    algorithm: F::Algorithm,
    records: &[F::Record],
    threads: usize,
    limits: Limits,
) -> Result<Measured> {
    let workload =
        Workload { family, algorithm, records, threads, limits, next: AtomicUsize::new(0) };
    let mut workers: Vec<_> =
        (0..threads).map(|_| (family.solver(algorithm, threads), workload.log())).collect();
    let pool = batch::thread_pool(threads)?;
    // This starts every thread before the clock does.
    pool.broadcast(|_| ());
    let cpu = CpuClock::start();
    pool.in_place_scope(|scope| {
        for (solver, log) in &mut workers {
            scope.spawn(|_| workload.work(solver, log));
        }
    });
    let cpu = cpu.elapsed();

    let spans = workers.iter().filter_map(|(_, log)| log.span);
    let span = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let mut samples = Vec::new();
    for (_, Log { claims, attempts, times, .. }) in workers {
        for (at, (index, attempt)) in claims.into_iter().flatten().zip(attempts).enumerate() {
            let Attempt { mut end, witness, nodes, effort } = attempt;
            if let End::Finished(Some(answer)) = end
                && !family.verify(&records[index], answer, &witness)
            {
                end = End::Invalid;
            }
            samples.push(Sample { index, end, time: times.get(at).copied(), nodes, effort });
        }
    }
    samples.sort_by_key(|sample| sample.index);
    let wall = span.map_or(Duration::ZERO, |(start, end)| end - start);
    Ok(Measured { wall, cpu, samples, checked: true, startup: None })
}

impl<F: Family> Workload<'_, F> {
    /// An empty log whose memory has been touched, so that page faults do not count as solving.
    fn log(&self) -> Log<F::Witness> {
        let share = self.records.len().div_ceil(self.threads);
        let mut attempts = Vec::with_capacity(self.records.len().min(2 * share));
        attempts.resize_with(share, || Attempt::new(End::GaveUp, None));
        std::hint::black_box(&mut attempts).clear();
        let mut times = vec![Duration::MAX; share];
        std::hint::black_box(&mut times).clear();
        Log { claims: Vec::new(), attempts, times, span: None }
    }

    fn work(&self, solver: &mut F::Solver, log: &mut Log<F::Witness>) {
        let Self { family, algorithm, records, threads, limits, .. } = *self;
        let batch = family.batch_size(algorithm);
        let fair_share = records.len().div_ceil(if threads == 1 { 1 } else { 4 * threads });
        let mut size = batch.map_or(1, |batch| batch.min(fair_share));
        let start = Instant::now();
        let mut now = start;
        let on_time = |now: Instant| now - start <= limits.run && !limits.cancel.load(Relaxed);
        while on_time(now) {
            let (first, claimed) = (self.next.fetch_add(size, Relaxed), now);
            let Some(rest) = records.get(first..).filter(|rest| !rest.is_empty()) else { break };
            let claim = &rest[..size.min(rest.len())];
            let before = log.attempts.len();
            if batch.is_some() {
                family.solve_batch(solver, claim, limits.timeout, &mut log.attempts);
                now = Instant::now();
            } else {
                for record in claim {
                    let budget = Budget::within(limits.timeout).or_until(limits.cancel);
                    log.attempts.push(family.solve(solver, record, budget));
                    let begun = std::mem::replace(&mut now, Instant::now());
                    log.times.push(now - begun);
                    if !on_time(now) {
                        break;
                    }
                }
                size =
                    if now - claimed < SHORT_CLAIM { (2 * size).min(64) } else { size.div_ceil(2) };
            }
            log.claims.push(first..first + log.attempts.len() - before);
            log.span = Some((start, now));
        }
    }
}
