//! `ludograph completions` and `ludograph man`, from the definitions that `--help` uses.

use std::path::{Path, PathBuf};

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use ludograph_base::{Error, Result};
use ludograph_batch::{Context, Output};

use super::Arguments;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph completions bash > ~/.local/share/bash-completion/completions/ludograph
  ludograph completions fish > ~/.config/fish/completions/ludograph.fish
  ludograph completions zsh > ~/.zfunc/_ludograph   # with ~/.zfunc in $fpath")]
pub(super) struct Completions {
    /// The shell that is to load the script
    shell: Shell,
}

/// Print the man page, or write one for every command
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph man | man -l -
  ludograph man --out ~/.local/share/man/man1   # then: man ludograph-sudoku-solve")]
pub(super) struct Man {
    /// Write all pages into this folder
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Completions {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "ludograph", &mut script);
        Output::save(None, &script, context)
    }
}

impl Man {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut root = Arguments::command().disable_help_subcommand(true);
        root.build();
        match &self.out {
            Some(folder) => {
                let made = std::fs::create_dir_all(folder);
                made.map_err(|error| Error::from(error).at(folder.display()))?;
                save_pages(&root, folder, context)
            }
            None => Output::save(None, &page(&root)?, context),
        }
    }
}

fn save_pages(command: &Command, folder: &Path, context: &Context) -> Result<()> {
    let name = clap_mangen::Man::new(command.clone()).get_filename();
    Output::save(Some(&folder.join(name)), &page(command)?, context)?;
    command.get_subcommands().try_for_each(|inner| save_pages(inner, folder, context))
}

/// clap_mangen would put all that follows the options under one heading, EXTRA.
fn page(command: &Command) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    let bare = command.clone().after_help(None).version(None);
    let source = concat!("ludograph ", env!("CARGO_PKG_VERSION"));
    clap_mangen::Man::new(bare).source(source).render(&mut page)?;
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for (heading, lines) in help.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        let heading = if heading == "Example" { "Examples" } else { heading }.to_uppercase();
        // Unescaped, these would be typeset, and could not be pasted into a shell.
        let escapes = [("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("~", r"\(ti")];
        let lines = escapes.iter().fold(lines.to_string(), |text, (a, b)| text.replace(a, b));
        page.extend(format!(".SH \"{heading}\"\n.nf\n{lines}\n.fi\n").bytes());
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::usage::examples;

    /// The words of a shell line from `ludograph` up to a pipe or redirection.
    fn words(line: &str) -> Vec<String> {
        let (mut words, mut quote) = (vec![String::new()], None);
        for symbol in line.chars() {
            match symbol {
                '\'' | '"' if quote.is_none() => quote = Some(symbol),
                _ if quote == Some(symbol) => quote = None,
                ' ' if quote.is_none() => words.push(String::new()),
                _ => words.last_mut().unwrap().push(symbol),
            }
        }
        let words = words.into_iter().filter(|word| !word.is_empty());
        let command = words.skip_while(|word| word != "ludograph");
        command.take_while(|word| !["|", ">", "<", "#", "&"].contains(&word.as_str())).collect()
    }

    fn check(command: &clap::Command) {
        command.get_subcommands().for_each(check);
        let examples: Vec<_> = examples(command).iter().map(|line| words(line)).collect();
        assert!(!examples.is_empty(), "{command} has no example");
        for example in examples {
            if let Err(error) = Arguments::command().try_get_matches_from(&example) {
                panic!("{example:?}: {error}");
            }
        }
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        Arguments::command().debug_assert();
        check(&Arguments::command());
    }
}
