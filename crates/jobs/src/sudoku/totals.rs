//! The accuracy of a run of `score`, overall and by group, for the terminal and for `--summary`.

use std::collections::HashMap;

use indicatif::HumanCount;
use ludograph_base::{Result, bail};
use ludograph_sudoku::dataset::{Accuracy, Marks, Verdict};

use super::groups::{GroupBy, compare_names, shown};

/// More groups come from a column of unique values, and would fill the memory.
const MAX_GROUPS: usize = 100_000;
const MAX_SHOWN: usize = 100;

pub(super) struct Totals<'a> {
    column: &'a str,
    all: Accuracy,
    groups: HashMap<String, Accuracy>,
}

impl<'a> Totals<'a> {
    pub(super) fn new(by: Option<&'a GroupBy>) -> Self {
        Self { column: by.map_or("", |by| &by.0), all: Accuracy::default(), groups: HashMap::new() }
    }

    pub(super) fn add(
        &mut self,
        group: Option<&str>,
        verdict: Verdict,
        marks: &Marks,
    ) -> Result<()> {
        self.all.add(verdict, marks);
        if let Some(group) = group {
            self.groups.entry(group.into()).or_default().add(verdict, marks);
        }
        if self.groups.len() > MAX_GROUPS {
            bail!("--by: more than {MAX_GROUPS} groups; choose a column with fewer values");
        }
        Ok(())
    }

    fn sorted_groups(&self) -> Vec<(&String, &Accuracy)> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by(|a, b| compare_names(a.0, b.0));
        groups
    }

    /// Rows of `statistic,value`. A group's are named as in `accuracy[level=hard]`.
    pub(super) fn facts(&self) -> Vec<(String, String)> {
        let groups = self.sorted_groups().into_iter();
        let groups = groups.map(|(name, group)| (format!("[{}={name}]", self.column), group));
        let overall = (self.all.answers > 0).then(|| (String::new(), &self.all));
        let mut facts = Vec::new();
        for (suffix, accuracy) in overall.into_iter().chain(groups) {
            let share = |share: f64| format!("{share:.6}");
            let [low, high] = accuracy.interval().map(share);
            let figures = [
                ("answers", accuracy.answers.to_string()),
                ("correct", accuracy.correct.to_string()),
                ("wrong", accuracy.wrong().to_string()),
                ("unreadable", accuracy.unreadable.to_string()),
                ("accuracy", share(accuracy.share())),
                ("accuracy_low", low),
                ("accuracy_high", high),
                ("blank_accuracy", accuracy.mean_blank_accuracy().map(share).unwrap_or_default()),
            ];
            facts.extend(figures.map(|(name, value)| (format!("{name}{suffix}"), value)));
        }
        facts
    }

    pub(super) fn lines(&self, with_table: bool) -> Vec<String> {
        let Accuracy { answers, correct, keep_givens, with_blank_accuracy, .. } = self.all;
        if answers == 0 {
            return Vec::new();
        }
        let line = |(name, count): (&str, u64)| {
            let percent = 100. * count as f64 / answers as f64;
            format!("{name}: {} of {} ({percent:.2}%)", HumanCount(count), HumanCount(answers))
        };
        let mut lines =
            Vec::from([("correct", correct), ("keep the givens", keep_givens)].map(line));
        lines.extend(self.all.mean_blank_accuracy().map(|mean| {
            format!(
                "mean blank accuracy: {:.2}% over {}",
                100. * mean,
                HumanCount(with_blank_accuracy)
            )
        }));
        lines.extend(with_table.then(|| self.table()));
        lines
    }

    fn table(&self) -> String {
        let groups = self.sorted_groups().into_iter().take(MAX_SHOWN);
        let mut rows: Vec<_> = groups.map(|(name, group)| (shown(name), group)).collect();
        rows.push(("all".into(), &self.all));
        let names = rows.iter().map(|(name, _)| name.chars().count());
        let width = names.fold(self.column.chars().count(), usize::max);
        let mut text = format!(
            "\n{:width$}  answers  correct    wrong  unreadable  accuracy  95% interval",
            self.column
        );
        for (name, accuracy) in rows {
            let Accuracy { answers, correct, unreadable, .. } = accuracy;
            let (wrong, share) = (accuracy.wrong(), 100. * accuracy.share());
            let [low, high] = accuracy.interval().map(|end| 100. * end);
            text += &format!("\n{name:width$} {answers:8} {correct:8} {wrong:8} {unreadable:11}");
            text += &format!(" {share:8.1}%  {low:.1}% to {high:.1}%");
        }
        if self.groups.len() > MAX_SHOWN {
            text += &format!("\n--summary lists all {} groups", self.groups.len());
        }
        text
    }
}
