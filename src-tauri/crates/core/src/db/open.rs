//! Opening the store. A file that this build cannot vouch for is left exactly as it was.

use std::{fmt::Display, path::Path};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};
use switchboard_api::{Error, Result, Topic, limits::MIB};
use switchboard_host::{Home, private};

use super::{Store, backup, writer};
use crate::App;

pub(super) static MIGRATOR: Migrator = sqlx::migrate!("../../../migrations");

/// Reading every page of a larger file would hold up the start, so it is checked a little later.
const CHECKED_AT_START_BYTES: u64 = 16 * MIB as u64;
const READERS: u32 = 4;
/// Each mix of batch sizes is a statement of its own.
const WRITER_STATEMENTS: usize = 192;

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .disable_statement_logging()
        .pragma("temp_store", "memory")
}

pub(super) fn read_options(path: &Path) -> SqliteConnectOptions {
    // A whole page of rows crosses from SQLite's thread without waiting for the task.
    options(path).read_only(true).row_buffer_size(1024)
}

pub(super) async fn connect_writer(path: &Path) -> sqlx::Result<SqliteConnection> {
    options(path)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // Without it, macOS leaves a synced commit in the drive's cache.
        .pragma("fullfsync", "on")
        .pragma("journal_size_limit", (16 * MIB).to_string())
        .statement_cache_capacity(WRITER_STATEMENTS)
        .row_buffer_size(1024)
        .connect()
        .await
}

impl Store {
    pub async fn open(home: &Home) -> Result<(Self, writer::Idle)> {
        let path = home.database();
        let applied = inspect(&path).await?;
        private::open(&path)
            .and_then(|_| private::sync_folder_of(&path))
            .map_err(|cause| unopened(&path, cause))?;
        let mut connection = connect_writer(&path).await.map_err(|cause| unopened(&path, cause))?;
        if applied < MIGRATOR.iter().count() {
            if applied > 0 {
                let copy =
                    home.path().join(format!("switchboard.before-migration-{}.db", applied + 1));
                // One that is already there is from an upgrade that failed or was rolled back.
                let _ = std::fs::remove_file(&copy);
                backup::copy(&path, &copy).await?;
            }
            MIGRATOR
                .run_direct(None, &mut connection, false)
                .await
                .map_err(|cause| unopened(&path, cause))?;
        }
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .connect_lazy_with(read_options(&path));
        let (writer, idle) = writer::new(connection);
        let store =
            Self { readers, writer, traffic: 0.into(), trouble: None.into(), damage: None.into() };
        Ok((store, idle))
    }
}

/// Reads the file without changing it, and says how many migrations it has had.
async fn inspect(path: &Path) -> Result<usize> {
    let bytes = std::fs::metadata(path).map_or(0, |file| file.len());
    if bytes == 0 {
        return Ok(0);
    }
    let unreadable = |cause: sqlx::Error| {
        if is_damage(&cause) { damaged(path, cause) } else { unopened(path, cause) }
    };
    let mut connection = read_options(path).connect().await.map_err(unreadable)?;
    let applied = applied_migrations(&mut connection).await.map_err(unreadable);
    let sound = match applied {
        Ok(_) if bytes <= CHECKED_AT_START_BYTES => check_pages(&mut connection, path).await,
        _ => Ok(()),
    };
    let _ = connection.close().await;
    sound?;
    let applied = applied?.ok_or_else(|| unopened(path, "it is another program's database"))?;
    let known = |(version, checksum): &(i64, Vec<u8>)| {
        MIGRATOR.iter().any(|ours| ours.version == *version && *ours.checksum == **checksum)
    };
    if applied.iter().all(known) {
        return Ok(applied.len());
    }
    Err(Error::failed(format!(
        "{} was written by a newer Switchboard, and has been left untouched. Install the newer version, or restore a backup made by this one.",
        path.display()
    )))
}

/// `None` for a database that is not ours.
async fn applied_migrations(
    connection: &mut SqliteConnection,
) -> sqlx::Result<Option<Vec<(i64, Vec<u8>)>>> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
            .fetch_all(&mut *connection)
            .await?;
    if !tables.iter().any(|table| table == "_sqlx_migrations") {
        return Ok(tables.is_empty().then(Vec::new));
    }
    sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations")
        .fetch_all(connection)
        .await
        .map(Some)
}

async fn check_pages(connection: &mut SqliteConnection, path: &Path) -> Result<()> {
    match sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(connection).await {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(verdict) => Err(damaged(path, verdict.lines().last().unwrap_or_default())),
        Err(cause) if is_damage(&cause) => Err(damaged(path, cause)),
        Err(cause) => Err(cause.into()),
    }
}

impl App {
    /// Reads every page of the store. Once damage is found, nothing more is written to the file.
    pub(crate) async fn check_store(&self) -> Result<()> {
        let path = self.home().database();
        // A connection of its own, so that neither readers nor quitting wait for it.
        let verdict = check_pages(&mut read_options(&path).connect().await?, &path).await;
        if let Err(error) = &verdict
            && error.code != switchboard_api::ErrorCode::Unavailable
        {
            tracing::error!("{error}");
            *self.store.damage.lock() = Some(error.message.clone());
            self.announce(Topic::Settings);
        }
        verdict
    }
}

fn is_damage(error: &sqlx::Error) -> bool {
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
    code.is_some_and(|code| matches!(code & 0xff, CORRUPT | NOT_A_DATABASE))
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::failed(format!(
        "{} is damaged ({cause}), and has been left untouched. Restore a backup in its place, or move it away to start afresh.",
        path.display()
    ))
}

fn unopened(path: &Path, cause: impl Display) -> Error {
    Error::failed(format!("{} cannot be opened: {cause}.", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_writer_syncs_every_commit_on_a_sqlite_without_the_wal_reset_bug() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("switchboard.db");
        private::open(&path).unwrap();
        let mut connection = connect_writer(&path).await.unwrap();
        let (journal, synchronous, version): (String, i64, String) = sqlx::query_as(
            "SELECT *, sqlite_version() FROM pragma_journal_mode, pragma_synchronous",
        )
        .fetch_one(&mut connection)
        .await
        .unwrap();
        assert_eq!((journal.as_str(), synchronous), ("wal", 2));
        let version: Vec<u32> = version.split('.').map(|part| part.parse().unwrap()).collect();
        assert!(version >= vec![3, 51, 3], "{version:?}");
    }
}
