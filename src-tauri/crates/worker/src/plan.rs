//! What a worker starts, checked and with its defaults filled in. Nothing in it comes from a todo.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use switchboard_api::{limits::MINUTE, *};
use switchboard_host::Home;

use crate::{preset::Preset, programs};

const DEFAULT_TIMEOUT_SECONDS: u64 = 30 * MINUTE;
const DEFAULT_PER_DAY: u32 = 100;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    /// Absolute.
    pub program: String,
    /// Absent for a preset's own, so that they follow Switchboard's upgrades.
    arguments: Option<Vec<String>>,
    pub preset: Option<String>,
    pub edit: bool,
    pub dir: PathBuf,
    pub search_path: String,
    pub concurrency: u32,
    pub timeout_seconds: u64,
    pub per_day: u32,
}

impl Plan {
    pub async fn new(options: LaunchOptions) -> Result<Self> {
        let named = options.preset.as_ref().or(options.like.as_ref());
        let preset = named.map(|name| Preset::named(name)).transpose()?;
        let (program, arguments) = match (&options.preset, options.command.as_deref(), preset) {
            (Some(_), None, Some(preset)) => (preset.name, None),
            (None, Some([program, arguments @ ..]), _) => (&**program, Some(arguments.to_vec())),
            _ => return Err(Error::invalid("Give either a preset or a command, and not both.")),
        };
        if arguments.iter().flatten().any(|argument| argument.contains('\0')) {
            return Err(Error::invalid("An argument holds a NUL character. Remove it."));
        }
        let dir = folder(options.dir.as_deref())?;
        let search_path = programs::search_path(options.search_path).await;
        let program = programs::find(program, &search_path, &dir).ok_or_else(|| {
            let hint = if program.contains(' ') {
                "No shell reads the command, so give the program and each argument separately."
            } else {
                "Install it, make it executable or give its full path."
            };
            Error::invalid(format!("No program {:?} was found. {hint}", shorten(program, 200)))
        })?;
        Ok(Self {
            program,
            edit: arguments.is_none() && options.edit.unwrap_or(false),
            arguments,
            preset: preset.map(|preset| preset.name.to_owned()),
            dir,
            search_path,
            concurrency: options.concurrency.map_or(1, u32::from),
            timeout_seconds: options.timeout.map_or(DEFAULT_TIMEOUT_SECONDS, u64::from),
            per_day: options.per_day.map_or(DEFAULT_PER_DAY, u32::from),
        })
    }

    pub(crate) fn preset(&self) -> Option<&'static Preset> {
        Preset::named(self.preset.as_ref()?).ok()
    }

    /// The command is the owner's own, so nothing is known of what it can do.
    pub fn is_custom(&self) -> bool {
        self.arguments.is_some()
    }

    pub fn command(&self, home: &Home) -> Vec<String> {
        match (&self.arguments, self.preset()) {
            (None, Some(preset)) => preset.command(&self.program, self.edit, &self.dir, home),
            (given, _) => {
                [&self.program].into_iter().chain(given.iter().flatten()).cloned().collect()
            }
        }
    }

    /// Whether what was found when the plan was made is still there.
    pub fn check(&self) -> Result<()> {
        programs::cli()?;
        let gone = if !self.dir.is_dir() {
            format!("The folder {}", self.dir.display())
        } else if programs::find(&self.program, &self.search_path, &self.dir).is_none() {
            format!("The program {}", self.program)
        } else {
            return Ok(());
        };
        Err(Error::failed(format!(
            "{gone} has gone. Put it back, or remove the launcher and add it again."
        )))
    }
}

/// The window has no shell to expand `~`.
fn folder(typed: Option<&str>) -> Result<PathBuf> {
    let typed = Path::new(typed.unwrap_or_default());
    let dir: PathBuf = match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest).components().collect(),
        _ => typed.to_owned(),
    };
    if dir.is_absolute() && dir.is_dir() {
        return Ok(dir);
    }
    Err(Error::invalid(format!(
        "{} is not a folder. Give the full path of one that exists.",
        dir.display()
    )))
}
