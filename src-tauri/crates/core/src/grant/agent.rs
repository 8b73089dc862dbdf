//! Agents: names that the owner registers. A name has no power by itself.

use std::collections::HashMap;

use switchboard_api::*;

use super::{revoke, store};
use crate::{App, Handle, Permit, db::Tx};

impl Tx {
    /// False if it was already registered.
    pub(super) async fn register_agent(&mut self, name: &Name) -> Result<bool> {
        let is_new = store::add_agent(self, name).await?;
        if is_new {
            self.record("agent.add", name.as_str());
            self.announce(Topic::Grants);
        }
        Ok(is_new)
    }
}

impl Handle for AddAgent {
    async fn handle(self, app: &App, permit: Permit) -> Result<Agent> {
        app.write(&permit, move |tx| {
            Box::pin(async move {
                if !tx.register_agent(&self.name).await? {
                    return Err(Error::conflict(format!(
                        "The agent {} is already registered.",
                        self.name
                    )));
                }
                Ok(Agent { name: self.name, created_at: tx.now, endpoints: 0 })
            })
        })
        .await
    }
}

impl Handle for ListAgents {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Agent>> {
        let mut endpoints = HashMap::new();
        for grant in
            app.grants.matching(|grant| grant.endpoint().is_some() && grant.is_active(app.now()))
        {
            *endpoints.entry(grant.name.clone()).or_default() += 1;
        }
        let agent = |(name, created_at)| Agent {
            endpoints: endpoints.get(&name).copied().unwrap_or(0),
            name,
            created_at,
        };
        Ok(store::agents(&app.store.readers).await?.into_iter().map(agent).collect())
    }
}

impl Handle for RemoveAgent {
    async fn handle(self, app: &App, permit: Permit) -> Result<Agent> {
        let name = self.name.clone();
        let its_endpoints =
            || app.grants.matching(|grant| grant.endpoint().is_some() && grant.name == self.name);
        // First, so that a crash in between leaves an agent without power and never the reverse.
        revoke(app, &permit, its_endpoints()).await?;
        let removed = app.write(&permit, move |tx| {
            Box::pin(async move {
                let created_at = store::remove_agent(tx, &name).await?;
                let created_at = created_at
                    .ok_or_else(|| Error::not_found(format!("There is no agent {name}.")))?;
                tx.record("agent.remove", name.as_str());
                tx.announce(Topic::Grants);
                Ok(Agent { name, created_at, endpoints: 0 })
            })
        });
        let agent = removed.await?;
        // For one that was vended meanwhile.
        revoke(app, &permit, its_endpoints()).await?;
        Ok(agent)
    }
}
