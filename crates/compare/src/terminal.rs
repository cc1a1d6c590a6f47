//! The table of results, as cells and as text for a terminal.

use super::summary::{Comparison, Line};
use super::units::{number, percent, ratio, seconds};

/// Runs shorter than this are mostly noise.
const TOO_SHORT: f64 = 0.01;

/// A heading, and the cell under it for each line.
pub(super) type Column<'a> = (&'a str, &'a dyn Fn(&Line) -> Option<String>);

/// All the figures. The first column and the one headed `notes` are text; the rest are numbers.
pub(super) fn cells(comparison: &Comparison) -> Vec<Vec<String>> {
    let versus = format!("vs {}", comparison.setting.baseline);
    let effort = Some(&comparison.setting.effort_unit).filter(|&unit| unit != "nodes");
    let columns: [Column; 13] = [
        ("algorithm", &|line| Some(line.name().into())),
        ("threads", &|line| Some(line.threads().to_string())),
        ("per second", &|line| Some(number(line.rate.value))),
        (&versus, &|line| Some(ratio(line.ratio?.value))),
        ("95% interval", &|line| interval(comparison, line)),
        ("efficiency", &|line| line.efficiency.filter(|_| !line.has_fewest_threads).map(percent)),
        ("mean", &|line| line.pooled(|run| run.mean_seconds).map(seconds)),
        ("median", &|line| line.median(|run| run.median_seconds).map(seconds)),
        ("p99", &|line| line.median(|run| run.p99_seconds).map(seconds)),
        ("maximum", &|line| line.maximum().map(seconds)),
        ("nodes", &|line| line.pooled(|run| run.nodes).map(number)),
        (effort.map_or("", |unit| unit), &|line| {
            effort.and(line.pooled(|run| run.effort)).map(number)
        }),
        ("notes", &|line| Some(line.notes()).filter(|notes| !notes.is_empty())),
    ];
    table_of(comparison, &columns)
}

/// The 95% interval of a line's ratio to the baseline.
pub(super) fn interval(comparison: &Comparison, line: &Line) -> Option<String> {
    let (low, high) = line.ratio.filter(|_| line.name() != comparison.setting.baseline)?.interval?;
    Some(format!("{}–{}", ratio(low).trim_end_matches('×'), ratio(high)))
}

/// A header and a row for each line, without the columns that would be empty.
pub(super) fn table_of(comparison: &Comparison, columns: &[Column]) -> Vec<Vec<String>> {
    let used =
        columns.iter().filter(|(_, cell)| comparison.lines.iter().any(|line| cell(line).is_some()));
    let row = |line| used.clone().map(|(_, cell)| cell(line).unwrap_or_default()).collect();
    let header = used.clone().map(|(name, _)| name.to_string()).collect();
    [header].into_iter().chain(comparison.lines.iter().map(row)).collect()
}

pub(super) fn table(comparisons: &[Comparison]) -> String {
    let mut lines = Vec::new();
    for comparison in comparisons {
        let (setting, rows) = (comparison.setting, cells(comparison));
        let plural = if comparison.records() == 1 { "" } else { "s" };
        lines.push(format!(
            "{}: {} {} record{plural}, {}",
            comparison.corpus,
            comparison.records(),
            setting.family,
            setting.task
        ));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
        for row in &rows {
            let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
                let is_text = column == 0 || rows[0][column] == "notes";
                if is_text { format!("{cell:width$}") } else { format!("{cell:>width$}") }
            };
            lines.push(row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  "));
        }
        lines.push(comparison.verdict());
        if comparison.lines[0].runs.iter().any(|run| run.seconds < TOO_SHORT) {
            lines.push("Some runs took under 10 ms; lengthen them with --records.".into());
        }
        lines.push(String::new());
    }
    lines.pop();
    // Names come from files, and must not steer the terminal.
    lines.iter().map(|line| line.trim_end().replace(char::is_control, "?") + "\n").collect()
}
