//! Queues and their settings.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{LeaseSeconds, Name, Timestamp, input::Whole, limits::DAY};

pub type BackoffSeconds = Whole<0, { DAY as i64 }>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Health {
    Idle,
    Working,
    Paused,
    Unserved,
    Stalled,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Queue {
    pub name: Name,
    pub health: Health,
    pub paused: bool,
    pub held: u64,
    pub pending: u64,
    pub claimed: u64,
    pub completed: u64,
    pub failed: u64,
    pub stopped: u64,
    /// Since when claimable work has waited with nothing claimed.
    pub waiting_since: Option<Timestamp>,
    pub lease_seconds: u64,
    pub max_attempts: u32,
    pub backoff_seconds: u64,
    pub max_pending: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListQueues {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SetQueue {
    pub name: Name,
    pub lease_seconds: Option<LeaseSeconds>,
    pub max_attempts: Option<Whole<1, 1000>>,
    pub backoff_seconds: Option<BackoffSeconds>,
    /// 0 lifts the limit.
    pub max_pending: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PauseQueue {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResumeQueue {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PauseAll {}

/// Forgets a queue that holds no todos and that no grant names.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RemoveQueue {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResumeAll {}
