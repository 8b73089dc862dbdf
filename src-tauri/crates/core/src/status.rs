//! How things stand, in the words that the tray, the window and the CLI all show.

use switchboard_api::*;

use crate::{App, Handle, Permit, lan, queue::QueueState};

impl Handle for GetStatus {
    async fn handle(self, app: &App, _: Permit) -> Result<Status> {
        app.session.resumed().await;
        let queues = app.queues.all();
        let total = |count: fn(&QueueState) -> u32| {
            queues.iter().map(|queue| u64::from(count(queue))).sum()
        };
        let (pending, claimed, held) =
            (total(|queue| queue.pending), total(|queue| queue.claimed), total(|queue| queue.held));
        let attention = app.attention().len() as u32;
        let all_paused = !queues.is_empty() && queues.iter().all(|queue| queue.paused);
        let (level, word) = match () {
            () if app.draining.is_cancelled() => (Level::Stopped, "Quitting"),
            () if all_paused => (Level::Stopped, "Paused"),
            () if attention > 0 => (Level::Attention, "Needs you"),
            () if pending + claimed > 0 => (Level::Working, "Working"),
            () => (Level::Idle, "Idle"),
        };
        let counts = [(claimed, "running"), (pending, "waiting"), (held, "held")];
        let counts = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(" · {count} {what}"));
        Ok(Status {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            url: app.url().to_owned(),
            home: app.home().path().display().to_string(),
            ingress: if app.ingress_enabled() {
                IngressState::Enabled
            } else {
                IngressState::Disabled
            },
            owner: app.owner(),
            signed_in: app.signed_in(),
            secrets: app.secret_storage().await,
            lan: lan::current(app),
            approvals: app.config.approvals,
            level,
            headline: std::iter::once(word.to_owned()).chain(counts).collect(),
            pending,
            claimed,
            held,
            attention,
            all_paused,
            notifications: app.settings().await.unwrap_or_default().notifications,
        })
    }
}
