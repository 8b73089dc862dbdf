//! Secrets that must be read back, and so cannot be stored as digests.
//!
//! They go in the OS keyring, or in owner-only files where the machine has none. A keyring can be
//! locked, late or hung, so it is only ever called on a thread that nothing needs to wait out.

mod index;
mod platform;
mod probe;

use std::{
    collections::HashMap,
    io,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use index::{Index, Place};
use parking_lot::Mutex;
use platform::State;
use probe::Probe;
use switchboard_api::{Error, Result, Secret, SecretStorage};
use tokio::{sync::oneshot, time::timeout};

use crate::Home;

/// `storage` is asked often, and answers from a probe this recent.
const STATE_AGE: Duration = Duration::from_secs(2);
/// For callers that can do without the keyring.
const GLANCE: Duration = Duration::from_millis(500);
const READ_TIME: Duration = Duration::from_secs(5);
/// Long enough to type a password into an unlock dialog.
const WRITE_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Secrets(Arc<Shared>);

struct Shared {
    /// While this file exists, the machine counts as having no keyring.
    opt_out: PathBuf,
    index: Mutex<Index>,
    probe: Probe,
    /// What the keyring has given or taken, by account.
    known: Mutex<HashMap<String, Secret>>,
    reading: tokio::sync::Mutex<()>,
    tidying: Mutex<()>,
    /// A read may have raised a dialog that was not agreed to, so reads raise no more.
    prompted: AtomicBool,
}

impl Secrets {
    /// Touches nothing.
    pub fn new(home: &Home) -> Self {
        Self(Arc::new(Shared {
            opt_out: home.path().join("no-keyring"),
            index: Index::new(home.path()).into(),
            probe: Probe::default(),
            known: Default::default(),
            reading: Default::default(),
            tidying: Default::default(),
            prompted: Default::default(),
        }))
    }

    pub async fn storage(&self) -> SecretStorage {
        match self.state(STATE_AGE, GLANCE).await {
            State::Open => {
                self.tidy();
                SecretStorage::Keyring
            }
            state if self.0.uses_files(state) => SecretStorage::Files,
            _ => SecretStorage::Waiting,
        }
    }

    /// `name` is ASCII letters, digits and dashes. An error means "not now", never "there is none".
    pub async fn get(&self, name: &str) -> Result<Option<Secret>> {
        let place = self.0.index.lock().find(name).map_err(file_error)?;
        match place {
            None => Ok(None),
            Some(Place::File(secret)) => Ok(Some(secret)),
            Some(Place::Keyring { account }) => {
                let known = self.0.known.lock().get(&account).cloned();
                if known.is_some() { Ok(known) } else { self.read(account).await }
            }
        }
    }

    /// After an error the old value still stands.
    pub async fn set(&self, name: &str, secret: &Secret) -> Result<()> {
        let place = match self.state(Duration::ZERO, READ_TIME).await {
            State::Open | State::Locked => self.write(name, secret.clone()).await?,
            state if self.0.uses_files(state) => Place::File(secret.clone()),
            state => return Err(self.out_of_reach(state)),
        };
        self.put(name, Some(place)).await
    }

    /// The secret is gone for us at once, and from the keyring as soon as that is open.
    pub async fn delete(&self, name: &str) -> Result<()> {
        self.put(name, None).await
    }

    async fn put(&self, name: &str, place: Option<Place>) -> Result<()> {
        let (shared, name) = (self.0.clone(), name.to_owned());
        let put = move || {
            let index = shared.index.lock();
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
        if self.0.opt_out.exists() {
            return State::Absent;
        }
        self.0.probe.state(age, patience).await
    }

    async fn read(&self, account: String) -> Result<Option<Secret>> {
        let state = self.state(Duration::ZERO, READ_TIME).await;
        let _one_at_a_time = self.0.reading.lock().await;
        if matches!(state, State::Absent | State::Silent)
            || platform::may_prompt(state) && self.0.prompted.swap(true, Ordering::SeqCst)
        {
            return Err(self.out_of_reach(state));
        }
        let read = self.on_thread(move |shared| shared.read(account));
        if state == State::Locked {
            // The dialog is up. If the owner unlocks the keyring, the next call has the secret.
            return Err(self.out_of_reach(state));
        }
        self.outcome(READ_TIME, read).await
    }

    async fn write(&self, name: &str, secret: Secret) -> Result<Place> {
        let account = self.0.index.lock().new_account(name);
        let written = self.on_thread(move |shared| shared.write(account, secret));
        self.outcome(WRITE_TIME, written).await
    }

    /// Catches up on what had to wait for an open keyring, if anything did.
    fn tidy(&self) -> Option<oneshot::Receiver<()>> {
        let index = self.0.index.lock();
        let behind = !index.discarded_accounts().is_empty() || !index.names_in_files().is_empty();
        behind.then(|| self.on_thread(Shared::tidy))
    }

    /// Not the runtime's blocking pool, which would hold up the exit behind a dialog.
    fn on_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Shared) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (shared, (tell, answer)) = (self.0.clone(), oneshot::channel());
        std::thread::spawn(move || tell.send(work(&shared)).is_ok());
        answer
    }

    async fn outcome<T>(
        &self,
        patience: Duration,
        answer: oneshot::Receiver<keyring_core::Result<T>>,
    ) -> Result<T> {
        match timeout(patience, answer).await {
            Ok(Ok(Ok(value))) => Ok(value),
            Ok(Ok(Err(cause))) => Err(Error::failed(format!(
                "The OS keyring refused ({cause}). Check that it is unlocked, then try again."
            ))),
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
                self.0.opt_out.display()
            ),
        })
    }
}

