//! SQL for the audit record.

use sqlx::{SqliteConnection, SqliteExecutor};
use switchboard_api::{AuditEntry, Result, Timestamp};

use super::Journal;
use crate::{App, db::Script};

impl Journal {
    pub async fn write(&mut self, script: &mut Script<'_>) -> sqlx::Result<()> {
        let unwritten = &self.entries[self.written..];
        self.written = self.entries.len();
        let sql = ("INSERT OR ROLLBACK INTO audit (at, actor, owner, action, todo_id, detail)", "");
        script
            .insert(sql, unwritten, |row, entry| {
                row.add(entry.at).add(entry.actor.clone()).add(entry.owner.clone());
                row.add(entry.action).add(entry.todo_id).add(&*entry.detail);
            })
            .await
    }
}

pub(super) async fn list(
    app: &App,
    before: i64,
    limit: u32,
    without_todos: bool,
) -> Result<Vec<AuditEntry>> {
    let sql = if without_todos {
        "SELECT * FROM audit WHERE seq < ? AND todo_id IS NULL ORDER BY seq DESC LIMIT ?"
    } else {
        "SELECT * FROM audit WHERE seq < ? ORDER BY seq DESC LIMIT ?"
    };
    Ok(sqlx::query_as(sql).bind(before).bind(limit).fetch_all(&app.store.readers).await?)
}

/// When anything last happened.
pub(crate) async fn latest_time(connection: &mut SqliteConnection) -> Result<Option<Timestamp>> {
    Ok(sqlx::query_scalar("SELECT at FROM audit ORDER BY seq DESC LIMIT 1")
        .fetch_optional(connection)
        .await?)
}

pub(super) async fn latest_seq(executor: impl SqliteExecutor<'_>) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT coalesce(max(seq), 0) FROM audit").fetch_one(executor).await?)
}
