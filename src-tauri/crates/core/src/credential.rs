//! Minting credentials and lease tokens. Only their digests can be stored.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::Deserialize;
use sha2::{Digest as _, Sha256};
use subtle::{Choice, ConstantTimeEq};
use switchboard_api::Secret;

pub(crate) const ENDPOINT_PREFIX: &str = "sbk_";
pub(crate) const SENDER_PREFIX: &str = "sbi_";

/// The prefix, then 32 bytes from a cryptographic generator.
pub(crate) fn mint(prefix: &str) -> Secret {
    format!("{prefix}{}", URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())).into()
}

/// The SHA-256 of a credential.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub(crate) struct Digest(#[serde(with = "hex")] [u8; 32]);

impl Digest {
    pub fn of(secret: &Secret) -> Self {
        Self(Sha256::digest(secret.expose()).into())
    }

    pub fn hex(&self) -> String {
        hex::encode(self.0)
    }

    /// Takes the same time wherever they differ. Whole words keep a thousand comparisons cheap.
    pub fn matches(&self, other: &Self) -> Choice {
        let pairs = self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0);
        pairs
            .fold(0, |bits, (a, b)| bits | (u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b)))
            .ct_eq(&0)
    }
}

/// 64 bits of a SHA-256: enough to tell apart the leases of one todo, or the bodies of one key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent)]
pub(crate) struct Fingerprint(i64);

impl Fingerprint {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(i64::from_le_bytes(Sha256::digest(bytes).as_chunks::<8>().0[0]))
    }
}

/// Short, since a model has to copy it, and useless without the endpoint that claimed.
pub(crate) fn mint_lease_token() -> Secret {
    format!("lt_{}", hex::encode(rand::random::<[u8; 12]>())).into()
}
