//! Dynamic and nested proofs in words. An inner proof is set in from the one that uses it.

use super::{Writer, digit, list};
use crate::logic::step::{Choice, Inference, Proof, Support};

impl Writer<'_> {
    pub(super) fn proof(&self, proof: &Proof) -> Vec<String> {
        match proof {
            Proof::Refutation(inferences, emptied) => {
                let mut lines = self.inferences(inferences);
                lines.push(format!("Now {}.", self.emptiness(*emptied)));
                lines
            }
            Proof::Cases(choice, cases) => {
                let starts = cases.iter().map(|case| case[0].statement.candidate);
                let mut lines = vec![self.alternatives(*choice, starts)];
                for case in cases {
                    let end = case[case.len() - 1].statement;
                    lines.extend(self.inferences(case));
                    lines.push(format!("So in this case {}.", self.fact(end.candidate, end.holds)));
                }
                lines
            }
        }
    }

    /// What a placement rules out is plain to see, and is not told.
    fn inferences(&self, inferences: &[Inference]) -> Vec<String> {
        let mut lines = vec![format!("Suppose {}.", self.consequence(&inferences[0].statement))];
        let is_told = |one: &&Inference| one.statement.holds || one.support != Support::Link;
        let told: Vec<&Inference> = inferences[1..].iter().filter(is_told).collect();
        for run in told.chunk_by(|a, b| a.support == b.support) {
            let facts = list(run.iter().map(|one| self.consequence(&one.statement)), "and");
            match &run[0].support {
                Support::Link => lines.push(format!("Then {facts}.")),
                Support::Pattern { bases, covers } => {
                    let [bases, covers] =
                        [bases, covers].map(|all| list(all.iter().map(|&c| self.choice(c)), "and"));
                    lines.push(format!("What is left of {bases} uses up {covers}, so {facts}."));
                }
                Support::Proof(inner) => {
                    lines.push(format!("Next, {facts}, for this reason."));
                    lines.extend(self.proof(inner).iter().map(|line| format!("    {line}")));
                }
            }
        }
        lines
    }

    fn choice(&self, choice: Choice) -> String {
        match choice {
            Choice::Cell(cell) => self.cell(cell),
            Choice::Place(house, d) => format!("the {} of {house}", digit(d)),
        }
    }
}
