//! The data folder.

use std::{
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use switchboard_api::{Error, Result};

use crate::private;

#[derive(Debug, Clone)]
pub struct Home(PathBuf);

/// Held for as long as a server uses the folder. The OS frees it if the process dies.
#[derive(Debug)]
pub struct HomeLock(#[expect(dead_code, reason = "held only for its lock")] File);

impl Home {
    /// `$SWITCHBOARD_HOME`, else the platform's data folder.
    pub fn locate() -> Result<Self> {
        if let Some(path) = std::env::var_os("SWITCHBOARD_HOME").filter(|path| !path.is_empty()) {
            return Self::at(Path::new(&path));
        }
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|cause| {
            Error::failed(format!("No data folder was found ({cause}). Set SWITCHBOARD_HOME."))
        })?;
        // On Windows the data folder roams between machines, which SQLite's WAL cannot.
        let local = if cfg!(windows) { base.cache_dir() } else { base.data_dir() };
        Self::at(&local.join("switchboard"))
    }

    pub fn at(path: &Path) -> Result<Self> {
        std::path::absolute(path).map(Self).map_err(|cause| unusable(path, &cause))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn database(&self) -> PathBuf {
        self.0.join("switchboard.db")
    }

    /// Makes the folder if it is new, and takes it for this process.
    pub fn lock(&self) -> Result<HomeLock> {
        let file = private::create_folder(&self.0)
            .and_then(|()| private::open(&self.0.join("switchboard.lock")))
            .map_err(|cause| unusable(&self.0, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(HomeLock(file)),
            Err(TryLockError::WouldBlock) => Err(Error::conflict(format!(
                "Another Switchboard is already running on {}. Quit it first, or set SWITCHBOARD_HOME to another folder.",
                self.0.display()
            ))),
            Err(TryLockError::Error(cause)) => Err(unusable(&self.0, &cause)),
        }
    }
}

fn unusable(path: &Path, cause: &io::Error) -> Error {
    Error::failed(format!(
        "The data folder {} cannot be used: {cause}. Fix that, or set SWITCHBOARD_HOME to another folder.",
        path.display()
    ))
}
