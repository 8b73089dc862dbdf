//! Agents, their endpoints, and senders.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Elsewhere, ErrorCode, Lifetime, Name, Secret, Timestamp};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Verb {
    ListTodos,
    GetTodo,
    ClaimNext,
    Claim,
    Heartbeat,
    Complete,
    Fail,
    Release,
    Dispatch,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    TS,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Scope {
    #[serde(rename = "dispatch")]
    #[strum(serialize = "dispatch")]
    Dispatch,
    #[serde(rename = "runs:own")]
    #[strum(serialize = "runs:own")]
    RunsOwn,
    #[serde(rename = "runs:read")]
    #[strum(serialize = "runs:read")]
    RunsRead,
    #[serde(rename = "runs:write")]
    #[strum(serialize = "runs:write")]
    RunsWrite,
}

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
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GrantState {
    Active,
    Revoked,
    Expired,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AddAgent {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListAgents {}

/// Revokes the agent's endpoints. Its history stays.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RemoveAgent {
    pub name: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Agent {
    pub name: Name,
    pub created_at: Timestamp,
    /// How many of its endpoints are active.
    pub endpoints: u32,
}

/// What an endpoint may do. On a vend an absent field takes its default; on a replace it carries over.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EndpointTerms {
    pub queues: Option<Vec<Name>>,
    pub verbs: Option<Vec<Verb>>,
    pub send_to: Option<Vec<Name>>,
    pub expires: Option<Lifetime>,
    /// Requests a second; 0 lifts the limit.
    pub rate: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct VendEndpoint {
    pub agent: Name,
    pub terms: EndpointTerms,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ReplaceEndpoint {
    pub slug: String,
    pub terms: EndpointTerms,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListEndpoints {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RevokeEndpoint {
    pub slug: String,
}

/// What lists show of any credential.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Credential {
    pub prefix: String,
    pub state: GrantState,
    /// The grant in one plain sentence.
    pub summary: String,
    pub rate: Option<u32>,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    pub last_used_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Endpoint {
    pub slug: String,
    pub agent: Name,
    pub url: String,
    pub queues: Vec<Name>,
    pub verbs: Vec<Verb>,
    pub send_to: Vec<Name>,
    #[serde(flatten)]
    pub credential: Credential,
    /// It belongs to a launcher, and its credential was never shown.
    pub launcher: bool,
    /// What the MCP client last called itself.
    pub client: Option<String>,
    /// Claims that are waiting for work now.
    pub listening: u32,
    /// Todos that it holds now, which revoking would put back in the queue.
    pub leases: u32,
}

/// The one answer that holds an endpoint's credential.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct VendedEndpoint {
    #[serde(flatten)]
    pub endpoint: Endpoint,
    pub token: Secret,
    /// A `.mcp.json` block that holds the credential.
    #[ts(type = "unknown")]
    pub mcp_json: serde_json::Value,
    /// The same block, safe to commit: it names `token_variable`.
    #[ts(type = "unknown")]
    pub mcp_json_env: serde_json::Value,
    pub token_variable: String,
    /// How to use it from another machine, while the LAN is on.
    pub lan: Option<Elsewhere>,
    /// The agent was new, and this registered it.
    pub agent_created: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AddSender {
    pub subject: Name,
    pub channel: Option<Name>,
    pub scopes: Option<Vec<Scope>>,
    pub expires: Option<Lifetime>,
    pub rate: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListSenders {}

/// Revokes every token of the subject, or the one with this prefix.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct RevokeSender {
    pub subject: Name,
    pub prefix: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Sender {
    pub subject: Name,
    pub channel: Option<Name>,
    pub scopes: Vec<Scope>,
    #[serde(flatten)]
    pub credential: Credential,
    /// It comes from `SWITCHBOARD_INGRESS_TOKENS`.
    pub from_environment: bool,
}

/// The one answer that holds a sender's token.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AddedSender {
    #[serde(flatten)]
    pub sender: Sender,
    pub token: Secret,
    /// The `/ingress` URL.
    pub url: String,
    /// A shell line that works when pasted.
    pub curl: String,
    /// How to use it from another machine, while the LAN is on.
    pub lan: Option<Elsewhere>,
}

/// Revokes every endpoint, launcher, sender and webhook.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RevokeAll {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListRefusals {}

/// A request that was turned away. The latest are kept in memory only.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Refusal {
    pub at: Timestamp,
    /// `/ingress`, `/runs`, `/mcp` or `/hooks/<name>`.
    pub route: String,
    /// Who it was, where that is known.
    pub caller: Option<String>,
    pub error: ErrorCode,
    pub message: String,
}
