//! Starting up, and what the owner can do when the server will not start.

use std::net::{Ipv4Addr, TcpListener};

use switchboard_api::{ErrorCode, limits::DEFAULT_PORT};
use switchboard_host::Home;
use switchboard_server::{Options, Server};
use tauri::{AppHandle, async_runtime};

use crate::{dialog, notify, relay, running, tray, window};

const CANNOT_START: &str = "Switchboard cannot start";

/// Without a display the toolkit would panic.
pub fn require_display() -> anyhow::Result<()> {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    anyhow::ensure!(
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(set),
        "There is no display. Run `switchboard serve` instead: it needs none."
    );
    Ok(())
}

pub async fn run(handle: AppHandle, home: Home, port: Option<u16>, hidden: bool) {
    let Some(server) = start_server(&handle, home, port).await else { return handle.exit(1) };
    let app = server.app().clone();
    running::keep(&handle, server);

    async_runtime::spawn(relay::changes(handle.clone(), app.clone()));
    async_runtime::spawn(relay::approvals(handle.clone(), app.clone()));
    async_runtime::spawn(notify::follow(handle.clone(), app.clone()));
    async_runtime::spawn(tray::follow(handle.clone(), app));

    if !hidden {
        window::open(&handle);
    } else if !tray::host::appears().await {
        window::open_minimised(&handle);
    }
}

async fn start_server(handle: &AppHandle, home: Home, mut port: Option<u16>) -> Option<Server> {
    loop {
        let options = Options { home: home.clone(), port, lan: None, approvals: true };
        let error = match switchboard_server::start(options).await {
            Ok(server) => return Some(server),
            Err(error) => error,
        };
        tracing::error!("{CANNOT_START}: {error}");

        let port_is_taken = error.code == ErrorCode::Unavailable;
        let Some(spare) = port_is_taken.then(spare_port).flatten() else {
            dialog::failure(handle, CANNOT_START, &error.message).await;
            return None;
        };
        let advice = format!(
            "{error}\n\nOn another port, agents and scripts that know the usual one will not find Switchboard. To move for good, change the port in Settings."
        );
        let elsewhere = format!("Use port {spare} for now");
        match dialog::choose(handle, CANNOT_START, &advice, ["Try again", &elsewhere, "Quit"]).await
        {
            Some(dialog::Choice::First) => {}
            Some(dialog::Choice::Second) => port = Some(spare),
            None => return None,
        }
    }
}

/// A memorable one, clear of the ports for the LAN, webhooks and sign-in.
fn spare_port() -> Option<u16> {
    (DEFAULT_PORT + 10..)
        .step_by(10)
        .take(20)
        .find(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok())
}
