//! Checks on whole collections of puzzles: equivalence classes, minimality and answers.

mod classes;
mod minimal;
mod score;

pub use classes::{Classes, Keys, Place, stable_hash};
pub use minimal::Minimality;
pub use score::{Marks, mark_answers};
