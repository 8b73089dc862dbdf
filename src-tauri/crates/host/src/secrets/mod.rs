//! Secrets that must be read back, and so cannot be stored as digests.
//!
//! They go in the OS keyring, or in owner-only files where the machine has none. A keyring can be
//! locked, late or hung, so it is only ever called on a thread that nothing needs to wait out.

mod index;
mod platform;
mod probe;
mod vault;

use std::{
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use index::{Index, Place};
use platform::State;
use probe::Probe;
use switchboard_api::{Error, Result, Secret, SecretStorage};
use tokio::{sync::oneshot, time::timeout};
use vault::{Vault, file_error, keyring_error};

use crate::Home;

/// `storage` is asked often, and answers from a probe this recent.
const STATE_AGE: Duration = Duration::from_secs(2);
/// For callers that can do without the keyring.
const GLANCE: Duration = Duration::from_millis(500);
const READ_TIME: Duration = Duration::from_secs(5);
/// Long enough to type a password into an unlock dialog.
const WRITE_TIME: Duration = Duration::from_secs(60);

pub struct Secrets {
    /// While this file exists, the machine counts as having no keyring.
    opt_out: PathBuf,
    probe: Probe,
    reading: tokio::sync::Mutex<()>,
    vault: Arc<Vault>,
}

impl Secrets {
    /// Touches nothing.
    pub fn new(home: &Home) -> Self {
        Self {
            opt_out: home.path().join("no-keyring"),
            probe: Probe::default(),
            reading: Default::default(),
            vault: Arc::new(Vault::new(Index::new(home.path()))),
        }
    }

    pub async fn storage(&self) -> SecretStorage {
        match self.state(STATE_AGE, GLANCE).await {
            State::Open => {
                self.tidy();
                SecretStorage::Keyring
            }
            state if self.uses_files(state) => SecretStorage::Files,
            _ => SecretStorage::Waiting,
        }
    }

    /// `name` is ASCII letters, digits and dashes. An error means "not now", never "there is none".
    pub async fn get(&self, name: &str) -> Result<Option<Secret>> {
        let place = self.vault.index.lock().find(name).map_err(file_error)?;
        match place {
            None => Ok(None),
            Some(Place::File(secret)) => Ok(Some(secret)),
            Some(Place::Keyring { account }) => match self.vault.recall(&account) {
                None => self.read(account).await,
                known => Ok(known),
            },
        }
    }

    /// After an error the old value still stands.
    pub async fn set(&self, name: &str, secret: &Secret) -> Result<()> {
        let place = match self.state(Duration::ZERO, READ_TIME).await {
            State::Open | State::Locked => self.write(name, secret.clone()).await?,
            state if self.uses_files(state) => Place::File(secret.clone()),
            state => return Err(self.out_of_reach(state)),
        };
        self.put(name, Some(place)).await
    }

    /// The secret is gone for us at once, and from the keyring as soon as that is open.
    pub async fn delete(&self, name: &str) -> Result<()> {
        self.put(name, None).await
    }

    async fn put(&self, name: &str, place: Option<Place>) -> Result<()> {
        let (vault, name) = (self.vault.clone(), name.to_owned());
        let put = move || {
            let index = vault.index.lock();
            index.put(&name, place.as_ref()).map(|()| !index.discarded_accounts().is_empty())
        };
        let saved = tokio::task::spawn_blocking(put).await.unwrap_or_else(|join| Err(join.into()));
        if saved.map_err(file_error)?
            && self.state(Duration::ZERO, GLANCE).await == State::Open
            && let Some(tidied) = self.tidy()
        {
            let _ = timeout(GLANCE, tidied).await;
        }
        Ok(())
    }

    async fn state(&self, age: Duration, patience: Duration) -> State {
        if self.opt_out.exists() {
            return State::Absent;
        }
        self.probe.state(age, patience).await
    }

    async fn read(&self, account: String) -> Result<Option<Secret>> {
        let state = self.state(Duration::ZERO, READ_TIME).await;
        let _one_at_a_time = self.reading.lock().await;
        if let known @ Some(_) = self.vault.recall(&account) {
            return Ok(known);
        }
        if matches!(state, State::Absent | State::Silent)
            || platform::may_prompt(state) && self.vault.prompted.swap(true, Ordering::SeqCst)
        {
            return Err(self.out_of_reach(state));
        }
        let read = self.on_thread(move |vault| vault.read(account));
        if state == State::Locked {
            // The dialog is up. If the owner unlocks the keyring, the next call has the secret.
            return Err(self.out_of_reach(state));
        }
        self.outcome(READ_TIME, read).await
    }

    async fn write(&self, name: &str, secret: Secret) -> Result<Place> {
        let account = self.vault.index.lock().new_account(name);
        let written = self.on_thread(move |vault| vault.write(account, secret));
        self.outcome(WRITE_TIME, written).await
    }

    /// Catches up on what had to wait for an open keyring, if anything did.
    fn tidy(&self) -> Option<oneshot::Receiver<()>> {
        let index = self.vault.index.lock();
        let behind = !index.discarded_accounts().is_empty() || !index.names_in_files().is_empty();
        behind.then(|| self.on_thread(Vault::tidy))
    }

    /// Not the runtime's blocking pool, which would hold up the exit behind a dialog.
    fn on_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Vault) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (vault, (tell, answer)) = (self.vault.clone(), oneshot::channel());
        std::thread::spawn(move || tell.send(work(&vault)).is_ok());
        answer
    }

    async fn outcome<T>(
        &self,
        patience: Duration,
        answer: oneshot::Receiver<keyring::Result<T>>,
    ) -> Result<T> {
        match timeout(patience, answer).await {
            Ok(Ok(outcome)) => outcome.map_err(keyring_error),
            _ => Err(self.out_of_reach(State::Silent)),
        }
    }

    fn out_of_reach(&self, state: State) -> Error {
        Error::failed(match state {
            State::Open | State::Locked => {
                "The OS keyring is locked. Unlock it, then try again.".to_owned()
            }
            State::Absent | State::Silent => format!(
                "The OS keyring is not answering. Start or unlock it, then try again. If this machine no longer has one, make an empty file {} to keep new secrets in owner-only files.",
                self.opt_out.display()
            ),
        })
    }

    /// A keyring that holds secrets of ours and is not there now is late, not absent.
    fn uses_files(&self, state: State) -> bool {
        state == State::Absent && (self.opt_out.exists() || !self.vault.index.lock().uses_keyring())
    }
}
