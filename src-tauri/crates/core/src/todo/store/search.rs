//! SQL for the full-text index.

use sqlx::{SqliteConnection, SqlitePool, types::Json};
use switchboard_api::{Result, TodoId};

use super::{Filter, Listed, Page};

pub(crate) const MATCHING: &str = "SELECT todos.*, title FROM search \
    CROSS JOIN todos ON id = search.rowid CROSS JOIN messages ON todo_id = id \
    WHERE search MATCH ?1 AND search.rowid < ?2 AND (?3 IS NULL OR status = ?3) \
    AND (?4 IS NULL OR queue IN (SELECT value FROM json_each(?4))) ORDER BY search.rowid DESC LIMIT +?5";

pub(crate) async fn matching(
    pool: &SqlitePool,
    query: &str,
    filter: &Filter,
    page: Page,
) -> Result<Vec<Listed>> {
    let query = sqlx::query_as(MATCHING).bind(query).bind(page.before).bind(filter.status);
    Ok(query.bind(filter.queues.as_ref().map(Json)).bind(page.limit).fetch_all(pool).await?)
}

/// For each audit entry in the range that gave a todo its text or its reply: the entry's number,
/// the todo and the size of both.
pub(crate) async fn texts_changed(
    connection: &mut SqliteConnection,
    after: i64,
    until: i64,
) -> Result<Vec<(i64, TodoId, i64)>> {
    let sql = "SELECT seq, id, octet_length(text) + coalesce(octet_length(reply), 0) FROM audit \
        CROSS JOIN todos ON id = audit.todo_id CROSS JOIN messages ON messages.todo_id = id \
        LEFT JOIN attempts ON attempts.todo_id = id AND number = claims \
        WHERE seq > ? AND seq <= ? AND action = iif(outcome = 'completed', 'todo.complete', 'todo.dispatch') \
        ORDER BY seq";
    Ok(sqlx::query_as(sql).bind(after).bind(until).fetch_all(connection).await?)
}

pub(crate) async fn texts(
    connection: &mut SqliteConnection,
    ids: &[TodoId],
) -> Result<Vec<(TodoId, String, String)>> {
    // Only a webhook's payload is longer, and indexing 25 MiB would hold up every write.
    let sql = "SELECT id, substr(text, 1, 1048576), coalesce(reply, '') FROM todos \
        CROSS JOIN messages ON messages.todo_id = id \
        LEFT JOIN attempts ON attempts.todo_id = id AND number = claims \
        WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id";
    Ok(sqlx::query_as(sql).bind(super::id_list(ids)).fetch_all(connection).await?)
}

pub(crate) async fn index(
    connection: &mut SqliteConnection,
    texts: Vec<(i64, String, String)>,
) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO search (rowid, text, reply) \
        SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)";
    sqlx::query(sql).bind(Json(texts)).execute(connection).await?;
    Ok(())
}
