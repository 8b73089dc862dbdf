//! The LAN listener: this machine's addresses, and the usual routes behind TLS.

use std::{io, net::IpAddr, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use rustls::{
    ServerConfig,
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use switchboard_api::{Error, Result, limits::CONNECTIONS};
use switchboard_core::{
    App,
    lan::{Identity, Listening, Network},
};
use tokio::{net::lookup_host, time::timeout};
use tokio_rustls::TlsAcceptor;
use url::Url;

use crate::{
    http::{self, Connections, Site},
    loopback, side,
};

const LOOKUP_TIME: Duration = Duration::from_secs(5);
/// Interfaces that lead to this machine's own containers and virtual machines.
const INWARD: [&str; 6] = ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet"];

pub struct Machine {
    pub connections: Connections,
    pub public_url: Option<Url>,
}

impl Network for Machine {
    fn addresses(&self) -> Vec<IpAddr> {
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        // An IPv6 link-local address is no use in a URL.
        interfaces.retain(|interface| match interface.ip() {
            IpAddr::V4(address) => !address.is_loopback(),
            IpAddr::V6(address) => !address.is_loopback() && !address.is_unicast_link_local(),
        });
        interfaces.sort_by_key(|interface| {
            let is_inward = INWARD.iter().any(|prefix| interface.name.starts_with(prefix));
            (!interface.is_oper_up(), is_inward, interface.ip().is_ipv6(), interface.is_p2p())
        });
        interfaces.iter().map(if_addrs::Interface::ip).collect()
    }

    fn host_name(&self) -> Option<String> {
        whoami::hostname().ok()
    }

    fn resolve<'a>(&'a self, name: &'a str) -> BoxFuture<'a, Vec<IpAddr>> {
        timeout(LOOKUP_TIME, lookup_host((name, 0)))
            .map(|found| found.into_iter().flatten().flatten().map(|place| place.ip()).collect())
            .boxed()
    }

    fn check(&self, identity: &Identity) -> Result<()> {
        acceptor(identity).map(drop)
    }

    fn listen(
        &self,
        app: &App,
        addresses: &[IpAddr],
        mut port: u16,
        identity: &Identity,
    ) -> Result<Box<dyn Listening>> {
        let acceptor = acceptor(identity)?;
        let mut listeners = Vec::new();
        for &address in addresses {
            let bound = loopback::listen((address, port).into())
                .and_then(|listener| Ok((listener.local_addr()?.port(), listener)))
                .map_err(|cause| unbound(address, port, &cause))?;
            port = bound.0;
            listeners.push(bound.1);
        }
        let site = Site {
            scheme: "https",
            port,
            names: Some(identity.names.clone()),
            public_url: self.public_url.clone(),
            routes: http::routes(app),
        };
        let most = CONNECTIONS as usize / 2;
        Ok(side::serve(&self.connections, listeners, site.into(), most, move |stream| {
            acceptor.accept(stream)
        }))
    }
}

fn acceptor(identity: &Identity) -> Result<TlsAcceptor> {
    let refuse =
        |cause: &str| Error::invalid(format!("The certificate and key are not usable: {cause}."));
    let chain = CertificateDer::pem_slice_iter(identity.chain.as_bytes()).collect::<Result<_, _>>();
    let key = PrivateKeyDer::from_pem_slice(identity.key.expose().as_bytes());
    // A parser's own error may quote the key.
    let (Ok(chain), Ok(key)) = (chain, key) else {
        return Err(refuse("give both as PEM, with an RSA, ECDSA or Ed25519 key"));
    };
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
        .map_err(|cause| match cause {
            rustls::Error::InconsistentKeys(_) => {
                refuse("the key is not that of the first certificate")
            }
            cause => refuse(&cause.to_string()),
        })?;
    Ok(Arc::new(config).into())
}

fn unbound(address: IpAddr, port: u16, cause: &io::Error) -> Error {
    Error::failed(match cause.kind() {
        io::ErrorKind::AddrInUse => format!(
            "Port {port} of {address} is already in use. Stop the program that has it, or add another port to the address."
        ),
        _ => format!(
            "Port {port} of {address} cannot be opened: {cause}. Choose another address or port."
        ),
    })
}
