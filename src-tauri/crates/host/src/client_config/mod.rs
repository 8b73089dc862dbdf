//! The entry `switchboard` in an MCP client's configuration. All else in the file stays as it was.

mod clients;
mod json;
mod toml;
mod work_tree;

use std::{
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
};

pub use clients::{Bearer, default_path, entry, is_installed, title};
use serde_json::Value;
use switchboard_api::{ClientKind, Error, Result, input};

use crate::{Home, private};

const NAME: &str = "switchboard";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file format. An error is the cause alone, and never quotes the file, which holds secrets.
trait Format {
    /// Every string in the entry, if there is one.
    fn strings(&self) -> Option<Vec<String>>;
    /// The file's text with the entry set or removed.
    fn with(self: Box<Self>, entry: Option<&Value>) -> Result<String, String>;
}

pub struct ConfigFile {
    client: ClientKind,
    /// Where any links lead, so that writing keeps them links.
    target: PathBuf,
    /// Absent if there is no file yet.
    bytes: Option<Vec<u8>>,
}

impl ConfigFile {
    pub fn read(client: ClientKind, path: &Path) -> Result<Self> {
        let target = follow_links(path).map_err(|cause| unusable(path, "read", cause))?;
        let bytes = match fs::read(&target) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.map_err(|cause| unusable(path, "read", cause))?),
        };
        Ok(Self { client, target, bytes })
    }

    pub fn is_in_git_work_tree(&self) -> bool {
        work_tree::contains(&self.target)
    }

    /// The strings in the entry, such as its URL and its header, if there is one.
    pub fn entry_strings(&self) -> Result<Option<Vec<String>>> {
        Ok(self.parse()?.strings())
    }

    /// Fails wherever writing would, as far as can be told without changing anything.
    pub fn check_editable(&self) -> Result<()> {
        if fs::metadata(&self.target).is_ok_and(|file| file.permissions().readonly()) {
            return Err(unusable(&self.target, "changed", "it is read-only"));
        }
        self.edited(Some(&serde_json::json!({"url": ""}))).map(drop)
    }

    /// Copies the file, if there is one: beside it, or out of a work tree into the data folder.
    pub fn back_up(&self, home: &Home) -> Result<Option<PathBuf>> {
        let Some(bytes) = &self.bytes else { return Ok(None) };
        let copy = if self.is_in_git_work_tree() {
            home.path().join(format!("{}.switchboard-backup", self.client))
        } else {
            self.target.with_added_extension("switchboard-backup")
        };
        private::write(&copy, bytes).map_err(|cause| unusable(&copy, "written", cause))?;
        Ok(Some(copy))
    }

    /// Sets the entry, or removes it.
    pub fn write(&self, entry: Option<&Value>) -> Result<()> {
        let text = self.edited(entry)?;
        (self.target.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| private::write(&self.target, text.as_bytes()))
            .map_err(|cause| unusable(&self.target, "written", cause))
    }

    fn edited(&self, entry: Option<&Value>) -> Result<String> {
        self.parse()?.with(entry).map_err(|cause| self.malformed(&cause))
    }

    fn parse(&self) -> Result<Box<dyn Format>> {
        let name = self.target.display().to_string();
        let text = input::decode(self.bytes.as_deref().unwrap_or_default(), None, &name)?;
        match self.client {
            ClientKind::Codex => toml::parse(&text),
            client => json::parse(&text, client),
        }
        .map_err(|cause| self.malformed(&cause))
    }

    fn malformed(&self, cause: &str) -> Error {
        Error::invalid(format!(
            "{} was left alone, since it does not parse: {cause}. Correct it, then try again.",
            self.target.display()
        ))
    }
}

/// As `canonicalize`, but the file and its last folders need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match (fs::canonicalize(&path), fs::read_link(&path), path.parent(), path.file_name()) {
            (Ok(real), ..) => return Ok(real),
            (Err(cause), ..) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            (_, Ok(target), Some(folder), _) => path = folder.join(target),
            (_, _, Some(folder), Some(name)) => return Ok(follow_links(folder)?.join(name)),
            (Err(cause), ..) => return Err(cause),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

fn unusable(path: &Path, verb: &str, cause: impl Display) -> Error {
    Error::failed(format!(
        "{} cannot be {verb}: {cause}. Fix that, or set the client up by hand with `switchboard endpoint vend`.",
        path.display()
    ))
}
