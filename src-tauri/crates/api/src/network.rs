//! The HTTPS listener for other machines.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::{Host, Url};

use crate::Secret;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Lan {
    pub url: String,
    /// SHA-256 of the certificate, in lower-case hex.
    pub fingerprint: String,
    /// Why it is not listening just now.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LanOn {
    /// An IP address or a name of this machine, with or without `:port`.
    pub address: String,
    /// The owner's own certificate chain and key, both PEM.
    pub certificate: Option<String>,
    pub key: Option<Secret>,
    /// Make a new self-signed certificate and key, whatever is in use.
    pub new_certificate: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LanOff {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetLan {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LanDetails {
    pub lan: Option<Lan>,
    /// PEM, for clients that take a CA file.
    pub certificate: Option<String>,
    /// This machine's addresses, to pick from.
    pub addresses: Vec<String>,
}

/// How to use a new credential from another machine.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Elsewhere {
    pub url: String,
    pub fingerprint: String,
    /// Shell lines that work when pasted there. They hold the credential.
    pub commands: Vec<Secret>,
}

/// Whether what is sent there stays secret: it is encrypted, or it never leaves this machine.
pub fn is_private(url: &Url) -> bool {
    url.scheme() == "https" || url.scheme() == "http" && is_loopback(url)
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
