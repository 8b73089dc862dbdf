//! Listing todos. Each query reads one page's worth of an index, however large the store.

use std::collections::HashMap;

use sqlx::{SqlitePool, types::Json};
use switchboard_api::{Holding, Name, Result, TodoId, TodoStatus};

use crate::todo::Record;

#[derive(sqlx::FromRow)]
pub(crate) struct Listed {
    #[sqlx(flatten)]
    pub todo: Record,
    pub title: String,
}

pub(crate) struct Page {
    pub before: TodoId,
    pub limit: u32,
}

/// Which todos a list may show.
pub(crate) struct Filter {
    /// Absent for every queue.
    pub queues: Option<Vec<Name>>,
    pub status: Option<TodoStatus>,
}

pub(crate) const NEWEST: &str = "SELECT todos.*, title FROM todos CROSS JOIN messages ON todo_id = id \
    WHERE id < ? ORDER BY id DESC LIMIT +?";
/// The newest few of each (queue, status) pair within a range of ids, merged.
pub(crate) const NEWEST_OF: &str = "SELECT found.id FROM json_each(?1) AS pair \
    CROSS JOIN todos AS found ON found.id IN ( \
        SELECT id FROM todos WHERE queue = pair.value ->> 0 AND status = pair.value ->> 1 \
        AND id >= ?2 AND id < ?3 ORDER BY id DESC LIMIT +?4) \
    ORDER BY found.id DESC LIMIT +?5";
pub(crate) const LISTED: &str = "SELECT todos.*, title FROM json_each(?) AS wanted \
    CROSS JOIN todos ON todos.id = wanted.value CROSS JOIN messages ON todo_id = todos.id";
pub(crate) const IN_THREAD: &str = "SELECT todos.*, title FROM todos INDEXED BY todos_by_thread \
    CROSS JOIN messages ON todo_id = id WHERE queue = ?1 AND thread = ?2 AND id < ?3 \
    AND (?4 IS NULL OR status = ?4) ORDER BY id DESC LIMIT +?5";
pub(crate) const IDS_WITH_STATUS: &str =
    "SELECT id FROM todos WHERE queue = ? AND status = ? ORDER BY id";
pub(crate) const PENDING_FROM: &str = "SELECT id FROM queues CROSS JOIN todos INDEXED BY todos_by_status \
    ON queue = name AND status = 'pending' AND id > ?1 WHERE queues.pending > 0 \
    AND submitter IN (SELECT value FROM json_each(?2))";

pub(crate) async fn newest(pool: &SqlitePool, page: Page) -> Result<Vec<Listed>> {
    Ok(sqlx::query_as(NEWEST).bind(page.before).bind(page.limit).fetch_all(pool).await?)
}

pub(crate) async fn newest_of(
    pool: &SqlitePool,
    pairs: Vec<(Name, TodoStatus)>,
    page: Page,
) -> Result<Vec<Listed>> {
    let newest = |from: TodoId, each: u32| {
        let query = sqlx::query_scalar(NEWEST_OF).bind(Json(&pairs)).bind(from).bind(page.before);
        query.bind(each).bind(page.limit).fetch_all(pool)
    };
    // A few from each pair show how far back the page can reach, so no pair is read past that.
    let share = page.limit.div_ceil(pairs.len().max(1) as u32);
    let mut ids: Vec<TodoId> = newest(TodoId(0), share).await?;
    if share < page.limit {
        let oldest = ids.get(page.limit as usize - 1).copied();
        ids = newest(oldest.unwrap_or(TodoId(0)), page.limit).await?;
    }
    Ok(sqlx::query_as(LISTED).bind(super::id_list(&ids)).fetch_all(pool).await?)
}

pub(crate) async fn in_thread(
    pool: &SqlitePool,
    (queue, thread): (&Name, &str),
    status: Option<TodoStatus>,
    page: Page,
) -> Result<Vec<Listed>> {
    let query = sqlx::query_as(IN_THREAD).bind(queue).bind(thread).bind(page.before).bind(status);
    Ok(query.bind(page.limit).fetch_all(pool).await?)
}

/// Oldest first.
pub(crate) async fn ids_with_status(
    pool: &SqlitePool,
    queue: &Name,
    status: TodoStatus,
) -> Result<Vec<TodoId>> {
    Ok(sqlx::query_scalar(IDS_WITH_STATUS).bind(queue).bind(status).fetch_all(pool).await?)
}

/// The pending todos that these grants submitted. A grant is older than all that it submits.
pub(crate) async fn pending_from(pool: &SqlitePool, lineages: &[i64]) -> Result<Vec<TodoId>> {
    let query = sqlx::query_scalar(PENDING_FROM).bind(lineages.iter().min().copied());
    Ok(query.bind(Json(lineages)).fetch_all(pool).await?)
}

/// How many todos each endpoint holds.
pub(crate) async fn leases_by_holder(pool: &SqlitePool) -> Result<HashMap<i64, u32>> {
    let sql = "SELECT holder, count(*) FROM queues CROSS JOIN todos ON queue = name AND status = 'claimed' \
        WHERE queues.claimed > 0 GROUP BY holder";
    Ok(sqlx::query_as(sql).fetch_all(pool).await?.into_iter().collect())
}

pub(crate) async fn holdings(pool: &SqlitePool) -> Result<Vec<Holding>> {
    let sql = "SELECT queue, agent, count(*) AS count FROM queues CROSS JOIN todos ON queue = name AND status = 'claimed' \
        WHERE queues.claimed > 0 GROUP BY queue, agent";
    Ok(sqlx::query_as(sql).fetch_all(pool).await?)
}

/// Oldest first.
pub(crate) async fn failed_from_revoked(pool: &SqlitePool, queue: &Name) -> Result<Vec<TodoId>> {
    let sql = "SELECT id FROM todos WHERE queue = ? AND status = 'failed' \
        AND submitter IN (SELECT lineage FROM grants WHERE ending = 'revoked') ORDER BY id";
    Ok(sqlx::query_scalar(sql).bind(queue).fetch_all(pool).await?)
}
