//! Applying an event to a todo, with all that follows: its attempt, its thread, its queue's
//! counts, the audit record and the callers that wait for it.

use std::sync::Arc;

use switchboard_api::{Outcome, Result, StopMode, TodoId, no_such_todo};

use super::{AttemptChange, Body, Ending, Event, Record, Remarks, state::Transition, store};
use crate::db::Tx;

impl Tx {
    pub async fn find(&mut self, id: TodoId) -> Result<Option<Record>> {
        if self.board.get(id).is_none() {
            // Whatever has changed in this batch is on the board, so the file is current for the rest.
            let stored = store::record(self.sql_behind(), id).await?;
            self.board.adopt(stored);
        }
        Ok(self.board.get(id).cloned())
    }

    /// The todo that a caller named, if its permit reaches it.
    pub async fn todo(&mut self, id: &str) -> Result<Record> {
        let found = self.find(id.parse()?).await?;
        found.filter(|todo| self.permit.reaches(todo.target())).ok_or_else(|| no_such_todo(id))
    }

    /// Stores a new todo.
    pub fn insert(&mut self, mut todo: Record, body: Arc<Body>) -> Record {
        self.board.add_message(&mut todo, body);
        self.put(None, &todo, "todo.dispatch");
        todo
    }

    /// Applies the event, or returns the todo unchanged if it does not accept it.
    pub async fn apply(&mut self, todo: Record, event: Event) -> Result<Record> {
        self.apply_with(todo, event, Remarks::default()).await
    }

    pub async fn apply_with(
        &mut self,
        old: Record,
        event: Event,
        mut remarks: Remarks,
    ) -> Result<Record> {
        if !old.accepts(&event) {
            return Ok(old);
        }
        let action = event.action();
        let by_holder = matches!(event, Event::Claim { .. } | Event::Heartbeat { .. });
        let by_owner = matches!(event, Event::Approve | Event::Retry);
        let Transition { todo: mut new, outcome } =
            old.after(event, &self.queues.get_or_new(&old.queue), self.now);
        if by_owner {
            // The owner vouches for it now, so its revoked submitter holds it back no longer.
            new.submitter = new.submitter.filter(|lineage| !self.app.grants.is_revoked(*lineage));
            new = self.in_line(new).await?;
        }
        if new.status.has_ended() && !old.status.has_ended() {
            self.watchers.note_ending(
                new.id,
                Ending {
                    status: new.status,
                    reply: remarks.reply.clone(),
                    error: new.error.clone(),
                },
            );
        }
        if let Some(agent) = new.agent.clone().filter(|_| by_holder || outcome.is_some()) {
            remarks.error = new.error.clone().filter(|_| outcome == Some(Outcome::Failed));
            self.board.change_attempt(AttemptChange {
                todo_id: new.id,
                number: new.claims,
                agent,
                holder: new.holder,
                lease_digest: new.lease_digest,
                started_at: self.now,
                ended_at: outcome.map(|_| self.now),
                outcome,
                led_to: outcome.map(|_| new.status),
                remarks,
            });
        }
        self.put(Some(&old), &new, action);
        if old.is_in_line() && !old.blocked && !new.is_in_line() {
            self.advance_line(&old).await?;
        }
        Ok(new)
    }

    /// Stops a todo and everything dispatched under it.
    pub async fn stop(&mut self, todo: Record, mode: StopMode) -> Result<Record> {
        if todo.has_children {
            let mut stopping = vec![todo.id];
            // A child's id is higher than its parent's, so one pass in order finds every descendant.
            for (id, parent) in store::family(self.sql().await?, todo.family()).await? {
                if stopping.contains(&parent) {
                    stopping.push(id);
                }
            }
            for id in stopping.into_iter().skip(1).rev() {
                if let Some(descendant) = self.find(id).await? {
                    self.apply(descendant, Event::Stop(mode)).await?;
                }
            }
        }
        // Stopping a descendant in its thread may have unblocked it.
        let todo = self.board.get(todo.id).cloned().unwrap_or(todo);
        self.apply(todo, Event::Stop(mode)).await
    }

    /// Gives a todo that is joining its thread the last place in the line.
    pub async fn in_line(&mut self, mut todo: Record) -> Result<Record> {
        if todo.is_in_line() {
            let last = self.last_in_line(&todo).await?;
            todo.blocked = last.is_some();
            todo.position = self.next_id().max(last.unwrap_or(0) + 1);
        }
        Ok(todo)
    }

    async fn last_in_line(&mut self, todo: &Record) -> Result<Option<i64>> {
        // Until this batch touches the thread, the file is current for it.
        let connection = if self.board.has_unwritten_in_thread_of(todo) {
            self.sql().await?
        } else {
            self.sql_behind()
        };
        store::last_position(connection, todo).await
    }

    async fn advance_line(&mut self, left: &Record) -> Result<()> {
        if let Some(id) = store::first_in_line(self.sql().await?, left).await?
            && let Some(next) = self.find(id).await?
        {
            Box::pin(self.apply(next, Event::Unblock)).await?;
        }
        Ok(())
    }

    fn put(&mut self, old: Option<&Record>, new: &Record, action: &'static str) {
        let ready_before = self.queues.get(&new.queue).map_or(0, |queue| queue.ready);
        self.board.put(old, new, ready_before);
        self.change_queue(&new.queue, |queue| {
            let failed_before = queue.failed;
            if let Some(old) = old {
                *queue.count(old.status) -= 1;
                queue.ready -= u32::from(old.is_ready());
            }
            *queue.count(new.status) += 1;
            queue.ready += u32::from(new.is_ready());
            queue.unseen_failures =
                (queue.unseen_failures + queue.failed).saturating_sub(failed_before);
        });
        self.timers.watch(new);
        self.record_todo(action, new.run());
    }

    /// The todos that are claimed now and pass the test, oldest first.
    pub fn claimed_where(&self, test: impl Fn(&Record) -> bool) -> Vec<TodoId> {
        self.board.claimed().filter(|todo| test(todo)).map(|todo| todo.id).collect()
    }

    /// Applies the event to each of these that still exists.
    pub async fn apply_to_each(
        &mut self,
        ids: impl IntoIterator<Item = TodoId>,
        event: Event,
    ) -> Result<()> {
        for id in ids {
            if let Some(todo) = self.find(id).await? {
                self.apply(todo, event.clone()).await?;
            }
        }
        Ok(())
    }
}
