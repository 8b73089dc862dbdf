//! Who is calling.

use std::sync::Arc;

use switchboard_api::Name;

use crate::Grant;

#[derive(Debug, Clone)]
pub enum Actor {
    Owner(Surface),
    /// The holder of an endpoint's, a sender's or a webhook's credential.
    Bearer(Arc<Grant>),
    Schedule(Name),
    /// The core itself: timers and upkeep.
    System,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Window,
    Tray,
    Cli { pid: Option<u32> },
}

impl Actor {
    /// The `user_id` of what it sends, and its name in the audit record.
    pub fn label(&self) -> Arc<str> {
        match self {
            Self::Owner(Surface::Window) => "ui:owner".into(),
            Self::Owner(Surface::Tray) => "tray:owner".into(),
            Self::Owner(Surface::Cli { .. }) => "cli:owner".into(),
            Self::Bearer(grant) => grant.label.clone(),
            Self::Schedule(name) => format!("schedule:{name}").into(),
            Self::System => "system".into(),
        }
    }

    pub fn grant(&self) -> Option<&Arc<Grant>> {
        match self {
            Self::Bearer(grant) => Some(grant),
            _ => None,
        }
    }
}
