//! Reading single todos and what belongs to them.

use std::ops::RangeInclusive;

use sqlx::{SqliteConnection, SqliteExecutor, types::Json};
use switchboard_api::{Attempt, Name, Result, Timestamp, TodoId, Turn, limits::EARLIER_TURNS};

use crate::{
    credential::Fingerprint,
    todo::{AttemptChange, Body, Record},
};

pub(crate) const READY: &str = "SELECT * FROM todos INDEXED BY todos_ready \
    WHERE queue = ? AND status = 'pending' AND blocked = 0 AND available_at IS NULL \
    ORDER BY priority DESC, id LIMIT +?";
pub(crate) const DUE: &str = "SELECT * FROM todos INDEXED BY todos_due \
    WHERE coalesce(available_at, expires_at) <= ? ORDER BY coalesce(available_at, expires_at) LIMIT +?";
pub(crate) const NEXT_DUE: &str = "SELECT coalesce(available_at, expires_at) FROM todos INDEXED BY todos_due \
    WHERE coalesce(available_at, expires_at) IS NOT NULL ORDER BY 1 LIMIT 1";
pub(crate) const FIRST_IN_LINE: &str = "SELECT id FROM todos INDEXED BY todos_in_line \
    WHERE queue = ? AND thread = ? AND (status = 'pending' OR status = 'claimed') ORDER BY position LIMIT 1";
pub(crate) const LAST_POSITION: &str = "SELECT max(position) FROM todos INDEXED BY todos_in_line \
    WHERE queue = ? AND thread = ? AND (status = 'pending' OR status = 'claimed')";
pub(crate) const EARLIER: &str = "SELECT messages.text, attempts.reply FROM todos INDEXED BY todos_turns \
    CROSS JOIN messages ON messages.todo_id = todos.id \
    CROSS JOIN attempts ON attempts.todo_id = todos.id AND attempts.number = todos.claims \
    WHERE queue = ? AND thread = ? AND user_id = ? AND status = 'completed' AND position < ? \
    ORDER BY position DESC LIMIT +?";
pub(crate) const FAMILY: &str = "SELECT id, parent_id FROM todos WHERE root_id = ? ORDER BY id";
pub(crate) const BY_KEY: &str =
    "SELECT todo_id, fingerprint FROM messages WHERE key = ? ORDER BY todo_id DESC LIMIT 1";
pub(crate) const ATTEMPTS: &str = "SELECT * FROM attempts WHERE todo_id = ? ORDER BY number";
pub(crate) const ATTEMPT_BY_LEASE: &str = "SELECT todo_id, number, agent, holder, lease_digest, started_at, \
    ended_at, outcome, led_to FROM attempts WHERE todo_id = ? AND lease_digest = ? AND holder = ?";

pub(crate) async fn record(
    executor: impl SqliteExecutor<'_>,
    id: TodoId,
) -> Result<Option<Record>> {
    Ok(sqlx::query_as("SELECT * FROM todos WHERE id = ?").bind(id).fetch_optional(executor).await?)
}

pub(crate) async fn records(
    connection: &mut SqliteConnection,
    ids: &[TodoId],
) -> Result<Vec<Record>> {
    let query =
        sqlx::query_as("SELECT todos.* FROM json_each(?) CROSS JOIN todos ON todos.id = value");
    Ok(query.bind(id_list(ids)).fetch_all(connection).await?)
}

pub(super) fn id_list(ids: &[TodoId]) -> Json<Vec<i64>> {
    Json(ids.iter().map(|id| id.0).collect())
}

/// At most two, which is enough to tell that a prefix is ambiguous.
pub(crate) async fn ids_within(
    executor: impl SqliteExecutor<'_>,
    ids: RangeInclusive<TodoId>,
) -> Result<Vec<TodoId>> {
    let query = sqlx::query_scalar("SELECT id FROM todos WHERE id BETWEEN ? AND ? LIMIT 2");
    Ok(query.bind(*ids.start()).bind(*ids.end()).fetch_all(executor).await?)
}

pub(crate) async fn body(executor: impl SqliteExecutor<'_>, id: TodoId) -> Result<Option<Body>> {
    Ok(sqlx::query_as("SELECT * FROM messages WHERE todo_id = ?")
        .bind(id)
        .fetch_optional(executor)
        .await?)
}

