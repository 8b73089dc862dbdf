//! The server, once it has started.

use switchboard_api::{Error, Result};
use switchboard_core::{Actor, App, Handle, Surface};
use switchboard_server::Server;
use tauri::{AppHandle, Manager};
use tokio::sync::Mutex;

struct Running {
    app: App,
    server: Mutex<Option<Server>>,
}

pub fn keep(handle: &AppHandle, server: Server) {
    handle.manage(Running { app: server.app().clone(), server: Mutex::new(Some(server)) });
}

pub fn app(handle: &AppHandle) -> Result<App> {
    let running = handle.try_state::<Running>();
    running.map(|running| running.app.clone()).ok_or(Error::unavailable("Switchboard is starting."))
}

/// An operation by the shell itself, as opposed to the page in the window.
pub async fn call<O: Handle>(handle: &AppHandle, request: O) -> Result<O::Output> {
    app(handle)?.call(&Actor::Owner(Surface::Tray), request).await
}

/// Returns once the server has drained, whoever asked first.
pub async fn stop(handle: &AppHandle) {
    let Some(running) = handle.try_state::<Running>() else { return };
    let mut server = running.server.lock().await;
    if let Some(server) = server.take() {
        server.shutdown().await;
    }
}
