//! SQL for schedules.

use sqlx::{SqliteExecutor, SqlitePool};
use switchboard_api::{Error, Name, Result, Timestamp, TodoId, Topic};

use crate::db::Tx;

#[derive(Clone, sqlx::FromRow)]
pub(super) struct Row {
    pub id: i64,
    pub name: Name,
    pub cron: String,
    pub tz: Option<String>,
    pub channel: Name,
    pub text: String,
    /// None while it is paused.
    pub next_at: Option<Timestamp>,
    pub set_at: Timestamp,
    pub last_run: Option<TodoId>,
    pub skipped: u32,
}

pub(super) async fn all(pool: &SqlitePool) -> Result<Vec<Row>> {
    Ok(sqlx::query_as("SELECT * FROM schedules ORDER BY name").fetch_all(pool).await?)
}

pub(super) async fn find(executor: impl SqliteExecutor<'_>, name: &Name) -> Result<Option<Row>> {
    let query = sqlx::query_as("SELECT * FROM schedules WHERE name = ?").bind(name);
    Ok(query.fetch_optional(executor).await?)
}

pub(super) async fn get(executor: impl SqliteExecutor<'_>, name: &Name) -> Result<Row> {
    find(executor, name).await?.ok_or_else(|| {
        Error::not_found(format!(
            "There is no schedule {name}. `switchboard schedule list` shows them."
        ))
    })
}

/// Those that are due at `now`, or were last set after `implausible`.
pub(super) async fn due(
    pool: &SqlitePool,
    now: Timestamp,
    implausible: Timestamp,
) -> Result<Vec<Row>> {
    let sql = "SELECT * FROM schedules WHERE next_at <= ? OR (next_at IS NOT NULL AND set_at > ?) \
        ORDER BY next_at, id";
    Ok(sqlx::query_as(sql).bind(now).bind(implausible).fetch_all(pool).await?)
}

pub(super) async fn soonest(pool: &SqlitePool) -> Result<Option<Timestamp>> {
    Ok(sqlx::query_scalar("SELECT min(next_at) FROM schedules").fetch_one(pool).await?)
}

pub(super) async fn insert(tx: &mut Tx, row: &Row) -> Result<()> {
    let sql = "INSERT INTO schedules (id, name, cron, tz, channel, text, next_at, set_at, skipped) \
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)";
    let query = sqlx::query(sql).bind(row.id).bind(&row.name).bind(&row.cron).bind(&row.tz);
    let query = query.bind(&row.channel).bind(&row.text).bind(row.next_at).bind(row.set_at);
    query.execute(tx.sql().await?).await?;
    changed(tx);
    Ok(())
}

pub(super) async fn update(tx: &mut Tx, row: &Row) -> Result<()> {
    let sql =
        "UPDATE schedules SET next_at = ?, set_at = ?, last_run = ?, skipped = ? WHERE id = ?";
    let query = sqlx::query(sql).bind(row.next_at).bind(row.set_at).bind(row.last_run);
    query.bind(row.skipped).bind(row.id).execute(tx.sql().await?).await?;
    changed(tx);
    Ok(())
}

pub(super) async fn delete(tx: &mut Tx, id: i64) -> Result<()> {
    sqlx::query("DELETE FROM schedules WHERE id = ?").bind(id).execute(tx.sql().await?).await?;
    changed(tx);
    Ok(())
}

fn changed(tx: &mut Tx) {
    tx.announce(Topic::Sources);
    tx.after_commit(|app| app.schedules.changed.notify_one());
}
