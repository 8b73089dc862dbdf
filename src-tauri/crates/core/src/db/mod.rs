//! SQLite: one writer with group commit, and a pool of readers.

mod backup;
mod gathering;
mod open;
#[cfg(test)]
mod plans;
mod script;
mod tx;
mod writer;

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
pub(crate) use script::Script;
use sqlx::SqlitePool;
use switchboard_api::{Result, Topic};
pub(crate) use tx::Tx;
pub(crate) use writer::quitting;

use crate::{App, Permit};

pub(crate) struct Store {
    /// Read-only. Fetch whole results: a cursor held across a wait would keep the WAL growing.
    pub readers: SqlitePool,
    writer: writer::Mailbox,
    /// Counts the writes that callers asked for, so that upkeep can wait for a quiet moment.
    traffic: AtomicU64,
    /// Why the last write failed, until one succeeds.
    trouble: Mutex<Option<String>>,
    /// What an integrity check found. Nothing is written after that.
    damage: Mutex<Option<String>>,
}

impl Store {
    pub fn traffic(&self) -> u64 {
        self.traffic.load(Ordering::Relaxed)
    }

    pub fn problem(&self) -> Option<String> {
        self.damage.lock().clone().or_else(|| self.trouble.lock().clone())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

impl App {
    /// Tries a write, so that trouble is seen to be over even when nobody else is writing.
    pub(crate) async fn probe_store(&self) -> Result<()> {
        if self.store.trouble.lock().is_none() {
            return Ok(());
        }
        self.note(&Permit::system(), "store.recover", "it can be written again".to_owned()).await
    }

    fn set_trouble(&self, trouble: Option<String>) {
        if std::mem::replace(&mut *self.store.trouble.lock(), trouble.clone()) == trouble {
            return;
        }
        match trouble {
            Some(trouble) => tracing::error!("{trouble}"),
            None => tracing::info!("the store can be written again"),
        }
        self.announce(Topic::Settings);
    }
}
