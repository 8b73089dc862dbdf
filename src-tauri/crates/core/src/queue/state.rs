//! One queue: its settings, its counts and its health.

use std::time::Duration;

use switchboard_api::{Health, Name, Queue, Timestamp, TodoStatus, limits::*};

#[derive(Debug, Clone, sqlx::FromRow)]
pub(crate) struct QueueState {
    pub name: Name,
    pub paused: bool,
    pub lease_seconds: u32,
    pub max_attempts: u32,
    pub backoff_seconds: u32,
    pub max_pending: u32,
    pub held: u32,
    pub pending: u32,
    pub claimed: u32,
    pub completed: u32,
    pub failed: u32,
    pub stopped_soft: u32,
    pub stopped_hard: u32,
    /// Pending, and neither blocked nor backing off.
    pub ready: u32,
    /// Failures that the owner has neither retried nor dismissed.
    pub unseen_failures: u32,
    pub waiting_since: Option<Timestamp>,
}

impl QueueState {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            paused: false,
            lease_seconds: DEFAULT_LEASE_SECONDS as u32,
            max_attempts: DEFAULT_ATTEMPTS,
            backoff_seconds: DEFAULT_BACKOFF_SECONDS as u32,
            max_pending: DEFAULT_MAX_PENDING,
            held: 0,
            pending: 0,
            claimed: 0,
            completed: 0,
            failed: 0,
            stopped_soft: 0,
            stopped_hard: 0,
            ready: 0,
            unseen_failures: 0,
            waiting_since: None,
        }
    }

    pub fn count(&mut self, status: TodoStatus) -> &mut u32 {
        match status {
            TodoStatus::Held => &mut self.held,
            TodoStatus::Pending => &mut self.pending,
            TodoStatus::Claimed => &mut self.claimed,
            TodoStatus::Completed => &mut self.completed,
            TodoStatus::Failed => &mut self.failed,
            TodoStatus::StoppedSoft => &mut self.stopped_soft,
            TodoStatus::StoppedHard => &mut self.stopped_hard,
        }
    }

    pub fn hands_out(&self) -> bool {
        !self.paused && self.ready > 0
    }

    /// Brings the fields that follow from the others up to date.
    pub(super) fn settle(&mut self, now: Timestamp) {
        let waiting = self.hands_out() && self.claimed == 0;
        self.waiting_since =
            waiting.then(|| self.waiting_since.map_or(now, |since| since.min(now)));
        self.unseen_failures = self.unseen_failures.min(self.failed);
    }

    /// The wait after the `attempt`th failure: it doubles up to a cap, less up to a tenth as jitter.
    pub fn backoff(&self, attempt: u32) -> Duration {
        let base = u64::from(self.backoff_seconds);
        let doubled = base << attempt.saturating_sub(1).min(20);
        Duration::from_secs(doubled.min(MAX_BACKOFF_SECONDS.max(base)))
            .mul_f64(rand::random_range(0.9..=1.0))
    }

    pub fn health(&self, served: bool, now: Timestamp) -> Health {
        if self.paused {
            Health::Paused
        } else if self.pending > 0 && !served {
            Health::Unserved
        } else if self
            .waiting_since
            .is_some_and(|since| since.after_seconds(STALLED_SECONDS) <= now)
        {
            Health::Stalled
        } else if self.pending + self.claimed > 0 {
            Health::Working
        } else {
            Health::Idle
        }
    }

    pub fn view(&self, served: bool, now: Timestamp) -> Queue {
        Queue {
            name: self.name.clone(),
            health: self.health(served, now),
            paused: self.paused,
            held: self.held.into(),
            pending: self.pending.into(),
            claimed: self.claimed.into(),
            completed: self.completed.into(),
            failed: self.failed.into(),
            stopped: u64::from(self.stopped_soft) + u64::from(self.stopped_hard),
            waiting_since: self.waiting_since,
            lease_seconds: self.lease_seconds.into(),
            max_attempts: self.max_attempts,
            backoff_seconds: self.backoff_seconds.into(),
            max_pending: self.max_pending,
        }
    }
}
