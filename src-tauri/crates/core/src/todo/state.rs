//! The state machine: every way a todo can change. It is pure; `change` stores the result.

use std::sync::Arc;

use switchboard_api::{
    Name, Outcome, StopMode, Timestamp, TodoAction,
    TodoStatus::{self, *},
    limits::FREE_RELEASES,
};

use super::Record;
use crate::{credential::Fingerprint, queue::QueueState};

#[derive(Debug, Clone)]
pub(crate) enum Event {
    Approve,
    Retry,
    /// The credential that submitted it was revoked.
    Hold,
    Expire,
    BackoffOver,
    /// The todo ahead of it in its thread has left the line.
    Unblock,
    /// It has dispatched its first child.
    Branch,
    Claim {
        agent: Name,
        holder: Option<i64>,
        digest: Fingerprint,
        seconds: Option<u32>,
    },
    Heartbeat {
        seconds: Option<u32>,
    },
    /// The clock jumped, and the holder gets until this time.
    Grace(Timestamp),
    Complete,
    Fail {
        error: Arc<str>,
        retry: bool,
    },
    Release,
    /// The lease ends through no fault of the work, for the reason given.
    Return(Outcome),
    Lapse,
    Stop(StopMode),
}

pub(super) struct Transition {
    pub todo: Record,
    /// How the latest attempt ended, if this ends it.
    pub outcome: Option<Outcome>,
}

impl Event {
    pub fn action(&self) -> &'static str {
        match self {
            Self::Approve => "todo.approve",
            Self::Retry => "todo.retry",
            Self::Hold => "todo.hold",
            Self::Expire => "todo.expire",
            Self::BackoffOver => "todo.wake",
            Self::Unblock => "todo.unblock",
            Self::Branch => "todo.branch",
            Self::Claim { .. } => "todo.claim",
            Self::Heartbeat { .. } => "todo.heartbeat",
            Self::Grace(_) => "todo.grace",
            Self::Complete => "todo.complete",
            Self::Fail { .. } => "todo.fail",
            Self::Release => "todo.release",
            Self::Return(_) => "todo.return",
            Self::Lapse => "todo.lapse",
            Self::Stop(_) => "todo.stop",
        }
    }

    pub(super) fn of(action: TodoAction) -> Self {
        match action {
            TodoAction::Approve => Self::Approve,
            TodoAction::Retry => Self::Retry,
            TodoAction::Stop => Self::Stop(StopMode::Hard),
        }
    }
}

impl Record {
    /// Whether the event applies to the todo as it stands.
    pub fn accepts(&self, event: &Event) -> bool {
        match event {
            Event::Approve => self.status == Held,
            Event::Retry => matches!(self.status, Failed | StoppedSoft | StoppedHard),
            Event::Hold => self.status == Pending,
            Event::Expire => self.expires_at.is_some(),
            Event::BackoffOver => self.available_at.is_some(),
            Event::Unblock => self.blocked,
            Event::Branch => !self.has_children,
            Event::Claim { .. } => self.is_ready(),
            // A pending todo keeps its lease's digest only after a lapse, and until the next claim.
            Event::Heartbeat { .. } | Event::Complete => self.lease_digest.is_some(),
            Event::Grace(_)
            | Event::Fail { .. }
            | Event::Release
            | Event::Return(_)
            | Event::Lapse => self.status == Claimed,
            Event::Stop(mode) => {
                !self.status.has_ended() && (*mode == StopMode::Hard || !self.stop_requested)
            }
        }
    }

