//! Schedules: texts that are dispatched on a cron expression.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Name, Timestamp, TodoId};

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AddSchedule {
    pub name: Name,
    pub cron: String,
    /// An IANA zone. The machine's when absent.
    pub tz: Option<String>,
    pub channel: Name,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct PreviewSchedule {
    pub cron: String,
    pub tz: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Firings {
    /// The expression in words.
    pub description: String,
    pub tz: String,
    /// The next three firings, in words.
    pub upcoming: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Schedule {
    pub name: Name,
    pub cron: String,
    pub channel: Name,
    pub text: String,
    pub paused: bool,
    pub next_at: Option<Timestamp>,
    pub last_run: Option<TodoId>,
    /// Firings that were skipped because `last_run` was unfinished.
    pub skipped: u32,
    #[serde(flatten)]
    pub firings: Firings,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListSchedules {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RemoveSchedule {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PauseSchedule {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResumeSchedule {
    pub name: Name,
}

/// Fires the schedule now.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RunSchedule {
    pub name: Name,
}
