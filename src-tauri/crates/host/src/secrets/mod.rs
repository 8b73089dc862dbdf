//! Secrets that must be read back, and so cannot be stored as digests.

use std::{io, path::PathBuf};

use switchboard_api::{Error, Result, Secret};

use crate::{Home, private};

pub struct Secrets {
    folder: PathBuf,
}

impl Secrets {
    pub fn new(home: &Home) -> Self {
        Self { folder: home.path().join("secrets") }
    }

    /// `name` is ASCII letters, digits and dashes. An error means "not now", never "there is none".
    pub async fn get(&self, name: &str) -> Result<Option<Secret>> {
        match std::fs::read_to_string(self.folder.join(name)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read.map_err(failed)?.into())),
        }
    }

    pub async fn set(&self, name: &str, secret: &Secret) -> Result<()> {
        private::create_folder(&self.folder).map_err(failed)?;
        private::write(&self.folder.join(name), secret.expose().as_bytes()).map_err(failed)
    }

    pub async fn delete(&self, name: &str) -> Result<()> {
        match std::fs::remove_file(self.folder.join(name)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(failed(cause)),
            _ => Ok(()),
        }
    }
}

fn failed(cause: io::Error) -> Error {
    Error::failed(format!("A secret could not be read or saved: {cause}."))
}
