//! Tips for a command line that does not parse.

use std::error::Error as _;
use std::ffi::OsString;
use std::num::ParseIntError;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, CommandFactory};

use super::Arguments;

/// The error, with what to type instead.
pub(super) fn with_tip(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let root = Arguments::command();
    let mut words = words.iter().skip(1);
    let mut command = &root;
    while let Some(inner) = words.next().and_then(|word| command.find_subcommand(word)) {
        command = inner;
    }
    let tip = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
            let elsewhere = commands_with(&root, command, &word.unwrap_or_default());
            if !elsewhere.is_empty() {
                // A like spelling is a worse guess than the very word.
                error.remove(ContextKind::SuggestedSubcommand);
                Some(format!("try {}", elsewhere.join(", ")))
            } else {
                let names: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
                Some(format!("choose from {}", names.join(", ")))
            }
        }
        ErrorKind::UnknownArgument | ErrorKind::MissingRequiredArgument => {
            examples(command).first().map(|example| format!("for example: {example}"))
        }
        _ if error.source().is_some_and(|cause| cause.is::<ParseIntError>()) => {
            Some("write a whole number, such as 2000, with no unit or separator".into())
        }
        _ => None,
    };
    if let Some(tip) = tip {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The commands meant by a verb that lacks its family, or by `sudoku compare`.
fn commands_with(root: &Command, given: &Command, word: &str) -> Vec<String> {
    let is_root = std::ptr::eq(root, given);
    let meant = root.get_subcommands().filter_map(|family| {
        let verb = match family.get_name() {
            _ if is_root => word,
            name if name == word => given.get_name(),
            _ => return None,
        };
        family.find_subcommand(verb).map(|_| format!("`ludograph {family} {verb}`"))
    });
    meant.collect()
}

/// The lines of a command's help that run the program.
pub(super) fn examples(command: &Command) -> Vec<String> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = help.lines().filter(|line| line.starts_with("  ") && line.contains("ludograph "));
    lines.map(|line| line.trim().into()).collect()
}
