//! Small values, kept as JSON by key.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{SqliteExecutor, types::Json};
use switchboard_api::Result;

use crate::{App, db::Tx};

async fn read<T: DeserializeOwned + Send + Unpin + 'static>(
    executor: impl SqliteExecutor<'_>,
    key: &str,
) -> Result<Option<T>> {
    let query = sqlx::query_scalar::<_, Json<T>>("SELECT value FROM settings WHERE key = ?");
    Ok(query.bind(key).fetch_optional(executor).await?.map(|json| json.0))
}

impl App {
    pub(crate) async fn setting<T: DeserializeOwned + Send + Unpin + 'static>(
        &self,
        key: &str,
    ) -> Result<Option<T>> {
        read(&self.store.readers, key).await
    }
}

impl Tx {
    pub async fn setting<T: DeserializeOwned + Send + Unpin + 'static>(
        &mut self,
        key: &str,
    ) -> Result<Option<T>> {
        read(self.sql().await?, key).await
    }

    pub async fn put_setting(&mut self, key: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        let query = sqlx::query("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)");
        query.bind(key).bind(Json(value)).execute(self.sql().await?).await?;
        Ok(())
    }
}
