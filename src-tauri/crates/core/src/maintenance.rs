//! Upkeep: the work that time brings, not a caller.

use std::{collections::HashSet, time::Duration};

use switchboard_api::{Cause, Lifetime, Result, Topic};
use tokio::time::{Instant, sleep};

use crate::{App, Permit, activity, grant, todo};

const TICK: Duration = Duration::from_millis(500);
const NOTICES: Duration = Duration::from_secs(5);
const USAGE: Duration = Duration::from_secs(60);
const RETENTION: Duration = Duration::from_secs(3600);
/// With no caller's write for this long, derived tables catch up.
const QUIET: Duration = Duration::from_millis(250);
/// Late enough not to slow the start.
const PAGE_CHECK_AFTER: Duration = Duration::from_secs(120);

impl App {
    /// Acts on every deadline that the clock has passed. Tests call it after moving theirs.
    pub async fn tick(&self) -> Result<()> {
        self.expire_approvals();
        let settled = grant::settle_overdue(self).await;
        self.expire_session().await;
        let sweep = || {
            self.change(&Permit::system(), |tx| {
                tx.watchers.sweep();
                tx.claimants.sweep();
                Ok(tx.is_behind())
            })
        };
        while sweep().await? {}
        settled
    }

    /// Prunes what the retention setting no longer keeps.
    pub async fn apply_retention(&self) -> Result<()> {
        if let Lifetime::Seconds(kept) = self.settings().await?.retention {
            todo::prune(self, &Permit::system(), kept.into()).await?;
        }
        activity::forget_old(self).await
    }
}

pub(crate) async fn run(app: App) {
    let upkeep = async {
        tokio::join!(
            repeat(TICK, TICK, || app.tick()),
            repeat(NOTICES, NOTICES, || app.probe_store()),
            repeat(USAGE, USAGE, || grant::save_usage(&app)),
            repeat(USAGE, RETENTION, || app.apply_retention()),
            give_notice(&app),
            derive(&app),
            async {
                sleep(PAGE_CHECK_AFTER).await;
                let _ = app.check_store().await;
            },
        )
    };
    app.closing.run_until_cancelled(upkeep).await;
}

/// A failure is the store's, which reports its own trouble. The next round tries again.
async fn repeat<F: Future<Output = Result<()>>>(
    first: Duration,
    period: Duration,
    work: impl Fn() -> F,
) {
    sleep(first).await;
    loop {
        let _ = work().await;
        sleep(period).await;
    }
}

/// Logs each new thing that needs the owner, and has the window look again: some come with time alone.
async fn give_notice(app: &App) {
    let mut known = HashSet::new();
    loop {
        let mut current = HashSet::new();
        for attention in app.attention() {
            let cause = attention.cause.uncounted();
            if !known.contains(&cause) && cause != Cause::Storage {
                tracing::warn!("{}", attention.message);
            }
            current.insert(cause);
        }
        if current != known {
            app.announce(Topic::Queues);
        }
        known = current;
        sleep(NOTICES).await;
    }
}

/// Keeps the search index and the activity counts up, in moments when no caller would wait on it.
async fn derive(app: &App) {
    /// Under load that never lets up, one step is still taken this often.
    const LONGEST_DELAY: Duration = Duration::from_secs(2);
    let mut changes = app.changes();
    loop {
        for feed in [activity::FEED, todo::search::FEED] {
            let Ok(Some(goal)) = feed.backlog(app).await else { continue };
            let mut traffic = None;
            loop {
                let deadline = Instant::now() + LONGEST_DELAY;
                while traffic.replace(app.store.traffic()) != traffic && Instant::now() < deadline {
                    sleep(QUIET).await;
                }
                if feed.step(app, goal).await.unwrap_or(true) {
                    break;
                }
            }
        }
        while !changes.next().await.contains(&Topic::Todos) {}
        sleep(QUIET).await;
    }
}
