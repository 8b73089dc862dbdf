//! Signed webhooks.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Name, Secret, Timestamp, TodoId};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum WebhookKind {
    Github,
    Standard,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AddWebhook {
    pub name: Name,
    pub kind: WebhookKind,
    pub channel: Name,
    /// GitHub logins whose events are not held.
    pub allow: Option<Vec<String>>,
    /// Hold nothing.
    pub auto: Option<bool>,
    /// The events that make todos, such as `issues` or `issues.opened`. All of them when absent.
    pub events: Option<Vec<String>>,
    /// What the agent should do with each delivery.
    pub instruction: Option<String>,
    /// Generated when absent.
    pub secret: Option<Secret>,
    /// Moves the listener that all webhooks share. 0 picks a free port.
    pub port: Option<u16>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Webhook {
    pub name: Name,
    pub kind: WebhookKind,
    pub channel: Name,
    pub url: String,
    pub allow: Vec<String>,
    pub auto: bool,
    pub events: Vec<String>,
    pub instruction: Option<String>,
    pub created_at: Timestamp,
    pub last_used_at: Option<Timestamp>,
    /// The latest event that made no todo: a ping, or one outside `events`. In memory only.
    pub last_ignored: Option<String>,
    /// Why it cannot receive deliveries just now.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AddedWebhook {
    #[serde(flatten)]
    pub webhook: Webhook,
    /// Shown once, and only if it was generated.
    pub secret: Option<Secret>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListWebhooks {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RemoveWebhook {
    pub name: Name,
}

/// The latest deliveries that made a todo, newest first. Refused ones are in `refusal.list`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListDeliveries {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Delivery {
    pub at: Timestamp,
    pub event: String,
    pub actor: Option<String>,
    pub todo_id: TodoId,
}
