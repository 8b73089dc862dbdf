//! How a session ends: by signing out, by time, or with the whole link.

use switchboard_api::*;

use super::link::Link;
use crate::{App, Handle, Permit, grant};

impl App {
    /// Stores the end of a session whose time is up, so that setting the clock back revives nothing.
    pub(crate) async fn expire_session(&self) {
        let now = self.now();
        self.session.attempts.expire(now);
        if self.session.standing.read().link.iter().any(|link| has_expired(link, now)) {
            // The store reports its own trouble, and the next tick tries again.
            let _ = end_session(self, &Permit::system(), "session.expire", has_expired).await;
        }
    }
}

fn has_expired(link: &Link, now: Timestamp) -> bool {
    link.ticket.as_ref().is_some_and(|ticket| ticket.expires_at <= now)
}

async fn end_session(
    app: &App,
    permit: &Permit,
    action: &'static str,
    applies: fn(&Link, Timestamp) -> bool,
) -> Result<()> {
    let ended = app.write(permit, move |tx| {
        Box::pin(async move {
            let Some(link) = tx.app.link().filter(|link| applies(link, tx.now)) else {
                return Ok(Vec::new());
            };
            tx.record(action, link.label());
            tx.put_link(Some(Link { ticket: None, ..link })).await
        })
    });
    app.discard_secrets(ended.await?).await;
    Ok(())
}

impl Handle for Logout {
    async fn handle(self, app: &App, permit: Permit) -> Result<Session> {
        app.session.attempts.cancel_any();
        let core = app.clone();
        app.see_through(async move {
            end_session(&core, &permit, "session.logout", |link, _| link.ticket.is_some()).await
        })
        .await?;
        Ok(app.describe_session())
    }
}

impl Handle for ResetOwner {
    async fn handle(self, app: &App, permit: Permit) -> Result<Session> {
        app.session.attempts.cancel_any();
        app.see_through(reset(app.clone(), permit)).await?;
        Ok(app.describe_session())
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        Ok(Proposal::new("Reset the owner")
            .term(
                "Unlinks",
                app.link().as_ref().map_or("no identity is linked".into(), Link::label),
            )
            .term(
                "New owner",
                format!("this computer's account, {}", switchboard_host::account_name()),
            )
            .term("Revokes", "every endpoint, launcher, sender and webhook")
            .term("Keeps", "the todos, which the new owner can read"))
    }
}

async fn reset(app: App, permit: Permit) -> Result<()> {
    // In this order, a failure or a crash between the two hands nobody the old owner's credentials.
    grant::revoke_all(&app, &permit).await?;
    let unlinked = app.write(&permit, |tx| {
        Box::pin(async move {
            tx.record("session.reset", tx.app.owner_label().to_string());
            tx.put_link(None).await
        })
    });
    app.discard_secrets(unlinked.await?).await;
    Ok(())
}
