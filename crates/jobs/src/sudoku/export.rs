//! `ludograph sudoku export`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::{Args, value_parser};
use indicatif::HumanCount;
use ludograph_base::{Error, Random, Result, bail, named};
use ludograph_batch::{self as batch, Closing, Context, Output, Pool, Rows, Status, lock};
use ludograph_formats::output::arrays::{self, HRM_TOKEN_OFFSET, IndexArray};
use ludograph_formats::sudoku::{Entry, Stated, Want};
use ludograph_sudoku::symmetry::{FLAG, Symmetry};
use ludograph_sudoku::{Answer, Grid, Puzzle, Shape, Solver};

use super::copies::Copied;
use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::{RowlessArgs, by_name};
use crate::paths::refuse_overwriting;
use crate::sources::PUZZLES;

const EXPORTED: Status = Status::answer("exported");
/// The most rows of the arrays that one chunk may make.
const CHUNK_ROWS: u32 = 1 << 13;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Npy,
    Hrm,
}

named!(Layout { Npy => "npy", Hrm => "hrm" });

/// Write puzzles and their solutions as arrays to train from
///
/// Every puzzle is solved. One that has no single solution, or states a wrong one, is left out,
/// and the exit status is 1.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku export train.csv --out arrays   # puzzles.npy and solutions.npy
  ludograph sudoku export train.csv --layout hrm --split train --copies 1000 --seed 1 --out data")]
pub struct Export {
    /// `npy` is two uint8 arrays with 0 for a blank; `hrm` is the folder that HRM and TRM read
    #[arg(long, default_value = "npy", value_parser = by_name::<Layout>())]
    layout: Layout,

    /// Write to this folder inside --out [default: train for hrm, and none for npy]
    #[arg(long, value_name = "NAME")]
    split: Option<String>,

    /// Follow each puzzle with this many random symmetries of it
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=100_000))]
    copies: u32,

    /// Makes the symmetries repeatable [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,

    /// The folder to write to, which is made if it is missing
    #[arg(short, long, value_name = "DIR", help_heading = "Output")]
    out: PathBuf,

    /// The column of stated solutions, by name or number [default: told from the content]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    solution_column: Option<String>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    run: RowlessArgs,
}

/// The files of puzzles and of solutions, while they grow.
struct Arrays {
    files: [Output; 2],
    /// That of the first puzzle, which all must have.
    shape: Option<Shape>,
    puzzles: u64,
}

/// A puzzle that is fit to export, with its index in the chunk and its solution.
type Pair<'a> = (usize, &'a Grid, Grid);

impl Export {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.run.options(call, &PUZZLES)?;
        options.chunk = 1..=(CHUNK_ROWS / (self.copies + 1)).max(1) as usize;
        let folder = self.folder()?;
        let paths = match self.layout {
            Layout::Npy => ["puzzles.npy", "solutions.npy"],
            Layout::Hrm => ["all__inputs.npy", "all__labels.npy"],
        };
        let paths = paths.map(|name| folder.join(name));
        refuse_overwriting(&paths.each_ref().map(|path| Some(&**path)), &options.inputs)?;
        let seed = if self.copies > 0 { batch::choose_seed(&mut options, self.seed)? } else { 0 };
        std::fs::create_dir_all(&folder)
            .map_err(|error| Error::from(error).at(folder.display()))?;
        call.context.catch_interrupts();
        let arrays = Mutex::new(Some(Arrays::create(&paths, call.context)?));

