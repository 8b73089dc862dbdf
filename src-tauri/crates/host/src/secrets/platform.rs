//! Each OS's keyring. Every call here can block for as long as a dialog stays open.

use keyring::{Entry, Result};

const SERVICE_NAME: &str = "switchboard";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Open,
    Locked,
    /// There is one, and it does not answer.
    Silent,
    Absent,
}

#[cfg(any(windows, target_os = "macos"))]
pub fn entry(account: &str) -> Result<Entry> {
    Entry::new(SERVICE_NAME, account)
}

/// `Entry::new` connects once and remembers a failure, which would shut out a Secret Service that
/// starts after we do, or starts again. So each entry gets a connection of its own.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn entry(account: &str) -> Result<Entry> {
    use keyring_core::api::CredentialStoreApi;

    let store = zbus_secret_service_keyring_store::Store::new()?;
    Ok(Entry { inner: store.build(SERVICE_NAME, account, None)? })
}

/// Whether a read could put a dialog in front of the owner. The Keychain does not say beforehand.
pub fn may_prompt(state: State) -> bool {
    state == State::Locked || cfg!(target_os = "macos")
}

#[cfg(any(windows, target_os = "macos"))]
pub fn probe() -> State {
    State::Open
}

/// Asks the Secret Service directly, since the store cannot tell without an unlock dialog.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn probe() -> State {
    use zbus::{
        blocking::Connection,
        zvariant::{OwnedObjectPath, OwnedValue},
    };

    const SERVICE: Option<&str> = Some("org.freedesktop.secrets");
    let Ok(bus) = Connection::session() else { return State::Absent };
    let ask = || -> zbus::Result<State> {
        let (root, service) = ("/org/freedesktop/secrets", Some("org.freedesktop.Secret.Service"));
        let alias = bus.call_method(SERVICE, root, service, "ReadAlias", &"default")?;
        let collection: OwnedObjectPath = alias.body().deserialize()?;
        if collection.as_str() == "/" {
            // The service runs, but the owner has never made a keyring in it.
            return Ok(State::Absent);
        }
        let properties = Some("org.freedesktop.DBus.Properties");
        let property = ("org.freedesktop.Secret.Collection", "Locked");
        let answer = bus.call_method(SERVICE, &collection, properties, "Get", &property)?;
        let locked = bool::try_from(answer.body().deserialize::<OwnedValue>()?)?;
        Ok(if locked { State::Locked } else { State::Open })
    };
    ask().unwrap_or_else(|cause| match cause.into() {
        zbus::fdo::Error::ServiceUnknown(_) | zbus::fdo::Error::NameHasNoOwner(_) => State::Absent,
        _ => State::Silent,
    })
}
