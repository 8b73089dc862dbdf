//! SQL for connected clients.

use sqlx::SqlitePool;
use switchboard_api::{ClientKind, Result};

use crate::db::Tx;

/// Its file, and the lineage of its endpoint.
pub(super) async fn get(pool: &SqlitePool, client: ClientKind) -> Result<Option<(String, i64)>> {
    let query = sqlx::query_as("SELECT path, lineage FROM clients WHERE kind = ?");
    Ok(query.bind(client.to_string()).fetch_optional(pool).await?)
}

pub(super) async fn save(tx: &mut Tx, client: ClientKind, path: &str, lineage: i64) -> Result<()> {
    let query =
        sqlx::query("INSERT OR REPLACE INTO clients (kind, path, lineage) VALUES (?, ?, ?)");
    query.bind(client.to_string()).bind(path).bind(lineage).execute(tx.sql().await?).await?;
    Ok(())
}

pub(super) async fn delete(tx: &mut Tx, client: ClientKind) -> Result<()> {
    let query = sqlx::query("DELETE FROM clients WHERE kind = ?");
    query.bind(client.to_string()).execute(tx.sql().await?).await?;
    Ok(())
}
