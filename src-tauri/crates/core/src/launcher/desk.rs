//! A launcher's way to the queue: the same operations and policy as any endpoint, with no wire.

use std::sync::Arc;

use switchboard_api::{limits::HOUR, *};
use switchboard_worker::{Desk, Tally};

use super::store;
use crate::{Actor, App, Grant, Handle, Permit, todo::Event};

pub(crate) struct Local {
    pub app: App,
    pub grant: Arc<Grant>,
    pub per_day: u32,
}

impl Local {
    async fn call<O: Handle>(&self, operation: O) -> Result<O::Output> {
        self.app.call(&Actor::Bearer(self.grant.clone()), operation).await
    }

    /// Puts one of its todos, or all, back in the queue. Unlike a release, it never costs an attempt.
    pub async fn give_back(&self, only: Option<TodoId>) -> Result<()> {
        let holder = Some(self.grant.id);
        let returned = self.app.write(&Permit::system(), move |tx| {
            Box::pin(async move {
                let mut held = tx.claimed_where(|todo| todo.holder == holder);
                held.retain(|id| only.is_none_or(|only| only == *id));
                tx.apply_to_each(held, Event::Return(Outcome::Released)).await
            })
        });
        returned.await
    }
}

impl Desk for Local {
    fn now(&self) -> Timestamp {
        self.app.now()
    }

    async fn claim(&self, claim: ClaimNext) -> Result<Claimed> {
        let claimed = self.call(claim).await?;
        if !claimed.empty {
            self.app.note_use(&self.grant);
        }
        Ok(claimed)
    }

    /// As `GetTodo` waits, but without reading the todo's text afterwards.
    async fn watch(&self, id: TodoId) -> Result<()> {
        let permit = self.app.permit(&Actor::Bearer(self.grant.clone()), Action::ReadTodo)?;
        let watching = self.app.write(&permit, move |tx| {
            Box::pin(async move {
                let todo = tx.todo(&id.to_string()).await?;
                tx.watch(&todo).await
            })
        });
        match self.app.await_ending(&permit, watching.await?, HOUR).await? {
            Some(_) => Ok(()),
            None => Err(crate::db::quitting()),
        }
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Renewed> {
        self.call(heartbeat).await
    }

    async fn complete(&self, complete: Complete) -> Result<Run> {
        self.call(complete).await
    }

    async fn fail(&self, fail: Fail) -> Result<Run> {
        self.call(fail).await
    }

    async fn release(&self, release: Release) -> Result<()> {
        self.give_back(Some(release.id.parse()?)).await
    }

    fn output_grew(&self) {
        self.app.announce(Topic::Output);
    }

    fn changed(&self, before: &Tally, after: &Tally) {
        self.app.announce(Topic::Launchers);
        if before == after {
            return;
        }
        let pause = |tally: &Tally| tally.pause(self.per_day, self.now());
        let began = pause(after).filter(|_| pause(before).is_none());
        let (grant, tally) = (self.grant.clone(), after.clone());
        // Not waited for: it reaches the disk before the job's own report does.
        drop(self.app.write(&Permit::system(), move |tx| {
            Box::pin(async move {
                store::save_tally(tx, grant.id, tally).await?;
                if let Some(pause) = began {
                    let why = if pause.until.is_some() { "the day's cap" } else { "failures" };
                    tx.record("launcher.pause", format!("{}: {why}", grant.title()));
                }
                Ok(())
            })
        }));
    }
}