pub(crate) async fn schema(
    executor: impl SqliteExecutor<'_>,
    id: TodoId,
) -> Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT schema FROM messages WHERE todo_id = ?");
    Ok(query.bind(id).fetch_optional(executor).await?.flatten())
}

pub(crate) async fn ready(
    connection: &mut SqliteConnection,
    queue: &Name,
    limit: usize,
) -> Result<Vec<Record>> {
    Ok(sqlx::query_as(READY).bind(queue).bind(limit as i64).fetch_all(connection).await?)
}

/// Todos whose backoff is over or whose expiry has come, soonest first.
pub(crate) async fn due(
    connection: &mut SqliteConnection,
    now: Timestamp,
    limit: u32,
) -> Result<Vec<Record>> {
    Ok(sqlx::query_as(DUE).bind(now).bind(limit).fetch_all(connection).await?)
}

pub(crate) async fn next_due(connection: &mut SqliteConnection) -> Result<Option<Timestamp>> {
    Ok(sqlx::query_scalar(NEXT_DUE).fetch_optional(connection).await?)
}

/// Brings every backoff and expiry forward, so that each keeps the time it had left.
pub(crate) async fn shift_deadlines(
    connection: &mut SqliteConnection,
    milliseconds: i64,
) -> Result<()> {
    let sql = "UPDATE todos SET available_at = available_at - ?1, expires_at = expires_at - ?1 \
        WHERE id IN (SELECT id FROM todos WHERE coalesce(available_at, expires_at) IS NOT NULL)";
    sqlx::query(sql).bind(milliseconds).execute(connection).await?;
    Ok(())
}

/// The first unfinished todo in the thread of `todo`.
pub(crate) async fn first_in_line(
    executor: impl SqliteExecutor<'_>,
    todo: &Record,
) -> Result<Option<TodoId>> {
    let query = sqlx::query_scalar(FIRST_IN_LINE).bind(&todo.queue).bind(todo.thread.clone());
    Ok(query.fetch_optional(executor).await?)
}

pub(crate) async fn last_position(
    connection: &mut SqliteConnection,
    todo: &Record,
) -> Result<Option<i64>> {
    Ok(sqlx::query_scalar(LAST_POSITION)
        .bind(&todo.queue)
        .bind(todo.thread.clone())
        .fetch_one(connection)
        .await?)
}

/// Oldest first.
pub(crate) async fn earlier(executor: impl SqliteExecutor<'_>, todo: &Record) -> Result<Vec<Turn>> {
    let query = sqlx::query_as(EARLIER)
        .bind(&todo.queue)
        .bind(todo.thread.clone())
        .bind(todo.user_id.clone());
    let mut turns = query.bind(todo.position).bind(EARLIER_TURNS).fetch_all(executor).await?;
    turns.reverse();
    Ok(turns)
}

/// Every member but the root, oldest first, each with its parent.
pub(crate) async fn family(
    connection: &mut SqliteConnection,
    root: TodoId,
) -> Result<Vec<(TodoId, TodoId)>> {
    Ok(sqlx::query_as(FAMILY).bind(root).fetch_all(connection).await?)
}

pub(crate) async fn by_key(
    connection: &mut SqliteConnection,
    key: &str,
) -> Result<Option<(TodoId, Option<Fingerprint>)>> {
    Ok(sqlx::query_as(BY_KEY).bind(key).fetch_optional(connection).await?)
}

pub(crate) async fn attempts(
    executor: impl SqliteExecutor<'_>,
    id: TodoId,
) -> Result<Vec<Attempt>> {
    Ok(sqlx::query_as(ATTEMPTS).bind(id).fetch_all(executor).await?)
}

pub(crate) async fn attempt_by_lease(
    connection: &mut SqliteConnection,
    id: TodoId,
    digest: Fingerprint,
    holder: i64,
) -> Result<Option<AttemptChange>> {
    Ok(sqlx::query_as(ATTEMPT_BY_LEASE)
        .bind(id)
        .bind(digest)
        .bind(holder)
        .fetch_optional(connection)
        .await?)
}

pub(crate) async fn attempt_has_reply(
    connection: &mut SqliteConnection,
    attempt: &AttemptChange,
) -> Result<bool> {
    let query = sqlx::query_scalar(
        "SELECT reply IS NOT NULL FROM attempts WHERE todo_id = ? AND number = ?",
    );
    Ok(query.bind(attempt.todo_id).bind(attempt.number).fetch_one(connection).await?)
}
