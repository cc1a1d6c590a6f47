//! Formulas as QDIMACS.

use std::fmt::Write;

use super::{Formula, Literal};

impl Formula {
    /// Appends the formula, with its variables numbered in the order of the prefix.
    pub fn write(&self, out: &mut String) {
        _ = writeln!(out, "p cnf {} {}", self.prefix.len(), self.clauses.len());
        let mut numbers = 1..;
        for block in self.prefix.chunk_by(|a, b| a.universal == b.universal) {
            out.push(if block[0].universal { 'a' } else { 'e' });
            numbers.by_ref().take(block.len()).for_each(|number: u64| _ = write!(out, " {number}"));
            out.push_str(" 0\n");
        }
        for clause in &self.clauses {
            for &Literal { variable, positive } in clause {
                _ = write!(out, "{}{} ", if positive { "" } else { "-" }, variable + 1);
            }
            out.push_str("0\n");
        }
    }
}
