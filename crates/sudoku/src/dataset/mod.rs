//! Checks on whole collections of puzzles: equivalence classes, minimality, samples and answers.

mod accuracy;
mod classes;
mod minimal;
mod sample;
mod score;

pub use accuracy::{Accuracy, Verdict};
pub use classes::{Classes, Keys, Place, Same, stable_hash};
pub use minimal::Minimality;
pub use sample::{Sampler, Share};
pub use score::{MAX_SOLUTIONS, Marks, mark_answers};
