//! Whether anything shows tray icons. Stock GNOME does not, and making one still succeeds there.

use std::time::Duration;

/// At login the panel can start after us.
const LOOKS_AT_LOGIN: u32 = 10;
const SECOND: Duration = Duration::from_secs(1);

pub async fn appears() -> bool {
    for _ in 0..LOOKS_AT_LOGIN {
        if is_present().await {
            return true;
        }
        tokio::time::sleep(SECOND).await;
    }
    false
}

#[cfg(not(target_os = "linux"))]
pub async fn is_present() -> bool {
    true
}

#[cfg(target_os = "linux")]
pub async fn is_present() -> bool {
    const WATCHER: &str = "org.kde.StatusNotifierWatcher";

    let ask = async {
        let bus = zbus::Connection::session().await?;
        let watcher = zbus::Proxy::new(&bus, WATCHER, "/StatusNotifierWatcher", WATCHER).await?;
        watcher.get_property::<bool>("IsStatusNotifierHostRegistered").await
    };
    matches!(tokio::time::timeout(SECOND, ask).await, Ok(Ok(true)))
}