    /// The caller has checked [`Record::accepts`].
    pub(super) fn after(&self, event: Event, queue: &QueueState, now: Timestamp) -> Transition {
        let mut todo = self.clone();
        let mut outcome = None;
        match event {
            Event::Approve => todo.move_to(Pending, now),
            Event::Retry => {
                todo.move_to(Pending, now);
                (todo.attempt, todo.releases, todo.max_attempts, todo.error) =
                    (0, 0, queue.max_attempts, None);
            }
            Event::Hold => todo.move_to(Held, now),
            Event::Expire => {
                todo.move_to(Failed, now);
                todo.error = Some("expired".into());
            }
            Event::BackoffOver => todo.available_at = None,
            Event::Unblock => todo.blocked = false,
            Event::Branch => todo.has_children = true,
            Event::Claim { agent, holder, digest, seconds } => {
                (todo.attempt, todo.claims) = (todo.attempt + 1, todo.claims + 1);
                todo.max_attempts = queue.max_attempts.max(todo.attempt);
                (todo.agent, todo.holder, todo.lease_digest) = (Some(agent), holder, Some(digest));
                todo.lease_seconds = seconds.unwrap_or(queue.lease_seconds);
                todo.lease_until(now.after_seconds(todo.lease_seconds.into()));
            }
            Event::Heartbeat { seconds } => {
                todo.lease_until(now.after_seconds(seconds.unwrap_or(todo.lease_seconds).into()));
            }
            Event::Grace(until) => todo.lease_expires_at = Some(until),
            Event::Complete => {
                todo.move_to(if self.stop_requested { StoppedSoft } else { Completed }, now);
                (todo.error, outcome) = (None, Some(Outcome::Completed));
            }
            Event::Fail { error, retry } => {
                todo.spend_attempt(error, retry, now);
                let wait = queue.backoff(todo.attempt);
                todo.available_at = (todo.status == Pending && !wait.is_zero()).then(|| now + wait);
                outcome = Some(Outcome::Failed);
            }
            Event::Release => {
                todo.releases += 1;
                let event = if todo.releases > FREE_RELEASES {
                    Event::Fail {
                        error: format!("released {} times", todo.releases).into(),
                        retry: true,
                    }
                } else {
                    Event::Return(Outcome::Released)
                };
                return todo.after(event, queue, now);
            }
            Event::Return(reason) => {
                todo.move_to(if self.stop_requested { StoppedSoft } else { Pending }, now);
                (todo.attempt, outcome) = (todo.attempt - 1, Some(reason));
            }
            Event::Lapse => {
                todo.spend_attempt("the lease ran out".into(), true, now);
                if todo.status == Pending {
                    (todo.holder, todo.lease_digest) = (self.holder, self.lease_digest);
                }
                outcome = Some(Outcome::Lapsed);
            }
            Event::Stop(StopMode::Soft) if self.status == Claimed => todo.stop_requested = true,
            Event::Stop(mode) => {
                todo.move_to(if mode == StopMode::Hard { StoppedHard } else { StoppedSoft }, now);
                outcome = (self.status == Claimed).then_some(Outcome::Stopped);
            }
        }
        Transition { todo, outcome }
    }

    /// Moves to any status but `Claimed`, dropping what does not belong there.
    fn move_to(&mut self, status: TodoStatus, now: Timestamp) {
        self.status = status;
        self.finished_at = status.has_ended().then_some(now);
        self.expires_at = self.expires_at.filter(|_| !status.has_ended());
        (self.holder, self.lease_digest, self.lease_expires_at) = (None, None, None);
        (self.available_at, self.blocked, self.stop_requested) = (None, false, false);
    }

    /// Takes or keeps the lease, never shortening it.
    fn lease_until(&mut self, until: Timestamp) {
        self.status = Claimed;
        self.lease_expires_at = self.lease_expires_at.max(Some(until));
        (self.expires_at, self.error) = (None, None);
    }

    fn spend_attempt(&mut self, error: Arc<str>, retry: bool, now: Timestamp) {
        let status = match (self.stop_requested, retry && self.attempt < self.max_attempts) {
            (true, _) => StoppedSoft,
            (false, true) => Pending,
            (false, false) => Failed,
        };
        self.move_to(status, now);
        self.error = Some(error);
    }
}
