//! A corpus in memory: its records, their order in one repeat, and the answers given so far.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ludograph_base::{Budget, Error, Named, Random, Result, bail};
use ludograph_batch::address_space_limit;
use ludograph_formats::input::Source;

use super::family::{Attempt, End, Family, Instance};
use super::measure::{self, Limits, Measured, Sample};
use super::plan::{Input, Plan, Stop};

pub(crate) const MAX_RECORDS: usize = 10_000_000;
/// Rating takes far longer than solving, so a large corpus has only its first records rated.
const RATING_TIME: Duration = Duration::from_secs(2);

/// A corpus of any family. An `index` is a position in the current repeat.
pub(super) trait Corpus {
    fn name(&self) -> &str;
    fn supports(&self, algorithm: usize) -> bool;
    /// Lays out the records for one repeat: shuffled and permuted, or as they are.
    fn prepare_repeat(&mut self, random: Option<&mut Random>);
    fn records(&self) -> usize;
    fn size(&self, index: usize) -> usize;
    /// Rates the records that have times of their own, as far as the corpus's allowance lasts.
    fn rate(&mut self, samples: &[Sample], cancel: &AtomicBool);
    /// What the time for a record may depend on: names, and the record's values where it has them.
    fn measures(&self, index: usize) -> [(&'static str, Option<f64>); 3];
    /// The file that a record is from, and its number there.
    fn origin(&self, index: usize) -> (&str, u64);
    fn run(&self, algorithm: usize, threads: usize, limits: Limits) -> Result<Measured>;
    /// Notes an answer, and fails if an earlier one for the same record differs.
    fn cross_check(&mut self, index: usize, contender: &str, answer: u64) -> Result<(), Stop>;
    /// The error for a witness that breaks the rules.
    fn invalid_answer(&self, index: usize, contender: &str) -> Stop;
    /// The name of the file for an external program, and whether each record has its own.
    fn file_form(&self) -> (&'static str, bool);
    fn file_header(&self) -> &'static str;
    /// Some records as an external program reads them.
    fn file_text(&self, indices: std::ops::Range<usize>) -> String;
    fn parse_answer(&self, index: usize, line: &str) -> Option<End>;
}

struct Original<R> {
    record: R,
    file: usize,
    number: u64,
    /// The first answer, and who gave it as an index into `Loaded::contenders`.
    first_answer: Option<(u64, usize)>,
    /// The outer `None` means that no rating has been tried.
    rating: Option<Option<f64>>,
}

pub(super) struct Loaded<'a, F: Family> {
    family: &'a F,
    name: &'a str,
    files: Vec<String>,
    originals: Vec<Original<F::Record>>,
    wanted: usize,
    pub(super) unreadable: usize,
    /// The records of the current repeat, and for each its position in `originals`.
    posed: Vec<F::Record>,
    order: Vec<usize>,
    contenders: Vec<String>,
    rating_time_left: Duration,
}

impl<'a, F: Family> Loaded<'a, F> {
    /// Keeps a uniform sample if the corpus has more records than the plan wants.
    pub(super) fn read(family: &'a F, input: &'a Input, plan: &Plan) -> Result<Self> {
        let (mut originals, mut unreadable, mut seen) = (Vec::new(), 0, 0);
        let mut random = Random::new(plan.seed);
        // Each record takes room for the original, the copy given to the solver, an attempt and a
        // sample. A vector that is growing briefly needs three times its length.
        let each = size_of::<(Original<F::Record>, F::Record, Attempt<F::Witness>, Sample)>();
        let fitting = address_space_limit().map_or(usize::MAX, |limit| limit / (3 * each));
        let too_many = || {
            Error::new(format_args!(
                "only {fitting} records fit this process's limit on memory (ulimit -v); take fewer with --records"
            ))
        };
        if plan.records.is_some_and(|records| records > fitting) {
            return Err(too_many());
        }
        for (file, path) in input.files.iter().enumerate() {
            let source = match &input.made {
                Some(text) => Source::from_bytes(&input.name, text.as_bytes()),
                None => Source::open(path),
            };
            let mut number = 0;
            let mut visit = |record| {
                number += 1;
                let original = match record {
                    Ok(record) => {
                        Original { record, file, number, first_answer: None, rating: None }
                    }
                    Err(cause) => {
                        unreadable += 1;
                        if unreadable <= 5 {
                            plan.context
                                .tell(format_args!("{}: left out: {cause}", path.display()));
                        }
                        return Ok(());
                    }
                };
                seen += 1;
                if seen > fitting && plan.records.is_none() {
                    return Err(too_many());
                } else if seen <= plan.records.unwrap_or(MAX_RECORDS) {
                    originals.push(original);
                } else if plan.records.is_none() {
                    bail!("more than {MAX_RECORDS} records; take a sample with --records");
                } else if let Some(slot) = originals.get_mut(random.below(seen))
                    && !plan.verbatim
                {
                    *slot = original;
                }
                Ok(())
            };
            let read = source.and_then(|source| family.read(source, &mut visit));
            read.map_err(|error| error.at(path.display()))?;
        }
        if originals.is_empty() {
            bail!("{}: no readable records", input.name);
        }
        Ok(Self {
            family,
            name: &input.name,
            files: input.files.iter().map(|path| path.display().to_string()).collect(),
            wanted: plan.records.unwrap_or(originals.len()),
            originals,
            unreadable,
            posed: Vec::new(),
            order: Vec::new(),
            contenders: Vec::new(),
            rating_time_left: RATING_TIME,
        })
    }

    fn wrong(&self, index: usize, complaint: String) -> Stop {
        let (file, number) = self.origin(index);
        let mut message = format!("{file}: record {number}: {complaint}");
        if !F::FILE_PER_RECORD {
            message += "\nthe record as it was posed: ";
            self.family.write(&self.posed[index], &mut message);
        }
        Stop::Wrong(Error::new(message.trim_end()))
    }
}

impl<F: Family> Corpus for Loaded<'_, F> {
    fn name(&self) -> &str {
        self.name
    }

    fn supports(&self, algorithm: usize) -> bool {
        self.originals
            .iter()
            .all(|original| self.family.supports(F::Algorithm::ALL[algorithm], &original.record))
    }

    fn prepare_repeat(&mut self, mut random: Option<&mut Random>) {
        // No record comes twice before all have come once, as the time limit may cut a run short.
        let mut pass: Vec<usize> = (0..self.originals.len()).collect();
        self.order.clear();
        while self.order.len() < self.wanted {
            random.iter_mut().for_each(|random| random.shuffle(&mut pass));
            self.order.extend(pass.iter().take(self.wanted - self.order.len()));
        }
        self.posed.clear();
        self.posed.extend(self.order.iter().map(|&source| match &mut random {
            Some(random) => self.originals[source].record.permuted(random),
            None => self.originals[source].record.clone(),
        }));
    }

    fn records(&self) -> usize {
        self.posed.len()
    }

    fn size(&self, index: usize) -> usize {
        self.posed[index].size()
    }

    fn rate(&mut self, samples: &[Sample], cancel: &AtomicBool) {
        let (budget, start) =
            (Budget::within(self.rating_time_left).or_until(cancel), Instant::now());
        let timed = samples.iter().filter(|sample| sample.time.is_some());
        for sample in timed.take_while(|_| budget.check().is_ok()) {
            let Original { record, rating, .. } = &mut self.originals[self.order[sample.index]];
            rating.get_or_insert_with(|| record.rating(&budget));
        }
        self.rating_time_left = self.rating_time_left.saturating_sub(start.elapsed());
    }

    fn measures(&self, index: usize) -> [(&'static str, Option<f64>); 3] {
        let Original { record, rating, .. } = &self.originals[self.order[index]];
        [
            (F::Record::SIZE, Some(self.size(index) as f64)),
            ("rating", rating.flatten()),
            ("grid size", record.side().map(|side| side as f64)),
        ]
    }

    fn origin(&self, index: usize) -> (&str, u64) {
        let original = &self.originals[self.order[index]];
        (&self.files[original.file], original.number)
    }

    fn run(&self, algorithm: usize, threads: usize, limits: Limits) -> Result<Measured> {
        measure::run(self.family, F::Algorithm::ALL[algorithm], &self.posed, threads, limits)
    }

    fn cross_check(&mut self, index: usize, contender: &str, answer: u64) -> Result<(), Stop> {
        if self.contenders.last().is_none_or(|last| last != contender) {
            self.contenders.push(contender.into());
        }
        let first_answer = &mut self.originals[self.order[index]].first_answer;
        let &mut (first, giver) = first_answer.get_or_insert((answer, self.contenders.len() - 1));
        if first == answer {
            return Ok(());
        }
        let [first, answer] = [first, answer].map(|answer| self.family.describe(answer));
        let giver = &self.contenders[giver];
        Err(self.wrong(
            index,
            format!("answers disagree: {giver} says {first}, {contender} says {answer}"),
        ))
    }

    fn invalid_answer(&self, index: usize, contender: &str) -> Stop {
        self.wrong(index, format!("{contender} gave a wrong answer: it breaks the rules"))
    }

    fn file_form(&self) -> (&'static str, bool) {
        (F::FILE_NAME, F::FILE_PER_RECORD)
    }

    fn file_header(&self) -> &'static str {
        F::HEADER
    }

    fn file_text(&self, indices: std::ops::Range<usize>) -> String {
        let mut text = String::new();
        self.posed[indices].iter().for_each(|record| self.family.write(record, &mut text));
        text
    }

    fn parse_answer(&self, index: usize, line: &str) -> Option<End> {
        self.family.parse_answer(&self.posed[index], line)
    }
}
