//! What turning the LAN on would do, worked out before anything changes.

use std::net::IpAddr;

use switchboard_api::{limits::DEFAULT_LAN_PORT, *};

use super::{Network, Saved, address, certificate::Certificate, covers, first_port, key};
use crate::App;

pub(super) struct Plan {
    pub host: String,
    pub addresses: Vec<IpAddr>,
    /// 0 for a free one.
    pub port: u16,
    pub certificate: Certificate,
    pub key: Secret,
    /// The certificate and its key are not stored yet.
    pub is_new: bool,
}

impl Plan {
    pub async fn new(app: &App, saved: Option<&Saved>, request: &LanOn) -> Result<Self> {
        let network = app.network()?;
        let (host, port) = address::parse(&request.address)?;
        let addresses = address::locate(network, &host).await?;
        let port = port.or(saved.map(|saved| saved.port));
        let old = saved.map(|saved| &saved.certificate);
        let make = || Certificate::make(names_for(network, &host, old), app.now());
        let (certificate, key) = match (&request.certificate, &request.key) {
            (Some(_), _) if request.new_certificate == Some(true) => {
                return Err(Error::invalid(
                    "Give your own certificate or ask for a new one, not both.",
                ));
            }
            (Some(chain), Some(key)) => Certificate::read(chain, key, app.now())?,
            (Some(both), None) => Certificate::read(both, &both.into(), app.now())?,
            (None, Some(_)) => return Err(Error::invalid("Give the key's certificate with it.")),
            (None, None) => {
                let serves = |old: &&Certificate| {
                    request.new_certificate != Some(true)
                        && (!old.made_here
                            || address::is_everywhere(&host)
                            || covers(&old.names, &host))
                };
                match old.filter(serves) {
                    Some(old) => match key::get(app, old).await? {
                        Some(key) => (old.clone(), key),
                        None if old.made_here => make()?,
                        None => return Err(key::gone()),
                    },
                    None => make()?,
                }
            }
        };
        network.check(&certificate.with(key.clone()))?;
        if !covers(&certificate.names, &host)
            && certificate.names.iter().all(|name| name.contains('*'))
        {
            return Err(Error::invalid(format!(
                "The certificate is for {}, and not for {host}. Give a name of this machine that it covers.",
                listed(&certificate.names)
            )));
        }
        Ok(Self {
            is_new: old != Some(&certificate) || request.certificate.is_some(),
            host,
            addresses,
            port: port.unwrap_or_else(|| first_port(app, DEFAULT_LAN_PORT)),
            certificate,
            key,
        })
    }

    pub fn propose(&self) -> Proposal {
        let certificate = match (self.is_new, self.certificate.made_here) {
            (false, _) => format!("the one in use, {}", self.certificate.fingerprint),
            (true, false) => format!("the caller's, {}", self.certificate.fingerprint),
            (true, true) => "a new self-signed one".to_owned(),
        };
        let everywhere = address::is_everywhere(&self.host);
        Proposal::new("Let other machines reach Switchboard")
            .term("Address", if everywhere { "every network of this machine" } else { &self.host })
            .term(
                "Port",
                if self.port == 0 { "a free one".to_owned() } else { self.port.to_string() },
            )
            .term("Certificate", certificate)
            .term("Answers to", listed(&self.certificate.names))
    }
}

/// A new certificate breaks every pin, so it names the other addresses that the owner may turn to.
fn names_for(network: &dyn Network, host: &str, old: Option<&Certificate>) -> Vec<String> {
    let mut names = vec![host.to_owned()];
    names.extend(
        network.addresses().iter().filter(|address| address.is_ipv4()).map(IpAddr::to_string),
    );
    if let Some((machine, _)) = network.host_name().and_then(|name| address::parse(&name).ok()) {
        names.extend((!machine.contains('.')).then(|| format!("{machine}.local")));
        names.push(machine);
    }
    names.extend(old.filter(|old| old.made_here).into_iter().flat_map(|old| old.names.clone()));
    names.extend(["localhost", "127.0.0.1", "::1"].map(str::to_owned));
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| !address::is_everywhere(name) && seen.insert(name.clone()));
    names
}
