//! Picking the session up again after a restart, whenever the keyring allows.

use std::time::Duration;

use switchboard_api::{Action, Topic};

use super::{State, link::Ticket};
use crate::{Actor, App, credential::Digest};

/// How long the owner's first calls wait for a keyring that is slow to answer.
const PATIENCE: Duration = Duration::from_secs(2);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LAST_RETRY: Duration = Duration::from_secs(4);

pub(super) fn start(app: &App, ticket: Option<Ticket>) {
    let Some(ticket) = ticket.filter(|ticket| app.now() < ticket.expires_at) else {
        return app.session.tried.cancel();
    };
    let (tasks, app) = (&app.tasks, app.clone());
    tasks.spawn(async move {
        let _tried = app.session.tried.drop_guard_ref();
        app.closing.run_until_cancelled(resume(&app, &ticket)).await;
    });
}

async fn resume(app: &App, ticket: &Ticket) {
    let is_current = |link: &super::Link| link.ticket.as_ref() == Some(ticket);
    let mut pause = FIRST_RETRY;
    let secret = loop {
        match app.secrets.get(&ticket.secret).await {
            Ok(secret) => break secret,
            Err(error) if pause == FIRST_RETRY => {
                tracing::warn!("The owner's session cannot resume yet. {error}");
            }
            Err(_) => {}
        }
        app.session.tried.cancel();
        tokio::time::sleep(pause).await;
        pause = LAST_RETRY.min(pause * 2);
        if !app.link().as_ref().is_some_and(is_current) {
            return;
        }
    };
    let mut standing = app.session.standing.write();
    if standing.link.as_ref().is_some_and(is_current) {
        standing.proven = secret.is_some_and(|secret| Digest::of(&secret).hex() == ticket.digest);
        app.announce(Topic::Session);
    }
}

impl State {
    /// Keeps a call made just after a start from being told, wrongly, that the owner is signed out.
    pub(crate) async fn resumed(&self) {
        if !self.tried.is_cancelled() {
            let _ = tokio::time::timeout(PATIENCE, self.tried.cancelled()).await;
            self.tried.cancel();
        }
    }
}

impl App {
    /// Waits only where the session decides: never for a bearer, nor for a revocation.
    pub(crate) async fn session_resumed(&self, actor: &Actor, action: Action) {
        if matches!(actor, Actor::Owner(_)) && action != Action::Safeguard {
            self.session.resumed().await;
        }
    }
}
