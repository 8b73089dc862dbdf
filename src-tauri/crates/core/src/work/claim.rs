//! Claiming a todo.

use std::sync::Arc;

use switchboard_api::{limits::*, *};
use tokio::sync::oneshot;
use tracing::Span;

use super::claimants::Claimant;
use crate::{
    App, Grant, Handle, Permit,
    credential::{Fingerprint, mint_lease_token},
    db::Tx,
    todo::{Event, Record, view},
};

const EMPTY: Claimed = Claimed { empty: true, todo: None, lease_token: None };

/// A claim on its way to the agent. Dropped before it gets there, it goes back to the queue with
/// no attempt spent, instead of sitting out its lease.
pub(super) struct Lease {
    app: App,
    todo: Record,
    started_at: Timestamp,
    token: Option<Secret>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.token.is_none() {
            return;
        }
        let (id, digest) = (self.todo.id, self.todo.lease_digest);
        drop(self.app.write(&Permit::system(), move |tx| {
            Box::pin(async move {
                let undelivered = tx.find(id).await?.filter(|todo| todo.lease_digest == digest);
                tx.apply_to_each(undelivered.map(|todo| todo.id), Event::Return(Outcome::Released))
                    .await
            })
        }));
    }
}

impl Lease {
    async fn deliver(mut self, permit: &Permit) -> Result<Claimed> {
        let first = self.todo.agent.clone().filter(|_| self.todo.claims == 1);
        let attempts = first.map(|agent| vec![Attempt::started(1, agent, self.started_at)]);
        let todo = view::whole(&self.app, permit, &self.todo, attempts).await?;
        permit.check_live(self.app.now())?;
        Ok(Claimed { empty: false, todo: Some(todo), lease_token: self.token.take() })
    }
}

impl Tx {
    /// The endpoint whose job this is. The policy lets no other actor work.
    pub(super) fn endpoint(&self) -> Result<&Grant> {
        self.permit
            .actor()
            .grant()
            .map(|grant| &**grant)
            .ok_or_else(|| Error::forbidden("Only an endpoint can do that."))
    }

    pub(super) async fn lease(&mut self, todo: Record, seconds: Option<u32>) -> Result<Lease> {
        let (endpoint, token) = (self.endpoint()?, mint_lease_token());
        let claim = Event::Claim {
            agent: endpoint.name.clone(),
            holder: Some(endpoint.id),
            digest: Fingerprint::of(token.expose()),
            seconds,
        };
        let todo = self.apply(todo, claim).await?;
        Ok(Lease { app: self.app.clone(), todo, started_at: self.now, token: Some(token) })
    }
}

impl Handle for ClaimNext {
    async fn handle(self, app: &App, permit: Permit) -> Result<Claimed> {
        let wait = agent_wait(self.wait_seconds, DEFAULT_CLAIM_WAIT_SECONDS)?;
        let grant = permit.actor().grant();
        let queues = match self.queue {
            Some(queue) => permit.check_queue(&queue).map(|()| vec![queue])?,
            None => grant
                .and_then(|grant| grant.endpoint())
                .map(|terms| terms.queues.clone())
                .unwrap_or_default(),
        };
        let (answer, mut lease) = oneshot::channel();
        let lease_seconds = self.lease_ttl_seconds.map(u32::from);
        let claimant = Arc::new(Claimant {
            permit: permit.clone(),
            span: Span::current(),
            queues,
            lease_seconds,
            answer: Some(answer).into(),
        });
        let waiting = claimant.clone();
        app.change(&permit, |tx| {
            tx.claimants.add(waiting);
            Ok(())
        })
        .await?;
        let mut granted = lease.try_recv().ok();
        if granted.is_none() && !wait.is_zero() {
            let _listening = grant.map(|grant| app.listen(grant));
            granted = tokio::select! {
                biased;
                refusal = permit.lost() => return Err(refusal),
                granted = &mut lease, if !lease.is_terminated() => granted.ok(),
                () = app.draining.cancelled() => None,
                () = tokio::time::sleep(wait) => None,
            };
        }
        // If the writer has taken the answer, a lease is being committed, and is worth the moment.
        let withdrawn = claimant.answer.lock().take().is_some();
        if !withdrawn && !lease.is_terminated() {
            granted = lease.await.ok();
        }
        match granted {
            Some(lease) => lease.deliver(&permit).await,
            None => Ok(EMPTY),
        }
    }
}

impl Handle for Claim {
    async fn handle(self, app: &App, permit: Permit) -> Result<Claimed> {
        if app.draining.is_cancelled() {
            return Err(crate::db::quitting());
        }
        let lease = app.write(&permit, move |tx| {
            Box::pin(async move {
                let todo = tx.todo(&self.id).await?;
                let todo = tx.vet(todo).await?;
                // Vetting may have changed the todo, so the refusal must not fail the job.
                Ok(match obstacle(tx, &todo) {
                    Some(why) => Err(Error::conflict(format!(
                        "{} cannot be claimed now: {why}. Use claim_next.",
                        todo.id
                    ))),
                    None => Ok(tx.lease(todo, self.lease_ttl_seconds.map(u32::from)).await?),
                })
            })
        });
        lease.await??.deliver(&permit).await
    }
}

fn obstacle(tx: &Tx, todo: &Record) -> Option<String> {
    if todo.is_ready() {
        return tx
            .queues
            .get_or_new(&todo.queue)
            .paused
            .then(|| format!("the queue {} is paused", todo.queue));
    }
    Some(match todo.available_at {
        Some(at) => format!("it is backing off until {at}"),
        None if todo.blocked => "an earlier todo of its thread is unfinished".to_owned(),
        None => format!("it is {}", todo.status),
    })
}
