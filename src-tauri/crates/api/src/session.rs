//! The owner, and signing in.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use ts_rs::TS;

use crate::{Secret, Timestamp};

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Owner {
    pub name: String,
    /// With `subject`, present once an identity is linked.
    pub issuer: Option<String>,
    pub subject: Option<String>,
    pub email: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SecretStorage {
    Keyring,
    /// The machine has no keyring, so secrets are in owner-only files.
    Files,
    /// The keyring is locked or has not answered yet.
    Waiting,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetSession {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Session {
    pub owner: Owner,
    pub signed_in: bool,
    pub expires_at: Option<Timestamp>,
    /// The linked provider, without its secret.
    pub provider: Option<Provider>,
    pub has_client_secret: bool,
    pub presets: Vec<ProviderPreset>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Provider {
    pub issuer: String,
    pub client_id: String,
    /// If absent, the linked client keeps the one it has. A blank one removes it.
    pub client_secret: Option<Secret>,
    /// If absent, the linked client keeps the one it has. 0 picks a free one each time.
    pub redirect_port: Option<u16>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ProviderPreset {
    pub name: String,
    /// The issuer, or its shape with the parts to fill in in capitals.
    pub issuer: String,
    /// What to register at the provider.
    pub instructions: String,
    pub needs_secret: bool,
}

/// Begins a sign-in at the linked provider.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct BeginLogin {}

/// Begins a sign-in at this provider, and links it if that succeeds.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct BeginLink {
    pub provider: Provider,
}

/// The caller opens `url` in the system browser, then waits with `session.finish`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LoginAttempt {
    pub id: u64,
    pub url: String,
    pub redirect_uri: String,
}

/// Waits for the attempt to end. A caller that hangs up cancels it.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct FinishLogin {
    pub id: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct CancelLogin {
    pub id: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Logout {}

/// Unlinks the identity and revokes every credential. The todos stay.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResetOwner {}