        let solvers = Pool::new(options.threads, || {
            Solver::new()
                .with_timeout(options.timeout)
                .with_cancel_flag(options.context.cancel_flag().clone())
        });
        let job = |entries: &[Entry], rows: &mut Rows| {
            let puzzles: Vec<Puzzle> = entries.iter().map(|entry| entry.puzzle.clone()).collect();
            let answers = solvers.with(|solver| solver.solve(&puzzles));
            let mut pairs = Vec::new();
            for (index, (entry, answer)) in entries.iter().zip(answers).enumerate() {
                match checked(entry, answer) {
                    Ok((puzzle, solution)) => {
                        pairs.push((index, puzzle, solution));
                        rows.leave_out(index, EXPORTED, &"");
                    }
                    Err(cause) => rows.leave_out(index, Status::ERROR, &cause),
                }
            }
            let cells = self.cells(&pairs, seed, rows);
            rows.in_order(|| {
                lock(&arrays).as_mut().expect("the run is open").append(&pairs, &cells, rows)
            })
        };
        let close = || {
            let arrays = lock(&arrays).take().expect("the run is closed once");
            let rows = self.finish(arrays, &folder, call.context)?;
            options.remark(format_args!("wrote {} rows to {}", HumanCount(rows), folder.display()));
            Ok(Closing { facts: vec![("rows".into(), rows.to_string())], ..Closing::default() })
        };
        let input = self.input.entries(call, Want::Solutions, self.solution_column.as_deref())?;
        batch::run_chunks_and_close(&options, input, &Copied::default(), &job, &close).map(drop)
    }

    fn folder(&self) -> Result<PathBuf> {
        if self.out.extension().is_some_and(|ending| ending == "npy" || ending == "npz") {
            bail!("--out names a folder, since there are several arrays");
        }
        match self.split.as_deref().or((self.layout == Layout::Hrm).then_some("train")) {
            None => Ok(self.out.clone()),
            Some(name) if Path::new(name).file_name() == Some(name.as_ref()) => {
                Ok(self.out.join(name))
            }
            Some(name) => bail!("--split: {name:?} cannot name a folder; use a word such as train"),
        }
    }

    /// The rows of both arrays. The symmetries are those of `augment` with the same seed.
    fn cells(&self, pairs: &[Pair], seed: u64, rows: &Rows) -> [Vec<u8>; 2] {
        let offset = if self.layout == Layout::Hrm { HRM_TOKEN_OFFSET } else { 0 };
        let cells: usize = pairs.iter().map(|pair| pair.1.cells().len()).sum();
        let mut arrays = [(); 2].map(|()| Vec::with_capacity(cells * (self.copies as usize + 1)));
        let [puzzles, solutions] = &mut arrays;
        let mut push = |cells: &[u8]| {
            let digit = |cell: &u8| (cell & !FLAG).wrapping_add(offset);
            puzzles.extend(
                cells.iter().map(|cell| if cell & FLAG == 0 { offset } else { digit(cell) }),
            );
            solutions.extend(cells.iter().map(digit));
        };
        for (index, puzzle, solution) in pairs {
            // The solution with its givens flagged stands for both grids.
            let flagged =
                |(&given, &digit): (&u8, &u8)| if given == 0 { digit } else { digit | FLAG };
            let cells: Vec<u8> = puzzle.cells().iter().zip(solution.cells()).map(flagged).collect();
            push(&cells);
            let (mut random, mut image) =
                (Random::for_item(seed, rows.ordinal(*index)), cells.clone());
            for _ in 0..self.copies {
                Symmetry::random(puzzle.shape(), &mut random).flagged_cells(&cells, &mut image);
                push(&image);
            }
        }
        arrays
    }

    /// Makes all the files appear, and returns how many rows each array has.
    fn finish(&self, arrays: Arrays, folder: &Path, context: &Context) -> Result<u64> {
        let Some(shape) = arrays.shape else { bail!("no puzzle is fit to export") };
        let rows_each = u64::from(self.copies) + 1;
        let (rows, mut files) = (arrays.puzzles * rows_each, Vec::from(arrays.files));
        for file in &mut files {
            file.rewrite_start(&arrays::grids_header(rows, shape))?;
        }
        if self.layout == Layout::Hrm {
            if i32::try_from(rows).is_err() {
                bail!("{rows} rows are more than HRM's indices can count; ask for fewer --copies");
            }
            for array in arrays::hrm_indices(arrays.puzzles, rows_each) {
                files.push(write_indices(&array, folder, context)?);
            }
            for (path, text) in [
                (self.out.join("identifiers.json"), arrays::HRM_IDENTIFIERS),
                (folder.join("dataset.json"), &arrays::hrm_metadata(arrays.puzzles, shape)),
            ] {
                files.push_mut(Output::create(Some(&path), context)?).write(text.as_bytes())?;
            }
        }
        // Everything is written by now, so a full disk cannot leave old and new files side by side.
        files.into_iter().try_for_each(Output::finish)?;
        Ok(rows)
    }
}

/// An entry's puzzle and its only solution, or why it must not be trained on.
fn checked(entry: &Entry, answer: Answer) -> Result<(&Grid, Grid)> {
    let Some(puzzle) = entry.puzzle.givens() else { bail!("an array cannot hold pencilmarks") };
    let solution = answer.into_unique()?;
    match &entry.stated {
        Stated::Grid(stated) if *stated != solution => bail!("the stated solution is wrong"),
        Stated::Unreadable(cause) => bail!("the stated solution is unreadable: {cause}"),
        _ => Ok((puzzle, solution)),
    }
}

fn write_indices(array: &IndexArray, folder: &Path, context: &Context) -> Result<Output> {
    const BLOCK: usize = 1 << 14;
    let mut file = Output::create(Some(&folder.join(array.name)), context)?;
    file.write(&arrays::integers_header(array.length))?;
    for first in (0..array.length).step_by(BLOCK) {
        let numbers = (first..array.length).take(BLOCK).map(|place| (place * array.step) as i32);
        file.write(numbers.map(i32::to_le_bytes).collect::<Vec<_>>().as_flattened())?;
    }
    Ok(file)
}

impl Arrays {
    fn create([puzzles, solutions]: &[PathBuf; 2], context: &Context) -> Result<Self> {
        let mut files =
            [Output::create(Some(puzzles), context)?, Output::create(Some(solutions), context)?];
        files.iter_mut().try_for_each(|file| file.write(&[0; arrays::NPY_HEADER_BYTES]))?;
        Ok(Self { files, shape: None, puzzles: 0 })
    }

    fn append(&mut self, pairs: &[Pair], cells: &[Vec<u8>; 2], rows: &Rows) -> Result<()> {
        for (index, puzzle, _) in pairs {
            if *self.shape.get_or_insert(puzzle.shape()) != puzzle.shape() {
                bail!(
                    "{}: record {}: its size differs from the first puzzle's; export each size on its own",
                    rows.source(),
                    rows.record(*index)
                );
            }
        }
        self.puzzles += pairs.len() as u64;
        self.files.iter_mut().zip(cells).try_for_each(|(file, cells)| file.write(cells))
    }
}
