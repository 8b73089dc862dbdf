//! Moving secrets in and out of the keyring. Whatever touches it here can block.

use std::{
    collections::HashMap,
    io,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use switchboard_api::{Error, Result, Secret};

use super::{
    GLANCE,
    index::{Index, Place},
    platform,
};

const TIDY_RETRY: Duration = Duration::from_secs(60);

pub struct Vault {
    pub index: Mutex<Index>,
    /// A read may have raised a dialog that was not agreed to, so reads raise no more.
    pub prompted: AtomicBool,
    /// What the keyring has given or taken, by account.
    known: Mutex<HashMap<String, Secret>>,
    /// Held while tidying, with when that last failed.
    tidying: Mutex<Option<Instant>>,
}

impl Vault {
    pub fn new(index: Index) -> Self {
        Self {
            index: index.into(),
            prompted: false.into(),
            known: Mutex::default(),
            tidying: Mutex::default(),
        }
    }

    pub fn recall(&self, account: &str) -> Option<Secret> {
        self.known.lock().get(account).cloned()
    }

    pub fn read(&self, account: String) -> keyring::Result<Option<Secret>> {
        let secret = match platform::entry(&account)?.get_secret() {
            Err(keyring::Error::NoEntry) => None,
            bytes => Some(Secret::from(String::from_utf8_lossy(&bytes?))),
        };
        self.prompted.store(false, Ordering::SeqCst);
        self.known.lock().extend(secret.clone().map(|secret| (account, secret)));
        Ok(secret)
    }

    pub fn write(&self, account: String, secret: Secret) -> keyring::Result<Place> {
        platform::entry(&account)?.set_secret(secret.expose().as_bytes())?;
        self.known.lock().insert(account.clone(), secret);
        Ok(Place::Keyring { account })
    }

    /// Whatever fails here is still listed, and is tried again later.
    pub fn tidy(&self) {
        let Some(mut failed_at) = self.tidying.try_lock_for(GLANCE) else { return };
        if failed_at.is_some_and(|at| at.elapsed() < TIDY_RETRY) {
            return;
        }
        let names = self.index.lock().names_in_files();
        let unmoved = names.iter().filter_map(|name| self.move_to_keyring(name).err());
        let mut failures: Vec<_> = unmoved.collect();
        let accounts = self.index.lock().discarded_accounts();
        failures.extend(accounts.iter().filter_map(|account| self.erase(account).err()));
        *failed_at = failures.first().map(|error| {
            tracing::warn!("{error}");
            Instant::now()
        });
    }

    fn move_to_keyring(&self, name: &str) -> Result<()> {
        let place = self.index.lock().find(name).map_err(file_error)?;
        let Some(Place::File(secret)) = &place else { return Ok(()) };
        let account = self.index.lock().new_account(name);
        let moved = self.write(account.clone(), secret.clone()).map_err(keyring_error)?;
        let index = self.index.lock();
        if index.find(name).map_err(file_error)? == place {
            return index.put(name, Some(&moved)).map_err(file_error);
        }
        // It was set or deleted meanwhile.
        drop(index);
        self.erase(&account)
    }

    fn erase(&self, account: &str) -> Result<()> {
        self.known.lock().remove(account);
        match platform::entry(account).and_then(|entry| entry.delete_credential()) {
            Ok(()) | Err(keyring::Error::NoEntry) => {
                self.index.lock().forget_account(account).map_err(file_error)
            }
            Err(cause) => Err(keyring_error(cause)),
        }
    }
}

pub fn keyring_error(cause: keyring::Error) -> Error {
    Error::failed(format!(
        "The OS keyring refused ({cause}). Check that it is unlocked, then try again."
    ))
}

pub fn file_error(cause: io::Error) -> Error {
    Error::failed(format!(
        "A secret could not be read or saved: {cause}. Check the data folder and its disk."
    ))
}
