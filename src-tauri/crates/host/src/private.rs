//! Files and folders that only the owner's account can read.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::Path,
};

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    restrict(path)
}

/// Opens a file for writing, making it if it is new. Its contents are left alone.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    #[cfg(unix)]
    restrict(path)?;
    Ok(file)
}

/// An empty file beside `path`, to fill and then move there.
pub fn stage(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().ok_or_else(|| io::Error::other("it has no folder"))?;
    let staged = tempfile::Builder::new().prefix(".switchboard-").tempfile_in(folder)?;
    restrict(staged.path())?;
    Ok(staged)
}

/// Replaces a file's contents, so that a reader or a crash sees the old or the new and no mix.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut staged = stage(path)?;
    staged.write_all(contents)?;
    staged.as_file().sync_all()?;
    staged.persist(path)?;
    sync_folder_of(path)
}

/// Makes a new or renamed file's name durable. NTFS journals names by itself.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

#[cfg(unix)]
pub fn restrict(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mode = if path.is_dir() { 0o700 } else { 0o600 };
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}

/// Drops inherited access and grants it to the owner alone. Files in a folder inherit that.
#[cfg(windows)]
pub fn restrict(path: &Path) -> io::Result<()> {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const OWNER_RIGHTS: &str = "*S-1-3-4";
    let access = if path.is_dir() { "(OI)(CI)F" } else { "F" };
    let icacls = std::process::Command::new("icacls")
        .arg(path)
        .args(["/inheritance:r", "/grant:r", &format!("{OWNER_RIGHTS}:{access}")])
        .creation_flags(CREATE_NO_WINDOW)
        .output()?;
    if icacls.status.success() {
        return Ok(());
    }
    Err(io::Error::other(String::from_utf8_lossy(&icacls.stderr).into_owned()))
}
