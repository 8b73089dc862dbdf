//! Tells the window what has changed, and raises it for approvals.

use std::time::Duration;

use switchboard_api::{ListApprovals, Topic};
use switchboard_core::{Actor, App, Surface};
use tauri::{AppHandle, Emitter};

use crate::window;

/// The first change goes out at once. Those that follow it this closely go out together.
const COALESCE: Duration = Duration::from_millis(250);

pub async fn changes(handle: AppHandle, app: App) {
    let mut changes = app.changes();
    loop {
        let topics = changes.next().await;
        if let Some(window) = window::get(&handle)
            && let Err(error) = window.emit("changed", topics)
        {
            tracing::debug!(%error, "the window missed a change");
        }
        tokio::time::sleep(COALESCE).await;
    }
}

pub async fn approvals(handle: AppHandle, app: App) {
    let mut changes = app.changes();
    let mut seen = Vec::new();
    loop {
        let waiting = app.call(&Actor::Owner(Surface::Window), ListApprovals {}).await;
        let ids: Vec<u64> = waiting.iter().flatten().map(|approval| approval.id).collect();
        if ids.iter().any(|id| !seen.contains(id)) {
            window::demand_attention(&handle);
        }
        seen = ids;
        while !changes.next().await.contains(&Topic::Approvals) {
            tokio::time::sleep(COALESCE).await;
        }
    }
}
