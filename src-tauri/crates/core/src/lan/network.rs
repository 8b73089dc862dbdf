//! What the core needs from the server in order to listen anywhere but on the main port.

use std::net::IpAddr;

use futures_util::future::BoxFuture;
use switchboard_api::{Result, Secret, limits::DEFAULT_PORT};

use crate::App;

pub trait Network: Send + Sync + 'static {
    /// This machine's addresses, the likeliest choice first. Loopback is not among them.
    fn addresses(&self) -> Vec<IpAddr>;

    fn host_name(&self) -> Option<String>;

    /// Empty if the name is not known.
    fn resolve<'a>(&'a self, name: &'a str) -> BoxFuture<'a, Vec<IpAddr>>;

    /// Whether TLS can use this key, and it is the certificate's.
    fn check(&self, identity: &Identity) -> Result<()>;

    /// Serves HTTPS on one port of all these addresses. Port 0 picks a free one.
    fn listen(
        &self,
        app: &App,
        addresses: &[IpAddr],
        port: u16,
        identity: &Identity,
    ) -> Result<Box<dyn Listening>>;
}

/// An open listener. Dropping it closes it and its connections.
pub trait Listening: Send + Sync {
    fn port(&self) -> u16;

    /// Ends once the port can be bound again.
    fn close(self: Box<Self>) -> BoxFuture<'static, ()>;
}

pub struct Identity {
    /// PEM, as is the key.
    pub chain: String,
    pub key: Secret,
    /// The hosts that the certificate names, which are the ones to answer to.
    pub names: Vec<String>,
}

/// The port to try when none is remembered. A server off the usual main port is likely a second
/// one, and leaves the other usual ports to the first.
pub(crate) fn first_port(app: &App, usual: u16) -> u16 {
    if app.url().ends_with(&format!(":{DEFAULT_PORT}")) { usual } else { 0 }
}
