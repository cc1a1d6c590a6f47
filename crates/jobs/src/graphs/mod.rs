//! The verbs on graphs: `shannon`, `kayles`, `geography`, `qbf`, `color` and `graph`.

pub(super) mod color;
pub(super) mod convert;
pub(super) mod geography;
mod input;
pub(super) mod kayles;
pub(super) mod qbf;
pub(super) mod shannon;

use std::borrow::Cow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ludograph_base::{OutOfBudget, Result};
use ludograph_batch::{Fields, Status};

pub use self::input::GraphArgs;

/// Gives each new solver its megabytes. The first, which is the only one if there is one hard
/// graph, gets half; the other threads share the rest.
fn memory_shares(megabytes: u32, threads: usize) -> impl Fn() -> usize + Sync {
    let (total, taken) = (megabytes as usize, AtomicBool::new(false));
    move || match (threads, taken.swap(true, Relaxed)) {
        (1, _) => total,
        (_, false) => total.div_ceil(2),
        (_, true) => (total / 2).div_ceil(threads - 1),
    }
}

/// A search's answer, with the row's status and detail.
#[inline]
fn unpack<T>(
    outcome: Result<Result<T, OutOfBudget>>,
    warning: Option<String>,
) -> (Option<T>, Status, Option<String>) {
    match outcome {
        Ok(Ok(answer)) => (Some(answer), Status::SOLVED, warning),
        Ok(Err(OutOfBudget)) => (None, Status::TIMEOUT, warning),
        Err(error) => (None, Status::ERROR, Some(error.to_string())),
    }
}

fn winner(first_wins: bool) -> &'static str {
    if first_wins { "first" } else { "second" }
}

/// The columns `move` and, with `--all-moves`, `winning_moves`.
#[derive(Default)]
struct Moves {
    first: Option<String>,
    /// Parted by spaces, with quotes where a name needs them.
    all: Option<String>,
    wants_all: bool,
}

impl Moves {
    #[inline]
    fn new<'a>(names: impl IntoIterator<Item = Cow<'a, str>>, wants_all: bool) -> Self {
        let mut names = names.into_iter().peekable();
        let first = names.peek().map(|name| name.to_string());
        let listed = names.take_while(|_| wants_all).map(|name| quoted(name).into_owned());
        Self { first, all: listed.reduce(|all, next| all + " " + &next), wants_all }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("move", &self.first);
        if self.wants_all {
            out.field("winning_moves", &self.all);
        }
    }
}

/// An edge as a move: `a-b`, or `a -- b` if a name holds a hyphen.
fn edge_name(ends: [Cow<'_, str>; 2]) -> Cow<'static, str> {
    ends.join(if ends.iter().any(|name| name.contains('-')) { " -- " } else { "-" }).into()
}

fn quoted(name: Cow<'_, str>) -> Cow<'_, str> {
    match name.contains(|character: char| character.is_whitespace() || "\"=".contains(character)) {
        true => format!("\"{}\"", name.replace('"', "\"\"")).into(),
        false => name,
    }
}
