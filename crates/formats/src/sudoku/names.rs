//! The names that columns and labels give to puzzles, solutions and answers.

pub(super) const PUZZLE_NAMES: [&str; 6] =
    ["puzzle", "quizzes", "quiz", "question", "problem", "mission"];
/// These could also name a solution, so they count only if the column's grids have blanks.
pub(super) const GRID_NAMES: [&str; 7] =
    ["sudoku", "grid", "board", "input", "given", "clue", "game"];
/// Columns of text that may have a puzzle inside.
pub(super) const PROMPT_NAMES: [&str; 6] =
    ["prompt", "message", "conversation", "query", "instruction", "text"];
pub(super) const SOLUTION_NAMES: [&str; 6] =
    ["solution", "solved", "answer", "target", "label", "output"];
pub(super) const ANSWER_NAMES: [&str; 9] = [
    "prediction",
    "predicted",
    "pred",
    "response",
    "completion",
    "attempt",
    "answer",
    "output",
    "solution",
];

/// Whether a column is called so, in any case, in the plural, or inside a JSON object.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name).trim().to_ascii_lowercase();
    name.strip_prefix(wanted).is_some_and(|rest| matches!(rest, "" | "s"))
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    PUZZLE_NAMES.iter().chain(&GRID_NAMES).any(|wanted| is_called(name, wanted))
}

/// Whether a name shows that its row is the header of a table of puzzles.
pub(super) fn is_header_name(name: &str) -> bool {
    is_puzzle_name(name) || is_prompt_name(name)
}

pub(super) fn is_prompt_name(name: &str) -> bool {
    PROMPT_NAMES.iter().any(|wanted| is_called(name, wanted))
}

/// Whether a title or a label begins with a word for a solution, as `**Solution 3:**` does.
pub(super) fn is_solution_label(label: &str) -> bool {
    let label = label.trim_start_matches(['[', '*', ' ']).to_ascii_lowercase();
    ["solution", "solved", "answer"].iter().any(|word| label.starts_with(word))
}
