//! What a caller submits, and what it hears back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_with::skip_serializing_none;
use ts_rs::TS;

use crate::{
    Seconds, TodoId, TodoStatus,
    input::{Object, Whole},
    limits::MAX_WAIT_SECONDS,
};

pub type Wait = Whole<1, { MAX_WAIT_SECONDS as i64 }>;
pub type Priority = Whole<-100, 100>;
pub type Context = BTreeMap<String, String>;

/// A request for work. `null` means absent.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Message {
    /// The request. It reaches the agent exactly as sent.
    pub text: String,
    /// The queue; `default` when absent or blank.
    pub channel: Option<String>,
    /// Todos of one thread are handed out one at a time. Up to 256 bytes.
    pub thread: Option<String>,
    /// Answer with a receipt as soon as the todo is on disk.
    #[serde(rename = "async")]
    pub is_async: Option<bool>,
    /// Earlier turns of the conversation.
    #[serde(default, deserialize_with = "objects")]
    pub history: Option<Vec<HistoryEntry>>,
    /// Seconds to wait for the reply; 240 when absent.
    pub wait: Option<Wait>,
    /// Higher goes first; 0 when absent.
    pub priority: Option<Priority>,
    /// Seconds after which a todo that was never claimed fails.
    pub expires: Option<Seconds>,
    /// A JSON Schema that the reply must match.
    #[ts(optional, type = "unknown")]
    pub schema: Option<serde_json::Value>,
    /// Strings passed on to the agent, 4 KiB at most.
    pub context: Option<Context>,
    /// Never read `text` as a `/sb` command.
    pub literal: Option<bool>,
}

fn objects<'de, D: Deserializer<'de>>(list: D) -> Result<Option<Vec<HistoryEntry>>, D::Error> {
    let entries = Option::<Vec<Object<HistoryEntry>>>::deserialize(list)?;
    Ok(entries.map(|entries| entries.into_iter().map(|entry| entry.0).collect()))
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HistoryEntry {
    pub role: Role,
    pub text: String,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[schemars(!try_from)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    User,
    Assistant,
}

// A derived enum would also read `{"user": null}`.
impl TryFrom<String> for Role {
    type Error = &'static str;

    fn try_from(role: String) -> Result<Self, Self::Error> {
        match role.as_str() {
            "user" => Ok(Self::User),
            "assistant" => Ok(Self::Assistant),
            _ => Err("a role is `user` or `assistant`"),
        }
    }
}

/// Turns a message into a todo. Every adapter submits through this.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Dispatch {
    pub message: Message,
    /// The same key and message rejoin the same run.
    pub key: Option<String>,
    /// The todo that an agent is working on while it dispatches.
    pub parent_id: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Dispatched {
    pub answer: Answer,
    /// The key named a run that already existed.
    pub replayed: bool,
    /// The run as it stood at the time of the answer. A text command may make none.
    pub run: Option<Run>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Answer {
    Reply(Reply),
    Receipt(Receipt),
}

/// The run has ended, or a text command was answered.
#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Reply {
    /// The agent's reply or, where there is none, the reason.
    pub reply: String,
    pub run: Option<Run>,
}

/// The todo is on disk and has not ended.
#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Receipt {
    pub run_id: TodoId,
    pub run_url: String,
    pub thread_key: String,
    /// Why nothing may happen soon.
    pub warning: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Run {
    pub id: TodoId,
    pub status: TodoStatus,
}

impl Receipt {
    /// The warning for a wait that ran out before any agent took the todo.
    pub fn unclaimed(queue: &str) -> String {
        format!("The wait ended with the todo still unclaimed in the queue {queue}.")
    }
}
