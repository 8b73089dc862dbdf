//! Running the installation: the audit record, backups, settings, approvals and the doctor.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Lifetime, PageSize, Timestamp, TodoId};

/// Lists the audit record, newest first.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ListAudit {
    pub limit: Option<PageSize>,
    /// Only entries older than the one with this `seq`.
    pub before: Option<i64>,
    /// Leave out the entries about single todos.
    pub without_todos: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[cfg_attr(feature = "store", derive(sqlx::FromRow))]
pub struct AuditEntry {
    pub seq: i64,
    pub at: Timestamp,
    pub actor: String,
    pub owner: String,
    /// `noun.verb`
    pub action: String,
    pub todo_id: Option<TodoId>,
    pub detail: Option<String>,
}

/// Copies the store to a file that does not exist yet.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Backup {
    /// Absolute, since the server's working folder is not the caller's.
    pub path: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct BackedUp {
    pub path: String,
    pub bytes: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GetSettings {}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// Takes effect at the next start.
    pub port: u16,
    /// How long ended todos are kept.
    pub retention: Lifetime,
    pub notifications: bool,
    /// The window's first run has been finished or skipped.
    pub onboarded: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            port: crate::limits::DEFAULT_PORT,
            retention: Lifetime::Forever,
            notifications: true,
            onboarded: false,
        }
    }
}

/// Changes the settings that are given.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SetSettings {
    pub port: Option<u16>,
    pub retention: Option<Lifetime>,
    pub notifications: Option<bool>,
    pub onboarded: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ListApprovals {}

/// A CLI command that is waiting for the owner's say.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Approval {
    pub id: u64,
    pub operation: String,
    pub proposal: Proposal,
    /// The process that asks, then its parent, and so on up.
    pub processes: Vec<Process>,
    pub expires_at: Timestamp,
}

/// Exactly what a request would get, with its defaults filled in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Proposal {
    pub title: String,
    /// Label and value.
    pub terms: Vec<(String, String)>,
}

impl Proposal {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), terms: Vec::new() }
    }

    pub fn term(mut self, label: &str, value: impl ToString) -> Self {
        self.terms.push((label.to_owned(), value.to_string()));
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Process {
    pub pid: u32,
    pub name: String,
    pub program: Option<String>,
    pub folder: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct AnswerApproval {
    pub id: u64,
    pub approve: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct RunDoctor {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Check {
    pub name: String,
    pub verdict: Verdict,
    pub detail: String,
    /// What to do, when the verdict is not `ok`.
    pub fix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Ok,
    Warning,
    Problem,
}

/// The answer of an operation that has nothing to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Done {}
