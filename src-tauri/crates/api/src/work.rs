//! What an agent does with a todo. The doc comments on fields are what a model reads.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use ts_rs::TS;

use crate::{
    Error, Name, Result, Secret, Timestamp, Todo,
    input::Whole,
    limits::{DAY, MAX_MCP_WAIT_SECONDS},
};

pub type LeaseSeconds = Whole<1, { DAY as i64 }>;

#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct ClaimNext {
    /// Default: any of your queues.
    pub queue: Option<Name>,
    /// Default 25, at most 50.
    pub wait_seconds: Option<f64>,
    /// 1 to 86400. Default: the queue's.
    pub lease_ttl_seconds: Option<LeaseSeconds>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Claim {
    pub id: String,
    /// 1 to 86400. Default: the queue's.
    pub lease_ttl_seconds: Option<LeaseSeconds>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Claimed {
    pub empty: bool,
    pub todo: Option<Todo>,
    pub lease_token: Option<Secret>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Heartbeat {
    pub id: String,
    pub lease_token: Secret,
    /// Progress, shown to the owner.
    pub note: Option<String>,
    /// 1 to 86400. Default: as claimed.
    pub lease_ttl_seconds: Option<LeaseSeconds>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub trace: Trace,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
pub struct Renewed {
    pub lease_expires_at: Timestamp,
    pub stop_requested: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct Complete {
    pub id: String,
    pub lease_token: Secret,
    /// Your whole answer to the sender. If the todo has a `schema`, JSON text that matches it.
    pub reply: String,
    #[serde(flatten)]
    #[schemars(skip)]
    pub trace: Trace,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Fail {
    pub id: String,
    pub lease_token: Secret,
    /// What went wrong.
    pub error: String,
    /// False if another attempt cannot help.
    pub retry: Option<bool>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub trace: Trace,
}

#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Release {
    pub id: String,
    pub lease_token: Secret,
    /// For whoever claims it next.
    pub note: Option<String>,
}

/// What a worker that runs a command keeps with its attempt. Models are not offered these fields.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Trace {
    pub output: Option<String>,
    pub cost_usd: Option<f64>,
}

/// How long an agent's call waits: as asked, but never long enough for its client to give up.
pub fn agent_wait(wait_seconds: Option<f64>, default: u64) -> Result<Duration> {
    let seconds = wait_seconds.unwrap_or(default as f64).min(MAX_MCP_WAIT_SECONDS as f64);
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::invalid("`wait_seconds` is not usable: it must be 0 or more."))
}

/// How the refusal of a reply ends. It is advice for a model, which can try again.
pub const STILL_HELD: &str = " You still hold the todo: complete it again with a corrected reply.";
