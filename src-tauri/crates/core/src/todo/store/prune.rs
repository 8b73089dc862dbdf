//! SQL for deleting ended todos.

use sqlx::{SqliteConnection, SqlitePool, types::Json};
use switchboard_api::{Result, Timestamp, TodoId};

/// Each with its size. One that links an unfinished todo to its family stays.
pub(crate) async fn ended_by(
    pool: &SqlitePool,
    cutoff: Timestamp,
    after: TodoId,
    limit: u32,
) -> Result<Vec<(TodoId, i64)>> {
    let sql = "SELECT id, octet_length(text) + coalesce((SELECT sum(octet_length(reply)) FROM attempts WHERE todo_id = id), 0) \
        FROM todos CROSS JOIN messages ON todo_id = id WHERE id > ? AND finished_at <= ? \
        AND NOT (has_children AND EXISTS (SELECT 1 FROM todos AS kin \
            WHERE kin.root_id = coalesce(todos.root_id, todos.id) AND kin.finished_at IS NULL)) \
        ORDER BY id LIMIT ?";
    Ok(sqlx::query_as(sql).bind(after).bind(cutoff).bind(limit).fetch_all(pool).await?)
}

pub(crate) async fn count_ended_by(pool: &SqlitePool, cutoff: Timestamp) -> Result<u64> {
    Ok(sqlx::query_scalar("SELECT count(*) FROM todos WHERE finished_at <= ?")
        .bind(cutoff)
        .fetch_one(pool)
        .await?)
}

pub(crate) async fn delete(connection: &mut SqliteConnection, ids: &[TodoId]) -> Result<()> {
    let sql = "DELETE FROM search WHERE rowid IN (SELECT value FROM json_each(?1)); \
        DELETE FROM attempts WHERE todo_id IN (SELECT value FROM json_each(?1)); \
        DELETE FROM messages WHERE todo_id IN (SELECT value FROM json_each(?1)); \
        DELETE FROM todos WHERE id IN (SELECT value FROM json_each(?1))";
    sqlx::query(sql).bind(super::id_list(ids)).execute(connection).await?;
    Ok(())
}

/// Audit entries about todos that are gone.
pub(crate) async fn orphaned_entries(
    pool: &SqlitePool,
    after: i64,
    limit: u32,
) -> Result<Vec<i64>> {
    let sql = "SELECT seq FROM audit WHERE seq > ? AND todo_id IS NOT NULL \
        AND NOT EXISTS (SELECT 1 FROM todos WHERE id = todo_id) ORDER BY seq LIMIT ?";
    Ok(sqlx::query_scalar(sql).bind(after).bind(limit).fetch_all(pool).await?)
}

pub(crate) async fn delete_entries(
    connection: &mut SqliteConnection,
    seqs: Vec<i64>,
) -> Result<()> {
    let sql = "DELETE FROM audit WHERE seq IN (SELECT value FROM json_each(?))";
    sqlx::query(sql).bind(Json(seqs)).execute(connection).await?;
    Ok(())
}
