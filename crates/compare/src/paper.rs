//! The table of results for a paper or a README: in LaTeX and in Markdown.

use crate::summary::{Comparison, Line};
use crate::terminal::{Column, interval, table_of};
use crate::units::{number, ratio, seconds};

/// Inside a document the file is only its tables; compiled alone, it is a document of its own.
/// LaTeX makes `\@nodocument` mean `\relax` at `\begin{document}`.
const LATEX_START: &str = r"% Compile this file, or \input it in a document that uses the package booktabs.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\ludographend{}
\else
  \documentclass{article}\usepackage{booktabs}\usepackage[margin=2cm]{geometry}
  \def\ludographend{\csname end\endcsname{document}}\begin{document}
\fi
";

/// Fewer columns than the terminal shows, so that the table fits a page.
fn cells(comparison: &Comparison) -> Vec<Vec<String>> {
    let versus = format!("vs {}", comparison.setting.baseline);
    let has_threads = comparison.lines.iter().any(|line| line.threads() > 1);
    let rate_interval = |line: &Line| {
        line.rate.interval.map(|(low, high)| format!("{}–{}", number(low), number(high)))
    };
    let columns: [Column; 8] = [
        ("algorithm", &|line| Some(line.name().into())),
        ("threads", &|line| has_threads.then(|| line.threads().to_string())),
        ("per second", &|line| Some(number(line.rate.value))),
        ("95% interval", &rate_interval),
        (&versus, &|line| Some(ratio(line.ratio?.value))),
        ("95% interval", &|line| interval(comparison, line)),
        ("median", &|line| line.median(|run| run.median_seconds).map(seconds)),
        ("p99", &|line| line.median(|run| run.p99_seconds).map(seconds)),
    ];
    table_of(comparison, &columns)
}

fn caption(comparison: &Comparison) -> String {
    let setting = comparison.setting;
    format!(
        "{}: {}, {}. Records: {}. Repeats: {}. Seed: {}. Ludograph {} on {}.",
        comparison.corpus,
        setting.family,
        setting.task,
        comparison.records(),
        comparison.lines[0].runs.len(),
        setting.seed,
        setting.version,
        setting.hardware,
    )
}

/// A sentence for each line whose figures need a warning.
fn notes(comparison: &Comparison) -> Vec<String> {
    let note = |line: &Line| {
        let threads = match line.threads() {
            1 => String::new(),
            threads => format!(" on {threads} threads"),
        };
        let notes = Some(line.notes()).filter(|notes| !notes.is_empty())?;
        Some(format!("{}{threads}: {notes}.", line.name()))
    };
    comparison.lines.iter().filter_map(note).collect()
}

pub(crate) fn latex(comparisons: &[Comparison]) -> String {
    let mut text = LATEX_START.to_string();
    for comparison in comparisons {
        let rows = cells(comparison);
        text += &format!(
            "\n\\begin{{table}}[htbp]\n\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{3.5pt}}\n\\caption{{{}}}\n\\smallskip\n\\begin{{tabular}}{{l{}}}\n\\toprule\n",
            escape_latex(&caption(comparison)),
            "r".repeat(rows[0].len() - 1)
        );
        for (index, row) in rows.iter().enumerate() {
            let row: Vec<_> = row.iter().map(|cell| escape_latex(cell)).collect();
            text += &format!(
                "{} \\\\\n{}",
                row.join(" & "),
                if index == 0 { "\\midrule\n" } else { "" }
            );
        }
        text += "\\bottomrule\n\\end{tabular}\n";
        for note in notes(comparison) {
            text += &format!("\\par\\smallskip{{{}}}\n", escape_latex(&note));
        }
        text += "\\end{table}\n";
    }
    text + "\n\\ludographend\n"
}

/// Text that pdfLaTeX prints as it is, with no package. What its fonts lack becomes `U+4E2D`.
fn escape_latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // At the start of a row these would be read as options of the line break before it.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => r#"\texttt{"}"#.into(),
        '×' => r"$\times$".into(),
        'µ' => r"$\mu$".into(),
        '–' => r"\textendash{}".into(),
        ' '..='~' => c.into(),
        'À'..='ÿ' if !"ÐðÞþ÷".contains(c) => c.into(),
        _ => format!("\\texttt{{U+{:04X}}}", c as u32),
    };
    text.chars().map(escape).collect::<String>().replace("--", "-{}-{}")
}

pub(crate) fn markdown(comparisons: &[Comparison]) -> String {
    let mut parts = Vec::new();
    for comparison in comparisons {
        let mut rows = cells(comparison);
        rows.iter_mut().flatten().for_each(|cell| *cell = escape_markdown(cell));
        let mut alignments = vec!["--:".to_string(); rows[0].len()];
        alignments[0] = ":--".into();
        rows.insert(1, alignments);
        let rows: Vec<_> = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        parts.extend([
            format!("**Corpus** {}", escape_markdown(&caption(comparison))),
            rows.join("\n"),
        ]);
        let notes =
            notes(comparison).into_iter().map(|note| format!("Note on {}", escape_markdown(&note)));
        parts.extend(notes);
    }
    parts.join("\n\n") + "\n"
}

fn escape_markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{c}"),
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

#[test]
fn names_stay_text() {
    assert_eq!(escape_latex("a_b 5% R&D #{$}"), r"a\_b 5\% R\&D \#\{\$\}");
    assert_eq!(
        escape_latex("[x]\\input--é中"),
        r"{[}x{]}\textbackslash{}input-{}-{}é\texttt{U+4E2D}"
    );
    assert_eq!(escape_markdown("a|b_c <i>\n"), r"a\|b\_c &lt;i> ");
}
