//! The owner and their session. A folder with no linked identity is always signed in.

mod attempt;
mod ending;
mod link;
mod login;
mod presets;
mod resume;
mod target;

use std::sync::Arc;

use link::Link;
use parking_lot::RwLock;
use switchboard_api::*;
use tokio_util::sync::CancellationToken;

use crate::{App, Handle, Permit, db::Tx};

const KEY: &str = "owner";

#[derive(Default)]
pub(crate) struct State {
    standing: RwLock<Standing>,
    attempts: attempt::Attempts,
    /// The stored session has had its first chance to resume.
    tried: CancellationToken,
}

#[derive(Clone, Default)]
struct Standing {
    link: Option<Link>,
    /// The link's ticket has been matched with its secret, and has not been seen to expire.
    proven: bool,
    label: Arc<str>,
}

impl Standing {
    fn new(link: Option<Link>, proven: bool) -> Self {
        let label = link.as_ref().map_or_else(switchboard_host::account_name, Link::label);
        Self { link, proven, label: label.into() }
    }

    /// When the session ends, if there is one.
    fn session_end(&self, now: Timestamp) -> Option<Timestamp> {
        let ticket = self.link.as_ref()?.ticket.as_ref()?;
        Some(ticket.expires_at).filter(|&end| self.proven && now < end)
    }

    fn signed_in(&self, now: Timestamp) -> bool {
        self.link.is_none() || self.session_end(now).is_some()
    }
}

/// Runs before the writer has started, so it can only read.
pub(crate) async fn load(app: &App) -> Result<()> {
    let link = app.setting::<Option<Link>>(KEY).await?.flatten();
    let ticket = link.as_ref().and_then(|link| link.ticket.clone());
    *app.session.standing.write() = Standing::new(link, false);
    resume::start(app, ticket);
    Ok(())
}

impl App {
    pub(crate) fn signed_in(&self) -> bool {
        self.session.standing.read().signed_in(self.now())
    }

    pub(crate) fn owner(&self) -> Owner {
        let Standing { link, label, .. } = &*self.session.standing.read();
        let account =
            || Owner { name: label.to_string(), issuer: None, subject: None, email: None };
        link.as_ref().map_or_else(account, Link::owner)
    }

    /// How the audit record names the owner. It is asked for every entry.
    pub(crate) fn owner_label(&self) -> Arc<str> {
        self.session.standing.read().label.clone()
    }

    pub(crate) async fn secret_storage(&self) -> SecretStorage {
        self.secrets.storage().await
    }

    fn link(&self) -> Option<Link> {
        self.session.standing.read().link.clone()
    }

    fn describe_session(&self) -> Session {
        let (standing, now) = (self.session.standing.read().clone(), self.now());
        Session {
            owner: self.owner(),
            signed_in: standing.signed_in(now),
            expires_at: standing.session_end(now),
            has_client_secret: standing.link.iter().any(|link| link.client_secret.is_some()),
            provider: standing.link.map(|Link { client, .. }| Provider {
                issuer: client.issuer,
                client_id: client.id,
                client_secret: None,
                redirect_port: Some(client.redirect_port),
            }),
            presets: presets::all(),
        }
    }

    /// Deletes those of these secrets that the link does not need.
    async fn discard_secrets(&self, names: Vec<String>) {
        let link = self.link();
        for name in names {
            if !link.iter().flat_map(Link::secrets).any(|needed| *needed == name)
                && let Err(error) = self.secrets.delete(&name).await
            {
                tracing::warn!("{error}");
            }
        }
    }
}

impl Tx {
    /// Replaces the link, and gives the names of the old one's secrets. A ticket in it is new.
    async fn put_link(&mut self, link: Option<Link>) -> Result<Vec<String>> {
        let old_secrets = self.app.link().iter().flat_map(Link::secrets).cloned().collect();
        self.put_setting(KEY, &link).await?;
        self.after_commit(|app| *app.session.standing.write() = Standing::new(link, true));
        self.announce(Topic::Session);
        // So the link in memory is always the latest when a job reads it.
        self.seal();
        Ok(old_secrets)
    }
}

impl Handle for GetSession {
    async fn handle(self, app: &App, _: Permit) -> Result<Session> {
        Ok(app.describe_session())
    }
}
