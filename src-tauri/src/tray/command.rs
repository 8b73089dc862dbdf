//! What the tray's items do. An item's id is its command, so a click can never mean another's.

use serde::{Deserialize, Serialize};
use switchboard_api::{Name, PauseAll, Result, ResumeAll, RevokeAll, RevokeEndpoint, RevokeSender};
use tauri::{AppHandle, async_runtime, menu::MenuEvent};

use crate::{dialog, quit, running::call, window};

const REVOKE_ALL_WARNING: &str = "Every endpoint, launcher, sender and webhook stops working at once, and running work is interrupted. Todos are kept. This cannot be undone.";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Open,
    PauseAll,
    ResumeAll,
    RevokeEndpoint { slug: String },
    RevokeSender { subject: Name, prefix: String },
    RevokeAll,
    Quit,
}

impl Command {
    pub fn id(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    async fn run(self, handle: &AppHandle) -> Result<()> {
        match self {
            Self::Open => window::open(handle),
            Self::PauseAll => _ = call(handle, PauseAll {}).await?,
            Self::ResumeAll => _ = call(handle, ResumeAll {}).await?,
            Self::RevokeEndpoint { slug } => _ = call(handle, RevokeEndpoint { slug }).await?,
            Self::RevokeSender { subject, prefix } => {
                call(handle, RevokeSender { subject, prefix: Some(prefix) }).await?;
            }
            Self::RevokeAll => {
                let verb = "Revoke everything";
                if dialog::confirm(handle, "Revoke everything?", REVOKE_ALL_WARNING, verb).await {
                    call(handle, RevokeAll {}).await?;
                }
            }
            Self::Quit => quit::ask(handle).await,
        }
        Ok(())
    }
}

pub fn on_click(handle: &AppHandle, event: MenuEvent) {
    let Ok(command) = serde_json::from_str::<Command>(event.id().as_ref()) else { return };
    let handle = handle.clone();
    async_runtime::spawn(async move {
        if let Err(error) = command.run(&handle).await {
            dialog::failure(&handle, "That did not work", &error.message).await;
        }
    });
}
