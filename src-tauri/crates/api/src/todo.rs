//! Todos as callers see them, and the operations that read and steer them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use ts_rs::TS;

use crate::{Context, HistoryEntry, Name, Timestamp, TodoId, input::Whole};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    TS,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "store", derive(sqlx::Type), sqlx(rename_all = "snake_case"))]
pub enum TodoStatus {
    Held,
    Pending,
    Claimed,
    Completed,
    Failed,
    StoppedSoft,
    StoppedHard,
}

impl TodoStatus {
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Held | Self::Pending | Self::Claimed)
    }

    /// What a caller is told about an ended run: the agent's reply or else the reason.
    pub fn reply_or_reason(self, reply: Option<&str>, error: Option<&str>) -> String {
        match (reply, self) {
            (Some(reply), _) => reply.to_owned(),
            (None, Self::Failed) => {
                format!("The run failed: {}", error.unwrap_or("no reason given"))
            }
            (None, _) => "The run was stopped before an agent replied.".to_owned(),
        }
    }
}

/// One durable piece of work. Lists leave out `text`, `history`, `reply`, `schema`, `context`,
/// `earlier` and `attempts`.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct Todo {
    pub id: TodoId,
    pub queue: Name,
    pub status: TodoStatus,
    pub title: String,
    pub text: Option<String>,
    pub history: Option<Vec<HistoryEntry>>,
    pub user_id: String,
    pub channel_id: String,
    pub thread_key: String,
    /// The thread's own name, unless it is `default`.
    pub thread: Option<String>,
    pub received_at: Timestamp,
    pub priority: i32,
    pub attempt: u32,
    pub max_attempts: u32,
    pub agent: Option<Name>,
    pub lease_expires_at: Option<Timestamp>,
    /// A soft stop is waiting for the holder.
    pub stop_requested: Option<bool>,
    pub available_at: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub reply: Option<String>,
    pub error: Option<String>,
    #[ts(optional, type = "unknown")]
    pub schema: Option<serde_json::Value>,
    pub context: Option<Context>,
    pub parent_id: Option<TodoId>,
    pub blocked_by: Option<TodoId>,
    pub earlier: Option<Vec<Turn>>,
    pub attempts: Option<Vec<Attempt>>,
    /// What the owner can do with it now. Only the owner is told.
    pub actions: Option<Vec<TodoAction>>,
    /// The fields that were cut to fit an agent's context.
    pub truncated: Option<Vec<String>>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum TodoAction {
    Approve,
    Retry,
    Stop,
}

/// A completed turn of the same thread and sender.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct Turn {
    pub text: String,
    pub reply: String,
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct Attempt {
    /// Counts every claim of the todo from 1, across retries.
    pub number: u32,
    pub agent: Name,
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    /// Absent while the attempt is running.
    pub outcome: Option<Outcome>,
    pub note: Option<String>,
    pub error: Option<String>,
    /// A reply that is not the todo's: it came too late, or the todo was retried.
    pub reply: Option<String>,
    /// The end of what a launched command printed. Only the owner is shown it.
    pub output: Option<String>,
    pub cost_usd: Option<f64>,
}

impl Attempt {
    pub fn started(number: u32, agent: Name, started_at: Timestamp) -> Self {
        let (ended_at, outcome, note, error, reply, output, cost_usd) = Default::default();
        Self { number, agent, started_at, ended_at, outcome, note, error, reply, output, cost_usd }
    }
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
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "store", derive(sqlx::Type), sqlx(rename_all = "snake_case"))]
pub enum Outcome {
    Completed,
    Failed,
    Released,
    Lapsed,
    Revoked,
    Stopped,
}

/// How many rows to list. More than the largest page means the largest page.
pub type PageSize = Whole<1, { u32::MAX as i64 }>;

/// Lists todos, newest first.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct ListTodos {
    pub queue: Option<Name>,
    pub status: Option<TodoStatus>,
    /// 50 by default, 200 at most.
    pub limit: Option<PageSize>,
    /// The last page's `next_cursor`.
    pub cursor: Option<String>,
    /// Words that the text or the reply must all contain.
    #[schemars(skip)]
    pub search: Option<String>,
    /// Only this thread of `queue`.
    #[schemars(skip)]
    pub thread: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct TodoPage {
    pub todos: Vec<Todo>,
    pub next_cursor: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct GetTodo {
    pub id: String,
    /// Seconds to wait for the todo to end.
    pub wait: Option<Whole<0, { crate::limits::MAX_WAIT_SECONDS as i64 }>>,
}

/// Finds the one todo whose id begins with `prefix`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ResolveTodo {
    pub prefix: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StopMode {
    #[default]
    Soft,
    Hard,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct StopTodo {
    pub id: String,
    pub mode: Option<StopMode>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RetryTodo {
    pub id: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ApproveTodo {
    pub id: String,
}

/// The todos of a bulk action. Those that it does not apply to are passed over.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    Ids(Vec<TodoId>),
    Queue(Name),
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct StopTodos {
    pub selection: Selection,
    pub mode: Option<StopMode>,
}

/// Given a queue, retries its failed todos, but for those that a revoked credential sent.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RetryTodos {
    pub selection: Selection,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ApproveTodos {
    pub selection: Selection,
}

/// Deletes the todos that ended more than `older_than` seconds ago, with their records.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PruneTodos {
    pub older_than: u64,
}

/// How many things an operation changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Changed {
    pub count: u64,
}
