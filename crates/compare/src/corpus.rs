//! A corpus in memory: its records, their deal for one repeat, and the answers agreed so far.

use std::path::PathBuf;

use ludograph_base::{Error, Named, Random, Result, bail};
use ludograph_batch as batch;
use ludograph_formats::input::Source;

use super::family::{Family, Heard, Instance};
use super::measure::{
    Limits, Measured, {self},
};
use super::{Plan, Stop};

pub const MAX_RECORDS: usize = 10_000_000;

/// A file, or the files of a folder.
pub struct Input {
    pub name: String,
    pub files: Vec<PathBuf>,
    /// Stands for the content of the one file, if the command made the records itself.
    pub made: Option<String>,
}

/// A corpus of any family. A `place` counts the records of the current deal.
pub(super) trait Corpus {
    fn name(&self) -> &str;
    fn suits(&self, algorithm: usize) -> bool;
    /// Lays out the records for one repeat: shuffled and disguised, or as they are.
    fn deal(&mut self, random: Option<&mut Random>);
    fn dealt(&self) -> usize;
    fn size(&self, place: usize) -> usize;
    /// The file that a record is from, and its number there.
    fn origin(&self, place: usize) -> (&str, u64);
    fn run(&self, algorithm: usize, threads: usize, limits: Limits) -> Result<Measured>;
    /// Notes an answer, and fails if an earlier one for the same record differs.
    fn agree(&mut self, place: usize, contender: &str, answer: u64) -> Result<(), Stop>;
    /// The complaint about an invalid answer.
    fn blame(&self, place: usize, contender: &str) -> Stop;
    /// The name of the file for an external program, and whether each record has its own.
    fn file_form(&self) -> (&'static str, bool);
    fn file_text(&self, places: std::ops::Range<usize>) -> String;
    fn hear(&self, place: usize, line: &str) -> Option<Heard>;
}

struct Original<R> {
    record: R,
    file: usize,
    number: u64,
    /// The first answer, and who gave it as an index into `Loaded::contenders`.
    agreed: Option<(u64, usize)>,
}

pub(super) struct Loaded<'a, F: Family> {
    family: &'a F,
    name: &'a str,
    files: Vec<String>,
    originals: Vec<Original<F::Record>>,
    wanted: usize,
    pub(super) unreadable: usize,
    deal: Vec<F::Record>,
    /// For each record of the deal, its place in `originals`.
    order: Vec<usize>,
    contenders: Vec<String>,
}

impl<'a, F: Family> Loaded<'a, F> {
    /// Of a corpus with more records than the plan wants, keeps a uniform sample.
    pub(super) fn read(family: &'a F, input: &'a Input, plan: &Plan) -> Result<Self> {
        let (mut originals, mut unreadable, mut seen) = (Vec::new(), 0, 0);
        let mut random = Random::new(plan.seed);
        for (file, path) in input.files.iter().enumerate() {
            let source = match &input.made {
                Some(text) => Source::from_bytes(&input.name, text.as_bytes()),
                None => Source::open(path),
            };
            let mut number = 0;
            let mut visit = |record| {
                number += 1;
                let original = match record {
                    Ok(record) => Original { record, file, number, agreed: None },
                    Err(cause) => {
                        unreadable += 1;
                        if unreadable <= 5 {
                            batch::tell(format_args!("{}: left out: {cause}", path.display()));
                        }
                        return Ok(());
                    }
                };
                seen += 1;
                if seen <= plan.records.unwrap_or(MAX_RECORDS) {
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
            deal: Vec::new(),
            order: Vec::new(),
            contenders: Vec::new(),
        })
    }

    fn wrong(&self, place: usize, complaint: String) -> Stop {
        let (file, number) = self.origin(place);
        let mut message = format!("{file}: record {number}: {complaint}");
        if !F::FILE_PER_RECORD {
            message += "\nthe record as it was posed: ";
            self.family.write(&self.deal[place], &mut message);
        }
        Stop::Wrong(Error::new(message.trim_end()))
    }
}

impl<F: Family> Corpus for Loaded<'_, F> {
    fn name(&self) -> &str {
        self.name
    }

    fn suits(&self, algorithm: usize) -> bool {
        self.originals
            .iter()
            .all(|original| self.family.suits(F::Algorithm::ALL[algorithm], &original.record))
    }

    fn deal(&mut self, mut random: Option<&mut Random>) {
        // Shuffled pass by pass, so that a run cut short has met as many originals as it could.
        let mut pass: Vec<usize> = (0..self.originals.len()).collect();
        self.order.clear();
        while self.order.len() < self.wanted {
            random.iter_mut().for_each(|random| random.shuffle(&mut pass));
            self.order.extend(pass.iter().take(self.wanted - self.order.len()));
        }
        self.deal.clear();
        self.deal.extend(self.order.iter().map(|&index| match &mut random {
            Some(random) => self.originals[index].record.disguise(random),
            None => self.originals[index].record.clone(),
        }));
    }

    fn dealt(&self) -> usize {
        self.deal.len()
    }

    fn size(&self, place: usize) -> usize {
        self.deal[place].size()
    }

    fn origin(&self, place: usize) -> (&str, u64) {
        let original = &self.originals[self.order[place]];
        (&self.files[original.file], original.number)
    }

    fn run(&self, algorithm: usize, threads: usize, limits: Limits) -> Result<Measured> {
        measure::run(self.family, F::Algorithm::ALL[algorithm], &self.deal, threads, limits)
    }

    fn agree(&mut self, place: usize, contender: &str, answer: u64) -> Result<(), Stop> {
        if self.contenders.last().is_none_or(|last| last != contender) {
            self.contenders.push(contender.into());
        }
        let agreed = &mut self.originals[self.order[place]].agreed;
        let &mut (first, giver) = agreed.get_or_insert((answer, self.contenders.len() - 1));
        if first == answer {
            return Ok(());
        }
        let [first, answer] = [first, answer].map(|answer| self.family.describe(answer));
        let giver = &self.contenders[giver];
        Err(self.wrong(
            place,
            format!("answers disagree: {giver} says {first}, {contender} says {answer}"),
        ))
    }

    fn blame(&self, place: usize, contender: &str) -> Stop {
        self.wrong(place, format!("{contender} gave a wrong answer: it breaks the rules"))
    }

    fn file_form(&self) -> (&'static str, bool) {
        (F::FILE_NAME, F::FILE_PER_RECORD)
    }

    fn file_text(&self, places: std::ops::Range<usize>) -> String {
        let mut text = F::HEADER.to_string();
        self.deal[places].iter().for_each(|record| self.family.write(record, &mut text));
        text
    }

    fn hear(&self, place: usize, line: &str) -> Option<Heard> {
        self.family.hear(&self.deal[place], line)
    }
}
