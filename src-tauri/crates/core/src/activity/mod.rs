//! Throughput and waiting times, by the minute.

mod store;

use switchboard_api::*;

use crate::{App, Handle, Permit, audit::Feed, todo};

const ENTRIES_PER_STEP: i64 = 2_000;
const MINUTE_MS: i64 = 60_000;

pub(crate) const FEED: Feed = Feed {
    mark: "activity.counted",
    take_in: |tx, after, goal| {
        Box::pin(async move {
            let until = goal.min(after + ENTRIES_PER_STEP);
            store::count(tx.sql().await?, after, until).await.map(|()| until)
        })
    },
};

impl Handle for GetActivity {
    async fn handle(self, app: &App, _: Permit) -> Result<Activity> {
        // With a full disk, the minutes that are already counted are still worth showing.
        let _ = FEED.catch_up(app).await;
        let (size, pool) = (self.bucket_minutes.get(), &app.store.readers);
        let first = (app.now().0 / MINUTE_MS / size - self.buckets.get() + 1) * size;
        let counted = store::buckets(pool, first, size).await?;
        let bucket = |index: i64| {
            let start = Timestamp((first + index * size) * MINUTE_MS);
            let empty = Bucket { start, received: 0, completed: 0, failed: 0, wait_ms: None };
            counted.iter().find(|bucket| bucket.start == start).cloned().unwrap_or(empty)
        };
        Ok(Activity {
            buckets: (0..self.buckets.get()).map(bucket).collect(),
            inflows: store::inflows(pool, first).await?,
            holdings: todo::store::holdings(pool).await?,
        })
    }
}

/// The longest chart reaches back 200 days.
pub(crate) async fn forget_old(app: &App) -> Result<()> {
    let before = app.now().before_seconds(200 * limits::DAY).0 / MINUTE_MS;
    app.write(&Permit::system(), move |tx| {
        Box::pin(async move { store::forget(tx.sql().await?, before).await })
    })
    .await
}
