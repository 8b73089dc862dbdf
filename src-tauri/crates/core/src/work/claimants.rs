//! Claims that wait for work. They wait inside the writer, so one new todo wakes one agent, in the
//! commit that stores the todo.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    sync::Arc,
};

use parking_lot::Mutex;
use switchboard_api::{Name, Result};
use tokio::sync::oneshot;
use tracing::Span;

use super::claim::Lease;
use crate::{
    Permit,
    db::Tx,
    todo::{Event, Record},
};

/// Keeps one batch short when a claim meets a large revocation or expiry that is under way.
const PASSED_OVER_PER_BATCH: u32 = 256;

pub(super) struct Claimant {
    pub permit: Permit,
    pub span: Span,
    pub queues: Vec<Name>,
    pub lease_seconds: Option<u32>,
    /// Taken by whichever comes first: a queue that serves it, or the end of its wait.
    pub answer: Mutex<Option<oneshot::Sender<Lease>>>,
}

impl Claimant {
    fn is_waiting(&self) -> bool {
        self.answer.lock().as_ref().is_some_and(|answer| !answer.is_closed())
    }
}

#[derive(Default)]
pub(crate) struct Claimants {
    /// Longest wait first.
    by_queue: HashMap<Name, VecDeque<Arc<Claimant>>>,
    /// Queues where work and a claimant may have met.
    to_check: BTreeSet<Name>,
}

impl Claimants {
    pub(super) fn add(&mut self, claimant: Arc<Claimant>) {
        for queue in &claimant.queues {
            self.by_queue.entry(queue.clone()).or_default().push_back(claimant.clone());
            self.to_check.insert(queue.clone());
        }
    }

    pub fn recheck(&mut self, queue: &Name) {
        if self.by_queue.contains_key(queue) {
            self.to_check.insert(queue.clone());
        }
    }

    pub fn recheck_all(&mut self) {
        self.to_check.extend(self.by_queue.keys().cloned());
    }

    /// Drops those that have been served or have stopped waiting.
    pub fn sweep(&mut self) {
        self.by_queue.retain(|_, claimants| {
            claimants.retain(|claimant| claimant.is_waiting());
            !claimants.is_empty()
        });
    }

    fn first(
        &mut self,
        queue: &Name,
        is_live: impl Fn(&Claimant) -> bool,
    ) -> Option<Arc<Claimant>> {
        let claimants = self.by_queue.get_mut(queue)?;
        while claimants
            .pop_front_if(|claimant| !claimant.is_waiting() || !is_live(claimant))
            .is_some()
        {}
        claimants.front().cloned()
    }
}

impl Tx {
    /// Gives claimable work to waiting claimants until one or the other runs out.
    pub async fn hand_out(&mut self) -> Result<()> {
        let (now, mut passed_over) = (self.now, 0);
        while !self.app.draining.is_cancelled()
            && let Some(queue) = self.claimants.to_check.pop_first()
        {
            while self.queues.get(&queue).is_some_and(|queue| queue.hands_out())
                && let Some(claimant) =
                    self.claimants.first(&queue, |claimant| claimant.permit.check_live(now).is_ok())
                && let Some(todo) = self.first_ready(&claimant.queues).await?
            {
                self.act_as(Permit::system(), Span::none());
                let todo = self.vet(todo).await?;
                if !todo.is_ready() {
                    passed_over += 1;
                    if passed_over == PASSED_OVER_PER_BATCH {
                        self.claimants.recheck(&queue);
                        return Ok(());
                    }
                    continue;
                }
                let Some(answer) = claimant.answer.lock().take() else { continue };
                self.act_as(claimant.permit.clone(), claimant.span.clone());
                let lease = self.lease(todo, claimant.lease_seconds).await?;
                self.after_commit(move |_| drop(answer.send(lease)));
            }
        }
        Ok(())
    }

    /// Catches up on what a large expiry or revocation has not reached yet, so it is never claimed.
    pub(super) async fn vet(&mut self, todo: Record) -> Result<Record> {
        let todo = self.act_on_deadline(todo).await?;
        if todo.submitter.is_some_and(|lineage| self.app.grants.is_revoked(lineage)) {
            return self.apply(todo, Event::Hold).await;
        }
        Ok(todo)
    }
}
