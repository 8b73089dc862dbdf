//! Copying the store while it is in use.

use std::{fmt::Display, path::Path};

use sqlx::{ConnectOptions, Connection};
use switchboard_api::{BackedUp, Backup, Error, Result};
use switchboard_host::private;

use super::open::read_options;
use crate::{App, Handle, Permit};

impl Handle for Backup {
    async fn handle(self, app: &App, permit: Permit) -> Result<BackedUp> {
        let target = Path::new(&self.path);
        if !target.is_absolute() {
            return Err(Error::invalid("Give the backup's whole path."));
        }
        let bytes = copy(&app.home().database(), target).await?;
        // A full disk is a reason to take a backup elsewhere, so the copy stands without its record.
        let _ = app.note(&permit, "store.backup", self.path.clone()).await;
        Ok(BackedUp { path: self.path, bytes })
    }
}

/// Writes one consistent snapshot. The target appears whole or not at all, and is never replaced.
pub(super) async fn copy(database: &Path, target: &Path) -> Result<u64> {
    let failed = |cause: &(dyn Display + Sync)| {
        Error::failed(format!("The backup {} could not be written: {cause}.", target.display()))
    };
    if target.symlink_metadata().is_ok() {
        return Err(Error::conflict(format!(
            "{} already exists. Choose a new name.",
            target.display()
        )));
    }
    let staged = private::stage(target).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => failed(&"its folder does not exist"),
        kind => failed(&kind),
    })?;
    let mut connection = read_options(database).connect().await?;
    let copied =
        sqlx::query("VACUUM INTO ?").bind(staged.path().to_str()).execute(&mut connection).await;
    let _ = connection.close().await;
    copied.map_err(|cause| failed(&cause))?;
    let destination = target.to_owned();
    let finish = tokio::task::spawn_blocking(move || {
        staged.as_file().sync_all()?;
        let bytes = staged.persist_noclobber(&destination)?.metadata()?.len();
        private::sync_folder_of(&destination).map(|()| bytes)
    });
    finish.await.map_err(|cause| failed(&cause))?.map_err(|cause| failed(&cause))
}
