//! The tray: the state at a glance, and revocation two clicks away.

mod command;
pub mod host;
mod model;
mod view;

use std::time::Duration;

use switchboard_api::{GetStatus, ListEndpoints, ListSenders};
use switchboard_core::App;
use tauri::AppHandle;

use self::view::Tray;
use crate::running::call;

/// Every redraw wakes the panel, so a busy server gets no more than this.
const BETWEEN_REDRAWS: Duration = Duration::from_millis(500);

pub async fn follow(handle: AppHandle, app: App) {
    let mut changes = app.changes();
    let mut tray = match Tray::new(&handle) {
        Ok(tray) => tray,
        Err(error) => return tracing::warn!(%error, "there will be no tray icon"),
    };
    loop {
        if let Err(error) = redraw(&handle, &mut tray).await {
            tracing::warn!(%error, "the tray could not be redrawn");
        }
        tokio::time::sleep(BETWEEN_REDRAWS).await;
        changes.next().await;
    }
}

async fn redraw(handle: &AppHandle, tray: &mut Tray) -> anyhow::Result<()> {
    let status = call(handle, GetStatus {}).await?;
    let endpoints = call(handle, ListEndpoints {}).await?;
    let senders = call(handle, ListSenders {}).await?;
    let menu = model::menu(&status, &endpoints, &senders);
    // Each step waits for the main thread, and must not hold up the server's tasks meanwhile.
    Ok(tokio::task::block_in_place(|| tray.show(&status, menu))?)
}
