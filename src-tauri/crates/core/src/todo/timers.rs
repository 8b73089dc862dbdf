//! What the passing of time does to todos. It runs at the start of every batch, so no request
//! ever sees a deadline that has passed and not been acted on.

use std::time::Duration;

use switchboard_api::{Result, Timestamp, limits::GRACE_SECONDS};
use tracing::Span;

use super::{Event, Record, store};
use crate::{Permit, db::Tx};

/// Upkeep starts a batch twice a second, so a longer silence is sleep or a change of the clock.
const JUMP: Duration = Duration::from_secs(2);
/// Keeps one batch short when many deadlines fall together.
const DUE_PER_BATCH: u32 = 256;

#[derive(Default)]
pub(crate) struct Timers {
    last_batch: Timestamp,
    /// The server has just started, or has just been unable to write.
    resuming: bool,
    /// No lease runs out before this.
    next_lapse: Option<Timestamp>,
    /// No backoff ends and no todo expires before this.
    next_due: Option<Timestamp>,
}

impl Timers {
    pub fn resuming(last_seen: Option<Timestamp>) -> Self {
        Self { last_batch: last_seen.unwrap_or_default(), resuming: true, ..Self::default() }
    }

    pub(super) fn watch(&mut self, todo: &Record) {
        self.next_lapse = self.next_lapse.into_iter().chain(todo.lease_expires_at).min();
        self.next_due =
            self.next_due.into_iter().chain(todo.available_at).chain(todo.expires_at).min();
    }
}

impl Tx {
    pub async fn keep_time(&mut self) -> Result<()> {
        self.act_as(Permit::system(), Span::none());
        let now = self.now;
        let last = std::mem::replace(&mut self.timers.last_batch, now);
        let went_back = Some(last.since(now)).filter(|gap| *gap > JUMP);
        let jumped = std::mem::take(&mut self.timers.resuming)
            || went_back.is_some()
            || now.since(last) > JUMP;
        if let Some(gap) = went_back {
            store::shift_deadlines(self.sql().await?, gap.as_millis() as i64).await?;
            self.board = super::Board::load(self.sql_behind()).await?;
            self.record("clock.jump", format!("back by {} s", gap.as_secs()));
        }
        if jumped {
            self.give_grace(went_back.unwrap_or_default()).await?;
        }
        if jumped || self.timers.next_lapse.is_some_and(|next| next <= now) {
            let lapsed = self.claimed_where(|todo| todo.lease_expires_at <= Some(now));
            self.apply_to_each(lapsed, Event::Lapse).await?;
            self.timers.next_lapse =
                self.board.claimed().filter_map(|todo| todo.lease_expires_at).min();
        }
        if jumped || self.timers.next_due.is_some_and(|next| next <= now) {
            let due = store::due(self.sql().await?, now, DUE_PER_BATCH).await?;
            let ids: Vec<_> = due.iter().map(|todo| todo.id).collect();
            self.board.adopt(due);
            for id in ids {
                if let Some(todo) = self.find(id).await? {
                    self.act_on_deadline(todo).await?;
                }
            }
            self.timers.next_due = store::next_due(self.sql().await?).await?;
        }
        Ok(())
    }

    /// Ends the todo's backoff, or expires it, if its time has come.
    pub async fn act_on_deadline(&mut self, todo: Record) -> Result<Record> {
        match (todo.available_at, todo.expires_at) {
            (Some(at), _) if at <= self.now => self.apply(todo, Event::BackoffOver).await,
            (_, Some(at)) if at <= self.now => self.apply(todo, Event::Expire).await,
            _ => Ok(todo),
        }
    }

    /// Holders slept too, so each keeps what its lease had left and at least one heartbeat's time.
    async fn give_grace(&mut self, went_back: Duration) -> Result<()> {
        let least = self.now.after_seconds(GRACE_SECONDS);
        for todo in self.board.claimed().cloned().collect::<Vec<_>>() {
            let expires = todo.lease_expires_at.unwrap_or_default();
            let until = Timestamp(expires.0 - went_back.as_millis() as i64).max(least);
            if until != expires {
                self.apply(todo, Event::Grace(until)).await?;
            }
        }
        Ok(())
    }

    /// Whether deadlines have passed that this batch had no room for.
    pub fn is_behind(&self) -> bool {
        self.timers.next_due.is_some_and(|next| next <= self.now)
    }
}
