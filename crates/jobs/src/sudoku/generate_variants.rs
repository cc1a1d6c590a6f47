//! `ludograph sudoku generate --variant`.

use std::time::Duration;

use ludograph_base::{Budget, Random, Result};
use ludograph_batch::{self as batch, Fields, Input, Options, Row, Status};
use ludograph_variants::{Generated, Generator};

use super::finds::report_shortfall;

struct Made(Option<Generated>);

impl Row for Made {
    fn status(&self) -> Status {
        Status::answer("found")
    }

    fn fields(&self, out: &mut impl Fields) {
        let made = self.0.as_ref();
        let clues =
            |made: &Generated| made.puzzle.givens().iter().filter(|&&digit| digit != 0).count();
        out.answer("puzzle", &made.and_then(|made| made.puzzle.to_iss()));
        out.field("solution", &made.map(|made| &made.solution));
        out.field("clues", &made.map(clues));
        out.field("minimal", &made.and_then(|made| made.is_minimal));
    }
}

/// Writes `count` puzzles, each of which depends only on the seed and its number.
pub(super) fn run(
    mut options: Options,
    generator: &Generator,
    (count, seed): (u64, u64),
    time_limit: Option<Duration>,
) -> Result<()> {
    if time_limit.is_some() {
        options.needs_whole_input("--time-limit leaves out the puzzles that take longest")?;
    }
    options.chunk = 1..=16;
    let budget = Budget::from(time_limit);
    let input = Input::made(None, count, (0..count).take_while(move |_| budget.check().is_ok()));
    let cancellable = budget.or_until(options.context.cancel_flag());
    let summary = batch::run_chunks(&options, input, &Made(None), &|numbers, rows| {
        for (index, &number) in numbers.iter().enumerate() {
            if let Ok(made) = generator.generate(&mut Random::for_item(seed, number), cancellable) {
                rows.push(index, &Made(Some(made)));
            }
        }
        Ok(())
    })?;
    if summary.rows() < count && budget.check().is_err() {
        report_shortfall(&options, summary.rows(), count, "the time limit ran out");
    }
    Ok(())
}
