//! Native notifications for what needs the owner. Each thing is told once, and a burst makes one.

use std::{collections::HashSet, time::Duration};

use switchboard_api::{Attention, Cause, GetStatus, ListAttention, Result};
use switchboard_core::App;
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;
use tokio::time::sleep;

use crate::{running::call, window};

/// Lets a burst arrive whole, and what rights itself pass unmentioned.
const SETTLE: Duration = Duration::from_secs(2);
const BETWEEN_NOTIFICATIONS: Duration = Duration::from_secs(30);
const LINES: usize = 3;

pub async fn follow(handle: AppHandle, app: App) {
    let mut changes = app.changes();
    let mut told = Told::default();
    loop {
        sleep(SETTLE).await;
        match look(&handle, &mut told).await {
            Ok(Some(news)) => {
                show(&handle, &news);
                sleep(BETWEEN_NOTIFICATIONS).await;
            }
            Ok(None) => {}
            Err(error) => tracing::debug!(%error, "could not look for what needs the owner"),
        }
        changes.next().await;
    }
}

async fn look(handle: &AppHandle, told: &mut Told) -> Result<Option<String>> {
    let status = call(handle, GetStatus {}).await?;
    let news = if status.signed_in {
        told.news(&call(handle, ListAttention {}).await?)
    } else {
        (status.attention as usize > told.count).then(|| "Sign in to see what it is.".to_owned())
    };
    told.count = status.attention as usize;
    let watching =
        || window::get(handle).is_some_and(|window| window.is_focused().unwrap_or(false));
    Ok(news.filter(|_| status.notifications && !watching()))
}

fn show(handle: &AppHandle, news: &str) {
    // Linux daemons read the body as markup, and a message can quote an agent's error.
    let body = if cfg!(target_os = "linux") {
        news.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        news.to_owned()
    };
    let notification = handle.notification().builder().title("Switchboard needs you").body(body);
    if let Err(error) = notification.show() {
        tracing::warn!(%error, "could not show a notification");
    }
}

#[derive(Default)]
struct Told {
    causes: HashSet<Cause>,
    count: usize,
}

impl Told {
    /// What has not been told since it last began.
    fn news(&mut self, attention: &[Attention]) -> Option<String> {
        let fresh = attention.iter().filter(|item| !self.causes.contains(&item.cause.uncounted()));
        let mut lines: Vec<String> = fresh.map(|item| item.message.clone()).collect();
        self.causes = attention.iter().map(|item| item.cause.uncounted()).collect();
        if lines.len() > LINES {
            let rest = lines.split_off(LINES - 1);
            lines.push(format!("And {} more.", rest.len()));
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failed(queue: &str, count: u64) -> Attention {
        let cause = Cause::Failed { queue: queue.parse().unwrap(), count };
        Attention { message: format!("{count} failed in {queue}."), cause }
    }

    #[test]
    fn a_problem_is_told_once_and_again_after_it_has_cleared() {
        let mut told = Told::default();
        assert_eq!(told.news(&[failed("a", 1)]).unwrap(), "1 failed in a.");
        assert_eq!(told.news(&[failed("a", 2)]), None);
        assert_eq!(told.news(&[]), None);
        assert_eq!(told.news(&[failed("a", 1)]).unwrap(), "1 failed in a.");
    }

    #[test]
    fn a_burst_is_summed_up() {
        let burst = ["a", "b", "c", "d", "e"].map(|queue| failed(queue, 1));
        let news = Told::default().news(&burst).unwrap();
        assert_eq!(news, "1 failed in a.\n1 failed in b.\nAnd 3 more.");
    }
}
