//! All that the page in the window can ask for. `build.rs` and the capability list the same names.

use std::fmt::Display;

use serde_json::value::RawValue;
use switchboard_api::{Error, Result};
use switchboard_core::{Actor, Surface};
use tauri::{AppHandle, Url, WebviewWindow, ipc::Invoke};
use tauri_plugin_autostart::ManagerExt;
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;

use crate::{dialog, running};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        call,
        choose_folder,
        choose_backup_file,
        copy,
        open_url,
        quit,
        start_at_login,
        starts_at_login
    ]
}

#[tauri::command]
async fn call(handle: AppHandle, name: String, input: Box<RawValue>) -> Result<Box<RawValue>> {
    running::app(&handle)?.call_json(&Actor::Owner(Surface::Window), &name, &input).await
}

#[tauri::command]
async fn choose_folder(window: WebviewWindow) -> Option<String> {
    let chooser = window.dialog().file().set_parent(&window);
    Some(dialog::answer(|done| chooser.pick_folder(done)).await??.to_string())
}

#[tauri::command]
async fn choose_backup_file(window: WebviewWindow, name: String) -> Option<String> {
    let chooser =
        window.dialog().file().set_parent(&window).set_title("Save a backup").set_file_name(name);
    Some(dialog::answer(|done| chooser.save_file(done)).await??.to_string())
}

#[tauri::command]
async fn copy(handle: AppHandle, text: String) -> Result<()> {
    handle.clipboard().write_text(text).map_err(failed("It could not be copied"))
}

/// Links come from agents and identity providers, and other schemes start other programs.
#[tauri::command]
async fn open_url(url: Url) -> Result<()> {
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::forbidden("Only http and https links are opened."));
    }
    tauri_plugin_opener::open_url(url, None::<&str>)
        .map_err(failed("No browser could be opened; copy the address into one instead"))
}

#[tauri::command]
async fn quit(handle: AppHandle) {
    crate::quit::ask(&handle).await;
}

#[tauri::command]
async fn start_at_login(handle: AppHandle, enabled: bool) -> Result<()> {
    let entry = handle.autolaunch();
    let changed = if enabled { entry.enable() } else { entry.disable() };
    changed.map_err(failed("Start at login could not be changed"))
}

#[tauri::command]
async fn starts_at_login(handle: AppHandle) -> Result<bool> {
    handle.autolaunch().is_enabled().map_err(failed("Start at login could not be read"))
}

fn failed<Cause: Display>(what: &str) -> impl Fn(Cause) -> Error {
    move |cause| Error::failed(format!("{what} ({cause})."))
}
