//! Launchers: commands that are started once for each todo.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Name, Seconds, Timestamp, TodoId, input::Whole};

/// What to run and within which bounds. Exactly one of `preset` and `command` is given.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LaunchOptions {
    pub preset: Option<String>,
    /// The program and its arguments. No shell reads them.
    pub command: Option<Vec<String>>,
    /// The preset that `command` is a variant of: it gets the same prompt and is read the same way.
    pub like: Option<String>,
    /// Absolute. An empty folder of Switchboard's own when absent.
    pub dir: Option<String>,
    pub concurrency: Option<Whole<1, 64>>,
    pub timeout: Option<Seconds>,
    pub per_day: Option<Whole<1, { u32::MAX as i64 }>>,
    /// Lets a preset change files.
    pub edit: Option<bool>,
    /// The caller's PATH, which a desktop app does not inherit.
    pub search_path: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AddLauncher {
    pub agent: Name,
    pub queues: Vec<Name>,
    pub options: LaunchOptions,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AddedLauncher {
    #[serde(flatten)]
    pub launcher: Launcher,
    pub agent_created: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListLaunchers {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResumeLauncher {
    pub agent: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RemoveLauncher {
    pub agent: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Launcher {
    pub agent: Name,
    pub slug: String,
    pub state: LauncherState,
    pub paused_reason: Option<String>,
    /// When a pause for the day's cap ends.
    pub paused_until: Option<Timestamp>,
    pub queues: Vec<Name>,
    pub preset: Option<String>,
    /// Exactly what is started.
    pub command: Vec<String>,
    pub dir: String,
    pub edit: bool,
    pub concurrency: u32,
    pub timeout_seconds: u64,
    pub per_day: u32,
    pub launched_today: u32,
    pub running: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LauncherState {
    Active,
    Paused,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ListPresets {
    pub search_path: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Preset {
    pub name: String,
    /// The product's name.
    pub title: String,
    /// Where its program is, if it is installed.
    pub program: Option<String>,
    pub command: Vec<String>,
    pub edit_command: Vec<String>,
}

/// The end of what the command that is working on this todo has printed so far.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetLiveOutput {
    pub id: TodoId,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LiveOutput {
    pub output: Option<String>,
}

/// A command as it would be typed in a POSIX shell, so that it is plain where each argument ends.
pub fn command_line(command: &[String]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "%+,-./:=@_".contains(c);
    let quoted = command.iter().map(|word| {
        if !word.is_empty() && word.chars().all(is_plain) {
            word.clone()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    });
    quoted.collect::<Vec<_>>().join(" ")
}
