//! How things stand: the status line, the overview, and what changed.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Lan, Name, Owner, SecretStorage, Timestamp};

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetStatus {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Status {
    pub version: String,
    pub url: String,
    pub home: String,
    pub ingress: IngressState,
    pub owner: Owner,
    pub signed_in: bool,
    pub secrets: SecretStorage,
    pub lan: Option<Lan>,
    /// The desktop app is the server, so commands that grant power need approval in its window.
    pub approvals: bool,
    pub level: Level,
    /// One line for the tray, the window and the CLI.
    pub headline: String,
    pub pending: u64,
    pub claimed: u64,
    pub held: u64,
    /// How many things need the owner.
    pub attention: u32,
    /// There are queues, and every one is paused.
    pub all_paused: bool,
    /// The setting, which the tray must honour while signed out too.
    pub notifications: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum IngressState {
    Enabled,
    Disabled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Idle,
    Working,
    Attention,
    /// Every queue is paused, or the server is quitting.
    Stopped,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListAttention {}

/// Something that needs the owner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attention {
    pub message: String,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    Failed {
        queue: Name,
        count: u64,
    },
    Held {
        queue: Name,
        count: u64,
    },
    Stalled {
        queue: Name,
    },
    Unserved {
        queue: Name,
    },
    /// At its daily cap it cannot be resumed, and starts again by itself.
    LauncherPaused {
        agent: Name,
        capped: bool,
    },
    EndpointExpiring {
        slug: String,
    },
    SenderExpiring {
        subject: Name,
        prefix: String,
    },
    Storage,
    LanDown,
    WebhooksDown,
}

impl Cause {
    /// One more failure in a queue that is already failing is not news.
    pub fn uncounted(&self) -> Self {
        let mut cause = self.clone();
        if let Self::Failed { count, .. } | Self::Held { count, .. } = &mut cause {
            *count = 0;
        }
        cause
    }
}

/// Stops a queue's failures so far from needing the owner. The todos stay failed.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct DismissFailures {
    pub queue: Name,
}

/// The last `buckets` periods of `bucket_minutes` each.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetActivity {
    pub bucket_minutes: crate::input::Whole<1, 1440>,
    pub buckets: crate::input::Whole<1, 200>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Activity {
    /// Oldest first, with no gaps.
    pub buckets: Vec<Bucket>,
    /// Who sent to which queue in that time.
    pub inflows: Vec<Inflow>,
    /// Who holds work from which queue now.
    pub holdings: Vec<Holding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct Bucket {
    pub start: Timestamp,
    pub received: u64,
    pub completed: u64,
    pub failed: u64,
    /// The mean time from arrival to first claim.
    pub wait_ms: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct Inflow {
    pub user_id: String,
    pub queue: Name,
    pub count: u64,
    pub last_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct Holding {
    pub queue: Name,
    pub agent: Name,
    pub count: u64,
}

/// What has changed. It only prompts a new read: the store is the record.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::VariantArray,
    strum::EnumCount,
)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Todos, and so queue counts and activity.
    Todos,
    /// Queue settings or health.
    Queues,
    /// Agents, endpoints and senders, with their last use and who is listening.
    Grants,
    /// Launchers and connected clients.
    Launchers,
    /// What a launched command has printed so far.
    Output,
    /// Schedules, webhooks and their deliveries.
    Sources,
    Refusals,
    Session,
    Approvals,
    /// Settings, the LAN and the state of the store.
    Settings,
}
