//! SQL for the activity counts. Minutes are counted from 1970.

use sqlx::{SqliteConnection, SqlitePool};
use switchboard_api::{Bucket, Inflow, Result};

/// Adds the audit entries in this range to their minutes.
pub(super) async fn count(connection: &mut SqliteConnection, after: i64, until: i64) -> Result<()> {
    let sql = "INSERT INTO activity (minute, queue, user_id, received, completed, failed, started, waited_ms) \
        SELECT at / 60000, queue, user_id, sum(action = 'todo.dispatch'), sum(action = 'todo.complete'), \
            sum(detail = 'failed' AND action IN ('todo.fail', 'todo.release', 'todo.lapse', 'todo.expire')), \
            count(started_at), coalesce(sum(max(started_at - received_at, 0)), 0) \
        FROM audit CROSS JOIN todos ON id = audit.todo_id \
        LEFT JOIN attempts ON action = 'todo.claim' AND attempts.todo_id = id AND number = 1 AND started_at = at \
        WHERE seq > ? AND seq <= ? GROUP BY 1, 2, 3 \
        ON CONFLICT DO UPDATE SET received = received + excluded.received, \
            completed = completed + excluded.completed, failed = failed + excluded.failed, \
            started = started + excluded.started, waited_ms = waited_ms + excluded.waited_ms";
    sqlx::query(sql).bind(after).bind(until).execute(connection).await?;
    Ok(())
}

pub(super) async fn buckets(pool: &SqlitePool, first: i64, size: i64) -> Result<Vec<Bucket>> {
    let sql = "SELECT minute / ?2 * ?2 * 60000 AS start, sum(received) AS received, sum(completed) AS completed, \
        sum(failed) AS failed, total(waited_ms) / sum(started) AS wait_ms FROM activity WHERE minute >= ?1 GROUP BY 1";
    Ok(sqlx::query_as(sql).bind(first).bind(size).fetch_all(pool).await?)
}

pub(super) async fn inflows(pool: &SqlitePool, first: i64) -> Result<Vec<Inflow>> {
    let sql = "SELECT user_id, queue, sum(received) AS count, max(minute) * 60000 AS last_at FROM activity \
        WHERE minute >= ? AND received > 0 GROUP BY user_id, queue";
    Ok(sqlx::query_as(sql).bind(first).fetch_all(pool).await?)
}

pub(super) async fn forget(connection: &mut SqliteConnection, before: i64) -> Result<()> {
    sqlx::query("DELETE FROM activity WHERE minute < ?").bind(before).execute(connection).await?;
    Ok(())
}
