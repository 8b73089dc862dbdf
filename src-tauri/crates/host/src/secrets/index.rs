//! The folder that says where each secret is.
//!
//! The file `NAME` holds a secret, or else `NAME.keyring` names its entry in the keyring. So a
//! keyring that is away is never mistaken for a secret that was never set. `ACCOUNT.discard` marks
//! an entry to remove as soon as the keyring allows.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};
use switchboard_api::Secret;

use crate::private;

#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    File(Secret),
    Keyring { account: String },
}

pub struct Index {
    folder: PathBuf,
    /// Begins the accounts made for this folder, which sets them apart from a copy's.
    prefix: String,
}

impl Index {
    pub fn new(home: &Path) -> Self {
        let prefix = hex::encode(&Sha256::digest(home.as_os_str().as_encoded_bytes())[..6]);
        Self { folder: home.join("secrets"), prefix }
    }

    /// Each value gets an entry of its own, so a write that lands late overwrites nothing.
    pub fn new_account(&self, name: &str) -> String {
        format!("{}-{name}-{:08x}", self.prefix, rand::random::<u32>())
    }

    pub fn find(&self, name: &str) -> io::Result<Option<Place>> {
        if let Some(secret) = if_found(fs::read_to_string(self.folder.join(name)))? {
            return Ok(Some(Place::File(secret.into())));
        }
        Ok(self.account(name)?.map(|account| Place::Keyring { account }))
    }

    /// Says where a secret is from now on, or that there is none. A crash leaves the old or the new.
    pub fn put(&self, name: &str, place: Option<&Place>) -> io::Result<()> {
        let (file, pointer) = (self.folder.join(name), self.pointer(name));
        let old_account = self.account(name)?;
        match place {
            Some(Place::File(secret)) => {
                self.write(&file, secret.expose())?;
                remove(&pointer)?;
            }
            Some(Place::Keyring { account }) => {
                self.write(&pointer, account)?;
                remove(&file)?;
            }
            None => {
                remove(&pointer)?;
                remove(&file)?;
            }
        }
        match old_account.filter(|account| account.starts_with(&self.prefix)) {
            Some(account) => self.write(&self.discard(&account), ""),
            None => Ok(()),
        }
    }

    pub fn uses_keyring(&self) -> bool {
        !self.listed("keyring").is_empty()
    }

    pub fn names_in_files(&self) -> Vec<String> {
        self.listed("")
    }

    pub fn discarded_accounts(&self) -> Vec<String> {
        self.listed("discard")
    }

    pub fn forget_account(&self, account: &str) -> io::Result<()> {
        remove(&self.discard(account))
    }

    fn account(&self, name: &str) -> io::Result<Option<String>> {
        if_found(fs::read_to_string(self.pointer(name)))
    }

    fn pointer(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.keyring"))
    }

    fn discard(&self, account: &str) -> PathBuf {
        self.folder.join(format!("{account}.discard"))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        private::create_folder(&self.folder)?;
        private::write(path, text.as_bytes())
    }

    fn listed(&self, extension: &str) -> Vec<String> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let stems = files.filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            let (stem, found) = name.split_once('.').unwrap_or((&name, ""));
            (found == extension).then(|| stem.to_owned())
        });
        stems.collect()
    }
}

fn remove(path: &Path) -> io::Result<()> {
    if_found(fs::remove_file(path))?.map_or(Ok(()), |()| private::sync_folder_of(path))
}

fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
