//! The owner and their session.

use std::sync::Arc;

use switchboard_api::*;

use crate::{App, Handle, Permit};

pub(crate) struct State {
    account: Arc<str>,
}

impl Default for State {
    fn default() -> Self {
        Self { account: switchboard_host::account_name().into() }
    }
}

/// Runs before the writer has started, so it can only read.
pub(crate) async fn load(_: &App) -> Result<()> {
    Ok(())
}

impl App {
    pub(crate) fn signed_in(&self) -> bool {
        true
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner { name: self.session.account.to_string(), issuer: None, subject: None, email: None }
    }

    /// How the audit record names the owner. It is asked for every entry.
    pub(crate) fn owner_label(&self) -> Arc<str> {
        self.session.account.clone()
    }

    pub(crate) async fn secret_storage(&self) -> SecretStorage {
        SecretStorage::Files
    }
}

impl Handle for GetSession {
    async fn handle(self, app: &App, _: Permit) -> Result<Session> {
        Ok(Session {
            owner: app.owner(),
            signed_in: app.signed_in(),
            expires_at: None,
            provider: None,
            presets: Vec::new(),
        })
    }
}

impl Handle for BeginLogin {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for BeginLink {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for FinishLogin {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for CancelLogin {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for Logout {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ResetOwner {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
