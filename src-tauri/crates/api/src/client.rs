//! MCP clients whose configuration Switchboard can write.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Lifetime, Name, Secret, Timestamp};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ClientKind {
    ClaudeCode,
    Codex,
    Gemini,
    Cursor,
    Vscode,
    Opencode,
    ClaudeDesktop,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListClients {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Client {
    pub client: ClientKind,
    /// The product's name.
    pub title: String,
    pub installed: bool,
    /// The file that connecting would change.
    pub path: String,
    /// Its endpoint, while it is connected.
    pub slug: Option<String>,
    pub last_used_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ConnectClient {
    pub client: ClientKind,
    pub queues: Vec<Name>,
    /// Queues that it may dispatch to.
    pub send_to: Option<Vec<Name>>,
    pub expires: Option<Lifetime>,
    /// Where the caller's environment puts the client's configuration.
    pub path: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ConnectedClient {
    pub slug: String,
    pub agent: Name,
    pub agent_created: bool,
    pub path: String,
    pub backup: Option<String>,
    /// Set when the file is in a git work tree: it names this variable, which must hold `token`.
    pub token_variable: Option<String>,
    pub token: Option<Secret>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct DisconnectClient {
    pub client: ClientKind,
}
