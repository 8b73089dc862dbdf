//! The sign-in that is under way. There is one at a time, since they share the redirect port.

use parking_lot::Mutex;
use switchboard_api::{limits::MINUTE, *};
use switchboard_oidc::Flow;
use tokio_util::sync::CancellationToken;

use super::target::Target;
use crate::Permit;

/// For a caller to start waiting. One that died after beginning must not keep the port.
const CLAIM_SECONDS: u64 = 30;
/// For the owner to sign in at the provider.
pub(super) const BROWSER_MINUTES: u64 = 10;

#[derive(Default)]
pub(super) struct Attempts(Mutex<Slot>);

#[derive(Default)]
struct Slot {
    last_id: u64,
    current: Option<Current>,
}

/// Dropping it cancels the attempt.
struct Current {
    deadline: Timestamp,
    cancelled: CancellationToken,
    unclaimed: Option<Attempt>,
}

impl Drop for Current {
    fn drop(&mut self) {
        self.cancelled.cancel();
    }
}

pub(super) struct Attempt {
    /// Of whoever began it, and had it approved.
    pub permit: Permit,
    pub target: Target,
    pub flow: Flow,
}

pub(super) struct Claimed {
    pub attempt: Attempt,
    pub cancelled: CancellationToken,
    pub deadline: Timestamp,
}

impl Attempts {
    pub fn open(&self, attempt: Attempt, now: Timestamp) -> u64 {
        let mut slot = self.0.lock();
        slot.last_id += 1;
        slot.current = Some(Current {
            deadline: now.after_seconds(CLAIM_SECONDS),
            cancelled: CancellationToken::new(),
            unclaimed: Some(attempt),
        });
        slot.last_id
    }

    pub fn claim(&self, id: u64, now: Timestamp) -> Option<Claimed> {
        let slot = &mut *self.0.lock();
        let current = slot.current.as_mut().filter(|_| slot.last_id == id)?;
        let attempt = current.unclaimed.take()?;
        current.deadline = now.after_seconds(BROWSER_MINUTES * MINUTE);
        Some(Claimed { attempt, cancelled: current.cancelled.clone(), deadline: current.deadline })
    }

    pub fn cancel(&self, id: u64) {
        let slot = &mut *self.0.lock();
        slot.current.take_if(|_| slot.last_id == id);
    }

    pub fn cancel_any(&self) {
        self.0.lock().current = None;
    }

    pub fn expire(&self, now: Timestamp) {
        self.0.lock().current.take_if(|current| current.deadline <= now);
    }
}
