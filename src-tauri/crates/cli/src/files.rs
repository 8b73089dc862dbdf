//! Files and paths that the user names.

use std::{fs::File, io::Read, path::Path};

use switchboard_api::{Error, Result, input, limits::MIB};

/// UTF-16 takes up to twice the bytes of the largest text that the server accepts.
const MOST_BYTES: u64 = 2 * MIB as u64 + 2;

/// A file's text, however an editor or a shell saved it.
pub fn read_text(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|cause| Error::invalid(format!("{name} cannot be read: {cause}.")))?;
    read_all(file, &name)
}

pub fn read_all(source: impl Read, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::invalid(format!("{name} cannot be read: {cause}.")))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::new(
            switchboard_api::ErrorCode::TooLarge,
            format!("There is over 1 MiB in {name}. Send less, or a path to read."),
        ));
    }
    Ok(input::decode(&bytes, None, name)?.into_owned())
}

/// The path as the server must be given it, since its working folder is not ours.
pub fn absolute(path: &Path) -> Result<String> {
    let absolute =
        std::path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
    absolute.ok_or_else(|| Error::invalid(format!("{} is not a usable path.", path.display())))
}
