//! The desktop app: the server in this process, with a window and a tray in front of it.
//!
//! It holds no rules. All that it shows and does goes through the core's operations.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod dialog;
mod launch;
mod notify;
mod quit;
mod relay;
mod running;
mod tray;
mod window;

use std::process::ExitCode;

use clap::Parser;
use switchboard_host::Home;
use tauri::{RunEvent, async_runtime};

const HIDDEN: &str = "--hidden";

/// Switchboard's window and tray. The `switchboard` command does the same from a terminal.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Start in the tray, with no window
    #[arg(long)]
    hidden: bool,
    /// Listen on this port instead of the one in the settings; 0 picks a free one
    #[arg(long)]
    port: Option<u16>,
}

fn main() -> anyhow::Result<ExitCode> {
    let Arguments { hidden, port } = Arguments::parse();
    let home = Home::locate()?;
    let _log = switchboard_host::log::init(Some(&home));
    launch::require_display()?;

    let desktop = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|handle, arguments, _| {
            if !arguments.iter().any(|argument| argument == HIDDEN) {
                window::open(handle);
            }
        }))
        .plugin(tauri_plugin_autostart::Builder::new().arg(HIDDEN).build())
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(window::remember_size())
        .invoke_handler(commands::handler())
        .on_window_event(window::on_event)
        .build(tauri::generate_context!())?;

    async_runtime::spawn(quit::on_signal(desktop.handle().clone()));
    async_runtime::spawn(launch::run(desktop.handle().clone(), home, port, hidden));

    let code = desktop.run_return(|handle, event| match event {
        // The last window has closed, and the server carries on.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        // The OS can end the app unasked: at logout, or on Cmd+Q.
        RunEvent::Exit => async_runtime::block_on(running::stop(handle)),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => window::open(handle),
        _ => {}
    });
    Ok(if code == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
