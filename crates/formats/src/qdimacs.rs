//! QDIMACS, and so DIMACS CNF too.

use std::collections::{BTreeSet, HashMap};

use ludograph_base::{Result, bail, excerpt};
use ludograph_games::qbf::{Formula, Literal, Variable};

use crate::document::{id_and_ending, open_text};
use crate::input::{Reader, Source};
use crate::sections::{Section, read_sections};

const MAX_LITERALS: usize = 1 << 24;

/// Each formula with the name of its file.
pub fn open(source: Source) -> Result<Box<dyn Reader<(String, Formula)>>> {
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
        let words = quantified.unwrap_or(line).split_whitespace();
        let numbers = words.map(number).collect::<Result<Vec<_>>>()?;
        if self.prefix.len() + self.literals.len() + numbers.len() > MAX_LITERALS {
            bail!("more literals than the limit of {MAX_LITERALS}");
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
        let mut names: BTreeSet<_> = self.literals.iter().map(|each| each.unsigned_abs()).collect();
        names.remove(&0);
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
            let distinct: BTreeSet<_> = numbers[..numbers.len() - 1].iter().map(literal).collect();
            Vec::from_iter(distinct)
        };
        let clauses: Vec<_> =
            self.literals.split_inclusive(|&number| number == 0).map(clause).collect();
        if clauses.len() as u64 != self.promised[1] {
            bail!("{} clauses are promised, but there are {}", self.promised[1], clauses.len());
        }
        Ok((id.into(), Formula { prefix, clauses }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Records;

    fn parse(text: &str) -> Result<Formula> {
        let mut records = Records::new(false);
        open(Source::from_bytes("-", text)?)?.read(1)?.unwrap().parse(&mut records);
        records
            .good
            .pop()
            .map(|(_, formula)| formula)
            .ok_or_else(|| records.faults[0].1.cause.clone())
    }

    #[test]
    fn free_variables_come_first_and_clauses_may_span_lines() {
        let mut text = String::new();
        parse("p cnf 3 2\na 1 0\ne 2 0\n2 3 0 -2\n-1 0\n%\n0").unwrap().write(&mut text);
        assert_eq!(text, "p cnf 3 2\ne 1 0\na 2 0\ne 3 0\n1 3 0\n-2 -3 0\n");
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (text, expected) in [
            ("1 2 0", "line 1: expected the line `p cnf"),
            ("p edge 2 1", "kind \"edge\""),
            ("p cnf 2 1\n1 3 0", "line 2: \"3\" is not one of the 2 variables"),
            ("p cnf 2 1\n1 2", "does not end with 0"),
            ("p cnf 2 2\n1 2 0", "2 clauses are promised"),
            ("p cnf 2 0\ne 1 0\na 1 0", "line 3: variable 1 is quantified twice"),
            ("p cnf 2 0\ne -1 0", "positive variables"),
            ("p cnf 2 1\n1 0\na 2 0", "follows a clause"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
