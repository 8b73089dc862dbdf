//! Where the owner's socket is, on each platform.

use std::{fs::File, io};

use interprocess::local_socket::{
    ListenerOptions, Name,
    tokio::{Listener, Stream, prelude::*},
};

use crate::Home;

struct Address {
    name: Name<'static>,
    /// On Linux a long path is reached through this open folder.
    _folder: Option<File>,
}

/// The caller holds the folder's lock, so a socket that is already there is a dead server's.
pub fn listen(home: &Home) -> io::Result<Listener> {
    let address = address(home)?;
    let options = ListenerOptions::new().name(address.name).reclaim_name(false).try_overwrite(true);
    #[cfg(windows)]
    let options = {
        use interprocess::os::windows::{
            local_socket::ListenerOptionsExt, security_descriptor::SecurityDescriptor,
        };
        let owner_only = widestring::u16cstr!("D:P(A;;GA;;;OW)");
        options.security_descriptor(SecurityDescriptor::deserialize(owner_only)?)
    };
    // macOS cannot set a socket's mode before binding it. Its folder is owner-only everywhere.
    #[cfg(target_os = "linux")]
    let options = interprocess::os::unix::local_socket::ListenerOptionsExt::mode(options, 0o600);
    options.create_tokio()
}

pub async fn connect(home: &Home) -> io::Result<Stream> {
    let address = address(home)?;
    Stream::connect(address.name).await
}

#[cfg(unix)]
fn address(home: &Home) -> io::Result<Address> {
    use std::{os::fd::AsRawFd, path::PathBuf};

    const LONGEST_PATH: usize = 100;
    let mut path = home.path().join("switchboard.sock");
    let mut folder = None;
    if path.as_os_str().len() > LONGEST_PATH {
        path = if cfg!(target_os = "linux") {
            let descriptor = folder.insert(File::open(home.path())?).as_raw_fd();
            PathBuf::from(format!("/proc/self/fd/{descriptor}/switchboard.sock"))
        } else {
            // macOS gives each account a private temporary folder.
            std::env::temp_dir().join(short_name(home)?)
        };
    }
    let name = path.to_fs_name::<interprocess::local_socket::GenericFilePath>()?;
    Ok(Address { name, _folder: folder })
}

#[cfg(windows)]
fn address(home: &Home) -> io::Result<Address> {
    let name = short_name(home)?.to_ns_name::<interprocess::local_socket::GenericNamespaced>()?;
    Ok(Address { name, _folder: None })
}

fn short_name(home: &Home) -> io::Result<String> {
    use sha2::{Digest, Sha256};

    let digest = Sha256::digest(home.path().canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(format!("switchboard-{}", hex::encode(&digest[..8])))
}
