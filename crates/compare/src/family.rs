//! What a family of problems tells the benchmark about itself.

use std::time::Duration;

use ludograph_base::{Budget, Named, Random, Result};
use ludograph_formats::input::{Reader, Records, Source};

/// One problem of a corpus.
pub(crate) trait Instance: Clone + Send + Sync {
    /// What `size` counts.
    const SIZE: &'static str;

    fn size(&self) -> usize;

    /// How many cells a row has, if it is a square grid.
    fn side(&self) -> Option<usize> {
        None
    }

    /// How hard it is for a person, if its family has a scale for that.
    fn rating(&self, _budget: &Budget) -> Option<f64> {
        None
    }

    /// An equivalent problem, so that no algorithm profits from how the original is numbered.
    fn permuted(&self, _random: &mut Random) -> Self {
        self.clone()
    }
}

/// A kind of problem, with its algorithms.
///
/// An answer is a number, such as a count or a winner, on which all algorithms must agree. A
/// witness, such as a grid, may differ between them and is checked by the rules.
pub(crate) trait Family: Sync {
    type Algorithm: Named;
    type Record: Instance;
    /// One algorithm, with what a thread keeps from record to record. Each run has new ones.
    type Solver: Send;
    type Witness: Default + Send;

    const NAME: &'static str;
    /// The algorithm that ratios refer to, unless the user names another.
    const BASELINE: Self::Algorithm;
    /// What `Attempt::effort` counts.
    const EFFORT: &'static str = "nodes";
    /// The file that an external program is given, and its first line if it has a header.
    const FILE_NAME: &'static str;
    const HEADER: &'static str = "";
    /// Whether that file holds just one record.
    const FILE_PER_RECORD: bool = false;

    /// What is asked of each record, in a few words.
    fn task(&self) -> String;
    fn read(&self, source: Source, visit: Visit<Self::Record>) -> Result<()>;

    fn supports(&self, _algorithm: Self::Algorithm, _record: &Self::Record) -> bool {
        true
    }

    fn solver(&self, algorithm: Self::Algorithm, threads: usize) -> Self::Solver;

    fn solve(
        &self,
        solver: &mut Self::Solver,
        record: &Self::Record,
        budget: Budget,
    ) -> Attempt<Self::Witness>;

    /// For an algorithm that works on many records at once, how many it should be given.
    fn batch_size(&self, _algorithm: Self::Algorithm) -> Option<usize> {
        None
    }

    /// Runs that algorithm, and appends an attempt for each record.
    fn solve_batch(
        &self,
        _solver: &mut Self::Solver,
        _records: &[Self::Record],
        _timeout: Duration,
        _attempts: &mut Vec<Attempt<Self::Witness>>,
    ) {
        unreachable!("a family that gives a batch size solves batches");
    }

    /// Whether a witness is valid and fits the answer.
    fn verify(&self, _record: &Self::Record, _answer: u64, _witness: &Self::Witness) -> bool {
        true
    }

    /// An answer in words.
    fn describe(&self, answer: u64) -> String;

    /// Appends a record, with its line end, as an external program reads it.
    fn write(&self, record: &Self::Record, out: &mut String);

    /// What a line printed by an external program says about a record, if anything.
    fn parse_answer(&self, record: &Self::Record, line: &str) -> Option<End>;
}

/// Receives each record of a source, or the reason why it is unreadable.
pub(crate) type Visit<'a, T> = &'a mut dyn FnMut(Result<T>) -> Result<()>;

/// Reads a source to its end, on this thread.
pub(super) fn each_record<T>(mut reader: Box<dyn Reader<T>>, visit: Visit<T>) -> Result<()> {
    while let Some(chunk) = reader.read(4096)? {
        let (mut records, count) = (Records::new(false), chunk.count());
        chunk.parse(&mut records);
        let (mut good, mut faults) =
            (records.good.into_iter(), records.faults.into_iter().peekable());
        for index in 0..count {
            match faults.next_if(|(at, _)| *at == index) {
                Some((_, fault)) => visit(Err(fault.cause))?,
                None => visit(Ok(good.next().expect("a chunk holds its count")))?,
            }
        }
    }
    Ok(())
}

/// How the work on one record ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// It holds the answer, unless an external program printed none or only a witness.
    Finished(Option<u64>),
    Timeout,
    GaveUp,
    /// The witness breaks the rules.
    Invalid,
}

impl End {
    pub(crate) fn answer(answer: impl Into<u64>) -> Self {
        Self::Finished(Some(answer.into()))
    }
}

/// What one of our algorithms made of one record.
pub(crate) struct Attempt<W> {
    pub(crate) end: End,
    pub(crate) witness: W,
    pub(crate) nodes: Option<u64>,
    pub(crate) effort: Option<u64>,
}

impl<W: Default> Attempt<W> {
    /// An attempt with no witness, whose measure of effort is nodes.
    pub(crate) fn new(end: End, nodes: Option<u64>) -> Self {
        Self { end, witness: W::default(), nodes, effort: nodes }
    }
}
