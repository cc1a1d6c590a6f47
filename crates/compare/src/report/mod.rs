//! The report: one HTML page that needs no other file and runs no script, and its charts as files.

mod axis;
mod charts;
mod svg;

use std::collections::HashSet;

use ludograph_base::escape;

use self::charts::Charts;
use self::svg::Medium;
use super::summary::{Comparison, group};
use super::{terminal, units};

/// The number of colours that the style sheet defines for contenders.
const COLORS: usize = 16;

const METHOD: &str = "A rate is records finished a second of wall time: the geometric mean over \
    the repeats. A record that timed out or was given up costs its time and is not counted. Each \
    repeat runs every contender on the same deal of the corpus, in a new order, after one warm-up. \
    Ratios pair the runs of a repeat; intervals are Student's t on their logarithms. Answers are \
    checked outside the timed part, by the rules and against each other. A contender that reached \
    the time limit is marked as sampled. Algorithms are timed on records in memory; external \
    programs as whole processes, reading and writing included. The winner is the fastest of those \
    that finish at least 99% as much as any.";

pub(super) fn page(comparisons: &[Comparison]) -> String {
    let (mut overview, mut details, mut number) = (String::new(), String::new(), 0);
    for family in &families(comparisons) {
        let names = ranked_names(family);
        overview += &winners(family, &names, number);
        for comparison in family {
            details += &section(comparison, &names, number);
            number += 1;
        }
    }
    let machines = group(comparisons, |&comparison| {
        (&comparison.setting.version, &comparison.setting.hardware)
    });
    let machine = |same: &Vec<&Comparison>| {
        escape(&format!("Ludograph {} on {}", same[0].setting.version, same[0].setting.hardware))
    };
    let machines = machines.iter().map(machine).collect::<Vec<_>>().join("<br>");
    let style = include_str!("style.css");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Ludograph comparison</title>\n<style>\n{style}</style>\n\
         <h1>Who wins where</h1>\n<p class=\"soft\">{machines}</p>\n\
         {overview}{details}<h2>Method</h2>\n<p>{METHOD}</p>\n</html>\n"
    )
}

/// Each chart drawn for print, with a file name such as `sudoku-hard-txt-throughput.svg`.
pub(super) fn chart_files(comparisons: &[Comparison]) -> Vec<(String, String)> {
    let (mut files, mut taken) = (Vec::new(), HashSet::new());
    for family in families(comparisons) {
        let names = &ranked_names(&family);
        for comparison in family {
            let stem = slug(&format!("{} {}", comparison.setting.family, comparison.corpus));
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let mut stems = [stem.clone()].into_iter().chain(numbered);
            let stem = stems.find(|stem| taken.insert(stem.clone())).expect("numbers never end");
            let charts = Charts { comparison, names, medium: Medium::Print };
            files.extend(
                charts.all().map(|chart| (format!("{stem}-{}.svg", slug(&chart.title)), chart.svg)),
            );
        }
    }
    files
}

/// Some words as a part of a file name that every system and LaTeX take.
fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase().chars().take(80).collect()
}

fn families<'a, 'b>(comparisons: &'b [Comparison<'a>]) -> Vec<Vec<&'b Comparison<'a>>> {
    group(comparisons, |&comparison| (&comparison.setting.family, &comparison.setting.task))
}

fn color_of(names: &[&str], name: &str) -> usize {
    names.iter().position(|&known| known == name).unwrap_or(0) % COLORS
}

/// A family's contenders, in the order of their mean rank.
fn ranked_names<'a>(family: &[&Comparison<'a>]) -> Vec<&'a str> {
    let places = family
        .iter()
        .flat_map(|comparison| comparison.ranking().map(|line| line.name()).enumerate());
    let mut names = group(places, |&(_, name)| name);
    names.sort_by_key(|places| {
        1000 * places.iter().map(|place| place.0).sum::<usize>() / places.len()
    });
    names.iter().map(|places| places[0].1).collect()
}

