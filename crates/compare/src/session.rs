//! A comparison from start to end: every contender on every corpus, in a fair order.

use std::time::Duration;

use indicatif::ProgressBar;
use ludograph_base::{Error, Named, Random, Result, bail};
use ludograph_batch::Stream;

use crate::corpus::{Corpus, Loaded};
use crate::external::External;
use crate::family::{End, Family, Instance};
use crate::machine;
use crate::measure::{Limits, Measured};
use crate::plan::{Plan, Stop};
use crate::publish::{RECORDS_FILE, csv_options, make_folder, publish};
use crate::run::{self, RecordRow, Run};

/// A warm-up takes at most this long, or this many records of an external program.
const WARM_UP: Duration = Duration::from_millis(50);
const WARM_UP_RECORDS: usize = 1000;

/// One of our algorithms, or another program.
#[derive(Clone, Copy)]
enum Contender<'a> {
    /// Its index in the family's list, and its name.
    Algorithm(usize, &'static str),
    External(&'a External),
}

impl<'a> Contender<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Algorithm(_, name) => name,
            Self::External(external) => &external.name,
        }
    }
}

/// Runs a plan and publishes its results. Returns how many records were unreadable.
pub(crate) fn compare<F: Family>(
    family: &F,
    plan: &Plan,
    externals: &[External],
) -> Result<usize, Stop> {
    let contenders = contenders(plan, externals, &F::Algorithm::names())?;
    let names: Vec<&str> = contenders.iter().map(|contender| contender.name()).collect();
    let baseline = match plan.baseline.as_deref() {
        Some(name) if names.contains(&name) => name,
        Some(name) => Err(Error::new(format_args!("the baseline {name:?} is not being compared")))?,
        None if names.contains(&F::BASELINE.name()) => F::BASELINE.name(),
        None => names[0],
    };
    let setting = Run {
        family: F::NAME.into(),
        task: family.task(),
        size_unit: F::Record::SIZE.into(),
        effort_unit: F::EFFORT.into(),
        baseline: baseline.into(),
        seed: plan.seed,
        verbatim: plan.verbatim,
        timeout: plan.timeout.as_secs_f64(),
        time_limit: plan.time_limit.as_secs_f64(),
        hardware: machine::hardware(),
        version: machine::version(),
        format: run::FORMAT,
        ..Run::default()
    };
    // All are read first, so that a bad file is refused before any time is spent.
    let corpora = plan.inputs.iter().map(|input| Loaded::read(family, input, plan));
    let corpora = corpora.collect::<Result<Vec<_>>>()?;
    let unreadable = corpora.iter().map(|corpus| corpus.unreadable).sum();
    let corpora = corpora.into_iter().map(|corpus| Box::new(corpus) as Box<dyn Corpus>);
    run_all(plan, &setting, &contenders, corpora.collect())?;
    Ok(unreadable)
}

fn contenders<'a>(
    plan: &Plan,
    externals: &'a [External],
    known: &[&'static str],
) -> Result<Vec<Contender<'a>>> {
    let all = || known.iter().map(|name| name.to_string()).collect();
    let mut contenders = Vec::new();
    for name in plan.algorithms.clone().unwrap_or_else(all) {
        match known.iter().position(|&known| known == name) {
            Some(index) => contenders.push(Contender::Algorithm(index, known[index])),
            None if name == "none" => {}
            None => bail!("no algorithm {name:?}; choose from {}, or none", known.join(", ")),
        }
    }
    contenders.extend(externals.iter().map(Contender::External));
    for (index, contender) in contenders.iter().enumerate() {
        if contenders[..index].iter().any(|other| other.name() == contender.name()) {
            bail!("{:?} is named twice; give each contender its own name", contender.name());
        }
    }
    if contenders.is_empty() {
        bail!("nothing to compare; name some --algorithms or an --external program");
    }
    Ok(contenders)
}

fn run_all(
    plan: &Plan,
    setting: &Run,
    contenders: &[Contender],
    corpora: Vec<Box<dyn Corpus + '_>>,
) -> Result<(), Stop> {
    plan.context.catch_interrupts();
    make_folder(&plan.folder)?;
    let options = csv_options(&plan.folder, RECORDS_FILE);
    let records = plan.per_record.then(|| Stream::create(&options, &RecordRow::default()));
    let mut session = Session {
        plan,
        setting,
        runs: Vec::new(),
        records: records.transpose()?,
        progress: plan.context.progress_bar(Some(0), plan.quiet),
    };
    let style = indicatif::ProgressStyle::with_template("{wide_bar} run {pos} of {len}: {msg:40}");
    session.progress.set_style(style.expect("the template is fixed"));

    let entrants: Vec<_> =
        corpora.iter().map(|corpus| session.entrants(&**corpus, contenders)).collect();
    let runs = entrants.iter().map(Vec::len).sum::<usize>() as u64 * u64::from(plan.repeats);
    session.progress.set_length(runs);
    let mut each = corpora.into_iter().zip(entrants);
    let ended =
        each.try_for_each(|(mut corpus, entrants)| session.time_corpus(&mut *corpus, &entrants));
    session.progress.finish_and_clear();
    ended?;
    if session.runs.is_empty() {
        Err(Error::new("none of these algorithms handles these records; choose others"))?;
    }
    session.records.map(Stream::finish).transpose()?;
    Ok(publish(&session.runs, &plan.folder, true, plan.quiet, &plan.context)?)
}

