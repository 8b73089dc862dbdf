//! The one window. It exists only while it is open, since a webview costs more than the server.

use std::sync::Mutex;

use tauri::{
    AppHandle, Manager, Theme, Url, UserAttentionType, WebviewWindow, WebviewWindowBuilder, Window,
    WindowEvent, Wry, async_runtime, plugin::TauriPlugin, webview::NewWindowResponse,
    window::Color,
};

use tauri_plugin_window_state::StateFlags;

use crate::{running, tray};

const LABEL: &str = "main";
const DARK_FRAME: Color = Color(0x0f, 0x10, 0x11, 0xff);

/// The window is made afresh each time it opens.
pub fn remember_size() -> TauriPlugin<Wry> {
    let kept = StateFlags::SIZE | StateFlags::MAXIMIZED;
    tauri_plugin_window_state::Builder::new().with_state_flags(kept).build()
}

pub fn get(handle: &AppHandle) -> Option<WebviewWindow> {
    handle.get_webview_window(LABEL)
}

pub fn open(handle: &AppHandle) {
    with_window(handle, raise);
}

/// For a request that waits on the owner. Some desktops refuse the focus, and flash instead.
pub fn demand_attention(handle: &AppHandle) {
    with_window(handle, |window| {
        raise(window)?;
        window.request_user_attention(Some(UserAttentionType::Critical))
    });
}

pub fn open_minimised(handle: &AppHandle) {
    if get(handle).is_none() {
        with_window(handle, WebviewWindow::minimize);
    }
}

pub fn hide(handle: &AppHandle) {
    if let Some(window) = get(handle) {
        log_failure(window.hide());
    }
}

/// With no tray to come back through, closing only minimises.
pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event {
        api.prevent_close();
        let window = window.clone();
        async_runtime::spawn(async move {
            let in_tray = tray::host::is_present().await;
            log_failure(if in_tray { window.destroy() } else { window.minimize() });
        });
    }
}

fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    window.unminimize()?;
    window.show()?;
    window.set_focus()
}

fn with_window(handle: &AppHandle, act: fn(&WebviewWindow) -> tauri::Result<()>) {
    static OPENING: Mutex<()> = Mutex::new(());

    if running::app(handle).is_err() {
        return;
    }
    let handle = handle.clone();
    // On Windows, making a window from an event handler deadlocks.
    async_runtime::spawn_blocking(move || {
        let _one_at_a_time = OPENING.lock();
        let window = get(&handle).map_or_else(|| create(&handle), Ok);
        log_failure(window.and_then(|window| act(&window)));
    });
}

fn create(handle: &AppHandle) -> tauri::Result<WebviewWindow> {
    let config = handle.config();
    let development = config.build.dev_url.clone().filter(|_| tauri::is_dev());
    let window = WebviewWindowBuilder::from_config(handle, &config.app.windows[0])?
        .on_navigation(move |url| is_own_page(url) || development.as_ref() == Some(url))
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    // Until the page has drawn, the webview would be white.
    if window.theme()? == Theme::Dark {
        window.set_background_color(Some(DARK_FRAME))?;
    }
    Ok(window)
}

fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { "http://tauri.localhost" } else { "tauri://localhost" };
    url.as_str().trim_end_matches('/') == own
}

fn log_failure(outcome: tauri::Result<()>) {
    if let Err(error) = outcome {
        tracing::error!(%error, "the window did not respond");
    }
}
