//! `ludograph sudoku split`.

use std::path::PathBuf;

use clap::Args;
use ludograph_base::{Error, Random, Result, bail};
use ludograph_batch::{Format, Pool, Rows, Status};
use ludograph_formats::sudoku::{Entry, Want};
use ludograph_sudoku::dataset::stable_hash;

use super::against::SameArgs;
use super::copies::{Copied, CopyArgs};
use crate::Call;
use crate::paths::check_outputs;
use ludograph_batch as batch;

const MAX_PARTS: usize = 100;

/// Deal records into parts, such as train and test, with no equivalence class in two of them
///
/// A record's part depends only on its class, the seed and the fractions, so it stays the same when
/// the data grows. The parts' sizes follow the fractions as closely as chance allows.
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku split all.csv --fractions 0.8,0.1,0.1 --seed 1 -o '{}.csv'   # a file a part
  ludograph sudoku split all.csv --seed 1 -o marked.csv   # one file, with a `split` column")]
pub struct Split {
    /// The parts' shares, which add up to 1 or 100. Two are train and test, three are train,
    /// validation and test; or name them, as in fit=0.7,holdout=0.3
    #[arg(long, value_name = "LIST", default_value = "0.8,0.2")]
    fractions: String,

    /// Makes the split repeatable [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    same: SameArgs,

    #[command(flatten)]
    copy: CopyArgs,
}

struct Part {
    name: String,
    /// The shares of this part and all before it.
    bound: f64,
}

fn parts(fractions: &str) -> Result<Vec<Part>> {
    let count = fractions.split(',').count();
    if !(2..=MAX_PARTS).contains(&count) {
        bail!("give from 2 to {MAX_PARTS} shares, such as 0.8,0.2");
    }
    let usual: &[&str] = match count {
        2 => &["train", "test"],
        3 => &["train", "validation", "test"],
        _ => &[],
    };
    let (mut parts, mut total) = (Vec::<Part>::new(), 0.);
    for (place, item) in fractions.split(',').enumerate() {
        let (name, share) = match item.split_once('=') {
            Some((name, share)) => (name.trim().into(), share),
            None => {
                (usual.get(place).map_or(format!("part{}", place + 1), |&name| name.into()), item)
            }
        };
        let is_word = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if !is_word
            || name == Status::ERROR.word
            || parts.iter().any(|part| part.name.eq_ignore_ascii_case(&name))
        {
            bail!("{name:?} cannot name a part; use distinct words");
        }
        match share.trim().trim_end_matches('%').parse::<f64>() {
            Ok(share) if share >= 0. => total += share,
            _ => bail!("{share:?} is not a share, such as 0.8"),
        }
        parts.push(Part { name, bound: total });
    }
    // Thirds cannot be written exactly.
    if [1., 100.].iter().all(|whole| (total / whole - 1.).abs() > 0.011) {
        bail!("the shares add up to {total:.3}, not to 1 or 100");
    }
    parts.iter_mut().for_each(|part| part.bound /= total);
    Ok(parts)
}

impl Split {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let parts = parts(&self.fractions).map_err(|error: Error| error.at("--fractions"))?;
        let mut options = self.copy.options(call, &[])?;
        let pattern = options
            .output
            .as_ref()
            .and_then(|path| path.to_str())
            .filter(|path| path.contains("{}"));
        if let Some(pattern) = pattern {
            let path = |part: &Part| PathBuf::from(pattern.replace("{}", &part.name));
            options.parts = parts.iter().map(path).collect();
            let mut outputs: Vec<_> =
                options.parts.iter().map(|path| Some(path.as_path())).collect();
            outputs.push(options.summary.as_deref());
            check_outputs(&outputs, &options.inputs)?;
        } else if options.format == Format::Lines {
            bail!(
                "bare puzzles do not show their part; write a file for each, as in -o '{{}}.txt'"
            );
        }
        let seed = batch::choose_seed(&mut options, self.seed)?;
        let has_column = options.parts.is_empty();

        let keys = Pool::new(options.threads, || self.same.keys(&options));
        let job = |entries: &[Entry], rows: &mut Rows| {
            keys.with(|keys| {
                keys.find(entries.iter().map(|entry| &entry.puzzle));
                for (index, entry) in entries.iter().enumerate() {
                    if let Some(cause) = keys.failure(index) {
                        rows.leave_out(index, Status::ERROR, cause);
                        continue;
                    }
                    let bits = Random::for_item(seed, stable_hash(keys.key(index))).bits();
                    let draw = (bits >> 11) as f64 / (1u64 << 53) as f64;
                    let part = parts.partition_point(|part| part.bound <= draw);
                    let name = &parts[part].name;
                    let mut row = Copied::new(&options, &entry.puzzle, Status::default());
                    row.split = has_column.then_some(name);
                    rows.push_to_part(index, &row, part, name);
                }
            });
            Ok(())
        };
        let mut sample = Copied::default();
        sample.split = has_column.then_some("");
        let input = self.copy.input.entries(call, Want::Copies, None)?;
        batch::run_chunks(&options, input, &sample, &job).map(drop)
    }
}
