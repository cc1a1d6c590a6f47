//! `ludograph sudoku sample`.

use std::sync::Mutex;

use clap::{Args, value_parser};
use indicatif::HumanCount;
use ludograph_base::{Random, Result};
use ludograph_batch::{self as batch, Closing, Options, Rows, Status, lock};
use ludograph_formats::sudoku::{Entry, Want};
use ludograph_sudoku::dataset::{Sampler, Share};

use super::copies::{Copied, CopyArgs};
use super::groups::{GroupBy, compare_names, shown};
use crate::Call;
use crate::flags::hiding;

const ELIGIBLE: Status = Status::answer("eligible");
const UNGROUPED: Status = Status::answer("ungrouped");
/// How many groups a message names.
const MAX_NAMED: usize = 40;

/// Draw records at random, in equal parts by level, clues or any column
///
/// The records keep their columns and their order. If a group has too few, it gives all that it
/// has, no other group makes up for it, and the exit status is 1.
#[derive(Args)]
#[command(mut_args(hiding(&["shard", "resume", "memory"])))]
#[command(after_help = "Example:
  ludograph sudoku sample all.csv --count 1000 --by level --seed 1 -o sample.csv")]
pub struct Sample {
    /// How many records to draw in all
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: u32,

    /// Draw as many for each value of this column; level and clues need no column
    #[arg(long, value_name = "COLUMN")]
    by: Option<GroupBy>,

    /// Makes the sample repeatable [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    copy: CopyArgs,
}

impl Sample {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.copy.options(call, &[])?;
        options.needs_whole_input("any record may take the place of an earlier one")?;
        let seed = batch::choose_seed(&mut options, self.seed)?;
        let sampler = Mutex::new(Sampler::new(self.count as usize));
        let job = |entries: &[Entry], rows: &mut Rows| {
            let groups =
                self.by.as_ref().map(|by| by.groups(entries, rows, &options)).transpose()?;
            let mut sampler = lock(&sampler);
            for (index, entry) in entries.iter().enumerate() {
                let group = match groups.as_ref().map(|groups| groups[index].as_deref()) {
                    None => "",
                    Some(Ok("")) => {
                        rows.leave_out(index, UNGROUPED, &"");
                        continue;
                    }
                    Some(Ok(group)) => group,
                    Some(Err(cause)) => {
                        rows.leave_out(index, Status::TIMEOUT, cause);
                        continue;
                    }
                };
                rows.leave_out(index, ELIGIBLE, &"");
                let place = rows.ordinal(index);
                let row = Copied::new(&options, &entry.puzzle, ELIGIBLE);
                let key = (Random::for_item(seed, place).bits(), place);
                sampler
                    .offer(group, key, || rows.encoded(index, &row))
                    .map_err(|error| error.at("--by"))?;
            }
            Ok(())
        };
        let close = || {
            let (rows, shares) = std::mem::replace(&mut *lock(&sampler), Sampler::new(0)).finish();
            Ok(Closing { rows, facts: self.report(shares, &options) })
        };
        let column = self.by.as_ref().map(GroupBy::column);
        let input =
            self.copy.input.with_variants().grouped_entries(call, Want::Copies, None, column)?;
        batch::run_chunks_and_close(&options, input, &Copied::default(), &job, &close).map(drop)
    }

    /// Tells what each group gave, and returns the same for `--summary`.
    fn report(&self, mut shares: Vec<Share>, options: &Options) -> Vec<(String, String)> {
        shares.sort_by(|a, b| compare_names(&a.group, &b.group));
        let drawn: usize = shares.iter().map(|share| share.drawn).sum();
        let mut facts = vec![("drawn".into(), drawn.to_string())];
        let mut text =
            format!("drew {} of {}", HumanCount(drawn as u64), HumanCount(self.count.into()));
        let is_short = drawn < self.count as usize;
        if let Some(GroupBy(column)) = &self.by {
            for Share { group, drawn, missing } in &shares {
                facts.push((format!("drawn[{column}={group}]"), drawn.to_string()));
                facts.push((format!("missing[{column}={group}]"), missing.to_string()));
            }
            shares.retain(|share| share.missing > 0 || !is_short);
            text += if is_short { "; these groups fell short:" } else { ":" };
            for Share { group, drawn, missing } in shares.iter().take(MAX_NAMED) {
                text += &format!("\n  {column} {}: {drawn} of {}", shown(group), drawn + missing);
            }
            if shares.len() > MAX_NAMED {
                text +=
                    &format!("\n  and {} more, which --summary lists", shares.len() - MAX_NAMED);
            }
        } else if is_short {
            text += "; the input fell short";
        }
        if is_short {
            options.context.complain(text)
        } else {
            options.remark(text)
        }
        facts
    }
}
