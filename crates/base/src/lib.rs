//! What every other crate uses: bit sets and vectors, budgets, seeded random numbers and errors.

pub mod bits;
mod budget;
#[cfg(host_clock)]
mod clock;
mod error;
mod markup;
mod named;
mod random;

pub use budget::{Budget, Meter, OutOfBudget};
#[cfg(host_clock)]
pub use clock::Instant;
pub use error::{Error, Result, excerpt};
pub use markup::escape;
pub use named::Named;
pub use random::Random;
/// The standard library's `Instant`, except in a browser, where that one has no clock.
#[cfg(not(host_clock))]
pub use web_time::Instant;
