//! HTTP clients that carry a credential: never through a proxy, a redirect or an unverified link.

use std::{error::Error as _, sync::Arc, time::Duration};

use rustls::{
    DigitallySignedStruct, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{
        WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls12_signature, verify_tls13_signature,
    },
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use sha2::{Digest, Sha256};
use switchboard_api::{Error, ErrorCode, Result};
use switchboard_host::variable;
use url::Url;

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// The server closes a connection that has been idle for 10 s.
const IDLE_TIME: Duration = Duration::from_secs(5);

pub fn parse_url(typed: &str) -> Result<Url> {
    let url = Url::parse(typed.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.password().is_none());
    let url = url.ok_or_else(|| {
        Error::invalid(
            "The server's URL must look like http://127.0.0.1:7373 or https://desk.local:7374.",
        )
    })?;
    if !switchboard_api::is_private(&url) {
        return Err(Error::invalid(format!(
            "{url} would send the credential unencrypted. Use https for another machine."
        )));
    }
    Ok(url)
}

/// With `SWITCHBOARD_FINGERPRINT` it trusts that one certificate, and otherwise the OS's store.
pub fn client(url: &Url) -> Result<reqwest::Client> {
    let builder = reqwest::Client::builder()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIME)
        .pool_idle_timeout(IDLE_TIME);
    let builder = match variable("SWITCHBOARD_FINGERPRINT") {
        // Loading the OS's certificates takes longer than the whole of a local call.
        _ if url.scheme() == "http" => builder.tls_certs_only([]),
        Some(typed) => builder.tls_backend_preconfigured(pinned(&typed)?),
        None => builder,
    };
    builder.build().map_err(|cause| explain(url, &cause))
}

/// `no_server` and `unavailable` are worth trying again; the others are not.
pub fn explain(url: &Url, error: &reqwest::Error) -> Error {
    let causes = std::iter::successors(error.source(), |cause| (*cause).source());
    let cause = causes.last().map_or_else(|| "no reason given".to_owned(), ToString::to_string);
    let cause = cause.trim_start_matches("unexpected error: ");
    let server = url.origin().ascii_serialization();
    if cause.contains("certificate") {
        Error::forbidden(format!(
            "{server} is not trusted: {cause}. Set SWITCHBOARD_FINGERPRINT to what `switchboard status` shows there."
        ))
    } else if error.is_builder() {
        Error::invalid(format!(
            "The request cannot be made: {cause}. Check the token and the key for stray characters."
        ))
    } else if error.is_connect() {
        Error::new(
            ErrorCode::NoServer,
            format!(
                "Nothing answered at {server}: {cause}. Check that Switchboard is running there."
            ),
        )
    } else {
        Error::unavailable(format!("The connection to {server} broke: {cause}."))
    }
}

fn pinned(typed: &str) -> Result<rustls::ClientConfig> {
    // As OpenSSL prints it, too: `sha256 Fingerprint=AB:CD:…`.
    let digits = typed.rsplit('=').next().unwrap_or(typed).replace(':', "");
    let fingerprint = hex::FromHex::from_hex(digits).map_err(|_| {
        Error::invalid(
            "SWITCHBOARD_FINGERPRINT must be the 64 hex digits that `switchboard status` shows.",
        )
    })?;
    let provider = aws_lc_rs::default_provider();
    let pin = Pin { fingerprint, algorithms: provider.signature_verification_algorithms };
    let versions = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions();
    let builder = versions.map_err(|cause| Error::failed(cause.to_string()))?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(pin)).with_no_client_auth())
}

/// Accepts one certificate, from a server that proves it has the key.
#[derive(Debug)]
struct Pin {
    fingerprint: [u8; 32],
    algorithms: WebPkiSupportedAlgorithms,
}

type Verified<T> = Result<T, rustls::Error>;

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Verified<ServerCertVerified> {
        if Sha256::digest(certificate)[..] == self.fingerprint {
            return Ok(ServerCertVerified::assertion());
        }
        Err(rustls::Error::General("its certificate has another fingerprint".to_owned()))
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        verify_tls12_signature(message, certificate, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        verify_tls13_signature(message, certificate, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
