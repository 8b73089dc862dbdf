//! The operations on queues.

mod ledger;
mod state;
mod store;

pub(crate) use ledger::{Ledger, Published};
pub(crate) use state::QueueState;
use strum::VariantArray;
use switchboard_api::*;

use crate::{App, Handle, Permit, db::Tx};

impl App {
    pub(crate) fn queue_views(&self) -> Vec<Queue> {
        self.queues.all().iter().map(|queue| self.queue_view(queue)).collect()
    }

    pub(crate) fn queue_view(&self, queue: &QueueState) -> Queue {
        queue.view(self.is_served(&queue.name), self.now())
    }
}

fn edit(
    tx: &mut Tx,
    action: &'static str,
    name: &Name,
    change: impl FnOnce(&mut QueueState),
) -> Result<Queue> {
    tx.queues.check_room([name])?;
    let queue = tx.change_queue(name, change).clone();
    let mut detail = name.to_string();
    if action == "queue.set" {
        let (lease, backoff) = (
            format_duration(queue.lease_seconds.into()),
            format_duration(queue.backoff_seconds.into()),
        );
        detail += &format!(
            ": lease {lease}, attempts {}, backoff {backoff}, max pending {}",
            queue.max_attempts, queue.max_pending
        );
    }
    tx.record(action, detail);
    tx.announce(Topic::Queues);
    Ok(tx.app.queue_view(&queue))
}

fn set_paused(tx: &mut Tx, name: &Name, paused: bool) -> Result<Queue> {
    edit(tx, if paused { "queue.pause" } else { "queue.resume" }, name, |queue| {
        queue.paused = paused
    })
}

fn set_all_paused(tx: &mut Tx, paused: bool) -> Result<Changed> {
    let mut names = tx.queues.names();
    names.retain(|name| tx.queues.get_or_new(name).paused != paused);
    for name in &names {
        set_paused(tx, name, paused)?;
    }
    Ok(Changed { count: names.len() as u64 })
}

impl Handle for ListQueues {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Queue>> {
        Ok(app.queue_views())
    }
}

impl Handle for SetQueue {
    async fn handle(self, app: &App, permit: Permit) -> Result<Queue> {
        app.change(&permit, move |tx| {
            edit(tx, "queue.set", &self.name, |queue| {
                queue.lease_seconds = self.lease_seconds.map_or(queue.lease_seconds, u32::from);
                queue.max_attempts = self.max_attempts.map_or(queue.max_attempts, u32::from);
                queue.backoff_seconds =
                    self.backoff_seconds.map_or(queue.backoff_seconds, u32::from);
                queue.max_pending = self.max_pending.unwrap_or(queue.max_pending);
            })
        })
        .await
    }
}

impl Handle for PauseQueue {
    async fn handle(self, app: &App, permit: Permit) -> Result<Queue> {
        app.change(&permit, move |tx| set_paused(tx, &self.name, true)).await
    }
}

impl Handle for ResumeQueue {
    async fn handle(self, app: &App, permit: Permit) -> Result<Queue> {
        app.change(&permit, move |tx| set_paused(tx, &self.name, false)).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let pending = app.queues.get(&self.name).map_or(0, |queue| queue.pending);
        Ok(Proposal::new(format!("Resume the queue {}", self.name))
            .term("Would hand out", counted(pending.into(), "waiting todo")))
    }
}

impl Handle for PauseAll {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        app.change(&permit, |tx| set_all_paused(tx, true)).await
    }
}

impl Handle for ResumeAll {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        app.change(&permit, |tx| set_all_paused(tx, false)).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let paused =
            app.queues.all().into_iter().filter(|queue| queue.paused).map(|queue| queue.name);
        Ok(Proposal::new("Resume every queue").term("Queues", listed(paused)))
    }
}

impl Handle for DismissFailures {
    async fn handle(self, app: &App, permit: Permit) -> Result<Done> {
        app.change(&permit, move |tx| {
            existing(tx, &self.queue)?;
            edit(tx, "queue.dismiss", &self.queue, |queue| queue.unseen_failures = 0)
                .map(|_| Done {})
        })
        .await
    }
}

impl Handle for RemoveQueue {
    async fn handle(self, app: &App, permit: Permit) -> Result<Done> {
        let name = self.name;
        app.write(&permit, move |tx| {
            Box::pin(async move {
                let mut queue = existing(tx, &name)?;
                if TodoStatus::VARIANTS.iter().any(|status| *queue.count(*status) > 0) {
                    return Err(Error::conflict(format!(
                        "The queue {name} still has todos. Stop and prune them first."
                    )));
                }
                if let Some(grant) = tx
                    .app
                    .grants
                    .active()
                    .iter()
                    .find(|grant| grant.terms.queues().contains(&&name))
                {
                    return Err(Error::conflict(format!(
                        "{} still uses the queue {name}. Revoke it first.",
                        grant.label
                    )));
                }
                store::delete(tx, &name).await?;
                tx.record("queue.remove", name.as_str());
                tx.announce(Topic::Queues);
                Ok(Done {})
            })
        })
        .await
    }
}

fn existing(tx: &Tx, name: &Name) -> Result<QueueState> {
    tx.queues.get(name).cloned().ok_or_else(|| no_such_queue(name))
}

pub(crate) fn no_such_queue(name: &Name) -> Error {
    Error::not_found(format!("There is no queue {name}."))
}
