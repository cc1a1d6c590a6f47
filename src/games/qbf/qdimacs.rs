//! QDIMACS, and so DIMACS CNF too.

use super::{Formula, Literal, Variable};
use crate::error::{Result, bail, excerpt};
use crate::graph::formats::{Section, id_and_ending, open_text, read_sections};
use crate::input::{Reader, Source};
use std::collections::{BTreeSet, HashMap};

const MOST_LITERALS: usize = 1 << 24;

/// Each formula with the name of its file.
pub(crate) fn open(source: Source) -> Result<Box<dyn Reader<(String, Formula)>>> {
    let (id, _) = id_and_ending(&source.name);
    Ok(read_sections::<Clauses>(open_text(source)?, id))
}

#[derive(Default)]
struct Clauses {
    promised: [u64; 2],
    prefix: Vec<Variable>,
    quantified: BTreeSet<u64>,
    /// Each clause is followed by a zero.
    literals: Vec<i64>,
    /// SATLIB's files end with the lines `%` and `0`.
    ended: bool,
}

impl Section for Clauses {
    type Record = (String, Formula);
    const HEADER: &str = "p cnf VARIABLES CLAUSES";

    fn begin(kind: &str, promised: [u64; 2]) -> Result<Self> {
        if kind != "cnf" {
            bail!("expected `{}`, not a problem of the kind {}", Self::HEADER, excerpt(kind));
        }
        Ok(Self { promised, ..Self::default() })
    }

    fn line(&mut self, line: &str) -> Result<()> {
        self.ended |= line == "%";
        if self.ended {
            return Ok(());
        }
        let quantified = line.strip_prefix(['a', 'e']);
        let number = |word: &str| match word.parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= self.promised[0] => Ok(number),
            _ => bail!("{} is not one of the {} variables", excerpt(word), self.promised[0]),
        };
        let numbers = quantified
            .unwrap_or(line)
            .split_whitespace()
            .map(number)
            .collect::<Result<Vec<_>>>()?;
        if self.prefix.len() + self.literals.len() + numbers.len() > MOST_LITERALS {
            bail!("more literals than the limit of {MOST_LITERALS}");
        }
        match (quantified, numbers.split_last()) {
            (None, _) => self.literals.extend(numbers),
            _ if !self.literals.is_empty() => bail!("a quantifier follows a clause"),
            (_, Some((0, names))) if names.iter().all(|&name| name > 0) => {
                for name in names.iter().map(|name| name.unsigned_abs()) {
                    if !self.quantified.insert(name) {
                        bail!("variable {name} is quantified twice");
                    }
                    self.prefix.push(Variable { name, universal: line.starts_with('a') });
                }
            }
            _ => bail!("a quantifier takes positive variables and then 0"),
        }
        Ok(())
    }

    fn finish(self, id: &str) -> Result<Self::Record> {
        if self.literals.last().is_some_and(|&last| last != 0) {
            bail!("the last clause does not end with 0; is the file cut short?");
        }
        let names: BTreeSet<_> = self
            .literals
            .iter()
            .map(|literal| literal.unsigned_abs())
            .filter(|&name| name != 0)
            .collect();
        let free =
            names.difference(&self.quantified).map(|&name| Variable { name, universal: false });
        let prefix: Vec<_> = free.chain(self.prefix).collect();
        let places: HashMap<_, _> =
            prefix.iter().enumerate().map(|(place, variable)| (variable.name, place)).collect();
        let literal = |number: &i64| Literal {
            variable: places[&number.unsigned_abs()],
            positive: *number > 0,
        };
        let clause = |numbers: &[i64]| {
            Vec::from_iter(
                numbers[..numbers.len() - 1].iter().map(literal).collect::<BTreeSet<_>>(),
            )
        };
        let clauses: Vec<_> =
            self.literals.split_inclusive(|&number| number == 0).map(clause).collect();
        if clauses.len() as u64 != self.promised[1] {
            bail!("{} clauses are promised, but there are {}", self.promised[1], clauses.len());
        }
        Ok((id.into(), Formula { prefix, clauses }))
    }
}
