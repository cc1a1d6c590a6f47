//! One search on all threads, with the solutions in the order that one thread finds them.
//!
//! The search is a queue of tasks in depth-first order. Each round runs the first few for a quota
//! of nodes, and a task that is not done by then splits in two. Results leave from the front.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;

use ludograph_base::Budget;
use rayon::prelude::*;

use super::search::{Backtracker, Engine, Stop, Task};
use super::{Count, Sink, Status};

/// Enough that waiting for a round's last task costs little.
const TASKS_PER_THREAD: usize = 16;

enum Queued {
    Waiting(Task),
    Found(Vec<Vec<u32>>),
}

pub(super) fn run<E: Engine + Send>(
    new_engine: impl Fn() -> E + Sync,
    quota: u64,
    limit: Option<u64>,
    budget: Budget,
    sink: Option<Sink>,
) -> Count {
    let limit = limit.unwrap_or(u64::MAX);
    let search = Backtracker { limit, quota, budget };
    if limit == 0 {
        Count { status: Status::AtLeast, solutions: 0, nodes: 0 }
    } else if rayon::current_num_threads() > 1 {
        in_rounds(new_engine, search, sink)
    } else {
        let whole = Backtracker { quota: u64::MAX, ..search };
        let progress = whole.run(&mut new_engine(), &Task::default(), sink);
        let status = match progress.stop {
            Stop::Finished => Status::Exact,
            Stop::OutOfBudget => Status::OutOfBudget,
            Stop::Enough | Stop::Paused(_) => Status::AtLeast,
        };
        Count { status, solutions: progress.solutions, nodes: progress.nodes }
    }
}

pub(super) fn in_rounds<E: Engine + Send>(
    new_engine: impl Fn() -> E + Sync,
    search: Backtracker,
    mut sink: Option<Sink>,
) -> Count {
    let listing = sink.is_some();
    let idle = Mutex::new(Vec::new());
    let work = |task: &Task| {
        let spare = idle.lock().expect("no panic under this lock").pop();
        let mut engine = spare.unwrap_or_else(&new_engine);
        let mut found = Vec::new();
        let mut keep = |taken: &[u32]| {
            found.push(taken.to_vec());
            ControlFlow::Continue(())
        };
        let progress = search.run(&mut engine, task, listing.then_some(&mut keep));
        idle.lock().expect("no panic under this lock").push(engine);
        (progress, found)
    };

    let mut count = Count { status: Status::Exact, solutions: 0, nodes: 0 };
    let mut queue = VecDeque::from([Queued::Waiting(Task::default())]);
    while !queue.is_empty() && count.status == Status::Exact {
        let tasks: Vec<(usize, &Task)> = (queue.iter().enumerate())
            .filter_map(|(place, entry)| match entry {
                Queued::Waiting(task) => Some((place, task)),
                Queued::Found(_) => None,
            })
            .take(TASKS_PER_THREAD * rayon::current_num_threads())
            .collect();
        let results: Vec<_> =
            tasks.par_iter().with_max_len(1).map(|&(place, task)| (place, work(task))).collect();

        // From the back, so that the places stay valid.
        for (place, (progress, found)) in results.into_iter().rev() {
            count.nodes += progress.nodes;
            count.solutions += if listing { 0 } else { progress.solutions };
            match progress.stop {
                Stop::Finished | Stop::Enough => {}
                Stop::Paused(rest) => {
                    for task in rest.into_iter().rev() {
                        queue.insert(place + 1, Queued::Waiting(task));
                    }
                }
                Stop::OutOfBudget => {
                    count.status = Status::OutOfBudget;
                    // What lies beyond the gap cannot be listed in order.
                    queue.truncate(place + 1);
                }
            }
            match found.is_empty() {
                true => drop(queue.remove(place)),
                false => queue[place] = Queued::Found(found),
            }
        }

        while let (Some(Queued::Found(found)), Some(sink)) = (queue.front(), &mut sink) {
            for taken in found {
                count.solutions += 1;
                if sink(taken).is_break() || count.solutions == search.limit {
                    return Count { status: Status::AtLeast, ..count };
                }
            }
            queue.pop_front();
        }
        if count.solutions >= search.limit {
            return Count { status: Status::AtLeast, solutions: search.limit, ..count };
        }
    }
    count
}
