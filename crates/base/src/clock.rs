//! The clock of the static site, which asks the worker that runs the engine for the time.
//!
//! In a browser `web_time` needs bindings that a separate tool generates. With `--cfg host_clock`
//! this takes its place, and cargo alone builds the site.

use std::ops::{Add, Sub};
use std::time::Duration;

#[link(wasm_import_module = "ludograph")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    safe fn now() -> f64;
}

/// The part of the standard library's `Instant` that the solvers use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_micros((1000. * now()) as u64))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        *self - earlier
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