/// A table of rates, contenders down and corpora across, shaded by distance from the winner.
fn winners(family: &[&Comparison], names: &[&str], first_section: usize) -> String {
    let setting = family[0].setting;
    let threads =
        family.iter().flat_map(|comparison| comparison.ranking()).map(|line| line.threads());
    let threads = match (threads.clone().min(), threads.max()) {
        (_, Some(1)) => "one thread".into(),
        (least, Some(most)) if least == Some(most) => format!("{most} threads"),
        _ => "the fewest threads that each ran on".into(),
    };
    let mut html = format!(
        "<h2>{}: {}</h2>\n<p class=\"soft\">Records finished a second on {threads}. ★ marks the \
         winner; paler is slower.</p>\n<div class=\"wide\"><table class=\"winners\">\n<tr><th></th>",
        escape(&setting.family),
        escape(&setting.task)
    );
    for (number, comparison) in (first_section..).zip(family) {
        html += &format!("<th><a href=\"#corpus-{number}\">{}</a></th>", escape(comparison.corpus));
    }
    for &name in names {
        let color = color_of(names, name);
        html += &format!("</tr>\n<tr><th><i class=\"c{color}\"></i>{}</th>", escape(name));
        for comparison in family {
            let Some((place, line)) =
                comparison.ranking().enumerate().find(|(_, line)| line.name() == name)
            else {
                html += "<td class=\"soft\" title=\"not run\">–</td>";
                continue;
            };
            let behind = comparison.lines[0].rate.value / line.rate.value;
            let (class, star) = match line.finished_share() {
                0. => ("partial".into(), ""),
                _ if place == 0 => ("winner".into(), "★ "),
                share if share < 0.99 * comparison.lines[0].finished_share() => {
                    ("partial".into(), "")
                }
                _ => (
                    format!("h{}", [3., 10., 50., 500.].partition_point(|&step| step < behind)),
                    "",
                ),
            };
            let done = match line.finished_share() {
                1. => String::new(),
                share => format!(" <small>({} done)</small>", units::percent(share)),
            };
            let (rate, notes) = (units::number(line.rate.value), escape(&line.notes()));
            html += &format!("<td class=\"{class}\" title=\"{notes}\">{star}{rate}{done}</td>");
        }
    }
    html + "</tr>\n</table></div>\n"
}

fn section(comparison: &Comparison, names: &[&str], number: usize) -> String {
    let setting = comparison.setting;
    let facts = format!(
        "Task: {}. Records: {}, {} (seed {}). Repeats: {}. Limits: {} a record, {} a run.",
        setting.task,
        comparison.records(),
        if setting.verbatim { "as given" } else { "shuffled" },
        setting.seed,
        comparison.lines[0].runs.len(),
        units::seconds(setting.timeout),
        units::seconds(setting.time_limit),
    );
    let mut html = format!(
        "<h2 id=\"corpus-{number}\" class=\"corpus\">{}: {}</h2>\n<p><b>{}</b> <span class=\"soft\">{}</span></p>\n<div class=\"charts\">\n",
        escape(&setting.family),
        escape(comparison.corpus),
        escape(&comparison.verdict()),
        escape(&facts)
    );
    for chart in (Charts { comparison, names, medium: Medium::Page }).all() {
        let (title, svg, caption) = (escape(&chart.title), chart.svg, chart.caption);
        html +=
            &format!("<figure><h3>{title}</h3>{svg}<figcaption>{caption}</figcaption></figure>\n");
    }
    html += "</div>\n<details><summary>All figures</summary><div class=\"wide\"><table class=\"figures\">\n";
    for (index, row) in terminal::cells(comparison).iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String =
            row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect();
        html += &format!("<tr>{cells}</tr>\n");
    }
    html += "</table></div>\n";
    for run in comparison.ranking().map(|line| line.runs[0]).filter(|run| !run.command.is_empty()) {
        html +=
            &format!("<p>{}: <code>{}</code></p>\n", escape(&run.algorithm), escape(&run.command));
    }
    html + "</details>\n"
}
