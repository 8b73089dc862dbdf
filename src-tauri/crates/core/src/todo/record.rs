//! A todo as it is stored.

use std::{cmp::Reverse, sync::Arc};

use switchboard_api::{Name, Outcome, Run, Timestamp, TodoId, TodoStatus};

use crate::{credential::Fingerprint, policy::Target};

/// A row of `todos`. The first migration explains the columns.
#[derive(Debug, Clone, sqlx::FromRow)]
pub(crate) struct Record {
    pub id: TodoId,
    pub queue: Name,
    pub user_id: Arc<str>,
    pub thread: Option<Arc<str>>,
    pub priority: i32,
    pub received_at: Timestamp,
    pub has_schema: bool,
    pub parent_id: Option<TodoId>,
    pub root_id: Option<TodoId>,
    pub depth: u32,
    pub status: TodoStatus,
    pub submitter: Option<i64>,
    pub has_children: bool,
    pub position: i64,
    pub blocked: bool,
    pub attempt: u32,
    pub max_attempts: u32,
    pub releases: u32,
    pub claims: u32,
    pub stop_requested: bool,
    pub available_at: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub error: Option<Arc<str>>,
    pub agent: Option<Name>,
    pub holder: Option<i64>,
    pub lease_digest: Option<Fingerprint>,
    pub lease_seconds: u32,
    pub lease_expires_at: Option<Timestamp>,
    /// A small todo that has just arrived keeps its message, so claiming it reads nothing.
    #[sqlx(skip)]
    pub body: Option<Arc<Body>>,
}

/// Sorts ready todos in the order that they are handed out.
pub(super) type Rank = (Reverse<i32>, TodoId);

impl Record {
    pub fn is_ready(&self) -> bool {
        self.status == TodoStatus::Pending && !self.blocked && self.available_at.is_none()
    }

    /// Whether it has a place in its thread's line. A held todo has none.
    pub fn is_in_line(&self) -> bool {
        self.thread.is_some() && matches!(self.status, TodoStatus::Pending | TodoStatus::Claimed)
    }

    pub(super) fn rank(&self) -> Rank {
        (Reverse(self.priority), self.id)
    }

    pub fn target(&self) -> Target<'_> {
        Target::Todo { queue: &self.queue, user_id: &self.user_id }
    }

    pub fn run(&self) -> Run {
        Run { id: self.id, status: self.status }
    }

    /// The id that its whole family shares.
    pub fn family(&self) -> TodoId {
        self.root_id.unwrap_or(self.id)
    }

    pub fn channel_id(&self) -> String {
        let adapter = self.user_id.split(':').next().unwrap_or_default();
        format!("{adapter}:{}", self.queue)
    }

    pub fn thread_key(&self) -> String {
        format!("{}:{}", self.channel_id(), self.thread.as_deref().unwrap_or("default"))
    }
}

/// A row of `messages`.
#[derive(Debug, sqlx::FromRow)]
pub(crate) struct Body {
    pub key: Option<Arc<str>>,
    pub fingerprint: Option<Fingerprint>,
    pub title: Arc<str>,
    pub context: Option<Arc<str>>,
    pub schema: Option<Arc<str>>,
    pub history: Option<Arc<str>>,
    pub text: Arc<str>,
}

impl Body {
    pub fn bytes(&self) -> usize {
        let optional = [&self.context, &self.schema, &self.history];
        self.text.len() + optional.into_iter().flatten().map(|json| json.len()).sum::<usize>()
    }
}

/// What a holder says about its attempt. An absent field leaves the stored one as it is.
#[derive(Debug, Clone, Default)]
pub(crate) struct Remarks {
    pub note: Option<Arc<str>>,
    pub error: Option<Arc<str>>,
    pub output: Option<Arc<str>>,
    pub reply: Option<Arc<str>>,
    pub cost_usd: Option<f64>,
}

/// Starts, updates or ends a row of `attempts`.
#[derive(Debug, Clone, sqlx::FromRow)]
pub(crate) struct AttemptChange {
    pub todo_id: TodoId,
    pub number: u32,
    pub agent: Name,
    pub holder: Option<i64>,
    pub lease_digest: Option<Fingerprint>,
    /// Kept only when this starts the attempt.
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    pub outcome: Option<Outcome>,
    pub led_to: Option<TodoStatus>,
    #[sqlx(skip)]
    pub remarks: Remarks,
}
