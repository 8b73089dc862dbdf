//! SQL for agents and grants.

use std::sync::Arc;

use serde::{Deserialize, Deserializer};
use sqlx::{SqliteExecutor, types::Json};
use switchboard_api::{Name, Result, Timestamp};

use super::{End, Grant, Life, Terms};
use crate::{App, Permit, credential::Digest, db::Tx};

#[derive(Deserialize)]
pub(super) struct Row {
    pub id: i64,
    pub lineage: i64,
    pub name: Name,
    pub terms: Terms,
    pub digest: Digest,
    pub prefix: String,
    pub rate: Option<u32>,
    #[serde(with = "Millis")]
    pub created_at: Timestamp,
    #[serde(deserialize_with = "millis")]
    pub expires_at: Option<Timestamp>,
    pub life: Life,
}

#[derive(Deserialize)]
#[serde(remote = "Timestamp")]
struct Millis(i64);

pub(super) fn millis<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<Timestamp>, D::Error> {
    Ok(Option::deserialize(stored)?.map(Timestamp))
}

/// Grants come as one value, in the order of [`Row`]'s fields, since fetching them a row at a time
/// would be most of a start.
macro_rules! select_grants {
    () => {
        "SELECT json_group_array(json_array(id, lineage, name, json(terms), digest, prefix, rate, \
         created_at, expires_at, json_array(ending, ended_at, json(iif(settled, 'true', 'false')), last_used_at, client))) \
         FROM grants"
    };
}

pub(crate) const BY_DIGEST: &str = concat!(select_grants!(), " WHERE digest = ?");

/// A token from the environment counts only while the environment names it, or once it is revoked.
pub(crate) async fn load(app: &App) -> Result<()> {
    let Json::<Vec<Row>>(rows) =
        sqlx::query_scalar(select_grants!()).fetch_one(&app.store.readers).await?;
    let grants = rows.into_iter().map(|row| Arc::new(Grant::new(row)));
    app.grants.update(grants.filter(|grant| {
        grant.over.is_cancelled() || !grant.sender().is_some_and(|terms| terms.from_environment)
    }));
    Ok(())
}

pub(super) async fn by_digest(tx: &mut Tx, digest: Digest) -> Result<Option<Row>> {
    let Json::<Vec<Row>>(mut rows) =
        sqlx::query_scalar(BY_DIGEST).bind(digest.hex()).fetch_one(tx.sql().await?).await?;
    Ok(rows.pop())
}

/// Only a token from the environment is ever saved twice, when what it is given there changes.
pub(super) async fn save(tx: &mut Tx, row: &Row) -> Result<()> {
    let sql = "INSERT INTO grants (id, lineage, name, terms, digest, prefix, rate, created_at, expires_at) \
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name, terms = excluded.terms";
    let query = sqlx::query(sql)
        .bind(row.id)
        .bind(row.lineage)
        .bind(&row.name)
        .bind(Json(&row.terms))
        .bind(row.digest.hex());
    query
        .bind(&row.prefix)
        .bind(row.rate)
        .bind(row.created_at)
        .bind(row.expires_at)
        .execute(tx.sql().await?)
        .await?;
    Ok(())
}

/// False if the store already had this ending.
pub(super) async fn save_ending(tx: &mut Tx, id: i64, ending: End, settled: bool) -> Result<bool> {
    let sql = "UPDATE grants SET ending = ?2, ended_at = coalesce(ended_at, ?3), settled = ?4 WHERE id = ?1 AND ending IS NOT ?2";
    let query = sqlx::query(sql).bind(id).bind(ending).bind(tx.now).bind(settled);
    Ok(query.execute(tx.sql().await?).await?.rows_affected() > 0)
}

pub(super) async fn save_settled(tx: &mut Tx, ids: Vec<i64>) -> Result<()> {
    let sql = "UPDATE grants SET settled = 1 WHERE id IN (SELECT value FROM json_each(?))";
    sqlx::query(sql).bind(Json(ids)).execute(tx.sql().await?).await?;
    Ok(())
}

/// Last use is saved now and then, since a synced write for each request would halve the speed.
pub(crate) async fn save_usage(app: &App) -> Result<()> {
    let usage = |grant: &Arc<Grant>| {
        let mut life = grant.life.lock();
        std::mem::take(&mut life.usage_unsaved)
            .then(|| (grant.id, life.last_used_at.map(|at| at.0), life.client.clone()))
    };
    let used: Vec<_> = app.grants.all().iter().filter_map(usage).collect();
    if used.is_empty() {
        return Ok(());
    }
    app.write(&Permit::system(), move |tx| {
        Box::pin(async move {
            let sql = "UPDATE grants SET last_used_at = used.value ->> 1, client = used.value ->> 2 \
                FROM json_each(?) AS used WHERE grants.id = used.value ->> 0";
            sqlx::query(sql).bind(Json(used)).execute(tx.sql().await?).await?;
            Ok(())
        })
    })
    .await
}

/// False if it was already registered.
pub(super) async fn add_agent(tx: &mut Tx, name: &Name) -> Result<bool> {
    let query = sqlx::query("INSERT OR IGNORE INTO agents (name, created_at) VALUES (?, ?)")
        .bind(name)
        .bind(tx.now);
    Ok(query.execute(tx.sql().await?).await?.rows_affected() > 0)
}

/// When it was registered, if it was.
pub(super) async fn remove_agent(tx: &mut Tx, name: &Name) -> Result<Option<Timestamp>> {
    let query =
        sqlx::query_scalar("DELETE FROM agents WHERE name = ? RETURNING created_at").bind(name);
    Ok(query.fetch_all(tx.sql().await?).await?.pop())
}

pub(super) async fn agents(executor: impl SqliteExecutor<'_>) -> Result<Vec<(Name, Timestamp)>> {
    Ok(sqlx::query_as("SELECT name, created_at FROM agents ORDER BY name")
        .fetch_all(executor)
        .await?)
}
