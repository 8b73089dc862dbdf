//! The options that `launcher add` and `work` share.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use switchboard_api::{LaunchOptions, Result, Seconds, input::Whole};
use switchboard_host::variable;
use switchboard_worker::preset::PRESETS;

use crate::{
    commands::{given, seconds},
    files::absolute,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Options {
    /// The agent CLI to start. It cannot change files unless given --edit
    #[arg(long, group = "what", value_parser = presets(), ignore_case = true)]
    preset: Option<String>,
    /// Let the preset change files in its folder
    #[arg(long)]
    edit: bool,
    /// COMMAND is a variant of this preset's: prompt it and read it in the same way
    #[arg(long, value_name = "PRESET", conflicts_with = "preset", value_parser = presets(), ignore_case = true)]
    like: Option<String>,
    /// The folder to work in [default: this one]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// How many todos to work on at once, up to 64 [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<Whole<1, 64>>,
    /// Stop a command that takes longer [default: 30m]
    #[arg(long, value_name = "DURATION", value_parser = seconds::<Seconds>)]
    timeout: Option<Seconds>,
    /// The most launches in one day [default: 100]
    #[arg(long, value_name = "N")]
    per_day: Option<Whole<1, { u32::MAX as i64 }>>,
    /// A program and its arguments. It reads the todo on stdin and prints the reply
    #[arg(last = true, group = "what")]
    command: Vec<String>,
}

fn presets() -> PossibleValuesParser {
    PossibleValuesParser::new(PRESETS.iter().map(|preset| preset.name))
}

impl Options {
    pub fn resolve(self) -> Result<LaunchOptions> {
        let Self { preset, edit, like, dir, concurrency, timeout, per_day, mut command } = self;
        // `./review.sh` is the one here, if there is one, and otherwise the one in --dir.
        if let Some(program) = command.first_mut()
            && program.contains(std::path::is_separator)
            && Path::new(program).exists()
        {
            *program = absolute(Path::new(program))?;
        }
        Ok(LaunchOptions {
            preset,
            command: given(command),
            like,
            dir: Some(absolute(dir.as_deref().unwrap_or(Path::new(".")))?),
            concurrency,
            timeout,
            per_day,
            edit: Some(edit),
            search_path: variable("PATH"),
        })
    }
}
