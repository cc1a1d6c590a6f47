//! The verbs and their flags, taken from the definitions that the command parses by.

use std::any::TypeId;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, Command};
use pyo3::prelude::*;

#[pyclass(frozen, get_all, module = "ludograph._engine")]
pub(crate) struct Verb {
    /// Such as `["sudoku", "solve"]`.
    words: Vec<String>,
    about: String,
    /// The help for the files that it reads, if it reads any.
    files: Option<String>,
    flags: Vec<Flag>,
}

#[pyclass(frozen, get_all, module = "ludograph._engine")]
#[derive(Clone)]
pub(crate) struct Flag {
    /// Without the two dashes.
    name: String,
    help: String,
    /// `switch`, `integer`, `real`, `path`, `range` or `text`.
    kind: &'static str,
    choices: Vec<String>,
    default: Option<String>,
    is_required: bool,
    is_repeatable: bool,
    /// Whether the verb reads no files when it has this flag.
    makes_records: bool,
}

/// Every verb that is a job.
#[pyfunction]
pub(crate) fn verbs() -> Vec<Verb> {
    let mut verbs = Vec::new();
    add_verbs(&ludograph::Job::definitions(), &[], &mut verbs);
    verbs
}

fn add_verbs(family: &Command, before: &[String], verbs: &mut Vec<Verb>) {
    for command in family.get_subcommands() {
        let words = [before, &[command.get_name().into()]].concat();
        if command.has_subcommands() {
            add_verbs(command, &words, verbs);
            continue;
        }
        let flags =
            command.get_arguments().filter(|it| it.get_long().is_some() && !it.is_hide_set());
        let flags = flags.map(|argument| flag(command, argument));
        verbs.push(Verb {
            words,
            about: text(command.get_long_about().or(command.get_about())),
            files: command.get_positionals().next().map(|files| text(files.get_help())),
            flags: flags.collect(),
        });
    }
}

fn text(help: Option<impl ToString>) -> String {
    help.map(|help| help.to_string()).unwrap_or_default()
}

fn flag(command: &Command, argument: &Arg) -> Flag {
    let parsed = argument.get_value_parser().type_id();
    let integers = [
        TypeId::of::<u8>(),
        TypeId::of::<u16>(),
        TypeId::of::<u32>(),
        TypeId::of::<u64>(),
        TypeId::of::<usize>(),
    ];
    let is_switch = !argument.get_action().takes_values();
    let kind = match argument.get_value_names() {
        _ if is_switch => "switch",
        _ if integers.iter().any(|&integer| parsed == integer) => "integer",
        _ if parsed == TypeId::of::<Duration>() || parsed == TypeId::of::<f64>() => "real",
        _ if parsed == TypeId::of::<PathBuf>() => "path",
        Some([name]) if name.ends_with("A-B") => "range",
        _ => "text",
    };
    let choices = argument.get_possible_values();
    let choices = choices.iter().filter(|_| !is_switch).map(|choice| choice.get_name().into());
    let default = argument.get_default_values().first().filter(|_| !is_switch);
    Flag {
        name: argument.get_long().unwrap_or_default().into(),
        help: text(argument.get_long_help().or(argument.get_help())),
        kind,
        choices: choices.collect(),
        default: default.map(|value| value.to_string_lossy().into()),
        is_required: argument.is_required_set(),
        is_repeatable: matches!(argument.get_action(), ArgAction::Append),
        makes_records: command.get_arg_conflicts_with(argument).iter().any(|it| it.is_positional()),
    }
}
