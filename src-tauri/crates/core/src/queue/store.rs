//! SQL for queues.

use sqlx::SqliteConnection;
use switchboard_api::{Name, Result};

use super::{Ledger, QueueState};
use crate::db::{Script, Tx};

impl Ledger {
    pub async fn load(connection: &mut SqliteConnection) -> Result<Self> {
        let queues: Vec<QueueState> =
            sqlx::query_as("SELECT * FROM queues").fetch_all(connection).await?;
        let mut ledger = Self::default();
        ledger.queues.extend(queues.into_iter().map(|queue| (queue.name.clone(), queue)));
        Ok(ledger)
    }

    pub async fn write(&mut self, script: &mut Script<'_>) -> sqlx::Result<()> {
        let changed: Vec<_> =
            self.unwritten.iter().filter_map(|name| self.queues.get(name)).collect();
        self.unpublished.append(&mut self.unwritten);
        let head = "INSERT OR REPLACE INTO queues (name, paused, lease_seconds, max_attempts, backoff_seconds, \
            max_pending, held, pending, claimed, completed, failed, stopped_soft, stopped_hard, ready, \
            unseen_failures, waiting_since)";
        script
            .insert((head, ""), &changed, |row, queue| {
                row.add(queue.name.clone()).add(queue.paused).add(queue.lease_seconds);
                row.add(queue.max_attempts).add(queue.backoff_seconds).add(queue.max_pending);
                row.add(queue.held).add(queue.pending).add(queue.claimed);
                row.add(queue.completed).add(queue.failed).add(queue.stopped_soft);
                row.add(queue.stopped_hard).add(queue.ready).add(queue.unseen_failures);
                row.add(queue.waiting_since);
            })
            .await
    }
}

pub(super) async fn delete(tx: &mut Tx, name: &Name) -> Result<()> {
    sqlx::query("DELETE FROM queues WHERE name = ?").bind(name).execute(tx.sql().await?).await?;
    tx.queues.queues.remove(name);
    tx.queues.unpublished.insert(name.clone());
    Ok(())
}
