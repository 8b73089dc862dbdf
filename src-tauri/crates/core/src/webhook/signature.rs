//! The two signature schemes. Both are HMAC-SHA256 over the bytes as they arrived.

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT},
};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;
use switchboard_api::{Error, ErrorCode, Result, Secret, Timestamp, WebhookKind};

const STANDARD_PREFIX: &str = "whsec_";
const TOLERANCE_SECONDS: u64 = 300;
const SECRET_BYTES: usize = 1024;

/// Looks up one of a request's headers.
pub type Headers<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

pub(super) fn generate(kind: WebhookKind) -> Secret {
    let random: [u8; 32] = rand::random();
    match kind {
        WebhookKind::Github => hex::encode(random).into(),
        WebhookKind::Standard => format!("{STANDARD_PREFIX}{}", STANDARD.encode(random)).into(),
    }
}

#[derive(Clone)]
pub(super) struct Key(Hmac<Sha256>);

impl Key {
    /// Spaces and line endings around the secret come from the editor that saved it.
    pub fn new(kind: WebhookKind, secret: &Secret) -> Result<Self> {
        let text = secret.expose().trim();
        let refuse = |rule: &str| Error::invalid(format!("The secret is not usable: {rule}."));
        if text.len() > SECRET_BYTES || text.contains(char::is_control) {
            return Err(refuse("give the secret alone, on one line of at most 1024 bytes"));
        }
        let bytes = match kind {
            WebhookKind::Github => text.as_bytes().to_vec(),
            WebhookKind::Standard => STANDARD_PAD_INDIFFERENT
                .decode(text.strip_prefix(STANDARD_PREFIX).unwrap_or(text))
                .map_err(|_| refuse("a Standard Webhooks secret is whsec_ and then base64"))?,
        };
        let key = Hmac::new_from_slice(&bytes).ok().filter(|_| !bytes.is_empty());
        key.map(Self).ok_or_else(|| refuse("it is empty. Leave it out to have one generated"))
    }
}

/// What a request's headers say about its body.
pub(super) struct Signed {
    /// The sender's id for this delivery.
    pub id: Option<String>,
    /// What is signed ahead of the body.
    preamble: String,
    /// Several while a sender is changing its secret.
    tags: Vec<Vec<u8>>,
}

impl Signed {
    pub fn read(kind: WebhookKind, header: Headers<'_>, now: Timestamp) -> Result<Self> {
        match kind {
            WebhookKind::Github => Self::github(header),
            WebhookKind::Standard => Self::standard(header, now),
        }
    }

    fn github(header: Headers<'_>) -> Result<Self> {
        let tag = header("x-hub-signature-256")
            .and_then(|value| hex::decode(value.strip_prefix("sha256=")?).ok())
            .ok_or_else(|| {
                unauthorized(
                    "Send `X-Hub-Signature-256: sha256=<hex>`. GitHub does once its webhook has a secret.",
                )
            })?;
        Ok(Self { id: header("x-github-delivery"), preamble: String::new(), tags: vec![tag] })
    }

    fn standard(header: Headers<'_>, now: Timestamp) -> Result<Self> {
        // Svix sends the same scheme under its own name.
        let [Some(id), Some(sent), Some(signatures)] =
            ["id", "timestamp", "signature"].map(|name| {
                header(&format!("webhook-{name}")).or_else(|| header(&format!("svix-{name}")))
            })
        else {
            return Err(unauthorized(
                "Send the headers webhook-id, webhook-timestamp and webhook-signature, once each.",
            ));
        };
        if !sent.parse::<i64>().is_ok_and(|sent| sent.abs_diff(now.0 / 1000) <= TOLERANCE_SECONDS) {
            return Err(unauthorized(
                "webhook-timestamp must be in seconds, and within 5 minutes of now. Check both clocks.",
            ));
        }
        let tags = signatures
            .split_ascii_whitespace()
            .filter_map(|signature| STANDARD.decode(signature.strip_prefix("v1,")?).ok());
        Ok(Self { preamble: format!("{id}.{sent}."), id: Some(id), tags: tags.collect() })
    }

    pub fn verify(&self, key: &Key, body: &[u8]) -> Result<()> {
        let due = key.0.clone().chain_update(&self.preamble).chain_update(body).finalize();
        let due = due.into_bytes();
        if self.tags.iter().any(|tag| tag.as_slice().ct_eq(&due).into()) {
            return Ok(());
        }
        Err(unauthorized(
            "The signature does not match. Check that both sides have the same secret, and that nothing changes the body on its way.",
        ))
    }
}

fn unauthorized(message: &str) -> Error {
    Error::new(ErrorCode::Unauthorized, message)
}
