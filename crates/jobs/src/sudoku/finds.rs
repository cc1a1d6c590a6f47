//! What `generate` and `hunt` share: the row of a new puzzle, and the loop that writes a hunt's finds.

use ludograph_base::{Budget, Result};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Options, Row, Status, Stream};
use ludograph_sudoku::generate::{Hardness, Hunt};
use ludograph_sudoku::{ClueSymmetry, Generated, Grid, Recipe, Shape};

/// A puzzle, with the columns that the request calls for.
pub(super) struct Made<'a>(pub(super) &'a Generated, pub(super) Request<'a>);

#[derive(Clone, Copy)]
pub(super) enum Request<'a> {
    Recipe(&'a Recipe),
    Hunt(Option<&'a Hardness>),
}

impl Made<'_> {
    pub(super) fn sample() -> Generated {
        Generated::minimal(Grid::empty(Shape::CLASSIC), Grid::empty(Shape::CLASSIC))
    }
}

impl Row for Made<'_> {
    fn status(&self) -> Status {
        Status::answer("found")
    }

    fn fields(&self, out: &mut impl Fields) {
        let Self(made, request) = self;
        out.answer("puzzle", &made.puzzle);
        out.field("solution", &made.solution);
        out.field("clues", &made.puzzle.clues());
        let recipe = match request {
            Request::Recipe(recipe) => recipe,
            Request::Hunt(Some(Hardness::Depth(depth))) => return out.field("depth", depth),
            Request::Hunt(Some(Hardness::Rating(_))) => return out.field("rating", &made.rating),
            Request::Hunt(None) => return,
        };
        out.field("minimal", &made.minimal);
        if recipe.symmetry != ClueSymmetry::None {
            out.field("minimal_under_symmetry", &made.minimal_under_symmetry);
        }
        if recipe.ratings().is_some() {
            out.field("rating", &made.rating);
        }
    }
}

pub(super) struct Goal<'a> {
    pub(super) count: Option<u64>,
    pub(super) budget: Budget<'static>,
    pub(super) request: Request<'a>,
}

/// Writes each find, until the goal is met or the run is stopped.
pub(super) fn stream_finds(options: &Options, mut hunt: Hunt, goal: &Goal) -> Result<()> {
    let (mut stream, saved) = Stream::resumable(options, &Made(&Made::sample(), goal.request))?;
    let threads = batch::thread_pool(options.threads)?;
    let bar = options.context.progress_bar(goal.count, options.quiet);
    let wanted = goal.count.unwrap_or(u64::MAX);
    let mut found = saved.map_or(Ok(0), |state| hunt.restore(&state))?;
    let cancellable = goal.budget.or_until(options.context.cancel_flag());
    let budget = if hunt.undoes_unfinished_steps() { cancellable } else { goal.budget };
    while found < wanted && goal.budget.check().is_ok() {
        let is_stopping = options.context.is_cancelled();
        stream.checkpoint(|| hunt.save(found));
        if is_stopping {
            break;
        }
        stream.check_reader()?;
        let finds = threads.install(|| hunt.step(&budget));
        bar.suspend(|| {
            let left = usize::try_from(wanted - found).unwrap_or(usize::MAX);
            finds.into_iter().take(left).try_for_each(|find| {
                found += 1;
                stream.push(&Made(&find, goal.request))
            })
        })?;
        bar.set_message(format!("(met {})", hunt.progress()));
        bar.set_position(found);
    }
    bar.finish_and_clear();
    stream.finish()?;
    let least = goal.count.unwrap_or(1);
    if found < least && !options.context.is_cancelled() {
        report_shortfall(options, found, least, "the time limit ran out");
    }
    Ok(())
}

pub(super) fn report_shortfall(options: &Options, found: u64, wanted: u64, cause: &str) {
    let short = wanted - found;
    options
        .context
        .complain(format_args!("found {found} of {wanted} puzzles, {short} short: {cause}"));
}
