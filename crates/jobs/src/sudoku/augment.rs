//! `ludograph sudoku augment`.

use clap::{Args, value_parser};
use ludograph_base::{Random, Result};
use ludograph_batch::{Rows, Status};
use ludograph_formats::sudoku::{Entry, Stated, Want};
use ludograph_sudoku::symmetry::Symmetry;
use ludograph_sudoku::{Grid, Puzzle};

use super::copies::{Copied, CopyArgs};
use crate::Call;
use ludograph_batch as batch;

const COPY: Status = Status::answer("written");
/// The most rows that one chunk may make.
const CHUNK_ROWS: u32 = 1 << 14;

/// Write random symmetries of each puzzle and its solution, with the record's other columns
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludograph sudoku augment train.csv --copies 10 --seed 1 -o more.csv"
)]
pub struct Augment {
    /// How many symmetries of each record to write
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    copies: u32,

    /// Write each record as it is, too, before its symmetries
    #[arg(long)]
    keep_original: bool,

    /// Makes the output repeatable [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,

    /// The column of solutions, by name or number [default: told from the content]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    solution_column: Option<String>,

    #[command(flatten)]
    copy: CopyArgs,
}

impl Augment {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.copy.options(call, &[])?;
        options.chunk = 1..=(CHUNK_ROWS / self.copies).clamp(1, 4096) as usize;
        let seed = batch::choose_seed(&mut options, self.seed)?;
        let job = |entries: &[Entry], rows: &mut Rows| {
            for (index, entry) in entries.iter().enumerate() {
                if let Stated::Unreadable(cause) = &entry.stated {
                    rows.leave_out(index, Status::ERROR, &format_args!("its solution: {cause}"));
                    continue;
                }
                if self.keep_original {
                    rows.push_copy(index, &Copied::new(&options, &entry.puzzle, COPY), &[]);
                }
                let mut random = Random::for_item(seed, rows.ordinal(index));
                for _ in 0..self.copies {
                    let symmetry = Symmetry::random(entry.puzzle.shape(), &mut random);
                    let puzzle = symmetry.puzzle(&entry.puzzle);
                    let edits = edits(entry, &puzzle, &symmetry, |column| rows.kept(index, column));
                    rows.push_copy(index, &Copied::new(&options, &puzzle, COPY), &edits);
                }
            }
            Ok(())
        };
        let column = self.solution_column.as_deref();
        let input = self.copy.input.entries(call, Want::CopiesWithSolutions, column)?;
        batch::run_chunks(&options, input, &Copied::default(), &job).map(drop)
    }
}

/// The columns that change when an entry's puzzle becomes `image`, written as the file writes them.
fn edits<'a>(
    entry: &Entry,
    image: &Puzzle,
    symmetry: &Symmetry,
    field: impl Fn(usize) -> Option<&'a str>,
) -> Vec<(usize, String)> {
    let plan = &entry.plan;
    let rewrite = |columns: &[usize], old: &Grid, new: &Grid| {
        let fields: Vec<&str> = columns.iter().map(|&column| field(column).unwrap_or("")).collect();
        let texts = plan
            .written
            .map_or_else(|| vec![new.to_string()], |notation| notation.rewrite(&fields, old, new));
        columns.iter().copied().zip(texts).collect::<Vec<_>>()
    };
    let mut edits: Vec<_> = match (&entry.puzzle, image) {
        (Puzzle::Givens(old), Puzzle::Givens(new)) => rewrite(&plan.puzzle, old, new),
        _ => vec![(plan.puzzle[0], image.to_string())],
    };
    if let (Stated::Grid(solution), Some(columns)) = (&entry.stated, &plan.solution) {
        edits.extend(rewrite(columns, solution, &symmetry.grid(solution)));
    }
    edits
}
