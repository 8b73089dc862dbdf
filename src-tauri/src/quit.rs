//! Quitting, which lets work under way finish.

use switchboard_api::{ListEndpoints, limits::DRAIN_SECONDS};
use tauri::AppHandle;

use crate::{dialog, running, window};

/// Asks first if a launched command would be cut short.
pub async fn ask(handle: &AppHandle) {
    // Unlike launchers, endpoints can be listed while signed out.
    let endpoints = running::call(handle, ListEndpoints {}).await.unwrap_or_default();
    let launched = endpoints.iter().filter(|endpoint| endpoint.launcher && endpoint.leases > 0);
    let agents: Vec<&str> = launched.map(|endpoint| endpoint.agent.as_str()).collect();
    let warning = format!(
        "Still at work: {}.\n\nWhat is not finished in {DRAIN_SECONDS} seconds is ended, and starts over when Switchboard runs again.",
        agents.join(", ")
    );
    if agents.is_empty() || dialog::confirm(handle, "Quit Switchboard?", &warning, "Quit").await {
        now(handle).await;
    }
}

pub async fn on_signal(handle: AppHandle) {
    switchboard_host::signal::terminated().await;
    now(&handle).await;
}

async fn now(handle: &AppHandle) {
    window::hide(handle);
    running::stop(handle).await;
    handle.exit(0);
}
