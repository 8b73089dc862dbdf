//! SQL for launchers.

use sqlx::{SqlitePool, types::Json};
use switchboard_api::Result;
use switchboard_worker::{Plan, Tally};

use crate::db::Tx;

pub(super) async fn live(pool: &SqlitePool) -> Result<Vec<(i64, Json<Plan>, Json<Tally>)>> {
    let sql = "SELECT grant_id, plan, tally FROM launchers JOIN grants ON grants.id = grant_id \
        WHERE ending IS NULL";
    Ok(sqlx::query_as(sql).fetch_all(pool).await?)
}

pub(super) async fn add(tx: &mut Tx, grant: i64, plan: &Plan) -> Result<()> {
    let sql = "INSERT INTO launchers (grant_id, plan, tally) VALUES (?, ?, '{}')";
    sqlx::query(sql).bind(grant).bind(Json(plan)).execute(tx.sql().await?).await?;
    Ok(())
}

pub(super) async fn save_tally(tx: &mut Tx, grant: i64, tally: Tally) -> Result<()> {
    let sql = "UPDATE launchers SET tally = ? WHERE grant_id = ?";
    sqlx::query(sql).bind(Json(tally)).bind(grant).execute(tx.sql().await?).await?;
    Ok(())
}