impl Shared {
    /// A keyring that holds secrets of ours and is not there now is late, not absent.
    fn uses_files(&self, state: State) -> bool {
        state == State::Absent && (self.opt_out.exists() || !self.index.lock().uses_keyring())
    }

    fn read(&self, account: String) -> keyring_core::Result<Option<Secret>> {
        let secret = match platform::entry(&account)?.get_secret() {
            Err(keyring_core::Error::NoEntry) => None,
            bytes => Some(Secret::from(String::from_utf8_lossy(&bytes?))),
        };
        self.prompted.store(false, Ordering::SeqCst);
        self.known.lock().extend(secret.clone().map(|secret| (account, secret)));
        Ok(secret)
    }

    fn write(&self, account: String, secret: Secret) -> keyring_core::Result<Place> {
        platform::entry(&account)?.set_secret(secret.expose().as_bytes())?;
        self.known.lock().insert(account.clone(), secret);
        Ok(Place::Keyring { account })
    }

    /// Whatever fails here is still listed, and is tried again the next time.
    fn tidy(&self) {
        let Some(_alone) = self.tidying.try_lock_for(GLANCE) else { return };
        let names = self.index.lock().names_in_files();
        for name in names {
            self.move_to_keyring(&name);
        }
        let accounts = self.index.lock().discarded_accounts();
        for account in accounts.iter().filter(|account| self.erase(account)) {
            let _ = self.index.lock().forget_account(account);
        }
    }

    fn move_to_keyring(&self, name: &str) {
        let Ok(Some(Place::File(secret))) = self.index.lock().find(name) else { return };
        let account = self.index.lock().new_account(name);
        let Ok(moved) = self.write(account.clone(), secret.clone()) else { return };
        let index = self.index.lock();
        if index.find(name).is_ok_and(|place| place == Some(Place::File(secret))) {
            let _ = index.put(name, Some(&moved));
        } else {
            // It was set or deleted meanwhile.
            drop(index);
            self.erase(&account);
        }
    }

    fn erase(&self, account: &str) -> bool {
        self.known.lock().remove(account);
        let erased = platform::entry(account).and_then(|entry| entry.delete_credential());
        matches!(erased, Ok(()) | Err(keyring_core::Error::NoEntry))
    }
}

fn file_error(cause: io::Error) -> Error {
    Error::failed(format!(
        "A secret could not be read or saved: {cause}. Check the data folder and its disk."
    ))
}