/// A comparison in progress.
struct Session<'a> {
    plan: &'a Plan,
    /// The columns that all runs share.
    setting: &'a Run,
    runs: Vec<Run>,
    records: Option<Stream<'a>>,
    progress: ProgressBar,
}

/// A contender and a number of threads.
type Entrant<'a> = (Contender<'a>, usize);

impl Session<'_> {
    fn entrants<'c>(&self, corpus: &dyn Corpus, contenders: &[Contender<'c>]) -> Vec<Entrant<'c>> {
        let mut entrants = Vec::new();
        for &contender in contenders {
            match contender {
                Contender::Algorithm(algorithm, name) if !corpus.supports(algorithm) => {
                    if !self.plan.quiet {
                        self.plan
                            .context
                            .tell(format_args!("{}: {name} does not apply", corpus.name()));
                    }
                }
                Contender::External(external) if !external.takes_threads() => {
                    entrants.push((contender, 1));
                }
                _ => entrants.extend(self.plan.threads.iter().map(|&threads| (contender, threads))),
            }
        }
        entrants
    }

    /// Each repeat shuffles the corpus afresh and runs the entrants in a new order, so that a drift
    /// in the machine's speed favours none of them.
    fn time_corpus(&mut self, corpus: &mut dyn Corpus, entrants: &[Entrant]) -> Result<(), Stop> {
        let plan = self.plan;
        let (timeout, process_timeout) = (plan.timeout, plan.process_timeout);
        let cancel = plan.context.cancel_flag();
        let limits =
            Limits { cancel, timeout, run: plan.time_limit, process_timeout, records: usize::MAX };
        let brief = WARM_UP.min(plan.time_limit / 4);
        let warm = Limits { timeout: brief, run: brief, records: WARM_UP_RECORDS, ..limits };
        let mut runs = Vec::new();
        for repeat in 1..=plan.repeats {
            let mut random = Random::for_item(plan.seed, repeat.into());
            corpus.prepare_repeat((!plan.verbatim).then_some(&mut random));
            for &entrant in entrants.iter().filter(|_| repeat == 1) {
                self.measure(corpus, entrant, warm)?;
            }
            let mut order: Vec<usize> = (0..entrants.len()).collect();
            random.shuffle(&mut order);
            for index in order {
                let (contender, threads) = entrants[index];
                let measured = self.measure(corpus, entrants[index], limits)?;
                corpus.rate(&measured.samples, cancel);
                let position = self.progress.position() + 1;
                self.progress.set_position(position);
                let run = Run {
                    corpus: corpus.name().into(),
                    algorithm: contender.name().into(),
                    command: match contender {
                        Contender::External(external) => external.command.clone(),
                        Contender::Algorithm(..) => String::new(),
                    },
                    threads: threads as u32,
                    repeat,
                    position: (self.runs.len() + runs.len() + 1) as u32,
                    ..Run::of(self.setting, corpus, &measured)
                };
                if let Some(records) = &mut self.records {
                    let mut rows = measured.samples.iter().map(|one| run.record_row(corpus, one));
                    rows.try_for_each(|row| records.push(&row))?;
                }
                runs.push((index, run));
            }
        }
        runs.sort_by_key(|&(index, _)| index);
        self.runs.extend(runs.into_iter().map(|(_, run)| run));
        Ok(())
    }

    fn measure(
        &self,
        corpus: &mut dyn Corpus,
        (contender, threads): Entrant,
        limits: Limits,
    ) -> Result<Measured, Stop> {
        self.progress.set_message(format!("{} on {}", contender.name(), corpus.name()));
        let measured = match contender {
            Contender::Algorithm(algorithm, _) => corpus.run(algorithm, threads, limits)?,
            Contender::External(external) => external.run(corpus, threads, limits, self.plan)?,
        };
        if self.plan.context.is_cancelled() {
            return Err(Stop::Interrupted);
        }
        for sample in &measured.samples {
            match sample.end {
                End::Invalid => return Err(corpus.invalid_answer(sample.index, contender.name())),
                End::Finished(Some(answer)) => {
                    corpus.cross_check(sample.index, contender.name(), answer)?
                }
                End::Finished(None) | End::Timeout | End::GaveUp => {}
            }
        }
        Ok(measured)
    }
}
