//! `--by`: the group of each record, from a column or from its puzzle.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::convert::Infallible;
use std::str::FromStr;

use ludograph_base::{OutOfBudget, Result, bail};
use ludograph_batch::{Options, Rows};
use ludograph_formats::sudoku::{Entry, GroupColumn};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Level, logic};
use ludograph_variants::Variant;

/// The name of a column. `level` and `clues` are worked out for an input that lacks them.
#[derive(Clone, Debug)]
pub(super) struct GroupBy(pub(super) String);

/// The name of a record's group, which is empty if it is in none.
pub(super) type Group<'a> = Result<Cow<'a, str>, OutOfBudget>;

impl FromStr for GroupBy {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(Self(name.into()))
    }
}

impl GroupBy {
    pub(super) fn column(&self) -> GroupColumn {
        GroupColumn { name: self.0.clone(), is_required: !matches!(&*self.0, "level" | "clues") }
    }

    pub(super) fn groups<'a>(
        &self,
        entries: &'a [Entry],
        rows: &Rows,
        options: &Options,
    ) -> Result<Vec<Group<'a>>> {
        let mut solver = SingleSolver::default();
        let group = |Entry { puzzle, group, .. }: &'a Entry| match (group, &*self.0) {
            (Some(field), _) => Ok(Ok(Cow::from(&**field))),
            (None, "level") if Variant::of(puzzle).is_some() => Ok(Ok(Cow::from(""))),
            (None, "level") => {
                let difficulty = logic::rate_with(&mut solver, puzzle, &options.budget());
                Ok(difficulty.map(|known| known.level_name().unwrap_or_default().into()))
            }
            (None, "clues") => {
                let clues = puzzle.givens().map(|grid| grid.clues().to_string());
                Ok(Ok(clues.unwrap_or_default().into()))
            }
            (None, name) => bail!(
                "{}: no column {name:?}, as it is not a table; group by level or clues",
                rows.source()
            ),
        };
        entries.iter().map(group).collect()
    }
}

/// Levels from the easiest, numbers from the lowest, other names as text, and last the empty one.
pub(super) fn compare_names(a: &str, b: &str) -> Ordering {
    let key = |name: &str| {
        let level = Level::ALL.iter().position(|level| level.name().eq_ignore_ascii_case(name));
        let number = name.parse().unwrap_or(f64::INFINITY);
        ((name.is_empty(), level.unwrap_or(usize::MAX)), number)
    };
    let (first, second) = (key(a), key(b));
    first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)).then(a.cmp(b))
}

/// A group's name for a terminal, which it must not steer.
pub(super) fn shown(name: &str) -> String {
    if name.is_empty() { "(none)".into() } else { name.replace(char::is_control, "?") }
}
