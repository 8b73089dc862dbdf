//! The LAN listener's certificate: one that is made here, or the owner's own.

use std::net::IpAddr;

use pem::{EncodeConfig, LineEnding, Pem};
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair, date_time_ymd};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use switchboard_api::{Error, Result, Secret, Timestamp};
use x509_parser::{extensions::GeneralName, parse_x509_certificate};

use super::{Identity, address::is_plain};

/// Clients pin it, so an expiry would only ever be an outage.
const YEARS: i32 = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Certificate {
    /// PEM, with the server's own certificate first.
    pub chain: String,
    pub fingerprint: String,
    pub names: Vec<String>,
    pub made_here: bool,
    /// The length of its key, as PEM.
    pub key_bytes: usize,
}

impl Certificate {
    pub fn make(names: Vec<String>, now: Timestamp) -> Result<(Self, Secret)> {
        let year = i32::from(jiff::tz::TimeZone::UTC.to_datetime(now.into()).year());
        let signed = || {
            let mut params = CertificateParams::new(names)?;
            // Unique, so that a client can trust the certificates of two servers side by side.
            let subject = format!("Switchboard {}", hex::encode(rand::random::<[u8; 4]>()));
            params.distinguished_name.push(DnType::CommonName, subject);
            params.not_before = date_time_ymd(year - 1, 1, 1);
            params.not_after = date_time_ymd(year + YEARS, 1, 1);
            // Whoever trusts it trusts this server, and nothing that its key might sign.
            params.is_ca = IsCa::ExplicitNoCa;
            params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
            let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
            Ok((params.self_signed(&key)?.pem(), key.serialize_pem()))
        };
        let (chain, key) = signed().map_err(|cause: rcgen::Error| {
            Error::failed(format!("A certificate could not be made: {cause}."))
        })?;
        let (certificate, key) = Self::read(&chain, &key.into(), now)?;
        Ok((Self { made_here: true, ..certificate }, key))
    }

    /// One file often holds both, so each is picked out of its text: the chain is stored and shown.
    pub fn read(chain: &str, key: &Secret, now: Timestamp) -> Result<(Self, Secret)> {
        let refuse =
            |cause: &str| Error::invalid(format!("The certificate is not usable: {cause}."));
        let chain = blocks(chain, "CERTIFICATE");
        let leaf = chain.first().ok_or_else(|| refuse("give it as PEM, with BEGIN CERTIFICATE"))?;
        let (_, parsed) =
            parse_x509_certificate(leaf.contents()).map_err(|_| refuse("it is damaged"))?;
        if parsed.validity().not_after.timestamp() < now.0 / 1000 {
            return Err(refuse("it has expired. Renew it"));
        }
        let alternatives = parsed.subject_alternative_name().ok().flatten();
        let names: Vec<_> = alternatives
            .iter()
            .flat_map(|names| &names.value.general_names)
            .filter_map(host)
            .collect();
        if names.is_empty() {
            return Err(refuse(
                "it names no host. Give it a subjectAltName, and put it first in its chain",
            ));
        }
        let key = blocks(key.expose(), "PRIVATE KEY").into_iter().next().filter(|key| {
            !key.tag().starts_with("ENCRYPTED") && key.headers().get("Proc-Type").is_none()
        });
        let key = key.ok_or_else(|| {
            Error::invalid(
                "The key is missing or not usable. Give it as PEM with no passphrase, as `openssl pkey` writes it.",
            )
        })?;
        let fingerprint = hex::encode(Sha256::digest(leaf.contents()));
        let (chain, key) = (encode(&chain), encode(&[key]));
        Ok((Self { chain, fingerprint, names, made_here: false, key_bytes: key.len() }, key.into()))
    }

    pub fn with(&self, key: Secret) -> Identity {
        Identity { chain: self.chain.clone(), key, names: self.names.clone() }
    }
}

/// Whether a certificate with these names is good for a host that is bare and in lower case.
pub fn covers(names: &[String], host: &str) -> bool {
    names.iter().any(|name| match (name.strip_prefix("*."), host.parse::<IpAddr>()) {
        (_, Ok(address)) => name.parse() == Ok(address),
        (Some(domain), _) => host.split_once('.').is_some_and(|(_, rest)| rest == domain),
        (None, _) => name == host,
    })
}

fn host(name: &GeneralName<'_>) -> Option<String> {
    match *name {
        GeneralName::DNSName(name) => {
            is_plain(name.strip_prefix("*.").unwrap_or(name)).then(|| name.to_ascii_lowercase())
        }
        GeneralName::IPAddress(bytes) => {
            let v4 = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
            let address = v4.or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from));
            address.ok().map(|address| address.to_string())
        }
        _ => None,
    }
}

fn blocks(text: &str, kind: &str) -> Vec<Pem> {
    let all = pem::parse_many(text).unwrap_or_default();
    all.into_iter().filter(|block| block.tag().ends_with(kind)).collect()
}

fn encode(blocks: &[Pem]) -> String {
    pem::encode_many_config(blocks, EncodeConfig::new().set_line_ending(LineEnding::LF))
}
