//! How long a search may run.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::Instant;

/// A time limit for one search, running from the moment it is made. Searches check it between
/// steps, so they end shortly after it runs out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget<'a> {
    deadline: Option<Instant>,
    stop: Option<&'a AtomicBool>,
}

/// A search stopped because its [`Budget`] ran out. This says nothing about the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

impl<'a> Budget<'a> {
    /// A budget that never runs out.
    #[inline]
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A budget that runs out after `time`.
    pub fn within(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), stop: None }
    }

    /// This budget, which also runs out once `stop` is set, so that another thread can cancel a
    /// search. It takes the place of any earlier flag.
    #[must_use]
    #[inline]
    pub fn or_until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// This budget, cut short so that it lasts no longer than `time` from now.
    #[doc(hidden)]
    #[must_use]
    pub fn at_most(self, time: Duration) -> Self {
        let deadlines = [self.deadline, Self::within(time).deadline];
        Self { deadline: deadlines.into_iter().flatten().min(), ..self }
    }

    /// Fails once the budget has run out. This reads the clock, so searches with cheap nodes
    /// call it only every so many nodes.
    #[inline]
    pub fn check(&self) -> Result<(), OutOfBudget> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(OutOfBudget),
            _ if self.stop.is_some_and(|stop| stop.load(Relaxed)) => Err(OutOfBudget),
            _ => Ok(()),
        }
    }
}

/// Counts a loop's work, and checks a [`Budget`] whenever a millisecond's worth or less has been
/// done. It suits loops whose steps differ widely in cost. A short loop never reads the clock.
#[derive(Clone, Copy, Debug)]
pub struct Meter<'a> {
    budget: Budget<'a>,
    unchecked: usize,
}

impl<'a> Meter<'a> {
    const WORK_BETWEEN_CHECKS: usize = 1 << 15;

    /// A meter that has counted no work yet.
    #[inline]
    pub fn new(budget: &Budget<'a>) -> Self {
        Self { budget: *budget, unchecked: 0 }
    }

    /// Counts `work`, in accesses to memory, and fails if the budget is seen to have run out.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), OutOfBudget> {
        self.unchecked = self.unchecked.saturating_add(work);
        if self.unchecked >= Self::WORK_BETWEEN_CHECKS {
            self.budget.check()?;
            self.unchecked = 0;
        }
        Ok(())
    }

    /// Collects `items`, counting each as one unit of work.
    #[inline]
    pub fn collect<T>(&mut self, items: impl Iterator<Item = T>) -> Result<Vec<T>, OutOfBudget> {
        let mut all = Vec::with_capacity(items.size_hint().0);
        for item in items {
            self.spend(1)?;
            all.push(item);
        }
        Ok(all)
    }
}

impl From<Option<Duration>> for Budget<'_> {
    fn from(time: Option<Duration>) -> Self {
        time.map_or_else(Self::unlimited, Self::within)
    }
}

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the time limit ran out")
    }
}

impl std::error::Error for OutOfBudget {}
