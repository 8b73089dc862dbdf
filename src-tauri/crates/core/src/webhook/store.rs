//! SQL for webhooks and their deliveries.

use sqlx::{SqlitePool, types::Json};
use switchboard_api::{Delivery, Result, Timestamp, TodoId, limits::*};

use super::rules::Rules;
use crate::db::Tx;

const REMEMBERED_SECONDS: u64 = 30 * DAY;

/// Digests by which a delivery is known again. Either one is enough.
pub(super) struct Marks {
    pub id: Option<Vec<u8>>,
    pub body: Option<Vec<u8>>,
}

/// Each webhook's grant id, the name of its secret, and its rules.
pub(super) async fn all(pool: &SqlitePool) -> Result<Vec<(i64, String, Json<Rules>)>> {
    Ok(sqlx::query_as("SELECT grant_id, secret_name, rules FROM webhooks").fetch_all(pool).await?)
}

pub(super) async fn insert(tx: &mut Tx, id: i64, secret_name: &str, rules: &Rules) -> Result<()> {
    let query = sqlx::query("INSERT INTO webhooks (grant_id, secret_name, rules) VALUES (?, ?, ?)");
    query.bind(id).bind(secret_name).bind(Json(rules)).execute(tx.sql().await?).await?;
    Ok(())
}

pub(super) async fn delete(tx: &mut Tx, id: i64) -> Result<()> {
    for sql in
        ["DELETE FROM webhooks WHERE grant_id = ?", "DELETE FROM deliveries WHERE grant_id = ?"]
    {
        sqlx::query(sql).bind(id).execute(tx.sql().await?).await?;
    }
    Ok(())
}

/// The todo that this delivery made when it first came.
pub(super) async fn earlier(tx: &mut Tx, id: i64, marks: &Marks) -> Result<Option<TodoId>> {
    // The plus signs keep the search on the two digests, and off the index by time.
    let sql = "SELECT todo_id FROM deliveries WHERE (id_digest = ? OR body_digest = ?) \
        AND +grant_id = ? AND +at >= ? LIMIT 1";
    let query = sqlx::query_scalar(sql).bind(&marks.id).bind(&marks.body).bind(id);
    let query = query.bind(tx.now.before_seconds(REMEMBERED_SECONDS));
    Ok(query.fetch_optional(tx.sql().await?).await?)
}

/// Also forgets the deliveries that are too old to be repeated.
pub(super) async fn remember(
    tx: &mut Tx,
    id: i64,
    marks: &Marks,
    delivery: &Delivery,
) -> Result<()> {
    let forget = sqlx::query("DELETE FROM deliveries WHERE grant_id = ? AND at < ?").bind(id);
    forget.bind(tx.now.before_seconds(REMEMBERED_SECONDS)).execute(tx.sql().await?).await?;
    // The id of a pruned todo can come again if the clock is set back.
    let sql = "INSERT OR REPLACE INTO deliveries (todo_id, grant_id, at, id_digest, body_digest, event, actor) \
        VALUES (?, ?, ?, ?, ?, ?, ?)";
    let query = sqlx::query(sql).bind(delivery.todo_id).bind(id).bind(delivery.at);
    let query = query.bind(&marks.id).bind(&marks.body).bind(&delivery.event).bind(&delivery.actor);
    query.execute(tx.sql().await?).await?;
    Ok(())
}

pub(super) async fn latest(pool: &SqlitePool, id: i64) -> Result<Vec<Delivery>> {
    let sql = "SELECT at, event, actor, todo_id FROM deliveries WHERE grant_id = ? \
        ORDER BY at DESC, todo_id DESC LIMIT ?";
    let rows: Vec<(Timestamp, String, Option<String>, TodoId)> =
        sqlx::query_as(sql).bind(id).bind(DEFAULT_PAGE).fetch_all(pool).await?;
    Ok(rows
        .into_iter()
        .map(|(at, event, actor, todo_id)| Delivery { at, event, actor, todo_id })
        .collect())
}
