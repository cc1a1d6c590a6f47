//! One call of a verb: who makes it, on what data, and with which flags.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use ludograph_base::{Result, bail};
use ludograph_batch::{Context, Input, Settings};

use crate::memory::{self, Data};
use crate::opener::Opener;
use crate::sources::Subject;

/// Arguments that leave the rows as they are, or that the pipeline compares by itself.
const NO_SETTINGS: [&str; 11] = [
    "files", "output", "format", "summary", "quiet", "threads", "memory", "simd", "shard",
    "resume", "svg",
];

pub struct Call<'a> {
    pub context: &'a Context,
    pub data: Data<'a>,
    pub flags: &'a GivenFlags,
    /// See [`Verb::is_brief`](crate::Verb::is_brief).
    pub is_brief: bool,
}

impl<'a> Call<'a> {
    /// The files to read, of which there are none if the records are in memory.
    pub(crate) fn files(&self, subject: &Subject, given: &[PathBuf]) -> Result<Vec<PathBuf>> {
        match self.data {
            Data::Files => subject.files(given, self.context),
            _ if given.is_empty() => Ok(Vec::new()),
            _ => bail!("give records or name files, not both"),
        }
    }

    /// The records of the call, from its files or from memory.
    pub(crate) fn input<T: Send + 'static>(&self, opener: Opener<T>) -> Result<Input<'a, T>> {
        Ok(match memory::reader(self.data, &opener)? {
            Some(reader) => {
                let count = self.data.count();
                self.context.expect_rows(count.unwrap_or(0) as usize);
                Input::Reader { source: Some(memory::NAME), reader, count }
            }
            None => opener.into_files(),
        })
    }
}

/// The verb's name and flags as a checkpoint stores them, and the files that those flags name.
#[derive(Debug)]
pub struct GivenFlags {
    pub(crate) settings: Settings,
    pub(crate) files: Vec<PathBuf>,
}

impl GivenFlags {
    /// Takes them from the parser, so that no verb can forget one. Flags at their defaults are left
    /// out, so that a new flag does not turn old checkpoints away.
    pub fn new(root: &Command, all: &ArgMatches) -> Self {
        let (mut settings, mut files) = (Settings::new(), Vec::new());
        let (mut command, mut matches, mut names) = (root, all, Vec::new());
        while let Some((name, inner)) = matches.subcommand()
            && let Some(subcommand) = command.find_subcommand(name)
        {
            (command, matches) = (subcommand, inner);
            names.push(name);
        }
        settings.insert("command".into(), names.join(" "));
        let ids: Vec<&str> = matches.ids().map(clap::Id::as_str).collect();
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            if NO_SETTINGS.contains(&id)
                || !ids.contains(&id)
                || matches.value_source(id) != Some(ValueSource::CommandLine)
            {
                continue;
            }
            let values: Vec<_> = matches.get_raw(id).into_iter().flatten().collect();
            if !argument.get_default_values().iter().eq(&values) {
                let name = argument.get_long().map_or(id.into(), |long| format!("--{long}"));
                let values: Vec<_> = values.iter().map(|value| value.to_string_lossy()).collect();
                let is_switch = !argument.get_action().takes_values();
                settings.insert(name, if is_switch { "given".into() } else { values.join(" ") });
            }
            files.extend(matches.try_get_many(id).into_iter().flatten().flatten().cloned());
        }
        Self { settings, files }
    }
}
