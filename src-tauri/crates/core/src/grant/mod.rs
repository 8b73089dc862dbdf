//! Grants: what the holder of a credential may do. They are kept in memory as well as in the store,
//! so that no request reads the store to learn who is calling.

mod agent;
mod directory;
mod ending;
mod endpoint;
mod environment;
mod issue;
mod sender;
mod store;
mod terms;
mod transient;

use std::{
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

pub(crate) use directory::Directory;
pub(crate) use ending::{revoke, revoke_all, settle_overdue};
pub(crate) use endpoint::token_variable;
pub(crate) use environment::adopt_environment;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
pub(crate) use issue::Issue;
use parking_lot::Mutex;
use serde::Deserialize;
#[cfg(test)]
pub(crate) use store::BY_DIGEST;
pub(crate) use store::{load, save_usage};
use switchboard_api::{limits::*, *};
pub(crate) use terms::{EndpointGrant, SenderGrant, Terms};
use tokio_util::sync::CancellationToken;
pub(crate) use transient::Transient;

use crate::{App, credential::Digest};

pub struct Grant {
    pub(crate) id: i64,
    /// The id of the first grant in its chain of replacements.
    pub(crate) lineage: i64,
    /// The agent, subject or webhook.
    pub(crate) name: Name,
    /// The name with its adapter's prefix.
    pub(crate) label: Arc<str>,
    pub(crate) terms: Terms,
    pub(crate) prefix: String,
    pub(crate) created_at: Timestamp,
    pub(crate) expires_at: Option<Timestamp>,
    digest: Digest,
    rate: Option<u32>,
    limiter: Option<DefaultDirectRateLimiter>,
    over: CancellationToken,
    life: Mutex<Life>,
    listening: AtomicU32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub(crate) enum End {
    /// Its submissions are held or stopped too. The other two leave them alone.
    Revoked,
    Replaced,
    Expired,
}

/// The part of a grant that changes.
#[derive(Debug, Clone, Default, Deserialize)]
struct Life {
    ending: Option<End>,
    #[serde(deserialize_with = "store::millis")]
    ended_at: Option<Timestamp>,
    settled: bool,
    #[serde(deserialize_with = "store::millis")]
    last_used_at: Option<Timestamp>,
    client: Option<String>,
    /// The last two fields are newer than the store's.
    #[serde(skip)]
    usage_unsaved: bool,
}

impl std::fmt::Debug for Grant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.label, self.prefix)
    }
}

impl Grant {
    fn new(row: store::Row) -> Self {
        let store::Row {
            id,
            lineage,
            name,
            terms,
            digest,
            prefix,
            rate,
            created_at,
            expires_at,
            life,
        } = row;
        let (sustained, burst) = rate.map_or((DEFAULT_RATE, DEFAULT_BURST), |rate| (rate, rate));
        let quota = NonZeroU32::new(sustained).zip(NonZeroU32::new(burst));
        let over = CancellationToken::new();
        if life.ending.is_some() {
            over.cancel();
        }
        Self {
            id,
            lineage,
            label: format!("{}:{name}", terms.adapter()).into(),
            name,
            terms,
            prefix,
            created_at,
            expires_at,
            digest,
            rate,
            limiter: quota.map(|(sustained, burst)| {
                RateLimiter::direct(Quota::per_second(sustained).allow_burst(burst))
            }),
            over,
            life: life.into(),
            listening: AtomicU32::new(0),
        }
    }

    pub(crate) fn endpoint(&self) -> Option<&EndpointGrant> {
        match &self.terms {
            Terms::Endpoint(terms) => Some(terms),
            _ => None,
        }
    }

    pub(crate) fn sender(&self) -> Option<&SenderGrant> {
        match &self.terms {
            Terms::Sender(terms) => Some(terms),
            _ => None,
        }
    }

    pub(crate) fn state(&self, now: Timestamp) -> GrantState {
        match self.life.lock().ending {
            Some(End::Revoked | End::Replaced) => GrantState::Revoked,
            None if self.expires_at.is_none_or(|at| now < at) => GrantState::Active,
            _ => GrantState::Expired,
        }
    }

    pub(crate) fn is_active(&self, now: Timestamp) -> bool {
        self.state(now) == GrantState::Active
    }

    pub(crate) fn check_live(&self, now: Timestamp) -> Result<()> {
        if self.is_active(now) { Ok(()) } else { Err(self.refusal(now)) }
    }

    /// Ends, with the refusal to give, when the grant does.
    pub(crate) async fn ended(&self) -> Error {
        self.over.cancelled().await;
        self.refusal(Timestamp(i64::MAX))
    }

    fn refusal(&self, now: Timestamp) -> Error {
        let what =
            if self.state(now) == GrantState::Expired { "has expired" } else { "was revoked" };
        Error::new(
            ErrorCode::Unauthorized,
            format!("This credential {what}. Ask the owner for a new one."),
        )
    }

    pub(crate) fn last_used_at(&self) -> Option<Timestamp> {
        self.life.lock().last_used_at
    }

    fn credential(&self, now: Timestamp) -> Credential {
        let ended_at = self.life.lock().ended_at;
        Credential {
            prefix: self.prefix.clone(),
            state: self.state(now),
            summary: self.terms.summary(),
            rate: self.rate,
            created_at: self.created_at,
            expires_at: self.expires_at,
            ended_at,
            last_used_at: self.last_used_at(),
        }
    }
}

/// Counts an endpoint as waiting for work, until dropped.
pub(crate) struct Listening(App, Arc<Grant>);

impl App {
    pub(crate) fn listen(&self, grant: &Arc<Grant>) -> Listening {
        if grant.listening.fetch_add(1, Ordering::Relaxed) == 0 {
            self.announce(Topic::Grants);
        }
        Listening(self.clone(), grant.clone())
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        if self.1.listening.fetch_sub(1, Ordering::Relaxed) == 1 {
            self.0.announce(Topic::Grants);
        }
    }
}
